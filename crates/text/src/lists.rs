//! Reads lists of names as people type them.

use crate::{Result, choice, position};

/// Reads a typed list, and gives the index of each item in `names`. Commas, `+` or spaces separate the items, and
/// `none` is not an item.
pub fn read_list(typed: &str, names: &[&str]) -> Result<Vec<usize>> {
    let mut found = Vec::new();
    for item in typed.split([',', '+', ';']).filter(|item| !item.is_empty()) {
        match position(item, names) {
            Some(index) => found.push(index),
            None => read_words(&item.split_whitespace().collect::<Vec<_>>(), names, &mut found)?,
        }
    }
    Ok(found)
}

/// Reads names that are separated by spaces. A space may also lie between the two words of one name.
fn read_words(mut words: &[&str], names: &[&str], found: &mut Vec<usize>) -> Result<()> {
    while let [first, others @ ..] = words {
        let pair = others.first().map(|second| format!("{first} {second}"));
        if let Some(index) = pair.as_ref().and_then(|pair| position(pair, names)) {
            found.push(index);
            words = &others[1..];
            continue;
        }
        match position(first, names).or_else(|| as_verb(first, names)) {
            Some(index) => found.push(index),
            None if first.eq_ignore_ascii_case("none") => {}
            None => {
                let is_one_name = others.first().is_some_and(|second| position(second, names).is_none());
                choice(pair.as_deref().filter(|_| is_one_name).unwrap_or(first), names)?;
            }
        }
        words = others;
    }
    Ok(())
}

/// Finds a special by the verb that the game shows for it, such as "drains".
fn as_verb(typed: &str, names: &[&str]) -> Option<usize> {
    position(["drain", "slow", "petrify"][position(typed, &["drains", "slows", "petrifies"])?], names)
}
