//! Reads requests. They may use any case and give numbers as text, so each JSON value is read as a form's text would
//! be.

use super::Loaded;
use crate::paste;
use serde_json::{Map, Value};
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{FighterSpec, Result, Ruleset, Setting};
use skirmish_hero::Stats;
use skirmish_text::{self as text, Problem, Word};
use std::borrow::Cow;

/// The longest request, which limits the memory. It is far more than 400 fighters a side can need.
const MAX_JSON_BYTES: usize = 2_000_000;
/// The most fighters that are read from a list, which limits the memory. No function takes nearly so many.
const MAX_FIGHTERS: usize = 10_000;

const CAMPAIGN: &str = "campaign";

fn parse(json: &str) -> Result<Value> {
    let value = (json.len() <= MAX_JSON_BYTES).then(|| serde_json::from_str(json).ok()).flatten();
    value.ok_or_else(|| Problem::NotJson.at("request"))
}

/// Refuses two spellings of one key, since it would be unclear which counts. This compares every pair of keys, so call
/// it only once each is known to be valid.
fn refuse_repeated_keys(entries: &Map<String, Value>) -> Result<()> {
    for odd in entries.keys().filter(|key| !key.bytes().all(|byte| byte.is_ascii_lowercase())) {
        let folded = text::fold(odd);
        if let Some(other) = entries.keys().find(|key| *key != odd && text::fold(key) == folded) {
            return Err(Problem::GivenTwice { also_as: Some(other.to_string()) }.at(odd));
        }
    }
    Ok(())
}

fn scalar<'a>(key: &str, value: &'a Value) -> Result<Cow<'a, str>> {
    match value {
        Value::Null => Ok("".into()),
        Value::Bool(is_on) => Ok(if *is_on { "true" } else { "false" }.into()),
        Value::Number(number) => Ok(number.to_string().into()),
        Value::String(text) => Ok(Cow::Borrowed(text)),
        Value::Array(_) | Value::Object(_) => Err(Problem::NotASingleValue.at(key)),
    }
}

pub fn stats(json: &str) -> Result<Stats> {
    let entries = match parse(json)? {
        Value::Object(entries) => entries,
        Value::String(pasted) => return paste::dictionary(&pasted).map(|dictionary| dictionary.stats),
        _ => return Err(Problem::NotAnObject.at("request")),
    };
    let mut stats = Stats::new();
    for (key, value) in &entries {
        stats.set(key, &scalar(key, value)?)?;
    }
    refuse_repeated_keys(&entries).map(|()| stats)
}

/// A Wesnoth request: its setting, and its fighters still unread.
pub struct Request {
    pub setting: Setting,
    /// The core's rules, with those of the campaign that the request names, if any.
    pub rules: Ruleset,
    names: [&'static str; 3],
    parts: [Value; 3],
}

impl Request {
    /// Reads a request. `names` are the keys that hold its fighters, and `own_keys` those of the setting that only this
    /// function takes.
    pub fn read(json: &str, names: [&'static str; 3], own_keys: &[SettingKey], loaded: &Loaded) -> Result<Self> {
        let Value::Object(mut entries) = parse(json)? else { return Err(Problem::NotAnObject.at("request")) };
        let mut request =
            Self { setting: Setting::default(), rules: loaded.core.clone(), names, parts: Default::default() };
        let setting_keys = [SettingKey::COMMON, own_keys].concat();
        let mut known: Vec<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
        let part_count = known.len();
        known.extend(setting_keys.iter().map(|key| key.id()).chain([CAMPAIGN]));
        for (key, value) in &mut entries {
            match text::position(key, &known).ok_or_else(|| text::unknown_key(key, &known))? {
                part if part < part_count => request.parts[part] = value.take(),
                place if known[place] == CAMPAIGN => {
                    let name = scalar(key, value)?;
                    if !text::trim(&name).is_empty() {
                        request.rules = loaded.campaign_rules(&name).map_err(|error| error.within(CAMPAIGN))?.clone();
                    }
                }
                place => {
                    request.setting.set_in(&loaded.core, setting_keys[place - part_count], &scalar(key, value)?)?
                }
            }
        }
        refuse_repeated_keys(&entries).map(|()| request)
    }

    pub fn fighter(&self, part: usize) -> Result<FighterSpec> {
        fighter(&self.parts[part], &self.rules).map_err(|error| error.within(self.names[part]))
    }

    pub fn pair(&self) -> Result<[FighterSpec; 2]> {
        Ok([self.fighter(0)?, self.fighter(1)?])
    }

    pub fn list(&self, part: usize) -> Result<Vec<FighterSpec>> {
        list(&self.parts[part], &self.rules).map_err(|error| error.within(self.names[part]))
    }
}

fn list(value: &Value, rules: &Ruleset) -> Result<Vec<FighterSpec>> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::String(names) => Ok(rules.group(names)?.into_iter().map(FighterSpec::of).collect()),
        Value::Array(items) if items.len() <= MAX_FIGHTERS => {
            let read =
                |(item, place): (_, usize)| fighter(item, rules).map_err(|error| error.within(&place.to_string()));
            items.iter().zip(1..).map(read).collect()
        }
        _ => Err(Problem::NotAList.into()),
    }
}

fn fighter(value: &Value, rules: &Ruleset) -> Result<FighterSpec> {
    let mut spec = FighterSpec::default();
    match value {
        Value::String(unit) => spec.set(&Key::Unit, unit, rules)?,
        Value::Object(entries) => {
            entries.iter().try_for_each(|(key, value)| set(&mut spec, key, value, rules))?;
            refuse_repeated_keys(entries)?;
        }
        _ => return Err(Problem::NotAFighter.into()),
    }
    Ok(spec)
}

fn set(spec: &mut FighterSpec, name: &str, value: &Value, rules: &Ruleset) -> Result<()> {
    let key = match (Key::parse(name, rules), value) {
        (Ok(key), _) => key,
        (Err(error), _) if *error.kind != Problem::NeedsDamageType => return Err(error),
        (Err(_), Value::Object(by_type)) => {
            for (kind, percent) in by_type {
                set(spec, &format!("resistance.{kind}"), percent, rules)?;
            }
            return refuse_repeated_keys(by_type).map_err(|error| error.within("resistance"));
        }
        (Err(error), _) => return if text::trim(&scalar(name, value)?).is_empty() { Ok(()) } else { Err(error) },
    };
    let typed = match value {
        Value::Array(items) if key.takes_list() => {
            let words = items.iter().map(|item| scalar(name, item)).collect::<Result<Vec<_>>>()?;
            (words.join(",") + ",none").into()
        }
        _ => scalar(name, value)?,
    };
    spec.set(&key, &typed, rules)
}
