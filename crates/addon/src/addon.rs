use crate::Problem;
use crate::layout::{Part, arrange};
use skirmish_text::shorten;
use skirmish_wml::preprocess::{Tree, decode};

pub const MAX_TEXT: usize = 100 << 20;
/// Pictures and sounds count too.
pub const MAX_FILES: usize = 200_000;
const MAX_PATH: usize = 500;

/// The text of an add-on, or of several that came in one zip or folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addon {
    /// Never empty.
    pub(crate) parts: Vec<Part>,
    /// By paths such as `~add-ons/Name/_main.cfg`. What is not text is there, but empty.
    pub(crate) tree: Tree,
}

/// Files on their way in, held to the limits.
#[derive(Default)]
pub(crate) struct Intake {
    tree: Tree,
    bytes: usize,
}

/// `None` for what the game would not look at.
fn tidy(path: &str) -> Option<String> {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let is_hidden = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
    (!is_hidden && !parts.is_empty() && path.len() <= MAX_PATH).then(|| parts.join("/"))
}

impl Intake {
    /// The bytes of text that can still come.
    pub fn room(&self) -> usize {
        MAX_TEXT - self.bytes
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        let Some(tidied) = tidy(path) else { return Ok(()) };
        let bytes = if Addon::is_text(path) { bytes } else { &[] };
        if bytes.len() > self.room() {
            return Err(Problem::TooMuchText(tidied));
        } else if self.tree.0.len() == MAX_FILES {
            return Err(Problem::TooManyFiles);
        }
        self.bytes += bytes.len();
        self.tree.0.insert(tidied, decode(bytes));
        Ok(())
    }

    pub fn finish(self) -> Result<Addon, Problem> {
        let (parts, tree) = arrange(self.tree);
        let has_markup = !parts.is_empty() && tree.0.keys().any(|path| path.ends_with(".cfg"));
        has_markup.then_some(Addon { parts, tree }).ok_or(Problem::NoMarkup)
    }
}

impl Addon {
    /// Whether a file's bytes are needed. Of any other, only the path is.
    pub fn is_text(path: &str) -> bool {
        [".cfg", ".pbl", ".wml", ".inc", ".txt"].iter().any(|ending| path.ends_with(ending)) && tidy(path).is_some()
    }

    /// From the paths and bytes of a folder's files. The paths may start with the folder's name or not.
    pub fn from_files<P: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Result<Self, Problem> {
        let mut intake = Intake::default();
        files.into_iter().try_for_each(|(path, bytes)| intake.add(path.as_ref(), bytes.as_ref()))?;
        intake.finish()
    }

    /// From pasted markup with a `[unit_type]` or several. It is named after the first.
    pub fn from_text(text: &str) -> Result<Self, Problem> {
        let (_, kind) = text.split_once("[unit_type]").ok_or(Problem::NoUnitType)?;
        let mut depth = 0;
        let id = kind.lines().map(str::trim).find_map(|line| {
            if line.starts_with('[') {
                depth += line.matches('[').count() as i64 - 2 * line.matches("[/").count() as i64;
            }
            line.strip_prefix("id")?.trim_start().strip_prefix('=').filter(|_| depth == 0)
        });
        let name = id.unwrap_or_default().replace(|c: char| !c.is_alphanumeric() && !"_-'".contains(c), " ");
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Unit");
        Self::from_files([(format!("{}/pasted.cfg", shorten(name, 60)), text)])
    }

    /// The name of its folder in the game, by which saves and other add-ons know it.
    pub fn id(&self) -> &str {
        &self.parts[0].id
    }

    /// Its id, and those of the add-ons that came with it.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| &part.id[..])
    }

    pub fn name(&self) -> &str {
        &self.parts[0].name
    }

    pub(crate) fn has_main(&self, part: &Part) -> bool {
        self.tree.0.contains_key(&(part.folder() + "_main.cfg"))
    }

    /// Empty where it states none.
    pub fn version(&self) -> &str {
        &self.parts[0].version
    }
}
