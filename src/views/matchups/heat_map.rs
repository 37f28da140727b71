//! Many against many.

use super::scores::{Measure, Place, Scores, best_first, mean};
use crate::components::charts::Grid;
use crate::components::controls::{Pages, Phrase, phrase};
use crate::components::share;
use skirmish_combat::Role;
use skirmish_notation::export::Table;
use skirmish_notation::state::{Column, Sort};
use skirmish_text::t;
use std::rc::Rc;

pub struct HeatTable {
    pub scores: Rc<Scores>,
    /// The indices of the rows and of the columns, in the order shown.
    pub order: [Vec<usize>; 2],
    means: [Vec<Option<f64>>; 2],
    /// The number of fights in which the attacker comes out ahead, and the number of all that have a score.
    counts: [i64; 2],
}

impl HeatTable {
    pub fn new(scores: Rc<Scores>, sort: Option<Sort>) -> Self {
        let ([rows, columns], metric) = (scores.names.each_ref().map(Vec::len), scores.metric);
        let score = |row, column| scores.score(Place::at(row, column), metric);
        let means = [
            (0..rows).map(|row| mean((0..columns).map(|column| score(row, column)))).collect::<Vec<_>>(),
            (0..columns).map(|column| mean((0..rows).map(|row| score(row, column)))).collect(),
        ];
        let par = metric.par();
        let all = (0..rows).flat_map(|row| (0..columns).filter_map(move |column| score(row, column)));
        let counts = all.fold([0, 0], |[ahead, all], score| [ahead + i64::from(score > par), all + 1]);
        let order = Role::BOTH.map(|role| {
            let mut order: Vec<usize> = (0..means[role].len()).collect();
            if let Some(Sort { column: column @ (Column::Name | Column::Total), is_descending }) = sort {
                order.sort_by(|&one, &other| {
                    let [one, other] =
                        if is_descending == (column == Column::Total) { [one, other] } else { [other, one] };
                    if column == Column::Name {
                        scores.names[role][one].cmp(&scores.names[role][other])
                    } else {
                        best_first(&means[role][one], &means[role][other])
                    }
                });
            }
            order
        });
        Self { scores, order, means, counts }
    }

    /// Names the attackers that do best against the whole list.
    pub fn sentence(&self) -> Phrase {
        let (scores, means) = (&self.scores, &self.means[0]);
        let mut ranked: Vec<usize> = (0..means.len()).collect();
        ranked.sort_by(|&one, &other| best_first(&means[one], &means[other]));
        let best = ranked
            .iter()
            .filter_map(|&row| Some((&scores.names[0][row], means[row]?)))
            .filter(|&(_, mean)| mean > 0.0 || !scores.metric.is_chance());
        let (lang, list) = (scores.lang, Phrase::name(Role::Defender, &scores.table.task.sides[1].description));
        let mut best = best.map(|(name, mean)| {
            phrase!(
                lang,
                "{text} ({detail})",
                text = Phrase::name(Role::Attacker, name),
                detail = scores.metric.tell(mean, lang)
            )
        });
        match [best.next(), best.next(), best.next()] {
            [None, ..] => t!(lang, "No attacker can kill in any of these fights.").into(),
            [Some(first), None, _] => phrase!(lang, "Best against {list}: {first}.", list, first),
            [Some(first), Some(second), None] => {
                phrase!(lang, "Best against {list}: {first}, then {second}.", list, first, second)
            }
            [Some(first), Some(second), Some(third)] => {
                phrase!(lang, "Best against {list}: {first}, then {second} and {third}.", list, first, second, third)
            }
        }
    }

    pub fn tally(&self) -> String {
        let (lang, leads) = (self.scores.lang, self.scores.metric.lead(self.counts, self.scores.lang));
        // Translators: {leads} is "can kill in 3 of 7 fights" or the like.
        t!(lang, "The attacker {leads}.", leads)
    }

    pub fn grid(&self, window: &[Pages; 2]) -> Grid {
        let (scores, metric, shown) =
            (&self.scores, self.scores.metric, Role::BOTH.map(|role| window[role].of(&self.order[role])));
        let lang = scores.lang;
        let places = shown[0].iter().flat_map(|&row| shown[1].iter().map(move |&column| Place::at(row, column)));
        let [rows, columns] =
            Role::BOTH.map(|role| shown[role].iter().map(|&index| scores.names[role][index].clone()).collect());
        Grid {
            title: metric.name(lang).to_owned(),
            corner: t!(lang, "Attacker ↓ Defender →").to_owned(),
            columns,
            rows,
            units: Role::BOTH.map(|role| shown[role].iter().map(|&index| scores.units[role][index].clone()).collect()),
            are_rows_defenders: false,
            cells: places
                .map(|place| metric.grid_cell(scores.score(place, metric), scores.describe(place), lang))
                .collect(),
            means: Role::BOTH.map(|role| {
                shown[role]
                    .iter()
                    .map(|&index| metric.grid_cell(self.means[role][index], String::new(), lang))
                    .collect()
            }),
        }
    }

    pub fn export(&self) -> Table {
        let (scores, metric, [attackers, defenders]) = (&self.scores, self.scores.metric, &self.order);
        let lang = scores.lang;
        let names = defenders.iter().map(|&column| scores.names[1][column].clone());
        let mut rows = vec![share::texts(
            [t!(lang, "{measure}: attacker against defender", measure = metric.name(lang))]
                .into_iter()
                .chain(names)
                .chain([t!(lang, "Mean").to_owned()]),
        )];
        for &row in attackers {
            let figures = defenders
                .iter()
                .map(|&column| scores.score(Place::at(row, column), metric))
                .chain([self.means[0][row]]);
            rows.push(
                share::texts([&scores.names[0][row]])
                    .into_iter()
                    .chain(figures.map(|score| metric.export(score)))
                    .collect(),
            );
        }
        Table { caption: scores.caption(metric.name(lang)), rows }
    }
}
