//! The weapons that the game's dialog would choose.
//!
//! The game judges by its own prediction, so this module follows that prediction, faults and all.
//! Nothing here reaches the figures that Skirmish reports.

use super::bout::Stance;
use super::condition::fight_xp;
use super::unit::Combatant;
use skirmish_odds::{Calculator, Duel, Goal, Role, TooLarge, Totals};

const POISON_DAMAGE: f64 = 8.0;
/// A difference that the game takes for none.
const MARGIN: f64 = 0.01;

/// What the request asks of each side's weapon.
#[derive(Clone, Copy, Default)]
pub(super) struct Wishes {
    pub weapon: Option<usize>,
    /// Holds only where that weapon has the attack's range.
    pub reply: Option<usize>,
}

impl Wishes {
    pub fn of([attacker, defender]: [Combatant; 2]) -> Self {
        Self { weapon: attacker.profile.chosen_weapon, reply: defender.profile.chosen_weapon }
    }
}

/// One side's prospects, as the game predicts them.
#[derive(Clone, Copy)]
struct Prospect {
    dies: f64,
    mean_hp: f64,
    poisoned: f64,
}

impl Prospect {
    #[inline(always)]
    fn worth(&self) -> f64 {
        self.mean_hp - if self.poisoned > 0.0 { POISON_DAMAGE * (self.poisoned - self.dies) } else { 0.0 }
    }
}

type Forecast = [Prospect; 2];

/// The attacker must have a weapon.
pub(super) fn choose<'a>(
    calculator: &mut Calculator,
    sides: [Combatant<'a>; 2],
    wishes: Wishes,
    light: i32,
) -> Result<Stance<'a>, TooLarge> {
    let count = sides[Role::Attacker].profile.weapons.len();
    let mut best: Option<Candidate> = None;
    for weapon in wishes.weapon.map_or(0..count, |weapon| weapon..weapon + 1) {
        let candidate = with_reply(calculator, &sides, weapon, wishes.reply, light)?;
        offer(&mut best, candidate, Role::Attacker, calculator)?;
    }
    Ok(best.expect("the attacker has a weapon").stance)
}

/// A pair of weapons, forecast only if it has a rival.
struct Candidate<'a> {
    stance: Stance<'a>,
    forecast: Option<Forecast>,
}

fn with_reply<'a>(
    calculator: &mut Calculator,
    sides: &[Combatant<'a>; 2],
    weapon: usize,
    wish: Option<usize>,
    light: i32,
) -> Result<Candidate<'a>, TooLarge> {
    let candidate = |reply| Candidate { stance: Stance::new(*sides, weapon, reply, light), forecast: None };
    let range = sides[Role::Attacker].profile.weapons[weapon].attack_range();
    let replies = &sides[Role::Defender].profile.weapons[..];
    let reaches = |reply: usize| replies[reply].range.unwrap_or(range) == range;
    if wish.is_some_and(reaches) {
        return Ok(candidate(wish));
    }
    let mut best = None;
    for reply in 0..replies.len() {
        if reaches(reply) {
            offer(&mut best, candidate(Some(reply)), Role::Defender, calculator)?;
        }
    }
    Ok(best.unwrap_or_else(|| candidate(None)))
}

/// The comparison is not transitive, so candidates meet the incumbent one by one, in listed order.
fn offer<'a>(
    best: &mut Option<Candidate<'a>>,
    mut challenger: Candidate<'a>,
    judge: Role,
    calculator: &mut Calculator,
) -> Result<(), TooLarge> {
    if let Some(incumbent) = best
        && !is_better(challenger.forecast(calculator)?, incumbent.forecast(calculator)?, judge)
    {
        return Ok(());
    }
    *best = Some(challenger);
    Ok(())
}

impl Candidate<'_> {
    fn forecast(&mut self, calculator: &mut Calculator) -> Result<&Forecast, TooLarge> {
        match &mut self.forecast {
            Some(known) => Ok(known),
            unknown => Ok(unknown.insert(predict(&self.stance, calculator)?)),
        }
    }
}

fn is_better(new: &Forecast, old: &Forecast, me: Role) -> bool {
    let enemy = me.other();
    let caution = if me == Role::Attacker { 0.5 } else { 1.0 };
    let in_kills = new[enemy].dies - old[enemy].dies - caution * (new[me].dies - old[me].dies);
    let in_trade = caution * (new[me].worth() - old[me].worth()) - (new[enemy].worth() - old[enemy].worth());
    match (in_kills.abs() > MARGIN, in_trade.abs() > MARGIN) {
        (true, _) => in_kills > 0.0,
        (false, true) => in_trade > 0.0,
        // Rounding noise must not break an exact tie.
        (false, false) => new[enemy].mean_hp < old[enemy].mean_hp * (1.0 - 1e-12),
    }
}

/// Whether the game takes its short cut, which treats a kill as independent of the killer's wounds.
pub(super) fn is_single_exchange(duel: &Duel) -> bool {
    duel.rounds == 1
        && duel.sides.iter().all(|side| side.strikes <= 1 && !(side.drains || side.slows || side.petrifies))
}

fn predict(stance: &Stance, calculator: &mut Calculator) -> Result<Forecast, TooLarge> {
    let duel = stance.duel();
    let totals = calculator.totals(&duel, Goal::GamePrediction)?;
    let prospect = |role: Role| {
        let (now, enemy) = (stance.sides[role].now, role.other());
        let Totals { dies, lives, was_hit, mean_hp, hp_at_kill, .. } = totals[role];
        let (lacking, level) =
            (now.max_xp.unwrap_or(u32::MAX).saturating_sub(now.xp), stance.sides[enemy].profile.level);
        let (kills, full) = (totals[enemy].dies, f64::from(now.max_hp));
        let exposed = match (now.poisoned, duel.sides[enemy].poisons) {
            (true, _) => 1.0,
            (false, true) => was_hit,
            (false, false) => 0.0,
        };
        let (mean_hp, poisoned) = if fight_xp(level, false) >= lacking {
            (lives * full, 0.0)
        } else if fight_xp(level, true) >= lacking && lives > 0.0 {
            let share = kills / lives;
            let healed = if is_single_exchange(&duel) { mean_hp * share } else { hp_at_kill };
            (mean_hp - healed + kills * full, exposed - (exposed - dies).max(0.0) * share)
        } else {
            (mean_hp, exposed)
        };
        Prospect { dies, mean_hp, poisoned }
    };
    Ok([prospect(Role::Attacker), prospect(Role::Defender)])
}
