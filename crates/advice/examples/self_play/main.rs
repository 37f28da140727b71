//! Lets the planner play itself with two sets of weights, to find the better one.
//!
//! `self_play MAPS PAIRS EFFORT SEED [CHANGES]`. `MAPS` is the game's folder `data/multiplayer/maps`. A pair is one map
//! with two factions, played from both sides.
//!
//! With `CHANGES`, such as `reply=0.6,alive=0.4`, the changed weights play the tuned ones. Without, each pair raises
//! half of the weights for one player and the rest for the other, which measures all weights in the same games. With
//! `noise` in their place, the tuned weights play each other, and the review judges their turns.

mod matches;

use fastrand::Rng;
use matches::{new_game, play};
use skirmish_advice::Weights;
use skirmish_advice::review::review_line;
use std::collections::BTreeMap;
use std::error::Error;

/// A weight is raised for one player and lowered for the other by this share.
const STEP: f64 = 0.3;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Named = BTreeMap<String, f64>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, pairs, effort, seed, changes @ ..] = &arguments[..] else {
        return Err("self_play MAPS PAIRS EFFORT SEED [CHANGES]".into());
    };
    let (pairs, effort, mut random): (usize, u32, _) = (pairs.parse()?, effort.parse()?, Rng::with_seed(seed.parse()?));
    if changes.first().is_some_and(|word| word == "noise") {
        return measure_noise(folder, pairs, effort, &mut random);
    }
    let tuned: Named = serde_json::from_value(serde_json::to_value(Weights::TUNED)?)?;
    let mut leads = BTreeMap::<String, Vec<f64>>::new();
    for _ in 0..pairs {
        let mut players = [tuned.clone(), tuned.clone()];
        let signs: Named = match changes.first() {
            Some(changes) => {
                for (name, value) in changes.split(',').filter_map(|change| change.split_once('=')) {
                    *players[0].get_mut(name).ok_or(format!("There is no weight “{name}”."))? = value.parse()?;
                }
                [(changes.clone(), 1.0)].into()
            }
            None => {
                let signs: Named =
                    tuned.keys().map(|name| (name.clone(), if random.bool() { 1.0 } else { -1.0 })).collect();
                for (player, step) in players.iter_mut().zip([STEP, -STEP]) {
                    player.iter_mut().for_each(|(name, value)| *value *= 1.0 + step * signs[name]);
                }
                signs
            }
        };
        let [first, second] = players.map(|own| serde_json::to_value(own).and_then(serde_json::from_value::<Weights>));
        let (first, second, game) = (first?, second?, new_game(folder, &mut random)?);
        let lead = play(game.clone(), [&first, &second], effort, &mut random, &mut drop)?
            - play(game, [&second, &first], effort, &mut random, &mut drop)?;
        signs.into_iter().for_each(|(name, sign)| leads.entry(name).or_default().push(sign * lead / 2.0));
    }
    for (name, leads) in leads {
        let mean = leads.iter().sum::<f64>() / pairs as f64;
        let error = leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>().sqrt() / pairs as f64;
        println!("{name}: {mean:+.1} ± {error:.1} gold");
    }
    Ok(())
}

/// Prints what the review blames on a side that plays its own best plans.
fn measure_noise(folder: &str, pairs: usize, effort: u32, random: &mut Rng) -> Result<()> {
    let mut turns = Vec::new();
    for _ in 0..2 * pairs {
        play(new_game(folder, random)?, [&Weights::TUNED; 2], effort, random, &mut |turn| turns.push(turn))?;
    }
    // A line in which a hidden unit took part cannot be played on its side's view.
    let reviews = Vec::from_iter(turns.iter().filter_map(|(view, line)| review_line(view, line).ok()));
    let losses = reviews.iter().map(|turn| turn.judged.iter().map(|own| own.judgement.lost));
    let mut worst = Vec::from_iter(losses.filter_map(|turn| turn.reduce(f64::max)));
    worst.sort_by(f64::total_cmp);
    let mean = reviews.iter().map(|turn| turn.lost()).sum::<f64>() / reviews.len() as f64;
    println!("{} turns lose {mean:.2} gold on average. The worst decision of a turn loses:", reviews.len());
    for percent in [50, 90, 99, 100] {
        println!("  at most {:.2} in {percent}% of them", worst[(worst.len() * percent).div_ceil(100) - 1]);
    }
    Ok(())
}
