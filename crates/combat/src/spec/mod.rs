//! Requests as plain typed values, and the keys by which they are read from text and written as text.

mod change;
mod fighter;
mod key;
mod read;
mod setting;

pub use change::Change;
pub use fighter::{FighterSpec, Healer, MAX_WEAPONS, WeaponChoice, WeaponEdit};
pub use key::{Key, Slot, Stat, Switch, WeaponStat};
pub use setting::{EnemyOrder, Setting, SettingKey};
