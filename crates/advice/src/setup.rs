//! All that a search works out about a position before it tries any plan.

use crate::Weights;
use crate::enemies::Enemies;
use crate::places::{Actor, actors};
use crate::recruits::{Purchase, Rater};
use crate::terrain::Terrain;
use crate::work::Work;
use crate::worth::village_worth;
use rustc_hash::FxHashMap;
use skirmish_game::{Hex, Problem, View};

/// A leader recruits on no more hexes of one castle than these.
const MAX_CASTLE: usize = 40;

pub struct TurnSetup<'a> {
    pub view: &'a View,
    pub weights: &'a Weights,
    pub work: &'a Work,
    pub terrain: Terrain,
    pub actors: Vec<Actor>,
    /// For each of the view's units, its index in `actors`.
    pub actor_of: Vec<Option<usize>>,
    pub enemies: Enemies,
    /// For each keep that a leader can stand on, the hexes of its castle, the best for a recruit first.
    pub castles: FxHashMap<Hex, Vec<Hex>>,
    pub purchases: Vec<Purchase>,
    /// Our villages that an enemy may get to.
    pub exposed_villages: Vec<Hex>,
    pub village_worth: f32,
}

impl<'a> TurnSetup<'a> {
    pub fn new(view: &'a View, held_back: &[Hex], weights: &'a Weights, work: &'a Work) -> Result<Self, Problem> {
        let (side, terrain) = (view.side_to_move().number, Terrain::new(view));
        let actors = actors(view, held_back, &terrain, weights, work)?;
        let enemies = Enemies::new(view, &terrain, work)?;
        let mut actor_of = vec![None; view.units().len()];
        actors.iter().enumerate().for_each(|(index, actor)| actor_of[actor.unit] = Some(index));

        let leaders = actors.iter().filter(|actor| view.units()[actor.unit].identity.is_leader);
        let keeps = leaders.flat_map(|actor| &actor.places).map(|place| place.hex);
        let keeps = keeps.filter(|&hex| view.ground(hex).is_some_and(|ground| ground.is_keep)).take(MAX_CASTLE);
        let castles: FxHashMap<_, _> = keeps.map(|keep| (keep, castle(view, keep))).collect();
        let most = castles.values().map(Vec::len).max().unwrap_or(0);
        let purchases = if most > 0 { Rater::new(view, side, weights, work).purchases(most) } else { Vec::new() };

        let exposed_villages = view.villages_of(side).filter(|&hex| !enemies.arrivals[hex].is_empty()).collect();
        let village_worth = village_worth(view, weights);
        Ok(Self {
            view,
            weights,
            work,
            terrain,
            actors,
            actor_of,
            enemies,
            castles,
            purchases,
            exposed_villages,
            village_worth,
        })
    }

    /// The actor that starts on a hex.
    pub fn actor_on(&self, hex: Hex) -> Option<usize> {
        self.actor_of[self.view.index_at(hex)?]
    }
}

/// The hexes to recruit on from a keep. Those that are nearest to an enemy and to a village to take come first.
fn castle(view: &View, keep: Hex) -> Vec<Hex> {
    let side = view.side_to_move().number;
    let is_untaken = |&hex: &Hex| view.ground(hex).is_some_and(|own| own.is_village) && view.owner(hex) != Some(side);
    let villages: Vec<_> = view.map().hexes().filter(is_untaken).collect();
    let enemies = view.units().iter().filter(|unit| view.are_enemies(side, unit.side));
    let mut hexes = view.castle_at(keep);
    hexes.retain(|&hex| hex != keep && view.map().is_in_play(hex));
    hexes.truncate(MAX_CASTLE);
    hexes.sort_by_cached_key(|&hex| {
        let to_village = villages.iter().map(|village| village.distance(hex)).min();
        to_village.unwrap_or(0) + enemies.clone().map(|unit| unit.hex.distance(hex)).min().unwrap_or(0)
    });
    hexes
}
