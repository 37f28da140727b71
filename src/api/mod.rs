//! The functions of `skirmish.js`. A request crosses as JSON text, so that an unknown key can be refused by name.

mod record;
mod shapes;

use js_sys::{JsString, Reflect};
use serde::Serialize;
use skirmish_engine::{Error, Result, text};
use skirmish_notation::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("../../web/api.d.ts");

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = JSON, js_name = stringify)]
    fn stringify(value: &JsValue, replacer: &JsValue) -> std::result::Result<Option<JsString>, JsValue>;

    #[wasm_bindgen(js_name = String)]
    fn to_text(value: &JsValue) -> String;
}

type Thrown<T> = std::result::Result<T, JsValue>;

fn throwable(error: Error) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    for (key, value) in [("field", Some(error.field)), ("suggestion", error.suggestion)] {
        if let Some(value) = value {
            // Setting a property of a fresh `Error` cannot fail.
            let _ = Reflect::set(&thrown, &key.into(), &value.into());
        }
    }
    thrown.into()
}

fn to_json(value: &JsValue) -> Result<String> {
    let mut json = stringify(value, &JsValue::UNDEFINED);
    // JSON writes NaN and Infinity as null, which would pass for a value left out.
    if json.as_ref().is_ok_and(|json| json.as_ref().is_some_and(|json| json.includes("null", 0))) {
        let spell_out = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(|_, value: JsValue| {
            if value.as_f64().is_some_and(|number| !number.is_finite()) { to_text(&value).into() } else { value }
        });
        json = stringify(value, spell_out.as_ref());
    }
    json.ok().flatten().map(String::from).ok_or_else(|| Error::new("request", "Must be plain JSON values."))
}

fn call<T>(function: fn(&str) -> Result<T>, request: &JsValue) -> Thrown<T> {
    to_json(request).and_then(|json| function(&json)).map_err(throwable)
}

fn plain(result: impl Serialize) -> Thrown<JsValue> {
    Ok(result.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[wasm_bindgen(skip_typescript)]
pub fn battle(stats: &JsValue) -> Thrown<String> {
    Ok(call(json::battle, stats)?.answer())
}

#[wasm_bindgen(skip_typescript, js_name = battleLog)]
pub fn battle_log(stats: &JsValue, options: &JsValue) -> Thrown<JsValue> {
    let battle = call(json::battle, stats)?;
    let asked = options.is_object().then(|| Reflect::get(options, &"from".into()).ok()).flatten();
    let typed = asked.filter(|from| !from.is_undefined()).map_or(Ok("1".to_owned()), |from| to_json(&from));
    let from = typed.and_then(|typed| text::whole(typed.trim_matches('"'), 1..=battle.rounds().max(1) as i64));
    plain(shapes::battle_log(&battle, from.map_err(|error| throwable(Error::new("from", &error.problem)))? as u64))
}

#[wasm_bindgen(skip_typescript, js_name = deathOdds)]
pub fn death_odds(text: &JsValue) -> Thrown<String> {
    let not_text = || Error::new("text", "Must be text: two lines of the form “name hp blows toHit damage”.");
    text.as_string().ok_or_else(not_text).and_then(|text| json::death_odds(&text)).map_err(throwable)
}

#[wasm_bindgen(skip_typescript)]
pub fn fight(request: &JsValue) -> Thrown<JsValue> {
    Ok(shapes::fight(&call(json::fight, request)?))
}

#[wasm_bindgen(skip_typescript)]
pub fn assault(request: &JsValue) -> Thrown<JsValue> {
    plain(shapes::assault(&call(json::assault, request)?))
}

#[wasm_bindgen(skip_typescript)]
pub fn plan(request: &JsValue) -> Thrown<JsValue> {
    plain(shapes::plan(&call(json::plan, request)?))
}

#[wasm_bindgen(skip_typescript)]
pub fn matchups(request: &JsValue) -> Thrown<JsValue> {
    Ok(shapes::matchups(&call(json::matchups, request)?))
}

#[wasm_bindgen(skip_typescript, js_name = nextTurn)]
pub fn next_turn(request: &JsValue) -> Thrown<JsValue> {
    plain(shapes::next_turn(&call(json::next_turn, request)?))
}
