//! Writes a filter in the game's markup.

use super::markup::Markup;
use skirmish_combat::rules::{
    Around, DIRECTIONS, FLANKED, Filter, HexTest, PlaceTest, Ranges, RuleNames, UnitTest, Variables, WeaponTest,
};
use skirmish_text::Word;

/// A kind of test that can be written as keys or tags of a filter.
pub(super) trait Test: Sized {
    fn write(&self, out: &mut Markup);
}

fn range([low, high]: [i32; 2]) -> String {
    let number = |number| match number {
        i32::MIN => "-infinity".to_owned(),
        i32::MAX => "infinity".to_owned(),
        _ => number.to_string(),
    };
    if low == high { number(low) } else { format!("{}-{}", number(low), number(high)) }
}

impl Markup {
    /// Writes a filter. The game joins its parts in their order, so the first stands by itself and each later one in a
    /// tag.
    pub(super) fn filter<T: Test>(&mut self, filter: &Filter<T>) {
        match filter {
            Filter::Is(test) => test.write(self),
            Filter::Not(part) => self.filter_tag("not", part),
            Filter::Any(parts) if parts.is_empty() => self.block("not", |_| {}),
            Filter::All(parts) | Filter::Any(parts) => {
                parts.iter().take(1).for_each(|first| self.filter(first));
                let tag = if matches!(filter, Filter::All(_)) { "and" } else { "or" };
                parts.iter().skip(1).for_each(|part| self.filter_tag(tag, part));
            }
            Filter::Unsupported(_) => self.has_gap = true,
        }
    }

    pub(super) fn filter_tag<T: Test>(&mut self, tag: &str, filter: &Filter<T>) {
        self.block(tag, |out| out.filter(filter));
    }

    pub(super) fn directions(&mut self, directions: &[usize]) {
        self.list("adjacent", directions.iter().map(|direction| DIRECTIONS[direction % 6]));
    }

    fn ranges(&mut self, key: &str, ranges: &Ranges) {
        self.list(key, ranges.0.iter().copied().map(range));
    }

    pub(super) fn around<T: Test>(&mut self, tag: &str, around: &Around<T>) {
        self.block(tag, |out| {
            out.directions(&around.directions);
            out.ranges("count", &around.count);
            around.is_enemy.inspect(|&is_enemy| out.flag("is_enemy", is_enemy));
            out.filter(&around.filter);
        });
    }

    fn variables(&mut self, tag: &str, variables: &Variables) {
        self.has_gap |= !super::markup::is_word(tag) || !variables.values.keys().all(|key| super::markup::is_word(key));
        self.block(tag, |out| {
            variables.values.iter().for_each(|(key, value)| out.key(key, value));
            variables.children.iter().for_each(|(tag, child)| out.variables(tag, child));
        });
    }

    /// Writes the names of some rules. `keys` are the keys for ids, for tags, and for both at once.
    fn rule_names(&mut self, keys: [&str; 3], RuleNames { ids, tags }: &RuleNames) {
        match (ids.is_empty(), tags.is_empty()) {
            (true, _) => self.list(keys[1], tags),
            (false, true) => self.list(keys[0], ids),
            (false, false) => self.list(keys[2], ids),
        }
    }
}

impl Test for UnitTest {
    fn write(&self, out: &mut Markup) {
        match self {
            Self::Id(ids) => out.list("id", ids),
            Self::Name(name) => out.key("name", name),
            Self::Role(role) => out.key("role", role),
            Self::Usage(usages) => out.list("usage", usages),
            Self::Type(ids) => out.list("type", ids),
            Self::Line(ids) => out.list("type_adv_tree", ids),
            Self::Variation(ids) => out.list("variation", ids),
            Self::Race(ids) => out.list("race", ids),
            Self::Female => out.key("gender", "female"),
            Self::Leader => out.flag("canrecruit", true),
            Self::Alignment(alignment) => out.key("alignment", alignment.id()),
            Self::Level(levels) => out.ranges("level", levels),
            Self::Trait(ids) => out.list("trait", ids),
            Self::Status(status) => out.key_if("status", status.name()),
            Self::Ability(names) => out.rule_names(["ability", "ability_type", "ability"], names),
            Self::ActiveAbility(names) => {
                out.rule_names(["ability_id_active", "ability_type_active", "ability_id_active"], names)
            }
            Self::Weapon(filter) => out.filter_tag("has_attack", filter),
            Self::Variables(variables) => out.block("filter_wml", |out| out.variables("variables", variables)),
            Self::Formula(formula) => out.key("formula", formula),
            Self::Place(test) => test.write(out),
        }
    }
}

impl Test for PlaceTest {
    fn write(&self, out: &mut Markup) {
        match self {
            Self::Side(sides) => out.block("filter_side", |out| out.ranges("side", sides)),
            Self::EnemyOf(sides) => {
                out.block("filter_side", |out| out.block("enemy_of", |out| out.ranges("side", sides)))
            }
            Self::AllyOf(sides) => {
                out.block("filter_side", |out| out.block("allied_with", |out| out.ranges("side", sides)))
            }
            Self::Exposure(chances) => out.ranges("defense", chances),
            Self::MovementCost(costs) => out.ranges("movement_cost", costs),
            Self::Hex(filter) => out.filter_tag("filter_location", filter),
            // These tests stand directly in the rule, which writes them itself.
            Self::Neighbours(around) if around.needs_all => {}
            Self::NeighbouringHexes(_) => {}
            Self::Neighbours(around) => out.around("filter_adjacent", around),
            Self::Flanked => out.key("formula", FLANKED),
        }
    }
}

impl Test for HexTest {
    fn write(&self, out: &mut Markup) {
        match self {
            Self::Terrain(patterns) => out.list("terrain", patterns),
            Self::Within(rectangles) => {
                out.list("x", rectangles.iter().map(|&[columns, _]| range(columns)));
                out.list("y", rectangles.iter().map(|&[_, rows]| range(rows)));
            }
            Self::Village => out.flag("gives_income", true),
            Self::Owner(side) => out.key("owner_side", side),
            Self::Light(favoured) => out.list("time_of_day", favoured.iter().map(|own| own.id())),
            Self::Time(ids) => out.list("time_of_day_id", ids),
            Self::Unit(filter) => out.filter_tag("filter", filter),
            Self::Neighbours(around) => out.around("filter_adjacent_location", around),
            // A radius applies to all of its tag, so it gets a tag of its own.
            Self::Near(radius, filter) => out.block("and", |out| {
                out.key("radius", radius);
                out.filter(filter);
            }),
            Self::Formula(formula) => out.key("formula", formula),
        }
    }
}

impl Test for WeaponTest {
    fn write(&self, out: &mut Markup) {
        match self {
            Self::Id(ids) => out.list("name", ids),
            Self::Range(ranges) => out.list("range", ranges),
            Self::DamageType(types) => out.list("type", types),
            Self::Damage(ranges) => out.ranges("damage", ranges),
            Self::Strikes(ranges) => out.ranges("number", ranges),
            Self::Accuracy(ranges) => out.ranges("accuracy", ranges),
            Self::Parry(ranges) => out.ranges("parry", ranges),
            Self::Special(names) => out.rule_names(["special_id", "special_type", "special"], names),
            Self::ActiveSpecial(names) => {
                out.rule_names(["special_id_active", "special_type_active", "special_active"], names)
            }
            Self::Index(_) => out.has_gap = true,
        }
    }
}
