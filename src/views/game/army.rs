//! The units that the player can recruit or recall, as one sortable table.

use super::art::sprite;
use super::card::UnitCard;
use super::context::{GameContext, use_answer, use_game_context};
use super::links::{OpenIn, Subject};
use crate::components::controls::{Pager, Table, use_pages};
use crate::env::use_env;
use crate::words::names::worded;
use skirmish_combat::Role;
use skirmish_notation::state::Part;
use skirmish_session::{Reserve, ReservesOf, UnitPlace};
use skirmish_text::{Named, mark, t};
use std::cmp::Ordering;
use yew::prelude::*;

const ROWS_PER_PAGE: u64 = 40;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Unit,
    Rating,
    Cost,
    Xp,
    Level,
    Hp,
    BestAgainst,
}

const COLUMNS: [(Column, &str); 7] = [
    (Column::Unit, mark!("Unit")),
    (Column::Rating, mark!("Value for its cost")),
    (Column::Cost, mark!("Cost")),
    (Column::Xp, mark!("XP")),
    (Column::Level, mark!("Level")),
    (Column::Hp, mark!("HP")),
    (Column::BestAgainst, mark!("Best against")),
];

impl Column {
    fn has_words(self) -> bool {
        matches!(self, Self::Unit | Self::BestAgainst)
    }

    /// What the column sorts by, unless that is its text. XP sort by how near the unit is to advancing.
    fn figure(self, Reserve { token, cost, rating, .. }: &Reserve) -> Option<f64> {
        match self {
            Self::Rating => *rating,
            Self::Cost => cost.map(f64::from),
            Self::Level => Some(token.level.into()),
            Self::Xp => Some(f64::from(token.xp[0]) / f64::from(token.xp[1].max(1))),
            Self::Hp => Some(token.hp[1].into()),
            Self::Unit | Self::BestAgainst => None,
        }
    }

    fn text(self, reserve: &Reserve, context: &GameContext) -> String {
        let (lang, token) = (context.lang, &reserve.token);
        match self {
            Self::Unit => context.name_of(token).to_owned(),
            Self::BestAgainst => lang.name(Named::Unit, reserve.best_against.as_deref().unwrap_or("")).to_owned(),
            Self::Rating => reserve.rating.map(|own| lang.percent((100.0 * own).round() as i32)).unwrap_or_default(),
            Self::Xp => format!("{}/{}", token.xp[0], token.xp[1]),
            _ => self.figure(reserve).map(|figure| lang.number(figure)).unwrap_or_default(),
        }
    }

    fn compare(self, [one, other]: [&Reserve; 2], context: &GameContext) -> Ordering {
        match self.has_words() {
            true => self.text(one, context).cmp(&self.text(other, context)),
            false => self.figure(one).partial_cmp(&self.figure(other)).unwrap_or(Ordering::Equal),
        }
    }
}

/// The unit's own name or its type, whichever it does not go by, and its traits.
fn details(reserve: &Reserve, context: &GameContext) -> String {
    let (lang, token) = (context.lang, &reserve.token);
    let other_name = match reserve.waiting {
        None => t!(lang, "new recruit"),
        Some(_) if token.goes_by_name => context.kind_of(token),
        Some(_) => &token.name,
    };
    let traits = token.traits.iter().map(|id| worded(Named::Trait, id, lang));
    lang.list([other_name.to_owned()].into_iter().chain(traits).filter(|own| !own.is_empty()))
}

#[component]
pub fn ArmyList() -> Html {
    let (env, context) = (use_env(), use_game_context());
    let (lang, send) = (env.lang, &env.send);
    let answer = use_answer(Some(ReservesOf { rated: env.shows(Part::Plan) }));
    // The column that the user has sorted by and whether it descends, and the recall whose card is open.
    let (sort, opened) = (use_state_eq(|| None::<(Column, bool)>), use_state(|| None::<(GameContext, usize)>));
    let mut rows: Vec<&Reserve> = answer.last.iter().flat_map(|all| all.iter()).collect();
    let pages = use_pages(*sort, rows.len() as u64, ROWS_PER_PAGE);
    if let Some(why) = &answer.error {
        return html! { <p class="error" role="alert">{ why.words(lang) }</p> };
    }
    let has_values = |column: Column| rows.iter().any(|row| !column.text(row, &context).is_empty());
    let columns: Vec<_> = COLUMNS.into_iter().filter(|(column, _)| has_values(*column)).collect();
    let is_rated = has_values(Column::Rating);
    let (by, is_descending) = sort.unwrap_or((if is_rated { Column::Rating } else { Column::Level }, true));
    rows.sort_by(|one, other| {
        let pair = if is_descending { [*other, *one] } else { [*one, *other] };
        by.compare(pair, &context).then_with(|| Column::Xp.compare(pair, &context))
    });
    let heading = |&(column, label): &(Column, &'static str)| {
        let (order, sort) = ((column == by).then_some(is_descending), sort.setter());
        let onclick = move |_| sort.set(Some((column, order.map_or(!column.has_words(), |now| !now))));
        html! {
            <th
                scope="col"
                class={column.has_words().then_some("words")}
                aria-sort={order.map(|is_descending| if is_descending { "descending" } else { "ascending" })}
            >
                <button type="button" class="sort" {onclick}>{ lang.text(label) }</button>
            </th>
        }
    };
    let open = opened.as_ref().filter(|(of, _)| *of == context).map(|(_, index)| *index);
    let row = |reserve: &&Reserve| {
        let (token, is_open) = (&reserve.token, reserve.waiting.is_some() && reserve.waiting == open);
        let name = html! {
            <>
                { sprite(token, false, &context) }
                <span class="what">
                    <b><bdi>{ context.name_of(token) }</bdi>{ (!token.notes.is_empty()).then_some("*") }</b>
                    { " " }
                    <small><bdi>{ details(reserve, &context) }</bdi></small>
                </span>
            </>
        };
        let toggle = |index| {
            let (opened, next) = (opened.setter(), (!is_open).then(|| (context.clone(), index)));
            move |_| opened.set(next.clone())
        };
        html! {
            <>
                <tr>
                    <th scope="row">
                        if let Some(index) = reserve.waiting {
                            <button
                                type="button"
                                class="reserve"
                                aria-expanded={is_open.to_string()}
                                onclick={toggle(index)}
                            >
                                { name }
                            </button>
                        } else {
                            <div class="reserve">{ name }</div>
                        }
                    </th>
                    for (column, _) in columns.iter().filter(|(column, _)| *column != Column::Unit) {
                        <td class={column.has_words().then_some("words")}>{ column.text(reserve, &context) }</td>
                    }
                </tr>
                if let Some(index) = reserve.waiting.filter(|_| is_open) {
                    <tr class="opened">
                        <td class="words" colspan={columns.len().to_string()}>
                            <div class="stack">
                                <UnitCard token={token.clone()} notes={token.notes.clone()} />
                                <OpenIn
                                    subject={Subject::Unit(UnitPlace::Waiting(index), Role::Attacker)}
                                    name={context.name_of(token).to_owned()}
                                    {send}
                                />
                            </div>
                        </td>
                    </tr>
                }
            </>
        }
    };
    let head = html! { for column in &columns { { heading(column) } } };
    html! {
        <div class="stack army-list" aria-busy={(!answer.is_current).to_string()}>
            <div hidden={rows.is_empty()}>
                <Table class="ranking" caption={t!(lang, "Recruits and recalls")} {head}>
                    { for pages.of(&rows).iter().map(row) }
                </Table>
            </div>
            <div><Pager {pages} noun={t!(lang, "units")} /></div>
            <p class="note" hidden={!is_rated}>
                { t!(lang, "The value is an estimate, against the enemies in sight on this map. 100% is the average \
                    of this list.") }
            </p>
            <OpenIn subject={Subject::Army} name={t!(lang, "the whole army")} {send} />
        </div>
    }
}
