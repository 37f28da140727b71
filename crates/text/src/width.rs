//! The room that text takes, where no font is at hand to measure it.

/// East Asian letters and emoji take twice the room.
pub fn is_wide_letter(letter: char) -> bool {
    letter >= '\u{2e80}'
}

/// In places of a fixed-width font.
pub fn fixed_width(text: &str) -> usize {
    text.chars().filter(|&letter| letter != '\u{200b}').map(|letter| 1 + usize::from(is_wide_letter(letter))).sum()
}
