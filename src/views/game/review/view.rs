//! Which part of a review is in view, and for which side it is told.

use super::chart::chart;
use super::export::report;
use super::judging::use_review;
use super::mistake::MistakeView;
use super::moments::Moments;
use super::summary::summary;
use super::words::SideReview;
use crate::browser;
use crate::components::share::{SharePanel, Sharing};
use crate::edits::Action;
use crate::env::{sending, use_env};
use crate::views::game::actions::GameAction;
use crate::views::game::context::use_game_context;
use skirmish_notation::state::LeftOut;
use skirmish_session::{Highlight, Review, Timeline};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Screen {
    #[default]
    Summary,
    Comparison(Highlight),
    Puzzle(Highlight),
}

/// The only side whose view is known, or else a side that lost, since that is who asks for a review.
fn usual_side(review: &Review, timeline: &Timeline) -> usize {
    let mut sides = timeline.players.iter().map(|player| player.side);
    let has_lost = |side: &usize| review.luck.sides.iter().any(|own| own.side == *side && own.has_won == Some(false));
    let viewer = timeline.viewer.filter(|_| !timeline.has_all_views);
    viewer.or(sides.clone().find(has_lost)).or(sides.next()).unwrap_or(1).max(1)
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub is_shown: bool,
    pub sharing: Option<Sharing>,
    pub screen: Screen,
    pub on_screen: Callback<Screen>,
    pub on_back: Callback<()>,
    /// Goes to the game, at the moment with this number.
    pub on_watch: Callback<usize>,
}

/// It goes on with its work while it is hidden. The context must be that of the file, which stays the same.
#[component]
pub fn ReviewView(props: &Props) -> Html {
    let &Props { ref timeline, is_shown, ref sharing, screen, ref on_watch, .. } = props;
    let (env, context, (review, error)) = (use_env(), use_game_context(), use_review());
    let (lang, side) = (env.lang, use_state_eq(|| None));
    let shown = review.map(|review| {
        let side = side.unwrap_or_else(|| usual_side(&review, timeline));
        SideReview { review, timeline: timeline.clone(), context, side }
    });
    let is_running = error.is_none() && shown.as_ref().is_none_or(|shown| !shown.review.is_complete());
    let on_screen = use_callback(props.on_screen.clone(), |(event, next): (MouseEvent, Screen), on_screen| {
        on_screen.emit(next);
        browser::focus_soon(&event, ".review .way-back".to_owned());
    });
    let (is_summary, send) = (screen == Screen::Summary, env.send.clone());
    use_effect_with(is_shown && is_summary, move |&is_shared| {
        if is_shared {
            send.emit(Action::edit(GameAction::Shown(None, Some(LeftOut::Everything))));
        }
    });
    let sharing = sharing.clone().filter(|_| is_shown);
    let mistake = shown.as_ref().and_then(|shown| {
        let (Screen::Comparison(highlight) | Screen::Puzzle(highlight)) = screen else { return None };
        Some(html! {
            <MistakeView
                key={highlight.moment}
                decision={shown.review.mistake(&highlight)?.clone()}
                side={highlight.side}
                when={shown.when(highlight.turn)}
                is_puzzle={matches!(screen, Screen::Puzzle(_))}
                {is_shown}
                sharing={sharing.clone()}
            />
        })
    });
    let go_to = |next: Screen| on_screen.reform(move |event| (event, next));
    let (back, on_back) = match is_summary {
        true => (t!(lang, "Back to the game"), sending(&props.on_back, ())),
        false => (t!(lang, "Back to the review"), go_to(Screen::Summary)),
    };
    let (next, on_next) = match screen {
        Screen::Summary => (t!(lang, "Share the review"), sending(&env.send, Action::ToggleShare)),
        Screen::Comparison(mistake) => (t!(lang, "Try it again"), go_to(Screen::Puzzle(mistake))),
        Screen::Puzzle(mistake) => (t!(lang, "See what was better"), go_to(Screen::Comparison(mistake))),
    };
    let share_panel = sharing.filter(|_| is_summary).map(|sharing| {
        let report = shown.as_ref().filter(|shown| shown.review.is_complete()).map(report);
        html! { <SharePanel {sharing} {report} has_link=false /> }
    });
    let on_side = Callback::from(move |chosen| side.set(Some(chosen)));
    html! {
        <div class="stack review" data-complete={(!is_running).to_string()}>
            <h2 class="sr">{ t!(lang, "Review this game") }</h2>
            <div class="row">
                <button type="button" class="primary way-back" onclick={on_back}>{ back }</button>
                <button type="button" onclick={on_next}>{ next }</button>
            </div>
            <div>{ share_panel }</div>
            <div>if let Some(why) = &error { <p class="notice" role="alert">{ why.words(lang) }</p> }</div>
            <div class="review-parts" hidden={!is_summary}>
                if let Some(shown) = &shown {
                    { summary(shown, is_running, &on_side) }
                    { chart(shown) }
                    <Moments shown={shown.clone()} on_screen={&on_screen} {on_watch} />
                } else if is_running {
                    <p class="chunk-loading" role="status">{ t!(lang, "Counting…") }</p>
                }
            </div>
            <div>{ mistake }</div>
        </div>
    }
}
