//! Reads a layer in its first format, as old links carry it and as old add-on listings hold it.
//!
//! The types here define that format, and must stay as they are. It differs from today's in its rules and its AMLAs.

use serde::Deserialize;
use serde_json::Value;
use skirmish_combat::rules::{
    self, Alignment, Amla, Amount, Change, Effect, Formula, Id, Layer, Modification, Neighbours,
};
use skirmish_combat::rules::{Operand, Operation, Operator, PlaceTest, PoisonTreatment, Quantity, Rule, Stat, Status};
use skirmish_combat::rules::{UnitFilter, UnitTest, WeaponFilter, WeaponTest, Whose};
use std::sync::Arc;

/// The end of the label of a rule that was left out of the odds.
const NOT_COUNTED: &str = " (not counted)";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Attribute {
    Level,
    Hp,
    MaxHp,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sum {
    Number(i32),
    Own(Attribute),
    Other(Attribute),
    Plus(Box<Sum>, Box<Sum>),
    Minus(Box<Sum>, Box<Sum>),
    Times(Box<Sum>, Box<Sum>),
    Over(Box<Sum>, Box<Sum>),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Filter {
    All(Vec<Filter>),
    Any(Vec<Filter>),
    Not(Box<Filter>),
    Type(Vec<Id>),
    Race(Vec<Id>),
    Trait(Vec<Id>),
    Alignment(Alignment),
    Status(Status),
    Slowed,
    Poisoned,
    Flanking,
    Less(Sum, Sum),
    Range(Vec<Id>),
    DamageType(Vec<Id>),
    Weapon(Vec<usize>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Affects {
    owner: bool,
    side: bool,
    allies: bool,
    enemies: bool,
    only: Option<Filter>,
}

/// The fields of a rule that are not as they are today.
#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstRule {
    changes: String,
    operation: Option<Operation>,
    amount: f64,
    formula: Option<Sum>,
    cures: bool,
    when: Vec<(Whose, Filter)>,
    affects: Option<Affects>,
    #[serde(flatten)]
    rest: Rule,
}

#[derive(Deserialize)]
struct FirstAmla {
    hp: i32,
    xp_percent: i32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstType {
    has_amla: bool,
    amla: Option<FirstAmla>,
    #[serde(flatten)]
    rest: rules::UnitType,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstLayer {
    specials: Vec<FirstRule>,
    abilities: Vec<FirstRule>,
    units: Vec<FirstType>,
    #[serde(flatten)]
    rest: Layer,
}

impl Sum {
    fn formula(&self) -> Formula {
        let name = |attribute: &Attribute| match attribute {
            Attribute::Level => "level".to_owned(),
            Attribute::Hp => "hitpoints".to_owned(),
            Attribute::MaxHp => "max_hitpoints".to_owned(),
        };
        let joined = |operator, left: &Self, right: &Self| {
            Formula::Binary(operator, left.formula().into(), right.formula().into())
        };
        match self {
            Self::Number(number) => Formula::Int(*number),
            Self::Own(attribute) => Formula::Name(name(attribute)),
            Self::Other(attribute) => Formula::Field(Formula::Name("other".to_owned()).into(), name(attribute)),
            Self::Plus(left, right) => joined(Operator::Plus, left, right),
            Self::Minus(left, right) => joined(Operator::Minus, left, right),
            Self::Times(left, right) => joined(Operator::Times, left, right),
            Self::Over(left, right) => joined(Operator::Over, left, right),
        }
    }
}

impl Filter {
    /// Converts the filter, with `test` for its single tests. Gives `None` if any of them cannot be converted.
    fn converted<T>(&self, test: fn(&Self) -> Option<rules::Filter<T>>) -> Option<rules::Filter<T>> {
        let all = |parts: &[Self]| parts.iter().map(|part| part.converted(test)).collect::<Option<Vec<_>>>();
        match self {
            Self::All(parts) => all(parts).map(rules::Filter::All),
            Self::Any(parts) => all(parts).map(rules::Filter::Any),
            Self::Not(part) => Some(rules::Filter::Not(part.converted(test)?.into())),
            _ => test(self),
        }
    }

    fn of_unit(&self) -> Option<UnitFilter> {
        Some(rules::Filter::Is(match self {
            Self::Type(ids) => UnitTest::Type(ids.clone()),
            Self::Race(ids) => UnitTest::Race(ids.clone()),
            Self::Trait(ids) => UnitTest::Trait(ids.clone()),
            Self::Alignment(alignment) => UnitTest::Alignment(*alignment),
            Self::Status(status) => UnitTest::Status(status.clone()),
            Self::Slowed => UnitTest::Status(Status::Slowed),
            Self::Poisoned => UnitTest::Status(Status::Poisoned),
            Self::Less(low, high) => {
                UnitTest::Formula(Formula::Binary(Operator::Less, low.formula().into(), high.formula().into()))
            }
            _ => return None,
        }))
    }

    fn of_weapon(&self) -> Option<WeaponFilter> {
        Some(match self {
            Self::Range(ranges) => rules::Filter::Is(WeaponTest::Range(ranges.clone())),
            Self::DamageType(types) => rules::Filter::Is(WeaponTest::DamageType(types.clone())),
            Self::Weapon(indices) => {
                rules::Filter::Any(indices.iter().map(|&own| rules::Filter::Is(WeaponTest::Index(own))).collect())
            }
            _ => return None,
        })
    }
}

impl FirstRule {
    fn into_rule(self) -> Option<Arc<Rule>> {
        let Self { changes, operation, amount, formula, cures, when, affects, rest: mut rule } = self;
        let counted_label = rule.label().strip_suffix(NOT_COUNTED).map(str::to_owned);
        match &changes[..] {
            "replacement_type" => rule.replacement_type = rule.damage_types.pop(),
            "alternative_type" => rule.alternative_type = rule.damage_types.pop(),
            _ => {}
        }
        rule.changes = match &changes[..] {
            "replacement_type" | "alternative_type" => Quantity::DamageType,
            // The first format listed a rule that affects only movement as changing nothing.
            "" | "nothing" if counted_label.is_none() => Quantity::Hiding,
            "" => Quantity::Nothing,
            _ => serde_json::from_value(changes.into()).ok()?,
        };
        rule.label = counted_label.or(rule.label);
        let operand = formula.map_or(Operand::Number(amount), |sum| Operand::Formula(sum.formula()));
        rule.operations.extend(operation.map(|operation| (operation, operand)));
        let holds_off = (rule.changes == Quantity::Healing).then_some(PoisonTreatment::HoldsOff);
        rule.poison = if cures { Some(PoisonTreatment::Cures) } else { holds_off };
        if let Some(Affects { owner, side, allies, enemies, only }) = affects {
            let filter = only.map_or(Some(UnitFilter::default()), |only| only.converted(Filter::of_unit))?;
            let neighbours = Vec::from_iter(
                (side || allies || enemies).then(|| Neighbours { directions: (0..6).collect(), filter }),
            );
            rule.affects =
                rules::Affects { spares_owner: !owner, neighbours, side, allies, enemies, ..Default::default() };
        }
        let mut own_conditions = Vec::new();
        for (whose, filter) in when {
            match filter.converted(Filter::of_unit) {
                Some(filter) if !rule.changes.affects_strikes() => own_conditions.push(filter),
                Some(filter) => rule.fighters.push((whose, filter)),
                None if matches!(filter, Filter::Flanking) => {
                    rule.fighters.push((Whose::Opponent, rules::Filter::Is(UnitTest::Place(PlaceTest::Flanked))));
                }
                None => rule.weapons.push((whose, filter.converted(Filter::of_weapon)?)),
            }
        }
        rule.works_if = rules::Filter::All(own_conditions);
        Some(rule.into())
    }
}

impl FirstAmla {
    fn into_amla(self) -> Amla {
        let (Self { hp, xp_percent }, healing) = (self, Amla::healing_only());
        let gains = [
            Effect::Stat(Stat::MaxHp, Change::Add(Amount::Points(hp))),
            Effect::Stat(Stat::MaxXp, Change::Add(Amount::Percent(xp_percent))),
        ];
        let (name, effects) = (format!("amla_{hp}_{xp_percent}").into(), [&gains[..], &healing.gives.effects].concat());
        Amla { gives: Modification { name, effects, ..Modification::clone(&healing.gives) }.into(), ..healing }
    }
}

pub fn read_first_layer(json: Value) -> Option<Layer> {
    let FirstLayer { specials, abilities, units, rest: mut layer } = serde_json::from_value(json).ok()?;
    layer.specials = specials.into_iter().map(FirstRule::into_rule).collect::<Option<_>>()?;
    layer.abilities = abilities.into_iter().map(FirstRule::into_rule).collect::<Option<_>>()?;
    for FirstType { has_amla, amla, rest: mut kind } in units {
        match amla.filter(|own| (own.hp, own.xp_percent) != (3, 20)).map(FirstAmla::into_amla) {
            _ if !has_amla => {}
            None => kind.amlas.push(Amla::USUAL.into()),
            Some(amla) => {
                kind.amlas.push(amla.gives.name.clone());
                layer.amlas.extend(layer.amlas.iter().all(|own| **own != amla).then(|| amla.into()));
            }
        }
        layer.units.push(kind.into());
    }
    Some(layer)
}
