//! Turns each JSON value into the text that a form would hold, and hands it to the engine.

use crate::flat::group;
use crate::paste;
use serde_json::{Map, Value};
use skirmish_engine::hero::Stats;
use skirmish_engine::wesnoth::{Fighter, Setting};
use skirmish_engine::{Error, Result, text};
use std::borrow::Cow;

fn parse(json: &str) -> Result<Value> {
    serde_json::from_str(json).map_err(|_| Error::new("request", "Must be plain JSON values, not deeply nested."))
}

fn not_an_object() -> Error {
    Error::new("request", "Must be an object of keys and values.")
}

/// Two spellings of one key would leave it to chance which of them counts.
fn refuse_twins(object: &Map<String, Value>) -> Result<()> {
    for odd in object.keys().filter(|key| !key.bytes().all(|byte| byte.is_ascii_lowercase())).take(100) {
        if let Some(twin) = object.keys().find(|&key| key != odd && text::same_name(key, odd)) {
            return Err(Error::new(odd, &format!("Is given twice, also as {}.", text::quote(twin))));
        }
    }
    Ok(())
}

fn scalar<'a>(key: &str, value: &'a Value) -> Result<Cow<'a, str>> {
    match value {
        Value::Null => Ok("".into()),
        Value::Bool(on) => Ok(if *on { "true" } else { "false" }.into()),
        Value::Number(number) => Ok(number.to_string().into()),
        Value::String(text) => Ok(text.into()),
        Value::Array(_) | Value::Object(_) => Err(Error::new(key, "Must be a single value, not a list or an object.")),
    }
}

pub fn stats(json: &str) -> Result<Stats> {
    let object = match parse(json)? {
        Value::Object(object) => object,
        Value::String(pasted) => return paste::dictionary(&pasted).map(|dictionary| dictionary.stats),
        _ => return Err(not_an_object()),
    };
    refuse_twins(&object)?;
    let mut stats = Stats::new();
    for (key, value) in &object {
        stats.set(key, &scalar(key, value)?)?;
    }
    Ok(stats)
}

/// A Wesnoth request: its setting, and its fighters still unread.
pub struct Request {
    pub setting: Setting,
    names: &'static [&'static str],
    parts: [Value; 3],
}

impl Request {
    /// `names` are the keys that hold fighters in this call.
    pub fn read(json: &str, names: &'static [&'static str]) -> Result<Self> {
        let Value::Object(object) = parse(json)? else { return Err(not_an_object()) };
        refuse_twins(&object)?;
        let mut request = Self { setting: Setting::new(), names, parts: Default::default() };
        for (key, value) in object {
            match text::position(&key, names) {
                Some(part) => request.parts[part] = value,
                None if text::position(&key, Setting::KEYS).is_some() => {
                    request.setting.set(&key, &scalar(&key, &value)?)?
                }
                None => return Err(text::unknown_key(&key, &[names, Setting::KEYS].concat())),
            }
        }
        Ok(request)
    }

    pub fn fighter(&self, part: usize) -> Result<Fighter> {
        fighter(&self.parts[part]).map_err(|error| error.within(self.names[part]))
    }

    pub fn list(&self, part: usize) -> Result<Vec<Fighter>> {
        let list = match &self.parts[part] {
            Value::Null => Ok(Vec::new()),
            Value::String(names) => {
                group(names).and_then(|ids| ids.iter().map(|id| Fighter::new().with("unit", id)).collect())
            }
            Value::Array(items) => {
                let read = |(index, item)| fighter(item).map_err(|error| error.within(&usize::to_string(&(index + 1))));
                items.iter().enumerate().map(read).collect()
            }
            _ => Err(Error::new("", "Must be a list of fighters.")),
        };
        list.map_err(|error| error.within(self.names[part]))
    }
}

fn fighter(value: &Value) -> Result<Fighter> {
    let object = match value {
        Value::Object(object) => object,
        Value::String(unit) => return Fighter::new().with("unit", unit),
        _ => return Err(Error::new("", r#"Must be a fighter, such as {"unit": "Spearman"}."#)),
    };
    refuse_twins(object)?;
    let mut fighter = Fighter::new();
    for (key, value) in object {
        match value {
            Value::Array(items) if takes_list(key) => {
                let words = items.iter().map(|item| scalar(key, item)).collect::<Result<Vec<_>>>()?;
                fighter.set(key, &if words.is_empty() { "none".to_owned() } else { words.join(",") })?;
            }
            Value::Object(by_type) if text::same_name(key, "resistance") => {
                refuse_twins(by_type).map_err(|error| error.within("resistance"))?;
                for (kind, percent) in by_type {
                    let key = format!("resistance.{kind}");
                    fighter.set(&key, &scalar(&key, percent)?)?;
                }
            }
            Value::Array(_) | Value::Object(_) => {
                // An unknown key is the graver fault.
                fighter.set(key, "")?;
                scalar(key, value)?;
            }
            _ => fighter.set(key, &scalar(key, value)?)?,
        }
    }
    Ok(fighter)
}

fn takes_list(key: &str) -> bool {
    text::position(key, &["traits", "abilities", "terrain"]).is_some() || text::fold(key).ends_with("specials")
}
