//! What can follow a line: one attack, after the moves that allow it or change it. Any other move can wait.

use super::line::{Act, FateTest, Line, Odds, Settings, moved_to};
use super::posts::{Group, Posts};
use super::room::{Room, Ways};
use super::work::Spent;
use crate::Hex;
use std::rc::Rc;

const WORK_PER_LINE: usize = 600;
/// Bounds the memory.
const MAX_LINES: usize = 50_000;
/// How many ways to prepare the attack from one post are tried, those with the fewest helpers first.
pub const NARROW: usize = 16;
pub const WIDE: usize = 2000;

pub struct Moves<'a> {
    pub posts: Posts<'a>,
    room: Room,
    /// No unit matters to another's fight, so the targets may as well be taken one after another.
    pub is_ordered: bool,
}

/// The attacks that have been worked out from one line, by attacker, target, weapon and what they tell apart.
type Struck = Vec<(([usize; 3], [bool; 2]), Settings, Odds)>;

impl<'a> Moves<'a> {
    pub fn new(mut posts: Posts<'a>) -> Result<Self, Spent> {
        (0..posts.all.len()).try_for_each(|post| posts.view(post, 0).map(drop))?;
        let room = Room::new(&posts)?;
        Ok(Self { is_ordered: posts.watchers.is_empty(), room, posts })
    }

    /// Whether a unit on a hex can change the fight of an attacker that is not among `attacked`.
    pub fn is_watched(&self, unit: usize, hex: Hex, attacked: Group) -> bool {
        self.posts.watchers.get(&(unit, hex)).is_some_and(|&watchers| watchers & !attacked != 0)
    }

    /// Also says whether these are all.
    pub fn after(&mut self, line: &Line, breadth: usize) -> Result<(Vec<Line>, bool), Spent> {
        let (cast, mut lines, mut struck, mut are_all) = (self.posts.fights.cast, Vec::new(), Struck::new(), true);
        for index in 0..self.posts.all.len() {
            let post = self.posts.all[index];
            if line.attacked & 1 << post.attacker != 0
                || post.earlier > 0 && line.attacked & 1 << (post.attacker - 1) == 0
                || cast.phase(post.unit) < line.phase
                || self.is_ordered && post.target < line.target
            {
                continue;
            }
            let mut ways = Ways::new(breadth.min(MAX_LINES.saturating_sub(lines.len())));
            match moved_to(&line.acts, post.unit) {
                Some(hex) => ways.found.extend((hex == post.via).then(|| line.acts.clone())),
                None => self.room.find(cast, &line.acts, (post.unit, post.via), &mut ways)?,
            }
            let helpers = if ways.found.is_empty() { Vec::new() } else { self.helpers(line, index)? };
            // For each way: the first helper that may still join it, and its settings without the last one.
            let mut origins = vec![(0, None); ways.found.len()];
            for next in 0..breadth {
                let Some(acts) = ways.found.get_mut(next).map(std::mem::take) else { break };
                let (first_helper, without) = std::mem::take(&mut origins[next]);
                let settings = Rc::new(line.settings(&mut self.posts, &acts, index)?);
                if without.as_ref() != Some(&settings) {
                    for weapon in 0..cast.piece(post.unit).weapons.len() {
                        lines.extend(self.attack(line, &acts, (index, weapon), &settings, &mut struck)?);
                    }
                }
                for (place, &helper) in helpers.iter().enumerate().skip(first_helper) {
                    if !ways.is_cut && moved_to(&acts, helper.0).is_none() {
                        self.room.find(cast, &acts, helper, &mut ways)?;
                        origins.resize(ways.found.len(), (place + 1, Some(settings.clone())));
                    }
                }
            }
            are_all &= !ways.is_cut;
        }
        Ok((lines, are_all))
    }

    /// Each move that may change the fight from a post.
    fn helpers(&mut self, line: &Line, post: usize) -> Result<Vec<(usize, Hex)>, Spent> {
        let (cast, mut helpers) = (self.posts.fights.cast, Vec::new());
        for branch in line.branches.iter().take_while(|_| !self.is_ordered) {
            for stage in branch.stages(&self.posts, self.posts.all[post].target) {
                for &(unit, hex) in &self.posts.view(post, stage)?.matters {
                    match cast.is_actor(unit) && moved_to(&line.acts, unit).is_none() {
                        true if hex == cast.home(unit) => {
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

    /// `None` if the game or the player's wishes do not allow it.
    fn attack(
        &mut self,
        line: &Line,
        acts: &[Act],
        blow @ (index, weapon): (usize, usize),
        settings: &Settings,
        struck: &mut Struck,
    ) -> Result<Option<Line>, Spent> {
        let (cast, post) = (self.posts.fights.cast, self.posts.all[index]);
        let made = acts.iter().filter(|act| act.unit == post.unit).filter(|act| act.blow.is_some()).count();
        if made != post.earlier || !settings.iter().any(|&(.., setting)| self.posts.fights.allows(setting, weapon)) {
            return Ok(None);
        }
        cast.work.spend(WORK_PER_LINE + struck.len())?;
        let (victim, attacked) = (cast.targets[post.target], line.attacked | 1 << post.attacker);
        let are_watched = [(post.unit, post.via), (victim, cast.home(victim))]
            .map(|(unit, hex)| self.is_watched(unit, hex, attacked));
        let key = ([post.unit, post.target, weapon], are_watched);
        let place = match struck.iter().position(|(own, known, _)| *own == key && known == settings) {
            Some(place) => place,
            None => {
                let any_fate: FateTest = |_| true;
                let odds =
                    line.strike(&mut self.posts, blow, settings, are_watched.map(|is| is.then_some(any_fate)))?;
                struck.push((key, settings.clone(), odds));
                struck.len() - 1
            }
        };
        let odds = &struck[place].2;
        if cast.piece(post.unit).is_leader && cast.wishes.leader_risk.is_some_and(|limit| odds.risk > limit) {
            return Ok(None);
        }
        // A move just before the unit's own attack is part of it.
        let is_approach = acts.len() > line.acts.len() && acts[acts.len() - 1].unit == post.unit;
        let attack = Act { unit: post.unit, via: post.via, blow: Some(blow) };
        let acts = acts[..acts.len() - usize::from(is_approach)].iter().copied().chain([attack]).collect();
        Ok(Some(line.then(&self.posts, acts, index, odds)))
    }

    /// The line that some acts make, if each is possible when it comes.
    pub fn play(&mut self, acts: &[Act]) -> Result<Option<Line>, Spent> {
        let (cast, mut line) = (self.posts.fights.cast, Line::start(&self.posts));
        cast.work.spend(WORK_PER_LINE)?;
        if !self.are_possible(acts) {
            return Ok(None);
        }
        for (done, act) in acts.iter().enumerate() {
            let Some(blow) = act.blow else { continue };
            let settings = line.settings(&mut self.posts, &acts[..=done], blow.0)?;
            match self.attack(&line, &acts[..done], blow, &settings, &mut Struck::new())? {
                Some(longer) => line = longer,
                None => return Ok(None),
            }
        }
        Ok(Some(Line { acts: acts.to_vec(), ..line }))
    }

    /// By the reach that the units start with.
    pub fn are_possible(&self, acts: &[Act]) -> bool {
        let cast = self.posts.fights.cast;
        let is_possible = |(done, &Act { unit, via, blow }): (usize, &Act)| {
            let before = &acts[..done];
            let has_left = |other| moved_to(before, other).is_some();
            match before.iter().rfind(|act| act.unit == unit) {
                Some(last) => last.via == via && blow.is_some(),
                None => {
                    cast.can_stop(unit, via)
                        && before.iter().all(|act| act.via != via)
                        && cast.board(unit).index_at(via).is_none_or(|other| other == unit || has_left(other))
                }
            }
        };
        acts.is_sorted_by_key(|act| cast.phase(act.unit)) && acts.iter().enumerate().all(is_possible)
    }
}
