//! One unit against many, attacking and defending, as a sortable table.

use super::scores::{Measure, Place, Scores, best_first};
use crate::components::charts::{Grid, GridCell};
use crate::components::controls::{Pages, Phrase, Table, phrase};
use crate::components::share;
use crate::components::sprite::UnitArt;
use crate::env::sending;
use skirmish_combat::Role;
use skirmish_notation::export;
use skirmish_notation::state::{Column, Metric, Sort};
use skirmish_text::{Locale, Word, t};
use std::rc::Rc;
use yew::prelude::*;

/// One opponent. The figures are the single unit's, in the order of [`Column`] after the name.
struct Line {
    opponent: usize,
    /// The fight in which the single unit attacks, and the one in which it defends.
    places: [Place; 2],
    figures: [Option<f64>; 6],
    /// What its attack on the single unit is worth to the opponent.
    threat: Option<f64>,
}

pub struct Ranking {
    pub scores: Rc<Scores>,
    subject: Role,
    sort: Sort,
    lines: Vec<Line>,
}

impl Ranking {
    pub fn new(scores: Rc<Scores>, subject: Role, sort: Option<Sort>) -> Self {
        let (trade, is_duel) = (trade(scores.metric), scores.metric == Metric::Duel);
        let line = |opponent: usize| {
            let indices = if subject == Role::Attacker { [0, opponent] } else { [opponent, 0] };
            let places = Role::BOTH.map(|role| Place { indices, is_reversed: role != subject });
            let [attack, defense] = places.map(|place| Some(scores.cell(place)).filter(|cell| cell.is_fought));
            let defending = if is_duel {
                defense.map(|cell| cell.dies)
            } else {
                scores.score(places[1], trade).map(|score| -score)
            };
            let figures = [
                scores.score(places[0], trade),
                attack.map(|cell| cell.kill),
                attack.map(|cell| cell.dies),
                defending,
                defense.map(|cell| cell.dies),
                defense.map(|cell| cell.kill),
            ];
            Line { opponent, places, figures, threat: scores.score(places[1], scores.metric) }
        };
        let names = &scores.names[subject.other()];
        let mut lines: Vec<Line> = (0..names.len()).map(line).collect();
        let sort = sort.filter(|sort| sort.column != Column::Total).unwrap_or(usual_sort(subject, scores.metric));
        lines.sort_by(|one, other| match sort.column.index().checked_sub(1) {
            None if sort.is_descending => names[other.opponent].cmp(&names[one.opponent]),
            None => names[one.opponent].cmp(&names[other.opponent]),
            Some(figure) => {
                let key =
                    |line: &Line| line.figures[figure].map(|value| if sort.is_descending { value } else { -value });
                best_first(&key(one), &key(other))
            }
        });
        Self { scores, subject, sort, lines }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    fn name(&self, line: &Line) -> &String {
        &self.scores.names[self.subject.other()][line.opponent]
    }

    fn unit(&self, line: &Line) -> &UnitArt {
        &self.scores.units[self.subject.other()][line.opponent]
    }

    /// Sums the table up from the single unit's side.
    pub fn sentence(&self) -> Phrase {
        let (metric, subject, own) = (self.scores.metric, self.subject, &self.scores.names[self.subject][0]);
        let scored = self
            .lines
            .iter()
            .filter_map(|line| Some((self.name(line), line.figures[headline_figure(subject, metric)]?)));
        let (lang, name) = (self.scores.lang, Phrase::name(subject, own));
        let by_score = |one: &(&String, f64), other: &(&String, f64)| one.1.total_cmp(&other.1);
        let (Some(best), Some(worst)) = (scored.clone().rev().max_by(by_score), scored.clone().min_by(by_score)) else {
            let none = match metric {
                Metric::Gold => t!(lang, "has no figure in gold: it needs a weapon and a cost"),
                _ => t!(lang, "has no fight here"),
            };
            return in_role(subject, name, none, lang);
        };
        let ahead = scored.clone().filter(|&(_, score)| score > metric.par()).count();
        let start = in_role(subject, name, &metric.lead([ahead, scored.count()].map(|count| count as i64), lang), lang);
        let name = |name: &String| Phrase::name(subject.other(), name);
        let verdict = match subject {
            Role::Attacker => {
                let [best_score, worst_score] = [best.1, worst.1].map(|score| metric.tell(score, lang));
                let (best, worst) = (name(best.0), name(worst.0));
                phrase!(
                    lang,
                    "It does best against {best} ({best_score}), and worst against {worst} ({worst_score}).",
                    best,
                    best_score,
                    worst,
                    worst_score
                )
            }
            // A player who asks about one defender wants to know what to attack it with.
            Role::Defender => {
                let attackers = self.lines.iter().filter_map(|line| Some((self.name(line), line.threat?)));
                let (best, worst) = (attackers.clone().rev().max_by(by_score), attackers.min_by(by_score));
                let Some((best, worst)) = best.zip(worst).filter(|(best, worst)| best.1 != worst.1) else {
                    return start;
                };
                phrase!(
                    lang,
                    "The best attacker against it is {best}, and the worst is {worst}.",
                    best = name(best.0),
                    worst = name(worst.0)
                )
            }
        };
        if subject == Role::Attacker && best.1 == worst.1 { start } else { start.then(verdict, lang) }
    }

    /// The figures shown, by index, each with its heading and its measure.
    fn columns(&self) -> Vec<(usize, String, Metric)> {
        let (lang, trade) = (self.scores.lang, trade(self.scores.metric));
        let own = [
            ([t!(lang, "HP"), "", t!(lang, "gold"), t!(lang, "wins")][trade as usize], trade),
            (t!(lang, "kills"), Metric::Kill),
            (if trade == Metric::Duel { t!(lang, "loses") } else { t!(lang, "dies") }, Metric::Kill),
        ];
        let all = [t!(lang, "Attacking"), t!(lang, "Defending")]
            .into_iter()
            .flat_map(|role| own.map(|(figure, metric)| (lang.labelled(&role, &figure), metric)));
        // In a fight to the death a kill is the same as a win, so its column is left out.
        all.enumerate()
            .filter(|(index, _)| trade != Metric::Duel || index % 3 != 1)
            .map(|(index, (heading, metric))| (index, heading, metric))
            .collect()
    }

    fn cell(&self, line: &Line, figure: usize, metric: Metric) -> GridCell {
        let cell =
            metric.grid_cell(line.figures[figure], self.scores.describe(line.places[figure / 3]), self.scores.lang);
        GridCell { shade: if figure.is_multiple_of(3) { cell.shade } else { 0 }, ..cell }
    }

    pub fn grid(&self, pages: &Pages) -> Grid {
        let (lines, columns) = (pages.of(&self.lines), self.columns());
        Grid {
            rows: lines.iter().map(|line| self.name(line).clone()).collect(),
            units: [lines.iter().map(|line| self.unit(line).clone()).collect(), Vec::new()],
            are_rows_defenders: self.subject == Role::Attacker,
            cells: lines
                .iter()
                .flat_map(|line| columns.iter().map(|&(figure, _, metric)| self.cell(line, figure, metric)))
                .collect(),
            columns: columns.iter().map(|(_, heading, _)| heading.clone()).collect(),
            ..Grid::default()
        }
    }

    pub fn export(&self) -> export::Table {
        let (lang, columns) = (self.scores.lang, self.columns());
        let headings = columns
            .iter()
            .map(|(_, heading, metric)| format!("{heading}{}", if metric.is_chance() { " %" } else { "" }));
        let mut rows = vec![share::texts([t!(lang, "Opponent").to_owned()].into_iter().chain(headings))];
        for line in &self.lines {
            let figures = columns.iter().map(|&(figure, _, metric)| metric.export(line.figures[figure]));
            rows.push(share::texts([self.name(line)]).into_iter().chain(figures).collect());
        }
        export::Table {
            caption: self.scores.caption(&t!(
                lang,
                "from the side of {name}",
                name = self.scores.names[self.subject][0]
            )),
            rows,
        }
    }

    pub fn html(&self, pages: &Pages, on_sort: Option<&Callback<Sort>>, on_open: Option<&Callback<Place>>) -> Html {
        let (lang, columns, name) = (self.scores.lang, self.columns(), &self.scores.names[self.subject][0]);
        let heading = |column: Column, label: &str| {
            let order = (self.sort.column == column).then_some(self.sort.is_descending);
            let onclick = on_sort.map(|on_sort| {
                sending(on_sort, Sort { column, is_descending: order.map_or(column != Column::Name, |now| !now) })
            });
            html! {
                <th aria-sort={order.map(|is_descending| if is_descending { "descending" } else { "ascending" })}>
                    if onclick.is_some() {
                        <button type="button" class="sort" {onclick}>{ label.to_owned() }</button>
                    } else {
                        { label.to_owned() }
                    }
                </th>
            }
        };
        let cell = |line: &Line, &(figure, _, metric): &(usize, String, Metric)| {
            let (GridCell { text, shade, description, .. }, place) =
                (self.cell(line, figure, metric), line.places[figure / 3]);
            match (figure % 3, on_open.filter(|_| self.scores.cell(place).is_fought)) {
                (0, Some(on_open)) => {
                    html! {
                        <td>
                            <button
                                type="button"
                                class={format!("cell shade{shade}")}
                                title={description}
                                onclick={sending(on_open, place)}
                            >
                                { text }
                            </button>
                        </td>
                    }
                }
                (0, None) => html! { <td><span class={format!("cell shade{shade}")}>{ text }</span></td> },
                _ => {
                    html! { <td class={classes!((line.figures[figure] == Some(0.0)).then_some("muted"))}>{ text }</td> }
                }
            }
        };
        let head = html! {
            <>
                { heading(Column::Name, t!(lang, "Opponent")) }
                { for columns.iter().map(|(figure, label, _)| heading(Column::ALL[figure + 1], label)) }
            </>
        };
        html! {
            <Table class="ranking" caption={t!(lang, "{name} against each opponent", name)} {head}>
                for line in pages.of(&self.lines) {
                    <tr>
                        <th scope="row">{ self.unit(line).beside(self.name(line), self.subject.other()) }</th>
                        { for columns.iter().map(|column| cell(line, column)) }
                    </tr>
                }
            </Table>
        }
    }
}

fn in_role(role: Role, name: Phrase, leads: &str, lang: Locale) -> Phrase {
    match role {
        // Translators: {leads} is "can kill in 3 of 7 fights", "has no fight here" or the like.
        Role::Attacker => phrase!(lang, "Attacking, {name} {leads}.", name, leads),
        Role::Defender => phrase!(lang, "Defending, {name} {leads}.", name, leads),
    }
}

/// Gives the measure of the first column. It is never the kill chance, which has columns of its own.
fn trade(metric: Metric) -> Metric {
    if metric == Metric::Kill { Metric::Hp } else { metric }
}

/// The index of the figure that the headline is about.
fn headline_figure(subject: Role, metric: Metric) -> usize {
    3 * subject as usize + usize::from(metric == Metric::Kill)
}

/// An attacker's best target comes first, and so does the best attacker against a defender.
fn usual_sort(subject: Role, metric: Metric) -> Sort {
    match (subject, metric) {
        (Role::Attacker, Metric::Kill) => Sort { column: Column::AttackKill, is_descending: true },
        (Role::Attacker, _) => Sort { column: Column::Attack, is_descending: true },
        (Role::Defender, Metric::Kill | Metric::Duel) => Sort { column: Column::DefendDies, is_descending: true },
        (Role::Defender, _) => Sort { column: Column::Defend, is_descending: false },
    }
}
