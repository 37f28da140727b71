//! The map that is being edited, with the tools beside it.

use super::edits::{DiagramAction, Step};
use super::options::ToolOptions;
use super::tools::{Tool, Tools, edit};
use super::unit_form::UnitForm;
use crate::browser;
use crate::components::controls::{Checkbox, Choice, Select, TextField, caveats, icon_button, picking};
use crate::components::icons::Icon;
use crate::components::share::Sharing;
use crate::env::{sending, sending_some, use_env};
use crate::views::game::context::GameContext;
use crate::views::game::map::{Dragging, HexMap, Marks};
use crate::views::game::position_link::PositionLink;
use crate::views::game::threats::use_threats;
use crate::views::game::undo_keys::undo_keys;
use crate::words::names::titled;
use skirmish_combat::rules::Time;
use skirmish_notation::state::Part;
use skirmish_session::{Edit, Hex};
use skirmish_text::{Locale, Message, Named, Word, t};
use std::rc::Rc;
use yew::prelude::*;

fn time_choice(step: &Step, act: &Callback<DiagramAction>, lang: Locale) -> Html {
    let (name, light) = &step.boards.whole.position.time;
    let times = Vec::from_iter(Time::CYCLE.iter().copied().chain([Time::Underground]));
    let current = times.iter().position(|time| time.id().eq_ignore_ascii_case(name) && time.light() == *light);
    let choices = times.iter().map(|time| Choice::new(time.id(), titled(Named::Time, time.id(), lang)));
    // A scenario may have times of its own.
    let own = current.is_none().then(|| Choice::new("own", name));
    html! {
        <Select
            id="diagram-time"
            label={t!(lang, "Time of day")}
            choices={choices.chain(own).collect::<Vec<_>>()}
            current={current.unwrap_or(times.len())}
            on_pick={picking(act, times.iter().map(|&time| edit(Edit::SetTime(time))))}
        />
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub step: Step,
    /// Whether there is something to undo, and something to redo.
    pub can_go: [bool; 2],
    pub refusal: Option<Message>,
    /// Whether the game has yet to work out a change.
    pub is_busy: bool,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
    pub act: Callback<DiagramAction>,
}

/// Its context is the cropped board, which is what the chances are for.
#[component]
pub fn Workbench(&Props { ref step, can_go, ref refusal, is_busy, is_shown, ref sharing, ref act }: &Props) -> Html {
    let (env, whole, wants_chances) = (use_env(), &step.boards.whole, use_state_eq(|| false));
    let first_tool = if whole.position.tokens.is_empty() { Tool::Terrain } else { Tool::Arrows };
    let tools = use_state_eq(|| Tools { tool: first_tool, ..Tools::default() });
    let on_tools = use_callback(tools.setter(), |next, tools| tools.set(next));
    let (held, setter) = (Tools::clone(&tools), tools.setter());
    use_effect_with(step.boards.begun, move |_| {
        let tool = if first_tool == Tool::Terrain { first_tool } else { held.tool };
        setter.set(Tools { tool, unit: None, anchor: None, ..held });
    });
    let (lang, has_plans) = (env.lang, env.shows(Part::Plan));
    let shows_chances = *wants_chances && has_plans;
    let threats = use_threats(has_plans && is_shown && (shows_chances || sharing.is_some()));
    let badges = if shows_chances { threats.badges.clone() } else { Rc::default() };

    // Gives a handler that uses the tool, and sends whatever that does to the diagram.
    fn using<T: 'static>(
        (tools, step, act): (UseStateHandle<Tools>, Step, Callback<DiagramAction>),
        work: impl Fn(&mut Tools, T, &Step) -> Option<DiagramAction> + 'static,
    ) -> Callback<T> {
        sending_some(&act, move |given| {
            let mut next = Tools::clone(&tools);
            let action = work(&mut next, given, &step);
            tools.set(next);
            action
        })
    }
    let known = || (tools.clone(), step.clone(), act.clone());
    let (held, now, _) = known();
    let dragging = Dragging {
        starts_on: Callback::from(move |hex| held.drags_from(hex, &now)),
        on_move: using(known(), |tools, hexes, _| {
            tools.drag = hexes;
            None
        }),
        on_end: using(known(), |tools, hexes: Vec<Hex>, step| tools.end_drag(&hexes, step)),
    };
    let on_move = using(known(), |tools, event: MouseEvent, _| {
        tools.anchor = tools.unit;
        browser::focus_soon(&event, ".diagram .board:not([hidden] *) .frame".to_owned());
        None
    });
    let is_explored = whole
        .overview
        .map
        .as_ref()
        .is_some_and(|map| map.explored == [Hex { x: 1, y: 1 }, Hex { x: map.size[0], y: map.size[1] }]);
    let token = tools.unit.and_then(|hex| whole.position.at(hex));
    let [undo, redo] = [(DiagramAction::Undo, can_go[0]), (DiagramAction::Redo, can_go[1])]
        .map(|(action, is_possible)| is_possible.then(|| sending(act, action)));
    html! {
        <div class="stack" onkeydown={undo_keys(act, [DiagramAction::Undo, DiagramAction::Redo])}>
            <PositionLink
                {threats}
                marks={Marks { drawing: Some(step.cropped_drawing()), ..Marks::default() }}
                badges={&badges}
                {is_shown}
                sharing={sharing.clone()}
                send={&env.send}
            />
            <div hidden={!shows_chances}>{ caveats(&whole.overview.notes, lang) }</div>
            <ContextProvider<GameContext> context={whole.clone()}>
                <div class="board">
                    <div class="stack left">
                        <div class="map-holder">
                            <HexMap
                                key={step.boards.begun}
                                marks={tools.marks(step)}
                                {badges}
                                {is_shown}
                                starts_wide={is_explored}
                                on_pick={using(known(), Tools::pick)}
                                {dragging}
                            />
                        </div>
                        <div class="card caption-bar">
                            { icon_button(Icon::Undo, t!(lang, "Undo"), undo) }
                            <span class="redo">{ icon_button(Icon::Undo, t!(lang, "Redo"), redo) }</span>
                            <TextField
                                id="diagram-caption"
                                label={t!(lang, "Caption")}
                                placeholder={t!(lang, "Caption")}
                                value={step.drawing.caption.clone()}
                                on_input={act.reform(DiagramAction::Caption)}
                            />
                        </div>
                        <div role="alert">
                            if let Some(why) = refusal { <p class="notice">{ why.words(lang) }</p> }
                        </div>
                    </div>
                    <div class="stack side" tabindex="-1" role="group" aria-label={t!(lang, "Tools")}>
                        <ToolOptions tools={Tools::clone(&tools)} step={step.clone()} {on_tools} {act} />
                        <div>
                            if let Some(token) = token {
                                <UnitForm key={token.hex.to_string()} token={token.clone()} {is_busy} {act} {on_move} />
                            }
                        </div>
                        <div class="card stack">
                            { time_choice(step, act, lang) }
                            <div hidden={!has_plans}>
                                <Checkbox
                                    id="diagram-chances"
                                    label={t!(lang, "Show the chance that each unit can be killed")}
                                    is_on={shows_chances}
                                    on_change={move |is_on| wants_chances.set(is_on)}
                                />
                            </div>
                        </div>
                        <p class="note hint-pick">
                            { t!(lang, "To move the map while you draw, drag with Shift or with two fingers.") }
                        </p>
                    </div>
                </div>
            </ContextProvider<GameContext>>
        </div>
    }
}
