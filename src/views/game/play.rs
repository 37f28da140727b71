//! The line being tried, and what is picked on the board.

use super::context::GameContext;
use super::line::describe;
use skirmish_session::{AttackId, Command, Goal, Hex, MAX_TARGETS};
use skirmish_text::{Locale, Message};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Default, PartialEq)]
pub struct Focus {
    pub unit: Option<Hex>,
    /// An empty hex: one that the unit might go to, if there is a unit.
    pub spot: Option<Hex>,
    /// The viewer's unit that was picked just before this enemy.
    pub attacker: Option<Hex>,
    pub attack: Option<AttackId>,
    /// Enemies to kill besides the unit.
    pub other_targets: Vec<Hex>,
    pub finisher: Option<Hex>,
}

/// What the player asks of every plan.
#[derive(Clone, Default, PartialEq)]
pub struct Limits {
    pub held_back: Vec<Hex>,
    /// In percent.
    pub leader_risk: Option<u32>,
    pub most_attackers: Option<usize>,
    pub goal: Goal,
}

#[derive(Clone, PartialEq)]
pub struct Play {
    /// The board at the start, then after each change.
    points: Vec<GameContext>,
    /// The index of the point in view. Those after it can be redone.
    pub now: usize,
    pub focus: Focus,
    /// The finisher and the other targets of each enemy that was picked before, for when it is picked again.
    earlier_targets: Vec<Focus>,
    pub limits: Limits,
    /// Why the last change could not be made.
    pub refusal: Option<Message>,
}

#[derive(Clone)]
pub enum PlayAction {
    Focus(Focus),
    ToggleTarget(Hex),
    Limits(Limits),
    /// The board before a change, and the board after it.
    Changed(GameContext, GameContext),
    Refused(Message),
    GoTo(usize),
}

/// Where a change takes the unit that it moves.
fn path_of(change: &Command) -> Option<[Hex; 2]> {
    match *change {
        Command::Move { from, to } | Command::Attack { from, via: to, .. } => Some([from, to]),
        _ => None,
    }
}

impl Play {
    pub fn new(start: GameContext, picked: Option<Hex>) -> Self {
        let focus = Focus { unit: picked.filter(|&hex| start.position.at(hex).is_some()), ..Focus::default() };
        Self {
            points: vec![start],
            now: 0,
            focus,
            earlier_targets: Vec::new(),
            limits: Limits::default(),
            refusal: None,
        }
    }

    pub fn context(&self) -> &GameContext {
        &self.points[self.now]
    }

    /// The words for each change, undone ones too.
    pub fn descriptions(&self, lang: Locale) -> Vec<String> {
        self.points.windows(2).filter_map(|pair| describe(&pair[0].speaking(lang), &pair[1].speaking(lang))).collect()
    }

    /// Goes one change forward or back. Units are known by their hexes, so each hex that names a unit follows it when
    /// it moves, and is dropped when it is gone.
    fn step(&mut self, to: usize) {
        let change = self.points[self.now.max(to)].line.last();
        let moved = change.and_then(path_of).map(|[from, via]| if to > self.now { [from, via] } else { [via, from] });
        let position = self.points[to].position.clone();
        let follow = |hex: Hex| {
            Some(moved.filter(|[from, _]| *from == hex).map_or(hex, |[_, to]| to))
                .filter(|&hex| position.at(hex).is_some())
        };
        for focus in self.earlier_targets.iter_mut().chain([&mut self.focus]) {
            let Focus { unit, finisher, other_targets, .. } = std::mem::take(focus);
            // The finisher was meant for the first target alone.
            let finisher = unit.and_then(follow).and(finisher).and_then(follow);
            let mut targets = unit.into_iter().chain(other_targets).filter_map(follow);
            *focus = Focus { unit: targets.next(), other_targets: targets.collect(), finisher, ..Focus::default() };
        }
        self.earlier_targets.retain(|earlier| earlier.unit.is_some());
        self.limits.held_back = self.limits.held_back.iter().copied().filter_map(follow).collect();
        self.now = to;
    }

    fn look_at(&mut self, focus: Focus) {
        let left = std::mem::replace(&mut self.focus, focus);
        if left.unit != self.focus.unit {
            self.earlier_targets.extend((left.finisher.is_some() || !left.other_targets.is_empty()).then_some(left));
            for earlier in
                self.earlier_targets.extract_if(.., |earlier| earlier.unit == self.focus.unit).collect::<Vec<_>>()
            {
                (self.focus.finisher, self.focus.other_targets) = (earlier.finisher, earlier.other_targets);
            }
        }
    }

    fn apply(&mut self, action: PlayAction) {
        self.refusal = None;
        match action {
            PlayAction::Focus(focus) => self.look_at(focus),
            PlayAction::ToggleTarget(hex) => {
                let others = &mut self.focus.other_targets;
                match others.iter().position(|&own| own == hex) {
                    Some(place) => drop(others.remove(place)),
                    None => others.extend((others.len() + 1 < MAX_TARGETS).then_some(hex)),
                }
                (self.focus.attack, self.focus.attacker) = (None, None);
            }
            PlayAction::Limits(limits) => (self.limits, self.focus.attack, self.focus.attacker) = (limits, None, None),
            PlayAction::Changed(before, after) if Rc::ptr_eq(&before.position, &self.context().position) => {
                let added = after
                    .line
                    .last()
                    .and_then(|change| if let Command::Add { hex, .. } = change { Some(*hex) } else { None });
                self.points.truncate(self.now + 1);
                self.points.push(after);
                self.step(self.now + 1);
                self.focus.unit = added.or(self.focus.unit);
            }
            // Another change came first.
            PlayAction::Changed(..) => {}
            PlayAction::Refused(why) => self.refusal = Some(why),
            PlayAction::GoTo(point) => {
                while self.now != point.min(self.points.len() - 1) {
                    self.step(if point > self.now { self.now + 1 } else { self.now - 1 });
                }
            }
        }
    }
}

impl Reducible for Play {
    type Action = PlayAction;

    fn reduce(self: Rc<Self>, action: PlayAction) -> Rc<Self> {
        let mut next = Self::clone(&self);
        next.apply(action);
        Rc::new(next)
    }
}
