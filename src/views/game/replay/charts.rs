//! Each player's army, gold, income and villages over the turns.

use super::asking::use_answer_for;
use crate::components::charts::{LatePlot, Plot, Series, Shape};
use crate::components::controls::Table;
use crate::env::sending_some;
use crate::views::game::colors::use_color_properties;
use crate::views::game::context::{GameContext, use_game_context};
use skirmish_session::{Standing, StandingsOf, Timeline, TurnStandings};
use skirmish_text::{mark, t};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// A figure's name, and how to take it from a side's standing.
pub type Measure = (&'static str, fn(&Standing) -> i32);

pub const MEASURES: [Measure; 4] = [
    (mark!("Army value"), |own| own.army),
    (mark!("Gold"), |own| own.gold),
    (mark!("Income"), |own| own.income),
    (mark!("Villages"), |own| own.villages),
];

/// The class of each player's line, and the property that holds its colour. Further players repeat the colours.
const LINES: [(&str, &str); 9] = [
    ("player-1", "--player-1"),
    ("player-2", "--player-2"),
    ("player-3", "--player-3"),
    ("player-4", "--player-4"),
    ("player-5", "--player-5"),
    ("player-6", "--player-6"),
    ("player-7", "--player-7"),
    ("player-8", "--player-8"),
    ("player-9", "--player-9"),
];

/// It has a line for each player whose figures the viewer knows.
pub fn plot((name, measure): Measure, turns: &[TurnStandings], timeline: &Timeline, context: &GameContext) -> Plot {
    let series = timeline.players.iter().zip(LINES.iter().cycle()).map(|(player, (class, _))| {
        let point = |own: &TurnStandings| {
            Some((own.turn.into(), measure(own.sides.get(player.side.wrapping_sub(1))?.as_ref()?).into()))
        };
        let shape = if turns.len() > 1 { Shape::Line } else { Shape::Dots };
        Series { name: context.side_name(player.side), shape, class, points: turns.iter().filter_map(point).collect() }
    });
    Plot {
        title: context.lang.text(name).to_owned(),
        x_title: t!(context.lang, "End of turn").to_owned(),
        is_percentage: false,
        series: series.filter(|own| !own.points.is_empty()).collect(),
        marker: None,
    }
}

/// The turn under a click on a plot.
fn clicked_turn(event: &MouseEvent, plot: &Plot) -> Option<f64> {
    let chart = event.target_dyn_into::<Element>()?.closest(".seekable").ok()??;
    let area = chart.query_selector(".rule").ok()??.get_bounding_client_rect();
    let (axis, share) = (plot.axes().0, (f64::from(event.client_x()) - area.left()) / area.width());
    let turns = plot.series.first()?.points.iter().map(|&(turn, _)| turn);
    turns.min_by(|&one, &other| (axis.share(one) - share).abs().total_cmp(&(axis.share(other) - share).abs()))
}

/// The same figures as a plot, for screen readers.
fn table(plot: &Plot, context: &GameContext) -> Html {
    let head = html! { <><th>{ &plot.x_title }</th>for series in &plot.series { <th>{ &series.name }</th> }</> };
    let row = |(index, &(turn, _)): (usize, &(f64, f64))| {
        let figures = plot.series.iter().map(|own| own.points.get(index).map(|point| context.lang.number(point.1)));
        html! { <tr><th scope="row">{ turn }</th>for figure in figures { <td>{ figure }</td> }</tr> }
    };
    let rows = plot.series.iter().take(1).flat_map(|series| series.points.iter().enumerate()).map(row);
    html! { <Table class="" caption={plot.title.clone()} {head} is_visible=false>{ for rows }</Table> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub timeline: Rc<Timeline>,
    pub on_seek: Callback<usize>,
}

#[component]
pub fn Charts(Props { timeline, on_seek }: &Props) -> Html {
    let (context, root) = (use_game_context(), use_node_ref());
    let (lang, standings) = (context.lang, use_answer_for(Some(StandingsOf), timeline.viewer));
    use_color_properties(&root, LINES.iter().zip(&timeline.players).map(|(line, own)| (line.1, own.side)).collect());
    let chart = |measure: Measure, turns: &[TurnStandings]| {
        let marker = Some((context.position.turn.into(), t!(lang, "now")));
        let plot = Plot { marker, ..plot(measure, turns, timeline, &context) };
        let (clicked, timeline) = (plot.clone(), timeline.clone());
        let onclick = sending_some(on_seek, move |event: MouseEvent| {
            let turn = clicked_turn(&event, &clicked)?;
            Some(timeline.turns.iter().find(|own| f64::from(own.turn) == turn)?.moment)
        });
        html! {
            <div class="seekable" {onclick}>
                <h3 class="heading">{ &plot.title }</h3>
                { table(&plot, &context) }
                <LatePlot {plot} />
            </div>
        }
    };
    let note = match (&standings.error, standings.current()) {
        (Some(why), _) => why.words(lang),
        (_, Some(_)) => {
            t!(lang, "Click a chart to go to that turn. An army's value is the cost of its units.").to_owned()
        }
        _ => t!(lang, "Counting…").to_owned(),
    };
    html! {
        <div ref={root} class="stack">
            <p class="note">{ note }</p>
            <div class="turn-charts">
                { for standings.current().into_iter().flat_map(|turns| MEASURES.map(|measure| chart(measure, turns))) }
            </div>
        </div>
    }
}
