//! The figures that sum a whole game up.

use crate::position::token;
use crate::{Question, Reply, Session, Token, Topic};
use serde::{Deserialize, Serialize};
use skirmish_game::{Life, Standing};
use skirmish_text::shorten;

/// Asks how the sides stood as each turn ended.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct StandingsOf;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnStandings {
    pub turn: i32,
    /// The sides are in the order of their numbers. One whose figures the viewer cannot know has none.
    pub sides: Vec<Option<Standing>>,
}

impl Question for StandingsOf {
    type Answer = Vec<TurnStandings>;
    const TOPIC: Topic = Topic::Standings;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let (history, _) = session.history()?;
        let steps = history.steps();
        let is_last_of_turn =
            |&index: &usize| steps.get(index + 1).is_none_or(|next| next.turn() != steps[index].turn());
        let games = (0..steps.len()).filter(is_last_of_turn).filter_map(|index| history.game_at(index));
        let standings = games.map(|game| TurnStandings {
            turn: game.turn(),
            sides: game.sides().iter().map(|side| game.standing(side.number)).collect(),
        });
        Ok(standings.collect())
    }
}

/// Asks what each unit of the players did, in the order of their arrival.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LivesOf;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitLife {
    /// The unit as it was last seen.
    pub token: Token,
    /// The name of the type that it came as.
    pub first_kind: String,
    /// The turn in which it was first seen, and the number of that moment. `death` is a pair of the same kind.
    pub arrival: (i32, usize),
    pub death: Option<(i32, usize)>,
    pub kills: u32,
    /// The HP that it took from others.
    pub dealt: u32,
    pub taken: u32,
    pub advancements: u32,
}

impl Question for LivesOf {
    type Answer = Vec<UnitLife>;
    const TOPIC: Topic = Topic::Lives;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let ((history, _), board) = (session.history()?, session.board()?);
        let when = |index: usize| (history.steps()[index].turn(), history.steps()[index].whole_moment);
        let is_listed = |life: &Life| history.players.iter().any(|player| player.side == life.last.side);
        let shown = |Life { first, last, arrival, kills, dealt, taken, advancements, death }| UnitLife {
            token: token(&last, board),
            first_kind: shorten(first.type_name(), 60),
            arrival: when(arrival),
            death: death.map(when),
            kills,
            dealt,
            taken,
            advancements,
        };
        Ok(history.lives().into_iter().filter(is_listed).map(shown).collect())
    }
}
