//! Splits pasted text into lines, and a line into cells, whatever parts them.

use skirmish_text as text;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    pub is_quoted: bool,
}

/// Each line that has a letter or a digit, with its number. A break inside quotes ends no line.
pub fn lines(pasted: &str) -> Vec<(usize, String)> {
    let unix = pasted.replace("\r\n", "\n");
    let mut lines: Vec<(usize, String)> = Vec::new();
    let mut in_quotes = false;
    // An inch mark would open a quote that never closes.
    let has_paired_quotes = unix.matches('"').count().is_multiple_of(2);
    for (line, number) in unix.split(['\n', '\r', '\u{2028}']).zip(1..) {
        match lines.last_mut().filter(|_| in_quotes) {
            Some((_, open)) => open.extend([" ", line]),
            None => lines.push((number, line.replace('\u{feff}', ""))),
        }
        in_quotes ^= has_paired_quotes && !line.matches('"').count().is_multiple_of(2);
    }
    lines.retain(|(_, line)| line.contains(|c: char| c.is_ascii_alphanumeric() || c > '\u{ff00}'));
    lines
}

/// Whether the text is meant as a number, even a bad one such as `1.5`.
pub fn is_number(cell: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    let cell = cell.split_once("E+").map_or(cell, |(mantissa, _)| mantissa);
    cell.contains(is_digit) && cell.chars().all(|c| is_digit(c) || c.is_whitespace() || "+-−.,'’_%％".contains(c))
}

/// The cells of a line that should hold `numbers` numbers, and whether mere spaces part them.
pub fn split(line: &str, numbers: usize) -> (Vec<Cell>, bool) {
    let words = words(line);
    // Commas may only group thousands, as in `Dragon 1,200 1,000 1,050`.
    let is_spaced = words.iter().filter(|word| is_number(&word.text) && !word.text.ends_with(',')).count() >= numbers;
    let marks = ['\t', ';', '|', ','].into_iter().filter(|&mark| mark != ',' || !is_spaced);
    let delimited = marks.map(|mark| split_at(line, &|c| c == mark)).find(|cells| cells.len() >= numbers);
    match delimited {
        Some(cells) if !cells.iter().any(|cell| holds_several_numbers(&cell.text)) => (cells, false),
        _ => (words, true),
    }
}

/// As in `a\t\t20 1\t50 20`, where tabs and spaces are mixed.
fn holds_several_numbers(cell: &str) -> bool {
    let is_one_number = text::whole(cell.trim_end_matches(['%', ' ']), i64::MIN..=i64::MAX).is_ok();
    is_number(cell) && cell.split_whitespace().filter(|word| is_number(word)).count() > 1 && !is_one_number
}

fn words(line: &str) -> Vec<Cell> {
    let mut words: Vec<Cell> = Vec::new();
    for cell in split_at(line, &char::is_whitespace).into_iter().filter(|cell| !cell.text.is_empty()) {
        match words.last_mut() {
            Some(last) if cell.text == "%" => last.text.push('%'),
            _ => words.push(cell),
        }
    }
    words
}

fn split_at(line: &str, is_mark: &dyn Fn(char) -> bool) -> Vec<Cell> {
    let (mut cells, mut cell, mut in_quotes) = (Vec::new(), Cell::default(), false);
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let is_quote = matches!(c, '"' | '“' | '”');
        if is_quote && in_quotes && chars.next_if_eq(&'"').is_some() {
            cell.text.push('"');
        } else if is_quote && (in_quotes || text::trim(&cell.text).is_empty()) {
            in_quotes = !in_quotes;
            cell.is_quoted = true;
        } else if is_mark(c) && !in_quotes {
            cells.push(std::mem::take(&mut cell));
        } else {
            cell.text.push(c);
        }
    }
    cells.push(cell);
    cells.iter_mut().for_each(|cell| cell.text = text::trim(&cell.text).to_owned());
    cells
}
