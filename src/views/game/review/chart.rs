//! One side's lead over the game, with its luck and the moments that mattered.

use super::words::SideReview;
use crate::components::charts::{LatePlot, Plot, Series, Shape};
use crate::components::controls::Table;
use skirmish_session::{Highlight, HighlightKind};
use skirmish_text::t;
use yew::prelude::*;

/// How things stand as one side's turn begins, or as the record ends.
struct Point {
    /// The turn's number, and the share of it that earlier sides have played.
    x: f64,
    lead: f64,
    luck: f64,
}

/// A point for each side's turn, and one more for the end.
fn points(SideReview { review, side, .. }: &SideReview) -> Vec<Point> {
    let (all, mut points, mut luck) = (&review.luck, Vec::new(), 0.0);
    let (mut fights, mut end) = (all.fights.iter().peekable(), 0.0);
    let rounds = || all.turns.chunk_by(|one, other| one.turn == other.turn);
    let share = 1.0 / rounds().map(<[_]>::len).max().unwrap_or(1) as f64;
    for (turn, place) in rounds().flat_map(|round| round.iter().zip(0..)) {
        let x = f64::from(turn.turn) + share * f64::from(place);
        points.push(Point { x, lead: turn.leads.get(side - 1).copied().unwrap_or(0.0), luck });
        while let Some(fight) = fights.next_if(|fight| fight.turn < points.len()) {
            luck += fight.sign_for(*side).map_or(0.0, |sign| sign * fight.luck);
        }
        end = x + share;
    }
    let last = all.sides.iter().find(|own| own.side == *side).filter(|_| !points.is_empty());
    points.extend(last.map(|own| Point { x: end, lead: own.last_lead, luck }));
    points
}

pub fn plot(shown: &SideReview) -> Plot {
    let (lang, points, highlights) = (shown.context.lang, points(shown), shown.review.highlights());
    let line = |name: &str, shape, class, figure: fn(&Point) -> f64| Series {
        name: name.to_owned(),
        shape,
        class,
        points: points.iter().map(|point| (point.x, figure(point))).collect(),
    };
    let is_mistake = |own: &Highlight| matches!(own.kind, HighlightKind::Mistake(_));
    let dots = |name: &str, class, fits: &dyn Fn(&Highlight) -> bool| {
        let dot = |highlight: &Highlight| {
            // The dots of one turn are spread over it in their order, so that none hides another.
            let of_turn = highlights.iter().filter(|own| own.turn == highlight.turn);
            let order = |own: &Highlight| (own.moment, is_mistake(own));
            let earlier = of_turn.clone().filter(|own| order(own) < order(highlight)).count();
            let share = (earlier as f64 + 0.5) / of_turn.count() as f64;
            let (start, end) = (points.get(highlight.turn)?, points.get(highlight.turn + 1)?);
            Some((start.x + share * (end.x - start.x), start.lead + share * (end.lead - start.lead)))
        };
        let points = highlights.iter().filter(|own| fits(own)).filter_map(dot).collect();
        Series { name: name.to_owned(), shape: Shape::Dots, class, points }
    };
    let series = [
        line(t!(lang, "Your lead"), Shape::Line, "attacker", |point| point.lead),
        line(t!(lang, "Your luck so far"), Shape::Dashes, "potion", |point| point.luck),
        dots(t!(lang, "Key rolls"), "potion", &|own| !is_mistake(own)),
        dots(t!(lang, "Others' mistakes"), "others", &|own| is_mistake(own) && own.side != shown.side),
        dots(t!(lang, "Your mistakes"), "death", &|own| is_mistake(own) && own.side == shown.side),
    ];
    Plot {
        title: t!(lang, "The lead over the game, in gold").to_owned(),
        x_title: t!(lang, "axis^Turn").to_owned(),
        is_percentage: false,
        series: series.into_iter().filter(|own| !own.points.is_empty()).collect(),
        marker: None,
    }
}

/// The chart, with the same figures as a table for screen readers.
pub fn chart(shown: &SideReview) -> Html {
    let (lang, plot, highlights) = (shown.context.lang, plot(shown), shown.review.highlights());
    let names = [t!(lang, "When"), t!(lang, "Your lead"), t!(lang, "Your luck so far"), t!(lang, "What happens")];
    let head = html! { for name in names { <th>{ name }</th> } };
    let row = |(turn, end): (usize, Point)| {
        let happened = highlights.iter().filter(|own| own.turn == turn).map(|own| shown.what(own));
        html! {
            <tr>
                <th scope="row">{ shown.when(turn) }</th>
                <td>{ lang.signed(end.lead.round()) }</td>
                <td>{ lang.signed(end.luck.round()) }</td>
                <td>{ lang.list(happened) }</td>
            </tr>
        }
    };
    html! {
        <section class="card stack lead-chart">
            <h3 class="heading">{ &plot.title }</h3>
            <Table class="" caption={plot.title.clone()} {head} is_visible=false>
                { for points(shown).into_iter().skip(1).enumerate().map(row) }
            </Table>
            <LatePlot {plot} />
        </section>
    }
}
