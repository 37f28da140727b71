//! A fight's result in words.

use super::tasks::{FightTask, Odds, Question, ToTheDeathTask};
use super::to_the_death::verdict;
use crate::charts::facing_bar;
use crate::controls::{Answer, Fault, Phrase, side_class};
use crate::env::use_env;
use crate::fighter::{Name, describe};
use crate::format::{chance, how_often, number, signed};
use crate::jobs::Solved;
use crate::setting::assumptions;
use crate::share::{self, Picture, Report};
use skirmish_combat::{Caveat, Role, Ruleset};
use skirmish_notation::export::Table;
use skirmish_notation::flat::Kind;
use skirmish_notation::state::Part;
use std::rc::Rc;
use yew::prelude::*;

pub fn why_the_game_differs(caveat: Caveat) -> &'static str {
    match caveat {
        Caveat::ReducedRng => "it ignores reduced RNG and predicts with the default dice",
        Caveat::Sampling => "for very large units it samples 5,000 fights",
        Caveat::BerserkCutOff => "it stops a berserk fight once a death is 99% likely",
        Caveat::Advancement => "it heals an advancing unit only to its old maximum HP",
        Caveat::SingleExchange => "with one strike each, it treats the kill that levels as independent of the wounds",
        Caveat::Feeding => "it leaves out the HP gained by feeding",
        Caveat::PetrifyWithDrain => "it counts petrifying as a kill, which goes wrong with drain",
        Caveat::UnscathedWithDrain => "its chance of being unscathed goes wrong with drain",
        Caveat::Poison => "it only estimates the chance of poison, and counts the dead in it",
        _ => "its prediction is inexact here",
    }
}

fn hp_change(loss: f64) -> String {
    format!("{} {} HP", if loss < 0.0 { "gains" } else { "loses" }, number(loss.abs()))
}

pub fn sentence(odds: &Odds, [attacker, defender]: &[Name; 2]) -> Phrase {
    let [dies, kills] = odds.deaths();
    if odds.is_bloodless() {
        let [own, theirs] = odds.sides.each_ref().map(|side| hp_change(side.net_loss()));
        let start = Phrase::of("Nobody can die. On average ").name(Role::Defender, &defender.object);
        return start.text(format!(" {theirs} and ")).name(Role::Attacker, &attacker.object).text(format!(" {own}."));
    }
    Phrase::default().name(Role::Attacker, &attacker.subject).text(format!(
        " {} and {}.",
        how_often("kills", kills),
        how_often("dies", dies)
    ))
}

/// Both fighters with all that is set for them.
fn described(question: &Question, rules: &Ruleset) -> String {
    Role::BOTH.map(|role| describe(&question.fighters[role], Kind::of(role).into(), rules)).join(" against ")
}

fn traits(question: &Question, names: &[Name; 2]) -> String {
    let listed =
        question.fighters.each_ref().map(|spec| spec.traits.iter().map(|name| &**name).collect::<Vec<_>>().join(", "));
    if listed.iter().all(String::is_empty) {
        return "No traits".to_owned();
    }
    Role::BOTH
        .map(|role| {
            format!("{}: {}", names[role].plain, if listed[role].is_empty() { "no traits" } else { &listed[role] })
        })
        .join(" · ")
}

fn compared(now: &Odds, pinned: &Solved<FightTask>, rules: &Ruleset) -> String {
    let (question, then) = (&pinned.task.0, &pinned.output);
    let what = format!("Pinned: {}, {}.", described(question, rules), assumptions(&question.setting));
    if now.is_bloodless() && then.is_bloodless() {
        let traded = |odds: &Odds| odds.sides[1].net_loss() - odds.sides[0].net_loss();
        return format!(
            "{what} It trades {} HP. The change: {} HP.",
            signed(traded(then)),
            signed(traded(now) - traded(then))
        );
    }
    let ([dies, kills], [was_dies, was_kills]) = (now.deaths(), then.deaths());
    let [kill_change, death_change] = [kills - was_kills, dies - was_dies].map(|change| signed(100.0 * change));
    format!(
        "{what} It kills {}, dies {}. The change: {kill_change} and {death_change} points.",
        chance(was_kills),
        chance(was_dies)
    )
}

pub fn report(fight: &Rc<Solved<FightTask>>, duel: Option<&Rc<Solved<ToTheDeathTask>>>, rules: &Ruleset) -> Report {
    let (question, names) = (&fight.task.0, fight.task.0.names(rules));
    let lasting = duel.map(|duel| format!(" {}", verdict(&duel.output, &names))).unwrap_or_default();
    let sentence = format!(
        "{}: {}{lasting} ({})",
        described(question, rules),
        sentence(&fight.output, &names),
        assumptions(&question.setting)
    );
    let fates = Role::BOTH.map(|role| (role, names[role].plain.clone(), fight.output.sides[role].fate.clone()));
    let (caption, listed) = (sentence.clone(), fates.clone());
    let table = Callback::from(move |()| {
        let mut rows = vec![share::texts(["Unit", "Outcome", "Chance %"])];
        for (_, name, fate) in &listed {
            let outcomes = share::outcomes(fate).into_iter().flatten();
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
    let Some(Solved { task: FightTask(question), output: odds, .. }) = props.fight.as_deref() else {
        return html! { <Answer sentence={None} {faults} {other_faults} {progress} /> };
    };
    let (names, is_bloodless) = (question.names(&env.rules), odds.is_bloodless());
    let mut notes = vec![format!("{} · {}", traits(question, &names), assumptions(&question.setting))];
    notes.extend(odds.puzzle_answer.map(|[attacker, defender]| format!("The puzzle's answer: {attacker} {defender}")));
    notes.extend(odds.caveat.map(|caveat| format!("The game's dialog differs: {}.", why_the_game_differs(caveat))));
    notes.extend(props.pinned.as_ref().map(|pinned| compared(odds, pinned, &env.rules)));
    notes.extend(
        props.has_bad_pin.then(|| "The pinned fight could not be read. Pin another under “What if”.".to_owned()),
    );

    let all_hp = f64::from(odds.sides[0].start_hp + odds.sides[1].start_hp);
    let shares =
        if is_bloodless { odds.sides.each_ref().map(|side| side.net_loss().max(0.0) / all_hp) } else { odds.deaths() };
    let label = |role: Role| {
        html! { <span class={side_class(role)}><bdi>{ &names[role].plain }</bdi>{ " dies " }{ chance(odds.deaths()[role]) }</span> }
    };
    let lasting = props
        .duel
        .as_ref()
        .filter(|_| is_bloodless)
        .map(|duel| verdict(&duel.output, &duel.task.0.names(&env.rules)).html());
    html! {
        <Answer sentence={sentence(odds, &names)} {notes} {faults} {other_faults} {progress}>
            if is_bloodless && env.shows(Part::ToTheDeath) {
                <p class={classes!("lasting", (!props.is_duel_current).then_some("stale"))}>{ lasting.unwrap_or_else(|| "\u{a0}".into()) }</p>
            }
            <div class="meter">
                { facing_bar(shares) }
                if !is_bloodless { <p class="row spread">{ label(Role::Attacker) }{ label(Role::Defender) }</p> }
            </div>
        </Answer>
    }
}
