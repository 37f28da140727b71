//! The weapons that the game's dialog would choose.
//!
//! The game judges by its own prediction, so this module follows that prediction, faults and all.
//! Nothing here reaches the figures that Skirmish reports.

use crate::context::FightContext;
use crate::fighter::Combatant;
use crate::rules::Reward;
use crate::rules::{POISON_DAMAGE, Quantity};
use skirmish_odds::{Calculator, Duel, Goal, Role, TooLarge, Totals};

/// The game treats a smaller difference than this as none.
const MARGIN: f64 = 0.01;

/// The weapons that the request chose, by index. The game's choice fills in whichever is missing.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChosenWeapons {
    pub weapon: Option<usize>,
    /// The defender's weapon. It is used only if it has the attack's range.
    pub reply: Option<usize>,
}

impl ChosenWeapons {
    pub fn of([attacker, defender]: &[Combatant; 2]) -> Self {
        Self { weapon: attacker.chosen_weapon(), reply: defender.chosen_weapon() }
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
        self.mean_hp - if self.poisoned > 0.0 { f64::from(POISON_DAMAGE) * (self.poisoned - self.dies) } else { 0.0 }
    }
}

type Forecast = [Prospect; 2];

/// A pair of weapons, by index.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub weapon: usize,
    pub reply: Option<usize>,
    /// The fight's totals, if it had to be predicted and the game's prediction is right.
    pub true_totals: Option<[Totals; 2]>,
}

/// Chooses the attacker's weapon and the defender's reply as the game does. The attacker must have a weapon.
///
/// The game's comparison is not transitive, so each candidate is compared with the best so far, in the listed order.
pub(crate) async fn choose(
    calculator: &mut Calculator,
    sides: &[Combatant<'_>; 2],
    chosen: ChosenWeapons,
    light: i32,
) -> Result<Choice, TooLarge> {
    let [attacks, answers] = [&sides[0].profile.weapons, &sides[1].profile.weapons];
    let weapons = chosen.weapon.map_or(0..attacks.len(), |weapon| weapon..weapon + 1);
    let may_disable = attacks.iter().chain(answers).any(|weapon| weapon.changes(Quantity::Disable))
        || sides.iter().any(|side| side.changed_quantities().has(Quantity::Disable));
    let may_attack = |weapon: usize| !(attacks[weapon].never_attacks || may_disable && is_barred(sides, weapon));
    let mut best: Option<(Choice, Forecast)> = None;
    for weapon in weapons.clone() {
        // A unit that has no usable weapon still gets an answer, as does a request for an unusable one.
        if !may_attack(weapon) && weapons.clone().any(may_attack) {
            continue;
        }
        let reaches = |&reply: &usize| can_answer(sides, weapon, reply, may_disable);
        let mut replies =
            chosen.reply.filter(reaches).map_or(0..answers.len(), |reply| reply..reply + 1).filter(reaches);
        let (mut reply, mut next_reply) = (replies.next(), replies.next());
        if weapons.len() == 1 && next_reply.is_none() {
            return Ok(Choice { weapon, reply, true_totals: None });
        }
        let mut best_reply = None;
        loop {
            let mut duel = FightContext::new(sides, weapon, reply, light).duel();
            // The game predicts as if no unit had more HP than its maximum.
            let is_cut = duel.sides.iter().any(|side| side.hp > side.max_hp);
            duel.sides.iter_mut().for_each(|side| side.hp = side.hp.min(side.max_hp));
            let totals = match calculator.totals_at_once(&duel, Goal::GamePrediction)? {
                Some(totals) => totals,
                None => calculator.totals(&duel, Goal::GamePrediction).await?,
            };
            let forecast =
                [predict(sides, &duel, &totals, Role::Attacker), predict(sides, &duel, &totals, Role::Defender)];
            if best_reply.as_ref().is_none_or(|(_, old)| is_better(&forecast, old, Role::Defender)) {
                let true_totals = (!is_cut && calculator.is_predicted_truly(&duel)).then_some(totals);
                best_reply = Some((Choice { weapon, reply, true_totals }, forecast));
            }
            (reply, next_reply) = (next_reply, replies.next());
            if reply.is_none() {
                break;
            }
        }
        if best.as_ref().zip(best_reply.as_ref()).is_none_or(|((_, old), (_, new))| is_better(new, old, Role::Attacker))
        {
            best = best_reply;
        }
    }
    Ok(best.expect("the attacker has a weapon").0)
}

#[inline(always)]
fn can_answer(sides: &[Combatant; 2], weapon: usize, reply: usize, may_disable: bool) -> bool {
    let answer = &sides[1].profile.weapons[reply];
    answer.answers(&sides[0].profile.weapons[weapon].range)
        && !answer.never_answers
        && !(may_disable && FightContext::new(sides, weapon, Some(reply), 0).is_disabled(Role::Defender))
}

/// Whether a special disables the attacker's weapon. If any reply does so, the defender is taken to choose that one.
pub(crate) fn is_barred(sides: &[Combatant; 2], weapon: usize) -> bool {
    let disables = |reply| FightContext::new(sides, weapon, reply, 0).is_disabled(Role::Attacker);
    let mut replies =
        (0..sides[1].profile.weapons.len()).filter(|&reply| can_answer(sides, weapon, reply, true)).peekable();
    if replies.peek().is_none() { disables(None) } else { replies.map(Some).any(disables) }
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

/// Whether the game predicts this fight by its shortcut, which treats a kill as independent of the killer's wounds.
pub(crate) fn is_single_exchange(duel: &Duel) -> bool {
    duel.rounds == 1
        && duel.sides.iter().all(|side| side.strikes <= 1 && !(side.heals_itself() || side.slows || side.petrifies))
}

#[inline]
fn predict(sides: &[Combatant; 2], duel: &Duel, totals: &[Totals; 2], role: Role) -> Prospect {
    let (now, enemy) = (&sides[role].now, role.other());
    let Totals { dies, lives, was_hit, mean_hp, hp_at_kill, .. } = totals[role];
    let advances = |killed| Reward::can_advance(sides[role].unit(), sides[enemy].unit(), killed);
    let (kills, full) = (totals[enemy].dies, f64::from(now.max_hp));
    let exposed = match (now.poisoned, duel.sides[enemy].poisons) {
        (true, _) => 1.0,
        (false, true) => was_hit,
        (false, false) => 0.0,
    };
    let (mean_hp, poisoned) = if advances(false) {
        (lives * full, 0.0)
    } else if advances(true) && lives > 0.0 {
        let share = kills / lives;
        let healed = if is_single_exchange(duel) { mean_hp * share } else { hp_at_kill };
        (mean_hp - healed + kills * full, exposed - (exposed - dies).max(0.0) * share)
    } else {
        (mean_hp, exposed)
    };
    Prospect { dies, mean_hp, poisoned }
}
