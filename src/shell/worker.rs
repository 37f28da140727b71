//! Gives the calculators' worker the tasks of all the views.

use crate::loading::chunks::function;
use crate::views;
use crate::work::{self, TaskCodec, WorkerJob};
use wasm_bindgen::prelude::*;

fn read(question: Vec<u8>) -> Option<WorkerJob> {
    WorkerJob::read(&question, &views::tasks())
}

function!(fn load_codecs() -> Vec<TaskCodec> = views::tasks, in jobs);
function!(fn load_and_read(question: Vec<u8>) -> Option<WorkerJob> = read, in jobs);

pub fn allow_worker() {
    work::allow_worker(|| Box::pin(async { load_codecs().await.ok() }));
}

/// Starts the job that a question asks for. Only `worker.js` calls this.
#[wasm_bindgen(js_name = startJob)]
pub async fn start_job(question: Vec<u8>) -> Result<WorkerJob, JsError> {
    load_and_read(question).await.ok().flatten().ok_or_else(|| JsError::new("The worker could not read its job."))
}
