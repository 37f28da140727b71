use super::addon_list::AddonList;
use super::unit_list::UnitList;
use crate::browser::files::Given;
use crate::library::StorageWarning;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub on_give: Callback<Vec<Given>>,
}

#[component]
pub fn LibraryView(Props { on_give }: &Props) -> Html {
    let root = use_node_ref();
    crate::loading::chunks::use_late_styles(include_str!("../../../styles/late/library.css"), &root);
    html! {
        <div ref={root} class="library stack">
            <div class="columns-2"><AddonList {on_give} /><UnitList {on_give} /></div>
            <StorageWarning />
        </div>
    }
}
