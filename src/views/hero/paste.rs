//! The section that reads the puzzle's dictionary, or a table of monsters.

use super::actions::HeroAction;
use crate::components::controls::{PasteBox, Pasted};
use crate::env::use_lang;
use skirmish_notation::paste::{self, MONSTER_COLUMNS, Reading};
use skirmish_notation::state::{HERO_STATS, HeroState, MONSTER_STATS, POTION_STATS, StatForm};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

const EXAMPLE: &str = r#"{"pHP": 12, "pATT": 10, "pDEF": 10, "pPOT": 0, "mHP": 20, "mATT": 6, "mDEF": 14}"#;

fn holds(state: &HeroState, pasted: &HeroAction) -> bool {
    let agrees =
        |form: &StatForm, whole: &StatForm, stats: &[_]| stats.iter().all(|&stat| form.text(stat) == whole.text(stat));
    match (pasted, &state.monsters[..]) {
        (HeroAction::PastePuzzle(whole), [monster]) => {
            agrees(&state.heroes[0], whole, HERO_STATS)
                && agrees(monster, whole, MONSTER_STATS)
                && agrees(&state.potions, whole, POTION_STATS)
        }
        (HeroAction::PasteMonsters(pasted), monsters) => pasted.iter().eq(monsters.iter().map(|form| &**form)),
        _ => false,
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<HeroState>,
    pub send: Callback<HeroAction>,
}

#[component]
pub fn Paste(Props { state, send }: &Props) -> Html {
    let lang = use_lang();
    let last = use_state(|| None::<HeroAction>);
    let (is_held, send) = (last.as_ref().is_some_and(|pasted| holds(state, pasted)), send.clone());
    let on_paste = move |(text, chosen): (String, Vec<_>)| {
        let (read, layout) = if paste::is_dictionary(&text) {
            // These errors name their keys, since the user typed those keys.
            let read = paste::dictionary(&text)
                .map_err(|error| if error.field == "text" { error.kind.words(lang) } else { error.words(lang) });
            (
                read.map(|read| {
                    (
                        t!(lang, "Read the seven stats: the form above holds it.").to_owned(),
                        HeroAction::PastePuzzle(Box::new(read.form)),
                    )
                }),
                Default::default(),
            )
        } else {
            let Reading { value, layout } = paste::monsters(&text, &chosen);
            let read = value.map(|monsters| {
                (
                    t!(
                        lang,
                        "Read {n} monster: the form above holds it." | "Read {n} monsters: the form above holds it.",
                        n = monsters.len()
                    ),
                    HeroAction::PasteMonsters(monsters),
                )
            });
            (read.map_err(|error| error.kind.words(lang)), layout)
        };
        let outcome = read.map(|(what, action)| {
            last.set(Some(action.clone()));
            send.emit(action);
            what
        });
        Pasted { outcome: Some(outcome), layout, labels: MONSTER_COLUMNS.iter().map(|column| column.label).collect() }
    };
    html! {
        <PasteBox
            label={t!(lang, "The seven stats, or a row for each monster: name, HP, ATT, DEF")}
            example={EXAMPLE}
            {on_paste}
            {is_held}
        />
    }
}
