//! Tables of every attacker against every defender.

use crate::choice::{ChosenWeapons, choose};
use crate::context::FightContext;
use crate::fate::settled;
use crate::fighter::{Combatant, Fighter};
use crate::rules::Reward;
use crate::spec::{FighterSpec, Setting};
use crate::to_the_death::{DeathChances, play};
use crate::{Job, Result, Ruleset, too_large};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Goal, Role, TooLarge, Totals};
use skirmish_text::Excess;

/// The most fighters on either side of [`matchups`].
pub const MAX_MATCHUPS: usize = crate::rules::MAX_GROUP;
/// The most cells of [`duels`], each of which can take as long as a whole request. It is enough for any two eras.
const MAX_DUELS: usize = 16_000;

/// One attacker against one defender, in brief. An unarmed attacker has no weapon and zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    /// The index of the attacker's weapon.
    pub weapon: Option<usize>,
    /// The chance that the defender dies.
    pub kill: f64,
    /// The chance that the attacker dies.
    pub dies: f64,
    /// The mean HP that the attacker's strikes remove.
    pub dealt: f64,
    /// The mean HP that the defender's strikes remove.
    pub taken: f64,
    /// The mean HP that the attacker and the defender lose overall, after drain, feeding and advancing.
    pub net_loss: [f64; 2],
}

fn check(rules: &Ruleset, [attackers, defenders]: [&[FighterSpec]; 2], setting: &Setting) -> Result<[Vec<Fighter>; 2]> {
    Ok([
        Fighter::list("attackers", attackers, MAX_MATCHUPS, rules, setting)?,
        Fighter::list("defenders", defenders, MAX_MATCHUPS, rules, setting)?,
    ])
}

/// Works out one attack of each attacker on each defender. The result has a row for each attacker.
pub fn matchups(rules: &Ruleset, sides: [&[FighterSpec]; 2], setting: &Setting) -> Job<Vec<Vec<Matchup>>> {
    let (units, setting) = (check(rules, sides, setting), *setting);
    Job::new(|handle| async move {
        let ([attackers, defenders], mut calculator) = (units?, Calculator::new(setting.reduced_rng));
        let mut rows = Vec::with_capacity(attackers.len());
        for attacker in &attackers {
            handle.report(rows.len(), attackers.len());
            let row = row(&mut calculator, attacker, &defenders, setting.light()).await;
            rows.push(row.map_err(|TooLarge| too_large("attackers", Excess::Fighters))?);
        }
        Ok(rows)
    })
}

pub(crate) async fn row(
    calculator: &mut Calculator,
    attacker: &Fighter,
    defenders: &[Fighter],
    light: i32,
) -> Result<Vec<Matchup>, TooLarge> {
    if !attacker.at_start().can_attack() {
        return Ok(vec![Matchup::default(); defenders.len()]);
    }
    let mut cells = Vec::with_capacity(defenders.len());
    for defender in defenders {
        let sides = [attacker.at_start(), defender.at_start()];
        let choice = choose(calculator, &sides, ChosenWeapons::of(&sides), light).await?;
        let totals = match choice.true_totals {
            Some(totals) => totals,
            None => {
                calculator
                    .totals(&FightContext::new(&sides, choice.weapon, choice.reply, light).duel(), Goal::Damage)
                    .await?
            }
        };
        let [me, enemy] = &totals;
        cells.push(Matchup {
            weapon: Some(choice.weapon),
            kill: settled(enemy.dies, enemy.lives),
            dies: settled(me.dies, me.lives),
            dealt: enemy.removed,
            taken: me.removed,
            net_loss: [net_loss(&sides, &totals, Role::Attacker), net_loss(&sides, &totals, Role::Defender)],
        });
        calculator.budget.pause_if_due().await;
    }
    Ok(cells)
}

#[inline]
fn net_loss(sides: &[Combatant; 2], totals: &[Totals; 2], role: Role) -> f64 {
    let (me, enemy, own, kills) = (sides[role], sides[role.other()], &totals[role], totals[role.other()].dies);
    let mut mean_hp = own.mean_hp;
    if kills > 0.0 || Reward::can_advance(me.unit(), enemy.unit(), false) {
        let mean = |killed, chance, hp| Reward::new(me.unit(), enemy.unit(), killed).mean_hp(chance, hp);
        mean_hp = mean(true, kills, own.hp_at_kill) + mean(false, own.lives - kills, own.mean_hp - own.hp_at_kill);
    }
    f64::from(me.now.hp) - mean_hp
}

/// Works out a fight to the death for each pair of [`matchups`]. The attacker has the first turn, even without a
/// weapon.
pub fn duels(rules: &Ruleset, sides: [&[FighterSpec]; 2], setting: &Setting) -> Job<Vec<Vec<DeathChances>>> {
    let (units, setting) = (check(rules, sides, setting), *setting);
    Job::new(|handle| async move {
        let ([attackers, defenders], mut calculator) = (units?, Calculator::new(setting.reduced_rng));
        let (mut rows, count) = (Vec::new(), attackers.len() * defenders.len());
        if count > MAX_DUELS {
            return Err(too_large("attackers", Excess::Duels { most: MAX_DUELS }));
        }
        for attacker in &attackers {
            let mut row = Vec::new();
            for defender in &defenders {
                handle.report(rows.len() * defenders.len() + row.len(), count);
                calculator.budget.renew();
                row.push(play([attacker, defender], setting, &mut calculator, None).await?.end);
            }
            rows.push(row);
        }
        Ok(rows)
    })
}
