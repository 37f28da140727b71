//! A fight of the game: its blows in the battle log, and its ending in the charts.

use crate::components::battle_log::{BattleLog, Standing, use_playback};
use crate::components::charts::{HpChart, Rolled};
use crate::components::controls::{Phrase, phrase, side_class, use_pages};
use crate::components::strikes::{STRIKES_PER_PAGE, hp_shown, strike_table};
use crate::env::{sending, use_env};
use crate::views::game::context::{GameContext, use_game_context};
use skirmish_combat::Role;
use skirmish_notation::state::Part;
use skirmish_session::{Action, Fight, Scene};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub scene: Rc<Scene>,
}

/// What has become of one of the two, as the board shows it afterwards.
fn aftermath(fight: &Fight, role: Role, context: &GameContext) -> String {
    let lang = context.lang;
    match context.position.at(fight.hexes[role]) {
        Some(token) if !fight.killed[role] && fight.advancements[role] > 0 => {
            t!(lang, "advances to {unit}, healed to {hp} HP", unit = context.kind_of(token), hp = token.hp[0])
        }
        Some(token) if !fight.killed[role] => t!(lang, "ends at {hp} HP", hp = token.hp[0]),
        Some(token) if token.side == fight.sides[role.other()] => {
            t!(lang, "dies, and plague raises the body for the other side").to_owned()
        }
        _ if fight.killed[role] => t!(lang, "dies").to_owned(),
        _ => t!(lang, "is no longer seen").to_owned(),
    }
}

/// The blows as the record has them, for a fight whose odds are not known.
fn plain_blows(fight: &Fight, names: [&str; 2], context: &GameContext) -> Html {
    let told = fight.blows.iter().map(|blow| {
        let name = Phrase::name(blow.by, names[blow.by]);
        match blow.dealt {
            Some(dealt) => phrase!(context.lang, "{name} hits for {damage}", name, damage = dealt.to_string()),
            None => phrase!(context.lang, "{name} misses", name),
        }
    });
    html! { <ol class="scroll" tabindex="0">for blow in told { <li>{ blow.html() }</li> }</ol> }
}

#[component]
pub fn PlayedFight(Props { scene }: &Props) -> Html {
    let (env, context) = (use_env(), use_game_context());
    let (lang, strikes) = (env.lang, scene.odds.as_ref().map_or(&[][..], |odds| &odds.played.strikes));
    let playback = use_playback(scene.moment, Some(strikes.len() as u64));
    let pages = use_pages(scene.moment, strikes.len() as u64, STRIKES_PER_PAGE).following(playback.latest());
    let (Action::Fight(fight), [attacker, defender]) = (&scene.action, &scene.actors[..]) else {
        return html! { <div hidden=true /> };
    };
    let (tokens, names) = ([attacker, defender], [attacker, defender].map(|token| context.name_of(token)));
    let hp = hp_shown(strikes, tokens.map(|token| token.hp[0] as u32), &playback);
    let sides = scene.odds.as_ref().map(|_| {
        let max_hp = |role: Role| tokens[role].hp[1].into();
        Role::BOTH.map(|role| Standing { name: names[role].to_owned(), hp: hp[role].into(), max_hp: max_hp(role) })
    });
    let [own, theirs] = Role::BOTH.map(|role| {
        phrase!(lang, "{name} {ends}.", name = Phrase::name(role, names[role]), ends = aftermath(fight, role, &context))
    });
    let rarity = match &scene.odds {
        Some(odds) => t!(lang, "The chance of this ending is {chance}.", chance = lang.chance(odds.played.chance)),
        None => t!(lang, "Its odds are not shown, since something that is not in view had a part in it.").to_owned(),
    };
    let ending = html! { <><p class="heading">{ own.then(theirs, lang).html() }</p><p class="note">{ rarity }</p></> };
    let buttons = html! {
        if !strikes.is_empty() {
            <button type="button" onclick={sending(&playback.play, ())}>{ t!(lang, "Blow by blow") }</button>
        }
    };
    let chart = |role: Role| {
        let odds = scene.odds.as_ref()?;
        let rolled =
            Rolled { hp: playback.played.is_none().then_some(odds.played.endings[role].hp), tally: Vec::new() };
        Some(html! {
            <div class={classes!("outcome", side_class(role))}>
                <h3 class="role"><bdi>{ names[role] }</bdi></h3>
                <HpChart name={names[role].to_owned()} fate={odds.fates[role].clone()} {rolled} has_figures=false />
            </div>
        })
    };
    html! {
        <div class="stack played-fight">
            if scene.odds.is_some() && env.shows(Part::Chart) {
                <div class="card pair">{ for Role::BOTH.into_iter().filter_map(chart) }</div>
            }
            if env.shows(Part::Log) {
                <BattleLog {buttons} {sides} playback={playback.clone()} {ending} is_current=true>
                    if scene.odds.is_some() {
                        { strike_table(strikes, names, &pages, &playback, lang) }
                    } else {
                        { plain_blows(fight, names, &context) }
                    }
                </BattleLog>
            }
        </div>
    }
}
