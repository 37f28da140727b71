//! The card of one Wesnoth fighter, wherever it appears.

mod browse;
mod field;
mod ground;
mod hp_bar;
mod identity;
mod keep;
mod list;
mod more;
mod picker;
mod sheet;
mod stat_form;
mod states;
mod type_form;
mod weapon_fields;
mod weapons;

pub use ground::{Ground, ground_label, grounds};
pub use hp_bar::HpBar;
pub use identity::{Health, Identity, hp_told};
pub use list::FighterList;
pub use picker::unit_summary;
pub use sheet::use_sheets;
pub use stat_form::{StatForm, is_basic};
pub use type_form::TypeForm;
pub use weapons::{AttackSummary, FinalNumbers, WeaponResults, blows_told, odds_told, specials};

use crate::edits::{FighterAction, Sheet};
use std::rc::Rc;
use yew::prelude::*;

/// What each part of a card needs.
#[derive(Clone, PartialEq, Properties)]
pub struct PartProps {
    pub sheet: Rc<Sheet>,
    pub send: Callback<FighterAction>,
}
