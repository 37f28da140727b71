use super::actions::GameAction;
use super::army::ArmyList;
use super::board::Board;
use super::context::GameContext;
use super::diagram::use_diagram;
use super::files::FileBar;
use super::luck::Luck;
use super::opening::{Game, Origin, Refusal, use_open_game};
use super::puzzle::PuzzleView;
use super::replay::Replay;
use super::review::TotalsView;
use super::viewer::WhoseView;
use crate::browser::files::Given;
use crate::components::controls::{Fold, caveats, icon_button};
use crate::components::icons::Icon;
use crate::components::share::Sharing;
use crate::edits::Action;
use crate::env::{sending, use_env};
use crate::library::addon_changes;
use skirmish_notation::state::{BoardLink, LeftOut, Part, View};
use skirmish_text::{Locale, Named, t};
use std::cell::Cell;
use std::rc::Rc;
use web_sys::File;
use yew::prelude::*;

const STYLES: &str = concat!(
    include_str!("../../../styles/late/game.css"),
    include_str!("../../../styles/late/advice.css"),
    include_str!("../../../styles/late/map.css"),
    include_str!("../../../styles/late/diagram.css"),
    include_str!("../../../styles/late/replay.css"),
    include_str!("../../../styles/late/review.css"),
    include_str!("../../../styles/late/puzzle.css")
);

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub link: BoardLink,
    /// A link to what is on the board now, which a diagram can start from.
    pub shown: Option<BoardLink>,
    /// The last save that the user gave the page, and when.
    pub file: Option<(File, f64)>,
    /// The saves that the user last gave together.
    pub files: Vec<File>,
    pub on_give: Callback<Vec<Given>>,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
}

fn title(game: &Game, lang: Locale) -> String {
    let overview = &game.context.overview;
    let source = match &game.origin {
        Origin::File(file) => skirmish_text::shorten(&file.name(), 80),
        Origin::Link(_) => t!(lang, "A shared position").to_owned(),
        _ => t!(lang, "An example").to_owned(),
    };
    overview
        .campaign
        .iter()
        .fold(source, |source, campaign| format!("{source} · {}", lang.name(Named::Campaign, campaign)))
}

fn nothing_to_share(sharing: &Sharing, lang: Locale) -> Html {
    html! {
        <div class="card row spread" role="group" aria-label={t!(lang, "Share")}>
            <p>{ t!(lang, "A link can hold only a position, and this file has none. Send the file itself.") }</p>
            { icon_button(Icon::Remove, t!(lang, "Close Share"), Some(sending(&sharing.on_close, ()))) }
        </div>
    }
}

/// What to open: whichever of the link, the dropped file and the user's choice changed last.
#[hook]
fn use_wanted(link: &BoardLink, file: &Option<(File, f64)>) -> (Rc<Origin>, Callback<Origin>) {
    let (wanted, redraw) = (use_mut_ref(|| Rc::new(Origin::Usual)), use_force_update());
    use_memo(link.position.clone(), |position| {
        let was_link = matches!(**wanted.borrow(), Origin::Link(_));
        let origin = position.clone().map(Origin::Link).or(was_link.then_some(Origin::Usual));
        origin.map(|origin| wanted.replace(Rc::new(origin)))
    });
    use_memo(file.clone(), |file| file.clone().map(|(file, _)| wanted.replace(Rc::new(Origin::File(file)))));
    let chosen = wanted.clone();
    let on_open = use_callback((), move |origin, ()| {
        chosen.replace(Rc::new(origin));
        redraw.force_update();
    });
    let wanted = wanted.borrow().clone();
    (wanted, on_open)
}

#[component]
pub fn GameView(Props { link, shown, file, files, on_give, is_shown, sharing }: &Props) -> Html {
    let (env, root) = (use_env(), use_node_ref());
    let (lang, send) = (env.lang, &env.send);
    crate::loading::chunks::use_late_styles(STYLES, &root);
    let diagram = use_diagram(link, shown, file, *is_shown, sharing);
    // The editor of diagrams takes the place of the game, which stays as it is behind it.
    let is_drawing = diagram.editor.is_some();
    let (is_shown, sharing) = (&(*is_shown && !is_drawing), &sharing.clone().filter(|_| !is_drawing));
    let (wanted, on_open) = use_wanted(link, file);
    let on_leave_link = sending(send, Action::edit(GameAction::LeaveLink));
    let open_state = use_open_game(&wanted, link.position.clone(), on_leave_link, env.is_widget);
    // After a file has failed to open, the link's board stays only for as long as the address holds it.
    let is_link_shown = open_state.game.as_ref().is_some_and(|game| matches!(game.origin, Origin::Link(_)));
    let (is_stale, leave) = (is_link_shown && link.position.is_none() && open_state.error.is_some(), on_open.clone());
    let has_file_failed = matches!(*wanted, Origin::File(_)) && !open_state.is_opening;
    use_effect_with(link.position.clone(), move |_| {
        if is_stale && has_file_failed {
            leave.emit(Origin::Usual);
        }
    });
    let lacking = open_state
        .game
        .as_ref()
        .filter(|game| game.context.overview.lacks_addon && matches!(game.origin, Origin::File(_)));
    // A save that has come along with the add-on goes first.
    let is_wanted = |origin: &Origin| *wanted == Origin::Usual || *wanted == *origin;
    let (again, reopen) = (lacking.map(|game| game.origin.clone()).filter(is_wanted), on_open.clone());
    let tried_with = use_mut_ref(addon_changes);
    use_effect_with((*is_shown, addon_changes()), move |&(is_shown, _)| {
        if is_shown && tried_with.replace(addon_changes()) != addon_changes() {
            again.into_iter().for_each(|origin| reopen.emit(origin));
        }
    });
    let toggled = use_state(Vec::<Part>::new);
    let toggling = toggled.clone();
    let on_toggle = Callback::from(move |part| {
        let others = toggling.iter().copied().filter(|own| *own != part);
        toggling.set(others.chain((!toggling.contains(&part)).then_some(part)).collect());
    });
    let overview = open_state.game.as_ref().map(|game| &game.context.overview);
    let (has_map, has_history) = overview.map_or((false, false), |own| (own.map.is_some(), own.has_history));
    // A save shows its history only when asked to, and each new one starts on its position again.
    let (watched, redraw) = (use_memo(overview.map(Rc::as_ptr), |_| Cell::new(false)), use_force_update());
    let (is_watching, tell) = (has_history && (watched.get() || !has_map), send.clone());
    let on_watch = Callback::from(move |_| {
        watched.set(!is_watching);
        redraw.force_update();
    });
    use_effect_with(has_map || has_history || is_drawing, move |&has_board| {
        if !has_board {
            tell.emit(Action::edit(GameAction::Shown(None, Some(LeftOut::Everything))));
        }
    });

    let of_game = |game: &Game| {
        let (overview, is_link) = (&game.context.overview, matches!(game.origin, Origin::Link(_)));
        // Without a map, these are all that a file has to show.
        let is_open = |part, is_main: bool| toggled.contains(&part) != (is_main && !has_map);
        html! {
            <ContextProvider<GameContext> context={game.context.clone()}>
                if !game.players.is_empty() {
                    <WhoseView
                        origin={game.origin.clone()}
                        players={game.players.clone()}
                        viewer={overview.viewer}
                        on_open={&on_open}
                    />
                }
                <div class="stack" hidden={!is_watching}>
                    if is_watching {
                        <Replay
                            key={Rc::as_ptr(overview).addr()}
                            title={title(game, lang)}
                            {is_link}
                            is_shown={*is_shown}
                            {send}
                            sharing={sharing.clone()}
                        />
                    }
                </div>
                if let Some(goal) = link.puzzle.filter(|_| has_map) {
                    <div class="stack" hidden={is_watching}>
                        <PuzzleView
                            key={Rc::as_ptr(overview).addr()}
                            {goal}
                            link={if is_link { link.clone() } else { BoardLink::default() }}
                            is_shown={*is_shown && !is_watching}
                            sharing={sharing.clone().filter(|_| !is_watching)}
                        />
                    </div>
                } else if has_map {
                    <div class="stack" hidden={is_watching}>
                        <Board
                            key={Rc::as_ptr(overview).addr()}
                            title={title(game, lang)}
                            link={if is_link { link.clone() } else { BoardLink::default() }}
                            {is_link}
                            is_shown={*is_shown && !is_watching}
                            {send}
                            sharing={sharing.clone().filter(|_| !is_watching)}
                        />
                    </div>
                } else if !has_history {
                    if let Some(sharing) = sharing { { nothing_to_share(sharing, lang) } }
                    <div class="card stack">
                        <h2 class="lead">{ title(game, lang) }</h2>
                        <p>
                            if overview.is_replay {
                                { t!(lang, "This game cannot be followed.") }
                            } else {
                                { t!(lang, "A save from the start of a scenario holds no map, only your army.") }
                            }
                        </p>
                        { caveats(&overview.notes, lang) }
                    </div>
                }
                if !has_map && overview.has_recall_list && !env.is_widget {
                    <Fold
                        part={Part::Army}
                        title={t!(lang, "Your army")}
                        hint={t!(lang, "take a unit to another view")}
                        content={is_open(Part::Army, true).then(|| html! { <ArmyList /> })}
                        on_toggle={on_toggle.clone()}
                    />
                }
                if !is_link && !env.is_widget {
                    <Fold
                        part={Part::Luck}
                        title={t!(lang, "Luck")}
                        hint={t!(lang, "hits against expected hits")}
                        content={is_open(Part::Luck, overview.is_replay && !has_history).then(|| html! { <Luck /> })}
                        on_toggle={on_toggle.clone()}
                    />
                }
            </ContextProvider<GameContext>>
        }
    };
    html! {
        <div
            ref={root}
            class={classes!("game", "stack", is_drawing.then_some("drawing"))}
            aria-busy={open_state.is_opening.to_string()}
        >
            <div class="diagram-holder">{ diagram.editor }</div>
            if env.can_start_over() {
                <FileBar open_state={open_state.clone()} on_open={&on_open} {on_give} draw_button={diagram.button}>
                    <button type="button" class="small" hidden={!has_map || !has_history} onclick={on_watch}>
                        if is_watching {
                            { t!(lang, "Back to the saved position") }
                        } else {
                            { t!(lang, "Watch the game so far") }
                        }
                    </button>
                </FileBar>
            }
            if let Some(words) = open_state.error.as_ref().and_then(|error| error.words(lang)) {
                <p class="notice" role="alert">{ words }</p>
            }
            <TotalsView files={files.clone()} />
            if lacking.is_some() {
                <button type="button" class="primary" onclick={sending(send, Action::Show(View::Library))}>
                    { t!(lang, "Add the add-on that this save needs") }
                </button>
            }
            if open_state.is_opening {
                <p class={classes!("opening", open_state.game.is_none().then_some("first"))} role="status">
                    { t!(lang, "Opening…") }
                </p>
            }
            if let Some(Refusal::WhoseView(origin, players)) = open_state.error.clone() {
                <WhoseView {origin} {players} on_open={&on_open} />
            } else if let Some(game) = &open_state.game {
                { of_game(game) }
            }
        </div>
    }
}
