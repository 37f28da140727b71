//! The page's views. Each is a folder with its actions and components, and one entry in the list below.

pub mod assault;
pub mod balance;
pub mod fight;
pub mod game;
pub mod help;
pub mod hero;
pub mod library;
pub mod matchups;
pub mod unit;

use crate::browser::files::Given;
use crate::components::share::Sharing;
use crate::work::TaskCodec;
use skirmish_notation::state::{Part, State, View};
use web_sys::File;
use yew::prelude::*;

macro_rules! views {
    ($($view:ident => $folder:ident,)*) => {
        pub fn page(view: View) -> &'static Page {
            match view {
                $(View::$view => &$folder::PAGE,)*
            }
        }

        /// The tasks of all the views, for the worker. They are no part of a [`Page`], or their code would be in the
        /// first download.
        pub fn tasks() -> Vec<TaskCodec> {
            [$($folder::tasks()),*].into_iter().flatten().collect()
        }
    };
}

views! {
    Fight => fight,
    Assault => assault,
    Matchups => matchups,
    Game => game,
    Hero => hero,
    Unit => unit,
    Balance => balance,
    Library => library,
    Help => help,
}

/// The two kinds of battle, each of which has its own group of tabs.
#[derive(Clone, Copy, PartialEq)]
pub enum BattleKind {
    Hero,
    Wesnoth,
}

/// Where a view is in the header.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Tab {
        kind: BattleKind,
        name: &'static str,
        purpose: &'static str,
    },
    /// It is reached from another view, and shares that view's tab.
    Within(View),
    /// It is reached from buttons in the views.
    Elsewhere,
}

/// What the shell knows about a view. Its texts are messages, which are translated when they are shown.
pub struct Page {
    pub place: Place,
    /// The button that leads back to it.
    pub way_back: &'static str,
    /// What the page says when the user's work in it has been replaced.
    pub replaced: &'static str,
    /// The examples that it offers, each a name and a link.
    pub examples: &'static [(&'static str, &'static str)],
    /// What an embed can lock, each a key and its name. The view cannot be shared if this is `None`.
    pub locks: Option<&'static [(&'static str, &'static str)]>,
    /// What an embed can hide.
    pub parts: &'static [Part],
    /// Whether it stays in the page, hidden, while another view is shown.
    pub is_kept: bool,
    pub draw: fn(&Shown) -> Html,
}

impl Page {
    const PLAIN: Self = Self {
        place: Place::Elsewhere,
        way_back: "",
        replaced: "",
        examples: &[],
        locks: None,
        parts: &[],
        is_kept: false,
        draw: |_| Html::default(),
    };
}

/// The locks of a view in which Wesnoth's units attack each other.
const FIGHT_LOCKS: &[(&str, &str)] = {
    use skirmish_text::mark;
    &[("attacker", mark!("attacker")), ("defender", mark!("defender")), ("time", mark!("time"))]
};

/// What a view is drawn from.
pub struct Shown<'a> {
    pub state: &'a State,
    /// It is there while the Share panel is open.
    pub sharing: Option<Sharing>,
    /// Takes the files that the user picks in the view.
    pub on_give: &'a Callback<Vec<Given>>,
    /// The last save that the user gave the page, and when.
    pub save: &'a Option<(File, f64)>,
    /// The saves that the user last gave together.
    pub saves: &'a [File],
}
