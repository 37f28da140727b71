//! A game of Battle for Wesnoth.
//!
//! A [`Game`] holds the whole state, and [`Game::play`] is the only way that it changes. [`Game::view`] gives what one
//! side sees of it. All analysis takes such a [`View`], which holds nothing hidden and so cannot give anything away.
//!
//! A replay is followed on a [`RecordedGame`], which lets a scenario's events run between the parts of a command. The
//! result is a [`History`], which gives the game at any moment.

mod attacks;
mod command;
mod defeat;
mod dice;
mod editing;
mod event;
mod fighters;
mod game;
mod hex;
mod history;
mod link;
mod luck;
mod map;
mod moving;
mod outcome;
mod problem;
mod reach;
mod recorded;
mod recruiting;
mod routes;
mod scene;
mod schedule;
mod side;
mod situation;
mod turn;
mod unit;
mod view;

pub use attacks::Attack;
pub use command::{Command, Played};
pub use defeat::{Defeat, is_enemy_of_players};
pub use dice::Generator;
pub use editing::{Edit, MAX_BLANK_SIDE, MAX_EDITED_SIDES, UnitSwitch};
pub use event::{EventFilter, FightEvent};
pub use fighters::Fighters;
pub use game::{Game, MAX_SIDES, MAX_UNITS, Scenario, Setup};
pub use hex::Hex;
pub use history::{Action, Blow, Fight, History, Life, Player, Remark, RemarkKind, Standing, Step, Stop};
pub use link::{TURNS_FORMAT, link_contents};
pub use luck::{Luck, Record, Tally};
pub use map::{MAX_MAP_SIDE, Map};
pub use moving::Interruption;
pub use outcome::{End, Outcome};
pub use problem::Problem;
pub use reach::{Reach, Vision};
pub use recorded::{Fought, RecordedGame, StopsFor};
pub use routes::{Obstacle, Routes};
pub use scene::{Placed, Scene, Trace};
pub use schedule::{Schedule, TimeOfDay};
pub use side::{ClearHexes, Controller, Economy, Sharing, Side};
pub use situation::Situation;
pub use unit::MapUnit;
pub use view::{Budget, View};
