//! The Share panel, and what a view hands to it.

mod framing;
mod panel;
mod png;
mod preview;
mod sprites;
mod svg;

use crate::browser;
use crate::components::charts::{Grid, Plot, extras};
use crate::components::sprite::UnitArt;
use crate::env::use_env;
use crate::words::format::decimal;
use skirmish_combat::{Fate, Role};
use skirmish_notation::export::{Cell, Table};
use skirmish_notation::flat::Pairs;
use skirmish_notation::state::Part;
use skirmish_text::{Locale, Word, t};
use std::any::Any;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

crate::loading::chunks::component!(pub SharePanel = panel::SharePanel, in share);

/// What the open panel needs from the app.
#[derive(Clone, PartialEq)]
pub struct Sharing {
    pub pairs: Rc<Pairs>,
    /// The app's address, without a fragment.
    pub url: AttrValue,
    /// What an embed of the view can lock, each a key and its name.
    pub locks: &'static [(&'static str, &'static str)],
    /// What an embed of the view can hide.
    pub parts: &'static [Part],
    /// Mounts a widget in an element, for attributes that are spelt as a link. Dropping the result takes it down.
    pub mount_widget: Callback<(Element, String), Box<dyn Any>>,
    pub on_close: Callback<()>,
}

/// How a fight ends for one unit.
#[derive(Clone)]
pub struct UnitFate {
    pub role: Role,
    pub name: String,
    pub unit: UnitArt,
    pub fate: Fate,
}

pub enum Picture {
    Fates(Vec<UnitFate>),
    Plot(Plot),
    /// The lines of text stand under the plot.
    PlotWithLines(Plot, Vec<String>),
    Grid(Grid),
    Card {
        name: String,
        unit: UnitArt,
        table: Table,
    },
    /// Only the Game view can draw a map. `draw` gives a hidden element that does so once it is on the page.
    Map {
        caption: String,
        draw: Callback<MapRequest, Html>,
    },
}

/// How the Share panel wants a map drawn.
#[derive(Clone, PartialEq)]
pub struct MapRequest {
    pub is_dark: bool,
    /// It is given the map, or nothing while that is out of date.
    pub on_drawn: Callback<Option<Rc<DrawnMap>>>,
}

#[derive(PartialEq)]
pub struct DrawnMap {
    /// SVG elements that need no style sheet.
    pub svg: String,
    /// The left, the top, the width and the height of the part of them to show.
    pub area: [f64; 4],
    /// The game's sprites and the emblems each need a credit.
    pub has_sprites: bool,
    pub has_emblems: bool,
}

/// A view's result, in the forms that can leave the page. The large ones are made only when asked for.
#[derive(Clone, PartialEq)]
pub struct Report {
    /// The answer, with all the settings that it assumes.
    pub sentence: String,
    pub table: Callback<(), Table>,
    pub picture: Callback<(), Picture>,
}

pub fn texts<T: Into<String>>(names: impl IntoIterator<Item = T>) -> Vec<Cell> {
    names.into_iter().map(|name| Cell::Text(name.into())).collect()
}

pub fn figure(value: f64) -> Cell {
    Cell::Figure(decimal(value, 4))
}

/// A fate's named chances, in three groups: each HP that it lives with, its death, and the rest that can happen.
pub fn outcomes(fate: &Fate, lang: Locale) -> [Vec<(String, f64)>; 3] {
    let living = fate.hp.iter().rev().filter(|(hp, _)| *hp > 0).map(|(hp, chance)| (t!(lang, "{hp} HP", hp), *chance));
    let possible = extras(fate, lang).into_iter().filter(|(_, chance)| *chance > 0.0);
    [
        living.collect(),
        vec![(t!(lang, "Dies").to_owned(), fate.dies)],
        possible.map(|(label, chance)| (label.to_owned(), chance)).collect(),
    ]
}

fn download(file_name: &str, content: &str) {
    // The byte order mark tells spreadsheets that the file is UTF-8.
    let (media_type, mark) = match file_name.rsplit('.').next() {
        Some("svg") => ("image/svg+xml", ""),
        Some("csv") => ("text/csv", "\u{feff}"),
        _ => ("text/plain", ""),
    };
    browser::download(file_name, media_type, &format!("{mark}{content}"));
}

#[derive(PartialEq, Properties)]
pub struct DownloadsProps {
    pub name: &'static str,
    /// It is absent while the result is out of date.
    pub table: Option<Callback<(), Table>>,
}

#[component]
pub fn Downloads(DownloadsProps { name, table }: &DownloadsProps) -> Html {
    let env = use_env();
    let lang = env.lang;
    let is_shown = env.shows(Part::Export);
    let button = |label: &'static str, extension: &str, spell: fn(&Table) -> String| {
        let file_name = format!("{name}.{extension}");
        let onclick = table.clone().map(|table| Callback::from(move |_| download(&file_name, &spell(&table.emit(())))));
        html! { <button type="button" class="small" disabled={onclick.is_none()} {onclick}>{ label }</button> }
    };
    html! {
        if is_shown {
            <div class="row" data-part={Part::Export.id()}>
                { button(t!(lang, "Download CSV"), "csv", Table::csv) }
                { button(t!(lang, "Download wikitext"), "txt", Table::wikitext) }
            </div>
        }
    }
}
