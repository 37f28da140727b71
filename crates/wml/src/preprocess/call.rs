//! Expands what stands in braces: an argument's name, a macro with its arguments, or a path.

use super::flaw::excerpt;
use super::source::{Locals, Source};
use super::text::Until;
use super::tokens::without_marks;
use super::{
    Excess, File, FlawKind, MARK_END, MARK_START, MAX_CALL_DEPTH, Macro, Preprocessor, Refusal, WORK_PER_CALL,
};
use std::rc::Rc;

/// The longest name or path that is looked up. No real one comes near it.
const MAX_NAME: usize = 1000;

impl<'a> Preprocessor<'a, '_> {
    /// Expands one call. Returns false if the source ends inside it and an enclosing call must deal with that.
    pub(super) fn call(&mut self, source: &mut Source<'a, '_>, is_quoted: bool) -> Result<bool, Refusal> {
        let (start, conditions, is_inner) = (source.at, source.conditions.clone(), source.is_in_call);
        self.spend(WORK_PER_CALL / 2 + conditions.len(), 0, source)?;
        if self.open_braces >= 2 * MAX_CALL_DEPTH {
            return Err(self.refusal(Excess::Depth, source));
        }
        let held = self.held;
        (self.open_braces, source.is_in_call) = (self.open_braces + 1, true);
        let words = self.words(source, is_quoted)?;
        (self.open_braces, source.is_in_call) = (self.open_braces - 1, is_inner);
        let is_closed = words.is_some();
        match words {
            Some(words) if source.is_active() => self.substitute(words, source, start, is_quoted)?,
            None if !is_inner => {
                (source.at, source.conditions) = (start, conditions);
                self.spend(4 * source.rest().len(), 0, source)?;
                self.note(FlawKind::Unclosed("{".into()), source, start);
                source.take(|byte| byte != b'\n');
            }
            _ => {}
        }
        self.held = held;
        Ok(is_closed || !is_inner)
    }

    /// Reads a call's name and its arguments, each expanded. Gives `None` if the call is never closed.
    fn words(&mut self, source: &mut Source<'a, '_>, is_quoted: bool) -> Result<Option<Vec<Vec<u8>>>, Refusal> {
        let (mut words, start) = (Vec::new(), self.out.len());
        source.at += 1;
        loop {
            source.take(|byte| byte.is_ascii_whitespace());
            let is_active = source.is_active();
            let is_closed = match source.peek() {
                None => false,
                Some(b'}') => {
                    source.at += 1;
                    return Ok(Some(words));
                }
                // A whole `#if` block counts as one argument, and a comment as none.
                Some(b'#') if !is_quoted => {
                    if !self.whole_condition(source)? {
                        self.out.truncate(start);
                        continue;
                    }
                    true
                }
                Some(b'(') => {
                    source.at += 1;
                    let is_closed = self.copy(source, Until::Bracket, is_quoted)?;
                    source.at += usize::from(is_closed);
                    is_closed
                }
                Some(_) => self.copy(source, Until::Space, is_quoted)?,
            };
            let word = self.cut_off(start);
            if !is_closed {
                return Ok(None);
            }
            words.extend(is_active.then_some(word));
        }
    }

    fn cut_off(&mut self, start: usize) -> Vec<u8> {
        let word = self.out[start..].to_vec();
        self.out.truncate(start);
        self.held += word.len() + size_of::<Vec<u8>>();
        self.work += word.len() + WORK_PER_CALL / 4;
        word
    }

    fn substitute(
        &mut self,
        mut words: Vec<Vec<u8>>,
        source: &Source<'a, '_>,
        at: usize,
        is_quoted: bool,
    ) -> Result<(), Refusal> {
        let name = if words.is_empty() { Vec::new() } else { words.remove(0) };
        let name = without_marks(&name[..name.len().min(MAX_NAME)]);
        let locals = source.locals.unwrap_or_default();
        self.work += locals.len();
        let local = locals.iter().rfind(|(own, _)| *own == name).map(|(_, value)| &value[..]);
        if let Some(value) = built_in(&name, source.file).map(str::as_bytes).or(local) {
            self.spend(value.len(), value.len(), source)?;
            self.out.extend_from_slice(value);
        } else if let Some((&name, definition)) = self.macros.get_key_value(&*name) {
            let definition = definition.clone();
            // An empty macro stands in for one of the core's macros for art, and takes any number of arguments.
            let is_checked = !["", "\"\""].contains(&definition.body());
            let (locals, given) = self.bind(name, &definition, words, is_quoted)?;
            let expected = definition.parameters.len();
            if given != expected && is_checked {
                self.note(FlawKind::Arguments { name: excerpt(name), expected, given }, source, at);
            }
            self.expand_macro(name, &definition, locals, is_quoted)?;
        } else if let Some(files) = self.find(source.path(&name)) {
            for (index, &file) in files.iter().enumerate() {
                self.out.extend((index > 0).then_some(b'\n'));
                self.changes += 1;
                self.files.opened(file);
                self.expand(file.path, Source::of_file(file), is_quoted)?;
            }
        } else {
            self.note(FlawKind::Missing(excerpt(&name)), source, at);
        }
        // A mark keeps two quotations that meet here from being read as one with a doubled quote.
        if self.out.last() == Some(&b'"') && !is_quoted {
            self.out.extend([MARK_START, MARK_END]);
        }
        Ok(())
    }

    pub(super) fn find(&mut self, path: String) -> Option<Rc<[File<'a>]>> {
        self.work += 4 * WORK_PER_CALL + path.len();
        if let Some(files) = self.found.get(&path) {
            return Some(files.clone());
        }
        let files = Rc::<[_]>::from(self.files.find(&path)?);
        self.found.insert(path, files.clone());
        Some(files)
    }

    /// Each parameter with its value, and how many arguments were given by position.
    fn bind(
        &mut self,
        name: &'a str,
        definition: &Macro<'a>,
        arguments: Vec<Vec<u8>>,
        is_quoted: bool,
    ) -> Result<(Box<Locals<'a>>, usize), Refusal> {
        let mut given = arguments.len();
        self.work +=
            (definition.optional.len() + 1) * (given + definition.parameters.len() + definition.optional.len());
        let mut arguments = arguments.into_iter();
        let mut locals: Vec<_> =
            definition.parameters.iter().map(|&parameter| (parameter, arguments.next().unwrap_or_default())).collect();
        for mut argument in arguments {
            let Some(equals) = argument.iter().position(|&byte| byte == b'=') else { continue };
            let value = argument.split_off(equals + 1);
            let key = without_marks(&argument[..equals]);
            let known = definition.optional.iter().find(|(own, _)| key.split_ascii_whitespace().last() == Some(own));
            locals.extend(known.map(|&(parameter, _)| (parameter, value)));
            given -= 1;
        }
        for (parameter, default) in &definition.optional {
            if !locals.iter().any(|(own, _)| own == parameter) {
                let start = self.out.len();
                self.open_braces += 1;
                self.expand(name, Source::of_macro(definition.file, default.clone(), &locals), is_quoted)?;
                self.open_braces -= 1;
                locals.push((parameter, self.cut_off(start)));
            }
        }
        Ok((locals.into(), given))
    }
}

fn built_in<'a>(name: &str, file: File<'a>) -> Option<&'a str> {
    match name {
        "LEFT_BRACE" => Some("{"),
        "RIGHT_BRACE" => Some("}"),
        "CURRENT_FILE" => Some(file.path),
        "CURRENT_DIRECTORY" => Some(file.path.rsplit_once('/').map_or("", |(folder, _)| folder)),
        _ => None,
    }
}
