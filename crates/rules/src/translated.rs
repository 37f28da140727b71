//! Names in a ruleset's languages. English is always tried first, so that loading a language changes no request that
//! worked without it.

use super::{Ruleset, UnitType};
use crate::Result;
use skirmish_text::{self as text, Locale, Named, Problem};
use std::sync::Arc;

/// The most words that a name in a list can have.
const MOST_WORDS: usize = 5;

/// The one thing among `found` that `typed` means, if there is any. It is an error if they have several English names.
fn only<'a, T>(typed: &str, found: impl Iterator<Item = (&'a str, T)>) -> Result<Option<T>> {
    let (mut meanings, mut meant) = (Vec::new(), None);
    for (english, thing) in found {
        if !meanings.iter().any(|own| own == english) {
            meanings.push(english.to_owned());
        }
        meant = Some(thing);
    }
    if meanings.len() > 1 { Err(Problem::Ambiguous { typed: typed.to_owned(), meanings }.into()) } else { Ok(meant) }
}

impl Ruleset {
    /// The language to show things in, which is the first of the ruleset's languages.
    pub fn lang(&self) -> Locale {
        self.languages().first().map_or(Locale::ENGLISH, |&language| language.into())
    }

    pub fn meanings<'a, 'b>(&'a self, what: Named, typed: &'b str) -> impl Iterator<Item = &'a str> + use<'a, 'b> {
        self.languages().iter().flat_map(move |language| language.meanings(what, typed))
    }

    fn translated_position(&self, what: Named, typed: &str, ids: &[&str]) -> Result<Option<usize>> {
        only(typed, self.meanings(what, typed).filter_map(|id| Some((id, ids.iter().position(|own| *own == id)?))))
    }

    /// Works like [`text::choice`], but also accepts a name in any of the ruleset's languages.
    pub fn choice(&self, what: Named, typed: &str, ids: &[&str]) -> Result<usize> {
        match text::position(typed, ids) {
            Some(place) => Ok(place),
            None => self.translated_position(what, typed, ids)?.map_or_else(|| text::choice(typed, ids), Ok),
        }
    }

    /// Works like [`text::read_list`], but also accepts names in any of the ruleset's languages.
    pub fn read_list(&self, what: Named, typed: &str, ids: &[&str]) -> Result<Vec<usize>> {
        match text::read_list(typed, ids) {
            Err(_) if !self.languages().is_empty() => text::read_list(&self.list_in_english(what, typed, ids)?, ids),
            read => read,
        }
    }

    /// Puts an id in place of each run of words that is a name, the longest first. Other words stay as they are.
    fn list_in_english(&self, what: Named, typed: &str, ids: &[&str]) -> Result<String> {
        let mut english = String::new();
        for item in typed.split([',', ';', '，', '、']) {
            let words: Vec<&str> =
                item.split(|c: char| c == '+' || c.is_whitespace()).filter(|word| !word.is_empty()).collect();
            let mut rest = &words[..];
            'words: while let [first, others @ ..] = rest {
                for length in (1..=rest.len().min(MOST_WORDS)).rev() {
                    let run = rest[..length].join(" ");
                    let translated = || self.translated_position(what, &run, ids);
                    if let Some(place) = text::position(&run, ids).map_or_else(translated, |place| Ok(Some(place)))? {
                        english.extend([",", ids[place], ","]);
                        rest = &rest[length..];
                        continue 'words;
                    }
                }
                english.extend([first, " "]);
                rest = others;
            }
            english.push(',');
        }
        Ok(english)
    }

    /// The type whose displayed English name this is. Another type may have the same text as its id.
    fn unit_showing(&self, english: &str) -> Option<&Arc<UnitType>> {
        let shows = |kind: &&Arc<UnitType>| kind.name() == english || kind.female_name.as_deref() == Some(english);
        let named = self.unit_in_english(english)?;
        Some(named).filter(shows).or_else(|| self.types().find(shows))
    }

    pub fn translated_units<'a, 'b>(&'a self, typed: &'b str) -> impl Iterator<Item = &'a Arc<UnitType>> + use<'a, 'b> {
        self.meanings(Named::Unit, typed).filter_map(|english| self.unit_showing(english))
    }

    pub fn only_unit<'a>(
        typed: &str,
        kinds: impl Iterator<Item = &'a Arc<UnitType>>,
    ) -> Result<Option<&'a Arc<UnitType>>> {
        only(typed, kinds.map(|kind| (&*kind.id, kind)))
    }

    pub fn translated_unit(&self, typed: &str) -> Result<Option<&Arc<UnitType>>> {
        Self::only_unit(typed, self.translated_units(typed))
    }

    /// The English for a translated weapon or range, unless the word is English too or could mean several.
    pub fn weapon_in_english(&self, typed: &str) -> Option<&str> {
        let weapons = || self.types().flat_map(|kind| &kind.weapons);
        let names = || weapons().flat_map(|weapon| [&**weapon.name.as_ref().unwrap_or(&weapon.id), &*weapon.range]);
        let meanings = self.meanings(Named::Weapon, typed).chain(self.meanings(Named::Range, typed));
        let known = meanings.filter(|english| names().any(|name| name == *english)).map(|english| (english, english));
        only(typed, known).ok()?.filter(|_| !names().any(|name| text::same_name(name, typed)))
    }

    /// The translated names of this ruleset's types, from which to suggest a spelling.
    pub(super) fn translated_unit_names(&self) -> impl Iterator<Item = &str> {
        let forms = self.languages().iter().flat_map(|language| language.forms(Named::Unit));
        forms.filter(|(english, _)| self.unit_in_english(english).is_some()).map(|(_, written)| written)
    }

    /// The English for a faction, else a race, else a unit. English lists are read in that order too.
    pub(super) fn translated_group(&self, typed: &str) -> Result<Option<&str>> {
        let factions = self.factions.iter().chain(&self.eras).map(|faction| &faction.name[..]).collect();
        let races = self.races.iter().map(|race| &race.name[..]).collect();
        for (what, names) in [(Named::Faction, factions), (Named::Race, races)] {
            let names: Vec<&str> = names;
            if let Some(place) = self.translated_position(what, typed, &names)? {
                return Ok(Some(names[place]));
            }
        }
        Ok(self.translated_unit(typed)?.map(|kind| &*kind.id))
    }
}
