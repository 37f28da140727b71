//! The shapes of the functions' results. Positions count from 1 here, and from 0 in the engine.
//!
//! `web/results.d.ts` is generated from these types.

use serde::{Serialize, Serializer};
use skirmish_combat::{self as combat, Role};
use skirmish_hero::{self as hero, Battle};

/// A battle can last billions of rounds, so its log comes in pages.
const ROUNDS_PER_PAGE: u64 = 10_000;

macro_rules! shapes {
    ($($shape:item)+) => {
        $(
            #[derive(Serialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
            #[serde(rename_all = "camelCase")]
            $shape
        )+
    };
}

shapes! {
    pub enum Action { Attack, Potion }

    pub enum Outcome { Victory, Defeat, Stalemate }

    pub struct Round {
        #[cfg_attr(test, ts(type = "number"))]
        round: u64,
        action: Action,
        dealt: f64,
        taken: f64,
        hero_hp: f64,
        monster_hp: f64,
        potions: u32,
    }

    pub struct BattleLog {
        answer: String,
        outcome: Outcome,
        #[cfg_attr(test, ts(type = "number"))]
        round_count: u64,
        /// Up to 10,000 rounds.
        rounds: Vec<Round>,
        /// The `from` that gives the following rounds, or null after the last.
        #[cfg_attr(test, ts(type = "number | null"))]
        next: Option<u64>,
    }

    /// How a unit ends. Chances run from 0 to 1, and are 0 or 1 only when that is exact.
    pub struct Fate {
        /// The chance of every possible final HP.
        #[serde(serialize_with = "as_map")]
        #[cfg_attr(test, ts(type = "Record<string, number>"))]
        hp: Vec<(u32, f64)>,
        dies: f64,
        mean_hp: f64,
        unscathed: f64,
        poisoned: f64,
        slowed: f64,
        petrified: f64,
        advances: f64,
    }

    pub struct Side {
        #[serde(flatten)]
        fate: Fate,
        weapon: Option<usize>,
        damage: u32,
        strikes: u32,
        to_hit: u32,
        max_hp: u32,
        max_xp: Option<u32>,
    }

    pub struct Fight { attacker: Side, defender: Side }

    pub struct Attack {
        #[serde(flatten)]
        fate: Fate,
        killing_blow: f64,
        kill_so_far: f64,
    }

    pub struct Assault { kill: f64, attackers: Vec<Attack>, defender: Fate }

    pub struct Step { attacker: usize, weapon: usize }

    pub struct Plan { steps: Vec<Step>, kill: f64, adaptive_kill: f64, opening: Step }

    pub struct Matchup { weapon: Option<usize>, kill: f64, dies: f64, dealt: f64, taken: f64 }

    pub struct NextTurn { attack: Fate, hold: Fate }

    /// The chances that the defender, and the attacker, are dead.
    pub struct Toll { kill: f64, dies: f64 }

    pub struct ToTheDeath {
        kill: f64,
        dies: f64,
        /// By the end of each turn.
        turns: Vec<Toll>,
    }
}

fn as_map<S: Serializer>(pairs: &[(u32, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl BattleLog {
    pub fn new(battle: &Battle, from: u64) -> Self {
        let last = battle.rounds().min(from + ROUNDS_PER_PAGE - 1);
        let rounds = (from..=last).map(|number| battle.round(number)).map(|round| Round {
            round: round.number,
            action: if round.drank { Action::Potion } else { Action::Attack },
            dealt: round.dealt,
            taken: round.taken,
            hero_hp: round.hero_hp,
            monster_hp: round.monster_hp,
            potions: round.potions,
        });
        Self {
            answer: battle.answer(),
            outcome: match battle.outcome() {
                hero::Outcome::Victory => Outcome::Victory,
                hero::Outcome::Defeat => Outcome::Defeat,
                hero::Outcome::Stalemate => Outcome::Stalemate,
            },
            round_count: battle.rounds(),
            rounds: rounds.collect(),
            next: (last < battle.rounds()).then_some(last + 1),
        }
    }
}

impl From<combat::Fate> for Fate {
    fn from(fate: combat::Fate) -> Self {
        let combat::Fate { hp, dies, mean_hp, unscathed, poisoned, slowed, petrified, advances, .. } = fate;
        Self { hp, dies, mean_hp, unscathed, poisoned, slowed, petrified, advances }
    }
}

impl From<combat::Fight> for Fight {
    fn from(fight: combat::Fight) -> Self {
        let [attacker, defender] = Role::BOTH.map(|role| {
            let (side, profile) = (fight.side(role), fight.unit(role).profile());
            Side {
                fate: side.fate.clone().into(),
                weapon: side.weapon.map(|index| index + 1),
                damage: side.damage,
                strikes: side.strikes,
                to_hit: side.to_hit,
                max_hp: profile.max_hp,
                max_xp: profile.max_xp,
            }
        });
        Self { attacker, defender }
    }
}

impl From<combat::Assault> for Assault {
    fn from(assault: combat::Assault) -> Self {
        let attack = |combat::Attack { fate, killing_blow, kill_so_far, .. }| Attack {
            fate: fate.into(),
            killing_blow,
            kill_so_far,
        };
        Self {
            kill: assault.defender.dies,
            attackers: assault.attacks.into_iter().map(attack).collect(),
            defender: assault.defender.into(),
        }
    }
}

impl From<combat::Plan> for Plan {
    fn from(plan: combat::Plan) -> Self {
        let step = |one: &combat::Move| Step { attacker: one.attacker + 1, weapon: one.weapon + 1 };
        let steps = plan.steps.iter().map(step).collect();
        Self { steps, kill: plan.kill, adaptive_kill: plan.adaptive_kill, opening: step(&plan.opening) }
    }
}

impl From<&combat::Matchup> for Matchup {
    fn from(&combat::Matchup { weapon, kill, dies, dealt, taken, .. }: &combat::Matchup) -> Self {
        Self { weapon: weapon.map(|index| index + 1), kill, dies, dealt, taken }
    }
}

impl From<combat::NextTurn> for NextTurn {
    fn from(turn: combat::NextTurn) -> Self {
        Self { attack: turn.attack.into(), hold: turn.hold.into() }
    }
}

impl From<combat::ToTheDeath> for ToTheDeath {
    fn from(combat::ToTheDeath { end, turns }: combat::ToTheDeath) -> Self {
        let turns = turns.into_iter().map(|combat::DeathChances { kill, dies }| Toll { kill, dies }).collect();
        Self { kill: end.kill, dies: end.dies, turns }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use skirmish_typescript::{assert_declared, declaration};

    #[test]
    fn the_declared_types_are_these() {
        let declarations = [
            declaration::<Action>(),
            declaration::<Outcome>(),
            declaration::<Round>(),
            declaration::<BattleLog>(),
            declaration::<Fate>(),
            declaration::<Side>(),
            declaration::<Fight>(),
            declaration::<Attack>(),
            declaration::<Assault>(),
            declaration::<Step>(),
            declaration::<Plan>(),
            declaration::<Matchup>(),
            declaration::<NextTurn>(),
            declaration::<Toll>(),
            declaration::<ToTheDeath>(),
        ];
        assert_declared("web/results.d.ts", "crates/notation/src/json/results.rs", &declarations);
    }
}
