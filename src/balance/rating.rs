//! One unit's result: its trades, its place among its peers, and its best and worst opponents.

use super::RateTask;
use crate::controls::{Phrase, Table};
use crate::env::use_env;
use crate::fighter::Name;
use crate::format::{chance, number, signed};
use crate::jobs::Solved;
use crate::names::unit_name;
use skirmish_combat::balance::{Rating, Trade, Versus};
use skirmish_combat::rules::Id;
use skirmish_combat::{Role, Ruleset};
use skirmish_notation::flat::Kind;
use std::rc::Rc;
use yew::prelude::*;

const EXTREMES: usize = 5;
/// So many peers show on either side of it.
const NEIGHBOURS: usize = 3;

/// Gold differs by small amounts, so it gets two places.
pub fn gold(amount: f64) -> String {
    let hundredths = (100.0 * amount).round() as i64;
    let sign = ["−", "", "+"][(hundredths.signum() + 1) as usize];
    format!("{sign}{}.{:02}", hundredths.abs() / 100, hundredths.abs() % 100)
}

pub fn name_of(id: &Id, rules: &Ruleset) -> String {
    rules.unit(id).map_or_else(|| id.to_string(), |kind| unit_name(kind, rules).to_owned())
}

/// A unit's result, with that of the other types of its level and cost once they are there.
#[derive(Clone, PartialEq)]
pub struct Rated {
    pub own: Rc<Solved<RateTask>>,
    pub peers: Option<Rc<Solved<RateTask>>>,
}

impl Rated {
    pub fn rating(&self) -> &Rating {
        &self.own.output[0]
    }

    pub fn name(&self, rules: &Ruleset) -> Name {
        Name::new(&self.own.task.fighters[0], Kind::Unit.into(), rules)
    }

    /// In gold, or in points of HP for a fighter without a cost.
    pub fn score(&self, versus: &Versus) -> String {
        let score = self.rating().score(versus);
        if self.rating().cost.is_some() { gold(score) } else { signed(100.0 * score) }
    }

    pub fn unit(&self) -> &'static str {
        if self.rating().cost.is_some() { "Gold" } else { "% of HP" }
    }

    pub fn sentence(&self, era: &str, rules: &Ruleset) -> Phrase {
        let (rating, start) = (self.rating(), Phrase::default().name(Role::Attacker, &self.name(rules).subject));
        let trade = match rating.cost {
            Some(_) => format!("trades {} gold a fight against {era}", self.score(&rating.mean)),
            None => format!("trades {} points of its HP a fight against {era}", self.score(&rating.mean)),
        };
        let rank = self.peers.as_ref().map(|peers| {
            format!(
                ", and ranks {} of {} of its level and cost",
                rating.rank_among(&peers.output),
                peers.output.len() + 1
            )
        });
        start.text(format!(" {trade}{}.", rank.unwrap_or_default()))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rated: Rated,
}

#[component]
pub fn RatingView(Props { rated }: &Props) -> Html {
    let (env, rating) = (use_env(), rated.rating());
    let trade_row = |(name, trade): (&'static str, Trade)| {
        let score = if rating.cost.is_some() {
            gold(trade.gold())
        } else {
            signed(100.0 * (trade.share_dealt - trade.share_taken))
        };
        html! {
            <tr>
                <th scope="row">{ name }</th>
                <td>{ number(trade.dealt) }</td><td>{ number(trade.taken) }</td><td>{ chance(trade.kills) }</td><td>{ chance(trade.dies) }</td>
                <td class="figure">{ score }</td>
            </tr>
        }
    };
    let head = |names: &[&'static str]| html! { for &name in names { <th>{ name }</th> } };
    let opponents = |caption: &'static str, indices: &mut dyn Iterator<Item = &usize>| {
        let row = |&index: &usize| {
            html! {
                <tr><th scope="row">{ name_of(&rated.own.task.opponents[index], &env.rules) }</th><td class="figure">{ rated.score(&rating.against[index]) }</td></tr>
            }
        };
        html! { <Table class="builds" {caption} head={head(&[caption, rated.unit()])}>{ for indices.take(EXTREMES).map(row) }</Table> }
    };
    let ranking = rated.peers.as_ref().map(|peers| {
        let named = peers.task.fighters.iter().zip(&peers.output).filter_map(|(spec, own)| Some((name_of(spec.unit.as_ref()?, &env.rules), own)));
        let mut all: Vec<_> = named.collect();
        all.sort_by(|one, other| rating.score(&other.1.mean).total_cmp(&rating.score(&one.1.mean)));
        let place = (rating.rank_among(&peers.output) - 1).min(all.len());
        all.insert(place, (rated.name(&env.rules).plain, rating));
        let first = place.saturating_sub(NEIGHBOURS).min(all.len().saturating_sub(2 * NEIGHBOURS + 1));
        html! {
            <Table class="builds peers" caption="Its place among its peers" head={head(&["Of its level and cost", "Cost", rated.unit()])}>
                for (index, (name, own)) in all.iter().enumerate().skip(first).take(2 * NEIGHBOURS + 1) {
                    <tr class={(index == place).then_some("now")}>
                        <th scope="row">{ format!("{}. ", index + 1) }<bdi>{ name }</bdi></th>
                        <td>{ own.cost.map_or_else(|| "none".to_owned(), |cost| cost.to_string()) }</td>
                        <td class="figure">{ rated.score(&own.mean) }</td>
                    </tr>
                }
            </Table>
        }
    });
    let order = rating.best_to_worst();
    html! {
        <>
            <Table class="builds" caption="Its mean fight" head={head(&["A mean fight", "Deals", "Takes", "Kills", "Dies", rated.unit()])}>
                { for [("Attacking", rating.mean.attacking), ("Defending", rating.mean.defending)].map(trade_row) }
            </Table>
            <div>{ ranking }</div>
            <div class="extremes">{ opponents("Best against", &mut order.iter()) }{ opponents("Worst against", &mut order.iter().rev()) }</div>
        </>
    }
}
