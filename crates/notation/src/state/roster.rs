//! Which units a view can name: the core's, and over those a campaign's and the ones that its link carries.

use skirmish_combat::rules::Layer;
use skirmish_combat::{Result, Ruleset};
use skirmish_text::Language;
use std::rc::Rc;

/// A layer of rules, as a link names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Supply {
    Campaign(String),
    /// As [`crate::carried::pack`] spells them.
    Units(Rc<str>),
    /// The game's names in a language, for every view.
    Language(&'static str),
}

/// A supply that has been fetched or unpacked.
#[derive(Debug, Default)]
pub struct Supplied {
    /// A campaign's id and name.
    pub title: Option<[String; 2]>,
    pub layer: Layer,
    pub language: Option<&'static Language>,
}

impl From<Layer> for Supplied {
    fn from(layer: Layer) -> Self {
        Self { layer, ..Self::default() }
    }
}

/// The core rules, and each supply that has been loaded or has failed to.
#[derive(Clone, Debug)]
pub struct Stock {
    pub core: Ruleset,
    /// The browser's or the host page's, for a link that names none.
    usual_language: Option<&'static str>,
    tried: Vec<(Supply, Result<Rc<Supplied>>)>,
}

impl From<&Ruleset> for Stock {
    fn from(core: &Ruleset) -> Self {
        Self { core: core.clone(), usual_language: None, tried: Vec::new() }
    }
}

impl From<&Self> for Stock {
    fn from(stock: &Self) -> Self {
        stock.clone()
    }
}

impl Stock {
    pub fn add(&mut self, supply: Supply, result: Result<Rc<Supplied>>) {
        self.tried.retain(|(own, _)| *own != supply);
        self.tried.push((supply, result));
    }

    pub fn get(&self, supply: &Supply) -> Option<&Result<Rc<Supplied>>> {
        self.tried.iter().find(|(own, _)| own == supply).map(|(_, result)| result)
    }

    #[must_use]
    pub fn usually_in(self, usual_language: Option<&'static str>) -> Self {
        Self { usual_language, ..self }
    }

    pub fn language_for(&self, asked: Option<&'static str>) -> Option<Supply> {
        asked.or(self.usual_language).filter(|&code| code != Language::ENGLISH).map(Supply::Language)
    }

    /// Has the core speak this language, or English while that is not loaded. Tells whether that is a change.
    pub fn speak(&mut self, asked: Option<&'static str>) -> bool {
        let language = self.language_for(asked).and_then(|supply| self.get(&supply)?.as_ref().ok()?.language);
        let is_other = language.map(|own| own.code) != self.core.languages().first().map(|own| own.code);
        if is_other {
            self.core = self.core.speaking(Vec::from_iter(language));
        }
        is_other
    }

    pub fn roster(&self, supplies: Vec<Supply>) -> Roster {
        let loaded: Vec<Rc<Supplied>> = supplies.iter().filter_map(|supply| self.get(supply)?.clone().ok()).collect();
        let rules = loaded.iter().fold(self.core.clone(), |rules, supplied| rules.with(supplied.layer.clone()));
        Roster { supplies, loaded, rules }
    }
}

#[derive(Clone, Debug)]
pub struct Roster {
    /// From the lowest layer up.
    pub supplies: Vec<Supply>,
    loaded: Vec<Rc<Supplied>>,
    pub rules: Ruleset,
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.supplies == other.supplies
            && self.loaded.len() == other.loaded.len()
            && self.rules.lang() == other.rules.lang()
    }
}

impl Roster {
    /// The campaign's id and name.
    pub fn campaign(&self) -> Option<&[String; 2]> {
        self.loaded.iter().find_map(|supplied| supplied.title.as_ref())
    }

    /// Its layers over other rules than the core's alone.
    pub fn over(&self, rules: Ruleset) -> Ruleset {
        self.loaded.iter().fold(rules, |rules, supplied| rules.with(supplied.layer.clone()))
    }

    pub fn carried(&self) -> Option<&Supplied> {
        self.loaded.iter().map(|supplied| &**supplied).find(|supplied| supplied.title.is_none())
    }
}
