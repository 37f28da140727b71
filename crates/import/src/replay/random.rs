//! The random numbers of a recorded game.

use super::reason::{Followed, Reason};
use skirmish_game::Generator;
use std::collections::VecDeque;

pub(super) struct Random {
    generator: Option<Generator>,
    /// Whether one generator serves the whole game. Otherwise each command that needs one has a seed of its own.
    pub is_lasting: bool,
    /// The seeds that the present command has not used yet.
    seeds: VecDeque<u32>,
    /// How many numbers the present command has drawn.
    draws: i32,
    /// Whether a script that was skipped may have drawn numbers, so that the next one is not known.
    is_lost: bool,
    /// Whether a number was needed that is not known.
    has_failed: bool,
}

impl Random {
    /// The scenario's own generator, after so many draws.
    pub fn lasting(seed: u32, draws: i32) -> Self {
        let mut generator = Generator::new(seed);
        (0..draws).for_each(|_| _ = generator.draw());
        Self {
            generator: Some(generator),
            is_lasting: true,
            seeds: VecDeque::new(),
            draws: 0,
            is_lost: false,
            has_failed: false,
        }
    }

    pub fn begin_command(&mut self, seeds: impl Iterator<Item = u32>) {
        (self.seeds, self.draws) = (seeds.collect(), 0);
        self.begin_part();
    }

    /// The end of a turn has several parts, and each takes a seed of its own.
    pub fn begin_part(&mut self) {
        if !self.is_lasting {
            (self.generator, self.is_lost) = (None, false);
        }
    }

    /// The next number. Call [`Self::check_draws`] before anything that came of it is shown.
    pub fn draw(&mut self) -> u32 {
        if self.generator.is_none() {
            self.generator = self.seeds.pop_front().map(Generator::new);
        }
        self.draws += 1;
        self.has_failed |= self.is_lost || self.generator.is_none();
        self.generator.as_mut().map_or(0, Generator::draw)
    }

    /// A number from 0 up to a count, which is left out.
    pub fn below(&mut self, count: usize) -> usize {
        self.draw() as usize % count.max(1)
    }

    pub fn lose_track(&mut self) {
        self.is_lost = true;
    }

    pub fn check_draws(&self) -> Followed {
        if self.has_failed { Err(Reason::OtherDraws) } else { Ok(()) }
    }

    /// Holds the command's draws against the record's count of them. A script that is not run may draw more.
    pub fn finish_command(&mut self, recorded: Option<i32>, has_unknown_scripts: bool) -> Followed {
        self.check_draws()?;
        let (may_be_more, more) = (self.is_lost || has_unknown_scripts, recorded.map_or(0, |all| all - self.draws));
        if more < 0 || !may_be_more && (more > 0 || !self.seeds.is_empty()) {
            return Err(Reason::OtherDraws);
        }
        if let Some(generator) = self.generator.as_mut().filter(|_| self.is_lasting && recorded.is_some()) {
            (0..more.min(10_000)).for_each(|_| _ = generator.draw());
            self.is_lost = more > 10_000;
        }
        Ok(())
    }
}
