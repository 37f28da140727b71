//! The arrows that a replay's moves and attacks leave, and the players' labels.

use super::geometry::{centre, placed};
use crate::words::format::decimal;
use skirmish_session::Hex;
use yew::prelude::*;

/// How far from the centre of its last hex a move's arrow ends, so that it does not hide the unit there.
const SHORT_OF_END: f64 = 22.0;
const HEAD: &str = "M4 0l-17 10v-20z";
const BLOW: &str = "M13 0l-15 11v-6h-11v-10h11v-6z";

/// The way of a move, or an attack from one hex to the next.
#[derive(Clone, PartialEq)]
pub struct Trail {
    pub hexes: Vec<Hex>,
    pub is_attack: bool,
    /// Earlier ones are drawn fainter.
    pub is_latest: bool,
}

impl Trail {
    pub fn html(&self) -> Option<Html> {
        let (last, earlier) = self.hexes.split_last()?;
        let [[from_x, from_y], [x, y]] = [*earlier.last()?, *last].map(|hex| centre(hex).map(f64::from));
        let span = f64::hypot(x - from_x, y - from_y).max(1.0);
        let short = if self.is_attack { 0.5 } else { SHORT_OF_END / span };
        let [end_x, end_y] = [x - (x - from_x) * short, y - (y - from_y) * short].map(|own| decimal(own, 0));
        let angle = decimal(f64::atan2(y - from_y, x - from_x).to_degrees(), 0);
        let corners: String = earlier.iter().map(|&hex| centre(hex)).map(|[x, y]| format!("{x} {y} ")).collect();
        let way = format!("M{corners}{end_x} {end_y}");
        Some(html! {
            <g class={classes!("trail", self.is_latest.then_some("latest"), self.is_attack.then_some("strike"))}>
                if !self.is_attack { <path class="halo" d={way.clone()} /><path class="way" d={way} /> }
                <path
                    class="head"
                    d={if self.is_attack { BLOW } else { HEAD }}
                    transform={format!("translate({end_x} {end_y})rotate({angle})")}
                />
            </g>
        })
    }
}

pub fn label((hex, text): &(Hex, String)) -> Html {
    html! { <text class="map-label" transform={placed(*hex)} y="-18">{ text }</text> }
}
