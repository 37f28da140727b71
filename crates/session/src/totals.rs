//! What the reviews of several games come to for one player.

use crate::{Mistake, Review, Timeline};
use skirmish_game::Player;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedGame {
    pub timeline: Rc<Timeline>,
    pub review: Rc<Review>,
}

/// Who played a side, as far as that can be told from one game to the next.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Person {
    pub name: String,
    /// The side's number, where the name is empty or plays several sides of one game.
    pub side: Option<usize>,
}

impl ReviewedGame {
    fn people(&self) -> impl Iterator<Item = (Person, &Player)> {
        let players = &self.timeline.players;
        players.iter().map(|player| {
            let is_shared = players.iter().filter(|other| other.name == player.name).count() > 1;
            let side = (is_shared || player.name.is_empty()).then_some(player.side);
            (Person { name: player.name.clone(), side }, player)
        })
    }

    /// Whether both are records of one game, such as the server's and a player's. One may end before the other.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|game| {
            let names = Vec::from_iter(game.timeline.players.iter().map(|player| &player.name));
            (names, Vec::from_iter(game.review.luck.fights.iter().map(|fight| (fight.turn, fight.luck))))
        });
        let common = own.1.len().min(others.1.len());
        own.0 == others.0 && common > 0 && own.1[..common] == others.1[..common]
    }
}

/// All who played in these games. Those who played most come first.
pub fn people(games: &[ReviewedGame]) -> Vec<Person> {
    let mut counts = BTreeMap::<Person, usize>::new();
    games.iter().flat_map(ReviewedGame::people).for_each(|(person, _)| *counts.entry(person).or_default() += 1);
    let mut all = Vec::from_iter(counts);
    all.sort_by_key(|&(_, count)| Reverse(count));
    all.into_iter().map(|(person, _)| person).collect()
}

/// How one player's games with one faction ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Results {
    pub won: usize,
    pub lost: usize,
    /// The games whose records name no winner.
    pub undecided: usize,
    pub luck: f64,
}

#[derive(Debug, Default, PartialEq)]
pub struct Totals {
    pub games: usize,
    pub luck: f64,
    /// About the chance that the same fights give luck that lies at least as far to the same side.
    pub rarity: f64,
    /// What the player's choices cost, in the turns that have been judged.
    pub lost: f64,
    pub factions: BTreeMap<String, Results>,
    /// How often each kind of mistake was made. The commonest comes first.
    pub mistakes: Vec<(Mistake, usize)>,
}

/// The chance that a normally distributed value lies at least this many standard deviations above its mean.
fn normal_tail(deviations: f64) -> f64 {
    const STEP: f64 = 0.001;
    let density = |x: f64| (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt();
    (0..8000).map(|step| STEP * density(deviations + STEP * (f64::from(step) + 0.5))).sum()
}

impl Totals {
    pub fn of(person: &Person, games: &[ReviewedGame]) -> Self {
        let (mut totals, mut variance, mut mistakes) = (Self::default(), 0.0, BTreeMap::<Mistake, usize>::new());
        for game in games {
            let Some((_, player)) = game.people().find(|(own, _)| own == person) else { continue };
            let Some(own) = game.review.luck.sides.iter().find(|own| own.side == player.side) else { continue };
            totals.games += 1;
            totals.luck += own.luck;
            totals.rarity = own.rarity;
            totals.lost += game.review.lost_by(own.side).unwrap_or(0.0);
            variance += own.deviation * own.deviation;
            let results = totals.factions.entry(player.faction.clone()).or_default();
            results.luck += own.luck;
            match own.has_won {
                Some(true) => results.won += 1,
                Some(false) => results.lost += 1,
                None => results.undecided += 1,
            }
            for decision in game.review.turns_of(own.side).flat_map(|turn| &turn.mistakes) {
                *mistakes.entry(decision.judgement.mistake).or_default() += 1;
            }
        }
        // One game has its exact rarity. The luck of several is a sum of so many fights that it is close to normal.
        if totals.games > 1 && variance > 0.0 {
            totals.rarity = normal_tail(totals.luck.abs() / f64::sqrt(variance)).max(f64::MIN_POSITIVE);
        }
        totals.mistakes = mistakes.into_iter().collect();
        totals.mistakes.sort_by_key(|&(_, count)| Reverse(count));
        totals
    }
}

#[test]
fn the_normal_tail_has_the_values_of_the_tables() {
    for (deviations, chance) in [(0.0, 0.5), (1.0, 0.158_655), (3.0, 0.001_350)] {
        assert!((normal_tail(deviations) - chance).abs() < 1e-6);
    }
}
