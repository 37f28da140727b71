//! A fighter's surroundings in the calculator, where switches stand for the units around it.

use super::Combatant;
use crate::rules::{Answer, GrantedRule, Notes, PlaceTest, Profile, Quantity, Relation, Reward, Rule, Ruleset};
use crate::rules::{Surroundings, TurnStartHealing, Unit, UnitRef, Unsupported, unsupported};
use crate::spec::{FighterSpec, Healer};
use skirmish_odds::Role;
use std::sync::Arc;

/// A unit of the fighter's side for each switch that is on, with the ability that the switch stands for.
pub(super) fn bystanders(spec: &FighterSpec, rules: &Ruleset) -> Vec<Unit> {
    let switches = [
        ("leadership", spec.leader_level.is_some() && spec.leadership.is_none()),
        ("illuminates", spec.illuminated),
        ("heals4", spec.healer == Healer::Four),
        ("heals8", matches!(spec.healer, Healer::Eight | Healer::Cures)),
        ("cures", spec.healer == Healer::Cures),
    ];
    let bystander = |(name, _): (&str, bool)| {
        let mut profile = Profile::blank(Arc::default(), rules, 100);
        profile.level = spec.leader_level.unwrap_or(0) as u32;
        profile.abilities.push(rules.ability(&name.into())?.clone());
        Some(profile.into())
    };
    switches.into_iter().filter(|&(_, is_on)| is_on).filter_map(bystander).collect()
}

/// The rules that a switch gives a fighter outright.
pub(super) fn switched_on(spec: &FighterSpec, rules: &Ruleset) -> Vec<GrantedRule> {
    let diversion = spec.diverted.then(|| rules.ability(&"diversion".into()).cloned()).flatten();
    let leadership = spec.leadership.map(|percent| Rule::setting("", Quantity::Leadership, percent).into());
    diversion.into_iter().chain(leadership).map(GrantedRule::from).collect()
}

/// The surroundings that the calculator's form describes: one fighter or two that face each other, and the bystanders
/// that its switches stand for.
#[derive(Clone, Copy)]
pub(crate) struct Form<'a, 'b> {
    sides: &'b [Combatant<'a>],
    /// Whether a filter is already asking if an ability is active. A second such question inside it is refused.
    is_asking: bool,
}

/// A fighter, or one of its bystanders.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FormUnit<'a> {
    unit: UnitRef<'a>,
    side: usize,
    is_bystander: bool,
}

impl<'a, 'b> Form<'a, 'b> {
    pub fn new(sides: &'b [Combatant<'a>]) -> Self {
        Self { sides, is_asking: false }
    }

    pub fn fighter(self, role: Role) -> FormUnit<'a> {
        FormUnit { unit: self.sides[role as usize].unit(), side: role as usize, is_bystander: false }
    }

    /// The units on and beside a fighter's hex.
    pub fn near(self, role: Role) -> impl Iterator<Item = FormUnit<'a>> {
        [self.fighter(role)].into_iter().chain(self.neighbours(self.fighter(role)).map(|(_, form_unit)| form_unit))
    }
}

impl<'a> Surroundings<'a> for Form<'a, '_> {
    type Unit = FormUnit<'a>;
    type Hex = ();

    fn unit(form_unit: FormUnit<'a>) -> UnitRef<'a> {
        form_unit.unit
    }

    fn relation(self, one: FormUnit, other: FormUnit) -> Relation {
        if one.side == other.side { Relation::SameSide } else { Relation::Enemies }
    }

    fn neighbours(
        self,
        FormUnit { side, is_bystander, .. }: FormUnit<'a>,
    ) -> impl Iterator<Item = (Option<usize>, FormUnit<'a>)> {
        let bystanders = self.sides[side].fighter.bystanders.iter().flatten();
        let opponent =
            self.sides.get(1 - side).map(|own| FormUnit { unit: own.unit(), side: 1 - side, is_bystander: false });
        let all =
            bystanders.map(move |own| FormUnit { unit: own.borrowed(), side, is_bystander: true }).chain(opponent);
        all.filter(move |_| !is_bystander).map(|form_unit| (None, form_unit))
    }

    fn answer(self, test: &PlaceTest, _: FormUnit<'a>, other: Option<FormUnit<'a>>) -> Answer {
        match (test, other) {
            (PlaceTest::Flanked, Some(other)) => Ok(self.sides[other.side].fighter.spec.flanking),
            _ => unsupported("filter"),
        }
    }

    fn asking_about_abilities(self) -> Result<Self, Unsupported> {
        if self.is_asking { unsupported("ability_id_active") } else { Ok(Self { is_asking: true, ..self }) }
    }
}

impl Combatant<'_> {
    /// The fighter once its side's turn has started, with an enemy beside it. It hatches if it is an egg, and is then
    /// healed or poisoned.
    #[must_use]
    pub fn begin_turn(self, has_rested: bool) -> Self {
        if !self.now.can_fight() {
            return self;
        }
        let alone = [self.hatched()];
        let (form, from_ground) =
            (Form::new(&alone), self.fighter.ground().map(|terrain| terrain.heals).max().unwrap_or(0));
        let patient = form.fighter(Role::Attacker);
        let healing = TurnStartHealing::of(
            form,
            patient,
            |_| Relation::SameSide,
            from_ground as i32,
            has_rested,
            &mut Notes::new(),
        );
        Self { now: healing.apply(alone[0].now), ..alone[0] }
    }

    pub fn can_hatch(&self) -> bool {
        self.profile.kind.as_ref().is_some_and(|kind| kind.hatching_xp.is_some())
    }

    fn hatched(mut self) -> Self {
        let Some(xp) = self.profile.kind.as_ref().and_then(|kind| kind.hatching_xp) else { return self };
        self.now.xp = 0;
        self.fighter.at(Reward::of_xp(self.unit(), xp, false).apply(self.now))
    }
}
