//! The values of the keys that shape the page. They have no field to show an error, so a bad one becomes a notice.

use super::{FlatKey, Kind, Owner};
use crate::state::{Column, Lock, MOST_WEIGHT, PUZZLE_STATS, Sort, sweepable};
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Key, Stat};
use skirmish_combat::{Error, Result, Role, Ruleset};
use skirmish_hero as hero;
use skirmish_text::{self as text, LinkProblem, Problem, Word};

/// The items of a list that can be read, and the first that cannot, with why.
pub(crate) fn each<T>(list: &str, read: &dyn Fn(&str) -> Result<T>) -> (Vec<T>, Option<(String, Error)>) {
    let (mut found, mut fault) = (Vec::new(), None);
    for item in list.split([',', ';']).filter(|item| !text::trim(item).is_empty()) {
        match read(item) {
            Ok(one) => found.push(one),
            // A space may part two names, or two words of one name, so both readings are tried.
            Err(error) => {
                let words: Vec<Result<T>> = item.split_whitespace().map(read).collect();
                let bad_word =
                    item.split_whitespace().zip(&words).find_map(|(word, read)| Some((word, read.as_ref().err()?)));
                let is_one_name = words.iter().all(Result::is_err);
                let own =
                    bad_word.map(
                        |(word, why)| {
                            if is_one_name { (item.to_owned(), error) } else { (word.to_owned(), why.clone()) }
                        },
                    );
                fault = fault.or(own);
                found.extend(words.into_iter().flatten());
            }
        }
    }
    (found, fault)
}

pub(crate) fn lock(item: &str, rules: &Ruleset) -> Result<Lock> {
    let folded = text::fold(item);
    // A bare owner such as `attacker` locks all of its keys. To lock its unit alone takes `attacker-unit`.
    let owner = Kind::ALL.iter().filter_map(|&kind| Owner::strip(kind, &folded)).find(|(_, rest)| rest.is_empty());
    let lock = owner.map(|(owner, _)| Lock::Owner(owner)).or((folded == "all").then_some(Lock::All));
    lock.or_else(|| FlatKey::parse(item, rules).map(Lock::Key)).ok_or_else(|| {
        Error::from(Problem::Link(LinkProblem::NotALock { typed: item.to_owned() }))
            .suggesting(FlatKey::nearest(item, rules).as_deref())
    })
}

pub(crate) fn lock_text(lock: &Lock) -> String {
    match lock {
        Lock::All => "all".to_owned(),
        Lock::Owner(owner) => owner.to_string(),
        Lock::Key(FlatKey::Fighter(owner, Key::Unit)) => format!("{owner}-unit"),
        Lock::Key(key) => key.to_string(),
    }
}

fn one_of<T>(typed: &str, mut choices: Vec<T>, spell: impl Fn(&T) -> String) -> Result<T> {
    let names: Vec<String> = choices.iter().map(spell).collect();
    Ok(choices.swap_remove(text::choice(typed, &names.iter().map(String::as_str).collect::<Vec<_>>())?))
}

pub(crate) fn sweep(typed: &str, rules: &Ruleset) -> Result<(Role, Stat)> {
    let choices = Role::BOTH.iter().flat_map(|&role| sweepable(rules).into_iter().map(move |stat| (role, stat)));
    one_of(typed, choices.collect(), sweep_text)
}

pub(crate) fn sweep_text((role, stat): &(Role, Stat)) -> String {
    Owner::from(Kind::of(*role)).key(Key::Number(stat.clone())).to_string()
}

/// Reads a ground with its weight, such as `hills:15`, or `flat/forest:15` for mixed ground.
pub(crate) fn weighted_terrain(item: &str, rules: &Ruleset) -> Result<(Vec<Id>, u32)> {
    let (name, weight) = item.split_once(':').unwrap_or((item, "1"));
    let all: Vec<Id> = rules.terrains.iter().map(|terrain| terrain.id.clone()).collect();
    let named: Vec<Id> = name.split('/').map(|part| one_of(part, all.clone(), Id::to_string)).collect::<Result<_>>()?;
    let ground = all.into_iter().filter(|id| named.contains(id)).collect();
    Ok((ground, text::whole(weight, 0..=MOST_WEIGHT)? as u32))
}

pub(crate) fn map_axis(typed: &str) -> Result<hero::Stat> {
    one_of(typed, PUZZLE_STATS.to_vec(), |&stat| FlatKey::stat(stat, 0).to_string())
}

pub(crate) fn sort(typed: &str) -> Result<Sort> {
    Ok(Sort { column: Column::parse(typed)?, is_descending: text::trim(typed).starts_with('-') })
}

/// Reads a position that counts from 1, and gives its index.
pub(crate) fn index(typed: &str, most: usize) -> Result<usize> {
    Ok(text::whole(typed, 1..=most as i64)? as usize - 1)
}
