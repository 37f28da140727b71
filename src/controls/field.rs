//! Fields for typing. Each holds exactly what was typed, and shows its own error.

use super::{Icon, button, group, icon_button, in_place};
use crate::browser;
use crate::page::Page;
use crate::state::Edit;
use skirmish_engine::Error;
use skirmish_text as text;
use std::ops::RangeInclusive;
use std::rc::Rc;
use yew::prelude::*;

/// The message, with a button for its suggestion.
pub fn error_line(page: &Page, error: &Error, prefix: &str) -> Vec<Html> {
    let mut line = vec![Html::from(format!("{prefix}{} ", error.problem))];
    if let (Some(suggestion), Some(typed)) = (&error.suggestion, page.get(&error.field)) {
        let items: Vec<&str> = typed.split([',', '+']).collect();
        let misspelt = text::nearest(suggestion, &items).unwrap_or(typed);
        line.push(match page.is_locked(&error.field) {
            true => format!("Did you mean “{suggestion}”?").into(),
            false => {
                let mend = page.on_click_put(&error.field, &typed.replacen(misspelt, suggestion, 1));
                button(&format!("Use “{suggestion}”"), "link", mend)
            }
        });
    }
    line
}

/// A control under its label, and above its error. The control must have the id `id`.
pub fn labelled(page: &Page, key: &str, id: &str, label: &str, class: &str, control: Vec<Html>) -> Html {
    html! {
        <div class={format!("field {class}")}>
            <label for={id.to_owned()}>{ label.to_owned() }</label>
            { in_place(control) }
            if let Some(error) = page.error(key) {
                <p class="error" id={format!("{id}-error")}>{ for error_line(page, error, "") }</p>
            }
        </div>
    }
}

pub fn text_field(page: &Page, key: &str, label: &str, placeholder: &str) -> Html {
    let (editing, edited) = (page.clone(), key.to_owned());
    let oninput = move |event: InputEvent| {
        let (key, value) = (edited.clone(), browser::value_of(&event));
        editing.edit(&edited, move |params| params.set(&key, &value));
    };
    let is_bad = page.error(key).is_some();
    let input = html! {
        <input
            id={key.to_owned()}
            type="text"
            autocomplete="off"
            value={page.params().typed(key).unwrap_or_default().to_owned()}
            placeholder={placeholder.to_owned()}
            disabled={page.is_locked(key)}
            aria-invalid={is_bad.then_some("true")}
            aria-describedby={is_bad.then(|| format!("{key}-error"))}
            {oninput}
        />
    };
    labelled(page, key, key, label, "wide", vec![input])
}

/// A whole number that steps by arrow key and by touch.
pub struct Number {
    key: String,
    /// Where an edit goes, if the value is shown from another key.
    edited_key: String,
    label: String,
    range: RangeInclusive<i64>,
    default: Option<i64>,
    is_override: bool,
    step: i64,
    prepare: Option<Edit>,
}

impl Number {
    pub fn new(key: &str, label: &str, range: RangeInclusive<i64>) -> Self {
        let (key, label) = (key.to_owned(), label.to_owned());
        Self { edited_key: key.clone(), key, label, range, default: None, is_override: false, step: 1, prepare: None }
    }

    /// What the field shows while its key is unset.
    pub fn or(self, default: i64) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Marks a value that departs from the default, and offers to undo it.
    pub fn overriding(self, is_override: bool) -> Self {
        Self { is_override, ..self }
    }

    pub fn step(self, step: i64) -> Self {
        Self { step, ..self }
    }

    /// Makes this edit first, whenever the field changes.
    pub fn after(self, prepare: Edit) -> Self {
        Self { prepare: Some(prepare), ..self }
    }

    pub fn editing(self, edited_key: String) -> Self {
        Self { edited_key, ..self }
    }

    fn read(&self, typed: Option<&str>) -> Option<i64> {
        typed.map_or(self.default, |typed| text::whole(typed.trim_end_matches('%'), -9_999_999..=9_999_999).ok())
    }

    fn write(self: &Rc<Self>, page: &Page, value: Rc<dyn Fn(Option<i64>) -> String>) {
        let field = self.clone();
        page.edit(&self.edited_key, move |params| {
            field.prepare.iter().for_each(|prepare| prepare(params));
            let now = field.read(params.get(&field.edited_key)).or(field.default);
            params.set(&field.edited_key, &value(now));
        });
    }

    fn nudge(self: &Rc<Self>, page: &Page, steps: i64) {
        let (low, high, change) = (*self.range.start(), *self.range.end(), steps * self.step);
        self.write(page, Rc::new(move |now| now.map_or(low.max(0), |now| (now + change).clamp(low, high)).to_string()));
    }

    fn stepper(self: &Rc<Self>, page: &Page, steps: i64) -> Html {
        let (field, nudged) = (self.clone(), page.clone());
        let (sign, verb) = if steps > 0 { ("+", "Raise") } else { ("−", "Lower") };
        html! {
            // The arrow keys do the same, so these stay out of the tab order.
            <button
                type="button"
                tabindex="-1"
                aria-label={format!("{verb} {}", self.label)}
                disabled={page.is_locked(&self.key)}
                onclick={move |_| field.nudge(&nudged, steps)}
            >
                { sign }
            </button>
        }
    }

    fn input(self: &Rc<Self>, page: &Page) -> Html {
        let (field, keyed) = (self.clone(), page.clone());
        let onkeydown = move |event: KeyboardEvent| {
            let steps = match event.key().as_str() {
                "ArrowUp" => 1,
                "ArrowDown" => -1,
                "PageUp" => 10,
                "PageDown" => -10,
                _ => return,
            };
            event.prevent_default();
            field.nudge(&keyed, if event.shift_key() { 10 * steps } else { steps });
        };
        let (field, typing) = (self.clone(), page.clone());
        let oninput = move |event: InputEvent| {
            let typed = browser::value_of(&event);
            field.write(&typing, Rc::new(move |_| typed.clone()));
        };
        let (key, leaving) = (self.key.clone(), page.clone());
        let onblur = move |_| {
            if leaving.params().typed(&key) == Some("") && leaving.error(&key).is_none() {
                let key = key.clone();
                leaving.edit("", move |params| params.remove(&key));
            }
        };
        let default = self.default.map(|default| default.to_string());
        let is_bad = page.error(&self.key).is_some();
        html! {
            <input
                id={self.edited_key.clone()}
                type="text"
                role="spinbutton"
                inputmode={(*self.range.start() >= 0).then_some("numeric")}
                autocomplete="off"
                value={page.params().typed(&self.key).map(str::to_owned).or(default.clone()).unwrap_or_default()}
                placeholder={default.or(self.key.ends_with("to-hit").then(|| "auto".to_owned()))}
                disabled={page.is_locked(&self.key)}
                aria-valuenow={self.read(page.get(&self.key)).map(|now| now.to_string())}
                aria-valuemin={self.range.start().to_string()}
                aria-valuemax={self.range.end().to_string()}
                aria-invalid={is_bad.then_some("true")}
                aria-describedby={is_bad.then(|| format!("{}-error", self.edited_key))}
                onfocus={|event: FocusEvent| browser::select_text(&event)}
                {oninput}
                {onkeydown}
                {onblur}
            />
        }
    }

    pub fn view(self, page: &Page) -> Html {
        let field = Rc::new(self);
        let is_changed =
            field.is_override && page.get(&field.key).is_some_and(|typed| field.read(Some(typed)) != field.default);
        let mut control =
            vec![group("div", "stepper", vec![field.stepper(page, -1), field.input(page), field.stepper(page, 1)])];
        if is_changed && !page.is_locked(&field.key) {
            let back_to = field.default.map(|default| format!(", back to {default}")).unwrap_or_default();
            control.push(icon_button(
                Icon::Undo,
                &format!("Undo {}{back_to}", field.label),
                Some(page.on_click_put(&field.key, "")),
            ));
        }
        labelled(page, &field.key, &field.edited_key, &field.label, if is_changed { "changed" } else { "" }, control)
    }
}
