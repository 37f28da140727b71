//! Reads one file, folder or paste, and puts what it holds where that belongs.

use super::Given;
use crate::browser::services::services;
use crate::library::{self, Change, NewAddon, StoredAddon};
use skirmish_notation::kept;
use skirmish_text::{Locale, Message, mark, t};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

/// How many of the units that an import replaced are named.
const MOST_NAMED: usize = 8;

#[wasm_bindgen]
extern "C" {
    /// As in `web/game/game.d.ts`.
    type Examined;
    #[wasm_bindgen(method, getter)]
    fn addon(this: &Examined) -> Option<StoredAddon>;
    #[wasm_bindgen(method, getter)]
    fn saves(this: &Examined) -> Vec<File>;
    #[wasm_bindgen(method, getter)]
    fn units(this: &Examined) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn unread(this: &Examined) -> Vec<String>;
}

/// What became of one thing that was given, or of a part of it.
#[derive(Clone)]
pub enum Outcome {
    Save(File),
    /// The library has gained an add-on or some units.
    Kept(Change),
    Refused(String),
    /// An add-on without units was refused. A save or another add-on may need it all the same.
    Empty(String, Rc<NewAddon>),
}

impl Given {
    /// Pasted text has none.
    pub(super) fn name(&self) -> Option<String> {
        let folder_of = |file: &File| {
            let path = js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok()?.as_string()?;
            path.split('/').next().map(str::to_owned)
        };
        match self {
            Self::File(file) => Some(file.name()),
            Self::DroppedFolder(folder) => Some(folder.name()),
            Self::PickedFolder(files) => folder_of(files.first()?),
            Self::Text(_) => None,
        }
    }

    fn to_js(&self) -> JsValue {
        match self {
            Self::File(file) => file.into(),
            Self::DroppedFolder(folder) => folder.into(),
            Self::PickedFolder(files) => js_sys::Array::from_iter(files).into(),
            Self::Text(text) => text.into(),
        }
    }
}

async fn examine(given: &Given, on_progress: impl Fn(String, f64, f64) + 'static) -> Result<Examined, Message> {
    let services = services().await;
    let services =
        services.ok_or(mark!("The reader for files could not load. Check your connection and try again."))?;
    let on_progress = Closure::<dyn Fn(String, f64, f64)>::new(on_progress);
    let examined = JsFuture::from(services.examine_given(&given.to_js(), on_progress.as_ref())).await;
    examined.map(JsCast::unchecked_into).map_err(|error| {
        let field = |key: &str| js_sys::Reflect::get(&error, &key.into()).ok()?.as_string();
        Message::from(
            field("translatable").or(field("message")).as_deref().unwrap_or(mark!("Its files cannot be read.")),
        )
    })
}

fn import_units(json: &str, lang: Locale) -> Result<Outcome, String> {
    let units = kept::read(json, crate::rules::core()).map_err(|error| error.words(lang))?;
    if units.is_empty() {
        return Err(t!(lang, "The list holds no unit.").to_owned());
    }
    let mut words = vec![t!(lang, "Imported {n} unit." | "Imported {n} units.", n = units.len())];
    let (replaced, undo) = library::add_units(units).map_err(|error| error.words(lang))?;
    let names = replaced.iter().take(MOST_NAMED).map(|name| &name[..]);
    let names = lang.list(names.chain((replaced.len() > MOST_NAMED).then_some("…")));
    words.extend((!replaced.is_empty()).then(|| {
        t!(lang, "Replaced {n} of yours: {names}." | "Replaced {n} of yours: {names}.", n = replaced.len(), names)
    }));
    Ok(Outcome::Kept(Change { words: lang.sentences(words), undo }))
}

/// Never gives an empty list, so that nothing vanishes without a word.
pub async fn handle(given: &Given, lang: Locale, on_progress: impl Fn(String, f64, f64) + 'static) -> Vec<Outcome> {
    let refusal = |why: String| {
        let what = match given.name() {
            Some(name) => t!(lang, "{file} was not opened.", file = lang.quoted(&name, 80)),
            None => t!(lang, "The text was not added.").to_owned(),
        };
        lang.sentences([what, why])
    };
    let refused = |why| Outcome::Refused(refusal(why));
    let examined = match examine(given, on_progress).await {
        Ok(examined) => examined,
        Err(why) => return vec![refused(why.words(lang))],
    };
    let mut outcomes: Vec<_> = examined.saves().into_iter().map(Outcome::Save).collect();
    outcomes.extend(examined.unread().iter().map(|why| Outcome::Refused(Message::from(&why[..]).words(lang))));
    outcomes.extend(examined.units().map(|json| import_units(&json, lang).unwrap_or_else(refused)));
    if let Some(stored) = examined.addon() {
        outcomes.push(match NewAddon::read(stored) {
            Err(why) => refused(why.words(lang)),
            Ok(addon) => match addon.why_empty().map(|why| why.words(lang)) {
                Some(why) if given.name().is_none() => refused(why),
                Some(why) => Outcome::Empty(refusal(why), addon.into()),
                None => addon.add(lang).await.map_or_else(|why| refused(why.words(lang)), Outcome::Kept),
            },
        });
    }
    outcomes
}
