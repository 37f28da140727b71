//! Bytes as text. Every file that a user gives is decoded here.

pub struct Decoded {
    /// Without a byte order mark, and with each line ending in a line feed.
    pub text: String,
    /// False if some bytes were not text. Each run of them has become “�”.
    pub is_valid: bool,
}

/// Reads UTF-8, or UTF-16 where a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
    Decoded { text, is_valid: !had_errors }
}
