use super::Task;
use super::turns::Turn;
use super::worker::{self, News, Ticket};
use crate::browser;
use crate::env::use_env;
use skirmish_combat::{Error, Job, Result, Ruleset};
use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

const BEFORE_DRAWING_MS: f64 = 8.0;
/// Lets the frame out before other work starts.
const AFTER_DRAWING_MS: u32 = 40;
const SLICE_MS: f64 = 10.0;
/// The worker is a download of its own.
const SLICES_WORTH_A_WORKER: u32 = 15;
const PROGRESS_EVERY_MS: f64 = 150.0;

/// A result, with the task that it answers.
pub struct Solved<T: Task> {
    pub task: T,
    pub output: T::Output,
    rules: Ruleset,
}

/// Under the same rules, one task has one result.
impl<T: Task> PartialEq for Solved<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.task == other.task && self.rules == other.rules
    }
}

pub struct Status<T: Task> {
    /// The last good result, which may be for an earlier task.
    pub last: Option<Rc<Solved<T>>>,
    /// Why the present task was refused.
    pub error: Option<Error>,
    /// The share done, while it runs.
    pub progress: Option<f64>,
    pub is_current: bool,
}

impl<T: Task> Status<T> {
    /// The result, if it is for what is now on the page.
    pub fn current(&self) -> Option<&Rc<Solved<T>>> {
        self.last.as_ref().filter(|_| self.is_current)
    }
}

/// A task under way, as the scheduler sees it.
trait Work {
    /// Gives the share done, or nothing once it has ended.
    fn work_until(&mut self, deadline: f64) -> Option<f64>;
    fn hand_over(&self, tell: Callback<News>) -> Option<Ticket>;
    fn take_result(&mut self, result: Box<dyn Any>);
}

struct Run<T: Task> {
    rules: Ruleset,
    task: Option<T>,
    job: Option<Job<T::Output>>,
    last: Option<Rc<Solved<T>>>,
    error: Option<Error>,
}

impl<T: Task> Run<T> {
    fn end(&mut self, result: Result<T::Output>) {
        self.job = None;
        match result {
            Ok(output) => {
                self.last = self.task.clone().map(|task| Rc::new(Solved { task, output, rules: self.rules.clone() }))
            }
            Err(error) => self.error = Some(error),
        }
    }
}

impl<T: Task> Work for Run<T> {
    fn work_until(&mut self, deadline: f64) -> Option<f64> {
        loop {
            let job = self.job.as_mut()?;
            match job.step() {
                Some(result) => self.end(result),
                None if browser::now() >= deadline => return Some(job.progress()),
                None => {}
            }
        }
    }

    fn hand_over(&self, tell: Callback<News>) -> Option<Ticket> {
        Ticket::new(T::KIND, self.task.as_ref()?, self.rules.clone(), tell)
    }

    fn take_result(&mut self, result: Box<dyn Any>) {
        result.downcast().into_iter().for_each(|result| self.end(*result));
    }
}

/// Keeps one task going between drawings.
struct Scheduler {
    work: Rc<RefCell<dyn Work>>,
    redraw: UseForceUpdateHandle,
    progress: Option<f64>,
    slices: u32,
    drawn_at: f64,
    turn: Option<Turn>,
    ticket: Option<Ticket>,
}

type Shared = Rc<RefCell<Scheduler>>;

fn restart(shared: &Shared, is_wanted: bool, is_urgent: bool) {
    let mut own = shared.borrow_mut();
    let progress =
        if is_urgent { own.work.borrow_mut().work_until(browser::now() + BEFORE_DRAWING_MS) } else { Some(0.0) };
    own.slices = 0;
    (own.progress, own.ticket, own.drawn_at) = (progress.filter(|_| is_wanted), None, browser::now());
    own.turn = own.progress.map(|_| later(shared, if is_urgent { 0 } else { AFTER_DRAWING_MS }));
}

/// The scheduler is held weakly, so that a part that leaves the page takes its job along.
fn later(shared: &Shared, delay: u32) -> Turn {
    let weak = Rc::downgrade(shared);
    Turn::after(delay, move || weak.upgrade().iter().for_each(slice))
}

fn slice(shared: &Shared) {
    let work = shared.borrow().work.clone();
    let progress = work.borrow_mut().work_until(browser::now() + SLICE_MS);
    shared.borrow_mut().slices += 1;
    if progress.is_some() && shared.borrow().slices >= SLICES_WORTH_A_WORKER {
        worker::start();
    }
    if progress.is_some() && worker::is_ready() {
        let weak = Rc::downgrade(shared);
        let tell = Callback::from(move |news| {
            if let Some(shared) = weak.upgrade() {
                hear(&shared, news);
            }
        });
        shared.borrow_mut().ticket = work.borrow().hand_over(tell);
    } else if progress.is_some() {
        shared.borrow_mut().turn = Some(later(shared, 0));
    }
    report(shared, progress);
}

fn hear(shared: &Shared, news: News) {
    match news {
        News::Progress(share) => report(shared, Some(share)),
        News::Done(result) => {
            result.into_iter().for_each(|result| shared.borrow().work.borrow_mut().take_result(result));
            // If the result could not be read, the page's own copy of the job goes on.
            slice(shared);
        }
        News::Lost => slice(shared),
    }
}

fn report(shared: &Shared, progress: Option<f64>) {
    let mut own = shared.borrow_mut();
    own.progress = progress;
    if progress.is_none() {
        own.ticket = None;
    } else if browser::now() < own.drawn_at + PROGRESS_EVERY_MS {
        return;
    }
    own.drawn_at = browser::now();
    let redraw = own.redraw.clone();
    drop(own);
    redraw.force_update();
}

/// Runs `task`, and drops the one before it. While the form is not sound, the last result stays. A damaged link has
/// none to show, so then the task runs on whatever could be read.
#[hook]
pub fn use_job<T: Task>(task: Option<T>, is_sound: bool) -> Status<T> {
    use_job_started_by(Some(T::start), task, is_sound)
}

/// [`Task::start`]. The code behind it is downloaded with whatever names it.
pub type Starter<T> = fn(&T, &Ruleset) -> Job<<T as Task>::Output>;

/// [`use_job`] for a task that only a late part of the page needs. It waits until that part sends its [`Starter`].
#[hook]
pub fn use_late_job<T: Task>(task: Option<T>, is_sound: bool) -> (Status<T>, Callback<Starter<T>>) {
    let start = use_state(|| None);
    let on_starter = use_callback(start.setter(), |starter, start| start.set(Some(starter)));
    (use_job_started_by(*start, task, is_sound), on_starter)
}

#[hook]
fn use_job_started_by<T: Task>(start: Option<Starter<T>>, task: Option<T>, is_sound: bool) -> Status<T> {
    let (env, redraw) = (use_env(), use_force_update());
    let run = use_mut_ref(|| Run::<T> { rules: env.rules.clone(), task: None, job: None, last: None, error: None });
    let scheduler = use_mut_ref(|| Scheduler {
        work: run.clone(),
        redraw,
        progress: None,
        slices: 0,
        drawn_at: 0.0,
        turn: None,
        ticket: None,
    });

    let mut own = run.borrow_mut();
    let task = task.filter(|_| start.is_some() && (is_sound || own.last.is_none()));
    if own.task != task || own.rules != env.rules {
        let is_known =
            own.last.as_ref().is_some_and(|last| Some(&last.task) == task.as_ref() && last.rules == env.rules);
        own.job = task.as_ref().filter(|_| !is_known).zip(start).map(|(task, start)| start(task, &env.rules));
        (own.task, own.error, own.rules) = (task, None, env.rules.clone());
        let is_wanted = own.job.is_some();
        drop(own);
        restart(&scheduler, is_wanted, T::IS_URGENT);
    } else {
        drop(own);
    }
    let (own, progress) = (run.borrow(), scheduler.borrow().progress);
    let is_current = is_sound && own.task.is_some() && own.error.is_none() && progress.is_none();
    Status { last: own.last.clone(), error: own.error.clone(), progress, is_current }
}
