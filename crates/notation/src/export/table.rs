use super::escape_wiki;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Might be anything that a user typed.
    Text(String),
    /// A figure of ours, which a spreadsheet should read as a number even if it starts with a sign.
    Figure(String),
    Empty,
}

/// A static table. The first row is its header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub caption: String,
    pub rows: Vec<Vec<Cell>>,
}

impl Cell {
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

    fn wikitext(&self) -> String {
        match self {
            Self::Text(text) | Self::Figure(text) => escape_wiki(text),
            Self::Empty => String::new(),
        }
    }
}

impl Table {
    fn lines(&self, cell: fn(&Cell) -> String, separator: &str, header_separator: &str) -> Vec<String> {
        let line = |(index, row): (usize, &Vec<Cell>)| {
            row.iter().map(cell).collect::<Vec<_>>().join(if index == 0 { header_separator } else { separator })
        };
        self.rows.iter().enumerate().map(line).collect()
    }

    pub fn csv(&self) -> String {
        self.lines(Cell::csv, ",", ",").join("\r\n") + "\r\n"
    }

    pub fn wikitext(&self) -> String {
        let rows = self.lines(Cell::wikitext, " || ", " !! ").join("\n|-\n| ");
        format!("{{| class=\"wikitable sortable\"\n|+ {}\n! {rows}\n|}}\n", escape_wiki(&self.caption))
    }
}
