//! The board at one moment, perhaps with units moved: who stands where, and whose abilities reach whom.

use crate::filter::{Answer, Names, Unsupported, any, both, unsupported};
use crate::world::World;
use crate::{Hex, Piece, Power};
use skirmish_combat::illuminate;
use skirmish_combat::rules::{Operation, Quantity, Rule};
use skirmish_wml::formula::Formula;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// Filters can ask about abilities, which have filters.
const MAX_NESTING: u8 = 40;
/// An ability can ask whether it is itself at work. The game gives up this many questions deep.
const MAX_ABILITY_QUESTIONS: u8 = 3;

/// A unit where it stands, or would stand.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub piece: &'a Piece,
    pub hex: Hex,
}

impl<'a> Placed<'a> {
    pub fn at_home(piece: &'a Piece) -> Self {
        Self { piece, hex: piece.hex }
    }

    pub fn is(self, other: Self) -> bool {
        std::ptr::eq(self.piece, other.piece)
    }
}

/// An ability that may reach a unit.
pub(crate) struct Offer<'a> {
    pub power: &'a Power,
    pub owner: Placed<'a>,
    /// Never a plain no.
    pub applies: Answer,
}

/// What an answer was read from, and so which moves could change it.
#[derive(Default)]
pub(crate) struct Trace {
    /// Where a condition asked who stands.
    pub bodies: RefCell<Vec<Hex>>,
    /// Where only an ability that reaches neighbours would count.
    pub auras: RefCell<Vec<Hex>>,
    pub offers: Cell<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub world: &'a World,
    pub pieces: &'a [Piece],
    /// For each hex, the index of its piece, or one beyond them all.
    pub occupants: &'a [u16],
    /// Who stands on some hexes instead. The last entry for a hex counts.
    pub changes: &'a [(Hex, Option<&'a Piece>)],
    pub trace: Option<&'a Trace>,
    /// The hexes of two units that face each other.
    pub fight: Option<[Hex; 2]>,
    /// Light's own conditions see the plain time of day.
    pub ignores_lamps: bool,
    nesting: u8,
    ability_questions: u8,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a World, pieces: &'a [Piece], occupants: &'a [u16]) -> Self {
        Self {
            world,
            pieces,
            occupants,
            changes: &[],
            trace: None,
            fight: None,
            ignores_lamps: false,
            nesting: 0,
            ability_questions: 0,
        }
    }

    pub fn changed(self, changes: &'a [(Hex, Option<&'a Piece>)]) -> Self {
        Self { changes, ..self }
    }

    pub fn traced(self, trace: &'a Trace) -> Self {
        Self { trace: Some(trace), ..self }
    }

    pub fn spend(self, work: usize) -> Result<(), Unsupported> {
        self.world.spend(work)
    }

    pub fn deeper(self) -> Result<Self, Unsupported> {
        self.spend(4)?;
        if self.nesting < MAX_NESTING { Ok(Self { nesting: self.nesting + 1, ..self }) } else { unsupported("…") }
    }

    pub fn asking_about_abilities(self) -> Result<Self, Unsupported> {
        match self.ability_questions {
            MAX_ABILITY_QUESTIONS => unsupported("ability_id_active"),
            depth => Ok(Self { ability_questions: depth + 1, ..self }),
        }
    }

    #[inline]
    pub fn at(&self, hex: Hex) -> Option<Placed<'a>> {
        self.trace.inspect(|trace| trace.bodies.borrow_mut().push(hex));
        self.untraced_at(hex)
    }

    #[inline]
    fn giver_at(&self, hex: Hex) -> Option<Placed<'a>> {
        self.trace.inspect(|trace| trace.auras.borrow_mut().push(hex));
        self.untraced_at(hex)
    }

    #[inline]
    pub fn untraced_at(&self, hex: Hex) -> Option<Placed<'a>> {
        let piece = match self.changes.iter().rfind(|(changed, _)| *changed == hex) {
            Some(&(_, piece)) => piece,
            None => self.pieces.get(usize::from(*self.occupants.get(self.world.map.index(hex)?)?)),
        };
        piece.map(|piece| Placed { piece, hex })
    }

    #[inline]
    pub fn are_enemies(&self, one: &Piece, other: &Piece) -> bool {
        self.world.are_enemies(one.side, other.side)
    }

    pub fn facing(&self, unit: Placed) -> usize {
        let opponent = self.fight.filter(|hexes| hexes.contains(&unit.hex));
        let toward = |hexes: [Hex; 2]| unit.hex.neighbours().iter().position(|hex| hexes.contains(hex));
        opponent.and_then(toward).or_else(|| crate::hex::direction(unit.piece.saved.text("facing"))).unwrap_or(0)
    }

    /// The wanted abilities that work on a unit: its own, and then its neighbours'.
    pub fn offers(self, unit: Placed<'a>, is_wanted: impl Fn(&Power) -> bool) -> Vec<Offer<'a>> {
        let mut offers = Vec::new();
        let mut offer = |power: &'a Power, owner, reaches: &dyn Fn(Self) -> Answer| {
            let scene = Self { ignores_lamps: power.changes == Quantity::Light, ..self };
            let applies = both(reaches(scene), || scene.is_active(power, owner));
            if applies != Ok(false) {
                self.trace.inspect(|trace| trace.offers.update(|count| count + 1));
                offers.push(Offer { power, owner, applies });
            }
        };
        for power in unit.piece.abilities.iter().filter(|power| is_wanted(power)) {
            offer(power, unit, &|scene| match &power.own {
                _ if power.node.flag("affect_self") == Some(false) => Ok(false),
                Some(filter) => filter.passes(scene, unit, None),
                None => Ok(true),
            });
        }
        for (way, hex) in unit.hex.neighbours().into_iter().enumerate() {
            let Some(owner) = self.giver_at(hex).filter(|owner| !owner.piece.is_petrified && !owner.is(unit)) else {
                continue;
            };
            self.world.budget.spend(owner.piece.abilities.len());
            for power in owner.piece.abilities.iter().filter(|power| !power.reaches.is_empty() && is_wanted(power)) {
                offer(power, owner, &|scene| scene.reaches(power, owner, unit, way));
            }
        }
        offers
    }

    fn reaches(self, power: &Power, owner: Placed<'a>, unit: Placed<'a>, way: usize) -> Answer {
        let affects_side = match self.are_enemies(unit.piece, owner.piece) {
            true => power.node.is("affect_enemies"),
            false => power.node.flag("affect_allies").unwrap_or(unit.piece.side == owner.piece.side),
        };
        let reaching = power.reaches.iter().filter(|(ways, _)| affects_side && ways.contains(&way));
        any(reaching
            .map(|(_, filter)| filter.as_ref().map_or(Ok(true), |filter| filter.passes(self, unit, Some(owner)))))
    }

    fn is_active(self, power: &Power, owner: Placed<'a>) -> Answer {
        let passes = power.owner.as_ref().map_or(Ok(true), |filter| filter.passes(self, owner, None));
        both(passes, || self.has_surroundings(power, owner))
    }

    /// Directly in a rule, a filter of neighbours must pass in every direction that it lists.
    pub fn has_surroundings(self, power: &Power, unit: Placed<'a>) -> Answer {
        let hexes = unit.hex.neighbours();
        for around in &power.units_around {
            let mut count = 0;
            for &way in &around.directions {
                let Some(beside) = self.at(hexes[way]) else { return Ok(false) };
                if !around.filter.passes(self, beside, Some(unit))? {
                    return Ok(false);
                }
                count += i32::from(
                    around.is_enemy.is_none_or(|wanted| wanted == self.are_enemies(beside.piece, unit.piece)),
                );
            }
            if !around.count.contains(count) {
                return Ok(false);
            }
        }
        for around in &power.hexes_around {
            let fails =
                around.directions.iter().map(|&way| around.filter.passes(self, hexes[way], None).map(|passes| !passes));
            if !around.count.contains(around.directions.len() as i32) || any(fails)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The light on a hex: the time of day's, then the terrain's, then that of the units on and beside it.
    pub fn light(self, hex: Hex) -> Result<i32, Unsupported> {
        let (map, mut lamps) = (&self.world.map, Vec::new());
        let daylight = self.world.schedule.at(map, hex).light;
        let near = [hex].into_iter().chain(hex.neighbours()).filter_map(|hex| self.giver_at(hex));
        for unit in near.filter(|unit| unit.piece.may_shine && !unit.piece.is_petrified) {
            let mut rules = Vec::new();
            for Offer { power, owner, applies } in self.offers(unit, |power| power.changes == Quantity::Light) {
                applies?;
                let names = Names::of_unit(self, owner).with("other", Some(unit)).with("student", Some(unit));
                for (rule, formula) in &power.rules {
                    rules.push(worked_out(rule, formula.as_ref(), &names)?);
                }
            }
            lamps.push(rules);
        }
        let light = map.ground(hex).map_or(daylight, |ground| ground.lit(daylight));
        Ok(if lamps.is_empty() { light } else { illuminate(light, &lamps) })
    }
}

/// The rule with a number in place of its formula.
pub(crate) fn worked_out(rule: &Arc<Rule>, formula: Option<&Formula>, names: &Names) -> Result<Arc<Rule>, Unsupported> {
    let Some(formula) = formula else { return Ok(rule.clone()) };
    let exact = names.value(formula)?.thousandths().map_or_else(|| unsupported("value"), Ok)? as f64 / 1000.0;
    let is_factor = matches!(rule.operation, Some(Operation::Multiply | Operation::Divide));
    Ok(Rule { amount: if is_factor { exact } else { exact.trunc() }.clamp(-1e6, 1e6), ..Rule::clone(rule) }.into())
}
