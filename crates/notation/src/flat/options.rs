//! The keys that shape the page, not the fight.

use super::key::{self, Owner};
use skirmish_engine::Result;
use skirmish_text as text;

pub(super) const OPTION_KEYS: &[&str] = &[
    "view",
    "seed",
    "open",
    "sweep",
    "pin",
    "keep-weapons",
    "metric",
    "sort",
    "run",
    "against",
    "map-x",
    "map-y",
    "theme",
    "lock",
    "hide",
];

/// What `hide` can name. Those that fold can also be named by `open`.
pub const PARTS: &[&str] = &[
    "form",
    "chart",
    "answer",
    "weapons",
    "times",
    "setting",
    "working",
    "log",
    "next-turn",
    "what-if",
    "paste",
    "plan",
    "changes",
    "map",
    "export",
    "none",
];

/// The parts of a fighter that `sweep` can name.
pub const SWEEPS: &[&str] = &[
    "hp",
    "damage",
    "strikes",
    "to-hit",
    "defense",
    "max-hp",
    "xp",
    "level",
    "leader-level",
    "resistance-blade",
    "resistance-pierce",
    "resistance-impact",
    "resistance-fire",
    "resistance-cold",
    "resistance-arcane",
];

pub const METRICS: &[&str] = &["hp", "kill", "gold"];

/// The columns of the matchup table. `sort` may put `-` before one, for the highest first.
pub const SORTS: &[&str] = &["name", "attack", "attack-kill", "attack-dies", "defend", "defend-kill", "defend-dies"];

const MAP_AXES: &[&str] = &["hero-hp", "hero-att", "hero-def", "hero-pot", "monster-hp", "monster-att", "monster-def"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Fight,
    Assault,
    Matchups,
    Hero,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Fight, Self::Assault, Self::Matchups, Self::Hero];
    pub(super) const IDS: &[&str] = &["fight", "assault", "matchups", "hero"];

    pub fn id(self) -> &'static str {
        Self::IDS[self as usize]
    }
}

fn one_of(value: &str, names: &[&str]) -> Result<String> {
    Ok(names[text::choice(value, names)?].to_owned())
}

fn each(list: &str, read: &dyn Fn(&str) -> Result<String>) -> Result<String> {
    let mut found = Vec::new();
    for item in list.split([',', ';']).filter(|item| !text::trim(item).is_empty()) {
        // A space may part two names, or the words of one.
        found.push(read(item).or_else(|error| {
            item.split_whitespace().map(read).collect::<Result<Vec<_>>>().map(|names| names.join(",")).or(Err(error))
        })?);
    }
    Ok(found.join(","))
}

fn lock(item: &str) -> Result<String> {
    if let Some(whole) = ["all", "hero", "monster"].into_iter().find(|name| text::same_name(name, item)) {
        return Ok(whole.to_owned());
    }
    // The bare owner locks all of its keys, so its unit alone needs the long name.
    let key = key::known(item).map_err(|mut error| {
        (error.field, error.problem) = (String::new(), format!("{} is not a key, a side or “all”.", text::quote(item)));
        error
    })?;
    Ok(if text::fold(item).ends_with("unit") { format!("{key}-unit") } else { key })
}

/// The value of a key in its usual spelling. Only options are checked here, since they have no field to show an error.
pub(super) fn canonical_value(key: &str, value: &str) -> Result<String> {
    match key {
        "view" => one_of(value, View::IDS),
        "theme" => one_of(value, &["auto", "light", "dark"]),
        "metric" => one_of(value, METRICS),
        "run" => one_of(value, &["gauntlet", "restored"]),
        "map-x" | "map-y" => one_of(value, MAP_AXES),
        "sort" => Ok([if value.starts_with('-') { "-" } else { "" }, &one_of(value, SORTS)?].concat()),
        "seed" => text::whole(value, 0..=9_007_199_254_740_991).map(|seed| seed.to_string()),
        "against" => text::whole(value, 1..=crate::paste::MAX_MONSTERS as i64).map(|number| number.to_string()),
        "keep-weapons" => text::switch(value).map(|on| on.to_string()),
        "open" | "hide" => each(value, &|part| one_of(part, PARTS)),
        "lock" => each(value, &lock),
        "sweep" => {
            let sides = [Owner::ATTACKER, Owner::DEFENDER];
            let keys: Vec<String> = sides.iter().flat_map(|side| SWEEPS.iter().map(|part| side.key(part))).collect();
            one_of(value, &keys.iter().map(String::as_str).collect::<Vec<_>>())
        }
        _ => Ok(value.to_owned()),
    }
    .map_err(|error| error.within(key))
}
