//! The hexes to attack from, and for each the units that can change its fight by where they stand.
//!
//! This module knows no ability by name. It works out a fight's situation while it traces the hexes that the filters
//! look at. It then tries each unit that could stand on one of those hexes, until no new situation turns up.

use crate::fights::{Fights, TableId};
use crate::participants::{Fate, Participants};
use crate::target::chooses_reply;
use crate::work::{MILLISECOND, OutOfWork};
use rustc_hash::{FxHashMap, FxHashSet};
use skirmish_game::{Hex, Placed, Trace};
use skirmish_rules::{Quantity, fight_xp};
use std::collections::VecDeque;
use std::rc::Rc;

/// A set of attackers, with one bit for each.
pub type AttackerSet = u64;

const WORK_PER_SITUATION: usize = 2500;
pub const WORK_PER_FILTER_STEP: usize = 30;
/// The most ways for other units to stand around one fight that are tried.
const MAX_LAYOUTS: usize = 20_000;
/// The most fight tables of one search, which limits its memory.
const MAX_TABLES: usize = 5000;
/// The most attacks of one unit in a turn that are tried.
const MAX_ATTACKS: usize = 6;

pub fn members(group: AttackerSet) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(group), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

/// A unit on a hex, in the form that a fate has left it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Placement {
    pub unit: usize,
    pub hex: Hex,
    pub fate: Fate,
}

/// A hex from which one unit can attack one target.
#[derive(Clone, Copy)]
pub struct AttackPosition {
    pub unit: usize,
    /// The unit's index among the attackers. A unit that can attack several times has an index for each attack.
    pub attacker: usize,
    /// How many attacks the unit has made before this one, all from the same hex.
    pub earlier: usize,
    pub via: Hex,
    /// The target's index in the request.
    pub target: usize,
    /// The direction from the target to `via`, clockwise from north.
    pub direction: usize,
}

/// How other units can change the fight from one attack position, against one stage of its target.
#[derive(Default)]
pub struct Influences {
    /// Each unit that changes the fight by standing on some hex, with that hex, sorted.
    pub influencers: Vec<(usize, Hex)>,
    /// The table of every fight that those units can bring about.
    pub tables: Vec<TableId>,
}

pub struct AttackPositions<'a> {
    pub participants: &'a Participants<'a>,
    pub fights: Fights<'a>,
    pub all: Vec<AttackPosition>,
    pub attackers: Vec<usize>,
    /// The attackers that could move on after their attack, which no plan lets them do.
    pub moving_on: AttackerSet,
    /// For a unit on a hex, the attackers whose fights it can change from there.
    pub influenced: FxHashMap<(usize, Hex), AttackerSet>,
    /// Whether some ways for units to stand were left out, so that the search cannot be exact.
    pub is_cut: bool,
    influential: FxHashSet<usize>,
    /// The influences found so far, by position and by the target's stage.
    influences: FxHashMap<(usize, usize), Rc<Influences>>,
    known: FxHashMap<(usize, usize, Vec<Placement>), TableId>,
    /// Each form that a unit of the plan can take, and whether its abilities then affect its neighbours.
    forms: Vec<(usize, Fate, bool)>,
}

impl<'a> AttackPositions<'a> {
    pub fn new(participants: &'a Participants<'a>) -> Self {
        let (mut all, mut attackers, mut influenced, mut is_cut) =
            (Vec::new(), Vec::new(), FxHashMap::default(), false);
        let mut moving_on = 0;
        for unit in participants.actors().filter(|&unit| participants.unit(unit).attacks_left > 0) {
            let (map_unit, mut places) = (participants.unit(unit), Vec::new());
            for (target, &defender) in participants.targets.iter().enumerate() {
                let directions = participants.start_hex(defender).neighbours().into_iter().enumerate();
                let is_open =
                    |&(_, via): &(usize, Hex)| !map_unit.weapons.is_empty() && participants.can_stop(unit, via);
                places.extend(directions.filter(is_open).map(|(direction, via)| (target, direction, via)));
            }
            if places.is_empty() {
                continue;
            }
            let cheapest = map_unit.weapons.iter().map(|weapon| weapon.attacks_used.max(0) as usize).min().unwrap_or(1);
            let possible = if cheapest == 0 { usize::MAX } else { (map_unit.attacks_left as usize).div_ceil(cheapest) };
            let attacks = possible.min(MAX_ATTACKS).min(AttackerSet::BITS as usize - attackers.len());
            let moves_on = participants.may_move_on(unit, places.iter().map(|place| place.2));
            moving_on |= if moves_on && attacks == 1 { 1 << attackers.len() } else { 0 };
            if attacks < possible || moves_on && (attacks > 1 || !participants.lenders.units.is_empty()) {
                participants.is_complete.set(false);
            }
            is_cut |= attacks > 1 && may_gain_by_fighting(participants, unit, attacks);
            for earlier in 0..attacks {
                let attacker = attackers.len();
                for &(target, direction, via) in &places {
                    all.push(AttackPosition { unit, attacker, earlier, via, target, direction });
                    if earlier > 0 {
                        // What its earlier fights did to the unit changes this one, so it counts as an influence.
                        *influenced.entry((unit, via)).or_default() |= 1 << attacker;
                    }
                }
                attackers.push(unit);
            }
        }
        let (influential, influences, known) = Default::default();
        let forms = if all.is_empty() { Vec::new() } else { forms(participants, &attackers) };
        // Only the hexes to fight on are tried for a unit that a fight has changed.
        let may_change = |unit| forms.iter().any(|&(own, fate, _)| own == unit && fate != Fate::Unchanged);
        if members(moving_on).any(|attacker| may_change(attackers[attacker])) {
            participants.is_complete.set(false);
        }
        let fights = Fights::new(participants);
        Self {
            participants,
            fights,
            all,
            attackers,
            moving_on,
            influenced,
            influential,
            is_cut,
            influences,
            known,
            forms,
        }
    }

    /// The attackers that stand for the attacks of one attacker's unit.
    pub fn attacks_of(&self, attacker: usize) -> AttackerSet {
        let same = self.attackers.iter().enumerate().filter(|&(_, &unit)| unit == self.attackers[attacker]);
        same.fold(0, |group, (other, _)| group | 1 << other)
    }

    /// How many of its unit's later attacks an attack with this weapon rules out, since it uses up more than the
    /// cheapest weapon does. With several targets none are counted, which can only raise a bound.
    pub fn attacks_ruled_out(&self, attacker: usize, weapon: usize) -> u32 {
        let unit = self.attackers[attacker];
        let later = self.attackers[attacker + 1..].iter().take_while(|&&other| other == unit).count();
        if later == 0 || self.participants.targets.len() > 1 {
            return 0;
        }
        let weapons = &self.participants.unit(unit).weapons;
        let cheapest = weapons.iter().map(|own| own.attacks_used).min().filter(|&used| used > 0);
        cheapest.map_or(0, |cheapest| ((weapons[weapon].attacks_used / cheapest - 1) as u32).min(later as u32))
    }

    /// Whether a unit can change another unit's fight from any hex.
    pub fn is_influential(&self, unit: usize) -> bool {
        self.influential.contains(&unit)
    }

    pub fn influences(&mut self, position: usize, stage: usize) -> Result<Rc<Influences>, OutOfWork> {
        if let Some(known) = self.influences.get(&(position, stage)) {
            return Ok(known.clone());
        }
        let influences = Rc::new(self.explore(position, stage)?);
        for &place in &influences.influencers {
            let (influenced, bit) = (self.influenced.entry(place).or_default(), 1 << self.all[position].attacker);
            // The search has already relied on the units that matter in the first stage, so a new one is a gap in it.
            self.is_cut |= stage > 0 && *influenced & bit == 0;
            *influenced |= bit;
            self.influential.insert(place.0);
        }
        self.influences.insert((position, stage), influences.clone());
        Ok(influences)
    }

    /// The table for an attack with other units standing as in `layout`. That holds those of the influences'
    /// `influencers` that are in place, in their order, and then the attacker itself if it has fought before.
    pub fn table(&mut self, position: usize, stage: usize, layout: Vec<Placement>) -> Result<TableId, OutOfWork> {
        let key = (position, stage, layout);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (table, _) = self.look_at_board(position, stage, &key.2)?;
        let has_fought = key.2.last().is_some_and(|placement| placement.unit == self.all[position].unit);
        self.is_cut |= !has_fought && !self.influences(position, stage)?.tables.contains(&table);
        self.known.insert(key, table);
        Ok(table)
    }

    /// Works out the fight's situation with one layout, and traces the hexes that it depends on.
    fn look_at_board(
        &mut self,
        position: usize,
        stage: usize,
        layout: &[Placement],
    ) -> Result<(TableId, Trace), OutOfWork> {
        let (participants, AttackPosition { unit, via, target, .. }) = (self.participants, self.all[position]);
        let (board, defender) = (participants.board(unit), self.fights.defenders[target].stages[stage].clone());
        let fate = layout
            .last()
            .filter(|placement| placement.unit == unit)
            .map_or(Fate::Unchanged, |placement| placement.fate);
        let attacker = participants.form(unit, fate).ok_or(OutOfWork)?;
        let fighters = [Placed { unit: &attacker, hex: via }, Placed::in_place(&defender)];
        let forms: Vec<_> =
            layout.iter().map(|placement| (placement.hex, participants.form(placement.unit, placement.fate))).collect();
        let others = forms.iter().map(|(hex, form)| (*hex, form.as_deref()));
        let changes: Vec<_> = others.chain(fighters.map(|fighter| (fighter.hex, Some(fighter.unit)))).collect();
        let trace = Trace::default();
        board.budget.renew();
        let situation = participants.fixed_units(unit).changed(&changes).traced(&trace).situation(fighters);
        participants.work.spend(WORK_PER_SITUATION + WORK_PER_FILTER_STEP * board.budget.spent())?;
        Ok((self.fights.table((unit, &attacker), target, stage, situation)?, trace))
    }

    /// Finds all the layouts that change a fight, by adding one unit at a time on a hex that was looked at.
    fn explore(&mut self, position: usize, stage: usize) -> Result<Influences, OutOfWork> {
        let (participants, mut influences, mut seen) = (self.participants, Influences::default(), FxHashSet::default());
        let size = |trace: &Trace| {
            trace.units_read.borrow().len() + trace.abilities_read.borrow().len() + trace.ability_count.get()
        };
        let (spent, pool) = (participants.work.spent(), 2 * u64::from(participants.request.effort.work) * MILLISECOND);
        // Most positions need next to nothing, so before the search starts one may take more than an even share.
        let share = spent
            + if stage == 0 {
                pool.saturating_sub(spent) / self.all.len().min(6) as u64
            } else {
                pool / self.all.len() as u64
            };
        let mut explored = Vec::new();
        let mut open = VecDeque::from([(Vec::new(), self.look_at_board(position, stage, &[])?)]);
        while let Some((layout, (table, trace))) = open.pop_front() {
            influences.tables.extend(Some(table).filter(|table| !influences.tables.contains(table)));
            participants.work.spend(20 * self.forms.len())?;
            for (placement, counts_anyone) in self.additions(self.all[position], &layout, &trace) {
                let mut longer = [&layout[..], &[placement]].concat();
                longer.sort_unstable();
                let is_full = seen.len() > MAX_LAYOUTS || self.fights.tables.len() > MAX_TABLES;
                if !layout.is_empty() && (is_full || participants.work.spent() > share) {
                    self.is_cut = true;
                    break;
                } else if seen.insert(longer.clone()) {
                    let found = self.look_at_board(position, stage, &longer)?;
                    if counts_anyone || size(&found.1) != size(&trace) || found.0 != table {
                        open.push_back((longer, found));
                    }
                }
            }
            self.known.insert((position, stage, layout.clone()), table);
            explored.push((layout, table));
        }
        for (layout, table) in explored.into_iter().filter(|_| influences.tables.len() > 1) {
            for (place, placement) in layout.iter().enumerate() {
                let Err(rank) = influences.influencers.binary_search(&(placement.unit, placement.hex)) else {
                    continue;
                };
                let key = (position, stage, [&layout[..place], &layout[place + 1..]].concat());
                let without = match self.known.get(&key) {
                    Some(&known) => known,
                    None => self.look_at_board(position, stage, &key.2)?.0,
                };
                if without != table {
                    influences.influencers.insert(rank, (placement.unit, placement.hex));
                }
            }
        }
        Ok(influences)
    }

    /// The units that could also stand on a hex of the trace. Each comes with whether any unit at all would count
    /// there, and not only one whose abilities affect its neighbours.
    fn additions(&self, position: AttackPosition, layout: &[Placement], trace: &Trace) -> Vec<(Placement, bool)> {
        let (participants, mut additions) = (self.participants, Vec::new());
        let (units_read, defender) = (trace.units_read.borrow(), participants.targets[position.target]);
        let mut hexes = units_read.clone();
        hexes.extend(
            trace
                .abilities_read
                .borrow()
                .iter()
                .filter(|_| self.forms.iter().any(|&(.., affects_neighbours)| affects_neighbours)),
        );
        hexes.sort_unstable();
        hexes.dedup();
        hexes.retain(|&hex| {
            hex != position.via
                && hex != participants.start_hex(defender)
                && layout.iter().all(|placement| placement.hex != hex)
        });
        for &(unit, fate, affects_neighbours) in &self.forms {
            let is_placed =
                unit == position.unit || unit == defender || layout.iter().any(|placement| placement.unit == unit);
            if is_placed || participants.phase(unit) > participants.phase(position.unit) {
                continue;
            }
            let fights_on =
                |hex| !participants.is_actor(unit) || self.all.iter().any(|own| (own.unit, own.via) == (unit, hex));
            for &hex in hexes.iter().filter(|hex| affects_neighbours || units_read.contains(hex)) {
                if participants.can_stop(unit, hex) && (fate == Fate::Unchanged || fights_on(hex)) {
                    additions.push((Placement { unit, hex, fate }, units_read.contains(&hex)));
                }
            }
        }
        additions
    }
}

/// Whether a unit's later attacks might do better than its first, which the bounds do not allow for.
fn may_gain_by_fighting(participants: &Participants, unit: usize, attacks: usize) -> bool {
    use Quantity::{Drains, Feeding, HealOnHit};
    let (map_unit, mut targets) =
        (participants.unit(unit), participants.targets.iter().map(|&target| participants.unit(target)));
    let kills = participants.targets.len() > 1;
    map_unit.all_rules().any(|rule| rule.changes_mid_fight || matches!(rule.changes, Drains | HealOnHit | Feeding))
        || targets.any(|target| {
            // The target may have gained a level by then.
            let most_xp = (attacks as u32 - 1) * (fight_xp(target.level, kills) + if kills { 8 } else { 1 });
            map_unit.now.xp + most_xp >= map_unit.xp_needed()
                || chooses_reply(target)
                || target.all_rules().any(|rule| rule.changes_mid_fight)
        })
}

/// Each form that a unit can take during the plan, and whether its abilities then affect its neighbours.
fn forms(participants: &Participants, attackers: &[usize]) -> Vec<(usize, Fate, bool)> {
    let has_several = participants.targets.len() > 1;
    let mut forms: Vec<_> = participants.actors().map(|unit| (unit, Fate::Unchanged)).collect();
    let targets = participants.targets.iter().filter(|_| has_several);
    forms.extend(targets.clone().map(|&unit| (unit, Fate::Unchanged)));
    let fighters =
        attackers.iter().map(|&unit| (unit, &participants.targets[..])).chain(targets.map(|&unit| (unit, attackers)));
    for (unit, enemies) in fighters {
        let (map_unit, inflict) =
            (participants.unit(unit), |effect| enemies.iter().find(|&&one| participants.may_inflict(one, effect)));
        // A target may have gained a level by then.
        let earns =
            |&enemy: &usize| fight_xp(participants.unit(enemy).level, has_several) + if has_several { 8 } else { 1 };
        let may_advance = !participants.is_actor(unit)
            || enemies.iter().any(|enemy| map_unit.now.xp + earns(enemy) >= map_unit.xp_needed());
        forms.extend((may_advance && !map_unit.advances_to.is_empty()).then_some((unit, Fate::Advanced)));
        forms.extend(inflict(Quantity::Petrifies).map(|_| (unit, Fate::Petrified)));
        forms.extend(inflict(Quantity::Plague).map(|&by| (unit, Fate::Raised(by))));
    }
    let affects_neighbours = |unit, fate| match fate {
        Fate::Unchanged => participants.board(unit).affects_neighbours(participants.unit(unit)),
        _ => participants
            .form(unit, fate)
            .is_some_and(|form| participants.board(unit).affects_neighbours(&form) && !form.now.petrified),
    };
    let mut met = FxHashSet::default();
    forms
        .into_iter()
        .filter(|&form| met.insert(form))
        .map(|(unit, fate)| (unit, fate, affects_neighbours(unit, fate)))
        .collect()
}
