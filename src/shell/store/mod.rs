//! The page's state, and how each action changes it.

mod undo;

use crate::edits::{Action, Loss, Scope};
use crate::views::{Place, page};
use skirmish_combat::{Error, Result, Ruleset};
use skirmish_notation::flat::{Correction, Notice, Opened, Opt, Pairs, Source};
use skirmish_notation::state::{LoadedResource, Resource, Resources, State, View};
use skirmish_text::{Language, Word};
use std::rc::Rc;
use undo::Undo;
use yew::{AttrValue, Reducible};

#[derive(Clone)]
pub struct Store {
    pub state: State,
    /// What the link or the attributes said that could not be read.
    pub notices: Rc<Vec<Notice>>,
    pub undo: Undo,
    pub is_sharing: bool,
    /// The view whose cell or board opened the one that is shown. The page offers a way back, since a widget has no
    /// Back button.
    pub came_from: Option<View>,
    /// What the state was read from, until it is edited.
    source: Option<Rc<Pairs>>,
    pub loaded: Resources,
    /// The language chosen in the menu, while it loads. The view stays as it is meanwhile.
    pub next_language: Option<&'static str>,
    /// The language chosen in the menu, once it has loaded.
    pub chosen_language: Option<&'static str>,
    /// Why the language that was last chosen could not be loaded.
    pub language_error: Option<Error>,
    /// An action that reads a link, and what must be loaded before it can.
    waiting: Option<Rc<(Action, Vec<Resource>)>>,
}

impl Store {
    pub fn new(link: AttrValue, source: Source, mut loaded: Resources) -> Self {
        let mut opened = Opened::from_link(&link, source, &loaded);
        if loaded.speak(opened.state.lang) {
            opened = Opened::from_link(&link, source, &loaded);
        }
        let Opened { state, notices, pairs } = opened;
        let missing = state.missing(&loaded);
        let waiting = (!missing.is_empty()).then(|| Rc::new((Action::Open(link, source), missing)));
        let (notices, source) = (Rc::new(if waiting.is_some() { Vec::new() } else { notices }), Some(Rc::new(pairs)));
        Self {
            state,
            notices,
            undo: Undo::default(),
            is_sharing: false,
            came_from: None,
            source,
            loaded,
            next_language: None,
            chosen_language: None,
            language_error: None,
            waiting,
        }
    }

    pub fn missing(&self) -> &[Resource] {
        self.waiting.as_ref().map_or(&[], |waiting| &waiting.1)
    }

    /// The rules of the view that is shown.
    pub fn rules(&self) -> &Ruleset {
        self.state.roster(self.state.view).map_or(&self.loaded.core, |roster| &roster.rules)
    }

    pub fn is_edited(&self) -> bool {
        self.source.is_none()
    }

    /// The views that the shown one offers a way back to, whichever way the user came. A view without a tab of its own
    /// leads to the view whose tab it shares, and that one leads back to it once it holds some work.
    pub fn neighbours(&self) -> Vec<View> {
        let shown = self.state.view;
        let is_neighbour = |view: &View| {
            page(shown).place == Place::Within(*view)
                || page(*view).place == Place::Within(shown) && !self.state.has_same(*view, &Self::fresh(&self.loaded))
        };
        View::ALL.iter().copied().filter(is_neighbour).collect()
    }

    /// Gives the state of an empty link, in which every view has its example.
    fn fresh(loaded: &Resources) -> State {
        Opened::from_pairs(Pairs::new(), Source::Link, loaded).state
    }

    /// Every view's state as keys. A misspelt key stays among them until it is corrected or dismissed.
    pub fn all_pairs(&self) -> Pairs {
        let mut pairs = self.state.all_pairs(&Self::fresh(&self.loaded));
        let corrections = self.notices.iter().filter_map(|notice| notice.correction.as_ref());
        pairs.extend(
            corrections
                .filter(|correction| correction.from.0 != correction.to.0)
                .map(|correction| correction.from.clone()),
        );
        pairs
    }

    /// Gives back `opened` if all that it needs is loaded. If not, it keeps the action, to take it again later.
    fn once_loaded(&mut self, opened: Opened, action: Action) -> Option<Opened> {
        let missing = opened.state.missing(&self.loaded);
        self.waiting = (!missing.is_empty()).then(|| Rc::new((action, missing)));
        self.waiting.is_none().then_some(opened)
    }

    fn correction(&mut self, correction: Correction) {
        let mut pairs = self.source.as_deref().cloned().unwrap_or_else(|| self.all_pairs());
        pairs.retain(|pair| *pair != correction.from && pair.0 != correction.to.0);
        pairs.push(correction.to.clone());
        if let Some(opened) =
            self.once_loaded(Opened::from_pairs(pairs, Source::Link, &self.loaded), Action::Correction(correction))
        {
            (self.state, self.notices) = (opened.state, Rc::new(opened.notices));
        }
    }

    fn load(&mut self, link: AttrValue) {
        let mut opened = Opened::from_link(&link, Source::Link, &self.loaded);
        opened.state.lang = self.state.lang;
        let Some(Opened { state: loaded, notices, .. }) = self.once_loaded(opened, Action::Load(link)) else {
            return;
        };
        self.state.view = loaded.view;
        self.state.copy_view(loaded.view, &loaded);
        if !notices.is_empty() {
            self.notices = Rc::new(notices);
        }
    }

    /// Changes to a language that has been loaded. It also holds for earlier steps of the history that name none.
    fn change_language(&mut self, code: &'static str) {
        self.loaded = self.loaded.clone().usually_in(Some(code));
        self.loaded.speak(Some(code));
        self.state.take_language_of(&self.loaded.core);
        self.undo.take_language_of(&self.loaded.core);
        Rc::make_mut(&mut self.notices).retain(|notice| notice.error.field != Opt::Lang.id());
        (self.state.lang, self.chosen_language, self.source) = (Some(code), Some(code), None);
    }

    fn take_resource(&mut self, resource: Resource, result: Result<Rc<LoadedResource>>) {
        let (chosen, error) =
            (self.next_language.take_if(|code| resource == Resource::Language(code)), result.clone().err());
        self.loaded.add(resource, result);
        self.waiting.take().into_iter().for_each(|waiting| self.apply(waiting.0.clone()));
        match (chosen, error) {
            (Some(code), None) => self.change_language(code),
            (Some(_), error) => self.language_error = error,
            (None, _) => {}
        }
    }

    fn apply(&mut self, action: Action) {
        let before = self.state.clone();
        let loss = match &action {
            Action::Load(_) => Some(Loss::View),
            Action::Edit(edit) => edit.loss(&self.state, self.rules()),
            _ => None,
        };
        let is_undo = matches!(action, Action::Undo);
        let (locks, rules, state) = (self.state.locks.clone(), self.rules().clone(), &mut self.state);
        let (scope, shown) = (Scope { rules: &rules, locks: &locks }, state.view);
        let (is_edit, leads_back) = match &action {
            Action::Open(..) | Action::ToggleShare => (false, false),
            Action::Edit(edit) => (edit.changes_address(), true),
            Action::Show(view) => (true, page(*view).place == Place::Elsewhere),
            other => (true, matches!(other, Action::Load(_))),
        };
        let (came_from, is_load) = (self.came_from, matches!(action, Action::Load(_)));
        match action {
            Action::Show(view) => (state.view, self.waiting) = (view, None),
            Action::SetTheme(theme) => state.theme = theme,
            // A language that is loaded is asked for too, since it may lack the messages of what is now on show.
            Action::SetLanguage(code) => return (self.next_language, self.language_error) = (Some(code), None),
            Action::ToggleShare => self.is_sharing ^= true,
            Action::Open(link, source) => {
                let (is_sharing, next_language) = (self.is_sharing, self.next_language);
                *self = Self { is_sharing, next_language, ..Self::new(link, source, self.loaded.clone()) }
            }
            Action::Load(link) => self.load(link),
            Action::LoadWith(loaded, link) => {
                self.loaded = loaded;
                self.load(link);
            }
            Action::Arrived(resource, result) => return self.take_resource(resource, result),
            Action::Notify(error) => self.notices = Rc::new(vec![error.into()]),
            Action::Correction(correction) => self.correction(correction),
            Action::DismissNotices => self.notices = Rc::default(),
            Action::Undo => self.undo.restore(state),
            Action::DismissUndo => self.undo.forget(shown),
            Action::Edit(edit) => edit.apply(state, &scope),
        }
        if !is_undo {
            self.undo.record(loss, &before, &self.state, || Self::fresh(&self.loaded));
        }
        let (view, has_moved) = (self.state.view, self.state.view != shown);
        if has_moved || is_load {
            self.came_from = (has_moved && leads_back && came_from != Some(view)).then_some(shown);
        }
        self.source = self.source.take().filter(|_| !is_edit);
    }
}

impl Reducible for Store {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Self::clone(&self);
        let keeps_board = !matches!(action, Action::Edit(_));
        next.apply(action);
        // English needs no download, so it is taken as soon as no link is waiting.
        if let Some(code) = next.next_language.take_if(|code| *code == Language::ENGLISH && next.waiting.is_none()) {
            next.change_language(code);
        }
        // Reading the address again leaves the board as it is, with the line being tried.
        if keeps_board && next.state.game.opened == self.state.game.opened {
            next.state.game = self.state.game.clone();
        }
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests;
