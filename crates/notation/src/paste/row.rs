//! Reads one row of a pasted table by its header.

use super::cells::{Line, is_number};
use super::headings::{Heading, Meaning};
use skirmish_text::{Error, PasteProblem, Problem};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Header {
    /// The headings as they were typed. A table without a header has none.
    pub headings: Vec<String>,
    pub meanings: Vec<Meaning>,
}

pub(super) struct Row {
    pub line: Line,
    pub header: Header,
}

/// A row's name, which may be empty, and its numbers in the schema's order, as typed.
pub(super) struct Values {
    pub name: String,
    pub numbers: Vec<String>,
}

/// A problem, with the index of the schema's column that it lies in, if it lies in one.
pub(super) type Fault = (Option<usize>, Problem);

fn fault(column: Option<usize>, problem: PasteProblem) -> Fault {
    (column, Problem::Paste(problem))
}

impl Row {
    /// Makes a row. Without a header it has a name, which may be left out, and then the columns in their usual order.
    pub fn new(mut line: Line, header: Option<Header>, columns: usize) -> Self {
        let header = header.unwrap_or_else(|| {
            line.cells.drain(..line.cells.iter().take_while(|cell| cell.is_empty()).count());
            if line.filled().count() <= columns && line.cells.first().is_some_and(|cell| is_number(cell)) {
                line.cells.insert(0, String::new());
            }
            Header {
                headings: Vec::new(),
                meanings: [Meaning::Name].into_iter().chain((0..columns).map(Meaning::Number)).collect(),
            }
        });
        Self { line, header }
    }

    pub fn columns(&self) -> Vec<(String, Meaning)> {
        let cells = self.aligned().unwrap_or_default();
        let shown = |place: usize| self.header.headings.get(place).or(cells.get(place)).cloned().unwrap_or_default();
        self.header.meanings.iter().enumerate().map(|(place, &meaning)| (shown(place), meaning)).collect()
    }

    /// The error with its line, and with the user's own word for its column.
    pub fn locate(&self, error: Error, column: Option<usize>, schema: &[Heading]) -> Error {
        let heading = |index| {
            let place = self.header.meanings.iter().position(|&own| own == Meaning::Number(index));
            place
                .and_then(|place| self.header.headings.get(place))
                .map_or(schema[index].label, String::as_str)
                .to_owned()
        };
        let column =
            column.filter(|_| !matches!(*error.kind, Problem::Paste(PasteProblem::NoColumn { .. }))).map(heading);
        Problem::OnLine { line: self.line.number, column, problem: error.kind }.at(&error.field)
    }

    pub fn read(&self, schema: &[Heading]) -> Result<Values, Fault> {
        let Header { headings, meanings } = &self.header;
        let places = |meaning| (0..meanings.len()).filter(move |&place| meanings[place] == meaning);
        let place_of = |index: usize| match places(Meaning::Number(index)).collect::<Vec<_>>()[..] {
            [place] => Ok(place),
            [] => {
                let unused = places(Meaning::Unused)
                    .filter_map(|place| headings.get(place))
                    .filter(|heading| !heading.is_empty());
                Err(fault(
                    Some(index),
                    PasteProblem::NoColumn {
                        wanted: schema[index].label.to_owned(),
                        unused: unused.cloned().collect(),
                    },
                ))
            }
            _ => Err(fault(Some(index), PasteProblem::TwoColumns)),
        };
        let number_places = (0..schema.len()).map(place_of).collect::<Result<Vec<_>, _>>()?;
        let cells = self.aligned()?;
        let cell = |place: usize| cells.get(place).filter(|cell| !cell.is_empty()).cloned();
        let number = |(index, place)| cell(place).ok_or_else(|| fault(Some(index), PasteProblem::ValueMissing));
        // Under a header in words that we do not know, the one column of text is still the name.
        let unknown_name = || {
            places(Meaning::Unused).next().filter(|&place| place == 0 && cell(0).is_some_and(|cell| !is_number(&cell)))
        };
        Ok(Values {
            name: places(Meaning::Name).next().or_else(unknown_name).and_then(cell).unwrap_or_default(),
            numbers: number_places.into_iter().enumerate().map(number).collect::<Result<_, _>>()?,
        })
    }

    /// The row's cells, with any extra ones joined or dropped so that there is at most one for each column.
    fn aligned(&self) -> Result<Vec<String>, Fault> {
        let (mut cells, width) = (self.line.cells.clone(), self.header.meanings.len());
        let name = self.header.meanings.iter().position(|&own| own == Meaning::Name).unwrap_or(0);
        let extra = cells.len().saturating_sub(width);
        if extra > 0 && self.line.is_spaced {
            // Spaces separate the cells, so the extra words must belong to the name.
            if is_number(&cells[name + extra]) {
                return Err(fault(None, PasteProblem::NameEndsInNumber));
            }
            let joined = cells[name..=name + extra].join(" ");
            cells.splice(name..=name + extra, [joined]);
        } else if extra > 0
            && self.line.filled().count() == width
            && cells[name + 1..=name + extra].iter().all(String::is_empty)
        {
            // Extra tabs after a short name only line up the columns. An empty cell anywhere else is a value left out.
            cells.drain(name + 1..=name + extra);
        }
        if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            let gap = cells
                .iter()
                .take(width)
                .zip(&self.header.meanings)
                .find(|(cell, own)| cell.is_empty() && **own != Meaning::Name);
            return Err(match gap {
                Some((_, &Meaning::Number(index))) => fault(Some(index), PasteProblem::ValueMissing),
                _ => fault(None, PasteProblem::MoreValuesThanColumns),
            });
        }
        let is_digits = |cell: &str, lengths: std::ops::RangeInclusive<usize>| {
            lengths.contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_digit())
        };
        let grouped = cells.windows(2).find(|pair| is_digits(&pair[0], 1..=3) && is_digits(&pair[1], 3..=3));
        match grouped.filter(|_| cells.len() > width && !self.header.headings.is_empty()) {
            Some(pair) => Err(fault(None, PasteProblem::MayBeThousands { typed: pair.join(",") })),
            None => Ok(cells),
        }
    }
}
