//! Every attack that the side to move can make, with its main figures.

use crate::{Hex, MapUnit, Placed, Problem, Situation, View};
use skirmish_combat::{AttackSummariser, AttackSummary};
use skirmish_rules::{Note, Notes};
use std::ops::Range;
use std::rc::Rc;

const WORK_PER_ATTACK: usize = 100;

#[derive(Clone, Debug)]
pub struct Attack {
    pub from: Hex,
    /// Where the attacker stands to make it.
    pub via: Hex,
    pub target: Hex,
    /// The attacker's figures, and then the defender's.
    pub sides: [AttackSummary; 2],
    pub notes: Rc<Notes>,
}

/// The state of [`View::attacks`] while it builds its list.
struct Listing<'a> {
    view: &'a View,
    summariser: AttackSummariser,
    /// The targets and situations that the present attacker has met so far, each with its range of `attacks`. Another
    /// hex with the same situation gives the same figures, so they are copied.
    known: Vec<(Hex, Situation, Range<usize>)>,
    attacks: Vec<Attack>,
}

impl View {
    /// Every attack that the side to move can still make: one for each unit, hex, enemy and weapon.
    pub fn attacks(&self) -> Result<Vec<Attack>, Problem> {
        self.budget.renew();
        let summariser = AttackSummariser::new(self.scenario.reduced_rng);
        let mut listing = Listing { view: self, summariser, known: Vec::new(), attacks: Vec::new() };
        let own = self.units.iter().enumerate().filter(|(_, unit)| unit.side == self.playing && unit.attacks_left > 0);
        for (index, attacker) in own {
            listing.known.clear();
            for &via in &self.reach(index).hexes {
                let beside = via.neighbours().into_iter().filter_map(|hex| Some(&self.units[self.index_at(hex)?]));
                for target in beside.filter(|other| self.is_target_of(attacker, other)) {
                    let work = WORK_PER_ATTACK * (1 + attacker.weapons.len()) + listing.known.len();
                    self.budget.spend(work).then_some(()).ok_or(Problem::TooManyAttacks)?;
                    listing.add([attacker, target], via);
                }
            }
        }
        Ok(listing.attacks)
    }

    /// Whether a unit may attack another, once it stands beside it.
    pub fn is_target_of(&self, attacker: &MapUnit, other: &MapUnit) -> bool {
        self.are_enemies(attacker.side, other.side) && !other.now.petrified
    }
}

impl Listing<'_> {
    fn add(&mut self, [attacker, defender]: [&MapUnit; 2], via: Hex) {
        let (view, start) = (self.view, self.attacks.len());
        let situation = view.situation([Placed { unit: attacker, hex: via }, Placed::in_place(defender)]);
        if let Some((.., same)) =
            self.known.iter().find(|(target, old, _)| *target == defender.hex && *old == situation)
        {
            self.attacks.extend_from_within(same.clone());
            self.attacks[start..].iter_mut().for_each(|attack| attack.via = via);
            return;
        }
        let fighters = situation.fighters([attacker, defender]);
        let rules = situation.granted_rules.iter().map(Vec::len).sum::<usize>()
            + attacker.all_rules().chain(defender.all_rules()).count();
        view.budget.spend((rules * rules).saturating_mul(attacker.weapons.len() * defender.weapons.len()) / 8);
        let mut notes = Rc::new(
            view.notes_on(attacker)
                .into_iter()
                .chain(view.notes_on(defender))
                .chain(situation.notes.iter().cloned())
                .collect::<Notes>(),
        );
        for weapon in 0..attacker.weapons.len() {
            let Some(sides) = self.summariser.attack(fighters.each_ref(), weapon, situation.light) else { continue };
            if sides[0].dies.is_none() {
                Rc::make_mut(&mut notes).insert(Note::TooMuchWork);
            }
            self.attacks.push(Attack { from: attacker.hex, via, target: defender.hex, sides, notes: notes.clone() });
        }
        self.known.push((defender.hex, situation, start..self.attacks.len()));
    }
}
