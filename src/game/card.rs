use super::colors::side_color;
use super::table::use_table;
use crate::controls::caveats;
use crate::fighter::HpBar;
use crate::icons::Picture;
use skirmish_session::{Hex, Token};
use yew::prelude::*;

/// A unit's picture on its side's colour, as on the map.
pub fn emblem(token: &Token, color: &str) -> Html {
    let (fill, ink) = side_color(color, token.side);
    html! {
        <svg class="seal" viewBox="-64 -64 384 384" aria-hidden="true">
            <circle cx="128" cy="128" r="186" {fill} />
            <path d={Picture::of("race", &token.race).outline()} fill={ink} />
        </svg>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub token: Token,
    pub notes: Vec<String>,
}

#[component]
pub fn UnitCard(Props { token, notes }: &Props) -> Html {
    let (table, &Token { hex, hp, xp, moves, .. }) = (use_table(), token);
    let is_placed = hex != Hex::default();
    let mut facts = Vec::from_iter((!token.name.is_empty()).then(|| token.kind.clone()));
    facts.extend(token.is_leader.then(|| "leader".to_owned()));
    facts
        .extend([format!("level {}", token.level), token.alignment.clone()].into_iter().chain(token.qualities.clone()));
    let mut numbers = vec![format!("{}/{} XP", xp[0], xp[1])];
    if is_placed {
        numbers.push(if table.is_ours(token) {
            format!("{}/{} moves", moves[0], moves[1])
        } else {
            format!("{} moves", moves[1])
        });
        numbers
            .extend(token.defense.map(|defense| format!("{defense}% defense on {} at {hex}", table.terrain_at(hex))));
    }
    html! {
        <div class={classes!("token-card", if table.is_enemy(token) { "defender" } else { "attacker" })}>
            <div class="identity">
                { emblem(token, table.color(token.side)) }
                <div class="who">
                    <h3 class="name"><bdi>{ if token.name.is_empty() { &token.kind } else { &token.name } }</bdi></h3>
                    <p class="facts">{ facts.join(" · ") }</p>
                </div>
            </div>
            <div class="health">
                <HpBar hp={f64::from(hp[0])} max_hp={f64::from(hp[1].max(1))} />
                <p><strong>{ hp[0] }</strong>{ format!(" of {} HP", hp[1]) }</p>
            </div>
            <p class="facts">{ numbers.join(" · ") }</p>
            <ul class="chips">
                for state in &token.states {
                    <li class="tag ailing">{ Picture::of("sign", state).html() }{ state }</li>
                }
                for weapon in &token.weapons {
                    <li class="tag" title={format!("{}, {}", weapon.range, weapon.damage_type)}>
                        { Picture::weapon(&weapon.name, &weapon.damage_type).html() }
                        <span>{ &weapon.name }{ " " }<b>{ format!("{}×{}", weapon.damage, weapon.strikes) }</b>{ " " }{ weapon.specials.join(", ") }</span>
                    </li>
                }
            </ul>
            { caveats(notes) }
        </div>
    }
}
