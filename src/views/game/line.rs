//! The bar under the map: the line in view, Undo and Redo, and the way to the other lines.

use super::change::describe;
use super::line_list::LineList;
use super::play::{Play, PlayAction};
use super::stored_lines::StoredLines;
use crate::components::controls::{icon_button, unfold_button};
use crate::components::icons::Icon;
use crate::env::{sending, use_env};
use skirmish_text::t;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Play,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn Line(Props { state, play }: &Props) -> Html {
    let (env, is_unfolded, is_kept) = (use_env(), use_state_eq(|| false), use_state_eq(|| true));
    let (lang, lines, now) = (env.lang, &state.lines, state.now);
    let (is_widget, tell, is_first_drawing) = (env.is_widget, is_kept.setter(), use_mut_ref(|| true));
    // A widget leaves the storage alone, since it is its host's.
    use_effect_with((lines.clone(), now, state.limits.clone()), move |(lines, now, limits)| {
        if !is_first_drawing.replace(false) && !is_widget {
            tell.set(StoredLines::keep(lines, *now, limits.clone()));
        }
    });
    let (count, path) = (lines.ends().len(), lines.path_to(lines.end_after(now)));
    html! {
        <div class="card tried-lines" hidden={count == 0 && state.removed.is_none()}>
            if count > 0 {
                <div class="tried" role="group" aria-label={t!(lang, "The line being tried")}>
                    { icon_button(Icon::Undo, t!(lang, "Undo"), (now > 0).then(|| sending(play, PlayAction::Undo))) }
                    <span class="redo">
                        { icon_button(
                            Icon::Undo,
                            t!(lang, "Redo"),
                            lines.next(now).map(|_| sending(play, PlayAction::Redo)),
                        ) }
                    </span>
                    <div class="steps-taken">
                        <ol class="chips">
                            for point in path {
                                <li>
                                    <button
                                        type="button"
                                        aria-pressed={(point == now).to_string()}
                                        class={(point > now).then_some("undone")}
                                        onclick={sending(play, PlayAction::GoTo(point))}
                                    >
                                        { describe(lines, point, lang) }
                                    </button>
                                </li>
                            }
                        </ol>
                    </div>
                    { unfold_button(t!(lang, "{n} line" | "{n} lines", n = count), &is_unfolded) }
                </div>
                if *is_unfolded { <LineList {lines} {now} is_kept={*is_kept} {play} /> }
            }
            if state.removed.is_some() {
                <p class="note removed" role="status">
                    { t!(lang, "Removed the line.") }
                    { " " }
                    <button type="button" class="link" onclick={sending(play, PlayAction::PutLineBack)}>
                        { t!(lang, "Put it back") }
                    </button>
                </p>
            }
        </div>
    }
}
