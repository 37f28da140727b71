//! Writes a trait or an AMLA in the game's markup.

use super::markup::{Markup, is_word};
use skirmish_combat::rules::{Amla, Amount, Change, Effect, Modification, Stat, Status, Table, TableKind, UnitFilter};
use skirmish_combat::rules::{WeaponEffect, WeaponStat};
use skirmish_text::{Word, message};

impl Markup {
    /// Writes a change to a number. `keys` are the key that sets it and the key that adds to it.
    fn change(&mut self, keys: [&str; 2], change: Change) {
        let (key, amount) = match change {
            Change::Set(amount) => (keys[0], amount),
            Change::Add(amount) => (keys[1], amount),
        };
        match amount {
            Amount::Points(points) => self.key(key, points),
            Amount::Percent(percent) => self.key(key, format!("{percent}%")),
        }
    }

    pub(super) fn table(&mut self, kind: TableKind, values: &Table) {
        self.tag(kind.tag(), |out| {
            values.iter().filter(|(key, _)| is_word(key)).for_each(|(key, value)| out.key(key, value))
        });
    }

    fn weapon_effect(&mut self, effect: &WeaponEffect) {
        match effect {
            WeaponEffect::Id(id) => self.key("set_name", id),
            WeaponEffect::Name(name) => self.key("set_description", name),
            WeaponEffect::Range(range) => self.key("set_range", range),
            WeaponEffect::DamageType(damage_type) => self.key("set_type", damage_type),
            WeaponEffect::Stat(stat, change) => {
                let key = WeaponStat::KEYS.iter().find(|(_, own)| own == stat).map_or("", |(key, _)| key);
                self.change([&format!("set_{key}"), &format!("increase_{key}")], *change);
            }
            WeaponEffect::RemoveSpecials(ids) => self.list("remove_specials", ids),
            WeaponEffect::SetSpecials(rules) | WeaponEffect::AddSpecials(rules) => self.block("set_specials", |out| {
                out.key("mode", if matches!(effect, WeaponEffect::SetSpecials(_)) { "replace" } else { "append" });
                out.specials(rules);
            }),
            WeaponEffect::NeverAttacks(never) => self.key("attack_weight", u8::from(!never)),
            WeaponEffect::NeverAnswers(never) => self.key("defense_weight", u8::from(!never)),
        }
    }

    /// Writes the keys and tags of one effect, and gives its `apply_to`.
    fn effect_parts(&mut self, effect: &Effect) -> &'static str {
        let (apply_to, ()) = match effect {
            Effect::Stat(Stat::MaxHp, change) => ("hitpoints", self.change(["set_total", "increase_total"], *change)),
            Effect::Stat(Stat::MaxXp, change) => ("max_experience", self.change(["set", "increase"], *change)),
            Effect::Stat(Stat::Moves, change) => ("movement", self.change(["set", "increase"], *change)),
            Effect::Stat(Stat::MaxAttacks, change) => ("max_attacks", self.change(["set", "increase"], *change)),
            Effect::Stat(Stat::Level, change) => ("level", self.change(["set", "increase"], *change)),
            Effect::HealFully => ("hitpoints", self.flag("heal_full", true)),
            Effect::Heal(hp) => ("hitpoints", self.key("increase", hp)),
            Effect::Alignment(alignment) => ("alignment", self.key("set", alignment.id())),
            Effect::Zoc(has_zoc) => ("zoc", self.flag("value", *has_zoc)),
            Effect::AddStatus(status) | Effect::RemoveStatus(status) => {
                let adds = matches!(effect, Effect::AddStatus(_));
                match status {
                    Status::Fearless => ("fearless", self.flag("set", adds)),
                    Status::Healthy => ("healthy", self.flag("set", adds)),
                    Status::Loyal => ("loyal", ()),
                    _ => ("status", self.key_if(if adds { "add" } else { "remove" }, status.name())),
                }
            }
            Effect::SetTable(kind, values) | Effect::AddToTable(kind, values) => {
                self.flag("replace", matches!(effect, Effect::SetTable(..)));
                (kind.tag(), self.table(*kind, values))
            }
            Effect::AddWeapon(weapon) => ("new_attack", self.weapon(weapon)),
            Effect::ChangeWeapons(filter, effects) => {
                effects.iter().for_each(|effect| self.weapon_effect(effect));
                ("attack", self.filter(filter))
            }
            Effect::RemoveWeapons(filter) => ("remove_attacks", self.filter(filter)),
            Effect::AddAbilities(rules) => ("new_ability", self.abilities(rules)),
            Effect::RemoveAbilities(ids) => (
                "remove_ability",
                self.tag("abilities", |out| ids.iter().for_each(|id| out.block("dummy", |out| out.key("id", id)))),
            ),
            Effect::AddAdvancements { types, amlas, replaces } => {
                self.list("types", types);
                self.flag("replace", *replaces);
                ("new_advancement", amlas.iter().for_each(|amla| self.amla(amla)))
            }
            Effect::RemoveAdvancements { types, amlas } => {
                self.list("types", types);
                ("remove_advancement", self.list("amlas", amlas))
            }
            Effect::If(..) | Effect::Repeated(..) | Effect::PerLevel(_) | Effect::LeftOut(_) => ("", ()),
        };
        apply_to
    }

    /// Writes some effects. `filter` and `times` come from the effects that these are nested in.
    fn effects(&mut self, effects: &[Effect], filter: &UnitFilter, times: Option<&str>) {
        for effect in effects {
            match effect {
                Effect::If(filter, effects) => self.effects(effects, filter, times),
                Effect::Repeated(times, effects) => self.effects(effects, filter, Some(&times.to_string())),
                Effect::PerLevel(effects) => self.effects(effects, filter, Some("per level")),
                Effect::LeftOut(note) => self.notes.push(note.message()),
                _ => self.block("effect", |out| {
                    let apply_to = out.effect_parts(effect);
                    out.key("apply_to", apply_to);
                    out.key_if("times", times);
                    out.tag("filter", |out| out.filter(filter));
                }),
            }
        }
    }

    /// Writes a trait or an AMLA. One that cannot be written whole is left out, with a note.
    pub(super) fn modification(&mut self, tag: &str, one: &Modification, more: impl FnOnce(&mut Self)) {
        let (start, had_gap) = (self.text.len(), std::mem::take(&mut self.has_gap));
        self.block(tag, |out| {
            out.key("id", one.game_id());
            more(out);
            out.effects(&one.effects, &UnitFilter::default(), None);
        });
        if std::mem::replace(&mut self.has_gap, had_gap) {
            self.text.truncate(start);
            self.notes.push(message!("“{rule}” is left out: copy it from where it is defined.", rule = one.game_id()));
        }
    }

    pub(super) fn amla(&mut self, amla: &Amla) {
        self.modification("advancement", &amla.gives, |out| {
            out.key("description", amla.gives.game_id());
            out.key("max_times", amla.max_times.map_or(-1, i64::from));
            out.list("require_amla", &amla.requires);
            out.list("exclude_amla", &amla.excludes);
            out.tag("filter", |out| out.filter(&amla.filter));
        });
    }
}
