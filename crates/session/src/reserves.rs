//! The units that the viewer can recruit or recall.

use crate::position::token;
use crate::{Command, Hex, Question, Reply, Session, Token, Topic};
use serde::{Deserialize, Serialize};
use skirmish_advice::{Candidate, rate_recruits};
use skirmish_game::MapUnit;

/// Asks for the viewer's recruits, and then its recall list.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReservesOf {
    /// Whether to rate them. That can be done only in the viewer's own turn.
    pub rated: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Reserve {
    pub token: Token,
    /// Its index in the recall list. A recruit has none.
    pub waiting: Option<usize>,
    /// The start of a scenario does not tell what a recall costs.
    pub cost: Option<i32>,
    /// What it is worth for its cost against the enemies in sight, on this map. The average is 1.
    pub rating: Option<f64>,
    /// The name of the type in sight against which it does best.
    pub best_against: Option<String>,
}

impl Question for ReservesOf {
    type Answer = Vec<Reserve>;
    const TOPIC: Topic = Topic::Reserves;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let (board, has_map) = (session.board()?, session.has_map()?);
        let (viewer, economy) = (board.viewer().number, board.viewer().economy.as_ref().filter(|_| has_map));
        let is_rated = self.rated && has_map && board.side_to_move().number == viewer;
        let ratings = if is_rated { rate_recruits(board) } else { Vec::new() };
        let reserve = |candidate: Candidate, unit: &MapUnit, cost| {
            let rated = ratings.iter().find(|own| own.candidate == candidate);
            let best_against = rated.and_then(|own| board.scenario().rules.unit(own.best_against.as_ref()?));
            Reserve {
                token: token(unit, board),
                waiting: if let Candidate::Recall(index) = candidate { Some(index) } else { None },
                cost,
                rating: rated.map(|own| own.rating),
                best_against: best_against.map(|kind| kind.name().to_owned()),
            }
        };
        let recruits = economy.into_iter().flat_map(|own| own.recruits.iter()).map(|kind| {
            let unit = MapUnit::new(board.new_unit(kind), viewer, Hex::default());
            reserve(Candidate::Recruit(kind.clone()), &unit, unit.cost.map(|cost| cost as i32))
        });
        let waiting = session.waiting()?.iter().enumerate();
        let recall_cost = economy.map(|own| own.recall_cost);
        Ok(recruits.chain(waiting.map(|(index, unit)| reserve(Candidate::Recall(index), unit, recall_cost))).collect())
    }
}

/// A unit that can be recruited or recalled.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub token: Token,
    pub cost: i32,
    pub command: Command,
}

/// Asks which units the side to move can recruit or recall on a hex.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OffersOn(pub Hex);

impl Question for OffersOn {
    type Answer = Vec<Offer>;
    const TOPIC: Topic = Topic::Offers;

    fn answer(self, session: &mut Session) -> Reply<Vec<Offer>> {
        let (board, hex) = (session.board()?, self.0);
        let Some(economy) = board.side_to_move().economy.as_ref() else { return Ok(Vec::new()) };
        let recruits =
            economy.recruits.iter().map(|kind| Command::Recruit { kind: kind.clone(), traits: Vec::new(), hex });
        let recalls = (0..economy.recall_list.len()).map(|index| Command::Recall { index, hex });
        let offer = |command: Command| {
            let after = board.after(&command).ok()?;
            let cost = economy.gold.saturating_sub(after.side_to_move().economy.as_ref()?.gold);
            Some(Offer { token: token(after.unit_on(hex)?, &after), cost, command })
        };
        Ok(recruits.chain(recalls).filter_map(offer).collect())
    }
}
