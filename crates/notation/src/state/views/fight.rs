//! The Fight view's state: one attack.

use super::ViewState;
use crate::flat::{FIGHT_EXAMPLE, FlatKey, Keys, Kind, Opt, Writer, options, to_link};
use crate::state::{FighterForm, Part, Roster, SettingForm, View};
use skirmish_combat::spec::{EnemyOrder, SettingKey, Stat, WeaponStat};
use skirmish_combat::{Role, Ruleset};
use skirmish_text as text;
use std::rc::Rc;

/// Two fighters in a setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Matchup {
    pub fighters: [Rc<FighterForm>; 2],
    pub setting: Rc<SettingForm>,
}

impl Matchup {
    fn read(keys: &Keys) -> Self {
        let (example, mut setting) = (keys.or_example(FIGHT_EXAMPLE), keys.setting(View::Fight));
        let is_new = example.is_some() && keys.owners(Kind::Enemy).is_empty();
        if is_new && keys.get(&FlatKey::Setting(SettingKey::EnemyOrder)).is_none() {
            setting.setting.enemy_order = EnemyOrder::Worst;
        }
        let fighters = Role::BOTH.map(|role| example.as_ref().unwrap_or(keys).fighter(Kind::of(role).into()));
        Self { fighters, setting: Rc::new(setting) }
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        Role::BOTH.into_iter().for_each(|role| writer.fighter(Kind::of(role).into(), &self.fighters[role]));
        writer.setting(&self.setting);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FightState {
    pub roster: Roster,
    pub matchup: Matchup,
    /// The enemies that attack after the defender on the next turn.
    pub enemies: Vec<Rc<FighterForm>>,
    /// The seed of the logged fight's dice.
    pub seed: Option<u64>,
    pub sweep: Option<(Role, Stat)>,
    /// Another fight, to compare with.
    pub pin: Option<Matchup>,
    pub open: Vec<Part>,
}

impl FightState {
    /// The sections that start open unless a link says which: those that its keys ask for something in.
    pub fn usually_open(&self) -> Vec<Part> {
        let wanted = [
            (Part::NextTurn, !self.enemies.is_empty() || self.matchup.setting.setting.time_passes),
            (Part::WhatIf, self.sweep.is_some() || self.pin.is_some()),
        ];
        wanted.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(part, _)| part).collect()
    }
}

/// The stats that a sweep can take.
pub fn sweepable(rules: &Ruleset) -> Vec<Stat> {
    let [damage, strikes] = [WeaponStat::Damage, WeaponStat::Strikes].map(|stat| Stat::Weapon(None, stat));
    let plain =
        [Stat::Hp, damage, strikes, Stat::ToHit, Stat::Defense, Stat::MaxHp, Stat::Xp, Stat::Level, Stat::LeaderLevel];
    plain.into_iter().chain(rules.damage_types.iter().cloned().map(Stat::Resistance)).collect()
}

impl ViewState for FightState {
    fn uses(key: &FlatKey, _: &Keys) -> bool {
        match key {
            FlatKey::Option(option) => matches!(option, Opt::Sweep | Opt::Pin | Opt::Size | Opt::Campaign | Opt::Units),
            FlatKey::Setting(_) => true,
            FlatKey::Fighter(owner, _) => {
                *owner == Kind::Attacker.into() || matches!(owner.kind, Kind::Defender | Kind::Enemy)
            }
            _ => false,
        }
    }

    fn read(keys: &mut Keys) -> Self {
        let rules = &keys.roster.rules.clone();
        let mut state = Self {
            roster: keys.roster.clone(),
            matchup: Matchup::read(keys),
            enemies: keys.owners(Kind::Enemy).into_iter().map(|owner| keys.fighter(owner)).collect(),
            seed: keys.option(Opt::Seed, |typed| text::whole(typed, 0..=9_007_199_254_740_991)).map(|seed| seed as u64),
            sweep: keys.option(Opt::Sweep, |typed| options::sweep(typed, rules)),
            pin: keys.get(&FlatKey::Option(Opt::Pin)).map(|link| Matchup::read(&keys.of_link(link))),
            open: Vec::new(),
        };
        state.open = keys.open_parts().unwrap_or_else(|| state.usually_open());
        state
    }

    fn write(&self, writer: &mut Writer) {
        self.matchup.write(writer);
        writer.fighters(Kind::Enemy, &self.enemies);
        writer.option(Opt::Seed, self.seed.map(|seed| seed.to_string()));
        writer.option(Opt::Sweep, self.sweep.as_ref().map(options::sweep_text));
        if let Some(pin) = &self.pin {
            let mut pinned = Writer::new(&self.roster.rules);
            pin.write(&mut pinned);
            writer.option(Opt::Pin, Some(to_link(&pinned.pairs)));
        }
        writer.open(&self.open, &self.usually_open());
    }

    fn roster(&self) -> Option<&Roster> {
        Some(&self.roster)
    }

    fn fighters(&self) -> Vec<&Rc<FighterForm>> {
        self.pin.iter().chain([&self.matchup]).flat_map(|own| &own.fighters).chain(&self.enemies).collect()
    }

    fn roster_and_fighters_mut(&mut self) -> Option<(&mut Roster, Vec<&mut Rc<FighterForm>>)> {
        let matchups = self.pin.iter_mut().chain([&mut self.matchup]);
        Some((&mut self.roster, matchups.flat_map(|own| &mut own.fighters).chain(&mut self.enemies).collect()))
    }

    fn reset_display(&mut self) {
        (self.open, self.seed) = (Vec::new(), None);
    }
}
