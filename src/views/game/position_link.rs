//! The board as a link, and the Share panel for it.

use super::actions::GameAction;
use super::context::{GameContext, use_answer, use_game_context};
use super::map::{Badge, MapPicture, Marks, middle_of_fighting};
use super::puzzle::{SharedPuzzle, goal_sentence, use_shared_puzzle};
use super::summary::{best_kill, report, situation};
use super::threats::{Threats, use_threats};
use crate::components::controls::Checkbox;
use crate::components::share::{Report, SharePanel, Sharing};
use crate::edits::Action;
use crate::env::use_env;
use skirmish_notation::export::Table;
use skirmish_notation::state::{BoardLink, LeftOut, LinkedLimits, Part, Puzzle};
use skirmish_session::{Command, Hex, LinkOf, PositionAfter, is_between};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

/// How far a small board runs from its middle, across and down.
const SMALL: [i32; 2] = [7, 5];

#[derive(PartialEq, Properties)]
struct PanelProps {
    sharing: Sharing,
    /// The kills and dangers of the whole board. They are absent for a small board, which needs a search of its own.
    threats: Option<Threats>,
    is_ready: bool,
    /// The map as it is on the page. Its caption is empty unless the board's own sentence would not fit it.
    map: MapPicture,
    puzzle: Option<Puzzle>,
}

/// The map as a picture of the shared board, with a caption that explains what is on it.
fn picture(mut map: MapPicture, sentence: &str, goal: &str, context: &GameContext, threats: &Threats) -> MapPicture {
    let lang = context.lang;
    if let Some(corners) = map.crop {
        // A small board has chances of its own, and no plan that needs a hex outside it.
        map.badges = map.badges.iter().filter_map(|&(hex, _)| Some((hex, threats.at(hex)?))).collect::<Vec<_>>().into();
        let mut hexes = map.marks.arrows.iter().flat_map(|own| [own.from, own.via].into_iter().chain(own.target));
        if !hexes.all(|hex| is_between(hex, corners)) {
            map.marks.arrows.clear();
        }
        map.marks.dangers.clear();
    }
    let usual = map.marks.usual_defense().map(|defense| lang.percent(defense));
    let usual = usual.map(|defense| t!(lang, "Defense on unmarked hexes: {defense}", defense));
    let steps = (!map.marks.arrows.is_empty()).then(|| t!(lang, "The numbers give the order of play.").to_owned());
    let caption = match &map.marks.drawing {
        Some(drawing) => lang.sentences([drawing.caption.clone(), goal.to_owned()]),
        None if map.caption.is_empty() => sentence.to_owned(),
        None => map.caption,
    };
    MapPicture {
        caption: lang.sentences([caption].into_iter().chain(steps).chain(usual)),
        context: context.clone(),
        ..map
    }
}

#[component]
fn Panel(&PanelProps { ref sharing, ref threats, is_ready, ref map, puzzle }: &PanelProps) -> Html {
    let has_chances = use_env().shows(Part::Plan) && puzzle.is_none();
    let (context, own) = (use_game_context(), use_threats(threats.is_none() && is_ready && has_chances));
    let threats = threats.as_ref().unwrap_or(&own);
    let report = (is_ready && threats.is_done).then(|| {
        let (sentence, table) = report(&context, threats);
        let goal = puzzle.map(|own| goal_sentence(own, &context)).unwrap_or_default();
        let authors = map.marks.drawing.as_ref().map(|drawing| drawing.caption.clone()).unwrap_or_default();
        let sentence = context.lang.sentences([authors, sentence, goal.clone()]);
        let caption = sentence.clone();
        let table = Callback::from(move |()| {
            // Headings alone make no table.
            let rows = Some(table.emit(()).rows).filter(|rows| rows.len() > 1).unwrap_or_default();
            Table { caption: caption.clone(), rows }
        });
        let map = picture(map.clone(), &sentence, &goal, &context, threats);
        Report { sentence, table, picture: Callback::from(move |()| map.shared()) }
    });
    let without_answer = has_chances.then(|| t!(context.lang, "{sentence}.", sentence = situation(&context)));
    html! { <SharePanel sharing={sharing.clone()} {report} {without_answer} /> }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// The goal, if the board is a puzzle already.
    #[prop_or_default]
    pub puzzle: Option<Puzzle>,
    #[prop_or_default]
    pub picked: Option<Hex>,
    #[prop_or_default]
    pub limits: LinkedLimits,
    pub threats: Threats,
    /// What is drawn on the map. A picture shows it all, and a link holds the author's drawing.
    pub marks: Marks,
    #[prop_or_default]
    pub badges: Rc<Vec<(Hex, Badge)>>,
    /// The words under a picture, in place of the kills and dangers.
    #[prop_or_default]
    pub caption: String,
    /// A board that is hidden leaves the link to whatever is shown in its place.
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
    pub send: Callback<Action>,
}

/// Shares the board as it is, or as a puzzle, which leaves out all that hints at the answer.
#[component]
pub fn PositionLink(props: &Props) -> Html {
    let (context, no_threats) = (use_game_context(), use_threats(false));
    let SharedPuzzle { puzzle, is_waiting, controls } = use_shared_puzzle(props.puzzle, props.sharing.is_some());
    let (context, board) = match puzzle {
        None => (context, Props { puzzle: None, is_shown: props.is_shown && !is_waiting, ..props.clone() }),
        Some((goal, seen)) => {
            let marks = Marks { drawing: props.marks.drawing.clone(), ..Marks::default() };
            let (picked, limits, badges, caption) = Default::default();
            let (puzzle, threats) = (Some(goal), no_threats);
            (seen, Props { puzzle, picked, limits, threats, marks, badges, caption, ..props.clone() })
        }
    };
    html! {
        <ContextProvider<GameContext> {context}>
            <SharedBoard {board} {controls} />
        </ContextProvider<GameContext>>
    }
}

#[derive(PartialEq, Properties)]
struct SharedProps {
    board: Props,
    /// The choice that makes it a puzzle.
    controls: Html,
}

/// Tells the app in advance what a link would hold, since a browser lets a click copy only what is ready.
#[component]
fn SharedBoard(SharedProps { board: props, controls }: &SharedProps) -> Html {
    let &Props { puzzle, picked, ref threats, ref marks, is_shown, ref sharing, ref send, .. } = props;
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
    let drawing = marks.drawing.as_ref().map(|own| corners.map_or(own.clone(), |corners| own.within(corners).into()));
    let link = answer.last.as_ref().map(|position| BoardLink {
        position: Some(position[..].into()),
        hex: picked.map(|hex| hex.to_string()),
        limits: props.limits.clone(),
        drawing: drawing.as_ref().and_then(|own| own.spelt_shapes()),
        caption: drawing.as_ref().map(|own| own.caption.clone()),
        puzzle,
    });
    use_effect_with((answer.is_current && is_shown, link, is_small), move |&(is_current, ref link, is_small)| {
        let left_out =
            if link.is_none() { Some(LeftOut::Everything) } else { is_small.then_some(LeftOut::PartOfTheMap) };
        if is_current {
            send.emit(Action::edit(GameAction::Shown(link.clone(), left_out)));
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
    let (marks, badges, caption) = (marks.clone(), props.badges.clone(), props.caption.clone());
    let map = MapPicture { context: context.clone(), marks, badges, crop: corners, caption };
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
                <Panel {sharing} threats={(!is_small).then(|| threats.clone())} {is_ready} {map} {puzzle} />
            </ContextProvider<GameContext>>
            <div class="card stack" role="group" aria-label={t!(lang, "What is shared")}>
                { controls.clone() }
                <Checkbox
                    id="small-board"
                    label={t!(lang, "Share only a small board, for a guide or a puzzle")}
                    is_on={is_small}
                    disabled={whole.error.is_some()}
                    on_change={move |is_on| wants_small.set(is_on)}
                />
                <p class="note">
                    if let Some(goal) = puzzle {
                        { goal_sentence(goal, &context) }
                    } else if context.moment.is_some() {
                        { t!(lang, "A link holds the board at this moment, with the units that are shown here.") }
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
