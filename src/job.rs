//! Runs the engine's jobs between keystrokes. No worker is used, since embeds cannot start one.

use crate::browser;
use gloo::timers::callback::Timeout;
use skirmish_engine::{Error, Job};
use skirmish_notation::flat::{Checked, Owner, Params, flat_field};
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use yew::prelude::*;

/// Most jobs end before the page is drawn, so that nothing flickers. All of them share this time.
const BEFORE_DRAWING_MS: f64 = 10.0;
/// Lets the frame out before a job goes on.
const AFTER_DRAWING_MS: u32 = 20;
const SLICE_MS: f64 = 16.0;
const PROGRESS_EVERY_MS: f64 = 120.0;

thread_local! {
    static DRAW_BY: Cell<f64> = const { Cell::new(0.0) };
}

/// Call this when the state has changed, before its parts are drawn.
pub fn begin_drawing() {
    DRAW_BY.set(browser::now() + BEFORE_DRAWING_MS);
}

/// How a part's result stands.
pub struct Status<T> {
    /// The last good result, which may be for an earlier input.
    pub value: Option<Rc<T>>,
    pub errors: Vec<Error>,
    /// The share done, while the job runs.
    pub progress: Option<f64>,
}

impl<T> Status<T> {
    pub fn is_stale(&self) -> bool {
        !self.errors.is_empty() || self.progress.is_some()
    }

    /// The result, if it is for the input now on the page.
    pub fn current(&self) -> Option<&T> {
        self.value.as_deref().filter(|_| !self.is_stale())
    }
}

/// A job of any result, so that the code that runs one is in the download only once.
trait Work {
    fn step(&mut self) -> Option<Result<Rc<dyn Any>, Error>>;
    fn progress(&self) -> f64;
}

impl<T: 'static> Work for Job<T> {
    fn step(&mut self) -> Option<Result<Rc<dyn Any>, Error>> {
        Some(Job::step(self)?.map(|value| Rc::new(value) as Rc<dyn Any>))
    }

    fn progress(&self) -> f64 {
        Job::progress(self)
    }
}

type AnyJob = Box<dyn Work>;
type Start = dyn Fn(&Params) -> Checked<AnyJob>;

#[derive(Default)]
struct Runner {
    input: Option<Params>,
    job: Option<AnyJob>,
    value: Option<Rc<dyn Any>>,
    errors: Vec<Error>,
    timer: Option<Timeout>,
    drawn_at: f64,
}

impl Runner {
    fn restart(&mut self, input: Params, start: &Start) {
        (self.job, self.errors) = match start(&input) {
            Ok(job) => (Some(job), Vec::new()),
            // A damaged link has no earlier result to show, so it opens as far as it can.
            Err(errors) if self.input.is_none() => (start(&without_faults(&input, &errors)).ok(), errors),
            Err(errors) => (None, errors),
        };
        self.input = Some(input);
        self.work(DRAW_BY.get());
    }

    fn work(&mut self, deadline: f64) {
        while let Some(job) = &mut self.job {
            match job.step() {
                None if browser::now() < deadline => continue,
                None => return,
                Some(Ok(value)) => self.value = Some(value),
                Some(Err(error)) => self.errors.push(flat_field(error)),
            }
            self.job = None;
        }
    }
}

/// A misspelt unit stays, since a blank in its place would answer another question.
fn without_faults(input: &Params, errors: &[Error]) -> Params {
    let mut sound = input.clone();
    sound.retain(&|key| Owner::is_unit_key(key) || errors.iter().all(|error| error.field != key));
    sound
}

fn keep_working(shared: &Rc<RefCell<Runner>>, redraw: UseForceUpdateHandle, delay: u32) {
    // The timer holds the runner weakly, so that a part that leaves the page takes its job along.
    let weak = Rc::downgrade(shared);
    let mut runner = shared.borrow_mut();
    let go_on = move || {
        let Some(shared) = weak.upgrade() else { return };
        let mut runner = shared.borrow_mut();
        runner.work(browser::now() + SLICE_MS);
        let is_due = runner.job.is_none() || browser::now() > runner.drawn_at + PROGRESS_EVERY_MS;
        drop(runner);
        if is_due { redraw.force_update() } else { keep_working(&shared, redraw, 0) }
    };
    runner.timer = runner.job.is_some().then(|| browser::after(delay, Box::new(go_on)));
}

#[hook]
fn use_any_job(input: Params, start: Box<Start>) -> Rc<RefCell<Runner>> {
    let (shared, redraw) = (use_mut_ref(Runner::default), use_force_update());
    let mut runner = shared.borrow_mut();
    if runner.input.as_ref() != Some(&input) {
        runner.restart(input, &start);
    }
    runner.drawn_at = browser::now();
    drop(runner);
    keep_working(&shared, redraw, AFTER_DRAWING_MS);
    shared
}

/// The result of `start` on `input`. A change of input drops the job that was running.
#[hook]
pub fn use_job<T: 'static>(input: Params, start: fn(&Params) -> Checked<Job<T>>) -> Status<T> {
    let erased = move |input: &Params| Ok(Box::new(start(input)?) as AnyJob);
    let shared = use_any_job(input, Box::new(erased));
    let runner = shared.borrow();
    Status {
        value: runner.value.clone().and_then(|value| value.downcast().ok()),
        errors: runner.errors.clone(),
        progress: runner.job.as_ref().map(|job| job.progress()),
    }
}
