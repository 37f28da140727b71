use crate::Problem;
use crate::layout::{NAMELESS, Part, arrange, roots};
use skirmish_archive::MAX_FILES;
use skirmish_import::unpack::is_save;
use skirmish_text::shorten;
use skirmish_wml::decode;
use skirmish_wml::preprocess::Tree;
use std::collections::BTreeSet;

pub const MAX_TEXT: usize = 100 << 20;
const MAX_PATH: usize = 500;

/// The text of an add-on, or of several that came in one archive or folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addon {
    /// There is at least one.
    pub(crate) parts: Vec<Part>,
    /// Its files, under paths such as `~add-ons/Name/_main.cfg`. A file that is not text is listed, but empty.
    pub(crate) tree: Tree,
    /// The paths of the files that were not valid text.
    pub(crate) invalid_text: BTreeSet<String>,
}

/// Collects the files of an add-on, and refuses more than the limits allow.
#[derive(Default)]
pub(crate) struct AddonFiles {
    tree: Tree,
    invalid_text: BTreeSet<String>,
    bytes: usize,
}

/// A path with single forward slashes, or `None` for a hidden file, which the game would not look at.
fn normalized(path: &str) -> Option<String> {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let is_hidden = parts.iter().any(|part| part.starts_with('.') || *part == "__MACOSX");
    (!is_hidden && !parts.is_empty() && path.len() <= MAX_PATH).then(|| parts.join("/"))
}

impl AddonFiles {
    /// How many more bytes of text are allowed.
    pub fn room(&self) -> usize {
        MAX_TEXT - self.bytes
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        let Some(path) = normalized(path) else { return Ok(()) };
        let bytes = if Addon::is_text(&path) { bytes } else { &[] };
        if bytes.len() > self.room() {
            return Err(Problem::TooMuchText(path));
        } else if self.tree.0.len() == MAX_FILES {
            return Err(skirmish_archive::Problem::TooManyFiles.into());
        }
        self.bytes += bytes.len();
        let decoded = decode(bytes);
        self.invalid_text.extend((!decoded.is_valid).then(|| path.clone()));
        // A save is no part of an add-on, whatever it is called.
        let is_markup = !is_save(&decoded.text) || decoded.text.contains("#define");
        self.tree.0.insert(path, if is_markup { decoded.text } else { String::new() });
        Ok(())
    }

    fn has_main(&self, root: &str) -> bool {
        self.tree.0.contains_key(&format!("{root}_main.cfg"))
    }

    pub fn has_addon(&self) -> bool {
        self.tree.0.iter().any(|(path, text)| path.ends_with(".cfg") && !text.is_empty())
    }

    /// The paths of the files that lie in no folder with a `_main.cfg`, for [`AddonFiles::is_among`].
    pub fn outside_addons(&self) -> BTreeSet<String> {
        let mut folders = roots(&self.tree);
        folders.retain(|root| self.has_main(root));
        self.tree.0.keys().filter(|path| !folders.iter().any(|root| path.starts_with(root))).cloned().collect()
    }

    /// Whether a path, as an archive spells it, is one of these.
    pub fn is_among(path: &str, paths: &BTreeSet<String>) -> bool {
        normalized(path).is_some_and(|path| paths.contains(&path))
    }

    pub fn finish(self) -> Result<Addon, Problem> {
        let addon = arrange(self.tree, &self.invalid_text);
        let has_markup = !addon.parts.is_empty() && addon.tree.0.keys().any(|path| path.ends_with(".cfg"));
        has_markup.then_some(addon).ok_or(Problem::NoMarkup)
    }
}

/// The id of the first `[unit_type]` in a text, as the name of a folder.
fn first_type(text: &str) -> Option<String> {
    let mut depth = 0;
    let id = text.split_once("[unit_type]")?.1.lines().map(str::trim).find_map(|line| {
        if line.starts_with('[') {
            depth += line.matches('[').count() as i64 - 2 * line.matches("[/").count() as i64;
        }
        line.strip_prefix("id")?.trim_start().strip_prefix('=').filter(|_| depth == 0)
    })?;
    let name = id.replace(|c: char| !c.is_alphanumeric() && !"_-'".contains(c), " ");
    Some(shorten(name.trim(), 60)).filter(|name| !name.is_empty())
}

/// A file's name without endings such as `.tar.bz2`.
fn stem(name: &str) -> &str {
    let is_known = |ending: &str| {
        ["zip", "tar", "gz", "tgz", "bz2", "tbz2", "cfg", "txt"].iter().any(|own| own.eq_ignore_ascii_case(ending))
    };
    name.rsplit_once('.').filter(|(_, ending)| is_known(ending)).map_or(name, |(start, _)| stem(start))
}

impl Addon {
    /// Whether a file may hold markup. For any other file, only the path is needed.
    pub fn is_text(path: &str) -> bool {
        [".cfg", ".pbl", ".wml", ".inc", ".txt"].iter().any(|ending| path.ends_with(ending))
            && normalized(path).is_some()
    }

    /// Reads the paths and bytes of a folder's files. The paths may start with the folder's name or not.
    pub fn from_files<P: AsRef<str>, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (P, B)>) -> Result<Self, Problem> {
        let mut own = AddonFiles::default();
        files.into_iter().try_for_each(|(path, bytes)| own.add(path.as_ref(), bytes.as_ref()))?;
        own.finish()
    }

    /// Reads pasted markup with one or more `[unit_type]`s. The add-on is named after the first.
    pub fn from_text(text: &str) -> Result<Self, Problem> {
        if !text.contains("[unit_type]") {
            return Err(Problem::NoUnitType);
        }
        Self::from_lone_file("", text.as_bytes())
    }

    /// Reads one file of markup. The add-on is named after its first unit type, or else after the file.
    pub(crate) fn from_lone_file(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let stem = shorten(stem(name).trim_start_matches('.'), 60).replace(['/', '\\'], " ");
        let stem = Some(stem).filter(|stem| !stem.is_empty());
        let folder = first_type(&decode(bytes).text).or(stem.clone()).unwrap_or_else(|| NAMELESS.to_owned());
        Self::from_files([(format!("{folder}/{}.cfg", stem.as_deref().unwrap_or("pasted")), bytes)])
    }

    /// Takes the name of its archive if it has none of its own. A folder such as `units` says nothing about it.
    pub(crate) fn named_after(mut self, archive: &str) -> Self {
        let (part, name) = (&self.parts[0], shorten(stem(archive), 60).replace('_', " "));
        let has_title = part.name != part.id.replace('_', " ");
        let has_own_folder = self.has_main(part) && part.id != NAMELESS;
        if !(has_title || has_own_folder || self.states_its_id() || name.trim().is_empty()) {
            self.parts[0].name = name;
        }
        self
    }

    /// Whether its own text calls it by its id. If not, the id is only a folder's name, which others may share.
    pub fn states_its_id(&self) -> bool {
        let path = format!("add-ons/{}", self.id());
        self.tree.0.values().any(|text| text.contains(&path))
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

    /// The version that it states, which may be empty.
    pub fn version(&self) -> &str {
        &self.parts[0].version
    }
}
