//! Recruiting and recalling.

use crate::{Economy, Game, Hex, MapUnit, Problem, View};
use rustc_hash::FxHashSet;
use skirmish_rules::{Id, Identity, Unit};
use std::sync::Arc;

impl View {
    /// The castle hexes that are joined to a hex, nearest first. It is itself the first, if it is one.
    pub fn castle_at(&self, hex: Hex) -> Vec<Hex> {
        let mut met = FxHashSet::default();
        let mut is_new = |&hex: &Hex| self.ground(hex).is_some_and(|ground| ground.is_castle) && met.insert(hex);
        let (mut castle, mut done) = (Vec::from_iter(Some(hex).filter(&mut is_new)), 0);
        while let Some(&hex) = castle.get(done) {
            castle.extend(hex.neighbours().into_iter().filter(&mut is_new));
            done += 1;
        }
        castle
    }
}

impl Game {
    /// Whether a leader of the side to move stands on a keep from which castle hexes lead to this free hex.
    fn can_place(&self, hex: Hex) -> bool {
        let board = self.board();
        let has_leader = |hex| {
            let unit = board.index_at(hex).map(|index| &self.units[index]);
            unit.is_some_and(|unit| unit.side == self.playing && unit.identity.is_leader)
                && board.ground(hex).is_some_and(|ground| ground.is_keep)
        };
        board.is_free(hex) && board.castle_at(hex).into_iter().any(has_leader)
    }

    /// A new unit of a type, with only its mandatory traits.
    pub fn new_unit(&self, kind: &Id) -> Unit {
        self.new_profile(kind, Identity::default()).finish().into()
    }

    fn economy(&mut self) -> Result<&mut Economy, Problem> {
        self.sides[self.playing - 1].economy.as_mut().ok_or(Problem::NotEnoughGold)
    }

    /// Pays for a unit and places it. It can neither move nor attack in this turn.
    fn pay_and_place(&mut self, unit: MapUnit, hex: Hex, cost: i32) -> Result<(), Problem> {
        let unit = self.pay_for(unit, hex, cost)?;
        self.add_unit(unit)
    }

    /// Pays for a unit that is to be placed on a hex, and returns it as it will stand there.
    pub(crate) fn pay_for(&mut self, unit: MapUnit, hex: Hex, cost: i32) -> Result<MapUnit, Problem> {
        self.can_place(hex).then_some(()).ok_or(Problem::NoCastle(hex))?;
        let economy = self.economy()?;
        economy.gold = economy.gold.checked_sub(cost).filter(|&left| left >= 0).ok_or(Problem::NotEnoughGold)?;
        Ok(MapUnit { hex, moves_left: 0, attacks_left: 0, ..unit })
    }

    pub(crate) fn recruit(&mut self, kind: &Id, traits: &[Id], hex: Hex) -> Result<(), Problem> {
        let refusal = |name: &Id| Problem::NotRecruitable(name.to_string());
        self.economy()?.recruits.contains(kind).then_some(()).ok_or_else(|| refusal(kind))?;
        let mut profile = self.new_profile(kind, Identity::default());
        for name in traits {
            profile.take(self.scenario.rules.trait_named(name).ok_or_else(|| refusal(name))?.clone());
        }
        let cost = profile.cost.unwrap_or(0) as i32;
        self.pay_and_place(MapUnit::new(profile.finish().into(), self.playing, hex), hex, cost)
    }

    pub(crate) fn recall(&mut self, index: usize, hex: Hex) -> Result<(), Problem> {
        let Economy { recall_list, recall_cost, .. } = self.economy()?;
        recall_list.get(index).ok_or_else(|| Problem::NotRecruitable((index + 1).to_string()))?;
        let (unit, cost) = (Arc::make_mut(recall_list).remove(index), *recall_cost);
        self.pay_and_place(unit, hex, cost)
    }
}
