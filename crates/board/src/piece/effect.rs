//! What traits, items and advancements do to a unit.

use super::arm::powers;
use super::build::alignment;
use super::{Arm, MAX_LIST, MAX_WEAPONS, Piece, increased};
use crate::Note;
use crate::catalog::COSMETIC_EFFECTS;
use crate::filter::{UnitFilter, Unsupported, WeaponFilter, unsupported};
use crate::scene::{Placed, Scene};
use crate::world::World;
use skirmish_combat::rules::Table;
use skirmish_text::shorten;
use skirmish_wml::{Node, leading_int};
use std::rc::Rc;

const MAX_TIMES: i32 = 100;
/// These bear on no fight or move, or the save holds their result.
const IDLE_EFFECTS: [&str; 9] =
    ["type", "variation", "experience", "loyal", "recall_cost", "vision", "vision_costs", "jamming", "jamming_costs"];

/// World Conquest's Lua adds these, which are as idle. Its other effects are noted.
const IDLE_CONQUEST_EFFECTS: [&str; 5] =
    ["wc2_overlay", "wc2_update_aura", "wc2_unitmarker", "wc2_recall_cost", "wc2_move_on_recruit"];

/// A number, or a percentage of the present one.
fn set(value: i32, to: Option<&str>) -> i32 {
    match to.zip(to.and_then(leading_int)) {
        Some((text, _)) if text.ends_with('%') => {
            (i64::from(value) * i64::from(increased(0, text.trim_end_matches('%'))) / 100).clamp(0, 1_000_000) as i32
        }
        Some((_, number)) => number,
        None => value,
    }
}

fn raise(value: &mut i32, by: Option<&str>) {
    by.inspect(|amount| *value = increased(*value, amount).max(1));
}

/// A change keeps the sign that marks a cap on defense.
fn change_table(table: &mut Table, effect: &Node, [least, missing, most]: [i32; 3]) {
    let Some(changes) = effect.child(effect.text("apply_to")) else { return };
    for (key, change) in changes.pairs().filter_map(|(key, _)| Some((key, changes.int(key)?))) {
        let own = table.entry(key.into()).or_insert(missing);
        let sign = if *own < 0 { -1 } else { 1 };
        *own = if effect.is("replace") { change } else { sign * (own.abs() + change).clamp(least, most) };
    }
}

fn weight(node: &Node) -> usize {
    1 + node.pairs().map(|(_, value)| 1 + value.len() / 32).sum::<usize>()
        + node.children.iter().map(weight).sum::<usize>()
}

impl Piece {
    pub(crate) fn modify(&mut self, modification: &Node, world: &World) {
        if &*modification.tag == "trait" && self.traits.len() <= MAX_LIST {
            self.traits.push(modification.text("id").into());
        }
        for effect in modification.all("effect") {
            if let Err(Unsupported(part)) = self.take_effect(effect, world) {
                self.notes.insert(Note::Unsupported { rule: shorten(effect.text("apply_to"), 60), part });
            }
        }
    }

    fn take_effect(&mut self, effect: &Node, world: &World) -> Result<(), Unsupported> {
        let what = effect.text("apply_to");
        if COSMETIC_EFFECTS.contains(&what) || IDLE_EFFECTS.contains(&what) || IDLE_CONQUEST_EFFECTS.contains(&what) {
            return Ok(());
        }
        if let Some(filter) = effect.child("filter")
            && !UnitFilter::read(filter).passes(Scene::new(world, &[], &[]), Placed::at_home(self), None)?
        {
            return Ok(());
        }
        let is_per_level = effect.text("times") == "per level" && what != "level";
        let times = if is_per_level { self.level } else { effect.int("times").unwrap_or(1) };
        if times > MAX_TIMES {
            return unsupported("times");
        }
        (0..times).try_for_each(|_| world.spend(8 * weight(effect)).and_then(|()| self.apply(effect, world)))
    }

    fn apply(&mut self, effect: &Node, world: &World) -> Result<(), Unsupported> {
        match effect.text("apply_to") {
            "fearless" => self.is_fearless = effect.flag("set") != Some(false),
            "healthy" => self.is_healthy = effect.flag("set") != Some(false),
            "hitpoints" => {
                self.max_hp = set(self.max_hp, effect.given("set_total")).max(1);
                raise(&mut self.max_hp, effect.given("increase_total"));
            }
            "max_experience" => {
                self.max_xp = set(self.max_xp, effect.given("set"));
                raise(&mut self.max_xp, effect.given("increase"));
            }
            "movement" => {
                raise(&mut self.max_moves, effect.given("increase"));
                self.max_moves = effect.int("set").unwrap_or(self.max_moves);
            }
            "max_attacks" => raise(&mut self.max_attacks, effect.given("increase")),
            "level" => self.level = increased(effect.int("set").unwrap_or(self.level), effect.text("increase")),
            "alignment" => self.alignment = alignment(effect.text("set")).unwrap_or(self.alignment),
            "zoc" => self.has_zoc = effect.flag("value").unwrap_or(self.has_zoc),
            "status" => {
                effect.list("add").for_each(|status| self.set_status(status, true));
                effect.list("remove").for_each(|status| self.set_status(status, false));
            }
            "defense" => change_table(&mut self.movetype.exposure, effect, [0, 100, 100]),
            "movement_costs" => change_table(&mut self.movetype.costs, effect, [1, 99, 99]),
            "resistance" => change_table(&mut self.movetype.taken, effect, [0, 100, 1_000_000]),
            "new_attack" if self.weapons.len() > MAX_WEAPONS => {}
            "new_attack" => self.weapons.push(Arm::read(effect)),
            "attack" | "remove_attacks" => self.change_weapons(effect, world)?,
            "new_ability" => {
                let mut gained = powers(effect.child("abilities"), true);
                gained.retain(|new| !self.abilities.iter().any(|own| own.id == new.id));
                self.abilities.append(&mut gained);
                self.abilities.truncate(MAX_LIST + 1);
            }
            "remove_ability" if effect.child("experimental_filter_ability").is_some() => {
                return unsupported("experimental_filter_ability");
            }
            "remove_ability" => {
                for lost in effect.all("abilities").flat_map(|list| &list.children) {
                    self.abilities.retain(|own| own.id != lost.text("id"));
                }
            }
            "new_advancement" | "remove_advancement" => self.change_advancements(effect),
            other => drop(self.notes.insert(Note::UnknownEffect(shorten(other, 60)))),
        }
        Ok(())
    }

    fn change_weapons(&mut self, effect: &Node, world: &World) -> Result<(), Unsupported> {
        let (filter, specials) = (WeaponFilter::read(effect), powers(effect.child("set_specials"), false));
        for index in (0..self.weapons.len()).rev() {
            match filter.passes(world, &self.weapons[index], &[])? {
                true if effect.text("apply_to") == "attack" => self.weapons[index].modify(effect, &specials),
                true => drop(self.weapons.remove(index)),
                false => {}
            }
        }
        Ok(())
    }

    fn change_advancements(&mut self, effect: &Node) {
        let listed = |key| effect.list(key).take(MAX_LIST);
        let advancements = Rc::make_mut(&mut self.advancements);
        if effect.text("apply_to") == "remove_advancement" {
            self.advances_to.retain(|own| !listed("types").any(|id| id == own));
            advancements.retain(|own| !listed("amlas").any(|id| id == own.text("id")));
            return;
        }
        self.advances_to.retain(|_| !effect.is("replace") || effect.given("types").is_none());
        advancements.retain(|_| !effect.is("replace") || effect.child("advancement").is_none());
        self.advances_to.extend(listed("types").map(str::to_owned));
        advancements.extend(effect.all("advancement").cloned());
        self.advances_to.truncate(MAX_LIST);
        advancements.truncate(MAX_LIST);
    }
}
