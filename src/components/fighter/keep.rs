//! Under a fighter's rarer fields: keeping it, and taking it to Balance.

use crate::components::controls::{Fault, TextField};
use crate::edits::Sheet;
use crate::edits::{Action, Goto};
use crate::env::{Env, sending, use_env};
use crate::library::StorageWarning;
use crate::library::mine;
use crate::library::{Change, ChangeNote};
use skirmish_combat::{Error, Result};
use skirmish_notation::kept::Kept;
use skirmish_notation::state::View;
use skirmish_text::{mark, t};
use std::rc::Rc;
use yew::prelude::*;

fn keep(name: String, sheet: Rc<Sheet>, env: Rc<Env>) -> Result<Change> {
    let (lang, kept) = (env.lang, Kept::new(&name, &sheet.unit, &env.rules, crate::rules::core())?);
    let (replaced, undo) = mine::add(vec![kept])?;
    let words = match replaced.first() {
        Some(name) => t!(lang, "Kept, in the place of your earlier “{name}”.", name),
        None => t!(lang, "Kept. Every picker now finds it by that name.").to_owned(),
    };
    Ok(Change { words, undo })
}

crate::loading::chunks::function!(
    fn load_and_keep(name: String, sheet: Rc<Sheet>, env: Rc<Env>) -> Result<Change> = keep, in layers
);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
}

#[component]
pub fn KeepUnit(Props { sheet }: &Props) -> Html {
    let (env, typed, outcome) = (use_env(), use_state_eq(|| None), use_state(|| None::<(Rc<Sheet>, Result<Change>)>));
    let lang = env.lang;
    // A name belongs to the fighter that it was typed for. Another fighter must not be kept under it by accident.
    let fighter = (sheet.spec.unit.clone(), sheet.spec.name.clone());
    let own_name = typed.as_ref().filter(|(typed_for, _)| *typed_for == fighter).map(|(_, name)| String::clone(name));
    let name = own_name.or(sheet.spec.name.clone()).unwrap_or_default();
    let (order, tell) = ((name.clone(), sheet.clone(), env.clone()), outcome.setter());
    let onclick = move |_| {
        let ((name, sheet, env), tell) = (order.clone(), tell.clone());
        yew::platform::spawn_local(async move {
            let offline = |_| Err(Error::new("", mark!("Check your connection, and try again.")));
            let result = load_and_keep(name, sheet.clone(), env).await.unwrap_or_else(offline);
            tell.set(Some((sheet, result)));
        });
    };
    // The offer to undo stays while the fighter is edited.
    let is_shown = |(of, result): &&(Rc<Sheet>, Result<Change>)| {
        of == sheet || result.as_ref().is_ok_and(|change| change.undo.is_some())
    };
    let (result, forget) = (outcome.as_ref().filter(is_shown).map(|(_, result)| result.clone()), outcome.setter());
    let on_input = move |text| {
        typed.set(Some((fighter.clone(), text)));
        forget.set(None);
    };
    let (is_sound, fault) = (sheet.errors.is_empty(), result.clone().and_then(Result::err));
    let to_balance = sending(&env.send, Action::edit(Goto::Balance(sheet.unit.fresh())));
    html! {
        <div class="row keep">
            <TextField
                id={format!("{}-keep", sheet.owner)}
                label={t!(lang, "Keep it in my units as")}
                value={name}
                placeholder={t!(lang, "A name")}
                {on_input}
                fault={fault.map(|error| Fault { error, retype: None })}
            />
            <button type="button" class="small" disabled={!is_sound} {onclick}>{ t!(lang, "Keep") }</button>
            if env.view != View::Balance {
                <button type="button" class="small" disabled={!is_sound} onclick={to_balance}>
                    { t!(lang, "Check its balance") }
                </button>
            }
            <div
                role="status"
            >
                if let Some(Ok(change)) = result { <ChangeNote ..change /><StorageWarning /> }
            </div>
        </div>
    }
}
