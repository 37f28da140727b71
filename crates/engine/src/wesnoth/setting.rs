use super::words::{Time, Word};
use crate::{Error, Result, text};

/// What holds for everyone in a request: the rules, the light and the dice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setting {
    time: Option<Time>,
    light: Option<i32>,
    reduced_rng: bool,
    xp_modifier: Option<u32>,
    time_passes: bool,
}

impl Setting {
    /// The keys that [`Setting::set`] reads.
    pub const KEYS: &[&str] = &["version", "time", "light", "rng", "xpModifier", "timePasses"];

    /// Wesnoth 1.18 at dawn, with the default dice and a campaign's XP.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads one key. An empty value leaves the setting as it is.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let key = text::known_key(key, Self::KEYS)?;
        let mut changed = self.clone();
        changed.read(key, text::trim(value)).map_err(|error| error.within(key))?;
        *self = changed;
        Ok(())
    }

    /// [`Setting::set`], for chaining.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self> {
        self.set(key, value).map(|()| self)
    }

    fn read(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            _ if value.is_empty() => {}
            "version" => {
                let is_patch = value.strip_prefix("1.18.").is_some_and(|patch| patch.parse::<u8>().is_ok());
                text::choice(if is_patch { "1.18" } else { value }, &["1.18"])?;
            }
            "time" => self.time = Some(Time::parse(value)?),
            "light" => self.light = Some(text::percent(value, -100..=100)? as i32),
            "rng" => self.reduced_rng = text::choice(value, &["default", "reduced"])? == 1,
            "xpModifier" => self.xp_modifier = Some(text::percent(value, 1..=1000)? as u32),
            _ => self.time_passes = text::switch(value)?,
        }
        match (self.time, self.light) {
            (Some(time), Some(light)) if time.light() != light => Err(Error::new(
                "",
                &format!(
                    "Give a time or a light, not both: {} has the light {}, not {light}.",
                    time.id(),
                    time.light()
                ),
            )),
            _ => Ok(()),
        }
    }

    /// The time of day, unless the light was given as a number.
    pub fn time(&self) -> Option<Time> {
        self.time.or(self.light.is_none().then_some(Time::Dawn))
    }

    /// The percentage that the time of day adds to a lawful unit's damage.
    pub fn light(&self) -> i32 {
        self.light.or(self.time.map(Time::light)).unwrap_or(0)
    }

    /// Whether the game's "reduced RNG" option is on.
    pub fn reduced_rng(&self) -> bool {
        self.reduced_rng
    }

    /// The percentage of the listed XP that a unit needs to advance.
    pub fn xp_modifier(&self) -> u32 {
        self.xp_modifier.unwrap_or(100)
    }

    pub(super) fn on_enemy_turn(&self) -> Result<Self> {
        match self.time() {
            _ if !self.time_passes => Ok(self.clone()),
            Some(time) => Ok(Self { time: Some(time.next()), light: None, ..self.clone() }),
            None => Err(Error::new("timePasses", "Needs a time of day by name, in place of a light.")),
        }
    }
}
