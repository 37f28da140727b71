//! The lines being tried, and what is picked on the board.

use super::context::GameContext;
use super::limits::{Limit, Limits};
use super::tree::Tree;
use skirmish_combat::rules::Id;
use skirmish_session::{AttackId, Command, Hex, MAX_TARGETS};
use skirmish_text::Message;
use std::rc::Rc;
use yew::Reducible;

/// An attack of the plan that is being followed, whose outcome the user has yet to give.
#[derive(Clone, PartialEq)]
pub struct PlannedFight {
    pub attack: AttackId,
    /// The type that the attacker takes if the fight advances it.
    pub advances_to: Option<Id>,
}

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
    pub fight: Option<PlannedFight>,
}

impl Focus {
    pub fn on(unit: Hex) -> Self {
        Self { unit: Some(unit), ..Self::default() }
    }

    fn units(&self) -> impl Iterator<Item = Hex> {
        self.unit.into_iter().chain(self.finisher).chain(self.other_targets.iter().copied())
    }

    /// Keeps only the targets and the finisher, each on the hex that `follow` gives it.
    fn followed(&self, follow: impl Fn(Hex) -> Option<Hex>) -> Self {
        // The finisher was meant for the first target alone.
        let finisher = self.unit.and_then(&follow).and(self.finisher).and_then(&follow);
        let mut targets = self.unit.iter().chain(&self.other_targets).copied().filter_map(follow);
        Self { unit: targets.next(), other_targets: targets.collect(), finisher, ..Self::default() }
    }
}

/// The board at the start, or after a change.
#[derive(Clone, PartialEq)]
pub struct Point {
    pub context: GameContext,
    /// What was picked before the change, if the change took one of those units off the board. Undo picks it again.
    lost_focus: Option<Focus>,
    /// The units that were held back until the change took them off the board.
    lost_held_back: Vec<Hex>,
}

impl From<GameContext> for Point {
    fn from(context: GameContext) -> Self {
        Self { context, lost_focus: None, lost_held_back: Vec::new() }
    }
}

pub type Lines = Tree<Point>;

impl Lines {
    /// The commands that lead to a point from the one before it.
    pub fn change(&self, point: usize) -> &[Command] {
        &self[point].context.line[self.parent(point).map_or(0, |parent| self[parent].context.line.len())..]
    }
}

#[derive(Clone, PartialEq)]
pub struct Play {
    pub lines: Rc<Lines>,
    /// The point in view.
    pub now: usize,
    /// Whether the lines of an earlier visit are still being played again.
    pub is_restoring: bool,
    /// The points of the line that has just been removed, for as long as that can be undone.
    pub removed: Option<Vec<usize>>,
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
    ToggleHeldBack(Hex),
    Limits(Limits),
    Lift(Vec<Limit>),
    /// The board before a change, the board after it, and what to look at then in place of what is picked.
    Changed(GameContext, GameContext, Option<Focus>),
    Refused(Message),
    GoTo(usize),
    Undo,
    Redo,
    /// Removes the line with this end.
    RemoveLine(usize),
    PutLineBack,
    /// The lines of an earlier visit, the point that was in view with its limits, and why some lines are missing.
    Restored {
        lines: Rc<Lines>,
        now: usize,
        limits: Limits,
        notice: Option<Message>,
    },
}

/// Where the unit on a hex stands after a command.
fn hex_after(hex: Hex, command: &Command) -> Hex {
    match *command {
        Command::Move { from, to } | Command::Attack { from, via: to, .. } if from == hex => to,
        _ => hex,
    }
}

/// Where the unit on a hex stood before a command, unless that command brought it to the board.
fn hex_before(hex: Hex, command: &Command) -> Option<Hex> {
    match *command {
        Command::Move { from, to } | Command::Attack { from, via: to, .. } if to == hex => Some(from),
        Command::Recruit { hex: new, .. } | Command::Recall { hex: new, .. } if new == hex => None,
        _ => Some(hex),
    }
}

/// Takes a hex out of a list, or else adds it if the list is shorter than `most`.
fn toggle(hexes: &mut Vec<Hex>, hex: Hex, most: usize) {
    match hexes.iter().position(|&own| own == hex) {
        Some(place) => drop(hexes.remove(place)),
        None => hexes.extend((hexes.len() < most).then_some(hex)),
    }
}

impl Play {
    pub fn new(start: GameContext, focus: Focus, limits: Limits, is_restoring: bool) -> Self {
        let (lines, earlier_targets) = (Rc::new(Tree::new(start.into())), Vec::new());
        Self { lines, now: 0, is_restoring, removed: None, focus, earlier_targets, limits, refusal: None }
    }

    pub fn context(&self) -> &GameContext {
        &self.lines[self.now].context
    }

    /// Goes to a point that is one change away. Units are known by their hexes, so each hex that names a unit follows
    /// it when it moves, and is dropped when it is gone. Returns the units held back that are gone.
    fn arrive(&mut self, point: usize, moved: impl Fn(Hex) -> Option<Hex>) -> Vec<Hex> {
        let position = self.lines[point].context.position.clone();
        let follow = |hex: Hex| moved(hex).filter(|&hex| position.at(hex).is_some());
        for focus in self.earlier_targets.iter_mut().chain([&mut self.focus]) {
            *focus = focus.followed(follow);
        }
        self.earlier_targets.retain(|earlier| earlier.unit.is_some());
        let gone = self.limits.held_back.iter().copied().filter(|&hex| follow(hex).is_none()).collect();
        self.limits.held_back = self.limits.held_back.iter().copied().filter_map(follow).collect();
        self.now = point;
        gone
    }

    fn step_forward(&mut self, point: usize) {
        let (change, before) = (self.lines.change(point).to_vec(), self.focus.followed(Some));
        let gone = self.arrive(point, |hex| Some(change.iter().fold(hex, hex_after)));
        let (has_lost, lines) = (self.focus.units().count() < before.units().count(), Rc::make_mut(&mut self.lines));
        (lines[point].lost_focus, lines[point].lost_held_back) = (has_lost.then_some(before), gone);
        lines.visit(point);
    }

    fn step_back(&mut self) {
        let Some(parent) = self.lines.parent(self.now) else { return };
        let (change, left) = (self.lines.change(self.now).to_vec(), self.lines[self.now].clone());
        self.arrive(parent, |hex| change.iter().rev().try_fold(hex, hex_before));
        self.limits.held_back.extend(left.lost_held_back);
        left.lost_focus.into_iter().for_each(|focus| self.look_at(focus));
    }

    fn go_to(&mut self, point: usize) {
        let path = self.lines.path_to(point);
        while !path.contains(&self.now) {
            self.step_back();
        }
        let fork = self.now;
        path.into_iter().filter(|&later| later > fork).for_each(|later| self.step_forward(later));
    }

    /// Goes on from the point in view. A change that has been tried from there before leads into its old line.
    fn go_on(&mut self, after: GameContext) {
        let known = self.lines.children(self.now).find(|&child| self.lines[child].context.line == after.line);
        let point = known.unwrap_or_else(|| Rc::make_mut(&mut self.lines).add(self.now, after.into()));
        self.step_forward(point);
        if let [Command::Add { hex, .. }] = self.lines.change(point) {
            self.focus.unit = Some(*hex);
        }
    }

    fn remove_line(&mut self, end: usize) {
        let points = self.lines.own_points(end);
        while points.contains(&self.now) {
            self.step_back();
        }
        Rc::make_mut(&mut self.lines).set_removed(&points, true);
        self.removed = Some(points);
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

    /// Changes what is asked of the plans. The map then shows the new plan, and not an attack that was picked.
    fn ask(&mut self, change: impl FnOnce(&mut Focus, &mut Limits)) {
        change(&mut self.focus, &mut self.limits);
        (self.focus.attack, self.focus.attacker) = (None, None);
    }

    fn apply(&mut self, action: PlayAction) {
        self.refusal = None;
        match action {
            PlayAction::Focus(focus) => self.look_at(focus),
            PlayAction::ToggleTarget(hex) => {
                self.ask(|focus, _| toggle(&mut focus.other_targets, hex, MAX_TARGETS - 1))
            }
            PlayAction::ToggleHeldBack(hex) => self.ask(|_, limits| toggle(&mut limits.held_back, hex, usize::MAX)),
            PlayAction::Limits(new) => self.ask(|_, limits| *limits = new),
            PlayAction::Lift(all) => self.ask(|focus, limits| all.iter().for_each(|own| own.lift(focus, limits))),
            PlayAction::Changed(before, after, focus) if Rc::ptr_eq(&before.position, &self.context().position) => {
                self.removed = None;
                self.go_on(after);
                focus.into_iter().for_each(|focus| self.look_at(focus));
            }
            // Another change came first.
            PlayAction::Changed(..) => {}
            PlayAction::Refused(why) => self.refusal = Some(why),
            PlayAction::GoTo(point) => self.go_to(point),
            PlayAction::Undo => self.step_back(),
            PlayAction::Redo => self.lines.next(self.now).into_iter().for_each(|next| self.step_forward(next)),
            PlayAction::RemoveLine(end) => self.remove_line(end),
            PlayAction::PutLineBack => {
                Rc::make_mut(&mut self.lines).set_removed(&self.removed.take().unwrap_or_default(), false)
            }
            PlayAction::Restored { lines, now, limits, notice } => {
                (self.lines, self.is_restoring, self.refusal) = (lines, false, notice);
                self.go_to(now);
                // A link's own limits come first.
                if self.limits == Limits::default() {
                    self.limits = limits;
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
