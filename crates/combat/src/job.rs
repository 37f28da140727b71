use crate::Result;
use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Long work in short steps, so that a page can stay responsive without threads. Drop it to cancel.
#[must_use = "a job does nothing until it is stepped or finished"]
pub struct Job<T> {
    work: Option<Pin<Box<dyn Future<Output = Result<T>>>>>,
    pace: Pace,
}

/// Lets the work inside a [`Job`] pause.
#[derive(Clone, Debug)]
pub struct Pace(Rc<Cell<f64>>);

impl Pace {
    /// Ends the current step, with `done` parts of `total` finished.
    pub fn pause(&self, done: usize, total: usize) -> impl Future<Output = ()> + use<> {
        self.report(done, total);
        skirmish_odds::pause_if(true)
    }

    /// Tells of progress without pausing.
    pub(crate) fn report(&self, done: usize, total: usize) {
        self.0.set(done as f64 / total.max(1) as f64);
    }

    /// Runs another job as a part of this one.
    pub async fn run<T>(&self, mut job: Job<T>) -> Result<T> {
        loop {
            if let Some(result) = job.step() {
                return result;
            }
            self.pause((job.progress() * 1000.0) as usize, 1000).await;
        }
    }
}

impl<T> Job<T> {
    /// A job whose steps end wherever `work` awaits its [`Pace`]. It must await nothing else.
    pub fn new<F: Future<Output = Result<T>> + 'static>(work: impl FnOnce(Pace) -> F) -> Self {
        let pace = Pace(Rc::default());
        Self { work: Some(Box::pin(work(pace.clone()))), pace }
    }

    /// Does a little of the work. Gives the result once, on the last step.
    pub fn step(&mut self) -> Option<Result<T>> {
        let Poll::Ready(result) = self.work.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop())) else {
            return None;
        };
        self.work = None;
        Some(result)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.pace.0.get()
    }

    /// Does all the remaining work.
    ///
    /// # Panics
    /// If [`Job::step`] has already given the result.
    pub fn finish(mut self) -> Result<T> {
        assert!(self.work.is_some(), "the job has already finished");
        loop {
            if let Some(result) = self.step() {
                return result;
            }
        }
    }
}
