//! "If I attack now, do I survive their turn?"

use super::assault::{MAX_ASSAULT, MAX_CONDITIONS, Siege};
use super::bout::Bout;
use super::choice::{Wishes, choose};
use super::condition::{Condition, Spread, fight_xp};
use super::fate::Fate;
use super::fighter::Fighter;
use super::setting::Setting;
use super::too_large;
use super::unit::{Combatant, Unit};
use super::words::{Ability, Terrain, Trait};
use crate::{Job, Pace};
use skirmish_odds::{TooLarge, both};

const REST_HEALING: u32 = 2;
const VILLAGE_HEALING: u32 = 8;
const POISON_DAMAGE: u32 = 8;

/// The attacker's fate at the end of the enemy's turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NextTurn {
    /// If it attacks now. A death in its own attack counts.
    pub attack: Fate,
    /// If it holds back.
    pub hold: Fate,
}

/// The attacker attacks, or holds back. The turn changes. Then the defender, if it can, and each of `enemies`
/// attack it in order.
pub fn next_turn(attacker: &Fighter, defender: &Fighter, enemies: &[Fighter], setting: &Setting) -> Job<NextTurn> {
    let check = || {
        let (me, defender) = (Unit::attacker(attacker, setting)?, Unit::defender(defender, setting)?);
        let enemies = match enemies {
            [] => Vec::new(),
            _ => Unit::armed_list("enemies", enemies, MAX_ASSAULT - 1, setting)?,
        };
        Ok(Turns { me, defender, enemies, now: setting.clone(), later: setting.on_enemy_turn()? })
    };
    let turns = check();
    Job::new(|pace| async move {
        let refuse = |TooLarge| too_large("enemies", "Use fewer enemies, or lower the strikes or the HP.");
        turns?.play(&pace).await.map_err(refuse)
    })
}

struct Turns {
    me: Unit,
    defender: Unit,
    enemies: Vec<Unit>,
    now: Setting,
    later: Setting,
}

impl Turns {
    async fn play(&self, pace: &Pace) -> Result<NextTurn, TooLarge> {
        let enemies: Vec<Combatant> = self.enemies.iter().map(|enemy| begin_turn(enemy.at_start(), false)).collect();
        let mut siege = Siege::new(&self.me, &enemies, &self.later);
        siege.keeps_reply = false;
        // The defender may have advanced by then, so allow for its highest level.
        let levels = (0..).map_while(|promotions| self.defender.stage(promotions)).map(|profile| profile.level);
        siege.most_xp_to_gain += fight_xp(levels.max().unwrap_or(0), true);

        let sides = [self.me.at_start(), self.defender.at_start()];
        let stance = choose(&mut siege.calculator, sides, Wishes::of(sides), self.now.light())?;
        let mut after_attack = Vec::new();
        Bout::new(&stance).fight(&mut siege.calculator, &mut |ends, chance| after_attack.push((ends, chance)))?;
        let held = [([self.me.start, self.defender.start], 1.0)];
        Ok(NextTurn {
            attack: self.enemy_turn(&mut siege, &after_attack, true, &enemies, pace).await?,
            hold: self.enemy_turn(&mut siege, &held, false, &enemies, pace).await?,
        })
    }

    async fn enemy_turn(
        &self,
        siege: &mut Siege<'_>,
        outcomes: &[([Condition; 2], f64)],
        fought: bool,
        enemies: &[Combatant<'_>],
        pace: &Pace,
    ) -> Result<Fate, TooLarge> {
        let mut spread = Spread::default();
        for (done, &([me, defender], reached)) in outcomes.iter().enumerate() {
            // Slow ends with the slowed side's own turn: mine is over, theirs is still to come.
            let me = Condition { slowed: false, ..me };
            siege.attack(begin_turn(self.defender.at(defender), fought), None, me, &mut |[_, me], chance| {
                *spread.entry(me).or_default() += both(reached, chance);
            })?;
            if spread.len() > MAX_CONDITIONS {
                return Err(TooLarge);
            }
            pace.pause(done, outcomes.len()).await;
        }
        Ok(siege.run(enemies, spread, pace).await?.defender)
    }
}

/// Heals or poisons a unit at the start of its side's turn.
fn begin_turn(mut unit: Combatant, fought: bool) -> Combatant {
    if !unit.now.can_fight() {
        return unit;
    }
    let (fighter, profile, now) = (&unit.unit.fighter, unit.profile, &mut unit.now);
    let in_village = fighter.terrain.is_some_and(|ground| ground.has(Terrain::Village));
    let own_healing = match profile.has(Ability::SelfHeal) {
        _ if in_village || profile.has(Ability::Regenerates) => VILLAGE_HEALING,
        true => VILLAGE_HEALING / 2,
        false => 0,
    };
    let rests = profile.traits.has(Trait::Healthy) || fighter.rested && !fought;
    let mut hp = now.hp + if rests { REST_HEALING } else { 0 };
    if !now.poisoned {
        hp += own_healing.max(fighter.healer.heals);
    } else if own_healing > 0 || fighter.healer.cures {
        now.poisoned = false;
    } else if fighter.healer.heals == 0 {
        hp = hp.saturating_sub(POISON_DAMAGE);
    }
    now.hp = hp.clamp(1, now.max_hp);
    unit
}
