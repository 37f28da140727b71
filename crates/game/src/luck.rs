//! Hits against expected hits, from a save's statistics.

use std::collections::BTreeMap;

const NEGLIGIBLE: f64 = 1e-30;

/// One side's own strikes: for each chance to hit in percent, the strikes made and the hits among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally(pub BTreeMap<u32, [u64; 2]>);

/// Each side's tally in this scenario and in the whole campaign, by side number. Both are empty for a file without
/// statistics.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub scenario: BTreeMap<usize, Tally>,
    pub campaign: BTreeMap<usize, Tally>,
    /// The strikes made at the viewer, in the scenario and in the campaign. It is set only where fog hides the other
    /// sides' fights with each other, so that their own tallies cannot be shown.
    pub against_viewer: Option<[Tally; 2]>,
}

/// How a side's hits compare with what its strikes could have given.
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
