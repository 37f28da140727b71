//! The attacker's chance to survive the enemy's next turn, if it attacks now and if it holds back.

use crate::assault::{MAX_ASSAULT, MAX_CONDITIONS, UnderAttack, attack};
use crate::choice::ChosenWeapons;
use crate::fate::{Fate, FateSum};
use crate::fighter::{Combatant, Distribution, Fighter, in_list};
use crate::plan::{AttackTable, MAX_PLAN, Step, deadliest};
use crate::rules::{Condition, fight_xp};
use crate::spec::{EnemyOrder, FighterSpec, Setting, SettingKey};
use crate::{FastMap, Job, JobHandle, Result, Ruleset, too_large};
use serde::{Deserialize, Serialize};
use skirmish_odds::{TooLarge, both};
use skirmish_text::{Excess, Problem};

/// The attacker's fate at the end of the enemy's turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NextTurn {
    /// Its fate if it attacks now. A death in its own attack counts.
    pub attack: Fate,
    /// Its fate if it holds back.
    pub hold: Fate,
    /// The order in which the enemies attack if it holds back. The defender is 0, and the others count from 1.
    pub order_if_held: Vec<usize>,
}

/// Works out the attacker's fate after the enemy's turn, both if it attacks now and if it holds back.
///
/// In that turn the defender, if it can, and each of `enemies` attack it. They come in that order, or in the order that
/// is likeliest to kill once they have seen how its attack went.
pub fn next_turn(
    rules: &Ruleset,
    fighters: [&FighterSpec; 2],
    enemies: &[FighterSpec],
    setting: &Setting,
) -> Job<NextTurn> {
    let turns = Turns::new(rules, fighters, enemies, setting);
    Job::new(|handle| async move {
        let turns = turns?;
        turns.play(&handle).await.map_err(|TooLarge| match turns.enemies[..] {
            [] => crate::fight::refuse(&turns.fighters),
            _ => too_large("enemies", Excess::Enemies),
        })
    })
}

struct Turns {
    fighters: [Fighter; 2],
    enemies: Vec<Fighter>,
    now: Setting,
    later: Setting,
}

/// How the attacker's own turn can end: for each condition of the defender, those of the attacker.
type Outcomes = FastMap<Condition, Distribution>;

impl Turns {
    fn new(rules: &Ruleset, fighters: [&FighterSpec; 2], enemies: &[FighterSpec], setting: &Setting) -> Result<Self> {
        let fighters = Fighter::pair(fighters, rules, setting)?;
        let enemies = match enemies {
            [] => Vec::new(),
            _ => Fighter::list("enemies", enemies, MAX_ASSAULT - 1, rules, setting)?,
        };
        for (index, enemy) in enemies.iter().enumerate().filter(|(_, enemy)| !enemy.at_start().can_hatch()) {
            enemy.check_armed().map_err(|error| in_list(error, "enemies", index))?;
        }
        if setting.enemy_order == EnemyOrder::Worst && enemies.len() >= MAX_PLAN {
            return Err(Problem::TooManyToOrder { most: MAX_PLAN }.at("enemies"));
        }
        let later = if setting.time_passes { setting.a_turn_later(SettingKey::TimePasses)? } else { *setting };
        Ok(Self { fighters, enemies, now: *setting, later })
    }

    async fn play(&self, handle: &JobHandle) -> Result<NextTurn, TooLarge> {
        let [me, defender] = &self.fighters;
        let enemies: Vec<Combatant> =
            self.enemies.iter().map(|enemy| enemy.at_start().begin_turn(enemy.spec.rested)).collect();
        let mut under_attack = UnderAttack::new(me, &enemies, &self.later);
        under_attack.keeps_reply = false;
        // The defender may have advanced by then, so allow for its highest level.
        let levels = defender.unit.promotions().map(|profile| profile.level).chain([defender.unit.level]);
        under_attack.most_xp_to_gain += fight_xp(levels.max().unwrap_or(0), true);

        let outcomes = |has_rested: bool| {
            move |outcomes: &mut Outcomes, [mine, theirs]: [Condition; 2], chance: f64| {
                let theirs = defender.at(theirs).begin_turn(has_rested).now.without_history();
                // Slow ends with the slowed side's own turn. The attacker's turn is over, and the defender's is still
                // to come.
                *outcomes.entry(theirs).or_default().entry(Condition { slowed: false, ..mine }).or_default() += chance;
            }
        };
        let (mut attacked, mut held, sides) =
            (Outcomes::default(), Outcomes::default(), [me.at_start(), defender.at_start()]);
        let mut add = |ends, chance| outcomes(false)(&mut attacked, ends, chance);
        attack(&mut under_attack.calculator, &sides, ChosenWeapons::of(&sides), self.now.light(), &mut add).await?;
        outcomes(defender.spec.rested)(&mut held, [me.start(), defender.start()], 1.0);

        let mut turn =
            EnemyTurn { under_attack, me, defender, enemies, table: AttackTable::default(), order: Vec::new() };
        let is_searched = self.now.enemy_order == EnemyOrder::Worst;
        let (attack, hold) =
            (turn.play(attacked, is_searched, handle).await?, turn.play(held, is_searched, handle).await?);
        Ok(NextTurn { attack, hold, order_if_held: turn.order })
    }
}

struct EnemyTurn<'a> {
    under_attack: UnderAttack<'a>,
    me: &'a Fighter,
    defender: &'a Fighter,
    enemies: Vec<Combatant<'a>>,
    table: AttackTable,
    /// The order in which the enemies attacked in the last outcome that was played.
    order: Vec<usize>,
}

impl EnemyTurn<'_> {
    async fn play(&mut self, outcomes: Outcomes, is_searched: bool, handle: &JobHandle) -> Result<Fate, TooLarge> {
        // The defender's chosen weapon is its reply, and does not bind it on its own turn.
        let listed = self.enemies.iter().map(|enemy| enemy.chosen_weapon());
        let listed: Vec<Step> =
            [None].into_iter().chain(listed).enumerate().map(|(attacker, weapon)| Step { attacker, weapon }).collect();
        let (mut ended, mut as_listed, count) = (Distribution::default(), Vec::new(), outcomes.len());
        self.order = (0..listed.len()).collect();
        for (done, (defender, distribution)) in outcomes.into_iter().enumerate() {
            handle.report(done, count);
            let attackers = [&[self.defender.at(defender)], &self.enemies[..]].concat();
            if is_searched {
                self.table.list_moves(&attackers, &listed, true);
                self.table.forget(0);
            }
            for (start, reached) in distribution {
                let mut better = None;
                if self.table.moves.len() > 1 && start.can_fight() {
                    self.table.explore(&mut self.under_attack, &attackers, start, None).await?;
                    better = deadliest(&self.table, &listed, &mut self.under_attack.calculator.budget).await?;
                }
                let Some((steps, _)) = better else {
                    as_listed.push(([attackers[0], self.me.at(start)], reached));
                    continue;
                };
                let mut own = Distribution::from_iter([(start, 1.0)]);
                for step in &steps {
                    self.under_attack.strike(attackers[step.attacker], step.weapon, &mut own).await?;
                }
                self.order = steps.iter().map(|step| step.attacker).collect();
                merge(&mut ended, own, reached)?;
            }
        }
        // The defender comes first, so once it has struck, the outcomes need no longer be told apart.
        let mut replied = self.under_attack.attack_in_each(&as_listed).await?;
        for &enemy in &self.enemies {
            self.under_attack.strike(enemy, enemy.chosen_weapon(), &mut replied).await?;
        }
        merge(&mut ended, replied, 1.0)?;
        Ok(FateSum::of(&ended))
    }
}

fn merge(sum: &mut Distribution, part: Distribution, weight: f64) -> Result<(), TooLarge> {
    part.into_iter().for_each(|(end, chance)| *sum.entry(end).or_default() += both(weight, chance));
    if sum.len() > MAX_CONDITIONS { Err(TooLarge) } else { Ok(()) }
}
