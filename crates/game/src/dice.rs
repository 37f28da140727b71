//! The game's own dice, which turn a seed into the hits and misses of one fight.

use rand_mt::Mt;
use skirmish_combat::Role;

pub(crate) struct Dice {
    generator: Mt,
    /// With the reduced RNG, this holds whether each side's remaining strikes of the round hit, the last strike first.
    drawn: Option<[Vec<bool>; 2]>,
}

impl Dice {
    pub fn new(seed: u32, reduced_rng: bool) -> Self {
        Self { generator: Mt::new(seed), drawn: reduced_rng.then(Default::default) }
    }

    /// Whether a strike hits. `strikes_left` counts this one and the striker's later ones in this round.
    pub fn hits(&mut self, role: Role, to_hit: u32, strikes_left: u32) -> bool {
        let mut below = |count: u32| self.generator.next_u32() % count;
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
