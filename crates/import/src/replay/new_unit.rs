//! Makes new units as the game does, with the random numbers that their gender, traits and name take.

use super::follower::Follower;
use super::reason::{Followed, Reason};
use crate::unit::{UnitReader, read_hex, type_id};
use skirmish_game::{Hex, MAX_UNITS, MapUnit, Problem};
use skirmish_rules::{IMPASSABLE, MAX_LIST, Note, Profile};
use skirmish_wml::Node;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The random numbers that a name takes if it comes from a grammar, and if it comes from a list.
const NAME_DRAWS: [(&str, usize); 2] = [("name_generator", 20), ("names", 12)];
/// The game looks no further than this for a free hex.
const MAX_DISPLACEMENT: usize = 50;
const WORK_PER_UNIT: usize = 3000;

fn name_draws(race: &Node, gender: &str) -> usize {
    let keys = [format!("{gender}_"), String::new()].into_iter();
    let mut keys = keys.flat_map(|start| NAME_DRAWS.map(|(key, draws)| (format!("{start}{key}"), draws)));
    keys.find(|(key, _)| race.given(key).is_some()).map_or(0, |(_, draws)| draws)
}

/// Whether a unit with these traits can draw another.
fn can_draw(candidate: &Node, held: &[&Node]) -> bool {
    let has = |id: &str| held.iter().any(|own| own.text("id") == id);
    let mut excluded = held.iter().chain([&candidate]).flat_map(|own| own.list("exclude_traits"));
    !has(candidate.text("id"))
        && candidate.list("require_traits").all(has)
        && !excluded.any(|id| has(id) || id == candidate.text("id"))
}

impl Follower<'_> {
    /// The traits that a unit gains as it is made: first its mandatory ones, and then those that it draws.
    fn new_traits(&mut self, unit: &Node, kind: &Node) -> Vec<Node> {
        let catalog = &self.source.catalog;
        let offered: Vec<&Node> = catalog.traits_of(kind).take(MAX_LIST).collect();
        let mut held: Vec<&Node> =
            unit.all("modifications").flat_map(|list| list.all("trait")).take(MAX_LIST).collect();
        let given = held.len();
        for &one in offered.iter().filter(|one| one.text("availability") == "musthave") {
            held.extend(held.iter().all(|own| own.text("id") != one.text("id")).then_some(one));
        }
        let count = kind.int("num_traits").or_else(|| catalog.races.get(kind.text("race"))?.int("num_traits"));
        while unit.flag("random_traits") != Some(false) && (held.len() as i32) < count.unwrap_or(0) {
            let is_open = |one: &&&Node| !unit.is("canrecruit") || one.text("availability") == "any";
            let candidates: Vec<_> = offered.iter().filter(is_open).filter(|one| can_draw(one, &held)).collect();
            if candidates.is_empty() {
                break;
            }
            held.push(candidates[self.random.below(candidates.len())]);
            self.game.work += offered.len() * held.len();
        }
        held[given..].iter().copied().cloned().collect()
    }

    /// Makes a unit from its markup, and draws what that leaves open.
    pub fn make_unit(&mut self, mut unit: Node, side: usize) -> Followed<MapUnit> {
        let (catalog, id) = (&self.source.catalog, type_id(&unit).to_owned());
        let unknown = || Reason::UnknownType(id.clone());
        if unit.given("gender").is_none() {
            let listed = catalog.bases(&id).find(|kind| kind.given("gender").is_some());
            let genders: Vec<&str> = listed.iter().flat_map(|kind| kind.list("gender")).collect();
            let is_drawn = unit.is("random_gender") && genders.len() > 1;
            let gender = genders.get(if is_drawn { self.random.below(genders.len()) } else { 0 });
            unit.set("gender", gender.unwrap_or(&"male"));
        }
        let kind = catalog.form(&id, unit.text("gender"), unit.text("variation")).ok_or_else(unknown)?;
        if kind.given("hatching_xp").is_some() {
            return Err(Reason::Script(id));
        }
        let mut gained = Node::new("modifications");
        gained.children = self.new_traits(&unit, &kind);
        unit.children.push(gained);

        let number = unit.int("underlying_id").filter(|&number| number > 0).unwrap_or_else(|| {
            self.last_unit += 1;
            self.last_unit
        });
        if unit.given("id").is_none() {
            unit.set("id", &format!("{id}-{number}"));
        }
        let own_name = unit.given(&format!("{}_name", unit.text("gender"))).or(unit.given("name"));
        if own_name.is_none() && [&unit, &kind].iter().all(|own| own.flag("generate_name") != Some(false)) {
            let race = catalog.races.get(unit.given("race").unwrap_or(kind.text("race")));
            (0..race.map_or(0, |race| name_draws(race, unit.text("gender")))).for_each(|_| _ = self.random.draw());
        }
        // The game's lists of names are not at hand, but a save has the names of the units that are still alive.
        let name = own_name.or(self.names.get(unit.text("id")).map(|own| &own[..])).unwrap_or_default().to_owned();
        unit.set("name", &name);
        if let Some(upkeep) = kind.given("upkeep").filter(|_| unit.given("upkeep").is_none()) {
            unit.set("upkeep", upkeep);
        }

        self.game.work += WORK_PER_UNIT;
        let made = self.heroes.marked(UnitReader::of(self.game.scenario(), catalog).read(&unit, side));
        if kind.int("jamming").is_some_and(|range| range > 0) {
            let note = Note::Unsupported { rule: made.type_name().to_owned(), part: "jamming".to_owned() };
            self.note(note);
        }
        self.check_work()?;
        Ok(made)
    }

    /// The free hex nearest to another. With `passable_for`, it is one that this unit can enter.
    fn free_hex_near(&mut self, start: Hex, passable_for: Option<&Profile>) -> Option<Hex> {
        let board = self.game.board();
        let (mut ring, mut met) = (BTreeSet::from([start]), BTreeSet::from([start]));
        let can_enter = |hex| {
            passable_for.zip(board.ground(hex)).is_none_or(|(unit, ground)| ground.cost(&unit.movetype) < IMPASSABLE)
        };
        for _ in 0..MAX_DISPLACEMENT {
            self.game.work += 20 * ring.len();
            if let Some(&hex) = ring.iter().find(|&&hex| board.is_free(hex) && can_enter(hex)) {
                return Some(hex);
            }
            let around = ring.iter().flat_map(|hex| hex.neighbours());
            ring = around.filter(|&hex| board.map().is_in_play(hex) && met.insert(hex)).collect();
        }
        None
    }

    /// The hex that a unit's markup asks for, or the nearest free one. `None` stands for the recall list.
    fn place_for(&mut self, markup: &Node, unit: &MapUnit) -> Option<Hex> {
        for placement in markup.list("placement").take(10).chain(["map"]) {
            let wanted = match placement.split('_').next() {
                Some("recall") => return None,
                Some("leader") => {
                    let mut units = self.game.units().iter();
                    let leader = units.find(|own| own.side == unit.side && own.identity.is_leader);
                    leader.map(|own| own.hex).or(self.starts.get(&unit.side.to_string()).copied())
                }
                _ => self.starts.get(markup.text("location_id")).copied().or(Some(read_hex(markup))),
            };
            let Some(wanted) = wanted.filter(|&hex| self.game.map().is_in_play(hex)) else { continue };
            let must_pass = markup.is("passable") || placement.ends_with("_passable");
            let hex = match markup.is("overwrite") || placement.ends_with("_overwrite") {
                true => Some(wanted),
                false => self.free_hex_near(wanted, must_pass.then_some(unit)),
            };
            if hex.is_some() {
                return hex;
            }
        }
        None
    }

    /// Adds a unit of a scenario to the map or to its side's recall list. Returns its hex, if it has one.
    pub fn add_unit(&mut self, markup: Node, side: usize) -> Followed<Option<Hex>> {
        let unit = match self.take_from_recall_list(side, markup.text("id")) {
            Some(waiting) => waiting,
            None => self.make_unit(markup.clone(), side)?,
        };
        let hex = self.place_for(&markup, &unit);
        match hex {
            Some(hex) => self.game.set_unit(MapUnit { hex, ..unit })?,
            None => {
                let list = Arc::make_mut(&mut self.economy(side)?.recall_list);
                list.push(MapUnit { hex: Hex::default(), ..unit });
                (list.len() <= MAX_UNITS).then_some(()).ok_or(Problem::TooManyUnits)?;
            }
        }
        Ok(hex)
    }

    pub fn take_from_recall_list(&mut self, side: usize, id: &str) -> Option<MapUnit> {
        let list = &mut self.economy(side).ok()?.recall_list;
        let index = list.iter().position(|unit| &*unit.identity.id == id)?;
        Some(Arc::make_mut(list).remove(index))
    }
}
