//! Lists what can follow a line: one attack, after the moves that make it possible or change its odds. No other move
//! needs trying, since it could as well be made later.

use crate::line::{Act, FateTest, Line, Odds, Settings, moved_to};
use crate::positions::{AttackPositions, Group};
use crate::room::{Room, Ways};
use crate::work::Spent;
use skirmish_game::Hex;
use std::rc::Rc;

const WORK_PER_LINE: usize = 600;
/// The most lines that may follow one line, which limits the memory.
const MAX_LINES: usize = 50_000;
/// How many ways to prepare an attack from one position are tried in the greedy search, and in the full one. Those with
/// the fewest helpers come first.
pub const NARROW: usize = 16;
pub const WIDE: usize = 2000;

pub struct Moves<'a> {
    pub positions: AttackPositions<'a>,
    room: Room,
    /// Whether no unit can change another's fight. The targets can then be taken one after another without loss.
    pub is_ordered: bool,
}

/// The attacks worked out so far from one line. The key is the attacker, the target, the weapon, and whether the fates
/// of the two fighters are told apart.
type Struck = Vec<(([usize; 3], [bool; 2]), Settings, Odds)>;

impl<'a> Moves<'a> {
    pub fn new(mut positions: AttackPositions<'a>) -> Result<Self, Spent> {
        (0..positions.all.len()).try_for_each(|position| positions.influences(position, 0).map(drop))?;
        let room = Room::new(&positions)?;
        Ok(Self { is_ordered: positions.watchers.is_empty(), room, positions })
    }

    /// Whether a unit on a hex can change the fight of an attacker that is not among `attacked`.
    pub fn is_watched(&self, unit: usize, hex: Hex, attacked: Group) -> bool {
        self.positions.watchers.get(&(unit, hex)).is_some_and(|&watchers| watchers & !attacked != 0)
    }

    /// The lines that add one attack to this one, and whether the list is complete.
    pub fn after(&mut self, line: &Line, breadth: usize) -> Result<(Vec<Line>, bool), Spent> {
        let (participants, mut lines, mut struck, mut are_all) =
            (self.positions.fights.participants, Vec::new(), Struck::new(), true);
        for index in 0..self.positions.all.len() {
            let position = self.positions.all[index];
            if line.attacked & 1 << position.attacker != 0
                || position.earlier > 0 && line.attacked & 1 << (position.attacker - 1) == 0
                || participants.phase(position.unit) < line.phase
                || self.is_ordered && position.target < line.target
            {
                continue;
            }
            let mut ways = Ways::new(breadth.min(MAX_LINES.saturating_sub(lines.len())));
            match moved_to(&line.acts, position.unit) {
                Some(hex) => ways.found.extend((hex == position.via).then(|| line.acts.clone())),
                None => self.room.find(participants, &line.acts, (position.unit, position.via), &mut ways)?,
            }
            let helpers = if ways.found.is_empty() { Vec::new() } else { self.helpers(line, index)? };
            // For each way, this holds the first helper that may still join it, and its tables without its last helper.
            let mut origins = vec![(0, None); ways.found.len()];
            for next in 0..breadth {
                let Some(acts) = ways.found.get_mut(next).map(std::mem::take) else { break };
                let (first_helper, without) = std::mem::take(&mut origins[next]);
                let settings = Rc::new(line.settings(&mut self.positions, &acts, index)?);
                if without.as_ref() != Some(&settings) {
                    for weapon in 0..participants.unit(position.unit).weapons.len() {
                        lines.extend(self.attack(line, &acts, (index, weapon), &settings, &mut struck)?);
                    }
                }
                for (place, &helper) in helpers.iter().enumerate().skip(first_helper) {
                    if !ways.is_cut && moved_to(&acts, helper.0).is_none() {
                        self.room.find(participants, &acts, helper, &mut ways)?;
                        origins.resize(ways.found.len(), (place + 1, Some(settings.clone())));
                    }
                }
            }
            are_all &= !ways.is_cut;
        }
        Ok((lines, are_all))
    }

    /// Each move that may change the fight from a position.
    fn helpers(&mut self, line: &Line, position: usize) -> Result<Vec<(usize, Hex)>, Spent> {
        let (participants, mut helpers) = (self.positions.fights.participants, Vec::new());
        for branch in line.branches.iter().take_while(|_| !self.is_ordered) {
            for stage in branch.stages(&self.positions, self.positions.all[position].target) {
                for &(unit, hex) in &self.positions.influences(position, stage)?.matters {
                    match participants.is_actor(unit) && moved_to(&line.acts, unit).is_none() {
                        true if hex == participants.home(unit) => {
                            helpers.extend(self.room.exits(unit).iter().map(|&exit| (unit, exit)))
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
        acts: &[Act],
        blow @ (index, weapon): (usize, usize),
        settings: &Settings,
        struck: &mut Struck,
    ) -> Result<Option<Line>, Spent> {
        let (participants, position) = (self.positions.fights.participants, self.positions.all[index]);
        let made = acts.iter().filter(|act| act.unit == position.unit).filter(|act| act.blow.is_some()).count();
        if made != position.earlier
            || !settings.iter().any(|&(.., setting)| self.positions.fights.allows(setting, weapon))
        {
            return Ok(None);
        }
        participants.work.spend(WORK_PER_LINE + struck.len())?;
        let (victim, attacked) = (participants.targets[position.target], line.attacked | 1 << position.attacker);
        let are_watched = [(position.unit, position.via), (victim, participants.home(victim))]
            .map(|(unit, hex)| self.is_watched(unit, hex, attacked));
        let key = ([position.unit, position.target, weapon], are_watched);
        let place = match struck.iter().position(|(own, known, _)| *own == key && known == settings) {
            Some(place) => place,
            None => {
                let any_fate: FateTest = |_| true;
                let odds =
                    line.strike(&mut self.positions, blow, settings, are_watched.map(|is| is.then_some(any_fate)))?;
                struck.push((key, settings.clone(), odds));
                struck.len() - 1
            }
        };
        let odds = &struck[place].2;
        if participants.unit(position.unit).identity.is_leader
            && participants.request.leader_risk.is_some_and(|limit| odds.risk > limit)
        {
            return Ok(None);
        }
        // A move just before the unit's own attack is part of it.
        let is_approach = acts.len() > line.acts.len() && acts[acts.len() - 1].unit == position.unit;
        let attack = Act { unit: position.unit, via: position.via, blow: Some(blow) };
        let acts = acts[..acts.len() - usize::from(is_approach)].iter().copied().chain([attack]).collect();
        Ok(Some(line.then(&self.positions, acts, index, odds)))
    }

    /// Builds the line that consists of these actions, or gives `None` if one of them is impossible when its turn
    /// comes.
    pub fn play(&mut self, acts: &[Act]) -> Result<Option<Line>, Spent> {
        let (participants, mut line) = (self.positions.fights.participants, Line::start(&self.positions));
        participants.work.spend(WORK_PER_LINE)?;
        if !self.are_possible(acts) {
            return Ok(None);
        }
        for (done, act) in acts.iter().enumerate() {
            let Some(blow) = act.blow else { continue };
            let settings = line.settings(&mut self.positions, &acts[..=done], blow.0)?;
            match self.attack(&line, &acts[..done], blow, &settings, &mut Struck::new())? {
                Some(longer) => line = longer,
                None => return Ok(None),
            }
        }
        Ok(Some(Line { acts: acts.to_vec(), ..line }))
    }

    /// Whether the moves can be made in this order, judged by the reach that the units start with.
    pub fn are_possible(&self, acts: &[Act]) -> bool {
        let participants = self.positions.fights.participants;
        let is_possible = |(done, &Act { unit, via, blow }): (usize, &Act)| {
            let before = &acts[..done];
            let has_left = |other| moved_to(before, other).is_some();
            match before.iter().rfind(|act| act.unit == unit) {
                Some(last) => last.via == via && blow.is_some(),
                None => {
                    participants.can_stop(unit, via)
                        && before.iter().all(|act| act.via != via)
                        && participants.board(unit).index_at(via).is_none_or(|other| other == unit || has_left(other))
                }
            }
        };
        acts.is_sorted_by_key(|act| participants.phase(act.unit)) && acts.iter().enumerate().all(is_possible)
    }
}
