//! Which moment is in view, whether the game plays, and the way to the analysis board and back.

use super::asking::{use_answer_at, use_answer_for};
use super::charts::Charts;
use super::controls::Controls;
use super::history_steps::use_history_steps;
use super::lives::Lives;
use super::places::{Step, after};
use super::sharing::ReplayLink;
use super::stage::Stage;
use crate::components::controls::{Choice, Fold, Select, caveats, picking};
use crate::components::share::Sharing;
use crate::edits::Action;
use crate::env::{sending, use_env};
use crate::views::game::board::Board;
use crate::views::game::context::{GameContext, use_game_context};
use crate::views::game::review::{ReviewView, Screen};
use crate::views::game::summary::situation;
use gloo::timers::callback::Timeout;
use skirmish_notation::state::{BoardLink, Part};
use skirmish_session::{self as session, Hex, Moment, Scene, SceneNow, Timeline, TimelineOf};
use skirmish_text::t;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// How long an action stays on the screen while the game plays. A fight has more to read.
const ACTION_MS: u32 = 600;
const FIGHT_MS: u32 = 1800;

#[derive(Clone, Copy, Default, PartialEq)]
enum InView {
    #[default]
    Game,
    /// The analysis board, with the unit that was picked to open it, if one was.
    Analysis(Option<Hex>),
    Review(Screen),
}

#[derive(Clone, Default, PartialEq)]
struct Watching {
    moment: Moment,
    is_playing: bool,
    in_view: InView,
    /// Whether the user has asked for the review. It then goes on with its work, in view or not.
    has_review: bool,
    open_folds: Vec<Part>,
}

#[derive(Clone)]
enum WatchAction {
    Seek(usize),
    Step(Step, Rc<Timeline>),
    /// The game plays on by one action.
    Tick(Rc<Timeline>),
    Toggle(Rc<Timeline>),
    ViewAs(Option<usize>),
    Show(InView),
    /// Leaves the review, for the moment with this number.
    Watch(usize),
    Fold(Part),
}

impl Reducible for Watching {
    type Action = WatchAction;

    fn reduce(self: Rc<Self>, action: WatchAction) -> Rc<Self> {
        let (mut next, now) = (Self::clone(&self), self.moment.number);
        match action {
            WatchAction::Seek(number) => (next.moment.number, next.is_playing) = (number, false),
            WatchAction::Step(step, timeline) => {
                (next.moment.number, next.is_playing) = (after(step, now, &timeline).unwrap_or(now), false);
            }
            WatchAction::Tick(timeline) if self.is_playing => {
                next.moment.number = after(Step::Forward, now, &timeline).unwrap_or(now);
                next.is_playing = after(Step::Forward, next.moment.number, &timeline).is_some();
            }
            WatchAction::Tick(_) => {}
            WatchAction::Toggle(timeline) => {
                next.is_playing = !self.is_playing;
                if next.is_playing && after(Step::Forward, now, &timeline).is_none() {
                    next.moment.number = 0;
                }
            }
            WatchAction::ViewAs(viewer) => next.moment.viewer = viewer,
            WatchAction::Show(in_view) => {
                (next.in_view, next.is_playing) = (in_view, false);
                next.has_review |= matches!(in_view, InView::Review(_));
            }
            WatchAction::Watch(number) => {
                // The side whose view was shown may not have seen that moment.
                (next.in_view, next.moment) = (InView::Game, Moment { viewer: None, number });
            }
            WatchAction::Fold(part) if self.open_folds.contains(&part) => next.open_folds.retain(|&own| own != part),
            WatchAction::Fold(part) => next.open_folds.push(part),
        }
        Rc::new(next)
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    /// The name of the file, or what stands for it.
    pub title: AttrValue,
    pub is_link: bool,
    pub is_shown: bool,
    pub send: Callback<Action>,
    pub sharing: Option<Sharing>,
}

/// Chooses between seeing everything and one player's fog.
fn view_choice(timeline: &Timeline, viewer: Option<usize>, act: &Callback<WatchAction>, context: &GameContext) -> Html {
    let (lang, sides) = (context.lang, timeline.players.iter().map(|player| Some(player.side)));
    let viewers: Vec<_> = [None].into_iter().chain(sides).collect();
    let choice = |viewer: &Option<usize>| match *viewer {
        Some(side) => Choice::new(side.to_string(), t!(lang, "What {side} sees", side = context.side_name(side))),
        None => Choice::new("all", t!(lang, "Everything")),
    };
    html! {
        <Select
            id="replay-view"
            label={t!(lang, "replay^Show")}
            choices={viewers.iter().map(choice).collect::<Vec<_>>()}
            current={viewers.iter().position(|&own| own == viewer).unwrap_or(0)}
            on_pick={picking(act, viewers.iter().copied().map(WatchAction::ViewAs))}
        />
    }
}

/// Says where and why the record could not be followed further.
pub fn why_it_stops(timeline: &Timeline, context: &GameContext) -> Option<String> {
    let (lang, stop) = (context.lang, timeline.stopped.as_ref()?);
    let (turn, side) = (stop.turn, context.side_name(stop.side));
    let place = t!(lang, "This game can be followed only as far as turn {turn} of {side}.", turn, side);
    Some(lang.sentences([place, stop.reason.words(lang)]))
}

fn stop_notice(timeline: &Timeline, context: &GameContext) -> Html {
    match why_it_stops(timeline, context) {
        Some(why) => html! { <p class="notice" role="status">{ why }</p> },
        None => html! { <div hidden=true /> },
    }
}

/// Gives the focus to the button that leads back, whenever the analysis board or the review opens or closes.
#[hook]
fn use_focus_on_switch(root: &NodeRef, in_view: InView) {
    let selector = match in_view {
        InView::Game => ".transport input",
        InView::Analysis(_) => ".back-to-game",
        InView::Review(_) => ".review .way-back",
    };
    let (root, last_selector) = (root.clone(), use_mut_ref(|| selector));
    use_effect_with(selector, move |_| {
        if last_selector.replace(selector) != selector {
            let found = root.cast::<Element>().and_then(|root| root.query_selector(selector).ok()?);
            found.and_then(|control| control.dyn_into::<HtmlElement>().ok()?.focus().ok());
        }
    });
}

/// It holds the moment in view, so it needs a key that changes with the game.
#[component]
pub fn Replay(&Props { ref title, is_link, is_shown, ref send, ref sharing }: &Props) -> Html {
    let (env, file, root, state) = (use_env(), use_game_context(), use_node_ref(), use_reducer_eq(Watching::default));
    let (lang, act) = (env.lang, use_callback(state.dispatcher(), |action, state| state.dispatch(action)));
    let Watching { moment, is_playing, in_view, .. } = *state;
    let (timeline, scene) = (use_answer_for(Some(TimelineOf), moment.viewer), use_answer_at(Some(SceneNow), moment));

    let waiting = scene.current().zip(timeline.current()).filter(|_| is_playing && is_shown);
    let is_fight = |scene: &Scene| matches!(scene.action, session::Action::Fight(_));
    let (tick, ticking) = (act.clone(), waiting.map(|(scene, timeline)| (is_fight(scene), timeline.clone())));
    use_effect_with((moment, ticking.is_some()), move |_| {
        let timer = ticking.map(|(is_fight, timeline)| {
            Timeout::new(if is_fight { FIGHT_MS } else { ACTION_MS }, move || tick.emit(WatchAction::Tick(timeline)))
        });
        move || drop(timer)
    });
    let (is_watching, show) = (in_view == InView::Game, act.reform(WatchAction::Show));
    let review_screen = if let InView::Review(screen) = in_view { Some(screen) } else { None };
    use_focus_on_switch(&root, in_view);
    use_history_steps(in_view, is_shown, show.clone());

    let (Some(timeline), Some(shown)) = (timeline.last, scene.last) else {
        return match timeline.error.or(scene.error) {
            Some(why) => html! {
                <div class="card stack">
                    <p role="alert">
                        { lang.sentences([t!(lang, "This game cannot be followed."), &why.words(lang)]) }
                    </p>
                    if moment != Moment::default() {
                        <button type="button" onclick={sending(&act, WatchAction::ViewAs(None))}>
                            { t!(lang, "Back to the game") }
                        </button>
                    }
                </div>
            },
            None => html! { <p class="chunk-loading" role="status">{ t!(lang, "Following the record…") }</p> },
        };
    };
    let (overview, position) = (shown.overview.clone(), shown.position.clone());
    let context = GameContext { overview, position, moment: Some(shown.moment), ..file.clone() };
    let (stepped, on_seek) = (timeline.clone(), act.reform(WatchAction::Seek));
    let controls = html! {
        <Controls
            timeline={&timeline}
            moment={moment.number}
            {is_playing}
            on_step={act.reform(move |step| WatchAction::Step(step, stepped.clone()))}
            on_seek={&on_seek}
            on_toggle={sending(&act, WatchAction::Toggle(timeline.clone()))}
        />
    };
    // The charts and the table lie below the map, which a click in them must bring back into view.
    let scrolled = root.clone();
    let on_jump = on_seek.reform(move |moment| {
        let top = scrolled.cast::<Element>().and_then(|root| root.query_selector(".watching").ok()?);
        top.iter().for_each(Element::scroll_into_view);
        moment
    });
    let is_open = |part| state.open_folds.contains(&part);
    let of_file =
        file.overview.notes.iter().filter(|note| file.overview.is_replay && !shown.overview.notes.contains(note));
    let notes: Vec<_> = shown.overview.notes.iter().chain(of_file).cloned().collect();
    html! {
        <ContextProvider<GameContext> context={context.clone()}>
            <div ref={root} class="stack replay">
                if let InView::Analysis(picked) = in_view {
                    <div class="stack analysis">
                        <div class="row">
                            <button
                                type="button"
                                class="primary back-to-game"
                                onclick={sending(&show, InView::Game)}
                            >
                                { t!(lang, "Back to the game") }
                            </button>
                        </div>
                        <Board
                            key={Rc::as_ptr(&shown).addr()}
                            {title}
                            link={BoardLink { hex: picked.map(|hex| hex.to_string()), ..BoardLink::default() }}
                            {is_link}
                            {is_shown}
                            {send}
                            sharing={sharing.clone()}
                        />
                    </div>
                } else if is_shown && is_watching {
                    <ReplayLink
                        scene={&shown}
                        timeline={&timeline}
                        moment={moment.number}
                        {is_link}
                        sharing={sharing.clone()}
                        {send}
                    />
                }
                <div hidden={review_screen.is_none()}>
                    if state.has_review {
                        <ContextProvider<GameContext> context={file.clone()}>
                            <ReviewView
                                timeline={&timeline}
                                is_shown={is_shown && review_screen.is_some()}
                                sharing={sharing.clone()}
                                screen={review_screen.unwrap_or_default()}
                                on_screen={show.reform(InView::Review)}
                                on_back={sending(&show, InView::Game)}
                                on_watch={act.reform(WatchAction::Watch)}
                            />
                        </ContextProvider<GameContext>>
                    }
                </div>
                <div class="stack watching" hidden={!is_watching} aria-busy={(!scene.is_current).to_string()}>
                    <div class="card row heading-bar">
                        <div class="grow">
                            <h2 class="heading">
                                <bdi>{ if timeline.title.is_empty() { title.as_str() } else { &timeline.title } }</bdi>
                            </h2>
                            <p class="note">{ situation(&context) }</p>
                        </div>
                        if timeline.has_all_views { { view_choice(&timeline, moment.viewer, &act, &context) } }
                        <button type="button" onclick={sending(&show, InView::Analysis(None))}>
                            { t!(lang, "Analyse this moment") }
                        </button>
                        <button
                            type="button"
                            class="primary"
                            hidden={is_link || env.is_widget}
                            onclick={sending(&show, InView::Review(Screen::Summary))}
                        >
                            { t!(lang, "Review this game") }
                        </button>
                    </div>
                    { stop_notice(&timeline, &context) }
                    <Stage
                        timeline={&timeline}
                        scene={&shown}
                        is_shown={is_shown && is_watching}
                        {is_playing}
                        {controls}
                        on_pick={show.reform(|hex| InView::Analysis(Some(hex)))}
                    />
                    <div hidden={notes.is_empty()}>{ caveats(&notes, lang) }</div>
                    if !is_link && !env.is_widget {
                        <Fold
                            part={Part::Chart}
                            title={t!(lang, "Over the turns")}
                            hint={t!(lang, "army value, gold, income and villages")}
                            content={is_open(Part::Chart).then(|| html! {
                                <Charts timeline={&timeline} on_seek={&on_jump} />
                            })}
                            on_toggle={act.reform(WatchAction::Fold)}
                        />
                        <Fold
                            part={Part::Units}
                            title={t!(lang, "Each unit's life")}
                            hint={t!(lang, "kills, damage, advancements and death")}
                            content={is_open(Part::Units).then(|| html! {
                                <Lives viewer={timeline.viewer} on_seek={&on_jump} />
                            })}
                            on_toggle={act.reform(WatchAction::Fold)}
                        />
                    }
                </div>
            </div>
        </ContextProvider<GameContext>>
    }
}
