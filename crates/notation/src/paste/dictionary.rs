//! The hero puzzle's dictionary, in the syntax of any language, or as a header over a row.

use super::Fields;
use super::cells::is_number;
use super::table::{self, Column};
use skirmish_engine::hero::{Battle, Stat, Stats};
use skirmish_engine::{Error, Result};
use skirmish_text as text;

const COLUMNS: &[Column] = &[
    Column { key: "pHP", headings: &["pHP"] },
    Column { key: "pATT", headings: &["pATT"] },
    Column { key: "pDEF", headings: &["pDEF"] },
    Column { key: "pPOT", headings: &["pPOT"] },
    Column { key: "mHP", headings: &["mHP"] },
    Column { key: "mATT", headings: &["mATT"] },
    Column { key: "mDEF", headings: &["mDEF"] },
];

pub struct Dictionary {
    pub stats: Stats,
    pub fields: Fields,
}

/// Reads all seven stats, bare or inside `battle({…}) ➞ "…"`.
pub fn dictionary(pasted: &str) -> Result<Dictionary> {
    crate::check_length("text", pasted)?;
    let mut read = Dictionary { stats: Stats::new(), fields: Fields::new() };
    for (key, value) in entries(pasted)? {
        read.stats.set(&key, &value)?;
        let key = stat_named(&key).map_or("", Stat::key);
        if read.fields.iter().any(|(known, _)| *known == key) {
            return Err(Error::new(key, "Is given twice."));
        }
        if value.is_empty() {
            return Err(Error::new(key, "Needs a whole number after it."));
        }
        read.fields.push((key, value));
    }
    Battle::new(&read.stats)?;
    Ok(read)
}

/// Whether the text is meant as a dictionary, and not as a table of monsters: it opens as one, or names a stat of the hero.
pub fn is_dictionary(pasted: &str) -> bool {
    pasted.trim_start().starts_with('{')
        || pairs(pasted).iter().any(|(word, _)| COLUMNS[..4].iter().any(|column| text::same_name(word, column.key)))
}

fn stat_named(word: &str) -> Option<Stat> {
    Stat::ALL.iter().copied().find(|stat| text::same_name(word, stat.key()))
}

fn several_battles() -> Error {
    Error::new("text", "This holds several battles. Paste one at a time.")
}

fn entries(pasted: &str) -> Result<Vec<(String, String)>> {
    if let Some((_, opened)) = pasted.split_once('{') {
        let (inside, after) = opened.split_once('}').unwrap_or((opened, ""));
        return if after.contains('{') { Err(several_battles()) } else { Ok(pairs(inside)) };
    }
    let call = pasted.split(['➞', '→']).next().unwrap_or_default();
    let is_stat = |(word, value): &(String, String)| stat_named(word).is_some() && !value.is_empty();
    if pairs(call).iter().filter(|entry| is_stat(entry)).count() < 2 {
        return as_table(pasted);
    }
    // What stands above the first stat is a title, unless it has a stat's form: one word and a number.
    let is_title =
        |entries: &Vec<_>| !entries.iter().any(is_stat) && !matches!(&entries[..], [(_, value)] if is_number(value));
    let lines = call.split(['\n', '\r']).map(pairs).skip_while(is_title);
    Ok(lines.flatten().filter(|(word, _)| !text::same_name(word, "battle")).collect())
}

fn as_table(pasted: &str) -> Result<Vec<(String, String)>> {
    match &table::rows(pasted, COLUMNS)[..] {
        [] => Err(Error::new("text", r#"Needs the seven stats, as in {"pHP": 12, "pATT": 10, …}."#)),
        [row] => {
            let fields =
                row.fields().map_err(|error| if error.field.is_empty() { error.within("text") } else { error })?;
            Ok(fields
                .into_iter()
                .filter(|(key, _)| *key != "name")
                .map(|(key, value)| (key.to_owned(), value))
                .collect())
        }
        _ => Err(several_battles()),
    }
}

/// Each word with what follows it up to the next word, less the punctuation around that.
fn pairs(inside: &str) -> Vec<(String, String)> {
    let mut found: Vec<(String, String)> = Vec::new();
    for line in inside.split(['\n', '\r']) {
        let code = line.split('#').next().unwrap_or_default().split("//").next().unwrap_or_default();
        let mut in_word = false;
        let mut chars = code.chars().peekable();
        while let Some(c) = chars.next() {
            let is_prefix = found.last().is_some_and(|(word, _)| word.len() == 1);
            let joins = in_word
                && (matches!(c, '_' | '-') || c == ' ' && is_prefix)
                && chars.peek().is_some_and(char::is_ascii_alphabetic);
            if c.is_ascii_alphabetic() && !in_word {
                found.push(Default::default());
            }
            in_word = c.is_ascii_alphabetic() || joins;
            if let Some((word, value)) = found.last_mut() {
                if in_word { word.push(c) } else { value.push(c) }
            }
        }
    }
    let is_punctuation = |c: char| c.is_whitespace() || ":：=>,，;|&()[]\"'“”‘’`\\\u{feff}\u{200b}".contains(c);
    found.into_iter().map(|(word, value)| (word, value.trim_matches(is_punctuation).to_owned())).collect()
}
