//! Lines, columns and dots over two axes. Positions are shares of the box, so text keeps its size at any width.

use crate::env::use_lang;
use crate::words::format::{decimal, share};
use skirmish_text::Locale;
use yew::prelude::*;

/// A line is drawn through at most this many points, which is about one for every pixel or two.
const MOST_POINTS: usize = 600;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Line,
    Dashes,
    Columns,
    Dots,
}

#[derive(Clone, PartialEq)]
pub struct Series {
    pub name: String,
    pub shape: Shape,
    /// The CSS class gives the series its colour.
    pub class: &'static str,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, PartialEq)]
pub struct Plot {
    pub title: String,
    pub x_title: String,
    pub is_percentage: bool,
    pub series: Vec<Series>,
    /// A value on the x axis to point out, and what to call it.
    pub marker: Option<(f64, &'static str)>,
}

pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn new(low: f64, high: f64) -> Self {
        let span = (high - low).max(1.0);
        let mut step = 1.0;
        for factor in [2.0, 2.5, 2.0].into_iter().cycle() {
            if span / step <= 5.0 {
                break;
            }
            step *= factor;
        }
        Self { low, high: low + span, step }
    }

    pub fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// Gives each tick's place, as a share of the axis, and its label.
    pub fn ticks(&self, lang: Locale) -> Vec<(f64, String)> {
        let label = |value: f64| match [(1e9, "G"), (1e6, "M"), (1e3, "k")]
            .iter()
            .find(|(size, _)| self.step >= size / 10.0 && value >= *size && self.high >= 1e4)
        {
            Some((size, unit)) => format!("{}{unit}", lang.number(value / size)),
            None => lang.number(value),
        };
        let steps = (self.low / self.step).ceil() as i64..=(self.high / self.step).floor() as i64;
        steps.map(|count| count as f64 * self.step).map(|value| (self.share(value), label(value))).collect()
    }
}

impl Plot {
    pub fn axes(&self) -> (Axis, Axis) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (low, high) =
            points().fold((f64::MAX, f64::MIN), |(low, high), point| (low.min(point.0), high.max(point.0)));
        let mut y = Axis::new(
            points().fold(0.0, |least, point| point.1.min(least)),
            points().fold(0.0, |top, point| point.1.max(top)),
        );
        y.high = (y.high / y.step - 1e-9).ceil() * y.step;
        (if low > high { Axis::new(0.0, 1.0) } else { Axis::new(low, high) }, y)
    }

    pub fn y_label(&self, figure: String, lang: Locale) -> String {
        if self.is_percentage { lang.percent(figure) } else { figure }
    }

    /// Gives a series as SVG path data, for a box of this size.
    pub fn path(&self, series: &Series, width: f64, height: f64) -> String {
        let (x_axis, y_axis) = self.axes();
        let mut path = String::new();
        let stride = if series.shape == Shape::Columns { 1 } else { series.points.len().div_ceil(MOST_POINTS).max(1) };
        for &(x, y) in series.points.iter().step_by(stride) {
            let x = decimal(width * x_axis.share(x), 1);
            let rise = y_axis.share(y);
            let y = |rise: f64| decimal(height * (1.0 - rise), 1);
            path += &match series.shape {
                Shape::Columns => format!("M{x} {}V{}", y(0.0), y(rise.max(0.012))),
                Shape::Dots => format!("M{x} {}h.01", y(rise)),
                Shape::Line | Shape::Dashes => format!("{}{x} {}", if path.is_empty() { "M" } else { "L" }, y(rise)),
            };
        }
        path
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub plot: Plot,
}

#[component]
pub fn PlotChart(Props { plot }: &Props) -> Html {
    let lang = use_lang();
    let (x_axis, y_axis) = plot.axes();
    let label = |class: &'static str, x: f64, y: f64, content: String| {
        html! { <text {class} x={share(x)} y={share(y)}>{ content }</text> }
    };
    let class_of =
        |series: &Series| classes!(["line", "line dashed", "columns", "dots"][series.shape as usize], series.class);
    let marker = plot.marker.map(|(value, name)| (x_axis.share(value), name));
    html! {
        <div class="plot">
            <ul class="legend">
                for series in &plot.series { <li class={class_of(series)}>{ &series.name }</li> }
            </ul>
            <svg role="img" aria-label={plot.title.clone()}>
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
                    for (place, _) in y_axis.ticks(lang) {
                        <path class="rule" d={format!("M0 {}H1000", decimal(1000.0 * (1.0 - place), 1))} />
                    }
                    if let Some((place, _)) = marker {
                        <path class="marker" d={format!("M{} 0V1000", decimal(1000.0 * place, 1))} />
                    }
                    for series in &plot.series {
                        <path class={class_of(series)} d={plot.path(series, 1000.0, 1000.0)} />
                    }
                </svg>
                for (place, value) in y_axis.ticks(lang) {
                    { label("y", 0.0, 1.0 - place, plot.y_label(value, lang)) }
                }
                { for x_axis.ticks(lang).into_iter().map(|(place, value)| label("x", place, 1.0, value)) }
                { label("x axis-title", 0.5, 1.0, plot.x_title.clone()) }
                { marker.map(|(place, name)| label("now", place, 0.0, name.to_owned())) }
            </svg>
        </div>
    }
}
