//! Hashes of chances and layouts, by which the search recognises a line whose result it has met before.

use crate::target::StateId;

/// Mixes some numbers into one that looks random, with the steps of SplitMix64.
pub fn mix(parts: &[u64]) -> u64 {
    parts.iter().fold(0, |state: u64, part| {
        let state = (state ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        state ^ state >> 31
    })
}

/// Mixes some numbers into a weight from 0.5 to 1.5.
pub fn weight(parts: &[u64]) -> f64 {
    0.5 + f64::from(mix(parts) as u32) / f64::from(u32::MAX)
}

/// Sums each state's chance times a weight for that state. Unlike a hash of the bits, this comes out nearly the same
/// for chances that were added up in another order.
pub fn projection(distribution: &[(StateId, f64)], salt: usize) -> f64 {
    distribution.iter().map(|&(state, chance)| chance * weight(&[(state << 2 | salt) as u64])).sum()
}

pub fn rounded(projection: f64) -> u64 {
    (projection * 1e13).round() as u64
}
