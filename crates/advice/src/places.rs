//! Where each of our units can end its move, and what that is worth apart from any fight.

use crate::Weights;
use crate::grid::Grid;
use crate::terrain::{Costs, Terrain, UNREACHABLE, costs};
use crate::work::Work;
use crate::worth::{Worth, price, unit_worth, village_worth};
use skirmish_game::{Hex, MapUnit, Problem, View};
use skirmish_rules::{Condition, FastMap};

const WORK_PER_PLACE: usize = 300;
const WORK_PER_HEX: usize = 12;
/// Only so many villages, the nearest to our units, are worth a march.
const MAX_VILLAGES: usize = 32;
/// A village that is more turns away than this draws nobody.
const FURTHEST_VILLAGE: u16 = 5;
const PROSPECTS_PER_PLACE: usize = 3;
/// The gold that a leader is taken to spend on each hex of a castle.
const GOLD_PER_RECRUIT: f32 = 15.0;
const USUAL_CASTLE: f32 = 5.0;

/// A hex on which a unit can end its move.
pub struct Place {
    pub hex: Hex,
    /// What taking the village here is worth.
    pub village: f32,
    /// What it is worth to be this much nearer to the enemies, to healing or to a keep than the unit was.
    pub position: f32,
    /// The villages that the unit could go on to take, with what each is worth from here. The best comes first.
    pub prospects: Vec<(Hex, f32)>,
}

/// One of our units.
pub struct Actor {
    /// Its index among the view's units.
    pub unit: usize,
    pub start: Hex,
    /// The first is its own hex.
    pub places: Vec<Place>,
    pub can_attack: bool,
    pub must_survive: bool,
}

/// Lists the units of the side to move.
pub fn actors(
    view: &View,
    held_back: &[Hex],
    terrain: &Terrain,
    weights: &Weights,
    work: &Work,
) -> Result<Vec<Actor>, Problem> {
    let (side, mut actors, mut by_costs) =
        (view.side_to_move().number, Vec::new(), FastMap::<Costs, Vec<usize>>::default());
    let village = village_worth(view, weights);
    for (index, unit) in view.units().iter().enumerate().filter(|(_, unit)| unit.side == side) {
        view.budget.renew();
        let is_free = !held_back.contains(&unit.hex) && !unit.now.petrified;
        let others = view.reach(index).passed().filter(|&hex| {
            is_free && hex != unit.hex && view.index_at(hex).is_none_or(|other| view.units()[other].side == side)
        });
        let place = |hex| {
            let is_village = hex != unit.hex && view.ground(hex).is_some_and(|ground| ground.is_village);
            let villages = match view.owner(hex) {
                Some(owner) if view.are_enemies(side, owner) => 2.0,
                Some(_) => 0.0,
                None => 1.0,
            };
            let cover = weights.cover * price(unit) * f32::from(terrain.defense(index, hex)) / 100.0;
            Place {
                hex,
                village: if is_village { villages * village } else { 0.0 },
                position: cover,
                prospects: Vec::new(),
            }
        };
        let places: Vec<_> = [unit.hex].into_iter().chain(others).map(place).collect();
        work.spend(WORK_PER_PLACE * places.len());
        (!work.is_used_up()).then_some(()).ok_or(Problem::TooManyAttacks)?;
        by_costs.entry(costs(view, unit)).or_default().push(actors.len());
        let (can_attack, must_survive) = (is_free && unit.attacks_left > 0, view.must_survive(unit));
        actors.push(Actor { unit: index, start: unit.hex, places, can_attack, must_survive });
    }

    let goals = Goals::new(view, &actors, weights);
    for (costs, group) in by_costs {
        goals.add_to(&mut actors, &group, &|hexes, most| {
            work.spend(WORK_PER_HEX * view.map().area());
            terrain.distances(view, &costs, hexes, most)
        });
        (!work.is_used_up()).then_some(()).ok_or(Problem::TooManyAttacks)?;
    }
    for actor in &mut actors {
        let staying = actor.places[0].position;
        for place in &mut actor.places {
            place.position -= staying;
            place.prospects.sort_by(|one, other| other.1.total_cmp(&one.1));
            place.prospects.truncate(PROSPECTS_PER_PLACE);
        }
    }
    Ok(actors)
}

/// The hexes that are worth a march of several turns.
struct Goals<'a> {
    view: &'a View,
    weights: &'a Weights,
    enemies: Vec<Hex>,
    keeps: Vec<Hex>,
    /// The villages without an enemy on them, and those of them that are still to be taken.
    healing: Vec<Hex>,
    untaken: Vec<Hex>,
    /// How much more than usual it pays to approach the enemies.
    boldness: f32,
    /// The gold that a leader could spend in the next turn.
    gold: f32,
}

/// The turns that a march takes. A part of a turn counts half as a whole one, and half as the part that it is.
fn turns(distance: u16, unit: &MapUnit) -> f32 {
    let turns = f32::from(distance) / unit.max_moves().max(1) as f32;
    (turns + turns.ceil()) / 2.0
}

impl<'a> Goals<'a> {
    fn new(view: &'a View, actors: &[Actor], weights: &'a Weights) -> Self {
        let side = view.side_to_move().number;
        let is_enemy = |unit: &MapUnit| view.are_enemies(side, unit.side) && !unit.now.petrified;
        let is_open = |&hex: &Hex| view.index_at(hex).is_none_or(|unit| view.units()[unit].side == side);
        let hexes = || view.map().hexes().filter(is_open).filter_map(|hex| Some((hex, view.ground(hex)?)));
        let keeps: Vec<_> = hexes().filter(|(_, ground)| ground.is_keep).map(|(hex, _)| hex).collect();
        let healing: Vec<_> = hexes().filter(|(_, ground)| ground.is_village).map(|(hex, _)| hex).collect();
        let is_untaken = |&hex: &Hex| view.owner(hex).is_none_or(|owner| view.are_enemies(side, owner));
        let mut untaken: Vec<_> = healing.iter().copied().filter(is_untaken).collect();
        untaken.sort_by_cached_key(|&hex| actors.iter().take(100).map(|actor| actor.start.distance(hex)).min());
        untaken.truncate(MAX_VILLAGES);
        let mut enemies: Vec<_> = view.units().iter().filter(|unit| is_enemy(unit)).map(|unit| unit.hex).collect();
        if enemies.is_empty() {
            // With no enemy in sight, a keep under fog is the best guess at where they are.
            enemies.extend(keeps.iter().filter(|&&keep| view.is_fogged(keep)));
        }

        let army = |is_in: &dyn Fn(&MapUnit) -> bool| {
            let (mut worth, mut bonus) = (0.001, 0.0);
            for unit in view.units().iter().filter(|unit| is_in(unit)) {
                let schedule = &view.scenario().schedule;
                let light = schedule.at(view.turn() + 1, view.map().index(unit.hex)).light.clamp(-100, 100);
                let own = unit_worth(view, unit, weights);
                worth += own;
                bonus += own * unit.alignment.bonus(light, schedule.liminal_bonus.clamp(-100, 100)) as f32 / 100.0;
            }
            (worth, bonus / worth)
        };
        let ((ours, our_bonus), (theirs, their_bonus)) = (army(&|unit| unit.side == side), army(&is_enemy));
        let boldness = 1.0
            + weights.time_of_day * (our_bonus - their_bonus)
            + weights.superiority * ((ours / theirs).min(4.0) - 1.0);

        let economy = view.side_to_move().economy.as_ref().filter(|own| own.recruits.len() + own.recall_list.len() > 0);
        let gold = economy.map_or(0.0, |own| own.gold as f32 + view.income(side).unwrap_or(0) as f32);
        let gold = gold.clamp(0.0, USUAL_CASTLE * GOLD_PER_RECRUIT);
        Self { view, weights, enemies, keeps, healing, untaken, boldness, gold }
    }

    /// Adds the worth of each goal to the places of some actors, for which each terrain costs the same.
    fn add_to(&self, actors: &mut [Actor], group: &[usize], distances: &dyn Fn(&[Hex], u16) -> Grid<u16>) {
        let (view, weights) = (self.view, self.weights);
        let units = Vec::from_iter(group.iter().map(|&actor| &view.units()[actors[actor].unit]));
        let mut add =
            |goals: &[Hex], most, add: &dyn Fn(&MapUnit, u16, &mut Place), cares: &dyn Fn(&MapUnit) -> bool| {
                if goals.is_empty() || !units.iter().any(|unit| cares(unit)) {
                    return;
                }
                let distances = distances(goals, most);
                for (&actor, unit) in group.iter().zip(&units).filter(|(_, unit)| cares(unit)) {
                    let places = actors[actor].places.iter_mut().filter(|place| distances[place.hex] != UNREACHABLE);
                    places.for_each(|place| add(unit, distances[place.hex], place));
                }
            };
        let (anywhere, is_soldier) = (2000, |unit: &MapUnit| !unit.identity.is_leader && !view.must_survive(unit));
        let fastest = units.iter().map(|unit| unit.max_moves().clamp(1, 50) as u16).max().unwrap_or(1);

        // Once a unit could strike in its next turn, getting nearer gains nothing. The wounded hang back.
        let approach = |unit: &MapUnit, distance: u16, place: &mut Place| {
            let turns = (f32::from(distance.saturating_sub(1)) / unit.max_moves().max(1) as f32).max(1.0);
            let health = (unit.now.hp as f32 / unit.now.max_hp.max(1) as f32).min(1.0);
            place.position -= weights.approach * self.boldness * price(unit) * health * health * turns;
        };
        add(&self.enemies, anywhere, &approach, &is_soldier);

        // A leader can move to a keep and recruit in the same turn, so the first turn's march costs little.
        let recruit = |unit: &MapUnit, distance: u16, place: &mut Place| {
            let turns = turns(distance, unit);
            place.position -= weights.idle_gold * self.gold * (0.1 * turns + (turns - 1.0).max(0.0));
        };
        add(&self.keeps, anywhere, &recruit, &|unit| unit.identity.is_leader);

        let wounds = |unit: &MapUnit| {
            let (worth, now) = (Worth::of(view, unit, weights), unit.now);
            worth.at(Condition { hp: now.max_hp.max(now.hp), poisoned: false, ..now }, weights) - worth.at(now, weights)
        };
        let wounds = FastMap::from_iter(units.iter().map(|unit| (unit.hex, wounds(unit))));
        let recover = |unit: &MapUnit, distance: u16, place: &mut Place| {
            place.position += weights.recovery * wounds[&unit.hex] * weights.later.powf(turns(distance, unit));
        };
        add(&self.healing, FURTHEST_VILLAGE * fastest, &recover, &|unit| wounds[&unit.hex] > 0.0);

        let worth = village_worth(view, weights);
        for &village in &self.untaken {
            let take = |unit: &MapUnit, distance: u16, place: &mut Place| {
                place.prospects.push((village, worth * weights.later.powf(turns(distance, unit).max(1.0))));
            };
            add(&[village], FURTHEST_VILLAGE * fastest, &take, &is_soldier);
        }
    }
}
