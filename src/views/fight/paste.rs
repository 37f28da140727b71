//! The section that reads two pasted fighters.

use super::actions::FightAction;
use crate::components::controls::{PasteBox, Pasted};
use crate::env::use_env;
use crate::words::labels::role_label;
use skirmish_combat::{FighterSpec, Role};
use skirmish_notation::flat::Kind;
use skirmish_notation::paste::{self, PUZZLE_COLUMNS, Reading};
use skirmish_notation::state::FighterForm;
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub fighters: [Rc<FighterForm>; 2],
    pub send: Callback<FightAction>,
}

#[component]
pub fn Paste(Props { fighters, send }: &Props) -> Html {
    let (env, last) = (use_env(), use_state(|| None::<[FighterSpec; 2]>));
    let lang = env.lang;
    let holds = |specs: &[FighterSpec; 2]| {
        specs.iter().zip(fighters).all(|(spec, form)| {
            let mut pasted = FighterForm::from(spec.clone());
            pasted.settle_weapons(&env.rules);
            pasted == **form
        })
    };
    let (is_held, send) = (last.as_ref().is_some_and(holds), send.clone());
    let on_paste = move |(text, chosen): (String, Vec<_>)| {
        let Reading { value, layout } = paste::fighters(&text, &chosen);
        let outcome = value.map(|specs| {
            last.set(Some(specs.clone()));
            send.emit(FightAction::Paste(Box::new(specs)));
            t!(lang, "Read two fighters: the form above holds it.").to_owned()
        });
        // Where a line is missing, only the error's field says which fighter it is for.
        let outcome =
            outcome.map_err(|error| match Role::BOTH.map(Kind::of).into_iter().find(|kind| kind.id() == error.field) {
                Some(kind) => lang.labelled(&role_label(kind, lang), &error.kind.words(lang)),
                None => error.kind.words(lang),
            });
        Pasted { outcome: Some(outcome), layout, labels: PUZZLE_COLUMNS.iter().map(|column| column.label).collect() }
    };
    html! {
        <PasteBox
            label={t!(lang, "Attacker, then defender: name, HP, blows, chance to hit, damage")}
            example="rifleman 20 1 50 20\nshaman 15 2 60 10"
            {on_paste}
            {is_held}
        />
    }
}
