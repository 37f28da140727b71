//! Reads numbers as people and spreadsheets write them.

use crate::{Problem, Result, plain, trim};
use std::ops::RangeInclusive;

/// Reads a whole number within `range`. The caller fills in the error's field.
///
/// Thousands may be grouped, and a fraction of zeros is dropped. `1.000` could be either, so it is refused.
pub fn whole(typed: &str, range: RangeInclusive<i64>) -> Result<i64> {
    match typed.parse().ok().or_else(|| decorated_number(typed)) {
        Some(number) if range.contains(&number) => Ok(number),
        _ => {
            let is_ambiguous = trim(typed).split_once('.').is_some_and(|(_, end)| end.len() == 3 && is_digits(end));
            let (low, high) = range.into_inner();
            Err(Problem::NotWhole { typed: typed.to_owned(), low, high, is_ambiguous }.into())
        }
    }
}

/// Reads a number like [`whole`], with an optional `%` after it.
pub fn percent(typed: &str, range: RangeInclusive<i64>) -> Result<i64> {
    whole(typed.strip_suffix(['%', '％']).map_or(typed, trim), range)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Reads a number in scientific notation, since spreadsheets show a million as `1.00E+06`.
fn scientific(mantissa: &str, exponent: u32) -> Option<i64> {
    let (before, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let scale = 10_i64.checked_pow(exponent.checked_sub(fraction.len() as u32)?)?;
    [before, fraction].concat().parse::<i64>().ok()?.checked_mul(scale)
}

fn decorated_number(typed: &str) -> Option<i64> {
    let text: String = trim(typed).chars().map(plain).collect();
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        return scientific(mantissa, exponent.parse().ok()?);
    }
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
    let whole_part = match unsigned.rsplit_once(['.', ',']) {
        Some((before, zeros)) if zeros.len() != 3 && !zeros.is_empty() && zeros.bytes().all(|b| b == b'0') => before,
        _ => unsigned,
    };
    let groups: Vec<&str> = match whole_part.chars().find(|c| !c.is_ascii_digit()) {
        None => vec![whole_part],
        Some(mark) if mark.is_whitespace() || ",.'’_".contains(mark) => {
            let groups: Vec<&str> = whole_part.split(mark).collect();
            let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
            let is_fraction = groups[0].starts_with('0') || mark == '.' && groups.len() == 2 && whole_part == unsigned;
            (is_grouped && !is_fraction).then_some(groups)?
        }
        Some(_) => return None,
    };
    let size: i64 = groups.iter().all(|group| is_digits(group)).then(|| groups.concat())?.parse().ok()?;
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Option<i64> {
        whole(typed, -2_000_000..=2_000_000).ok()
    }

    #[test]
    fn reads_numbers_as_people_write_them() {
        for typed in ["12", " 12\u{a0}", "+12", "12.0", "12,00", "012", "１２", "\u{feff}12"] {
            assert_eq!(read(typed), Some(12), "{typed}");
        }
        for typed in ["1,480", "1 480", "1\u{202f}480", "1'480", "1,480.00", "1.480,00", "1.480E+03"] {
            assert_eq!(read(typed), Some(1480), "{typed}");
        }
        assert_eq!(read("1.000.000"), Some(1_000_000));
        assert_eq!(read("−25"), Some(-25));
    }

    #[test]
    fn refuses_what_it_would_have_to_guess() {
        for typed in ["", "-", "1.000", "0,500", "10.5", "1,48", "1 2", "1.25e1", "--1", "12%", "99999999999999999999"]
        {
            assert_eq!(read(typed), None, "{typed}");
        }
        assert!(whole("1.480", 0..=9999).unwrap_err().problem.contains("thousands or a fraction"));
    }
}
