use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Swords,
    Swap,
    Theme,
    Up,
    Down,
    Copy,
    Remove,
    Undo,
    Grip,
}

pub fn icon(icon: Icon) -> Html {
    let path = match icon {
        Icon::Swords => "M4 4l15 15M20 4L5 19M14 19l5-5M10 19l-5-5",
        Icon::Swap => "M4 8h15l-4-4M20 16H5l4 4",
        Icon::Theme => "M12 4a8 8 0 1 0 8 9a6.5 6.5 0 0 1-8-9z",
        Icon::Up => "M6 15l6-6l6 6",
        Icon::Down => "M6 9l6 6l6-6",
        Icon::Copy => "M9 9h11v11H9zM5 15H4V4h11v1",
        Icon::Remove => "M6 6l12 12M18 6L6 18",
        Icon::Undo => "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
        Icon::Grip => "M5 7h14M5 12h14M5 17h14",
    };
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}

pub fn button(label: &str, class: &str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class={class.to_owned()} {onclick}>{ label.to_owned() }</button> }
}

/// Without a callback it is disabled.
pub fn icon_button(picture: Icon, label: &str, onclick: Option<Callback<MouseEvent>>) -> Html {
    let label = AttrValue::from(label.to_owned());
    html! {
        <button type="button" class="icon-only" aria-label={&label} title={&label} disabled={onclick.is_none()} {onclick}>
            { icon(picture) }
        </button>
    }
}
