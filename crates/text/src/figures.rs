//! Numbers as they are shown.

use crate::{Locale, t};

/// A number for programs to read, rounded to `places` and without trailing zeros.
pub fn decimal(value: f64, places: u32) -> String {
    let scale = 10_f64.powi(places as i32);
    // An exact half, such as 12.25, rounds away from zero, even through float error. `format!` would round it to even.
    let size = (value.abs() * scale + 1e-7).round() / scale;
    if value < 0.0 && size > 0.0 { -size } else { size }.to_string()
}

fn in_groups(number: i64, mark: &str) -> String {
    match number {
        -999..=999 => number.to_string(),
        _ => format!("{}{mark}{:03}", in_groups(number / 1000, mark), (number % 1000).abs()),
    }
}

impl Locale {
    /// A whole number, with marks between its thousands.
    pub fn grouped(self, number: i64) -> String {
        match self.catalogue() {
            Some(own) if number.saturating_abs() < own.least_grouped => number.to_string(),
            own => in_groups(number, own.map_or(",", |own| &own.group_mark)),
        }
    }

    pub fn decimal_mark(self) -> &'static str {
        self.catalogue().map_or(".", |own| &own.decimal_mark)
    }

    /// A number for the reader, rounded to `places` and without trailing zeros.
    pub fn rounded(self, value: f64, places: u32) -> String {
        let plain = decimal(value.abs(), places);
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let sign = if value < 0.0 && plain != "0" { "−" } else { "" };
        let mark = if fraction.is_empty() { "" } else { self.decimal_mark() };
        format!("{sign}{}{mark}{fraction}", self.grouped(whole.parse().unwrap_or(0)))
    }

    /// A number for the reader, rounded to one decimal place.
    pub fn number(self, value: f64) -> String {
        self.rounded(value, 1)
    }

    pub fn signed(self, value: f64) -> String {
        let shown = self.number(value);
        if value > 0.0 && shown != "0" { format!("+{shown}") } else { shown }
    }

    pub fn percent(self, figure: impl ToString) -> String {
        self.catalogue().map_or("#%", |own| &own.percent).replace('#', &figure.to_string())
    }

    /// A chance as a percentage. It reads 0% or 100% only if it is impossible or certain.
    pub fn chance(self, chance: f64) -> String {
        const SLACK: f64 = 1e-12;
        let (bound, chance) = match chance {
            _ if chance > 0.0 && chance < 0.001 - SLACK => ("<", 0.001),
            _ if chance < 1.0 && chance > 0.999 + SLACK => (">", 0.999),
            _ => ("", chance),
        };
        bound.to_owned() + &self.percent(self.number(100.0 * chance))
    }

    /// A chance as "1 in 14", if it is small enough to read well that way, and otherwise as a percentage.
    pub fn rarity(self, odds: f64) -> String {
        match 1.0 / odds {
            ..2.0 => self.chance(odds),
            one_in @ ..1e9 => {
                t!(self, "1 in {number}", number = self.rounded(one_in, u32::from(one_in < 10.0)))
            }
            _ => t!(self, "less than 1 in a billion").to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LANG: Locale = Locale::ENGLISH;

    #[test]
    fn only_certainty_reads_as_certain() {
        let shown = [0.0, 1e-120, 0.001, 0.18, 0.216, 0.999, 0.99968, 1.0 - f64::EPSILON, 1.0];
        assert_eq!(
            shown.map(|odds| LANG.chance(odds)),
            ["0%", "<0.1%", "0.1%", "18%", "21.6%", "99.9%", ">99.9%", ">99.9%", "100%"]
        );
    }

    #[test]
    fn numbers_keep_their_sign_and_lose_their_zeros() {
        assert_eq!([1480.0, -3.5, -0.01, 10.05].map(|value| LANG.number(value)), ["1,480", "−3.5", "0", "10.1"]);
        assert_eq!(
            [decimal(-0.05, 4), decimal(100.0, 0), decimal(-0.001, 1), LANG.signed(2.0)],
            ["-0.05", "100", "0", "+2"]
        );
    }

    #[test]
    fn a_rare_outcome_reads_as_one_in_so_many() {
        let shown = [0.7, 0.23, 0.07, 1e-30].map(|odds| LANG.rarity(odds));
        assert_eq!(shown, ["70%", "1 in 4.3", "1 in 14", "less than 1 in a billion"]);
    }
}
