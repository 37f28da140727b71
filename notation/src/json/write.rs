//! The shapes of the results. Positions count from 1 here, and from 0 in the engine.

use serde::{Serialize, Serializer};
use skirmish_engine::hero::{Battle, Outcome};
use skirmish_engine::wesnoth::{self, Role};

/// A battle can last billions of rounds, so its log comes in pages.
const ROUNDS_PER_PAGE: u64 = 10_000;

fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Round {
    round: u64,
    action: &'static str,
    dealt: f64,
    taken: f64,
    hero_hp: f64,
    monster_hp: f64,
    potions: u32,
}

pub fn battle_log(battle: &Battle, from: u64) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Log {
        answer: String,
        outcome: &'static str,
        round_count: u64,
        rounds: Vec<Round>,
        next: Option<u64>,
    }
    let last = battle.rounds().min(from + ROUNDS_PER_PAGE - 1);
    let rounds = (from..=last).map(|number| battle.round(number)).map(|round| Round {
        round: round.number,
        action: if round.drank { "potion" } else { "attack" },
        dealt: round.dealt,
        taken: round.taken,
        hero_hp: round.hero_hp,
        monster_hp: round.monster_hp,
        potions: round.potions,
    });
    to_text(&Log {
        answer: battle.answer(),
        outcome: match battle.outcome() {
            Outcome::Victory => "victory",
            Outcome::Defeat => "defeat",
            _ => "stalemate",
        },
        round_count: battle.rounds(),
        rounds: rounds.collect(),
        next: (last < battle.rounds()).then_some(last + 1),
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fate<'a> {
    #[serde(flatten)]
    extra: Option<Extra>,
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

/// What a fight or an assault adds to a fate.
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Extra {
    Side { weapon: Option<usize>, damage: u32, strikes: u32, to_hit: u32, max_hp: u32, max_xp: Option<u32> },
    Attack { killing_blow: f64, kill_so_far: f64 },
}

fn by_hp<S: Serializer>(outcomes: &[(u32, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(outcomes.iter().copied())
}

fn fate(fate: &wesnoth::Fate, extra: Option<Extra>) -> Fate<'_> {
    let wesnoth::Fate { dies, mean_hp, unscathed, poisoned, slowed, petrified, advances, .. } = *fate;
    Fate { extra, hp: &fate.hp, dies, mean_hp, unscathed, poisoned, slowed, petrified, advances }
}

pub fn fight(fight: &wesnoth::Fight) -> String {
    #[derive(Serialize)]
    struct Fight<'a> {
        attacker: Fate<'a>,
        defender: Fate<'a>,
    }
    let [attacker, defender] = Role::BOTH.map(|role| {
        let (side, profile) = (fight.side(role), fight.profile(role));
        let numbers = Extra::Side {
            weapon: side.weapon.map(|index| index + 1),
            damage: side.damage,
            strikes: side.strikes,
            to_hit: side.to_hit,
            max_hp: profile.max_hp,
            max_xp: profile.max_xp,
        };
        fate(&side.fate, Some(numbers))
    });
    to_text(&Fight { attacker, defender })
}

pub fn assault(assault: &wesnoth::Assault) -> String {
    #[derive(Serialize)]
    struct Assault<'a> {
        kill: f64,
        attackers: Vec<Fate<'a>>,
        defender: Fate<'a>,
    }
    let attackers = assault.attacks.iter().map(|attack| {
        fate(&attack.fate, Some(Extra::Attack { killing_blow: attack.killing_blow, kill_so_far: attack.kill_so_far }))
    });
    to_text(&Assault {
        kill: assault.defender.dies,
        attackers: attackers.collect(),
        defender: fate(&assault.defender, None),
    })
}

pub fn plan(plan: &wesnoth::Plan) -> String {
    #[derive(Serialize)]
    struct Step {
        attacker: usize,
        weapon: usize,
    }
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Plan {
        steps: Vec<Step>,
        kill: f64,
        adaptive_kill: f64,
        opening: Step,
    }
    let step = |one: &wesnoth::Move| Step { attacker: one.attacker + 1, weapon: one.weapon + 1 };
    let steps = plan.steps.iter().map(step).collect();
    to_text(&Plan { steps, kill: plan.kill, adaptive_kill: plan.adaptive_kill, opening: step(&plan.opening) })
}

pub fn next_turn(turn: &wesnoth::NextTurn) -> String {
    #[derive(Serialize)]
    struct NextTurn<'a> {
        attack: Fate<'a>,
        hold: Fate<'a>,
    }
    to_text(&NextTurn { attack: fate(&turn.attack, None), hold: fate(&turn.hold, None) })
}

pub fn matchups(rows: &[Vec<wesnoth::Matchup>]) -> String {
    #[derive(Serialize)]
    struct Cell {
        weapon: Option<usize>,
        kill: f64,
        dies: f64,
        dealt: f64,
        taken: f64,
    }
    let cell = |&wesnoth::Matchup { weapon, kill, dies, dealt, taken, .. }: &_| Cell {
        weapon: weapon.map(|index| index + 1),
        kill,
        dies,
        dealt,
        taken,
    };
    to_text(&rows.iter().map(|row| row.iter().map(cell).collect()).collect::<Vec<Vec<Cell>>>())
}
