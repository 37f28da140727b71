//! Charts, as SVG with attributes only: a strict content security policy drops `style`.

mod columns;
mod grid;
mod hp;
mod plot;

pub use grid::{Grid, GridCell, HeatMap, shade_legend};
pub use hp::{HpChart, LatePlot, Rolled, extras};
pub use plot::{Plot, PlotChart, Series, Shape};

use crate::words::format::share;
use yew::prelude::*;

/// A stretch of a bar: its class, and where it starts and how long it is, as shares of the whole.
pub type Stretch = (&'static str, f64, f64);

/// Shorter bars could not be seen, and every possible outcome must be.
const SHORTEST: f64 = 0.006;

pub fn bar(stretches: &[Stretch]) -> Html {
    html! {
        <svg class="bar" aria-hidden="true">
            for &(class, start, length) in stretches {
                <rect
                    {class}
                    x={share(start.min(1.0 - SHORTEST))}
                    width={share(if length > 0.0 { length.clamp(SHORTEST, 1.0) } else { 0.0 })}
                    height="100%"
                />
            }
        </svg>
    }
}
