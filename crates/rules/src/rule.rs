//! A weapon special or an ability, in the game's own model: what it changes, by which operation, for whom, and when.

use crate::{Formula, HexFilter, Id, Note, UnitFilter, WeaponFilter};
use serde::{Deserialize, Serialize};
use skirmish_odds::Role;
use std::sync::Arc;

/// A fight is followed for this many rounds at most.
pub const MAX_ROUNDS: i32 = 100;

/// What a rule changes. Each is one of the game's tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Damage,
    ChanceToHit,
    Strikes,
    /// Strikes follow the HP, from `min` to `max`.
    Swarm,
    /// The fight lasts this many rounds.
    Berserk,
    /// The striker regains this percentage of a hit's damage.
    Drains,
    HealOnHit,
    FirstStrike,
    Slow,
    Poison,
    Petrifies,
    Plague,
    /// The weapon deals another type in place of its own, or where the target resists that less.
    DamageType,
    Leadership,
    /// The displayed resistance, up to `max`.
    Resistance,
    /// The light on the unit's hex and those beside it, between `min` and `max`.
    Light,
    /// The light on its holder's hex alone, where a map makes that differ from the setting's.
    LocalLight,
    /// What a liminal unit gains at twilight.
    LiminalPeak,
    /// The weapon cannot be used.
    Disable,
    Regeneration,
    Healing,
    Feeding,
    Stun,
    Skirmisher,
    Teleport,
    Hiding,
    /// The rule is only a name, as is an ability that a script carries out.
    #[default]
    Nothing,
}

impl Quantity {
    /// The game's tags that its engine carries out, with what each changes.
    pub const TAGS: [(&str, Self); 22] = [
        ("damage", Self::Damage),
        ("chance_to_hit", Self::ChanceToHit),
        ("attacks", Self::Strikes),
        ("swarm", Self::Swarm),
        ("berserk", Self::Berserk),
        ("drains", Self::Drains),
        ("heal_on_hit", Self::HealOnHit),
        ("firststrike", Self::FirstStrike),
        ("slow", Self::Slow),
        ("poison", Self::Poison),
        ("petrifies", Self::Petrifies),
        ("plague", Self::Plague),
        ("disable", Self::Disable),
        ("damage_type", Self::DamageType),
        ("leadership", Self::Leadership),
        ("resistance", Self::Resistance),
        ("illuminates", Self::Light),
        ("regenerate", Self::Regeneration),
        ("heals", Self::Healing),
        ("skirmisher", Self::Skirmisher),
        ("teleport", Self::Teleport),
        ("hides", Self::Hiding),
    ];

    /// Whether it is a weapon's kind of rule, even where a unit has it as an ability.
    pub fn is_special(self) -> bool {
        use Quantity::*;
        !matches!(
            self,
            Leadership | Resistance | Light | Regeneration | Healing | Skirmisher | Teleport | Hiding | Feeding
        )
    }

    /// Whether it can change the strikes of a fight directly.
    pub fn affects_strikes(self) -> bool {
        use Quantity::*;
        !matches!(self, Light | Regeneration | Healing | Skirmisher | Teleport | Hiding | Feeding | Nothing)
    }
}

/// The set of quantities that some rules change. It lets a fight skip the search for rules that change any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quantities(u32);

impl Quantities {
    #[inline]
    pub fn of<'a>(rules: impl IntoIterator<Item = &'a Arc<Rule>>) -> Self {
        Self(rules.into_iter().fold(0, |bits, rule| bits | 1 << rule.changes as u32))
    }

    #[inline(always)]
    pub fn has(self, quantity: Quantity) -> bool {
        self.0 & 1 << quantity as u32 != 0
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How a rule changes its number. The game sets first, then adds and subtracts, and then multiplies and divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Set,
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operation {
    /// Each operation with the game's key for it, in the order in which a rule lists them.
    pub const KEYS: [(&str, Self); 5] = [
        ("value", Self::Set),
        ("add", Self::Add),
        ("sub", Self::Subtract),
        ("multiply", Self::Multiply),
        ("divide", Self::Divide),
    ];
}

/// The amount that an operation works with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operand {
    Number(f64),
    /// A formula whose plain names refer to the rule's owner, and in which `other` is the unit whose number changes.
    Formula(Formula),
}

/// Which fighter a filter tests, seen from the one that holds the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whose {
    Own,
    Opponent,
    Attacker,
    Defender,
}

impl Whose {
    pub fn role(self, holder: Role) -> Role {
        match self {
            Self::Own => holder,
            Self::Opponent => holder.other(),
            Self::Attacker => Role::Attacker,
            Self::Defender => Role::Defender,
        }
    }
}

/// Whose number changes, seen from the unit that has the rule or is given it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    #[default]
    Own,
    Opponent,
    Both,
    Attacker,
    Defender,
}

impl Target {
    /// Whether a rule that `holder` has changes the number of `role`.
    pub fn includes(self, holder: Role, role: Role) -> bool {
        match self {
            Self::Own => role == holder,
            Self::Opponent => role != holder,
            Self::Both => true,
            Self::Attacker => role == Role::Attacker,
            Self::Defender => role == Role::Defender,
        }
    }
}

/// Which other rules for the same number give way to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overwrites {
    /// Only rules that come from the same fighter give way.
    OneSide,
    BothSides,
}

/// What a healer does about poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PoisonTreatment {
    /// The poison stays, but does no harm.
    HoldsOff,
    Cures,
}

/// Some of the units beside an ability's owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbours {
    /// The directions in which they see the owner, counted clockwise from north.
    pub directions: Vec<usize>,
    /// The filter that they must pass, with the owner as the `other` unit.
    pub filter: UnitFilter,
}

/// Who is given an ability. By default that is its owner alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Affects {
    pub spares_owner: bool,
    /// The owner must pass this for the ability to work on itself.
    pub owner_if: UnitFilter,
    pub neighbours: Vec<Neighbours>,
    /// Whether it reaches neighbours of the owner's own side, of allied sides, and of enemy sides.
    pub side: bool,
    pub allies: bool,
    pub enemies: bool,
}

/// A way between hexes that are not adjacent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tunnel {
    pub traveller: UnitFilter,
    pub source: HexFilter,
    pub target: HexFilter,
    /// Enemies know of it even under fog.
    pub is_always_visible: bool,
    /// An ally on the exit does not block it.
    pub passes_allies: bool,
}

/// A weapon special or an ability.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rule {
    /// Its name in a request and in the ruleset.
    pub name: Id,
    /// The game's id, where that is not its name. Rules that share an id do not add up.
    pub id: Option<Id>,
    /// What the page shows, where that is not its name.
    pub label: Option<String>,
    /// The game shows no name for it.
    pub is_hidden: bool,
    /// The game's tag for it, such as `damage`.
    pub tag: Id,
    pub changes: Quantity,
    pub operations: Vec<(Operation, Operand)>,
    /// Whether it adds up with others. A value that it sets then never goes below the base, and leadership is summed.
    pub cumulative: bool,
    pub min: Option<i32>,
    pub max: Option<i32>,
    /// The types that a resistance is limited to.
    pub damage_types: Vec<Id>,
    /// The type that the weapon deals in place of its own.
    pub replacement_type: Option<Id>,
    /// The type that the weapon deals where the target resists that less.
    pub alternative_type: Option<Id>,
    /// The unit type that a plague raises, where that is not the killer's own.
    pub raises: Option<Id>,
    pub poison: Option<PoisonTreatment>,
    pub tunnels: Vec<Tunnel>,
    pub apply_to: Target,
    pub overwrites: Option<Overwrites>,
    pub affects: Affects,
    /// It works only while its holder is in this role.
    pub active_on: Option<Role>,
    /// It works only on a base value within these bounds.
    pub base_within: Option<[i32; 2]>,
    /// An ability works only while its owner passes this.
    pub works_if: UnitFilter,
    /// It works only while each of these fighters passes its filter.
    pub fighters: Vec<(Whose, UnitFilter)>,
    /// It works only while the weapon of each of these fighters passes its filter.
    pub weapons: Vec<(Whose, WeaponFilter)>,
    /// Whether its conditions read something that a strike can change, such as the HP.
    #[serde(rename = "is_unsteady")]
    pub changes_mid_fight: bool,
    /// The calculator's form has a switch that stands for all its conditions.
    pub has_switch: bool,
    /// The call of the core's macro that gives it, without the braces.
    pub macro_call: Option<String>,
    /// A part of it that cannot be worked out, so that it is left out altogether.
    pub unsupported: Option<String>,
}

impl Rule {
    /// A rule that sets a quantity to a number.
    pub fn setting(name: &str, changes: Quantity, amount: i32) -> Self {
        let operations = vec![(Operation::Set, Operand::Number(amount.into()))];
        Self { name: name.into(), changes, operations, ..Self::default() }
    }

    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    pub fn game_id(&self) -> &Id {
        self.id.as_ref().unwrap_or(&self.name)
    }

    /// Whether it can change its owner's own fights, without a map.
    pub fn bears_on_own_fights(&self) -> bool {
        use Quantity::{Hiding, Nothing, Skirmisher, Teleport};
        !self.affects.spares_owner && !matches!(self.changes, Skirmisher | Teleport | Hiding | Nothing)
    }

    pub fn has_formula(&self) -> bool {
        self.operations.iter().any(|(_, operand)| matches!(operand, Operand::Formula(_)))
    }

    /// Whether it has no conditions on the fighters and no formulas, so that as a special it is the same in every
    /// fight.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.fighters.is_empty() && self.unsupported.is_none() && !self.has_formula()
    }

    /// Whether it can change the strikes of a unit that fights in this role.
    #[inline]
    pub fn affects_strikes_of(&self, role: Role) -> bool {
        self.changes.affects_strikes() && self.active_on.is_none_or(|own| own == role)
    }

    /// Whether it might change a fight in the calculator, which cannot tell when it is active.
    pub fn needs_board(&self) -> bool {
        let Affects { owner_if, neighbours, enemies, .. } = &self.affects;
        let is_unclear = |own: &Neighbours| own.directions.len() < 6 || own.filter.needs_board();
        let has_unclear_amount =
            |(_, operand): &(_, Operand)| matches!(operand, Operand::Formula(own) if crate::formula::needs_board(own));
        let is_conditional = self.works_if.needs_board()
            || self.fighters.iter().any(|(_, filter)| filter.needs_board())
            || self.operations.iter().any(has_unclear_amount);
        let reaches_enemies = *enemies && !neighbours.is_empty() && !self.has_switch;
        match self.changes {
            Quantity::Hiding | Quantity::Skirmisher | Quantity::Teleport | Quantity::Nothing => false,
            // The calculator heals a unit only as its own turn starts, and with no enemy beside it.
            Quantity::Healing if reaches_enemies => true,
            _ => {
                self.bears_on_own_fights() && (is_conditional || owner_if.needs_board())
                    || reaches_enemies && (is_conditional || neighbours.iter().any(is_unclear))
            }
        }
    }

    /// Whether the calculator leaves it out of the odds.
    pub fn is_not_counted(&self) -> bool {
        self.changes == Quantity::Nothing || self.unsupported.is_some() || self.needs_board()
    }

    /// Whether it is a berserk of more rounds than are followed. The game never ends a fight of less than one round.
    fn is_endless(&self) -> bool {
        let is_endless =
            |rounds: i32| !(0..=MAX_ROUNDS).contains(&rounds) || rounds == 0 && self.apply_to == Target::Both;
        self.changes == Quantity::Berserk
            && self
                .operations
                .iter()
                .any(|own| matches!(own, &(Operation::Set, Operand::Number(rounds)) if is_endless(rounds as i32)))
    }

    /// The note for a part of it that cannot be worked out.
    pub fn note_on(&self, part: String) -> Note {
        Note::Unsupported { rule: self.label().to_owned(), part }
    }

    /// The note that this rule needs in every situation, if it needs one.
    pub fn permanent_note(&self) -> Option<Note> {
        match &self.unsupported {
            _ if self.changes == Quantity::Nothing => Some(Note::Scripted(self.label().to_owned())),
            Some(part) => Some(self.note_on(part.clone())),
            None => self.is_endless().then(|| Note::EndlessFight(self.label().to_owned())),
        }
    }
}
