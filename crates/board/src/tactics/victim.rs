//! The states that a target can pass through, by number.

use super::cast::Cast;
use super::work::Spent;
use crate::Piece;
use crate::piece::Growth;
use rustc_hash::FxHashMap;
use skirmish_combat::Condition;
use std::rc::Rc;

pub type StateId = usize;

pub const DEAD: StateId = 0;
/// Petrified, or killed by another unit than the one that was to.
pub const LOST: StateId = 1;

pub const WORK_PER_GROWTH: usize = 40_000;
const MAX_STATES: usize = 50_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// An index of [`Victim::stages`].
    pub stage: usize,
    pub hp: i32,
    pub xp: i32,
    pub slowed: bool,
    pub poisoned: bool,
}

pub struct Victim {
    pub unit: usize,
    pub start: StateId,
    /// It could earn enough to advance.
    counts_xp: bool,
    /// The unit as it starts, and as feeding and advancing can leave it.
    pub stages: Vec<Rc<Piece>>,
    pub states: Vec<State>,
    numbers: FxHashMap<State, StateId>,
    /// By stage, XP after the fight, and whether it fed: the XP that is left and the new stage.
    growths: FxHashMap<(usize, i32, bool), (i32, usize, Growth)>,
}

/// Poison and the prospect of advancing bear on a fight only through that choice.
pub fn chooses_reply(piece: &Piece) -> bool {
    let arms = &piece.weapons;
    arms.iter().enumerate().any(|(index, arm)| arms[..index].iter().any(|other| other.range == arm.range))
}

impl Victim {
    pub fn new(cast: &Cast, unit: usize) -> Self {
        let piece = cast.piece(unit);
        let (hp, xp) = (piece.bounded_hp()[0] as i32, piece.xp.max(0));
        let start = State { stage: 0, hp, xp, slowed: piece.is("slowed"), poisoned: piece.is("poisoned") };
        Self {
            unit,
            start: if piece.is_petrified { LOST } else { LOST + 1 },
            counts_xp: true,
            stages: vec![piece.clone().into()],
            states: vec![State::default(), State::default(), start],
            numbers: FxHashMap::from_iter([(start, LOST + 1)]),
            growths: FxHashMap::default(),
        }
    }

    /// XP that cannot lead to an advance would only multiply the states.
    pub fn ignore_xp(&mut self) {
        self.counts_xp = false;
        self.states[LOST + 1].xp = 0;
        self.numbers = FxHashMap::from_iter([(self.states[LOST + 1], LOST + 1)]);
    }

    pub fn number(&mut self, state: State) -> Result<StateId, Spent> {
        if self.states.len() > MAX_STATES {
            return Err(Spent);
        }
        Ok(*self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() - 1
        }))
    }

    /// The state of a target that has survived a fight with these wounds.
    pub fn after(
        &mut self,
        cast: &Cast,
        before: State,
        wounds: Condition,
        (enemy, killed): (&Piece, bool),
    ) -> Result<StateId, Spent> {
        let (piece, xp) = (&self.stages[before.stage], before.xp + enemy.worth(killed));
        let feeds = killed && piece.feeds_on(enemy);
        let (mut stage, mut xp, mut wounds) = (before.stage, xp, wounds);
        if feeds || xp >= piece.max_xp {
            let key = (stage, xp, feeds);
            if !self.growths.contains_key(&key) {
                cast.work.spend(WORK_PER_GROWTH)?;
                let unit = Piece { xp: before.xp, ..Piece::clone(piece) };
                let (grown, growth) = unit.rewarded(enemy, killed, &cast.board(self.unit).world);
                let known = (grown.xp, self.stage_of(grown), growth);
                self.growths.insert(key, known);
            }
            let growth;
            (xp, stage, growth) = self.growths[&key];
            wounds = growth.apply(wounds);
        }
        let Condition { hp, slowed, poisoned, petrified, .. } = wounds;
        let poisoned = poisoned && (cast.phases.len() > 1 || chooses_reply(&self.stages[stage]));
        let xp = if self.counts_xp { xp } else { 0 };
        if petrified { Ok(LOST) } else { self.number(State { stage, hp: hp as i32, xp, slowed, poisoned }) }
    }

    fn stage_of(&mut self, piece: Piece) -> usize {
        let is_same = |own: &Rc<Piece>| (own.stage(), own.max_hp) == (piece.stage(), piece.max_hp);
        self.stages.iter().position(is_same).unwrap_or_else(|| {
            self.stages.push(piece.into());
            self.stages.len() - 1
        })
    }

    /// The state that one becomes between two phases.
    pub fn tended(&mut self, cast: &Cast, id: StateId, [from, to]: [usize; 2]) -> Result<StateId, Spent> {
        if id <= LOST || from == to {
            return Ok(id);
        }
        let mut state = self.states[id];
        let max_hp = self.stages[state.stage].bounded_hp()[1] as i32;
        for care in cast.phases[from + 1..=to].iter().flat_map(|phase| &phase.cares) {
            (state.hp, state.poisoned) = care.apply([state.hp, max_hp], state.poisoned);
        }
        self.number(state)
    }
}
