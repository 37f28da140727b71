//! The Assault view, with its answer and its report for the Share panel.

use super::actions::AssaultAction;
use super::best_order::BestOrder;
use super::tasks::AssaultTask;
use crate::components::charts::{HpChart, bar};
use crate::components::controls::{Answer, Fault, Figures, Phrase, phrase};
use crate::components::fighter::{FighterList, StatForm, WeaponResults, use_sheets};
use crate::components::odds::{FightTask, OutcomeChart, Question, how_often_dies};
use crate::components::setting::{self, SettingControls, assumptions};
use crate::components::share::{self, Picture, Report, SharePanel, Sharing, UnitFate};
use crate::components::sprite::UnitArt;
use crate::edits::ListAction;
use crate::edits::Sheet;
use crate::env::{use_edits, use_env, use_relay};
use crate::words::describe::describe;
use crate::work::{Solved, use_job};
use skirmish_combat::{Attack, FighterSpec, MAX_ASSAULT, Role, Ruleset};
use skirmish_notation::export::Table;
use skirmish_notation::flat::{Kind, Owner};
use skirmish_notation::state::{AssaultState, Part};
use skirmish_text::{Locale, Named, t};
use std::rc::Rc;
use yew::prelude::*;

fn sentence(Solved { task, output, .. }: &Solved<AssaultTask>, rules: &Ruleset) -> Phrase {
    let (lang, attacks) = (rules.lang(), task.attackers.len());
    let name = Phrase::name(Role::Defender, &task.defender_name(rules).subject);
    match output.defender.dies {
        0.0 => phrase!(
            lang,
            "{name} never dies to {n} attack, and ends at {hp} HP on average."
                | "{name} never dies to {n} attacks, and ends at {hp} HP on average.",
            n = attacks,
            name,
            hp = lang.number(output.defender.mean_hp),
        ),
        // Translators: {dies} is "always dies" or "dies … of the time".
        odds => phrase!(
            lang,
            "{name} {dies} to {n} attack." | "{name} {dies} to {n} attacks.",
            n = attacks,
            name,
            dies = how_often_dies(odds, lang)
        ),
    }
}

fn report(assault: &Rc<Solved<AssaultTask>>, rules: &Ruleset) -> Report {
    let lang = rules.lang();
    let task = &assault.task;
    let attackers =
        task.attackers.iter().enumerate().map(|(index, spec)| describe(spec, Owner::at(Kind::Attacker, index), rules));
    let fight = t!(
        lang,
        "{one} against {other}",
        one = lang.list(attackers),
        other = describe(&task.defender, Kind::Defender.into(), rules)
    );
    let sentence = lang.aside(&lang.labelled(&fight, &sentence(assault, rules)), &assumptions(&task.setting, lang));
    let mut rows = vec![share::texts([
        t!(lang, "Attacker"),
        t!(lang, "Defender dead by then %"),
        t!(lang, "Makes the kill %"),
        t!(lang, "Dies %"),
        t!(lang, "Mean HP"),
    ])];
    for (index, attack) in assault.output.attacks.iter().enumerate() {
        let figures =
            [100.0 * attack.kill_so_far, 100.0 * attack.killing_blow, 100.0 * attack.fate.dies, attack.fate.mean_hp];
        rows.push([share::texts([task.attacker_name(index, rules).plain]), figures.map(share::figure).into()].concat());
    }
    let table = Table { caption: sentence.clone(), rows };
    let fate = UnitFate {
        role: Role::Defender,
        name: task.defender_name(rules).plain,
        unit: UnitArt::of_spec(&task.defender, rules),
        fate: assault.output.defender.clone(),
    };
    Report {
        sentence,
        table: Callback::from(move |()| table.clone()),
        picture: Callback::from(move |()| Picture::Fates(vec![fate.clone()])),
    }
}

fn meter(attacks: &[Attack], lang: Locale) -> Html {
    let stretch = |(index, attack): (usize, &Attack)| {
        (["defender", "defender pale"][index % 2], attack.kill_so_far - attack.killing_blow, attack.killing_blow)
    };
    let steps: Vec<String> = attacks.iter().map(|attack| lang.chance(attack.kill_so_far)).collect();
    html! {
        <div class="meter">
            { bar(&attacks.iter().enumerate().map(stretch).collect::<Vec<_>>()) }
            <p class="defender">{ t!(lang, "Dead after each attack: {chances}", chances = steps.join(" → ")) }</p>
        </div>
    }
}

fn attack_figures(attack: &Attack, sheet: &Sheet, lang: Locale) -> Html {
    let chances = [
        (t!(lang, "Makes the kill"), attack.killing_blow),
        (t!(lang, "Dies"), attack.fate.dies),
        (t!(lang, "Advances"), attack.fate.advances),
    ];
    let possible = chances.into_iter().filter(|&(_, odds)| odds > 0.0).map(|(name, odds)| (name, lang.chance(odds)));
    let figures: Vec<_> = possible.chain([(t!(lang, "Mean HP"), lang.number(attack.fate.mean_hp))]).collect();
    let weapons = sheet.profile().weapons.iter().zip(&attack.uses_weapon);
    let used: Vec<&str> =
        weapons.filter(|(_, is_used)| **is_used).map(|(weapon, _)| lang.name(Named::Weapon, weapon.name())).collect();
    let uses = if used.is_empty() {
        t!(lang, "Never has to attack").to_owned()
    } else {
        t!(lang, "Uses its {weapon}", weapon = lang.any_of(used))
    };
    html! { <div class="row outcome"><Figures {figures} /><p class="note">{ uses }</p></div> }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub state: Rc<AssaultState>,
    pub sharing: Option<Sharing>,
}

#[component]
pub fn AssaultView(Props { state, sharing }: &Props) -> Html {
    let send = &use_edits::<AssaultAction>();
    let (env, setting) = (use_env(), state.setting.setting);
    let lang = env.lang;
    let attackers = use_sheets(Kind::Attacker, &state.attackers, &setting);
    let defender = use_sheets(Kind::Defender, std::slice::from_ref(&state.defender), &setting).remove(0);
    let to_attackers = use_relay(send, (), |(), action| AssaultAction::Attackers(action));
    let to_defender = use_relay(send, (), |(), action| AssaultAction::Defender(action));
    let to_setting = use_relay(send, (), |(), action| AssaultAction::Setting(action));
    let on_continue =
        use_relay(send, (), |(), [_, defender]: [FighterSpec; 2]| AssaultAction::Continue(Box::new(defender)));

    let own_faults = |(index, sheet): (usize, &Rc<Sheet>)| {
        sheet.faults(&env, &to_attackers.reform(move |action| ListAction::Edit(index, action)))
    };
    let mut faults: Vec<Fault> = attackers.iter().enumerate().flat_map(own_faults).collect();
    faults.extend(defender.faults(&env, &to_defender).into_iter().chain(setting::faults(
        &state.setting,
        &env,
        &to_setting,
    )));
    let is_sound = faults.is_empty();
    let task = attackers.iter().chain([&defender]).all(|sheet| sheet.is_known()).then(|| AssaultTask {
        attackers: attackers.iter().map(|sheet| sheet.spec.clone()).collect(),
        defender: defender.spec.clone(),
        setting,
    });
    let status = use_job(task.clone(), is_sound);
    faults.extend(status.error.iter().map(|error| Fault::of_job(error, &env.rules)));
    let can_continue = attackers.len() > 1 && env.shows(Part::Chart) && env.shows(Part::Form) && !env.locks.any();
    let opening = task
        .as_ref()
        .filter(|_| can_continue)
        .map(|task| FightTask(Question::new([&task.attackers[0], &task.defender], setting)));
    let first = use_job(opening, is_sound);

    let last = status.last.as_deref();
    let has_traits =
        |task: &AssaultTask| task.attackers.iter().chain([&task.defender]).any(|spec| !spec.traits.is_empty());
    let notes = last.map(|last| {
        format!(
            "{} · {}",
            if has_traits(&last.task) { t!(lang, "Traits as set") } else { t!(lang, "No traits") },
            assumptions(&last.task.setting, lang)
        )
    });
    let results: Vec<Html> = last
        .iter()
        .flat_map(|last| &last.output.attacks)
        .zip(&attackers)
        .map(|(attack, sheet)| attack_figures(attack, sheet, lang))
        .collect();
    html! {
        <div class={classes!("stack", (!status.is_current).then_some("behind"))}>
            if let Some(sharing) = sharing {
                <SharePanel
                    sharing={sharing.clone()}
                    report={status.current().map(|assault| report(assault, &env.rules))}
                />
            }
            <Answer
                sentence={last.map(|last| sentence(last, &env.rules))}
                notes={Vec::from_iter(notes)}
                {faults}
                progress={status.progress}
            >
                { last.map(|last| meter(&last.output.attacks, lang)) }
            </Answer>
            if env.shows(Part::Plan) {
                <BestOrder
                    {task}
                    {is_sound}
                    keeps_weapons={state.keeps_weapons}
                    own_kill={status.current().map(|assault| assault.output.defender.dies)}
                    {send}
                />
            }
            <div
                class="siege"
            >
                <FighterList
                    kind={Kind::Attacker}
                    sheets={attackers.clone()}
                    fewest=1
                    most={MAX_ASSAULT}
                    {results}
                    send={to_attackers}
                />
                <div class="stack">
                    <section class="card fighter defender" aria-label={t!(lang, "Defender")}>
                        <StatForm sheet={defender} send={to_defender} results={WeaponResults::default()} />
                        <div class="outcome">
                            if let Some(last) = last {
                                <HpChart
                                    name={last.task.defender_name(&env.rules).plain}
                                    fate={last.output.defender.clone()}
                                />
                            }
                        </div>
                    </section>
                    if let Some(fight) = first.last.clone().filter(|_| can_continue) {
                        <section
                            class="card stack defender outcome first-attack"
                            aria-label={t!(lang, "The first attack")}
                        >
                            <h2 class="heading">{ t!(lang, "Has {name} struck?", name = attackers[0].name.object) }</h2>
                            <p class="note">
                                { t!(lang, "Choose how it left the defender, and the others plan again from there.") }
                            </p>
                            <OutcomeChart
                                role={Role::Defender}
                                {fight}
                                is_current={first.is_current}
                                {on_continue}
                                is_alone=true
                            />
                        </section>
                    }
                </div>
            </div>
            <div class="card stack" role="group" aria-label={t!(lang, "Time of day and rules")}>
                <SettingControls form={&state.setting} send={to_setting} />
            </div>
        </div>
    }
}
