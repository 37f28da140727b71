//! Keeps the page's address in step with its state.

use super::store::Store;
use crate::browser;
use crate::edits::Action;
use gloo::timers::callback::Timeout;
use skirmish_notation::flat::{Pairs, Source, to_link};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// The address is written this long after an edit, so that the frame is drawn first.
const AFTER_DRAWING_MS: u32 = 40;
/// Browsers refuse more than about three changes of address a second.
const QUIET_MS: f64 = 320.0;

#[derive(Default)]
struct Writer {
    /// The keys of the state, as they were at the last look.
    pairs: Pairs,
    /// The one key that the last step changed. A run of edits to it is one step back.
    topic: Option<String>,
    is_behind: bool,
    written_at: f64,
    timer: Option<Timeout>,
}

impl Writer {
    fn write(&mut self, is_new_step: bool) {
        (self.written_at, self.is_behind) = (browser::now(), false);
        browser::write_address(&format!("#{}", to_link(&self.pairs)), is_new_step);
    }

    fn start_from(&mut self, store: &Store) {
        *self = Self { pairs: store.all_pairs(), ..Self::default() };
    }
}

fn record(shared: &Rc<RefCell<Writer>>, pairs: Pairs) {
    let mut writer = shared.borrow_mut();
    let only_in = |these: &Pairs, those: &Pairs| {
        these.iter().filter(|pair| !those.contains(pair)).map(|(key, _)| key.clone()).collect::<Vec<_>>()
    };
    let mut changed = [only_in(&pairs, &writer.pairs), only_in(&writer.pairs, &pairs)].concat();
    changed.dedup();
    let topic = changed.first().filter(|_| changed.len() == 1).cloned();
    if !changed.is_empty() && (topic.is_none() || topic != writer.topic) {
        if writer.is_behind {
            writer.write(false);
        }
        (writer.pairs, writer.topic) = (pairs, topic);
        return writer.write(true);
    }
    (writer.pairs, writer.is_behind) = (pairs, writer.is_behind || !changed.is_empty());
    let (wait, shared) = (QUIET_MS - (browser::now() - writer.written_at), shared.clone());
    writer.timer = writer.is_behind.then(|| Timeout::new(wait as u32, move || shared.borrow_mut().write(false)));
}

#[hook]
pub fn use_history(store: &UseReducerHandle<Store>, is_enabled: bool) {
    let (writer, shown) = (use_mut_ref(Writer::default), use_mut_ref(|| store.state.view));
    let dispatcher = store.dispatcher();
    use_memo((), |()| {
        let open = || Action::Open(browser::address()[2].clone().into(), Source::Link);
        is_enabled.then(|| browser::on_window("hashchange", move || dispatcher.dispatch(open())))
    });
    let store = Store::clone(store);
    use_effect_with((store.state.clone(), store.notices.clone(), store.is_edited()), move |_| {
        let is_other_view = shown.replace(store.state.view) != store.state.view;
        if is_enabled && !store.is_edited() {
            writer.borrow_mut().start_from(&store);
        } else if is_enabled && is_other_view {
            // Back must find this step at once, and the write that the last view still waits for must not follow it.
            writer.borrow_mut().timer = None;
            record(&writer, store.all_pairs());
        } else if is_enabled {
            let shared = writer.clone();
            writer.borrow_mut().timer =
                Some(Timeout::new(AFTER_DRAWING_MS, move || record(&shared, store.all_pairs())));
        }
    });
}
