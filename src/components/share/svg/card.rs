//! A unit's card as a picture: its sprite and name, then its table's sections in two columns.

use super::{Canvas, FONT_SIZE, LINE, MARGIN, SIDES, WIDTH, fitted, width_of};
use crate::components::icons::Picture;
use crate::components::sprite::UnitArt;
use crate::words::format::decimal;
use skirmish_combat::Role;
use skirmish_notation::export::{Cell, Table};
use skirmish_text::t;

const STRIPE: &str = "#f1f2f5";
const EMBLEM: f64 = 44.0;
const PADDING: f64 = 8.0;
/// Bold letters are about this much wider.
const BOLD: f64 = 1.1;
/// Only a name that a user made up is longer, and is cut.
const LONGEST_CELL: f64 = 480.0;
/// A section with more columns takes the whole width.
const MOST_NARROW: usize = 3;

impl Canvas {
    /// Draws one section of the table, and gives the position of its lower edge.
    fn section(&mut self, rows: &[Vec<Cell>], [left, top, width]: [f64; 3]) -> f64 {
        let is_wide = rows[0].len() > MOST_NARROW;
        // Each column is as wide as its longest text. The letters shrink where all of them would not fit.
        let longest = |column: usize| {
            rows.iter().map(|row| width_of(&fitted(row[column].text(), LONGEST_CELL))).fold(0.0, f64::max)
        };
        let needed: Vec<f64> = (0..rows[0].len()).map(|column| BOLD * longest(column) + PADDING).collect();
        let stretch = (width - 2.0 * PADDING) / needed.iter().sum::<f64>();
        let size = decimal(FONT_SIZE * stretch.min(1.0), 1);
        for (row, place) in rows.iter().zip(0..) {
            let (mut x, y) = (left + PADDING, top + LINE * f64::from(place));
            if place % 2 == 0 {
                self.rect([left, y, width, LINE], if place == 0 { SIDES[0] } else { STRIPE });
            }
            for (column, cell) in row.iter().enumerate() {
                let room = stretch * needed[column];
                let (at, anchor) = if column == 0 || is_wide { (x, "start") } else { (x + room, "end") };
                let header = if place == 0 { r##" fill="#fff" font-weight="bold""## } else { "" };
                let look = format!(r#"text-anchor="{anchor}" font-size="{size}"{header}"#);
                self.element("text", &[("x", at), ("y", y + 15.5)], &look, &fitted(cell.text(), LONGEST_CELL));
                x += room;
            }
        }
        top + LINE * (rows.len() as f64 + 0.5)
    }

    /// Draws the race's emblem, for a unit that has no sprite.
    fn emblem(&mut self, race: &str) {
        let (middle, colour, emblem) = (MARGIN + EMBLEM / 2.0, SIDES[0], Picture::of("race", race).outline());
        self.element(
            "circle",
            &[("cx", middle), ("cy", middle), ("r", EMBLEM / 2.0)],
            &format!("fill=\"{colour}\""),
            "",
        );
        self.element(
            "path",
            &[],
            &format!(r##"d="{emblem}" transform="translate(26.6 26.6) scale(.12)" fill="#fff""##),
            "",
        );
    }

    pub fn card(&mut self, name: &str, unit: &UnitArt, table: &Table) {
        let middle = MARGIN + EMBLEM / 2.0;
        let has_sprite = self.sprite(unit, Role::Attacker, [MARGIN - 8.0, MARGIN - 10.0, EMBLEM + 16.0]);
        if !has_sprite {
            self.emblem(&unit.race);
        }
        let look = r#"font-family="Georgia, serif" font-size="24" font-weight="bold""#;
        self.element("text", &[("x", MARGIN + EMBLEM + 12.0), ("y", middle + 8.0)], look, &fitted(name, WIDTH / 2.4));
        self.paragraph(MARGIN + EMBLEM + 2.0, &table.caption);

        let (whole, mut bottoms) = (WIDTH - 2.0 * MARGIN, [self.height - 4.0; 2]);
        let half = (whole - MARGIN) / 2.0;
        for rows in table.sections() {
            if rows[0].len() > MOST_NARROW {
                bottoms = [self.section(rows, [MARGIN, bottoms[0].max(bottoms[1]), whole]); 2];
            } else {
                let side = usize::from(bottoms[1] < bottoms[0]);
                bottoms[side] = self.section(rows, [MARGIN + (half + MARGIN) * side as f64, bottoms[side], half]);
            }
        }
        self.height = bottoms[0].max(bottoms[1]) + PADDING;
        if !has_sprite {
            self.credit(t!(self.lang, "Emblem: game-icons.net, CC BY 3.0"));
        }
    }
}
