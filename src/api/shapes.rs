//! The shapes of the results, as `web/api.d.ts` declares them. Positions count from 1 here, and from 0 in the engine.

use super::edge;
use js_sys::Array;
use serde::Serialize;
use skirmish_engine::hero::{Battle, Outcome};
use skirmish_engine::wesnoth::{self, Fate, Role};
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

fn position(index: usize) -> u32 {
    index as u32 + 1
}

/// One by one: for so few, wasm's bulk copy is far slower.
fn put(out: &mut Vec<f64>, numbers: &[f64]) {
    for &number in numbers {
        out.push(number);
    }
}

/// The order of these numbers is the one in which `edge.js` reads them.
fn write_fate(fate: &Fate, out: &mut Vec<f64>) {
    out.push(fate.hp.len() as f64);
    // Highest first, so that the object sizes its store once.
    for &(hp, chance) in fate.hp.iter().rev() {
        put(out, &[hp.into(), chance]);
    }
    put(out, &[fate.dies, fate.mean_hp, fate.unscathed, fate.poisoned, fate.slowed, fate.petrified, fate.advances]);
}

pub fn fight(fight: &wesnoth::Fight) -> JsValue {
    let mut out = Vec::with_capacity(64);
    for role in Role::BOTH {
        let (side, profile) = (fight.side(role), fight.profile(role));
        write_fate(&side.fate, &mut out);
        for number in [
            side.weapon.map_or(0, position),
            side.damage,
            side.strikes,
            side.to_hit,
            profile.max_hp,
            profile.max_xp.unwrap_or(0),
        ] {
            out.push(number.into());
        }
    }
    edge::read_fight(&out)
}

pub fn assault(assault: &wesnoth::Assault) -> JsValue {
    let mut out = Vec::new();
    write_fate(&assault.defender, &mut out);
    out.push(assault.attacks.len() as f64);
    for attack in &assault.attacks {
        write_fate(&attack.fate, &mut out);
        put(&mut out, &[attack.killing_blow, attack.kill_so_far]);
    }
    edge::read_assault(&out)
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

pub fn next_turn(turn: &wesnoth::NextTurn) -> JsValue {
    let mut out = Vec::new();
    write_fate(&turn.attack, &mut out);
    write_fate(&turn.hold, &mut out);
    edge::read_next_turn(&out)
}

pub fn matchups(rows: &[Vec<wesnoth::Matchup>]) -> JsValue {
    let row = |cells: &Vec<wesnoth::Matchup>| {
        let mut out = Vec::with_capacity(5 * cells.len());
        for cell in cells {
            put(&mut out, &[cell.weapon.map_or(0, position).into(), cell.kill, cell.dies, cell.dealt, cell.taken]);
        }
        edge::read_matchup_row(&out)
    };
    rows.iter().map(row).collect::<Array>().into()
}
