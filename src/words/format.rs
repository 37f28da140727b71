//! Figures and ids as attributes spell them. Those for people come from [`skirmish_text::Locale`].

use skirmish_text::capitalized;
pub use skirmish_text::decimal;

/// Writes a share of a length as a percentage, for an SVG attribute.
pub fn share(share: f64) -> String {
    format!("{}%", decimal(100.0 * share, 2))
}

/// Writes an id or a key as words.
pub fn words(id: &str) -> String {
    id.replace(['_', '-'], " ")
}

/// Writes `shallow_water` as "Shallow water".
pub fn title(id: &str) -> String {
    capitalized(&words(id))
}
