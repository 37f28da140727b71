//! A weapon special or an ability, in the game's own model: what it changes, by which operation, for whom, and when.

use super::{Filter, Formula, Id, Whose};
use serde::{Deserialize, Serialize};
use skirmish_odds::Role;

/// What a rule changes. Each is one of the game's tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Damage,
    ChanceToHit,
    Strikes,
    /// Strikes follow the HP, from `min` to `max`.
    Swarm,
    /// The number of rounds.
    Berserk,
    /// The percentage of a hit's damage that is regained.
    Drains,
    HealOnHit,
    FirstStrike,
    Slow,
    Poison,
    Petrifies,
    Plague,
    /// The weapon deals the rule's damage type in place of its own.
    ReplacementType,
    /// The weapon deals the rule's damage type where the target resists that less.
    AlternativeType,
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
    /// Only a name, as for an ability that a script carries out.
    #[default]
    Nothing,
}

/// Which quantities some rules touch, so that the evaluator need not search for the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Quantities(u32);

impl Quantities {
    pub fn of<'a>(rules: impl IntoIterator<Item = &'a Rule>) -> Self {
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
    Multiply,
    Divide,
    Subtract,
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
    /// Those that come from the same fighter.
    OneSide,
    BothSides,
}

/// Who is given an ability: its owner, and which of the units beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Affects {
    pub owner: bool,
    pub side: bool,
    pub allies: bool,
    pub enemies: bool,
    /// A neighbour must pass this, with the owner as the other unit.
    pub only: Option<Filter>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rule {
    /// Its name in a request.
    pub name: Id,
    /// The game's id, where that is not its name. Rules that share an id count once, the strongest.
    pub id: Option<Id>,
    /// What the page shows, where that is not its name.
    pub label: Option<String>,
    pub changes: Quantity,
    pub operation: Option<Operation>,
    pub amount: f64,
    /// In place of `amount`. Its own unit is the rule's owner, and the other is the one that is given the rule.
    pub formula: Option<Formula>,
    /// A value that is set never goes below the base. Leadership adds up.
    pub cumulative: bool,
    pub min: Option<i32>,
    pub max: Option<i32>,
    /// The types that a resistance is limited to, or the one that a weapon gains.
    pub damage_types: Vec<Id>,
    /// Healing removes poison, and does not only hold it off.
    pub cures: bool,
    pub apply_to: Target,
    /// Only while its holder is in this role.
    pub active_on: Option<Role>,
    /// Only for a base value within these bounds.
    pub base_within: Option<[i32; 2]>,
    /// Only while each of these units passes its filter.
    pub when: Vec<(Whose, Filter)>,
    /// Left out, an ability affects its owner alone.
    pub affects: Option<Affects>,
    pub overwrites: Option<Overwrites>,
}

impl Rule {
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }

    pub fn stacking_id(&self) -> &Id {
        self.id.as_ref().unwrap_or(&self.name)
    }

    pub fn affects_owner(&self) -> bool {
        self.affects.as_ref().is_none_or(|affects| affects.owner)
    }

    /// Whether it can change its owner's own fights, without a map.
    pub fn bears_on_own_fights(&self) -> bool {
        use Quantity::{Hiding, Nothing, Skirmisher, Teleport};
        self.affects_owner() && !matches!(self.changes, Skirmisher | Teleport | Hiding | Nothing)
    }
}
