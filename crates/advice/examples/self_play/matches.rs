//! Matches in which the planner plays both sides.

use crate::Result;
use fastrand::Rng;
use skirmish_advice::{Order, TurnPlan, TurnRequest, Weights, best_turn_by, lead};
use skirmish_game::{Command, Game, MapUnit, View};
use skirmish_import::Save;
use skirmish_rules::{Id, Time};

const MAPS: [&str; 7] = [
    "Den_of_Onis",
    "Hamlets",
    "The_Freelands",
    "Weldyn_Channel",
    "Sablestone_Delta",
    "Fallenstar_Lake",
    "Clearing_Gushes",
];
const TURNS: i32 = 16;
/// A game ends once a side leads by this much gold. A dead leader counts as the same lead.
const DECISIVE: f64 = 120.0;

/// The start of a match on a random map, in which each side has a random faction and leader.
pub fn new_game(folder: &str, random: &mut Rng) -> Result<Game> {
    let rules = skirmish_data::core_rules();
    let map = std::fs::read_to_string(format!("{folder}/2p_{}.map", MAPS[random.usize(..MAPS.len())]))?;
    let mut text = format!("version=1.18.5\n[snapshot]\nturn_at=1\nexperience_modifier=70\nmap_data=\"{map}\"\n");
    text.extend(Time::CYCLE.iter().map(|time| format!("[time]\nlawful_bonus={}\n[/time]\n", time.light())));
    for side in 1..=2 {
        let recruits = &rules.factions[random.usize(..6)].recruits;
        let kinds = recruits.iter().filter_map(|kind| rules.unit(kind)).filter(|kind| kind.level == 1);
        let leader =
            random.choice(Vec::from_iter(kinds.filter_map(|kind| kind.advances_to.first()))).ok_or("No leader")?;
        let is_start = |code: &str| code.trim().starts_with(&format!("{side} "));
        let mut rows = map.lines().filter(|line| line.contains(',')).enumerate();
        let (x, y) = rows.find_map(|(y, row)| Some((row.split(',').position(is_start)?, y))).ok_or("No start")?;
        let recruits = Vec::from_iter(recruits.iter().map(Id::to_string)).join(",");
        text += &format!("[side]\nside={side}\ngold=100\nvillage_gold=2\nrecruit={recruits}\n");
        text += &format!("[unit]\ntype={leader}\ncanrecruit=yes\nx,y={x},{y}\n[/unit]\n[/side]\n");
    }
    Ok(Save::read(format!("{text}[/snapshot]").as_bytes())?.open(skirmish_data::core_catalog())?.game)
}

/// Plays a game with these weights for the two sides, and gives the lead of the first at the end. `on_turn` gets each
/// turn's first view and its commands.
pub fn play(
    mut game: Game,
    weights: [&Weights; 2],
    effort: u32,
    random: &mut Rng,
    on_turn: &mut dyn FnMut((View, Vec<Command>)),
) -> Result<f64> {
    loop {
        let (lead, side) = (lead(&game.view(1)?, 1), game.side_to_move().number);
        if game.turn() > TURNS || lead.abs() > DECISIVE {
            return Ok(lead.clamp(-DECISIVE, DECISIVE));
        }
        let (first_view, mut line) = (game.view(side)?, Vec::new());
        while line.last() != Some(&Command::EndTurn) {
            let view = game.view(side)?;
            let advice =
                best_turn_by(weights[side - 1], &view, &TurnRequest { effort, ..TurnRequest::default() }, &drop)?;
            for command in commands(&view, &advice.plans[0], random) {
                game.play(&command)?;
                line.push(command);
                let is_uncovered =
                    |unit: &MapUnit| unit.side != side && unit.is_uncovered && view.index_at(unit.hex).is_none();
                if game.units().iter().any(is_uncovered) {
                    break;
                }
            }
            let has_leader = |side| game.units().iter().any(|unit| unit.side == side && unit.identity.is_leader);
            if !(has_leader(1) && has_leader(2)) {
                return Ok(if has_leader(1) { DECISIVE } else { -DECISIVE });
            }
        }
        on_turn((first_view, line));
    }
}

/// A plan's commands up to its first fight, or else to the end of the turn.
fn commands(view: &View, plan: &TurnPlan, random: &mut Rng) -> Vec<Command> {
    let mut commands = Vec::new();
    for step in &plan.steps {
        match (step.from, &step.order) {
            (Some(from), &Order::Attack { target, weapon, ref advances_to, .. }) => {
                commands.extend(advances_to.clone().map(|kind| Command::Advance { hex: from, kind }));
                commands.push(Command::AttackWithDice { from, via: step.via, target, weapon, seed: random.u32(..) });
                return commands;
            }
            (_, Order::Recruit(kind)) => {
                let offered = view.scenario().rules.unit(kind).map(|own| own.optional_traits.clone());
                let traits = random.choose_multiple(offered.unwrap_or_default(), 2);
                commands.push(Command::Recruit { kind: kind.clone(), traits, hex: step.via });
            }
            _ => commands.extend(step.command()),
        }
    }
    commands.push(Command::EndTurn);
    commands
}
