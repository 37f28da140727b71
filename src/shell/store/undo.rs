//! Keeps what an action replaced or removed, so that the page can say so and offer Undo.

use crate::edits::Loss;
use skirmish_combat::Ruleset;
use skirmish_notation::state::{State, View};

#[derive(Clone)]
struct Step {
    view: View,
    loss: Loss,
    before: State,
}

/// The losses that can be undone, the latest last. An edit of a view ends that view's, since Undo would lose the edit.
#[derive(Clone, Default)]
pub struct Undo {
    steps: Vec<Step>,
    /// The state just after an example or another view last filled each view. It is not the user's work until edited.
    filled: Vec<State>,
}

impl Undo {
    /// What Undo would bring back in this view.
    pub fn last(&self, view: View) -> Option<&Loss> {
        self.steps.iter().rfind(|step| step.view == view).map(|step| &step.loss)
    }

    /// Takes note of an action that led from one state to the other. `fresh` gives the state of an empty link.
    pub(super) fn record(&mut self, loss: Option<Loss>, before: &State, after: &State, fresh: impl Fn() -> State) {
        let view = after.view;
        if before.has_same_work(view, after) {
            return;
        }
        let Some(loss) = loss else { return self.forget(view) };
        if loss == Loss::View {
            let was_filled = self.filled.iter().any(|filled| filled.view == view && filled.has_same_work(view, before));
            self.filled.retain(|filled| filled.view != view);
            self.filled.push(after.clone());
            if was_filled || before.has_same_work(view, &fresh()) {
                return;
            }
        }
        if !(matches!(loss, Loss::Repeated(_)) && self.last(view) == Some(&loss)) {
            self.steps.push(Step { view, loss, before: before.clone() });
        }
    }

    /// Undoes the last loss of the view that is shown.
    pub(super) fn restore(&mut self, state: &mut State) {
        if let Some(place) = self.steps.iter().rposition(|step| step.view == state.view) {
            state.copy_view(state.view, &self.steps.remove(place).before);
        }
    }

    pub(super) fn forget(&mut self, view: View) {
        self.steps.retain(|step| step.view != view);
    }

    /// Has the states that are kept here follow a change of language.
    pub(super) fn take_language_of(&mut self, core: &Ruleset) {
        let states = self.steps.iter_mut().map(|step| &mut step.before).chain(&mut self.filled);
        states.for_each(|state| state.take_language_of(core));
    }
}
