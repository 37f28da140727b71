//! Turns bytes into text. Every file that a user gives is decoded here.

pub struct Decoded {
    /// The text, without a byte order mark and with a line feed at each line's end.
    pub text: String,
    /// Whether all the bytes were text. Each run of those that were not has become “�”.
    pub is_valid: bool,
}

/// Reads UTF-8, or UTF-16 where a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    Decoded { text, is_valid: !had_errors }
}
