//! A link's fragment, written so that chats and wikis leave it alone, and read even when they have not.

use super::{FlatKey, Opt};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use skirmish_combat::{Error, Ruleset};
use skirmish_text::{self as text, LinkProblem, Problem};

/// Keys and values as text.
pub type Pairs = Vec<(String, String)>;

/// The attribute of a widget, and the parameter of a wiki's template, that holds a whole link.
pub const WHOLE_LINK: &str = "link";

/// The characters to escape. Unescaped, they could be taken for markup, or for the end of the link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b',').remove(b' ');
/// The punctuation that the sentence around a link may add to its end.
const PUNCTUATION: &[char] =
    &['.', ',', ';', ':', '!', '?', '>', '"', '\'', '*', '`', ' ', '\n', '”', '’', '»', '…', '。', '，', '）', '」'];
const MOST_ESCAPINGS: usize = 3;

/// Writes the pairs as what follows a link's `#`.
pub fn to_link(pairs: &[(String, String)]) -> String {
    let encode = |text| utf8_percent_encode(text, ESCAPED).to_string().replace(' ', "+");
    let link =
        pairs.iter().map(|(key, value)| format!("{}={}", encode(key), encode(value))).collect::<Vec<_>>().join("&");
    link.strip_suffix(',').map(|rest| format!("{rest}%2C")).unwrap_or(link)
}

fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(super) fn decode(text: &str) -> String {
    unescape(&text.replace('+', " "))
}

fn without_trailing_punctuation(mut link: &str) -> &str {
    loop {
        let rest = link.trim_end_matches(PUNCTUATION);
        let closes_nothing = |open, close| rest.strip_suffix(close).filter(|inner| !inner.contains(open));
        match closes_nothing('(', ')').or(closes_nothing('[', ']')) {
            Some(inner) => link = inner,
            None => return rest,
        }
    }
}

/// Whether a site added this key to follow its visitors.
fn is_tracker(key: &str) -> bool {
    key.starts_with("utm_")
        || key.ends_with("clid")
        || ["igshid", "mc_cid", "mc_eid", "si", "ref", "_ga", "_gl"].contains(&key)
}

/// Gives the link with its separators as they were first written, before any site escaped them.
fn with_plain_separators(fragment: &str) -> String {
    let mut link = without_trailing_punctuation(fragment).to_owned();
    // Some redirectors escape the whole fragment.
    for _ in 0..MOST_ESCAPINGS {
        if !link.contains('=') {
            link = unescape(&link);
        }
    }
    let ampersands = ["&amp;amp;", "&amp;", "&#38;", "&#038;", "&#x26;", "&%23038;", "&%2338;"];
    ampersands.iter().fold(link.replace("?utm_", "&utm_"), |link, escaped| link.replace(escaped, "&"))
}

/// The pairs of a fragment, and what was wrong with those that are damaged.
pub(super) fn read(fragment: &str, rules: &Ruleset) -> (Pairs, Vec<Error>) {
    if let Err(error) = crate::check_length("link", fragment) {
        return (Pairs::new(), vec![error]);
    }
    let (link, mut pairs, mut damage) = (with_plain_separators(fragment), Pairs::new(), Vec::new());
    let key_of = |piece: &str| FlatKey::parse(&decode(piece.split('=').next().unwrap_or_default()), rules);
    // A value's own `=` is always escaped, so a bare one after `%26` starts the next pair.
    let split = |piece| match str::matches(piece, '=').count() > 1 && key_of(piece) != Some(FlatKey::Option(Opt::Pin)) {
        true => str::split(piece, "%26").collect(),
        false => vec![piece],
    };
    let pieces: Vec<&str> = link.trim_start_matches(['#', '?', '!', '/']).split('&').flat_map(split).collect();
    for (place, &piece) in pieces.iter().enumerate().filter(|(_, piece)| !piece.is_empty()) {
        let Some((key, value)) = piece.split_once('=') else {
            damage.push(Problem::Link(LinkProblem::NoValue).at(&text::shorten(&decode(piece), 60)));
            continue;
        };
        let (key, mut value) = (decode(key), decode(value));
        if is_tracker(&key) {
            continue;
        }
        if key != WHOLE_LINK && !key_of(piece).is_some_and(|key| key.is_free_text()) {
            value = (1..MOST_ESCAPINGS).fold(value, |value, _| unescape(&value));
            if place + 1 == pieces.len() && !value.ends_with(',') {
                value = without_trailing_punctuation(&value).to_owned();
            }
        }
        if value.contains('\u{fffd}') && !piece.contains("%EF%BF%BD") {
            damage.push(Problem::Link(LinkProblem::BadCharacter).at(&key));
        }
        pairs.push((key, value));
    }
    (pairs, damage)
}
