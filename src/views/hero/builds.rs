//! Several builds of the hero against all the monsters.

use super::actions::{HeroAction, StatAction};
use super::cards::StatField;
use super::run::{name_of, outcome_name, tell};
use crate::components::controls::{Table, TextField, icon_button};
use crate::components::icons::Icon;
use crate::components::share::{self, Downloads};
use crate::edits::Arrange;
use crate::env::{sending, use_env};
use crate::words::labels::stat_label;
use skirmish_hero::{Battle, Gauntlet, Outcome};
use skirmish_notation::export;
use skirmish_notation::flat::{FlatKey, Kind, Owner};
use skirmish_notation::state::{HERO_STATS, HeroState, MAX_BUILDS, Part, StatForm};
use skirmish_text::{Locale, t};
use std::rc::Rc;
use yew::prelude::*;

/// A build's outcome against each monster from full strength, then in the whole gauntlet: its shade and its words.
fn outcomes(battles: Vec<Battle>, lang: Locale) -> Vec<(i32, String)> {
    let shade = |outcome| match outcome {
        Outcome::Victory => 2,
        Outcome::Defeat => -2,
        _ => 0,
    };
    let alone = |battle: &Battle| match battle.outcome() {
        Outcome::Victory => t!(
            lang,
            "{outcome}, {hp} HP left",
            outcome = tell(Outcome::Victory, battle.rounds(), lang),
            hp = lang.number(battle.round(battle.rounds()).hero_hp)
        ),
        outcome => tell(outcome, battle.rounds(), lang),
    };
    let mut outcomes: Vec<_> = battles.iter().map(|battle| (shade(battle.outcome()), alone(battle))).collect();
    let whole = Gauntlet::new(battles).filter(|_| outcomes.len() > 1).map(|gauntlet| gauntlet.verdict());
    outcomes.extend(whole.map(|end| match end.outcome {
        Outcome::Victory => (4, tell(Outcome::Victory, end.rounds, lang)),
        outcome => (
            2 * shade(outcome),
            t!(lang, "{outcome} in fight {number}", outcome = outcome_name(outcome, lang), number = end.fights),
        ),
    }));
    outcomes
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Rc<HeroState>,
    pub send: Callback<HeroAction>,
}

#[component]
pub fn Builds(Props { state, send }: &Props) -> Html {
    let (env, heroes, total) = (use_env(), &state.heroes, state.monsters.len());
    let lang = env.lang;
    let can_edit = env.shows(Part::Form) && env.locks.lets_move(Kind::Hero, 0, heroes.len());
    let monsters =
        state.monsters.iter().enumerate().map(|(index, form)| name_of(form, t!(lang, "Monster"), index, total));
    let columns: Vec<String> = monsters.chain((total > 1).then(|| t!(lang, "The whole gauntlet").to_owned())).collect();
    let stats = |form: &StatForm| {
        lang.list(HERO_STATS.iter().map(|&stat| format!("{} {}", stat_label(stat, lang), form.text(stat))))
    };
    let rows: Vec<_> = heroes
        .iter()
        .enumerate()
        .map(|(index, form)| {
            (
                name_of(form, t!(lang, "Build"), index, 2),
                stats(form),
                state.battles(form).map(|battles| outcomes(battles, lang)),
            )
        })
        .collect();
    let arrange = |arrange| sending(send, HeroAction::Builds(arrange));

    let editor = |(index, form): (usize, &Rc<StatForm>)| {
        let (owner, send, name) =
            (Owner::at(Kind::Hero, index), send.reform(move |action| HeroAction::Hero(index, action)), &rows[index].0);
        html! {
            <div class="setting build" role="group" aria-label={name.clone()}>
                <TextField
                    id={FlatKey::Name(owner).to_string()}
                    label={t!(lang, "Name")}
                    value={form.name.clone()}
                    placeholder={name.clone()}
                    on_input={send.reform(StatAction::Name)}
                />
                for &stat in HERO_STATS { <StatField {form} {owner} {stat} send={&send} /> }
                <button type="button" class="small" onclick={arrange(Arrange::Move { from: index, to: 0 })}>
                    { t!(lang, "Make it the hero") }
                </button>
                { icon_button(Icon::Remove, &t!(lang, "Remove {name}", name), Some(arrange(Arrange::Remove(index)))) }
            </div>
        }
    };
    let mut exported = vec![share::texts(
        [t!(lang, "Build"), t!(lang, "Stats")].into_iter().chain(columns.iter().map(String::as_str)),
    )];
    for (name, stats, outcomes) in &rows {
        exported.push(share::texts([name, stats].into_iter().chain(outcomes.iter().flatten().map(|(_, told)| told))));
    }
    let table = export::Table {
        caption: t!(lang, "Each build against each monster, from full strength").to_owned(),
        rows: exported,
    };
    let head = html! { <><th>{ t!(lang, "Build") }</th>for name in &columns { <th class="words">{ name }</th> }</> };
    html! {
        <>
            <Table class="builds" caption={table.caption.clone()} {head}>
                for (name, stats, outcomes) in &rows {
                    <tr>
                        <th scope="row"><strong>{ name }</strong>{ " " }<small class="muted">{ stats }</small></th>
                        for (shade, told) in outcomes.iter().flatten() {
                            <td><span class={format!("cell shade{shade}")}>{ told }</span></td>
                        }
                        if outcomes.is_none() {
                            <td class="words error" colspan={columns.len().to_string()}>
                                { t!(lang, "A stat is at fault.") }
                            </td>
                        }
                    </tr>
                }
            </Table>
            if can_edit {
                { for heroes.iter().enumerate().skip(1).map(editor) }
                if heroes.len() < MAX_BUILDS {
                    <button type="button" class="add" onclick={arrange(Arrange::Duplicate(heroes.len() - 1))}>
                        { t!(lang, "Add a build to compare") }
                    </button>
                }
            }
            <Downloads
                name="builds"
                table={
                    rows.iter()
                        .all(|(.., outcomes)| outcomes.is_some())
                        .then(|| Callback::from(move |()| table.clone()))
                }
            />
        </>
    }
}
