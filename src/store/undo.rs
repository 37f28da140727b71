//! Keeps what an action replaced or removed, so that the page can say so and offer Undo.

use skirmish_notation::flat::Owner;
use skirmish_notation::state::{
    AssaultState, BalanceState, FightState, GameState, HeroState, MatchupsState, State, UnitState, View,
};
use std::rc::Rc;

/// The part of the user's work that an action takes away.
#[derive(Clone, Debug, PartialEq)]
pub enum Loss {
    /// The whole view, for an example or for something opened from another view.
    View,
    /// The form's fighters, for a paste.
    Pasted,
    /// The fighters as they were before the fight that the user went on from.
    Continued,
    /// The fighter of this name, for another one.
    Fighter(String),
    /// One item of a list of fighters, monsters or builds.
    Removed(Owner),
    Weapon,
    WeaponChanges,
    /// The attackers' order and their weapons, for the best ones.
    Order,
    Pin,
    /// A list of units that the user typed in the matchups.
    List,
    Mix,
    /// The hero's or a monster's stats, for suggested ones.
    Stats,
}

impl Loss {
    /// Whether several in a row are undone as one. A paste is read again at each keystroke, for instance.
    fn comes_in_runs(&self) -> bool {
        matches!(self, Self::Pasted | Self::Stats)
    }
}

/// The state of one view.
#[derive(Clone, PartialEq)]
pub(super) enum ViewState {
    Fight(Rc<FightState>),
    Assault(Rc<AssaultState>),
    Matchups(Rc<MatchupsState>),
    Game(Rc<GameState>),
    Hero(Rc<HeroState>),
    Unit(Rc<UnitState>),
    Balance(Rc<BalanceState>),
    /// The library and the help have none.
    Empty,
}

impl ViewState {
    pub fn of(state: &State, view: View) -> Self {
        match view {
            View::Fight => Self::Fight(state.fight.clone()),
            View::Assault => Self::Assault(state.assault.clone()),
            View::Matchups => Self::Matchups(state.matchups.clone()),
            View::Game => Self::Game(state.game.clone()),
            View::Hero => Self::Hero(state.hero.clone()),
            View::Unit => Self::Unit(state.unit.clone()),
            View::Balance => Self::Balance(state.balance.clone()),
            View::Library | View::Help => Self::Empty,
        }
    }

    pub fn put_into(self, state: &mut State) {
        match self {
            Self::Fight(own) => state.fight = own,
            Self::Assault(own) => state.assault = own,
            Self::Matchups(own) => state.matchups = own,
            Self::Game(own) => state.game = own,
            Self::Hero(own) => state.hero = own,
            Self::Unit(own) => state.unit = own,
            Self::Balance(own) => state.balance = own,
            Self::Empty => {}
        }
    }

    /// Leaves out what only decides how the view is looked at: its folds, its page and the dice of its log.
    fn work(mut self) -> Self {
        match &mut self {
            Self::Fight(own) => {
                let fight = Rc::make_mut(own);
                (fight.open, fight.seed) = (Vec::new(), None);
            }
            Self::Matchups(own) => Rc::make_mut(own).first_shown = [0; 2],
            Self::Hero(own) => Rc::make_mut(own).open.clear(),
            Self::Balance(own) => Rc::make_mut(own).open.clear(),
            Self::Assault(_) | Self::Game(_) | Self::Unit(_) | Self::Empty => {}
        }
        self
    }
}

#[derive(Clone)]
struct Step {
    view: View,
    loss: Loss,
    before: ViewState,
}

/// The losses that can be undone, the latest last. An edit of a view ends that view's, since Undo would lose the edit.
#[derive(Clone, Default)]
pub struct Undo {
    steps: Vec<Step>,
    /// Each view as an example or another view last filled it. That is not the user's work until it is edited.
    filled: Vec<(View, ViewState)>,
}

impl Undo {
    /// What Undo would bring back in this view.
    pub fn last(&self, view: View) -> Option<&Loss> {
        self.steps.iter().rfind(|step| step.view == view).map(|step| &step.loss)
    }

    /// Takes note of an action that led from one state to the other. `fresh` gives the state of an empty link.
    pub(super) fn record(&mut self, loss: Option<Loss>, before: &State, after: &State, fresh: impl Fn() -> State) {
        let view = after.view;
        let [old, new] = [before, after].map(|state| ViewState::of(state, view).work());
        if old == new {
            return;
        }
        let Some(loss) = loss else { return self.forget(view) };
        if loss == Loss::View {
            let was_filled = self.filled.iter().any(|(_, filled)| *filled == old);
            self.filled.retain(|(own, _)| *own != view);
            self.filled.push((view, new));
            if was_filled || old == ViewState::of(&fresh(), view).work() {
                return;
            }
        }
        if !(loss.comes_in_runs() && self.last(view) == Some(&loss)) {
            self.steps.push(Step { view, loss, before: ViewState::of(before, view) });
        }
    }

    /// Undoes the last loss of the view that is shown.
    pub(super) fn restore(&mut self, state: &mut State) {
        if let Some(place) = self.steps.iter().rposition(|step| step.view == state.view) {
            self.steps.remove(place).before.put_into(state);
        }
    }

    pub(super) fn forget(&mut self, view: View) {
        self.steps.retain(|step| step.view != view);
    }
}
