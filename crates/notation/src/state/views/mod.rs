//! The list of the page's views. Each one that has a state has a file here, which also spells that state as link keys.

mod assault;
mod balance;
mod fight;
mod game;
mod hero;
mod matchups;
mod unit;

pub use {assault::*, balance::*, fight::*, game::*, hero::*, matchups::*, unit::*};

use super::{FighterForm, Locks, Part, Roster, Size, Theme};
use crate::flat::{FlatKey, Keys, Writer};
use skirmish_combat::Ruleset;
use skirmish_text::words;
use std::rc::Rc;

/// What links, Undo and a change of language need from a view's state.
pub(crate) trait ViewState {
    /// Whether this view reads the key. `keys` are the others that came with it.
    fn uses(key: &FlatKey, keys: &Keys) -> bool
    where
        Self: Sized;

    fn read(keys: &mut Keys) -> Self
    where
        Self: Sized;

    /// Writes the state as keys, and leaves out whatever has its default.
    fn write(&self, writer: &mut Writer);

    /// The units that the view can name, if its link has a say in that.
    fn roster(&self) -> Option<&Roster> {
        None
    }

    fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        Vec::new()
    }

    fn roster_and_fighters_mut(&mut self) -> Option<(&mut Roster, Vec<&mut Rc<FighterForm>>)> {
        None
    }

    /// Resets what only decides how the view is looked at, such as its open sections.
    fn reset_display(&mut self) {}

    /// Replaces the names that were typed in the language of `rules` with English ones.
    fn put_lists_in_english(&mut self, _rules: &Ruleset) {}
}

/// Declares [`View`] and [`State`] from one list.
macro_rules! views {
    ($($view:ident = $id:literal, $field:ident: $state:ty;)* [$($plain:ident = $plain_id:literal),*]) => {
        words! {
            /// One of the page's views.
            View { $($view = $id,)* $($plain = $plain_id),* }
        }

        impl View {
            /// The views that have a state of their own.
            pub const CALCULATORS: [Self; [$($id),*].len()] = [$(Self::$view),*];

            pub(crate) fn uses(self, key: &FlatKey, keys: &Keys) -> bool {
                match self {
                    $(Self::$view => <$state>::uses(key, keys),)*
                    _ => false,
                }
            }
        }

        /// All that the page shows. Each view has a state of its own, so none can overwrite another's.
        #[derive(Clone, Debug, PartialEq)]
        pub struct State {
            /// The view that is shown.
            pub view: View,
            $(pub $field: Rc<$state>,)*
            pub theme: Theme,
            pub size: Size,
            /// The code of the language that the link asks for.
            pub lang: Option<&'static str>,
            pub locks: Rc<Locks>,
            pub hidden: Vec<Part>,
        }

        impl State {
            /// Reads every view's state, and leaves the rest at its default.
            pub(crate) fn read_views(keys: &mut Keys, view: View) -> Self {
                let (theme, size, lang, locks, hidden) = Default::default();
                Self { view, $($field: keys.read_view(View::$view, view),)* theme, size, lang, locks, hidden }
            }

            pub(crate) fn of(&self, view: View) -> Option<&dyn ViewState> {
                match view {
                    $(View::$view => Some(&*self.$field),)*
                    _ => None,
                }
            }

            pub(crate) fn of_mut(&mut self, view: View) -> Option<&mut dyn ViewState> {
                match view {
                    $(View::$view => Some(Rc::<$state>::make_mut(&mut self.$field)),)*
                    _ => None,
                }
            }

            /// Whether one view has the same state in both.
            pub fn has_same(&self, view: View, other: &Self) -> bool {
                match view {
                    $(View::$view => self.$field == other.$field,)*
                    _ => true,
                }
            }

            /// Takes one view's state from `other`.
            pub fn copy_view(&mut self, view: View, other: &Self) {
                match view {
                    $(View::$view => self.$field = other.$field.clone(),)*
                    _ => {}
                }
            }
        }
    };
}

views! {
    Fight = "fight", fight: FightState;
    Assault = "assault", assault: AssaultState;
    Matchups = "matchups", matchups: MatchupsState;
    Game = "game", game: GameState;
    Hero = "hero", hero: HeroState;
    Unit = "unit", unit: UnitState;
    Balance = "balance", balance: BalanceState;
    // These have no state.
    [Library = "library", Help = "help"]
}
