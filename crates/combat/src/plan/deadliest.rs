//! Finds the order with the highest kill chance, whatever it risks.
//!
//! No fixed order can beat a player who chooses each attack after seeing the last. That player's chance is therefore an
//! upper bound for each partial order, and it rules out nearly all of them.

use super::Step;
use super::chart::Chart;
use super::search::{Adaptive, Head, TIE};
use skirmish_odds::{Budget, TooLarge};

/// The steps that are likeliest to kill, with that chance, if they beat the steps in `rival`.
pub async fn deadliest(
    chart: &Chart,
    rival: &[Step],
    budget: &mut Budget,
) -> Result<Option<(Vec<Step>, f64)>, TooLarge> {
    // An attacker with one weapon has no move that leaves the choice to the game.
    let number = |step: &Step| {
        let own = || chart.moves.iter().position(|one| one.attacker == step.attacker);
        chart.moves.iter().position(|one| one == step).or_else(own)
    };
    let played =
        rival.iter().filter_map(number).try_fold(Head::start(chart), |head, one| head.then(chart, one, budget))?;
    let adaptive = Adaptive::new(chart, budget).await?;
    let (mut best, mut to_beat) = (None, played.kill() + TIE);

    let mut open = vec![(adaptive.bound(0, &Head::start(chart)), Head::start(chart), 0)];
    while let Some((bound, head, done)) = open.pop() {
        if bound <= to_beat {
            continue;
        }
        if done == chart.everyone() {
            to_beat = bound + TIE;
            best = Some((head.moves.iter().map(|&one| chart.moves[one]).collect(), head.kill()));
            continue;
        }
        let deeper = open.len();
        for (one, bit) in chart.moves_of(chart.everyone() ^ done) {
            let longer = head.then(chart, one, budget)?;
            let bound = adaptive.bound(done | bit, &longer);
            // The most promising order is popped first, and among equals the one that is listed first.
            let place = deeper + open[deeper..].partition_point(|(other, ..)| *other < bound - TIE);
            open.insert(place, (bound, longer, done | bit));
        }
        budget.breathe().await;
    }
    Ok(best)
}
