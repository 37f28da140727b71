//! The editor of diagrams: its Undo, its bar of buttons, and the way to the analysis board and back.

use super::edits::{DiagramAction, Edits};
use super::starting::Starting;
use super::stored::StoredDiagram;
use super::workbench::Workbench;
use crate::components::controls::icon_button;
use crate::components::icons::Icon;
use crate::components::share::Sharing;
use crate::edits::Action;
use crate::env::{sending, use_env};
use crate::views::game::actions::GameAction;
use crate::views::game::board::Board;
use crate::views::game::context::GameContext;
use crate::work::Running;
use skirmish_notation::state::{BoardLink, LeftOut};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

/// Has the game work out the waiting changes, one at a time.
#[hook]
fn use_waiting_changes(edits: &Edits, act: &Callback<DiagramAction>) {
    let (change, act) = (edits.waiting.first().cloned(), act.clone());
    let before = edits.step().map(|step| step.boards.clone());
    use_effect_with((edits.settled, change.is_some()), move |&(settled, _)| {
        let running = change.map(|change| {
            Running::start(Box::pin(async move {
                act.emit(DiagramAction::Changed(settled, change.apply(before.as_deref()).await.map(Rc::new)));
            }))
        });
        move || drop(running)
    });
}

/// Stores the diagram whenever it changes. Gives whether the browser took it.
#[hook]
fn use_storage(edits: &Edits, address: &Option<Rc<str>>) -> bool {
    let (is_kept, address) = (use_state_eq(|| true), address.clone());
    let tell = is_kept.setter();
    use_effect_with(edits.step().map(|step| (step.stored(), step.is_edited)), move |latest| {
        if let Some((diagram, is_edited)) = latest {
            // One that the author has only looked at would crowd the list.
            let is_safe = !*is_edited && !diagram.is_listed() || diagram.keep();
            tell.set(diagram.keep_open(address.as_deref()) && is_safe);
        }
    });
    *is_kept
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Rc<StoredDiagram>,
    /// The position in the page's address.
    pub address: Option<Rc<str>>,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
    pub on_close: Callback<MouseEvent>,
}

#[component]
pub fn Editor(&Props { ref start, ref address, is_shown, ref sharing, ref on_close }: &Props) -> Html {
    let (env, edits) = (use_env(), use_reducer(|| Edits::opening(start.clone())));
    let (lang, act) = (env.lang, use_callback(edits.dispatcher(), |action, edits| edits.dispatch(action)));
    let (analysing, starting) = (use_state_eq(|| false), use_state_eq(|| false));
    use_waiting_changes(&edits, &act);
    let (is_kept, send) = (use_storage(&edits, address), env.send.clone());
    // The shared link is cleared until the diagram opens, or else Share would give the game behind it.
    use_effect_with((), move |()| send.emit(Action::edit(GameAction::Shown(None, Some(LeftOut::Everything)))));

    let (is_analysing, is_starting, is_busy) = (*analysing, *starting, !edits.waiting.is_empty());
    let (started, analysed) = (starting.setter(), analysing.setter());
    let on_start = act.reform(move |change| {
        started.set(false);
        analysed.set(false);
        DiagramAction::Change(change)
    });
    let content = edits.step().map(|step| {
        let (drawing, cropped) = (step.cropped_drawing(), &step.boards.cropped);
        let (drawing, caption) = (drawing.spelt_shapes(), Some(drawing.caption.clone()));
        html! {
            <ContextProvider<GameContext> context={cropped.clone()}>
                <div class="stack" hidden={!is_analysing}>
                    if is_analysing {
                        <Board
                            key={Rc::as_ptr(&step.boards).addr()}
                            title={t!(lang, "Diagram")}
                            link={BoardLink { drawing, caption, ..BoardLink::default() }}
                            is_link=true
                            {is_shown}
                            send={&env.send}
                            sharing={sharing.clone()}
                        />
                    }
                </div>
                <div class="stack" hidden={is_analysing}>
                    <Workbench
                        step={step.clone()}
                        can_go={[edits.can_undo(), edits.can_redo()]}
                        refusal={edits.refusal.clone()}
                        {is_busy}
                        is_shown={is_shown && !is_analysing}
                        sharing={sharing.clone().filter(|_| !is_analysing)}
                        act={&act}
                    />
                </div>
            </ContextProvider<GameContext>>
        }
    });
    let has_board = content.is_some();
    html! {
        <div class="stack diagram" aria-busy={is_busy.to_string()}>
            <div class="row diagram-bar">
                <h2 class="heading">{ t!(lang, "Diagram") }</h2>
                <div class="row">
                    <button
                        type="button"
                        class="small"
                        aria-expanded={is_starting.to_string()}
                        onclick={move |_| starting.set(!is_starting)}
                    >
                        { Icon::Down.html() }
                        { t!(lang, "New or saved") }
                    </button>
                    <button
                        type="button"
                        class="small"
                        disabled={!has_board}
                        onclick={move |_| analysing.set(!is_analysing)}
                    >
                        { if is_analysing { t!(lang, "Back to drawing") } else { t!(lang, "Analyse") } }
                    </button>
                    <button
                        type="button"
                        class="small primary"
                        disabled={!has_board}
                        aria-expanded={sharing.is_some().to_string()}
                        onclick={sending(&env.send, Action::ToggleShare)}
                    >
                        { t!(lang, "Export") }
                    </button>
                </div>
                { icon_button(Icon::Remove, t!(lang, "Close the diagram"), Some(on_close.clone())) }
            </div>
            <div class="stack">
                if is_starting { <Starting open={edits.step().map(|step| step.boards.begun)} {on_start} /> }
            </div>
            <div class="stack">
                if !is_kept {
                    <p class="notice" role="status">
                        { t!(lang, "This browser does not let Skirmish keep the diagram. Copy its link before you \
                            leave.") }
                    </p>
                }
            </div>
            <div class="stack">
                if let Some(content) = content {
                    { content }
                } else if let Some(why) = &edits.refusal {
                    <p class="notice" role="alert">{ why.words(lang) }</p>
                } else {
                    <p class="chunk-loading" role="status">{ t!(lang, "Opening…") }</p>
                }
            </div>
        </div>
    }
}
