//! All that the page shows, as typed values. Each view has its own, so none can overwrite another's.

mod forms;
mod hero;
mod locks;
mod options;
mod views;

pub use forms::{FighterForm, SettingForm, Typo};
pub use hero::{HERO_STATS, HeroState, MAX_BUILDS, MAX_MONSTERS, MONSTER_STATS, POTION_STATS, PUZZLE_STATS, StatForm};
pub use locks::{Lock, Locks};
pub use options::{Column, Metric, Part, Sort, Theme, View};
pub use views::{AssaultState, Entrants, FightState, Matchup, MatchupsState, sweepable};

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub view: View,
    pub fight: Rc<FightState>,
    pub assault: Rc<AssaultState>,
    pub matchups: Rc<MatchupsState>,
    pub hero: Rc<HeroState>,
    pub theme: Theme,
    pub locks: Rc<Locks>,
    pub hidden: Vec<Part>,
}
