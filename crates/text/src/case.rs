//! Lower case for the Latin, Greek, Cyrillic and Armenian of living languages. Unicode's whole table would add 6 KB
//! to the page's first download.

/// The first and the last capital of a run, and how far away their small letters are. At a distance of 1 they alternate.
const RUNS: &[(char, char, i16)] = &[
    ('A', 'Z', 32),
    ('À', 'Ö', 32),
    ('Ø', 'Þ', 32),
    ('Ā', 'Į', 1),
    ('İ', 'İ', -199),
    ('Ĳ', 'Ķ', 1),
    ('Ĺ', 'Ň', 1),
    ('Ŋ', 'Ŷ', 1),
    ('Ÿ', 'Ÿ', -121),
    ('Ź', 'Ž', 1),
    ('Ə', 'Ə', 202),
    ('Ơ', 'Ƥ', 1),
    ('Ư', 'Ư', 1),
    ('Ǎ', 'Ǜ', 1),
    ('Ǟ', 'Ǯ', 1),
    ('Ǹ', 'Ȟ', 1),
    ('Ά', 'Ά', 38),
    ('Έ', 'Ί', 37),
    ('Ό', 'Ό', 64),
    ('Ύ', 'Ώ', 63),
    ('Α', 'Ρ', 32),
    ('Σ', 'Ϋ', 32),
    ('Ѐ', 'Џ', 80),
    ('А', 'Я', 32),
    ('Ѡ', 'Ҁ', 1),
    ('Ҋ', 'Ҿ', 1),
    ('Ӂ', 'Ӎ', 1),
    ('Ӑ', 'Ԯ', 1),
    ('Ա', 'Ֆ', 48),
    ('Ḁ', 'Ẕ', 1),
    ('ẞ', 'ẞ', -7615),
    ('Ạ', 'Ỿ', 1),
    ('Ａ', 'Ｚ', 32),
];

pub(crate) fn upper(c: char) -> char {
    let mut capitals =
        RUNS.iter().filter_map(|&(.., distance)| char::from_u32((c as u32).wrapping_sub(distance as u32)));
    capitals.find(|&capital| lower(capital) == c).unwrap_or(c)
}

pub(crate) fn lower(c: char) -> char {
    let run = RUNS.iter().find(|&&(first, last, _)| (first..=last).contains(&c));
    let capital = run.filter(|&&(first, _, distance)| distance != 1 || (c as u32 - first as u32).is_multiple_of(2));
    capital.and_then(|&(.., distance)| char::from_u32((c as u32).wrapping_add_signed(distance.into()))).unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    #[test]
    fn it_agrees_with_unicode_on_its_runs_and_on_every_name_of_the_game() {
        let file = |(code, _)| std::fs::read_to_string(format!("../../data/{}", Language::file(code))).unwrap();
        let names: String = Language::all().skip(1).map(file).collect();
        let in_runs = RUNS.iter().flat_map(|&(first, last, _)| first..=last);
        for c in in_runs.chain(names.chars()).chain(names.to_uppercase().chars()) {
            assert_eq!(Some(lower(c)), c.to_lowercase().next(), "{c}");
        }
    }
}
