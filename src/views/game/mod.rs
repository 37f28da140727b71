//! A saved game as a board. The game itself lives in `game.js`, which this view asks through a connection.

pub mod actions;
mod advancements;
mod advice;
mod army;
mod art;
mod attack;
mod attacks;
mod board;
mod card;
mod change;
mod colors;
mod connection;
mod context;
mod diagram;
mod files;
mod headline;
mod limits;
mod line;
mod line_list;
mod links;
mod luck;
mod map;
mod naming;
mod opening;
mod panel;
mod panel_focus;
mod picking;
mod plan;
mod plan_request;
mod play;
mod position_link;
mod puzzle;
mod replay;
mod review;
mod rolled_attack;
mod steady;
mod stored_lines;
mod summary;
mod threats;
mod tree;
mod undo_keys;
mod unit_list;
mod view;
mod viewer;
mod what_if;

use super::Page;
use super::{BattleKind, Place};
use crate::work::TaskCodec;
use skirmish_notation::state::{Part, View};
use skirmish_text::mark;
use yew::html;

crate::loading::chunks::component!(GameView = view::GameView, in game);

pub const PAGE: Page = Page {
    place: Place::Tab { kind: BattleKind::Wesnoth, name: mark!("Open my save"), purpose: mark!("plan a real turn") },
    way_back: mark!("Back to the board"),
    locks: Some(&[("hold-back", mark!("held-back units"))]),
    parts: &[Part::Answer, Part::Plan, Part::Units, Part::Chart, Part::Working, Part::WhatIf],
    // The board keeps its tried line and its place on the map.
    is_kept: true,
    draw: |shown| {
        html! {
            <GameView
                link={shown.state.game.opened.clone()}
                shown={shown.state.game.shown.clone()}
                file={shown.save.clone()}
                files={shown.saves.to_vec()}
                on_give={shown.on_give}
                is_shown={shown.state.view == View::Game}
                sharing={shown.sharing.clone()}
            />
        }
    },
    ..Page::PLAIN
};

pub fn tasks() -> Vec<TaskCodec> {
    Vec::new()
}
