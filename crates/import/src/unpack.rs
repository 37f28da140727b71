//! Finds the text of a save in a file: plain, packed, or in an archive beside other files.

use skirmish_archive::{Archive, Entry, File, Unpacked};
use skirmish_game::Problem;
use skirmish_text::{Message, message};
use skirmish_wml::{Decoded, decode};
use std::io::Cursor;

const MAX_BYTES: usize = 64 << 20;
/// How much text is unpacked from one archive in the search for its saves.
const MAX_SEARCHED: usize = 4 * MAX_BYTES;

/// Whether a line of the text sets the key `version`, as every save does before its first tag.
pub fn states_version(text: &str) -> bool {
    let sets_it = |line: &str| line.trim().strip_prefix("version").is_some_and(|rest| rest.trim().starts_with('='));
    text.lines().any(sets_it)
}

/// Whether a text is meant as a save. It may still be a damaged one.
pub fn is_save(text: &str) -> bool {
    ["[snapshot]", "[replay_start]", "[carryover_sides_start]"].iter().any(|tag| text.contains(tag))
        && states_version(text)
}

fn is_binary(file: &File) -> bool {
    decode(file.head()).text.contains('\0')
}

/// The bytes of a file that holds text.
pub fn text_bytes(file: File) -> Result<Vec<u8>, Problem> {
    if is_binary(&file) { Err(Problem::NotText) } else { file.read(MAX_BYTES)?.ok_or(Problem::TooLarge) }
}

/// The text of a file in an archive, or `None` for a file that holds no text, such as a picture or another archive.
fn text_in(entry: Entry) -> Result<Option<Vec<u8>>, Problem> {
    use skirmish_archive::Problem::{Damaged, DamagedFile};
    let text = skirmish_archive::open_stream(entry.bytes?).map_err(Problem::from).and_then(|inner| match inner {
        Unpacked::File(file) if !is_binary(&file) => text_bytes(file).map(Some),
        _ => Ok(None),
    });
    text.map_err(|problem| if problem == Damaged.into() { DamagedFile(entry.path).into() } else { problem })
}

/// What a search of an archive has found.
#[derive(Default)]
pub struct FoundSaves {
    /// The path of each save, and its bytes unpacked.
    pub saves: Vec<(String, Vec<u8>)>,
    /// The path of each file that could not be looked into, and the reason.
    pub unread: Vec<(String, Problem)>,
}

/// Looks for saves among those files of an archive whose paths pass a test.
pub fn find_saves(archive: Archive, is_wanted: impl Fn(&str) -> bool) -> Result<FoundSaves, Problem> {
    let (mut found, mut searched) = (FoundSaves::default(), 0);
    archive.for_each(|entry| {
        let (path, size) = (entry.path.clone(), entry.size.min(MAX_BYTES as u64) as usize);
        match is_wanted(&path).then(|| text_in(entry)) {
            Some(Ok(Some(bytes))) => {
                searched += bytes.len();
                found.saves.extend(is_save(&decode(&bytes).text).then_some((path, bytes)));
            }
            Some(Err(problem)) => {
                searched += if problem == Problem::TooLarge { MAX_BYTES } else { size };
                found.unread.push((path, problem));
            }
            _ => {}
        }
        if searched > MAX_SEARCHED { Err(Problem::TooMuchToSearch) } else { Ok(()) }
    })?;
    Ok(found)
}

fn only_save(archive: Archive) -> Result<Vec<u8>, Problem> {
    let FoundSaves { mut saves, unread } = find_saves(archive, |_| true)?;
    match saves.len() {
        0 => Err(unread.into_iter().next().map_or(Problem::NoSaveInArchive, |(_, problem)| problem)),
        1 => Ok(saves.remove(0).1),
        _ => Err(Problem::SeveralSaves(saves.into_iter().map(|(path, _)| path).collect())),
    }
}

pub(crate) fn invalid_text() -> Message {
    message!("The save is not valid UTF-8, so some of its names may be garbled.")
}

/// The text of the one save in a file.
pub fn unpack(file: &[u8]) -> Result<Decoded, Problem> {
    let decoded = decode(&match skirmish_archive::open(Cursor::new(file))? {
        Unpacked::File(file) => text_bytes(file)?,
        Unpacked::Archive(archive) => only_save(archive)?,
    });
    if decoded.text.trim().is_empty() { Err(Problem::Empty) } else { Ok(decoded) }
}
