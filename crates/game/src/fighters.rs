//! A board's units and fights as requests for the calculator.

use crate::{Hex, MapUnit, Placed, Problem, View};
use skirmish_combat::spec::WeaponChoice;
use skirmish_combat::{Fight, FighterSpec, Job, Setting, fight};
use skirmish_rules::{
    GrantedRule, Id, Layer, LayerBuilder, MAX_POINTS, Note, Notes, Operand, Profile, Rule, Ruleset, UnitType,
};
use std::sync::Arc;

/// One fight never gives enough XP for more changes of type than this.
const PROMOTIONS: usize = 3;

/// Units of a board, in the form that the calculator takes.
///
/// The specs name unit types of `layer`, which goes over the core. Those types hold the units' notes, and their XP
/// already includes the scenario's modifier.
pub struct Fighters {
    pub specs: Vec<FighterSpec>,
    pub layer: Layer,
    pub setting: Setting,
}

impl Fighters {
    /// Works out the first fighter's attack on the second, with the full odds and their working.
    pub fn fight(&self, core: &Ruleset) -> Option<Job<Fight>> {
        Some(fight(&core.with(self.layer.clone()), [self.specs.first()?, self.specs.get(1)?], &self.setting))
    }
}

/// Turns a granted rule into one that needs no map. Its amounts become numbers, and the conditions that it has already
/// met are dropped.
fn without_conditions(GrantedRule { rule, amounts, apply_to, .. }: &GrantedRule) -> Arc<Rule> {
    let number = |&(operation, _): &(_, Operand)| Some((operation, Operand::Number(amounts.get(operation)?)));
    let (operations, apply_to) = (rule.operations.iter().filter_map(number).collect(), *apply_to);
    let (affects, works_if, fighters) = Default::default();
    Rule { operations, apply_to, affects, works_if, fighters, ..Rule::clone(rule) }.into()
}

/// A copy of a profile whose specials and abilities are those that it is granted in one fight.
fn with_granted_rules(profile: &Profile, granted: &[GrantedRule]) -> Profile {
    let mut profile = profile.clone();
    let of_weapon = |weapon| granted.iter().filter(move |own| own.weapon == weapon).map(without_conditions);
    profile.abilities = of_weapon(None).collect();
    for (index, weapon) in profile.weapons.iter_mut().enumerate() {
        weapon.specials.retain(|rule| rule.is_plain());
        weapon.specials.extend(of_weapon(Some(index)));
    }
    profile
}

impl View {
    /// Converts units of the board or the recall list, each with its own rules and its defense where it stands.
    pub fn fighters(&self, units: &[&MapUnit], core: &Ruleset) -> Fighters {
        let mut builder = LayerBuilder::over(core);
        let mut add = |unit: &&MapUnit| {
            let needs_board =
                unit.all_rules().filter(|rule| rule.needs_board()).map(|rule| Note::NeedsMap(rule.label().to_owned()));
            self.add_fighter(&mut builder, Placed::in_place(unit), &unit.profile, needs_board.collect())
        };
        Fighters {
            specs: units.iter().map(&mut add).collect(),
            layer: builder.layer,
            setting: self.setting(self.time(None).light),
        }
    }

    /// Converts an attack with all that the map adds to it, so that the odds are exactly those of [`View::attacks`].
    pub fn fight(
        &self,
        [from, via, target]: [Hex; 3],
        weapon: Option<usize>,
        core: &Ruleset,
    ) -> Result<Fighters, Problem> {
        self.budget.renew();
        let unit = |hex| self.index_at(hex).map(|index| &self.units[index]).ok_or(Problem::NoSuchAttack);
        let fighters = [Placed { unit: unit(from)?, hex: via }, Placed::in_place(unit(target)?)];
        if !self.map().is_in_play(via) || via.distance(target) != 1 || from == target {
            return Err(Problem::NoSuchAttack);
        }
        let (situation, mut builder, mut specs) = (self.situation(fighters), LayerBuilder::over(core), Vec::new());
        for (side, fighter) in fighters.into_iter().enumerate() {
            let spec = self.add_fighter(
                &mut builder,
                fighter,
                &with_granted_rules(fighter.unit, &situation.granted_rules[side]),
                situation.notes.clone(),
            );
            let weapon = weapon.filter(|_| side == 0).map(WeaponChoice::Index);
            specs.push(FighterSpec { weapon, defense: Some(situation.defenses[side] as i32), ..spec });
        }
        Ok(Fighters { specs, layer: builder.layer, setting: self.setting(situation.light) })
    }

    /// A unit's notes together with the position's, since the calculator has nowhere else to show those.
    fn notes_off_the_board(&self, unit: &MapUnit) -> Notes {
        let raised = (unit.now.hp > unit.max_hp).then(|| Note::AboveMaximum(unit.type_name().to_owned()));
        self.notes_on(unit).into_iter().chain(self.scenario.notes.iter().cloned()).chain(raised).collect()
    }

    fn setting(&self, light: i32) -> Setting {
        Setting { light: Some(light.clamp(-100, 100)), reduced_rng: self.scenario.reduced_rng, ..Setting::default() }
    }

    /// Adds a type with the numbers of `profile`, and one for each type that the unit would advance to. They hold the
    /// unit's notes, and `more_notes`.
    fn add_fighter(
        &self,
        builder: &mut LayerBuilder,
        Placed { unit, hex }: Placed,
        profile: &Profile,
        more_notes: Notes,
    ) -> FighterSpec {
        let later: Vec<_> = unit.promotions().take(PROMOTIONS).collect();
        let (notes, mut next) = (Vec::from_iter(&self.notes_off_the_board(unit) | &more_notes), None::<Id>);
        for (stage, least_hp) in later.into_iter().rev().map(|stage| (&**stage, 0)).chain([(profile, unit.now.hp)]) {
            let kind = builder.type_with_numbers_of(stage);
            let id = Id::from(format!("{} #{}", kind.id, builder.layer.units.len() + 1));
            let advances_to = Vec::from_iter(next.replace(id.clone()));
            builder
                .layer
                .units
                .push(UnitType { id, advances_to, hp: kind.hp.max(least_hp), notes: notes.clone(), ..kind }.into());
        }
        let mut terrain = self.ground(hex).map(|ground| ground.kinds()).unwrap_or_default();
        terrain.retain(|id| builder.below.terrains.iter().any(|known| known.id == *id));
        FighterSpec {
            unit: next,
            name: Some(unit.identity.name.clone()).filter(|name| !name.is_empty()),
            hp: Some(unit.now.hp as i32),
            xp: Some(unit.now.xp.min(unit.xp_needed()).min(MAX_POINTS) as i32),
            slowed: unit.now.slowed,
            poisoned: unit.now.poisoned,
            terrain,
            defense: self.defense(unit, hex).map(|defense| defense as i32),
            ..FighterSpec::default()
        }
    }
}
