use super::art::{sprite, weapon_icon};
use super::context::use_game_context;
use crate::components::controls::caveats;
use crate::components::fighter::{HpBar, hp_told};
use crate::components::icons::Picture;
use crate::env::{Env, use_env};
use crate::words::names::{special_or_ability_name, worded};
use skirmish_session::{Hex, Token, Weapon};
use skirmish_text::{Message, Named, t};
use yew::prelude::*;

/// A weapon's name, its numbers and its specials.
pub fn weapon_words(weapon: &Weapon, Env { lang, rules, .. }: &Env) -> Html {
    html! {
        <span>
            { lang.name(Named::Weapon, &weapon.name) }
            { " " }
            <b>{ format!("{}×{}", weapon.damage, weapon.strikes) }</b>
            { " " }
            { lang.list(weapon.specials.iter().map(|name| special_or_ability_name(name, rules))) }
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub token: Token,
    pub notes: Vec<Message>,
}

#[component]
pub fn UnitCard(Props { token, notes }: &Props) -> Html {
    let (env, context, &Token { hex, hp, xp, moves, .. }) = (use_env(), use_game_context(), token);
    let is_placed = hex != Hex::default();
    let (lang, kind, rules) = (env.lang, context.kind_of(token), &env.rules);
    let mut facts = Vec::from_iter((!token.name.is_empty()).then(|| kind.to_owned()));
    facts.extend(token.is_leader.then(|| t!(lang, "leader").to_owned()));
    facts.extend(context.is_vital(token).then(|| t!(lang, "must survive").to_owned()));
    facts.extend([t!(lang, "level {level}", level = token.level), worded(Named::Alignment, &token.alignment, lang)]);
    facts.extend(token.traits.iter().map(|id| worded(Named::Trait, id, lang)));
    facts.extend(token.abilities.iter().map(|name| special_or_ability_name(name, rules).to_owned()));
    let mut numbers = vec![t!(lang, "{xp} XP", xp = format!("{}/{}", xp[0], xp[1]))];
    if is_placed {
        numbers.extend(context.can_advance_by_a_kill(token).then(|| t!(lang, "a kill can advance it").to_owned()));
        let left = if context.is_ours(token) { format!("{}/", moves[0]) } else { String::new() };
        // Translators: {left} is empty, or the moves that are left and a slash.
        numbers.push(t!(lang, "{left}{n} move" | "{left}{n} moves", n = moves[1].max(0), left));
        numbers.extend(token.defense.map(|defense| {
            t!(
                lang,
                "{defense} defense on {terrain} at {hex}",
                defense = lang.percent(defense),
                terrain = context.terrain_at(hex),
                hex
            )
        }));
    }
    html! {
        <div class={classes!("token-card", if context.is_enemy(token) { "defender" } else { "attacker" })}>
            <div class="identity">
                { sprite(token, false, &context) }
                <div class="who">
                    <h3 class="name"><bdi>{ if token.name.is_empty() { kind } else { &token.name } }</bdi></h3>
                    <p class="facts">{ facts.join(" · ") }</p>
                </div>
            </div>
            <div class="health">
                <HpBar hp={f64::from(hp[0])} max_hp={f64::from(hp[1].max(hp[0]).max(1))} />
                <p>{ hp_told(hp[0].into(), Some(hp[1]), lang) }</p>
            </div>
            <p class="facts">{ numbers.join(" · ") }</p>
            <ul class="chips">
                for state in &token.states {
                    <li class="tag ailing">{ Picture::of("sign", state).html() }{ lang.text(state) }</li>
                }
                for weapon in &token.weapons {
                    <li
                        class="tag armed"
                        title={lang.list([
                            lang.name(Named::Range, &weapon.range),
                            lang.name(Named::DamageType, &weapon.damage_type),
                        ])}
                    >
                        { weapon_icon(token, weapon, &context) }
                        { weapon_words(weapon, &env) }
                    </li>
                }
            </ul>
            { caveats(notes, lang) }
        </div>
    }
}
