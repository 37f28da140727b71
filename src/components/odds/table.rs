//! The fights of many attackers against many defenders.

use crate::work::Task;
use serde::{Deserialize, Serialize};
use skirmish_combat::rules::{Id, Time};
use skirmish_combat::{Fighter, FighterSpec, Job, JobHandle, Result, Role, Ruleset, Setting, duels, matchups};

/// One side's fighters.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Lineup {
    /// Each of these types fights with the settings of `spec`. Without a list, `spec` is the only fighter.
    pub units: Option<Vec<Id>>,
    pub spec: FighterSpec,
    /// The words that name this side in a caption.
    pub description: String,
}

impl Lineup {
    pub fn len(&self) -> usize {
        self.units.as_ref().map_or(1, Vec::len)
    }

    pub fn fighter(&self, index: usize) -> FighterSpec {
        FighterSpec {
            unit: self.units.as_ref().map(|units| units[index].clone()).or(self.spec.unit.clone()),
            ..self.spec.clone()
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TableTask {
    pub sides: [Lineup; 2],
    pub setting: Setting,
    pub is_whole_day: bool,
    /// Whether each pair fights to the death, and not only for one attack.
    pub is_duel: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cell {
    pub is_fought: bool,
    pub kill: f64,
    pub dies: f64,
    /// The mean HP that the attacker and the defender end up short of.
    pub loss: [f64; 2],
}

type Rows = Vec<Vec<Cell>>;

#[derive(Serialize, Deserialize)]
pub struct Fights {
    /// Each fighter's cost divided by its maximum HP, if it has a cost. There is one list for each side.
    pub gold_per_hp: [Vec<Option<f64>>; 2],
    pub cells: Rows,
    /// The same fights with the roles reversed. They are there only if one side is a single unit.
    pub reversed: Rows,
}

impl TableTask {
    /// The side that is a single unit, if one is.
    pub fn subject(&self) -> Option<Role> {
        Role::BOTH.into_iter().find(|&role| self.sides[role].len() == 1)
    }

    /// The settings whose mean is wanted. One attack depends only on the light, which the times share in pairs.
    fn settings(&self) -> Vec<Setting> {
        let times = if self.is_duel { Time::CYCLE } else { &[Time::Dawn, Time::Morning, Time::FirstWatch] };
        let at = |&time| Setting { cycle: self.is_duel, ..self.setting.at(time) };
        if self.is_whole_day { times.iter().map(at).collect() } else { vec![self.setting] }
    }

    async fn rows(&self, sides: [&[FighterSpec]; 2], rules: &Ruleset, handle: &JobHandle) -> Result<Rows> {
        let mut tables: Vec<Rows> = Vec::new();
        for setting in self.settings() {
            tables.push(if self.is_duel {
                convert(handle.run(duels(rules, sides, &setting)).await?, |toll| Cell {
                    is_fought: true,
                    kill: toll.kill,
                    dies: toll.dies,
                    loss: [0.0; 2],
                })
            } else {
                convert(handle.run(matchups(rules, sides, &setting)).await?, |one| Cell {
                    is_fought: one.weapon.is_some(),
                    kill: one.kill,
                    dies: one.dies,
                    loss: one.net_loss,
                })
            });
            handle.pause(1, 1).await;
        }
        let mean = |row: usize, column: usize| {
            let of = |figure: fn(&Cell) -> f64| {
                tables.iter().map(|table| figure(&table[row][column])).sum::<f64>() / tables.len() as f64
            };
            Cell {
                kill: of(|cell| cell.kill),
                dies: of(|cell| cell.dies),
                loss: [of(|cell| cell.loss[0]), of(|cell| cell.loss[1])],
                ..tables[0][row][column]
            }
        };
        let mut rows = Rows::new();
        for row in 0..sides[0].len() {
            rows.push((0..sides[1].len()).map(|column| mean(row, column)).collect());
            handle.pause(1, 1).await;
        }
        Ok(rows)
    }
}

fn convert<T>(rows: Vec<Vec<T>>, cell: fn(&T) -> Cell) -> Rows {
    rows.iter().map(|row| row.iter().map(cell).collect()).collect()
}

impl Task for TableTask {
    type Output = Fights;
    const IS_URGENT: bool = true;

    fn start(&self, rules: &Ruleset) -> Job<Fights> {
        let (task, rules) = (self.clone(), rules.clone());
        Job::new(|handle| async move {
            let [attackers, defenders] =
                task.sides.each_ref().map(|side| (0..side.len()).map(|index| side.fighter(index)).collect::<Vec<_>>());
            let cells = task.rows([&attackers, &defenders], &rules, &handle).await?;
            let reversed = if task.subject().is_some() {
                task.rows([&defenders, &attackers], &rules, &handle).await?
            } else {
                Rows::new()
            };
            let price = |spec: &FighterSpec| {
                let unit = Fighter::new(spec, &rules, &task.setting).ok()?;
                Some(f64::from(unit.profile().cost?) / f64::from(unit.profile().max_hp))
            };
            Ok(Fights {
                gold_per_hp: [&attackers, &defenders].map(|side| side.iter().map(price).collect()),
                cells,
                reversed,
            })
        })
    }
}
