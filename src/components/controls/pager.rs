//! A long list, a page at a time.

use super::icon_button;
use crate::browser;
use crate::components::icons::Icon;
use crate::env::{sending, sending_some, use_lang};
use skirmish_text::{self as text, Locale, t};
use std::ops::Range;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Pages {
    pub shown: Range<u64>,
    size: u64,
    total: u64,
    /// It takes the index of an item, and turns to that item's page.
    pub go_to: Callback<u64>,
}

impl Pages {
    pub fn new(wanted: u64, total: u64, size: u64, go_to: Callback<u64>) -> Self {
        let start = wanted.min(total.saturating_sub(1)) / size * size;
        Self { shown: start..total.min(start + size), size, total, go_to }
    }

    /// Turns to the page that holds the item at this index, if one is given.
    pub fn following(self, index: Option<u64>) -> Self {
        let Some(index) = index.filter(|index| *index < self.total && !self.shown.contains(index)) else { return self };
        self.go_to.emit(index);
        Self::new(index, self.total, self.size, self.go_to)
    }

    pub fn of<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        &items[self.shown.start as usize..self.shown.end as usize]
    }

    /// Says which items this page holds, unless there is only one page.
    pub fn told(&self, items: &str, lang: Locale) -> Option<String> {
        let [first, last, total] =
            [self.shown.start + 1, self.shown.end, self.total].map(|number| lang.grouped(number as i64));
        (self.total > self.size)
            .then(|| text::capitalized(&t!(lang, "{items} {first}–{last} of {total}", items, first, last, total)))
    }
}

/// Gives pages that start over from the first whenever `subject` changes.
#[hook]
pub fn use_pages<S: PartialEq + 'static>(subject: S, total: u64, size: u64) -> Pages {
    let (wanted, redraw) = (use_memo(subject, |_| std::cell::Cell::new(0)), use_force_update());
    let first = wanted.get();
    let go_to = Callback::from(move |index| {
        wanted.set(index);
        redraw.force_update();
    });
    Pages::new(first, total, size, go_to)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pages: Pages,
    pub noun: &'static str,
}

#[component]
pub fn Pager(Props { pages, noun }: &Props) -> Html {
    let lang = use_lang();
    let (Range { start, end }, go_to) = (pages.shown.clone(), &pages.go_to);
    let oninput = sending_some(go_to, |event: InputEvent| {
        Some(text::whole(&browser::value_of(&event), 1..=i64::MAX).ok()? as u64 - 1)
    });
    html! {
        if let Some(told) = pages.told(noun, lang) {
            <div class="row pages">
                {
                    icon_button(
                        Icon::Up,
                        &t!(lang, "Earlier {items}", items = noun),
                        (start > 0).then(|| sending(go_to, start - 1)),
                    )
                }
                {
                    icon_button(
                        Icon::Down,
                        &t!(lang, "Later {items}", items = noun),
                        (end < pages.total).then(|| sending(go_to, end)),
                    )
                }
                <span class="muted">{ told }</span>
                <button type="button" class="small" onclick={sending(go_to, pages.total - 1)}>
                    { t!(lang, "page^Last") }
                </button>
                <label>{ t!(lang, "Go to") }{ " " }<input type="text" inputmode="numeric" {oninput} /></label>
            </div>
        }
    }
}
