//! The form for one Wesnoth fighter, wherever it appears.

mod edits;
mod form;
mod list;
mod more;
mod picker;
mod sheet;
mod traits;

pub use edits::{choose_weapon, set_weapon_number, swap_sides};
pub use form::{Form, terrain_choices};
pub use list::{add_fighter, fighter_list};
pub use sheet::{Name, Sheet};
