use crate::gifts::Situation;
use crate::layer::bare_unit;
use crate::scene::Placed;
use crate::{Board, Hex, Note, Notes, Piece, Problem};
use rustc_hash::FxHashMap;
use skirmish_combat::{Glance, Glancer, Unit};
use std::ops::Range;
use std::rc::Rc;

const WORK_PER_ATTACK: usize = 100;

#[derive(Clone, Debug)]
pub struct Attack {
    pub from: Hex,
    /// Where the attacker stands to make it.
    pub via: Hex,
    pub target: Hex,
    /// The attacker, then the defender.
    pub sides: [Glance; 2],
    pub notes: Rc<Notes>,
}

struct Listing<'a> {
    board: &'a Board,
    glancer: Glancer,
    units: FxHashMap<usize, Option<Box<Unit>>>,
    /// For the present attacker: each target and situation so far, with the attacks that it gave.
    known: Vec<(usize, Situation, Range<usize>)>,
    attacks: Vec<Attack>,
}

impl Board {
    /// Every attack that the side to move can still make: one for each unit, hex, enemy and weapon.
    pub fn attacks(&self) -> Result<Vec<Attack>, Problem> {
        self.world.budget.renew();
        let (units, known, attacks) = Default::default();
        let mut listing = Listing { board: self, glancer: Glancer::new(self.reduced_rng), units, known, attacks };
        let own = self.pieces.iter().enumerate().filter(|(_, piece)| piece.side == self.world.playing);
        for (attacker, piece) in own.filter(|(_, piece)| piece.attacks_left > 0) {
            let is_target = |&index: &usize| self.is_target_of(piece, &self.pieces[index]);
            listing.known.clear();
            for &via in &self.reach(attacker).hexes {
                for target in via.neighbours().into_iter().filter_map(|hex| self.index_at(hex)).filter(is_target) {
                    let work = WORK_PER_ATTACK * (1 + piece.weapons.len()) + listing.known.len();
                    self.world.spend(work).map_err(|_| Problem::TooManyAttacks)?;
                    listing.add([attacker, target], via).ok_or(Problem::NoSuchAttack)?;
                }
            }
        }
        Ok(listing.attacks)
    }

    pub(crate) fn is_target_of(&self, attacker: &Piece, other: &Piece) -> bool {
        self.world.are_enemies(attacker.side, other.side) && !other.is_petrified
    }
}

impl Listing<'_> {
    fn add(&mut self, indices: [usize; 2], via: Hex) -> Option<()> {
        let [attacker, defender] = indices.map(|index| &self.board.pieces[index]);
        let situation = self.board.situation([Placed { piece: attacker, hex: via }, Placed::at_home(defender)]);
        let start = self.attacks.len();
        if let Some((.., same)) = self.known.iter().find(|(target, old, _)| *target == indices[1] && *old == situation)
        {
            self.attacks.extend_from_within(same.clone());
            self.attacks[start..].iter_mut().for_each(|attack| attack.via = via);
            return Some(());
        }
        for (side, index) in indices.into_iter().enumerate() {
            let unit = self.units.entry(index).or_insert_with(|| bare_unit(&self.board.pieces[index]).map(Box::new));
            unit.as_mut()?.stand(situation.defenses[side], &situation.gifts[side]);
        }
        let units = [self.units[&indices[0]].as_deref()?, self.units[&indices[1]].as_deref()?];
        let rules =
            situation.gifts.iter().map(Vec::len).sum::<usize>() + attacker.powers().chain(defender.powers()).count();
        self.board
            .world
            .budget
            .spend((rules * rules).saturating_mul(attacker.weapons.len() * defender.weapons.len()) / 8);
        let mut notes =
            Rc::new(attacker.notes.iter().chain(&defender.notes).chain(&situation.notes).cloned().collect::<Notes>());
        for sides in
            (0..attacker.weapons.len()).filter_map(|weapon| self.glancer.attack(units, weapon, situation.light))
        {
            if sides[0].dies.is_none() {
                Rc::make_mut(&mut notes).insert(Note::TooMuchWork);
            }
            self.attacks.push(Attack { from: attacker.hex, via, target: defender.hex, sides, notes: notes.clone() });
        }
        self.known.push((indices[1], situation, start..self.attacks.len()));
        Some(())
    }
}
