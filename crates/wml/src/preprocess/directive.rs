//! Handles what follows a `#`: a definition, a condition or a comment.

use super::flaw::excerpt;
use super::source::{Condition, Source};
use super::{Excess, FlawKind, MAX_CALL_DEPTH, Macro, Preprocessor, Refusal};
use std::cmp::Ordering;

/// The most parameters of a macro. No real one comes near it.
const MAX_PARAMETERS: usize = 200;

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn directive(&mut self, source: &mut Source<'a, '_>) -> Result<(), Refusal> {
        let (start, is_active, ends_a_line) = (source.at, source.is_active(), !source.is_at_line_start());
        let word = source.take(|byte| !byte.is_ascii_whitespace());
        let (mut flaw, mut is_comment) = (None, false);
        self.spend(20, 1, source)?;
        self.changes += usize::from(is_active && matches!(word, "#define" | "#undef"));
        match word {
            "#define" => flaw = self.definition(source),
            "#undef" if is_active => drop(self.macros.remove(source.word())),
            "#ifdef" | "#ifndef" | "#ifhave" | "#ifnhave" | "#ifver" | "#ifnver" => {
                if source.conditions.len() == MAX_CALL_DEPTH {
                    return Err(self.refusal(Excess::Depth, source));
                }
                let answer = if is_active { self.test(word, source) } else { Some(false) };
                if answer.is_none() {
                    self.note(FlawKind::BadDirective(word.into()), source, start);
                }
                let is_met = answer.unwrap_or(false) != word.starts_with("#ifn");
                source.conditions.push(Condition { at: start, is_met, is_reached: is_active });
            }
            "#else" => match source.conditions.last_mut() {
                Some(condition) => condition.is_met = !condition.is_met,
                None => flaw = Some(FlawKind::Stray(word.into())),
            },
            "#endif" => flaw = source.conditions.pop().is_none().then(|| FlawKind::Stray(word.into())),
            "#enddef" => flaw = Some(FlawKind::Stray(word.into())),
            "#error" => flaw = Some(FlawKind::Raised(excerpt(source.take(|byte| byte != b'\n')))),
            // The default was already read along with the macro's definition.
            "#arg" if source.locals.is_some() => drop(source.until("#endarg")),
            "#warning" | "#deprecated" => {}
            _ => is_comment = true,
        }
        source.line();
        if let Some(flaw) = flaw {
            self.note(flaw, source, start);
        }
        self.out.extend((is_active && (is_comment || ends_a_line)).then_some(b'\n'));
        Ok(())
    }

    fn definition(&mut self, source: &mut Source<'a, '_>) -> Option<FlawKind> {
        let mut words = source.line().split_ascii_whitespace().take_while(|word| !word.starts_with('#'));
        let (name, parameters) = (words.next(), words.take(MAX_PARAMETERS).collect());
        let Some(body) = source.until("#enddef") else {
            source.at = source.span.end;
            return Some(FlawKind::Unclosed("#define".into()));
        };
        let Some(name) = name else { return Some(FlawKind::BadDirective("#define".into())) };
        if !source.is_active() {
            return None;
        }
        let (mut inside, mut optional) = (Source::of_macro(source.file, body.clone(), &[]), Vec::new());
        while optional.len() < MAX_PARAMETERS && inside.until("#arg").is_some() {
            if inside.rest().starts_with([' ', '\t']) {
                let parameter = inside.word();
                inside.line();
                let Some(default) = inside.until("#endarg") else { break };
                optional.push((parameter, default));
            }
        }
        // A default can use the optional parameters that come before its own in the alphabet.
        optional.sort_by_key(|(parameter, _)| *parameter);
        let definition = Macro { parameters, file: source.file, optional, body };
        let is_run_on = definition.body().lines().any(|line| line.trim_start().starts_with("#define "));
        self.macros.insert(name, definition.into());
        is_run_on.then(|| FlawKind::Unclosed("#define".into()))
    }

    /// Whether the condition of a directive such as `#ifdef` holds, or `None` if it makes no sense.
    fn test(&mut self, directive: &str, source: &mut Source<'a, '_>) -> Option<bool> {
        let subject = Some(source.word()).filter(|subject| !subject.is_empty())?;
        if directive.ends_with("have") {
            let path = source.path(subject);
            // `find` counts the work and remembers its answers, so it is asked first.
            return if self.find(path.clone()).is_some_and(|files| !files.is_empty()) {
                Some(true)
            } else {
                self.files.has(&path)
            };
        }
        self.tested.insert(subject);
        if directive.ends_with("def") {
            return Some(self.macros.contains_key(subject));
        }
        let (own, operator) = (self.macros.get(subject)?.body(), source.word());
        self.work += own.len();
        let order = version(own).cmp(&version(source.word()));
        let holds = match operator {
            "==" => Ordering::is_eq,
            "!=" => Ordering::is_ne,
            "<" => Ordering::is_lt,
            "<=" => Ordering::is_le,
            ">" => Ordering::is_gt,
            ">=" => Ordering::is_ge,
            _ => return None,
        };
        Some(holds(order))
    }
}

/// The numbers of a text such as `1.18.0+dev` without their last zeros, and its suffix.
fn version(text: &str) -> (Vec<u64>, &str) {
    let text = text.trim();
    let (numbers, suffix) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let mut numbers: Vec<u64> = numbers.split('.').take(10).map(|number| number.parse().unwrap_or(0)).collect();
    while numbers.pop_if(|number| *number == 0).is_some() {}
    (numbers, suffix.trim_start_matches(|c: char| !c.is_alphanumeric()))
}
