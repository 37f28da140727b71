//! How each side's hits compare with its chances.

use crate::{Question, Reply, Session, Topic};
use serde::{Deserialize, Serialize};
use skirmish_combat::settled;
use skirmish_game::Tally;

/// A number of hits with a smaller chance than this is left out of the chart, unless it is the real one.
const LEAST_SHOWN: f64 = 1e-5;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LuckOf {
    pub is_whole_campaign: bool,
}

/// The luck of one side's own strikes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct SideLuck {
    /// The side's number. `None` stands for all the strikes at the viewer, where fog hides the other sides' own.
    pub side: Option<usize>,
    /// For each chance to hit in percent: the strikes, and the hits among them.
    pub by_chance: Vec<(u32, [u64; 2])>,
    pub strikes: u64,
    pub hits: u64,
    pub expected_hits: f64,
    /// Each number of hits that the strikes could have given, with its chance.
    pub chances: Vec<(u64, f64)>,
    /// The chance of at most so many hits, and that of at least so many. Neither is 0 or 1 by rounding.
    pub tails: [f64; 2],
}

fn side_luck(side: Option<usize>, tally: &Tally) -> SideLuck {
    let luck = tally.luck();
    let strikes_where =
        |fits: fn(u32) -> bool| tally.0.iter().filter(|(chance, _)| fits(**chance)).map(|(_, own)| own[0]).sum::<u64>();
    let (fewest, most) = (strikes_where(|chance| chance == 100), strikes_where(|chance| chance > 0));
    let tail = |chance: f64, is_all: bool| settled(chance.max(f64::MIN_POSITIVE), f64::from(!is_all));
    let chances =
        (luck.fewest..).zip(luck.chances).filter(|&(count, chance)| chance > LEAST_SHOWN || count == luck.hits);
    let mut chances: Vec<_> = chances.collect();
    chances.extend(chances.iter().all(|&(count, _)| count != luck.hits).then_some((luck.hits, 0.0)));
    SideLuck {
        side,
        by_chance: tally.0.clone().into_iter().collect(),
        strikes: luck.strikes,
        hits: luck.hits,
        expected_hits: luck.expected_hits,
        chances,
        tails: [tail(luck.at_most, luck.hits >= most), tail(luck.at_least, luck.hits <= fewest)],
    }
}

impl Question for LuckOf {
    type Answer = Vec<SideLuck>;
    const TOPIC: Topic = Topic::Luck;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let record = session.opened()?.save.luck();
        let sides = if self.is_whole_campaign { &record.campaign } else { &record.scenario };
        let others =
            record.against_viewer.iter().map(|spans| side_luck(None, &spans[usize::from(self.is_whole_campaign)]));
        Ok(sides.iter().map(|(&side, tally)| side_luck(Some(side), tally)).chain(others).collect())
    }
}
