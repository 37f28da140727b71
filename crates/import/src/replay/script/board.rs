//! The actions that change units, terrain, the time of day and the sides.

use super::Trigger;
use super::actions::not_understood;
use super::conditions::{amount, without};
use crate::effect::read_modification;
use crate::filter::ids;
use crate::replay::follower::Follower;
use crate::replay::reason::{Followed, Reason};
use crate::schedule::cycle;
use crate::terrain::read_ground;
use skirmish_game::{Hex, MapUnit};
use skirmish_rules::{Effect, Id, Note};
use skirmish_wml::Node;
use std::sync::Arc;

/// The actions that are not carried out, and that do nothing if no unit passes their `[filter]`.
const OF_FILTERED_UNITS: [&str; 4] = ["modify_unit", "harm_unit", "heal_unit", "teleport"];
/// The keys and tags of `[modify_side]` that change nothing which a history holds.
#[rustfmt::skip]
const LOOKS_OF_A_SIDE: [&str; 13] = [
    "user_team_name", "side_name", "flag", "flag_icon", "color", "hidden", "controller", "scroll_to_leader",
    "suppress_end_turn_confirmation", "switch_ai", "reset_view", "ai", "name",
];
const ECONOMY: [&str; 6] = ["gold", "income", "village_gold", "village_support", "recall_cost", "recruit"];
/// The effects that a saved unit shows the result of, and that are therefore not modelled.
const UNMODELLED_EFFECTS: [&str; 7] =
    ["type", "variation", "experience", "vision", "vision_costs", "jamming", "recall_cost"];

/// The first value with a variable that could not be filled in, apart from those that are only shown.
fn unfilled(markup: &Node) -> Option<&str> {
    let is_shown = |key: &str| ["name", "description", "help_text", "image"].iter().any(|end| key.ends_with(end));
    let own = markup.pairs().find(|(key, value)| value.contains('$') && !is_shown(key)).map(|(_, value)| value);
    let parts = ["modifications", "object", "trait", "effect", "status"];
    own.or_else(|| markup.children.iter().filter(|child| parts.contains(&&*child.tag)).find_map(unfilled))
}

fn check_effects(markup: &Node) -> Followed {
    let is_unmodelled = |part: &Node| &*part.tag == "effect" && UNMODELLED_EFFECTS.contains(&part.text("apply_to"));
    if markup.any(&is_unmodelled) { Err(Reason::Script("[effect]".to_owned())) } else { Ok(()) }
}

/// A unit with one more trait or object, and with what that does to its wounds at once.
fn with_modification(unit: &MapUnit, markup: &Node) -> Followed<MapUnit> {
    check_effects(markup)?;
    let modification = read_modification(markup);
    let mut unit = unit.with_unit(unit.given(modification.clone()));
    for effect in &modification.effects {
        if let Effect::LeftOut(note @ (Note::UnknownEffect(_) | Note::Unsupported { .. })) = effect {
            return Err(Reason::Rule(note.clone()));
        }
    }
    unit.now = modification.recovered(unit.now);
    unit.moves_left = unit.moves_left.min(unit.max_moves());
    Ok(unit)
}

impl Follower<'_> {
    pub(super) fn change_board(&mut self, written: &Node) -> Followed {
        let action = &self.filled(written);
        if OF_FILTERED_UNITS.contains(&&*action.tag) {
            let Some(filter) = action.child("filter") else { return not_understood(action) };
            return if self.units_passing(filter)?.is_empty() { Ok(()) } else { not_understood(action) };
        } else if action.any(&|part| &*part.tag == "insert_tag") {
            return Err(Reason::Script("[insert_tag]".to_owned()));
        } else if let Some(value) = unfilled(action) {
            return Err(Reason::Script(value.to_owned()));
        }
        match &*action.tag {
            "unit" => self.place_unit(action),
            "recall" => self.recall_for_free(action),
            "kill" => self.kill(action),
            "object" => self.give_object(action),
            "terrain" => self.change_terrain(action),
            "time_area" | "replace_schedule" => self.change_times(action),
            "capture_village" => {
                let side = amount(action, "side")?.and_then(|side| usize::try_from(side).ok()).filter(|&side| side > 0);
                side.map(|side| self.game.side_mut(side)).transpose()?;
                let hexes = self.hexes_passing(&without(action, &["side"]))?;
                self.game.work += hexes.len() * self.game.units().len() / 8;
                hexes.into_iter().for_each(|hex| self.game.capture(hex, side));
                Ok(())
            }
            "modify_turns" if action.given("current").is_none() => {
                let old = self.game.scenario().last_turn.unwrap_or(-1);
                let turns = amount(action, "add")?.map(|more| old.saturating_add(more)).or(amount(action, "value")?);
                self.game.scenario_mut().last_turn = Some(turns.unwrap_or(old)).filter(|&turns| turns > 0);
                Ok(())
            }
            "gold" | "modify_side" | "allow_recruit" | "disallow_recruit" | "set_recruit" => self.change_sides(action),
            "lift_fog" | "remove_shroud" | "place_shroud" => self.change_sight(action),
            _ => not_understood(action),
        }
    }

    fn place_unit(&mut self, action: &Node) -> Followed {
        if action.given("to_variable").is_some() || action.child("event").is_some() {
            return not_understood(action);
        }
        check_effects(action)?;
        let side = amount(action, "side")?.unwrap_or(1).max(1) as usize;
        self.put_on_map(action.clone(), side)
    }

    fn put_on_map(&mut self, markup: Node, side: usize) -> Followed {
        let has_event = markup.flag("fire_event") != Some(false);
        let Some(hex) = self.add_unit(markup, side)? else { return Ok(()) };
        self.game.capture(hex, Some(side));
        if has_event { self.fire("unit_placed", Trigger::at(hex)).map(drop) } else { Ok(()) }
    }

    /// Brings the first waiting unit that passes a filter to a hex, or else next to its leader.
    fn recall_for_free(&mut self, action: &Node) -> Followed {
        let own = ["x", "y", "location_id", "show", "check_passability", "facing"];
        let Some(unit) = self.waiting_units_passing(&without(action, &own))?.into_iter().next() else { return Ok(()) };
        let mut markup = action.clone();
        markup.set("id", &unit.identity.id);
        markup.set("placement", "map,leader");
        markup.set("passable", if action.flag("check_passability") == Some(false) { "no" } else { "yes" });
        self.put_on_map(markup, unit.side)
    }

    fn kill(&mut self, action: &Node) -> Followed {
        let filter =
            without(action, &["animate", "fire_event", "secondary_unit", "primary_attack", "secondary_attack"]);
        for unit in self.units_passing(&filter)? {
            for name in ["last_breath", "die"].into_iter().filter(|_| action.is("fire_event")) {
                self.fire_out_of_step(name, Some(Trigger::between([unit.hex; 2])))?;
            }
            self.game.remove_unit(unit.hex);
        }
        for unit in self.waiting_units_passing(&filter)? {
            self.take_from_recall_list(unit.side, &unit.identity.id);
        }
        Ok(())
    }

    fn give_object(&mut self, action: &Node) -> Followed {
        let unique_id = action.given("id").filter(|_| action.flag("take_only_once") != Some(false));
        if unique_id.is_some_and(|id| self.script.used_objects.contains(id)) {
            return Ok(());
        }
        let unit = match action.child("filter") {
            Some(filter) => self.units_passing(filter)?.into_iter().next(),
            None => self.script.trigger.hexes[0].and_then(|hex| self.game.unit_on(hex)).cloned(),
        };
        if let Some(unit) = &unit {
            self.game.work += 1000 + 100 * unit.modifications.len();
            self.game.set_unit(with_modification(unit, action)?)?;
            self.script.used_objects.extend(unique_id.map(str::to_owned));
        }
        action.all(if unit.is_some() { "then" } else { "else" }).try_for_each(|actions| self.run_all(actions))
    }

    /// Does the work of the mainline eras' Lua function, which gives each leader with four moves the trait in its call.
    pub(super) fn make_leaders_quick(&mut self, call: &Node) -> Followed {
        let is_wanted = match &self.script.variables.get("make_4mp_leaders_quick").unwrap_or_default()[..] {
            "" => self.script.is_single_match,
            value => !matches!(value, "no" | "false"),
        };
        let Some(quick) = call.child("args").and_then(|args| args.children.first()) else {
            return not_understood(call);
        };
        let is_exempt = |unit: &MapUnit| {
            unit.identity.variables.values.get("dont_make_me_quick").is_some_and(|own| own != "no" && own != "false")
        };
        let is_slow = |unit: &&MapUnit| is_wanted && unit.identity.is_leader && unit.moves == 4 && !is_exempt(unit);
        for leader in Vec::from_iter(self.game.units().iter().filter(is_slow).cloned()) {
            let mut leader = with_modification(&leader, quick)?;
            (leader.moves_left, leader.now.hp) = (leader.max_moves(), leader.now.max_hp);
            self.game.set_unit(leader)?;
        }
        Ok(())
    }

    fn change_terrain(&mut self, action: &Node) -> Followed {
        let layers = |code: &'_ str| {
            code.split_once('^').map_or((code.to_owned(), String::new()), |(a, b)| (a.into(), b.into()))
        };
        let (given, terrains) = (layers(action.text("terrain")), &self.source.catalog.terrains);
        for hex in self.hexes_passing(&without(action, &["terrain", "layer", "replace_if_failed"]))? {
            let old = layers(self.game.map().ground(hex).map_or("", |ground| &ground.code));
            let (base, overlay) = match action.text("layer") {
                "base" => (&given.0, &old.1),
                "overlay" => (&old.0, &given.1),
                _ => (&given.0, &given.1),
            };
            let ground =
                read_ground(&if overlay.is_empty() { base.clone() } else { format!("{base}^{overlay}") }, terrains);
            if !ground.is_known {
                return Err(Reason::Rule(Note::UnknownTerrain(ground.code)));
            }
            self.game.set_ground(hex, &ground);
            self.game.work += 300;
        }
        Ok(())
    }

    fn change_times(&mut self, action: &Node) -> Followed {
        let Some(mut times) = cycle(action).filter(|_| !action.is("remove")) else { return not_understood(action) };
        let turns_passed = self.game.turn().abs_diff(self.game.scenario().schedule.first_turn) as usize;
        let shift = turns_passed % times.len();
        times.rotate_right(shift);
        if &*action.tag == "replace_schedule" {
            self.game.scenario_mut().schedule.cycles[0] = times;
            return Ok(());
        }
        let hexes = self.hexes_passing(&without(action, &["id", "time", "current_time", "remove"]))?;
        let scenario = self.game.scenario_mut();
        let (schedule, map) = (&mut scenario.schedule, &scenario.map);
        schedule.areas.resize(map.area(), 0);
        hexes
            .into_iter()
            .filter_map(|hex| map.index(hex))
            .for_each(|hex| schedule.areas[hex] = schedule.cycles.len() as u32);
        schedule.cycles.push(times);
        Ok(())
    }

    fn change_sides(&mut self, action: &Node) -> Followed {
        let own: Vec<&str> = [&LOOKS_OF_A_SIDE[..], &ECONOMY, &["amount", "type"]].concat();
        let mut filter = without(action, &own);
        if &*action.tag == "modify_side" {
            // Any key but `side` is a change here, and not a test.
            if let Some((key, _)) = filter.pairs().find(|&(key, _)| key != "side") {
                return Err(Reason::Script(key.to_owned()));
            } else if filter.children.is_empty() && filter.given("side").is_none() {
                filter.set("side", "1");
            }
        }
        for side in self.sides_passing(&filter)? {
            let (economy, types) = (self.economy(side)?, ids(action.text("type")));
            let others = economy.recruits.iter().filter(|id| !types.contains(id)).cloned();
            let recruits: Vec<Id> = match &*action.tag {
                "allow_recruit" => others.chain(types.iter().cloned()).take(1000).collect(),
                "disallow_recruit" => others.filter(|_| !types.is_empty()).collect(),
                _ => action.get("recruit").map_or_else(|| economy.recruits.to_vec(), ids),
            };
            economy.recruits = Arc::from(recruits);
            let gold = amount(action, "gold")?.unwrap_or(economy.gold);
            economy.gold = gold.saturating_add(amount(action, "amount")?.unwrap_or(0));
            economy.base_income =
                amount(action, "income")?.map_or(economy.base_income, |own| own + crate::side::BASE_INCOME);
            economy.village_gold = amount(action, "village_gold")?.unwrap_or(economy.village_gold);
            economy.village_support = amount(action, "village_support")?.unwrap_or(economy.village_support);
            economy.recall_cost = amount(action, "recall_cost")?.unwrap_or(economy.recall_cost);
        }
        Ok(())
    }

    fn change_sight(&mut self, action: &Node) -> Followed {
        let mut sides = action.child("filter_side").cloned().unwrap_or_default();
        action.given("side").into_iter().for_each(|list| sides.set("side", list));
        let hexes: Vec<Hex> = self.hexes_passing(&without(action, &["side", "filter_side", "multiturn"]))?;
        let hexes: Vec<usize> = hexes.into_iter().filter_map(|hex| self.game.map().index(hex)).collect();
        for number in self.sides_passing(&sides)? {
            self.game.work += self.game.map().area();
            let side = self.game.side_mut(number)?;
            let cleared = match &*action.tag {
                "lift_fog" if action.is("multiturn") => Some(&mut side.lifted_fog),
                "lift_fog" => side.fog.as_mut(),
                _ => side.shroud.as_mut(),
            };
            match cleared {
                Some(cleared) if &*action.tag == "place_shroud" => cleared.cover(hexes.iter().copied()),
                cleared => cleared.into_iter().for_each(|own| own.clear(hexes.iter().copied())),
            }
        }
        Ok(())
    }

    /// `[redraw]` clears the fog and the shroud of the sides that it names.
    pub(super) fn redraw(&mut self, action: &Node) -> Followed {
        if action.is("clear_shroud") || action.given("side").is_some() {
            let sides = self.sides_passing(&without(action, &["clear_shroud"]))?;
            sides.into_iter().for_each(|side| self.game.renew_fog(side));
        }
        Ok(())
    }
}
