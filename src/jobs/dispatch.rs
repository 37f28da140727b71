//! The worker's side: it takes turns among its jobs, and between turns hears of new and dropped ones.

use super::worker::{Order, Reply};
use super::{Task, encode};
use crate::{assault, balance, browser, fight, hero, matchups, rules};
use gloo::timers::callback::Timeout;
use serde::{Deserialize, Serialize};
use skirmish_combat::{Job, Result, Ruleset};
use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

const TURN_MS: f64 = 40.0;

/// Which [`Task`] some bytes hold.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Kind {
    Fight,
    Times,
    ToTheDeath,
    Roll,
    Endings,
    NextTurn,
    Sweep,
    Assault,
    Advice,
    Matchups,
    TurningPoints,
    Rate,
    Era,
}

/// Its result is a task's own, encoded.
type EncodedJob = Job<Vec<u8>>;

/// How one kind of task, and its result, cross as bytes. The page has these too only once it has a worker.
#[derive(Clone, Copy)]
pub(super) struct Codec {
    pub encode_task: fn(&dyn Any) -> Vec<u8>,
    start: fn(&[u8], &Ruleset) -> Option<EncodedJob>,
    /// Gives the `Result` of the task's output.
    pub decode_result: fn(&[u8]) -> Option<Box<dyn Any>>,
}

impl Codec {
    fn of<T: Task>() -> Self {
        Self {
            encode_task: |task| task.downcast_ref::<T>().map(encode).unwrap_or_default(),
            start: |task, rules| {
                let job = postcard::from_bytes::<T>(task).ok()?.start(rules);
                Some(Job::new(|pace| async move { Ok(encode(&pace.run(job).await)) }))
            },
            decode_result: |bytes| Some(Box::new(postcard::from_bytes::<Result<T::Output>>(bytes).ok()?)),
        }
    }
}

pub(super) fn codec(kind: Kind) -> Codec {
    match kind {
        Kind::Fight => Codec::of::<fight::FightTask>(),
        Kind::Times => Codec::of::<fight::TimesTask>(),
        Kind::ToTheDeath => Codec::of::<fight::ToTheDeathTask>(),
        Kind::Roll => Codec::of::<fight::RollTask>(),
        Kind::Endings => Codec::of::<fight::EndingsTask>(),
        Kind::NextTurn => Codec::of::<fight::NextTurnTask>(),
        Kind::Sweep => Codec::of::<fight::SweepTask>(),
        Kind::Assault => Codec::of::<assault::AssaultTask>(),
        Kind::Advice => Codec::of::<assault::AdviceTask>(),
        Kind::Matchups => Codec::of::<matchups::TableTask>(),
        Kind::Rate => Codec::of::<balance::RateTask>(),
        Kind::Era => Codec::of::<balance::EraTask>(),
        Kind::TurningPoints => Codec::of::<hero::TurningTask>(),
    }
}

thread_local! {
    static QUEUE: RefCell<VecDeque<(u32, EncodedJob)>> = RefCell::default();
    static NEXT_TURN: RefCell<Option<Timeout>> = RefCell::default();
}

fn reply(reply: &Reply) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let _ = scope.post_message(&js_sys::Uint8Array::from(&encode(reply)[..]));
}

fn take_turn() {
    let Some((id, mut job)) = QUEUE.with_borrow_mut(VecDeque::pop_front) else { return };
    let deadline = browser::now() + TURN_MS;
    let result = std::iter::repeat_with(|| job.step()).find(|result| result.is_some() || browser::now() > deadline);
    match result.flatten() {
        Some(result) => reply(&Reply::Done(id, result.unwrap_or_default())),
        None => {
            reply(&Reply::Progress(id, job.progress()));
            QUEUE.with_borrow_mut(|queue| queue.push_back((id, job)));
        }
    }
    NEXT_TURN.set(Some(Timeout::new(0, take_turn)));
}

fn obey(order: Vec<u8>) {
    match postcard::from_bytes(&order) {
        Ok(Order::Start(id, kind, task, packed)) => {
            let rules = packed
                .map_or_else(|| Some(rules::core().clone()), |own| postcard::from_bytes(&own).map(Ruleset::of).ok());
            match rules.and_then(|rules| (codec(kind).start)(&task, &rules)) {
                Some(job) => QUEUE.with_borrow_mut(|queue| queue.push_back((id, job))),
                None => reply(&Reply::Done(id, Vec::new())),
            }
        }
        Ok(Order::Drop(id)) => QUEUE.with_borrow_mut(|queue| queue.retain(|(own, _)| *own != id)),
        Err(_) => reply(&Reply::Ready),
    }
    NEXT_TURN.set(Some(Timeout::new(0, take_turn)));
}

/// For `worker.js` alone. It first passes an empty order, which is answered with [`Reply::Ready`].
#[wasm_bindgen(js_name = obeyOrder)]
pub async fn obey_order(order: Vec<u8>) -> Result<(), JsError> {
    crate::lazy::function!(fn load_and_obey(order: Vec<u8>) -> () = obey, in jobs);
    load_and_obey(order).await.map_err(|_| JsError::new("The worker could not load."))
}
