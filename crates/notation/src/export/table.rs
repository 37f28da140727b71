//! A table of results, and its export as CSV and as wikitext.

use super::escape_wiki;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Text, which may be anything that a user typed.
    Text(String),
    /// A figure that Skirmish worked out. A spreadsheet should read it as a number even if it starts with a sign.
    Figure(String),
    Empty,
}

/// A static table. The first row is its header. After an empty row comes another section, with its own header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub caption: String,
    pub rows: Vec<Vec<Cell>>,
}

impl Cell {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Figure(text) => text,
            Self::Empty => "",
        }
    }

    fn csv(&self) -> String {
        let text = match self {
            // A spreadsheet would run these as formulas.
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Self::Text(text) | Self::Figure(text) => text.clone(),
            Self::Empty => String::new(),
        };
        if text.contains([',', ';', '"', '\t', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    }
}

impl Table {
    pub fn sections(&self) -> impl Iterator<Item = &[Vec<Cell>]> {
        self.rows.split(Vec::is_empty).filter(|rows| !rows.is_empty())
    }

    pub fn csv(&self) -> String {
        self.rows.iter().map(|row| row.iter().map(Cell::csv).collect::<Vec<_>>().join(",") + "\r\n").collect()
    }

    pub fn wikitext(&self) -> String {
        let line = |(index, row): (usize, &Vec<Cell>)| {
            let cells: Vec<String> = row.iter().map(|cell| escape_wiki(cell.text())).collect();
            cells.join(if index == 0 { " !! " } else { " || " })
        };
        let section = |(place, rows): (usize, &[Vec<Cell>])| {
            let caption = if place == 0 { format!("|+ {}\n", escape_wiki(&self.caption)) } else { String::new() };
            let rows = rows.iter().enumerate().map(line).collect::<Vec<_>>().join("\n|-\n| ");
            format!("{{| class=\"wikitable sortable\"\n{caption}! {rows}\n|}}\n")
        };
        self.sections().enumerate().map(section).collect()
    }
}
