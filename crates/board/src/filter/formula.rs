//! What a formula can read of the board.

use super::Unsupported;
use crate::hex::{DIRECTIONS, direction};
use crate::scene::{Placed, Scene};
use crate::{Hex, Piece};
use skirmish_text::Word;
use skirmish_wml::Node;
use skirmish_wml::formula::{self, Formula, Host};

/// A formula is far slower than any other test.
const WORK: usize = 10;

#[derive(Clone, Copy)]
pub enum Object<'a> {
    Unit(Placed<'a>),
    Hex(Hex),
    Variables(Option<&'a Node>),
}

impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unit(one), Self::Unit(other)) => one.is(*other),
            (Self::Hex(one), Self::Hex(other)) => one == other,
            _ => false,
        }
    }
}

type Value<'a> = formula::Value<Object<'a>>;

/// The object whose fields are a formula's plain names, and the units that it knows by name besides.
pub struct Names<'a> {
    scene: Scene<'a>,
    own: Object<'a>,
    units: Vec<(&'static str, Option<Placed<'a>>)>,
}

fn unit(unit: Option<Placed>) -> Value {
    unit.map_or(Value::Null, |unit| Value::Object(Object::Unit(unit)))
}

fn texts<'a, 'b>(words: impl Iterator<Item = &'b str>) -> Value<'a> {
    Value::List(words.map(Value::from).collect())
}

impl<'a> Names<'a> {
    pub fn of_unit(scene: Scene<'a>, unit: Placed<'a>) -> Self {
        Self { scene, own: Object::Unit(unit), units: Vec::new() }
    }

    pub fn of_hex(scene: Scene<'a>, hex: Hex) -> Self {
        Self { scene, own: Object::Hex(hex), units: Vec::new() }
    }

    pub fn with(mut self, name: &'static str, unit: Option<Placed<'a>>) -> Self {
        self.units.push((name, unit));
        self
    }

    pub fn value(&self, formula: &Formula) -> Result<Value<'a>, Unsupported> {
        self.scene.spend(WORK)?;
        formula.evaluate(self)
    }

    fn hex_field(&self, hex: Hex, name: &str) -> Option<Value<'a>> {
        let ground = || self.scene.world.map.ground(hex);
        Some(match name {
            "x" => Value::Int(hex.x),
            "y" => Value::Int(hex.y),
            "loc" => Value::Object(Object::Hex(hex)),
            "owner_side" => Value::Int(self.scene.world.owner(hex).unwrap_or(0) as i32),
            "village" => ground()?.is_village.into(),
            "castle" => ground()?.is_castle.into(),
            "keep" => ground()?.is_keep.into(),
            "healing" => Value::Int(ground()?.heals),
            _ => return None,
        })
    }
}

fn piece_field<'a>(piece: &'a Piece, name: &str) -> Option<Value<'a>> {
    Some(match name {
        "id" => piece.id[..].into(),
        "name" => piece.name[..].into(),
        "type" => (*piece.kind).into(),
        "race" => (*piece.race).into(),
        "variation" => piece.variation[..].into(),
        "gender" => piece.gender().into(),
        "alignment" => piece.alignment.id().into(),
        "role" | "usage" => piece.saved.text(name).into(),
        "leader" | "canrecruit" => piece.is_leader.into(),
        "undead" => piece.is("not_living").into(),
        "petrified" => piece.is_petrified.into(),
        "resting" => piece.is_resting.into(),
        "zoc" => piece.has_zoc.into(),
        "hitpoints" => Value::Int(piece.hp),
        "max_hitpoints" => Value::Int(piece.max_hp),
        "experience" => Value::Int(piece.xp),
        "max_experience" => Value::Int(piece.max_xp),
        "level" => Value::Int(piece.level),
        "moves" | "movement_left" => Value::Int(piece.moves),
        "max_moves" | "total_movement" => Value::Int(piece.max_moves),
        "attacks_left" => Value::Int(piece.attacks_left),
        "max_attacks" => Value::Int(piece.max_attacks),
        "cost" => Value::Int(piece.cost),
        "side" => Value::Int(piece.side as i32 - 1),
        "side_number" => Value::Int(piece.side as i32),
        "traits" => texts(piece.traits.iter().map(|id| &**id)),
        "abilities" => texts(piece.abilities.iter().map(|power| &power.id[..])),
        "status" | "states" => texts(piece.statuses.iter().map(String::as_str)),
        "wml_vars" => Value::Object(Object::Variables(piece.saved.child("variables"))),
        _ => return None,
    })
}

impl<'a> Host for Names<'a> {
    type Object = Object<'a>;

    fn name(&self, name: &str) -> Option<Value<'a>> {
        match self.units.iter().find(|(own, _)| *own == name) {
            Some(&(_, named)) => Some(unit(named)),
            None => self.field(&self.own, name),
        }
    }

    fn field(&self, object: &Object<'a>, name: &str) -> Option<Value<'a>> {
        self.scene.spend(1).ok()?;
        match (*object, name) {
            (_, "self") => Some(Value::Object(*object)),
            (Object::Hex(hex), _) | (Object::Unit(Placed { hex, .. }), "x" | "y" | "loc") => self.hex_field(hex, name),
            (Object::Unit(unit), "facing") => Some(DIRECTIONS[self.scene.facing(unit)].into()),
            (Object::Unit(unit), _) => piece_field(unit.piece, name),
            (Object::Variables(None), _) => Some(Value::Null),
            (Object::Variables(Some(variables)), _) => match variables.get(name) {
                None => variables.child(name).is_none().then_some(Value::Null),
                Some(text) => Some(match (variables.flag(name), text.parse(), text.parse::<f64>()) {
                    (Some(flag), ..) => flag.into(),
                    (_, Ok(whole), _) => Value::Int(whole),
                    (.., Ok(number)) if number.is_finite() => Value::Decimal((number * 1000.0) as i32),
                    _ => text.into(),
                }),
            },
        }
    }

    fn call(&self, name: &str, arguments: &[Value<'a>]) -> Option<Value<'a>> {
        use Object::{Hex as At, Unit};
        use formula::Value::{Int, Null, Object as Of, Text};
        Some(match (name, arguments) {
            ("loc", &[Int(x), Int(y)]) if x.unsigned_abs().max(y.unsigned_abs()) < 10_000 => Of(At(Hex { x, y })),
            ("unit_at", &[Of(At(hex))]) => unit(self.scene.at(hex)),
            ("unit_at", [Null]) | ("direction_from", [Null, _]) => Null,
            ("direction_from", [Of(At(hex)), Text(way)]) => Of(At(hex.neighbours()[direction(way)?])),
            ("distance_between", &[Of(At(one)), Of(At(other))]) => Int(one.distance(other)),
            ("enemy_of", [Of(Unit(one)), Of(Unit(other))]) => self.scene.are_enemies(one.piece, other.piece).into(),
            ("enemy_of", [Null, _] | [_, Null]) => false.into(),
            _ => return None,
        })
    }
}
