//! Lists what can follow a line: one attack, after the moves that make it possible or change its odds. No other move
//! needs trying, since it could as well be made later.

use crate::continuations::Prospects;
use crate::exits::{Exits, Ways};
use crate::line::{Action, FateTest, Line, Odds, Tables, moved_to};
use crate::positions::{AttackPositions, AttackerSet};
use crate::work::OutOfWork;
use skirmish_game::Hex;
use std::rc::Rc;

const WORK_PER_LINE: usize = 600;
const WORK_PER_PROSPECT: usize = 20;
/// The most lines that may follow one line, which limits the memory.
const MAX_LINES: usize = 50_000;
/// How many ways to prepare an attack from one position are tried in the greedy search, and in the full one. Those with
/// the fewest helpers come first.
pub const FEW_WAYS: usize = 16;
pub const MANY_WAYS: usize = 20_000;

pub struct Moves<'a> {
    pub positions: AttackPositions<'a>,
    pub exits: Exits,
    /// Whether no unit can change another's fight. The targets can then be taken one after another without loss.
    pub is_ordered: bool,
}

/// The attacks worked out so far from one line. The key is the attacker, the target, the weapon, and whether the fates
/// of the two fighters are told apart.
type KnownAttacks = Vec<(([usize; 3], [bool; 2]), Tables, Odds)>;

impl<'a> Moves<'a> {
    pub fn new(mut positions: AttackPositions<'a>) -> Result<Self, OutOfWork> {
        (0..positions.all.len()).try_for_each(|position| positions.influences(position, 0).map(drop))?;
        let exits = Exits::new(&positions)?;
        Ok(Self { is_ordered: positions.influenced.is_empty(), exits, positions })
    }

    /// Whether a unit on a hex can change the fight of an attacker that is not among `attacked`.
    pub fn is_influential(&self, unit: usize, hex: Hex, attacked: AttackerSet) -> bool {
        self.positions.influenced.get(&(unit, hex)).is_some_and(|&influenced| influenced & !attacked != 0)
    }

    /// The lines that add one attack to this one, and whether the list is complete. Attacks that the `prospects` rule
    /// out are left off it.
    pub fn after(
        &mut self,
        line: &Line,
        breadth: usize,
        prospects: Option<&Prospects>,
    ) -> Result<(Vec<Line>, bool), OutOfWork> {
        let (participants, mut lines, mut known_attacks, mut are_all) =
            (self.positions.participants, Vec::new(), KnownAttacks::new(), true);
        for index in 0..self.positions.all.len() {
            let position = self.positions.all[index];
            if line.attacked & 1 << position.attacker != 0
                || position.earlier > 0 && line.attacked & 1 << (position.attacker - 1) == 0
                || participants.phase(position.unit) < line.phase
                || self.is_ordered && position.target < line.target
            {
                continue;
            }
            let (prospects, weapons) =
                (prospects.filter(|_| position.earlier == 0), participants.unit(position.unit).weapons.len());
            if let Some(prospects) = prospects {
                let (influences, fights) = (self.positions.influences(index, 0)?, &self.positions.fights);
                participants.work.spend(WORK_PER_PROSPECT * influences.tables.len() * weapons * line.branches.len())?;
                let attacks =
                    influences.tables.iter().flat_map(|&table| (0..weapons).map(move |weapon| (table, weapon)));
                let is_usable = |weapon| influences.tables.iter().any(|&table| fights.allows(table, weapon));
                // A weapon that only a target's later stage allows is rare enough to be left to the test below.
                if !prospects.allow_any(attacks.filter(|own| fights.defenders[0].stages.len() > 1 || is_usable(own.1)))
                {
                    continue;
                }
            }
            let mut ways = Ways::new(breadth.min(MAX_LINES.saturating_sub(lines.len())));
            match moved_to(&line.actions, position.unit) {
                Some(hex) => ways.found.extend((hex == position.via).then(|| line.actions.clone())),
                None => self.exits.find(participants, &line.actions, (position.unit, position.via), &mut ways)?,
            }
            let helpers = if ways.found.is_empty() { Vec::new() } else { self.helpers(line, index)? };
            // For each way, this holds the first helper that may still join it, and its tables without its last helper.
            let mut origins = vec![(0, None); ways.found.len()];
            for next in 0..breadth {
                let Some(actions) = ways.found.get_mut(next).map(std::mem::take) else { break };
                let (first_helper, without) = std::mem::take(&mut origins[next]);
                let tables = Rc::new(line.tables(&mut self.positions, &actions, index)?);
                if without.as_ref() != Some(&tables) {
                    for weapon in (0..weapons).filter(|&weapon| prospects.is_none_or(|own| own.allow(&tables, weapon)))
                    {
                        lines.extend(self.attack(line, &actions, (index, weapon), &tables, &mut known_attacks)?);
                    }
                }
                for (place, &helper) in helpers.iter().enumerate().skip(first_helper) {
                    if !ways.is_cut && moved_to(&actions, helper.0).is_none() {
                        self.exits.find(participants, &actions, helper, &mut ways)?;
                        origins.resize(ways.found.len(), (place + 1, Some(tables.clone())));
                    }
                }
            }
            are_all &= !ways.is_cut;
        }
        Ok((lines, are_all))
    }

    /// The moves of other units that may change the fight from a position, each as a unit and a hex.
    fn helpers(&mut self, line: &Line, position: usize) -> Result<Vec<(usize, Hex)>, OutOfWork> {
        let (participants, mut helpers) = (self.positions.participants, Vec::new());
        for branch in line.branches.iter().take_while(|_| !self.is_ordered) {
            for stage in branch.stages(&self.positions, self.positions.all[position].target) {
                for &(unit, hex) in &self.positions.influences(position, stage)?.influencers {
                    match participants.is_actor(unit) && moved_to(&line.actions, unit).is_none() {
                        true if hex == participants.start_hex(unit) => {
                            helpers.extend(self.exits.of(unit).iter().map(|&exit| (unit, exit)))
                        }
                        true => helpers.push((unit, hex)),
                        false => {}
                    }
                }
            }
        }
        helpers.sort_unstable();
        helpers.dedup();
        Ok(helpers)
    }

    /// The line with one more attack, or `None` if the game or the player's request does not allow that attack.
    fn attack(
        &mut self,
        line: &Line,
        actions: &[Action],
        attack @ (index, weapon): (usize, usize),
        tables: &Tables,
        known_attacks: &mut KnownAttacks,
    ) -> Result<Option<Line>, OutOfWork> {
        let (participants, position) = (self.positions.participants, self.positions.all[index]);
        let made = actions
            .iter()
            .filter(|action| action.unit == position.unit)
            .filter(|action| action.attack.is_some())
            .count();
        if made != position.earlier || !tables.iter().any(|&(.., table)| self.positions.fights.allows(table, weapon)) {
            return Ok(None);
        }
        // The bounds take an attack that is listed to be made, and so to rule out the unit's later ones.
        self.positions.is_cut |= self.positions.attacks_ruled_out(position.attacker, weapon) > 0
            && !tables.iter().all(|&(.., table)| self.positions.fights.allows(table, weapon));
        participants.work.spend(WORK_PER_LINE + known_attacks.len())?;
        let (defender, attacked) = (participants.targets[position.target], line.attacked | 1 << position.attacker);
        let are_influential = [(position.unit, position.via), (defender, participants.start_hex(defender))]
            .map(|(unit, hex)| self.is_influential(unit, hex, attacked));
        let key = ([position.unit, position.target, weapon], are_influential);
        let place = match known_attacks.iter().position(|(own, known, _)| *own == key && known == tables) {
            Some(place) => place,
            None => {
                let any_fate: FateTest = |_| true;
                let mut odds =
                    line.strike(&mut self.positions, attack, tables, are_influential.map(|is| is.then_some(any_fate)))?;
                let hex = |unit| if unit == position.unit { Some(position.via) } else { moved_to(actions, unit) };
                let matters = |unit| hex(unit).is_none_or(|hex| self.is_influential(unit, hex, attacked));
                odds.join_branches(participants, matters)?;
                known_attacks.push((key, tables.clone(), odds));
                known_attacks.len() - 1
            }
        };
        let odds = &known_attacks[place].2;
        if participants.unit(position.unit).identity.is_leader
            && participants.request.leader_risk.is_some_and(|limit| odds.risk > limit)
        {
            return Ok(None);
        }
        // A move just before the unit's own attack is part of it.
        let is_approach = actions.len() > line.actions.len() && actions[actions.len() - 1].unit == position.unit;
        let action = Action { unit: position.unit, via: position.via, attack: Some(attack) };
        let actions = actions[..actions.len() - usize::from(is_approach)].iter().copied().chain([action]).collect();
        Ok(Some(line.then(&self.positions, actions, index, odds)))
    }

    /// Builds the line that consists of these actions, or gives `None` if one of them is impossible when its turn
    /// comes.
    pub fn play(&mut self, actions: &[Action]) -> Result<Option<Line>, OutOfWork> {
        let (participants, mut line) = (self.positions.participants, Line::start(&self.positions));
        participants.work.spend(WORK_PER_LINE)?;
        if !self.are_possible(actions) {
            return Ok(None);
        }
        for (done, action) in actions.iter().enumerate() {
            let Some(attack) = action.attack else { continue };
            let tables = line.tables(&mut self.positions, &actions[..=done], attack.0)?;
            match self.attack(&line, &actions[..done], attack, &tables, &mut KnownAttacks::new())? {
                Some(longer) => line = longer,
                None => return Ok(None),
            }
        }
        Ok(Some(Line { actions: actions.to_vec(), ..line }))
    }

    /// Whether the moves can be made in this order, judged by the reach that the units start with.
    pub fn are_possible(&self, actions: &[Action]) -> bool {
        let participants = self.positions.participants;
        let is_possible = |(done, &Action { unit, via, attack }): (usize, &Action)| {
            let before = &actions[..done];
            let has_left = |other| moved_to(before, other).is_some();
            match before.iter().rfind(|action| action.unit == unit) {
                Some(last) => last.via == via && attack.is_some(),
                None => {
                    participants.can_stop(unit, via)
                        && before.iter().all(|action| action.via != via)
                        && participants.board(unit).index_at(via).is_none_or(|other| other == unit || has_left(other))
                }
            }
        };
        actions.is_sorted_by_key(|action| participants.phase(action.unit))
            && actions.iter().enumerate().all(is_possible)
    }
}
