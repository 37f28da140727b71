//! The conditions and the filters of events and actions.

use crate::filter::{hex_filter, size, unit_filter, weapon_filter};
use crate::replay::follower::Follower;
use crate::unit::read_hex;
use skirmish_game::{Hex, MapUnit, Placed};
use skirmish_rules::{Answer, Unsupported, any, both, unsupported};
use skirmish_wml::{Node, items, leading_int};

/// Whether a number is in a list such as `1,4-6`.
fn is_listed(list: &str, number: usize) -> bool {
    crate::filter::ranges(list).contains(number as i32)
}

/// Whether the game reads a value as true.
fn is_true(value: &str) -> bool {
    matches!(value, "yes" | "true") || value.parse::<f64>().is_ok_and(|number| number != 0.0)
}

pub(super) fn number(value: &str) -> f64 {
    value.trim().parse().ok().filter(|number: &f64| number.is_finite()).unwrap_or(0.0)
}

fn compare(value: &str, test: &str, other: &str) -> Answer {
    if other.contains('$') {
        return unsupported(other);
    }
    let is_equal = || {
        value == other
            || matches!((value, other), ("yes", "true") | ("true", "yes") | ("no", "false") | ("false", "no"))
    };
    Ok(match test {
        "equals" => is_equal(),
        "not_equals" => !is_equal(),
        "numerical_equals" => number(value) == number(other),
        "numerical_not_equals" => number(value) != number(other),
        "greater_than" => number(value) > number(other),
        "less_than" => number(value) < number(other),
        "greater_than_equal_to" => number(value) >= number(other),
        "less_than_equal_to" => number(value) <= number(other),
        "boolean_equals" => is_true(value) == is_true(other),
        "boolean_not_equals" => is_true(value) != is_true(other),
        "contains" => value.contains(other),
        _ => return unsupported(test),
    })
}

/// A copy of an action without the keys and the tags that are not part of its filter.
pub(super) fn without(action: &Node, own: &[&str]) -> Node {
    let mut filter = action.clone();
    filter.retain_keys(|key| !own.contains(&key));
    filter.children.retain(|child| !own.contains(&&*child.tag));
    filter
}

/// An `[and]` that only these hexes pass.
fn only_hexes(mut hexes: Vec<Hex>) -> Node {
    hexes.sort();
    let runs = hexes.chunk_by(|one, next| one.x == next.x && one.y + 1 == next.y);
    let runs = runs.map(|run| (run[0].x.to_string(), format!("{}-{}", run[0].y, run[run.len() - 1].y)));
    // No hex has a negative column, and an empty list would pass them all.
    let (columns, rows): (Vec<_>, Vec<_>) = runs.chain([("-9".to_owned(), "0".to_owned())]).unzip();
    let mut filter = Node::new("and");
    filter.set("x", &columns.join(","));
    filter.set("y", &rows.join(","));
    filter
}

impl Follower<'_> {
    /// A tag with its variables filled in.
    pub(super) fn filled(&mut self, markup: &Node) -> Node {
        let bytes = |node: &Node| node.pairs().map(|(_, value)| value.len() * (1 + value.matches('$').count())).sum();
        let (own, variables): (usize, _) = (bytes(markup), &self.script.variables);
        self.game.work += own / 4 + size(markup) * (50 + variables.size());
        variables.filled(markup)
    }

    /// Spells out the hexes that a filter names by a variable or by their names on the map.
    fn spell_out_hexes(&self, filter: &mut Node, is_of_hexes: bool) {
        for child in &mut filter.children {
            let is_joined = ["and", "or", "not"].contains(&&*child.tag);
            self.spell_out_hexes(child, child.tag.ends_with("_location") || is_joined && is_of_hexes);
        }
        for key in ["location_id", "find_in"] {
            let hexes = match filter.given(key).filter(|value| is_of_hexes && !value.contains('$')) {
                Some(names) if key == "location_id" => {
                    Ok(items(names).filter_map(|own| self.starts.get(own).copied()).collect())
                }
                Some(name) => self.script.variables.list(name).map(|all| all.into_iter().map(read_hex).collect()),
                None => continue,
            };
            if let Ok(hexes) = hexes {
                filter.retain_keys(|own| own != key);
                filter.children.insert(0, only_hexes(hexes));
            }
        }
    }

    fn prepared(&mut self, filter: &Node, is_of_hexes: bool) -> Node {
        let mut filter = self.filled(filter);
        self.spell_out_hexes(&mut filter, is_of_hexes);
        filter
    }

    /// Whether each of these units passes a filter, if it stood on the hex that it comes with.
    fn answers_for(&mut self, filter: &Node, units: &[(MapUnit, Hex)]) -> Vec<Answer> {
        let (filter, board) = (unit_filter(&self.prepared(filter, false)), self.game.board());
        let answer = |(unit, hex): &(MapUnit, Hex)| {
            let unit = board.index_at(unit.hex).map_or(unit, |index| &board.units()[index]);
            filter.passes(board.scene(), Placed { unit, hex: *hex }, None)
        };
        let answers = units.iter().map(answer).collect();
        self.game.work += board.budget.spent() + 10 * board.units().len() + board.map().area() / 8;
        answers
    }

    pub(super) fn those_passing(&mut self, filter: &Node, units: &[MapUnit]) -> Result<Vec<MapUnit>, Unsupported> {
        let units: Vec<_> = units.iter().map(|unit| (unit.clone(), unit.hex)).collect();
        let answers = self.answers_for(filter, &units).into_iter().zip(units);
        answers.filter_map(|(answer, (unit, _))| answer.map(|passes| passes.then_some(unit)).transpose()).collect()
    }

    /// The units on the map that pass a filter.
    pub(super) fn units_passing(&mut self, filter: &Node) -> Result<Vec<MapUnit>, Unsupported> {
        let units = self.game.units().to_vec();
        self.those_passing(filter, &units)
    }

    /// The units in the recall lists that pass a filter.
    pub(super) fn waiting_units_passing(&mut self, filter: &Node) -> Result<Vec<MapUnit>, Unsupported> {
        let lists = self.game.sides().iter().filter_map(|side| side.economy.as_ref());
        let units: Vec<_> = lists.flat_map(|economy| economy.recall_list.iter().cloned()).collect();
        self.those_passing(filter, &units)
    }

    pub(super) fn hexes_passing(&mut self, filter: &Node) -> Result<Vec<Hex>, Unsupported> {
        let (has_border, board) = (filter.flag("include_borders") != Some(false), self.game.board());
        let filter = hex_filter(&self.prepared(filter, true));
        let hexes = board.map().hexes_with_border().filter(|&hex| has_border || board.map().is_in_play(hex));
        let passing = |hex| board.scene().hex_passes(&filter, hex, None).map(|passes| passes.then_some(hex));
        let found: Result<Vec<Hex>, _> = hexes.filter_map(|hex| passing(hex).transpose()).collect();
        self.game.work += board.budget.spent();
        found.map(|mut hexes| {
            hexes.sort();
            hexes
        })
    }

    /// The numbers of the sides that pass a filter. It may ask only for their numbers and their teams.
    pub(super) fn sides_passing(&mut self, filter: &Node) -> Result<Vec<usize>, Unsupported> {
        let filter = self.filled(filter);
        let mut sides: Vec<usize> = (1..=self.sides.len()).collect();
        for (key, value) in filter.pairs().filter(|(_, value)| !value.is_empty()) {
            match key {
                _ if value.contains('$') => return unsupported(value),
                "side" => sides.retain(|&side| is_listed(value, side)),
                "team_name" => sides.retain(|&side| self.sides[side - 1].list(key).any(|own| own == value)),
                _ => return unsupported(key),
            }
        }
        match &filter.children[..] {
            [] => Ok(sides),
            [inner] if &*inner.tag == "filter_side" => {
                let passing = self.sides_passing(inner)?;
                Ok(sides.into_iter().filter(|side| passing.contains(side)).collect())
            }
            [first, ..] => unsupported(&format!("[{}]", first.tag)),
        }
    }

    fn test(&mut self, test: &Node) -> Answer {
        let is_count = |found: usize| test.given("count").map_or(found > 0, |list| is_listed(list, found));
        match &*test.tag {
            "true" => Ok(true),
            "false" => Ok(false),
            _ if test.text("count").contains('$') => unsupported(test.text("count")),
            "have_unit" if test.is("search_recall_list") => unsupported("search_recall_list"),
            "have_unit" => {
                let units = self.units_passing(&without(test, &["count", "search_recall_list"]))?;
                Ok(is_count(units.iter().filter(|unit| !unit.now.is_dead()).count()))
            }
            "have_location" => Ok(is_count(self.hexes_passing(test)?.len())),
            "variable" => {
                let test = self.filled(test);
                let value = self.script.variables.get(&self.script.variables.fill(test.text("name"))?)?;
                let comparison = test.pairs().find(|&(key, _)| key != "name");
                comparison.map_or(Ok(true), |(key, other)| compare(&value, key, other))
            }
            other => unsupported(&format!("[{other}]")),
        }
    }

    /// Whether the conditions in a tag hold. Each `[and]`, `[or]` and `[not]` changes the answer in turn.
    pub(super) fn holds(&mut self, conditions: &Node) -> Answer {
        let is_joined = |part: &&Node| ["and", "or", "not"].contains(&&*part.tag);
        let is_test = |part: &&Node| !is_joined(part) && !["then", "else", "elseif", "do"].contains(&&*part.tag);
        let mut answer = Ok(true);
        for test in conditions.children.iter().filter(is_test) {
            answer = both(answer, || self.test(test));
        }
        for part in conditions.children.iter().filter(is_joined) {
            answer = match &*part.tag {
                "and" => both(answer, || self.holds(part)),
                "or" => any([answer, self.holds(part)]),
                _ => both(answer, || self.holds(part).map(|holds| !holds)),
            };
        }
        answer
    }

    /// Whether an event's filters pass for what is happening.
    pub(super) fn event_passes(&mut self, event: &Node) -> Answer {
        let trigger = self.script.trigger;
        let mut answer = event.given("filter_formula").map_or(Ok(true), |_| unsupported("filter_formula"));
        for filter in event.children.iter().filter(|child| child.tag.starts_with("filter")) {
            let place = usize::from(filter.tag.starts_with("filter_second"));
            let unit = trigger.hexes[place].and_then(|hex| self.game.unit_on(hex)).cloned();
            answer = both(answer, || match (&*filter.tag, unit) {
                ("filter_condition", _) => self.holds(filter),
                ("filter_side", _) => Ok(self.sides_passing(filter)?.contains(&self.playing())),
                ("filter" | "filter_second", Some(unit)) => Ok(!self.those_passing(filter, &[unit])?.is_empty()),
                ("filter_attack" | "filter_second_attack", Some(unit)) => {
                    let Some(weapon) = trigger.weapons[place].and_then(|own| unit.weapons.get(own)) else {
                        return Ok(false);
                    };
                    let filter = weapon_filter(&self.filled(filter));
                    let is_plain = if filter.asks_what_is_active() { unsupported("special_active") } else { Ok(true) };
                    both(filter.passes(weapon, None), || is_plain)
                }
                ("filter" | "filter_second" | "filter_attack" | "filter_second_attack", None) => Ok(false),
                (other, _) => unsupported(other),
            });
        }
        answer
    }

    /// Whether an event's filter may pass for the unit on one hex, as it passed over another.
    pub(super) fn may_pass_on(&mut self, event: &Node, stands_on: Hex, hex: Hex) -> bool {
        let Some((filter, unit)) = event.child("filter").zip(self.game.unit_on(stands_on).cloned()) else {
            return true;
        };
        self.answers_for(filter, &[(unit, hex)]) != [Ok(false)]
    }

    /// Whether a unit that may pass an event's first filter is out of the fog of a side that may pass its second.
    pub(super) fn may_be_sighted(&mut self, event: &Node) -> bool {
        let units: Vec<_> = self.game.units().iter().map(|unit| (unit.clone(), unit.hex)).collect();
        let [seen, seeing] = ["filter", "filter_second"].map(|tag| {
            let answers = self.answers_for(event.child(tag).unwrap_or(&Node::default()), &units);
            let passing = units.iter().zip(answers).filter(|(_, answer)| *answer != Ok(false));
            passing.map(|((unit, hex), _)| (unit.side, *hex)).collect::<Vec<_>>()
        });
        let (sides, map) = (self.game.sides(), self.game.map());
        let viewers = sides.iter().filter(|side| seeing.iter().any(|&(own, _)| own == side.number));
        let may_be = viewers.map(|side| side.with_allies_sight(sides)).any(|viewer| {
            seen.iter()
                .any(|&(side, hex)| side != viewer.number && map.index(hex).is_some_and(|hex| !viewer.is_fogged(hex)))
        });
        self.game.work += sides.len() * (units.len() + sides.len() * map.area() / 32);
        may_be
    }
}

/// The whole number under a key of an action whose variables have been filled in.
pub(super) fn amount(action: &Node, key: &str) -> Result<Option<i32>, Unsupported> {
    action.given(key).map(|value| leading_int(value).map_or_else(|| unsupported(value), Ok)).transpose()
}
