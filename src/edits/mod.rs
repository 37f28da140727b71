//! The actions that change the page's state, and the edits that several views share. Controls only send actions.

mod fighter;
mod goto;
mod list;
mod setting;
mod sheet;

pub use fighter::{FighterAction, refit};
pub use goto::Goto;
pub use list::{Arrange, ListAction, another};
pub use setting::SettingAction;
pub use sheet::Sheet;

use skirmish_combat::{Error, Result, Ruleset};
use skirmish_notation::flat::{Correction, Owner, Source};
use skirmish_notation::state::{LoadedResource, Locks, Part, Resource, Resources, State, Theme, View};
use skirmish_text::Word;
use std::rc::Rc;
use yew::AttrValue;

/// What a number field sends.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// `None` takes the value away.
    Number(Option<i64>),
    Text(String),
}

#[derive(Clone)]
pub enum Action {
    Show(View),
    SetTheme(Theme),
    SetLanguage(&'static str),
    ToggleShare,
    /// The address has changed.
    Open(AttrValue, Source),
    /// Replaces one view's state with a link's, and shows it.
    Load(AttrValue),
    /// Works like `Load`, for a link that needs these newly loaded resources.
    LoadWith(Resources, AttrValue),
    /// A resource that a link waited for has arrived, or has failed to.
    Arrived(Resource, Result<Rc<LoadedResource>>),
    Notify(Error),
    Correction(Correction),
    DismissNotices,
    /// Brings back what was last replaced or removed in the view that is shown.
    Undo,
    DismissUndo,
    Edit(Rc<dyn Edit>),
}

impl Action {
    pub fn edit(edit: impl Edit) -> Self {
        Self::Edit(Rc::new(edit))
    }
}

/// A change that one view makes to the state. Each view has an enum of its own.
pub trait Edit: 'static {
    fn apply(&self, state: &mut State, scope: &Scope);

    /// What it would take away of the user's work. An edit of one field, which its opposite undoes, takes nothing.
    fn loss(&self, _state: &State, _rules: &Ruleset) -> Option<Loss> {
        None
    }

    /// Whether the page's address should follow it.
    fn changes_address(&self) -> bool {
        true
    }
}

/// What an edit needs to know besides the state that it changes.
pub struct Scope<'a> {
    pub rules: &'a Ruleset,
    pub locks: &'a Locks,
}

/// The part of the user's work that an action takes away. The page says so, and offers Undo.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    /// The whole view was replaced by an example, or by something opened from another view.
    View,
    /// The fighter of this name was replaced by another one.
    Fighter(String),
    /// One item of a list of fighters, monsters or builds was removed.
    Removed(Owner),
    /// Any other loss has its own message.
    Other(&'static str),
    /// This is a loss with its own message, of which several in a row are undone as one.
    Repeated(&'static str),
}

impl Loss {
    /// A paste is read again at each keystroke.
    pub const PASTED: Self = Self::Repeated(skirmish_text::mark!("The paste replaced what the form held."));
}

/// Opens a section that is closed, and closes one that is open.
pub fn toggle(open: &mut Vec<Part>, toggled: Part) {
    *open = Part::ALL.iter().copied().filter(|part| open.contains(part) != (*part == toggled)).collect();
}
