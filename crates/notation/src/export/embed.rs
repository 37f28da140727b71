use super::{escape_wiki, escape_xml};
use crate::flat::Params;

/// A call of the wiki kit's template.
pub fn template_call(params: &Params) -> String {
    let parameters: String =
        params.for_view().iter().map(|(key, value)| format!("|{key}={}", escape_wiki(value))).collect();
    format!("{{{{Skirmish{parameters}}}}}")
}

/// A widget, and the script that upgrades it. `folder` is the address of the folder that holds the app.
pub fn div(params: &Params, folder: &str, fallback: &str) -> String {
    let attributes: String =
        params.for_view().iter().map(|(key, value)| format!(" data-{key}=\"{}\"", escape_wiki(value))).collect();
    format!(
        "<div class=\"skirmish\"{attributes}>{}</div>\n<script type=\"module\" src=\"{}embed.js\"></script>",
        escape_wiki(fallback),
        escape_xml(folder)
    )
}

/// `page` is the app's address, without a fragment.
pub fn iframe(params: &Params, page: &str) -> String {
    let link = escape_xml(&format!("{page}#{}", params.for_view().to_link())).replace("&#38;", "&amp;");
    format!(
        r#"<iframe src="{link}" title="Skirmish combat calculator" width="100%" height="900" loading="lazy"></iframe>"#
    )
}
