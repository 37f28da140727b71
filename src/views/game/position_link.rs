//! The board as a link, and the Share panel for it.

use super::actions::GameAction;
use super::context::{GameContext, use_answer, use_game_context};
use super::map::middle_of_fighting;
use super::summary::{best_kill, report};
use super::threats::{Threats, use_threats};
use crate::components::controls::Checkbox;
use crate::components::share::{SharePanel, Sharing};
use crate::edits::Action;
use skirmish_notation::state::{BoardLink, LeftOut, LinkedLimits};
use skirmish_session::{Command, Hex, LinkOf, PositionAfter};
use skirmish_text::t;
use yew::prelude::*;

/// How far a small board runs from its middle, across and down.
const SMALL: [i32; 2] = [7, 5];

#[derive(PartialEq, Properties)]
struct PanelProps {
    sharing: Sharing,
    /// The kills and dangers of the whole board. They are absent for a small board, which needs a search of its own.
    threats: Option<Threats>,
    is_ready: bool,
}

#[component]
fn Panel(&PanelProps { ref sharing, ref threats, is_ready }: &PanelProps) -> Html {
    let (context, own) = (use_game_context(), use_threats(threats.is_none() && is_ready));
    let threats = threats.as_ref().unwrap_or(&own);
    let report = (is_ready && threats.is_done).then(|| report(&context, threats));
    html! { <SharePanel sharing={sharing.clone()} {report} /> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub picked: Option<Hex>,
    #[prop_or_default]
    pub limits: LinkedLimits,
    pub threats: Threats,
    /// A board that is hidden leaves the link to whatever is shown in its place.
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
    pub send: Callback<Action>,
}

/// Tells the app in advance what a link would hold, since a browser lets a click copy only what is ready.
#[component]
pub fn PositionLink(&Props { picked, ref limits, ref threats, is_shown, ref sharing, ref send }: &Props) -> Html {
    let (context, wants_small) = (use_game_context(), use_state_eq(|| false));
    let lang = context.lang;
    let whole = use_answer(Some(LinkOf(None)));
    let is_small = *wants_small && sharing.is_some() || whole.error.is_some();
    let best_kill = || best_kill(&context, threats);
    let middle =
        is_small.then(|| picked.or_else(best_kill).or_else(|| middle_of_fighting(&context)).unwrap_or_default());
    let corners = middle.map(|Hex { x, y }| [-1, 1].map(|way| Hex { x: x + way * SMALL[0], y: y + way * SMALL[1] }));
    let small = use_answer(corners.map(|corners| LinkOf(Some(corners))));
    let (answer, send) = (if is_small { &small } else { &whole }, send.clone());
    let held = (answer.is_current && is_shown, answer.last.clone(), picked, limits.clone(), is_small);
    use_effect_with(held, move |&(is_current, ref position, picked, ref limits, is_small)| {
        let hex = picked.map(|hex| hex.to_string());
        let link =
            position.as_ref().map(|own| BoardLink { position: Some(own[..].into()), hex, limits: limits.clone() });
        let left_out =
            if link.is_none() { Some(LeftOut::Everything) } else { is_small.then_some(LeftOut::PartOfTheMap) };
        if is_current {
            send.emit(Action::edit(GameAction::Shown(link, left_out)));
        }
    });
    let crop = corners.filter(|_| sharing.is_some()).map(Command::Crop);
    let cropped = use_answer(crop.clone().map(PositionAfter)).current().cloned();
    let Some(sharing) = sharing.clone() else { return html! { <div hidden=true /> } };
    let is_ready = answer.is_current && (!is_small || cropped.is_some());
    let shared = match cropped {
        Some(position) => {
            GameContext { line: context.line.iter().cloned().chain(crop).collect(), position, ..context.clone() }
        }
        None => context.clone(),
    };
    let middle = middle.map(|hex| {
        t!(
            lang,
            "It keeps what lies around {hex}. Units outside that are left out, which can change kills and dangers.",
            hex
        )
    });
    html! {
        <div class="stack">
            <ContextProvider<GameContext> context={shared}>
                <Panel {sharing} threats={(!is_small).then(|| threats.clone())} {is_ready} />
            </ContextProvider<GameContext>>
            <div class="card stack" role="group" aria-label={t!(lang, "What is shared")}>
                <Checkbox
                    id="small-board"
                    label={t!(lang, "Share only a small board, for a guide or a puzzle")}
                    is_on={is_small}
                    disabled={whole.error.is_some()}
                    on_change={move |is_on| wants_small.set(is_on)}
                />
                <p class="note">
                    if context.moment.is_some() {
                        { t!(lang, "A link holds this moment as it is shown here.") }
                    } else {
                        { t!(lang, "A link holds the position as it is now, with only what your side sees.") }
                    }
                    { " " }
                    { middle }
                </p>
                if let Some(why) = answer.error.as_ref().or(whole.error.as_ref()) {
                    <p class="error">{ why.words(lang) }</p>
                }
            </div>
        </div>
    }
}
