//! What the start of a side's turn does to a unit's wounds.

use crate::arithmetic::{Active, combine};
use crate::{
    Condition, Notes, PoisonTreatment, Quantity, Relation, Status, Surroundings, Unsupported, abilities_reaching,
};

const REST_HEALING: i32 = 2;
pub const POISON_DAMAGE: i32 = 8;

/// The healing or harm that one unit gets as a side's turn starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurnStartHealing {
    /// The change in the unit's HP if it is not poisoned.
    pub healthy: i32,
    /// The change in the unit's HP if it is poisoned.
    pub poisoned: i32,
    pub cures: bool,
}

impl TurnStartHealing {
    /// Works out one unit's healing.
    ///
    /// `to_mover` tells how a unit's side stands to the side whose turn starts. `from_ground` is what the patient's
    /// terrain heals. What cannot be worked out is left out, and goes into `notes`.
    pub fn of<'a, S: Surroundings<'a>>(
        around: S,
        patient: S::Unit,
        to_mover: impl Fn(S::Unit) -> Relation,
        from_ground: i32,
        has_rested: bool,
        notes: &mut Notes,
    ) -> Self {
        let (unit, is_its_turn) = (S::unit(patient), to_mover(patient) == Relation::SameSide);
        if unit.now.petrified || unit.is(&Status::Unhealable) {
            return Self::default();
        }
        let (mut own, mut given, mut holds_off) = (Vec::new(), Vec::new(), false);
        for ability in abilities_reaching(around, patient, |rule| {
            matches!(rule.changes, Quantity::Healing | Quantity::Regeneration)
        }) {
            let active = match ability.on(around, patient) {
                Ok(active) => active,
                Err(Unsupported(part)) => {
                    notes.insert(ability.rule.note_on(part));
                    continue;
                }
            };
            let (is_healer, relation) = (ability.rule.changes == Quantity::Healing, to_mover(ability.owner));
            // A healer of an allied side holds poison off on the patient's turn, and heals and cures on its own.
            holds_off |= ability.rule.poison.is_some() && !(is_healer && relation == Relation::Enemies);
            match is_healer {
                true => given.extend((relation == Relation::SameSide).then_some(active)),
                false => own.extend(is_its_turn.then_some(active)),
            }
        }
        let from_ground = if is_its_turn { from_ground } else { 0 };
        let amounts = [from_ground, combine(&own, 0), combine(&given, 0)].map(|amount| amount.clamp(-10_000, 10_000));
        // Only the best healing and the worst harm count.
        let healing = amounts.into_iter().fold(0, i32::max) + amounts.into_iter().fold(0, i32::min);
        let cures = from_ground != 0
            || own.iter().chain(&given).any(|own: &Active| own.rule.poison == Some(PoisonTreatment::Cures));
        let rest = if is_its_turn && (has_rested || unit.is(&Status::Healthy)) { REST_HEALING } else { 0 };
        let harm = if is_its_turn && !cures && !holds_off { POISON_DAMAGE } else { 0 };
        Self { healthy: rest + healing, poisoned: rest - harm, cures }
    }

    /// The unit's condition afterwards. Poison never kills, and healing takes away no HP that lie above the maximum.
    #[must_use]
    pub fn apply(self, now: Condition) -> Condition {
        let hp = now.hp.saturating_add_signed(if now.poisoned { self.poisoned } else { self.healthy });
        Condition { hp: hp.min(now.max_hp.max(now.hp)).max(1), poisoned: now.poisoned && !self.cures, ..now }
    }
}
