use super::addon_list::AddonList;
use super::unit_list::UnitList;
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub dropped: Option<JsValue>,
    pub on_taken: Callback<()>,
}

#[component]
pub fn LibraryView(Props { dropped, on_taken }: &Props) -> Html {
    let root = use_node_ref();
    crate::lazy::use_late_styles(include_str!("../../styles/late/library.css"), &root);
    html! { <div ref={root} class="library columns-2"><AddonList dropped={dropped.clone()} {on_taken} /><UnitList /></div> }
}
