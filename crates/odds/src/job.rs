//! Long work that can be paused and taken up again.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// Long work in short steps, so that a page can stay responsive without threads. Drop it to cancel.
#[must_use = "a job does nothing until it is stepped or finished"]
pub struct Job<T> {
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
    handle: JobHandle,
}

/// The handle through which the work inside a [`Job`] reports how far it is, and pauses.
#[derive(Clone, Debug)]
pub struct JobHandle(Rc<Cell<f64>>);

impl JobHandle {
    /// Ends the current step, with `done` parts of `total` finished.
    pub fn pause(&self, done: usize, total: usize) -> impl Future<Output = ()> + use<> {
        self.report(done, total);
        crate::pause_if(true)
    }

    /// Tells of progress without pausing.
    pub fn report(&self, done: usize, total: usize) {
        self.0.set(done as f64 / total.max(1) as f64);
    }

    /// Runs another job as a part of this one.
    pub async fn run<T>(&self, mut job: Job<T>) -> T {
        loop {
            if let Some(result) = job.step() {
                return result;
            }
            self.pause((job.progress() * 1000.0) as usize, 1000).await;
        }
    }
}

impl<T> Job<T> {
    /// A job whose steps end wherever `work` awaits its [`JobHandle`]. It must await nothing else.
    pub fn new<F: Future<Output = T> + 'static>(work: impl FnOnce(JobHandle) -> F) -> Self {
        let handle = JobHandle(Rc::default());
        Self { work: Some(Box::pin(work(handle.clone()))), handle }
    }

    /// Does a little of the work. Gives the result once, on the last step.
    pub fn step(&mut self) -> Option<T> {
        let result = poll_once(self.work.as_mut()?.as_mut())?;
        self.work = None;
        Some(result)
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.handle.0.get()
    }

    /// Does all the remaining work.
    ///
    /// # Panics
    /// If [`Job::step`] has already given the result.
    pub fn finish(self) -> T {
        finish(self.work.expect("the job has already finished"))
    }
}

fn poll_once<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    let Poll::Ready(result) = work.poll(&mut Context::from_waker(Waker::noop())) else { return None };
    Some(result)
}

/// Runs some work to its end, through all its pauses.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = poll_once(work.as_mut()) {
            return result;
        }
    }
}
