//! Each side keeps the game's colour for it, on the map and wherever it is named.

use super::context::{GameContext, use_game_context};
use skirmish_session::Hex;
use web_sys::HtmlElement;
use yew::prelude::*;

/// The game's names for its sides' colours, each with a shade that white shows on.
const COLORS: [(&str, &str); 15] = [
    ("red", "#d32a2a"),
    ("blue", "#2753c9"),
    ("green", "#23803a"),
    ("purple", "#8a24a3"),
    ("black", "#34363c"),
    ("brown", "#83501f"),
    ("orange", "#dd6a00"),
    ("white", "#f1f1ec"),
    ("teal", "#0d8a87"),
    ("lightred", "#d9566c"),
    ("darkred", "#851212"),
    ("lightblue", "#2a8ad4"),
    ("brightgreen", "#549c0b"),
    ("brightorange", "#d98a00"),
    ("gold", "#a88a12"),
];

pub struct SideColor {
    /// The game's name for it.
    pub name: &'static str,
    pub fill: &'static str,
    /// The colour of a picture on that fill.
    pub ink: &'static str,
}

/// A side with a colour that the game does not have gets the usual one for its number.
pub fn side_color(name: &str, side: usize) -> SideColor {
    let (name, fill) = COLORS.into_iter().find(|(own, _)| *own == name).unwrap_or(COLORS[side.saturating_sub(1) % 9]);
    SideColor { name, fill, ink: if name == "white" { "#30333a" } else { "#fff" } }
}

/// Makes the page's two colours those of the viewer's side and of the side of the enemy on this hex.
#[hook]
pub fn use_side_colors(root: &NodeRef, enemy: Option<Hex>) {
    let context = use_game_context();
    let first_enemy = context.overview.sides.iter().position(|side| side.is_enemy).map_or(2, |index| index + 1);
    let enemy = enemy.and_then(|hex| context.position.at(hex)).map_or(first_enemy, |token| token.side);
    use_color_properties(root, vec![("--ours", context.overview.viewer), ("--theirs", enemy)]);
}

/// Sets each of these CSS properties of an element to the colour of the side that it comes with.
#[hook]
pub fn use_color_properties(root: &NodeRef, sides: Vec<(&'static str, usize)>) {
    let context = use_game_context();
    use_color_properties_of(root, &context, sides);
}

/// Works like [`use_color_properties`], for another board than the one in view.
#[hook]
pub fn use_color_properties_of(root: &NodeRef, context: &GameContext, sides: Vec<(&'static str, usize)>) {
    let root = root.clone();
    // White would not show on the page, so grey stands in for it.
    let colors = sides.into_iter().map(|(property, side)| match side_color(context.color(side), side) {
        SideColor { name: "white", .. } => (property, "#6f7480"),
        color => (property, color.fill),
    });
    use_effect_with(colors.collect::<Vec<_>>(), move |colors| {
        for (name, color) in colors {
            let _ = root.cast::<HtmlElement>().map(|root| root.style().set_property(name, color));
        }
    });
}
