//! The state as keys and text. Whatever has its default is left out.

use super::examples::UNITS;
use super::{FlatKey, Kind, Opt, Owner, Pairs, link, options, to_link};
use crate::state::*;
use skirmish_combat::rules::{Id, Time};
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{FighterSpec, Role, Ruleset, Setting};
use skirmish_hero::Stat;
use skirmish_text::{self as text, Word};
use std::rc::Rc;

/// An id as a link spells it, with nothing that needs escaping.
pub fn slug(id: &str) -> String {
    id.replace(['_', ' '], "-")
}

#[derive(Default)]
struct Writer<'a> {
    pairs: Pairs,
    /// Those of the view being written.
    rules: Option<&'a Ruleset>,
}

impl<'a> Writer<'a> {
    fn put(&mut self, key: FlatKey, value: &str) {
        if !text::trim(value).is_empty() {
            self.pairs.push((key.to_string(), value.to_owned()));
        }
    }

    fn option(&mut self, option: Opt, value: Option<String>) {
        self.put(FlatKey::Option(option), &value.unwrap_or_default());
    }

    fn word(&mut self, option: Opt, is_set: bool, word: &str) {
        self.option(option, is_set.then(|| word.to_owned()));
    }

    fn fighter(&mut self, owner: Owner, form: &FighterForm) {
        let has_one_weapon =
            |id: &Id| self.rules.is_some_and(|rules| rules.unit(id).is_none_or(|kind| kind.weapons.len() == 1));
        let first_is_plain = owner.kind == owner.kind.role_model()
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

    fn fighters(&mut self, kind: Kind, forms: &[Rc<FighterForm>]) {
        forms.iter().enumerate().for_each(|(index, form)| self.fighter(Owner::at(kind, index), form));
    }

    fn setting(&mut self, form: &SettingForm) {
        for &key in SettingKey::ALL {
            let is_time = key == SettingKey::Time && form.typo(key).is_none();
            self.put(FlatKey::Setting(key), &if is_time { slug(&form.text(key)) } else { form.text(key) });
        }
    }

    fn open(&mut self, open: &[Part], usually: &[Part]) {
        self.word(Opt::Open, open != usually, &if open.is_empty() { "none".to_owned() } else { joined(open) });
    }

    fn matchup(&mut self, matchup: &Matchup) {
        Role::BOTH.into_iter().for_each(|role| self.fighter(Kind::of(role).into(), &matchup.fighters[role]));
        self.setting(&matchup.setting);
    }

    fn fight(&mut self, state: &FightState) {
        self.matchup(&state.matchup);
        self.fighters(Kind::Enemy, &state.enemies);
        self.option(Opt::Seed, state.seed.map(|seed| seed.to_string()));
        self.option(Opt::Sweep, state.sweep.as_ref().map(options::sweep_text));
        if let Some(pin) = &state.pin {
            let mut pinned = Writer { pairs: Pairs::new(), rules: self.rules };
            pinned.matchup(pin);
            self.option(Opt::Pin, Some(to_link(&pinned.pairs)));
        }
        self.open(&state.open, &state.usually_open());
    }

    fn assault(&mut self, state: &AssaultState) {
        self.fighters(Kind::Attacker, &state.attackers);
        self.fighter(Kind::Defender.into(), &state.defender);
        self.setting(&state.setting);
        self.word(Opt::KeepWeapons, state.keeps_weapons, "true");
    }

    fn matchups(&mut self, state: &MatchupsState) {
        for role in Role::BOTH {
            let (side, many) = (&state.sides[role], Owner::from(Kind::list_of(role)));
            let Some((names, _)) = &side.list else {
                self.fighter(Kind::of(role).into(), &side.single);
                continue;
            };
            self.put(many.key(Key::Unit), &state.roster.rules.group_in_english(names));
            self.put(FlatKey::Levels(many), &side.levels.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
            self.fighter(many, &side.shared);
        }
        self.setting(&state.setting);
        self.word(Opt::Metric, state.metric != Metric::Hp, state.metric.id());
        self.option(
            Opt::Sort,
            state.sort.map(|sort| [if sort.is_descending { "-" } else { "" }, sort.column.id()].concat()),
        );
        self.word(Opt::WholeDay, state.is_whole_day, "true");
        for (option, index) in [Opt::FirstRow, Opt::FirstColumn].into_iter().zip(state.first_shown) {
            self.word(option, index > 0, &(index + 1).to_string());
        }
    }

    fn stats(&mut self, owner: Owner, form: &StatForm, stats: &[Stat]) {
        self.put(FlatKey::Name(owner), &form.name);
        stats.iter().for_each(|&stat| self.put(FlatKey::Stat(owner, stat), &form.text(stat)));
    }

    fn hero(&mut self, state: &HeroState) {
        for (kind, forms, stats) in
            [(Kind::Hero, &state.heroes, HERO_STATS), (Kind::Monster, &state.monsters, MONSTER_STATS)]
        {
            forms.iter().enumerate().for_each(|(index, form)| self.stats(Owner::at(kind, index), form, stats));
        }
        self.stats(Kind::Hero.into(), &state.potions, POTION_STATS);
        self.word(Opt::Run, state.is_restored, "restored");
        self.option(Opt::Against, state.against.map(|index| (index + 1).to_string()));
        for (option, stat) in [Opt::MapX, Opt::MapY].into_iter().zip(state.map) {
            self.option(option, stat.map(|stat| FlatKey::stat(stat, 0).to_string()));
        }
        self.open(&state.open, &state.usually_open());
    }

    fn balance(&mut self, state: &BalanceState) {
        self.fighter(Kind::Unit.into(), &state.fighter);
        self.option(Opt::Era, state.era.clone());
        let spelt = |ground: &[Id]| ground.iter().map(|id| slug(id)).collect::<Vec<_>>().join("/");
        let weights = state.mix.iter().flatten().map(|(ground, weight)| format!("{}:{weight}", spelt(ground)));
        self.option(Opt::Mix, Some(weights.collect::<Vec<_>>().join(",")));
        self.open(&state.open, &[]);
    }

    fn unit(&mut self, UnitState { fighters: [unit, opponent], .. }: &UnitState) {
        self.fighter(Kind::Unit.into(), unit);
        if opponent.spec != FighterSpec::of(UNITS[Role::Defender]) || !opponent.typos.is_empty() {
            self.fighter(Kind::Opponent.into(), opponent);
        }
    }

    fn game(&mut self, link: &BoardLink) {
        self.option(Opt::Hex, link.hex.clone());
        self.option(Opt::Position, link.position.as_deref().map(str::to_owned));
    }

    /// Carried units are long, so they come last, and only while a key names one of them.
    fn roster(&mut self, roster: &Roster) {
        let is_named = |name: &str| {
            let name = text::fold(name);
            self.pairs.iter().any(|(key, value)| {
                let value = if key == Opt::Pin.id() { link::decode(value) } else { value.clone() };
                text::fold(&value).contains(&name) || text::fold(key).ends_with(&name)
            })
        };
        let is_needed = roster.carried().is_none_or(|Supplied { layer, .. }| {
            let rules = layer.specials.iter().chain(&layer.abilities).map(|rule| &rule.name);
            let words = layer.traits.iter().map(|one| &one.name).chain(&layer.damage_types).chain(&layer.ranges);
            let lists = layer.factions.iter().chain(&layer.eras).map(|list| &list.name[..]);
            let names = layer.units.iter().flat_map(|kind| kind.names()).chain(lists);
            names.chain(rules.chain(words).map(|id| &**id)).any(is_named)
                || self.pairs.iter().any(|(key, _)| [Kind::Attackers.id(), Kind::Defenders.id()].contains(&&key[..]))
        });
        for supply in &roster.supplies {
            match supply {
                Supply::Campaign(typed) => self.put(FlatKey::Option(Opt::Campaign), &slug(typed)),
                Supply::Units(packed) => self.word(Opt::Units, is_needed, packed),
                Supply::Language(_) => {}
            }
        }
    }

    /// `is_shared` takes the board as it is shown, and not as the address holds it.
    fn view(&mut self, state: &'a State, view: View, is_shared: bool) {
        self.rules = state.roster(view).map(|roster| &roster.rules);
        match view {
            View::Game => self.game(state.game.shown.as_ref().filter(|_| is_shared).unwrap_or(&state.game.opened)),
            View::Fight => self.fight(&state.fight),
            View::Assault => self.assault(&state.assault),
            View::Matchups => self.matchups(&state.matchups),
            View::Hero => self.hero(&state.hero),
            View::Unit => self.unit(&state.unit),
            View::Balance => self.balance(&state.balance),
            View::Library | View::Help => {}
        }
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
    fn write(&self, is_shared: bool) -> Writer<'_> {
        let mut writer = Writer::default();
        writer.word(Opt::View, self.view != View::Fight, self.view.id());
        writer.view(self, self.view, is_shared);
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

    /// The view that is shown, and nothing of how it is framed.
    pub fn view_pairs(&self) -> Pairs {
        self.write(true).pairs
    }

    /// The same, with its theme, its locks and its hidden parts.
    pub fn pairs(&self) -> Pairs {
        self.framed(self.write(true)).pairs
    }

    /// For the page's own address: also each other view that is not as it is in `fresh`.
    pub fn all_pairs(&self, fresh: &Self) -> Pairs {
        let is_fresh = [
            self.fight == fresh.fight,
            self.assault == fresh.assault,
            self.matchups == fresh.matchups,
            self.game.opened == fresh.game.opened,
            self.hero == fresh.hero,
            self.unit == fresh.unit,
            self.balance == fresh.balance,
        ];
        let mut writer = self.framed(self.write(false));
        for (view, _) in
            View::CALCULATORS.into_iter().zip(is_fresh).filter(|&(view, is_fresh)| view != self.view && !is_fresh)
        {
            let mut saved = Writer::default();
            saved.view(self, view, false);
            writer.put(FlatKey::Saved(view), &to_link(&saved.pairs));
        }
        writer.pairs
    }
}

impl UnitState {
    /// The link to the fight in which the card's unit has this role.
    pub fn fight_link(&self, role: Role, time: Time) -> String {
        let mut writer = Writer { pairs: Pairs::new(), rules: Some(&self.roster.rules) };
        let fighters = [role, role.other()].map(|place| self.fighters[place].clone());
        let setting = SettingForm { setting: Setting::default().at(time), typos: Vec::new() };
        writer.matchup(&Matchup { fighters, setting: Rc::new(setting) });
        writer.roster(&self.roster);
        to_link(&writer.pairs)
    }
}
