//! What to do, in a few sentences above the board.

use super::advice::{Advised, aims, rough};
use super::context::GameContext;
use super::naming::{unit_name, with_links};
use super::play::PlayAction;
use super::steady::use_steady_height;
use super::summary::{dangers, doubted, kills_and_dangers, warning};
use super::threats::Threats;
use crate::components::controls::{Phrase, phrase};
use skirmish_notation::state::Part;
use skirmish_session::{Token, TurnPlan};
use skirmish_text::{Word, t};
use yew::prelude::*;

/// How many targets the headline names.
const MOST_NAMED: usize = 2;
/// A smaller chance to lose the game is told after the plan, and not before it.
const SMALL_RISK: f64 = 0.01;

/// The chance that the game is lost despite the plan. `is_warned` says whether a sentence before it gives the chance
/// without the plan.
fn risk_of_defeat(plan: &TurnPlan, is_warned: bool, context: &GameContext) -> Option<Phrase> {
    let (lang, chance) = (context.lang, rough(plan.defeat, context.lang));
    match plan.endangered.filter(|_| plan.defeat > 0.0) {
        None if is_warned => Some(t!(lang, "It should avoid that danger.").into()),
        Some(hex) if plan.defeat < SMALL_RISK => {
            Some(phrase!(lang, "It leaves {name} a risk of less than 1%.", name = unit_name(hex, context)))
        }
        Some(_) if is_warned => Some(t!(lang, "It leaves a risk of about {chance}.", chance).into()),
        Some(hex) => {
            let name = unit_name(hex, context);
            Some(phrase!(lang, "The plan risks the game: {name} dies about {chance} of the time.", name, chance))
        }
        None => None,
    }
}

/// The unit that the plan leaves in the greatest danger. Where none is in any, it says so once that is known.
fn most_at_risk(plan: &TurnPlan, context: &GameContext, threats: &Threats) -> Option<Phrase> {
    let planned = plan.steps.iter().filter_map(|step| Some((step.from?, step.danger)));
    // A unit that has had its turn has no step, so its danger is that of the board as it is.
    let is_spent = |own: &Token| context.is_ours(own) && planned.clone().all(|(hex, _)| hex != own.hex);
    let spent = threats.foremost(context, is_spent).map(|(token, badge)| (token.hex, badge.dies));
    let worst = planned.clone().chain(spent).filter(|own| own.1 > 0.0).max_by(|one, other| one.1.total_cmp(&other.1));
    let Some((hex, danger)) = worst else {
        return (threats.is_done && threats.most_at_risk(context).is_none()).then(|| dangers(context, threats));
    };
    let (name, chance) = (unit_name(hex, context), rough(danger, context.lang));
    Some(phrase!(context.lang, "Most at risk is {name} ({chance}).", name, chance))
}

/// Whether a unit that the viewer must keep alive has died since the start of the line.
fn is_lost(start: &GameContext, context: &GameContext) -> bool {
    let count = |of: &GameContext| of.position.tokens.iter().filter(|own| of.is_vital(own)).count();
    count(context) < count(start)
}

/// The advice for the viewer's turn, after a warning if the game could be lost. `start` is the board before any change.
pub fn headline([start, context]: [&GameContext; 2], threats: &Threats, advised: &Advised, held_back: usize) -> Phrase {
    let lang = context.lang;
    if is_lost(start, context) {
        return t!(lang, "This line loses the game.").into();
    } else if !context.is_our_turn() || context.overview.is_over || matches!(advised.reply, Some(Err(_))) {
        return kills_and_dangers(context, threats);
    }
    let warning = warning(context, threats);
    let Some(advice) = advised.advice() else {
        let waiting = t!(lang, "Looking for the best plan…");
        return warning.map_or_else(|| waiting.into(), |warning| warning.then(waiting, lang));
    };
    let (plan, has_enemies) = (advice.best(), context.position.tokens.iter().any(|own| context.is_enemy(own)));
    let aims = aims(plan, advice, MOST_NAMED, context);
    let defeat = risk_of_defeat(plan, warning.is_some(), context).filter(|_| aims.is_some() || warning.is_none());
    let is_grave = warning.is_some() || defeat.is_some();
    let risk = most_at_risk(plan, context, threats).filter(|_| has_enemies && !is_grave);
    let chance = lang.chance(plan.victory);
    let victory = (plan.victory > 0.0).then(|| t!(lang, "It kills an enemy leader {chance} of the time.", chance));
    let (first, left) = if warning.is_some() || plan.defeat < SMALL_RISK { (warning, defeat) } else { (defeat, None) };
    let sentences = [
        first,
        (!has_enemies).then(|| t!(lang, "No enemy is in sight.").into()),
        Some(match aims {
            Some(aims) => phrase!(lang, "The best plan: {aims}.", aims),
            None => t!(lang, "Nothing better was found than to end the turn.").into(),
        }),
        left,
        victory.map(Phrase::from),
        risk,
        (held_back > 0).then(|| t!(lang, "{n} unit is held back." | "{n} units are held back.", n = held_back).into()),
    ];
    let all = sentences.into_iter().flatten().reduce(|first, next| first.then(next, lang)).unwrap_or_default();
    doubted(all, !context.without_general(advice.notes.clone()).is_empty(), context, threats)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sentence: Phrase,
    pub play: Callback<PlayAction>,
}

/// The headline keeps the room that it has once needed, so that the map under it does not jump with each answer.
#[component]
pub fn Headline(Props { sentence, play }: &Props) -> Html {
    let node = use_steady_height(sentence.clone(), true);
    html! { <p ref={node} class="sentence" data-part={Part::Answer.id()}>{ with_links(sentence, play) }</p> }
}
