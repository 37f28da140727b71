//! Figures and names as the page shows them.

use skirmish_text::{capitalized, grouped};

/// Rounded to `places`, without trailing zeros, for machines.
pub fn decimal(value: f64, places: u32) -> String {
    // It is spelt as two whole numbers, since Rust's printer of floats would add 6 KB to the first download.
    if !value.is_finite() {
        return "NaN".to_owned();
    }
    let scale = 10_u64.pow(places);
    // An exact half, such as 12.25, rounds away from zero, even through float error.
    let size = (value.abs() * scale as f64 + 1e-7).round() as u64;
    let (sign, width) = (if value < 0.0 && size > 0 { "-" } else { "" }, places as usize);
    let padded = format!("{sign}{}.{:0width$}", size / scale, size % scale);
    padded.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// To one place, for people.
pub fn number(value: f64) -> String {
    let plain = decimal(value.abs(), 1);
    let (whole, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
    let sign = if value < 0.0 && plain != "0" { "−" } else { "" };
    format!("{sign}{}{fraction}", grouped(whole.parse().unwrap_or(0)))
}

pub fn signed(value: f64) -> String {
    let shown = number(value);
    if value > 0.0 && shown != "0" { format!("+{shown}") } else { shown }
}

/// 0% and 100% only for what is impossible or certain.
pub fn chance(chance: f64) -> String {
    const SLACK: f64 = 1e-12;
    match chance {
        _ if chance > 0.0 && chance < 0.001 - SLACK => "<0.1%".to_owned(),
        _ if chance < 1.0 && chance > 0.999 + SLACK => ">99.9%".to_owned(),
        _ => format!("{}%", decimal(100.0 * chance, 1)),
    }
}

/// "1 in 14" for what is rare enough to read well that way.
pub fn rarity(odds: f64) -> String {
    match 1.0 / odds {
        ..2.0 => chance(odds),
        one_in @ ..10.0 => format!("1 in {}", number(one_in)),
        one_in @ ..1e9 => format!("1 in {}", number(one_in.round())),
        _ => "less than 1 in a billion".to_owned(),
    }
}

/// "never dies", "always dies" or "dies 18% of the time".
pub fn how_often(verb: &str, odds: f64) -> String {
    match odds {
        0.0 => format!("never {verb}"),
        1.0 => format!("always {verb}"),
        _ => format!("{verb} {} of the time", chance(odds)),
    }
}

/// A share of a length, for an SVG attribute.
pub fn share(share: f64) -> String {
    format!("{}%", decimal(100.0 * share, 2))
}

pub fn count(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as i64), if count == 1 { "" } else { "s" })
}

/// An id or a key as words.
pub fn words(id: &str) -> String {
    id.replace(['_', '-'], " ")
}

/// `shallow_water` as "Shallow water".
pub fn title(id: &str) -> String {
    capitalized(&words(id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_reads_as_certain() {
        let shown = [0.0, 1e-120, 0.001, 0.18, 0.216, 0.999, 0.99968, 1.0 - f64::EPSILON, 1.0].map(chance);
        assert_eq!(shown, ["0%", "<0.1%", "0.1%", "18%", "21.6%", "99.9%", ">99.9%", ">99.9%", "100%"]);
    }

    #[test]
    fn numbers_keep_their_sign_and_lose_their_zeros() {
        assert_eq!([1480.0, -3.5, -0.01, 10.05].map(number), ["1,480", "−3.5", "0", "10.1"]);
        assert_eq!(
            [decimal(-0.05, 4), decimal(100.0, 0), decimal(-0.001, 1), signed(2.0)],
            ["-0.05", "100", "0", "+2"]
        );
    }

    #[test]
    fn a_rare_outcome_reads_as_one_in_so_many() {
        assert_eq!([0.7, 0.23, 0.07, 1e-30].map(rarity), ["70%", "1 in 4.3", "1 in 14", "less than 1 in a billion"]);
    }
}
