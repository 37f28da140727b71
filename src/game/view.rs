use crate::share::Sharing;
use crate::store::Action;
use skirmish_notation::state::BoardLink;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub link: BoardLink,
    pub file: Option<web_sys::File>,
    pub is_shown: bool,
    pub send: Callback<Action>,
    pub sharing: Option<Sharing>,
}

#[component]
pub fn GameView(_: &Props) -> Html {
    let root = use_node_ref();
    crate::lazy::use_late_styles(include_str!("../../styles/late/game.css"), &root);
    html! { <div ref={root} class="game" /> }
}
