//! Runs the engine's work without holding up the page: at once if it is short, else in a worker, or in slices where
//! no worker can start.

mod dispatch;
mod hook;
mod turns;
mod worker;

pub use dispatch::Kind;
pub use hook::{Solved, Starter, use_job, use_late_job};
pub use worker::allow_worker;

use serde::Serialize;
use serde::de::DeserializeOwned;
use skirmish_combat::{Job, Ruleset};

/// A question for the engine, which can be sent to the worker.
pub trait Task: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    type Output: Serialize + DeserializeOwned + 'static;

    const KIND: Kind;
    /// Whether it may delay the next frame a little, so that its result comes in the same frame as the edit.
    const IS_URGENT: bool = false;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output>;
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap_or_default()
}
