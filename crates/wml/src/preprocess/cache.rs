//! Caches each macro's last costly expansion. Macros that double one another then reach the size limit at once, and not
//! after minutes of work.

use super::source::{Locals, Source};
use super::{Macro, Preprocessor, Refusal, WORK_PER_CALL};

const LEAST_WORK: usize = 100 * WORK_PER_CALL;
const MAX_BYTES_EACH: usize = 1 << 20;
const MAX_BYTES: usize = 32 << 20;

pub struct CachedExpansion<'a> {
    locals: Box<Locals<'a>>,
    is_quoted: bool,
    /// The preprocessor's count of changes at the time. The entry is valid only while that stays the same.
    changes: usize,
    text: Vec<u8>,
}

impl<'a> Preprocessor<'a, '_> {
    pub(super) fn expand_macro(
        &mut self,
        name: &'a str,
        definition: &Macro<'a>,
        locals: Box<Locals<'a>>,
        is_quoted: bool,
    ) -> Result<(), Refusal> {
        let source = Source::of_macro(definition.file, definition.body.clone(), &locals);
        let (start, work, changes) = (self.out.len(), self.work, self.changes);
        let fits =
            |own: &&CachedExpansion| (own.changes, own.is_quoted) == (changes, is_quoted) && own.locals == locals;
        if let Some(own) = self.cache.get(name).filter(fits) {
            self.out.extend_from_slice(&own.text);
            return self.spend(self.out.len() - start, 0, &source);
        }
        self.expand(name, source, is_quoted)?;
        let bytes = self.out.len() - start + locals.iter().map(|(_, value)| value.len()).sum::<usize>();
        let has_room = bytes <= MAX_BYTES_EACH && self.cached_bytes + bytes <= MAX_BYTES;
        if has_room && self.changes == changes && self.work - work >= LEAST_WORK {
            self.cached_bytes += bytes;
            self.cache.insert(name, CachedExpansion { locals, is_quoted, changes, text: self.out[start..].to_vec() });
        }
        Ok(())
    }
}
