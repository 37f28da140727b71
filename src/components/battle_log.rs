//! The battle log, which plays one battle step by step while both HP bars fall.

use super::charts::bar;
use super::controls::side_class;
use crate::browser;
use crate::env::use_env;
use gloo::timers::callback::Timeout;
use skirmish_combat::Role;
use skirmish_notation::state::Part;
use skirmish_text::{Word, t};
use std::cell::Cell;
use web_sys::Element;
use yew::prelude::*;

const STEP_MS: u64 = 450;
/// A long battle plays faster, and then several steps at a time, so that it ends within this time.
const LONGEST_MS: u64 = 5000;
const MOST_FRAMES: u64 = 25;

#[derive(Clone, PartialEq)]
pub struct Playback {
    /// The number of steps that have been shown, while the battle plays. At rest all of them are shown.
    pub played: Option<u64>,
    /// Plays the battle from its start, unless the reader has asked for no motion.
    pub play: Callback<()>,
}

impl Playback {
    /// The index of the step that is being shown.
    pub fn latest(&self) -> Option<u64> {
        self.played.map(|played| played.saturating_sub(1))
    }

    /// The class for the row of a step, which counts from 1.
    pub fn class_of(&self, step: u64) -> Option<&'static str> {
        self.played.filter(|&played| step > played).map(|_| "unplayed")
    }
}

/// Plays a battle of so many steps, and waits while their number is not known. A change of `subject` stops it.
#[hook]
pub fn use_playback<S: PartialEq + 'static>(subject: S, steps: Option<u64>) -> Playback {
    let (played, redraw) = (use_memo(subject, |_| Cell::new(None::<u64>)), use_force_update());
    let now = played.get();
    let go_to = Callback::from(move |step| {
        played.set(step);
        redraw.force_update();
    });
    let go_on = go_to.clone();
    use_effect_with(now.zip(steps), move |&progress| {
        let timer = progress.map(|(played, steps)| {
            let frames = steps.clamp(1, MOST_FRAMES);
            let next = (played < steps).then(|| steps.min(played + steps.div_ceil(frames)));
            Timeout::new(STEP_MS.min(LONGEST_MS / frames) as u32, move || go_on.emit(next))
        });
        move || drop(timer)
    });
    Playback { played: now, play: go_to.reform(|()| (!browser::prefers_no_motion()).then_some(0)) }
}

/// One side as the log shows it at the moment.
#[derive(Clone, PartialEq)]
pub struct Standing {
    pub name: String,
    pub hp: f64,
    pub max_hp: f64,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The button that plays the battle, and any others.
    pub buttons: Html,
    pub sides: Option<[Standing; 2]>,
    pub playback: Playback,
    /// The table of the steps. Its rows take their class from [`Playback::class_of`].
    pub children: Html,
    /// How the battle ended. It is held back until the last step has been played.
    pub ending: Html,
    pub is_current: bool,
}

/// Scrolls the log's own box to the last row that has been played.
fn follow(log: &Element) -> Option<()> {
    let (list, next) = (log.query_selector(".scroll").ok()??, log.query_selector(".unplayed").ok()?);
    let below = |next: Element| next.get_bounding_client_rect().top() - list.get_bounding_client_rect().bottom();
    list.set_scroll_top(next.map_or(list.scroll_height(), |next| list.scroll_top() + below(next).ceil() as i32));
    Some(())
}

#[component]
pub fn BattleLog(Props { buttons, sides, playback, children, ending, is_current }: &Props) -> Html {
    let (env, root, was_playing) = (use_env(), use_node_ref(), use_mut_ref(|| false));
    let (lang, is_playing, log) = (env.lang, playback.played.is_some(), root.clone());
    use_effect_with(playback.played, move |_| {
        if was_playing.replace(is_playing) || is_playing {
            log.cast().as_ref().and_then(follow);
        }
    });
    let side = |(role, Standing { name, hp, max_hp }): (Role, &Standing)| {
        html! {
            <div class={side_class(role)}>
                <p><bdi>{ name }</bdi>{ " " }<b>{ lang.number(hp.max(0.0)) }</b></p>
                { bar(&[("side", 0.0, hp / max_hp)]) }
            </div>
        }
    };
    let class = classes!("card", "battle-log", is_playing.then_some("playing"), (!is_current).then_some("stale"));
    html! {
        <section ref={root} {class} data-part={Part::Log.id()} aria-label={t!(lang, "Battle log")}>
            <div class="row spread">
                <h2 class="heading">{ t!(lang, "Battle log") }</h2>
                <div class="row">{ buttons }</div>
            </div>
            <div class="standings">{ for Role::BOTH.into_iter().zip(sides.iter().flatten()).map(side) }</div>
            <div class="blow-by-blow">{ children }</div>
            <div class="ending" aria-live="polite">{ ending }</div>
        </section>
    }
}
