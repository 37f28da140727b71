//! One fighter's card in the Fight view.

use crate::components::charts::Rolled;
use crate::components::controls::side_class;
use crate::components::fighter::{FinalNumbers, StatForm, WeaponResults};
use crate::components::odds::{FightTask, OutcomeChart};
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::use_lang;
use crate::words::labels::role_label;
use crate::work::Solved;
use skirmish_combat::{FighterSpec, Role};
use skirmish_notation::flat::Kind;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub role: Role,
    pub sheet: Rc<Sheet>,
    pub fight: Option<Rc<Solved<FightTask>>>,
    pub is_current: bool,
    pub pinned: Option<Rc<Solved<FightTask>>>,
    pub rolled: Option<Rolled>,
    pub send: Callback<FighterAction>,
    pub on_continue: Callback<[FighterSpec; 2]>,
}

/// Shows one side's form, and its chart of how the fight leaves it.
#[component]
pub fn FighterCard(
    &Props { role, ref sheet, ref fight, is_current, ref pinned, ref rolled, ref send, ref on_continue }: &Props,
) -> Html {
    let lang = use_lang();
    // A result for another unit says nothing of this one's weapons.
    let own = fight.as_ref().filter(|fight| fight.task.0.fighters[role].unit == sheet.spec.unit);
    let results = own.map_or_else(WeaponResults::default, |fight| WeaponResults {
        in_use: FinalNumbers::of(&fight.output.sides[role]),
        own_to_hit: Some(fight.output.own_to_hit[role]),
        summaries: if role == Role::Attacker { fight.output.summaries.clone() } else { Vec::new() },
    });
    html! {
        <section class={classes!("card", "fighter", side_class(role))} aria-label={role_label(Kind::of(role), lang)}>
            <StatForm {sheet} {send} {results} />
            <div class="outcome">
                if let Some(fight) = fight {
                    <OutcomeChart
                        {role}
                        {fight}
                        {is_current}
                        pinned={pinned.as_ref().map(|pinned| pinned.output.sides[role].fate.clone())}
                        rolled={rolled.clone()}
                        {on_continue}
                    />
                }
            </div>
        </section>
    }
}
