//! All the lines that have been tried, with what each is worth.

use super::advice::{gold, value_of};
use super::change::describe;
use super::context::GameContext;
use super::play::{Lines, PlayAction};
use crate::browser;
use crate::components::controls::icon_button;
use crate::components::icons::Icon;
use crate::env::{sending, use_env};
use crate::work::{Later, Reporter, Work, use_work};
use skirmish_notation::state::Part;
use skirmish_session::Reply;
use skirmish_text::{Message, t};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// The value of each board that has been worked out, or why it has none.
type Values = Rc<RefCell<Vec<(GameContext, Reply<f64>)>>>;

/// Works out the values of some boards, one after the other, and adds them to those that are known. The first
/// board is the start.
#[derive(Clone)]
struct Valuing(Vec<GameContext>, Values);

impl PartialEq for Valuing {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Work for Valuing {
    type Context = ();
    type Output = ();
    type Error = Message;

    fn run(self, (): (), reporter: Reporter<Self>) -> Later<Reply<()>> {
        let Self(boards, known) = self;
        Box::pin(async move {
            for board in &boards {
                if known.borrow().iter().all(|(own, _)| own != board) {
                    let value = value_of(&boards[0], board).await;
                    known.borrow_mut().push((board.clone(), value));
                    reporter.found(());
                }
            }
            Ok(())
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lines: Rc<Lines>,
    pub now: usize,
    /// Whether the browser has stored the lines.
    pub is_kept: bool,
    pub play: Callback<PlayAction>,
}

#[component]
pub fn LineList(&Props { ref lines, now, is_kept, ref play }: &Props) -> Html {
    let (env, values): (_, Values) = (use_env(), use_mut_ref(Vec::new));
    let (lang, has_values) = (env.lang, env.shows(Part::Plan));
    let ends: Vec<usize> = [0].into_iter().chain(lines.ends()).collect();
    let boards = ends.iter().map(|&end| lines[end].context.clone()).collect();
    let status = use_work(has_values.then(|| Valuing(boards, values.clone())), (), true);
    let value_at = |end: usize| {
        values.borrow().iter().find(|(board, _)| *board == lines[end].context).map(|(_, value)| value.clone())
    };
    let best = ends.iter().filter_map(|&end| value_at(end)?.ok()).reduce(f64::max).filter(|_| status.is_current);
    let row = |&end: &usize| {
        // A line goes by the change with which it leaves the others, and by its last one.
        let own = lines.own_points(end);
        let mut named = vec![own.first().copied().unwrap_or(end), end];
        named.dedup();
        let words: Vec<String> = named.into_iter().map(|point| describe(lines, point, lang)).collect();
        let words = words.join(if own.len() > 2 { " → … → " } else { " → " });
        let remove = sending(play, PlayAction::RemoveLine(end))
            .reform(|event: MouseEvent| browser::focus_soon(&event, ".removed button".to_owned()));
        html! {
            <li>
                <button
                    type="button"
                    class="line-end"
                    aria-pressed={(end == if now == 0 { 0 } else { lines.end_after(now) }).to_string()}
                    onclick={sending(play, PlayAction::GoTo(end))}
                >
                    <span class="what">{ &words }</span>
                    { match value_at(end).filter(|_| has_values) {
                        Some(Ok(value)) => html! {
                            <span class={classes!("figure", (Some(value) == best).then_some("best"))}>
                                { gold(value, lang) }
                            </span>
                        },
                        Some(Err(why)) => html! { <span class="note">{ why.words(lang) }</span> },
                        None => html! { <span class="note">{ has_values.then_some("…") }</span> },
                    } }
                </button>
                if end > 0 { { icon_button(Icon::Remove, &t!(lang, "Remove {name}", name = words), Some(remove)) } }
            </li>
        }
    };
    html! {
        <div
            class="line-list"
            role="group"
            aria-label={t!(lang, "Lines")}
            aria-busy={status.progress.is_some().to_string()}
        >
            <ul>{ for ends.iter().map(row) }</ul>
            if has_values {
                <p class="note">
                    { t!(lang, "Each figure estimates what you win or lose from the start, if the best plan found is \
                        played at the end of the line.") }
                </p>
            }
            if !is_kept {
                <p class="note">{ t!(lang, "This browser does not let Skirmish keep the lines after a reload.") }</p>
            }
        </div>
    }
}
