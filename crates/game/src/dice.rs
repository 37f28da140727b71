//! The game's own dice, which turn a seed into the hits and misses of one fight.

use rand_mt::Mt;
use skirmish_combat::NextStrike;

/// The game's random number generator.
pub struct Generator(Mt);

impl Generator {
    pub fn new(seed: u32) -> Self {
        Self(Mt::new(seed))
    }

    pub fn draw(&mut self) -> u32 {
        self.0.next_u32()
    }
}

pub(crate) struct Dice<'a> {
    draw: &'a mut dyn FnMut() -> u32,
    /// With the reduced RNG, this holds whether each side's remaining strikes of the round hit, the last strike first.
    drawn: Option<[Vec<bool>; 2]>,
}

impl<'a> Dice<'a> {
    pub fn new(draw: &'a mut dyn FnMut() -> u32, reduced_rng: bool) -> Self {
        Self { draw, drawn: reduced_rng.then(Default::default) }
    }

    pub fn hits(&mut self, NextStrike { by: role, to_hit, strikes_left, .. }: NextStrike) -> bool {
        let mut below = |count: u32| (self.draw)() % count;
        let Some(drawn) = &mut self.drawn else { return below(100) < to_hit };
        if drawn[role].is_empty() {
            // The reduced RNG rounds the expected number of hits up or down, and deals them out among the strikes.
            let expected = to_hit * strikes_left;
            let hits = expected / 100 + u32::from(!expected.is_multiple_of(100) && below(100) < expected % 100);
            let mut misses: Vec<usize> = (0..strikes_left as usize).collect();
            drawn[role] = vec![false; misses.len()];
            for _ in 0..hits {
                drawn[role][misses.remove(below(misses.len() as u32) as usize)] = true;
            }
        }
        drawn[role].pop() == Some(true)
    }
}
