//! Text that people paste: the two puzzles' inputs, and a table of monsters.

mod cells;
mod dictionary;
mod headings;
mod row;
mod table;

pub use dictionary::{Dictionary, dictionary, is_dictionary};
pub use headings::{Column, MONSTER_COLUMNS, Meaning, PUZZLE_COLUMNS};
pub use table::Layout;

use crate::state::{MAX_MONSTERS, StatForm};
use headings::{Heading, schema};
use row::{Row, Values};
use skirmish_combat::FighterSpec;
use skirmish_combat::spec::{Change, Key};
use skirmish_text::{self as text, Error, PasteProblem, Problem, Result};

/// What a paste holds, and how it was understood.
pub struct Reading<T> {
    pub value: Result<T>,
    pub layout: Layout,
}

fn read<T>(
    pasted: &str,
    schema: &[Heading],
    chosen: &[Meaning],
    read_rows: impl FnOnce(&[Row]) -> Result<T>,
) -> Reading<T> {
    if let Err(error) = crate::check_length("text", pasted) {
        return Reading { value: Err(error), layout: Layout::default() };
    }
    let (rows, layout) = table::rows(pasted, schema, chosen);
    Reading { value: read_rows(&rows), layout }
}

/// A row's name and numbers. `field` names a column in an error, and `number` reads a value of it.
fn values<T>(
    row: &Row,
    schema: &[Heading],
    field: &dyn Fn(usize) -> String,
    number: &dyn Fn(usize, &str) -> Result<T>,
) -> Result<(String, Vec<T>)> {
    let locate = |column: Option<usize>, error: Error| {
        row.locate(error.at(&column.map(field).unwrap_or_default()), column, schema)
    };
    let Values { name, numbers } = row.read(schema).map_err(|(column, problem)| locate(column, problem.into()))?;
    let numbers = numbers
        .iter()
        .enumerate()
        .map(|(index, typed)| number(index, typed).map_err(|error| locate(Some(index), error)));
    let name = text::label(&name).map_err(|error| locate(None, error).at("name"))?;
    Ok((name, numbers.collect::<Result<_>>()?))
}

/// Reads `name hp blows toHit damage` for the attacker and then the defender, on two lines or one.
/// `chosen` may say what each column is.
pub fn fighters(pasted: &str, chosen: &[Meaning]) -> Reading<[FighterSpec; 2]> {
    let schema = schema(&PUZZLE_COLUMNS);
    let fighter = |row: Option<&Row>| {
        let row = row.ok_or(Problem::Paste(PasteProblem::NeedsPuzzleLine))?;
        let stat = |index: usize| PUZZLE_COLUMNS[index].key.clone();
        let change = |index, typed: &str| Ok(Change::Number(stat(index), Some(stat(index).read(typed)?)));
        let (name, changes) = values(row, &schema, &|index| Key::Number(stat(index)).name(), &change)?;
        let mut spec = FighterSpec { name: Some(name).filter(|name| !name.is_empty()), ..FighterSpec::default() };
        changes.into_iter().for_each(|change| spec.apply(change));
        Ok(spec)
    };
    read(pasted, &schema, chosen, |rows| {
        let side = |place: usize, field| fighter(rows.get(place)).map_err(|error: Error| error.within(field));
        let fighters = [side(0, "attacker")?, side(1, "defender")?];
        let third = |row: &Row| row.locate(Problem::Paste(PasteProblem::ThirdFighter).at("text"), None, &schema);
        rows.get(2).map_or(Ok(fighters), |row| Err(third(row)))
    })
}

/// Reads a monster from each row: `name hp att def`, or any order that a header or `chosen` gives.
pub fn monsters(pasted: &str, chosen: &[Meaning]) -> Reading<Vec<StatForm>> {
    let schema = schema(&MONSTER_COLUMNS);
    let monster = |row: &Row| {
        let stat = |index: usize| MONSTER_COLUMNS[index].key;
        let number = |index, typed: &str| text::whole(typed, stat(index).range());
        if row.line.filled().next().is_some_and(|first| is_total(first))
            || row.read(&schema).is_ok_and(|values| is_total(&values.name))
        {
            return Err(row.locate(Problem::Paste(PasteProblem::LooksLikeTotal).at("name"), None, &schema));
        }
        let (name, numbers) = values(row, &schema, &|index| stat(index).key().to_owned(), &number)?;
        let mut form = StatForm::default();
        form.name = name;
        numbers.into_iter().enumerate().for_each(|(index, value)| form.set(stat(index), Some(value)));
        Ok(form)
    };
    read(pasted, &schema, chosen, |rows| match rows.len() {
        1..=MAX_MONSTERS => rows.iter().map(monster).collect(),
        count => Err(Problem::Paste(PasteProblem::MonsterCount { most: MAX_MONSTERS, count }).at("text")),
    })
}

fn is_total(name: &str) -> bool {
    const TOTALS: &str =
        "total totals grandtotal subtotal sum average avg mean summe gesamt somme suma razem итого всего 合计";
    let bare = text::fold(name.split(['(', ':']).next().unwrap_or_default().trim_matches(['*', '=', '.', ' ']));
    TOTALS.split(' ').any(|total| total == bare)
}
