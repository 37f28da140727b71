//! A link's fragment, written so that chats and wikis leave it alone, and read even when they have not.

use super::params::{Opened, Params};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use skirmish_engine::Error;

/// Anything else could be taken for markup, or for the end of the link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b',').remove(b' ');

fn decode(text: &str) -> String {
    percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned()
}

/// Drops what the sentence around a link may have added to it.
fn without_trailing_punctuation(mut link: &str) -> &str {
    loop {
        let rest = link.trim_end_matches(['.', ',', ';', ':', '!', '?', '>', '"', '\'', '*', '`', ' ', '\n']);
        let closes_nothing = |open, close| rest.strip_suffix(close).filter(|inner| !inner.contains(open));
        match closes_nothing('(', ')').or(closes_nothing('[', ']')) {
            Some(inner) => link = inner,
            None => return rest,
        }
    }
}

impl Opened {
    /// Reads what follows a link's `#`.
    pub fn from_link(fragment: &str) -> Self {
        if let Err(error) = crate::check_length("link", fragment) {
            return Self { notices: vec![error], ..Self::default() };
        }
        let mut link = without_trailing_punctuation(fragment).to_owned();
        if !link.contains('=') {
            // Some redirectors escape the whole fragment.
            link = percent_decode_str(&link).decode_utf8_lossy().into_owned();
        }
        let link = link.replace("&amp;amp;", "&").replace("&amp;", "&").replace("&#38;", "&");
        let (mut pairs, mut damage) = (Vec::new(), Vec::new());
        for piece in link.trim_start_matches(['#', '?', '!', '/']).split('&').filter(|piece| !piece.is_empty()) {
            let Some((key, value)) = piece.split_once('=') else {
                let shown: String = decode(piece).chars().take(60).collect();
                damage.push(Error::new(
                    &shown,
                    "Has no “=” and no value, so it was left out. The link may be cut short.",
                ));
                continue;
            };
            let (key, mut value) = (decode(key), decode(value));
            if !key.ends_with("name") && key != "pin" {
                value = value.replace("%20", " ").replace("%2C", ",");
            }
            if value.contains('\u{fffd}') && !piece.contains("%EF%BF%BD") {
                damage.push(Error::new(&key, "Has a character that could not be read."));
            }
            pairs.push((key, value));
        }
        let mut opened = Self::from_pairs(&pairs);
        opened.notices.extend(damage.into_iter().take(3));
        opened
    }
}

impl Params {
    /// What follows a link's `#`.
    pub fn to_link(&self) -> String {
        let pair = |(key, value)| format!("{key}={}", utf8_percent_encode(value, ESCAPED)).replace(' ', "+");
        let link = self.iter().map(pair).collect::<Vec<_>>().join("&");
        link.strip_suffix(',').map(|rest| format!("{rest}%2C")).unwrap_or(link)
    }

    /// Reads a link that is known to be sound.
    pub fn from_link(fragment: &str) -> Self {
        Opened::from_link(fragment).params
    }
}
