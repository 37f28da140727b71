use crate::{Error, Result, is_blank, plain, quote, trim};

const MAX_NAME_CHARS: usize = 200;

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
pub fn name_hash(name: &str) -> u32 {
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
        if let (Some(first), [own, ..]) = (first, name.as_bytes())
            && own | 0x20 != first
        {
            continue;
        }
        if name.len() == typed.len() && *name == typed {
            return Some(index);
        }
        has_namesake = true;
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

/// Refuses a key that is not among `keys`.
pub fn unknown_key(key: &str, keys: &[&str]) -> Error {
    let shown: String = trim(key).chars().take(MAX_NAME_CHARS).collect();
    Error::new(&shown, &format!("Unknown key. The keys here are {}.", keys.join(", "))).suggesting(nearest(key, keys))
}

pub fn known_key(key: &str, keys: &[&'static str]) -> Result<&'static str> {
    position(key, keys).map(|index| keys[index]).ok_or_else(|| unknown_key(key, keys))
}

/// Where `typed` stands among `names`, or an error that lists them and has no field yet.
pub fn choice(typed: &str, names: &[&str]) -> Result<usize> {
    position(typed, names).ok_or_else(|| {
        Error::new("", &format!("{} is not one of {}.", quote(typed), names.join(", ")))
            .suggesting(nearest(typed, names))
    })
}

/// A switch: `true`, `yes`, `on` or `1`, or their opposites. The error has no field yet.
pub fn switch(typed: &str) -> Result<bool> {
    const WORDS: &[&str] = &["false", "true", "no", "yes", "off", "on", "0", "1"];
    position(typed, WORDS).filter(|_| !typed.contains('-')).map(|index| index % 2 == 1).ok_or_else(|| {
        Error::new("", &format!("Must be true or false, not {}.", quote(typed))).suggesting(nearest(typed, &WORDS[..2]))
    })
}

/// Free text that is short enough for a name. The error has no field yet.
pub fn label(typed: &str) -> Result<String> {
    if typed.chars().count() > MAX_NAME_CHARS {
        return Err(Error::new("", &format!("Must be at most {MAX_NAME_CHARS} characters long.")));
    }
    Ok(typed.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_by_typo_or_by_part() {
        let names = ["Ghoul", "Orcish Grunt", "Spearman"];
        assert_eq!(nearest("spaerman", &names), Some("Spearman"));
        assert_eq!(nearest("grunt", &names), Some("Orcish Grunt"));
        assert_eq!(nearest("zzz", &names), None);
    }
}
