//! Events that run during a fight and may change its units. Skirmish never runs them, and only warns of them.

use crate::{Placed, Scene};
use skirmish_combat::Role;
use skirmish_rules::{
    Filter, Note, PlaceTest, RuleNames, Status, UnitFilter, UnitTest, WeaponFilter, WeaponInUse, abilities_reaching,
};

/// What an event asks of one of its two units.
#[derive(Clone, Default)]
pub struct EventFilter {
    pub unit: UnitFilter,
    pub weapon: Option<WeaponFilter>,
}

#[derive(Clone)]
pub struct FightEvent {
    /// The game's name for the moment at which it runs, such as `last breath`.
    pub moment: String,
    /// Whether the event's first unit is always the attacker. Otherwise it may be either fighter.
    pub is_of_attacker: bool,
    /// The filters for the event's first unit and for its second.
    pub filters: [EventFilter; 2],
    /// Whether it concerns all units in sight alike. Its note then goes on the position, and not on each attack.
    pub is_general: bool,
}

impl EventFilter {
    /// Whether a fighter may pass this filter with any of its weapons. A test that cannot be worked out passes.
    fn may_pass<'a>(&self, scene: Scene<'a>, fighter: Placed<'a>, unit_filter: &UnitFilter) -> bool {
        let has_weapon = |filter: &WeaponFilter| {
            fighter.unit.weapons.iter().enumerate().any(|(index, weapon)| {
                let has_active_special = &|names: &RuleNames| {
                    weapon.specials.iter().any(|rule| names.fit(rule))
                        || !abilities_reaching(scene, fighter, |rule| names.fit(rule)).is_empty()
                };
                filter.passes(weapon, Some(WeaponInUse { index, given_types: &|| [None; 2], has_active_special }))
                    != Ok(false)
            })
        };
        self.weapon.as_ref().is_none_or(has_weapon) && unit_filter.passes(scene, fighter, None) != Ok(false)
    }

    /// Whether the filter asks where a unit stands or what state it is in, so that its answer can change in a turn.
    fn can_change_in_a_turn(&self) -> bool {
        self.unit.has_test(|test| match test {
            UnitTest::Place(test) => !matches!(test, PlaceTest::Side(_) | PlaceTest::EnemyOf(_) | PlaceTest::AllyOf(_)),
            UnitTest::Status(status) => status.is_temporary() || *status == Status::Stunned,
            _ => matches!(test, UnitTest::Formula(_) | UnitTest::ActiveAbility(_)),
        })
    }
}

impl FightEvent {
    pub fn note(&self) -> Note {
        Note::Event(self.moment.clone())
    }

    /// Whether it runs only after the last strike.
    pub fn runs_after_strikes(&self) -> bool {
        self.moment == "attack end"
    }

    /// Whether its filters rule out no unit of a scene, except by its side.
    pub(crate) fn concerns_all(&self, scene: Scene) -> bool {
        self.filters.iter().all(|filter| {
            let mut any_side = filter.unit.clone();
            if let Filter::All(parts) = &mut any_side {
                parts.retain(|part| !matches!(part, Filter::Is(UnitTest::Place(PlaceTest::Side(_)))));
            }
            scene.view.units.iter().all(|unit| filter.may_pass(scene, Placed::in_place(unit), &any_side))
        })
    }

    pub(crate) fn may_run<'a>(&self, scene: Scene<'a>, fighters: [Placed<'a>; 2]) -> bool {
        let runs_with = |first: Role| {
            self.filters
                .iter()
                .zip([first, first.other()])
                .all(|(filter, role)| filter.may_pass(scene, fighters[role], &filter.unit))
        };
        runs_with(Role::Attacker) || !self.is_of_attacker && runs_with(Role::Defender)
    }

    /// The indices of a few units such that every fight that can fire the event involves one of them, wherever they
    /// move.
    pub(crate) fn concerned_units(&self, scene: Scene) -> Vec<usize> {
        let (units, anybody) = (&scene.view.units, UnitFilter::default());
        let [firsts, seconds] = self.filters.each_ref().map(|filter| {
            let unit_filter = if filter.can_change_in_a_turn() { &anybody } else { &filter.unit };
            (0..units.len())
                .filter(|&index| filter.may_pass(scene, Placed::in_place(&units[index]), unit_filter))
                .collect::<Vec<_>>()
        });
        std::cmp::min_by_key(firsts, seconds, Vec::len)
    }
}
