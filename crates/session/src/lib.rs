//! The questions that the page asks about an open game, and their answers. Both cross as bytes, so that the game can
//! live in a worker.
//!
//! The page links only the types of the questions and answers. [`Session`], and with it all of `skirmish-game`, is
//! linked into `game.js`. Each question comes with its moment and the line being tried, so the page holds all the state
//! but the file.

mod advancing;
mod advice;
mod attacks;
mod diagram;
mod drawing;
mod fighters;
mod history;
mod luck;
mod open;
mod position;
mod puzzle;
mod reserves;
mod review;
mod session;
mod simplest;
mod tactics;
mod totals;

pub use advancing::{Advancements, AdvancementsOf};
pub use advice::{AdviceOf, LeadOf, TurnAdvice, WorthsOf};
pub use attacks::{AttackId, AttacksOf, Choice, OutcomesOf};
pub use diagram::{BlankLink, OverviewNow, Paint, Palette, TraitChoice, TraitsOf, is_link_to_turns};
pub use drawing::{Drawing, Form, Ink, MAX_CAPTION, MAX_LABEL, Shape, is_between};
pub use fighters::{Army, FightOf, Lineup, UnitPlace, UnitsOf};
pub use history::{ChatLine, FightOdds, LivesOf, Moment, Scene, SceneNow, StandingsOf, Timeline, TimelineOf};
pub use history::{TurnStandings, TurnStart, TurnsLinkOf, UnitLife};
pub use luck::{LuckOf, SideLuck};
pub use open::{LinkOf, Map, Open, Opening, Overview, Player, SideSummary, Tile};
pub use position::{Position, PositionAfter, PositionNow, Reach, ReachOf, Recruit, Recruits, Token, Weapon};
pub use puzzle::{NEAR_THE_BEST, Verdict, VerdictOf, needs_whole_turn};
pub use reserves::{Offer, OffersOn, Reserve, ReservesOf};
pub use review::{ComparisonOf, ReviewOf, TurnReviewOf};
pub use session::Session;
pub use skirmish_advice::review::{Highlight, HighlightKind, JudgedDecision, Judgement, Mistake, Review, TurnReview};
pub use skirmish_advice::{Order, Reason, Terms, TurnPlan, TurnRequest, TurnStep};
pub use skirmish_combat::AttackSummary;
pub use skirmish_game::{Action, Command, End, Fight, Hex, Interruption, Outcome, Standing};
pub use skirmish_game::{Edit, MAX_BLANK_SIDE, MAX_EDITED_SIDES, UnitSwitch};
pub use skirmish_tactics::{Effort, Goal, MAX_TARGETS, Plan, PlanRequest, Step};
pub use tactics::PlanOf;
pub use totals::{Person, Results, ReviewedGame, Totals, people};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skirmish_rules::Note;
use skirmish_text::{Message, message};

/// An answer, or else a sentence for the user.
pub type Reply<T> = Result<T, Message>;

/// Something that the page can ask a [`Session`].
pub trait Question: Serialize + DeserializeOwned {
    type Answer: Serialize + DeserializeOwned;
    const TOPIC: Topic;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer>;
}

/// Which [`Question`] some bytes hold.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Topic {
    Open,
    Position,
    PositionAfter,
    Reach,
    Recruits,
    Attacks,
    Outcomes,
    Fight,
    Units,
    Army,
    Luck,
    Plan,
    Advice,
    Worths,
    Lead,
    Reserves,
    Advancements,
    Link,
    Timeline,
    Scene,
    Standings,
    Lives,
    TurnsLink,
    BlankLink,
    Palette,
    Traits,
    Overview,
    Review,
    TurnReview,
    Comparison,
    Verdict,
    Offers,
}

/// Every question starts with this. The bytes of another release could be read as another question or another answer,
/// so `game.js` answers only a page that was built from the same source.
const RELEASE: &str = concat!("skirmish-", env!("SOURCE_HASH"));

/// Encodes a question for [`Session::answer`]. It is about the board as it is after the commands in `line`, which start
/// from a moment of the game's history, or else from the file's own position.
pub fn encode<Q: Question>(question: &Q, moment: Option<Moment>, line: &[Command]) -> Vec<u8> {
    postcard::to_stdvec(&(RELEASE, Q::TOPIC, moment, line, question)).unwrap_or_default()
}

pub fn decode<Q: Question>(answer: &[u8]) -> Reply<Q::Answer> {
    postcard::from_bytes(answer).unwrap_or_else(|_| Err(message!("Skirmish has been updated. Reload the page.")))
}

fn messages<'a>(notes: impl IntoIterator<Item = &'a Note>) -> Vec<Message> {
    notes.into_iter().map(Note::message).collect()
}

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
