//! The functions of `skirmish.js`. A request crosses as JSON text, so that an unknown key can be refused by name.

mod edge;
mod shapes;

use js_sys::Reflect;
use serde::Serialize;
use skirmish_engine::{Error, Result};
use skirmish_notation::json;
use skirmish_text as text;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("../../web/api.d.ts");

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
    edge::stringify(value).ok_or_else(|| Error::new("request", "Must be plain JSON values."))
}

fn call<T>(function: fn(&str) -> Result<T>, request: &JsValue) -> Thrown<T> {
    let mut buffer = [0; 512];
    let end = edge::write_plain(request, &mut buffer).ok().filter(|&end| end > 0);
    let written = end.and_then(|end| str::from_utf8(buffer.get(..end)?).ok());
    written.map_or_else(|| function(&to_json(request)?), function).map_err(throwable)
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
    Ok(shapes::assault(&call(json::assault, request)?))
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
    Ok(shapes::next_turn(&call(json::next_turn, request)?))
}
