//! One hero against several monsters in turn.

use crate::{Battle, Outcome, Stat};

/// A run of battles against one monster after another. HP and potions carry over, and anything but a victory ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gauntlet(Vec<Battle>);

/// How a [`Gauntlet`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The outcome of the last battle fought.
    pub outcome: Outcome,
    /// How many battles are fought.
    pub fights: usize,
    /// The number of rounds in all the battles together.
    pub rounds: u64,
}

impl Gauntlet {
    /// Makes a run from battles that each start with the same hero at full strength. Gives `None` if there are none.
    pub fn new(battles: Vec<Battle>) -> Option<Self> {
        (!battles.is_empty()).then_some(Self(battles))
    }

    /// The battles that take place.
    pub fn fought(&self) -> impl Iterator<Item = Battle> {
        chain(self.0.iter().cloned())
    }

    /// How it ends.
    pub fn verdict(&self) -> Verdict {
        verdict(self.fought())
    }

    /// How the run would end with some stats changed: the hero's, or those of the monster at this index. Gives `None`
    /// if a value is out of range.
    pub fn verdict_with(&self, changes: &[(Stat, i64)], monster: usize) -> Option<Verdict> {
        let changed = self.0.iter().enumerate().map(|(index, battle)| {
            let own = changes.iter().filter(|(stat, _)| index == monster || !stat.is_monsters());
            own.fold(battle.clone(), |battle, &(stat, value)| battle.with(stat, value).unwrap_or(battle))
        });
        changes.iter().all(|(stat, value)| stat.range().contains(value)).then(|| verdict(chain(changed)))
    }

    /// A stat as it was given: the hero's, or that of the monster at this index.
    pub fn stat(&self, stat: Stat, monster: usize) -> i64 {
        self.0[monster.min(self.0.len() - 1)].stat(stat)
    }
}

fn chain(mut fresh: impl Iterator<Item = Battle>) -> impl Iterator<Item = Battle> {
    std::iter::successors(fresh.next(), move |last| last.then(&fresh.next()?))
}

fn verdict(fought: impl Iterator<Item = Battle>) -> Verdict {
    fought.fold(Verdict { outcome: Outcome::Stalemate, fights: 0, rounds: 0 }, |so_far, battle| Verdict {
        outcome: battle.outcome(),
        fights: so_far.fights + 1,
        rounds: so_far.rounds + battle.rounds(),
    })
}
