//! A heat map: a table of shaded buttons. It is one stop for Tab, and the arrow keys move within it.

use crate::browser;
use crate::controls::{group, row, table, text};
use yew::prelude::*;

pub struct GridCell {
    pub text: String,
    /// From -4, orange, through 0 to 4, blue: a pair that colour-blind readers can tell apart.
    pub shade: i32,
    pub description: String,
    pub is_current: bool,
}

pub struct Grid {
    pub title: String,
    pub corner: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// Row by row.
    pub cells: Vec<GridCell>,
}

impl Grid {
    /// `on_pick` gets a row and a column.
    pub fn view(&self, class: &str, on_pick: Option<Callback<(usize, usize)>>) -> Html {
        let width = self.columns.len();
        let tab_stop = self.cells.iter().position(|cell| cell.is_current).unwrap_or(0);
        let index_of = |event: &Event| browser::value_of(event).parse::<usize>().ok();
        let onclick = on_pick.map(|on_pick| {
            Callback::from(move |event: MouseEvent| {
                if let Some(index) = index_of(&event) {
                    on_pick.emit((index / width, index % width));
                }
            })
        });
        let onkeydown = move |event: KeyboardEvent| {
            let change = match event.key().as_str() {
                "ArrowLeft" => -1,
                "ArrowRight" => 1,
                "ArrowUp" => -(width as isize),
                "ArrowDown" => width as isize,
                _ => return,
            };
            if let Some(next) = index_of(&event).and_then(|index| index.checked_add_signed(change)) {
                event.prevent_default();
                browser::focus_soon(&event, &format!(".grid button[value='{next}']"));
            }
        };
        let cell = |(index, cell): (usize, &GridCell)| {
            let button = html! {
                <button
                    type="button"
                    class={format!("shade{}", cell.shade)}
                    value={index.to_string()}
                    tabindex={if index == tab_stop { "0" } else { "-1" }}
                    title={cell.description.clone()}
                    aria-label={format!("{}. {}", cell.text, cell.description)}
                    aria-current={cell.is_current.then_some("true")}
                >
                    { &cell.text }
                </button>
            };
            group("td", "", vec![button])
        };
        let mut cells = self.cells.iter().enumerate().map(cell);
        let rows = self.rows.iter().map(|heading| row("", heading, cells.by_ref().take(width).collect())).collect();
        let headings = [&self.corner].into_iter().chain(&self.columns).map(|heading| text("th", "", heading)).collect();
        html! { <div {onclick} {onkeydown}>{ table(&format!("grid {class}"), &self.title, headings, rows) }</div> }
    }

    /// The scale of shades, between the names of its two ends.
    pub fn legend(low: &str, high: &str) -> Html {
        let swatches = (-4..=4).map(|shade| group("i", &format!("shade{shade}"), Vec::new())).collect();
        group("p", "note scale", vec![text("span", "", low), group("span", "", swatches), text("span", "", high)])
    }
}
