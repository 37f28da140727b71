//! Beside the map: all about the unit or the hex that is picked.

use super::advancements::{Advancements, who_advances};
use super::attack::AttackDetail;
use super::attacks::AttackList;
use super::card::UnitCard;
use super::context::use_game_context;
use super::limits::{Limits, is_free};
use super::links::{OpenIn, Subject};
use super::map::Badge;
use super::naming::with_links;
use super::plan::PlanView;
use super::plan_request::LimitsForm;
use super::play::{Focus, PlayAction};
use super::threats::{Planned, Threats};
use super::what_if::{AddUnit, EditUnit};
use crate::components::controls::{self, Checkbox, Select, icon_button, picking};
use crate::components::icons::Icon;
use crate::edits::Action;
use crate::env::{sending, use_env};
use skirmish_combat::Role;
use skirmish_notation::flat::Opt;
use skirmish_notation::state::Part;
use skirmish_session::{AttackId, Choice, Command, Hex, Reach, UnitPlace};
use skirmish_text::{Message, t};
use std::cmp::Reverse;
use std::rc::Rc;
use yew::prelude::*;

/// How many hexes of a unit's reach are listed. The map offers the rest, by keyboard too.
const MOST_LISTED_HEXES: usize = 12;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub focus: Focus,
    pub limits: Limits,
    pub reach: Option<Rc<Reach>>,
    pub dangers: Threats,
    pub planned: Planned,
    /// The picked enemy's chance of dying to a plan without limits.
    pub unlimited: Option<Badge>,
    pub choices: Option<Result<Rc<Vec<Choice>>, Message>>,
    /// The one that the user has asked for, which the map draws.
    pub attack: Option<AttackId>,
    pub play: Callback<PlayAction>,
    pub on_change: Callback<Command>,
    pub send: Callback<Action>,
}

/// The safest hexes in the unit's reach as a list, with the button that moves it.
#[component]
fn Destinations(Props { focus, reach, dangers, play, on_change, .. }: &Props) -> Html {
    let (context, Some((from, reach))) = (use_game_context(), focus.unit.zip(reach.as_ref())) else {
        return Html::default();
    };
    let lang = context.lang;
    let mut hexes: Vec<_> = reach.hexes.iter().filter(|(hex, _)| *hex != from).collect();
    let danger = |hex: Hex| dangers.at(hex).filter(|_| dangers.is_done);
    hexes.sort_by_key(|&&(hex, defense)| {
        (danger(hex).map(|own| (own.dies * 1e6).ceil() as u32), Reverse(defense), hex.distance(from))
    });
    let mut places = 0..;
    hexes.retain(|(hex, _)| places.next() < Some(MOST_LISTED_HEXES) || Some(*hex) == focus.spot);
    let choice = |&&(hex, defense): &&(Hex, u32)| {
        let ground = t!(
            lang,
            "{hex} {terrain}: {defense} defense",
            hex,
            terrain = context.terrain_at(hex),
            defense = lang.percent(defense)
        );
        let danger =
            danger(hex).filter(|own| own.is_shown()).map(|own| t!(lang, "dies {chance}", chance = own.text(lang)));
        controls::Choice::new(hex.to_string(), lang.list([ground].into_iter().chain(danger)))
    };
    let spots: Vec<Option<Hex>> = [None].into_iter().chain(hexes.iter().map(|(hex, _)| Some(*hex))).collect();
    let staying = controls::Choice::new("", t!(lang, "Where it stands"));
    let look_at = |spot| PlayAction::Focus(Focus { unit: focus.unit, spot, ..Focus::default() });
    html! {
        if !hexes.is_empty() {
            <div class="row destinations">
                <Select
                    id="destination"
                    label={t!(lang, "Its safest hexes")}
                    choices={[staying].into_iter().chain(hexes.iter().map(choice)).collect::<Vec<_>>()}
                    current={spots.iter().position(|spot| *spot == focus.spot).unwrap_or(0)}
                    on_pick={picking(play, spots.iter().copied().map(look_at))}
                />
                <button
                    type="button"
                    class="primary"
                    disabled={focus.spot.is_none()}
                    onclick={focus.spot.map(|to| sending(on_change, Command::Move { from, to }))}
                >
                    { t!(lang, "Move here") }
                </button>
            </div>
        }
    }
}

#[component]
fn Attacks(Props { focus, choices, attack, play, on_change, send, .. }: &Props) -> Html {
    let (context, of) = (use_game_context(), focus.clone());
    let lang = context.lang;
    let on_choose =
        play.reform(move |attack| PlayAction::Focus(Focus { attack: Some(attack), spot: None, ..of.clone() }));
    let side = focus.unit.and_then(|hex| context.position.at(hex)).map(|token| token.side);
    let is_of_target = side != Some(context.position.playing);
    let choices = match choices {
        Some(Ok(choices)) => choices,
        Some(Err(why)) => return html! { <p class="error" role="alert">{ why.words(lang) }</p> },
        None => return Html::default(),
    };
    let best = choices.first().filter(|_| is_of_target).and_then(|best| Some(best.by(best.vias.first()?.0)));
    let chosen = attack.or(best);
    let vias =
        chosen.and_then(|attack| choices.iter().find(|choice| choice.has(attack))).map(|choice| choice.vias.clone());
    let nothing = match (is_of_target, context.is_our_turn()) {
        (true, true) => t!(lang, "None of your units can attack it this turn."),
        (true, false) => t!(lang, "No unit in sight can attack it this turn."),
        (false, _) => t!(lang, "It can attack nobody this turn."),
    };
    html! {
        <section class="card stack" aria-label={t!(lang, "Attacks")}>
            <h3 class="heading">
                { if is_of_target { t!(lang, "Single attacks on it") } else { t!(lang, "Its attacks") } }
            </h3>
            if choices.is_empty() { <p class="note">{ nothing }</p> }
            <AttackList {choices} {is_of_target} {chosen} on_choose={&on_choose} />
            if let Some(attack) = chosen {
                <AttackDetail {attack} vias={vias.unwrap_or_default()} {on_choose} {on_change} {send} />
            }
        </section>
    }
}

#[component]
pub fn Panel(props: &Props) -> Html {
    let (Props { focus, limits, reach, planned, choices, play, on_change, send, .. }, env, context) =
        (props, use_env(), use_game_context());
    let lang = env.lang;
    let can_edit = !env.locks.any() && env.shows(Part::WhatIf);
    let close = html! {
        <span class="close">
            { icon_button(Icon::Remove, t!(lang, "Close"), Some(sending(play, PlayAction::Focus(Focus::default())))) }
        </span>
    };
    let Some(token) = focus.unit.and_then(|hex| context.position.at(hex)) else {
        let hex = focus.spot.unwrap_or_default();
        let tile = context.overview.map.as_ref().and_then(|map| map.tile(hex));
        return html! {
            <section class="card stack picked" aria-label={t!(lang, "The hex")}>
                { close }
                <h3 class="name">{ t!(lang, "{name} at {hex}", name = context.terrain_at(hex), hex) }</h3>
                if let Some(tile) = tile.filter(|tile| tile.heals > 0) {
                    <p class="note">{ t!(lang, "It heals {hp} HP a turn.", hp = tile.heals) }</p>
                }
                if can_edit && tile.is_some() {
                    <AddUnit {hex} {on_change} />
                }
            </section>
        };
    };
    let (is_ours, is_enemy) = (context.is_ours(token), context.is_enemy(token));
    let notes = reach.as_ref().map_or(&token.notes, |reach| &reach.notes).clone();
    let (hex, attacks) = (token.hex, choices.as_ref().and_then(|own| own.as_ref().ok()));
    let advancing = attacks.and_then(|all| who_advances(token, all, &context));
    let can_hold_back = is_ours && context.is_our_turn() && env.shows(Part::Plan) && is_free(Opt::HoldBack, &env);
    html! {
        <>
            <section class="card stack picked" aria-label={t!(lang, "The unit")}>
                { close }
                <UnitCard token={token.clone()} {notes} />
                <p class="note advancing">{ advancing.map(|phrase| with_links(&phrase, play)) }</p>
                if is_ours { <Destinations ..props.clone() /> }
                if (is_ours || is_enemy && context.is_our_turn()) && env.shows(Part::Plan) {
                    <PlanView
                        planned={planned.clone()}
                        focus={focus.clone()}
                        limits={is_enemy.then(|| limits.clone())}
                        unlimited={props.unlimited}
                        {play}
                        {on_change}
                    />
                    if is_enemy { <LimitsForm focus={focus.clone()} limits={limits.clone()} {play} /> }
                }
                <div>
                    if can_hold_back {
                        <Checkbox
                            id="hold-back"
                            label={t!(lang, "Hold it back from all plans")}
                            is_on={limits.held_back.contains(&hex)}
                            on_change={sending(play, PlayAction::ToggleHeldBack(hex))}
                        />
                    }
                </div>
                <div>if is_ours && token.has_next_type { <Advancements {hex} {on_change} /> }</div>
            </section>
            if is_ours || is_enemy { <Attacks ..props.clone() /> }
            if !env.locks.any() {
                <section class="card stack" aria-label={t!(lang, "More about the unit")}>
                    if !is_ours && can_edit { <Destinations ..props.clone() /> }
                    if can_edit { <EditUnit token={token.clone()} {on_change} /> }
                    <OpenIn
                        subject={Subject::Unit(
                            UnitPlace::On(token.hex),
                            if is_enemy { Role::Defender } else { Role::Attacker },
                        )}
                        name={t!(lang, "this unit")}
                        {send}
                    />
                </section>
            }
        </>
    }
}
