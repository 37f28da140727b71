//! Work that needs the page as it is after an event.
//!
//! A timer alone can come too early, as Yew pauses a drawing that takes over 16 ms. But it calls `rendered` only when no
//! component is left to draw, so the work is handed to one that is outside the page.

use gloo::timers::callback::Timeout;
use gloo::utils::document;
use yew::prelude::*;
use yew::{AppHandle, Renderer};

type Work = Box<dyn FnOnce()>;

struct Waiter(Vec<Work>);

impl Component for Waiter {
    type Message = Work;
    type Properties = ();

    fn create(_: &Context<Self>) -> Self {
        Self(Vec::new())
    }

    fn update(&mut self, _: &Context<Self>, work: Work) -> bool {
        self.0.push(work);
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        Html::default()
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.0.drain(..).for_each(|work| work());
    }
}

thread_local! {
    static WAITER: Option<AppHandle<Waiter>> =
        document().create_element("div").ok().map(|root| Renderer::with_root(root).render());
}

/// Runs `work` once the current event is over and all that it changed is drawn. Calls keep their order.
pub fn after_drawing(work: impl FnOnce() + 'static) {
    let work: Work = Box::new(work);
    let hand_over = |waiter: &Option<AppHandle<Waiter>>| {
        if let Some(waiter) = waiter {
            waiter.send_message(work);
        }
    };
    Timeout::new(0, move || WAITER.with(hand_over)).forget();
}
