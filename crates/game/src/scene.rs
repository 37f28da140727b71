//! The map as the surroundings of its units, which answers what their filters ask. Some units may be moved in it.

use crate::{Hex, MapUnit, View};
use skirmish_rules::{
    Alignment, Answer, Around, DIRECTIONS, HexFilter, HexTest, Names, Object, PlaceTest, Relation, Status,
};
use skirmish_rules::{Surroundings, UnitRef, Unsupported, Value, any, illuminated, unsupported};
use std::cell::{Cell, RefCell};

/// Limits the recursion of filters, which can hold other filters and ask about abilities that have filters too.
const MAX_NESTING: u8 = 40;
/// An ability can ask whether it is itself active. The game gives up this many questions deep.
const MAX_ABILITY_QUESTIONS: u8 = 3;

/// A unit where it stands, or would stand.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub unit: &'a MapUnit,
    pub hex: Hex,
}

impl<'a> Placed<'a> {
    pub fn in_place(unit: &'a MapUnit) -> Self {
        Self { unit, hex: unit.hex }
    }
}

/// Two are equal only if they refer to the very same unit, wherever each is placed.
impl PartialEq for Placed<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.unit, other.unit)
    }
}

/// A record of the hexes that an answer was read from. It tells the search which moves could change that answer.
#[derive(Default)]
pub struct Trace {
    /// The hexes where a condition asked who stands.
    pub units_read: RefCell<Vec<Hex>>,
    /// The hexes that were looked at only for an ability that affects neighbours.
    pub abilities_read: RefCell<Vec<Hex>>,
    /// The number of abilities that may have been active.
    pub ability_count: Cell<usize>,
}

/// A view with some units moved or removed. It borrows all its parts, so it costs nothing to make or copy.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub view: &'a View,
    /// For each hex by its index, the index of the view's unit on it. An index past the last unit means none.
    occupants: &'a [u16],
    /// The hexes that have another unit than in `occupants`, or none. The last entry for a hex counts.
    changes: &'a [(Hex, Option<&'a MapUnit>)],
    pub(crate) trace: Option<&'a Trace>,
    /// The hexes of the two units that are fighting, if any are.
    pub(crate) fight: Option<[Hex; 2]>,
    is_unlit: bool,
    nesting: u8,
    ability_questions: u8,
}

impl<'a> Scene<'a> {
    pub fn new(view: &'a View, occupants: &'a [u16]) -> Self {
        Self {
            view,
            occupants,
            changes: &[],
            trace: None,
            fight: None,
            is_unlit: false,
            nesting: 0,
            ability_questions: 0,
        }
    }

    /// The scene with these units, or none, on these hexes.
    #[must_use]
    pub fn changed(self, changes: &'a [(Hex, Option<&'a MapUnit>)]) -> Self {
        Self { changes, ..self }
    }

    /// The same scene, recording each hex that it looks at in a trace.
    #[must_use]
    pub fn traced(self, trace: &'a Trace) -> Self {
        Self { trace: Some(trace), ..self }
    }

    #[inline]
    pub fn at(&self, hex: Hex) -> Option<Placed<'a>> {
        self.trace.inspect(|trace| trace.units_read.borrow_mut().push(hex));
        self.untraced_at(hex)
    }

    /// The unit on a hex, for a caller that looks only at its abilities.
    #[inline]
    fn giver_at(&self, hex: Hex) -> Option<Placed<'a>> {
        self.trace.inspect(|trace| trace.abilities_read.borrow_mut().push(hex));
        self.untraced_at(hex)
    }

    #[inline]
    pub(crate) fn untraced_at(&self, hex: Hex) -> Option<Placed<'a>> {
        let unit = match self.changes.iter().rfind(|(changed, _)| *changed == hex) {
            Some(&(_, unit)) => unit,
            None => self.view.units.get(usize::from(*self.occupants.get(self.view.map().index(hex)?)?)),
        };
        unit.map(|unit| Placed { unit, hex })
    }

    #[inline]
    pub fn are_enemies(&self, one: &MapUnit, other: &MapUnit) -> bool {
        self.view.are_enemies(one.side, other.side)
    }

    /// The direction that a unit faces. In a fight it faces its opponent.
    fn facing(&self, placed: Placed) -> usize {
        let fight = self.fight.filter(|hexes| hexes.contains(&placed.hex));
        let toward = |hexes: [Hex; 2]| placed.hex.neighbours().iter().position(|hex| hexes.contains(hex));
        fight.and_then(toward).unwrap_or(placed.unit.facing % 6)
    }

    /// The light on a hex: the time of day's, then the terrain's, then that of the units on and beside it.
    pub(crate) fn light(self, hex: Hex) -> Result<i32, Unsupported> {
        let daylight = self.view.time(Some(hex)).light.clamp(-1000, 1000);
        let light = self.view.map().ground(hex).map_or(daylight, |ground| ground.lit(daylight));
        let near = [hex].into_iter().chain(hex.neighbours()).filter_map(|hex| self.giver_at(hex));
        illuminated(self, light, near.filter(|near| self.view.may_illuminate(near.unit)))
    }

    /// Whether a hex passes a filter. `traveller` is the unit that would use a tunnel there.
    pub fn hex_passes(self, filter: &HexFilter, hex: Hex, traveller: Option<Placed<'a>>) -> Answer {
        let scene = self.deeper()?;
        filter.answer(&|test| scene.hex_passes_test(test, hex, traveller))
    }

    fn hex_passes_test(self, test: &HexTest, hex: Hex, traveller: Option<Placed<'a>>) -> Answer {
        let (view, ground) = (self.view, self.view.map().ground(hex));
        Ok(match test {
            HexTest::Terrain(patterns) => {
                self.spend(patterns.len()).map(|()| ground.is_some_and(|own| own.fits(patterns)))?
            }
            HexTest::Within(rectangles) => {
                self.spend(rectangles.len())?;
                rectangles.iter().any(|&[[left, right], [top, bottom]]| {
                    (left..=right).contains(&hex.x) && (top..=bottom).contains(&hex.y)
                })
            }
            HexTest::Village => ground.is_some_and(|own| own.is_village),
            HexTest::Owner(side) => view.owner(hex).unwrap_or(0) as i32 == *side,
            HexTest::Light(favoured) => {
                let light = if self.is_unlit { view.time(Some(hex)).light } else { self.light(hex)? };
                favoured.iter().any(|alignment| match alignment {
                    Alignment::Lawful => light > 0,
                    Alignment::Chaotic => light < 0,
                    _ => light == 0,
                })
            }
            HexTest::Time(ids) => ids.contains(&view.time(Some(hex)).id),
            HexTest::Unit(filter) => self.at(hex).map_or(Ok(false), |unit| filter.passes(self, unit, None))?,
            HexTest::Neighbours(around) => self.hexes_around_pass(around, hex, traveller)?,
            HexTest::Near(radius, filter) => {
                let radius = (*radius).min(400) as i32;
                self.spend((4 * radius * radius) as usize)?;
                let square = (-radius..=radius)
                    .flat_map(|x| (-radius..=radius).map(move |y| Hex { x: hex.x + x, y: hex.y + y }));
                let near = square.filter(|&own| own.distance(hex) <= radius && view.map().index(own).is_some());
                any(near.map(|own| self.hex_passes(filter, own, traveller)))?
            }
            HexTest::Formula(formula) => {
                Names::of_hex(self, hex).with("teleport_unit", traveller).value(formula)?.is_true()
            }
        })
    }

    fn hexes_around_pass(self, around: &Around<HexTest>, centre: Hex, traveller: Option<Placed<'a>>) -> Answer {
        counted(around, centre, |hex| {
            let is_asked = around.needs_all || self.view.map().is_in_play(hex);
            Ok((is_asked && self.hex_passes(&around.filter, hex, traveller)?).then_some(true))
        })
    }
}

/// Whether the right number of hexes around `centre` count. `test` gives `None` for a hex that fails the filter, and
/// otherwise whether the hex counts.
fn counted<Test>(
    around: &Around<Test>,
    centre: Hex,
    test: impl Fn(Hex) -> Result<Option<bool>, Unsupported>,
) -> Answer {
    let mut count = 0;
    for &direction in around.directions.iter().take(6) {
        match test(centre.neighbours()[direction % 6])? {
            None if around.needs_all => return Ok(false),
            counts => count += i32::from(counts == Some(true)),
        }
    }
    Ok(around.count.contains(count))
}

impl<'a> Surroundings<'a> for Scene<'a> {
    type Unit = Placed<'a>;
    type Hex = Hex;

    #[inline]
    fn unit(placed: Placed<'a>) -> UnitRef<'a> {
        placed.unit.borrowed()
    }

    fn relation(self, one: Placed, other: Placed) -> Relation {
        self.view.relation(one.unit.side, other.unit.side)
    }

    fn neighbours(self, placed: Placed<'a>) -> impl Iterator<Item = (Option<usize>, Placed<'a>)> {
        let hexes = placed.hex.neighbours().into_iter().enumerate();
        hexes.filter_map(move |(direction, hex)| {
            Some((Some(direction), self.giver_at(hex).filter(|&other| other != placed)?))
        })
    }

    fn has_status(placed: Placed, status: &Status) -> bool {
        placed.unit.is(status)
    }

    fn answer(self, test: &PlaceTest, placed: Placed<'a>, other: Option<Placed<'a>>) -> Answer {
        let (Placed { unit, hex }, ground) = (placed, || self.view.map().ground(placed.hex));
        Ok(match test {
            PlaceTest::Side(sides) => sides.contains(unit.side as i32),
            PlaceTest::EnemyOf(sides) | PlaceTest::AllyOf(sides) => {
                let mut named = self.view.sides.iter().filter(|side| sides.contains(side.number as i32)).peekable();
                named.peek().is_some()
                    && named.all(|side| side.is_enemy_of(unit.side) == matches!(test, PlaceTest::EnemyOf(_)))
            }
            PlaceTest::Exposure(chances) => {
                ground().is_some_and(|own| chances.contains(100 - own.defense(&unit.movetype) as i32))
            }
            PlaceTest::MovementCost(costs) => ground().is_some_and(|own| costs.contains(own.cost(&unit.movetype))),
            PlaceTest::Hex(filter) => self.hex_passes(filter, hex, None)?,
            PlaceTest::NeighbouringHexes(around) => self.hexes_around_pass(around, hex, None)?,
            PlaceTest::Neighbours(around) => counted(around, hex, |hex| {
                let Some(beside) = self.at(hex) else { return Ok(None) };
                let counts = around.is_enemy.is_none_or(|wanted| wanted == self.are_enemies(unit, beside.unit));
                Ok(((counts || around.needs_all) && around.filter.passes(self, beside, Some(placed))?)
                    .then_some(counts))
            })?,
            PlaceTest::Flanked => {
                let behind = other.and_then(|other| self.at(hex.neighbours()[self.facing(other)]));
                behind.is_some_and(|flanker| self.are_enemies(unit, flanker.unit) && !flanker.unit.now.petrified)
            }
        })
    }

    fn unit_field(self, placed: Placed<'a>, name: &str) -> Option<Value<'a, Self>> {
        Some(match name {
            "x" | "y" | "loc" => self.hex_field(placed.hex, name)?,
            "facing" => DIRECTIONS[self.facing(placed)].into(),
            "resting" => placed.unit.is_resting.into(),
            "moves" | "movement_left" => Value::Int(placed.unit.moves_left),
            "attacks_left" => Value::Int(placed.unit.attacks_left),
            "side" => Value::Int(placed.unit.side as i32 - 1),
            "side_number" => Value::Int(placed.unit.side as i32),
            _ => return None,
        })
    }

    fn hex_field(self, hex: Hex, name: &str) -> Option<Value<'a, Self>> {
        let ground = || self.view.map().ground(hex);
        Some(match name {
            "x" => Value::Int(hex.x),
            "y" => Value::Int(hex.y),
            "loc" => Value::Object(Object::Hex(hex)),
            "owner_side" => Value::Int(self.view.owner(hex).unwrap_or(0) as i32),
            "village" => ground()?.is_village.into(),
            "castle" => ground()?.is_castle.into(),
            "keep" => ground()?.is_keep.into(),
            "healing" => Value::Int(ground()?.heals),
            _ => return None,
        })
    }

    fn call(self, name: &str, arguments: &[Value<'a, Self>]) -> Option<Value<'a, Self>> {
        use skirmish_wml::formula::Value::{Int, Null, Object as Of, Text};
        Some(match (name, arguments) {
            ("loc", &[Int(x), Int(y)]) if x.unsigned_abs().max(y.unsigned_abs()) < 10_000 => {
                Of(Object::Hex(Hex { x, y }))
            }
            ("unit_at", &[Of(Object::Hex(hex))]) => self.at(hex).map_or(Null, |unit| Of(Object::Unit(unit))),
            ("unit_at", [Null]) | ("direction_from", [Null, _]) => Null,
            ("direction_from", [Of(Object::Hex(hex)), Text(way)]) => {
                Of(Object::Hex(hex.neighbours()[Hex::direction(way)?]))
            }
            ("distance_between", &[Of(Object::Hex(one)), Of(Object::Hex(other))]) => Int(one.distance(other)),
            _ => return None,
        })
    }

    #[inline]
    fn spend(self, work: usize) -> Result<(), Unsupported> {
        if self.view.budget.spend(work) { Ok(()) } else { unsupported("…") }
    }

    fn deeper(self) -> Result<Self, Unsupported> {
        self.spend(4)?;
        if self.nesting < MAX_NESTING { Ok(Self { nesting: self.nesting + 1, ..self }) } else { unsupported("…") }
    }

    fn asking_about_abilities(self) -> Result<Self, Unsupported> {
        match self.ability_questions {
            MAX_ABILITY_QUESTIONS => unsupported("ability_id_active"),
            depth => Ok(Self { ability_questions: depth + 1, ..self }),
        }
    }

    fn unlit(self) -> Self {
        Self { is_unlit: true, ..self }
    }

    fn count_ability(self) {
        self.trace.inspect(|trace| trace.ability_count.update(|count| count + 1));
    }
}
