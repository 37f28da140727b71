//! The app's state, and every action that changes it.

mod assault;
mod fight;
mod fighter;
mod hero;
mod list;
mod matchups;
mod setting;

pub use assault::AssaultAction;
pub use fight::FightAction;
pub use fighter::FighterAction;
pub use hero::{HeroAction, StatAction};
pub use list::{Arrange, ListAction};
pub use matchups::{EntrantsAction, MatchupsAction};
pub use setting::SettingAction;

use skirmish_combat::Ruleset;
use skirmish_notation::flat::{Mend, Notice, Opened, Pairs, Source};
use skirmish_notation::state::{Locks, Part, State, Theme, View};
use skirmish_text::Word;
use std::rc::Rc;
use yew::Reducible;

/// What a number field sends.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// `None` takes the value away.
    Number(Option<i64>),
    Text(String),
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Show(View),
    SetTheme(Theme),
    ToggleShare,
    /// The address has changed.
    Open(Box<Opened>),
    /// Replaces one view's state with a link's, and shows it.
    Load(&'static str),
    Mend(Mend),
    DismissNotices,
    Fight(FightAction),
    Assault(AssaultAction),
    Matchups(MatchupsAction),
    Hero(HeroAction),
}

#[derive(Clone)]
pub struct Store {
    pub state: State,
    /// What the link or the attributes said that could not be read.
    pub notices: Rc<Vec<Notice>>,
    pub is_sharing: bool,
    /// Whether the fight in view was opened from a cell. A widget has no Back button.
    pub came_from_matchups: bool,
    /// What the state was read from, until it is edited.
    source: Option<Rc<Pairs>>,
    pub rules: Ruleset,
}

/// What an edit needs to know besides the part that it changes.
pub struct Scope<'a> {
    rules: &'a Ruleset,
    locks: &'a Locks,
}

fn toggle(open: &mut Vec<Part>, toggled: Part) {
    *open = Part::ALL.iter().copied().filter(|part| open.contains(part) != (*part == toggled)).collect();
}

impl Store {
    pub fn new(Opened { state, notices, pairs }: Opened, rules: Ruleset) -> Self {
        let source = Some(Rc::new(pairs));
        Self { state, notices: Rc::new(notices), is_sharing: false, came_from_matchups: false, source, rules }
    }

    pub fn is_edited(&self) -> bool {
        self.source.is_none()
    }

    /// Every view's state as keys. A misspelt key stays among them until it is mended or dismissed.
    pub fn all_pairs(&self) -> Pairs {
        let fresh = Opened::from_pairs(Pairs::new(), Source::Link, &self.rules).state;
        let mut pairs = self.state.all_pairs(&fresh, &self.rules);
        let mends = self.notices.iter().filter_map(|notice| notice.mend.as_ref());
        pairs.extend(mends.filter(|mend| mend.from.0 != mend.to.0).map(|mend| mend.from.clone()));
        pairs
    }

    fn mend(&mut self, Mend { from, to }: Mend) {
        let mut pairs = self.source.as_deref().cloned().unwrap_or_else(|| self.all_pairs());
        pairs.retain(|pair| *pair != from && pair.0 != to.0);
        pairs.push(to);
        let opened = Opened::from_pairs(pairs, Source::Link, &self.rules);
        (self.state, self.notices) = (opened.state, Rc::new(opened.notices));
    }

    fn load(&mut self, link: &str) {
        let (loaded, state) = (Opened::from_link(link, Source::Link, &self.rules).state, &mut self.state);
        state.view = loaded.view;
        match loaded.view {
            View::Fight => state.fight = loaded.fight,
            View::Assault => state.assault = loaded.assault,
            View::Matchups => state.matchups = loaded.matchups,
            View::Hero => state.hero = loaded.hero,
            View::Help => {}
        }
    }

    fn apply(&mut self, action: Action) {
        let (locks, state) = (self.state.locks.clone(), &mut self.state);
        let scope = Scope { rules: &self.rules, locks: &locks };
        match action {
            Action::Show(view) => state.view = view,
            Action::SetTheme(theme) => state.theme = theme,
            Action::ToggleShare => self.is_sharing ^= true,
            Action::Open(opened) => {
                *self = Self { is_sharing: self.is_sharing, ..Self::new(*opened, self.rules.clone()) }
            }
            Action::Load(link) => self.load(link),
            Action::Mend(mend) => self.mend(mend),
            Action::DismissNotices => self.notices = Rc::default(),
            Action::Fight(action) => action.apply(state, &scope),
            Action::Assault(action) => action.apply(Rc::make_mut(&mut state.assault), &scope),
            Action::Matchups(action) => action.apply(state, &scope),
            Action::Hero(action) => action.apply(Rc::make_mut(&mut state.hero)),
        }
    }
}

impl Reducible for Store {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        let is_edit = !matches!(action, Action::Open(_) | Action::ToggleShare);
        let opens_cell = matches!(action, Action::Matchups(MatchupsAction::OpenFight(_)));
        let starts_over = matches!(action, Action::Load(_));
        next.apply(action);
        next.came_from_matchups =
            opens_cell || next.came_from_matchups && next.state.view == View::Fight && !starts_over;
        next.source = next.source.filter(|_| !is_edit);
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests;
