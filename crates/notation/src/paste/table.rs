//! Finds the rows of a pasted table: an optional name and some numbers each, under an optional title and header.

use super::cells::{Line, is_number, lines};
use super::headings::{Heading, Meaning, meaning};
use super::row::{Header, Row};

/// How a paste was understood, so that the user can see it and overrule it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Each column's heading, or else its first value, with what it was taken for.
    pub columns: Vec<(String, Meaning)>,
    /// The numbers of the lines that were taken for a title or a note.
    pub skipped: Vec<usize>,
}

/// Finds the rows of a paste. `chosen` overrules the meanings of the columns, if it has one for each.
pub(super) fn rows(pasted: &str, schema: &[Heading], chosen: &[Meaning]) -> (Vec<Row>, Layout) {
    let lines = transposed(lines(pasted, schema.len()), schema);
    let (mut rows, mut header, mut layout) = (Vec::<Row>::new(), None, Layout::default());
    for (place, line) in lines.iter().enumerate() {
        let leads_the_rows = header.is_none()
            && rows.is_empty()
            && lines.get(place + 1).is_some_and(|next| is_above(line, next, schema));
        if let Some(found) = read_header(line, schema, leads_the_rows) {
            // Whatever stands above the first header is a title, even if it has a date in it.
            if header.replace(found).is_none() {
                let (kept, titles): (Vec<Row>, Vec<Row>) =
                    rows.into_iter().partition(|row| row.line.numbers() >= schema.len() && row.read(schema).is_ok());
                rows = kept;
                layout.skipped.extend(titles.iter().map(|row| row.line.number));
            }
        } else if is_row(line, schema.len(), header.is_some() || !rows.is_empty()) {
            let parts = if header.is_none() { line.split_joined(schema.len()) } else { vec![line.clone()] };
            rows.extend(parts.into_iter().map(|line| Row::new(line, header.clone(), schema.len())));
        } else if !line.cells[0].starts_with("sep=") {
            layout.skipped.push(line.number);
        }
    }
    if let Some(first) = rows.first().map(|row| row.header.clone()) {
        let is_overruled = chosen.len() == first.meanings.len();
        for row in rows.iter_mut().filter(|row| is_overruled && row.header == first) {
            row.header.meanings = chosen.to_vec();
        }
        layout.columns = rows[0].columns();
    }
    (rows, layout)
}

/// Transposes a sheet that has its headings down the first column. Any other is left as it is.
fn transposed(lines: Vec<Line>, schema: &[Heading]) -> Vec<Line> {
    let is_stat = |line: &&Line| matches!(meaning(&line.cells[0], schema), Meaning::Number(_)) && line.numbers() > 0;
    let Some(first) =
        lines.iter().position(|line| is_stat(&line)).filter(|_| lines.iter().filter(is_stat).count() >= 2)
    else {
        return lines;
    };
    let stats: Vec<Line> = lines.iter().map(Line::as_delimited).collect();
    let width = stats[first].cells.len();
    let has_names = first > 0 && (width - 1..=width).contains(&stats[first - 1].cells.len());
    let mut sheet: Vec<Vec<String>> =
        stats[first - usize::from(has_names)..].iter().map(|line| line.cells.clone()).collect();
    if has_names {
        let corner = usize::from(sheet[0].len() == width);
        sheet[0].splice(..corner, ["name".to_owned()]);
    }
    let column = |index: usize| Line {
        number: lines[first].number,
        cells: sheet.iter().map(|cells| cells.get(index).cloned().unwrap_or_default()).collect(),
        is_spaced: false,
        is_comment: false,
    };
    (0..sheet.iter().map(Vec::len).max().unwrap_or(0)).map(column).filter(|line| line.filled().count() > 0).collect()
}

/// Whether a line has the shape of a header for the next one, whatever its words mean.
fn is_above(line: &Line, next: &Line, schema: &[Heading]) -> bool {
    let words: Vec<&String> = line.filled().collect();
    let is_word =
        |(place, word): (usize, &&String)| word.contains(char::is_alphabetic) && !words[..place].contains(word);
    let reads_as_prose = line.is_spaced
        && words.iter().all(|word| meaning(word, schema) == Meaning::Unused)
        && words.iter().any(|word| word.starts_with(char::is_lowercase));
    let fits =
        if line.is_spaced { words.len() == next.cells.len() && !reads_as_prose } else { words.len() >= schema.len() };
    fits && !line.is_comment && next.numbers() >= schema.len() && words.iter().enumerate().all(is_word)
}

fn read_header(line: &Line, schema: &[Heading], leads_the_rows: bool) -> Option<Header> {
    let (mut header, mut rest) = (Header::default(), &line.cells[..]);
    while let [first, others @ ..] = rest {
        let pair = others.first().filter(|_| line.is_spaced).map(|second| format!("{first} {second}"));
        let pair = pair.filter(|pair| meaning(pair, schema) != Meaning::Unused);
        rest = &others[usize::from(pair.is_some())..];
        let heading = pair.unwrap_or_else(|| first.clone());
        let own = meaning(&heading, schema);
        header.meanings.push(if own == Meaning::Name && header.meanings.contains(&own) {
            Meaning::Unused
        } else {
            own
        });
        header.headings.push(heading);
    }
    // A header that lacks a column still counts, or its rows would silently be read in the wrong order.
    let known = (0..schema.len()).filter(|&index| header.meanings.contains(&Meaning::Number(index))).count();
    let is_mostly_known = known >= 2
        && 2 * header.meanings.iter().filter(|&&own| own != Meaning::Unused).count() >= header.meanings.len();
    (known == schema.len() || (is_mostly_known || leads_the_rows) && !line.cells.iter().any(|cell| is_number(cell)))
        .then_some(header)
}

/// Whether the line is a row, even a broken one, and not a title, a comment or a note under the table.
fn is_row(line: &Line, columns: usize, has_table_begun: bool) -> bool {
    let (filled, first) = (line.filled().count(), line.filled().next().map_or("", String::as_str));
    let is_delimited = !line.is_spaced && filled >= 2;
    let reads_as_note = first.contains(':') || first.split_whitespace().count() > 3;
    let placeholders = line.cells.iter().rev().take_while(|cell| line.cells.last() == Some(cell)).count();
    match line.numbers() {
        numbers if numbers >= columns => true,
        _ if line.is_comment => false,
        0 if line.is_spaced => placeholders >= columns,
        0 => filled > columns || has_table_begun && (is_delimited || !reads_as_note),
        1 => {
            is_delimited
                || has_table_begun
                    && line.cells.len() <= columns + 1
                    && !line.cells.iter().any(|cell| cell.contains(':'))
        }
        _ => true,
    }
}
