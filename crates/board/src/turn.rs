//! What the game does between two sides' turns, when nobody moves.

use crate::filter::{Names, Unsupported};
use crate::scene::{Offer, Placed, Scene, worked_out};
use crate::{Board, Notes, Piece};
use skirmish_combat::composite;
use skirmish_combat::rules::Quantity;

const REST_HEALING: i32 = 2;
const POISON_DAMAGE: i32 = 8;

/// What the start of one side's turn does to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Care {
    /// The change in its HP if it is not poisoned, and if it is.
    pub gains: [i32; 2],
    pub cures: bool,
}

impl Care {
    /// Its HP afterwards, and whether it is poisoned.
    pub fn apply(self, [hp, max_hp]: [i32; 2], is_poisoned: bool) -> (i32, bool) {
        ((hp + self.gains[usize::from(is_poisoned)]).min(max_hp.max(hp)).max(1), is_poisoned && !self.cures)
    }
}

fn amount<'a>(scene: Scene<'a>, patient: Placed<'a>, offers: &[&Offer<'a>], notes: &mut Notes) -> i32 {
    let mut rules = Vec::new();
    for offer in offers {
        let names = Names::of_unit(scene, offer.owner).with("other", Some(patient)).with("student", Some(patient));
        for (rule, formula) in &offer.power.rules {
            match worked_out(rule, formula.as_ref(), &names) {
                Ok(rule) => rules.push(rule),
                Err(part) => drop(notes.insert(offer.power.note(part))),
            }
        }
    }
    composite(&rules).clamp(-10_000, 10_000)
}

fn care(scene: Scene, piece: &Piece, side: usize, notes: &mut Notes) -> Care {
    if piece.is_petrified || piece.is("unhealable") {
        return Care::default();
    }
    let (patient, is_its_turn) = (Placed::at_home(piece), piece.side == side);
    let mut offers = scene.offers(patient, |power| matches!(power.changes, Quantity::Healing | Quantity::Regeneration));
    offers.retain(|offer| {
        offer.applies.clone().map_err(|part: Unsupported| notes.insert(offer.power.note(part))).is_ok()
    });
    let of = |quantity| offers.iter().filter(move |offer| offer.power.changes == quantity);
    let own: Vec<_> = of(Quantity::Regeneration).filter(|_| is_its_turn).collect();
    let given: Vec<_> = of(Quantity::Healing).filter(|offer| offer.owner.piece.side == side).collect();
    let ground = scene.world.map.ground(piece.hex).filter(|_| is_its_turn).map_or(0, |ground| ground.heals);
    let amounts = [0, ground, amount(scene, patient, &own, notes), amount(scene, patient, &given, notes)];
    let healing = amounts.into_iter().fold(0, i32::max) + amounts.into_iter().fold(0, i32::min);

    let cures = ground != 0 || own.iter().chain(&given).any(|offer| offer.power.node.text("poison") == "cured");
    // A healer of an allied side holds poison off on the patient's turn, and cures it on its own.
    let friendly = of(Quantity::Healing).filter(|offer| !scene.world.are_enemies(offer.owner.piece.side, side));
    let mut treatments = friendly.chain(own.iter().copied()).map(|offer| offer.power.node.text("poison"));
    let suffers = is_its_turn && !cures && !treatments.any(|word| word == "slowed" || word == "cured");
    let rest = if is_its_turn && (piece.is_resting || piece.is_healthy) { REST_HEALING } else { 0 };
    Care { gains: [rest + healing, rest - if suffers { POISON_DAMAGE } else { 0 }], cures }
}

impl Board {
    /// The sides whose turns begin after the present one, and before the next turn of `side` or the end of the game.
    pub(crate) fn sides_before(&self, side: usize) -> impl Iterator<Item = usize> {
        let (next_turn, this_turn) = self.world.sides.split_at(self.world.playing);
        let later = this_turn.iter().chain(next_turn.iter().filter(|_| !self.world.is_last_turn()));
        later.take_while(move |own| own.number != side).filter(|own| !own.is_idle).map(|own| own.number)
    }

    /// Ends one side's turn and begins another's, for the same viewer. Gives the care that each unit had.
    pub(crate) fn pass(&mut self, ended: usize, begun: usize) -> Vec<Care> {
        let Self { world, pieces, .. } = self;
        if begun < ended {
            world.turn += 1;
            world.schedule.turns_passed += 1;
        }
        for piece in pieces.iter_mut().filter(|piece| !piece.is_petrified) {
            if piece.side == ended {
                piece.expire("turn end", world);
                piece.is_resting &= piece.moves == piece.max_moves || piece.is("not_moved");
                ["slowed", "stunned", "not_moved"].into_iter().for_each(|status| piece.set_status(status, false));
            } else if piece.side == begun && world.turn > 1 {
                piece.expire("turn", world);
                (piece.moves, piece.attacks_left) = (piece.max_moves, piece.max_attacks);
            }
        }
        let tend = |piece| {
            let mut notes = Notes::new();
            (care(self.scene(), piece, begun, &mut notes), notes)
        };
        let (cares, notes): (Vec<_>, Vec<_>) = self.pieces.iter().map(tend).unzip();
        for ((piece, care), notes) in self.pieces.iter_mut().zip(&cares).zip(notes) {
            let (hp, is_poisoned) = care.apply([piece.hp, piece.max_hp], piece.is("poisoned"));
            piece.hp = hp;
            piece.set_status("poisoned", is_poisoned);
            piece.notes.extend(notes);
        }
        self.reaches.fill_with(Default::default);
        cares
    }
}
