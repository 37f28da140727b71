use super::{Report, Sharing, download, svg};
use crate::browser;
use crate::controls::{Chip, Chips, CopyButton, icon_button};
use crate::env::sending;
use crate::icons::Icon;
use skirmish_notation::export;
use skirmish_notation::flat::to_link;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Link,
    Sentence,
    Template,
    Div,
    Iframe,
    Svg,
    Wikitext,
    Csv,
}

/// Each form with its name, and what it is good for.
const FORMS: [(Form, &str, &str); 8] = [
    (Form::Link, "Link", "Opens this view just as it is."),
    (Form::Sentence, "Sentence", "For a chat or a forum."),
    (Form::Template, "Wiki template", "For a MediaWiki whose admin has installed the Skirmish kit."),
    (Form::Div, "HTML div", "A live calculator in any page that may load scripts."),
    (Form::Iframe, "Iframe", "The whole app in a frame."),
    (Form::Svg, "SVG chart", "A picture that stands alone."),
    (Form::Wikitext, "Wikitext table", "For wikis that allow no scripts."),
    (Form::Csv, "CSV", "For a spreadsheet."),
];

fn spell(form: Form, Sharing { pairs, url, .. }: &Sharing, report: Option<&Report>) -> Option<String> {
    let folder = url.split('?').next().unwrap_or_default().trim_end_matches(|c| c != '/');
    // An embed follows its host's theme.
    let embedded: Vec<_> = pairs.iter().filter(|(key, _)| key != "theme").cloned().collect();
    Some(match form {
        Form::Link => format!("{url}#{}", to_link(pairs)),
        Form::Template => export::template_call(&embedded),
        Form::Iframe => export::iframe(&embedded, url),
        Form::Div => export::div(&embedded, folder, &report?.sentence),
        Form::Sentence => report?.sentence.clone(),
        Form::Svg => svg::draw(&report?.sentence, &report?.picture.emit(())),
        Form::Wikitext => report?.table.emit(()).wikitext(),
        Form::Csv => report?.table.emit(()).csv(),
    })
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub sharing: Sharing,
    /// Absent while the result is out of date.
    pub report: Option<Report>,
}

#[component]
pub fn SharePanel(Props { sharing, report }: &Props) -> Html {
    let chosen = use_state(|| 0);
    let (form, name, purpose) = FORMS[*chosen];
    let chips: Vec<Chip> = FORMS.iter().map(|&(other, name, _)| Chip::new(name, other == form)).collect();
    let extension = [(Form::Svg, "svg"), (Form::Csv, "csv")].into_iter().find(|(own, _)| *own == form);
    let content = spell(form, sharing, report.as_ref()).map(AttrValue::from).map(|spelt| {
        let (copied, saved) = (spelt.clone(), spelt.clone());
        html! {
            <>
                <textarea id="shared" rows="5" readonly=true aria-label={name} value={&spelt} onfocus={|event: FocusEvent| browser::select_text(&event)} />
                <div class="row">
                    <CopyButton label="Copy" text={move |()| copied.to_string()} />
                    if let Some((_, extension)) = extension {
                        <button type="button" onclick={move |_| download(&format!("skirmish.{extension}"), &saved)}>{ "Download" }</button>
                    }
                    <p class="note">{ purpose }</p>
                </div>
            </>
        }
    });
    html! {
        <div class="card stack share" role="group" aria-label="Share">
            <div class="row spread">
                <h2 class="heading">{ "Share" }</h2>
                { icon_button(Icon::Remove, "Close Share", Some(sending(&sharing.on_close, ()))) }
            </div>
            <Chips label="As" {chips} on_toggle={move |index| chosen.set(index)} />
            { content.unwrap_or_else(|| html! { <p class="note">{ "This needs a result that is up to date." }</p> }) }
        </div>
    }
}
