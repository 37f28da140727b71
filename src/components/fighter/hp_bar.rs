//! A bar that shows a unit's HP, and can be dragged.

use crate::browser;
use crate::components::charts::bar;
use crate::words::format::decimal;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub hp: f64,
    pub max_hp: f64,
    /// With this, the bar is a slider that has this name and sends the new HP.
    #[prop_or_default]
    pub on_drag: Option<(AttrValue, Callback<i64>)>,
}

#[component]
pub fn HpBar(Props { hp, max_hp, on_drag }: &Props) -> Html {
    html! {
        <div class="hp-bar">
            { bar(&[("side", 0.0, hp / max_hp)]) }
            if let Some((label, on_drag)) = on_drag {
                // It runs from 0, so that the handle sits at the end of the bar. The field beside it serves the
                // keyboard.
                <input
                    type="range"
                    tabindex="-1"
                    aria-label={label}
                    min="0"
                    max={decimal(*max_hp, 0)}
                    value={decimal(*hp, 0)}
                    oninput={on_drag.reform(|event: InputEvent| browser::value_of(&event).parse().unwrap_or(1).max(1))}
                />
            }
        </div>
    }
}
