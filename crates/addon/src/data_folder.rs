//! Stands in for the game's `data` folder when the preprocessor includes a file.

use crate::game_files::game_has;
use crate::layout::ADDONS;
use crate::{Addon, Library, Progress, Report, Stage};
use skirmish_wml::preprocess::{File, Files};
use std::collections::BTreeSet;

/// The game's own files. Their rules are known already, or are macros in `data/macros.cfg`.
const GAME_FOLDERS: [&str; 7] = ["core", "multiplayer", "ai", "lua", "gui", "themes", "modifications"];
/// These files hold no markup, so it does not matter that their text is not kept.
const NO_MARKUP: [&str; 4] = [".map", ".mask", ".lua", ".fai"];

pub struct DataFolder<'a, 'r> {
    pub library: &'a Library<'a>,
    /// The add-on that is being read. It is preferred to any other with the same id.
    pub addon: &'a Addon,
    pub report: Report<'r>,
    /// How many files of markup the add-on has.
    pub total: usize,
    pub opened: BTreeSet<&'a str>,
    /// The files that were included, but whose text was not kept.
    pub unread: BTreeSet<&'a str>,
}

impl<'a> Files<'a> for DataFolder<'a, '_> {
    fn find(&mut self, path: &str) -> Option<Vec<File<'a>>> {
        let Some(inside) = path.strip_prefix(ADDONS).or(path.strip_prefix("campaigns/")) else {
            return GAME_FOLDERS.contains(&path.split('/').next()?).then(Vec::new);
        };
        let id = inside.split('/').next()?;
        let own = Some(self.addon).filter(|addon| addon.ids().any(|own| own == id));
        match own.or_else(|| self.library.addon_with_id(id)) {
            Some(addon) => addon.tree.included(&format!("{ADDONS}{inside}")),
            None => self.library.stand_ins.included(path),
        }
    }

    fn has(&mut self, path: &str) -> Option<bool> {
        // `find` answers for any path in the game's own folders, whether the game has it or not.
        let may_be_addon = path.starts_with('~') || path.starts_with("campaigns/");
        if may_be_addon && self.find(path).is_some() { Some(true) } else { game_has(path) }
    }

    fn opened(&mut self, file: File<'a>) {
        if !Addon::is_text(file.path) && !NO_MARKUP.iter().any(|ending| file.path.ends_with(ending)) {
            self.unread.insert(file.path);
        }
        if self.opened.insert(file.path) {
            let total = self.total;
            (self.report)(Progress { stage: Stage::Expanding, done: self.opened.len().min(total), total });
        }
    }
}
