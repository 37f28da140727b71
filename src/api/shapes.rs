//! The shapes of the results, as `web/api.d.ts` declares them. Positions count from 1 here, and from 0 in the engine.

use super::record::{Record, position};
use js_sys::Array;
use serde::Serialize;
use skirmish_engine::hero::{Battle, Outcome};
use skirmish_engine::wesnoth::{self, Role};
use wasm_bindgen::prelude::*;

/// A battle can last billions of rounds, so its log comes in pages.
const ROUNDS_PER_PAGE: u64 = 10_000;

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

pub fn fight(fight: &wesnoth::Fight) -> JsValue {
    let (result, [attacker, defender]) = (Record::new(), Role::BOTH.map(|role| Record::side(fight, role)));
    result.set_attacker(attacker);
    result.set_defender(defender);
    result.into()
}

pub fn assault(assault: &wesnoth::Assault) -> impl Serialize {
    #[derive(Serialize)]
    struct Assault {
        kill: f64,
        attackers: Vec<Record>,
        defender: Record,
    }
    let attackers = assault.attacks.iter().map(Record::attack).collect();
    Assault { kill: assault.defender.dies, attackers, defender: Record::new().with_fate(&assault.defender) }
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
    struct NextTurn {
        attack: Record,
        hold: Record,
    }
    NextTurn { attack: Record::new().with_fate(&turn.attack), hold: Record::new().with_fate(&turn.hold) }
}

pub fn matchups(rows: &[Vec<wesnoth::Matchup>]) -> JsValue {
    rows.iter().map(|row| row.iter().map(Record::matchup).collect::<Array>()).collect::<Array>().into()
}
