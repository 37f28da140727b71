//! What a formula can read of units. Their surroundings supply the rest.

use crate::{Formula, Id, Relation, Status, Surroundings, UnitRef, Unsupported, Variables};
use skirmish_text::Word;
use skirmish_wml::formula::{self, Host};

/// The work that one formula counts as. It is far slower than any other test.
const WORK: usize = 10;

/// The names in a formula that mean something without a board, besides the fields of a unit.
const KNOWN_OFF_THE_BOARD: &str =
    "self other student attacker defender enemy_of if min max abs floor ceil round trunc as_decimal size index_of null";

/// A thing whose fields a formula can read.
pub enum Object<'a, S: Surroundings<'a>> {
    Unit(S::Unit),
    Hex(S::Hex),
    Variables(&'a Variables),
}

impl<'a, S: Surroundings<'a>> Copy for Object<'a, S> {}

impl<'a, S: Surroundings<'a>> Clone for Object<'a, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, S: Surroundings<'a>> PartialEq for Object<'a, S> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit(one), Self::Unit(other)) => one == other,
            (Self::Hex(one), Self::Hex(other)) => one == other,
            _ => false,
        }
    }
}

pub type Value<'a, S> = formula::Value<Object<'a, S>>;

/// What the names in a formula stand for: the fields of one object, and some units such as `other`.
pub struct Names<'a, S: Surroundings<'a>> {
    around: S,
    own: Object<'a, S>,
    units: Vec<(&'static str, Option<S::Unit>)>,
}

impl<'a, S: Surroundings<'a>> Names<'a, S> {
    pub fn of_unit(around: S, unit: S::Unit) -> Self {
        Self { around, own: Object::Unit(unit), units: Vec::new() }
    }

    pub fn of_hex(around: S, hex: S::Hex) -> Self {
        Self { around, own: Object::Hex(hex), units: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, name: &'static str, unit: Option<S::Unit>) -> Self {
        self.units.push((name, unit));
        self
    }

    pub fn value(&self, formula: &Formula) -> Result<Value<'a, S>, Unsupported> {
        self.around.spend(WORK)?;
        formula.evaluate(self)
    }
}

/// The function that reads the field of this name from a unit, if units have such a field.
fn unit_field<O>(name: &str) -> Option<fn(UnitRef) -> formula::Value<O>> {
    use formula::Value::{Int, List};
    fn text<O>(id: Option<&Id>) -> formula::Value<O> {
        id.map_or("", |id| id).into()
    }
    Some(match name {
        "id" => |unit| text(Some(&unit.identity.id)),
        "name" => |unit| unit.identity.name[..].into(),
        "role" => |unit| text(Some(&unit.identity.role)),
        "usage" => |unit| text(Some(&unit.identity.usage)),
        "type" => |unit| text(unit.game_type()),
        "race" => |unit| text(Some(&unit.race)),
        "variation" => |unit| text(unit.kind.as_ref().and_then(|kind| kind.variation.as_ref())),
        "gender" => |unit| if unit.identity.is_female { "female" } else { "male" }.into(),
        "alignment" => |unit| unit.alignment.id().into(),
        "leader" | "canrecruit" => |unit| unit.identity.is_leader.into(),
        "undead" => |unit| Status::NOT_LIVING.iter().all(|status| unit.is(status)).into(),
        "petrified" => |unit| unit.now.petrified.into(),
        "zoc" => |unit| unit.has_zoc.into(),
        "hitpoints" => |unit| Int(unit.now.hp as i32),
        "max_hitpoints" => |unit| Int(unit.now.max_hp as i32),
        "experience" => |unit| Int(unit.now.xp as i32),
        "max_experience" => |unit| Int(unit.now.max_xp.unwrap_or(0) as i32),
        "level" => |unit| Int(unit.level as i32),
        "max_moves" | "total_movement" => |unit| Int(unit.moves as i32),
        "max_attacks" => |unit| Int(unit.max_attacks as i32),
        "cost" => |unit| Int(unit.cost.unwrap_or(0) as i32),
        "traits" => |unit| List(unit.trait_ids().map(Some).map(text).collect()),
        "abilities" => |unit| List(unit.abilities.iter().map(|rule| text(Some(rule.game_id()))).collect()),
        "status" | "states" => |unit| {
            let ailments = [Status::Slowed, Status::Poisoned, Status::Petrified];
            let all = ailments.iter().filter(|status| unit.is(status)).chain(&unit.statuses);
            List(all.filter_map(Status::name).map(Into::into).collect())
        },
        _ => return None,
    })
}

fn variable<O>(variables: &Variables, name: &str) -> Option<formula::Value<O>> {
    use formula::Value::{Decimal, Int, Null};
    let Some(text) = variables.values.get(name) else {
        return variables.children.iter().all(|(tag, _)| tag != name).then_some(Null);
    };
    Some(match (&text[..], text.parse(), text.parse::<f64>()) {
        ("yes" | "true", ..) => true.into(),
        ("no" | "false", ..) => false.into(),
        (_, Ok(whole), _) => Int(whole),
        (.., Ok(number)) if number.is_finite() => Decimal((number * 1000.0) as i32),
        (text, ..) => text.into(),
    })
}

/// Whether a formula reads anything but the units themselves.
pub fn needs_board(formula: &Formula) -> bool {
    formula.reads(&|name| unit_field::<()>(name).is_none() && !KNOWN_OFF_THE_BOARD.split(' ').any(|own| own == name))
}

impl<'a, S: Surroundings<'a>> Host for Names<'a, S> {
    type Object = Object<'a, S>;

    fn name(&self, name: &str) -> Option<Value<'a, S>> {
        match self.units.iter().find(|(own, _)| *own == name) {
            Some(&(_, unit)) => Some(unit.map_or(Value::Null, |unit| Value::Object(Object::Unit(unit)))),
            None => self.field(&self.own, name),
        }
    }

    fn field(&self, object: &Object<'a, S>, name: &str) -> Option<Value<'a, S>> {
        self.around.spend(1).ok()?;
        match (*object, name) {
            (_, "self") => Some(Value::Object(*object)),
            (Object::Hex(hex), _) => self.around.hex_field(hex, name),
            (Object::Variables(variables), _) => variable(variables, name),
            (Object::Unit(unit), "wml_vars") => {
                Some(Value::Object(Object::Variables(&S::unit(unit).profile.identity.variables)))
            }
            (Object::Unit(unit), _) => {
                unit_field(name).map(|read| read(S::unit(unit))).or_else(|| self.around.unit_field(unit, name))
            }
        }
    }

    fn call(&self, name: &str, arguments: &[Value<'a, S>]) -> Option<Value<'a, S>> {
        use formula::Value::{Null, Object as Of};
        match (name, arguments) {
            ("enemy_of", &[Of(Object::Unit(one)), Of(Object::Unit(other))]) => {
                Some((self.around.relation(one, other) == Relation::Enemies).into())
            }
            ("enemy_of", [Null, _] | [_, Null]) => Some(false.into()),
            _ => self.around.call(name, arguments),
        }
    }
}
