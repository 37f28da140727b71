use super::FightTask;
use crate::controls::{Table, side_class};
use crate::env::use_env;
use crate::format::decimal;
use crate::jobs::Solved;
use skirmish_combat::{Line, Role};
use std::rc::Rc;
use yew::prelude::*;

fn lines(caption: &'static str, lines: &[Line], unit: &str) -> Html {
    html! {
        <Table class="steps" {caption} head={html! { <><th>{ caption }</th><th>{ "Change" }</th><th>{ "Total" }</th></> }}>
            for line in lines {
                <tr>
                    <th scope="row">{ line.reason.to_string() }</th>
                    <td>{ line.effect.to_string().replace('-', "−") }</td>
                    <td>{ decimal(line.total, 4) + unit }</td>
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
    let Some(fight) = fight else { return Html::default() };
    let names = fight.task.0.names(&env.rules);
    let side = |role: Role| {
        let working = &fight.output.working[role];
        html! {
            <div class={classes!("stack", side_class(role))}>
                <h3 class="role">{ &names[role].plain }</h3>
                if working.damage.is_empty() {
                    <p class="note">{ "It has no weapon at this range." }</p>
                } else {
                    { lines("Damage", &working.damage, "") }
                    if working.strikes.len() > 1 { { lines("Strikes", &working.strikes, "") } }
                    { lines("Chance to hit", &working.to_hit, "%") }
                }
            </div>
        }
    };
    html! { <div class="columns-2 outcome">{ for Role::BOTH.map(side) }</div> }
}
