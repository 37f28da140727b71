//! The answer that leads the Fight view, and its report for the Share panel.

use super::tasks::ToTheDeathTask;
use super::to_the_death::verdict;
use crate::components::controls::{Answer, Fault};
use crate::components::odds::{FightTask, Question};
use crate::components::odds::{sentence, why_the_game_differs};
use crate::components::setting::assumptions;
use crate::components::share::{self, Picture, Report, UnitFate};
use crate::components::sprite::UnitArt;
use crate::env::use_env;
use crate::words::describe::{Name, describe};
use crate::work::Solved;
use skirmish_combat::{Role, Ruleset};
use skirmish_notation::export::Table;
use skirmish_notation::flat::Kind;
use skirmish_notation::state::Part;
use skirmish_text::{Locale, Named, t};
use std::rc::Rc;
use yew::prelude::*;

/// Describes both fighters, with all that is set for them.
fn described(question: &Question, rules: &Ruleset) -> String {
    let [one, other] = Role::BOTH.map(|role| describe(&question.fighters[role], Kind::of(role).into(), rules));
    t!(rules.lang(), "{one} against {other}", one, other)
}

fn traits(question: &Question, names: &[Name; 2], lang: Locale) -> String {
    let listed =
        question.fighters.each_ref().map(|spec| lang.list(spec.traits.iter().map(|id| lang.name(Named::Trait, id))));
    if listed.iter().all(String::is_empty) {
        return t!(lang, "No traits").to_owned();
    }
    let own = |role: Role| if listed[role].is_empty() { t!(lang, "no traits") } else { &listed[role] };
    Role::BOTH.map(|role| lang.labelled(&names[role].plain, &own(role))).join(" · ")
}

fn compared(pinned: &Solved<FightTask>, rules: &Ruleset) -> String {
    let (lang, question, then) = (rules.lang(), &pinned.task.0, &pinned.output);
    let (fight, setting) = (described(question, rules), assumptions(&question.setting, lang));
    let outcome = sentence(then, &question.names(rules), lang).to_string();
    lang.sentences([t!(lang, "Pinned: {fight}, {setting}.", fight, setting), outcome])
}

pub fn report(fight: &Rc<Solved<FightTask>>, duel: Option<&Rc<Solved<ToTheDeathTask>>>, rules: &Ruleset) -> Report {
    let lang = rules.lang();
    let (question, names) = (&fight.task.0, fight.task.0.names(rules));
    let lasting = duel.map(|duel| verdict(&duel.output, &names, lang).to_string()).unwrap_or_default();
    let answer = lang.sentences([sentence(&fight.output, &names, lang).to_string(), lasting]);
    let sentence =
        lang.aside(&lang.labelled(&described(question, rules), &answer), &assumptions(&question.setting, lang));
    let fates = Role::BOTH.map(|role| UnitFate {
        role,
        name: names[role].plain.clone(),
        unit: UnitArt::of_spec(&question.fighters[role], rules),
        fate: fight.output.sides[role].fate.clone(),
    });
    let (caption, listed) = (sentence.clone(), fates.clone());
    let table = Callback::from(move |()| {
        let mut rows = vec![share::texts([t!(lang, "Unit"), t!(lang, "Outcome"), t!(lang, "Chance %")])];
        for UnitFate { name, fate, .. } in &listed {
            let outcomes = share::outcomes(fate, lang).into_iter().flatten();
            rows.extend(outcomes.map(|(outcome, chance)| {
                [share::texts([name, &outcome]), vec![share::figure(100.0 * chance)]].concat()
            }));
        }
        Table { caption: caption.clone(), rows }
    });
    Report { sentence, table, picture: Callback::from(move |()| Picture::Fates(fates.to_vec())) }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub fight: Option<Rc<Solved<FightTask>>>,
    pub duel: Option<Rc<Solved<ToTheDeathTask>>>,
    pub is_duel_current: bool,
    pub pinned: Option<Rc<Solved<FightTask>>>,
    pub has_bad_pin: bool,
    pub faults: Vec<Fault>,
    pub other_faults: Vec<Fault>,
    pub progress: Option<f64>,
}

#[component]
pub fn FightAnswer(props: &Props) -> Html {
    let (env, faults, other_faults, progress) =
        (use_env(), props.faults.clone(), props.other_faults.clone(), props.progress);
    let lang = env.lang;
    let Some(Solved { task: FightTask(question), output: odds, .. }) = props.fight.as_deref() else {
        return html! { <Answer sentence={None} {faults} {other_faults} {progress} /> };
    };
    let (names, is_bloodless) = (question.names(&env.rules), odds.is_bloodless());
    let given = format!("{} · {}", traits(question, &names, lang), assumptions(&question.setting, lang));
    let mut notes = Vec::from_iter((!question.is_plain()).then_some(given));
    notes.extend(
        odds.puzzle_answer
            .map(|[attacker, defender]| t!(lang, "The puzzle's answer: {attacker} {defender}", attacker, defender)),
    );
    notes.extend(
        odds.caveat
            .map(|caveat| t!(lang, "The game's dialog differs: {how}", how = why_the_game_differs(caveat, lang))),
    );
    notes.extend(props.pinned.as_ref().map(|pinned| compared(pinned, &env.rules)));
    notes.extend(
        props
            .has_bad_pin
            .then(|| t!(lang, "The pinned fight could not be read. Pin another under “What if”.").to_owned()),
    );

    let lasting = props
        .duel
        .as_ref()
        .filter(|_| is_bloodless)
        .map(|duel| verdict(&duel.output, &duel.task.0.names(&env.rules), lang).html());
    html! {
        <Answer sentence={sentence(odds, &names, lang)} {notes} {faults} {other_faults} {progress}>
            if is_bloodless && env.shows(Part::ToTheDeath) {
                <p class={classes!("lasting", (!props.is_duel_current).then_some("stale"))}>
                    { lasting.unwrap_or_else(|| "\u{a0}".into()) }
                </p>
            }
        </Answer>
    }
}
