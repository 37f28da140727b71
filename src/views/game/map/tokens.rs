//! Units and flags on the map.

use super::geometry::placed;
use crate::components::icons::Picture;
use crate::views::game::colors::side_color;
use crate::views::game::context::{GameContext, use_game_context};
use skirmish_session::{Hex, Token};
use skirmish_text::{Locale, fixed_width};
use yew::prelude::*;

const BAR: i32 = 44;
const MOST_LETTERS: usize = 10;
/// Longer names are squeezed, so that they stay clear of the next column.
const ROOMY_LETTERS: usize = 8;

/// A unit's chance of dying, which it wears.
#[derive(Clone, Copy, PartialEq)]
pub struct Badge {
    pub dies: f64,
    /// Else it is at least that.
    pub is_exact: bool,
    pub has_notes: bool,
}

impl Badge {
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

/// A type's last words tell it from its kin.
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

/// Which word tells differs between languages, so each keeps its start.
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

#[derive(PartialEq, Properties)]
pub struct Props {
    pub token: Token,
}

#[component]
pub fn Piece(Props { token }: &Props) -> Html {
    let context = use_game_context();
    let (fill, ink) = side_color(context.color(token.side), token.side);
    let health = (f64::from(token.hp[0]) / f64::from(token.hp[1].max(1))).clamp(0.05, 1.0);
    let height = (f64::from(BAR) * health).round() as i32;
    let is_spent = context.is_ours(token) && !token.can_attack && token.moves[0] == 0;
    let state = |(index, state): (usize, &String)| {
        html! {
            <g
                class={classes!("state", state.clone())}
                transform={format!("translate(22 {})", 10 - 19 * index as i32)}
            >
                <circle r="10" />
                <path d={Picture::of("sign", state).outline()} transform="translate(-7.5 -7.5)scale(.059)" />
            </g>
        }
    };
    let is_stone = token.states.iter().any(|state| state == "petrified");
    html! {
        <g
            class={classes!("piece", is_spent.then_some("spent"))}
            transform={placed(token.hex)}
            data-hex={token.hex.to_string()}
        >
            <circle class="disc" cy="-2" r="23" fill={if is_stone { "#8b8b8b" } else { fill }} />
            <path d={Picture::of("race", &token.race).outline()} fill={ink} transform="translate(-16 -19)scale(.125)" />
            <rect class="gauge" x="-31" y="-24" width="7" height={BAR.to_string()} />
            <rect
                class={["low", "half", "sound"][usize::from(health > 0.33) + usize::from(health > 0.66)]}
                x="-30"
                y={(20 - height).to_string()}
                width="5"
                height={height.to_string()}
            />
            if token.is_leader { <path class="crown" d="M-24-22l-2-13 6 5 4-8 4 8 6-5-2 13z" /> }
            { for token.states.iter().filter(|state| *state != "petrified").enumerate().map(state) }
        </g>
    }
}

pub fn name_tag(token: &Token, context: &GameContext) -> Html {
    let name = if context.kind_of(token) == token.kind { label } else { abbreviated }(context.name_of(token));
    let squeezed = (fixed_width(&name) >= ROOMY_LETTERS).then_some("54");
    html! {
        <text
            y="32"
            transform={placed(token.hex)}
            textLength={squeezed}
            lengthAdjust={squeezed.and(Some("spacingAndGlyphs"))}
        >
            { name }
        </text>
    }
}

/// A few characters on a rounded ground, around this point.
pub fn pill(text: &str, [x, y]: [i32; 2]) -> Html {
    let width = 11 + 9 * text.chars().count() as i32;
    html! {
        <>
            <rect x={(x - width / 2).to_string()} y={(y - 9).to_string()} width={width.to_string()} height="18" rx="9" />
            <text x={x.to_string()} y={(y + 5).to_string()}>{ text }</text>
        </>
    }
}

pub fn badge(hex: Hex, badge: Badge, is_ours: bool, lang: Locale) -> Html {
    let text = badge.text(lang) + if badge.has_notes { "*" } else { "" };
    let class = classes!("wears", if is_ours { "danger" } else { "kill" }, (badge.dies == 0.0).then_some("none"));
    html! { <g {class} transform={placed(hex)} data-hex={hex.to_string()}>{ pill(&text, [8, -27]) }</g> }
}

#[component]
pub fn Flags() -> Html {
    let context = use_game_context();
    html! {
        for &(hex, side) in &context.position.flags {
            <path
                class="flag"
                d="M-15-8v-26l22 7-22 7"
                transform={placed(hex)}
                fill={side_color(context.color(side), side).0}
            />
        }
    }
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
