//! The width of text, for where no font is at hand to measure it.

/// Whether a character takes two columns, as East Asian letters and emoji do.
pub fn is_wide_letter(letter: char) -> bool {
    letter >= '\u{2e80}'
}

/// The number of columns that a text takes in a fixed-width font.
pub fn fixed_width(text: &str) -> usize {
    text.chars().filter(|&letter| letter != '\u{200b}').map(|letter| 1 + usize::from(is_wide_letter(letter))).sum()
}
