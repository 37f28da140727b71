//! What to recruit, recall and advance to.
//!
//! A unit is rated by how it trades with each enemy, when it attacks and when it is attacked, for what the two cost.

use crate::terrain::costs;
use crate::work::Work;
use crate::worth::price;
use crate::{Candidate, Rating, Weights};
use skirmish_combat::{DeclaredAttack, FightSolver, Fighter, Role};
use skirmish_game::{Hex, View};
use skirmish_rules::{Condition, FastMap, Id, Unit};

const WORK_PER_FIGHT: usize = 2500;
/// Only so many of the enemies' types are rated against, the commonest first.
const MAX_OPPONENTS: usize = 12;
/// A type that the enemies can recruit counts as so many of their units.
const WEIGHT_OF_RECRUITABLE: f32 = 0.5;
/// A unit's upkeep counts for so many turns.
const TURNS_OF_UPKEEP: f32 = 3.0;
/// A unit that deals or takes less than this share of the HP in two fights counts as dealing or taking this.
const LEAST_HARM: f32 = 0.05;

/// Rates units against the enemies of one side.
pub struct Rater<'a> {
    view: &'a View,
    weights: &'a Weights,
    work: &'a Work,
    solver: FightSolver,
    /// The number of hexes of each of the map's terrains.
    areas: Vec<f32>,
    /// The mean light of the scenario's times of day.
    light: i32,
    opponents: Vec<(Id, Fighter, f32)>,
}

/// A unit to be bought, and the command's way to name it.
#[derive(Clone)]
pub struct Purchase {
    pub candidate: Candidate,
    pub cost: i32,
    pub has_zoc: bool,
}

impl<'a> Rater<'a> {
    pub fn new(view: &'a View, side: usize, weights: &'a Weights, work: &'a Work) -> Self {
        let mut areas = vec![0.0; view.map().grounds().len()];
        view.map().hexes().filter_map(|hex| view.map().numbered_ground(hex)).for_each(|(own, _)| areas[own] += 1.0);
        let times = view.scenario().schedule.cycles.first().map_or(&[][..], Vec::as_slice);
        let light = times.iter().map(|time| time.light.clamp(-100, 100)).sum::<i32>() / times.len().max(1) as i32;
        let solver = FightSolver::new(false);
        let mut rater = Self { view, weights, work, solver, areas, light, opponents: Vec::new() };

        let mut counts = FastMap::<Id, f32>::default();
        let recruits = |number: usize| view.sides()[number - 1].economy.iter().flat_map(|own| own.recruits.iter());
        for unit in view.units().iter().filter(|unit| view.are_enemies(side, unit.side) && !unit.now.petrified) {
            *counts.entry(unit.type_id().into()).or_default() += 1.0;
        }
        let enemies = (1..=view.sides().len()).filter(|&other| view.are_enemies(side, other));
        enemies.flat_map(recruits).for_each(|kind| *counts.entry(kind.clone()).or_default() += WEIGHT_OF_RECRUITABLE);
        if counts.is_empty() {
            // Nothing is known of the enemies, so they are taken to be like us.
            counts.extend(recruits(side).map(|kind| (kind.clone(), 1.0)));
        }
        counts.sort_by(|_, one, _, other| other.total_cmp(one));
        let opponent = |(kind, count): (Id, f32)| (kind.clone(), rater.fighter(view.new_unit(&kind)), count);
        rater.opponents = counts.into_iter().take(MAX_OPPONENTS).map(opponent).collect();
        rater
    }

    /// A unit with its mean defense on this map. Good cover counts for more, since a unit picks where it stands.
    fn fighter(&self, unit: Unit) -> Fighter {
        let (mut hexes, mut sum) = (0.001, 0.0);
        for ((ground, cost), area) in self.view.map().grounds().iter().zip(costs(self.view, &unit)).zip(&self.areas) {
            let defense = ground.defense(&unit.movetype) as f32;
            let weight = cost.map_or(0.0, |_| area * defense * defense);
            (hexes, sum) = (hexes + weight, sum + weight * defense);
        }
        Fighter::on_board(unit, (sum / hexes).round() as u32, Vec::new())
    }

    /// The hexes that a unit covers in a turn on this map. What it cannot enter counts as a long way round.
    fn speed(&self, unit: &Unit) -> f32 {
        let is_land = |ground: &skirmish_rules::Ground| ground.defense(&unit.movetype) > 0;
        let grounds = self.view.map().grounds().iter().zip(costs(self.view, unit)).zip(&self.areas);
        let (mut hexes, mut moves) = (0.001, 0.001);
        for ((_, cost), area) in grounds.filter(|((ground, _), _)| is_land(ground)) {
            (hexes, moves) = (hexes + area, moves + area * f32::from(cost.unwrap_or(4)));
        }
        unit.moves as f32 * hexes / moves
    }

    /// The shares of their HP that the two lose when the first attacks with its best weapon.
    fn harm(&mut self, units: [&Fighter; 2]) -> [f32; 2] {
        let mut best: Option<[f32; 2]> = None;
        for weapon in 0..units[0].profile().weapons.len() {
            let declared = DeclaredAttack { units, weapon, light: self.light };
            if self.work.is_used_up() || !declared.is_allowed() {
                continue;
            }
            let (now, mut harm) = (units.map(Fighter::start), [0.0; 2]);
            let Some(exchange) = self.solver.unsolved(declared, None) else { continue };
            self.solver.visit_endings(&exchange, now, |role, end, _, chance| {
                let hp = if end.poisoned { (end.hp as f32 - self.weights.poison).max(0.0) } else { end.hp as f32 };
                harm[role] += chance as f32 * (1.0 - hp / now[role].hp.max(1) as f32);
            });
            self.work.spend(WORK_PER_FIGHT + self.solver.last_work() as usize);
            let gain = |harm: [f32; 2]| harm[Role::Defender] - harm[Role::Attacker];
            best = best.filter(|&best| gain(best) >= gain(harm)).or(Some(harm));
        }
        best.unwrap_or_default()
    }

    /// How much a unit is worth in battle, on a scale of gold, and the type against which it does best.
    fn strength(&mut self, unit: &Unit) -> (f32, Option<Id>) {
        let healed = Unit { now: Condition::of(unit), ..unit.clone() };
        let (fighter, opponents) = (self.fighter(healed), std::mem::take(&mut self.opponents));
        let (mut total, mut sum, mut best) = (0.001, 0.0, (f32::MIN, None));
        for (kind, opponent, count) in &opponents {
            let (attacking, defending) = (self.harm([&fighter, opponent]), self.harm([opponent, &fighter]));
            let [dealt, taken] =
                [attacking[1] + defending[0], attacking[0] + defending[1]].map(|own| own.max(0.0) + LEAST_HARM);
            let strength = self.weights.quality * (dealt / taken).ln() + price(opponent.profile()).ln();
            (total, sum) = (total + count, sum + count * strength);
            if strength > best.0 && self.view.units().iter().any(|unit| unit.type_id() == &**kind) {
                best = (strength, Some(kind.clone()));
            }
        }
        self.opponents = opponents;
        ((sum / total).exp() * self.speed(unit).powf(self.weights.speed), best.1)
    }

    /// Each unit that the side to move can get, with its type. The best comes first.
    fn ratings(&mut self) -> Vec<(Rating, Unit)> {
        let view = self.view;
        let Some(economy) = &view.side_to_move().economy else { return Vec::new() };
        let recruits =
            economy.recruits.iter().map(|kind| (kind, view.new_unit(kind))).filter(|(_, unit)| unit.is_known());
        let recruits =
            recruits.map(|(kind, unit)| (Candidate::Recruit(kind.clone()), unit.cost.unwrap_or(0) as i32, unit));
        let recalls = economy.recall_list.iter().enumerate();
        let recalls = recalls.map(|(index, unit)| (Candidate::Recall(index), economy.recall_cost, unit.unit.clone()));
        let mut ratings = Vec::new();
        for (candidate, cost, unit) in recruits.chain(recalls) {
            let (strength, best_against) = self.strength(&unit);
            let rating = f64::from(strength / (cost.max(1) as f32 + TURNS_OF_UPKEEP * unit.level as f32));
            ratings.push((Rating { candidate, cost, rating, best_against }, unit));
        }
        let mean = ratings.iter().map(|(own, _)| own.rating).sum::<f64>() / ratings.len() as f64;
        ratings.iter_mut().for_each(|(own, _)| own.rating /= mean.max(f64::MIN_POSITIVE));
        ratings.sort_by(|(one, _), (other, _)| other.rating.total_cmp(&one.rating));
        ratings
    }

    pub fn rate(&mut self) -> Vec<Rating> {
        self.ratings().into_iter().map(|(rating, _)| rating).collect()
    }

    /// Up to `most` units that the side to move should buy with its gold, the most wanted first.
    pub fn purchases(&mut self, most: usize) -> Vec<Purchase> {
        let (view, side) = (self.view, self.view.side_to_move());
        let (mut gold, mut ratings, mut purchases) =
            (side.economy.as_ref().map_or(0, |own| own.gold), self.ratings(), Vec::new());
        let mut army =
            Vec::from_iter(view.units().iter().filter(|unit| unit.side == side.number).map(|unit| unit.unit.clone()));
        while purchases.len() < most {
            let wanted = |(Rating { rating, .. }, unit): &(Rating, Unit)| {
                let same = army.iter().filter(|other| other.type_name() == unit.type_name()).count();
                *rating as f32 * (1.0 - self.weights.sameness * same as f32 / (army.len() + 1) as f32)
            };
            let affordable = ratings.iter().enumerate().filter(|(_, (own, _))| own.cost <= gold);
            let Some((place, (Rating { candidate, cost, .. }, unit))) =
                affordable.max_by(|one, other| wanted(one.1).total_cmp(&wanted(other.1)))
            else {
                break;
            };
            purchases.push(Purchase { candidate: candidate.clone(), cost: *cost, has_zoc: unit.has_zoc });
            gold = gold.saturating_sub(*cost);
            army.push(unit.clone());
            if matches!(candidate, Candidate::Recall(_)) {
                ratings.remove(place);
            }
        }
        purchases
    }

    /// The best of the types that the unit on a hex can advance to.
    pub fn advancement(&mut self, hex: Hex) -> Option<Id> {
        let view = self.view;
        let rated = view.unit_on(hex)?.advances_to.iter().map(|kind| (self.strength(&view.new_unit(kind)).0, kind));
        rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, kind)| kind.clone())
    }
}
