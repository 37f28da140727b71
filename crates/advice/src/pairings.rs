//! Two units with all that the map adds to their fight. Most places on the map make the same fight.

use crate::grid::Grid;
use crate::terrain::Terrain;
use crate::work::Work;
use rustc_hash::FxHashMap;
use skirmish_combat::{DeclaredAttack, Fighter, Role};
use skirmish_game::{Hex, MAX_SIDES, MapUnit, Placed, Scene, Situation, View};
use skirmish_rules::{Rule, UnitFilter};

const WORK_PER_SITUATION: usize = 2500;
const WORK_PER_LOOKUP: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PairingId(u32);

pub struct Pairing {
    pub fighters: [Fighter; 2],
    pub situation: Situation,
    /// The weapons that the attacker may use.
    pub weapons: Vec<usize>,
}

impl Pairing {
    pub fn declared(&self, weapon: usize) -> DeclaredAttack<'_> {
        DeclaredAttack { units: self.fighters.each_ref(), weapon, light: self.situation.light }
    }
}

/// The units of a view in the places that a plan gives them.
pub struct Placement {
    /// The index of the unit on each hex, or [`Placement::NOBODY`].
    pub occupants: Grid<u16>,
}

impl Placement {
    pub const NOBODY: u16 = u16::MAX;

    pub fn of(view: &View) -> Self {
        Self { occupants: Grid::of_cells(view.map(), view.occupants().to_vec()) }
    }

    #[inline]
    pub fn at(&self, hex: Hex) -> Option<usize> {
        Some(self.occupants[hex]).filter(|&unit| unit != Self::NOBODY).map(usize::from)
    }

    #[inline]
    pub fn shift(&mut self, from: Hex, to: Hex) {
        self.occupants[to] = std::mem::replace(&mut self.occupants[from], Self::NOBODY);
    }

    pub fn scene<'a>(&'a self, view: &'a View) -> Scene<'a> {
        Scene::new(view, &self.occupants.cells)
    }
}

/// All that can change a pairing, for each of its units: who it is, its defense and light, and the neighbours that
/// affect it. If a rule has conditions, its hex and the sides of its other neighbours count too.
type Surroundings = [[u16; 12]; 2];

pub struct Pairings<'a> {
    terrain: &'a Terrain,
    work: &'a Work,
    /// For each unit, whether it can change the fights of those beside it.
    affects_neighbours: Vec<bool>,
    /// For each unit and role, whether its own rules have conditions, which may ask where it and others stand.
    has_conditions: Vec<[bool; 2]>,
    by_surroundings: FxHashMap<Surroundings, PairingId>,
    by_units: FxHashMap<[usize; 2], Vec<PairingId>>,
    all: Vec<Pairing>,
}

fn has_conditions(unit: &MapUnit, role: Role) -> bool {
    let is_conditional = |rule: &Rule| !rule.is_plain() || rule.works_if != UnitFilter::default();
    unit.all_rules().any(|rule| rule.bears_on_own_fights() && rule.affects_strikes_of(role) && is_conditional(rule))
}

impl<'a> Pairings<'a> {
    pub fn new(view: &View, terrain: &'a Terrain, work: &'a Work) -> Self {
        let (by_surroundings, by_units, all) = Default::default();
        let units = view.units().iter();
        let affects_neighbours = units.clone().map(|unit| view.affects_neighbours(unit)).collect();
        let has_conditions = units.map(|unit| Role::BOTH.map(|role| has_conditions(unit, role))).collect();
        Self { terrain, work, affects_neighbours, has_conditions, by_surroundings, by_units, all }
    }

    #[inline]
    pub fn get(&self, PairingId(id): PairingId) -> &Pairing {
        &self.all[id as usize]
    }

    /// The pairing of an attacker and a defender, which the placement has on these hexes. `view` is the game in the
    /// attacker's turn.
    pub fn find(&mut self, view: &View, placement: &Placement, units: [usize; 2], hexes: [Hex; 2]) -> PairingId {
        self.work.spend(WORK_PER_LOOKUP);
        let key = self.surroundings(view, placement, units, hexes);
        if let Some(&known) = self.by_surroundings.get(&key) {
            return known;
        }
        view.budget.renew();
        let placed = Role::BOTH.map(|role| Placed { unit: &view.units()[units[role]], hex: hexes[role] });
        let situation = placement.scene(view).situation(placed);
        self.work.spend(WORK_PER_SITUATION + 20 * view.budget.spent());
        let others = self.by_units.entry(units).or_default();
        let same = others.iter().copied().find(|&PairingId(id)| self.all[id as usize].situation == situation);
        let id = same.unwrap_or_else(|| {
            let fighters = situation.fighters(placed.map(|own| &own.unit.unit));
            let mut pairing = Pairing { fighters, situation, weapons: Vec::new() };
            let weapons = 0..placed[0].unit.weapons.len();
            pairing.weapons = weapons.filter(|&weapon| pairing.declared(weapon).is_allowed()).collect();
            self.work.spend(WORK_PER_SITUATION);
            others.push(PairingId(self.all.len() as u32));
            self.all.push(pairing);
            others[others.len() - 1]
        });
        self.by_surroundings.insert(key, id);
        id
    }

    /// Roughly the bytes of memory that it takes.
    pub fn memory(&self) -> usize {
        1500 * self.all.len() + 100 * self.by_surroundings.len()
    }

    fn surroundings(&self, view: &View, placement: &Placement, units: [usize; 2], hexes: [Hex; 2]) -> Surroundings {
        let has_conditions = Role::BOTH.iter().any(|&role| self.has_conditions[units[role]][role]);
        let neighbour = |hex| match placement.at(hex) {
            Some(other) if self.affects_neighbours[other] => (1 + MAX_SIDES + other) as u16,
            Some(other) if has_conditions => view.units()[other].side as u16,
            _ => 0,
        };
        let mut parts = [[0; 12]; 2];
        for ((part, unit), hex) in parts.iter_mut().zip(units).zip(hexes) {
            let Hex { x, y } = if has_conditions { hex } else { Hex::default() };
            let (defense, lighting) = (self.terrain.defense(unit, hex), self.terrain.lighting[hex]);
            part[..6].copy_from_slice(&[
                unit as u16,
                x as u16,
                y as u16,
                defense.into(),
                lighting as u16,
                (lighting >> 16) as u16,
            ]);
            part[6..].copy_from_slice(&hex.neighbours().map(neighbour));
        }
        parts
    }
}
