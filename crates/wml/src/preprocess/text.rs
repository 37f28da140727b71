//! Copies a source's text to the output, and expands the calls and directives that it meets.

use super::source::Source;
use super::{Excess, FlawKind, MAX_CALL_DEPTH, Preprocessor, Refusal, WORK_PER_CALL};

/// What ends a stretch of text.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    End,
    Quote,
    /// The bracket that ends an argument in round brackets. Those do not nest.
    Bracket,
    /// The space that ends an argument without brackets.
    Space,
    /// The `#endif` that leaves this many conditions open.
    Endif(usize),
}

impl Until {
    fn is_met_by(self, byte: u8) -> bool {
        match self {
            Self::End | Self::Endif(_) => false,
            Self::Quote => byte == b'"',
            Self::Bracket => byte == b')',
            Self::Space => byte.is_ascii_whitespace() || byte == b'(' || byte == b'}',
        }
    }
}

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn expand(&mut self, name: &'a str, mut source: Source<'a, '_>, is_quoted: bool) -> Result<(), Refusal> {
        self.stack.push(name);
        // The stack's first entry is the outermost file, which does not count as a call.
        if self.stack.len() > MAX_CALL_DEPTH + 1 {
            return Err(self.refusal(Excess::Depth, &source));
        }
        self.spend(WORK_PER_CALL + source.span.len(), 0, &source)?;
        self.copy(&mut source, Until::End, is_quoted)?;
        if let Some(open) = std::mem::take(&mut source.conditions).first() {
            self.note(FlawKind::Unclosed("#if".into()), &source, open.at);
        }
        self.stack.pop();
        Ok(())
    }

    /// Writes the source from `start` up to where it stands.
    fn put(&mut self, source: &Source<'a, '_>, start: usize) -> Result<(), Refusal> {
        if source.is_active() {
            self.spend(0, source.at - start, source)?;
            if source.locals.is_none() && self.open_braces == 0 {
                self.flaw_log.follow(self.out.len(), source.file, start, source.at);
            }
            self.out.extend_from_slice(&source.file.text.as_bytes()[start..source.at]);
        }
        Ok(())
    }

    /// Copies and expands text up to the byte that ends the stretch. Returns false if the source ends first.
    pub(super) fn copy(&mut self, source: &mut Source<'a, '_>, until: Until, is_quoted: bool) -> Result<bool, Refusal> {
        let mut start = source.at;
        loop {
            source.take(|byte| !matches!(byte, b'"' | b'{' | b'#' | b'<') && !until.is_met_by(byte));
            match source.peek() {
                Some(b'<') => self.pass_raw(source)?,
                Some(b'#') if is_quoted => source.at += 1,
                Some(b'"') if until != Until::Quote && pass_plain_quotation(source) => {}
                next => {
                    self.put(source, start)?;
                    match next {
                        None => return Ok(false),
                        Some(byte) if until.is_met_by(byte) => return Ok(true),
                        Some(b'"') => self.quotation(source)?,
                        // The game drops a condition in round brackets, with all that it holds.
                        Some(b'#') if until == Until::Bracket => {
                            let end = self.out.len();
                            if self.whole_condition(source)? {
                                self.out.truncate(end);
                            }
                        }
                        Some(b'#') => self.directive(source)?,
                        Some(_) if self.call(source, is_quoted)? => {}
                        Some(_) => return Ok(false),
                    }
                    if until == Until::Endif(source.conditions.len()) {
                        return Ok(true);
                    }
                    start = source.at;
                }
            }
        }
    }

    /// Handles a directive and, if it opens a condition, all the text up to that condition's end.
    pub(super) fn whole_condition(&mut self, source: &mut Source<'a, '_>) -> Result<bool, Refusal> {
        let open = source.conditions.len();
        self.directive(source)?;
        Ok(source.conditions.len() > open && self.copy(source, Until::Endif(open), false)?)
    }

    /// Moves past a `<`, or past a whole `<<…>>`, inside which nothing is expanded.
    fn pass_raw(&mut self, source: &mut Source<'a, '_>) -> Result<(), Refusal> {
        if !source.rest().starts_with("<<") {
            source.at += 1;
        } else if source.until(">>").is_none() {
            self.spend(source.rest().len(), 0, source)?;
            self.note(FlawKind::Unclosed("<<".into()), source, source.at);
            source.at += 2;
        }
        Ok(())
    }

    fn quotation(&mut self, source: &mut Source<'a, '_>) -> Result<(), Refusal> {
        let start = source.at;
        source.at += 1;
        self.put(source, start)?;
        if self.copy(source, Until::Quote, true)? {
            source.at += 1;
        } else {
            self.note(FlawKind::Unclosed("\"".into()), source, start);
        }
        // The quotation is closed in any case, so that it cannot swallow the next file.
        self.out.extend(source.is_active().then_some(b'"'));
        Ok(())
    }
}

/// Moves past a quotation if it holds nothing to expand, as most do, and returns whether it did.
fn pass_plain_quotation(source: &mut Source) -> bool {
    let inside = &source.rest().as_bytes()[1..];
    let end = inside.iter().position(|byte| matches!(byte, b'"' | b'{' | b'<')).filter(|&end| inside[end] == b'"');
    end.inspect(|end| source.at += end + 2).is_some()
}
