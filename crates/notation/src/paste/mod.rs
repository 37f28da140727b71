//! Text that people paste: the two puzzles' inputs, and a table of monsters.

mod cells;
mod dictionary;
mod table;

pub use dictionary::{Dictionary, dictionary, is_dictionary};

use skirmish_combat::spec::Key;
use skirmish_combat::{FighterSpec, Ruleset};
use skirmish_engine::hero::Stats;
use skirmish_engine::{Error, Result};
use skirmish_text as text;
use table::{Column, Row};

pub const MAX_MONSTERS: usize = 100;

/// Keys and their values as typed, for filling a form.
pub type Fields = Vec<(&'static str, String)>;

/// One side of the death-odds puzzle.
pub struct PuzzleLine {
    pub fighter: FighterSpec,
    pub fields: Fields,
}

const PUZZLE_COLUMNS: &[Column] = &[
    Column { key: "hp", headings: &["hp", "hitpoints", "health"] },
    Column { key: "strikes", headings: &["blows", "strikes", "attacks"] },
    Column { key: "toHit", headings: &["toHit", "chanceToHit", "hitChance", "chance", "hit", "cth"] },
    Column { key: "damage", headings: &["damage", "dmg"] },
];

const MONSTER_COLUMNS: &[Column] = &[
    Column { key: "mHP", headings: &["hp", "mHP", "monsterHp", "hitpoints", "health"] },
    Column { key: "mATT", headings: &["att", "mATT", "monsterAtt", "attack", "atk"] },
    Column { key: "mDEF", headings: &["def", "mDEF", "monsterDef", "defense", "defence"] },
];

/// Reads `name hp blows toHit damage` for the attacker and then the defender, on two lines or one.
pub fn puzzle(pasted: &str) -> Result<[PuzzleLine; 2]> {
    crate::check_length("text", pasted)?;
    let mut rows = table::rows(pasted, PUZZLE_COLUMNS).into_iter();
    let mut read = |side: &str| {
        let missing = || Error::new(side, "Needs a line of the form “name hp blows toHit damage”.");
        let row = rows.next().ok_or_else(missing)?;
        puzzle_line(row).map_err(|error| error.within(side))
    };
    let lines = [read("attacker")?, read("defender")?];
    match rows.next() {
        Some(extra) => Err(extra.locate(Error::new("text", "A fight has two fighters, and this would be a third."))),
        None => Ok(lines),
    }
}

fn puzzle_line(row: Row) -> Result<PuzzleLine> {
    let (fields, mut fighter) = (row.fields()?, FighterSpec::default());
    for (key, value) in &fields {
        fighter.set(&Key::parse(key, Ruleset::core())?, value, Ruleset::core()).map_err(|error| row.locate(error))?;
    }
    Ok(PuzzleLine { fighter, fields })
}

/// Reads a monster from each row: `name hp att def`, or any order that a header gives.
pub fn monsters(pasted: &str) -> Result<Vec<Fields>> {
    crate::check_length("text", pasted)?;
    let rows = table::rows(pasted, MONSTER_COLUMNS);
    if !(1..=MAX_MONSTERS).contains(&rows.len()) {
        let problem = format!("Needs from 1 to {MAX_MONSTERS} rows of the form “name hp att def”, not {}.", rows.len());
        return Err(Error::new("text", &problem));
    }
    rows.iter()
        .map(|row| monster(row).map_err(|error| if error.field.is_empty() { error.within("text") } else { error }))
        .collect()
}

fn monster(row: &Row) -> Result<Fields> {
    let fields = row.fields()?;
    for (key, value) in &fields {
        let checked = match *key {
            "name" if text::position(value, &["total", "totals", "sum", "average"]).is_some() => {
                Err(Error::new(key, "This row looks like a total, not a monster. Remove it, or rename it."))
            }
            "name" => text::label(value).map(drop).map_err(|error| error.within(key)),
            _ => Stats::new().set(key, value),
        };
        checked.map_err(|error| row.locate(error))?;
    }
    Ok(fields)
}
