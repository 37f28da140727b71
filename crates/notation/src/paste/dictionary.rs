//! Reads the hero puzzle's dictionary, in the syntax of any programming language, or as a header over a row.

use super::cells::is_number;
use super::headings::{BATTLE_COLUMNS, schema};
use crate::state::{HERO_STATS, StatForm};
use skirmish_hero::{Battle, Stat, Stats};
use skirmish_text::{self as text, Error, PasteProblem, Problem, Result};

pub struct Dictionary {
    pub stats: Stats,
    /// The same stats, in the form that the page is filled from.
    pub form: StatForm,
}

/// Reads all seven stats, bare or inside `battle({…}) ➞ "…"`.
pub fn dictionary(pasted: &str) -> Result<Dictionary> {
    crate::check_length("text", pasted)?;
    let (mut read, mut given) = (Dictionary { stats: Stats::new(), form: StatForm::default() }, Vec::new());
    for (key, value) in entries(pasted)? {
        read.stats.set(&key, &value)?;
        let Some(stat) = stat_named(&key) else { continue };
        if given.contains(&stat) {
            return Err(Problem::GivenTwice { also_as: None }.at(stat.key()));
        }
        if value.is_empty() {
            return Err(Problem::Paste(PasteProblem::NeedsNumber).at(stat.key()));
        }
        given.push(stat);
        read.form.enter(stat, &value);
    }
    Battle::new(&read.stats)?;
    Ok(read)
}

/// Whether the text is meant as a dictionary, and not as a table of monsters. It must start with a brace, or name two
/// stats of the hero. One is not enough, since a monster can be called Patt.
pub fn is_dictionary(pasted: &str) -> bool {
    let named: Vec<Stat> = pairs(pasted).iter().filter_map(|(word, _)| stat_named(word)).collect();
    pasted.trim_start().starts_with('{') || HERO_STATS.iter().filter(|stat| named.contains(stat)).count() >= 2
}

fn stat_named(word: &str) -> Option<Stat> {
    Stat::ALL.iter().copied().find(|stat| text::same_name(word, stat.key()))
}

fn several_battles() -> Error {
    Problem::Paste(PasteProblem::SeveralBattles).at("text")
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
    let schema = schema(&BATTLE_COLUMNS);
    let key = |index: usize| BATTLE_COLUMNS[index].key.key().to_owned();
    let reading = super::read(pasted, &schema, &[], |rows| match rows {
        [] => Err(Problem::Paste(PasteProblem::NeedsStats).into()),
        [row] => super::values(row, &schema, &key, &|index, typed| Ok((key(index), typed.to_owned()))),
        _ => Err(several_battles()),
    });
    reading
        .value
        .map(|(_, entries)| entries)
        .map_err(|error| if error.field.is_empty() { error.at("text") } else { error })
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
