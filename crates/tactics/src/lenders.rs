//! Where units can go with the help of lenders: units of the plan that lend skirmisher to those beside them.
//!
//! One more lender on the board never shortens a reach. A reach with each lender on all the hexes that it might stand
//! on at once therefore holds every hex that a real plan can get to.

use crate::line::{Action, moved_to};
use crate::participants::Participants;
use crate::positions::WORK_PER_FILTER_STEP;
use crate::replay::WORK_PER_QUESTION;
use rustc_hash::FxHashMap;
use skirmish_game::{Hex, MapUnit, Scene};
use skirmish_rules::{PlaceTest, Quantity, Rule, UnitFilter, UnitTest};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// Lenders, each with a hex. One lender may be listed with several.
pub type Places = Vec<(usize, Hex)>;

/// The hexes that a unit can pass, by the unit and the lenders' places.
type Reaches = FxHashMap<(usize, Places), Rc<[Hex]>>;

#[derive(Default)]
pub struct Lenders {
    pub units: Vec<usize>,
    /// Every hex that each of them could get to.
    places: OnceCell<Places>,
    reaches: RefCell<Reaches>,
    /// The hexes that each unit can pass without any lender.
    unaided: RefCell<FxHashMap<usize, Rc<[Hex]>>>,
}

/// Whether a rule lets a unit pass enemies or teleport, depending on who stands near.
pub fn opens_ways(rule: &Rule) -> bool {
    let is_of_neighbours = |test: &UnitTest| matches!(test, UnitTest::Place(PlaceTest::Neighbours(_)));
    let asks_neighbours =
        || rule.works_if.has_test(is_of_neighbours) || rule.affects.owner_if.has_test(is_of_neighbours);
    matches!(rule.changes, Quantity::Skirmisher | Quantity::Teleport)
        && (!rule.affects.neighbours.is_empty() || asks_neighbours())
}

/// Whether a rule lends skirmisher whoever its owner is, and wherever any other unit stands.
fn lends_plainly(rule: &Rule) -> bool {
    let looks_around = |filter: &UnitFilter| {
        filter.has_test(|test| matches!(test, UnitTest::Place(_) | UnitTest::Formula(_) | UnitTest::ActiveAbility(_)))
    };
    rule.changes == Quantity::Skirmisher
        && rule.works_if.is_empty()
        && !looks_around(&rule.affects.owner_if)
        && !rule.affects.neighbours.iter().any(|reached| looks_around(&reached.filter))
}

impl Lenders {
    /// The lenders among these units. Gives `None` unless they all lend plainly and alike, so that on a hex any of them
    /// can stand for the others.
    pub fn among<'a>(units: impl Iterator<Item = (usize, &'a MapUnit)>) -> Option<Self> {
        let rules = |unit: &'a MapUnit| unit.abilities.iter().filter(|rule| opens_ways(rule));
        let lenders: Vec<_> = units.filter(|(_, unit)| rules(unit).next().is_some()).collect();
        let is_plain = |&(_, unit): &(usize, &'a MapUnit)| {
            rules(unit).all(|own| lends_plainly(own)) && rules(unit).eq(rules(lenders[0].1))
        };
        lenders
            .iter()
            .all(is_plain)
            .then(|| Self { units: lenders.iter().map(|own| own.0).collect(), ..Self::default() })
    }
}

impl Participants<'_> {
    /// The hexes that a unit can pass or stop on with the lenders in these places, sorted.
    pub fn passed_with(&self, unit: usize, places: &[(usize, Hex)]) -> Rc<[Hex]> {
        let key = (unit, Places::from_iter(places.iter().copied().filter(|place| place.0 != unit)));
        // Running out of work is noticed by the next step that spends any.
        let _ = self.work.spend(100 + 5 * places.len());
        let mut reaches = self.lenders.reaches.borrow_mut();
        let passed = reaches.entry(key).or_insert_with_key(|(_, places)| {
            let (board, mut occupants) = (self.board(unit), self.fixed_units[0].clone());
            let staying = self.targets.iter().chain([&unit]).map(|&one| (one, self.start_hex(one)));
            for (one, hex) in places.iter().copied().chain(staying) {
                board.map().index(hex).into_iter().for_each(|at| occupants[at] = one as u16);
            }
            board.budget.renew();
            let reach = Scene::new(board, &occupants).reach(self.unit(unit));
            let _ = self.work.spend(WORK_PER_QUESTION + WORK_PER_FILTER_STEP * board.budget.spent());
            reach.passed().collect()
        });
        passed.clone()
    }

    pub fn gets_to(&self, (unit, hex): (usize, Hex), places: &[(usize, Hex)]) -> bool {
        self.passed_with(unit, places).binary_search(&hex).is_ok()
    }

    pub fn is_lender(&self, unit: usize) -> bool {
        self.lenders.units.contains(&unit)
    }

    /// Whether a unit can get to a hex only with a lender's help.
    pub fn needs_lender(&self, unit: usize, hex: Hex) -> bool {
        !self.lenders.units.is_empty() && {
            let mut unaided = self.lenders.unaided.borrow_mut();
            unaided.entry(unit).or_insert_with(|| self.passed_with(unit, &[])).binary_search(&hex).is_err()
        }
    }

    /// Whether a move may have to come before or after a lender's. Any other can be made at the very start.
    pub fn may_depend_on_lenders(&self, unit: usize, hex: Hex) -> bool {
        let is_taken = || self.board(unit).index_at(hex).is_some();
        !self.lenders.units.is_empty() && (self.is_lender(unit) || is_taken() || self.needs_lender(unit, hex))
    }

    /// Whether a unit gets to a hex with the lenders where some actions have left them.
    pub fn is_open_after(&self, before: &[Action], (unit, hex): (usize, Hex)) -> bool {
        let place = |&lender: &usize| (lender, moved_to(before, lender).unwrap_or(self.start_hex(lender)));
        moved_to(before, unit).is_some()
            || !self.needs_lender(unit, hex)
            || self.gets_to((unit, hex), &Places::from_iter(self.lenders.units.iter().map(place)))
    }

    /// How many of these actions come before the first move that lacks a lender's help.
    pub fn open_moves(&self, actions: &[Action]) -> usize {
        let is_open = |&(done, own): &(usize, &Action)| self.is_open_after(&actions[..done], (own.unit, own.via));
        actions.iter().enumerate().take_while(is_open).count()
    }

    /// Every hex that each lender could get to. One may need another's help, so the list grows until it is whole.
    pub fn lenders_places(&self) -> &[(usize, Hex)] {
        self.lenders.places.get_or_init(|| {
            let mut places = Places::new();
            loop {
                let mut more = Places::new();
                for &lender in &self.lenders.units {
                    let passed = self.passed_with(lender, &places);
                    more.extend(passed.iter().filter(|&&hex| self.may_vacate(hex, lender)).map(|&hex| (lender, hex)));
                }
                if more.len() <= places.len() {
                    return places;
                }
                places = more;
            }
        })
    }
}
