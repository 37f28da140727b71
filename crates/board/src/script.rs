//! Events that run during a fight and change units. They are noted, never run.

use crate::Note;
use crate::filter::{UnitFilter, WeaponFilter};
use crate::scene::{Placed, Scene};
use skirmish_wml::Node;

const MOMENTS: [&str; 6] =
    ["attack", "attack_end", "attacker_hits", "attacker_misses", "defender_hits", "defender_misses"];
const CHANGES: [&str; 8] =
    ["harm_unit", "heal_unit", "modify_unit", "unstore_unit", "object", "kill", "transform_unit", "petrify"];

pub(crate) struct Script {
    pub note: Note,
    /// For the attacker, then the defender.
    filters: [(Option<UnitFilter>, Option<WeaponFilter>); 2],
}

impl Script {
    pub fn read(event: &Node) -> Option<Self> {
        let moment = event.list("name").find(|name| MOMENTS.contains(&&name.replace(' ', "_")[..]))?;
        let side =
            |(unit, weapon)| (event.child(unit).map(UnitFilter::read), event.child(weapon).map(WeaponFilter::read));
        event.any(&|node| CHANGES.contains(&&*node.tag)).then(|| Self {
            note: Note::Event(moment.replace('_', " ")),
            filters: [("filter", "filter_attack"), ("filter_second", "filter_second_attack")].map(side),
        })
    }

    pub fn may_run<'a>(&self, scene: Scene<'a>, fighters: [Placed<'a>; 2]) -> bool {
        self.filters.iter().zip(fighters).all(|((unit, weapon), fighter)| {
            let arms = &fighter.piece.weapons;
            weapon.as_ref().is_none_or(|filter| arms.iter().any(|arm| filter.passes(scene.world, arm) != Ok(false)))
                && unit.as_ref().is_none_or(|filter| filter.passes(scene, fighter, None) != Ok(false))
        })
    }
}
