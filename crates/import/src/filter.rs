//! Reads the game's filters of units, hexes and weapons.

use skirmish_game::Hex;
use skirmish_rules::{
    Alignment, Around, FLANKED, Filter, Formula, HexFilter, HexTest, Id, PlaceTest, Ranges, RuleNames, Status,
};
use skirmish_rules::{UnitFilter, UnitTest, Variables, WeaponFilter, WeaponTest};
use skirmish_text::{Word, shorten};
use skirmish_wml::{Node, items, leading_int};

/// These limits bound the work of one test. No filter or rule of the game's comes near them.
const MAX_VALUE_BYTES: usize = 4096;
pub const MAX_TAGS: usize = 400;

/// A kind of test that a filter's keys and tags stand for. A part that tests nothing gives an empty filter.
pub trait Test: Sized {
    fn of_key(key: &str, value: &str, filter: &Node) -> Filter<Self>;
    fn of_tag(tag: &Node) -> Filter<Self>;
}

/// The number of tags in a node, with itself.
pub fn size(node: &Node) -> usize {
    node.children.iter().map(size).sum::<usize>() + 1
}

fn unsupported<T>(part: &str) -> Filter<T> {
    Filter::Unsupported(shorten(part, 60))
}

fn not<T>(filter: Filter<T>) -> Filter<T> {
    Filter::Not(filter.into())
}

/// A test, or else its opposite.
fn is_if<T>(is_wanted: bool, test: T) -> Filter<T> {
    if is_wanted { Filter::Is(test) } else { not(Filter::Is(test)) }
}

fn formula<T>(text: &str, test: fn(Formula) -> T) -> Filter<T> {
    Formula::parse(text).map_or_else(|part| unsupported(&part.0), |formula| Filter::Is(test(formula)))
}

pub fn ids(list: &str) -> Vec<Id> {
    items(list).map(Id::from).collect()
}

/// The filter that passes only what both of two filters pass.
pub fn and<T>(one: Filter<T>, other: Filter<T>) -> Filter<T> {
    let parts = |filter| if let Filter::All(parts) = filter { parts } else { vec![filter] };
    Filter::All(parts(one).into_iter().chain(parts(other)).collect())
}

/// Reads a filter as the game does. All its own tests must pass, and then each `[and]`, `[or]` and `[not]` changes the
/// answer in turn.
fn read<T: Test>(node: &Node, read_part: fn(&Node) -> Filter<T>) -> Filter<T> {
    if size(node) > MAX_TAGS {
        return unsupported(&node.tag);
    }
    let keys = node.pairs().filter(|(_, value)| !value.is_empty()).map(|(key, value)| {
        // A `$` stands for one of the scenario's variables.
        let is_plain = !value.contains('$') && value.len() <= MAX_VALUE_BYTES;
        if is_plain { T::of_key(key, value, node) } else { unsupported(value) }
    });
    let (joined, tags): (Vec<_>, Vec<_>) =
        node.children.iter().partition(|own| ["and", "or", "not"].contains(&&*own.tag));
    let own = keys.chain(tags.into_iter().map(T::of_tag)).fold(Filter::default(), and);
    joined.into_iter().fold(own, |so_far, part| match &*part.tag {
        "and" => and(so_far, read_part(part)),
        "or" => Filter::Any(vec![so_far, read_part(part)]),
        _ => and(so_far, not(read_part(part))),
    })
}

pub fn unit_filter(node: &Node) -> UnitFilter {
    read(node, unit_filter)
}

pub fn weapon_filter(node: &Node) -> WeaponFilter {
    read(node, weapon_filter)
}

pub fn hex_filter(node: &Node) -> HexFilter {
    match node.int("radius").unwrap_or(0) {
        ..=0 => read(node, hex_filter),
        radius => Filter::Is(HexTest::Near(radius as u32, read(node, hex_filter).into())),
    }
}

/// The filter of a child tag. Everything passes where there is none.
pub fn unit_filter_in(node: &Node, tag: &str) -> UnitFilter {
    node.child(tag).map(unit_filter).unwrap_or_default()
}

pub fn ranges(list: &str) -> Ranges {
    let range = |item: &str| {
        let dash = item.match_indices('-').map(|(place, _)| place).find(|&place| place > 0);
        let (low, high) = dash.map_or((item, item), |place| (&item[..place], &item[place + 1..]));
        let number = |text: &str| match text.trim() {
            "infinity" => i32::MAX,
            "-infinity" => i32::MIN,
            text => leading_int(text).unwrap_or(0),
        };
        [number(low), number(high).max(number(low))]
    };
    Ranges(items(list).map(range).collect())
}

/// The rectangles that a tag's lists of columns and rows make, pair by pair.
pub fn rectangles(node: &Node) -> Vec<[[i32; 2]; 2]> {
    let lists = ["x", "y"].map(|key| ranges(node.text(key)).0);
    let pair = |index| lists.each_ref().map(|list| list.get(index).copied().unwrap_or([i32::MIN, i32::MAX]));
    (0..lists[0].len().max(lists[1].len())).map(pair).collect()
}

/// The directions that a tag names, or else all six.
pub fn directions(node: &Node) -> Vec<usize> {
    node.given("adjacent")
        .map_or_else(|| (0..6).collect(), |list| items(list).filter_map(Hex::direction).take(6).collect())
}

fn around<T>(node: &Node, filter: Filter<T>) -> Box<Around<T>> {
    let count = ranges(&shorten(node.given("count").unwrap_or("1-6"), 60));
    Around { directions: directions(node), count, is_enemy: node.flag("is_enemy"), filter, needs_all: false }.into()
}

/// The tests of a unit's neighbours that stand directly in a special or an ability. There the game gives `adjacent` and
/// `count` no defaults.
pub fn surroundings_in(rule: &Node) -> UnitFilter {
    fn strictly<T>(node: &Node, filter: Filter<T>) -> Box<Around<T>> {
        let mut around = around(node, filter);
        around.directions.retain(|_| node.given("adjacent").is_some());
        around.count.0.retain(|_| node.given("count").is_some());
        around.needs_all = true;
        around
    }
    let units = rule.all("filter_adjacent").map(|own| PlaceTest::Neighbours(strictly(own, unit_filter(own))));
    let hexes =
        rule.all("filter_adjacent_location").map(|own| PlaceTest::NeighbouringHexes(strictly(own, hex_filter(own))));
    Filter::All(units.chain(hexes).map(|test| Filter::Is(UnitTest::Place(test))).collect())
}

pub fn variables(node: &Node) -> Variables {
    Variables {
        values: node.pairs().map(|(key, value)| (key.to_owned(), value.to_owned())).collect(),
        children: node.children.iter().map(|child| (child.tag.to_string(), variables(child))).collect(),
    }
}

/// The rules that a key such as `special_id` or `ability_type_active` names.
fn rule_names(list: &str, by_id: bool, by_tag: bool) -> RuleNames {
    let [ids, tags] = [by_id, by_tag].map(|is_named| if is_named { ids(list) } else { Vec::new() });
    RuleNames { ids, tags }
}

fn has_status(name: &str) -> UnitFilter {
    Filter::All(Status::named(name).into_iter().map(UnitTest::Status).map(Filter::Is).collect())
}

fn is_more_than_data(node: &Node) -> bool {
    let is_odd =
        |(place, (key, value)): (usize, (&str, &str))| place > 8 || key.starts_with("glob_on_") || value.contains('$');
    ["and", "or", "not"].contains(&&*node.tag) || node.children.len() > 8 || node.pairs().enumerate().any(is_odd)
}

impl Test for UnitTest {
    fn of_key(key: &str, value: &str, filter: &Node) -> UnitFilter {
        Filter::Is(match key {
            "id" => Self::Id(ids(value)),
            "speaker" => Self::Id(vec![value.into()]),
            "name" => Self::Name(value.to_owned()),
            "role" => Self::Role(value.into()),
            "usage" => Self::Usage(ids(value)),
            "type" => Self::Type(ids(value)),
            "type_adv_tree" => Self::Line(ids(value)),
            "variation" => Self::Variation(ids(value)),
            "race" => Self::Race(ids(value)),
            "trait" => Self::Trait(ids(value)),
            "level" => Self::Level(ranges(value)),
            "gender" => return is_if(value == "female", Self::Female),
            "canrecruit" => return is_if(filter.is(key), Self::Leader),
            "alignment" => return Filter::Any(Vec::from_iter(alignment(value).map(Self::Alignment).map(Filter::Is))),
            "status" => return Filter::Any(items(value).map(has_status).collect()),
            "ability" | "ability_type" => Self::Ability(rule_names(value, key == "ability", key != "ability")),
            "ability_id_active" => Self::ActiveAbility(rule_names(value, true, false)),
            "ability_type_active" => Self::ActiveAbility(rule_names(value, false, true)),
            "has_weapon" => Self::Weapon(Filter::Is(WeaponTest::Id(vec![value.into()]))),
            // Here the game knows no ranges, and reads `1-2` as 1.
            "side" => {
                Self::Place(PlaceTest::Side(Ranges(items(value).filter_map(leading_int).map(|own| [own; 2]).collect())))
            }
            "defense" => Self::Place(PlaceTest::Exposure(ranges(value))),
            "movement_cost" => Self::Place(PlaceTest::MovementCost(ranges(value))),
            "x" | "y" if value != "recall" => Self::Place(PlaceTest::Hex(HexTest::of_key(key, value, filter))),
            "formula" if value.split_whitespace().eq(FLANKED.split(' ')) => Self::Place(PlaceTest::Flanked),
            "formula" => return formula(value, Self::Formula),
            "adjacent" | "count" | "is_enemy" => return Filter::default(),
            _ => return unsupported(key),
        })
    }

    fn of_tag(tag: &Node) -> UnitFilter {
        let names_only_sides = |node: &Node| node.children.is_empty() && node.pairs().map(|(key, _)| key).eq(["side"]);
        let sides = |node: &Node| ranges(&shorten(node.text("side"), 200));
        let only_part =
            Some(&tag.children).filter(|all| all.len() == 1 && tag.pairs().next().is_none()).map(|all| &all[0]);
        Filter::Is(match (&*tag.tag, only_part.map(|part| (&*part.tag, part))) {
            ("filter_location", _) => Self::Place(PlaceTest::Hex(hex_filter(tag))),
            ("filter_adjacent", _) => Self::Place(PlaceTest::Neighbours(around(tag, unit_filter(tag)))),
            ("has_attack", _) => Self::Weapon(weapon_filter(tag)),
            ("filter_side", _) if names_only_sides(tag) => Self::Place(PlaceTest::Side(sides(tag))),
            ("filter_side", Some(("enemy_of", of))) if names_only_sides(of) => {
                Self::Place(PlaceTest::EnemyOf(sides(of)))
            }
            ("filter_side", Some(("allied_with", of))) if names_only_sides(of) => {
                Self::Place(PlaceTest::AllyOf(sides(of)))
            }
            ("filter_wml", Some(("variables", part))) if !part.any(&is_more_than_data) => {
                Self::Variables(variables(part))
            }
            ("filter_wml", Some(("status", part))) => {
                return match part.pairs().collect::<Vec<_>>()[..] {
                    [(status, _)] if part.is(status) && !part.any(&is_more_than_data) => has_status(status),
                    _ => unsupported("filter_wml"),
                };
            }
            // The rule that holds the filter tests the weapon.
            ("filter_weapon", _) => return Filter::default(),
            (other, _) => return unsupported(other),
        })
    }
}

pub fn alignment(name: &str) -> Option<Alignment> {
    Alignment::ALL.iter().copied().find(|own| own.id() == name)
}

impl Test for HexTest {
    fn of_key(key: &str, value: &str, filter: &Node) -> HexFilter {
        Filter::Is(match key {
            "terrain" => Self::Terrain(ids(value)),
            "x" | "y" => Self::Within(rectangles(filter)),
            "gives_income" => return is_if(filter.is(key), Self::Village),
            "owner_side" => Self::Owner(filter.int(key).unwrap_or(0)),
            "time_of_day" => Self::Light(items(value).filter_map(alignment).take(4).collect()),
            "time_of_day_id" => Self::Time(ids(value)),
            "formula" => return formula(value, Self::Formula),
            "radius" | "adjacent" | "count" | "include_borders" => return Filter::default(),
            _ => return unsupported(key),
        })
    }

    fn of_tag(tag: &Node) -> HexFilter {
        match &*tag.tag {
            "filter" => Filter::Is(Self::Unit(unit_filter(tag).into())),
            "filter_adjacent_location" => Filter::Is(Self::Neighbours(around(tag, hex_filter(tag)))),
            other => unsupported(other),
        }
    }
}

impl Test for WeaponTest {
    fn of_key(key: &str, value: &str, filter: &Node) -> WeaponFilter {
        let specials = || rule_names(value, !key.starts_with("special_type"), !key.starts_with("special_id"));
        Filter::Is(match key {
            "name" => Self::Id(ids(value)),
            "range" => Self::Range(ids(value)),
            "type" => Self::DamageType(ids(value)),
            "damage" => Self::Damage(ranges(value)),
            "number" => Self::Strikes(ranges(value)),
            "accuracy" => Self::Accuracy(ranges(value)),
            "parry" => Self::Parry(ranges(value)),
            "special" | "special_id" | "special_type" => Self::Special(specials()),
            "special_active" | "special_id_active" | "special_type_active" => Self::ActiveSpecial(specials()),
            "formula" | "movement_used" | "attacks_used" => return unsupported(key),
            // An effect's own keys lie among those of its filter.
            _ if &*filter.tag == "effect" => return Filter::default(),
            _ => return unsupported(key),
        })
    }

    fn of_tag(_: &Node) -> WeaponFilter {
        Filter::default()
    }
}
