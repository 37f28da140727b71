//! The Balance view, with its answer and its report for the Share panel.

use super::actions::BalanceAction;
use super::conditions::{TerrainMix, conditions, mix_in_words};
use super::era::EraView;
use super::export::UnitTypeText;
use super::rating::{Rated, RatingView, name_of};
use super::tasks::RateTask;
use crate::components::charts::{Grid, GridCell};
use crate::components::controls::{Answer, Choice, Fault, Fold, Outdated, Select, caveats, picking};
use crate::components::fighter::{TypeForm, use_sheets};
use crate::components::share::{self, Picture, Report, SharePanel, Sharing};
use crate::components::sprite::UnitArt;
use crate::edits::Action;
use crate::edits::Sheet;
use crate::env::{Env, sending, use_edits, use_env, use_relay};
use crate::library::{eras, use_addons};
use crate::words::names::group_name;
use crate::work::use_job;
use skirmish_combat::balance::peers;
use skirmish_combat::rules::Faction;
use skirmish_combat::{Error, FighterSpec, Ruleset, Setting};
use skirmish_notation::export::Table;
use skirmish_notation::flat::{FlatKey, Kind, Opt};
use skirmish_notation::state::{BalanceState, Part, View};
use skirmish_text::{Word, mark, message, same_name, t};
use std::rc::Rc;
use yew::prelude::*;

const LEFT_OUT: &str = mark!(
    "The fair price is the cost at which it would trade evenly with these recruits. The measure counts single fights, \
        half of them as the attacker. It leaves out movement, healing, leading, backstab, upkeep and drawn traits, so \
        scouts and healers look dear."
);

fn report(rated: &Rated, era: &str, rules: &Ruleset) -> Report {
    let lang = rules.lang();
    let sentence = t!(
        lang,
        "{answer} (over the day, on {terrain})",
        answer = rated.sentence(era, rules),
        terrain = mix_in_words(&rated.own.task.conditions, lang)
    );
    let sentence = lang.sentences([sentence].into_iter().chain(rated.fair_price()));
    let (rating, unit) = (rated.rating(), rated.unit());
    let scale = if rating.cost.is_some() { 1.0 } else { 100.0 };
    let row =
        |index: usize| (name_of(&rated.own.task.opponents[index], rules), scale * rating.score(&rating.against[index]));
    let order = rating.best_to_worst();
    let rows: Vec<(String, f64)> = order.iter().copied().map(row).collect();
    let units: Vec<_> = order.iter().map(|&index| UnitArt::of_type(&rated.own.task.opponents[index], rules)).collect();
    let (caption, listed) = (sentence.clone(), rows.clone());
    let table = Callback::from(move |()| {
        let rows = listed.iter().map(|(name, score)| [share::texts([name]), vec![share::figure(*score)]].concat());
        Table {
            caption: caption.clone(),
            rows: [share::texts([t!(lang, "Opponent"), unit])].into_iter().chain(rows).collect(),
        }
    });
    let picture = Callback::from(move |()| {
        let largest = rows.iter().map(|(_, score)| score.abs()).fold(0.01, f64::max);
        let cell = |(_, score): &(String, f64)| GridCell {
            text: super::rating::gold(*score, lang),
            shade: (4.0 * score / largest).round() as i32,
            ..GridCell::default()
        };
        let names = rows.iter().map(|(name, _)| name.clone()).collect();
        Picture::Grid(Grid {
            columns: vec![unit.to_owned()],
            rows: names,
            units: [units.clone(), Vec::new()],
            are_rows_defenders: true,
            cells: rows.iter().map(cell).collect(),
            ..Grid::default()
        })
    });
    Report { sentence, table, picture }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<BalanceState>,
    pub sharing: Option<Sharing>,
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    view: Props,
    sheet: Rc<Sheet>,
    era: Option<Faction>,
    /// The name of every era that can be chosen.
    eras: Vec<String>,
    faults: Vec<Fault>,
    /// The form offers the view's own units, so it is made outside the era's rules.
    form: Html,
}

#[component]
fn Results(ResultsProps { view, sheet, era, eras, faults, form }: &ResultsProps) -> Html {
    let (env, Props { state, sharing, .. }) = (use_env(), view);
    let lang = env.lang;
    let send = use_edits::<BalanceAction>();
    let (spec, conditions, profile) = (sheet.unit.fresh(), conditions(state.mix.as_ref()), sheet.profile());
    let task = |fighters| {
        era.as_ref().filter(|_| sheet.is_known()).map(|era| RateTask {
            fighters,
            opponents: era.recruits.clone(),
            conditions: conditions.clone(),
        })
    };
    // A unit is not compared with its own type, whether it has been edited or not.
    let others = peers(&env.rules, profile.level, profile.cost).into_iter().filter(|id| Some(id) != spec.unit.as_ref());
    let others: Vec<FighterSpec> = others.map(FighterSpec::of).collect();
    let own = use_job(task(vec![spec.clone()]), faults.is_empty());
    let peers = use_job(task(others).filter(|task| !task.fighters.is_empty()), true);
    let fits =
        |own: &RateTask, peers: &RateTask| (&own.opponents, &own.conditions) == (&peers.opponents, &peers.conditions);
    let rated = own.last.clone().map(|own| Rated {
        lang,
        peers: peers.current().filter(|peers| fits(&own.task, &peers.task)).cloned(),
        own,
    });
    let faults = faults
        .iter()
        .cloned()
        .chain(own.error.iter().map(|error| Fault::of_job(error, &env.rules)))
        .collect::<Vec<_>>();
    let era_name = era.as_ref().map_or("", |era| &era.name);
    let on_toggle = send.reform(BalanceAction::Toggle);
    let is_open = |part| state.open.contains(&part);
    let is_whole = own.is_current && peers.progress.is_none();
    html! {
        <>
            if let Some(sharing) = sharing {
                <SharePanel
                    sharing={sharing.clone()}
                    report={rated.as_ref().filter(|_| is_whole).map(|rated| report(rated, era_name, &env.rules))}
                />
            }
            <Answer
                sentence={rated.as_ref().map(|rated| rated.sentence(era_name, &env.rules))}
                notes={vec![lang.text(LEFT_OUT).to_owned()]}
                {faults}
                progress={own.progress.or(peers.progress)}
            >
                if let Some(price) = rated.as_ref().and_then(Rated::fair_price) { <p class="fair-price">{ price }</p> }
            </Answer>
            <div class="columns-2">
                <div class="stack">
                    { form.clone() }
                    <section class="card stack defender" aria-label={t!(lang, "Opponents")}>
                        <div class="row era">
                            <Select
                                id="era"
                                label={t!(lang, "Against the recruits of")}
                                choices={
                                    eras.iter()
                                        .map(|name| Choice::new(name, group_name(name, lang)))
                                        .collect::<Vec<_>>()
                                }
                                current={eras.iter().position(|name| name == era_name).unwrap_or(eras.len())}
                                on_pick={picking(&send, eras.iter().cloned().map(BalanceAction::Era))}
                                disabled={env.is_locked(&FlatKey::Option(Opt::Era))}
                            />
                            if env.can_start_over() {
                                <button
                                    type="button"
                                    class="link"
                                    onclick={sending(&env.send, Action::Show(View::Library))}
                                >
                                    { t!(lang, "Add an add-on's era") }
                                </button>
                            }
                        </div>
                        <TerrainMix mix={state.mix.clone()} send={&send} />
                    </section>
                </div>
                <section class="card stack" aria-label={t!(lang, "How it trades")}>
                    <Outdated is_current={own.is_current} progress={None} error={None}>
                        if let Some(rated) = rated { <RatingView {rated} /> }
                    </Outdated>
                </section>
            </div>
            <div class="stack">
                <Fold
                    part={Part::Era}
                    title={t!(lang, "The whole era")}
                    hint={t!(lang, "faction against faction, and what is above or below its cost")}
                    content={era.clone().filter(|_| is_open(Part::Era)).map(|era| html! {
                        <EraView {era} {sheet} {conditions} />
                    })}
                    on_toggle={on_toggle.clone()}
                />
                <Fold
                    part={Part::Export}
                    title={t!(lang, "As a [unit_type]")}
                    hint={t!(lang, "for your add-on")}
                    content={is_open(Part::Export).then(|| html! { <UnitTypeText {spec} /> })}
                    {on_toggle}
                />
            </div>
        </>
    }
}

/// An add-on's era is too large to carry in a link, so its rules come from the library, and lie under the view's own.
#[component]
pub fn BalanceView(props: &Props) -> Html {
    let (env, root, state) = (use_env(), use_node_ref(), &props.state);
    let lang = env.lang;
    crate::loading::chunks::use_late_styles(include_str!("../../../styles/late/balance.css"), &root);
    let (addons, sheet) = (
        use_addons(!env.is_widget),
        use_sheets(Kind::Unit, std::slice::from_ref(&state.fighter), &Setting::default()).remove(0),
    );
    let edit = use_relay(&env.send, (), |(), action| Action::edit(BalanceAction::Fighter(action)));
    let eras = eras::all(&env.rules.eras, addons.as_deref().unwrap_or_default());
    let chosen = eras::chosen(&eras, state.era.as_deref());
    let addon = chosen.and_then(|era| era.addon.cloned());
    let wider = use_memo((env.clone(), addon.clone()), |(env, addon)| {
        let under = |addon: &Rc<crate::library::Listed>| state.roster.over(env.rules.with(addon.listing.layer.clone()));
        Env { rules: addon.as_ref().map_or_else(|| env.rules.clone(), under), ..Env::clone(env) }
    });
    let mut faults = sheet.faults(&env, &edit);
    if chosen.is_none() && addons.is_some() {
        let era = lang.quoted(state.era.as_deref().unwrap_or_default(), 60);
        let why = if eras.iter().any(|own| state.era.as_ref().is_some_and(|era| same_name(era, &own.faction.name))) {
            t!(lang, "Several of your add-ons have an era {era}. Choose one.", era)
        } else {
            t!(lang, "{era} is not among the eras here. Choose another, or add its add-on.", era)
        };
        faults.push(Fault { error: Error::new(Opt::Era.id(), &why), retype: None });
    }
    let era = chosen.map(|era| Faction { name: era.name.clone(), ..era.faction.clone() });
    let noted = addon.zip(era.as_ref()).map(|(addon, era)| {
        addon.own.types().filter(|kind| !kind.notes.is_empty() && era.recruits.contains(&kind.id)).count()
    });
    let note = noted.filter(|&count| count > 0).map(|count| {
        message!("Something is not modelled in {count} of this era's recruits. The add-on's notes say what.", count)
    });
    let form = html! {
        <ContextProvider<Rc<Env>> context={env.clone()}>
            <section class="card fighter attacker" aria-label={t!(lang, "Unit")}>
                <TypeForm sheet={&sheet} send={edit} />
            </section>
        </ContextProvider<Rc<Env>>>
    };
    html! {
        <div ref={root} class="stack balance">
            { caveats(note.as_slice(), lang) }
            <ContextProvider<Rc<Env>> context={wider}>
                <Results
                    view={props.clone()}
                    {sheet}
                    {era}
                    eras={eras.iter().map(|era| era.name.clone()).collect::<Vec<_>>()}
                    {faults}
                    {form}
                />
            </ContextProvider<Rc<Env>>>
        </div>
    }
}
