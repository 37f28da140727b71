//! A chart as a file of its own, with its colours written in, since no style sheet goes with it.

use super::{Picture, Report, outcomes};
use crate::charts::{Grid, Plot};
use crate::format::{chance, decimal};
use skirmish_engine::wesnoth::Fate;
use skirmish_notation::export::escape_xml;

const INK: &str = "#1b2130";
const RULE: &str = "#d9dce3";
const DEATH: &str = "#9f1239";
const SIDES: [&str; 2] = ["#1f5fc4", "#a8500a"];
const SHADES: [&str; 9] =
    ["#f09c4a", "#f6b977", "#fad3a6", "#fdead3", "#f1f2f5", "#dfeafb", "#bcd4f6", "#94b9f0", "#6ea0e8"];
const WIDTH: f64 = 760.0;
const MARGIN: f64 = 20.0;
const LINE: f64 = 22.0;
const CHARS_PER_LINE: usize = 95;

#[derive(Default)]
struct Canvas {
    body: String,
    width: f64,
    height: f64,
}

impl Canvas {
    fn element(&mut self, tag: &str, numbers: &[(&str, f64)], rest: &str, content: &str) {
        let numbers: String =
            numbers.iter().map(|(name, value)| format!(" {name}=\"{}\"", decimal(*value, 1))).collect();
        self.body += &format!("<{tag}{numbers} {rest}>{}</{tag}>\n", escape_xml(content));
    }

    fn text(&mut self, x: f64, y: f64, anchor: &str, content: &str) {
        self.element("text", &[("x", x), ("y", y)], &format!("text-anchor=\"{anchor}\""), content);
        self.height = self.height.max(y + MARGIN);
    }

    fn rect(&mut self, [x, y, width, height]: [f64; 4], fill: &str) {
        self.element(
            "rect",
            &[("x", x), ("y", y), ("width", width), ("height", height)],
            &format!("fill=\"{fill}\""),
            "",
        );
        self.width = self.width.max(x + width + MARGIN);
    }

    fn paragraph(&mut self, words: &str) {
        let mut lines = vec![String::new()];
        for word in words.split_whitespace() {
            match lines.last_mut().filter(|line| line.len() + word.len() < CHARS_PER_LINE) {
                Some(line) => *line += &format!("{word} "),
                None => lines.push(format!("{word} ")),
            }
        }
        lines.iter().zip(1..).for_each(|(line, place)| self.text(MARGIN, 8.0 + LINE * f64::from(place), "start", line));
    }

    fn fates(&mut self, fates: &[(String, Fate)]) {
        let (top, column) = (self.height + 10.0, WIDTH / fates.len() as f64);
        for (index, (name, fate)) in fates.iter().enumerate() {
            let (left, colour) = (MARGIN + column * index as f64, SIDES[index + 2 - fates.len()]);
            self.text(left, top, "start", name);
            let groups = outcomes(fate).into_iter().zip([colour, DEATH, "#7b8496"]);
            let bars = groups.flat_map(|(group, fill)| group.into_iter().map(move |(label, odds)| (label, odds, fill)));
            for ((label, odds, fill), place) in bars.zip(1..) {
                let (y, length) =
                    (top + LINE * f64::from(place), if odds > 0.0 { (odds * (column - 180.0)).max(1.0) } else { 0.0 });
                self.text(left + 75.0, y, "end", &label);
                self.rect([left + 83.0, y - 13.0, length, 16.0], fill);
                self.text(left + 89.0 + length, y, "start", &chance(odds));
            }
        }
    }

    fn plot(&mut self, plot: &Plot) {
        let ((x_axis, y_axis), [left, top, width, height]) =
            (plot.axes(), [70.0, self.height + 30.0, WIDTH - 110.0, 260.0]);
        for (place, label) in y_axis.ticks() {
            self.rect([left, top + height * (1.0 - place), width, 1.0], RULE);
            self.text(left - 8.0, top + height * (1.0 - place) + 4.0, "end", &(label + plot.y_unit));
        }
        x_axis
            .ticks()
            .iter()
            .for_each(|(place, label)| self.text(left + width * place, top + height + 20.0, "middle", label));
        self.text(left + width / 2.0, top + height + 42.0, "middle", &plot.x_title);
        for ((series, colour), place) in plot.series.iter().zip([SIDES[0], SIDES[1], "#12805c"]).zip(0..) {
            self.rect([left + 200.0 * f64::from(place), top - 31.0, 12.0, 12.0], colour);
            self.text(left + 18.0 + 200.0 * f64::from(place), top - 20.0, "start", &series.name);
            let look = format!(
                r#"d="{}" transform="translate({} {})" fill="none" stroke="{colour}" stroke-linecap="round""#,
                plot.path(series, width, height),
                decimal(left, 0),
                decimal(top, 0)
            );
            self.element(
                "path",
                &[("stroke-width", if series.class.starts_with("dots") { 9.0 } else { 2.5 })],
                &look,
                "",
            );
        }
    }

    fn grid(&mut self, grid: &Grid) {
        let (left, top, width, height) = (180.0, self.height + 2.0 * LINE, 84.0, 28.0);
        for (name, place) in grid.columns.iter().zip(0..) {
            let (x, (first, rest)) =
                (left + width * (f64::from(place) + 0.5), name.rsplit_once(' ').unwrap_or(("", name)));
            self.text(x, top - 24.0, "middle", first);
            self.text(x, top - 8.0, "middle", rest);
        }
        for ((name, cells), row) in grid.rows.iter().zip(grid.cells.chunks(grid.columns.len())).zip(0..) {
            let y = top + height * f64::from(row);
            self.text(left - 8.0, y + 18.0, "end", name);
            for (cell, column) in cells.iter().zip(0..) {
                let x = left + width * f64::from(column);
                self.rect([x, y, width - 2.0, height - 2.0], SHADES[(cell.shade + 4) as usize]);
                self.text(x + width / 2.0, y + 18.0, "middle", &cell.text);
            }
        }
    }
}

pub fn draw(report: &Report) -> String {
    let mut canvas = Canvas { width: WIDTH, ..Canvas::default() };
    canvas.paragraph(&report.sentence);
    match &report.picture {
        Picture::Fates(fates) => canvas.fates(fates),
        Picture::Plot(plot) => canvas.plot(plot),
        Picture::Grid(grid) => canvas.grid(grid),
    }
    let [width, height] = [canvas.width, canvas.height].map(|size| decimal(size, 0));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"13\" fill=\"{INK}\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        escape_xml(&report.sentence),
        canvas.body
    )
}
