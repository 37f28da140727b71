//! The whole state of a game, and what is left of it in one side's view.

use crate::{ClearHexes, FightEvent, Hex, Map, MapUnit, Problem, Schedule, Side, TimeOfDay, View, Vision};
use rustc_hash::FxHashSet;
use skirmish_rules::{Notes, Relation, Ruleset, Tunnel};
use std::collections::BTreeMap;
use std::sync::Arc;

pub const MAX_UNITS: usize = 5000;
pub const MAX_SIDES: usize = 200;

/// All of a game that no command changes.
#[derive(Clone)]
pub struct Scenario {
    pub rules: Ruleset,
    pub map: Map,
    pub schedule: Schedule,
    pub tunnels: Vec<Tunnel>,
    pub events: Vec<FightEvent>,
    /// The types that do not see just as they move, by their ids.
    pub visions: BTreeMap<String, Vision>,
    /// The percentage of a type's listed XP that a unit needs.
    pub xp_percent: i32,
    /// No turn after this one is played.
    pub last_turn: Option<i32>,
    /// Whether the scenario has been won or lost.
    pub is_over: bool,
    pub reduced_rng: bool,
    /// What could not be modelled, and concerns all units alike.
    pub notes: Notes,
}

/// The parts that [`Game::new`] checks and makes a game from.
pub struct Setup {
    pub scenario: Scenario,
    pub sides: Vec<Side>,
    pub units: Vec<MapUnit>,
    /// Each village that is owned, with the number of its side.
    pub villages: BTreeMap<Hex, usize>,
    pub turn: i32,
    /// The number of the side to move.
    pub playing: usize,
}

/// A game at one moment. It is cheap to copy, since copies share the scenario and the units' profiles.
#[derive(Clone)]
pub struct Game {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) sides: Vec<Side>,
    pub(crate) units: Vec<MapUnit>,
    pub(crate) villages: Arc<BTreeMap<Hex, usize>>,
    pub(crate) turn: i32,
    pub(crate) playing: usize,
    /// If this game holds only what one side saw of another game, this is that side. Its fog then stays as it is,
    /// whatever is played.
    pub(crate) viewer: Option<usize>,
}

impl Game {
    /// Drops any unit that stands off the map, or on the hex of an earlier one.
    pub fn new(Setup { scenario, sides, units, villages, turn, playing }: Setup) -> Result<Self, Problem> {
        Self { scenario: scenario.into(), sides, units, villages: villages.into(), turn, playing, viewer: None }
            .checked()
    }

    pub(crate) fn checked(mut self) -> Result<Self, Problem> {
        let (map, sides) = (&self.scenario.map, 1..=self.sides.len());
        if self.sides.len() > MAX_SIDES {
            return Err(Problem::TooManySides);
        } else if self.units.len() > MAX_UNITS {
            return Err(Problem::TooManyUnits);
        } else if !sides.contains(&self.playing) {
            return Err(Problem::NoSideToMove);
        }
        self.sides.iter_mut().zip(1..).for_each(|(side, number)| side.number = number);
        let mut taken = FxHashSet::default();
        self.units.retain(|unit| map.is_in_play(unit.hex) && sides.contains(&unit.side) && taken.insert(unit.hex));
        Arc::make_mut(&mut self.villages).retain(|&hex, side| map.is_in_play(hex) && sides.contains(side));
        self.turn = self.turn.clamp(-1_000_000, 1_000_000);
        Ok(self)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    #[inline]
    pub fn map(&self) -> &Map {
        &self.scenario.map
    }

    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    pub fn side_to_move(&self) -> &Side {
        &self.sides[self.playing - 1]
    }

    #[inline]
    pub fn units(&self) -> &[MapUnit] {
        &self.units
    }

    pub fn turn(&self) -> i32 {
        self.turn
    }

    pub fn is_last_turn(&self) -> bool {
        self.scenario.last_turn.is_some_and(|last| self.turn >= last)
    }

    /// The time of day on a hex, or else in the scenario as a whole.
    pub fn time(&self, hex: Option<Hex>) -> &TimeOfDay {
        self.scenario.schedule.at(self.turn, hex.and_then(|hex| self.map().index(hex)))
    }

    /// The number of the side that owns a village.
    pub fn owner(&self, village: Hex) -> Option<usize> {
        self.villages.get(&village).copied()
    }

    #[inline]
    pub fn are_enemies(&self, one: usize, other: usize) -> bool {
        self.sides.get(one.wrapping_sub(1)).is_some_and(|side| side.is_enemy_of(other))
    }

    pub(crate) fn relation(&self, one: usize, other: usize) -> Relation {
        match self.are_enemies(one, other) {
            true => Relation::Enemies,
            false if one == other => Relation::SameSide,
            false => Relation::Allies,
        }
    }

    /// The villages that a side owns.
    pub fn villages_of(&self, side: usize) -> impl Iterator<Item = Hex> {
        self.villages.iter().filter(move |&(_, &owner)| owner == side).map(|(&hex, _)| hex)
    }

    /// The unit on a hex.
    pub fn unit_on(&self, hex: Hex) -> Option<&MapUnit> {
        self.units.iter().find(|unit| unit.hex == hex)
    }

    /// The index of the unit on a hex.
    pub fn find(&self, hex: Hex) -> Result<usize, Problem> {
        self.units.iter().position(|unit| unit.hex == hex).ok_or(Problem::NoUnit(hex))
    }

    /// The index of the unit on a hex, which must belong to the side to move.
    pub fn find_ours(&self, hex: Hex) -> Result<usize, Problem> {
        Some(self.find(hex)?).filter(|&index| self.units[index].side == self.playing).ok_or(Problem::NotOurs(hex))
    }

    /// A view that hides nothing, in which the game's own commands look up units and reaches.
    pub(crate) fn board(&self) -> View {
        View::of(self.clone())
    }

    /// What the side with this number sees of the game.
    pub fn view(&self, number: usize) -> Result<View, Problem> {
        Ok(View::of(self.seen_by(number)?).with_general_events())
    }

    /// The game without fog and shroud, as the side to move would see it if nothing were hidden.
    pub(crate) fn uncovered(&self) -> Self {
        let mut game = Self { viewer: Some(self.playing), ..self.clone() };
        for side in &mut game.sides {
            (side.fog, side.shroud, side.lifted_fog) = (None, None, ClearHexes::default());
        }
        game
    }

    pub(crate) fn seen_by(&self, number: usize) -> Result<Self, Problem> {
        let viewer = self.sides.get(number.wrapping_sub(1)).ok_or(Problem::NoSuchSide { most: self.sides.len() })?;
        let (viewer, board, map) = (viewer.with_allies_sight(&self.sides), self.board(), self.map());
        let is_fogged = |hex| map.index(hex).is_none_or(|hex| viewer.is_fogged(hex));
        let is_seen = |unit: &&MapUnit| board.is_seen_by(&viewer, unit);
        let mut game =
            Self { units: self.units.iter().filter(is_seen).cloned().collect(), viewer: Some(number), ..self.clone() };

        let is_shrouded = |hex| map.index(hex).is_none_or(|hex| viewer.is_shrouded(hex));
        let is_flag_seen = |hex, side| !(is_shrouded(hex) || is_fogged(hex) && viewer.is_enemy_of(side));
        Arc::make_mut(&mut game.villages).retain(|&hex, &mut side| is_flag_seen(hex, side));
        // The game shows an enemy's gold only to a side that plays without fog and shroud.
        let has_fog_or_shroud = viewer.fog.is_some() || viewer.shroud.is_some();
        for side in &mut game.sides {
            side.economy.take_if(|_| has_fog_or_shroud && viewer.is_enemy_of(side.number));
            side.economy.iter_mut().filter(|_| side.number != number).for_each(|own| own.recall_list = Arc::default());
            (side.fog, side.shroud, side.lifted_fog) = (None, None, ClearHexes::default());
        }
        if viewer.shroud.is_some() {
            let occupied: FxHashSet<Hex> = game.units.iter().map(|unit| unit.hex).collect();
            Arc::make_mut(&mut game.scenario).map = map.showing(|hex| !is_shrouded(hex) || occupied.contains(&hex));
        }
        game.sides[number - 1] = viewer;
        Ok(game)
    }

    /// The hexes that Wesnoth highlights for each unit of a view: with the moves that it has left, and with all its
    /// moves. For the viewer's own units these extend under shroud, although no move can be ordered there.
    pub fn marked_reaches(&self, view: &View) -> Vec<[Vec<Hex>; 2]> {
        let explored = view
            .viewer()
            .shroud
            .as_ref()
            .map(|_| View::of(Self { scenario: self.scenario.clone(), ..Self::clone(view) }));
        let reaches = |(index, unit): (usize, &MapUnit)| {
            let view = explored.as_ref().filter(|_| unit.side == view.viewer().number).unwrap_or(view);
            [view.reach(index), view.full_reach(index)].map(|reach| reach.hexes.clone())
        };
        view.units.iter().enumerate().map(reaches).collect()
    }
}
