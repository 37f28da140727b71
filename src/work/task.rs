//! A calculator's work. It runs at once if it is short, else in the worker, or in slices where no worker can start.

use super::{Later, Reporter, Status, Work, turns, use_work, worker};
use crate::browser;
use crate::env::use_env;
use serde::Serialize;
use serde::de::DeserializeOwned;
use skirmish_combat::{Error, Job, Result, Ruleset};
use yew::prelude::*;

const BEFORE_DRAWING_MS: f64 = 8.0;
/// Work that is not urgent waits this long, so that the frame is drawn first.
const AFTER_DRAWING_MS: u32 = 40;
const SLICE_MS: f64 = 10.0;
/// The worker is a download of its own, so only a job that outlasts this many slices starts it.
const SLICES_WORTH_A_WORKER: u32 = 15;

/// A question for the engine. To run in the worker, it must be among the `tasks` of a view.
pub trait Task: Clone + PartialEq + Serialize + DeserializeOwned + 'static {
    type Output: Serialize + DeserializeOwned + 'static;

    /// Whether it may delay the next frame a little, so that its result comes in the same frame as the edit.
    const IS_URGENT: bool = false;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output>;

    /// Starts the job in the page. A task whose code is downloaded on first use does that here.
    fn load(&self, rules: &Ruleset) -> impl Future<Output = Result<Job<Self::Output>>> {
        std::future::ready(Ok(self.start(rules)))
    }
}

/// Steps a job for about this long, and gives its result if it ends.
pub(super) fn work_for<T>(milliseconds: f64, job: &mut Job<T>) -> Option<Result<T>> {
    let deadline = browser::now() + milliseconds;
    std::iter::repeat_with(|| job.step()).find(|result| result.is_some() || browser::now() >= deadline).flatten()
}

impl<T: Task> Work for T {
    type Context = Ruleset;
    type Output = T::Output;
    type Error = Error;

    fn run(self, rules: Ruleset, reporter: Reporter<Self>) -> Later<Result<T::Output>> {
        Box::pin(async move {
            let mut job = self.load(&rules).await?;
            if !T::IS_URGENT {
                turns::wait(AFTER_DRAWING_MS).await;
            } else if let Some(result) = work_for(BEFORE_DRAWING_MS, &mut job) {
                return result;
            }
            let mut slices = 0;
            loop {
                turns::next_turn().await;
                if let Some(result) = work_for(SLICE_MS, &mut job) {
                    return result;
                }
                reporter.progress(job.progress());
                slices += 1;
                if slices == SLICES_WORTH_A_WORKER {
                    worker::start();
                }
                // If the worker is not ready or fails, the page's own copy of the job goes on.
                if let Some(worker) = worker::ready() {
                    let reporter = reporter.clone();
                    let answer = worker.run(&self, &rules, Box::new(move |share| reporter.progress(share))).await;
                    if let Some(result) = answer.and_then(|answer| answer.downcast().ok()) {
                        return *result;
                    }
                }
            }
        })
    }
}

/// Runs a task under the rules of the view that is shown.
#[hook]
pub fn use_job<T: Task>(task: Option<T>, is_sound: bool) -> Status<T> {
    let env = use_env();
    use_work(task, env.rules.clone(), is_sound)
}
