use super::{Answer, Around, Filter, LocationFilter, Names, Test, Unsupported, WeaponFilter, any, unsupported, words};
use crate::hex::{Area, Ranges};
use crate::scene::{Placed, Scene};
use crate::{Piece, Power};
use skirmish_text::Word;
use skirmish_wml::formula::Formula;
use skirmish_wml::{Node, items, leading_int};

#[derive(Debug)]
pub struct UnitFilter(pub Filter<UnitTest, UnitFilter>);

type HasWord = fn(&Piece, &str) -> bool;

#[derive(Debug)]
pub enum UnitTest {
    /// The key, how to ask a unit about one word, and the words of which one must fit.
    Word(String, HasWord, Vec<String>),
    /// It is of one of these types, or of one that they advance to.
    Line(Vec<String>),
    Level(Ranges),
    Side(Ranges),
    Leads(bool),
    Defense(Ranges),
    MovementCost(Ranges),
    Within(Area),
    /// An ability is at work on it whose id, or else whose tag, is one of these.
    HasActive {
        by_id: bool,
        names: Vec<String>,
    },
    Formula(Formula),
    Location(LocationFilter),
    Adjacent(Around<UnitFilter>),
    HasWeapon(WeaponFilter),
    /// It is an enemy, or else an ally, of one of these sides.
    Opposes(bool, Ranges),
    /// Its variables hold all of this.
    Variables(Node),
}

fn has_word(key: &str) -> Option<HasWord> {
    Some(match key {
        "id" | "speaker" => |piece, word| piece.id == word,
        "name" => |piece, word| piece.name == word,
        "type" => |piece, word| &*piece.kind == word,
        "variation" => |piece, word| piece.variation == word,
        "race" => |piece, word| &*piece.race == word,
        "gender" => |piece, word| piece.gender() == word,
        "role" => |piece, word| piece.saved.text("role") == word,
        "usage" => |piece, word| piece.saved.text("usage") == word,
        "alignment" => |piece, word| piece.alignment.id() == word,
        "trait" => |piece, word| piece.traits.iter().any(|id| &**id == word),
        "status" => Piece::is,
        "ability" => |piece, word| piece.abilities.iter().any(|power| power.id == word),
        "ability_type" => |piece, word| piece.abilities.iter().any(|power| &*power.node.tag == word),
        "has_weapon" => |piece, word| piece.weapons.iter().any(|arm| &*arm.id == word),
        _ => return None,
    })
}

fn holds(whole: &Node, part: &Node) -> bool {
    part.pairs().all(|(key, value)| whole.text(key) == value)
        && part.children.iter().all(|part| whole.all(&part.tag).any(|whole| holds(whole, part)))
}

impl Test for UnitTest {
    fn of_key(key: &str, value: &str, filter: &Node) -> Result<Option<Self>, Unsupported> {
        Ok(Some(match key {
            "type_adv_tree" => Self::Line(words(value)),
            "level" => Self::Level(Ranges::read(value)),
            // Here the game knows no ranges, and reads `1-2` as 1.
            "side" => Self::Side(Ranges(items(value).filter_map(leading_int).map(|side| side..=side).collect())),
            "canrecruit" => Self::Leads(filter.is(key)),
            "defense" => Self::Defense(Ranges::read(value)),
            "movement_cost" => Self::MovementCost(Ranges::read(value)),
            "x" | "y" if value != "recall" => Self::Within(Area::read(filter.text("x"), filter.text("y"))),
            "ability_id_active" | "ability_type_active" => {
                Self::HasActive { by_id: key == "ability_id_active", names: words(value) }
            }
            "formula" => Self::Formula(Formula::parse(value)?),
            "adjacent" | "count" | "is_enemy" => return Ok(None),
            _ => {
                let is_list = !["name", "speaker", "gender", "role", "alignment", "has_weapon"].contains(&key);
                let words = if is_list { words(value) } else { vec![value.to_owned()] };
                Self::Word(key.to_owned(), has_word(key).map_or_else(|| unsupported(key), Ok)?, words)
            }
        }))
    }

    fn of_tag(tag: &Node) -> Result<Option<Self>, Unsupported> {
        let is_only = |node: &Node, key| node.children.is_empty() && node.pairs().map(|(own, _)| own).eq([key]);
        let sides = |node: &Node| Ranges::read(&skirmish_text::shorten(node.text("side"), 200));
        let has_keys = tag.pairs().next().is_some();
        Ok(Some(match (&*tag.tag, &tag.children[..]) {
            ("filter_location", _) => Self::Location(LocationFilter::read(tag)),
            ("filter_adjacent", _) => Self::Adjacent(Around::read(tag, UnitFilter::read(tag))),
            ("has_attack", _) => Self::HasWeapon(WeaponFilter::read(tag)),
            ("filter_side", []) if is_only(tag, "side") => Self::Side(sides(tag)),
            ("filter_side", [of])
                if !has_keys && is_only(of, "side") && ["enemy_of", "allied_with"].contains(&&*of.tag) =>
            {
                Self::Opposes(&*of.tag == "enemy_of", sides(of))
            }
            ("filter_wml", [part]) if !has_keys && !part.any(&is_more_than_data) => match &*part.tag {
                "variables" => Self::Variables(part.clone()),
                "status" if part.pairs().count() == 1 && part.pairs().all(|(key, _)| part.is(key)) => {
                    Self::Word("status".to_owned(), Piece::is, part.pairs().map(|(key, _)| key.to_owned()).collect())
                }
                _ => return unsupported("filter_wml"),
            },
            // The rule that holds the filter tests the weapon.
            ("filter_weapon", _) => return Ok(None),
            (other, _) => return unsupported(other),
        }))
    }
}

fn is_more_than_data(node: &Node) -> bool {
    ["and", "or", "not"].contains(&&*node.tag)
        || node.children.len() > 8
        || node
            .pairs()
            .enumerate()
            .any(|(place, (key, value))| place > 8 || key.starts_with("glob_on_") || value.contains('$'))
}

impl UnitFilter {
    pub fn read(node: &Node) -> Self {
        Self(Filter::read(node, Self::read))
    }

    /// `other` is what a formula knows by that name.
    pub fn passes<'a>(&self, scene: Scene<'a>, unit: Placed<'a>, other: Option<Placed<'a>>) -> Answer {
        let scene = scene.deeper()?;
        self.0.answer(|test| test.passes(scene, unit, other), |part| part.passes(scene, unit, other))
    }
}

impl UnitTest {
    fn passes<'a>(&self, scene: Scene<'a>, unit: Placed<'a>, other: Option<Placed<'a>>) -> Answer {
        let (piece, ground) = (unit.piece, || scene.world.map.ground(unit.hex));
        Ok(match self {
            Self::Word(_, has, words) => {
                scene.spend(words.len()).map(|()| words.iter().any(|word| has(piece, word)))?
            }
            Self::Line(ids) => {
                let lines = scene.world.catalog.lines_from(ids);
                scene.spend(4 * lines.len()).map(|()| lines.contains(&*piece.kind))?
            }
            Self::Level(levels) => levels.contains(piece.level),
            Self::Side(sides) => sides.contains(piece.side as i32),
            Self::Leads(leads) => piece.is_leader == *leads,
            Self::Defense(chances) => {
                ground().is_some_and(|own| chances.contains(100 - own.defense(&piece.movetype) as i32))
            }
            Self::MovementCost(costs) => ground().is_some_and(|own| costs.contains(own.cost(&piece.movetype))),
            Self::Within(area) => scene.spend(area.0.len()).map(|()| area.contains(unit.hex))?,
            Self::HasActive { by_id, names } => {
                let is_named = |power: &Power| names.iter().any(|name| name == power.id_or_tag(*by_id));
                any(scene.asking_about_abilities()?.offers(unit, is_named).into_iter().map(|offer| offer.applies))?
            }
            Self::Formula(formula) => Names::of_unit(scene, unit).with("other", other).value(formula)?.is_true(),
            Self::Location(filter) => filter.passes(scene, unit.hex, None)?,
            Self::Adjacent(around) => around.passes(|way| match scene.at(unit.hex.neighbours()[way]) {
                Some(beside)
                    if around.is_enemy.is_none_or(|wanted| wanted == scene.are_enemies(piece, beside.piece)) =>
                {
                    around.filter.passes(scene, beside, Some(unit))
                }
                _ => Ok(false),
            })?,
            Self::HasWeapon(filter) => any(piece.weapons.iter().map(|arm| filter.passes(scene.world, arm, &[])))?,
            Self::Opposes(is_enemy, sides) => {
                let mut named = scene.world.sides.iter().filter(|side| sides.contains(side.number as i32)).peekable();
                named.peek().is_some() && named.all(|side| side.is_enemy_of(piece.side) == *is_enemy)
            }
            Self::Variables(part) => {
                let variables = piece.saved.child("variables");
                scene.spend(variables.map_or(0, |own| own.children.len()))?;
                holds(variables.unwrap_or(&Node::default()), part)
            }
        })
    }
}
