//! One unit's result: its trades, its place among its peers, and its best and worst opponents.

use super::tasks::RateTask;
use crate::components::controls::{Phrase, Table, phrase};
use crate::components::sprite::UnitArt;
use crate::env::use_env;
use crate::words::describe::Name;
use crate::words::names::{distinct_name, group_name};
use crate::work::Solved;
use skirmish_combat::balance::{Rating, Trade, Versus};
use skirmish_combat::rules::Id;
use skirmish_combat::{Role, Ruleset};
use skirmish_notation::flat::Kind;
use skirmish_text::{Locale, t};
use std::rc::Rc;
use yew::prelude::*;

const EXTREMES: usize = 5;
/// The ranking shows this many peers on either side of the unit.
const NEIGHBOURS: usize = 3;

/// Writes an amount of gold with two decimal places, since trades differ by small amounts.
pub fn gold(amount: f64, lang: Locale) -> String {
    let hundredths = (100.0 * amount).round() as i64;
    let sign = ["−", "", "+"][(hundredths.signum() + 1) as usize];
    format!("{sign}{}{}{:02}", hundredths.abs() / 100, lang.decimal_mark(), hundredths.abs() % 100)
}

pub fn name_of(id: &Id, rules: &Ruleset) -> String {
    rules.unit(id).map_or_else(|| id.to_string(), |kind| distinct_name(kind, rules))
}

pub fn named_unit(id: &Id, role: Role, rules: &Ruleset) -> Html {
    UnitArt::of_type(id, rules).beside(&name_of(id, rules), role)
}

/// A unit's result, with that of the other types of its level and cost once they are there.
#[derive(Clone, PartialEq)]
pub struct Rated {
    pub lang: Locale,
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

    /// Writes a score in gold, or as a percentage of HP for a fighter without a cost.
    pub fn score(&self, versus: &Versus) -> String {
        let score = self.rating().score(versus);
        if self.rating().cost.is_some() { gold(score, self.lang) } else { self.lang.signed(100.0 * score) }
    }

    pub fn unit(&self) -> &'static str {
        if self.rating().cost.is_some() { t!(self.lang, "Gold") } else { t!(self.lang, "% of HP") }
    }

    /// Tells the cost at which the unit would trade evenly with the era's recruits.
    pub fn fair_price(&self) -> Option<String> {
        let (lang, rating) = (self.lang, self.rating());
        let price = lang.number(rating.mean.overall().worth()?.round());
        Some(match rating.cost {
            Some(cost) => t!(lang, "Fair price: {price} gold. It costs {cost}.", price, cost),
            None => t!(lang, "Fair price: {price} gold.", price),
        })
    }

    pub fn sentence(&self, era: &str, rules: &Ruleset) -> Phrase {
        let (lang, rating, name) = (self.lang, self.rating(), Phrase::name(Role::Attacker, &self.name(rules).subject));
        let (amount, era) = (self.score(&rating.mean), group_name(era, lang));
        let trades = match rating.cost {
            Some(_) => t!(lang, "trades {amount} gold a fight against {era}", amount, era),
            None => t!(lang, "trades {amount} of its HP a fight against {era}", amount = lang.percent(amount), era),
        };
        // Translators: {trades} is "trades … a fight against …".
        let Some(peers) = &self.peers else { return phrase!(lang, "{name} {trades}.", name, trades) };
        let [rank, total] = [rating.rank_among(&peers.output), peers.output.len() + 1].map(|count| count.to_string());
        phrase!(lang, "{name} {trades}, and ranks {rank} of {total} of its level and cost.", name, trades, rank, total)
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rated: Rated,
}

#[component]
pub fn RatingView(Props { rated }: &Props) -> Html {
    let (env, rating) = (use_env(), rated.rating());
    let lang = env.lang;
    let trade_row = |(name, trade): (&'static str, Trade)| {
        let score = if rating.cost.is_some() {
            gold(trade.gold(), lang)
        } else {
            lang.signed(100.0 * (trade.share_dealt - trade.share_taken))
        };
        html! {
            <tr>
                <th scope="row">{ name }</th>
                <td>{ lang.number(trade.dealt) }</td>
                <td>{ lang.number(trade.taken) }</td>
                <td>{ lang.chance(trade.kills) }</td>
                <td>{ lang.chance(trade.dies) }</td>
                <td class="figure">{ score }</td>
            </tr>
        }
    };
    let head = |names: &[&'static str]| html! { for &name in names { <th>{ name }</th> } };
    let opponents = |caption: &'static str, indices: &mut dyn Iterator<Item = &usize>| {
        let row = |&index: &usize| {
            html! {
                <tr>
                    <th scope="row">{ named_unit(&rated.own.task.opponents[index], Role::Defender, &env.rules) }</th>
                    <td class="figure">{ rated.score(&rating.against[index]) }</td>
                </tr>
            }
        };
        html! {
            <Table class="builds" {caption} head={head(&[caption, rated.unit()])}>
                { for indices.take(EXTREMES).map(row) }
            </Table>
        }
    };
    let ranking = rated.peers.as_ref().map(|peers| {
        let named = peers
            .task
            .fighters
            .iter()
            .zip(&peers.output)
            .filter_map(|(spec, own)| Some((named_unit(spec.unit.as_ref()?, Role::Attacker, &env.rules), own)));
        let mut all: Vec<_> = named.collect();
        all.sort_by(|one, other| rating.score(&other.1.mean).total_cmp(&rating.score(&one.1.mean)));
        let spec = &rated.own.task.fighters[0];
        let own_name = spec.unit.as_ref().filter(|_| spec.name.is_none()).map(|id| name_of(id, &env.rules));
        let own_name = own_name.unwrap_or_else(|| rated.name(&env.rules).plain);
        let place = (rating.rank_among(&peers.output) - 1).min(all.len());
        all.insert(place, (UnitArt::of_spec(spec, &env.rules).beside(&own_name, Role::Attacker), rating));
        let first = place.saturating_sub(NEIGHBOURS).min(all.len().saturating_sub(2 * NEIGHBOURS + 1));
        html! {
            <Table
                class="builds peers"
                caption={t!(lang, "Its place among its peers")}
                head={head(&[t!(lang, "Of its level and cost"), t!(lang, "Cost"), rated.unit()])}
            >
                for (index, (name, own)) in all.iter().enumerate().skip(first).take(2 * NEIGHBOURS + 1) {
                    <tr class={(index == place).then_some("now")}>
                        <th scope="row">{ format!("{}. ", index + 1) }{ name.clone() }</th>
                        <td>{ own.cost.map_or_else(|| t!(lang, "cost^none").to_owned(), |cost| cost.to_string()) }</td>
                        <td class="figure">{ rated.score(&own.mean) }</td>
                    </tr>
                }
            </Table>
        }
    });
    let order = rating.best_to_worst();
    html! {
        <>
            <Table
                class="builds"
                caption={t!(lang, "Its mean fight")}
                head={
                    head(&[
                        t!(lang, "A mean fight"),
                        t!(lang, "Deals"),
                        t!(lang, "Takes"),
                        t!(lang, "Kills"),
                        t!(lang, "Dies"),
                        rated.unit(),
                    ])
                }
            >
                { trade_row((t!(lang, "Attacking"), rating.mean.attacking)) }
                { trade_row((t!(lang, "Defending"), rating.mean.defending)) }
            </Table>
            <div>{ ranking }</div>
            <div class="extremes">
                { opponents(t!(lang, "Best against"), &mut order.iter()) }
                { opponents(t!(lang, "Worst against"), &mut order.iter().rev()) }
            </div>
        </>
    }
}
