//! Lets the planner play itself with two sets of weights, to find the better one.
//!
//! `self_play MAPS GAMES EFFORT CHANGES...`, where `MAPS` is the game's folder `data/multiplayer/maps`. Each of
//! `CHANGES` is a trial such as `reply=0.6,alive=0.4`, whose weights play against the tuned ones. Each map and faction
//! is played from both sides.

use skirmish_advice::{Order, TurnRequest, Weights, best_turn_by, lead};
use skirmish_game::{Command, Game};
use skirmish_import::Save;
use skirmish_rules::{Id, Time};
use std::error::Error;

const MAPS: [&str; 5] = ["Den_of_Onis", "Hamlets", "The_Freelands", "Weldyn_Channel", "Sablestone_Delta"];
const TURNS: i32 = 16;
/// A game ends once a side leads by this much gold. A dead leader counts as the same lead.
const DECISIVE: f64 = 150.0;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, games, effort, trials @ ..] = &arguments[..] else {
        return Err("self_play MAPS GAMES EFFORT CHANGES...".into());
    };
    let (games, effort): (u64, u32) = (games.parse()?, effort.parse()?);
    for trial in trials {
        let mut weights = serde_json::to_value(Weights::TUNED)?;
        for (name, value) in trial.split(',').filter_map(|change| change.split_once('=')) {
            *weights.get_mut(name).ok_or(format!("There is no weight “{name}”."))? = value.parse::<f64>()?.into();
        }
        let weights: Weights = serde_json::from_value(weights)?;
        let mut leads = Vec::new();
        for number in 0..games {
            let (side, mut random) = (number as usize % 2 + 1, fastrand::Rng::with_seed(number / 2));
            let game = new_game(folder, number as usize / 2, &mut random)?;
            leads.push(play(game, side, &weights, effort, &mut random)?);
        }
        let (count, wins) = (leads.len() as f64, leads.iter().filter(|&&lead| lead > 0.0).count());
        let mean = leads.iter().sum::<f64>() / count;
        let error = (leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / count / count).sqrt();
        println!("{trial}: won {wins} of {games}, with a mean lead of {mean:.1} ± {error:.1} gold");
    }
    Ok(())
}

/// The start of a match in which both sides have the same faction and leader.
fn new_game(folder: &str, number: usize, random: &mut fastrand::Rng) -> Result<Game> {
    let rules = skirmish_data::core_rules();
    let map = std::fs::read_to_string(format!("{folder}/2p_{}.map", MAPS[number % MAPS.len()]))?;
    let recruits = &rules.factions[number % 6].recruits;
    let kinds = recruits.iter().filter_map(|kind| rules.unit(kind)).filter(|kind| kind.level == 1);
    let leader = random.choice(Vec::from_iter(kinds.filter_map(|kind| kind.advances_to.first()))).ok_or("No leader")?;
    let mut text = format!("version=1.18.5\n[snapshot]\nturn_at=1\nexperience_modifier=70\nmap_data=\"{map}\"\n");
    text.extend(Time::CYCLE.iter().map(|time| format!("[time]\nlawful_bonus={}\n[/time]\n", time.light())));
    for side in 1..=2 {
        let is_start = |code: &str| code.trim().starts_with(&format!("{side} "));
        let mut rows = map.lines().filter(|line| line.contains(',')).enumerate();
        let (x, y) = rows.find_map(|(y, row)| Some((row.split(',').position(is_start)?, y))).ok_or("No start")?;
        let recruits = Vec::from_iter(recruits.iter().map(Id::to_string)).join(",");
        text += &format!("[side]\nside={side}\ngold=100\nvillage_gold=2\nrecruit={recruits}\n");
        text += &format!("[unit]\ntype={leader}\ncanrecruit=yes\nx,y={x},{y}\n[/unit]\n[/side]\n");
    }
    Ok(Save::read(format!("{text}[/snapshot]").as_bytes())?.open(skirmish_data::core_catalog())?.game)
}

/// Plays a game in which `side` has these weights, and gives its lead at the end.
fn play(mut game: Game, side: usize, weights: &Weights, effort: u32, random: &mut fastrand::Rng) -> Result<f64> {
    loop {
        let has_leader = |side| game.units().iter().any(|unit| unit.side == side && unit.identity.is_leader);
        let (lead, playing) = (lead(&game.view(side)?, side), game.side_to_move().number);
        if !(has_leader(1) && has_leader(2)) {
            return Ok(if has_leader(side) { DECISIVE } else { -DECISIVE });
        } else if game.turn() > TURNS || lead.abs() > DECISIVE {
            return Ok(lead.clamp(-DECISIVE, DECISIVE));
        }
        let weights = if playing == side { weights } else { &Weights::TUNED };
        if !follow(&mut game, weights, effort, random)? {
            game.play(&Command::EndTurn)?;
        }
    }
}

/// Follows the best plan up to its first fight or ambush, and says whether there was one.
fn follow(game: &mut Game, weights: &Weights, effort: u32, random: &mut fastrand::Rng) -> Result<bool> {
    let request = TurnRequest { effort, ..TurnRequest::default() };
    let advice = best_turn_by(weights, &game.view(game.side_to_move().number)?, &request, &drop)?;
    for step in &advice.plans[0].steps {
        if let (Some(from), Order::Attack { target, weapon, advances_to, .. }) = (step.from, &step.order) {
            if let Some(kind) = advances_to.clone() {
                game.play(&Command::Advance { hex: from, kind })?;
            }
            let (via, target, weapon, seed) = (step.via, *target, *weapon, random.u32(..));
            game.play(&Command::AttackWithDice { from, via, target, weapon, seed })?;
            return Ok(true);
        }
        match step.command() {
            Some(Command::Recruit { kind, hex, .. }) => {
                let offered = game.scenario().rules.unit(&kind).map(|own| own.optional_traits.clone());
                let traits = random.choose_multiple(offered.unwrap_or_default(), 2);
                game.play(&Command::Recruit { kind, traits, hex })?;
            }
            Some(command) => drop(game.play(&command)?),
            None => {}
        }
        if game.unit_on(step.via).is_none_or(|unit| unit.side != game.side_to_move().number) {
            return Ok(true);
        }
    }
    Ok(false)
}
