//! Skirmish's own messages in another language, as `scripts/messages/compile.mjs` writes them.
//!
//! A message's line holds the hash of its English in hex, and then its forms, all separated by tabs. The lines are
//! sorted by hash.

use std::sync::OnceLock;

/// The FNV-1a hash by which a message is found. Storing the English itself would double a file's size.
fn hash(english: &str) -> u32 {
    english.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The lines under a heading, each split at its first tab.
fn section<'a>(file: &'a str, heading: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    file.lines().skip_while(move |line| *line != heading).skip(1).map_while(|line| line.split_once('\t'))
}

fn messages(file: &str) -> Vec<(u32, String)> {
    let read = |(hash, forms): (&str, &str)| Some((u32::from_str_radix(hash, 16).ok()?, forms.to_owned()));
    section(file, "[messages]").filter_map(read).collect()
}

#[derive(Debug)]
pub(crate) struct Catalogue {
    pub tag: String,
    pub decimal_mark: String,
    pub group_mark: String,
    /// The smallest number that is written with marks between its thousands.
    pub least_grouped: i64,
    /// How a percentage is written, with `#` for the number.
    pub percent: String,
    /// The index of the plural form for each count under 200, one digit each. Larger counts follow those from 100 to
    /// 199.
    plurals: String,
    /// The messages of the page's first download. The rest come in a second file.
    first: Vec<(u32, String)>,
    rest: OnceLock<Vec<(u32, String)>>,
}

impl Catalogue {
    /// Reads a language's file. Gives `None` for a language that has only the game's names.
    pub fn read(file: &str) -> Option<Self> {
        let value = |key| section(file, "[conventions]").find(|(own, _)| *own == key).map(|(_, own)| own.to_owned());
        Some(Self {
            tag: value("tag")?,
            decimal_mark: value("decimal mark")?,
            group_mark: value("group mark")?,
            least_grouped: value("least grouped")?.parse().ok()?,
            percent: value("percent")?,
            plurals: value("plurals")?,
            first: messages(file),
            rest: OnceLock::new(),
        })
    }

    pub fn is_whole(&self) -> bool {
        self.rest.get().is_some()
    }

    pub fn complete(&self, file: &str) {
        self.rest.get_or_init(|| messages(file));
    }

    /// The translation of a message for this count. A message without plurals has one form for every count.
    pub fn form(&self, english: &str, count: u64) -> Option<&str> {
        let (wanted, place) = (hash(english), if count < 100 { count } else { 100 + count % 100 });
        let forms = [&self.first].into_iter().chain(self.rest.get()).find_map(|messages| {
            messages.binary_search_by_key(&wanted, |(hash, _)| *hash).ok().map(|index| &messages[index].1)
        })?;
        let index = self.plurals.as_bytes().get(place as usize)?.saturating_sub(b'0');
        forms.split('\t').take(usize::from(index) + 1).last()
    }
}
