//! Short names for spreads and layouts, by which the search knows one that it has met before.

use crate::victim::StateId;

/// A number that looks random, from SplitMix64.
pub fn scramble(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |state: u64, part| {
        let state = (state ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^ state >> 31
    })
}

/// The same from 0.5 to 1.5.
pub fn weight(parts: &[u64]) -> f64 {
    0.5 + f64::from(scramble(parts) as u32) / f64::from(u32::MAX)
}

/// Each chance times a weight of its own. Unlike a hash, this is nearly the same for sums made in another order.
pub fn projection(spread: &[(StateId, f64)], salt: usize) -> f64 {
    spread.iter().map(|&(state, chance)| chance * weight(&[(state << 2 | salt) as u64])).sum()
}

pub fn rounded(projection: f64) -> u64 {
    (projection * 1e13).round() as u64
}
