//! Sets a recorded game up as it was before its first event.

use super::Source;
use super::follower::Follower;
use super::random::Random;
use super::reason::{Followed, Reason};
use super::record::{Record, seed};
use super::script::{Script, Variables};
use crate::heroes::Heroes;
use crate::scenario::read_setup;
use crate::terrain::named_hexes;
use skirmish_game::{Controller, Game, Hex, History, MAX_SIDES, Map, Player, Problem, RecordedGame};
use skirmish_rules::Note;
use skirmish_text::shorten;
use skirmish_wml::Node;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const USUAL_GOLD: &str = "100";
/// The keys of a `[side]` that a unit could have too, and that its leader does not take.
const NOT_THE_LEADERS: [&str; 2] = ["hidden", "recall_cost"];

/// Draws the time of day of the first turn, where the scenario leaves that to chance.
fn draw_first_time(scenario: &mut Node, random: &mut Random) {
    let listed = scenario.list("random_start_time").filter_map(|time| time.parse().ok()).filter(|&time| time > 0);
    let (listed, times): (Vec<i32>, _) = (listed.collect(), scenario.all("time").count().max(1) as i32);
    let time = if scenario.given("current_time").is_some() {
        return;
    } else if !listed.is_empty() {
        let time = listed[random.below(listed.len())];
        random.draw();
        time
    } else if scenario.is("random_start_time") {
        random.draw() as i32
    } else {
        return;
    };
    scenario.set("current_time", &time.rem_euclid(times).to_string());
}

/// Deals the starting hexes out again, so that each side is near the terrain that it likes. Random maps ask for this.
fn place_by_liking(sides: &[Node], map: &Map, starts: &mut BTreeMap<String, Hex>) {
    let hexes: Vec<Hex> = (1..=MAX_SIDES).map_while(|number| starts.get(&number.to_string()).copied()).collect();
    let liking = |side: &Node, Hex { x, y }| {
        let around = (x - 8..x + 8).flat_map(|x| (y - 8..y + 8).map(move |y| Hex { x, y }));
        let grounds: Vec<_> = around.filter(|&hex| map.is_in_play(hex)).filter_map(|hex| map.ground(hex)).collect();
        let is_liked = |code: &str| side.list("terrain_liked").take(50).any(|liked| liked == code);
        100 * grounds.iter().filter(|ground| is_liked(&ground.code)).count() / grounds.len().max(1)
    };
    let pairs = sides.iter().zip(1..).flat_map(|(side, number)| hexes.iter().map(move |&hex| (number, side, hex)));
    let mut pairs: Vec<(usize, _, _)> = pairs.collect();
    pairs.sort_by_cached_key(|&(_, side, hex)| Reverse(liking(side, hex)));
    while let Some(&(number, _, hex)) = pairs.first() {
        starts.insert(number.to_string(), hex);
        pairs.retain(|&(other, _, taken)| other != number && taken != hex);
    }
}

/// The markup of a side's units, its leaders first.
fn first_units(side: &Node) -> Vec<Node> {
    let is_own_leader = side.given("type").is_some_and(|id| id != "null") && !side.is("no_leader");
    let leaders = is_own_leader.then_some(side).into_iter().chain(side.all("leader")).map(|own| {
        let mut leader = own.clone();
        leader.retain_keys(|key| !NOT_THE_LEADERS.contains(&key));
        leader.children.retain(|child| !["unit", "leader", "village"].contains(&&*child.tag));
        for (key, usual) in [("canrecruit", "yes"), ("placement", "map,leader")] {
            leader.set(key, own.get(key).unwrap_or(usual));
        }
        leader
    });
    leaders.chain(side.all("unit").cloned()).filter(|unit| unit.given("type").is_some()).collect()
}

fn players(sides: &[Node], game: &Game) -> Vec<Player> {
    let listed = sides.iter().zip(game.sides());
    let listed = listed.filter(|(node, side)| !node.is("hidden") && side.controller != Controller::Nobody);
    let player = |(node, side): (&Node, &skirmish_game::Side)| Player {
        side: side.number,
        name: shorten(if side.player.is_empty() { &side.name } else { &side.player }, 60),
        faction: shorten(if node.text("faction") == "Custom" { "" } else { node.text("faction_name") }, 60),
    };
    listed.map(player).collect()
}

impl<'a> Follower<'a> {
    pub fn start(Record { root, entries }: &'a Record, source: &'a Source) -> Followed<Self> {
        let with_sides = |tag| root.child(tag).filter(|node| node.child("side").is_some());
        let mut scenario = with_sides("replay_start").or(with_sides("scenario")).ok_or(Reason::NoStart)?.clone();
        // A server keeps apart what an earlier scenario hands on to this one.
        let handed_on = root.child("carryover_sides_start").filter(|_| &*scenario.tag == "scenario");
        if handed_on.is_some_and(|own| own.child("side").is_some()) {
            return Err(Reason::Script("[carryover_sides_start]".to_owned()));
        } else if scenario.all("side").count() > MAX_SIDES {
            return Err(Problem::TooManySides.into());
        }
        let giving = |key| [&scenario].into_iter().chain(handed_on).find(|own| own.given(key).is_some());
        let seeded = giving("random_seed").unwrap_or(&scenario);
        let (first_seed, draws) = (seed(seeded.text("random_seed")), seeded.int("random_calls").unwrap_or(0));
        let mut random = Random::lasting(first_seed.unwrap_or(0), draws);
        if first_seed.is_none() {
            random.lose_track();
        }
        let last_unit = giving("next_underlying_unit_id").and_then(|own| own.int("next_underlying_unit_id"));
        let variables = Variables::new([&scenario].into_iter().chain(handed_on).flat_map(|own| own.all("variables")));

        draw_first_time(&mut scenario, &mut random);
        for side in scenario.children.iter_mut().filter(|node| &*node.tag == "side" && node.given("gold").is_none()) {
            side.set("gold", USUAL_GOLD);
        }
        // An add-on matters to a replay only through its unit types, since its events are in the file.
        let notes = source.notes.iter().filter(|note| !matches!(note, Note::Addon(_) | Note::TurnNotBegun));
        let mut setup = read_setup(&scenario, true, &source.catalog, notes.cloned().collect())?;
        setup.scenario.reduced_rng = root.text("random_mode") == "biased";
        setup.villages.retain(|&hex, _| setup.scenario.map.ground(hex).is_some_and(|ground| ground.is_village));
        let (game, sides) = (Game::new(setup)?, Vec::from_iter(scenario.all("side").cloned()));
        let mut starts = named_hexes(scenario.text("map_data"));
        if scenario.is("modify_placing") {
            place_by_liking(&sides, game.map(), &mut starts);
        }

        let mut history = History::default();
        (history.title, history.players) = (shorten(scenario.text("name"), 80), players(&sides, &game));
        let is_campaign = root.all("multiplayer").any(|own| own.given("mp_campaign").is_some());
        let mut follower = Self {
            source,
            entries,
            details: &[],
            choices: 0,
            has_asked: false,
            heroes: Heroes::read(&scenario, game.sides()),
            game: RecordedGame::new(game),
            history,
            random,
            script: Script::new(variables, !is_campaign),
            planned: Default::default(),
            names: source.snapshot.as_ref().map(|own| own.names()).unwrap_or_default(),
            last_unit: last_unit.unwrap_or(0),
            starts,
            sides,
            heals: scenario.is("do_healing"),
            is_new_turn: true,
            is_in_turn: false,
            work: 0,
        };
        follower.load_scripts(&scenario)?;
        for (side, number) in scenario.all("side").zip(1..) {
            for unit in first_units(side) {
                follower.add_unit(unit, number)?;
            }
        }
        follower.random.check_draws()?;
        follower.random.is_lasting = matches!(root.text("random_mode"), "deterministic" | "biased");
        Ok(follower)
    }
}
