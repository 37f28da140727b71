//! The Share panel, and what a view hands to it.

mod svg;

use crate::browser;
use crate::charts::{Grid, Plot, summary};
use crate::controls::{Icon, button, card, copy_button, group, icon_button, note, text};
use crate::format::decimal;
use crate::page::Page;
use skirmish_engine::wesnoth::Fate;
use skirmish_notation::export::{self, Cell, Table};
use skirmish_notation::flat::Params;
use std::rc::Rc;
use yew::prelude::*;

pub enum Picture {
    Fates(Vec<(String, Fate)>),
    Plot(Plot),
    Grid(Grid),
}

/// A view's result, in the forms that can leave the page.
pub struct Report {
    pub sentence: String,
    pub table: Table,
    pub picture: Picture,
}

pub fn headings(names: &[&str]) -> Vec<Cell> {
    names.iter().map(|name| Cell::Text((*name).to_owned())).collect()
}

pub fn figure(value: f64) -> Cell {
    Cell::Figure(decimal(value, 4))
}

/// A fate's named chances, in three groups: each HP that it lives with, its death, and the rest that can happen.
fn outcomes(fate: &Fate) -> [Vec<(String, f64)>; 3] {
    let living = fate.hp.iter().rev().filter(|(hp, _)| *hp > 0).map(|(hp, chance)| (format!("{hp} HP"), *chance));
    let possible = summary(fate).into_iter().filter(|(_, chance)| *chance > 0.0);
    [
        living.collect(),
        vec![("Dies".to_owned(), fate.dies)],
        possible.map(|(label, chance)| (label.to_owned(), chance)).collect(),
    ]
}

impl Report {
    pub fn of_fates(sentence: String, fates: &[(&str, &Fate)]) -> Self {
        let mut rows = vec![headings(&["Unit", "Outcome", "Chance %"])];
        for (name, fate) in fates {
            for (outcome, chance) in outcomes(fate).into_iter().flatten() {
                rows.push(vec![Cell::Text((*name).to_owned()), Cell::Text(outcome), figure(100.0 * chance)]);
            }
        }
        let picture = Picture::Fates(fates.iter().map(|&(name, fate)| (name.to_owned(), fate.clone())).collect());
        Self { table: Table { caption: sentence.clone(), rows }, sentence, picture }
    }
}

pub fn link(params: &Params) -> String {
    format!("{}#{}", browser::page_url(), params.to_link())
}

fn download(label: &str, file_name: String, content: Rc<dyn Fn() -> String>) -> Html {
    let onclick = move |_| {
        // The mark tells spreadsheets that the file is UTF-8.
        let (media_type, mark) = match file_name.rsplit('.').next() {
            Some("svg") => ("image/svg+xml", ""),
            Some("csv") => ("text/csv", "\u{feff}"),
            _ => ("text/plain", ""),
        };
        browser::download(&file_name, media_type, &format!("{mark}{}", content()));
    };
    button(label, "small", onclick.into())
}

/// The table is made only when asked for, since it can be large.
pub fn table_downloads(page: &Page, name: &str, table: Rc<dyn Fn() -> Table>) -> Html {
    page.part("export", &|| {
        let (for_csv, for_wiki) = (table.clone(), table.clone());
        let buttons = vec![
            download("Download CSV", format!("{name}.csv"), Rc::new(move || for_csv().csv())),
            download("Download wikitext", format!("{name}.txt"), Rc::new(move || for_wiki().wikitext())),
        ];
        group("div", "row", buttons)
    })
}

/// Each form's id, its name, and what it is good for.
const FORMS: [(&str, &str, &str); 8] = [
    ("link", "Link", "Holds the whole state of every view."),
    ("sentence", "Sentence", "For a chat or a forum."),
    ("template", "Wiki template", "For a MediaWiki whose admin has installed the Skirmish kit."),
    ("div", "HTML div", "A live calculator in any page that may load scripts."),
    ("iframe", "Iframe", "The whole app in a frame."),
    ("svg", "SVG chart", "A picture that stands alone."),
    ("wikitext", "Wikitext table", "For wikis that allow no scripts."),
    ("csv", "CSV", "For a spreadsheet."),
];

fn spell(form: &str, params: &Params, report: &dyn Fn() -> Option<Report>) -> Option<String> {
    let page_url = browser::page_url();
    let folder = page_url.split('?').next().unwrap_or_default().trim_end_matches(|c| c != '/');
    let mut embedded = params.clone();
    // An embed follows its host's theme.
    embedded.remove("theme");
    Some(match form {
        "link" => link(params),
        "template" => export::template_call(&embedded),
        "iframe" => export::iframe(&embedded, &page_url),
        "div" => export::div(&embedded, folder, &report()?.sentence),
        "sentence" => report()?.sentence,
        "svg" => svg::draw(&report()?),
        "wikitext" => report()?.table.wikitext(),
        _ => report()?.table.csv(),
    })
}

/// `report` gives nothing while the result is out of date.
pub fn panel(page: &Page, report: &dyn Fn() -> Option<Report>) -> Html {
    let Some(open) = page.local("share") else { return Html::default() };
    let (form, name, purpose) = FORMS.into_iter().find(|(id, ..)| *id == open).unwrap_or(FORMS[0]);
    let tabs = FORMS
        .map(|(id, name, _)| crate::controls::toggle(name.into(), id == form, false, page.on_click_local("share", id)));
    let content = spell(form, page.params(), report).map(|spelt| {
        let spelt = AttrValue::from(spelt);
        let saved = spelt.clone();
        let save = matches!(form, "svg" | "csv").then(|| download("Download", format!("skirmish.{form}"), Rc::new(move || saved.to_string())));
        let copy = copy_button(page, "Copy", spelt.clone());
        let area = html! {
            <textarea id="shared" rows="5" readonly=true aria-label={name} value={&spelt} onfocus={|event: FocusEvent| browser::select_text(&event)} />
        };
        group("div", "stack", vec![area, group("div", "row", vec![copy, save.unwrap_or_default(), note(purpose)])])
    });
    let parts = vec![
        group(
            "div",
            "row spread",
            vec![
                text("h2", "heading", "Share"),
                icon_button(Icon::Remove, "Close Share", Some(page.on_click_toggle("share"))),
            ],
        ),
        group("div", "chips", tabs.into()),
        content.unwrap_or_else(|| note("This needs a result that is up to date.")),
    ];
    card("stack share", "Share", parts)
}
