//! The tables that show where a fight's damage, strikes and chance to hit come from.

use super::FightTask;
use crate::components::controls::{Table, side_class};
use crate::env::use_env;
use crate::words::names::special_or_ability_name;
use crate::work::Solved;
use skirmish_combat::{Line, Role, Ruleset};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

fn lines(caption: &'static str, lines: &[Line], is_percentage: bool, rules: &Ruleset) -> Html {
    let lang = rules.lang();
    html! {
        <Table
            class="steps"
            {caption}
            head={html! { <><th>{ caption }</th><th>{ t!(lang, "Change") }</th><th>{ t!(lang, "Total") }</th></> }}
        >
            for line in lines {
                <tr>
                    <th scope="row">
                        { line.reason.words(lang, &|english| special_or_ability_name(english, rules).to_owned()) }
                    </th>
                    <td>{ line.effect.words(lang) }</td>
                    <td>
                        {
                            if is_percentage {
                                lang.percent(lang.rounded(line.total, 4))
                            } else {
                                lang.rounded(line.total, 4)
                            }
                        }
                    </td>
                </tr>
            }
        </Table>
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub fight: Option<Rc<Solved<FightTask>>>,
}

#[component]
pub fn Working(Props { fight }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let Some(fight) = fight else { return Html::default() };
    let names = fight.task.0.names(&env.rules);
    let side = |role: Role| {
        let working = &fight.output.working[role];
        html! {
            <div class={classes!("stack", side_class(role))}>
                <h3 class="role">{ &names[role].plain }</h3>
                if working.damage.is_empty() {
                    <p class="note">{ t!(lang, "It has no weapon at this range.") }</p>
                } else {
                    { lines(t!(lang, "Damage"), &working.damage, false, &env.rules) }
                    if working.strikes.len() > 1 { { lines(t!(lang, "Strikes"), &working.strikes, false, &env.rules) } }
                    { lines(t!(lang, "Chance to hit"), &working.to_hit, true, &env.rules) }
                }
            </div>
        }
    };
    html! { <div class="columns-2 outcome">{ for Role::BOTH.map(side) }</div> }
}
