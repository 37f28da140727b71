//! The app's state, and every action that changes it.

mod assault;
mod balance;
mod fight;
mod fighter;
mod game;
mod hero;
mod list;
mod matchups;
mod setting;
mod undo;
mod unit;

pub use assault::AssaultAction;
pub use balance::BalanceAction;
pub use fight::FightAction;
pub use fighter::FighterAction;
pub use game::GameAction;
pub use hero::{HeroAction, StatAction};
pub use list::{Arrange, ListAction};
pub use matchups::{EntrantsAction, MatchupsAction};
pub use setting::SettingAction;
pub use undo::Loss;
pub use unit::UnitAction;

use skirmish_combat::{Error, Result, Ruleset};
use skirmish_notation::flat::{Mend, Notice, Opened, Pairs, Source, to_link};
use skirmish_notation::state::{Locks, Part, State, Stock, Supplied, Supply, Theme, View};
use skirmish_text::Word;
use std::rc::Rc;
use undo::{Undo, ViewState};
use yew::{AttrValue, Reducible};

/// What a number field sends.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// `None` takes the value away.
    Number(Option<i64>),
    Text(String),
}

#[derive(Clone)]
pub enum Action {
    Show(View),
    SetTheme(Theme),
    SetLanguage(&'static str),
    ToggleShare,
    /// The address has changed.
    Open(AttrValue, Source),
    /// Replaces one view's state with a link's, and shows it.
    Load(AttrValue),
    /// The same, for a link that needs more than the present stock.
    Restock(Stock, AttrValue),
    /// What a link waited for has arrived, or failed to.
    Supplied(Supply, Result<Rc<Supplied>>),
    Notify(Error),
    Mend(Mend),
    DismissNotices,
    /// Brings back what was last replaced or removed in the view that is shown.
    Undo,
    DismissUndo,
    Fight(FightAction),
    Assault(AssaultAction),
    Matchups(MatchupsAction),
    Balance(BalanceAction),
    Game(GameAction),
    Hero(HeroAction),
    Unit(UnitAction),
}

#[derive(Clone)]
pub struct Store {
    pub state: State,
    /// What the link or the attributes said that could not be read.
    pub notices: Rc<Vec<Notice>>,
    pub undo: Undo,
    pub is_sharing: bool,
    /// The view whose cell or board opened the one that is shown. A widget has no Back button.
    pub came_from: Option<View>,
    /// What the state was read from, until it is edited.
    source: Option<Rc<Pairs>>,
    pub stock: Stock,
    /// The language chosen in the menu, while it loads. The view stays as it is meanwhile.
    pub next_language: Option<&'static str>,
    /// The language chosen in the menu, once it has loaded.
    pub chosen_language: Option<&'static str>,
    /// Why the last one chosen was not taken.
    pub language_error: Option<Error>,
    /// An action that reads a link, and what must be loaded before it can.
    waiting: Option<Rc<(Action, Vec<Supply>)>>,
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
    pub fn new(link: AttrValue, source: Source, mut stock: Stock) -> Self {
        let mut opened = Opened::from_link(&link, source, &stock);
        if stock.speak(opened.state.lang) {
            opened = Opened::from_link(&link, source, &stock);
        }
        let Opened { state, notices, pairs } = opened;
        let missing = state.missing(&stock);
        let waiting = (!missing.is_empty()).then(|| Rc::new((Action::Open(link, source), missing)));
        let (notices, source) = (Rc::new(if waiting.is_some() { Vec::new() } else { notices }), Some(Rc::new(pairs)));
        Self {
            state,
            notices,
            undo: Undo::default(),
            is_sharing: false,
            came_from: None,
            source,
            stock,
            next_language: None,
            chosen_language: None,
            language_error: None,
            waiting,
        }
    }

    pub fn missing(&self) -> &[Supply] {
        self.waiting.as_ref().map_or(&[], |waiting| &waiting.1)
    }

    /// The rules of the view that is shown.
    pub fn rules(&self) -> &Ruleset {
        self.state.roster(self.state.view).map_or(&self.stock.core, |roster| &roster.rules)
    }

    pub fn is_edited(&self) -> bool {
        self.source.is_none()
    }

    /// Every view with its example.
    fn fresh(stock: &Stock) -> State {
        Opened::from_pairs(Pairs::new(), Source::Link, stock).state
    }

    /// Every view's state as keys. A misspelt key stays among them until it is mended or dismissed.
    pub fn all_pairs(&self) -> Pairs {
        let mut pairs = self.state.all_pairs(&Self::fresh(&self.stock));
        let mends = self.notices.iter().filter_map(|notice| notice.mend.as_ref());
        pairs.extend(mends.filter(|mend| mend.from.0 != mend.to.0).map(|mend| mend.from.clone()));
        pairs
    }

    /// Gives nothing if supplies must come first. Then the action is taken again.
    fn once_supplied(&mut self, opened: Opened, action: Action) -> Option<Opened> {
        let missing = opened.state.missing(&self.stock);
        self.waiting = (!missing.is_empty()).then(|| Rc::new((action, missing)));
        self.waiting.is_none().then_some(opened)
    }

    fn mend(&mut self, mend: Mend) {
        let mut pairs = self.source.as_deref().cloned().unwrap_or_else(|| self.all_pairs());
        pairs.retain(|pair| *pair != mend.from && pair.0 != mend.to.0);
        pairs.push(mend.to.clone());
        if let Some(opened) =
            self.once_supplied(Opened::from_pairs(pairs, Source::Link, &self.stock), Action::Mend(mend))
        {
            (self.state, self.notices) = (opened.state, Rc::new(opened.notices));
        }
    }

    fn load(&mut self, link: AttrValue) {
        let mut opened = Opened::from_link(&link, Source::Link, &self.stock);
        opened.state.lang = self.state.lang;
        let Some(Opened { state: loaded, notices, .. }) = self.once_supplied(opened, Action::Load(link)) else {
            return;
        };
        self.state.view = loaded.view;
        ViewState::of(&loaded, loaded.view).put_into(&mut self.state);
        if !notices.is_empty() {
            self.notices = Rc::new(notices);
        }
    }

    /// Every view holds its own rules, so all are read again. It also holds for earlier steps that name no language.
    fn reopen_in(&mut self, code: &'static str) {
        self.state.lang = Some(code);
        let (link, stock) = (to_link(&self.all_pairs()).into(), self.stock.clone().usually_in(Some(code)));
        let (is_sharing, came_from) = (self.is_sharing, self.came_from);
        let reopened = Self::new(link, Source::Link, stock);
        *self = Self { is_sharing, came_from, source: None, chosen_language: Some(code), ..reopened };
    }

    /// One that is in stock is asked for too, since it may lack the messages of what is now on show.
    fn choose_language(&mut self, code: &'static str) {
        match self.stock.language_for(Some(code)) {
            Some(_) => (self.next_language, self.language_error) = (Some(code), None),
            None => self.reopen_in(code),
        }
    }

    fn take_supply(&mut self, supply: Supply, result: Result<Rc<Supplied>>) {
        let (chosen, error) =
            (self.next_language.take_if(|code| supply == Supply::Language(code)), result.clone().err());
        self.stock.add(supply, result);
        self.waiting.take().into_iter().for_each(|waiting| self.apply(waiting.0.clone()));
        match (chosen, error) {
            (Some(code), None) => self.reopen_in(code),
            (Some(_), error) => self.language_error = error,
            (None, _) => {}
        }
    }

    fn apply(&mut self, action: Action) {
        let (before, loss) = (self.state.clone(), action.loss(&self.state, self.rules()));
        let is_undo = matches!(action, Action::Undo);
        let (locks, rules, state) = (self.state.locks.clone(), self.rules().clone(), &mut self.state);
        let (scope, shown) = (Scope { rules: &rules, locks: &locks }, state.view);
        let is_edit = !matches!(action, Action::Open(..) | Action::ToggleShare | Action::Game(GameAction::Shown(..)));
        let (came_from, is_load, leads_back) =
            (self.came_from, matches!(action, Action::Load(_)), action.leads_back_to(shown));
        match action {
            Action::Show(view) => (state.view, self.waiting) = (view, None),
            Action::SetTheme(theme) => state.theme = theme,
            Action::SetLanguage(code) => return self.choose_language(code),
            Action::ToggleShare => self.is_sharing ^= true,
            Action::Open(link, source) => {
                let (is_sharing, next_language) = (self.is_sharing, self.next_language);
                *self = Self { is_sharing, next_language, ..Self::new(link, source, self.stock.clone()) }
            }
            Action::Load(link) => self.load(link),
            Action::Restock(stock, link) => {
                self.stock = stock;
                self.load(link);
            }
            Action::Supplied(supply, result) => return self.take_supply(supply, result),
            Action::Notify(error) => self.notices = Rc::new(vec![error.into()]),
            Action::Mend(mend) => self.mend(mend),
            Action::DismissNotices => self.notices = Rc::default(),
            Action::Undo => self.undo.restore(state),
            Action::DismissUndo => self.undo.forget(shown),
            Action::Fight(action) => action.apply(state, &scope),
            Action::Assault(action) => action.apply(Rc::make_mut(&mut state.assault), &scope),
            Action::Matchups(action) => action.apply(state, &scope),
            Action::Unit(action) => action.apply(state, &scope),
            Action::Balance(action) => action.apply(state, &scope),
            Action::Game(action) => action.apply(state),
            Action::Hero(action) => action.apply(Rc::make_mut(&mut state.hero)),
        }
        if !is_undo {
            self.undo.record(loss, &before, &self.state, || Self::fresh(&self.stock));
        }
        let (view, has_moved) = (self.state.view, self.state.view != shown);
        if has_moved || is_load {
            self.came_from = (has_moved && leads_back && came_from != Some(view)).then_some(shown);
        }
        self.source = self.source.take().filter(|_| !is_edit);
    }
}

impl Action {
    /// What it would take away of the user's work. An edit of one field, which its opposite undoes, takes nothing.
    fn loss(&self, state: &State, rules: &Ruleset) -> Option<Loss> {
        match self {
            Self::Load(_) => Some(Loss::View),
            Self::Fight(action) => action.loss(&state.fight, rules),
            Self::Assault(action) => action.loss(&state.assault, rules),
            Self::Matchups(action) => action.loss(&state.matchups, rules),
            Self::Unit(action) => action.loss(&state.unit, rules),
            Self::Balance(action) => action.loss(&state.balance, rules),
            Self::Hero(action) => action.loss(),
            _ => None,
        }
    }

    /// Whether the view that it opens offers a way back to the one that is `shown`.
    fn leads_back_to(&self, shown: View) -> bool {
        match self {
            Self::Load(_) => matches!(shown, View::Game | View::Unit),
            Self::Show(view) => matches!(view, View::Library | View::Balance),
            Self::Matchups(_) | Self::Unit(_) | Self::Balance(_) => true,
            _ => false,
        }
    }
}

impl Reducible for Store {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        let keeps_board = !matches!(action, Action::Game(_));
        next.apply(action);
        // Reading the address again leaves the board as it is, with the line being tried.
        if keeps_board && next.state.game.opened == self.state.game.opened {
            next.state.game = self.state.game.clone();
        }
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests;
