//! The sprites and weapon icons of the units on a board.

use super::colors::side_color;
use super::context::GameContext;
use crate::components::icons::Picture;
use crate::components::sprite::{Request, Sprite, WeaponArt, WeaponIcon};
use skirmish_session::{Token, Weapon};
use yew::prelude::*;

/// What stands in for a unit's sprite: its race's picture, 256 wide and high, on a disc of its side's colour.
pub fn emblem(token: &Token, context: &GameContext) -> Html {
    let color = side_color(context.color(token.side), token.side);
    html! {
        <>
            <circle cx="128" cy="128" r="186" fill={color.fill} />
            <path d={Picture::of("race", &token.race).outline()} fill={color.ink} />
        </>
    }
}

/// The picture that [`sprite`] shows on a hex.
pub fn sprite_request(token: &Token, context: &GameContext) -> Request {
    let color = side_color(context.color(token.side), token.side).name;
    Request::on_hex(&context.art_of(token), color, context.faces_left(token))
}

/// A unit's sprite in its side's colour. Enemies face left, toward the viewer's units.
pub fn sprite(token: &Token, is_on_hex: bool, context: &GameContext) -> Html {
    let color = side_color(context.color(token.side), token.side);
    let emblem = html! { <svg class="seal" viewBox="-64 -64 384 384">{ emblem(token, context) }</svg> };
    let (unit, is_mirrored) = (context.art_of(token), context.faces_left(token));
    html! { <Sprite {unit} color={color.name} {is_mirrored} {is_on_hex} {emblem} /> }
}

pub fn weapon_icon(token: &Token, weapon: &Weapon, context: &GameContext) -> Html {
    let [id, range, damage_type] = [&weapon.id, &weapon.range, &weapon.damage_type].map(|id| id[..].into());
    html! { <WeaponIcon unit={context.art_of(token)} weapon={WeaponArt { id, range, damage_type }} /> }
}
