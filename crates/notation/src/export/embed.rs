//! Writes the markup that embeds a calculator in a wiki or another page.

use super::{escape_wiki, escape_xml};
use crate::flat::{WHOLE_LINK, to_link};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use skirmish_text::{Locale, t};

/// What a browser leaves unescaped in an address, and a wiki would take for markup.
const WIKI_MARKUP: &AsciiSet = &CONTROLS.add(b'|').add(b'{').add(b'}').add(b'\'').add(b'~').add(b'_');

/// A call that both of the wiki kit's templates take. `page` is the app's address, without a fragment.
pub fn template_call(pairs: &[(String, String)], page: &str) -> String {
    format!("{{{{Skirmish|{WHOLE_LINK}={}#{}}}}}", utf8_percent_encode(page, WIKI_MARKUP), to_link(pairs))
}

/// The HTML of a widget, with the script that starts it. `folder` is the address of the folder that holds the app.
pub fn div(pairs: &[(String, String)], folder: &str, fallback: &str) -> String {
    let attributes: String =
        pairs.iter().map(|(key, value)| format!(" data-{key}=\"{}\"", escape_wiki(value))).collect();
    format!(
        "<div class=\"skirmish\"{attributes}>{}</div>\n<script type=\"module\" src=\"{}embed.js\"></script>",
        escape_wiki(fallback),
        escape_xml(folder)
    )
}

/// The HTML of an iframe. `page` is the app's address, without a fragment.
pub fn iframe(pairs: &[(String, String)], page: &str, lang: Locale) -> String {
    let title = escape_xml(t!(lang, "Skirmish combat calculator"));
    let link = escape_xml(&format!("{page}#{}", to_link(pairs))).replace("&#38;", "&amp;");
    format!(r#"<iframe src="{link}" title="{title}" width="100%" height="900" loading="lazy"></iframe>"#)
}
