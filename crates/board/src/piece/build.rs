use super::arm::powers;
use super::{Arm, MAX_LIST, MAX_WEAPONS, Piece, increased};
use crate::filter::UnitFilter;
use crate::scene::{Placed, Scene};
use crate::world::World;
use crate::{Catalog, Hex, Note};
use skirmish_combat::rules::{Alignment, Amla, Movetype};
use skirmish_text::{Word, shorten};
use skirmish_wml::Node;
use std::rc::Rc;

pub(super) const NOT_LIVING: [&str; 3] = ["undrainable", "unpoisonable", "unplagueable"];
/// The evaluator's limits.
const MAX_POINTS: i32 = 9999;
const MAX_STRIKES: i32 = 99;
const MAX_LEVEL: i32 = 99;

pub(super) fn alignment(name: &str) -> Option<Alignment> {
    Alignment::ALL.iter().copied().find(|own| own.id() == name)
}

fn take_tables(movetype: &mut Movetype, node: &Node) {
    let Movetype { exposure, costs, taken } = movetype;
    for (table, tag) in [(exposure, "defense"), (costs, "movement_costs"), (taken, "resistance")] {
        for given in node.all(tag) {
            table.extend(given.pairs().filter_map(|(key, _)| Some((key.into(), given.int(key)?))));
        }
    }
}

fn advances(node: &Node) -> Vec<String> {
    node.list("advances_to").filter(|&id| id != "null").take(MAX_LIST).map(str::to_owned).collect()
}

impl Piece {
    pub(crate) fn read(saved: Rc<Node>, side: usize, world: &World) -> Self {
        let id = saved.given("parent_type").unwrap_or(saved.text("type"));
        let mut piece = Self::modified(id, saved.clone(), side, world);
        piece.take_overrides(&saved);
        piece.finish(world)
    }

    /// The unit once it has advanced to another type, which keeps its modifications but none of its overrides.
    pub(crate) fn advanced(&self, id: &str, world: &World) -> Self {
        let mut piece = Self::modified(id, self.saved.clone(), self.side, world);
        piece.hp = piece.max_hp;
        piece.finish(world)
    }

    pub(super) fn modified(id: &str, saved: Rc<Node>, side: usize, world: &World) -> Self {
        let catalog = &world.catalog;
        let kind =
            catalog.kind(id, if saved.text("gender") == "female" { "female" } else { "male" }, saved.text("variation"));
        let mut piece = Self {
            id: saved.text("id").to_owned(),
            name: shorten(saved.text("name"), 200),
            kind: id.into(),
            is_female: saved.text("gender") == "female",
            is_leader: saved.is("canrecruit"),
            side,
            hex: Hex { x: saved.int("x").unwrap_or(0), y: saved.int("y").unwrap_or(0) },
            is_known: kind.is_some(),
            saved: saved.clone(),
            ..Self::of_type(kind.as_ref().unwrap_or(&Node::default()), catalog, world.xp_percent)
        };
        piece.notes.extend(catalog.gaps(&saved));
        if kind.is_none() {
            piece.kind_name = shorten(saved.given("language_name").unwrap_or(id), 200);
            piece.max_hp = saved.int("hitpoints").unwrap_or(1);
            piece.max_xp = MAX_POINTS;
            piece.notes.insert(Note::UnknownType(shorten(id, 60)));
        }
        saved.all("modifications").flat_map(|list| &list.children).for_each(|one| piece.modify(one, world));
        let traits = kind.iter().flat_map(|kind| catalog.traits_of(kind));
        for one in traits.filter(|one| one.text("availability") == "musthave") {
            if !piece.traits.iter().any(|own| &**own == one.text("id")) {
                piece.modify(one, world);
            }
        }
        // An item slows or poisons only as it is given, not each time that the unit is rebuilt.
        ["slowed", "poisoned"].into_iter().for_each(|status| piece.set_status(status, false));
        piece
    }

    /// Without even its mandatory traits.
    pub(crate) fn of_type(kind: &Node, catalog: &Catalog, xp_percent: i32) -> Self {
        let level = kind.int("level").unwrap_or(0);
        let listed_xp = i64::from(kind.int("experience").unwrap_or(500));
        let mut piece = Self {
            kind: kind.text("id").into(),
            kind_name: kind.given("name").unwrap_or(kind.text("id")).to_owned(),
            variation: kind.text("variation_id").to_owned(),
            race: kind.text("race").into(),
            level,
            alignment: alignment(kind.text("alignment")).unwrap_or_default(),
            cost: kind.int("cost").unwrap_or(1),
            max_hp: kind.int("hitpoints").unwrap_or(1),
            max_xp: ((listed_xp * i64::from(xp_percent) + 50) / 100).clamp(1, 1_000_000) as i32,
            max_moves: kind.int("movement").unwrap_or(1),
            max_attacks: kind.int("attacks").unwrap_or(1),
            has_zoc: kind.flag("zoc").unwrap_or(level > 0),
            weapons: kind.all("attack").map(Arm::read).collect(),
            abilities: powers(kind.child("abilities"), true),
            advances_to: advances(kind),
            notes: catalog.gaps(kind),
            advancements: Rc::new(kind.all("advancement").cloned().collect()),
            ..Self::default()
        };
        catalog.movetypes.get(kind.text("movement_type")).inspect(|base| take_tables(&mut piece.movetype, base));
        take_tables(&mut piece.movetype, kind);
        piece
    }

    fn take_overrides(&mut self, saved: &Node) {
        let Self { level, cost, max_hp, max_xp, max_moves, max_attacks, .. } = self;
        for (own, key, least) in [
            (level, "level", 0),
            (cost, "cost", 0),
            (max_hp, "max_hitpoints", 1),
            (max_xp, "max_experience", 1),
            (max_moves, "max_moves", 0),
            (max_attacks, "max_attacks", 0),
        ] {
            saved.int(key).inspect(|&value| *own = value.max(least));
        }
        saved.get("race").inspect(|&race| self.race = race.into());
        self.has_zoc = saved.flag("zoc").unwrap_or(self.has_zoc);
        self.alignment = alignment(saved.text("alignment")).unwrap_or(self.alignment);
        if saved.given("advances_to").is_some() {
            self.advances_to = advances(saved);
        }
        if saved.child("attack").is_some() {
            self.weapons = saved.all("attack").take(MAX_WEAPONS + 1).map(Arm::read).collect();
        }
        if saved.child("abilities").is_some() {
            self.abilities = powers(saved.all("abilities"), true);
        }
        if saved.child("advancement").is_some() {
            self.advancements = Rc::new(saved.all("advancement").take(MAX_LIST).cloned().collect());
        }
        take_tables(&mut self.movetype, saved);
        if let Some(status) = saved.child("status") {
            status.pairs().filter(|(key, _)| status.is(key)).for_each(|(key, _)| self.set_status(key, true));
        }
        saved.flag("invulnerable").inspect(|&is_on| self.set_status("invulnerable", is_on));
        self.is_petrified = self.is("petrified");
        self.is_resting = saved.is("resting");
        self.hp = saved.int("hitpoints").unwrap_or(self.max_hp);
        self.xp = saved.int("experience").unwrap_or(0);
        let left = |key, full: i32| if self.is_petrified { 0 } else { saved.int(key).unwrap_or(full).max(0) };
        (self.moves, self.attacks_left) = (left("moves", self.max_moves), left("attacks_left", self.max_attacks));
    }

    pub(crate) fn set_status(&mut self, status: &str, is_on: bool) {
        for status in if status == "not_living" { &NOT_LIVING[..] } else { std::slice::from_ref(&status) } {
            if !is_on {
                self.statuses.remove(*status);
            } else if self.statuses.len() <= MAX_LIST {
                self.statuses.insert((*status).to_owned());
            }
        }
    }

    /// Notes what will not be modelled, and finds its next AMLA.
    pub(crate) fn finish(mut self, world: &World) -> Self {
        let lists = self.weapons.iter().map(|arm| arm.specials.len());
        let is_too_much =
            lists.chain([self.abilities.len(), self.traits.len(), self.statuses.len()]).any(|len| len > MAX_LIST)
                || self.weapons.len() > MAX_WEAPONS
                || self.weapons.iter().any(|arm| arm.damage > MAX_POINTS || arm.strikes > MAX_STRIKES)
                || self.max_hp.max(self.hp) > MAX_POINTS
                || self.level > MAX_LEVEL;
        self.weapons.truncate(MAX_WEAPONS);
        let notes: Vec<_> = self.powers().filter_map(|power| power.standing_note()).collect();
        self.notes.extend(notes.into_iter().chain(is_too_much.then_some(Note::OutOfBounds)));
        self.amla = self.advancements.iter().find(|one| self.can_take(one, world)).map(|one| self.gains_from(one));
        self
    }

    pub(super) fn can_take(&self, advancement: &Node, world: &World) -> bool {
        let taken = || self.saved.child("modifications").into_iter().flat_map(|list| list.all("advancement"));
        let count = |id| taken().take(MAX_LIST).filter(|one| one.text("id") == id).count();
        let ids = |key| advancement.list(key).take(20);
        let is_met = |key, id| count(id) >= ids(key).filter(|&own| own == id).count();
        let passes = |filter| UnitFilter::read(filter).passes(Scene::new(world, &[], &[]), Placed::at_home(self), None);
        // A negative limit is none.
        count(advancement.text("id")) < advancement.int("max_times").unwrap_or(1) as usize
            && ids("require_amla").all(|id| is_met("require_amla", id))
            && !ids("exclude_amla").any(|id| is_met("exclude_amla", id))
            && advancement.child("filter").is_none_or(|filter| passes(filter) == Ok(true))
    }

    fn gains_from(&self, advancement: &Node) -> Amla {
        let amounts = |what, key| {
            advancement
                .all("effect")
                .filter(move |effect| effect.text("apply_to") == what)
                .map(move |effect| effect.text(key))
        };
        let xp = amounts("max_experience", "increase").map(|amount| match amount.ends_with('%') {
            true => increased(100, amount) - 100,
            false => increased(0, amount) * 100 / self.max_xp.max(1),
        });
        let hp = amounts("hitpoints", "increase_total").fold(self.max_hp, increased) - self.max_hp;
        Amla { hp: hp.clamp(0, 99) as u32, xp_percent: xp.fold(0, i32::saturating_add).clamp(0, 100) as u32 }
    }

    /// Its HP and its maximum, held within what the evaluator takes. A scenario can give it more than the maximum.
    pub(crate) fn bounded_hp(&self) -> [u32; 2] {
        [self.hp, self.max_hp].map(|hp| hp.clamp(1, MAX_POINTS) as u32)
    }

    pub(crate) fn bounded_level(&self) -> u32 {
        self.level.clamp(0, MAX_LEVEL) as u32
    }
}

impl Arm {
    pub(crate) fn bounded_blows(&self) -> [u32; 2] {
        [self.damage.clamp(0, MAX_POINTS) as u32, self.strikes.clamp(0, MAX_STRIKES) as u32]
    }
}
