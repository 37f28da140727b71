use super::framing::{self, Framing};
use super::png::Png;
use super::preview::Preview;
use super::{Report, Sharing, download, svg};
use crate::browser;
use crate::components::controls::{Chip, Chips, CopyButton, icon_button};
use crate::components::icons::Icon;
use crate::env::{sending, use_lang};
use crate::loading::chunks::use_late_styles;
use skirmish_notation::export;
use skirmish_notation::flat::{Opt, Pairs, to_link};
use skirmish_text::{Locale, mark, t};
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Link,
    Sentence,
    Template,
    Div,
    Iframe,
    Svg,
    Png,
    Wikitext,
    Markdown,
    BbCode,
    Csv,
}

/// Each form with its name, and what it is good for.
const FORMS: [(Form, &str, &str); 11] = [
    (Form::Link, mark!("Link"), mark!("Opens this view just as it is.")),
    (Form::Sentence, mark!("Sentence"), mark!("For a chat or a forum.")),
    (Form::Template, mark!("Wiki template"), mark!("For a MediaWiki whose admin has installed the Skirmish kit.")),
    (Form::Div, mark!("HTML div"), mark!("A live calculator in any page that may load scripts.")),
    (Form::Iframe, mark!("Iframe"), mark!("The whole app in a frame.")),
    (Form::Svg, mark!("SVG chart"), mark!("A picture that stands alone.")),
    (Form::Png, "PNG", mark!("A picture for any forum or chat.")),
    (Form::Wikitext, mark!("Wikitext table"), mark!("For wikis that allow no scripts.")),
    (Form::Markdown, "Markdown", mark!("For GitHub, Reddit and the like.")),
    (Form::BbCode, "BBCode", mark!("For the game's forum.")),
    (Form::Csv, "CSV", mark!("For a spreadsheet.")),
];

fn spell(
    form: Form,
    Sharing { pairs, url, .. }: &Sharing,
    embedded: &Pairs,
    report: Option<&Report>,
    lang: Locale,
) -> Option<String> {
    let folder = url.split('?').next().unwrap_or_default().trim_end_matches(|c| c != '/');
    let link = format!("{url}#{}", to_link(pairs));
    Some(match form {
        Form::Link => link,
        Form::Template => export::template_call(embedded, url),
        Form::Iframe => export::iframe(embedded, url, lang),
        Form::Div => export::div(embedded, folder, &report?.sentence),
        Form::Sentence => report?.sentence.clone(),
        Form::Svg | Form::Png => svg::draw(&report?.sentence, &report?.picture.emit(()), lang),
        Form::Wikitext => report?.table.emit(()).wikitext(),
        Form::Markdown => report?.table.emit(()).markdown(&link, lang),
        Form::BbCode => report?.table.emit(()).bbcode(&link, lang),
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
    let lang = use_lang();
    let (root, chosen, changes) = (use_node_ref(), use_state(|| 0), use_state(Vec::<(Opt, String)>::new));
    use_late_styles(include_str!("../../../styles/late/share.css"), &root);
    // An embed follows its host's theme.
    let unthemed = framing::with(&sharing.pairs, Opt::Theme, "");
    let embedded = changes.iter().fold(unthemed, |pairs, (option, value)| framing::with(&pairs, *option, value));
    let on_change = move |change: (Opt, String)| {
        changes.set(changes.iter().filter(|own| own.0 != change.0).cloned().chain([change.clone()]).collect())
    };
    let (form, name, purpose) = FORMS[*chosen];
    let (name, purpose) = (lang.text(name), lang.text(purpose));
    let chips: Vec<Chip> = FORMS.iter().map(|&(other, name, _)| Chip::new(lang.text(name), other == form)).collect();
    let extension = [(Form::Svg, "svg"), (Form::Csv, "csv")].into_iter().find(|(own, _)| *own == form);
    let is_embed = matches!(form, Form::Template | Form::Div | Form::Iframe);
    let content = spell(form, sharing, &embedded, report.as_ref(), lang).map(AttrValue::from).map(|spelt| {
        if let Some(report) = report.as_ref().filter(|_| form == Form::Png) {
            return html! { <Png svg={spelt} alt={report.sentence.clone()} {purpose} /> };
        }
        let (copied, saved) = (spelt.clone(), spelt.clone());
        html! {
            <>
                <textarea id="shared" rows={if is_embed { "3" } else { "5" }} readonly=true aria-label={name} value={&spelt} onfocus={|event: FocusEvent| browser::select_text(&event)} />
                <div class="row">
                    <CopyButton label={t!(lang, "Copy")} text={move |()| copied.to_string()} />
                    if let Some((_, extension)) = extension {
                        <button type="button" onclick={move |_| download(&format!("skirmish.{extension}"), &saved)}>{ t!(lang, "Download") }</button>
                    }
                    <p class="note">{ purpose }</p>
                </div>
            </>
        }
    });
    html! {
        <div ref={root} class="card stack share" role="group" aria-label={t!(lang, "Share")}>
            <div class="row spread">
                <h2 class="heading">{ t!(lang, "Share") }</h2>
                { icon_button(Icon::Remove, t!(lang, "Close Share"), Some(sending(&sharing.on_close, ()))) }
            </div>
            <Chips label={t!(lang, "share^As")} {chips} on_toggle={move |index| chosen.set(index)} />
            if is_embed { <Framing sharing={sharing.clone()} pairs={embedded.clone()} {on_change} /> }
            { content.unwrap_or_else(|| html! { <p class="note">{ t!(lang, "This needs a result that is up to date.") }</p> }) }
            if is_embed && form != Form::Iframe {
                <Preview attributes={to_link(&embedded)} mount_widget={&sharing.mount_widget} theme={framing::value(&sharing.pairs, Opt::Theme).to_owned()} />
            }
        </div>
    }
}
