//! The functions of `skirmish.js`. Requests and results cross as JSON text.

use js_sys::{JSON, Promise, Reflect};
use skirmish_combat::rules::Campaign;
use skirmish_combat::{Error, Result};
use skirmish_notation::json::{self, Function, Loaded};
use skirmish_text::{Language, Problem};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

/// This allocator is faster than the default one.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    /// Campaigns and languages stay loaded for as long as the module does.
    static LOADED: RefCell<Loaded> = RefCell::new(Loaded::new(skirmish_data::core_rules()));
}

type Thrown = std::result::Result<JsValue, JsValue>;

#[wasm_bindgen(module = "/beside.js")]
extern "C" {
    #[wasm_bindgen(js_name = useFileBeside)]
    fn use_file_beside(path: &str, take: JsValue) -> Promise;
}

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

/// Turns into text the values that JSON would spoil. It writes NaN and Infinity as null, which would pass for a value
/// left out, and a lone surrogate as an escape that serde refuses.
fn as_text_if_odd(_: JsValue, value: JsValue) -> JsValue {
    let odd_number = value.as_f64().filter(|number| !number.is_finite()).map(|number| number.to_string());
    odd_number.or_else(|| value.as_string()).map_or(value, JsValue::from)
}

fn to_json(value: &JsValue) -> Result<String> {
    let mut json = JSON::stringify(value).ok().and_then(|json| json.as_string());
    if json.as_ref().is_some_and(|json| json.contains("null") || json.contains("\\ud")) {
        let replacer = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(as_text_if_odd);
        json = JSON::stringify_with_replacer(value, replacer.as_ref()).ok().and_then(|json| json.as_string());
    }
    json.ok_or_else(|| Problem::NotJson.at("request"))
}

fn call(function: Function, request: &JsValue) -> Thrown {
    let result = to_json(request).and_then(|json| LOADED.with_borrow(|loaded| function.call(&json, loaded)));
    JSON::parse(&result.map_err(throwable)?)
}

#[wasm_bindgen(skip_typescript, js_name = loadCampaign)]
pub fn load_campaign(name: &JsValue) -> Promise {
    let refuse = |error: Error| throwable(error.within("campaign"));
    match Campaign::find(&name.as_string().unwrap_or_default()) {
        Ok(campaign) if LOADED.with_borrow(|loaded| loaded.campaign_rules(&campaign.id).is_ok()) => {
            Promise::resolve(&JsValue::UNDEFINED)
        }
        Ok(campaign) => {
            let take = move |file: String| {
                LOADED.with_borrow_mut(|loaded| loaded.add_campaign(campaign, &file)).map_err(refuse)
            };
            use_file_beside(&campaign.file(), Closure::once_into_js(take))
        }
        Err(error) => Promise::reject(&refuse(error)),
    }
}

#[wasm_bindgen(skip_typescript, js_name = loadLanguage)]
pub fn load_language(code: &JsValue) -> Promise {
    let refuse = |error: Error| throwable(error.within("lang"));
    match Language::code(&code.as_string().unwrap_or_default()) {
        Ok(code) if code == Language::ENGLISH || LOADED.with_borrow(|loaded| loaded.has_language(code)) => {
            Promise::resolve(&JsValue::UNDEFINED)
        }
        Ok(code) => {
            let take =
                move |file: String| LOADED.with_borrow_mut(|loaded| loaded.add_language(code, &file)).map_err(refuse);
            use_file_beside(&Language::file(code), Closure::once_into_js(take))
        }
        Err(error) => Promise::reject(&refuse(error)),
    }
}

#[wasm_bindgen(skip_typescript)]
pub fn battle(stats: &JsValue) -> Thrown {
    call(Function::Battle, stats)
}

#[wasm_bindgen(skip_typescript, js_name = battleLog)]
pub fn battle_log(stats: &JsValue, options: &JsValue) -> Thrown {
    let asked = options.is_object().then(|| Reflect::get(options, &"from".into()).ok()).flatten();
    let from = asked.filter(|from| !from.is_undefined()).unwrap_or(1.into());
    let log =
        to_json(stats).and_then(|stats| json::battle_log(&stats, &to_json(&from).map_err(|error| error.at("from"))?));
    JSON::parse(&log.map_err(throwable)?)
}

#[wasm_bindgen(skip_typescript, js_name = deathOdds)]
pub fn death_odds(text: &JsValue) -> Thrown {
    call(Function::DeathOdds, &text.as_string().map_or(JsValue::NULL, JsValue::from))
}

#[wasm_bindgen(skip_typescript)]
pub fn fight(request: &JsValue) -> Thrown {
    call(Function::Fight, request)
}

#[wasm_bindgen(skip_typescript)]
pub fn assault(request: &JsValue) -> Thrown {
    call(Function::Assault, request)
}

#[wasm_bindgen(skip_typescript)]
pub fn plan(request: &JsValue) -> Thrown {
    call(Function::Plan, request)
}

#[wasm_bindgen(skip_typescript)]
pub fn matchups(request: &JsValue) -> Thrown {
    call(Function::Matchups, request)
}

#[wasm_bindgen(skip_typescript, js_name = nextTurn)]
pub fn next_turn(request: &JsValue) -> Thrown {
    call(Function::NextTurn, request)
}

#[wasm_bindgen(skip_typescript, js_name = toTheDeath)]
pub fn to_the_death(request: &JsValue) -> Thrown {
    call(Function::ToTheDeath, request)
}
