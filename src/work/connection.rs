//! The page's end of a connection that `web/work.js` has made.

use crate::browser::services::result_of;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsConnection;
    #[wasm_bindgen(method)]
    fn ask(this: &JsConnection, question: Uint8Array, on_progress: &JsValue) -> Request;
    #[wasm_bindgen(method, js_name = setUp)]
    fn set_up(this: &JsConnection, question: Uint8Array) -> Promise;
    #[wasm_bindgen(method, getter, js_name = isWorker)]
    fn is_worker(this: &JsConnection) -> bool;
    #[wasm_bindgen(method)]
    fn another(this: &JsConnection) -> JsConnection;
    #[wasm_bindgen(method)]
    fn close(this: &JsConnection);

    type Request;
    #[wasm_bindgen(method, getter)]
    fn answer(this: &Request) -> Promise;
    #[wasm_bindgen(method)]
    fn cancel(this: &Request);
}

struct CancelOnDrop(Request);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Dropping this closes the connection, and ends its worker.
pub struct Connection(JsConnection);

impl Connection {
    pub fn new(connection: JsConnection) -> Self {
        Self(connection)
    }

    pub fn is_worker(&self) -> bool {
        self.0.is_worker()
    }

    /// Starts one more worker, which is set up as this one has been. It needs this one to be a worker.
    pub fn another(&self) -> Self {
        Self(self.0.another())
    }

    /// Gives the answer, or nothing if the worker has failed. Dropping the future cancels the question.
    pub async fn ask(&self, question: &[u8], on_progress: impl Fn(f64) + 'static) -> Option<Vec<u8>> {
        let on_progress = Closure::<dyn Fn(f64)>::new(on_progress);
        let request = CancelOnDrop(self.0.ask(question.into(), on_progress.as_ref()));
        result_of(request.0.answer()).await.as_ref().map(Uint8Array::to_vec)
    }

    /// Asks a question that changes what later ones are about, such as which save to open.
    pub async fn set_up(&self, question: &[u8]) -> Option<Vec<u8>> {
        result_of(self.0.set_up(question.into())).await.as_ref().map(Uint8Array::to_vec)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.close();
    }
}
