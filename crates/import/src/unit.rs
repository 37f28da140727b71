//! Reads a saved unit as the game does: its type, then its modifications, then what the save overrides.

use crate::Catalog;
use crate::effect::{read_amlas, read_modification};
use crate::filter::{alignment, variables};
use crate::rule::{read_ability, read_rules, read_weapon};
use crate::unit_type::{read_advances, read_tables};
use skirmish_game::{Hex, MapUnit};
use skirmish_rules::{
    Condition, Id, Identity, MAX_POINTS, MAX_WEAPONS, Note, Overrides, Profile, Rule, Ruleset, Status,
};
use skirmish_rules::{Unit, UnitType, Weapon};
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::sync::Arc;

pub fn read_hex(node: &Node) -> Hex {
    Hex { x: node.int("x").unwrap_or(0), y: node.int("y").unwrap_or(0) }
}

/// The id of a saved unit's type.
pub fn type_id(saved: &Node) -> &str {
    saved.given("parent_type").unwrap_or(saved.text("type"))
}

fn identity(saved: &Node) -> Identity {
    Identity {
        id: saved.text("id").into(),
        name: shorten(saved.text("name"), 200),
        role: saved.text("role").into(),
        usage: saved.text("usage").into(),
        is_female: saved.text("gender") == "female",
        is_leader: saved.is("canrecruit"),
        variation: saved.text("variation").to_owned(),
        undead_variation: saved.given("undead_variation").map(Id::from),
        upkeep: saved.int("upkeep").or(matches!(saved.text("upkeep"), "loyal" | "free").then_some(0)),
        variables: saved.child("variables").map(variables).unwrap_or_default(),
    }
}

pub struct UnitReader<'a> {
    pub catalog: &'a Catalog,
    pub rules: &'a Ruleset,
    pub xp_percent: i32,
}

impl UnitReader<'_> {
    /// Replaces each rule by the core's own rule that does the same, if there is one.
    fn as_in_core(&self, mut rules: Vec<Arc<Rule>>) -> Vec<Arc<Rule>> {
        rules.iter_mut().for_each(|rule| *rule = self.catalog.below.rule_like(rule).unwrap_or(rule).clone());
        rules
    }

    fn overrides(&self, saved: &Node, statuses: &[Status]) -> Overrides {
        let number = |key| saved.int(key).map(|number| number.max(0) as u32);
        let weapon = |own: Weapon| own.with_specials(self.as_in_core(own.specials.clone()));
        Overrides {
            race: saved.get("race").map(Id::from),
            level: number("level"),
            alignment: alignment(saved.text("alignment")),
            max_hp: number("max_hitpoints"),
            max_xp: number("max_experience"),
            moves: number("max_moves"),
            max_attacks: number("max_attacks"),
            cost: number("cost"),
            has_zoc: saved.flag("zoc"),
            movetype: read_tables(saved),
            weapons: saved
                .child("attack")
                .map(|_| saved.all("attack").take(MAX_WEAPONS + 1).map(read_weapon).map(weapon).collect()),
            abilities: saved
                .child("abilities")
                .map(|_| self.as_in_core(read_rules(saved.all("abilities"), read_ability))),
            statuses: statuses
                .iter()
                .cloned()
                .chain(saved.is("invulnerable").then_some(Status::Invulnerable))
                .collect(),
            advances_to: saved.given("advances_to").map(|_| read_advances(saved, "advances_to")),
            amlas: saved.child("advancement").map(|_| read_amlas(saved)),
        }
    }

    fn profile(&self, saved: &Node, statuses: &[Status]) -> Profile {
        let (id, hp) = (type_id(saved), saved.int("hitpoints").unwrap_or(1).max(1) as u32);
        let unknown =
            || UnitType { hp, ..UnitType::unknown(id, &shorten(saved.given("language_name").unwrap_or(id), 200)) };
        let kind = self.rules.unit(&id.into()).cloned().unwrap_or_else(|| unknown().into());
        let modifications =
            saved.all("modifications").flat_map(|list| &list.children).map(|one| read_modification(one).into());
        let mut profile = Profile::built(&kind, identity(saved).into(), modifications, self.rules, self.xp_percent);
        self.overrides(saved, statuses).apply(&mut profile);
        profile.statuses.retain(|status| *status != Status::Invulnerable || saved.flag("invulnerable") != Some(false));
        profile
            .notes
            .extend(self.catalog.unread_parts(saved).into_iter().chain((hp > MAX_POINTS).then_some(Note::OutOfBounds)));
        profile.finish()
    }

    pub fn read(&self, saved: &Node, side: usize) -> MapUnit {
        let named = saved
            .child("status")
            .into_iter()
            .flat_map(|all| all.pairs().map(|(name, _)| name).filter(|name| all.is(name)));
        let statuses: Vec<_> = named.flat_map(Status::named).collect();
        let (mut unit, has) = (Unit::from(self.profile(saved, &statuses)), |status| statuses.contains(&status));
        unit.now = Condition {
            hp: saved.int("hitpoints").map_or(unit.max_hp, |hp| hp.clamp(1, MAX_POINTS as i32) as u32),
            xp: saved.int("experience").unwrap_or(0).max(0) as u32,
            slowed: has(Status::Slowed),
            poisoned: has(Status::Poisoned),
            petrified: has(Status::Petrified),
            ..unit.now
        };
        let left =
            |key, full: u32| if has(Status::Petrified) { 0 } else { saved.int(key).unwrap_or(full as i32).max(0) };
        MapUnit {
            side,
            hex: read_hex(saved),
            moves_left: left("moves", unit.moves),
            attacks_left: left("attacks_left", unit.max_attacks),
            facing: Hex::direction(saved.text("facing")).unwrap_or(0),
            is_resting: saved.is("resting"),
            is_uncovered: has(Status::Uncovered),
            has_not_moved: has(Status::NotMoved),
            is_hidden: saved.is("hidden"),
            is_hero: false,
            unit,
        }
    }
}
