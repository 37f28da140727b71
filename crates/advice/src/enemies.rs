//! The enemies that will reply, and where each could go if none of our units were in its way.

use crate::grid::Grid;
use crate::pairings::Placement;
use crate::terrain::Terrain;
use crate::work::Work;
use skirmish_game::{Command, Hex, Problem, Routes, View};
use skirmish_rules::{Notes, TurnStartHealing};

const WORK_PER_WAYPOINT: usize = 500;
const WORK_PER_UNIT_AND_TURN: usize = 1000;

pub struct Enemy {
    /// Its index among the view's units.
    pub unit: usize,
    /// The index of its side's turn in [`Enemies::turns`].
    pub turn: usize,
    pub healing: TurnStartHealing,
    pub can_attack: bool,
    pub routes: Routes,
}

/// How an enemy may get to a hex.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// Its index in [`Enemies::all`].
    pub enemy: usize,
    /// The hex's index in its routes.
    pub waypoint: usize,
    pub defense: u8,
}

pub struct Enemies {
    /// The game as each enemy side's next turn starts, if nothing else happens before.
    pub turns: Vec<View>,
    pub all: Vec<Enemy>,
    pub arrivals: Grid<Vec<Arrival>>,
    /// For each hex, the enemies whose reach a unit there could change.
    pub hindered: Grid<Vec<usize>>,
    /// What could not be modelled of the enemies' healing.
    pub notes: Notes,
}

impl Enemies {
    pub fn new(view: &View, terrain: &Terrain, work: &Work) -> Result<Self, Problem> {
        let (map, side) = (view.map(), view.side_to_move().number);
        let (arrivals, hindered) = (Grid::new(map, |_| Vec::new()), Grid::new(map, |_| Vec::new()));
        let mut enemies = Self { turns: Vec::new(), all: Vec::new(), arrivals, hindered, notes: Notes::new() };
        let mut without_ours = Placement::of(view);
        for unit in view.units().iter().filter(|unit| unit.side == side) {
            without_ours.occupants[unit.hex] = Placement::NOBODY;
        }

        let mut turn = view.without_cache();
        for later in view.later_sides().take_while(|&later| later != side) {
            let played;
            (turn, played) = turn.play(&Command::EndTurn)?;
            work.spend(WORK_PER_UNIT_AND_TURN * turn.units().len());
            if !view.are_enemies(later, side) {
                continue;
            }
            for (index, (unit, (healing, notes))) in turn.units().iter().zip(played.healing).enumerate() {
                if work.is_used_up() {
                    return Err(Problem::TooManyAttacks);
                } else if unit.side == later && !unit.now.petrified {
                    turn.budget.renew();
                    let routes = without_ours.scene(&turn).routes(unit);
                    work.spend(WORK_PER_WAYPOINT * routes.hexes().len());
                    let (turn, can_attack) = (enemies.turns.len(), unit.attacks_left > 0);
                    enemies.add(view, terrain, Enemy { unit: index, turn, healing, can_attack, routes });
                    enemies.notes.extend(notes);
                }
            }
            enemies.turns.push(turn.clone());
        }
        Ok(enemies)
    }

    fn add(&mut self, view: &View, terrain: &Terrain, enemy: Enemy) {
        let (index, side) = (self.all.len(), view.side_to_move().number);
        // Other enemies can make room, but a statue cannot.
        let is_taken = |hex: Hex| {
            view.index_at(hex).map(|unit| &view.units()[unit]).is_some_and(|own| own.side != side && own.now.petrified)
        };
        for (waypoint, hex) in enemy.routes.hexes().enumerate() {
            if !is_taken(hex) {
                self.arrivals[hex].push(Arrival { enemy: index, waypoint, defense: terrain.defense(enemy.unit, hex) });
            }
            for near in hex.neighbours().into_iter().chain([hex]) {
                if self.hindered[near].last() != Some(&index) {
                    self.hindered[near].push(index);
                }
            }
        }
        self.all.push(enemy);
    }
}
