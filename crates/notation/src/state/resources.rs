//! Which units a view can name: the core's, and over those a campaign's and the ones that its link carries.

use skirmish_combat::rules::Layer;
use skirmish_combat::{Result, Ruleset};
use skirmish_text::Language;
use std::rc::Rc;

/// Something that a link needs to have loaded: a layer of rules, or a language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resource {
    Campaign(String),
    /// Unit types that the link carries, as [`crate::carried::pack`] spells them.
    Units(Rc<str>),
    /// The game's names in a language, for every view.
    Language(&'static str),
}

/// A resource that has been fetched or unpacked.
#[derive(Debug, Default)]
pub struct LoadedResource {
    /// A campaign's id and name.
    pub title: Option<[String; 2]>,
    pub layer: Layer,
    pub language: Option<&'static Language>,
}

impl From<Layer> for LoadedResource {
    fn from(layer: Layer) -> Self {
        Self { layer, ..Self::default() }
    }
}

/// The core rules, and each resource that has been loaded or has failed to.
#[derive(Clone, Debug)]
pub struct Resources {
    pub core: Ruleset,
    /// The browser's or the host page's language, for a link that names none.
    usual_language: Option<&'static str>,
    tried: Vec<(Resource, Result<Rc<LoadedResource>>)>,
}

impl From<&Ruleset> for Resources {
    fn from(core: &Ruleset) -> Self {
        Self { core: core.clone(), usual_language: None, tried: Vec::new() }
    }
}

impl From<&Self> for Resources {
    fn from(loaded: &Self) -> Self {
        loaded.clone()
    }
}

impl Resources {
    pub fn add(&mut self, resource: Resource, result: Result<Rc<LoadedResource>>) {
        self.tried.retain(|(own, _)| *own != resource);
        self.tried.push((resource, result));
    }

    pub fn get(&self, resource: &Resource) -> Option<&Result<Rc<LoadedResource>>> {
        self.tried.iter().find(|(own, _)| own == resource).map(|(_, result)| result)
    }

    #[must_use]
    pub fn usually_in(self, usual_language: Option<&'static str>) -> Self {
        Self { usual_language, ..self }
    }

    pub fn language_for(&self, asked: Option<&'static str>) -> Option<Resource> {
        asked.or(self.usual_language).filter(|&code| code != Language::ENGLISH).map(Resource::Language)
    }

    /// Has the core speak this language, or English while that is not loaded. Tells whether that is a change.
    pub fn speak(&mut self, asked: Option<&'static str>) -> bool {
        let language = self.language_for(asked).and_then(|resource| self.get(&resource)?.as_ref().ok()?.language);
        let is_other = language.map(|own| own.code) != self.core.languages().first().map(|own| own.code);
        if is_other {
            self.core = self.core.with_languages(Vec::from_iter(language));
        }
        is_other
    }

    pub fn roster(&self, resources: Vec<Resource>) -> Roster {
        let loaded: Vec<Rc<LoadedResource>> =
            resources.iter().filter_map(|resource| self.get(resource)?.clone().ok()).collect();
        let rules = loaded.iter().fold(self.core.clone(), |rules, arrived| rules.with(arrived.layer.clone()));
        Roster { resources, loaded, rules }
    }
}

#[derive(Clone, Debug)]
pub struct Roster {
    /// The resources that its rules are made of, from the lowest layer up.
    pub resources: Vec<Resource>,
    loaded: Vec<Rc<LoadedResource>>,
    pub rules: Ruleset,
}

impl PartialEq for Roster {
    fn eq(&self, other: &Self) -> bool {
        self.resources == other.resources
            && self.loaded.len() == other.loaded.len()
            && self.rules.lang() == other.rules.lang()
    }
}

impl Roster {
    /// The campaign's id and name.
    pub fn campaign(&self) -> Option<&[String; 2]> {
        self.loaded.iter().find_map(|arrived| arrived.title.as_ref())
    }

    /// Lays the roster's layers over these rules, in the place of the core's.
    pub fn over(&self, rules: Ruleset) -> Ruleset {
        self.loaded.iter().fold(rules, |rules, arrived| rules.with(arrived.layer.clone()))
    }

    pub fn carried(&self) -> Option<&LoadedResource> {
        self.loaded.iter().map(|arrived| &**arrived).find(|arrived| arrived.title.is_none())
    }
}
