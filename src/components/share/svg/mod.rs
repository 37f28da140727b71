//! A chart as a file of its own, with its colours written in, since no style sheet goes with it.

mod card;
pub mod map;

use super::sprites::Sprites;
use super::{Picture, UnitFate, outcomes};
use crate::components::charts::{Grid, GridCell, Plot, Shape};
use crate::components::sprite::UnitArt;
use crate::words::format::decimal;
use skirmish_combat::Role;
use skirmish_notation::export::escape_xml;
use skirmish_text::{Locale, is_wide_letter, t};

const INK: &str = "#1b2130";
const RULE: &str = "#d9dce3";
const DEATH: &str = "#9f1239";
const SIDES: [&str; 2] = ["#1f5fc4", "#a8500a"];
const SHADES: [&str; 9] =
    ["#f09c4a", "#f6b977", "#fad3a6", "#fdead3", "#f1f2f5", "#dfeafb", "#bcd4f6", "#94b9f0", "#6ea0e8"];
const WIDTH: f64 = 760.0;
const MARGIN: f64 = 20.0;
const LINE: f64 = 22.0;
const FONT_SIZE: f64 = 13.0;
/// A name in a table may be this wide. Only one that a user made up is longer, and is cut.
const LONGEST_NAME: f64 = 420.0;
/// The width of one narrow letter, with some to spare.
const LETTER: f64 = 7.4;

fn letter_width(letter: char) -> f64 {
    match letter {
        _ if is_wide_letter(letter) => 1.8 * LETTER,
        'W' | 'M' | 'm' | 'w' | '@' => 1.8 * LETTER,
        _ if letter.is_uppercase() => 1.3 * LETTER,
        _ => LETTER,
    }
}

fn width_of(text: &str) -> f64 {
    text.chars().map(letter_width).sum()
}

/// Gives the text, cut short where it would be wider than `room`.
fn fitted(text: &str, room: f64) -> String {
    let mut used = LETTER;
    let kept = text.chars().take_while(|&letter| {
        used += letter_width(letter);
        used <= room
    });
    if width_of(text) <= room { text.to_owned() } else { kept.chain(['…']).collect() }
}

/// Breaks a column's name at the space that is nearest to its middle.
fn two_lines(name: &str) -> [&str; 2] {
    let space = name.match_indices(' ').map(|(index, _)| index).min_by_key(|index| index.abs_diff(name.len() / 2));
    space.map_or(["", name], |index| [&name[..index], &name[index + 1..]])
}

#[derive(Default)]
struct Canvas {
    sprites: Sprites,
    /// Whether a sprite has been drawn, so that its artists must be credited.
    has_art: bool,
    body: String,
    width: f64,
    height: f64,
    lang: Locale,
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

    /// Draws the unit's sprite in a square, and tells whether it has one.
    fn sprite(&mut self, unit: &UnitArt, role: Role, [x, y, size]: [f64; 3]) -> bool {
        let Some(source) = self.sprites.of(unit, role).map(|url| format!("href=\"{url}\"")) else { return false };
        self.element("image", &[("x", x), ("y", y), ("width", size), ("height", size)], &source, "");
        self.has_art = true;
        true
    }

    /// Writes a credit in small letters under all the rest.
    fn credit(&mut self, words: &str) {
        let place = [("x", self.width - MARGIN), ("y", self.height + 2.0)];
        self.element("text", &place, r#"text-anchor="end" font-size="10""#, words);
        self.height += LINE / 1.5;
    }

    /// The whole file, with the colours of its words and its background, at `zoom` times its size. It is stretched
    /// to whole pixels, so that no edge stays bare.
    fn file(&self, title: &str, [ink, paper]: [&str; 2], zoom: f64) -> String {
        let [width, height] = [self.width, self.height].map(|size| decimal(size, 0));
        let [shown_width, shown_height] = [self.width, self.height].map(|size| decimal(zoom * size.round(), 0));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{shown_width}\" height=\"{shown_height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"sans-serif\" font-size=\"{FONT_SIZE}\" \
             preserveAspectRatio=\"none\" fill=\"{ink}\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"{paper}\"/>\n{}</svg>\n",
            escape_xml(title),
            self.body
        )
    }

    fn paragraph(&mut self, top: f64, words: &str) {
        let (mut lines, room) = (vec![String::new()], self.width.min(WIDTH) - 2.0 * MARGIN);
        // Chinese has no spaces, and may break after any letter.
        for word in words.split_inclusive(|letter: char| letter.is_whitespace() || is_wide_letter(letter)) {
            let word = fitted(word, room);
            let is_stop = word.starts_with(['，', '。', '、', '：', '；', '）']);
            match lines.last_mut().filter(|line| is_stop || width_of(line) + width_of(word.trim_end()) <= room) {
                Some(line) => *line += &word,
                None => lines.push(word),
            }
        }
        lines.iter().zip(1..).for_each(|(line, place)| self.text(MARGIN, top + LINE * f64::from(place), "start", line));
    }

    fn fates(&mut self, fates: &[UnitFate]) {
        const SPRITE: f64 = 56.0;
        let has_sprites = fates.iter().any(|own| self.sprites.of(&own.unit, own.role).is_some());
        let (top, column) = (self.height + if has_sprites { SPRITE - 10.0 } else { 10.0 }, WIDTH / fates.len() as f64);
        for (index, UnitFate { role, name, unit, fate }) in fates.iter().enumerate() {
            let (left, colour) = (MARGIN + column * index as f64, SIDES[*role]);
            let indent = if self.sprite(unit, *role, [left, top + 4.0 - SPRITE, SPRITE]) { SPRITE + 6.0 } else { 0.0 };
            self.text(left + indent, top, "start", &fitted(name, column - 2.0 * MARGIN - indent));
            let outcomes = outcomes(fate, self.lang);
            let labels = outcomes.iter().flatten().map(|(label, _)| width_of(label)).fold(75.0, f64::max);
            let groups = outcomes.into_iter().zip([colour, DEATH, "#7b8496"]);
            let bars = groups.flat_map(|(group, fill)| group.into_iter().map(move |(label, odds)| (label, odds, fill)));
            for ((label, odds, fill), place) in bars.filter(|&(_, odds, _)| odds > 0.0).zip(1..) {
                let (y, length) = (top + LINE * f64::from(place), (odds * (column - labels - 105.0)).max(1.0));
                self.text(left + labels, y, "end", &label);
                self.rect([left + labels + 8.0, y - 13.0, length, 16.0], fill);
                self.text(left + labels + 14.0 + length, y, "start", &self.lang.chance(odds));
            }
        }
    }

    fn plot(&mut self, plot: &Plot) {
        let ((x_axis, y_axis), [left, top, width, height]) =
            (plot.axes(), [70.0, self.height + 30.0, WIDTH - 110.0, 260.0]);
        for (place, label) in y_axis.ticks(self.lang) {
            self.rect([left, top + height * (1.0 - place), width, 1.0], RULE);
            self.text(left - 8.0, top + height * (1.0 - place) + 4.0, "end", &plot.y_label(label, self.lang));
        }
        x_axis
            .ticks(self.lang)
            .iter()
            .for_each(|(place, label)| self.text(left + width * place, top + height + 20.0, "middle", label));
        self.text(left + width / 2.0, top + height + 42.0, "middle", &plot.x_title);
        let mut x = left;
        for series in &plot.series {
            let colour = match series.class {
                "attacker" => SIDES[0],
                "defender" => SIDES[1],
                "death" => DEATH,
                "others" => "#7b8496",
                _ => "#12805c",
            };
            let name = fitted(&series.name, 280.0);
            let (thickness, sample) = if series.shape == Shape::Dots { (9.0, "m6 0h0") } else { (2.5, "h12") };
            let dashes = if series.shape == Shape::Dashes { "3 6" } else { "none" };
            let stroke = format!(r#"fill="none" stroke="{colour}" stroke-linecap="round" stroke-dasharray="{dashes}""#);
            let mut line = |[x, y]: [f64; 2], path: &str| {
                let look = format!(r#"d="{path}" transform="translate({} {})" {stroke}"#, decimal(x, 0), decimal(y, 0));
                self.element("path", &[("stroke-width", thickness)], &look, "");
            };
            line([x, top - 25.0], &format!("M0 0{sample}"));
            line([left, top], &plot.path(series, width, height));
            self.text(x + 18.0, top - 20.0, "start", &name);
            x += width_of(&name) + 36.0;
            self.width = self.width.max(x);
        }
    }

    fn grid(&mut self, grid: &Grid) {
        let widest =
            |names: &mut dyn Iterator<Item = &str>, least| names.map(width_of).fold(least, f64::max).min(LONGEST_NAME);
        let ([row_units, column_units], roles) = (&grid.units, grid.roles());
        let room = |units: &[UnitArt], role, size| {
            if units.iter().any(|unit| self.sprites.of(unit, role).is_some()) { size } else { 0.0 }
        };
        let (row_sprite, column_sprite) = (room(row_units, roles[0], 28.0), room(column_units, roles[1], 44.0));
        let left = MARGIN + widest(&mut grid.rows.iter().map(String::as_str), 100.0) + 8.0 + row_sprite;
        let width = widest(&mut grid.columns.iter().flat_map(|name| two_lines(name)), 84.0) + 8.0;
        let (top, height) = (self.height + 2.0 * LINE + column_sprite, 28.0);
        let ([row_means, column_means], mean) = (&grid.means, t!(self.lang, "Mean").to_owned());
        let has_means = !row_means.is_empty();
        for (name, place) in has_means.then_some(&mean).into_iter().chain(&grid.columns).zip(0..) {
            let (x, [first, rest]) = (left + width * (f64::from(place) + 0.5), two_lines(name));
            self.text(x, top - 24.0, "middle", &fitted(first, width));
            self.text(x, top - 8.0, "middle", &fitted(rest, width));
        }
        for (unit, place) in column_units.iter().zip(i32::from(has_means)..) {
            let x = left + width * (f64::from(place) + 0.5) - column_sprite / 2.0;
            self.sprite(unit, roles[1], [x, top - 38.0 - column_sprite, column_sprite]);
        }
        for (unit, row) in row_units.iter().zip(0..) {
            self.sprite(unit, roles[0], [left - row_sprite - 4.0, top + height * f64::from(row) - 1.0, row_sprite]);
        }
        let corner = GridCell::default();
        let own = grid.rows.iter().zip(grid.cells.chunks(grid.columns.len())).enumerate();
        let rows = own.map(|(row, (name, cells))| (name, row_means.get(row), cells));
        for ((name, mean, cells), row) in
            rows.chain(has_means.then_some((&mean, Some(&corner), &column_means[..]))).zip(0..)
        {
            let y = top + height * f64::from(row);
            self.text(left - row_sprite - 8.0, y + 18.0, "end", &fitted(name, left - row_sprite - MARGIN));
            for (cell, column) in mean.into_iter().chain(cells).zip(0..) {
                let x = left + width * f64::from(column);
                self.rect([x, y, width - 2.0, height - 2.0], SHADES[(cell.shade + 4) as usize]);
                self.text(x + width / 2.0, y + 18.0, "middle", &cell.text);
            }
        }
    }
}

pub fn draw(sentence: &str, picture: &Picture, sprites: &Sprites, lang: Locale) -> String {
    let mut canvas = Canvas { width: WIDTH, lang, sprites: sprites.clone(), ..Canvas::default() };
    if !matches!(picture, Picture::Card { .. }) {
        canvas.paragraph(8.0, sentence);
    }
    match picture {
        Picture::Card { name, unit, table } => canvas.card(name, unit, table),
        Picture::Fates(fates) => canvas.fates(fates),
        Picture::Plot(plot) => canvas.plot(plot),
        Picture::PlotWithLines(plot, lines) => {
            canvas.text(MARGIN, canvas.height + 10.0, "start", &plot.title);
            canvas.plot(plot);
            canvas.height += LINE / 2.0;
            lines.iter().for_each(|line| canvas.paragraph(canvas.height - MARGIN, line));
        }
        // A map is laid out by `map::draw`, once its view has drawn it.
        Picture::Map { .. } => {}
        Picture::Grid(grid) => {
            canvas.text(MARGIN, canvas.height + 4.0, "start", grid.title.trim());
            canvas.grid(grid);
        }
    }
    if canvas.has_art {
        canvas.credit(t!(lang, "Art: Battle for Wesnoth, GPL or CC BY-SA 4.0"));
    }
    canvas.file(sentence, [INK, "#fff"], 1.0)
}
