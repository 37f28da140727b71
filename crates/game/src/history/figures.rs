//! Figures that sum a history up: each side's standing, its luck, and the life of each unit.

use super::{Action, History};
use crate::{Game, MapUnit, Tally};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skirmish_combat::Role;
use skirmish_rules::Id;
use std::collections::BTreeMap;

/// How a side stands at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The cost of all its units on the map.
    pub army: i32,
    pub gold: i32,
    /// Its income after upkeep.
    pub income: i32,
    pub villages: i32,
}

/// What one unit did in a game.
pub struct Life {
    /// The unit as it first appeared.
    pub first: MapUnit,
    /// The unit as it was last seen.
    pub last: MapUnit,
    /// The moment at which it first appeared.
    pub arrival: usize,
    pub kills: u32,
    /// The HP that it took from others.
    pub dealt: u32,
    pub taken: u32,
    pub advancements: u32,
    /// The moment at which it died.
    pub death: Option<usize>,
}

impl Game {
    /// This is `None` in the view of a side that cannot know it.
    pub fn standing(&self, side: usize) -> Option<Standing> {
        let gold = self.sides.get(side.wrapping_sub(1))?.economy.as_ref()?.gold;
        let costs = self.units.iter().filter(|unit| unit.side == side).map(|unit| unit.cost.unwrap_or(0) as i32);
        let (army, villages) = (costs.fold(0, i32::saturating_add), self.villages_of(side).count() as i32);
        Some(Standing { army, gold, income: self.income(side)?, villages })
    }
}

impl History {
    /// Each side's strikes and hits, by its number.
    pub fn tallies(&self) -> BTreeMap<usize, Tally> {
        let mut tallies = BTreeMap::<usize, Tally>::new();
        for (_, fight) in self.fights() {
            for blow in &fight.blows {
                let counts =
                    tallies.entry(fight.sides[blow.by]).or_default().0.entry(blow.to_hit.min(100)).or_default();
                *counts = [counts[0] + 1, counts[1] + u64::from(blow.dealt.is_some())];
            }
        }
        tallies
    }

    /// The life of each unit that has an id, in the order of their arrival.
    pub fn lives(&self) -> Vec<Life> {
        let (mut lives, mut by_id) = (Vec::<Life>::new(), FxHashMap::<Id, usize>::default());
        let mut before: Option<Game> = None;
        for (moment, (step, after)) in self.games_from(0).enumerate() {
            let life_on = |hex| by_id.get(&before.as_ref()?.unit_on(hex)?.identity.id).copied();
            if let Action::Fight(fight) = &step.action {
                for (role, index) in Role::BOTH.into_iter().filter_map(|role| Some((role, life_on(fight.hexes[role])?)))
                {
                    let life = &mut lives[index];
                    life.kills += u32::from(fight.killed[role.other()]);
                    life.dealt = life.dealt.saturating_add(fight.dealt_by(role));
                    life.taken = life.taken.saturating_add(fight.dealt_by(role.other()));
                    life.advancements += u32::from(fight.advancements[role]);
                    life.death = fight.killed[role].then_some(moment);
                }
            }
            // In one side's view a unit that is gone may only be out of sight.
            for index in step.delta.gone.iter().filter(|_| self.viewer.is_none()).filter_map(|&hex| life_on(hex)) {
                lives[index].death = Some(moment);
            }
            let placed = if before.is_none() { &after.units } else { &step.delta.placed };
            for unit in placed.iter().filter(|unit| !unit.identity.id.is_empty()) {
                let index = *by_id.entry(unit.identity.id.clone()).or_insert(lives.len());
                if let Some(life) = lives.get_mut(index) {
                    (life.last, life.death) = (unit.clone(), None);
                } else {
                    let (first, last, [kills, dealt, taken, advancements]) = (unit.clone(), unit.clone(), [0; 4]);
                    lives.push(Life { first, last, arrival: moment, kills, dealt, taken, advancements, death: None });
                }
            }
            before = Some(after);
        }
        lives
    }
}
