//! Reads each side's strikes and hits from a save's statistics.

use skirmish_game::{Record, Tally};
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// The most strikes in a save's statistics, which limits the work on luck. A long campaign has a tenth as many.
const MAX_STRIKES: u64 = 400_000;

/// Reads the statistics, or gives none if they are too large for a real game. `fogged_viewer` is the side whose view
/// this is, if it cannot see the whole map.
pub fn read_record(root: &Node, scenario: &Node, fogged_viewer: Option<usize>) -> Record {
    let id = |side: &Node, number: usize| side.given("save_id").map_or_else(|| number.to_string(), str::to_owned);
    let numbers: BTreeMap<_, _> =
        scenario.all("side").zip(1..).map(|(side, number)| (id(side, number), number)).collect();
    let tallies = |lists: [&str; 2], scenarios: usize| {
        let (mut tallies, mut total) = (BTreeMap::<usize, Tally>::new(), 0);
        let played = root.all("statistics").flat_map(|all| all.all("scenario")).rev().take(scenarios);
        for team in played.flat_map(|one| one.all("team")) {
            let Some(&side) = numbers.get(team.text("save_id")) else { continue };
            for (chance, [strikes, hits]) in lists.iter().flat_map(|list| team.all(list)).flat_map(counts) {
                total += strikes;
                if total > MAX_STRIKES {
                    return BTreeMap::new();
                }
                let sums = tallies.entry(side).or_default().0.entry(chance).or_default();
                *sums = [sums[0] + strikes, sums[1] + hits];
            }
        }
        tallies
    };
    let [mut scenario, mut campaign] = [1, usize::MAX].map(|count| tallies(["attacks", "defends"], count));
    // With two sides, every fight is the viewer's own.
    let has_unseen_fights = |viewer: &usize| scenario.keys().filter(|&side| side != viewer).count() > 1;
    let against_viewer = fogged_viewer.filter(has_unseen_fights).map(|viewer| {
        [&mut scenario, &mut campaign].into_iter().for_each(|own| own.retain(|&side, _| side == viewer));
        [1, usize::MAX]
            .map(|count| tallies(["attacks_taken", "defends_taken"], count).remove(&viewer).unwrap_or_default())
    });
    Record { scenario, campaign, against_viewer }
}

/// The entries of a list such as `[attacks]`: a chance to hit, with a number of strikes and the hits among them.
fn counts(list: &Node) -> impl Iterator<Item = (u32, [u64; 2])> {
    list.all("sequence").flat_map(|sequence| {
        let chance = sequence.int("_num").unwrap_or(0).clamp(0, 100) as u32;
        sequence.pairs().filter_map(move |(times, runs)| {
            let times = u64::from(times.parse::<u32>().ok()?);
            let [misses, hits] = ['0', '1'].map(|mark| times * runs.matches(mark).count() as u64);
            (misses + hits > 0).then_some((chance, [misses + hits, hits]))
        })
    })
}
