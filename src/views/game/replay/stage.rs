//! One moment: the players, the map and the controls, and beside them what has just happened.

use super::chat::Chat;
use super::fight::PlayedFight;
use super::happening::{marks, sentence};
use super::players::players;
use crate::env::{sending_some, use_env};
use crate::views::game::colors::use_color_properties;
use crate::views::game::context::use_game_context;
use crate::views::game::map::HexMap;
use skirmish_notation::state::Part;
use skirmish_session::{Action, Hex, Scene, Timeline};
use skirmish_text::{Word, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub scene: Rc<Scene>,
    pub is_shown: bool,
    pub is_playing: bool,
    pub controls: Html,
    /// It is given the hex of a unit that the user has picked.
    pub on_pick: Callback<Hex>,
}

#[component]
pub fn Stage(&Props { ref timeline, ref scene, is_shown, is_playing, ref controls, ref on_pick }: &Props) -> Html {
    let (env, context, root) = (use_env(), use_game_context(), use_node_ref());
    let fight = if let Action::Fight(fight) = &scene.action { Some(fight) } else { None };
    let [acting, other] = fight.map_or([context.position.playing; 2], |fight| fight.sides);
    use_color_properties(&root, vec![("--ours", acting), ("--theirs", other)]);
    let position = scene.position.clone();
    let on_pick = sending_some(on_pick, move |hex: Option<Hex>| hex.filter(|&hex| position.at(hex).is_some()));
    html! {
        <div ref={root} class="board sided" data-moment={scene.moment.number.to_string()}>
            <div class="stack left">
                { players(timeline, scene, &context) }
                <HexMap marks={marks(scene)} badges={Rc::new(Vec::new())} {is_shown} starts_wide=true {on_pick} />
                { controls.clone() }
            </div>
            <div class="stack side" tabindex="0" role="group" aria-label={t!(env.lang, "What happens")}>
                <p
                    class="card heading happening"
                    hidden={!env.shows(Part::Answer)}
                    data-part={Part::Answer.id()}
                    aria-live={if is_playing { "off" } else { "polite" }}
                >
                    { sentence(scene, &context).html() }
                </p>
                <PlayedFight {scene} />
                <div hidden={scene.chat.is_empty()}><Chat {scene} /></div>
            </div>
        </div>
    }
}
