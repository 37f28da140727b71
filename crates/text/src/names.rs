//! Matches names as people type them, and suggests the nearest.

use crate::{Error, Problem, Result, inline, is_blank, plain, shorten};

const MAX_NAME_CHARS: usize = 200;
/// The character that stands for a lower-case letter in a folded name, or `None` if it is ignored.
fn significant(c: char) -> Option<char> {
    match plain(c) {
        // U+0307 is the dot that is left over when a Turkish İ is put in lower case.
        '_' | '-' | '+' | '\u{307}' => None,
        'ё' => Some('е'),
        'ς' => Some('σ'),
        'ı' => Some('i'),
        '’' => Some('\''),
        c => (!is_blank(c)).then_some(c),
    }
}

/// A name in any script without its letter case, spaces, `_`, `-` and `+`, none of which make a difference.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            folded.push(c.to_ascii_lowercase());
        } else if c != ' ' {
            folded.extend(c.to_lowercase().filter_map(significant));
        }
    }
    folded
}

/// Whether two names differ only in what [`fold`] leaves out.
pub fn same_name(one: &str, other: &str) -> bool {
    one == other || fold(one) == fold(other)
}

/// The index of `typed` in `names`, however it is spaced or cased.
pub fn position(typed: &str, names: &[&str]) -> Option<usize> {
    names.iter().position(|name| *name == typed).or_else(|| {
        let folded = fold(typed);
        names.iter().position(|name| fold(name) == folded)
    })
}

/// The name that `typed` is a misspelling of, or a part of, like "grunt". Gives `None` unless one is close.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed: String = fold(typed).chars().take(40).collect();
    let length = typed.chars().count();
    let slips_allowed = match length {
        0..=1 => 0,
        2..=5 => 1,
        6..=13 => 2,
        _ => 3,
    };
    let rated = names.iter().filter_map(|&name| {
        let edits = strsim::osa_distance(&typed, &fold(name));
        let mut word_starts = name.match_indices([' ', '_', '-']).map(|(start, _)| start).chain([0]);
        let is_part = length > 2 && word_starts.any(|start| fold(&name[start..]).starts_with(&typed));
        // A part of a name ranks between one typing error and two.
        let rank = if is_part { (2 * edits).min(3) } else { 2 * edits };
        (is_part || edits <= slips_allowed).then_some((name, (rank, edits)))
    });
    rated.min_by_key(|&(_, distance)| distance).map(|(name, _)| name)
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Refuses a key that is not among `keys`.
pub fn unknown_key(key: &str, keys: &[&str]) -> Error {
    Problem::UnknownKey { keys: owned(keys) }.at(&shorten(key, MAX_NAME_CHARS)).suggesting(nearest(key, keys))
}

/// The index of `typed` in `names`, or an error that lists them. The caller fills in the error's field.
pub fn choice(typed: &str, names: &[&str]) -> Result<usize> {
    position(typed, names).ok_or_else(|| {
        Error::from(Problem::NotOneOf { typed: typed.to_owned(), choices: owned(names) })
            .suggesting(nearest(typed, names))
    })
}

/// Reads `true`, `yes`, `on` or `1`, or their opposites. The caller fills in the error's field.
pub fn switch(typed: &str) -> Result<bool> {
    const WORDS: &[&str] = &["false", "true", "no", "yes", "off", "on", "0", "1"];
    position(typed, WORDS).filter(|_| !typed.contains('-')).map(|index| index % 2 == 1).ok_or_else(|| {
        Error::from(Problem::NotASwitch { typed: typed.to_owned() }).suggesting(nearest(typed, &WORDS[..2]))
    })
}

/// Checks that free text is short enough for a name. The caller fills in the error's field.
pub fn label(typed: &str) -> Result<String> {
    if typed.chars().count() > MAX_NAME_CHARS {
        return Err(Problem::NameTooLong { most: MAX_NAME_CHARS }.into());
    }
    Ok(inline(typed))
}

/// The same words with their first letter in upper case.
pub fn capitalized(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_by_typo_or_by_part() {
        let names = ["Ghoul", "Orcish Grunt", "Spearman"];
        assert_eq!(nearest("spaerman", &names), Some("Spearman"));
        assert_eq!(nearest("grunt", &names), Some("Orcish Grunt"));
    }

    #[test]
    fn suggests_nothing_that_is_far() {
        let names = ["Boat", "Mage of Light", "firststrike", "rng"];
        assert_eq!(["Konrad", "Barrow Wight", "last strike", "turns"].map(|typed| nearest(typed, &names)), [None; 4]);
    }

    #[test]
    fn names_match_in_any_script() {
        let names = ["Копьеносец", "Тёмный адепт", "Громобойца", "矛兵", "弓兵", "Τοξότης", "İzci"];
        let typed = ["КОПЬЕНОСЕЦ", "темный_адепт", "громобойца", "矛 兵", "弓兵", "ΤΟΞΌΤΗΣ", "izci"];
        assert_eq!(typed.map(|name| position(name, &names)), [0, 1, 2, 3, 4, 5, 6].map(Some));
        assert_eq!(nearest("Копеносец", &names), Some("Копьеносец"));
    }

    #[test]
    fn a_label_cannot_turn_the_sentence_around_it() {
        assert_eq!(label("Kon\u{202e}rad\u{2067}").unwrap(), "Konrad");
    }
}
