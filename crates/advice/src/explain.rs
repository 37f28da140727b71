//! Turns the search's orders into steps, each with its reason and its figures.

use crate::ambushes::order_against_ambushes;
use crate::judge::Judge;
use crate::orders::Orders;
use crate::recruits::Rater;
use crate::reply::Aim;
use crate::{Candidate, Order, Reason, Terms, TurnPlan, TurnStep};
use skirmish_combat::AttackSummariser;
use skirmish_game::Hex;
use skirmish_rules::{Notes, Reward};

/// Values that differ by less gold than this are the same.
const SAME: f64 = 1e-3;
/// A unit is a screen if the reply would cost this much more gold without it.
const SCREENING: f64 = 1.0;
/// A unit retreats if its move lowers its chance to die by this much.
const RETREATING: f32 = 0.02;

pub struct Explainer<'a, 'b> {
    pub judge: &'b mut Judge<'a>,
    /// Each actor's danger if no unit does anything.
    dangers_if_passing: Vec<f32>,
    /// What could not be modelled of the plans' attacks.
    pub notes: Notes,
}

impl<'a, 'b> Explainer<'a, 'b> {
    /// It comes with the plan that does nothing, which the other plans' reasons are measured against.
    pub fn new(judge: &'b mut Judge<'a>) -> Option<(Self, TurnPlan)> {
        let orders = Orders::passing(judge.setup);
        let sequence = judge.sequence(&orders)?;
        let mut explainer = Self { judge, dangers_if_passing: Vec::new(), notes: Notes::new() };
        let (plan, dangers_if_passing) = explainer.figures(&orders, &sequence, false)?;
        Some((Self { dangers_if_passing, ..explainer }, plan))
    }

    /// A plan without its steps, and each actor's danger.
    fn figures(&mut self, orders: &Orders, sequence: &[usize], may_recruit: bool) -> Option<(TurnPlan, Vec<f32>)> {
        let (setup, judge) = (self.judge.setup, &mut *self.judge);
        let terms = judge.play(orders, sequence, may_recruit)?;
        judge.begin_reply(None);
        let dangers: Vec<f32> =
            judge.targets.clone().into_iter().map(|target| judge.danger(target, Aim::Kill)).collect();
        let terms = judge.answer(orders, terms, None);
        let essential = || setup.actors.iter().zip(&dangers).filter(|(actor, _)| actor.must_survive);
        let endangered = essential().filter(|&(_, &danger)| danger > 0.0).max_by(|one, other| one.1.total_cmp(other.1));
        let plan = TurnPlan {
            steps: Vec::new(),
            value: terms.sum(),
            terms,
            kills: orders.targets().into_iter().map(|unit| f64::from(judge.dies(judge.fates[unit]))).sum(),
            deaths: judge.targets.iter().map(|target| f64::from(judge.dies(target.fate))).sum(),
            defeat: 1.0 - essential().map(|(_, &danger)| 1.0 - f64::from(danger)).product::<f64>(),
            victory: judge.victory().into(),
            endangered: endangered.map(|(actor, _)| actor.start),
        };
        Some((plan, dangers))
    }

    pub fn plan(&mut self, orders: &Orders) -> Option<TurnPlan> {
        let setup = self.judge.setup;
        let sequence = self.with_moves_last(orders)?;
        let screens = self.screens(orders, &sequence);
        let (mut plan, dangers) = self.figures(orders, &sequence, true)?;
        let mut attacks = 0;
        for (place, &actor) in sequence.iter().enumerate() {
            if self.judge.leaves_keep == Some(actor) {
                plan.steps.extend(self.recruits());
            }
            let (unit, via) = (&setup.view.units()[setup.actors[actor].unit], orders.place(setup, actor).hex);
            let later = &sequence[place + 1..];
            let (order, reason) = if orders.choices[actor].attack.is_some() {
                attacks += 1;
                self.attack(orders, actor, attacks - 1, later)?
            } else if via != unit.hex {
                (Order::Move, self.reason(orders, actor, later, screens[actor], dangers[actor]))
            } else if (unit.moves_left > 0 || unit.attacks_left > 0) && !unit.now.petrified {
                (Order::Stay, self.reason(orders, actor, later, screens[actor], dangers[actor]))
            } else {
                continue;
            };
            plan.steps.push(TurnStep { from: Some(unit.hex), via, order, reason, danger: dangers[actor].into() });
        }
        if self.judge.leaves_keep.is_none() {
            plan.steps.extend(self.recruits());
        }
        Some(plan)
    }

    /// The actors in an order in which each move comes after as many attacks as it can without harm.
    fn with_moves_last(&mut self, orders: &Orders) -> Option<Vec<usize>> {
        let setup = self.judge.setup;
        let mut sequence = self.judge.sequence(orders)?;
        let value = self.judge.judge(orders, &sequence)?.sum();
        let attacks = |actor: usize| orders.choices[actor].attack.is_some();
        let mut is_as_good = |tried: &[usize]| {
            self.judge.judge(orders, tried).is_some_and(|terms| terms.sum() > value - SAME)
                && orders.are_ways_open(setup, tried)
        };
        for place in (0..sequence.len()).rev() {
            let actor = sequence[place];
            let free = sequence[place + 1..].iter().take_while(|&&other| orders.waits_for(setup, other) != Some(actor));
            let ends = Vec::from_iter(
                (place + 1..=place + free.count()).filter(|&end| !attacks(actor) && attacks(sequence[end])),
            );
            for end in ends.into_iter().rev().take_while(|_| !setup.work.is_used_up()) {
                let mut tried = sequence.clone();
                tried[place..=end].rotate_left(1);
                if is_as_good(&tried) {
                    sequence = tried;
                    break;
                }
            }
        }
        let (mut tried, last_attack) = (sequence.clone(), sequence.iter().rposition(|&actor| attacks(actor)));
        order_against_ambushes(setup, orders, &mut tried[last_attack.map_or(0, |place| place + 1)..]);
        // A leader that leaves its keep may find fewer hexes to recruit on in the new order.
        Some(if is_as_good(&tried) { tried } else { sequence })
    }

    /// For each actor, whether it shields others from the reply.
    fn screens(&mut self, orders: &Orders, sequence: &[usize]) -> Vec<bool> {
        let setup = self.judge.setup;
        let mut harm = |absent| {
            let terms = self.judge.play(orders, sequence, true)?;
            let Terms { reply, game, villages, .. } = self.judge.answer(orders, terms, absent);
            Some(-(reply + game + villages))
        };
        let with_all = harm(None);
        let is_screen = |actor: usize| {
            orders.choices[actor].attack.is_none()
                && !setup.enemies.hindered[orders.place(setup, actor).hex].is_empty()
                && !setup.work.is_used_up()
                && harm(Some(actor)).zip(with_all).is_some_and(|(without, with)| without > with + SCREENING)
        };
        (0..sequence.len()).map(is_screen).collect()
    }

    /// The attack with this index among those of the plan.
    fn attack(&mut self, orders: &Orders, actor: usize, index: usize, later: &[usize]) -> Option<(Order, Reason)> {
        let (judge, setup) = (&*self.judge, self.judge.setup);
        let (view, (attack, fate), target) = (setup.view, judge.attacks[index], orders.choices[actor].target()?);
        let (pairing, weapon) = (judge.fights.pairings.get(attack.pairing), attack.weapon.into());
        let [attacker, defender] = [setup.actors[actor].unit, target].map(|unit| &view.units()[unit]);
        let mut summariser = AttackSummariser::new(view.scenario().reduced_rng);
        let sides = summariser.attack(pairing.fighters.each_ref(), weapon, pairing.situation.light)?;
        self.notes.extend(pairing.situation.notes.iter().cloned());

        let kill = f64::from(judge.dies(fate));
        let may_advance = Reward::can_advance(attacker.borrowed(), defender.borrowed(), kill > 0.0);
        let rater = may_advance.then(|| Rater::new(view, attacker.side, setup.weights, setup.work));
        let advances_to = rater.and_then(|mut rater| rater.advancement(attacker.hex));
        let reason = match later.iter().any(|&other| orders.choices[other].target() == Some(target)) {
            _ if kill > 0.5 => Reason::Kill,
            true => Reason::Weaken,
            false => Reason::Trade,
        };
        Some((Order::Attack { target: defender.hex, weapon, sides, kill, advances_to }, reason))
    }

    /// Why a unit that does not attack ends where it does.
    fn reason(&self, orders: &Orders, actor: usize, later: &[usize], is_screen: bool, danger: f32) -> Reason {
        let (judge, setup) = (&*self.judge, self.judge.setup);
        let (view, own, place) = (setup.view, &setup.actors[actor], orders.place(setup, actor));
        let (unit, moves) = (&view.units()[own.unit], place.hex != own.start);
        let is_hurt =
            |unit: usize| view.units()[unit].now.hp < view.units()[unit].now.max_hp || view.units()[unit].now.poisoned;
        let is_before_attack = later.iter().any(|&other| orders.choices[other].attack.is_some());
        let is_beside = |other: &usize| orders.place(setup, *other).hex.distance(place.hex) == 1;
        let makes_room = later.iter().any(|&other| orders.waits_for(setup, other) == Some(actor));
        let heals = judge.is_healer[own.unit];
        let is_healed_there = view.ground(place.hex).is_some_and(|ground| ground.heals > 0)
            || (0..orders.choices.len()).filter(is_beside).any(|other| judge.is_healer[setup.actors[other].unit]);
        let was_as_near =
            |(village, worth): (Hex, f32)| own.places[0].prospects.iter().any(|old| old.0 == village && old.1 >= worth);

        let reasons = [
            (is_before_attack && !makes_room, Reason::Support),
            (place.village > 0.0, Reason::TakeVillage),
            (unit.identity.is_leader && setup.castles.contains_key(&place.hex), Reason::Keep),
            (is_hurt(own.unit) && is_healed_there, Reason::GetHealed),
            (setup.exposed_villages.contains(&place.hex), Reason::HoldVillage),
            (is_screen, Reason::Screen),
            (moves && danger + RETREATING < self.dangers_if_passing[actor], Reason::Retreat),
            (
                heals && (0..orders.choices.len()).filter(is_beside).any(|other| is_hurt(setup.actors[other].unit)),
                Reason::HealOthers,
            ),
            (is_before_attack, Reason::MakeRoom),
            (moves && judge.errands[actor].is_some_and(|errand| !was_as_near(errand)), Reason::HeadForVillage),
            (moves && unit.identity.is_leader && place.position > 0.0 && !setup.castles.is_empty(), Reason::Keep),
            (moves && self.is_nearer_to_enemies(own.start, place.hex), Reason::Approach),
            (moves && !setup.enemies.hindered[own.start].is_empty(), Reason::Retreat),
        ];
        reasons.into_iter().find(|&(holds, _)| holds).map_or(Reason::Hold, |(_, reason)| reason)
    }

    fn is_nearer_to_enemies(&self, from: Hex, to: Hex) -> bool {
        let view = self.judge.setup.view;
        let enemies = view.units().iter().filter(|unit| view.side_to_move().is_enemy_of(unit.side));
        let distance = |hex| enemies.clone().map(|unit| unit.hex.distance(hex)).min();
        distance(to).zip(distance(from)).is_none_or(|(after, before)| after < before)
    }

    fn recruits(&self) -> Vec<TurnStep> {
        let mut recalled: Vec<usize> = Vec::new();
        let steps = self.judge.recruits.iter().map(|&(via, purchase)| {
            let order = match purchase.candidate {
                Candidate::Recruit(ref kind) => Order::Recruit(kind.clone()),
                Candidate::Recall(index) => {
                    recalled.push(index);
                    Order::Recall(index - recalled.iter().filter(|&&earlier| earlier < index).count())
                }
            };
            TurnStep { from: None, via, order, reason: Reason::Reinforce, danger: 0.0 }
        });
        steps.collect()
    }
}
