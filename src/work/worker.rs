//! The calculators' worker, which runs a second copy of the page's module. The first long job starts it.

use super::task::work_for;
use super::{Connection, Later, Task};
use crate::browser::{self, services::result_of};
use crate::rules;
use js_sys::Promise;
use skirmish_combat::rules::Layer;
use skirmish_combat::{Job, Result, Ruleset};
use std::any::{Any, type_name};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The worker listens for new and cancelled questions this often.
const STEP_MS: f64 = 40.0;

/// How one type of task, and its result, cross to the worker and back as bytes.
pub struct TaskCodec {
    name: &'static str,
    /// Gives nothing for a task of another type.
    encode_task: fn(&dyn Any) -> Option<Vec<u8>>,
    start: fn(&[u8], &Ruleset) -> Option<WorkerJob>,
    /// Gives the `Result` of the task's output.
    decode_result: fn(&[u8]) -> Option<Box<dyn Any>>,
}

impl TaskCodec {
    pub fn of<T: Task>() -> Self {
        Self {
            name: type_name::<T>(),
            encode_task: |task| postcard::to_stdvec(task.downcast_ref::<T>()?).ok(),
            start: |task, rules| {
                let job = postcard::from_bytes::<T>(task).ok()?.start(rules);
                Some(WorkerJob(Job::new(|handle| async move {
                    Ok(postcard::to_stdvec(&handle.run(job).await).unwrap_or_default())
                })))
            },
            decode_result: |bytes| Some(Box::new(postcard::from_bytes::<Result<T::Output>>(bytes).ok()?)),
        }
    }
}

/// A job in the worker, as `web/work.js` steps it.
#[wasm_bindgen]
pub struct WorkerJob(Job<Vec<u8>>);

#[wasm_bindgen]
impl WorkerJob {
    /// Gives the answer, once there is one.
    pub fn step(&mut self) -> Option<Vec<u8>> {
        work_for(STEP_MS, &mut self.0).map(Result::unwrap_or_default)
    }

    #[wasm_bindgen(getter)]
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }
}

impl WorkerJob {
    /// Reads a question: a task's type, the task, and its rules unless they are the core's.
    pub fn read(question: &[u8], codecs: &[TaskCodec]) -> Option<Self> {
        let (name, task, layer): (&str, &[u8], Option<Layer>) = postcard::from_bytes(question).ok()?;
        let rules = layer.map_or_else(|| rules::core().clone(), Ruleset::of);
        (codecs.iter().find(|codec| codec.name == name)?.start)(task, &rules)
    }
}

#[wasm_bindgen]
extern "C" {
    /// The exports of `work.js`.
    type Protocol;
    #[wasm_bindgen(method, js_name = connectToWorker)]
    fn connect_to_worker(this: &Protocol, url: &str, greeting: JsValue) -> Promise;
}

/// The page sees the worker through this trait, so that the worker's code stays out of the first download.
pub(super) trait TaskRunner {
    /// Gives the `Result` of the task's output, or nothing if the worker could not give one.
    fn run(
        self: Rc<Self>,
        task: &dyn Any,
        rules: &Ruleset,
        on_progress: Box<dyn Fn(f64)>,
    ) -> Later<Option<Box<dyn Any>>>;
}

struct Worker {
    connection: Connection,
    codecs: Vec<TaskCodec>,
}

impl TaskRunner for Worker {
    fn run(
        self: Rc<Self>,
        task: &dyn Any,
        rules: &Ruleset,
        on_progress: Box<dyn Fn(f64)>,
    ) -> Later<Option<Box<dyn Any>>> {
        let layer: Option<&Layer> = (!rules.has_same_rules_as(rules::core())).then_some(rules);
        let asked = self.codecs.iter().find_map(|codec| {
            Some((postcard::to_stdvec(&(codec.name, (codec.encode_task)(task)?, layer)).ok()?, codec.decode_result))
        });
        Box::pin(async move {
            let (question, decode) = asked?;
            decode(&self.connection.ask(&question, on_progress).await?)
        })
    }
}

/// Loads the codecs of all the views' tasks.
type CodecLoader = fn() -> Later<Option<Vec<TaskCodec>>>;

thread_local! {
    /// It is there while a worker may start and has not yet.
    static LOADER: Cell<Option<CodecLoader>> = Cell::default();
    static WORKER: OnceCell<Rc<dyn TaskRunner>> = OnceCell::default();
}

/// A widget never asks for this. From another origin it could start no worker, and its host's policy would complain.
pub fn allow_worker(loader: CodecLoader) {
    LOADER.set(Some(loader));
}

fn connect(codecs: Vec<TaskCodec>) -> Later<Option<Rc<dyn TaskRunner>>> {
    Box::pin(async move {
        let protocol: Protocol = browser::import_beside("work.js").await?;
        // The compiled module spares the worker a second download.
        let connection = result_of(protocol.connect_to_worker("worker.js", wasm_bindgen::module())).await?;
        Some(Rc::new(Worker { connection: Connection::new(connection), codecs }) as _)
    })
}

/// Starts the worker, unless that has been tried before.
pub(super) fn start() {
    crate::loading::chunks::function!(
        fn start_connecting(codecs: Vec<TaskCodec>) -> Later<Option<Rc<dyn TaskRunner>>> = connect, in jobs
    );
    let Some(load_codecs) = LOADER.take() else { return };
    yew::platform::spawn_local(async move {
        if let Some(codecs) = load_codecs().await
            && let Ok(connecting) = start_connecting(codecs).await
            && let Some(worker) = connecting.await
        {
            WORKER.with(|own| _ = own.set(worker));
        }
    });
}

pub(super) fn ready() -> Option<Rc<dyn TaskRunner>> {
    WORKER.with(|worker| worker.get().cloned())
}
