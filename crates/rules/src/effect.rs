//! What traits, items and AMLAs do to a unit. They apply in the order gained, each with its own rounding.

use crate::{Alignment, Amla, Condition, Id, MAX_LIST, MAX_WEAPONS, Note, Nowhere, Profile, Rule, Status, Table};
use crate::{UnitFilter, UnitRef, Unsupported, Weapon, WeaponFilter};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The most work that one unit's effects may take. A hero with a hundred items needs a tenth of it.
const MAX_EFFORT: usize = 20_000;

/// What kind of modification something is, and how long it lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    #[default]
    Trait,
    Item,
    /// An item that is lost when its unit's turn ends.
    ItemUntilTurnEnd,
    /// An item that is lost when its unit's next turn starts.
    ItemUntilNextTurn,
    Amla,
}

/// A trait, an item or an AMLA that a unit has taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Modification {
    /// Its name in a request and in the ruleset.
    pub name: Id,
    /// The game's id, where that is not its name.
    pub id: Option<Id>,
    pub source: Source,
    pub effects: Vec<Effect>,
}

impl Modification {
    pub fn item(effects: Vec<Effect>) -> Self {
        Self { source: Source::Item, effects, ..Self::default() }
    }

    pub fn game_id(&self) -> &Id {
        self.id.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Points(i32),
    /// A percentage of the present value.
    Percent(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Set(Amount),
    Add(Amount),
}

/// `percent` of `value`, rounded as the game rounds a trait, an AMLA or the XP setting: a half goes away from zero.
pub fn share(value: i32, percent: i32) -> i32 {
    let exact = i64::from(value) * i64::from(percent);
    ((exact + 50 * exact.signum()) / 100).clamp(-1_000_000, 1_000_000) as i32
}

impl Change {
    /// The changed value. Adding leaves at least `least`.
    pub fn apply(self, value: i32, least: i32) -> i32 {
        let changed = match self {
            Self::Set(Amount::Points(points)) => points,
            // Here the game rounds down.
            Self::Set(Amount::Percent(percent)) => {
                (i64::from(value) * i64::from(percent) / 100).clamp(0, 1_000_000) as i32
            }
            Self::Add(Amount::Points(points)) => value.saturating_add(points).max(least),
            Self::Add(Amount::Percent(percent)) => value.saturating_add(share(value, percent)).max(least),
        };
        changed.clamp(-1_000_000, 1_000_000)
    }

    fn apply_to(self, value: &mut u32, least: i32) {
        *value = self.apply(*value as i32, least).max(0) as u32;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    MaxHp,
    /// The XP needed to advance.
    MaxXp,
    Moves,
    MaxAttacks,
    Level,
}

/// One of a movetype's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    Exposure,
    Costs,
    Taken,
}

impl TableKind {
    /// The game's tag for it.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Exposure => "defense",
            Self::Costs => "movement_costs",
            Self::Taken => "resistance",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Stat(Stat, Change),
    /// The unit is fully healed. Like adding HP, slow or poison, this happens only at the moment of gaining the effect.
    HealFully,
    Heal(i32),
    Alignment(Alignment),
    Zoc(bool),
    AddStatus(Status),
    RemoveStatus(Status),
    SetTable(TableKind, Table),
    AddToTable(TableKind, Table),
    AddWeapon(Box<Weapon>),
    ChangeWeapons(WeaponFilter, Vec<WeaponEffect>),
    RemoveWeapons(WeaponFilter),
    /// The unit gains those of these abilities whose ids it does not have yet.
    AddAbilities(Vec<Arc<Rule>>),
    RemoveAbilities(Vec<Id>),
    AddAdvancements {
        types: Vec<Id>,
        amlas: Vec<Arc<Amla>>,
        replaces: bool,
    },
    RemoveAdvancements {
        types: Vec<Id>,
        amlas: Vec<Id>,
    },
    /// These effects apply only if the unit passes the filter.
    If(UnitFilter, Vec<Effect>),
    Repeated(u32, Vec<Effect>),
    PerLevel(Vec<Effect>),
    /// The effect cannot be modelled, so the unit gets this note.
    LeftOut(Note),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponStat {
    Damage,
    Strikes,
    Accuracy,
    Parry,
    MovementUsed,
    AttacksUsed,
}

impl WeaponStat {
    /// Each stat with the ending of the game's keys that change it, such as `set_damage` and `increase_damage`.
    pub const KEYS: [(&str, Self); 6] = [
        ("damage", Self::Damage),
        ("attacks", Self::Strikes),
        ("accuracy", Self::Accuracy),
        ("parry", Self::Parry),
        ("movement_used", Self::MovementUsed),
        ("attacks_used", Self::AttacksUsed),
    ];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponEffect {
    Id(Id),
    Name(Id),
    Range(Id),
    DamageType(Id),
    Stat(WeaponStat, Change),
    RemoveSpecials(Vec<Id>),
    SetSpecials(Vec<Arc<Rule>>),
    AddSpecials(Vec<Arc<Rule>>),
    NeverAttacks(bool),
    NeverAnswers(bool),
}

impl Weapon {
    pub(crate) fn apply(&mut self, effect: &WeaponEffect) {
        match effect {
            WeaponEffect::Id(id) => (self.name, self.id) = (Some(self.name().clone()), id.clone()),
            WeaponEffect::Name(name) => self.name = Some(name.clone()),
            WeaponEffect::Range(range) => self.range = range.clone(),
            WeaponEffect::DamageType(damage_type) => self.damage_type = damage_type.clone(),
            WeaponEffect::Stat(stat, change) => match stat {
                WeaponStat::Damage => change.apply_to(&mut self.damage, 0),
                WeaponStat::Strikes => change.apply_to(&mut self.strikes, 1),
                WeaponStat::Accuracy => self.accuracy = change.apply(self.accuracy, i32::MIN),
                WeaponStat::Parry => self.parry = change.apply(self.parry, i32::MIN),
                WeaponStat::MovementUsed => self.movement_used = change.apply(self.movement_used, 1),
                WeaponStat::AttacksUsed => self.attacks_used = change.apply(self.attacks_used, 1),
            },
            WeaponEffect::RemoveSpecials(ids) => self.specials.retain(|rule| !ids.contains(rule.game_id())),
            WeaponEffect::SetSpecials(rules) => self.specials.clone_from(rules),
            WeaponEffect::AddSpecials(rules) => self.specials.extend_from_slice(rules),
            WeaponEffect::NeverAttacks(never) => self.never_attacks = *never,
            WeaponEffect::NeverAnswers(never) => self.never_answers = *never,
        }
        // Keeping one special over the limit lets `Profile::finish` see the excess and note it.
        self.specials.truncate(MAX_LIST + 1);
    }
}

impl Profile {
    /// Gives it a trait, an item or an AMLA. Call [`Profile::finish`] after the last one.
    pub fn take(&mut self, modification: Arc<Modification>) {
        self.apply_all(&modification.effects);
        self.modifications.push(modification);
    }

    fn apply_all(&mut self, effects: &[Effect]) {
        for effect in effects {
            self.effort += 1 + self.weapons.len();
            if self.effort > MAX_EFFORT {
                self.notes.insert(Note::OutOfBounds);
                return;
            } else if let Err(Unsupported(part)) = self.apply(effect) {
                self.notes.insert(Note::Unsupported { rule: "effect".to_owned(), part });
            }
        }
    }

    fn repeat(&mut self, times: u32, effects: &[Effect]) {
        for _ in 0..times.min(MAX_EFFORT as u32) {
            self.effort += 1;
            if self.effort > 2 * MAX_EFFORT {
                break;
            }
            self.apply_all(effects);
        }
    }

    fn apply(&mut self, effect: &Effect) -> Result<(), Unsupported> {
        match effect {
            Effect::Stat(Stat::MaxHp, change) => change.apply_to(&mut self.max_hp, 1),
            Effect::Stat(Stat::MaxXp, change) => self.max_xp.iter_mut().for_each(|xp| change.apply_to(xp, 1)),
            Effect::Stat(Stat::Moves, change) => change.apply_to(&mut self.moves, 1),
            Effect::Stat(Stat::MaxAttacks, change) => change.apply_to(&mut self.max_attacks, 1),
            Effect::Stat(Stat::Level, change) => change.apply_to(&mut self.level, 0),
            Effect::HealFully | Effect::Heal(_) => {}
            Effect::Alignment(alignment) => self.alignment = *alignment,
            Effect::Zoc(has_zoc) => self.has_zoc = *has_zoc,
            Effect::AddStatus(status) => self.add_status(status),
            Effect::RemoveStatus(status) => self.statuses.retain(|own| own != status),
            Effect::SetTable(kind, values) => self.table(*kind).extend(values.clone()),
            Effect::AddToTable(kind, changes) => self.add_to_table(*kind, changes),
            Effect::AddWeapon(_) if self.weapons.len() > MAX_WEAPONS => {}
            Effect::AddWeapon(weapon) => self.weapons.push(weapon.with_specials(weapon.specials.clone())),
            Effect::ChangeWeapons(filter, effects) => {
                for weapon in &mut self.weapons {
                    if filter.passes(weapon, None)? {
                        effects.iter().for_each(|effect| weapon.apply(effect));
                    }
                }
            }
            Effect::RemoveWeapons(filter) => {
                self.weapons.iter().try_for_each(|weapon| filter.passes(weapon, None).map(drop))?;
                self.weapons.retain(|weapon| filter.passes(weapon, None) != Ok(true));
            }
            Effect::AddAbilities(rules) => {
                let is_new = |new: &&Arc<Rule>| self.abilities.iter().all(|own| own.game_id() != new.game_id());
                let gained: Vec<_> = rules.iter().filter(is_new).cloned().collect();
                self.abilities.extend(gained);
                self.abilities.truncate(MAX_LIST + 1);
            }
            Effect::RemoveAbilities(ids) => self.abilities.retain(|own| !ids.contains(own.game_id())),
            Effect::AddAdvancements { types, amlas, replaces } => {
                self.advances_to.retain(|_| !replaces || types.is_empty());
                self.amlas.retain(|_| !replaces || amlas.is_empty());
                self.advances_to.extend(types.iter().take(MAX_LIST.saturating_sub(self.advances_to.len())).cloned());
                self.amlas.extend(amlas.iter().take(MAX_LIST.saturating_sub(self.amlas.len())).cloned());
            }
            Effect::RemoveAdvancements { types, amlas } => {
                self.advances_to.retain(|own| !types.contains(own));
                self.amlas.retain(|own| !amlas.contains(own.gives.game_id()));
            }
            Effect::If(filter, effects) => {
                if filter.passes(Nowhere, UnitRef { profile: self, now: Condition::of(self) }, None)? {
                    self.apply_all(effects);
                }
            }
            Effect::Repeated(times, effects) => self.repeat(*times, effects),
            Effect::PerLevel(effects) => self.repeat(self.level, effects),
            Effect::LeftOut(note) => drop(self.notes.insert(note.clone())),
        }
        Ok(())
    }

    fn table(&mut self, kind: TableKind) -> &mut Table {
        let movetype = Arc::make_mut(&mut self.movetype);
        match kind {
            TableKind::Exposure => &mut movetype.exposure,
            TableKind::Costs => &mut movetype.costs,
            TableKind::Taken => &mut movetype.taken,
        }
    }

    /// Adds to the numbers of a table. A negative number marks a cap on defense, so each number keeps its sign.
    fn add_to_table(&mut self, kind: TableKind, changes: &Table) {
        let (least, missing, most) = match kind {
            TableKind::Exposure => (0, 100, 100),
            TableKind::Costs => (1, 99, 99),
            TableKind::Taken => (0, 100, 1_000_000),
        };
        let table = self.table(kind);
        for (key, change) in changes {
            let own = table.entry(key.clone()).or_insert(missing);
            *own = if *own < 0 { -1 } else { 1 } * own.saturating_abs().saturating_add(*change).clamp(least, most);
        }
    }
}
