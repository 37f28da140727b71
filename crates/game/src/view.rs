//! What one side sees of a game, ready to be asked about.

use crate::{Command, Game, Hex, MapUnit, Placed, Played, Problem, Reach, Scene, Side};
use skirmish_rules::{Ground, Note, Notes, Quantity, Rule, Unit, abilities_reaching};
use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::sync::Arc;

/// The most work that one question may take, in steps of some tens of nanoseconds. An ordinary save needs a hundredth
/// of it.
const WORK_LIMIT: usize = 30_000_000;

/// What is left of the work that one question may take.
#[derive(Clone, Debug)]
pub struct Budget(Cell<usize>);

impl Default for Budget {
    fn default() -> Self {
        Self(Cell::new(WORK_LIMIT))
    }
}

impl Budget {
    /// Counts some work, and returns whether any is left afterwards.
    #[inline]
    pub fn spend(&self, work: usize) -> bool {
        self.0.set(self.0.get().saturating_sub(work));
        self.0.get() > 0
    }

    pub fn spent(&self) -> usize {
        WORK_LIMIT - self.0.get()
    }

    pub fn renew(&self) {
        self.0.set(WORK_LIMIT);
    }
}

/// A game that holds only what one side sees, with the answers that have been worked out about it.
#[derive(Clone)]
pub struct View {
    game: Game,
    /// For each hex by its index, the index of the unit on it. An index past the last unit means none.
    occupants: Vec<u16>,
    /// For each unit, its reach with the moves that it has left and with all of them.
    pub(crate) reaches: Vec<[OnceCell<Reach>; 2]>,
    /// Whether some unit gives its neighbours the ability to illuminate.
    has_granted_illumination: bool,
    pub budget: Budget,
}

impl Deref for View {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

fn is_light(rule: &Arc<Rule>) -> bool {
    rule.changes == Quantity::Light
}

impl View {
    /// Takes a game as it is. Only [`Game::view`] hides anything.
    pub(crate) fn of(game: Game) -> Self {
        let mut occupants = vec![u16::MAX; game.map().area()];
        for (unit, number) in game.units.iter().zip(0..) {
            game.map().index(unit.hex).into_iter().for_each(|hex| occupants[hex] = number);
        }
        let mut abilities = game.units.iter().flat_map(|unit| &unit.abilities);
        let has_granted_illumination = abilities.any(|rule| is_light(rule) && !rule.affects.neighbours.is_empty());
        Self {
            reaches: vec![Default::default(); game.units.len()],
            game,
            occupants,
            has_granted_illumination,
            budget: Budget::default(),
        }
    }

    /// Wraps a game that already holds only what one side saw, such as one from a link. It hides nothing more.
    pub fn of_seen(mut game: Game, viewer: usize) -> Result<Self, Problem> {
        game.viewer = Some(viewer).filter(|viewer| (1..=game.sides.len()).contains(viewer));
        game.viewer.ok_or(Problem::NoSuchSide { most: game.sides.len() }).map(|_| Self::of(game))
    }

    /// Marks the events that concern all units alike, and moves their notes to the position.
    pub(crate) fn with_general_events(mut self) -> Self {
        let are_general: Vec<bool> =
            self.scenario.events.iter().map(|event| event.concerns_all(self.scene())).collect();
        if are_general.contains(&true) {
            let scenario = Arc::make_mut(&mut self.game.scenario);
            scenario.events.iter_mut().zip(are_general).for_each(|(event, is_general)| event.is_general = is_general);
            scenario.notes.extend(scenario.events.iter().filter(|event| event.is_general).map(|event| event.note()));
        }
        self
    }

    /// The view after a command, with what the command did. No hidden unit appears, and the fog stays as it was.
    pub fn play(&self, command: &Command) -> Result<(Self, Played), Problem> {
        let mut game = self.game.clone();
        game.play(command).map(|played| (Self::of(game), played))
    }

    pub fn after(&self, command: &Command) -> Result<Self, Problem> {
        self.play(command).map(|(view, _)| view)
    }

    /// The same view with another unit in the place of the one with this index, for asking "what if".
    #[must_use]
    pub fn with_unit(&self, index: usize, unit: Unit) -> Self {
        let mut game = self.game.clone();
        game.units.get_mut(index).into_iter().for_each(|own| own.unit = unit.clone());
        Self::of(game)
    }

    /// The same view without its cached reaches, which take far more memory than the view itself.
    #[must_use]
    pub fn without_cache(&self) -> Self {
        Self::of(self.game.clone())
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene::new(self, &self.occupants)
    }

    /// For each hex by its index, the index of the unit on it. An index past the last unit means none.
    pub fn occupants(&self) -> &[u16] {
        &self.occupants
    }

    /// The side whose view this is.
    pub fn viewer(&self) -> &Side {
        &self.sides[self.viewer.unwrap_or(self.playing) - 1]
    }

    /// The top left and the bottom right corner of all that is not under shroud.
    pub fn bounds(&self) -> Option<[Hex; 2]> {
        let seen = self.map().hexes().filter(|&hex| self.ground(hex).is_some()).map(|hex| [hex; 2]);
        seen.reduce(|[low, high], [Hex { x, y }, _]| {
            [Hex { x: low.x.min(x), y: low.y.min(y) }, Hex { x: high.x.max(x), y: high.y.max(y) }]
        })
    }

    /// The terrain of a hex, or `None` under shroud.
    pub fn ground(&self, hex: Hex) -> Option<&Ground> {
        let is_shrouded = self.viewer.is_some() && self.viewer().is_shrouded(self.map().index(hex)?);
        self.map().ground(hex).filter(|_| !is_shrouded)
    }

    /// Whether fog or shroud covers a hex.
    pub fn is_fogged(&self, hex: Hex) -> bool {
        self.viewer.is_some() && self.map().index(hex).is_none_or(|hex| self.viewer().is_fogged(hex))
    }

    /// The index in [`Game::units`] of the one on a hex.
    #[inline]
    pub fn index_at(&self, hex: Hex) -> Option<usize> {
        Some(usize::from(self.occupants[self.map().index(hex)?])).filter(|&index| index < self.units.len())
    }

    /// Whether a hex is in play, explored and empty.
    pub fn is_free(&self, hex: Hex) -> bool {
        self.map().is_in_play(hex) && self.ground(hex).is_some() && self.index_at(hex).is_none()
    }

    /// A unit's displayed defense on a hex, or `None` under shroud.
    pub fn defense(&self, unit: &MapUnit, hex: Hex) -> Option<u32> {
        let ground = if hex == unit.hex { self.map().ground(hex) } else { self.ground(hex) };
        Some(ground?.defense(&unit.movetype))
    }

    /// Whether a unit may light its surroundings, by its own ability or a neighbour's.
    pub(crate) fn may_illuminate(&self, unit: &MapUnit) -> bool {
        self.has_granted_illumination || unit.abilities.iter().any(is_light)
    }

    /// Whether an ability hides a unit from its enemies. If its conditions cannot be worked out, the unit counts as
    /// hidden.
    pub fn is_hiding(&self, unit: &MapUnit) -> bool {
        let scene = self.scene();
        let finds_it =
            |hex| scene.at(hex).is_some_and(|other| scene.are_enemies(unit, other.unit) && !other.unit.now.petrified);
        !unit.is_uncovered
            && !unit.hex.neighbours().into_iter().any(finds_it)
            && !abilities_reaching(scene, Placed::in_place(unit), |rule| rule.changes == Quantity::Hiding).is_empty()
    }

    /// Whether a side sees a unit. The side must come from [`Side::with_allies_sight`].
    pub(crate) fn is_seen_by(&self, viewer: &Side, unit: &MapUnit) -> bool {
        let is_fogged = self.map().index(unit.hex).is_none_or(|hex| viewer.is_fogged(hex));
        let is_out_of_sight = || is_fogged || viewer.is_enemy_of(unit.side) && self.is_hiding(unit);
        !unit.is_hidden && (unit.side == viewer.number || !is_out_of_sight())
    }

    /// What could not be modelled of a unit, and of the terrain under it.
    pub fn notes_on(&self, unit: &MapUnit) -> Notes {
        let unknown = self.map().ground(unit.hex).filter(|ground| !ground.is_known && self.map().is_in_play(unit.hex));
        unit.notes.iter().cloned().chain(unknown.map(|ground| Note::UnknownTerrain(ground.code.clone()))).collect()
    }

    /// What could not be modelled of the unit with this index, of the terrain under it and of its reach.
    pub fn notes(&self, index: usize) -> Notes {
        &self.notes_on(&self.units[index]) | &(&self.reach(index).notes | &self.full_reach(index).notes)
    }

    /// The notes that concern the whole position.
    pub fn general_notes(&self) -> Notes {
        let unknown = self.map().hexes().filter_map(|hex| self.ground(hex)).filter(|ground| !ground.is_known);
        let terrains = unknown.take(100).map(|ground| Note::UnknownTerrain(ground.code.clone()));
        let ending = if self.scenario.is_over {
            Some(Note::ScenarioOver)
        } else {
            self.is_last_turn().then_some(Note::LastTurn)
        };
        self.scenario.notes.iter().cloned().chain(terrains).chain(ending).collect()
    }
}
