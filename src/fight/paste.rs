use crate::controls::{PasteBox, Pasted};
use crate::env::use_env;
use crate::format::title;
use crate::store::FightAction;
use skirmish_combat::FighterSpec;
use skirmish_notation::paste::{self, PUZZLE_COLUMNS, Reading};
use skirmish_notation::state::FighterForm;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub fighters: [Rc<FighterForm>; 2],
    pub send: Callback<FightAction>,
}

#[component]
pub fn Paste(Props { fighters, send }: &Props) -> Html {
    let (env, last) = (use_env(), use_mut_ref(|| None::<[FighterSpec; 2]>));
    let holds = |specs: &[FighterSpec; 2]| {
        specs.iter().zip(fighters).all(|(spec, form)| {
            let mut pasted = FighterForm::from(spec.clone());
            pasted.settle_weapons(&env.rules);
            pasted == **form
        })
    };
    let (is_held, send) = (last.borrow().as_ref().is_some_and(holds), send.clone());
    let on_paste = move |(text, chosen): (String, Vec<_>)| {
        let Reading { value, layout } = paste::fighters(&text, &chosen);
        let outcome = value.map(|specs| {
            last.replace(Some(specs.clone()));
            send.emit(FightAction::Paste(Box::new(specs)));
            "two fighters".to_owned()
        });
        // Where a line is missing, only the field says whose.
        let outcome = outcome.map_err(|error| match &error.field[..] {
            side @ ("attacker" | "defender") => format!("{}: {}", title(side), error.problem),
            _ => error.problem,
        });
        Pasted { outcome: Some(outcome), layout, labels: PUZZLE_COLUMNS.iter().map(|column| column.label).collect() }
    };
    html! {
        <PasteBox label="Attacker, then defender: name, HP, blows, chance to hit, damage" example={"rifleman 20 1 50 20\nshaman 15 2 60 10"} {on_paste} {is_held} />
    }
}
