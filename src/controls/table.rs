use super::{Icon, group, icon_button, text};
use crate::browser;
use crate::page::Page;
use skirmish_text::grouped;
use std::ops::Range;
use yew::prelude::*;

pub fn cell(content: &str) -> Html {
    text("td", "", content)
}

pub fn row_heading(content: Html) -> Html {
    html! { <th scope="row">{ content }</th> }
}

pub fn row(class: &str, heading: &str, cells: Vec<Html>) -> Html {
    group("tr", class, [row_heading(heading.to_owned().into())].into_iter().chain(cells).collect())
}

/// A table that scrolls sideways, by keyboard too, where it does not fit.
pub fn table(class: &str, caption: &str, headings: Vec<Html>, rows: Vec<Html>) -> Html {
    let parts = vec![
        text("caption", "sr", caption),
        group("thead", "", vec![group("tr", "", headings)]),
        group("tbody", "", rows),
    ];
    html! { <div class="scroll" role="group" tabindex="0" aria-label={caption.to_owned()}>{ group("table", class, parts) }</div> }
}

/// A long list, a page at a time.
pub struct Pages {
    key: &'static str,
    size: u64,
    total: u64,
    pub shown: Range<u64>,
}

impl Pages {
    pub fn new(page: &Page, key: &'static str, total: u64, size: u64) -> Self {
        let wanted = page.local(key).and_then(|typed| typed.replace(',', "").trim().parse::<u64>().ok()).unwrap_or(1);
        let start = wanted.min(total).saturating_sub(1) / size * size;
        Self { key, size, total, shown: start..total.min(start + size) }
    }

    pub fn of<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        &items[self.shown.start as usize..self.shown.end as usize]
    }

    pub fn controls(&self, page: &Page, noun: &str) -> Html {
        if self.total <= self.size {
            return Html::default();
        }
        let Range { start, end } = self.shown;
        let go_to = |first: u64| page.on_click_local(self.key, &first.to_string());
        let (jumping, key) = (page.clone(), self.key);
        let oninput = move |event: InputEvent| jumping.set_local(key, &browser::value_of(&event));
        let [first, last, total] = [start + 1, end, self.total].map(|number| grouped(number as i64));
        let controls = vec![
            icon_button(Icon::Up, &format!("Earlier {noun}"), (start > 0).then(|| go_to(start))),
            icon_button(Icon::Down, &format!("Later {noun}"), (end < self.total).then(|| go_to(end + 1))),
            text("span", "muted", &format!("{} {first}–{last} of {total}", crate::format::title(noun))),
            super::button("Last", "small", go_to(self.total)),
            html! { <label>{ "Go to " }<input type="text" inputmode="numeric" value={page.typed_local(key)} {oninput} /></label> },
        ];
        group("div", "row pages", controls)
    }
}
