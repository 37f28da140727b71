//! Reads a scenario's markup as a game.

use crate::Catalog;
use crate::event::{notes_on_lua, read_events};
use crate::rule::read_tunnel;
use crate::schedule::read_schedule;
use crate::side::read_sides;
use crate::terrain::read_map;
use crate::unit::{UnitReader, read_hex};
use crate::unit_type::modified_types;
use skirmish_game::{Map, Problem, Scenario, Setup, Side};
use skirmish_rules::{Layer, Note, Notes};
use skirmish_wml::Node;

/// The most tunnels of a scenario, and the most changes to unit types.
const MAX_CHANGES: usize = 1000;

/// The number of the last turn, unless an event may add turns when the time is up.
fn last_turn(scenario: &Node) -> Option<i32> {
    let mut time_over =
        scenario.all("event").filter(|event| event.text("name").replace('_', " ").contains("time over"));
    let is_extended = time_over.any(|event| event.any(&|action| &*action.tag == "modify_turns"));
    scenario.int("turns").filter(|&turns| turns > 0 && !is_extended)
}

/// Reads a scenario without its units. Unless it `is_begun`, it has no map and a single side.
pub fn read_setup(scenario: &Node, is_begun: bool, catalog: &Catalog, mut notes: Notes) -> Result<Setup, Problem> {
    let rules = catalog.ruleset();
    let units = modified_types(scenario.all("modify_unit_type").take(MAX_CHANGES), &rules);
    let is_cut = ["tunnel", "modify_unit_type"].iter().any(|tag| scenario.all(tag).count() > MAX_CHANGES);
    notes.extend(is_cut.then_some(Note::OutOfBounds).into_iter().chain(notes_on_lua(scenario).filter(|_| is_begun)));

    let (nodes, turn): (Vec<&Node>, _) =
        (scenario.all("side").filter(|_| is_begun).collect(), scenario.int("turn_at").unwrap_or(1));
    let map = if is_begun { read_map(scenario.text("map_data"), &catalog.terrains)? } else { Map::default() };
    let villages =
        nodes.iter().zip(1..).flat_map(|(side, number)| side.all("village").map(move |one| (read_hex(one), number)));
    Ok(Setup {
        sides: if is_begun { read_sides(&nodes, &map) } else { vec![Side::default()] },
        units: Vec::new(),
        villages: villages.collect(),
        turn,
        playing: (scenario.int("playing_team").filter(|_| is_begun).unwrap_or(0) + 1).max(0) as usize,
        scenario: Scenario {
            rules: if units.is_empty() { rules } else { rules.with(Layer { units, ..Layer::default() }) },
            schedule: read_schedule(scenario, turn, &map, &mut notes),
            map,
            tunnels: scenario.all("tunnel").take(MAX_CHANGES).map(read_tunnel).collect(),
            events: if is_begun { read_events(scenario) } else { Vec::new() },
            visions: if is_begun { catalog.visions() } else { Default::default() },
            xp_percent: scenario.int("experience_modifier").unwrap_or(100),
            last_turn: last_turn(scenario).filter(|_| is_begun),
            is_over: scenario.child("end_level_data").is_some(),
            reduced_rng: false,
            notes,
        },
    })
}

impl<'a> UnitReader<'a> {
    pub fn of(scenario: &'a Scenario, catalog: &'a Catalog) -> Self {
        Self { catalog, rules: &scenario.rules, xp_percent: scenario.xp_percent }
    }
}
