//! Names and numbers as people type them.

use crate::{Error, Result};
use std::ops::RangeInclusive;

const MAX_NAME_CHARS: usize = 200;

/// Spaces, and the invisible marks that editors and chat programs leave behind.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// Plain ASCII for the dashes of word processors and the wide forms of East Asian keyboards.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// The text without spaces or invisible marks around it.
pub fn trim(text: &str) -> &str {
    let is_trim = |end: Option<&u8>| end.is_some_and(u8::is_ascii_graphic);
    if is_trim(text.as_bytes().first()) && is_trim(text.as_bytes().last()) { text } else { text.trim_matches(is_blank) }
}

/// The byte that stands for a character in a folded name, unless it makes no difference. The game's names are ASCII.
fn significant(c: char) -> Option<u8> {
    match c {
        'a'..='z' | '0'..='9' => Some(c as u8),
        'A'..='Z' => Some(c as u8 | 0x20),
        ' ' | '_' | '-' | '+' => None,
        _ if is_blank(c) => None,
        _ if plain(c) != c => significant(plain(c)),
        _ => Some(if c.is_ascii() { c as u8 } else { b'?' }),
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.chars().filter_map(significant)
}

/// A name without its letter case, spaces, `_`, `-` and `+`, none of which make a difference.
pub fn fold(name: &str) -> String {
    letters(name).map(char::from).collect()
}

/// Whether two names differ only in what [`fold`] leaves out.
pub fn same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// A number that is the same for names that are the same, for finding one among many.
pub(crate) fn name_hash(name: &str) -> u32 {
    let mut hash: u32 = 0;
    for &byte in name.as_bytes() {
        if byte.is_ascii_alphanumeric() {
            hash = hash.wrapping_mul(31).wrapping_add((byte | 0x20).into());
        } else if !byte.is_ascii() {
            return name_hash(&fold(name));
        }
    }
    hash
}

/// Where `typed` stands among `names`, however it is spaced or cased.
pub fn position(typed: &str, names: &[&str]) -> Option<usize> {
    // Most names come spelt exactly, and most others differ in their first letter.
    let first = typed.as_bytes().first().filter(|byte| byte.is_ascii_alphanumeric()).map(|byte| byte | 0x20);
    let mut has_namesake = false;
    for (index, name) in names.iter().enumerate() {
        if first.is_none() || name.as_bytes().first().is_some_and(|byte| Some(byte | 0x20) == first) {
            if *name == typed {
                return Some(index);
            }
            has_namesake = true;
        }
    }
    if has_namesake { names.iter().position(|name| same_name(name, typed)) } else { None }
}

/// The name that `typed` most likely stands for, if any is alike. A part of a name, like "grunt", counts as close.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed: String = letters(typed).take(40).map(char::from).collect();
    let rated = names.iter().filter_map(|&name| {
        let folded = fold(name);
        let edits = strsim::osa_distance(&typed, &folded);
        let is_part = typed.len() > 2 && folded.contains(&typed);
        let is_alike = is_part || 3 * edits <= 2 * typed.len().max(folded.len());
        is_alike.then_some((name, (if is_part { (2 * edits).min(3) } else { 2 * edits }, edits)))
    });
    rated.min_by_key(|&(_, distance)| distance).map(|(name, _)| name)
}

/// The user's text in quotation marks, cut short enough for a message.
pub fn quote(typed: &str) -> String {
    let typed = trim(typed);
    match typed.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &typed[..end]),
        None => format!("“{typed}”"),
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: i64) -> String {
    match number {
        -999..=999 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), (number % 1000).abs()),
    }
}

/// Refuses a key that is not among `keys`.
pub fn unknown_key(key: &str, keys: &[&str]) -> Error {
    let shown: String = trim(key).chars().take(MAX_NAME_CHARS).collect();
    Error::new(&shown, &format!("Unknown key. The keys here are {}.", keys.join(", "))).suggesting(nearest(key, keys))
}

pub(crate) fn known_key(key: &str, keys: &[&'static str]) -> Result<&'static str> {
    position(key, keys).map(|index| keys[index]).ok_or_else(|| unknown_key(key, keys))
}

/// Where `typed` stands among `names`, or an error that lists them and has no field yet.
pub fn choice(typed: &str, names: &[&str]) -> Result<usize> {
    position(typed, names).ok_or_else(|| {
        Error::unplaced(&format!("{} is not one of {}.", quote(typed), names.join(", ")))
            .suggesting(nearest(typed, names))
    })
}

/// A switch: `true`, `yes`, `on` or `1`, or their opposites. The error has no field yet.
pub fn switch(typed: &str) -> Result<bool> {
    const WORDS: &[&str] = &["false", "true", "no", "yes", "off", "on", "0", "1"];
    position(typed, WORDS).filter(|_| !typed.contains('-')).map(|index| index % 2 == 1).ok_or_else(|| {
        Error::unplaced(&format!("Must be true or false, not {}.", quote(typed)))
            .suggesting(nearest(typed, &WORDS[..2]))
    })
}

/// Free text that is short enough for a name. The error has no field yet.
pub fn label(typed: &str) -> Result<String> {
    if typed.chars().count() > MAX_NAME_CHARS {
        return Err(Error::unplaced(&format!("Must be at most {MAX_NAME_CHARS} characters long.")));
    }
    Ok(typed.to_owned())
}

/// A whole number within `range`. The error has no field yet.
///
/// Thousands may be grouped, and a fraction of zeros is dropped. `1.000` could be either, so it is refused.
pub fn whole(typed: &str, range: RangeInclusive<i64>) -> Result<i64> {
    match typed.parse().ok().or_else(|| decorated_number(typed)) {
        Some(number) if range.contains(&number) => Ok(number),
        _ => {
            let (low, high) = (grouped(*range.start()), grouped(*range.end()));
            let is_ambiguous = trim(typed).split_once('.').is_some_and(|(_, end)| end.len() == 3 && is_digits(end));
            let hint = if is_ambiguous { " The point could mark thousands or a fraction: leave it out." } else { "" };
            Err(Error::unplaced(&format!("Must be a whole number from {low} to {high}, not {}.{hint}", quote(typed))))
        }
    }
}

/// Like [`whole`], with an optional `%`.
pub(crate) fn percent(typed: &str, range: RangeInclusive<i64>) -> Result<i64> {
    whole(typed.strip_suffix(['%', '％']).map_or(typed, trim), range)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn decorated_number(typed: &str) -> Option<i64> {
    let text: String = trim(typed).chars().map(plain).collect();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let whole_part = match unsigned.rsplit_once(['.', ',']) {
        Some((before, zeros)) if zeros.len() != 3 && !zeros.is_empty() && zeros.bytes().all(|b| b == b'0') => before,
        _ => unsigned,
    };
    let groups: Vec<&str> = match whole_part.chars().find(|c| !c.is_ascii_digit()) {
        None => vec![whole_part],
        Some(mark) if mark.is_whitespace() || ",.'’_".contains(mark) => {
            let groups: Vec<&str> = whole_part.split(mark).collect();
            let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
            let is_fraction = groups[0].starts_with('0') || mark == '.' && groups.len() == 2 && whole_part == unsigned;
            (is_grouped && !is_fraction).then_some(groups)?
        }
        Some(_) => return None,
    };
    let size: i64 = groups.iter().all(|group| is_digits(group)).then(|| groups.concat())?.parse().ok()?;
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Option<i64> {
        whole(typed, -2_000_000..=2_000_000).ok()
    }

    #[test]
    fn reads_numbers_as_people_write_them() {
        for typed in ["12", " 12\u{a0}", "+12", "12.0", "12,00", "012", "１２", "\u{feff}12"] {
            assert_eq!(read(typed), Some(12), "{typed}");
        }
        for typed in ["1,480", "1 480", "1\u{202f}480", "1'480", "1,480.00", "1.480,00"] {
            assert_eq!(read(typed), Some(1480), "{typed}");
        }
        assert_eq!(read("1.000.000"), Some(1_000_000));
        assert_eq!(read("−25"), Some(-25));
    }

    #[test]
    fn refuses_what_it_would_have_to_guess() {
        for typed in ["", "-", "1.000", "0,500", "10.5", "1,48", "1 2", "1e3", "--1", "12%", "99999999999999999999"] {
            assert_eq!(read(typed), None, "{typed}");
        }
        assert!(whole("1.480", 0..=9999).unwrap_err().problem.contains("thousands or a fraction"));
    }

    #[test]
    fn suggests_by_typo_or_by_part() {
        let names = ["Ghoul", "Orcish Grunt", "Spearman"];
        assert_eq!(nearest("spaerman", &names), Some("Spearman"));
        assert_eq!(nearest("grunt", &names), Some("Orcish Grunt"));
        assert_eq!(nearest("zzz", &names), None);
    }
}
