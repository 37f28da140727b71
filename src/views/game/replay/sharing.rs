//! Shares a moment as a position, or some turns as a replay of their own.

use super::asking::use_answer_for;
use super::charts::{MEASURES, plot};
use super::happening::{marks, sentence};
use super::places::turn_of;
use crate::components::controls::{Choice, Segmented, Select};
use crate::components::share::{self, Picture, Report, SharePanel, Sharing};
use crate::edits::Action;
use crate::env::use_env;
use crate::views::game::actions::GameAction;
use crate::views::game::context::{GameContext, use_game_context};
use crate::views::game::position_link::PositionLink;
use crate::views::game::summary::situation;
use crate::views::game::threats::use_threats;
use skirmish_notation::export;
use skirmish_notation::state::{BoardLink, LeftOut, Part};
use skirmish_session::{Scene, StandingsOf, Timeline, TurnStandings, TurnStart, TurnsLinkOf};
use skirmish_text::t;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub moment: usize,
    pub scene: Rc<Scene>,
    /// Whether the history comes from a link. All of it is then shared, unless the user chooses less.
    pub is_link: bool,
    pub sharing: Option<Sharing>,
    pub send: Callback<Action>,
}

fn turn_name(start: &TurnStart, context: &GameContext) -> String {
    context.lang.list([t!(context.lang, "Turn {turn}", turn = start.turn), context.side_name(start.side)])
}

/// The players' figures at the end of each of these turns.
fn report([first, last]: [i32; 2], all: &[TurnStandings], timeline: &Timeline, context: &GameContext) -> Report {
    let (lang, title) = (context.lang, &timeline.title);
    let turns = &all[all.partition_point(|own| own.turn < first).min(all.partition_point(|own| own.turn <= last))..];
    let turns = &turns[..turns.partition_point(|own| own.turn <= last)];
    let sentence = match first == last {
        true => t!(lang, "A replay of “{title}”, turn {turn}.", title, turn = first),
        false => t!(lang, "A replay of “{title}”, turns {first} to {last}.", title, first, last),
    };
    let names = [t!(lang, "Player"), t!(lang, "End of turn")].into_iter().chain(MEASURES.map(|own| lang.text(own.0)));
    let mut rows = vec![share::texts(names)];
    for (turn, player) in turns.iter().flat_map(|turn| timeline.players.iter().map(move |player| (turn, player))) {
        if let Some(Some(standing)) = turn.sides.get(player.side.wrapping_sub(1)) {
            let figures = [turn.turn].into_iter().chain(MEASURES.map(|(_, measure)| measure(standing)));
            let figures = figures.map(|figure| share::figure(figure.into()));
            rows.push(share::texts([context.side_name(player.side)]).into_iter().chain(figures).collect());
        }
    }
    let (caption, armies) = (sentence.clone(), plot(MEASURES[0], turns, timeline, context));
    Report {
        sentence,
        table: Callback::from(move |()| export::Table { caption: caption.clone(), rows: rows.clone() }),
        picture: Callback::from(move |()| Picture::Plot(armies.clone())),
    }
}

/// Tells the app what a link to some turns would hold, and lets the user choose them.
#[component]
fn TurnsLink(&Props { ref timeline, moment, is_link, ref sharing, ref send, .. }: &Props) -> Html {
    let (context, chosen) = (use_game_context(), use_state_eq(|| None::<[usize; 2]>));
    let (lang, turns) = (context.lang, &timeline.turns);
    let usual = if is_link { [0, turns.len().saturating_sub(1)] } else { [turn_of(moment, timeline); 2] };
    let [first, last] = chosen.filter(|_| sharing.is_some()).unwrap_or(usual);
    let start_of = |index: usize| turns.get(index).map(|turn| turn.moment);
    let moments = [start_of(first).unwrap_or(0), start_of(last + 1).map_or(u32::MAX as usize, |next| next - 1)];
    let link = use_answer_for(Some(TurnsLinkOf(moments)), timeline.viewer);
    let standings = use_answer_for(sharing.as_ref().map(|_| StandingsOf), timeline.viewer);
    let (is_settled, send) = (link.is_current || link.error.is_some(), send.clone());
    use_effect_with((is_settled, link.last.clone()), move |(is_settled, text)| {
        let link = text.as_ref().map(|text| BoardLink { position: Some(text[..].into()), ..BoardLink::default() });
        let left_out = link.is_none().then_some(LeftOut::Everything);
        if *is_settled {
            send.emit(Action::edit(GameAction::Shown(link, left_out)));
        }
    });
    let Some(sharing) = sharing.clone() else { return html! { <div hidden=true /> } };
    let sharing = Sharing { locks: &[], parts: &[Part::Answer, Part::Chart, Part::Log], ..sharing };
    let numbers = [first, last].map(|index| turns.get(index).map_or(0, |own| own.turn));
    let report = standings.current().filter(|_| link.is_current).map(|all| report(numbers, all, timeline, &context));
    let choices: Vec<_> =
        turns.iter().map(|own| Choice::new(own.moment.to_string(), turn_name(own, &context))).collect();
    let [set_first, set_last] = [chosen.setter(), chosen.setter()];
    html! {
        <div class="stack">
            <div class="card stack" role="group" aria-label={t!(lang, "What is shared")}>
                <div class="pair">
                    <Select
                        id="first-turn"
                        label={t!(lang, "First turn")}
                        choices={choices.clone()}
                        current={first}
                        on_pick={move |first: usize| set_first.set(Some([first, last.max(first)]))}
                    />
                    <Select
                        id="last-turn"
                        label={t!(lang, "Last turn")}
                        {choices}
                        current={last}
                        on_pick={move |last: usize| set_last.set(Some([first.min(last), last]))}
                    />
                </div>
                <p class="note">
                    { t!(lang, "The link plays these turns as they are shown here, with the players' names and without \
                        their chat.") }
                </p>
                if let Some(why) = &link.error { <p class="error" role="alert">{ why.words(lang) }</p> }
            </div>
            if link.error.is_none() { <SharePanel {sharing} {report} /> }
        </div>
    }
}

#[component]
fn MomentLink(Props { scene, sharing, send, .. }: &Props) -> Html {
    let has_plans = use_env().shows(Part::Plan);
    let (context, threats) = (use_game_context(), use_threats(sharing.is_some() && has_plans));
    let when = t!(context.lang, "{sentence}.", sentence = situation(&context));
    let caption = context.lang.sentences([when, sentence(scene, &context).to_string()]);
    let (marks, sharing) = (marks(scene), sharing.clone());
    html! { <PositionLink {threats} {marks} {caption} is_shown=true {sharing} {send} /> }
}

#[component]
pub fn ReplayLink(props: &Props) -> Html {
    let (lang, wants_turns) = (use_game_context().lang, use_state_eq(|| props.is_link));
    let has_turns = !props.timeline.turns.is_empty();
    let shares_turns = has_turns && if props.sharing.is_some() { *wants_turns } else { props.is_link };
    html! {
        <div class="stack" hidden={props.sharing.is_none()}>
            <div class="card" hidden={!has_turns}>
                <Segmented
                    label={t!(lang, "What to share")}
                    options={vec![t!(lang, "This moment").to_owned(), t!(lang, "Turns that play").to_owned()]}
                    current={usize::from(shares_turns)}
                    on_pick={move |index| wants_turns.set(index == 1)}
                />
            </div>
            if shares_turns { <TurnsLink ..props.clone() /> } else { <MomentLink ..props.clone() /> }
        </div>
    }
}
