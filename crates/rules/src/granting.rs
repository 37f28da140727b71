//! Which abilities reach a unit, and which of them and of its specials are active in a fight.

use crate::arithmetic::{Active, Amounts};
use crate::{
    Answer, Names, Note, Notes, Operand, Operation, Quantity, Relation, Rule, Surroundings, Target, Unsupported,
};
use crate::{any, both, unsupported};
use skirmish_odds::Role;
use std::sync::Arc;

/// An ability that reaches a unit, from the unit itself or from a neighbour.
pub struct ReachingAbility<'a, Unit> {
    pub rule: &'a Arc<Rule>,
    pub owner: Unit,
    /// Whether its conditions hold. This is `Ok(true)`, or an error if they cannot be worked out.
    pub applies: Answer,
}

/// The wanted abilities that reach a unit: first its own, and then those of its neighbours.
pub fn abilities_reaching<'a, S: Surroundings<'a>>(
    around: S,
    unit: S::Unit,
    is_wanted: impl Fn(&Rule) -> bool,
) -> Vec<ReachingAbility<'a, S::Unit>> {
    let mut reaching = Vec::new();
    let mut add = |rule: &'a Arc<Rule>, owner, reaches: &dyn Fn(S) -> Answer| {
        let around = if rule.changes == Quantity::Light { around.unlit() } else { around };
        let applies = both(reaches(around), || rule.works_if.passes(around, owner, None));
        if applies != Ok(false) {
            around.count_ability();
            reaching.push(ReachingAbility { rule, owner, applies });
        }
    };
    for rule in S::unit(unit).profile.abilities.iter().filter(|rule| !rule.affects.spares_owner && is_wanted(rule)) {
        add(rule, unit, &|around| rule.affects.owner_if.passes(around, unit, None));
    }
    for (direction, owner) in around.neighbours(unit).filter(|&(_, owner)| !S::unit(owner).now.petrified) {
        let abilities = &S::unit(owner).profile.abilities;
        // If the work runs out here, the next filter fails and notes that.
        let _ = around.spend(abilities.len());
        for rule in abilities.iter().filter(|rule| !rule.affects.neighbours.is_empty() && is_wanted(rule)) {
            add(rule, owner, &|around| reaches(around, rule, [owner, unit], direction));
        }
    }
    reaching
}

/// Whether an ability reaches from its owner to a unit that sees the owner in this direction.
fn reaches<'a, S: Surroundings<'a>>(
    around: S,
    rule: &Rule,
    [owner, unit]: [S::Unit; 2],
    direction: Option<usize>,
) -> Answer {
    let affects_side = match around.relation(unit, owner) {
        Relation::SameSide => rule.affects.side,
        Relation::Allies => rule.affects.allies,
        Relation::Enemies => rule.affects.enemies,
    };
    any(rule.affects.neighbours.iter().filter(|_| affects_side).map(|reached| {
        let is_in_direction = match direction {
            Some(direction) => Ok(reached.directions.contains(&direction)),
            None if reached.directions.len() < 6 => unsupported("adjacent"),
            None => Ok(true),
        };
        both(is_in_direction, || reached.filter.passes(around, unit, Some(owner)))
    }))
}

/// A rule's amounts, with its formulas worked out.
fn amounts<'a, S: Surroundings<'a>>(rule: &Rule, names: &Names<'a, S>) -> Result<Amounts, Unsupported> {
    let mut amounts = Amounts::of(rule);
    for (operation, operand) in &rule.operations {
        let Operand::Formula(formula) = operand else { continue };
        let exact = names.value(formula)?.thousandths().map_or_else(|| unsupported("value"), Ok)? as f64 / 1000.0;
        let is_factor = matches!(operation, Operation::Multiply | Operation::Divide);
        amounts.set(*operation, if is_factor { exact } else { exact.trunc() }.clamp(-1e6, 1e6));
    }
    Ok(amounts)
}

impl<'a, Unit: Copy> ReachingAbility<'a, Unit> {
    /// The ability with its amounts worked out for a unit that is not in a fight.
    pub fn on<S: Surroundings<'a, Unit = Unit>>(&self, around: S, unit: Unit) -> Result<Active<'a>, Unsupported> {
        self.applies.clone()?;
        self.rule.unsupported.as_deref().map_or(Ok(()), unsupported)?;
        let names = Names::of_unit(around, self.owner).with("other", Some(unit)).with("student", Some(unit));
        Ok(Active { rule: self.rule, amounts: amounts(self.rule, &names)? })
    }
}

/// A rule that a fighter holds in one fight. All its conditions are met, except for those on the weapons in use.
#[derive(Clone, Debug, PartialEq)]
pub struct GrantedRule {
    pub rule: Arc<Rule>,
    pub amounts: Amounts,
    /// Whose number it changes. That is as the rule says, unless a formula gives each fighter another amount.
    pub apply_to: Target,
    /// The index of the weapon that it belongs to, if it is a special.
    pub weapon: Option<usize>,
}

impl From<Arc<Rule>> for GrantedRule {
    fn from(rule: Arc<Rule>) -> Self {
        Self { amounts: Amounts::of(&rule), apply_to: rule.apply_to, weapon: None, rule }
    }
}

/// The wanted rules that one of two fighters holds: the abilities that reach it, and those of its specials that have
/// conditions on the fighters. What cannot be worked out is left out, and goes into `notes`.
pub fn granted_rules<'a, S: Surroundings<'a>>(
    around: S,
    fighters: [S::Unit; 2],
    holder: Role,
    is_wanted: impl Fn(&Rule) -> bool,
    notes: &mut Notes,
) -> Vec<GrantedRule> {
    use Quantity::{Hiding, Light, Skirmisher, Teleport};
    let (own, mut granted) = (fighters[holder], Vec::new());
    let is_for_fights = |rule: &Rule| !matches!(rule.changes, Hiding | Light | Skirmisher | Teleport);
    let abilities = abilities_reaching(around, own, |rule| is_for_fights(rule) && is_wanted(rule))
        .into_iter()
        .map(|ability| (ability, None));
    let specials = S::unit(own).profile.weapons.iter().enumerate().flat_map(|(index, weapon)| {
        let conditional = weapon.specials.iter().filter(|rule| !rule.is_plain() && is_wanted(rule));
        conditional.map(move |rule| (ReachingAbility { rule, owner: own, applies: Ok(true) }, Some(index)))
    });
    for (ability, weapon) in abilities.chain(specials) {
        notes.extend(ability.rule.permanent_note());
        notes.extend(ability.rule.changes_mid_fight.then(|| Note::ChangesMidFight(ability.rule.label().to_owned())));
        match grant(around, fighters, holder, &ability) {
            Ok(rules) => granted.extend(rules.into_iter().map(|own| GrantedRule { weapon, ..own })),
            Err(Unsupported(part)) => drop(notes.insert(ability.rule.note_on(part))),
        }
    }
    granted
}

fn grant<'a, S: Surroundings<'a>>(
    around: S,
    fighters: [S::Unit; 2],
    holder: Role,
    ReachingAbility { rule, owner, applies }: &ReachingAbility<'a, S::Unit>,
) -> Result<Vec<GrantedRule>, Unsupported> {
    around.spend(4)?;
    let passes = rule.fighters.iter().fold(applies.clone(), |so_far, (whose, filter)| {
        let role = whose.role(holder);
        both(so_far, || filter.passes(around, fighters[role], Some(fighters[role.other()])))
    });
    if !passes? || rule.unsupported.is_some() {
        return Ok(Vec::new());
    } else if !rule.has_formula() {
        return Ok(vec![Arc::clone(rule).into()]);
    }
    let for_role = |role: Role| {
        let names = (Names::of_unit(around, *owner).with("student", Some(fighters[holder])))
            .with("other", Some(fighters[role]))
            .with("attacker", Some(fighters[0]))
            .with("defender", Some(fighters[1]));
        let apply_to = if role == holder { Target::Own } else { Target::Opponent };
        Ok(GrantedRule { rule: Arc::clone(rule), amounts: amounts(rule, &names)?, apply_to, weapon: None })
    };
    Role::BOTH.into_iter().filter(|&role| rule.apply_to.includes(holder, role)).map(for_role).collect()
}
