//! What every component may ask about the calculator that it is in.

use crate::edits::{Action, Edit};
use skirmish_combat::rules::{Faction, Id};
use skirmish_combat::{FighterSpec, Ruleset};
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_notation::state::{Locks, Part, View};
use skirmish_text::Locale;
use std::rc::Rc;
use yew::prelude::*;

/// A request for another campaign's units, or for some of the library's, in the view that is shown.
#[derive(Clone)]
pub struct UnitsRequest {
    /// The campaign's id. `None` is the core alone.
    pub campaign: Option<String>,
    pub library_units: Option<Rc<LibraryUnits>>,
    /// It is called once the view can name the units.
    pub then: Callback<()>,
}

/// Types from the user's library, for a view's link to carry.
pub struct LibraryUnits {
    pub rules: Ruleset,
    pub ids: Vec<Id>,
    /// The fighter, if it is one of the user's own.
    pub spec: Option<Rc<FighterSpec>>,
    /// The faction that the types make up, if they were picked as one.
    pub faction: Option<Faction>,
}

#[derive(Clone, PartialEq)]
pub struct Env {
    /// The rules of the view that is shown.
    pub rules: Ruleset,
    /// The id of the campaign that those rules include.
    pub campaign: Option<String>,
    pub on_units_request: Callback<UnitsRequest>,
    pub lang: Locale,
    pub view: View,
    /// It takes the actions that go beyond the component's own view.
    pub send: Callback<Action>,
    pub locks: Rc<Locks>,
    pub hidden: Vec<Part>,
    pub is_widget: bool,
}

impl Env {
    pub fn shows(&self, part: Part) -> bool {
        !self.hidden.contains(&part)
    }

    pub fn is_locked(&self, key: &FlatKey) -> bool {
        self.locks.any() && self.locks.has(key)
    }

    pub fn can_switch_campaign(&self) -> bool {
        !self.is_locked(&FlatKey::Option(Opt::Campaign))
    }

    /// Whether to offer what replaces the whole request: a preset, a paste, or a move to another view.
    pub fn can_start_over(&self) -> bool {
        !self.is_widget && !self.locks.any() && self.shows(Part::Form)
    }
}

#[hook]
pub fn use_env() -> Rc<Env> {
    use_context().expect("the app provides it")
}

#[hook]
pub fn use_lang() -> Locale {
    use_env().lang
}

/// The callback through which a view sends its own edits.
#[hook]
pub fn use_edits<E: Edit>() -> Callback<E> {
    let env = use_env();
    use_callback(env.send.clone(), |edit, send| send.emit(Action::edit(edit)))
}

/// Gives a callback that wraps an action and passes it to `parent`. It stays the same from one drawing to the next, so
/// that the child is not drawn again.
#[hook]
pub fn use_relay<K, A, B>(parent: &Callback<B>, place: K, wrap: fn(K, A) -> B) -> Callback<A>
where
    K: Copy + PartialEq + 'static,
    A: 'static,
    B: 'static,
{
    use_callback((parent.clone(), place), move |action, (parent, place)| parent.emit(wrap(*place, action)))
}

/// Gives a handler that always sends the same action.
pub fn sending<E, A: Clone + 'static>(send: &Callback<A>, action: A) -> Callback<E> {
    send.reform(move |_| action.clone())
}

/// Gives a handler that sends an action only if `action` finds one in the event.
pub fn sending_some<E: 'static, A: 'static>(
    send: &Callback<A>,
    action: impl Fn(E) -> Option<A> + 'static,
) -> Callback<E> {
    let send = send.clone();
    Callback::from(move |event| action(event).into_iter().for_each(|action| send.emit(action)))
}
