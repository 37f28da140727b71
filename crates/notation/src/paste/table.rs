//! Finds the rows of a pasted table: an optional name and some numbers each, under an optional title and header.

use super::Fields;
use super::cells::{Cell, is_number, lines, split};
use skirmish_engine::{Error, Result};
use skirmish_text as text;

const NAME: &str = "name";
const NAME_HEADINGS: &[&str] = &["name", "unit", "monster", "monsterName", "fighter", "enemy"];

/// A column of numbers.
pub struct Column {
    pub key: &'static str,
    pub headings: &'static [&'static str],
}

/// The key of each cell in a row, or `None` for a column that is of no use.
type Layout = Vec<Option<&'static str>>;

pub struct Row {
    line: usize,
    cells: Vec<Cell>,
    is_spaced: bool,
    header: Option<Layout>,
    columns: &'static [Column],
}

pub fn rows(pasted: &str, columns: &'static [Column]) -> Vec<Row> {
    let (mut rows, mut header) = (Vec::new(), None);
    for (line, content) in lines(pasted) {
        let (cells, is_spaced) = split(&content, columns.len());
        if let Some(layout) = read_header(&cells, is_spaced, columns) {
            // Whatever stands above the first header is a title, even if it has a date in it.
            if header.replace(layout).is_none() {
                rows.retain(|row: &Row| row.fields().is_ok() && row.numbers() >= columns.len());
            }
            continue;
        }
        let row = Row { line, cells, is_spaced, header: header.clone(), columns };
        if row.is_data(&content, header.is_some() || !rows.is_empty()) {
            rows.extend(if header.is_none() { row.split_joined() } else { vec![row] });
        }
    }
    rows
}

fn read_header(cells: &[Cell], is_spaced: bool, columns: &[Column]) -> Option<Layout> {
    let key_of = |heading: &str| {
        let bare = heading.split(['(', '[', '%', ':']).next().unwrap_or_default().trim_matches(['*', '#', '!', ' ']);
        let column = columns.iter().find(|column| text::position(bare, column.headings).is_some());
        column.map(|column| column.key).or(text::position(bare, NAME_HEADINGS).map(|_| NAME))
    };
    let (mut layout, mut rest) = (Layout::new(), cells);
    while let [first, others @ ..] = rest {
        let joined =
            others.first().filter(|_| is_spaced).and_then(|second| key_of(&format!("{} {}", first.text, second.text)));
        layout.push(joined.or_else(|| key_of(&first.text)).filter(|key| *key != NAME || !layout.contains(&Some(NAME))));
        rest = &others[usize::from(joined.is_some())..];
    }
    // A header that lacks a column still counts, or its rows would be read in the wrong order without a word.
    let known = columns.iter().filter(|column| layout.contains(&Some(column.key))).count();
    let is_mostly_known = known >= 2 && 2 * layout.iter().flatten().count() >= layout.len();
    (known == columns.len() || is_mostly_known && !cells.iter().any(|cell| is_number(&cell.text))).then_some(layout)
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.text.is_empty())
    }

    fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_number(&cell.text)).count()
    }

    /// Whether the line is a row, even a broken one, and not a title, a comment or a note under the table.
    fn is_data(&self, line: &str, has_table_begun: bool) -> bool {
        let is_delimited = !self.is_spaced && self.filled().count() >= 2;
        match self.numbers() {
            numbers if numbers >= self.columns.len() => true,
            _ if line.trim_start().starts_with(['#', '/']) => false,
            0 => is_delimited && self.header.is_some(),
            1 => is_delimited || has_table_begun && self.cells.len() <= self.columns.len() + 1 && !line.contains(':'),
            _ => true,
        }
    }

    /// The puzzle prints two rows on one line. A row ends where its numbers give way to a word.
    fn split_joined(self) -> Vec<Self> {
        let count = self.columns.len();
        let ends_row = |cells: &[Cell]| {
            cells[..count].iter().all(|cell| is_number(&cell.text))
                && !is_number(&cells[count].text)
                && !cells[count].text.is_empty()
        };
        let Some(start) = self.cells.windows(count + 1).position(ends_row) else { return vec![self] };
        let part = |cells: &[Cell]| Self { cells: cells.to_vec(), header: None, ..self };
        let (first, second) = self.cells.split_at(start + count);
        if part(second).numbers() == 0 { vec![self] } else { vec![part(first), part(second)] }
    }

    pub fn locate(&self, mut error: Error) -> Error {
        error.problem = format!("Line {}: {}", self.line, error.problem);
        error
    }

    /// The row's values by key. Only the name may be missing.
    pub fn fields(&self) -> Result<Fields> {
        self.read().map_err(|error| self.locate(error))
    }

    fn read(&self) -> Result<Fields> {
        let mut cells = self.cells.clone();
        let layout = match &self.header {
            Some(layout) => layout.clone(),
            None => self.plain_layout(&mut cells),
        };
        if let Some(absent) = self.columns.iter().find(|column| !layout.contains(&Some(column.key))) {
            return Err(Error::new(absent.key, &format!("The header above has no column “{}”.", absent.headings[0])));
        }
        if let Some(name) = layout.iter().position(|&key| key == Some(NAME)).filter(|_| self.is_spaced) {
            join_name(&mut cells, name, layout.len())?;
        }
        if cells.len() > layout.len() && self.filled().count() == layout.len() {
            cells.retain(|cell| !cell.text.is_empty());
        }
        if cells.iter().skip(layout.len()).any(|cell| !cell.text.is_empty()) {
            return Err(Error::new("", "There are more values than columns. Put a value that has a comma in quotes."));
        }
        let mut fields = Fields::new();
        for (index, key) in layout.iter().enumerate().filter_map(|(index, key)| Some((index, (*key)?))) {
            match cells.get(index).filter(|cell| !cell.text.is_empty()) {
                _ if fields.iter().any(|(known, _)| *known == key) => {
                    return Err(Error::new(key, "Two columns have this heading."));
                }
                Some(cell) => fields.push((key, cell.text.clone())),
                None if key == NAME => {}
                None => return Err(Error::new(key, "This value is missing.")),
            }
        }
        Ok(fields)
    }

    /// Without a header: a name if there is one, then the columns in their usual order.
    fn plain_layout(&self, cells: &mut Vec<Cell>) -> Layout {
        let start = cells.iter().take_while(|cell| cell.text.is_empty()).count();
        cells.drain(..start);
        let has_name =
            self.filled().count() > self.columns.len() || cells.first().is_some_and(|cell| !is_number(&cell.text));
        has_name.then_some(NAME).into_iter().chain(self.columns.iter().map(|column| column.key)).map(Some).collect()
    }
}

/// Spaces part the cells, so the words that are too many must belong to the name.
fn join_name(cells: &mut Vec<Cell>, name: usize, columns: usize) -> Result<()> {
    let extra = cells.len().saturating_sub(columns);
    let Some(words) = cells.get(name..=name + extra).filter(|_| extra > 0) else { return Ok(()) };
    if is_number(&words[extra].text) || words[0].is_quoted {
        return Err(Error::new("", "There are too many values. If one is part of the name, put the name in quotes."));
    }
    let text = words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    cells.drain(name + 1..=name + extra);
    cells[name].text = text;
    Ok(())
}
