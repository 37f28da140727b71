//! The Matchups view, with its answer and its report for the Share panel.

use super::actions::{MatchupsAction, SideAction};
use super::form::{SideForm, list_faults, members};
use super::heat_map::HeatTable;
use super::ranking::Ranking;
use super::scores::{Place, Scores};
use crate::components::charts::{HeatMap, shade_legend};
use crate::components::controls::{Answer, Checkbox, Fault, Pager, Pages, Phrase, Segmented, picking};
use crate::components::fighter::use_sheets;
use crate::components::odds::{Lineup, TableTask};
use crate::components::setting::{self, SettingControls};
use crate::components::share::{Downloads, Picture, Report, SharePanel, Sharing};
use crate::edits::Sheet;
use crate::env::{Env, use_edits, use_env, use_relay};
use crate::words::describe::{describe, describe_shared};
use crate::words::names::group_name;
use crate::work::use_job;
use skirmish_combat::{Error, Role, Ruleset};
use skirmish_notation::export::Table;
use skirmish_notation::flat::{FlatKey, Kind, Opt};
use skirmish_notation::state::{Column, MatchupSide, MatchupsState, Metric, Part, Sort};
use skirmish_text::{self as text, Locale, Word, t};
use std::rc::Rc;
use yew::prelude::*;

const ROWS_PER_PAGE: u64 = 25;
const COLUMNS_PER_PAGE: u64 = 12;

enum Results {
    One(Ranking),
    Many(HeatTable),
}

impl Results {
    fn scores(&self) -> &Rc<Scores> {
        match self {
            Self::One(ranking) => &ranking.scores,
            Self::Many(table) => &table.scores,
        }
    }

    fn sentence(&self) -> Phrase {
        match self {
            Self::One(ranking) => ranking.sentence(),
            Self::Many(table) => table.sentence(),
        }
    }

    fn notes(&self) -> Vec<String> {
        let tally = if let Self::Many(table) = self { Some(table.tally()) } else { None };
        [self.scores().assumptions()].into_iter().chain(tally).collect()
    }

    /// Gives the rows and the columns that are on the page.
    fn window(&self, first_shown: [usize; 2], send: &Callback<MatchupsAction>) -> [Pages; 2] {
        let counts = match self {
            Self::One(ranking) => [ranking.len(), 0],
            Self::Many(table) => table.order.each_ref().map(Vec::len),
        };
        Role::BOTH.map(|role| {
            let go_to =
                send.reform(move |first: u64| MatchupsAction::Page(role, first.min(counts[role] as u64 - 1) as usize));
            Pages::new(first_shown[role] as u64, counts[role] as u64, [ROWS_PER_PAGE, COLUMNS_PER_PAGE][role], go_to)
        })
    }

    fn table(self: &Rc<Self>) -> Callback<(), Table> {
        let results = self.clone();
        Callback::from(move |()| match &*results {
            Self::One(ranking) => ranking.export(),
            Self::Many(table) => table.export(),
        })
    }

    fn report(self: &Rc<Self>, window: [Pages; 2]) -> Report {
        let lang = self.scores().lang;
        let shown = [window[0].told(t!(lang, "rows"), lang), window[1].told(t!(lang, "columns"), lang)]
            .into_iter()
            .flatten()
            .map(|range| t!(lang, "{range} are drawn.", range));
        let (results, sentence) = (self.clone(), self.scores().caption(&self.sentence().to_string()));
        let drawn = lang.sentences(shown);
        let picture = Callback::from(move |()| {
            let grid = match &*results {
                Self::One(ranking) => ranking.grid(&window[0]),
                Self::Many(table) => table.grid(&window),
            };
            Picture::Grid(crate::components::charts::Grid { title: lang.sentences([&grid.title, &drawn]), ..grid })
        });
        Report { sentence, table: self.table(), picture }
    }
}

fn lineup(side: &MatchupSide, sheet: &Sheet, rules: &Ruleset) -> Option<Lineup> {
    let lang = rules.lang();
    let Some(((names, _), units)) = side.list.as_ref().zip(members(side, rules)) else {
        return sheet.is_known().then(|| Lineup {
            units: None,
            spec: sheet.spec.clone(),
            description: describe(&sheet.spec, sheet.owner, rules),
        });
    };
    let levels = lang.any_of(&side.levels);
    let names = if text::same_name(names, "all") {
        t!(lang, "the whole roster").to_owned()
    } else {
        text::shorten(&lang.list(names.split(',').map(|name| group_name(name.trim(), lang))), 60)
    };
    let names = if levels.is_empty() { names } else { t!(lang, "{names} of level {levels}", names, levels) };
    Some(Lineup {
        units: Some(units.ok()?),
        spec: side.shared.spec.clone(),
        description: describe_shared(&names, &side.shared.spec, lang),
    })
}

/// Wraps an error of the engine. The engine numbers a list's fighters, but the page has one key for them all.
fn job_fault(error: &Error, env: &Env) -> Fault {
    let field: Vec<&str> = error.field.split('.').filter(|part| part.parse::<usize>().is_err()).collect();
    Fault::of_job(&error.clone().at(&field.join("-")), &env.rules)
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<MatchupsState>,
    pub sharing: Option<Sharing>,
}

#[component]
pub fn MatchupsView(Props { state, sharing }: &Props) -> Html {
    let send = &use_edits::<MatchupsAction>();
    let (env, setting, [attackers, defenders]) = (use_env(), state.setting.setting, &state.sides);
    let lang = env.lang;
    let attacker = use_sheets(Kind::Attacker, std::slice::from_ref(&attackers.single), &setting).remove(0);
    let defender = use_sheets(Kind::Defender, std::slice::from_ref(&defenders.single), &setting).remove(0);
    let (sheets, to_setting) =
        ([attacker, defender], use_relay(send, (), |(), action| MatchupsAction::Setting(action)));
    let edits =
        [use_relay(send, Role::Attacker, MatchupsAction::Side), use_relay(send, Role::Defender, MatchupsAction::Side)];

    let side_faults = |role: Role| match state.sides[role].list {
        Some(_) => list_faults(&state.sides[role], role, &env, &edits[role]),
        None => sheets[role].faults(&env, &edits[role].reform(SideAction::Single)),
    };
    let mut faults =
        [side_faults(Role::Attacker), side_faults(Role::Defender), setting::faults(&state.setting, &env, &to_setting)]
            .concat();
    let [one, other] = Role::BOTH.map(|role| lineup(&state.sides[role], &sheets[role], &env.rules));
    let task = one.zip(other).map(|sides| TableTask {
        sides: sides.into(),
        setting,
        is_whole_day: state.is_whole_day,
        is_duel: state.metric == Metric::Duel,
    });
    let status = use_job(task, faults.is_empty());
    faults.extend(status.error.iter().map(|error| job_fault(error, &env)));

    let results = use_memo((status.last.clone(), state.metric, state.sort), |(table, metric, sort)| {
        let scores = Rc::new(Scores::new(table.clone()?, *metric, &env.rules));
        Some(Rc::new(match scores.table.task.subject() {
            Some(subject) => Results::One(Ranking::new(scores, subject, *sort)),
            None => Results::Many(HeatTable::new(scores, *sort)),
        }))
    });
    let (results, is_current) = ((*results).as_ref(), status.is_current);
    let report =
        || results.filter(|_| is_current).map(|results| results.report(results.window(state.first_shown, send)));
    let is_locked = |option| env.is_locked(&FlatKey::Option(option));
    html! {
        <div class={classes!("stack", (!is_current).then_some("behind"))}>
            if let Some(sharing) = sharing { <SharePanel sharing={sharing.clone()} report={report()} /> }
            <Answer
                sentence={results.map(|results| results.sentence())}
                notes={results.map(|results| results.notes()).unwrap_or_default()}
                {faults}
                progress={status.progress}
            />
            if env.shows(Part::Form) {
                <div class="columns-2" data-part={Part::Form.id()}>
                    for role in Role::BOTH {
                        <SideForm {role} side={state.sides[role].clone()} sheet={&sheets[role]} send={&edits[role]} />
                    }
                </div>
            }
            if env.shows(Part::Chart) {
                <section class="card stack" data-part={Part::Chart.id()} aria-label={t!(lang, "Results")}>
                    <div class="setting">
                        <Segmented
                            label={t!(lang, "Show")}
                            options={
                                [
                                    t!(lang, "HP traded"),
                                    t!(lang, "Kill chance"),
                                    t!(lang, "Gold traded"),
                                    t!(lang, "To the death"),
                                ]
                                .map(str::to_owned)
                                .to_vec()
                            }
                            current={state.metric.index()}
                            on_pick={picking(send, Metric::ALL.iter().map(|&metric| MatchupsAction::Metric(metric)))}
                            disabled={is_locked(Opt::Metric)}
                        />
                        if matches!(results.map(|results| &**results), Some(Results::Many(_))) {
                            { sort_switch(state.sort, is_locked(Opt::Sort), send, lang) }
                        }
                        <Checkbox
                            id="whole-day"
                            label={t!(lang, "Mean over the day")}
                            is_on={state.is_whole_day}
                            disabled={is_locked(Opt::WholeDay)}
                            on_change={send.reform(MatchupsAction::WholeDay)}
                        />
                    </div>
                    if let Some(results) = results {
                        <div class="stack outcome">
                            { chart(results, results.window(state.first_shown, send), &env, send) }
                        </div>
                        <Downloads name="matchups" table={is_current.then(|| results.table())} />
                    }
                </section>
            }
            <div class="card stack" role="group" aria-label={t!(lang, "Time of day and rules")}>
                <SettingControls form={&state.setting} send={to_setting} is_timeless={state.is_whole_day} />
            </div>
        </div>
    }
}

fn sort_switch(sort: Option<Sort>, disabled: bool, send: &Callback<MatchupsAction>, lang: Locale) -> Html {
    let sorts = [
        None,
        Some(Sort { column: Column::Total, is_descending: true }),
        Some(Sort { column: Column::Name, is_descending: false }),
    ];
    html! {
        <Segmented
            label={t!(lang, "Order")}
            options={[t!(lang, "As listed"), t!(lang, "Best first"), t!(lang, "By name")].map(str::to_owned).to_vec()}
            current={sorts.iter().position(|other| *other == sort).unwrap_or(0)}
            on_pick={picking(send, sorts.map(MatchupsAction::Sort))}
            {disabled}
        />
    }
}

fn chart(results: &Rc<Results>, window: [Pages; 2], env: &Env, send: &Callback<MatchupsAction>) -> Html {
    let (lang, scores, metric) = (env.lang, results.scores().clone(), results.scores().metric);
    let on_open = (!env.locks.any())
        .then(|| send.reform(move |place| MatchupsAction::OpenFight(Box::new(scores.fighters(place)))));
    let meaning = match metric {
        Metric::Hp => {
            t!(
                lang,
                "HP traded is what the opponent ends up short of, minus one's own loss, after drain and level-ups."
            )
        }
        Metric::Kill => t!(lang, "The chance to kill in one attack."),
        Metric::Gold => {
            t!(
                lang,
                "Each HP is priced at its unit's cost over its maximum HP. A fighter without a cost has no figure."
            )
        }
        Metric::Duel => t!(lang, "The chance to win if both keep attacking."),
    };
    let task = &results.scores().table.task;
    let hint = on_open.as_ref().map(|_| match task.is_whole_day {
        true => t!(
            lang,
            "Choose a shaded cell to open that fight at one time: {time}.",
            time = setting::time_name(&task.setting, lang)
        ),
        false => t!(lang, "Choose a shaded cell to open that fight.").to_owned(),
    });
    let note = html! { <p class="note">{ lang.sentences([meaning, &hint.unwrap_or_default()]) }</p> };
    let [rows, columns] = window.clone();
    match &**results {
        Results::One(ranking) => {
            let on_sort = (!env.is_locked(&FlatKey::Option(Opt::Sort)))
                .then(|| send.reform(|sort| MatchupsAction::Sort(Some(sort))));
            html! {
                <>
                    { ranking.html(&rows, on_sort.as_ref(), on_open.as_ref()) }
                    <Pager pages={rows} noun={t!(lang, "opponents")} />
                    { note }
                </>
            }
        }
        Results::Many(table) => {
            let shown = Role::BOTH.map(|role| window[role].of(&table.order[role]).to_vec());
            let on_pick = on_open.map(|on_open| {
                on_open.reform(move |(row, column): (usize, usize)| Place::at(shown[0][row], shown[1][column]))
            });
            html! {
                <>
                    <HeatMap grid={table.grid(&window)} class="heat" {on_pick} />
                    <Pager pages={rows} noun={t!(lang, "attackers")} />
                    <Pager pages={columns} noun={t!(lang, "defenders")} />
                    if metric != Metric::Kill {
                        { shade_legend(t!(lang, "Defender gains"), t!(lang, "Attacker gains")) }
                    }
                    { note }
                </>
            }
        }
    }
}
