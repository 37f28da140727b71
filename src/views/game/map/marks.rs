//! What is drawn over the map for the unit that is picked.

use super::drawing::{outside_crop, shapes_over_units, shapes_under_units};
use super::geometry::{centre, outlines, placed};
use super::tokens::{Badge, pill};
use super::trails::{Trail, label};
use crate::words::format::decimal;
use skirmish_session::{Drawing, Hex, is_between};
use skirmish_text::Locale;
use std::rc::Rc;
use yew::prelude::*;

/// A defense that is the same on more hexes than this is given once, beside the map.
const MOST_EQUAL_LABELS: usize = 15;

/// One unit's part in a plan or an attack.
#[derive(Clone, Copy, PartialEq)]
pub struct Arrow {
    pub from: Hex,
    pub via: Hex,
    pub target: Option<Hex>,
}

impl Arrow {
    /// The arrows of a plan's steps. Each step has the hex of its unit before the plan, unless the unit is new, then
    /// the hex that it goes to, and its target.
    pub fn in_order(steps: impl Iterator<Item = (Option<Hex>, Hex, Option<Hex>)>) -> Vec<Self> {
        let mut places = std::collections::BTreeMap::new();
        let arrow = |(start, via, target): (Option<Hex>, Hex, _)| {
            // A unit that has moved in an earlier step goes on from there.
            let from = start.map_or(via, |start| places.insert(start, via).unwrap_or(start));
            Self { from, via, target }
        };
        steps.map(arrow).collect()
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    pub picked: Vec<Hex>,
    /// An empty hex that is being looked at.
    pub spot: Option<Hex>,
    /// Each hex with the unit's defense there.
    pub reach: Vec<(Hex, u32)>,
    /// Whether the hexes of the reach are labelled with that defense.
    pub has_figures: bool,
    /// The unit's chance of dying on each of them, as far as that is known.
    pub dangers: Vec<(Hex, Badge)>,
    pub arrows: Vec<Arrow>,
    pub trails: Vec<Trail>,
    pub labels: Vec<(Hex, String)>,
    /// What the author of a diagram has drawn.
    pub drawing: Option<Rc<Drawing>>,
    /// The top left and the bottom right corner of the part that a diagram keeps. The rest is darkened.
    pub crop: Option<[Hex; 2]>,
    pub is_enemy_reach: bool,
    pub is_enemy_plan: bool,
    /// Whether the arrows are those of a whole turn, among which the attacks should stand out.
    pub is_whole_turn: bool,
}

impl Marks {
    /// The marks without those on hexes outside a rectangle. Arrows stay, since they may lead into it.
    pub fn within(&self, corners: [Hex; 2]) -> Self {
        let (mut kept, is_kept) = (self.clone(), |hex: &Hex| is_between(*hex, corners));
        kept.picked.retain(is_kept);
        kept.reach.retain(|(hex, _)| is_kept(hex));
        kept.labels.retain(|(hex, _)| is_kept(hex));
        Self {
            spot: self.spot.filter(is_kept),
            drawing: self.drawing.as_ref().map(|own| own.within(corners).into()),
            ..kept
        }
    }

    /// The defense that the unit has on so much of its reach that those hexes get no label.
    pub fn usual_defense(&self) -> Option<u32> {
        let count = |defense: &u32| self.reach.iter().filter(|(_, own)| own == defense).count();
        (0..=100).max_by_key(count).filter(|defense| self.has_figures && count(defense) > MOST_EQUAL_LABELS)
    }

    /// The reach and the picked hexes.
    pub fn under_units(&self, is_empty: impl Fn(Hex) -> bool, lang: Locale) -> Html {
        let is_clear = |hex: Hex| self.has_figures && is_empty(hex) && self.arrows.iter().all(|arrow| arrow.via != hex);
        let usual = self.usual_defense();
        let hex_marks = |&(hex, defense): &(Hex, u32)| {
            let danger = self.dangers.iter().find(|(own, _)| *own == hex).map(|(_, badge)| *badge);
            html! {
                <g transform={placed(hex)} data-hex={hex.to_string()}>
                    if let Some(danger) = danger {
                        <path
                            class={if danger.dies > 0.0 { "peril" } else { "safe" }}
                            d={format!("M0 0{}", super::geometry::OUTLINE)}
                            fill-opacity={decimal(0.2 + 0.5 * danger.dies, 2)}
                        />
                    }
                    if is_clear(hex) {
                        if usual != Some(defense) {
                            <text y={if danger.is_some() { "-5" } else { "6" }}>{ lang.percent(defense) }</text>
                        }
                        if let Some(danger) = danger.filter(|danger| danger.dies > 0.0) {
                            <g class="dies danger">{ pill(&danger.text(lang), [0, 13]) }</g>
                        }
                    }
                </g>
            }
        };
        html! {
            <g class={classes!("reach", self.is_enemy_reach.then_some("hostile"))}>
                <path class="area" d={outlines(self.reach.iter().map(|(hex, _)| *hex))} />
                { for self.reach.iter().map(hex_marks) }
                { for self.trails.iter().filter(|own| !own.is_latest).filter_map(Trail::html) }
                <path class="picked" d={outlines(self.picked.iter().copied().chain(self.spot))} />
                <g>{ self.drawing.as_deref().map(shapes_under_units) }</g>
            </g>
        }
    }

    /// The steps of a plan or an attack, and a replay's latest action.
    pub fn over_units(&self) -> Html {
        let minor = |target: Option<Hex>| (self.is_whole_turn && target.is_none()).then_some("minor");
        let way = |&Arrow { from, via, target }: &Arrow| {
            let [[from_x, from_y], [x, y]] = [from, via].map(|hex| centre(hex).map(f64::from));
            let span = f64::hypot(x - from_x, y - from_y).max(1.0);
            // The line starts at the unit's rim, so as not to hide it.
            let [start_x, start_y] =
                [(from_x, x), (from_y, y)].map(|(start, end)| (start + (end - start) * 24.0 / span).round());
            let path = format!("M{start_x} {start_y}L{x} {y}");
            html! {
                <g class={classes!("arrow-way", minor(target))}>
                    <path class="halo" d={path.clone()} />
                    <path class="way" d={path} />
                </g>
            }
        };
        let arrow = |(index, &Arrow { from, via, target }): (usize, &Arrow)| {
            let turn = target.and_then(|target| via.neighbours().iter().position(|&hex| hex == target));
            html! {
                <g class={classes!("arrow", minor(target))} data-via={via.to_string()}>
                    <g transform={placed(via)}>
                        if let Some(turn) = turn {
                            <path
                                class="blow"
                                d="M0-48l12 17h-7v11h-10v-11h-7z"
                                transform={format!("rotate({})", [0, 56, 124, 180, 236, 304][turn])}
                            />
                        }
                        <g
                            transform={(from == via).then_some("translate(17 13)scale(.75)")}
                        >
                            <circle r="15" />
                            <text y="6">{ index + 1 }</text>
                        </g>
                    </g>
                </g>
            }
        };
        html! {
            <g class={classes!("arrows", self.is_enemy_plan.then_some("hostile"))}>
                { for self.trails.iter().filter(|own| own.is_latest).filter_map(Trail::html) }
                { for self.labels.iter().map(label) }
                <g>{ self.drawing.as_deref().map(shapes_over_units) }</g>
                <g>{ self.crop.map(outside_crop) }</g>
                // All the ways come first, so that none crosses out a number.
                { for self.arrows.iter().filter(|own| own.from != own.via).map(way) }
                { for self.arrows.iter().enumerate().map(arrow) }
            </g>
        }
    }
}
