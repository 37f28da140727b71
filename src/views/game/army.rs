use super::card::UnitCard;
use super::context::use_game_context;
use super::links::{OpenIn, Subject};
use crate::components::controls::{Pager, use_pages};
use crate::edits::Action;
use skirmish_combat::Role;
use skirmish_session::UnitPlace;
use skirmish_text::t;
use std::cmp::Reverse;
use yew::prelude::*;

const CARDS_PER_PAGE: u64 = 24;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub send: Callback<Action>,
}

/// The units that wait to be recalled, the strongest first.
#[component]
pub fn ArmyList(Props { send }: &Props) -> Html {
    let context = use_game_context();
    let lang = context.lang;
    let mut units: Vec<_> = context.overview.recall.iter().enumerate().collect();
    units.sort_by_key(|(_, token)| Reverse((token.is_leader, token.level, token.xp[0])));
    let pages = use_pages(context.clone(), units.len() as u64, CARDS_PER_PAGE);
    html! {
        <>
            <div class="row">
                <p>
                    { t!(lang, "{n} unit. With the whole army, each is in the picker by its own name."
                        | "{n} units. With the whole army, each is in the picker by its own name.", n = units.len()) }
                </p>
                <OpenIn subject={Subject::Army} name={t!(lang, "the whole army")} {send} />
            </div>
            <ul class="army-list">
                for &(index, token) in pages.of(&units) {
                    <li class="stack">
                        <UnitCard token={token.clone()} notes={token.notes.clone()} />
                        <OpenIn
                            subject={Subject::Unit(UnitPlace::Waiting(index), Role::Attacker)}
                            name={context.name_of(token).to_owned()}
                            {send}
                        />
                    </li>
                }
            </ul>
            <Pager {pages} noun={t!(lang, "units")} />
        </>
    }
}
