//! Events that run during a fight and change units. They are noted, never run.

use crate::Note;
use crate::filter::{UnitFilter, WeaponFilter};
use crate::scene::{Placed, Scene};
use skirmish_combat::Role;
use skirmish_wml::Node;

const MOMENTS: [&str; 6] =
    ["attack", "attack_end", "attacker_hits", "attacker_misses", "defender_hits", "defender_misses"];
const CHANGES: [&str; 8] =
    ["harm_unit", "heal_unit", "modify_unit", "unstore_unit", "object", "kill", "transform_unit", "petrify"];

pub(crate) struct Script {
    pub note: Note,
    /// Whether a filter asks where a unit stands, or what state it is in.
    is_fickle: bool,
    /// For the attacker, then the defender.
    filters: [(Option<UnitFilter>, Option<WeaponFilter>); 2],
}

fn is_fickle(filter: &Node) -> bool {
    ["filter_location", "filter_adjacent", "filter_wml"].contains(&&*filter.tag)
        || ["x", "y", "formula", "status", "defense", "movement_cost", "ability_id_active"]
            .iter()
            .any(|key| filter.get(key).is_some())
}

impl Script {
    pub fn read(event: &Node) -> Option<Self> {
        let moment = event.list("name").find(|name| MOMENTS.contains(&&name.replace(' ', "_")[..]))?;
        let side =
            |(unit, weapon)| (event.child(unit).map(UnitFilter::read), event.child(weapon).map(WeaponFilter::read));
        event.any(&|node| CHANGES.contains(&&*node.tag)).then(|| Self {
            note: Note::Event(moment.replace('_', " ")),
            is_fickle: event.all("filter").chain(event.all("filter_second")).any(|filter| filter.any(&is_fickle)),
            filters: [("filter", "filter_attack"), ("filter_second", "filter_second_attack")].map(side),
        })
    }

    pub fn may_run<'a>(&self, scene: Scene<'a>, fighters: [Placed<'a>; 2]) -> bool {
        Role::BOTH.into_iter().all(|role| self.may_take(scene, fighters[role], role, true))
    }

    /// Some units, of which one takes part in any fight that it may run in, wherever they go.
    pub fn concerns(&self, scene: Scene) -> Vec<usize> {
        let [attackers, defenders] = Role::BOTH.map(|role| {
            let may_take =
                |&index: &usize| self.may_take(scene, Placed::at_home(&scene.pieces[index]), role, !self.is_fickle);
            (0..scene.pieces.len()).filter(may_take).collect::<Vec<_>>()
        });
        std::cmp::min_by_key(attackers, defenders, Vec::len)
    }

    fn may_take<'a>(&self, scene: Scene<'a>, fighter: Placed<'a>, role: Role, tests_unit: bool) -> bool {
        let ((unit, weapon), arms) = (&self.filters[role], &fighter.piece.weapons);
        weapon.as_ref().is_none_or(|filter| arms.iter().any(|arm| filter.passes(scene.world, arm) != Ok(false)))
            && unit.as_ref().is_none_or(|filter| !tests_unit || filter.passes(scene, fighter, None) != Ok(false))
    }
}
