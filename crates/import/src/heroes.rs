//! Finds the units whose death ends a scenario in defeat.
//!
//! The objectives are prose in any language, so the events are asked instead: one that runs as a unit dies and ends the
//! scenario in defeat makes that unit a hero.

use crate::filter::{ranges, unit_filter};
use skirmish_game::{Controller, MapUnit, Side, is_enemy_of_players};
use skirmish_rules::{Nowhere, Ranges, UnitFilter};
use skirmish_wml::Node;

/// The most such events that are read, which bounds the work for each unit. No scenario of the game's has 30.
const MAX_DEATHS: usize = 100;
const MAX_OBJECTIVES_BYTES: usize = 10_000;
/// The colour in which the game lists the conditions for defeat.
const RED: &str = "#ff0000";

/// An event that can end the scenario in defeat as a unit dies.
struct LosingDeath {
    unit: UnitFilter,
    /// The sides of which the unit must be, if the filter names any.
    sides: Option<Ranges>,
    /// Whether the defeat depends on nothing but who dies.
    is_certain: bool,
}

pub struct Heroes {
    deaths: Vec<LosingDeath>,
    /// The conditions for defeat in the players' objectives.
    objectives: String,
    /// The numbers of the sides that are enemies of all the players.
    enemies: Vec<usize>,
}

fn is_defeat(action: &Node) -> bool {
    &*action.tag == "endlevel" && action.text("result") == "defeat"
}

fn losing_death(event: &Node) -> Option<LosingDeath> {
    let is_death = event.list("name").any(|name| matches!(name, "die" | "last breath" | "last_breath"));
    let mut filter = event.child("filter").filter(|_| is_death && event.any(&is_defeat))?.clone();
    // A unit is tested before it stands on a map, where its side cannot be asked for.
    let sides = filter.given("side").map(ranges);
    filter.retain_keys(|key| key != "side");
    let has_condition = event.children.iter().any(|part| part.tag.starts_with("filter_"));
    let is_certain = !has_condition && event.children.iter().any(is_defeat);
    Some(LosingDeath { unit: unit_filter(&filter), sides, is_certain })
}

fn conditions_for_defeat(side: &Node) -> impl Iterator<Item = &str> {
    let spans = side.text("objectives").split("<span").filter_map(|span| span.split_once('>'));
    spans.filter(|(style, _)| style.contains(RED)).filter_map(|(_, text)| text.split("</span>").next())
}

impl Heroes {
    pub fn read(scenario: &Node, sides: &[Side]) -> Self {
        let players = scenario.all("side").zip(sides).filter(|(_, side)| side.controller == Controller::Human);
        let conditions = players.flat_map(|(node, _)| conditions_for_defeat(node));
        let mut objectives = conditions.collect::<Vec<_>>().join("\n");
        objectives.truncate(objectives.floor_char_boundary(MAX_OBJECTIVES_BYTES));
        Self {
            deaths: scenario.all("event").filter_map(losing_death).take(MAX_DEATHS).collect(),
            objectives,
            enemies: (1..=sides.len()).filter(|&number| is_enemy_of_players(sides, number)).collect(),
        }
    }

    /// The unit, marked as a hero if it is one. Where the defeat has further conditions, or the unit is an enemy, the
    /// objectives must also have its name: the mark could otherwise be wrong, or give the plot away.
    pub fn marked(&self, mut unit: MapUnit) -> MapUnit {
        let is_named = || !unit.identity.name.is_empty() && self.objectives.contains(&unit.identity.name);
        unit.is_hero = self.deaths.iter().any(|death| {
            death.sides.as_ref().is_none_or(|sides| sides.contains(unit.side as i32))
                && death.unit.passes(Nowhere, unit.borrowed(), None) == Ok(true)
                && (death.is_certain && !self.enemies.contains(&unit.side) || is_named())
        });
        unit
    }
}
