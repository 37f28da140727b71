//! Typed values, beside whatever was typed for them that could not be read.

use skirmish_combat::spec::{Change, Key, SettingKey, WeaponChoice, WeaponEdit};
use skirmish_combat::{Error, Fighter, FighterSpec, Ruleset, Setting};

/// Text that is kept just as it was typed, until it is corrected.
#[derive(Clone, Debug, PartialEq)]
pub struct Typo<K> {
    pub key: K,
    pub text: String,
    pub error: Error,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FighterForm {
    /// A key with a typo keeps its last good value.
    pub spec: FighterSpec,
    pub typos: Vec<Typo<Key>>,
    /// The HP and the XP that the user set, while a lower maximum keeps them lower. No link stores this.
    pub above_maximum: [Option<i32>; 2],
}

impl From<FighterSpec> for FighterForm {
    fn from(spec: FighterSpec) -> Self {
        Self { spec, ..Self::default() }
    }
}

impl FighterForm {
    pub fn typo(&self, key: &Key) -> Option<&Typo<Key>> {
        self.typos.iter().find(|typo| typo.key == *key)
    }

    pub fn apply(&mut self, change: Change) {
        self.typos.retain(|typo| typo.key != change.key());
        self.spec.apply(change);
    }

    pub fn enter(&mut self, key: Key, text: &str, rules: &Ruleset) {
        match key.read(text, rules) {
            Ok(change) => self.apply(change),
            Err(error) => {
                self.typos.retain(|typo| typo.key != key);
                self.typos.push(Typo { key, text: text.to_owned(), error });
            }
        }
    }

    /// Each key that has a value, with its text.
    pub fn texts(&self) -> Vec<(Key, String)> {
        let sound = self.spec.changes().into_iter().filter(|change| self.typo(&change.key()).is_none());
        let typos = self.typos.iter().map(|typo| (typo.key.clone(), typo.text.clone()));
        sound.map(|change| (change.key(), change.text())).chain(typos).collect()
    }

    /// Puts ids in place of the translated names that a spec keeps as text, so that a link opens in any language.
    pub fn settle_names(&mut self, rules: &Ruleset) {
        let (spec, english) = (&mut self.spec, rules.with_languages(Vec::new()));
        if rules.languages().is_empty() {
            return;
        }
        if let Some(typed) = spec.advance_to.as_deref().filter(|typed| english.unit_named(typed).is_none()) {
            spec.advance_to = Some(rules.unit_named(typed).map_or(typed, |kind| &kind.id).to_owned());
        }
        if let Some(WeaponChoice::Named(typed)) = &mut spec.weapon
            && let Some(english) = rules.weapon_in_english(typed)
        {
            english.clone_into(typed);
        }
        let kind = spec.unit.as_ref().and_then(|id| rules.unit(id)).zip(spec.variation.as_deref());
        if let Some(kind) = kind.and_then(|(kind, typed)| rules.find_variation(kind, typed).ok()) {
            spec.variation = kind.variation.as_deref().map(str::to_owned);
        }
    }

    /// Gives the chosen weapon and the plain weapon keys their index, so that choosing another moves no override.
    pub fn settle_weapons(&mut self, rules: &Ruleset) {
        let FighterSpec { unit, variation, weapon, edit, edits, .. } = self.spec.clone();
        let is_blank = unit.is_none();
        let edit = if is_blank { edit } else { WeaponEdit::default() };
        let variation = variation.filter(|_| !is_blank);
        let armed = FighterSpec { unit, variation, weapon, edit, edits, hp: Some(1), ..FighterSpec::default() };
        let unit = Fighter::new(&armed, rules, &Setting::default()).ok().filter(|_| self.typo(&Key::Unit).is_none());
        let Some(Fighter { unit, chosen_weapon, .. }) = unit else { return };
        self.spec.weapon = chosen_weapon.map(WeaponChoice::Index);
        let Some(index) = (is_blank || unit.weapons.len() == 1).then_some(0).or(chosen_weapon) else {
            return;
        };
        for (key, text) in self.texts().into_iter().filter(|(key, _)| key.slot() == Some(None)) {
            self.apply(Change::clearing(&key));
            self.enter(key.in_slot(Some(index)).unwrap_or(key), &text, rules);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingForm {
    pub setting: Setting,
    pub typos: Vec<Typo<SettingKey>>,
}

impl SettingForm {
    pub fn typo(&self, key: SettingKey) -> Option<&Typo<SettingKey>> {
        self.typos.iter().find(|typo| typo.key == key)
    }

    pub fn enter(&mut self, key: SettingKey, text: &str) {
        self.typos.retain(|typo| typo.key != key);
        if let Err(error) = self.setting.set(key, text) {
            self.typos.push(Typo { key, text: text.to_owned(), error });
        }
    }

    pub fn text(&self, key: SettingKey) -> String {
        self.typo(key).map_or_else(|| self.setting.text(key), |typo| typo.text.clone())
    }
}
