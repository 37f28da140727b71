//! The attacks that each attacker could make on a target from any of its hexes, wherever the other units stand.

use crate::fights::{Effect, TableId};
use crate::positions::AttackPositions;
use crate::target::StateId;
use crate::work::OutOfWork;
use rustc_hash::FxHashMap;
use skirmish_rules::fight_xp;
use std::rc::Rc;

/// Every attack that one unit might make on one stage of a target.
pub struct UnitOptions {
    pub attacks: Vec<(TableId, usize)>,
    /// The most damage that it can deal, and the most XP that it can give.
    pub limits: [i64; 2],
}

/// Effects, each with the number of its unit's later attacks that it rules out.
type Choices = Rc<[(u32, Rc<Effect>)]>;

pub struct AttackOptions {
    /// Each attacker's options, by target, attacker and the target's stage.
    options: FxHashMap<[usize; 3], Rc<UnitOptions>>,
    /// The distinct effects that an attacker can have, by target, attacker and the target's state.
    choices: Vec<Vec<Vec<Option<Choices>>>>,
}

impl AttackOptions {
    pub fn new(positions: &AttackPositions) -> Self {
        let choices = vec![vec![Vec::new(); positions.attackers.len()]; positions.fights.defenders.len()];
        Self { options: FxHashMap::default(), choices }
    }

    pub fn unit_options(
        &mut self,
        positions: &mut AttackPositions,
        key @ [target, attacker, stage]: [usize; 3],
    ) -> Result<Rc<UnitOptions>, OutOfWork> {
        if let Some(known) = self.options.get(&key) {
            return Ok(known.clone());
        }
        let mut tables = Vec::new();
        for position in 0..positions.all.len() {
            if (positions.all[position].target, positions.all[position].attacker) == (target, attacker) {
                tables.extend_from_slice(&positions.influences(position, stage)?.tables);
            }
        }
        tables.sort_unstable();
        tables.dedup();
        let (map_unit, mut unit_options) = (
            positions.participants.unit(positions.attackers[attacker]),
            UnitOptions { attacks: Vec::new(), limits: [0; 2] },
        );
        let has_fought = positions.attackers[..attacker].last() == Some(&positions.attackers[attacker]);
        for table in tables {
            for (weapon, most) in positions.fights.tables[table].pairing.most_damage.iter().enumerate() {
                let Some([dealt, taken]) = *most else { continue };
                let xp = fight_xp(map_unit.level, has_fought || taken >= map_unit.now.hp);
                unit_options.limits = [unit_options.limits[0].max(dealt.into()), unit_options.limits[1].max(xp.into())];
                unit_options.attacks.push((table, weapon));
            }
        }
        Ok(self.options.entry(key).or_insert(unit_options.into()).clone())
    }

    pub fn choices(
        &mut self,
        positions: &mut AttackPositions,
        [target, attacker]: [usize; 2],
        state: StateId,
    ) -> Result<Choices, OutOfWork> {
        if let Some(Some(known)) = self.choices[target][attacker].get(state) {
            return Ok(known.clone());
        }
        let (stage, mut choices) =
            (positions.fights.defenders[target].states[state].stage, Vec::<(u32, Rc<Effect>)>::new());
        let is_alike = |one: &Effect, other: &Effect| {
            let pairs = || one.leads_to.iter().zip(&other.leads_to);
            one.leads_to.len() == other.leads_to.len()
                && pairs().all(|(one, other)| one.0 == other.0 && (one.1 - other.1).abs() <= one.1 * 1e-14)
        };
        for &(table, weapon) in &self.unit_options(positions, [target, attacker, stage])?.attacks {
            let effect = positions.fights.effect(table, weapon, state)?;
            let ruled_out = positions.attacks_ruled_out(attacker, weapon);
            let is_new = |new: &Rc<Effect>| !choices.iter().any(|old| old.0 == ruled_out && is_alike(&old.1, new));
            choices.extend(effect.filter(is_new).map(|new| (ruled_out, new)));
        }
        let known = &mut self.choices[target][attacker];
        known.resize(known.len().max(state + 1), None);
        Ok(known[state].insert(choices.into()).clone())
    }
}
