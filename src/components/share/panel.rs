//! The Share panel, which writes the result as a link, an embed, a picture or a table.

use super::framing::{self, Framing};
use super::png::Png;
use super::preview::Preview;
use super::sprites::use_sprites;
use super::{DrawnMap, MapRequest, Picture, Report, Sharing, download, svg};
use crate::browser;
use crate::components::controls::{Chip, Chips, CopyButton, Segmented, icon_button, picking};
use crate::components::icons::Icon;
use crate::env::{sending, use_lang};
use crate::loading::chunks::use_late_styles;
use skirmish_notation::export;
use skirmish_notation::flat::{Opt, Pairs, to_link};
use skirmish_notation::state::{Part, Theme};
use skirmish_text::{Locale, Word, mark, t};
use std::rc::Rc;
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

/// Each form with its name and what it is good for, in the order of [`Form`].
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

/// The forms by their kind, each group with its name.
const GROUPS: [(&str, &[Form]); 4] = [
    (mark!("share^Link"), &[Form::Link, Form::Sentence]),
    (mark!("share^Embed"), &[Form::Template, Form::Div, Form::Iframe]),
    (mark!("share^Picture"), &[Form::Svg, Form::Png]),
    (mark!("share^Table"), &[Form::Wikitext, Form::Markdown, Form::BbCode, Form::Csv]),
];

/// Writes any form but a picture.
fn spell(
    form: Form,
    url: &str,
    pairs: &Pairs,
    report: Option<&Report>,
    has_link: bool,
    lang: Locale,
) -> Option<String> {
    let folder = url.split('?').next().unwrap_or_default().trim_end_matches(|c| c != '/');
    let link = format!("{url}#{}", to_link(pairs));
    Some(match form {
        Form::Link => link,
        Form::Template => export::template_call(pairs, url),
        Form::Iframe => export::iframe(pairs, url, lang),
        Form::Div => export::div(pairs, folder, &report?.sentence),
        Form::Sentence => report?.sentence.clone(),
        Form::Svg | Form::Png => return None,
        Form::Wikitext => report?.table.emit(()).wikitext(),
        Form::Markdown => report?.table.emit(()).markdown(has_link.then_some(&link), lang),
        Form::BbCode => report?.table.emit(()).bbcode(has_link.then_some(&link), lang),
        Form::Csv => report?.table.emit(()).csv(),
    })
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub sharing: Sharing,
    /// It is absent while the result is out of date.
    pub report: Option<Report>,
    /// Without this, no link can hold the result, and so neither a link nor an embed is offered.
    #[prop_or(true)]
    pub has_link: bool,
    /// An embed's text for readers without scripts, where it hides the answer that the report's sentence gives.
    #[prop_or_default]
    pub without_answer: Option<String>,
}

#[component]
pub fn SharePanel(Props { sharing, report, has_link, without_answer }: &Props) -> Html {
    let (lang, first) = (use_lang(), if *has_link { Form::Link } else { Form::Png });
    let (root, chosen, changes) = (use_node_ref(), use_state(|| first as usize), use_state(Vec::<(Opt, String)>::new));
    use_late_styles(include_str!("../../../styles/late/share.css"), &root);
    let (form, name, purpose) = FORMS[*chosen];
    let is_embed = matches!(form, Form::Template | Form::Div | Form::Iframe);
    // An embed follows its host's theme, unless one is chosen here. Size, locks and hidden parts are for embeds alone.
    let given = if is_embed { framing::with(&sharing.pairs, Opt::Theme, "") } else { Pairs::clone(&sharing.pairs) };
    let applied = changes.iter().filter(|(option, _)| is_embed || matches!(option, Opt::Theme | Opt::Lang));
    let pairs = applied.fold(given, |pairs, (option, value)| framing::with(&pairs, *option, value));
    let on_change = Callback::from(move |change: (Opt, String)| {
        changes.set(changes.iter().filter(|own| own.0 != change.0).cloned().chain([change.clone()]).collect())
    });
    let (name, purpose) = (lang.text(name), lang.text(purpose));
    let choose = Callback::from(move |form: Form| chosen.set(form as usize));
    let group = |(label, forms): (&'static str, &[Form])| {
        let chip = |&other: &Form| Chip::new(lang.text(FORMS[other as usize].1), other == form);
        let chips: Vec<Chip> = forms.iter().map(chip).collect();
        html! { <Chips label={lang.text(label)} {chips} on_toggle={picking(&choose, forms.iter().copied())} /> }
    };
    let groups = GROUPS.into_iter().filter(|(_, forms)| *has_link || !matches!(forms[0], Form::Link | Form::Template));
    let extension = [(Form::Svg, "svg"), (Form::Csv, "csv")].into_iter().find(|(own, _)| *own == form);
    let pictured = report.as_ref().filter(|_| matches!(form, Form::Svg | Form::Png));
    let picture = pictured.map(|report| report.picture.emit(()));
    let sprites = use_sprites(picture.as_ref());
    let (map, theme) = (use_state_eq(|| None::<Rc<DrawnMap>>), Theme::parse(framing::value(&pairs, Opt::Theme)));
    let is_dark = theme.map_or_else(|_| browser::prefers_dark(), |theme| theme == Theme::Dark);
    let on_drawn = use_callback(map.setter(), |drawn, map| map.set(drawn));
    let map_options = match &picture {
        Some(Picture::Map { draw, .. }) => html! {
            <>
                <Segmented
                    label={t!(lang, "Theme")}
                    options={vec![t!(lang, "theme^Light").to_owned(), t!(lang, "theme^Dark").to_owned()]}
                    current={usize::from(is_dark)}
                    on_pick={picking(&on_change, [Theme::Light, Theme::Dark].map(|own| (Opt::Theme, own.id().into())))}
                />
                { draw.emit(MapRequest { is_dark, on_drawn }) }
            </>
        },
        _ => Html::default(),
    };
    let spelt = match pictured.zip(picture.as_ref()) {
        Some((report, Picture::Map { caption, .. })) => {
            map.as_ref().map(|map| svg::map::draw(map, caption, &report.sentence, is_dark, lang))
        }
        Some((report, picture)) => sprites.map(|sprites| svg::draw(&report.sentence, picture, &sprites, lang)),
        None => {
            let hidden = framing::value(&pairs, Opt::Hide).split(',');
            let hides_answer = hidden.map(Part::parse).any(|part| matches!(part, Ok(Part::Plan | Part::Answer)));
            let sentence = without_answer.clone().filter(|_| is_embed && hides_answer);
            let without = report.clone().zip(sentence).map(|(report, sentence)| Report { sentence, ..report });
            spell(form, &sharing.url, &pairs, without.as_ref().or(report.as_ref()), *has_link, lang)
        }
    };
    let content = spelt.map(AttrValue::from).map(|spelt| {
        if let Some(report) = report.as_ref().filter(|_| form == Form::Png) {
            return html! { <Png svg={spelt} alt={report.sentence.clone()} {purpose} /> };
        }
        let (copied, saved) = (spelt.clone(), spelt.clone());
        html! {
            <>
                <textarea
                    id="shared"
                    rows={if is_embed { "3" } else { "5" }}
                    readonly=true
                    aria-label={name}
                    value={&spelt}
                    onfocus={|event: FocusEvent| browser::select_text(&event)}
                />
                <div class="row">
                    <CopyButton label={t!(lang, "Copy")} text={move |()| copied.to_string()} />
                    if let Some((_, extension)) = extension {
                        <button type="button" onclick={move |_| download(&format!("skirmish.{extension}"), &saved)}>
                            { t!(lang, "Download") }
                        </button>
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
            <div class="embed-options">{ for groups.map(group) }</div>
            <div>{ map_options }</div>
            if is_embed || form == Form::Link {
                <Framing sharing={sharing.clone()} pairs={pairs.clone()} {is_embed} {on_change} />
            }
            if let Some(content) = content {
                { content }
            } else if picture.is_some() {
                <p class="chunk-loading" role="status">{ t!(lang, "Drawing…") }</p>
            } else {
                <p class="note">{ t!(lang, "This needs a result that is up to date.") }</p>
            }
            if is_embed && form != Form::Iframe {
                <Preview
                    attributes={to_link(&pairs)}
                    mount_widget={&sharing.mount_widget}
                    theme={framing::value(&sharing.pairs, Opt::Theme).to_owned()}
                />
            }
        </div>
    }
}
