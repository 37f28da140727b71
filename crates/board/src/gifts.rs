//! Settles all that the map decides about a fight, and leaves rules that the evaluator can take without one.

use crate::filter::{Names, Unsupported, both};
use crate::power::is_special;
use crate::scene::{Offer, Placed, Scene, worked_out};
use crate::{Board, Note, Notes, Piece, Power};
use skirmish_combat::rules::{Alignment, Filter, Operation, Quantity, Rule, Target, Whose};
use skirmish_combat::{Role, Unit};
use std::sync::Arc;

#[derive(Default, PartialEq)]
pub(crate) struct Situation {
    pub light: i32,
    pub defenses: [u32; 2],
    /// Every rule of each fighter but its plain specials.
    pub gifts: [Vec<Arc<Rule>>; 2],
    /// Besides the fighters' own.
    pub notes: Notes,
    asking_rules: usize,
}

/// Of the rules in one fight that ask whether others are at work. The evaluator follows no more.
const MAX_ASKING_RULES: usize = 8;

fn setting(name: &str, changes: Quantity, amount: i32) -> Arc<Rule> {
    Rule { name: name.into(), changes, operation: Some(Operation::Set), amount: amount.into(), ..Rule::default() }
        .into()
}

/// The game ignores `[disable]` as an ability.
fn is_given(power: &Power) -> bool {
    use Quantity::{Disable, Hiding, Light, Skirmisher, Teleport};
    !matches!(power.changes, Disable | Hiding | Light | Skirmisher | Teleport)
}

/// Whether it can change a blow of the unit in this role.
fn bears_on_blows(power: &Power, role: Role) -> bool {
    use Quantity::{Feeding, Healing, Nothing, Regeneration};
    !matches!(power.changes, Feeding | Healing | Nothing | Regeneration)
        && power.rules.iter().any(|(rule, _)| rule.active_on.is_none_or(|own| own == role))
}

impl Piece {
    /// Whether it can change the blows of a neighbour by an ability of its own.
    pub(crate) fn has_aura(&self) -> bool {
        let reaches = |power: &Power| {
            !power.reaches.is_empty() && is_given(power) && Role::BOTH.iter().any(|&role| bears_on_blows(power, role))
        };
        self.may_shine || self.abilities.iter().any(|power| reaches(power))
    }
}

impl Board {
    /// With only the attacker moved.
    pub(crate) fn situation(&self, fighters: [Placed; 2]) -> Situation {
        let changes = [(fighters[0].piece.hex, None), (fighters[0].hex, Some(fighters[0].piece))];
        self.situation_in(self.scene().changed(&changes), fighters)
    }

    /// In a scene with a trace, only what bears on the blows is looked at.
    pub(crate) fn situation_in<'a>(&self, scene: Scene<'a>, fighters: [Placed<'a>; 2]) -> Situation {
        let mut situation = Situation::default();
        for role in Role::BOTH {
            situation.take_place(scene, fighters[role], role);
            let own = fighters[role];
            let counts = |power: &Power| scene.trace.is_none() || bears_on_blows(power, role);
            let abilities =
                scene.offers(own, |power| is_given(power) && counts(power)).into_iter().map(|offer| (offer, None));
            let specials = own.piece.weapons.iter().enumerate().flat_map(|(index, arm)| {
                // A special that does nothing itself may still be asked about by another.
                let matters = |power: &Power| counts(power) || power.changes == Quantity::Nothing;
                let conditional = arm.specials.iter().filter(move |power| !power.is_plain() && matters(power));
                conditional.map(move |power| (Offer { power, owner: own, applies: Ok(true) }, Some(index)))
            });
            for (offer, weapon) in abilities.chain(specials) {
                situation.notes.extend(offer.power.standing_note());
                situation
                    .notes
                    .extend(offer.power.is_unsteady.then(|| Note::ChangesMidFight(offer.power.label().to_owned())));
                if let Err(part) = situation.take(scene, fighters, role, &offer, weapon) {
                    situation.notes.insert(offer.power.note(part));
                }
            }
        }
        let scripts = self.scripts.iter().take_while(|_| scene.trace.is_none()).filter(|script| !script.is_general);
        let scripts = scripts.filter(|script| scene.spend(1).is_ok() && script.may_run(scene, fighters));
        situation.notes.extend(scripts.map(|script| script.note.clone()));
        situation
    }
}

impl Situation {
    /// Gives bare units all that the map adds to their fight.
    pub fn place(&self, units: [&mut Unit; 2]) {
        units.into_iter().zip(Role::BOTH).for_each(|(unit, role)| unit.stand(self.defenses[role], &self.gifts[role]));
    }

    fn take_place(&mut self, scene: Scene, Placed { piece, hex }: Placed, role: Role) {
        let (map, schedule) = (&scene.world.map, &scene.world.schedule);
        self.defenses[role] = map.ground(hex).map_or(0, |ground| ground.defense(&piece.movetype));
        let light = scene.light(hex).unwrap_or_else(|Unsupported(part)| {
            self.notes.insert(Note::Unsupported { rule: "illuminates".to_owned(), part });
            schedule.at(map, hex).light
        });
        if role == Role::Attacker {
            self.light = light.clamp(-100, 100);
        }
        if light != self.light {
            self.gifts[role].push(setting("light on its hex", Quantity::LocalLight, light));
        }
        if piece.alignment == Alignment::Liminal && !schedule.has_usual_peak() {
            self.gifts[role].push(setting("twilight bonus", Quantity::LiminalPeak, schedule.liminal_peak));
        }
        let unknown =
            hex.neighbours().into_iter().filter_map(|hex| scene.untraced_at(hex)).filter(|other| !other.piece.is_known);
        self.notes.extend(unknown.map(|other| Note::UnknownNeighbour(other.piece.kind_name.clone())));
    }

    fn take<'a>(
        &mut self,
        mut scene: Scene<'a>,
        fighters: [Placed<'a>; 2],
        holder: Role,
        offer: &Offer<'a>,
        weapon: Option<usize>,
    ) -> Result<(), Unsupported> {
        let power = offer.power;
        scene.spend(4)?;
        scene.fight = Some(fighters.map(|fighter| fighter.hex));
        let role_of = |whose| match whose {
            Whose::Own => holder,
            Whose::Opponent => holder.other(),
            Whose::Attacker => Role::Attacker,
            Whose::Defender => Role::Defender,
        };
        let mut applies = offer.applies.clone();
        for (role, filter) in power.fighters.iter().map(|(whose, filter)| (role_of(*whose), filter)) {
            applies = both(applies, || filter.passes(scene, fighters[role], Some(fighters[role.other()])));
        }
        if !both(applies, || {
            if is_special(power.changes) { scene.has_surroundings(power, fighters[holder]) } else { Ok(true) }
        })? {
            return Ok(());
        }
        self.asking_rules += usize::from(power.weapons.iter().any(|(_, filter)| filter.asks_what_is_active()));
        self.notes.extend((self.asking_rules > MAX_ASKING_RULES).then_some(Note::OutOfBounds));
        let mut when: Vec<_> = weapon.map(|index| (Whose::Own, Filter::Weapon(vec![index]))).into_iter().collect();
        for (whose, filter) in &power.weapons {
            when.push((*whose, filter.in_a_fight(Some(&fighters[role_of(*whose)].piece.weapons))?));
        }
        for (rule, formula) in &power.rules {
            if formula.is_none() {
                self.gifts[holder].push(if when.is_empty() {
                    rule.clone()
                } else {
                    Rule { when: when.clone(), ..Rule::clone(rule) }.into()
                });
                continue;
            }
            // A formula's `other` is the fighter whose number it changes.
            for role in Role::BOTH.into_iter().filter(|&role| rule.apply_to.includes(holder, role)) {
                let names = (Names::of_unit(scene, offer.owner).with("student", Some(fighters[holder])))
                    .with("other", Some(fighters[role]))
                    .with("attacker", Some(fighters[0]))
                    .with("defender", Some(fighters[1]));
                let rule = Arc::unwrap_or_clone(worked_out(rule, formula.as_ref(), &names)?);
                let apply_to = if role == holder { Target::Own } else { Target::Opponent };
                self.gifts[holder].push(Rule { apply_to, when: when.clone(), ..rule }.into());
            }
        }
        Ok(())
    }
}
