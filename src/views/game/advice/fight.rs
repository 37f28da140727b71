//! Asks how a fight of the plan ended, so that the rest of the turn can be planned from there.

use crate::components::controls::{Chip, Chips, Phrase, icon_button, phrase, picking};
use crate::components::icons::Icon;
use crate::env::{sending, sending_some};
use crate::views::game::change::{states_after, try_change};
use crate::views::game::context::{GameContext, use_answer, use_game_context};
use crate::views::game::naming::unit_name;
use crate::views::game::play::{Focus, PlannedFight, PlayAction};
use skirmish_combat::Role;
use skirmish_notation::state::Part;
use skirmish_session::{AdvancementsOf, AttackId, Command, End, Outcome, OutcomesOf};
use skirmish_text::{Locale, Word, t};
use std::collections::BTreeMap;
use yew::prelude::*;

/// Says which attack to make now.
pub fn next_fight(AttackId { from, via, target, weapon }: AttackId, context: &GameContext) -> Phrase {
    phrase!(
        context.lang,
        "Next, {name} attacks {target} from {hex} ({weapon}).",
        name = unit_name(from, context),
        target = unit_name(target, context),
        hex = via.to_string(),
        weapon = context.weapon_name(from, weapon),
    )
}

/// The ways in which one fighter ends in these outcomes, each with its chance among them. Death comes first.
fn ends_of(role: Role, outcomes: &[Outcome]) -> Vec<(End, f64)> {
    let (mut chances, total) = (BTreeMap::<End, f64>::new(), outcomes.iter().map(|own| own.chance).sum::<f64>());
    outcomes.iter().for_each(|own| *chances.entry(own.ends[role]).or_default() += own.chance);
    chances.into_iter().map(|(end, chance)| (end, chance / total)).collect()
}

fn end_chip(&(end, chance): &(End, f64), is_on: bool, lang: Locale) -> Chip {
    let health = if end.hp == 0 { t!(lang, "Dies").to_owned() } else { t!(lang, "{hp} HP", hp = end.hp) };
    let words = lang.list([health].into_iter().chain(states_after(end, lang).map(str::to_owned)));
    Chip { detail: lang.chance(chance), ..Chip::new(words, is_on) }
}

/// One of the outcomes, each as often as its chance says.
pub fn rolled(outcomes: &[Outcome]) -> Option<&Outcome> {
    let mut left = js_sys::Math::random();
    let is_reached = |outcome: &&Outcome| {
        left -= outcome.chance;
        left < 0.0
    };
    outcomes.iter().find(is_reached).or(outcomes.first())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub fight: PlannedFight,
    pub play: Callback<PlayAction>,
}

/// It asks for the target's end first, and then for the attacker's unless that follows.
#[component]
pub fn FightPrompt(Props { fight, play }: &Props) -> Html {
    let (context, answered) = (use_game_context(), use_state(|| None::<(AttackId, End)>));
    let (lang, attack @ AttackId { from, via, target, weapon }) = (context.lang, fight.attack);
    let answer = use_answer(Some(OutcomesOf { attack, advances_to: fight.advances_to.clone() }));
    let advancements = use_answer(Some(AdvancementsOf(from))).current().cloned();
    let all = answer.current().cloned().unwrap_or_default();
    let (before, tell, advances_to) = (context.clone(), play.clone(), fight.advances_to.clone());
    let on_outcome = Callback::from(move |outcome: [End; 2]| {
        let choice =
            advances_to.clone().filter(|_| outcome[0].advanced).map(|kind| Command::Advance { hex: from, kind });
        let commands = choice.into_iter().chain([Command::Attack { from, via, target, weapon, outcome }]).collect();
        try_change(&before, commands, Some(Focus::default()), &tell);
    });

    let target_end = answered.filter(|(of, _)| *of == attack).map(|(_, end)| end);
    let fitting = |end: End| Vec::from_iter(all.iter().filter(|own| own.ends[Role::Defender] == end).copied());
    let (of_target, of_attacker) =
        (ends_of(Role::Defender, &all), ends_of(Role::Attacker, &target_end.map(fitting).unwrap_or_default()));
    let (offered, play_it) = (Vec::from_iter(of_target.iter().map(|&(end, _)| fitting(end))), on_outcome.clone());
    let on_target = move |index: usize| match offered.get(index).map(Vec::as_slice) {
        Some([only]) => play_it.emit(only.ends),
        Some([first, ..]) => answered.set(Some((attack, first.ends[Role::Defender]))),
        _ => {}
    };
    let both = of_attacker.iter().filter_map(|&(end, _)| Some([end, target_end?]));
    let on_attacker = picking(&on_outcome, both);
    let rolling = all.clone();
    let on_roll = sending_some(&on_outcome, move |_: MouseEvent| Some(rolled(&rolling)?.ends));

    let can_advance = all.iter().any(|own| own.ends[0].advanced);
    let choices = advancements.as_ref().filter(|own| can_advance && own.options.len() > 1).map(|own| {
        let chosen = fight.advances_to.as_ref().or(own.chosen.as_ref());
        let chips = own.options.iter().map(|(kind, token)| Chip::new(context.kind_of(token), chosen == Some(kind)));
        let choose = own.options.iter().map(|(kind, _)| {
            let fight = Some(PlannedFight { attack, advances_to: Some(kind.clone()) });
            PlayAction::Focus(Focus { fight, ..Focus::default() })
        });
        let on_toggle = picking(play, choose);
        html! { <Chips label={t!(lang, "If it advances")} chips={chips.collect::<Vec<_>>()} {on_toggle} /> }
    });
    let sides = ["attacker", "defender"];
    let side_of = |hex| sides[usize::from(context.position.at(hex).is_some_and(|own| context.is_enemy(own)))];
    let back = sending(play, PlayAction::Focus(Focus::default()));
    html! {
        <section class="card stack picked fight-prompt" data-part={Part::Plan.id()} aria-label={t!(lang, "The fight")}>
            <span class="close">{ icon_button(Icon::Remove, t!(lang, "Close"), Some(back)) }</span>
            <h3 class="heading">{ t!(lang, "How did the fight end?") }</h3>
            <p class="note">
                <bdi>{ lang.labelled(&context.name_at(from), &context.weapon_name(from, weapon)) }</bdi>
                { " " }
                { t!(lang, "from {hexes}", hexes = via) }
            </p>
            <p class="error" role="alert">{ answer.error.as_ref().map(|why| why.words(lang)) }</p>
            <Chips
                label={context.name_at(target).to_owned()}
                class={side_of(target)}
                chips={Vec::from_iter(of_target.iter().map(|own| end_chip(own, Some(own.0) == target_end, lang)))}
                on_toggle={on_target}
            />
            <div hidden={of_attacker.is_empty()}>
                <Chips
                    label={context.name_at(from).to_owned()}
                    class={side_of(from)}
                    chips={Vec::from_iter(of_attacker.iter().map(|own| end_chip(own, false, lang)))}
                    on_toggle={on_attacker}
                />
            </div>
            <div>{ choices }</div>
            <div class="row spread">
                <p class="note">{ t!(lang, "The rest of the turn is then planned again.") }</p>
                <button type="button" class="small" disabled={all.is_empty()} onclick={on_roll}>
                    { t!(lang, "Roll the dice") }
                </button>
            </div>
        </section>
    }
}
