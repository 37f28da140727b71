//! The changes with which the author of a diagram sets up a position, whatever the rules of play allow.

use crate::{Controller, Game, Hex, Map, Problem, Scenario, Schedule, Setup, Side, TimeOfDay};
use serde::{Deserialize, Serialize};
use skirmish_rules::{Ground, Id, Identity, Modification, Profile, Ruleset, Source, Time, USUAL_LIMINAL_BONUS};
use skirmish_text::Word;
use std::sync::Arc;

/// The most columns of a blank board, and the most rows.
pub const MAX_BLANK_SIDE: i32 = 60;
/// An edit can add sides until there are this many, which is how many colours the game gives its players.
pub const MAX_EDITED_SIDES: usize = 9;

/// Something about a unit that is either on or off.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnitSwitch {
    Leader,
    Poisoned,
    Slowed,
    /// It has used its moves and its attack.
    Spent,
    /// It has the trait with this name in the ruleset.
    Trait(Id),
}

/// One change to a position. A `side` may be one more than there are sides, which adds an enemy of all the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edit {
    /// These hexes get a terrain, and lose any flag, fog and shroud.
    Paint {
        hexes: Vec<Hex>,
        ground: Box<Ground>,
    },
    /// A unit of this type appears, with its moves and its attack.
    Place {
        hex: Hex,
        side: usize,
        kind: String,
    },
    /// A unit goes to any free hex. It spends nothing, and takes no village.
    Shift {
        from: Hex,
        to: Hex,
    },
    SetSide {
        hex: Hex,
        side: usize,
    },
    Switch {
        hex: Hex,
        switch: UnitSwitch,
        is_on: bool,
    },
    /// The whole map has this time of day, and the default schedule goes on from it.
    SetTime(Time),
}

fn schedule_from(time: Time, turn: i32) -> Schedule {
    let capital = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    let time_of_day = |time: Time| TimeOfDay {
        id: time.id().replace(' ', "_").as_str().into(),
        name: time.id().split(' ').map(capital).collect::<Vec<_>>().join(" "),
        light: time.light(),
    };
    let times = std::iter::successors(Some(time), |time| Some(time.next())).take(Time::CYCLE.len());
    let cycles = vec![times.map(time_of_day).collect()];
    Schedule { cycles, areas: Vec::new(), first_turn: turn, liminal_bonus: USUAL_LIMINAL_BONUS }
}

/// Adds a side that is an enemy of all the others.
fn add_side(sides: &mut Vec<Side>) {
    let number = sides.len() + 1;
    for side in sides.iter_mut() {
        side.enemies = (1..=number).map(|other| other == number || side.is_enemy_of(other)).collect();
    }
    let enemies = (1..=number).map(|other| other != number).collect();
    sides.push(Side { number, enemies, controller: Controller::Human, ..Side::default() });
}

impl Game {
    /// A board of one terrain with these columns and rows. It has two sides and no units, and the time is dawn.
    pub fn blank(size: [i32; 2], ground: Ground, rules: &Ruleset) -> Result<Self, Problem> {
        if !size.iter().all(|count| (1..=MAX_BLANK_SIDE).contains(count)) {
            return Err(Problem::BadBoardSize { most: MAX_BLANK_SIDE });
        }
        let scenario = Scenario {
            rules: rules.clone(),
            map: Map::new(size, vec![ground], vec![0; ((size[0] + 2) * (size[1] + 2)) as usize])?,
            schedule: schedule_from(Time::Dawn, 1),
            tunnels: Vec::new(),
            events: Vec::new(),
            visions: Default::default(),
            xp_percent: 100,
            last_turn: None,
            is_over: false,
            reduced_rng: false,
            notes: Default::default(),
        };
        let mut sides = Vec::new();
        (0..2).for_each(|_| add_side(&mut sides));
        Self::new(Setup { scenario, sides, units: Vec::new(), villages: Default::default(), turn: 1, playing: 1 })
    }

    pub(crate) fn edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        match *edit {
            Edit::Paint { ref hexes, ref ground } => hexes.iter().try_for_each(|&hex| self.paint(hex, ground))?,
            Edit::Place { hex, side, ref kind } => {
                self.provide_side(side)?;
                self.add(hex, side, kind)?;
            }
            Edit::Shift { from, to } => {
                let index = self.find(from)?;
                (from == to || self.board().is_free(to)).then_some(()).ok_or(Problem::NotFree(to))?;
                self.units[index].hex = to;
            }
            Edit::SetSide { hex, side } => {
                let index = self.find(hex)?;
                self.provide_side(side)?;
                self.units[index].side = side;
            }
            Edit::Switch { hex, ref switch, is_on } => self.switch(self.find(hex)?, switch, is_on)?,
            Edit::SetTime(time) => Arc::make_mut(&mut self.scenario).schedule = schedule_from(time, self.turn),
        }
        Ok(())
    }

    fn paint(&mut self, hex: Hex, ground: &Ground) -> Result<(), Problem> {
        let index = self.map().index(hex).filter(|_| self.map().is_in_play(hex)).ok_or(Problem::OffTheMap(hex))?;
        Arc::make_mut(&mut self.scenario).map.set_ground(hex, ground);
        Arc::make_mut(&mut self.villages).remove(&hex);
        for side in &mut self.sides {
            side.shroud.iter_mut().chain(&mut side.fog).for_each(|covered| covered.clear([index].into_iter()));
        }
        Ok(())
    }

    /// Makes sure that there is a side with this number, which may be the next new one.
    fn provide_side(&mut self, number: usize) -> Result<(), Problem> {
        let count = self.sides.len();
        let most = count + usize::from(count < MAX_EDITED_SIDES);
        (1..=most).contains(&number).then_some(()).ok_or(Problem::NoSuchSide { most })?;
        if number > count {
            add_side(&mut self.sides);
        }
        Ok(())
    }

    fn switch(&mut self, index: usize, switch: &UnitSwitch, is_on: bool) -> Result<(), Problem> {
        let unit = &mut self.units[index];
        match switch {
            UnitSwitch::Poisoned => unit.now.poisoned = is_on,
            UnitSwitch::Slowed => unit.now.slowed = is_on,
            UnitSwitch::Spent if is_on => (unit.moves_left, unit.attacks_left) = (0, 0),
            UnitSwitch::Spent => (unit.moves_left, unit.attacks_left) = (unit.max_moves(), unit.max_attacks as i32),
            UnitSwitch::Leader => {
                let identity = Identity { is_leader: is_on, ..Identity::clone(&unit.identity) }.into();
                let mut profile = Profile::clone(&unit.profile);
                profile.identity = identity;
                unit.unit = unit.with_profile(profile);
            }
            UnitSwitch::Trait(name) => {
                let (kind, chosen) = (unit.kind.clone())
                    .zip(unit.changeable_traits().into_iter().find(|own| own.name == *name))
                    .ok_or_else(|| Problem::NoSuchTrait(name.to_string()))?;
                let is_other = |own: &Modification| own.source != Source::Trait || own.game_id() != chosen.game_id();
                let mut profile = unit.rebuilt(&kind, is_other);
                if is_on {
                    profile.take(chosen);
                }
                profile.notes.extend(unit.notes.iter().cloned());
                let (was_whole, had_all_moves) = (unit.now.hp >= unit.now.max_hp, unit.moves_left >= unit.max_moves());
                unit.unit = unit.with_profile(profile.finish());
                unit.now.hp = if was_whole { unit.now.max_hp } else { unit.now.hp.min(unit.now.max_hp) };
                unit.moves_left = if had_all_moves { unit.max_moves() } else { unit.moves_left.min(unit.max_moves()) };
            }
        }
        Ok(())
    }
}

impl crate::MapUnit {
    /// The traits that an edit can give it or take away: those that its type can draw, and any others that it has and
    /// could be without.
    pub fn changeable_traits(&self) -> Vec<Arc<Modification>> {
        let Some(kind) = self.kind.as_ref().filter(|_| self.is_known()) else { return Vec::new() };
        let named = |names: &[Id]| Vec::from_iter(names.iter().filter_map(|own| self.rules.trait_named(own)).cloned());
        let (mandatory, mut all) = (named(&kind.traits), Vec::<Arc<Modification>>::new());
        for one in named(&kind.optional_traits).into_iter().chain(self.traits().cloned()) {
            if !all.iter().chain(&mandatory).any(|own| own.game_id() == one.game_id()) {
                all.push(one);
            }
        }
        all
    }
}
