//! The page's side of the worker. It starts on the first long job, which goes on in slices until it is ready, so a
//! worker that never starts needs no handling.

use super::dispatch::{Codec, codec};
use super::{Kind, encode};
use crate::rules;
use crate::supplies::pack_rules;
use gloo::events::EventListener;
use serde::{Deserialize, Serialize};
use skirmish_combat::Ruleset;
use std::any::Any;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// A task, and its rules unless they are the core's.
    Start(u32, Kind, Vec<u8>, Option<Vec<u8>>),
    Drop(u32),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Ready,
    Progress(u32, f64),
    Done(u32, Vec<u8>),
}

pub(super) enum News {
    Progress(f64),
    Done(Option<Box<dyn Any>>),
    /// The worker has failed, and the job is the page's again.
    Lost,
}

#[derive(Clone, Default)]
enum Link {
    #[default]
    Unavailable,
    NotStarted,
    Starting(Worker),
    Ready(Worker, fn(Kind) -> Codec),
}

thread_local! {
    static LINK: RefCell<Link> = RefCell::default();
    static WAITING: RefCell<Vec<(u32, Codec, Callback<News>)>> = RefCell::default();
    static LAST_ID: Cell<u32> = Cell::default();
}

/// A widget never asks for this: from another origin it could start none, and its host's policy would complain.
pub fn allow_worker() {
    LINK.set(Link::NotStarted);
}

/// Does nothing the second time.
pub(super) fn start() {
    if matches!(LINK.with_borrow(Link::clone), Link::NotStarted) {
        LINK.set(start_worker().map_or(Link::Unavailable, Link::Starting));
    }
}

pub(super) fn is_ready() -> bool {
    LINK.with_borrow(|link| matches!(link, Link::Ready(..)))
}

fn start_worker() -> Result<Worker, JsValue> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options("worker.js", &options)?;
    // The compiled module spares the worker a second download.
    worker.post_message(&wasm_bindgen::module())?;
    EventListener::new(&worker, "message", |event| {
        hear(&js_sys::Uint8Array::new(&event.unchecked_ref::<MessageEvent>().data()).to_vec())
    })
    .forget();
    EventListener::new(&worker, "error", |_| {
        LINK.set(Link::Unavailable);
        WAITING.take().into_iter().for_each(|(.., tell)| tell.emit(News::Lost));
    })
    .forget();
    Ok(worker)
}

fn codecs() -> fn(Kind) -> Codec {
    codec
}

/// They lie in the chunk that the worker has just loaded.
async fn take_codecs() {
    crate::lazy::function!(fn load_codecs() -> fn(Kind) -> Codec = codecs, in jobs);
    if let (Ok(codec), Link::Starting(worker)) = (load_codecs().await, LINK.with_borrow(Link::clone)) {
        LINK.set(Link::Ready(worker, codec));
    }
}

fn hear(message: &[u8]) {
    let waiting = |id| WAITING.with_borrow(|waiting| waiting.iter().find(|(own, ..)| *own == id).cloned());
    match postcard::from_bytes(message) {
        Ok(Reply::Ready) => yew::platform::spawn_local(take_codecs()),
        Ok(Reply::Progress(id, share)) => {
            waiting(id).into_iter().for_each(|(.., tell)| tell.emit(News::Progress(share)))
        }
        Ok(Reply::Done(id, result)) => {
            waiting(id).into_iter().for_each(|(_, codec, tell)| tell.emit(News::Done((codec.decode_result)(&result))))
        }
        Err(_) => {}
    }
}

fn post(order: &Order) {
    if let Link::Ready(worker, _) = LINK.with_borrow(Link::clone) {
        let _ = worker.post_message(&js_sys::Uint8Array::from(&encode(order)[..]));
    }
}

/// A job in the worker. Dropping this drops the job.
pub(super) struct Ticket(u32);

impl Ticket {
    pub fn new(kind: Kind, task: &dyn Any, rules: Ruleset, tell: Callback<News>) -> Option<Self> {
        let Link::Ready(_, codec) = LINK.with_borrow(Link::clone) else { return None };
        let task = (codec(kind).encode_task)(task);
        let id = LAST_ID.replace(LAST_ID.get() + 1);
        WAITING.with_borrow_mut(|waiting| waiting.push((id, codec(kind), tell)));
        if rules.is_but_for_language(rules::core()) {
            post(&Order::Start(id, kind, task, None));
        } else {
            yew::platform::spawn_local(async move {
                // Such rules came through the same chunk, so it cannot fail to load.
                let packed = pack_rules(rules).await.unwrap_or_default();
                if WAITING.with_borrow(|waiting| waiting.iter().any(|(own, ..)| *own == id)) {
                    post(&Order::Start(id, kind, task, Some(packed)));
                }
            });
        }
        Some(Self(id))
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        WAITING.with_borrow_mut(|waiting| waiting.retain(|(id, ..)| *id != self.0));
        post(&Order::Drop(self.0));
    }
}
