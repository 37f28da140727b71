//! Units and flags on the map.

use super::geometry::{ROW, centre, placed};
use super::terrain::main_terrain;
use crate::components::icons::Picture;
use crate::views::game::art::sprite;
use crate::views::game::colors::side_color;
use crate::views::game::context::{GameContext, use_game_context};
use skirmish_session::{Hex, Token, is_between};
use skirmish_text::{Locale, fixed_width};
use web_sys::HtmlElement;
use yew::prelude::*;

/// The height of a full bar of HP or XP.
const BAR: i32 = 40;
const MOST_LETTERS: usize = 10;
/// Longer names are squeezed, so that they stay clear of the next column.
const ROOMY_LETTERS: usize = 8;

/// A unit's chance of dying, as the map and the list show it.
#[derive(Clone, Copy, PartialEq)]
pub struct Badge {
    pub dies: f64,
    /// If this is false, the search stopped early and the chance may be higher.
    pub is_exact: bool,
    pub has_notes: bool,
}

impl Badge {
    /// A chance that is surely zero is not worth showing.
    pub fn is_shown(self) -> bool {
        self.dies > 0.0 || !self.is_exact || self.has_notes
    }

    pub fn text(self, lang: Locale) -> String {
        let plus = if self.is_exact || self.dies == 1.0 { "" } else { "+" };
        match self.dies {
            0.0 if !self.is_exact => "?".to_owned(),
            0.0 | 0.005..0.995 | 1.0 => lang.percent((100.0 * self.dies).round() as u32) + plus,
            ..0.5 => lang.percent("<1") + plus,
            _ => lang.percent(">99"),
        }
    }
}

/// Shortens an English type's name to its last words, which tell it from related types.
fn label(name: &str) -> String {
    let mut rest = name.split_once(" of ").map_or(name, |(kind, _)| kind);
    while let Some((_, shorter)) = rest.split_once(' ').filter(|_| rest.chars().count() > MOST_LETTERS) {
        rest = shorter;
    }
    if rest.chars().count() > MOST_LETTERS {
        rest.chars().take(MOST_LETTERS - 1).chain(['…']).collect()
    } else {
        rest.to_owned()
    }
}

/// Shortens any other name. The telling word differs between languages, so each word keeps its start.
fn abbreviated(name: &str) -> String {
    let is_joint = |word: &&str| word.chars().count() <= 2 && word.chars().all(char::is_lowercase);
    let words: Vec<&str> = name.split(' ').filter(|word| !is_joint(word)).take(3).collect();
    let cut_to = |most: usize| {
        let cut = |word: &&str| match word.chars().count() > most {
            true => word.chars().take(most - 1).chain(['.']).collect(),
            false => (*word).to_owned(),
        };
        words.iter().map(cut).collect::<Vec<String>>().join(" ")
    };
    (3..=MOST_LETTERS + 1)
        .rev()
        .map(cut_to)
        .find(|label| label.chars().count() <= MOST_LETTERS + 1)
        .unwrap_or_else(|| cut_to(3))
}

/// An upright bar at the left of a unit, as in the game, filled to `value` out of `most`.
fn bar(class: Classes, x: i32, [value, most]: [i32; 2]) -> Html {
    let filled = (f64::from(BAR) * f64::from(value) / f64::from(most.max(1))).ceil().clamp(0.0, f64::from(BAR));
    html! {
        <g {class} transform={format!("translate({x} 18)scale(1 -1)")}>
            <rect class="empty" width="4" height={BAR.to_string()} />
            <rect width="4" height={filled.to_string()} />
        </g>
    }
}

/// A small picture on a disc.
fn sign(class: Classes, picture: Picture, [x, y]: [i32; 2]) -> Html {
    html! {
        <g {class} transform={format!("translate({x} {y})")}>
            <circle r="9" />
            <path d={picture.outline()} transform="translate(-7 -7)scale(.0547)" />
        </g>
    }
}

/// Leaders and heroes always have one. Other units have one only while they wear an emblem, which tells less.
fn name_tag(token: &Token, context: &GameContext) -> Html {
    let name = if context.kind_of(token) == token.kind { label } else { abbreviated }(context.name_of(token));
    let squeezed = (fixed_width(&name) >= ROOMY_LETTERS).then_some("54");
    let class = classes!("name-tag", (!token.goes_by_name).then_some("of-type"));
    html! {
        <text {class} y="35" textLength={squeezed} lengthAdjust={squeezed.and(Some("spacingAndGlyphs"))}>{ name }</text>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub token: Token,
    /// The width and the height of the map's drawing.
    pub extent: [f64; 2],
}

/// A unit on the map. It is HTML over the map's SVG, since its sprite is a canvas.
#[component]
pub fn MapUnit(Props { token, extent }: &Props) -> Html {
    let (context, node) = (use_game_context(), use_node_ref());
    let element = node.clone();
    // A strict content security policy refuses the `style` attribute, but not this.
    use_effect_with((token.hex, *extent), move |&(hex, [width, height])| {
        let ([x, y], size) = (centre(hex).map(|own| f64::from(own - ROW / 2)), f64::from(ROW));
        for (name, share) in [("left", x / width), ("top", y / height), ("width", size / width)] {
            let percent = format!("{}%", 100.0 * share);
            let _ = element.cast::<HtmlElement>().map(|element| element.style().set_property(name, &percent));
        }
    });
    html! {
        <div ref={node} class={piece_class(token, &context)} data-hex={token.hex.to_string()}>
            <svg class="base" viewBox="-36 -36 72 72">{ base(token, &context) }</svg>
            { sprite(token, true, &context) }
            <svg class="signs" viewBox="-36 -36 72 72">{ signs(token, &context) }</svg>
        </div>
    }
}

pub fn piece_class(token: &Token, context: &GameContext) -> Classes {
    let is_spent = context.is_spent(token);
    let is_stone = token.states.iter().any(|state| state == "petrified");
    classes!("piece", is_spent.then_some("spent"), is_stone.then_some("stone"))
}

/// The disc under a unit, in its side's colour.
pub fn base(token: &Token, context: &GameContext) -> Html {
    let color = side_color(context.color(token.side), token.side).fill;
    html! { <ellipse cy="19" rx="24" ry="11" fill={color} stroke={color} /> }
}

/// A unit's bars, crown, ground, ailments and name.
pub fn signs(token: &Token, context: &GameContext) -> Html {
    let Token { hp: [hp, max_hp], .. } = *token;
    let health = ["low", "half", "sound"][usize::from(3 * hp > max_hp) + usize::from(3 * hp > 2 * max_hp)];
    let state = |(state, place): (&String, i32)| {
        sign(classes!("state", state.clone()), Picture::of("sign", state), [20, -3 - 17 * place])
    };
    let terrain = context.overview.map.as_ref().and_then(|map| main_terrain(map.tile(token.hex)?));
    html! {
        <>
            { bar(classes!("hp-left", health), -27, token.hp) }
            { (token.xp[0] > 0).then(|| bar(classes!("xp-gained"), -22, token.xp)) }
            if token.is_leader { <path class="crown" d="M-29-24l-2-11 5 4 3-7 3 7 5-4-2 11z" /> }
            if context.is_vital(token) && !token.is_leader {
                <path class="crown hero" d="M-23-38l2.4 5 5.4.7-4 3.8 1 5.4-4.8-2.6-4.8 2.6 1-5.4-4-3.8 5.4-.7z" />
            }
            { terrain.map(|id| sign(classes!("ground", id), Picture::of("terrain", id), [19, 15])) }
            { for token.states.iter().filter(|state| *state != "petrified").zip(0..).map(state) }
            { name_tag(token, context) }
        </>
    }
}

pub fn pill_width(text: &str) -> i32 {
    12 + 10 * fixed_width(text) as i32
}

/// A few characters on a rounded ground, around this point.
pub fn pill(text: &str, [x, y]: [i32; 2]) -> Html {
    let width = pill_width(text);
    html! {
        <>
            <rect
                x={(x - width / 2).to_string()}
                y={(y - 9).to_string()}
                width={width.to_string()}
                height="18"
                rx="9"
            />
            <text x={x.to_string()} y={(y + 5).to_string()}>{ text }</text>
        </>
    }
}

fn badge(hex: Hex, badge: Badge, is_ours: bool, lang: Locale) -> Html {
    let text = badge.text(lang) + if badge.has_notes { "*" } else { "" };
    let class = classes!("dies", if is_ours { "danger" } else { "kill" }, (badge.dies == 0.0).then_some("none"));
    html! { <g {class} transform={placed(hex)} data-hex={hex.to_string()}>{ pill(&text, [10, -30]) }</g> }
}

/// The chances that are worth showing.
pub fn badges(all: &[(Hex, Badge)], context: &GameContext) -> Html {
    let drawn =
        |&(hex, own): &(Hex, Badge)| Some(badge(hex, own, context.is_ours(context.position.at(hex)?), context.lang));
    html! { <g>{ for all.iter().filter(|(_, own)| own.is_shown()).filter_map(drawn) }</g> }
}

/// The flags of the villages between two corners.
pub fn flags(context: &GameContext, corners: [Hex; 2]) -> Html {
    html! {
        for &(hex, side) in context.position.flags.iter().filter(|(hex, _)| is_between(*hex, corners)) {
            <path
                class="flag"
                d="M-15-8v-26l22 7-22 7"
                transform={placed(hex)}
                fill={side_color(context.color(side), side).fill}
            />
        }
    }
}

#[component]
pub fn Flags() -> Html {
    flags(&use_game_context(), [Hex::default(), Hex { x: i32::MAX, y: i32::MAX }])
}

#[test]
fn a_translated_label_keeps_the_start_of_each_word() {
    assert_eq!(
        ["Chevaucheur de loup", "Grognard orc", "Эльфийский воин", "Speerträger", "兽人咕噜兵"].map(abbreviated),
        ["Cheva. loup", "Grogna. orc", "Эльфи. воин", "Speerträger", "兽人咕噜兵"]
    );
}

#[test]
fn a_label_keeps_the_words_that_tell() {
    assert_eq!(
        ["Orcish Grunt", "Red Mage", "Mage of Light", "Dwarvish Thunderguard"].map(label),
        ["Grunt", "Red Mage", "Mage", "Thundergu…"]
    );
}
