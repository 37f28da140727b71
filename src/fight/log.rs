use super::tasks::{Roll, RollTask};
use crate::charts::bar;
use crate::controls::{Outdated, Pager, Phrase, Table, side_class, use_pages};
use crate::env::{sending, use_env};
use crate::format::chance;
use crate::jobs::Solved;
use crate::store::FightAction;
use skirmish_combat::{Ending, Error, Role, Ruleset, Strike};
use skirmish_notation::flat::{FlatKey, Opt};
use std::rc::Rc;
use yew::prelude::*;

const STRIKES_PER_PAGE: u64 = 40;

fn tell(strike: &Strike) -> String {
    let Some(dealt) = strike.dealt else { return " misses".to_owned() };
    let effects = [
        (strike.drained > 0, &format!("drains {}", strike.drained)[..]),
        (strike.slows, "slows"),
        (strike.poisons, "poisons"),
        (strike.petrifies, "petrifies"),
        (strike.hp[strike.by.other()] == 0, "kills"),
    ];
    effects
        .iter()
        .filter(|(happens, _)| *happens)
        .fold(format!(" hits for {dealt}"), |told, (_, effect)| format!("{told}, {effect}"))
}

fn aftermath(ending: &Ending, rules: &Ruleset) -> String {
    let fed = if ending.fed { "feeds for +1 HP and " } else { "" };
    match ending.becomes.as_ref().and_then(|id| rules.unit(id)) {
        _ if ending.plagued => "dies, and plague raises the body for the other side".to_owned(),
        _ if ending.hp == 0 => "dies".to_owned(),
        Some(kind) => format!("{fed}advances to {}, healed to {} HP", kind.name(), ending.hp),
        None if ending.advanced => format!("{fed}advances, healed to {} HP", ending.hp),
        None => format!("{fed}ends at {} HP", ending.hp),
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub roll: Option<Rc<Solved<RollTask>>>,
    pub is_current: bool,
    pub error: Option<Error>,
    pub send: Callback<FightAction>,
}

#[component]
pub fn BattleLog(Props { roll, is_current, error, send }: &Props) -> Html {
    let env = use_env();
    let pages = use_pages(
        roll.clone(),
        roll.as_ref().map_or(0, |roll| roll.output.replay.strikes.len() as u64),
        STRIKES_PER_PAGE,
    );
    let content = roll.as_ref().map(|roll| {
        let (RollTask(question, seed), Roll { replay, own_chances, max_hp }) = (&roll.task, &roll.output);
        let (names, has_rounds) = (question.names(&env.rules), replay.strikes.last().is_some_and(|last| last.round > 1));
        let ending = Role::BOTH.iter().fold(Phrase::default(), |phrase, &role| {
            let end = &replay.endings[role];
            phrase.name(role, &names[role].subject).text(format!(" {} ({}). ", aftermath(end, &env.rules), chance(own_chances[role])))
        });
        let row = |(strike, number): (&Strike, u64)| {
            let hp = |role: Role| {
                let share = f64::from(strike.hp[role]) / f64::from(max_hp[role]);
                html! { <td class={classes!("hp-cell", side_class(role))}>{ bar(&[("side", 0.0, share)]) }{ strike.hp[role] }</td> }
            };
            html! {
                <tr class={classes!(strike.dealt.is_none().then_some("muted"))}>
                    <th scope="row">{ if has_rounds { format!("{number} (round {})", strike.round) } else { number.to_string() } }</th>
                    <td class="words"><bdi class={side_class(strike.by)}>{ &names[strike.by].plain }</bdi>{ tell(strike) }</td>
                    { for Role::BOTH.map(hp) }
                </tr>
            }
        };
        let head = html! {
            <>
                <th>{ if has_rounds { "Berserk strike" } else { "Strike" } }</th>
                <th class="words">{ "What happens" }</th>
                for name in &names { <th>{ &name.plain }{ " HP" }</th> }
            </>
        };
        html! {
            <>
                <p class="lead">{ ending.html() }</p>
                <p class="note">{ format!("Both are marked in the charts above. The chance of the two together is {}. Seed {seed}.", chance(replay.chance)) }</p>
                <Table class="log" caption="Strikes" {head}>{ for pages.of(&replay.strikes).iter().zip(pages.shown.start + 1..).map(row) }</Table>
                <Pager pages={pages.clone()} noun="strikes" />
            </>
        }
    });
    html! {
        <>
            if !env.is_locked(&FlatKey::Option(Opt::Seed)) {
                <button type="button" onclick={sending(send, FightAction::RollAgain)}>{ "Roll again" }</button>
            }
            <Outdated is_current={*is_current} progress={None} error={error.clone()}>{ content }</Outdated>
        </>
    }
}
