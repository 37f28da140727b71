//! The card of one unit type.

use super::actions::UnitAction;
use super::tables::{self, section};
use super::trial::Trial;
use super::{facts, report::report, rivals};
use crate::components::controls::{Choice, Fault, Faults, Figures, Outdated, Select, picking};
use crate::components::fighter::{Identity, use_sheets};
use crate::components::share::{SharePanel, Sharing};
use crate::components::sprite::UnitArt;
use crate::edits::{Action, FighterAction, Sheet};
use crate::env::{Env, sending, use_env, use_relay};
use crate::loading::chunks::use_late_styles;
use crate::words::describe::describe;
use crate::words::names::{distinct_name, titled, unit_name};
use crate::work::use_job;
use skirmish_combat::rules::{Id, Time, UnitType};
use skirmish_combat::spec::{Change, Key};
use skirmish_combat::{Role, Setting};
use skirmish_notation::flat::{FlatKey, Kind, Opt};
use skirmish_notation::state::{Part, UnitState};
use skirmish_text::{Named, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<UnitState>,
    pub sharing: Option<Sharing>,
}

/// Gives the callback that picks a unit for this sheet, unless readers may not.
fn picker(sheet: &Sheet, send: &Callback<FighterAction>, env: &Env) -> Option<Callback<Id>> {
    (!sheet.is_read_only(env) && !sheet.is_locked(&Key::Unit, env)).then(|| send.reform(FighterAction::Pick))
}

fn pickable(class: &'static str, id: &Id, on_pick: Option<&Callback<Id>>, content: Html) -> Html {
    match on_pick {
        Some(on_pick) => {
            html! { <button type="button" {class} onclick={sending(on_pick, id.clone())}>{ content }</button> }
        }
        None => html! { <span {class}>{ content }</span> },
    }
}

fn lineage(kind: &std::sync::Arc<UnitType>, on_pick: Option<&Callback<Id>>, env: &Env) -> Html {
    let lang = env.lang;
    let [earlier, later] = facts::lineage(kind, &env.rules).map(|kinds| {
        let chip = |kind: &UnitType| pickable("tag", &kind.id, on_pick, unit_name(kind, lang).into());
        (!kinds.is_empty()).then(|| kinds.iter().map(|kind| chip(kind)).collect::<Html>())
    });
    html! {
        <div class="lineage">
            if let Some(earlier) = earlier {
                <p class="chips"><span class="note">{ t!(lang, "Advances from") }</span>{ earlier }</p>
            }
            <p class="chips">
                <span class="note">
                    {
                        if later.is_some() {
                            t!(lang, "Advances to").to_owned()
                        } else {
                            facts::last_advancement(kind, &env.rules)
                        }
                    }
                </span>
                { later }
            </p>
        </div>
    }
}

fn variations(sheet: &Sheet, send: &Callback<FighterAction>, env: &Env) -> Option<Html> {
    let lang = env.lang;
    let kind = sheet.profile().kind.as_ref()?;
    let others = Some(env.rules.variations(&kind.id)).filter(|all| !all.is_empty() && !sheet.is_read_only(env))?;
    let ids: Vec<Option<&Id>> = [None].into_iter().chain(others.iter().map(|other| other.variation.as_ref())).collect();
    let choice = |id: &Option<&Id>| {
        id.map_or(Choice::new("", t!(lang, "Usual")), |id| Choice::new(&**id, titled(Named::Variation, id, lang)))
    };
    let set = |id: &Option<&Id>| FighterAction::Set(Change::Variation(id.map(Id::to_string)));
    Some(html! {
        <Select
            id={sheet.id(&Key::Variation)}
            label={t!(lang, "Variation")}
            choices={ids.iter().map(choice).collect::<Vec<_>>()}
            current={ids.iter().position(|id| *id == kind.variation.as_ref()).unwrap_or(0)}
            on_pick={picking(send, ids.iter().map(set))}
            disabled={sheet.is_locked(&Key::Variation, env)}
        />
    })
}

fn opponents(title: &'static str, list: &[(Id, f64)], on_pick: Option<&Callback<Id>>, env: &Env) -> Html {
    let lang = env.lang;
    let row = |(id, traded): &(Id, f64)| {
        let kind = env.rules.unit(id)?;
        let content = html! {
            <>
                { UnitArt::from(&**kind).sprite(Role::Defender) }
                <span class="who">{ distinct_name(kind, &env.rules) }</span>
                { " " }
                <b class={tables::shade(traded.round() as i32, 6)}>{ lang.signed(*traded) }</b>
            </>
        };
        Some(html! { <li>{ pickable("rival", id, on_pick, content) }</li> })
    };
    section(Part::Opponents, title, html! { <ol>{ for list.iter().filter_map(row) }</ol> })
}

#[component]
pub fn UnitView(Props { state, sharing }: &Props) -> Html {
    let (env, root, setting) = (use_env(), use_node_ref(), Setting::default());
    let lang = env.lang;
    use_late_styles(include_str!("../../../styles/late/unit.css"), &root);
    let sheet = use_sheets(Kind::Unit, &state.fighters[..1], &setting).remove(0);
    let opponent = use_sheets(Kind::Opponent, &state.fighters[1..], &setting).remove(0);
    let (send, edit) = (&env.send, |role, action| Action::edit(UnitAction(role, action)));
    let (to_unit, to_opponent) = (use_relay(send, Role::Attacker, edit), use_relay(send, Role::Defender, edit));
    let (rules, profile) = (&env.rules, sheet.profile());

    let is_ranked = sheet.is_known() && (env.shows(Part::Opponents) || sharing.is_some());
    let ranking = use_job(is_ranked.then(|| rivals::task(&sheet.spec, profile.level, rules)), true);
    let extremes = ranking.last.as_ref().map(|table| rivals::extremes(&table.task, &table.output));
    let faults: Vec<Fault> = [sheet.faults(&env, &to_unit), opponent.faults(&env, &to_opponent)].concat();
    let report = extremes.as_ref().filter(|_| sharing.is_some() && ranking.is_current && sheet.errors.is_empty());
    let on_rival = picker(&opponent, &to_opponent, &env).filter(|_| env.shows(Part::Trial));
    let [best, worst] = extremes.clone().unwrap_or_default();
    let card = state.clone();
    let on_open = (!env.is_locked(&FlatKey::Option(Opt::View)))
        .then(|| send.reform(move |(role, time): (Role, Time)| Action::Load(card.fight_link(role, time).into())));
    let trial = html! { <Trial sheets={[sheet.clone(), opponent.clone()]} send={&to_opponent} {on_open} /> };
    let is_adjusted = sheet.spec.changes().iter().any(|change| ![Key::Unit, Key::Variation].contains(&change.key()));
    html! {
        <div ref={root} class="stack unit-page">
            if let Some(sharing) = sharing {
                <SharePanel
                    sharing={sharing.clone()}
                    report={report.map(|extremes| self::report(&sheet, extremes, rules))}
                />
            }
            <div aria-live="polite"><Faults {faults} /></div>
            <section class="card fighter attacker unit-card" aria-label={t!(lang, "Unit card")}>
                <div class="unit-head">
                    <Identity sheet={&sheet} send={&to_unit} />
                    { variations(&sheet, &to_unit, &env) }
                    if sheet.is_known() { <Figures figures={facts::figures(profile, lang)} /> }
                </div>
                if sheet.is_known() {
                    if is_adjusted { <p class="note">{ describe(&sheet.spec, sheet.owner, rules) }</p> }
                    if let Some(kind) = &profile.kind {
                        { lineage(kind, picker(&sheet, &to_unit, &env).as_ref(), &env) }
                    }
                    if env.shows(Part::Weapons) {
                        { tables::weapons(profile, rules) }
                    }
                    if env.shows(Part::Defenses) {
                        { tables::resistances(profile, rules) }
                        { tables::terrain(profile, rules) }
                    }
                    if env.shows(Part::Opponents) {
                        <Outdated
                            is_current={ranking.is_current}
                            progress={ranking.progress}
                            error={ranking.error.clone()}
                        >
                            <div class="rivals">
                                { opponents(t!(lang, "Best against"), &best, on_rival.as_ref(), &env) }
                                { opponents(t!(lang, "Worst against"), &worst, on_rival.as_ref(), &env) }
                            </div>
                            <p class="note">{ rivals::method(&sheet, rules) }</p>
                        </Outdated>
                    }
                    if env.shows(Part::Trial) { { section(Part::Trial, t!(lang, "Try it against…"), trial) } }
                }
            </section>
        </div>
    }
}
