//! Tells what a user's file is by its content: an add-on, saved games, or a list of units.

use crate::addon::AddonFiles;
use crate::{Addon, Problem, Progress, Report, Stage};
use skirmish_archive::{Archive, Unpacked, open};
use skirmish_import::unpack::{FoundSaves, find_saves, is_save, states_version, text_bytes};
use skirmish_wml::decode;
use std::io::{Read, Seek};

/// What a file holds.
pub enum Identified {
    /// The file itself is a save, though perhaps a damaged one.
    Save,
    /// The text of a list of units that Skirmish has exported.
    Units(String),
    Addon(Addon),
    /// An archive with saves in it, and perhaps an add-on too.
    Saves(FoundSaves, Option<Addon>),
}

fn lone_file(file: skirmish_archive::File, name: &str) -> Result<Identified, Problem> {
    let bytes = match text_bytes(file) {
        Err(skirmish_game::Problem::NotText) => return Err(Problem::UnknownFile),
        other => other?,
    };
    let text = decode(&bytes).text;
    if text.trim().is_empty() {
        Err(skirmish_game::Problem::Empty.into())
    } else if is_save(&text) {
        Ok(Identified::Save)
    } else if text.trim_start().starts_with('{') && text.contains("\"skirmish-units\"") {
        Ok(Identified::Units(text))
    } else if text.contains("[unit_type]") || text.contains("[era]") {
        Addon::from_lone_file(name, &bytes).map(Identified::Addon)
    } else if states_version(&text) {
        Ok(Identified::Save)
    } else {
        Err(Problem::UnknownFile)
    }
}

/// Reads the text of an add-on. Of its other files, only the paths are taken.
fn read_archive(archive: Archive, report: Report) -> Result<AddonFiles, Problem> {
    let mut files = AddonFiles::default();
    archive.for_each(|mut entry| {
        report(Progress { stage: Stage::Unpacking, done: entry.place[0], total: entry.place[1] });
        let bytes = if Addon::is_text(&entry.path) { entry.read(files.room())? } else { Some(Vec::new()) };
        files.add(&entry.path, &bytes.ok_or_else(|| Problem::TooMuchText(entry.path.clone()))?)
    })?;
    Ok(files)
}

/// Tells what a file holds. Its `name` is used only for an add-on that has no name of its own.
pub fn identify(mut file: impl Read + Seek, name: &str, report: Report) -> Result<Identified, Problem> {
    let files = match open(&mut file)? {
        Unpacked::File(lone) => return lone_file(lone, name),
        Unpacked::Archive(archive) => read_archive(archive, report)?,
    };
    // A save inside an add-on's folder is one of its author's tests.
    let (others, has_addon) = (files.outside_addons(), files.has_addon());
    let mut found = FoundSaves::default();
    if !others.is_empty()
        && let Unpacked::Archive(archive) = open(&mut file)?
    {
        found = find_saves(archive, |path| AddonFiles::is_among(path, &others))?;
    }
    let addon = has_addon.then(|| files.finish()).transpose()?.map(|addon| addon.named_after(name));
    if !found.saves.is_empty() {
        return Ok(Identified::Saves(found, addon));
    }
    let why_not = || found.unread.into_iter().next().map_or(Problem::UnknownArchive, |(_, problem)| problem.into());
    addon.map(Identified::Addon).ok_or_else(why_not)
}

impl Addon {
    /// Reads a zip, a tar or one file of markup. Each may be packed with gzip or bzip2.
    pub fn from_file(mut file: impl Read + Seek, report: Report) -> Result<Self, Problem> {
        match open(&mut file)? {
            Unpacked::Archive(archive) => read_archive(archive, report)?.finish(),
            Unpacked::File(lone) => match lone_file(lone, "") {
                Ok(Identified::Addon(addon)) => Ok(addon),
                Ok(_) | Err(Problem::UnknownFile) => Err(Problem::NotAnAddon),
                Err(problem) => Err(problem),
            },
        }
    }
}
