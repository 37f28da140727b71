//! A button that opens the browser's dialog for files.

use crate::env::sending_some;
use web_sys::{File, HtmlElement, HtmlInputElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: AttrValue,
    pub label: AttrValue,
    #[prop_or_default]
    pub is_folder: bool,
    #[prop_or_default]
    pub class: Classes,
    /// It is called with at least one file.
    pub on_pick: Callback<Vec<File>>,
}

/// Opens the browser's dialog for files.
#[component]
pub fn FileButton(Props { id, label, is_folder, class, on_pick }: &Props) -> Html {
    let input = use_node_ref();
    let onchange = sending_some(on_pick, |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        let list = input.files()?;
        let files: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        // The same file may be picked again, after it has been written anew.
        input.set_value("");
        (!files.is_empty()).then_some(files)
    });
    html! {
        <>
            <input
                ref={&input}
                {id}
                type="file"
                hidden=true
                multiple={!is_folder}
                webkitdirectory={*is_folder}
                {onchange}
            />
            <button
                type="button"
                class={class.clone()}
                onclick={move |_| input.cast().iter().for_each(HtmlElement::click)}
            >
                { label }
            </button>
        </>
    }
}
