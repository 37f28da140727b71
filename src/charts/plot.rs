//! Lines, columns and dots over two axes. Positions are shares of the box, so text keeps its size at any width.

use crate::controls::{group, text};
use crate::format::{decimal, number, share};
use yew::prelude::*;

pub struct Series {
    pub name: String,
    /// Starts with its shape: `line`, `columns` or `dots`.
    pub class: &'static str,
    pub points: Vec<(f64, f64)>,
}

pub struct Plot {
    pub title: String,
    pub x_title: String,
    pub y_unit: &'static str,
    pub series: Vec<Series>,
    /// A value on the x axis to point out.
    pub marker: Option<f64>,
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

    /// Each tick's place as a share, and its label.
    pub fn ticks(&self) -> Vec<(f64, String)> {
        let label = |value: f64| match [(1e9, "G"), (1e6, "M"), (1e3, "k")]
            .iter()
            .find(|(size, _)| self.step >= size / 10.0 && value >= *size && self.high >= 1e4)
        {
            Some((size, unit)) => format!("{}{unit}", number(value / size)),
            None => number(value),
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
        let mut y = Axis::new(0.0, points().fold(0.0, |top, point| point.1.max(top)));
        y.high = (y.high / y.step - 1e-9).ceil() * y.step;
        (if low > high { Axis::new(0.0, 1.0) } else { Axis::new(low, high) }, y)
    }

    /// A series as path data in a box of this size.
    pub fn path(&self, series: &Series, width: f64, height: f64) -> String {
        let (x_axis, y_axis) = self.axes();
        let mut path = String::new();
        for &(x, y) in &series.points {
            let x = decimal(width * x_axis.share(x), 1);
            let rise = y_axis.share(y.max(0.0));
            let y = |rise: f64| decimal(height * (1.0 - rise), 1);
            path += &match series.class.split(' ').next() {
                Some("columns") => format!("M{x} {}V{}", y(0.0), y(rise.max(0.012))),
                Some("dots") => format!("M{x} {}h.01", y(rise)),
                _ => format!("{}{x} {}", if path.is_empty() { "M" } else { "L" }, y(rise)),
            };
        }
        path
    }

    pub fn view(&self) -> Html {
        let (x_axis, y_axis) = self.axes();
        let label = |class: &'static str, x: f64, y: f64, content: String| {
            html! { <text {class} x={share(x)} y={share(y)}>{ content }</text> }
        };
        let path = |class: &'static str, d: String| html! { <path {class} {d} /> };
        let (mut labels, mut paths) = (Vec::new(), Vec::new());
        for (place, value) in y_axis.ticks() {
            paths.push(path("rule", format!("M0 {}H1000", decimal(1000.0 * (1.0 - place), 1))));
            labels.push(label("y", 0.0, 1.0 - place, value + self.y_unit));
        }
        labels.extend(x_axis.ticks().into_iter().map(|(place, value)| label("x", place, 1.0, value)));
        labels.push(label("x axis-title", 0.5, 1.0, self.x_title.clone()));
        if let Some(marker) = self.marker.map(|marker| x_axis.share(marker)) {
            paths.push(path("marker", format!("M{} 0V1000", decimal(1000.0 * marker, 1))));
            labels.push(label("now", marker, 0.0, "now".to_owned()));
        }
        paths.extend(self.series.iter().map(|series| path(series.class, self.path(series, 1000.0, 1000.0))));
        let legend = self.series.iter().map(|series| group("li", series.class, vec![text("span", "", &series.name)]));
        let drawing = html! {
            <svg role="img" aria-label={self.title.clone()}>
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">{ for paths }</svg>
                { for labels }
            </svg>
        };
        group("div", "plot", vec![group("ul", "legend", legend.collect()), drawing])
    }
}
