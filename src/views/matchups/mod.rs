//! Many attackers against many defenders.

pub mod actions;
mod form;
mod heat_map;
mod ranking;
mod scores;
mod view;

use super::{BattleKind, Place};
use super::{FIGHT_LOCKS, Page};
use crate::components::odds::TableTask;
use crate::work::TaskCodec;
use skirmish_notation::state::Part;
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(MatchupsView = view::MatchupsView, in matchups);

const EXAMPLES: &[(&str, &str)] = &[
    (mark!("Loyalists and Northerners"), "view=matchups&attackers=Loyalists&defenders=Northerners"),
    (
        mark!("What beats the Undead?"),
        "view=matchups&attackers=Loyalists&defenders=Undead&metric=to-the-death&sort=-total",
    ),
    (mark!("Undead at night, in gold"), "view=matchups&attackers=Undead&defenders=Drakes&time=first-watch&metric=gold"),
    (mark!("A Mage against everyone"), "view=matchups&attacker=Mage&defenders=all"),
];

pub const PAGE: Page = Page {
    place: Place::Tab { kind: BattleKind::Wesnoth, name: mark!("Matchups"), purpose: mark!("who beats whom") },
    way_back: mark!("Back to the matchups"),
    replaced: mark!("Replaced your earlier matchups."),
    examples: EXAMPLES,
    locks: Some(FIGHT_LOCKS),
    parts: &[Part::Form, Part::Answer, Part::Setting, Part::Export],
    is_kept: false,
    draw: |shown| html! { <MatchupsView state={&shown.state.matchups} sharing={shown.sharing.clone()} /> },
};

pub fn tasks() -> Vec<TaskCodec> {
    vec![TaskCodec::of::<TableTask>()]
}
