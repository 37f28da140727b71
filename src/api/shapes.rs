//! The shapes of the results, as `web/api.d.ts` declares them. Positions count from 1 here, and from 0 in the engine.

use serde::{Serialize, Serializer};
use serde_wasm_bindgen::preserve;
use skirmish_engine::hero::{Battle, Outcome};
use skirmish_engine::wesnoth::{self, Role};
use wasm_bindgen::prelude::*;

/// A battle can last billions of rounds, so its log comes in pages.
const ROUNDS_PER_PAGE: u64 = 10_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Object)]
    type ByHp;

    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> ByHp;

    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &ByHp, hp: u32, chance: f64);
}

/// By number, since serde would make a string of each key, at several times the cost.
fn by_hp<S: Serializer>(outcomes: &[(u32, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    let object = ByHp::new();
    outcomes.iter().for_each(|&(hp, chance)| object.set(hp, chance));
    preserve::serialize(&object, serializer)
}

fn position(index: usize) -> u32 {
    index as u32 + 1
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Round {
    round: f64,
    action: &'static str,
    dealt: f64,
    taken: f64,
    hero_hp: f64,
    monster_hp: f64,
    potions: u32,
}

pub fn battle_log(battle: &Battle, from: u64) -> impl Serialize + use<> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Log {
        answer: String,
        outcome: &'static str,
        round_count: f64,
        rounds: Vec<Round>,
        next: Option<f64>,
    }
    let last = battle.rounds().min(from + ROUNDS_PER_PAGE - 1);
    let rounds = (from..=last).map(|number| battle.round(number)).map(|round| Round {
        round: round.number as f64,
        action: if round.drank { "potion" } else { "attack" },
        dealt: round.dealt,
        taken: round.taken,
        hero_hp: round.hero_hp,
        monster_hp: round.monster_hp,
        potions: round.potions,
    });
    Log {
        answer: battle.answer(),
        outcome: match battle.outcome() {
            Outcome::Victory => "victory",
            Outcome::Defeat => "defeat",
            _ => "stalemate",
        },
        round_count: battle.rounds() as f64,
        rounds: rounds.collect(),
        next: (last < battle.rounds()).then_some((last + 1) as f64),
    }
}

/// Declares a struct with a fate's fields after its own. Serde's `flatten` would go through a slow map.
macro_rules! fate_with {
    ($name:ident { $($field:ident: $type:ty),* }) => {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct $name<'a> {
            $($field: $type,)*
            #[serde(serialize_with = "by_hp")]
            hp: &'a [(u32, f64)],
            dies: f64,
            mean_hp: f64,
            unscathed: f64,
            poisoned: f64,
            slowed: f64,
            petrified: f64,
            advances: f64,
        }

        impl<'a> $name<'a> {
            fn new(fate: &'a wesnoth::Fate, $($field: $type),*) -> Self {
                let wesnoth::Fate { dies, mean_hp, unscathed, poisoned, slowed, petrified, advances, .. } = *fate;
                Self { $($field,)* hp: &fate.hp, dies, mean_hp, unscathed, poisoned, slowed, petrified, advances }
            }
        }
    };
}

fate_with!(Fate {});
fate_with!(Side { weapon: Option<u32>, damage: u32, strikes: u32, to_hit: u32, max_hp: u32, max_xp: Option<u32> });
fate_with!(Attack { killing_blow: f64, kill_so_far: f64 });

pub fn fight(fight: &wesnoth::Fight) -> impl Serialize {
    #[derive(Serialize)]
    struct Fight<'a> {
        attacker: Side<'a>,
        defender: Side<'a>,
    }
    let [attacker, defender] = Role::BOTH.map(|role| {
        let (side, profile) = (fight.side(role), fight.profile(role));
        let weapon = side.weapon.map(position);
        Side::new(&side.fate, weapon, side.damage, side.strikes, side.to_hit, profile.max_hp, profile.max_xp)
    });
    Fight { attacker, defender }
}

pub fn assault(assault: &wesnoth::Assault) -> impl Serialize {
    #[derive(Serialize)]
    struct Assault<'a> {
        kill: f64,
        attackers: Vec<Attack<'a>>,
        defender: Fate<'a>,
    }
    let attackers = assault.attacks.iter().map(|one| Attack::new(&one.fate, one.killing_blow, one.kill_so_far));
    Assault { kill: assault.defender.dies, attackers: attackers.collect(), defender: Fate::new(&assault.defender) }
}

pub fn plan(plan: &wesnoth::Plan) -> impl Serialize {
    #[derive(Serialize)]
    struct Step {
        attacker: u32,
        weapon: u32,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Plan {
        steps: Vec<Step>,
        kill: f64,
        adaptive_kill: f64,
        opening: Step,
    }
    let step = |one: &wesnoth::Move| Step { attacker: position(one.attacker), weapon: position(one.weapon) };
    let steps = plan.steps.iter().map(step).collect();
    Plan { steps, kill: plan.kill, adaptive_kill: plan.adaptive_kill, opening: step(&plan.opening) }
}

pub fn next_turn(turn: &wesnoth::NextTurn) -> impl Serialize {
    #[derive(Serialize)]
    struct NextTurn<'a> {
        attack: Fate<'a>,
        hold: Fate<'a>,
    }
    NextTurn { attack: Fate::new(&turn.attack), hold: Fate::new(&turn.hold) }
}

pub fn matchups(rows: &[Vec<wesnoth::Matchup>]) -> impl Serialize {
    #[derive(Serialize)]
    struct Cell {
        weapon: Option<u32>,
        kill: f64,
        dies: f64,
        dealt: f64,
        taken: f64,
    }
    let cell = |&wesnoth::Matchup { weapon, kill, dies, dealt, taken, .. }: &_| Cell {
        weapon: weapon.map(position),
        kill,
        dies,
        dealt,
        taken,
    };
    rows.iter().map(|row| row.iter().map(cell).collect()).collect::<Vec<Vec<Cell>>>()
}
