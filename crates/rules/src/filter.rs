//! The game's filters, which test a unit, a weapon or a hex.

use crate::{Alignment, Formula, Id, Names, Rule, Status, Surroundings, Unsupported, Weapon};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Whether a test passes. A part that cannot be worked out spoils only the answers that depend on it.
pub type Answer = Result<bool, Unsupported>;

pub fn unsupported<T>(part: &str) -> Result<T, Unsupported> {
    Err(Unsupported(skirmish_text::shorten(part, 60)))
}

fn not(answer: Answer) -> Answer {
    answer.map(|passes| !passes)
}

/// Whether two tests both pass. One failure decides it, even if the other test cannot be worked out.
pub fn both(one: Answer, other: impl FnOnce() -> Answer) -> Answer {
    match one {
        Ok(false) => Ok(false),
        Ok(true) => other(),
        Err(part) => other().and_then(|passes| if passes { Err(part) } else { Ok(false) }),
    }
}

/// Whether any test passes. One success decides it, even if the others cannot be worked out.
pub fn any(answers: impl IntoIterator<Item = Answer>) -> Answer {
    let mut so_far = Ok(false);
    for answer in answers {
        match answer {
            Ok(true) => return answer,
            Ok(false) => {}
            Err(_) => so_far = answer,
        }
    }
    so_far
}

/// Tests joined by and, or and not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter<Test> {
    Is(Test),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// A part that cannot be worked out, such as one that calls Lua.
    Unsupported(String),
}

pub type UnitFilter = Filter<UnitTest>;
pub type WeaponFilter = Filter<WeaponTest>;
pub type HexFilter = Filter<HexTest>;

/// The filter that everything passes.
impl<Test> Default for Filter<Test> {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl<Test> Filter<Test> {
    pub fn answer(&self, test: &impl Fn(&Test) -> Answer) -> Answer {
        match self {
            Self::Is(own) => test(own),
            Self::All(parts) => not(any(parts.iter().map(|part| not(part.answer(test))))),
            Self::Any(parts) => any(parts.iter().map(|part| part.answer(test))),
            Self::Not(part) => not(part.answer(test)),
            Self::Unsupported(part) => unsupported(part),
        }
    }

    /// Whether everything passes it.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    /// The first test or unsupported part in this filter for which `is_sought` is true.
    fn find(&self, is_sought: &impl Fn(&Self) -> bool) -> Option<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().find_map(|part| part.find(is_sought)),
            Self::Not(part) => part.find(is_sought),
            _ => is_sought(self).then_some(self),
        }
    }

    pub fn has_test(&self, is_sought: impl Fn(&Test) -> bool) -> bool {
        self.find(&|part| matches!(part, Self::Is(test) if is_sought(test))).is_some()
    }

    pub fn unsupported_part(&self) -> Option<&str> {
        match self.find(&|part| matches!(part, Self::Unsupported(_)))? {
            Self::Unsupported(part) => Some(part),
            _ => None,
        }
    }
}

/// Numbers as the game lists them, such as `1,4-6`. Each item is a lowest and a highest number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranges(pub Vec<[i32; 2]>);

impl Ranges {
    pub fn contains(&self, number: i32) -> bool {
        self.0.iter().any(|&[low, high]| (low..=high).contains(&number))
    }
}

/// Some specials or abilities, by their ids and by the game's tags for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RuleNames {
    pub ids: Vec<Id>,
    pub tags: Vec<Id>,
}

impl RuleNames {
    pub fn fit(&self, rule: &Rule) -> bool {
        self.ids.contains(rule.game_id()) || self.tags.contains(&rule.tag)
    }
}

/// What a scenario's scripts have stored with a unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Variables {
    pub values: BTreeMap<String, String>,
    pub children: Vec<(String, Variables)>,
}

impl Variables {
    fn hold(&self, part: &Self) -> bool {
        let has_child =
            |(tag, part): &(String, Self)| self.children.iter().any(|(own, child)| own == tag && child.hold(part));
        part.values.iter().all(|(key, value)| self.values.get(key).map_or("", |own| own) == value)
            && part.children.iter().all(has_child)
    }
}

/// A test of a unit. A list passes if any of its items fits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UnitTest {
    Id(Vec<Id>),
    Name(String),
    Role(Id),
    Usage(Vec<Id>),
    Type(Vec<Id>),
    /// The unit is of one of these types, or of a type that they advance to.
    Line(Vec<Id>),
    Variation(Vec<Id>),
    Race(Vec<Id>),
    Female,
    Leader,
    Alignment(Alignment),
    Level(Ranges),
    Trait(Vec<Id>),
    Status(Status),
    /// The unit has such an ability, whether its conditions hold or not.
    Ability(RuleNames),
    /// Such an ability is active on the unit.
    ActiveAbility(RuleNames),
    Weapon(WeaponFilter),
    /// The unit's variables include all of these.
    Variables(Variables),
    Formula(Formula),
    Place(PlaceTest),
}

/// The six directions, clockwise from north.
pub const DIRECTIONS: [&str; 6] = ["n", "ne", "se", "s", "sw", "nw"];

/// The formula by which the core's backstab asks for [`PlaceTest::Flanked`].
pub const FLANKED: &str =
    "enemy_of(self, flanker) and not flanker.petrified where flanker = unit_at(direction_from(loc, other.facing))";

/// A test of where a unit stands and who stands near, which only its surroundings can answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlaceTest {
    Side(Ranges),
    /// The unit is an enemy of all these sides.
    EnemyOf(Ranges),
    AllyOf(Ranges),
    /// The unit's chance to be hit on its hex lies in these ranges.
    Exposure(Ranges),
    MovementCost(Ranges),
    Hex(HexFilter),
    Neighbours(Box<Around<UnitTest>>),
    NeighbouringHexes(Box<Around<HexTest>>),
    /// An enemy of the unit stands on the hex opposite to the one that it is fighting.
    Flanked,
}

/// A test of the six hexes around one, or of the units on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Around<Test> {
    /// The directions to look in, counted clockwise from north, which is 0.
    pub directions: Vec<usize>,
    /// How many of those hexes must pass.
    pub count: Ranges,
    /// If this is set, only enemies count, or only units that are not enemies.
    pub is_enemy: Option<bool>,
    pub filter: Filter<Test>,
    /// Whether every direction must pass the filter. The game demands that of a test that stands directly in a special
    /// or an ability.
    pub needs_all: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HexTest {
    /// The code of its terrain fits this list of patterns.
    Terrain(Vec<Id>),
    /// It lies in one of these rectangles, each a range of columns and a range of rows.
    Within(Vec<[[i32; 2]; 2]>),
    Village,
    /// The side with this number owns it. The number 0 means that no side does.
    Owner(i32),
    /// The light there favours one of these.
    Light(Vec<Alignment>),
    /// The time of day there has one of these ids.
    Time(Vec<Id>),
    Unit(Box<UnitFilter>),
    Neighbours(Box<Around<HexTest>>),
    /// A hex at most this far away passes the filter.
    Near(u32, Box<HexFilter>),
    Formula(Formula),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponTest {
    Id(Vec<Id>),
    Range(Vec<Id>),
    /// The weapon deals one of these types, by itself or through a special.
    DamageType(Vec<Id>),
    Damage(Ranges),
    Strikes(Ranges),
    Accuracy(Ranges),
    Parry(Ranges),
    /// The weapon has such a special, whether its conditions hold or not.
    Special(RuleNames),
    /// Such a special is active on the weapon.
    ActiveSpecial(RuleNames),
    /// The weapon has this index among its unit's weapons.
    Index(usize),
}

/// What a fight knows of a weapon besides the weapon's own numbers.
#[derive(Clone, Copy)]
pub struct WeaponInUse<'a, 'b> {
    pub index: usize,
    /// Gives the damage types that specials lend the weapon: a replacement for its own, and an alternative.
    pub given_types: &'b dyn Fn() -> [Option<&'a Id>; 2],
    pub has_active_special: &'b dyn Fn(&RuleNames) -> bool,
}

impl WeaponFilter {
    /// Whether a weapon passes. Outside a fight there is no `in_use`, and all of its specials count as active.
    pub fn passes(&self, weapon: &Weapon, in_use: Option<WeaponInUse>) -> Answer {
        let has = |names: &RuleNames| weapon.specials.iter().any(|rule| names.fit(rule));
        self.answer(&|test| {
            Ok(match test {
                WeaponTest::Id(ids) => ids.contains(&weapon.id),
                WeaponTest::Range(ranges) => ranges.contains(&weapon.range),
                WeaponTest::DamageType(types) => {
                    let [replacement, alternative] = in_use.map_or([None; 2], |own| (own.given_types)());
                    [replacement.or(Some(&weapon.damage_type)), alternative]
                        .into_iter()
                        .flatten()
                        .any(|own| types.contains(own))
                }
                WeaponTest::Damage(ranges) => ranges.contains(weapon.damage as i32),
                WeaponTest::Strikes(ranges) => ranges.contains(weapon.strikes as i32),
                WeaponTest::Accuracy(ranges) => ranges.contains(weapon.accuracy),
                WeaponTest::Parry(ranges) => ranges.contains(weapon.parry),
                WeaponTest::Special(names) => has(names),
                WeaponTest::ActiveSpecial(names) => {
                    in_use.map_or_else(|| has(names), |own| (own.has_active_special)(names))
                }
                WeaponTest::Index(index) => in_use.is_some_and(|own| own.index == *index),
            })
        })
    }

    pub fn asks_what_is_active(&self) -> bool {
        self.has_test(|test| matches!(test, WeaponTest::ActiveSpecial(_)))
    }
}

impl UnitFilter {
    /// Whether a unit passes. `other` is the unit that a formula in the filter knows by that name.
    pub fn passes<'a, S: Surroundings<'a>>(&self, around: S, unit: S::Unit, other: Option<S::Unit>) -> Answer {
        if self.is_empty() {
            return Ok(true);
        }
        let around = around.deeper()?;
        self.answer(&|test| test.passes(around, unit, other))
    }

    /// Whether it asks something that only a board can answer.
    pub fn needs_board(&self) -> bool {
        self.unsupported_part().is_some()
            || self.has_test(|test| match test {
                UnitTest::Place(test) => *test != PlaceTest::Flanked,
                UnitTest::Variables(_) => true,
                UnitTest::Weapon(filter) => filter.unsupported_part().is_some(),
                UnitTest::Formula(formula) => crate::formula::needs_board(formula),
                _ => false,
            })
    }
}

impl UnitTest {
    fn passes<'a, S: Surroundings<'a>>(&self, around: S, unit: S::Unit, other: Option<S::Unit>) -> Answer {
        let profile = S::unit(unit).profile;
        let (identity, among) =
            (&profile.identity, |ids: &[Id], own: Option<&Id>| own.is_some_and(|own| ids.contains(own)));
        around.spend(1)?;
        Ok(match self {
            Self::Id(ids) => ids.contains(&identity.id),
            Self::Name(name) => identity.name == *name,
            Self::Role(role) => identity.role == *role,
            Self::Usage(usages) => usages.contains(&identity.usage),
            Self::Type(ids) => among(ids, profile.game_type()),
            Self::Line(ids) => {
                around.spend(40 * ids.len())?;
                profile.game_type().is_some_and(|own| profile.rules.is_in_line(own, ids))
            }
            Self::Variation(ids) => among(ids, profile.kind.as_ref().and_then(|kind| kind.variation.as_ref())),
            Self::Race(ids) => ids.contains(&profile.race),
            Self::Female => identity.is_female,
            Self::Leader => identity.is_leader,
            Self::Alignment(alignment) => profile.alignment == *alignment,
            Self::Level(levels) => levels.contains(profile.level as i32),
            Self::Trait(ids) => profile.trait_ids().any(|own| ids.contains(own)),
            Self::Status(status) => S::has_status(unit, status),
            Self::Ability(names) => profile.abilities.iter().any(|rule| names.fit(rule)),
            Self::ActiveAbility(names) => {
                let reaching =
                    crate::abilities_reaching(around.asking_about_abilities()?, unit, |rule| names.fit(rule));
                any(reaching.into_iter().map(|ability| ability.applies))?
            }
            Self::Weapon(filter) => {
                around.spend(profile.weapons.len())?;
                any(profile.weapons.iter().map(|weapon| filter.passes(weapon, None)))?
            }
            Self::Variables(part) => {
                around.spend(identity.variables.children.len()).map(|()| identity.variables.hold(part))?
            }
            Self::Formula(formula) => Names::of_unit(around, unit).with("other", other).value(formula)?.is_true(),
            Self::Place(test) => around.answer(test, unit, other)?,
        })
    }
}
