//! All that the page shows, as typed values. Each view has its own, so none can overwrite another's.

mod forms;
mod game;
mod hero;
mod locks;
mod options;
mod roster;
mod units;
mod views;

pub use forms::{FighterForm, SettingForm, Typo};
pub use game::{BoardLink, GameState, LeftOut};
pub use hero::{HERO_STATS, HeroState, MAX_BUILDS, MAX_MONSTERS, MONSTER_STATS, POTION_STATS, PUZZLE_STATS, StatForm};
pub use locks::{Lock, Locks};
pub use options::{Column, Metric, Part, Size, Sort, Theme, View};
pub use roster::{Roster, Stock, Supplied, Supply};
pub use views::{
    AssaultState, BalanceState, Entrants, FightState, MOST_WEIGHT, Matchup, MatchupsState, Mix, UnitState, sweepable,
};

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub view: View,
    pub fight: Rc<FightState>,
    pub assault: Rc<AssaultState>,
    pub matchups: Rc<MatchupsState>,
    pub game: Rc<GameState>,
    pub hero: Rc<HeroState>,
    pub unit: Rc<UnitState>,
    pub balance: Rc<BalanceState>,
    pub theme: Theme,
    pub size: Size,
    /// The code of the language that the link asks for.
    pub lang: Option<&'static str>,
    pub locks: Rc<Locks>,
    pub hidden: Vec<Part>,
}

impl State {
    /// The units that a view can name, if it has a say in that.
    pub fn roster(&self, view: View) -> Option<&Roster> {
        match view {
            View::Fight => Some(&self.fight.roster),
            View::Assault => Some(&self.assault.roster),
            View::Matchups => Some(&self.matchups.roster),
            View::Balance => Some(&self.balance.roster),
            View::Unit => Some(&self.unit.roster),
            View::Game | View::Hero | View::Library | View::Help => None,
        }
    }

    /// What must be loaded before the keys that it was read from can be understood.
    pub fn missing(&self, stock: &Stock) -> Vec<Supply> {
        let supplies = View::CALCULATORS.into_iter().filter_map(|view| self.roster(view)).flat_map(|own| &own.supplies);
        supplies.chain(&stock.language_for(self.lang)).filter(|supply| stock.get(supply).is_none()).cloned().collect()
    }
}
