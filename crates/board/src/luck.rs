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
    /// Statistics too large to be those of a real game count as none.
    pub(crate) fn read(root: &Node, scenario: &Node) -> Self {
        let id = |side: &Node, number: usize| side.given("save_id").map_or_else(|| number.to_string(), str::to_owned);
        let numbers: BTreeMap<_, _> =
            scenario.all("side").zip(1..).map(|(side, number)| (id(side, number), number)).collect();
        let (mut record, mut total) = (Self::default(), 0);
        for (age, played) in root.all("statistics").flat_map(|all| all.all("scenario")).rev().enumerate() {
            for (team, &side) in played.all("team").filter_map(|team| Some((team, numbers.get(team.text("save_id"))?)))
            {
                for sequence in team.all("attacks").chain(team.all("defends")).flat_map(|list| list.all("sequence")) {
                    let chance = sequence.int("_num").unwrap_or(0).clamp(0, 100) as u32;
                    for (times, runs) in
                        sequence.pairs().filter_map(|(key, runs)| Some((key.parse::<u32>().ok()?, runs)))
                    {
                        let [misses, hits] =
                            ['0', '1'].map(|mark| u64::from(times) * runs.matches(mark).count() as u64);
                        total += misses + hits;
                        if total > MAX_STRIKES {
                            return Self::default();
                        }
                        let lists = [Some(&mut record.campaign), (age == 0).then_some(&mut record.scenario)];
                        for list in lists.into_iter().flatten().filter(|_| misses + hits > 0) {
                            let counts = list.entry(side).or_default().0.entry(chance).or_default();
                            *counts = [counts[0] + misses + hits, counts[1] + hits];
                        }
                    }
                }
            }
        }
        record
    }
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
