//! What play makes of a unit. Its markup follows each lasting change, since advancing rebuilds it from that.

use super::Piece;
use crate::world::World;
use crate::{Hex, Note};
use skirmish_combat::rules::{Id, Quantity};
use skirmish_combat::{Condition, fight_xp};
use skirmish_wml::Node;
use std::rc::Rc;

/// A chain of advancements can be a loop.
const MAX_ADVANCES: usize = 100;
/// What a save says of a unit besides its numbers, which lapse when the game rebuilds it.
const LASTING_KEYS: [&str; 8] = ["id", "name", "gender", "variation", "canrecruit", "role", "usage", "facing"];

const AILMENTS: [&str; 3] = ["slowed", "poisoned", "petrified"];

/// What feeding and advancing do to a survivor's wounds.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    healing: i32,
    max_hp: u32,
    keeps_ailments: [bool; 3],
    advances: bool,
}

impl Growth {
    pub fn apply(self, wounds: Condition) -> Condition {
        let [slow, poison, stone] = self.keeps_ailments;
        let most = if self.advances { self.max_hp } else { self.max_hp.max(wounds.hp) };
        Condition {
            hp: wounds.hp.saturating_add_signed(self.healing).clamp(1, most),
            slowed: wounds.slowed && slow,
            poisoned: wounds.poisoned && poison,
            petrified: wounds.petrified && stone,
            advanced: self.advances,
            ..wounds
        }
    }
}

fn object(effect: &[(&str, &str)]) -> Node {
    let (mut object, mut part) = (Node::new("object"), Node::new("effect"));
    effect.iter().for_each(|(key, value)| part.set(key, value));
    object.children.push(part);
    object
}

impl Piece {
    /// A unit of a type, with only its mandatory traits.
    pub(crate) fn fresh(kind: &str, variation: &str, side: usize, hex: Hex, world: &World) -> Self {
        let mut saved = Node::new("unit");
        saved.set("type", kind);
        saved.set("variation", variation);
        Self { hex, ..Self::read(saved.into(), side, world) }
    }

    /// Its type and the number of its modifications, of which one changes whenever it feeds or advances.
    pub(crate) fn stage(&self) -> (Id, usize) {
        (self.kind.clone(), self.saved.all("modifications").map(|list| list.children.len()).sum())
    }

    pub(crate) fn feeds_on(&self, victim: &Self) -> bool {
        self.abilities.iter().any(|power| power.changes == Quantity::Feeding) && !victim.is("unplagueable")
    }

    /// What an enemy earns by fighting it.
    pub(crate) fn worth(&self, is_killed: bool) -> i32 {
        fight_xp(self.bounded_level(), is_killed) as i32
    }

    /// What it becomes by surviving a fight, but for its wounds. This is tried with 1 HP and every ailment.
    pub(crate) fn rewarded(&self, enemy: &Self, killed: bool, world: &World) -> (Self, Growth) {
        let mut piece = Self { hp: 1, ..self.clone() };
        piece.set_ailments([true; 3]);
        if killed && piece.feeds_on(enemy) {
            piece.take(object(&[("apply_to", "hitpoints"), ("increase_total", "1")]), world);
            piece.hp += 1;
        }
        let advances = piece.gain(enemy.worth(killed), world);
        let keeps_ailments = AILMENTS.map(|status| piece.is(status));
        piece.set_ailments([false; 3]);
        let growth = Growth { healing: piece.hp - 1, max_hp: piece.bounded_hp()[1], keeps_ailments, advances };
        (piece, growth)
    }

    /// Slow, poison and petrification.
    pub(crate) fn set_ailments(&mut self, ailments: [bool; 3]) {
        AILMENTS.into_iter().zip(ailments).for_each(|(status, is_on)| self.set_status(status, is_on));
        self.is_petrified = ailments[2];
    }

    /// Says whether it advanced.
    pub(crate) fn gain(&mut self, xp: i32, world: &World) -> bool {
        self.xp += xp;
        (0..MAX_ADVANCES).take_while(|_| self.xp >= self.max_xp && self.advance(world)).count() > 0
    }

    /// Takes the first type or AMLA that it is offered, if there is one.
    fn advance(&mut self, world: &World) -> bool {
        let xp = self.xp - self.max_xp;
        if let Some(kind) = self.advances_to.first() {
            *self = self.rebuilt(kind, None, world);
            self.hp = self.max_hp;
            self.set_ailments([false; 3]);
        } else if let Some(amla) = self.advancements.iter().find(|one| self.can_take(one, world)).cloned() {
            self.take(amla.clone(), world);
            for effect in amla.all("effect").filter(|effect| effect.text("apply_to") == "hitpoints") {
                let healed = if effect.is("heal_full") { self.max_hp } else { self.hp };
                self.hp = super::increased(healed, effect.text("increase")).clamp(1, self.max_hp);
            }
            *self = std::mem::take(self).finish(world);
        } else {
            return false;
        }
        self.xp = xp;
        true
    }

    pub(crate) fn stun(&mut self, world: &World) {
        let mut stun = object(&[("apply_to", "zoc"), ("value", "no")]);
        stun.set("duration", "turn end");
        self.take(stun, world);
        self.set_status("stunned", true);
    }

    fn take(&mut self, modification: Node, world: &World) {
        self.modify(&modification, world);
        let parts = &mut Rc::make_mut(&mut self.saved).children;
        let place = parts.iter().position(|part| &*part.tag == "modifications").unwrap_or_else(|| {
            parts.push(Node::new("modifications"));
            parts.len() - 1
        });
        parts[place].children.push(modification);
    }

    /// Drops the items that last only so long, such as `turn end`.
    pub(crate) fn expire(&mut self, duration: &str, world: &World) {
        let items = || self.saved.all("modifications").flat_map(|list| &list.children);
        if self.is_known && items().any(|item| item.text("duration") == duration) {
            *self = self.rebuilt(&self.kind, Some(duration), world);
        }
    }

    /// As a unit of this type with the same modifications, less those that have expired, in the same state.
    fn rebuilt(&self, kind: &str, expired: Option<&str>, world: &World) -> Self {
        let mut saved = Node::clone(&self.saved);
        saved.retain_keys(|key| LASTING_KEYS.contains(&key));
        saved.set("type", kind);
        saved.children.retain(|part| ["modifications", "variables"].contains(&&*part.tag));
        for list in saved.children.iter_mut().filter(|part| &*part.tag == "modifications") {
            list.children.retain(|item| Some(item.text("duration")) != expired);
        }
        let mut new = Self::modified(kind, saved.into(), self.side, world);
        new.statuses.extend(self.statuses.iter().cloned());
        new.may_shine = self.may_shine || new.abilities.iter().any(|power| power.changes == Quantity::Light);
        let Self { hex, xp, moves, attacks_left, is_petrified, is_resting, .. } = *self;
        let hp = self.hp.min(new.max_hp);
        Self { hex, hp, xp, moves, attacks_left, is_petrified, is_resting, ..new }.finish(world)
    }

    /// What rises where it has killed a unit with a weapon that carries plague: this one, or else its first.
    pub(crate) fn raised(&self, weapon: Option<usize>, victim: &Self, hex: Hex, world: &World) -> Option<Self> {
        let specials = self.weapons.iter().zip(0..).filter(|&(_, index)| weapon.is_none_or(|own| own == index));
        let specials = specials.flat_map(|(arm, _)| &arm.specials);
        let plague = specials.chain(&self.abilities).find(|power| power.changes == Quantity::Plague);
        let kind = plague.and_then(|power| power.node.given("type")).unwrap_or(&self.kind);
        let variation = victim.undead_variation(world);
        if variation == "null" || world.map.ground(hex).is_some_and(|ground| ground.is_village) {
            return None;
        }
        let mut corpse = Self { moves: 0, attacks_left: 0, ..Self::fresh(kind, &variation, self.side, hex, world) };
        corpse.notes.extend((!victim.is_known).then(|| Note::UnknownType(victim.kind_name.clone())));
        Some(corpse)
    }

    fn undead_variation(&self, world: &World) -> String {
        let kind = world.catalog.kind(&self.kind, self.gender(), &self.variation);
        let race = world.catalog.races.get(&*self.race).map(|race| &**race);
        let sources = [Some(&*self.saved), kind.as_ref(), race];
        sources.into_iter().flatten().find_map(|node| node.given("undead_variation")).unwrap_or_default().to_owned()
    }
}
