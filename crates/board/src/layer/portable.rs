//! Rules whose conditions the evaluator can test without a map.

use crate::filter::{UnitFilter, UnitTest, Unsupported, unsupported};
use crate::{Catalog, Note, Piece, Power};
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Affects, Attribute, Filter, Formula, Id, Quantity, Rule, Whose};
use skirmish_text::Word;
use skirmish_wml::Node;
use skirmish_wml::formula::{Formula as Given, Operator};
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

fn formula(given: &Given) -> Result<Formula, Unsupported> {
    let attribute = |name: &str| match name {
        "level" => Ok(Attribute::Level),
        "hitpoints" => Ok(Attribute::Hp),
        "max_hitpoints" => Ok(Attribute::MaxHp),
        _ => unsupported(name),
    };
    Ok(match given {
        Given::Int(number) => Formula::Number(*number),
        Given::Name(name) => Formula::Own(attribute(name)?),
        Given::Field(of, name) if **of == Given::Name("other".into()) => Formula::Other(attribute(name)?),
        Given::Binary(operator, left, right) => (match operator {
            Operator::Plus => Formula::Plus,
            Operator::Minus => Formula::Minus,
            Operator::Times => Formula::Times,
            Operator::Over => Formula::Over,
            _ => return unsupported("formula"),
        })(formula(left)?.into(), formula(right)?.into()),
        _ => return unsupported("formula"),
    })
}

fn test(test: &UnitTest) -> Result<Filter, Unsupported> {
    let not = |filter: Filter| Filter::Not(filter.into());
    let below = |level| Filter::Less(Formula::Own(Attribute::Level), Formula::Number(level));
    match test {
        UnitTest::Word(key, _, words) => {
            let ids = words.iter().map(|word| Id::from(&word[..])).collect();
            let one = |word: &String| match (&key[..], &word[..]) {
                ("status", "slowed") => Some(Filter::Slowed),
                ("status", "poisoned") => Some(Filter::Poisoned),
                ("status", _) => super::STATUSES.iter().find(|(name, _)| name == word).map(|own| Filter::Status(own.1)),
                ("alignment", _) => Word::parse(word).ok().map(Filter::Alignment),
                _ => None,
            };
            match &key[..] {
                "type" => Ok(Filter::Type(ids)),
                "race" => Ok(Filter::Race(ids)),
                "trait" => Ok(Filter::Trait(ids)),
                _ => words
                    .iter()
                    .map(one)
                    .collect::<Option<_>>()
                    .map_or_else(|| unsupported(key), |all| Ok(Filter::Any(all))),
            }
        }
        UnitTest::Level(levels) => Ok(Filter::Any(
            levels
                .0
                .iter()
                .map(|own| Filter::All(vec![not(below(*own.start())), below(own.end().saturating_add(1))]))
                .collect(),
        )),
        UnitTest::Formula(Given::Binary(operator, left, right)) => match (operator, formula(left)?, formula(right)?) {
            (Operator::Less, low, high) | (Operator::Greater, high, low) => Ok(Filter::Less(low, high)),
            (Operator::AtLeast, high, low) | (Operator::AtMost, low, high) => Ok(not(Filter::Less(high, low))),
            _ => unsupported("formula"),
        },
        _ => unsupported("filter"),
    }
}

fn filter(given: &UnitFilter) -> Result<Filter, Unsupported> {
    given.0.translated(test, filter)
}

fn translated(power: &Power) -> Result<Vec<Arc<Rule>>, Unsupported> {
    let has_direction = power.reaches.len() > 1 || power.reaches.iter().any(|(ways, _)| ways.len() < 6);
    let needs_map = !power.units_around.is_empty() || !power.hexes_around.is_empty() || has_direction;
    let is_left_out = power.changes == Quantity::Nothing || power.unsupported.is_some();
    if needs_map || is_left_out || power.owner.is_some() && !power.reaches.is_empty() {
        return unsupported("filter");
    }
    let own = power.owner.iter().chain(&power.own).map(|given| Ok((Whose::Own, filter(given)?)));
    let fighters = power.fighters.iter().map(|(whose, given)| Ok((*whose, filter(given)?)));
    let weapons = power.weapons.iter().map(|(whose, given)| Ok((*whose, given.in_a_fight(None)?)));
    let when = own.chain(fighters).chain(weapons).collect::<Result<Vec<_>, Unsupported>>()?;
    let (node, reach) = (&power.node, power.reaches.first());
    let affects = Affects {
        owner: node.flag("affect_self") != Some(false),
        side: reach.is_some() && node.flag("affect_allies") != Some(false),
        allies: reach.is_some() && node.is("affect_allies"),
        enemies: reach.is_some() && node.is("affect_enemies"),
        only: reach.and_then(|(_, only)| only.as_ref()).map(filter).transpose()?,
    };
    let affects = (reach.is_some() || !affects.owner).then_some(affects);
    let rule = |(rule, given): &(Arc<Rule>, Option<Given>)| {
        let formula = given.as_ref().map(formula).transpose()?;
        Ok(Rule { formula, when: when.clone(), affects: affects.clone(), ..Rule::clone(rule) }.into())
    };
    power.rules.iter().map(rule).collect()
}

/// The core's own rule, where a core unit has just this special or ability.
pub fn core_rule(power: &Power) -> Option<Arc<Rule>> {
    static IN_CORE: LazyLock<BTreeSet<Node>> =
        LazyLock::new(|| Catalog::core().powers().map(|node| Power::read(node, false).node).collect());
    let (core, id) = (Ruleset::core(), if power.changes == Quantity::Plague { "plague" } else { &power.id });
    let amount = power.rules.first().filter(|_| IN_CORE.contains(&power.node))?.0.amount;
    let is_same = |rule: &&Arc<Rule>| &**rule.stacking_id() == id && rule.amount == amount;
    core.specials.iter().chain(&core.abilities).find(is_same).cloned()
}

fn only_moves(power: &Power) -> bool {
    matches!(power.changes, Quantity::Hiding | Quantity::Skirmisher | Quantity::Teleport)
}

/// For a rule that a board models and that [`rules`] leaves out.
pub fn note(power: &Power) -> Option<Note> {
    let is_lost = power.standing_note().is_none() && core_rule(power).is_none() && translated(power).is_err();
    (is_lost && !only_moves(power)).then(|| Note::NeedsMap(power.label().to_owned()))
}

/// What cannot be carried over stays as a name that says so.
pub fn rules(power: &Power) -> Vec<Arc<Rule>> {
    core_rule(power).map(|rule| vec![rule]).or_else(|| translated(power).ok()).unwrap_or_else(|| {
        let label = if only_moves(power) { power.label().to_owned() } else { crate::words::left_out(power.label()) };
        vec![Rule { name: power.id[..].into(), label: Some(label), ..Rule::default() }.into()]
    })
}

pub fn abilities(piece: &Piece) -> Vec<Arc<Rule>> {
    piece.abilities.iter().flat_map(|power| rules(power)).collect()
}
