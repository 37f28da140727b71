//! Finds the order with the highest kill chance, whatever it risks.
//!
//! No fixed order can beat a player who chooses each attack after seeing the last. That player's chance is therefore an
//! upper bound for each partial order, and it rules out nearly all of them.

use super::Step;
use super::search::{Adaptive, Head, TIE};
use super::table::AttackTable;
use skirmish_odds::{Budget, TooLarge};

/// The steps that are likeliest to kill, with that chance, if they beat the steps in `rival`.
pub async fn deadliest(
    table: &AttackTable,
    rival: &[Step],
    budget: &mut Budget,
) -> Result<Option<(Vec<Step>, f64)>, TooLarge> {
    // An attacker with one weapon has no move that leaves the choice to the game.
    let number = |step: &Step| {
        let own = || table.moves.iter().position(|one| one.attacker == step.attacker);
        table.moves.iter().position(|one| one == step).or_else(own)
    };
    let played =
        rival.iter().filter_map(number).try_fold(Head::start(table), |head, one| head.then(table, one, budget))?;
    let adaptive = Adaptive::new(table, budget).await?;
    let (mut best, mut to_beat) = (None, played.kill() + TIE);

    let mut open = vec![(adaptive.bound(0, &Head::start(table)), Head::start(table), 0)];
    while let Some((bound, head, done)) = open.pop() {
        if bound <= to_beat {
            continue;
        }
        if done == table.everyone() {
            to_beat = bound + TIE;
            best = Some((head.moves.iter().map(|&one| table.moves[one]).collect(), head.kill()));
            continue;
        }
        let deeper = open.len();
        for (one, bit) in table.moves_of(table.everyone() ^ done) {
            let longer = head.then(table, one, budget)?;
            let bound = adaptive.bound(done | bit, &longer);
            // The most promising order is popped first, and among equals the one that is listed first.
            let place = deeper + open[deeper..].partition_point(|(other, ..)| *other < bound - TIE);
            open.insert(place, (bound, longer, done | bit));
        }
        budget.pause_if_due().await;
    }
    Ok(best)
}
