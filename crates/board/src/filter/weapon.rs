use super::{Answer, Filter, Join, Test, Unsupported, unsupported, words};
use crate::hex::Ranges;
use crate::power::quantity;
use crate::world::World;
use crate::{Arm, Power};
use skirmish_combat::rules::{self, Id, Quantity};
use skirmish_wml::Node;

#[derive(Debug)]
pub struct WeaponFilter(Filter<WeaponTest, WeaponFilter>);

#[derive(Debug)]
enum WeaponTest {
    Name(Vec<String>),
    Range(Vec<String>),
    DamageType(Vec<String>),
    Number(fn(&Arm) -> i32, Ranges),
    /// By id, by tag or by both; and whether the special must be at work.
    Special {
        by_id: bool,
        by_tag: bool,
        is_active: bool,
        names: Vec<String>,
    },
}

impl Test for WeaponTest {
    fn of_key(key: &str, value: &str, filter: &Node) -> Result<Option<Self>, Unsupported> {
        let number = |of| Self::Number(of, Ranges::read(value));
        let special = key.strip_suffix("_active").unwrap_or(key);
        Ok(Some(match key {
            "name" => Self::Name(words(value)),
            "range" => Self::Range(words(value)),
            "type" => Self::DamageType(words(value)),
            "damage" => number(|arm| arm.damage),
            "number" => number(|arm| arm.strikes),
            "accuracy" => number(|arm| arm.accuracy),
            "parry" => number(|arm| arm.parry),
            _ if ["special", "special_id", "special_type"].contains(&special) => Self::Special {
                by_id: special != "special_type",
                by_tag: special != "special_id",
                is_active: special != key,
                names: words(value),
            },
            "formula" | "movement_used" | "attacks_used" => return unsupported(key),
            // An effect's own keys lie among those of its filter.
            _ if &*filter.tag == "effect" => return Ok(None),
            _ => return unsupported(key),
        }))
    }

    fn of_tag(_: &Node) -> Result<Option<Self>, Unsupported> {
        Ok(None)
    }
}

impl WeaponTest {
    fn passes(&self, arm: &Arm, abilities: &[&Power]) -> bool {
        let among = |words: &[String], own: &str| words.iter().any(|word| word == own);
        match self {
            Self::Name(names) => among(names, &arm.id),
            Self::Range(ranges) => among(ranges, &arm.range),
            Self::DamageType(types) => among(types, &arm.damage_type),
            Self::Number(of, ranges) => ranges.contains(of(arm)),
            Self::Special { by_id, by_tag, is_active, names } => {
                let fits =
                    |power: &Power| *by_id && among(names, &power.id) || *by_tag && among(names, &power.node.tag);
                arm.specials.iter().any(|power| fits(power)) || *is_active && abilities.iter().any(|power| fits(power))
            }
        }
    }

    /// With `arms`, it is for that unit alone.
    fn in_a_fight(&self, arms: Option<&[Arm]>) -> Result<rules::Filter, Unsupported> {
        let ids = |words: &[String]| words.iter().map(|word| Id::from(&word[..])).collect::<Vec<_>>();
        Ok(match (self, arms) {
            (Self::DamageType(types), _) => rules::Filter::DamageType(ids(types)),
            (Self::Range(ranges), _) => rules::Filter::Range(ids(ranges)),
            (Self::Special { by_id, by_tag, is_active: true, names }, _) => {
                let tags = names.iter().filter(|_| *by_tag).map(|tag| (tag, quantity(&Node::new(tag))));
                let (scripted, known): (Vec<_>, Vec<_>) = tags.partition(|&(_, changes)| changes == Quantity::Nothing);
                // The evaluator does not know the tag of a special that a script carries out, only its id.
                let specials = arms.into_iter().flatten().flat_map(|arm| &arm.specials);
                let tagged = specials.filter(|power| scripted.iter().any(|(tag, _)| **tag == *power.node.tag));
                let named = ids(names).into_iter().filter(|_| *by_id);
                let all =
                    tagged.flat_map(|power| &power.rules).map(|(rule, _)| rule.stacking_id().clone()).chain(named);
                let changes = known.into_iter().flat_map(|(_, changes)| match changes {
                    Quantity::ReplacementType => vec![changes, Quantity::AlternativeType],
                    _ => vec![changes],
                });
                rules::Filter::ActiveSpecial(all.collect(), changes.collect())
            }
            (_, Some(arms)) => {
                rules::Filter::Weapon((0..arms.len()).filter(|&index| self.passes(&arms[index], &[])).collect())
            }
            (_, None) => return unsupported("filter_weapon"),
        })
    }
}

impl WeaponFilter {
    pub fn read(node: &Node) -> Self {
        Self(Filter::read(node, Self::read))
    }

    /// Tests a weapon outside a fight, where all its specials and these abilities count as being at work.
    pub fn passes(&self, world: &World, arm: &Arm, abilities: &[&Power]) -> Answer {
        world.spend(1 + arm.specials.len() + abilities.len())?;
        self.0.answer(|test| Ok(test.passes(arm, abilities)), |part| part.passes(world, arm, abilities))
    }

    pub fn asks_what_is_active(&self) -> bool {
        self.0.tests.iter().any(|test| matches!(test, WeaponTest::Special { is_active: true, .. }))
            || self.0.joined.iter().any(|(_, part)| part.asks_what_is_active())
    }

    /// The same test for the evaluator, which knows the weapon in use. A unit without one fails it.
    pub fn in_a_fight(&self, arms: Option<&[Arm]>) -> Result<rules::Filter, Unsupported> {
        let is_armed = rules::Filter::Weapon((0..crate::piece::MAX_WEAPONS).collect());
        let filter = self.0.translated(|test| test.in_a_fight(arms), |part| part.in_a_fight(arms))?;
        Ok(if self.0.tests.is_empty() { rules::Filter::All(vec![is_armed, filter]) } else { filter })
    }
}

impl<T, Joined> Filter<T, Joined> {
    /// The same logic in the evaluator's terms.
    pub fn translated(
        &self,
        test: impl Fn(&T) -> Result<rules::Filter, Unsupported>,
        joined: impl Fn(&Joined) -> Result<rules::Filter, Unsupported>,
    ) -> Result<rules::Filter, Unsupported> {
        use rules::Filter::{All, Any, Not};
        self.unsupported.clone().map_or(Ok(()), Err)?;
        let own = All(self.tests.iter().map(test).collect::<Result<_, _>>()?);
        self.joined.iter().try_fold(own, |so_far, (join, part)| {
            Ok(match join {
                Join::And => All(vec![so_far, joined(part)?]),
                Join::Or => Any(vec![so_far, joined(part)?]),
                Join::Not => All(vec![so_far, Not(joined(part)?.into())]),
            })
        })
    }
}
