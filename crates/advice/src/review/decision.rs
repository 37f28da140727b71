//! Judges what a side did between two things that it could not foresee: a roll, or an enemy coming into sight.
//!
//! The best plan from there is compared with the best plan that starts as the side did. Both are valued before any
//! dice, so neither the roll nor what the side did about it changes the judgement.

use super::lead::Leads;
use crate::changes::{Changes, Restriction};
use crate::explain::Explainer;
use crate::judge::{Begun, Judge};
use crate::options::{Options, options};
use crate::orders::{Choice, Orders};
use crate::reply::Blocker;
use crate::search::{Found, Search};
use crate::setup::TurnSetup;
use crate::work::{MILLISECOND, Work};
use crate::{TurnPlan, Weights};
use serde::{Deserialize, Serialize};
use skirmish_game::{Hex, MapUnit, Step, View};

const FIRST_WORK: u64 = 20 * MILLISECOND;
/// Where the first searches differ by more gold than this, both are repeated with more work.
const DOUBTFUL: f64 = 3.0;
const SECOND_WORK: u64 = 80 * MILLISECOND;
/// A plan has missed a kill if its expected kills are this far below the better plan's.
const MISSED_KILLS: f64 = 0.4;

/// What ends a decision.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Attack {
        via: Hex,
        target: Hex,
        weapon: usize,
    },
    /// The side has learnt something new, and its turn goes on.
    NewInformation,
    EndOfTurn,
}

pub struct Decision<'a> {
    /// The side's view at the start, and just before the ending.
    pub views: [&'a View; 2],
    /// Where each move started and ended, in their order.
    pub moves: &'a [[Hex; 2]],
    pub ending: Ending,
    /// The steps of the game before it, as far as they are known.
    pub earlier: &'a [Step],
}

/// The main way in which a plan falls short of a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mistake {
    /// It leaves a unit that must survive in more danger.
    ExposedLeader,
    MissedKill,
    /// It has an attack that costs more than it gains.
    BadTrade,
    /// It leaves units where the reply hurts them more.
    ExposedUnits,
    /// It deals less damage than it could.
    WeakAttack,
    Villages,
    UnspentGold,
    /// It leaves units further from healing, from villages or from the enemies.
    Position,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// The gold by which `played` falls short of `better`. It is never negative.
    pub lost: f64,
    pub mistake: Mistake,
    /// What the side did, and the best way found to go on from there.
    pub played: TurnPlan,
    pub better: TurnPlan,
}

impl Decision<'_> {
    /// Gives `None` if no plan can say what the side did, as when two units have swapped their hexes.
    pub fn judge(&self) -> Option<Judgement> {
        let work = Work::new(2 * (FIRST_WORK + SECOND_WORK));
        let setup = TurnSetup::new(self.views[0], &[], &Weights::TUNED, &work).ok()?;
        let mut judge = Judge::new(&setup);
        let all = options(&mut judge).ok()?;
        let (orders, begun) = self.as_orders(&setup)?;
        let left = self.options_left(&setup, &all, &orders, &begun);
        left.iter().all(|own| !own.ranked.is_empty()).then_some(())?;

        let mut search = |options: &[Options], begun: Option<&Begun>, starts: Vec<Orders>, work| {
            judge.begun = begun.cloned();
            let random = fastrand::Rng::with_seed(work);
            Search { judge: &mut judge, options, random, on_progress: &drop }.best(starts, Restriction::None, work)
        };
        let changes = |options| Changes { setup: &setup, options, restriction: Restriction::None };
        let (mut best, mut played) = (Orders::passing(&setup), orders.clone());
        let mut found: Option<[Found; 2]> = None;
        for work in [FIRST_WORK, SECOND_WORK] {
            if found.as_ref().is_none_or(|[best, played]| best.value > played.value + DOUBTFUL) {
                let starts = changes(&all).first_guess().into_iter().chain([best, played.clone()]).collect();
                let better = search(&all, None, starts, work)?;
                let starts = vec![changes(&left).nearest_to(&better.orders, &orders), played];
                let own = search(&left, Some(&begun), starts, work)?;
                (best, played) = (better.orders.clone(), own.orders.clone());
                found = Some([better, own]);
            }
        }

        judge.begun = None;
        let (mut explainer, _) = Explainer::new(&mut judge)?;
        let better = explainer.plan(&best)?;
        explainer.judge.begun = Some(begun);
        let played = explainer.plan(&played)?;
        let shortfalls = self.shortfalls(&played, &better);
        let (lost, mistake) = (
            shortfalls.iter().map(|&(gold, _)| gold).sum::<f64>(),
            shortfalls.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))?.1,
        );
        Some(match better.value > played.value && lost > 0.0 {
            true => Judgement { lost, mistake, played, better },
            false => Judgement { lost: 0.0, mistake, better: played.clone(), played },
        })
    }

    /// What the side did, as orders in which all other units stay.
    fn as_orders(&self, setup: &TurnSetup) -> Option<(Orders, Begun)> {
        let ([before, after], mut orders) = (self.views, Orders::passing(setup));
        let mut hexes = Vec::from_iter(setup.actors.iter().map(|actor| actor.start));
        for &[from, to] in self.moves {
            // A unit that was recruited in this turn is no actor, and cannot move.
            *hexes.iter_mut().find(|hex| **hex == from)? = to;
        }
        for (index, (actor, &hex)) in setup.actors.iter().zip(&hexes).enumerate() {
            let attack = match self.ending {
                Ending::Attack { via, target, weapon } if via == hex => Some((before.index_at(target)?, weapon as u8)),
                _ => None,
            };
            orders.set(index, Choice { place: actor.places.iter().position(|place| place.hex == hex)?, attack });
        }
        let is_new = |unit: &&MapUnit| unit.side == after.side_to_move().number && !hexes.contains(&unit.hex);
        let recruits = after.units().iter().filter(is_new).map(|unit| Blocker { hex: unit.hex, has_zoc: unit.has_zoc });
        let [gold_before, gold] = self.views.map(|view| view.side_to_move().economy.as_ref().map_or(0, |own| own.gold));
        let begun = Begun {
            has_acted: orders.choices.iter().map(|&choice| choice != Choice::default()).collect(),
            recruits: recruits.collect(),
            spent: gold_before.saturating_sub(gold).max(0),
            gold: if self.ending == Ending::EndOfTurn { 0 } else { gold },
        };
        Some((orders, begun))
    }

    /// The options that each unit still has after what the side did.
    fn options_left(&self, setup: &TurnSetup, all: &[Options], orders: &Orders, begun: &Begun) -> Vec<Options> {
        let ([before, after], actors) = (self.views, setup.actors.iter().zip(all).enumerate());
        let left = actors.map(|(index, (actor, options))| {
            let (played, hex) = (orders.choices[index], orders.place(setup, index).hex);
            let is_done = self.ending == Ending::EndOfTurn || played.attack.is_some();
            let reach = after.unit_on(hex).filter(|_| played.place > 0 && !is_done).map(|unit| {
                before.budget.renew();
                before.scene().changed(&[(actor.start, None), (hex, Some(unit))]).reach(unit)
            });
            let is_left = |&&(choice, _): &&(Choice, f32)| {
                let goal = actor.places[choice.place].hex;
                let is_open = begun.recruits.iter().all(|recruit| recruit.hex != goal)
                    && reach.as_ref().is_none_or(|reach| reach.passed().any(|own| own == goal));
                choice == played || !is_done && is_open
            };
            Options {
                ranked: options.ranked.iter().filter(is_left).copied().collect(),
                is_engaged: options.is_engaged && !is_done,
            }
        });
        left.collect()
    }

    /// The gold by which one plan falls short of another in each respect.
    fn shortfalls(&self, played: &TurnPlan, better: &TurnPlan) -> [(f64, Mistake); 7] {
        let (ours, best) = (played.terms, better.terms);
        let attacks = best.dealt + best.taken - ours.dealt - ours.taken;
        let has_attacked = matches!(self.ending, Ending::Attack { .. });
        let of_attacks = match better.kills - played.kills > MISSED_KILLS {
            true => Mistake::MissedKill,
            false if has_attacked && best.taken - ours.taken > best.dealt - ours.dealt => Mistake::BadTrade,
            false => Mistake::WeakAttack,
        };
        let of_reply = if has_attacked && ours.dealt > best.dealt { Mistake::BadTrade } else { Mistake::ExposedUnits };
        // The planner gives victory and defeat fixed weights. A review replaces them with amounts that follow the lead.
        let (weights, side) = (&Weights::TUNED, self.views[0].side_to_move().number);
        let leads = Leads::new(self.views[0], self.earlier);
        let victory = better.victory - played.victory;
        let defeat = (best.game - ours.game - f64::from(weights.victory) * victory) / f64::from(weights.defeat);
        [
            (best.position + best.healing - ours.position - ours.healing, Mistake::Position),
            (best.recruits - ours.recruits, Mistake::UnspentGold),
            (best.villages - ours.villages, Mistake::Villages),
            (best.reply - ours.reply, of_reply),
            (attacks, of_attacks),
            (victory * leads.worth_of_victory(side), Mistake::MissedKill),
            (defeat * leads.cost_of_defeat(side), Mistake::ExposedLeader),
        ]
    }
}
