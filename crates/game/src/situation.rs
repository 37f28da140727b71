//! All that the map decides about one fight.

use crate::{MapUnit, Placed, Scene, View};
use skirmish_combat::{Fighter, Role};
use skirmish_rules::{Alignment, GrantedRule, Note, Notes, Quantity, Rule, Surroundings, USUAL_LIMINAL_BONUS};
use skirmish_rules::{Unit, Unsupported, granted_rules};
use std::sync::Arc;

#[derive(Default, PartialEq)]
pub struct Situation {
    /// The light on the attacker's hex.
    pub light: i32,
    pub defenses: [u32; 2],
    /// The specials and abilities that each fighter holds here, except those specials that have no conditions.
    pub granted_rules: [Vec<GrantedRule>; 2],
    /// What could not be modelled of the situation, besides the notes of the fighters themselves.
    pub notes: Notes,
}

/// Whether a rule is modelled, and can change a strike of the unit in this role.
fn affects_strikes(rule: &Rule, role: Role) -> bool {
    rule.unsupported.is_none() && rule.affects_strikes_of(role)
}

impl View {
    /// Whether a unit can change the strikes of a neighbour by an ability of its own.
    pub fn affects_neighbours(&self, unit: &MapUnit) -> bool {
        let reaches = |rule: &Rule| {
            !rule.affects.neighbours.is_empty() && Role::BOTH.iter().any(|&role| affects_strikes(rule, role))
        };
        self.may_illuminate(unit) || unit.abilities.iter().any(|rule| reaches(rule))
    }

    /// The situation of an attack for which only the attacker moves.
    pub fn situation(&self, fighters: [Placed; 2]) -> Situation {
        let changes = [(fighters[0].unit.hex, None), (fighters[0].hex, Some(fighters[0].unit))];
        self.scene().changed(&changes).situation(fighters)
    }
}

impl<'a> Scene<'a> {
    /// Works out the situation of a fight between an attacker and a defender. A scene with a trace looks only at what
    /// can change the strikes.
    pub fn situation(self, fighters: [Placed<'a>; 2]) -> Situation {
        let mut situation = Situation::default();
        let mut facing = self;
        facing.fight = Some(fighters.map(|fighter| fighter.hex));
        for role in Role::BOTH {
            situation.take_place(self, fighters[role], role);
            // A rule that does nothing itself still counts if another rule's filter can ask about it.
            let is_asked_about = |rule: &Rule| rule.changes == Quantity::Nothing && !rule.fighters.is_empty();
            let is_wanted = |rule: &Rule| self.trace.is_none() || affects_strikes(rule, role) || is_asked_about(rule);
            let granted = granted_rules(facing, fighters, role, is_wanted, &mut situation.notes);
            situation.granted_rules[role].extend(granted);
        }
        let events = self.view.scenario.events.iter().take_while(|_| self.trace.is_none());
        let events = events.filter(|event| !event.is_general && self.spend(1).is_ok() && event.may_run(self, fighters));
        situation.notes.extend(events.map(|event| event.note()));
        situation
    }
}

impl Situation {
    /// The attacker and the defender with the defense and the rules that they have in this situation.
    pub fn fighters(&self, units: [&Unit; 2]) -> [Fighter; 2] {
        Role::BOTH
            .map(|role| Fighter::on_board(units[role].clone(), self.defenses[role], self.granted_rules[role].clone()))
    }

    fn take_place(&mut self, scene: Scene, Placed { unit, hex }: Placed, role: Role) {
        let view = scene.view;
        self.defenses[role] = view.map().ground(hex).map_or(0, |ground| ground.defense(&unit.movetype));
        let light = scene.light(hex).unwrap_or_else(|Unsupported(part)| {
            self.notes.insert(Note::Unsupported { rule: "illuminates".to_owned(), part });
            view.time(Some(hex)).light
        });
        if role == Role::Attacker {
            self.light = light.clamp(-100, 100);
        }
        let mut set = |name, quantity, amount| {
            self.granted_rules[role].push(Arc::new(Rule::setting(name, quantity, amount)).into())
        };
        if light != self.light {
            set("light on its hex", Quantity::LocalLight, light);
        }
        let liminal_bonus = view.scenario.schedule.liminal_bonus;
        if unit.alignment == Alignment::Liminal && liminal_bonus != USUAL_LIMINAL_BONUS {
            set("twilight bonus", Quantity::LiminalPeak, liminal_bonus.clamp(-1000, 1000));
        }
        let unknown = hex
            .neighbours()
            .into_iter()
            .filter_map(|hex| scene.untraced_at(hex))
            .filter(|other| !other.unit.is_known());
        self.notes.extend(unknown.map(|other| Note::UnknownNeighbour(other.unit.type_name().to_owned())));
    }
}
