//! The hook that runs a component's background work.

use super::{Later, Running};
use crate::browser;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use yew::prelude::*;

const PROGRESS_EVERY_MS: f64 = 150.0;

/// A question whose answer may take a while.
pub trait Work: Clone + PartialEq + 'static {
    /// What the question is asked about: a ruleset, or an open game.
    type Context: Clone + PartialEq + 'static;
    type Output: 'static;
    type Error: Clone + 'static;

    /// Works out the answer. The future is dropped once the answer is no longer wanted.
    fn run(self, context: Self::Context, reporter: Reporter<Self>) -> Later<Result<Self::Output, Self::Error>>;
}

/// A result, with the question that it answers.
pub struct Solved<W: Work> {
    pub task: W,
    pub output: W::Output,
    context: W::Context,
}

/// In one context, one question has one result.
impl<W: Work> PartialEq for Solved<W> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.answers(&other.task, &other.context)
    }
}

impl<W: Work> Solved<W> {
    pub fn answers(&self, task: &W, context: &W::Context) -> bool {
        self.task == *task && self.context == *context
    }
}

pub struct Status<W: Work> {
    /// The last good result, which may be for an earlier question.
    pub last: Option<Rc<Solved<W>>>,
    /// Why the present question was refused.
    pub error: Option<W::Error>,
    /// The share that is done, while the work runs.
    pub progress: Option<f64>,
    pub is_current: bool,
}

impl<W: Work> Status<W> {
    /// The result, if it is for what is now on the page.
    pub fn current(&self) -> Option<&Rc<Solved<W>>> {
        self.last.as_ref().filter(|_| self.is_current)
    }
}

/// What the work has told so far, for the component to draw.
struct News<W: Work> {
    last: RefCell<Option<Rc<Solved<W>>>>,
    /// Whether `last` is a final result, and not one that its work had found on the way.
    is_final: Cell<bool>,
    error: RefCell<Option<W::Error>>,
    progress: Cell<Option<f64>>,
    drawn_at: Cell<f64>,
    /// It is absent while the component draws, since that drawing shows the news anyway.
    redraw: Cell<Option<UseForceUpdateHandle>>,
}

/// Lets work tell its component how it is going.
#[derive(Clone)]
pub struct Reporter<W: Work> {
    news: Rc<News<W>>,
    task: W,
    context: W::Context,
}

impl<W: Work> Reporter<W> {
    pub fn progress(&self, share: f64) {
        self.news.progress.set(Some(share));
        if browser::now() >= self.news.drawn_at.get() + PROGRESS_EVERY_MS {
            self.redraw();
        }
    }

    /// Shows a result while the work goes on to look for a better one.
    pub fn found(&self, output: W::Output) {
        let (task, context) = (self.task.clone(), self.context.clone());
        self.news.last.replace(Some(Rc::new(Solved { task, output, context })));
        self.news.is_final.set(false);
        self.redraw();
    }

    fn end(&self, result: Result<W::Output, W::Error>) {
        self.news.progress.set(None);
        match result {
            Ok(output) => {
                self.found(output);
                self.news.is_final.set(true);
            }
            Err(error) => {
                self.news.error.replace(Some(error));
                self.redraw();
            }
        }
    }

    fn redraw(&self) {
        let redraw = self.news.redraw.take();
        redraw.iter().for_each(UseForceUpdateHandle::force_update);
        self.news.redraw.set(redraw);
        self.news.drawn_at.set(browser::now());
    }
}

/// Runs `task`, and cancels the one before it.
///
/// While the form is not sound, the last result stays. A damaged link has none to show, so then the task runs on
/// whatever could be read.
#[hook]
pub fn use_work<W: Work>(task: Option<W>, context: W::Context, is_sound: bool) -> Status<W> {
    let news = use_memo((), |()| {
        let (last, is_final, error, progress, drawn_at, redraw) = Default::default();
        News::<W> { last, is_final, error, progress, drawn_at, redraw }
    });
    let task = task.filter(|_| is_sound || news.last.borrow().is_none());
    let (has_task, redraw) = (task.is_some(), use_force_update());
    news.redraw.take();
    use_memo((task, context), |(task, context)| {
        let is_known =
            |task: &W| news.is_final.get() && news.last.borrow().iter().any(|last| last.answers(task, context));
        let task = task.clone().filter(|task| !is_known(task));
        news.error.take();
        news.progress.set(task.as_ref().map(|_| 0.0));
        news.drawn_at.set(browser::now());
        let reporter = Reporter { news: news.clone(), task: task?, context: context.clone() };
        let answer = reporter.task.clone().run(context.clone(), reporter.clone());
        Running::start(Box::pin(async move { reporter.end(answer.await) }))
    });
    news.redraw.set(Some(redraw));
    let (last, error, progress) = (news.last.borrow().clone(), news.error.borrow().clone(), news.progress.get());
    Status { is_current: is_sound && has_task && error.is_none() && progress.is_none(), last, error, progress }
}
