//! A hero with potions against monsters. No dice: each battle has one outcome.
//!
//! ```
//! use skirmish_hero::{Battle, Stats};
//!
//! let mut stats = Stats::new();
//! for (key, value) in [("pHP", "12"), ("pATT", "10"), ("pDEF", "10"), ("pPOT", "0")] {
//!     stats.set(key, value)?;
//! }
//! for (key, value) in [("mHP", "20"), ("mATT", "6"), ("mDEF", "14")] {
//!     stats.set(key, value)?;
//! }
//! assert_eq!(Battle::new(&stats)?.answer(), "Victory in 4 rounds");
//! # Ok::<(), skirmish_text::Error>(())
//! ```

mod battle;
mod gauntlet;
mod stats;
mod timeline;
mod turning_point;

pub use battle::{Battle, Outcome, Round};
pub use gauntlet::{Gauntlet, Verdict};
pub use stats::{Stat, Stats};
