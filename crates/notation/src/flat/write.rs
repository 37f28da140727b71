//! The state as keys and text. Whatever has its default is left out.

use super::{FlatKey, Kind, Opt, Owner, Pairs, link, options, to_link};
use crate::state::*;
use skirmish_combat::rules::Id;
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{FighterSpec, Ruleset, Setting};
use skirmish_text::{self as text, Word};
use std::rc::Rc;

/// An id as a link spells it, with nothing that needs escaping.
pub fn slug(id: &str) -> String {
    id.replace(['_', ' '], "-")
}

#[derive(Default)]
pub(crate) struct Writer<'a> {
    pub pairs: Pairs,
    /// The rules of the view that is being written.
    rules: Option<&'a Ruleset>,
    /// Whether the user asked for this link. The page's own address never holds the user's save.
    pub is_for_sharing: bool,
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Ruleset) -> Self {
        Self { rules: Some(rules), ..Self::default() }
    }

    pub fn put(&mut self, key: FlatKey, value: &str) {
        if !text::trim(value).is_empty() {
            self.pairs.push((key.to_string(), value.to_owned()));
        }
    }

    pub fn option(&mut self, option: Opt, value: Option<String>) {
        self.put(FlatKey::Option(option), &value.unwrap_or_default());
    }

    pub fn word(&mut self, option: Opt, is_set: bool, word: &str) {
        self.option(option, is_set.then(|| word.to_owned()));
    }

    pub fn fighter(&mut self, owner: Owner, form: &FighterForm) {
        let has_one_weapon =
            |id: &Id| self.rules.is_some_and(|rules| rules.unit(id).is_none_or(|kind| kind.weapons.len() == 1));
        let first_is_plain = owner.kind == owner.kind.single_fighter()
            && form.typo(&Key::Unit).is_none()
            && form.spec.variation.is_none()
            && form.spec.edit.is_empty()
            && form.spec.unit.as_ref().is_none_or(has_one_weapon);
        for (key, value) in form.texts() {
            let is_sound = form.typo(&key).is_none();
            let value = if key.takes_list() && is_sound { slug(&value) } else { value };
            let plain = key.in_slot(None).filter(|_| first_is_plain && key.slot() == Some(Some(0)));
            self.put(owner.key(plain.unwrap_or(key)), &value);
        }
    }

    pub fn fighters(&mut self, kind: Kind, forms: &[Rc<FighterForm>]) {
        forms.iter().enumerate().for_each(|(index, form)| self.fighter(Owner::at(kind, index), form));
    }

    pub fn setting(&mut self, form: &SettingForm) {
        for &key in SettingKey::ALL {
            let is_time = key == SettingKey::Time && form.typo(key).is_none();
            self.put(FlatKey::Setting(key), &if is_time { slug(&form.text(key)) } else { form.text(key) });
        }
    }

    pub fn open(&mut self, open: &[Part], usually: &[Part]) {
        self.word(Opt::Open, open != usually, &if open.is_empty() { "none".to_owned() } else { joined(open) });
    }

    /// Writes the campaign and the carried units. Those are long, so they are written only while a key names one of
    /// them.
    pub fn roster(&mut self, roster: &Roster) {
        let is_named = |name: &str| {
            let name = text::fold(name);
            self.pairs.iter().any(|(key, value)| {
                let value = if key == Opt::Pin.id() { link::decode(value) } else { value.clone() };
                text::fold(&value).contains(&name) || text::fold(key).ends_with(&name)
            })
        };
        let is_needed = roster.carried().is_none_or(|LoadedResource { layer, .. }| {
            let rules = layer.specials.iter().chain(&layer.abilities).map(|rule| &rule.name);
            let words = layer.traits.iter().map(|one| &one.name).chain(&layer.damage_types).chain(&layer.ranges);
            let lists = layer.factions.iter().chain(&layer.eras).map(|list| &list.name[..]);
            let names = layer.units.iter().flat_map(|kind| kind.names()).chain(lists);
            names.chain(rules.chain(words).map(|id| &**id)).any(is_named)
                || self.pairs.iter().any(|(key, _)| [Kind::Attackers.id(), Kind::Defenders.id()].contains(&&key[..]))
        });
        for resource in &roster.resources {
            match resource {
                Resource::Campaign(typed) => self.put(FlatKey::Option(Opt::Campaign), &slug(typed)),
                Resource::Units(packed) => self.word(Opt::Units, is_needed, packed),
                Resource::Language(_) => {}
            }
        }
    }

    fn view(&mut self, state: &'a State, view: View) {
        self.rules = state.roster(view).map(|roster| &roster.rules);
        state.of(view).into_iter().for_each(|own| own.write(self));
        state.roster(view).into_iter().for_each(|roster| self.roster(roster));
    }
}

fn joined(parts: &[Part]) -> String {
    parts.iter().map(|part| part.id()).collect::<Vec<_>>().join(",")
}

/// The keys of some fighters in a setting.
pub fn pairs_of(fighters: &[(Owner, FighterSpec)], setting: Setting) -> Pairs {
    let mut writer = Writer::default();
    fighters.iter().for_each(|(owner, spec)| writer.fighter(*owner, &spec.clone().into()));
    writer.setting(&SettingForm { setting, typos: Vec::new() });
    writer.pairs
}

impl State {
    fn write(&self, is_for_sharing: bool) -> Writer<'_> {
        let mut writer = Writer { is_for_sharing, ..Writer::default() };
        writer.word(Opt::View, self.view != View::Fight, self.view.id());
        writer.view(self, self.view);
        writer
    }

    fn framed<'a>(&self, mut writer: Writer<'a>) -> Writer<'a> {
        writer.word(Opt::Theme, self.theme != Theme::Auto, self.theme.id());
        writer.word(Opt::Size, self.size != Size::Full && self.view == View::Fight, self.size.id());
        writer.option(Opt::Lang, self.lang.map(slug));
        writer.option(Opt::Lock, Some(self.locks.0.iter().map(options::lock_text).collect::<Vec<_>>().join(",")));
        writer.option(Opt::Hide, Some(joined(&self.hidden)));
        writer
    }

    /// Gives the keys of the view that is shown, without its theme, locks and hidden parts.
    pub fn view_pairs(&self) -> Pairs {
        self.write(true).pairs
    }

    /// Gives the keys of the view that is shown, with its theme, locks and hidden parts.
    pub fn pairs(&self) -> Pairs {
        self.framed(self.write(true)).pairs
    }

    /// Gives the keys for the page's own address. They also hold each other view that is not as it is in `fresh`.
    pub fn all_pairs(&self, fresh: &Self) -> Pairs {
        let mut writer = self.framed(self.write(false));
        for view in View::CALCULATORS.into_iter().filter(|&view| view != self.view && !self.has_same(view, fresh)) {
            let mut saved = Writer::default();
            saved.view(self, view);
            writer.put(FlatKey::Saved(view), &to_link(&saved.pairs));
        }
        writer.pairs
    }
}
