//! Hits against expected hits, from a save's statistics.

use skirmish_wml::Node;
use std::collections::BTreeMap;

/// Bounds the work of the distributions. A long campaign has a tenth as many.
const MAX_STRIKES: u64 = 400_000;
const NEGLIGIBLE: f64 = 1e-30;

/// One side's own strikes: for each chance to hit in percent, the strikes made and the hits among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(pub BTreeMap<u32, [u64; 2]>);

/// By side number. Both are empty for a file without statistics.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub scenario: BTreeMap<usize, Tally>,
    pub campaign: BTreeMap<usize, Tally>,
    /// Where fog hides other sides' fights with each other, those sides have no tallies. This then holds all the
    /// strikes at the viewer: in the scenario, and in the campaign.
    pub against_viewer: Option<[Tally; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Luck {
    pub strikes: u64,
    pub hits: u64,
    pub expected_hits: f64,
    /// The chance of each number of hits from `fewest` on, without the negligible ones.
    pub chances: Vec<f64>,
    pub fewest: u64,
    pub at_most: f64,
    pub at_least: f64,
}

impl Record {
    /// Statistics too large to be those of a real game count as none. `fogged_viewer` is the side whose view this is,
    /// if it cannot see the whole map.
    pub(crate) fn read(root: &Node, scenario: &Node, fogged_viewer: Option<usize>) -> Self {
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
        Self { scenario, campaign, against_viewer }
    }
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

impl Tally {
    pub fn luck(&self) -> Luck {
        let (mut chances, mut fewest) = (vec![1.0], 0);
        for (&percent, &[strikes, _]) in &self.0 {
            let [hit, miss] = [percent, 100 - percent].map(|percent| f64::from(percent) / 100.0);
            for _ in 0..strikes {
                let mut carried = 0.0;
                for chance in &mut chances {
                    (*chance, carried) = (*chance * miss + carried, *chance * hit);
                }
                chances.extend((carried > NEGLIGIBLE).then_some(carried));
                fewest +=
                    chances.drain(..chances.iter().take_while(|&&chance| chance < NEGLIGIBLE).count()).len() as u64;
            }
        }
        let [strikes, hits] = [0, 1].map(|part| self.0.values().map(|counts| counts[part]).sum());
        let sum = |fits: &dyn Fn(u64) -> bool| {
            chances
                .iter()
                .zip(fewest..)
                .filter(|&(_, count)| fits(count))
                .fold(0.0_f64, |sum, (chance, _)| sum + chance)
                .min(1.0)
        };
        let expected_hits =
            self.0.iter().map(|(&percent, counts)| u64::from(percent) * counts[0]).sum::<u64>() as f64 / 100.0;
        Luck {
            strikes,
            hits,
            expected_hits,
            fewest,
            at_most: sum(&|count| count <= hits),
            at_least: sum(&|count| count >= hits),
            chances,
        }
    }
}
