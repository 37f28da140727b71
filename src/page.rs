//! What every part of the page is handed: the state, the faults in it, and the means to change it.

use crate::state::{self, Action, Edit, State};
use skirmish_engine::Error;
use skirmish_notation::flat::{Owner, Params};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Host {
    Page,
    Widget { app_url: AttrValue },
}

#[derive(Clone)]
pub struct Page {
    state: UseReducerHandle<State>,
    errors: Rc<Vec<Error>>,
    pub is_widget: bool,
}

/// Parts are drawn anew with each change of state; their jobs are what is cached.
impl PartialEq for Page {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct PageProps {
    pub page: Page,
}

/// Keys that change how a result is shown, and not the result.
const DISPLAY_KEYS: &[&str] =
    &["seed", "open", "theme", "lock", "hide", "pin", "sweep", "metric", "sort", "map-x", "map-y", "against"];

impl Page {
    pub fn new(state: UseReducerHandle<State>, host: &Host) -> Self {
        Self { state, errors: Rc::default(), is_widget: *host != Host::Page }
    }

    /// The same page, with these errors shown beside their fields.
    pub fn with_errors(&self, errors: &[Error]) -> Self {
        Self { errors: Rc::new([&self.errors[..], errors].concat()), ..self.clone() }
    }

    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    pub fn error(&self, key: &str) -> Option<&Error> {
        self.errors.iter().find(|error| error.field == key)
    }

    pub fn params(&self) -> &Params {
        &self.state.params
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.params().get(key)
    }

    /// The keys that the current view's result depends on, and any of `also`.
    pub fn request(&self, also: &[&str]) -> Params {
        let mut request = self.params().for_view();
        request.retain(&|key| !DISPLAY_KEYS.contains(&key) || also.contains(&key));
        request
    }

    pub fn local(&self, key: &str) -> Option<&str> {
        self.state.local.get(key)
    }

    /// For a box whose text must stay as typed, blanks and all.
    pub fn typed_local(&self, key: &str) -> String {
        self.state.local.typed(key).unwrap_or_default().to_owned()
    }

    pub fn is_locked(&self, key: &str) -> bool {
        state::is_locked(self.params(), key)
    }

    pub fn locks_all_of(&self, owner: Owner) -> bool {
        state::locks_all_of(self.params(), owner)
    }

    pub fn has_locks(&self) -> bool {
        self.get("lock").is_some()
    }

    /// Whether to offer what replaces the whole request: a preset, a paste, or a move to another view.
    pub fn can_start_over(&self) -> bool {
        !self.is_widget && !self.has_locks() && self.shows("form")
    }

    pub fn shows(&self, part: &str) -> bool {
        !self.params().lists("hide", part)
    }

    /// A part that `hide` can leave out.
    pub fn part(&self, part: &str, draw: &dyn Fn() -> Html) -> Html {
        if self.shows(part) { draw() } else { Html::default() }
    }

    pub fn dispatch(&self, action: Action) {
        self.state.dispatch(action);
    }

    pub fn edit(&self, topic: &str, edit: impl Fn(&mut Params) + 'static) {
        self.dispatch(Action::Edit { topic: topic.to_owned(), edit: Rc::new(edit) });
    }

    pub fn set_local(&self, key: &str, value: &str) {
        self.dispatch(Action::SetLocal { key: key.to_owned(), value: value.to_owned() });
    }

    pub fn on_click(&self, edit: impl Fn(&mut Params) + 'static) -> Callback<MouseEvent> {
        self.on_click_edit("", Rc::new(edit))
    }

    pub fn on_click_edit(&self, topic: &str, edit: Edit) -> Callback<MouseEvent> {
        let (state, topic) = (self.state.dispatcher(), topic.to_owned());
        Callback::from(move |_| state.dispatch(Action::Edit { topic: topic.clone(), edit: edit.clone() }))
    }

    /// Sets a key, or removes it if the value is empty.
    pub fn on_click_put(&self, key: &str, value: &str) -> Callback<MouseEvent> {
        let (owned_key, value) = (key.to_owned(), value.to_owned());
        self.on_click_edit(key, Rc::new(move |params| params.put(&owned_key, &value)))
    }

    pub fn on_click_local(&self, key: &str, value: &str) -> Callback<MouseEvent> {
        let (page, key, value) = (self.clone(), key.to_owned(), value.to_owned());
        Callback::from(move |_| page.set_local(&key, &value))
    }

    pub fn on_click_toggle(&self, key: &str) -> Callback<MouseEvent> {
        self.on_click_local(key, if self.local(key).is_some() { "" } else { "on" })
    }
}
