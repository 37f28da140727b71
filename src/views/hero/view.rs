//! The Hero view, with its answer and its list of monsters.

use super::actions::HeroAction;
use super::builds::Builds;
use super::cards::{Card, StatField, faults, stats_of};
use super::changes::Changes;
use super::log::{self, HeroLog};
use super::map::Map;
use super::run::{RESULT_HEADINGS, Run, outcome_name};
use crate::browser;
use crate::components::battle_log::use_playback;
use crate::components::charts::{Plot, PlotChart};
use crate::components::controls::{Answer, Choice, Fold, Pager, Segmented, Select, Table, Tools, picking, use_pages};
use crate::components::share::{Downloads, Picture, Report, SharePanel, Sharing};
use crate::env::{use_edits, use_env, use_lang, use_relay};
use crate::words::labels::numbered;
use skirmish_hero::{Outcome, Stat};
use skirmish_notation::flat::{FlatKey, Kind, Opt, Owner};
use skirmish_notation::state::{HeroState, MAX_MONSTERS, POTION_STATS, Part, StatForm};
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

crate::loading::chunks::component!(Paste = super::paste::Paste, in paste);

const MONSTERS_PER_PAGE: u64 = 6;

fn report(run: &Rc<Run>) -> Report {
    let (tabled, drawn) = (run.clone(), run.clone());
    Report {
        sentence: run.caption(),
        table: Callback::from(move |()| if tabled.fresh.len() > 1 { tabled.table() } else { log::export(&tabled) }),
        picture: Callback::from(move |()| Picture::Plot(log::plot(&drawn))),
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<HeroState>,
    pub sharing: Option<Sharing>,
}

#[component]
pub fn HeroView(Props { state, sharing }: &Props) -> Html {
    let send = &use_edits::<HeroAction>();
    let (env, last, hero) = (use_env(), use_mut_ref(|| None::<Rc<Run>>), Owner::from(Kind::Hero));
    let lang = env.lang;
    let (to_hero, on_toggle) =
        (use_relay(send, 0, HeroAction::Hero), use_relay(send, (), |(), part| HeroAction::Toggle(part)));
    let mut all_faults = faults(&state.heroes[0], hero, stats_of(hero), &env, &to_hero);
    all_faults.extend(faults(&state.potions, hero, POTION_STATS, &env, &to_hero));
    for (index, form) in state.monsters.iter().enumerate() {
        let owner = Owner::at(Kind::Monster, index);
        all_faults.extend(faults(
            form,
            owner,
            stats_of(owner),
            &env,
            &send.reform(move |action| HeroAction::Monster(index, action)),
        ));
    }
    if let Some(run) = Run::new(state, lang).filter(|run| last.borrow().as_deref() != Some(run)) {
        last.replace(Some(Rc::new(run)));
    }
    let (run, is_current) = (last.borrow().clone(), all_faults.is_empty());

    let playback = use_playback(run.clone(), run.as_ref().map(|run| run.rounds()));
    let plot =
        |run: &Run| Plot { marker: playback.played.map(|round| (round as f64, t!(lang, "now"))), ..log::plot(run) };

    let fold = |part, title: &'static str, hint: &'static str, content: Html| {
        let content = state.open.contains(&part).then_some(content);
        html! { <Fold {part} {title} {hint} {content} on_toggle={on_toggle.clone()} /> }
    };
    let choice = |run: &Run, part: &str| {
        let label = if run.is_restored {
            t!(lang, "From full strength, against")
        } else {
            t!(lang, "In the whole gauntlet, the monster to change")
        };
        html! {
            if run.monsters.len() > 1 {
                <div class="setting">
                    <Select
                        id={format!("{part}-against")}
                        {label}
                        choices={
                            run.monsters
                                .iter()
                                .zip(1..)
                                .map(|(name, place): (_, u32)| Choice::new(place.to_string(), name))
                                .collect::<Vec<_>>()
                        }
                        current={run.against}
                        on_pick={send.reform(HeroAction::Against)}
                        disabled={env.is_locked(&FlatKey::Option(Opt::Against))}
                    />
                </div>
            }
        }
    };
    let changes = html! { if let Some(run) = &run { { choice(run, "changes") }<Changes {run} {send} /> } };
    let map = html! { if let Some(run) = &run { { choice(run, "map") }<Map {run} axes={state.map} {send} /> } };
    let (builds, paste) = (html! { <Builds {state} {send} /> }, html! { <Paste {state} {send} /> });
    html! {
        <div class={classes!("stack", (!is_current).then_some("behind"))}>
            if let Some(sharing) = sharing {
                <SharePanel sharing={sharing.clone()} report={run.as_ref().filter(|_| is_current).map(report)} />
            }
            <Answer
                sentence={run.as_ref().map(|run| run.sentence())}
                notes={Vec::from_iter(run.as_ref().map(|run| run.detail()))}
                faults={all_faults}
            />
            if env.shows(Part::Form) {
                <div class={if state.monsters.len() > 1 { "columns-2" } else { "columns-2 facing" }}>
                    <div class="stack">
                        <Card form={&state.heroes[0]} owner={hero} role={t!(lang, "Hero")} send={&to_hero}>
                            <div class="fields thirds">
                                for &stat in POTION_STATS {
                                    <StatField form={&state.potions} owner={hero} {stat} send={&to_hero} />
                                }
                            </div>
                            <p class="note">
                                { t!(lang, "A blow deals 2 × ATT − DEF. From round 2, a hero low on HP must drink \
                                    instead of attacking, and takes half a blow.") }
                            </p>
                        </Card>
                        if state.monsters.len() > 1 {
                            <Segmented
                                label={t!(lang, "Between monsters")}
                                options={vec![t!(lang, "Gauntlet").to_owned(), t!(lang, "Hero restored").to_owned()]}
                                current={usize::from(state.is_restored)}
                                on_pick={picking(send, [false, true].map(HeroAction::Restored))}
                                disabled={env.is_locked(&FlatKey::Option(Opt::Run))}
                            />
                        }
                    </div>
                    <Monsters monsters={state.monsters.clone()} {send} />
                </div>
            }
            if let Some(run) = run.as_ref().filter(|run| run.fresh.len() > 1) {
                <Results {run} {is_current} />
            }
            if let Some(run) = &run {
                if run.is_restored && (env.shows(Part::Log) || env.shows(Part::Chart)) { { choice(run, "log") } }
                <div class="log-and-chart">
                    if env.shows(Part::Log) { <HeroLog {run} playback={playback.clone()} {is_current} /> }
                    if env.shows(Part::Chart) {
                        <div
                            class="card outcome"
                            data-part={Part::Chart.id()}
                            role="group"
                            aria-label={t!(lang, "Chart")}
                        >
                            <PlotChart plot={plot(run)} />
                        </div>
                    }
                </div>
            }
            {
                fold(
                    Part::Changes,
                    t!(lang, "What would turn it"),
                    t!(lang, "the nearest change in each stat"),
                    changes,
                )
            }
            { fold(Part::Map, t!(lang, "Map of two stats"), t!(lang, "where victory ends"), map) }
            { fold(Part::Builds, t!(lang, "Compare builds"), t!(lang, "several heroes against every monster"), builds) }
            if env.can_start_over() {
                {
                    fold(
                        Part::Paste,
                        t!(lang, "Paste"),
                        t!(lang, "the puzzle's dictionary, or a table of monsters"),
                        paste,
                    )
                }
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct MonstersProps {
    monsters: Vec<Rc<StatForm>>,
    send: Callback<HeroAction>,
}

#[component]
fn Monsters(MonstersProps { monsters, send }: &MonstersProps) -> Html {
    let (env, count) = (use_env(), monsters.len());
    let lang = env.lang;
    // A paste starts the list from its first page. It is told from an edit by keeping none of the monsters.
    let (seen, pastes) = (use_mut_ref(Vec::new), use_mut_ref(|| 0_u32));
    let before = seen.replace(monsters.clone());
    *pastes.borrow_mut() += u32::from(!monsters.iter().any(|form| before.iter().any(|old| Rc::ptr_eq(old, form))));
    let pages = use_pages(*pastes.borrow(), count as u64, MONSTERS_PER_PAGE);
    let first_free = (0..=count).find(|&index| env.locks.lets_move(Kind::Monster, index, count)).unwrap_or(count + 1);
    let go_to = pages.go_to.clone();
    let on_arrange = send.reform(move |arrange| {
        if let crate::edits::Arrange::Move { to, .. } = arrange {
            go_to.emit(to as u64);
        }
        HeroAction::Monsters(arrange)
    });
    let card = |index: usize| {
        let tools = (count > 1).then(|| {
            html! {
                <Tools
                    kind={Kind::Monster}
                    {index}
                    {count}
                    {first_free}
                    can_remove=true
                    can_add={count < MAX_MONSTERS}
                    on_arrange={&on_arrange}
                />
            }
        });
        let role =
            if count > 1 { numbered(Owner::at(Kind::Monster, index), lang) } else { t!(lang, "Monster").to_owned() };
        html! {
            <Card
                key={index}
                form={&monsters[index]}
                owner={Owner::at(Kind::Monster, index)}
                {role}
                {tools}
                send={send.reform(move |action| HeroAction::Monster(index, action))}
            />
        }
    };
    let go_to = pages.go_to.clone();
    let on_add = send.reform(move |event: MouseEvent| {
        go_to.emit(count as u64);
        browser::focus_soon(&event, format!("#{}", FlatKey::stat(Stat::MonsterHp, count)));
        HeroAction::AddMonster
    });
    html! {
        <div class="stack monsters">
            <>{ for pages.shown.clone().map(|index| card(index as usize)) }</>
            <Pager {pages} noun={t!(lang, "monsters")} />
            if first_free <= count && count < MAX_MONSTERS {
                <button type="button" class="add" onclick={on_add}>{ t!(lang, "Add another monster") }</button>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    run: Rc<Run>,
    is_current: bool,
}

/// The table of each monster's outcome.
#[component]
fn Results(ResultsProps { run, is_current }: &ResultsProps) -> Html {
    let lang = use_lang();
    let row = |(index, name): (usize, &String)| {
        let battle = run.fought.get(index);
        let class = battle.map_or(Some("muted"), |battle| (battle.outcome() != Outcome::Victory).then_some("death"));
        html! {
            <tr {class}>
                <th scope="row">{ name }</th>
                <td>{ battle.map_or(t!(lang, "Not reached"), |battle| outcome_name(battle.outcome(), lang)) }</td>
                for figure in battle.map_or([None; 3], |battle| Run::figures(battle).map(Some)) {
                    <td>{ figure.map(|figure| lang.number(figure)) }</td>
                }
            </tr>
        }
    };
    let exported = run.clone();
    html! {
        <section class="card stack outcome" aria-label={t!(lang, "Results")}>
            <Table
                class="log"
                caption={t!(lang, "Each monster's outcome")}
                head={html! { for heading in RESULT_HEADINGS { <th>{ lang.text(heading) }</th> } }}
            >
                { for run.monsters.iter().enumerate().map(row) }
            </Table>
            <Downloads name="monsters" table={is_current.then(|| Callback::from(move |()| exported.table()))} />
        </section>
    }
}
