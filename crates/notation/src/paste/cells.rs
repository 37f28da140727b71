//! Splits pasted text into lines, and a line into cells, whatever separates them.

use csv_core::{ReadFieldResult, ReaderBuilder};
use skirmish_text as text;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// The line's cells, of which there is at least one.
    pub cells: Vec<String>,
    /// Whether only spaces separate the cells.
    pub is_spaced: bool,
    pub is_comment: bool,
}

/// Splits a paste into those lines that have a letter or a digit. `numbers` is how many numbers a row should hold. A
/// line break inside quotes does not end a line.
pub(super) fn lines(pasted: &str, numbers: usize) -> Vec<Line> {
    let plain = pasted.replace("\r\n", "\n").replace(['“', '”'], "\"").replace('\u{feff}', "");
    let mut texts: Vec<(usize, String)> = Vec::new();
    let mut in_quotes = false;
    // A lone quote, such as an inch mark, would open a quotation that never closes.
    let has_paired_quotes = plain.matches('"').count().is_multiple_of(2);
    for (line, number) in plain.split(['\n', '\r', '\u{2028}']).zip(1..) {
        match texts.last_mut().filter(|_| in_quotes) {
            Some((_, open)) => open.extend([" ", line]),
            None => texts.push((number, line.to_owned())),
        }
        in_quotes ^= has_paired_quotes && !line.matches('"').count().is_multiple_of(2);
    }
    let lines = texts.iter().filter(|(_, line)| line.contains(char::is_alphanumeric));
    lines.map(|(number, line)| Line::new(*number, line, numbers)).filter(|line| !line.cells.is_empty()).collect()
}

/// Whether the text is meant as a number, even a bad one such as `1.5`.
pub(super) fn is_number(cell: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit() || ('０'..='９').contains(&c);
    let cell = cell.split_once("E+").map_or(cell, |(mantissa, _)| mantissa);
    cell.contains(is_digit) && cell.chars().all(|c| is_digit(c) || c.is_whitespace() || "+-−.,'’_%％".contains(c))
}

impl Line {
    fn new(number: usize, line: &str, numbers: usize) -> Self {
        let words = words(line, numbers);
        // A line with enough numbers between its spaces has commas only to group thousands, as in `Dragon 1,200 1,000
        // 1,050`.
        let is_spaced = words.iter().filter(|word| is_number(word) && !word.ends_with(',')).count() >= numbers;
        let marks = [b'\t', b';', b'|', b','].into_iter().filter(|&mark| mark != b',' || !is_spaced);
        let mut splits = marks.map(|mark| fields(line, mark));
        let delimited = splits
            .clone()
            .find(|cells| cells.len() >= numbers)
            .or_else(|| splits.find(|cells| has_heading_at_side(cells)));
        let delimited = delimited.filter(|cells| !cells.iter().any(|cell| holds_several_numbers(cell)));
        let is_comment = line.trim_start().starts_with(['#', '/']);
        Self { number, is_spaced: delimited.is_none(), cells: delimited.unwrap_or(words), is_comment }
            .with_first_heading_parted()
    }

    /// Splits a line such as `HP,20`, from a sheet with its headings down the side. It has too few commas to be split
    /// by the usual test.
    fn with_first_heading_parted(mut self) -> Self {
        if let [only] = &self.cells[..]
            && only.contains([',', ';'])
            && !is_number(only)
        {
            self.cells = fields(only, if only.contains(';') { b';' } else { b',' });
        }
        self
    }

    /// The line without the empty cells at its end.
    pub fn as_delimited(&self) -> Self {
        let width = self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(1, |last| last + 1);
        Self { cells: self.cells[..width].to_vec(), ..*self }
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_number(cell)).count()
    }

    /// Splits a line that holds two rows, as the puzzle prints them. A row ends where its numbers give way to a word.
    pub fn split_joined(&self, count: usize) -> Vec<Self> {
        let ends_row = |cells: &[String]| {
            cells[..count].iter().all(|cell| is_number(cell)) && !is_number(&cells[count]) && !cells[count].is_empty()
        };
        let part = |cells: &[String]| Self { cells: cells.to_vec(), ..*self };
        match self.cells.windows(count + 1).position(ends_row).map(|start| self.cells.split_at(start + count)) {
            Some((first, second)) if part(second).numbers() > 0 => vec![part(first), part(second)],
            _ => vec![self.clone()],
        }
    }
}

/// Whether cells look like a line of a sheet with its headings down the side, such as `to hit,50,60` or `name,Big
/// Rat,Ogre`. Such a line may be short.
fn has_heading_at_side(cells: &[String]) -> bool {
    let is_words = |cell: &String| !cell.is_empty() && !cell.contains(|c: char| c.is_ascii_digit());
    let [heading, rest @ ..] = cells else { return false };
    let are_numbers = !rest.is_empty() && rest.iter().all(|cell| is_number(cell));
    is_words(heading) && (are_numbers || rest.len() > 1 && rest.iter().all(is_words))
}

/// Whether one cell holds several numbers, as happens where tabs and spaces are mixed: `a\t\t20 1\t50 20`.
fn holds_several_numbers(cell: &str) -> bool {
    let is_one_number = text::whole(cell.trim_end_matches(['%', ' ']), i64::MIN..=i64::MAX).is_ok();
    is_number(cell) && cell.split_whitespace().filter(|word| is_number(word)).count() > 1 && !is_one_number
}

fn words(line: &str, numbers: usize) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in fields(&line.replace(char::is_whitespace, " "), b' ').into_iter().filter(|word| !word.is_empty()) {
        // Slashes may separate stats, as in `Ogre 30/8/12`. A date is told apart by its year.
        let slashed: Vec<&str> = word.split('/').collect();
        let is_stats = slashed.len() == numbers
            && slashed.iter().all(|part| is_number(part) && !(part.len() == 4 && part.starts_with("20")));
        match words.last_mut() {
            Some(last) if word == "%" => last.push('%'),
            _ if is_stats => words.extend(slashed.into_iter().map(str::to_owned)),
            Some(last) if word == "/" && is_number(last) => {}
            _ => words.push(word),
        }
    }
    words
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mark = char::from(delimiter);
    // People put a space before an opening quote, where CSV would make the quote a part of the text.
    let line = line.trim_start_matches(' ').replace(&format!("{mark} \""), &format!("{mark}\""));
    let mut reader = ReaderBuilder::new().delimiter(delimiter).nfa(true).build();
    let (mut input, mut buffer, mut filled, mut cells) = (line.as_bytes(), vec![0; line.len() + 1], 0, Vec::new());
    loop {
        let (result, read, written) = reader.read_field(input, &mut buffer[filled..]);
        (input, filled) = (&input[read..], filled + written);
        match result {
            ReadFieldResult::Field { .. } => {
                cells.push(text::trim(&String::from_utf8_lossy(&buffer[..std::mem::take(&mut filled)])).to_owned())
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
        }
    }
}
