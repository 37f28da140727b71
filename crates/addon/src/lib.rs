//! An add-on of Battle for Wesnoth. Its markup is read, and its Lua is never run.
//!
//! An [`Addon`] is that markup, from an archive, a folder or a paste. A [`Library`] of them gives each one's
//! [`Contents`] for the pickers, and opens the saves that need them.
//!
//! ```
//! use skirmish_addon::{Addon, Library};
//!
//! let text = "[unit_type]\nid=Pikeboy\nhitpoints=20\n[base_unit]\nid=Spearman\n[/base_unit]\n[/unit_type]";
//! let addon = Addon::from_text(text)?;
//! let contents = Library::new(skirmish_data::core_catalog(), [&addon]).contents(&addon, &mut |_| {})?;
//! let rules = skirmish_data::core_rules().with(contents.layer);
//! assert_eq!(rules.unit_named("pikeboy").map(|kind| (kind.hp, kind.weapons.len())), Some((20, 2)));
//! # Ok::<(), skirmish_addon::Problem>(())
//! ```

mod addon;
mod art;
mod contents;
mod data_folder;
mod definitions;
mod dependencies;
mod eras;
mod game_files;
mod identify;
mod layout;
mod library;
mod passes;
mod registry;
mod saves;
mod scripts;
mod select;
mod stored;
mod words;

pub use addon::Addon;
pub use art::{TypeArt, art_in, art_of_types, extract_files};
pub use contents::Contents;
pub use eras::{Era, Faction};
pub use identify::{Identified, identify};
pub use library::{CAMPAIGN_KEY, Library};
pub use select::{name_key, remove_marks, rules_in};
pub use words::{Note, Problem, Remark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Counted in the files of the archive.
    Unpacking,
    /// Counted in files. It starts again for each campaign, and ends early where some files are not in use.
    Expanding,
    /// Counted in unit types.
    Listing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub stage: Stage,
    pub done: usize,
    pub total: usize,
}

/// A listener for progress. It is called for every file and type, so it should be cheap.
pub type Report<'a> = &'a mut dyn FnMut(Progress);
