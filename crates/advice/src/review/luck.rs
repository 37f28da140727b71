//! What happened in each fight, less what could be expected.

use super::lead::Leads;
use crate::Weights;
use crate::worth::Worth;
use serde::{Deserialize, Serialize};
use skirmish_combat::{DeclaredAttack, FightSolver, Role};
use skirmish_game::{Action, Fight, History, Placed, Problem, Step, View};
use skirmish_rules::{Condition, Reward};

/// The chances of a side's total luck are worked out on a scale with so many steps to either side of 0.
const STEPS: usize = 600;
/// That scale reaches this many standard deviations.
const DEVIATIONS: f64 = 6.0;

/// All of a review that needs no search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// In the order of [`History::fights`].
    pub fights: Vec<FightLuck>,
    /// In the order of [`History::turn_starts`].
    pub turns: Vec<TurnLuck>,
    pub sides: Vec<SideLuck>,
    /// Whether it comes from a save of a game that is still being played.
    pub is_unfinished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FightLuck {
    /// The step of the history in which it was fought.
    pub moment: usize,
    /// The index of its turn in [`Luck::turns`].
    pub turn: usize,
    /// The attacker's side, and the defender's.
    pub sides: [usize; 2],
    /// The gold that the attacker won, less what it could expect.
    pub luck: f64,
    /// The chance of an outcome that lies at least as far to the same side.
    pub rarity: f64,
    /// False if the blows do not fit the board, as when a script took part. Its luck then counts as 0.
    pub is_counted: bool,
}

impl FightLuck {
    /// What its luck is multiplied by for a side: 1 for the attacker's, and -1 for the defender's.
    pub fn sign_for(&self, side: usize) -> Option<f64> {
        self.sides.iter().position(|&own| own == side).map(|role| [1.0, -1.0][role])
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnLuck {
    /// The step of the history with which it begins.
    pub moment: usize,
    pub turn: i32,
    pub side: usize,
    /// The luck of the attacks that were made in it.
    pub luck: f64,
    /// Each side's lead as it begins, in the order of their numbers.
    pub leads: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideLuck {
    pub side: usize,
    /// The sides that are not its enemies, itself among them.
    pub team: Vec<usize>,
    /// Its luck in its own attacks, less that of the attacks against it.
    pub luck: f64,
    /// The standard deviation of the luck that the same fights could have given.
    pub deviation: f64,
    /// The chance that the same fights give luck that lies at least as far to the same side.
    pub rarity: f64,
    /// Its lead when the record ends.
    pub last_lead: f64,
    /// Whether it won, if the game has ended.
    pub has_won: Option<bool>,
}

/// The luck that each outcome of a fight would be for its attacker, with its chance.
type Outcomes = Vec<(f64, f64)>;

pub fn review_luck(history: &History) -> Result<Luck, Problem> {
    let view_at = |moment: usize| history.view_of(&history.game_at(moment).ok_or(Problem::NoSuchMoment)?, None);
    let leads_at = |moment: usize| {
        let view = view_at(moment)?;
        let leads = Leads::new(&view, &history.steps()[..=moment]);
        Ok::<_, Problem>(Vec::from_iter(view.sides().iter().map(|side| leads.of(side.number))))
    };
    let (mut all, mut outcomes) = (Luck { is_unfinished: history.viewer().is_some(), ..Luck::default() }, Vec::new());
    for (moment, step) in history.steps().iter().enumerate() {
        if step.action == Action::TurnBegins {
            let (turn, side, leads) = (step.turn(), step.side(), leads_at(moment)?);
            all.turns.push(TurnLuck { moment, turn, side, luck: 0.0, leads });
        } else if let Action::Fight(fight) = &step.action {
            let counted = luck_of(fight, &view_at(moment.saturating_sub(1))?, &history.steps()[..moment]);
            let (is_counted, (luck, own)) = (counted.is_some(), counted.unwrap_or((0.0, vec![(0.0, 1.0)])));
            let (turn, rarity) = (all.turns.len().saturating_sub(1), tail(own.iter().copied(), luck));
            all.fights.push(FightLuck { moment, turn, sides: fight.sides, luck, rarity, is_counted });
            all.turns.last_mut().into_iter().for_each(|turn| turn.luck += luck);
            outcomes.push(own);
        }
    }

    let Some((moment, last)) = history.steps().iter().enumerate().next_back() else { return Ok(all) };
    let winners = if let Action::End { winners } = &last.action { &winners[..] } else { &[] };
    let last_view = view_at(moment)?;
    for (side, last_lead) in (1..).zip(leads_at(moment)?) {
        let own: Vec<_> = all
            .fights
            .iter()
            .zip(&outcomes)
            .filter_map(|(fight, own)| Some((fight.sign_for(side)?, fight.luck, own)))
            .collect();
        let luck = own.iter().fold(0.0, |sum, (sign, luck, _)| sum + sign * luck);
        let variance = own.iter().flat_map(|&(.., outcomes)| outcomes).map(|(luck, chance)| chance * luck * luck);
        let deviation = variance.sum::<f64>().sqrt();
        let rarity =
            if deviation > 0.0 { rarity(own.iter().map(|&(sign, _, own)| (sign, own)), luck, deviation) } else { 1.0 };
        let has_won = (!winners.is_empty()).then(|| winners.contains(&side));
        let team = last_view.sides().iter().map(|own| own.number).filter(|&own| !last_view.are_enemies(side, own));
        all.sides.push(SideLuck { side, team: team.collect(), luck, deviation, rarity, last_lead, has_won });
    }
    Ok(all)
}

/// The luck of a fight that starts from this board, and all that it could have been.
fn luck_of(fight: &Fight, view: &View, earlier: &[Step]) -> Option<(f64, Outcomes)> {
    let (weights, units) = (&Weights::TUNED, [view.unit_on(fight.hexes[0])?, view.unit_on(fight.hexes[1])?]);
    let situation = view.situation(units.map(Placed::in_place));
    let fighters = situation.fighters(units.map(|unit| &unit.unit));
    let declared = DeclaredAttack { units: fighters.each_ref(), weapon: fight.weapon, light: situation.light };
    let mut solver = FightSolver::new(view.scenario().reduced_rng);
    let exchange = solver.unsolved(Some(declared).filter(DeclaredAttack::is_allowed)?, fight.reply)?;

    let (mut blows, mut fits) = (fight.blows.iter(), true);
    let played = exchange.play(|strike| {
        let blow = blows.next().filter(|blow| (blow.by, blow.to_hit) == (strike.by, strike.to_hit));
        fits &= blow.is_some_and(|blow| blow.dealt.is_none_or(|dealt| dealt == strike.damage.min(strike.target_hp)));
        blow.is_some_and(|blow| blow.dealt.is_some())
    });
    (fits && blows.next().is_none()).then_some(())?;

    let (worths, leads) = (units.map(|unit| Worth::of(view, unit, weights)), Leads::new(view, earlier));
    let defeats = units.map(|unit| if view.must_survive(unit) { leads.cost_of_defeat(unit.side) as f32 } else { 0.0 });
    let gain = |wounds: [Condition; 2]| {
        let [attacker, defender] = Role::BOTH.map(|role| {
            let reward =
                Reward::new(units[role].borrowed(), units[role.other()].borrowed(), wounds[role.other()].is_dead());
            // An attacker is slowed only until its turn ends.
            let now = Condition { slowed: wounds[role].slowed && role == Role::Defender, ..wounds[role] };
            match now.is_dead() {
                true => -defeats[role],
                false => worths[role].at(reward.apply(now), weights),
            }
        });
        f64::from(attacker - defender)
    };
    let gains: Outcomes =
        solver.endings_of(&exchange)?.into_iter().map(|(wounds, chance)| (gain(wounds), chance)).collect();
    let expected: f64 = gains.iter().map(|(gain, chance)| gain * chance).sum();
    Some((gain(played) - expected, gains.into_iter().map(|(gain, chance)| (gain - expected, chance)).collect()))
}

/// The chance of a value that lies at least as far from 0 as this one, and to the same side.
fn tail(chances: impl Iterator<Item = (f64, f64)>, value: f64) -> f64 {
    let is_as_far = |&(own, _): &(f64, f64)| (own - value) * value.signum() > -1e-9;
    chances.filter(is_as_far).map(|(_, chance)| chance).sum::<f64>().min(1.0)
}

/// How rare a total is among all that some fights could have given. Each fight comes with the sign of its luck.
fn rarity<'a>(fights: impl Iterator<Item = (f64, &'a Outcomes)>, total: f64, deviation: f64) -> f64 {
    let step = (DEVIATIONS * deviation).max(1.5 * total.abs()) / STEPS as f64;
    let mut chances = vec![0.0; 2 * STEPS + 1];
    chances[STEPS] = 1.0;
    for (sign, outcomes) in fights {
        // An outcome that falls between two steps is shared between them, which keeps the mean.
        let mut shifts = std::collections::BTreeMap::<i64, f64>::new();
        for &(luck, chance) in outcomes {
            let steps = sign * luck / step;
            *shifts.entry(steps.floor() as i64).or_default() += chance * (1.0 - (steps - steps.floor()));
            *shifts.entry(steps.floor() as i64 + 1).or_default() += chance * (steps - steps.floor());
        }
        let mut next = vec![0.0; chances.len()];
        for (shift, chance) in shifts {
            for (place, before) in (0_i64..).zip(&chances) {
                next[place.saturating_add(shift).clamp(0, 2 * STEPS as i64) as usize] += chance * before;
            }
        }
        chances = next;
    }
    // The values are shifted by one step, so that the tail includes the total's own step.
    let values = (-(STEPS as i64)..).map(|place| (place as f64 + total.signum()) * step);
    tail(values.zip(chances), total)
}
