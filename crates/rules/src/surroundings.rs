//! What a filter can ask about all that lies outside a unit.

use crate::{Answer, PlaceTest, Status, UnitRef, Unsupported, Value, unsupported};

/// How the sides of two units stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    SameSide,
    Allies,
    Enemies,
}

/// The world around some units. A map answers on a board, and a form's switches answer in the calculator.
///
/// The default methods are right for surroundings that have no map.
pub trait Surroundings<'a>: Copy {
    /// A unit where it stands.
    type Unit: Copy + PartialEq;
    /// A place that a formula can speak of.
    type Hex: Copy + PartialEq;

    fn unit(unit: Self::Unit) -> UnitRef<'a>;

    fn relation(self, one: Self::Unit, other: Self::Unit) -> Relation;

    /// The units beside one, each with the direction in which it stands if that is known.
    fn neighbours(self, unit: Self::Unit) -> impl Iterator<Item = (Option<usize>, Self::Unit)>;

    fn has_status(unit: Self::Unit, status: &Status) -> bool {
        Self::unit(unit).is(status)
    }

    /// Answers a test of where a unit stands. `other` is the unit that it fights, or the one whose ability would reach
    /// it.
    fn answer(self, _test: &PlaceTest, _unit: Self::Unit, _other: Option<Self::Unit>) -> Answer {
        unsupported("filter")
    }

    /// What a formula reads of a unit that is no part of the unit itself, such as its side.
    fn unit_field(self, _unit: Self::Unit, _name: &str) -> Option<Value<'a, Self>> {
        None
    }

    fn hex_field(self, _hex: Self::Hex, _name: &str) -> Option<Value<'a, Self>> {
        None
    }

    /// Calls a function of a formula that asks about the map, such as `unit_at`.
    fn call(self, _name: &str, _arguments: &[Value<'a, Self>]) -> Option<Value<'a, Self>> {
        None
    }

    /// Counts work, and refuses once there has been too much. A forged file could otherwise hang the page.
    fn spend(self, _work: usize) -> Result<(), Unsupported> {
        Ok(())
    }

    /// The surroundings for a filter that lies inside another. This fails if filters are nested too deeply.
    fn deeper(self) -> Result<Self, Unsupported> {
        Ok(self)
    }

    /// The surroundings for asking whether an ability is active. That ability may ask about itself in turn, so this
    /// must fail at some depth.
    fn asking_about_abilities(self) -> Result<Self, Unsupported> {
        unsupported("ability_id_active")
    }

    /// The surroundings for testing the conditions of illumination, which see the light without any illumination.
    #[must_use]
    fn unlit(self) -> Self {
        self
    }

    /// Is called for each ability that may be active on a unit, so that a trace can count them.
    fn count_ability(self) {}
}

/// The surroundings of a unit that stands nowhere, as when it is being given a trait.
#[derive(Clone, Copy)]
pub struct Nowhere;

impl<'a> Surroundings<'a> for Nowhere {
    type Unit = UnitRef<'a>;
    type Hex = ();

    fn unit(unit: UnitRef<'a>) -> UnitRef<'a> {
        unit
    }

    fn relation(self, _: UnitRef, _: UnitRef) -> Relation {
        Relation::SameSide
    }

    fn neighbours(self, _: UnitRef<'a>) -> impl Iterator<Item = (Option<usize>, UnitRef<'a>)> {
        std::iter::empty()
    }
}
