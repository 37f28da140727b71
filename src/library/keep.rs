//! Under a fighter's rarer fields: keeping it, and taking it to Balance.

use super::mine;
use crate::controls::{Fault, TextField};
use crate::env::{sending, use_env};
use crate::fighter::Sheet;
use crate::store::{Action, BalanceAction};
use skirmish_combat::{Error, Result, Ruleset};
use skirmish_notation::kept::{self, Kept};
use skirmish_notation::state::View;
use skirmish_text::{Message, mark, t};
use std::rc::Rc;
use yew::prelude::*;

fn keep(name: String, sheet: Rc<Sheet>, rules: Ruleset, notes: Vec<Message>) -> Result<()> {
    let kept = Kept::new(&name, &sheet.unit, &rules, &notes, crate::rules::core())?;
    mine::change(|units| kept::merge(units, vec![kept]))
}

crate::lazy::function!(fn load_and_keep(name: String, sheet: Rc<Sheet>, rules: Ruleset, notes: Vec<Message>) -> Result<()> = keep, in layers);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
}

#[component]
pub fn KeepUnit(Props { sheet }: &Props) -> Html {
    let (env, typed, outcome) =
        (use_env(), use_state_eq(|| None::<String>), use_state(|| None::<(Rc<Sheet>, Result<()>)>));
    let lang = env.lang;
    let name = (*typed).clone().or(sheet.spec.name.clone()).unwrap_or_default();
    let (order, tell) = ((name.clone(), sheet.clone(), env.clone()), outcome.setter());
    let onclick = move |_| {
        let ((name, sheet, env), tell) = (order.clone(), tell.clone());
        yew::platform::spawn_local(async move {
            let result = load_and_keep(name, sheet.clone(), env.rules.clone(), env.notes.clone()).await;
            tell.set(Some((
                sheet,
                result.unwrap_or_else(|_| Err(Error::new("", mark!("Check your connection, and try again.")))),
            )));
        });
    };
    let (result, forget) =
        (outcome.as_ref().filter(|(of, _)| of == sheet).map(|(_, result)| result.clone()), outcome.setter());
    let on_input = move |text| {
        typed.set(Some(text));
        forget.set(None);
    };
    let is_sound = sheet.errors.is_empty();
    html! {
        <div class="row keep">
            <TextField id={format!("{}-keep", sheet.owner)} label={t!(lang, "Keep it in my units as")} value={name} placeholder={t!(lang, "A name")} {on_input} fault={result.clone().and_then(Result::err).map(|error| Fault { error, retype: None })} />
            <button type="button" class="small" disabled={!is_sound} {onclick}>{ t!(lang, "Keep") }</button>
            if env.view != View::Balance {
                <button type="button" class="small" disabled={!is_sound} onclick={sending(&env.send, Action::Balance(BalanceAction::Show(Box::new(sheet.unit.fresh()))))}>{ t!(lang, "Check its balance") }</button>
            }
            <p class="note" role="status">if result == Some(Ok(())) { { t!(lang, "Kept. Every picker now finds it by that name.") } }</p>
        </div>
    }
}
