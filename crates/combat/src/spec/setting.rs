//! The time of day and the other values that hold for a whole request.

use crate::Result;
use crate::rules::{Ruleset, Time};
use serde::{Deserialize, Serialize};
use skirmish_text::{self as text, Named, Problem, Word, words};
use std::ops::RangeInclusive;

words! {
    /// In which order the enemies attack on their turn.
    #[derive(Default, Serialize, Deserialize)]
    EnemyOrder { #[default] Listed = "listed", Worst = "worst" }
}

words! {
    SettingKey {
        Version = "version", Time = "time", Light = "light", Rng = "rng", XpModifier = "xpModifier",
        TimePasses = "timePasses", EnemyOrder = "enemyOrder", Turns = "turns", Cycle = "cycle",
    }
}

/// What holds for everyone in a request. The default is dawn, with the default dice and a campaign's XP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub time: Option<Time>,
    /// The percentage added to a lawful unit's damage. It takes the place of `time`.
    pub light: Option<i32>,
    pub reduced_rng: bool,
    /// The percentage of the listed XP that a unit needs to advance.
    pub xp_modifier: Option<i32>,
    /// Whether the enemy's next turn falls in the next time of day.
    pub time_passes: bool,
    pub enemy_order: EnemyOrder,
    /// The most turns that a fight to the death may last.
    pub turns: Option<i32>,
    /// Whether the time of day moves on with each turn of a fight to the death.
    pub cycle: bool,
}

impl SettingKey {
    /// The keys that every function takes.
    pub const COMMON: &[Self] = Self::ALL.split_at(6).0;

    /// The values that a number may take.
    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Light => -100..=100,
            Self::XpModifier => 1..=1000,
            _ => 1..=50,
        }
    }
}

impl Setting {
    const DEFAULT_TURNS: i32 = 20;

    /// The time of day, unless the light was given as a number.
    pub fn time(&self) -> Option<Time> {
        self.time.or(self.light.is_none().then_some(Time::Dawn))
    }

    pub fn light(&self) -> i32 {
        self.light.or(self.time.map(Time::light)).unwrap_or(0)
    }

    pub fn xp_modifier(&self) -> u32 {
        self.xp_modifier.unwrap_or(100) as u32
    }

    pub fn turns(&self) -> u32 {
        self.turns.unwrap_or(Self::DEFAULT_TURNS) as u32
    }

    #[must_use]
    pub fn at(self, time: Time) -> Self {
        Self { time: Some(time), light: None, ..self }
    }

    /// The setting a turn later. `cause` is the key that asked for it.
    pub(crate) fn a_turn_later(self, cause: SettingKey) -> Result<Self> {
        self.time().map(|time| self.at(time.next())).ok_or_else(|| Problem::NeedsNamedTime.at(cause.id()))
    }

    /// Refuses a number that is out of its range, which only a setting built in code can hold.
    pub(crate) fn check(&self) -> Result<()> {
        let numbers = [
            (SettingKey::Light, self.light),
            (SettingKey::XpModifier, self.xp_modifier),
            (SettingKey::Turns, self.turns),
        ];
        match numbers.into_iter().find(|(key, value)| value.is_some_and(|value| !key.range().contains(&value))) {
            Some((key, _)) => Self::default().set(key, &self.text(key)),
            None => Ok(()),
        }
    }

    /// Reads the value of one key. Empty text takes the value away, and an error leaves the setting as it was.
    pub fn set(&mut self, key: SettingKey, typed: &str) -> Result<()> {
        let mut changed = *self;
        let typed = Some(text::trim(typed)).filter(|typed| !typed.is_empty());
        changed.read(key, typed).map_err(|error| error.within(key.id()))?;
        *self = changed;
        Ok(())
    }

    /// Works like [`Setting::set`], but a time may also have its name in one of the ruleset's languages.
    pub fn set_in(&mut self, rules: &Ruleset, key: SettingKey, typed: &str) -> Result<()> {
        if key != SettingKey::Time || rules.languages().is_empty() || text::trim(typed).is_empty() {
            return self.set(key, typed);
        }
        let time = rules.choice(Named::Time, text::trim(typed), Time::IDS).map_err(|error| error.within(key.id()))?;
        self.set(key, Time::IDS[time])
    }

    fn read(&mut self, key: SettingKey, typed: Option<&str>) -> Result<()> {
        let (low, high) = key.range().into_inner();
        let read = if key == SettingKey::Turns { text::whole } else { text::percent };
        let number =
            || typed.map(|typed| read(typed, low.into()..=high.into()).map(|number| number as i32)).transpose();
        let switch = || typed.map_or(Ok(false), text::switch);
        match key {
            SettingKey::Version => {
                let is_patch =
                    |typed: &&str| typed.strip_prefix("1.18.").is_some_and(|patch| patch.parse::<u8>().is_ok());
                text::choice(typed.filter(|typed| !is_patch(typed)).unwrap_or("1.18"), &["1.18"])?;
            }
            SettingKey::Time => self.time = typed.map(Time::parse).transpose()?,
            SettingKey::Light => self.light = number()?,
            SettingKey::Rng => {
                self.reduced_rng = text::choice(typed.unwrap_or("default"), &["default", "reduced"])? == 1
            }
            SettingKey::XpModifier => self.xp_modifier = number()?,
            SettingKey::TimePasses => self.time_passes = switch()?,
            SettingKey::EnemyOrder => self.enemy_order = typed.map(EnemyOrder::parse).transpose()?.unwrap_or_default(),
            SettingKey::Turns => self.turns = number()?,
            SettingKey::Cycle => self.cycle = switch()?,
        }
        match self.time.zip(self.light) {
            Some((time, light)) if time.light() != light => {
                Err(Problem::TimeAndLight { time: time.id().to_owned(), its_light: time.light(), light }.into())
            }
            _ => Ok(()),
        }
    }

    /// The text that [`Setting::set`] reads, which is empty for a default.
    pub fn text(&self, key: SettingKey) -> String {
        let number = |number: Option<i32>| number.map(|number| number.to_string()).unwrap_or_default();
        let word = |is_set: bool, word: &str| if is_set { word.to_owned() } else { String::new() };
        match key {
            SettingKey::Version => String::new(),
            SettingKey::Time => self.time.map_or("", Word::id).to_owned(),
            SettingKey::Light => number(self.light),
            SettingKey::Rng => word(self.reduced_rng, "reduced"),
            SettingKey::XpModifier => number(self.xp_modifier),
            SettingKey::TimePasses => word(self.time_passes, "true"),
            SettingKey::EnemyOrder => word(self.enemy_order != EnemyOrder::Listed, self.enemy_order.id()),
            SettingKey::Turns => number(self.turns),
            SettingKey::Cycle => word(self.cycle, "true"),
        }
    }
}
