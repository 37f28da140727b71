//! A unit's card as a picture: its emblem and name, then its table's sections in two columns.

use super::{Canvas, LINE, MARGIN, SIDES, WIDTH, fitted};
use skirmish_notation::export::Cell;
use skirmish_text::t;

const STRIPE: &str = "#f1f2f5";
const EMBLEM: f64 = 44.0;
const PADDING: f64 = 8.0;
/// A section with more columns takes the whole width.
const MOST_NARROW: usize = 3;

impl Canvas {
    /// Gives the height of its lower edge.
    fn section(&mut self, rows: &[Vec<Cell>], [left, top, width]: [f64; 3]) -> f64 {
        let count = rows[0].len();
        // The first column holds long names, and so does the last of a wide section.
        let is_wide = count > MOST_NARROW;
        let step = (width - 2.0 * PADDING) / (count + 1 + usize::from(is_wide)) as f64;
        for (row, place) in rows.iter().zip(0..) {
            let y = top + LINE * f64::from(place);
            if place % 2 == 0 {
                self.rect([left, y, width, LINE], if place == 0 { SIDES[0] } else { STRIPE });
            }
            for (column, cell) in row.iter().enumerate() {
                let is_long = column == 0 || is_wide && column == count - 1;
                let (steps, anchor) = match column {
                    0 => (0, "start"),
                    _ if is_wide => (column + 1, "start"),
                    _ => (column + 2, "end"),
                };
                let header = if place == 0 { r##" fill="#fff" font-weight="bold""## } else { "" };
                self.element(
                    "text",
                    &[("x", left + PADDING + step * steps as f64), ("y", y + 15.5)],
                    &format!("text-anchor=\"{anchor}\"{header}"),
                    &fitted(cell.text(), if is_long { 2.0 * step } else { step }),
                );
            }
        }
        top + LINE * (rows.len() as f64 + 0.5)
    }

    pub fn card(&mut self, name: &str, emblem: &str, table: &skirmish_notation::export::Table) {
        let (middle, colour) = (MARGIN + EMBLEM / 2.0, SIDES[0]);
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
        self.height = bottoms[0].max(bottoms[1]);
        self.text(WIDTH - MARGIN, self.height + LINE / 2.0, "end", t!(self.lang, "Emblem: game-icons.net, CC BY 3.0"));
    }
}
