//! Buttons that several views use: with an icon, for unfolding, for copying, and for arranging a list.

use crate::browser;
use crate::components::icons::Icon;
use crate::edits::Arrange;
use crate::env::use_lang;
use crate::words::labels::role_label;
use gloo::timers::callback::Timeout;
use skirmish_notation::flat::Kind;
use skirmish_text::{Word, t};
use yew::prelude::*;

const COPIED_SHOWN_MS: u32 = 2000;

/// Draws a button that shows only an icon. Without a callback it is disabled.
pub fn icon_button(icon: Icon, label: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
    let label = AttrValue::from(label.to_owned());
    html! {
        <button
            type="button"
            class="icon-only"
            aria-label={&label}
            title={&label}
            disabled={onclick.is_none()}
            {onclick}
        >
            { icon.html() }
        </button>
    }
}

/// Draws a link that opens and closes what lies under it.
pub fn unfold_button(label: impl Into<AttrValue>, is_open: &UseStateHandle<bool>) -> Html {
    let (was_open, is_open) = (**is_open, is_open.setter());
    let onclick = move |_| is_open.set(!was_open);
    html! {
        <button type="button" class="link" aria-expanded={was_open.to_string()} {onclick}>
            { Icon::Down.html() }
            { label.into() }
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub label: AttrValue,
    pub text: Callback<(), String>,
    /// The icon stands for the label where there is little room.
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// What it says in place of “Copied”, where the text holds less than the user may expect.
    #[prop_or_default]
    pub copied: Option<&'static str>,
}

/// A button that copies a text. For a moment after a click, its label tells how the copying went.
#[component]
pub fn CopyButton(&CopyProps { ref label, ref text, icon, copied }: &CopyProps) -> Html {
    let lang = use_lang();
    let outcome = use_state(|| None::<&'static str>);
    let (text, tell) = (text.clone(), outcome.setter());
    let onclick = move |_| {
        let tell = tell.clone();
        browser::copy(text.emit(()), move |is_copied| {
            tell.set(Some(if is_copied {
                copied.unwrap_or(t!(lang, "Copied"))
            } else {
                t!(lang, "Blocked: copy it by hand from Share")
            }));
            let has_more_to_read = copied.is_some() || !is_copied;
            Timeout::new(COPIED_SHOWN_MS * if has_more_to_read { 3 } else { 1 }, move || tell.set(None)).forget();
        });
    };
    html! {
        <button type="button" class={classes!("copy", outcome.map(|_| "told"))} aria-live="polite" {onclick}>
            { icon.map(Icon::html) }
            <span>{ outcome.map_or(label.clone(), AttrValue::from) }</span>
        </button>
    }
}

#[derive(PartialEq, Properties)]
pub struct ToolsProps {
    pub kind: Kind,
    pub index: usize,
    pub count: usize,
    /// The items before this index are locked, and must keep their places.
    #[prop_or_default]
    pub first_free: usize,
    pub can_remove: bool,
    pub can_add: bool,
    pub on_arrange: Callback<Arrange>,
}

/// The buttons that move, copy and remove one item of a list.
#[component]
pub fn Tools(&ToolsProps { kind, index, count, first_free, can_remove, can_add, ref on_arrange }: &ToolsProps) -> Html {
    let lang = use_lang();
    let role = if lang.has_messages() { role_label(kind, lang) } else { kind.id() };
    let (noun, name, is_free) = (kind.id(), format!("{role} {}", index + 1), index >= first_free);
    let button = |icon, label: String, arrange: Option<Arrange>, then: (usize, usize)| {
        let onclick = arrange.filter(|_| is_free).map(|arrange| {
            on_arrange.reform(move |event: MouseEvent| {
                // The focus follows the item, or else stays at its place in the list.
                browser::focus_soon(
                    &event,
                    format!("[data-tools='{noun}{}'] button:nth-of-type({}):enabled", then.0, then.1),
                );
                arrange
            })
        });
        icon_button(icon, &label, onclick)
    };
    let (earlier, later) = (index.saturating_sub(1), index + 1);
    let to = |to| Arrange::Move { from: index, to };
    // The last two numbers say which item, and which of its buttons, has the focus afterwards.
    let up = (index > first_free).then(|| to(earlier));
    let up = button(
        Icon::Up,
        t!(lang, "Move {name} earlier", name),
        up,
        (earlier, if earlier == first_free { 2 } else { 1 }),
    );
    let down = (later < count).then(|| to(later));
    let down =
        button(Icon::Down, t!(lang, "Move {name} later", name), down, (later, if later + 1 == count { 1 } else { 2 }));
    let copy = button(
        Icon::Copy,
        t!(lang, "Duplicate {name}", name),
        can_add.then_some(Arrange::Duplicate(index)),
        (later, 3),
    );
    let remove = can_remove.then_some(Arrange::Remove(index));
    let remove = button(Icon::Remove, t!(lang, "Remove {name}", name), remove, (index.min(count.saturating_sub(2)), 4));
    html! { <div class="tools" data-tools={format!("{noun}{index}")}>{ up }{ down }{ copy }{ remove }</div> }
}
