//! The views of Wesnoth's fights.

use super::{FighterForm, Metric, Part, Roster, SettingForm, Sort};
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Stat, WeaponStat};
use skirmish_combat::{Result, Role, Ruleset};
use std::rc::Rc;

/// Two fighters in a setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub fighters: [Rc<FighterForm>; 2],
    pub setting: Rc<SettingForm>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FightState {
    pub roster: Roster,
    pub matchup: Matchup,
    /// Those that attack after the defender on the next turn.
    pub enemies: Vec<Rc<FighterForm>>,
    /// The logged fight's dice.
    pub seed: Option<u64>,
    pub sweep: Option<(Role, Stat)>,
    /// Another fight, to compare with.
    pub pin: Option<Matchup>,
    pub open: Vec<Part>,
}

impl FightState {
    /// The sections that start open unless a link says which: those that its keys ask for something in.
    pub fn usually_open(&self) -> Vec<Part> {
        let wanted = [
            (Part::Log, self.seed.is_some()),
            (Part::NextTurn, !self.enemies.is_empty() || self.matchup.setting.setting.time_passes),
            (Part::WhatIf, self.sweep.is_some() || self.pin.is_some()),
        ];
        wanted.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(part, _)| part).collect()
    }
}

/// The stats that a sweep can take.
pub fn sweepable(rules: &Ruleset) -> Vec<Stat> {
    let [damage, strikes] = [WeaponStat::Damage, WeaponStat::Strikes].map(|stat| Stat::Weapon(None, stat));
    let plain =
        [Stat::Hp, damage, strikes, Stat::ToHit, Stat::Defense, Stat::MaxHp, Stat::Xp, Stat::Level, Stat::LeaderLevel];
    plain.into_iter().chain(rules.damage_types.iter().cloned().map(Stat::Resistance)).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct AssaultState {
    pub roster: Roster,
    pub attackers: Vec<Rc<FighterForm>>,
    pub defender: Rc<FighterForm>,
    pub setting: Rc<SettingForm>,
    /// Whether the best order must keep the weapons that were chosen.
    pub keeps_weapons: bool,
}

/// One side of the matchups: a list of units, or else one fighter.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrants {
    /// The factions, eras, races and units as typed, and the units that they make.
    pub list: Option<(String, Result<Vec<Id>>)>,
    /// Only those of the list that have one of these levels, unless there are none.
    pub levels: Vec<u32>,
    /// What holds for every unit of the list.
    pub shared: Rc<FighterForm>,
    pub single: Rc<FighterForm>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchupsState {
    pub roster: Roster,
    pub sides: [Entrants; 2],
    pub setting: Rc<SettingForm>,
    pub metric: Metric,
    pub sort: Option<Sort>,
    /// Whether each figure is the mean over the day's cycle.
    pub is_whole_day: bool,
    /// The first row and the first column in view, by index.
    pub first_shown: [usize; 2],
}

/// One unit's card.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitState {
    pub roster: Roster,
    /// The unit, and the opponent that it is tried against.
    pub fighters: [Rc<FighterForm>; 2],
}

pub const MOST_WEIGHT: i64 = 100;

/// Each kind of hex, by the terrains that it counts as, with its weight.
pub type Mix = Vec<(Vec<Id>, u32)>;

#[derive(Clone, Debug, PartialEq)]
pub struct BalanceState {
    pub roster: Roster,
    pub fighter: Rc<FighterForm>,
    /// As typed, since it may be an add-on's. Without one it is the first of the core's.
    pub era: Option<String>,
    /// In place of the usual one.
    pub mix: Option<Mix>,
    pub open: Vec<Part>,
}
