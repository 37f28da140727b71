//! Turns each JSON value into the text that a form would hold, and hands it to the engine.

use super::value::{self, Entries, Value};
use crate::flat::group;
use crate::paste;
use skirmish_engine::hero::Stats;
use skirmish_engine::wesnoth::{Fighter, Setting};
use skirmish_engine::{Error, Result};
use skirmish_text as text;

/// Far more than 400 fighters a side can need. It bounds the memory.
const MAX_JSON_BYTES: usize = 2_000_000;

fn parse(json: &str) -> Result<Value<'_>> {
    let value = (json.len() <= MAX_JSON_BYTES).then(|| value::parse(json)).flatten();
    value.ok_or_else(|| Error::new("request", "Must be plain JSON values, under 2 MB and not deeply nested."))
}

fn not_an_object() -> Error {
    Error::new("request", "Must be an object of keys and values.")
}

fn is_lower_case(key: &str) -> bool {
    let mut rest = key.as_bytes();
    while let [b'a'..=b'z', after @ ..] = rest {
        rest = after;
    }
    rest.is_empty()
}

/// Two spellings of one key would leave it to chance which of them counts. Call this once the keys are known to be
/// sound: then there can only be a few dozen before a twin.
fn refuse_twins(entries: &Entries) -> Result<()> {
    for (odd, _) in entries {
        if is_lower_case(odd) {
            continue;
        }
        if let Some((twin, _)) = entries.iter().find(|(key, _)| key != odd && text::same_name(key, odd)) {
            return Err(Error::new(odd, &format!("Is given twice, also as {}.", text::quote(twin))));
        }
    }
    Ok(())
}

fn scalar<'a>(key: &str, value: &'a Value) -> Result<&'a str> {
    match value {
        Value::Null => Ok(""),
        Value::Literal(literal) => Ok(literal),
        Value::Text(text) => Ok(text),
        Value::List(_) | Value::Object(_) => Err(Error::new(key, "Must be a single value, not a list or an object.")),
    }
}

pub fn stats(json: &str) -> Result<Stats> {
    let entries = match parse(json)? {
        Value::Object(entries) => entries,
        Value::Text(pasted) => return paste::dictionary(&pasted).map(|dictionary| dictionary.stats),
        _ => return Err(not_an_object()),
    };
    let mut stats = Stats::new();
    for (key, value) in &entries {
        stats.set(key, scalar(key, value)?)?;
    }
    refuse_twins(&entries).map(|()| stats)
}

/// A Wesnoth request: its setting, and its fighters still unread.
pub struct Request<'a> {
    pub setting: Setting,
    names: &'static [&'static str],
    parts: [Value<'a>; 3],
}

impl<'a> Request<'a> {
    /// `names` are the keys that hold fighters in this call.
    pub fn read(json: &'a str, names: &'static [&'static str]) -> Result<Self> {
        let Value::Object(mut entries) = parse(json)? else { return Err(not_an_object()) };
        let mut request = Self { setting: Setting::new(), names, parts: Default::default() };
        for (key, value) in &mut entries {
            match text::position(key, names) {
                Some(part) => request.parts[part] = std::mem::take(value),
                None if text::position(key, Setting::KEYS).is_some() => {
                    request.setting.set(key, scalar(key, value)?)?
                }
                None => return Err(text::unknown_key(key, &[names, Setting::KEYS].concat())),
            }
        }
        refuse_twins(&entries).map(|()| request)
    }

    pub fn fighter(&self, part: usize) -> Result<Fighter> {
        fighter(&self.parts[part]).map_err(|error| error.within(self.names[part]))
    }

    pub fn list(&self, part: usize) -> Result<Vec<Fighter>> {
        list(&self.parts[part]).map_err(|error| error.within(self.names[part]))
    }
}

fn list(value: &Value) -> Result<Vec<Fighter>> {
    /// No call takes nearly so many, and each takes memory.
    const MOST: usize = 10_000;
    let mut fighters = Vec::new();
    match value {
        Value::Null => {}
        Value::Text(names) => {
            for id in group(names)? {
                fighters.push(Fighter::new().with("unit", id)?);
            }
        }
        Value::List(items) if items.len() <= MOST => {
            for item in items {
                fighters.push(fighter(item).map_err(|error| error.within(&(fighters.len() + 1).to_string()))?);
            }
        }
        _ => return Err(Error::new("", "Must be a list of fighters, within this function's limit.")),
    }
    Ok(fighters)
}

fn fighter(value: &Value) -> Result<Fighter> {
    let entries = match value {
        Value::Object(entries) => entries,
        Value::Text(unit) => return Fighter::new().with("unit", unit),
        _ => return Err(Error::new("", r#"Must be a fighter, such as {"unit": "Spearman"}."#)),
    };
    let mut fighter = Fighter::new();
    for (key, value) in entries {
        match value {
            Value::List(items) if takes_list(key) => {
                let mut words = String::with_capacity(32);
                for item in items {
                    words.extend([scalar(key, item)?, ","]);
                }
                fighter.set(key, if words.is_empty() { "none" } else { &words })?;
            }
            Value::Object(by_type) if text::same_name(key, "resistance") => {
                for (kind, percent) in by_type {
                    let key = format!("resistance.{kind}");
                    fighter.set(&key, scalar(&key, percent)?)?;
                }
                refuse_twins(by_type).map_err(|error| error.within("resistance"))?;
            }
            // An unknown key is the graver fault.
            _ => fighter
                .set(key, scalar(key, value).map_err(|error| Fighter::new().set(key, "").err().unwrap_or(error))?)?,
        }
    }
    refuse_twins(entries).map(|()| fighter)
}

fn takes_list(key: &str) -> bool {
    text::position(key, &["traits", "terrain", "abilities"]).is_some() || text::fold(key).ends_with("specials")
}
