use crate::luck::Record;
use crate::map::Map;
use crate::power::Tunnel;
use crate::schedule::Schedule;
use crate::side::Sight;
use crate::world::World;
use crate::{Board, Catalog, Hex, Note, Notes, Piece, Problem, Side};
use skirmish_combat::rules::Campaign;
use skirmish_text::shorten;
use skirmish_wml::{self as wml, Node};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

pub(crate) const MAX_UNITS: usize = 5000;
pub(crate) const MAX_SIDES: usize = 200;
/// Of tunnels, and of changes to unit types.
const MAX_CHANGES: usize = 1000;
/// These are large, and hold nothing that is needed.
const SKIPPED: [&str; 3] = ["ai", "terrain_graphics", "story"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Turn,
    Start,
    Replay,
}

/// A file that has been read, but whose units still lack their types.
pub struct Save {
    root: Node,
    scenario: Node,
    kind: Kind,
    /// The side whose view was asked for.
    viewer: Option<usize>,
    is_valid_text: bool,
}

/// An add-on that a save names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NeededAddon {
    /// The name of its folder in the game.
    pub id: String,
    pub name: String,
    pub version: String,
    /// The ids of its eras, campaigns, scenarios and the like that are in use.
    pub contents: Vec<String>,
}

pub struct Game {
    pub kind: Kind,
    pub version: String,
    pub turn: i32,
    /// Only a turn's save has a map and units on it.
    pub board: Board,
    /// The player's units that are not on the map.
    pub recall: Vec<Piece>,
    pub record: Record,
    pub notes: Notes,
}

/// Only what is read takes memory.
fn is_needed(within: &[&str], tag: &str) -> bool {
    match within {
        [] => ["snapshot", "replay_start", "replay", "carryover_sides_start", "scenario", "statistics", "multiplayer"]
            .contains(&tag),
        ["replay"] => false,
        ["multiplayer"] => tag == "addon",
        ["statistics", ..] => {
            ["scenario", "team", "attacks", "defends", "attacks_taken", "defends_taken", "sequence"].contains(&tag)
        }
        [_] => {
            ["side", "time", "time_area", "event", "lua", "tunnel", "modify_unit_type", "end_level_data"].contains(&tag)
        }
        [_, "side"] => ["unit", "village", "fog_override"].contains(&tag),
        _ => !SKIPPED.contains(&tag),
    }
}

fn minor_version(version: &str) -> Option<i32> {
    wml::leading_int(version.strip_prefix("1.")?)
}

impl Save {
    /// Takes gzip, bzip2 or plain text, or an archive with one such save in it.
    pub fn read(file: &[u8]) -> Result<Self, Problem> {
        let has_commands = Cell::new(false);
        let is_needed = |within: &[&str], tag: &str| {
            has_commands.update(|has| has || within == ["replay"] && tag == "command");
            is_needed(within, tag)
        };
        let wml::Decoded { text, is_valid: is_valid_text } = crate::unpack::unpack(file)?;
        let mut root = wml::parse_only(&text, &is_needed).map_err(Problem::Markup)?;
        let find = |tag| root.children.iter().position(|node| &*node.tag == tag && node.child("side").is_some());
        let first = || root.children.iter().position(|node| &*node.tag == "carryover_sides_start");
        let (kind, place) = (find("snapshot").map(|place| (Kind::Turn, place)))
            .or_else(|| Some((Kind::Replay, find("replay_start")?)))
            // A server's replay has the scenario as it was before it began.
            .or_else(|| Some((Kind::Replay, find("scenario").filter(|_| has_commands.get())?)))
            .or_else(|| Some((Kind::Start, first().or_else(|| find("scenario"))?)))
            .ok_or(Problem::NotASave)?;
        let version = root.given("version").ok_or(Problem::NotASave)?;
        if !matches!(minor_version(version), Some(14..=20)) {
            return Err(Problem::Version(version.to_owned()));
        }
        let scenario = root.children.swap_remove(place);
        if scenario.all("side").count() > MAX_SIDES {
            return Err(Problem::TooManySides);
        } else if scenario.all("side").flat_map(|side| side.all("unit")).count() > MAX_UNITS {
            return Err(Problem::TooManyUnits);
        }
        Ok(Self { root, scenario, kind, viewer: None, is_valid_text })
    }

    /// Asks for one side's view. Otherwise it is that of the side to move, unless the AI plays that side and a person
    /// another.
    pub fn view_as(&mut self, side: usize) -> Result<(), Problem> {
        let most = self.scenario.all("side").count();
        self.viewer = Some(Some(side).filter(|side| (1..=most).contains(side)).ok_or(Problem::NoSuchSide { most })?);
        Ok(())
    }

    /// The sides that people play, if fog or shroud shows them different things. A save does not say who saved it.
    pub fn rival_viewers(&self) -> Vec<Side> {
        let nodes: Vec<&Node> = self.scenario.all("side").filter(|_| self.kind == Kind::Turn).collect();
        let people: Vec<Side> = Side::read_all(&nodes).into_iter().filter(|side| side.is_human).collect();
        let Ok(map) = Map::read(self.scenario.text("map_data"), &Default::default()) else { return Vec::new() };
        let differ = |pair: &[Side]| {
            let [one, other] = [&pair[0], &pair[1]];
            let is_one_person = !one.player.is_empty() && one.player == other.player && !one.is_enemy_of(other.number);
            !is_one_person && Sight::read(&nodes, one, &map) != Sight::read(&nodes, other, &map)
        };
        if people.windows(2).any(differ) { people } else { Vec::new() }
    }

    pub fn campaign(&self) -> Option<&'static Campaign> {
        Campaign::all().iter().find(|campaign| campaign.define == self.root.text("campaign_define"))
    }

    pub fn addons(&self) -> Vec<NeededAddon> {
        let addons = self.root.all("multiplayer").flat_map(|settings| settings.all("addon"));
        let needed = |addon: &Node| NeededAddon {
            id: addon.text("id").to_owned(),
            name: shorten(addon.given("name").unwrap_or(addon.text("id")), 60),
            version: shorten(addon.text("version"), 60),
            contents: addon.all("content").map(|content| content.text("id").to_owned()).collect(),
        };
        addons.filter(|addon| !["", "mainline"].contains(&addon.text("id"))).take(20).map(needed).collect()
    }

    /// The symbols that the game defines as it reads the add-ons for this save.
    pub fn defines(&self) -> Vec<String> {
        let keys =
            ["difficulty", "campaign_define", "campaign_extra_defines", "era_define", "scenario_define", "mod_defines"];
        let multiplayer = (self.root.text("campaign_type") == "multiplayer").then_some("MULTIPLAYER");
        keys.into_iter().flat_map(|key| self.root.list(key)).chain(multiplayer).map(str::to_owned).collect()
    }

    /// The markup of its units, before they are built from it.
    pub fn units_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let sides = self.scenario.children.iter_mut().filter(|node| &*node.tag == "side");
        sides.flat_map(|side| &mut side.children).filter(|node| &*node.tag == "unit")
    }

    /// The types of its units that a catalog lacks.
    pub fn unknown_types(&self, catalog: &Catalog) -> BTreeSet<&str> {
        let units = self.scenario.all("side").flat_map(|side| side.all("unit"));
        let ids = units.map(|unit| unit.given("parent_type").unwrap_or(unit.text("type")));
        ids.filter(|&id| !catalog.types.contains_key(id)).collect()
    }

    /// `campaign` is the text of the file of [`Save::campaign`]. Without it, that campaign's types are unknown.
    pub fn catalog(&self, campaign: Option<&str>) -> Result<Catalog, Problem> {
        let of_campaign = |json| Catalog::of_campaign(json, self.root.text("difficulty"));
        campaign.map_or_else(|| Ok(Catalog::core().clone()), of_campaign)
    }

    /// Opens it with its [`Save::catalog`], and no add-on.
    pub fn open(self, campaign: Option<&str>) -> Result<Game, Problem> {
        let catalog = self.catalog(campaign)?;
        self.open_with(catalog)
    }

    pub fn open_with(self, mut catalog: Catalog) -> Result<Game, Problem> {
        let addons = self.addons();
        let Self { root, mut scenario, kind, viewer, is_valid_text } = self;
        let version = shorten(root.text("version"), 60);
        let mut notes: Notes =
            (minor_version(&version) != Some(18)).then(|| Note::Version(version.clone())).into_iter().collect();
        let core = root.given("core").filter(|&core| core != "default");
        notes.extend(core.map(|core| Note::OtherCore(shorten(core, 60))));
        for addon in addons {
            notes.extend(catalog.addons.get(&addon.id).cloned().unwrap_or_else(|| [Note::Addon(addon.name)].into()));
        }
        scenario.all("modify_unit_type").take(MAX_CHANGES).for_each(|change| catalog.modify(change));
        let is_cut = ["tunnel", "modify_unit_type"].iter().any(|tag| scenario.all(tag).count() > MAX_CHANGES);
        notes.extend(is_cut.then_some(Note::OutOfBounds));
        let is_unbegun = kind == Kind::Turn && scenario.flag("init_side_done") == Some(false);
        notes.extend(is_unbegun.then_some(Note::TurnNotBegun));
        let world = World::read(&scenario, kind, catalog, viewer, notes)?;
        let is_fogged = world.map.hexes().any(|hex| world.sight.is_fogged(&world.map, hex));
        let record = Record::read(&root, &scenario, is_fogged.then_some(world.viewer));
        let is_carried_over = &*scenario.tag == "carryover_sides_start";

        let (mut pieces, mut recall) = (Vec::new(), Vec::new());
        let sides = scenario.children.iter_mut().filter(|node| &*node.tag == "side" && kind != Kind::Replay);
        for (side, number) in sides.zip(1..) {
            let is_players = match kind {
                Kind::Start => {
                    viewer.map_or(is_carried_over || side.text("controller") == "human", |own| own == number)
                }
                _ => number == world.viewer,
            };
            for saved in side.children.extract_if(.., |node| &*node.tag == "unit") {
                let piece = Piece::read(Rc::new(saved), number, &world);
                if world.map.is_in_play(piece.hex) {
                    pieces.push(piece);
                } else if is_players {
                    recall.push(Piece { hex: Hex::default(), ..piece });
                }
            }
        }
        let board = Board::new(world, pieces, &scenario, root.text("random_mode") == "biased");
        let mut notes = board.general_notes();
        notes.extend((!is_valid_text).then(|| Note::Unread(crate::unpack::invalid_text())));
        Ok(Game { kind, version, turn: board.world.turn, board, recall, record, notes })
    }
}

impl World {
    pub fn read(
        scenario: &Node,
        kind: Kind,
        catalog: Catalog,
        viewer: Option<usize>,
        mut notes: Notes,
    ) -> Result<Self, Problem> {
        let (nobody, is_turn) = (Node::default(), kind == Kind::Turn);
        let nodes: Vec<&Node> = if is_turn { scenario.all("side").collect() } else { vec![&nobody] };
        let map = if is_turn { Map::read(scenario.text("map_data"), &catalog.terrains)? } else { Map::default() };
        let sides = Side::read_all(&nodes);
        let playing = scenario.int("playing_team").filter(|_| is_turn).unwrap_or(0);
        let playing = sides.get(playing as usize).ok_or(Problem::NoSideToMove)?;
        let viewer = match viewer.filter(|_| is_turn) {
            Some(number) => sides.get(number.wrapping_sub(1)).ok_or(Problem::NoSuchSide { most: sides.len() })?,
            None => [playing].into_iter().chain(&sides).find(|side| side.is_human).unwrap_or(playing),
        };
        // An event may add turns when the time is up.
        let mut time_over =
            scenario.all("event").filter(|event| event.text("name").replace('_', " ").contains("time over"));
        let is_extended = time_over.any(|event| event.any(&|action| &*action.tag == "modify_turns"));
        let hex = |node: &Node| Hex { x: node.int("x").unwrap_or(0), y: node.int("y").unwrap_or(0) };
        let villages =
            nodes.iter().zip(1..).flat_map(|(side, number)| side.all("village").map(move |one| (hex(one), number)));
        Ok(Self {
            schedule: Schedule::read(scenario, &map, &mut notes),
            sight: Sight::read(&nodes, viewer, &map).into(),
            playing: playing.number,
            viewer: viewer.number,
            last_turn: scenario.int("turns").filter(|&turns| turns > 0 && is_turn && !is_extended),
            is_over: scenario.child("end_level_data").is_some(),
            villages: Rc::new(villages.filter(|&(hex, _)| map.is_in_play(hex)).collect()),
            tunnels: scenario.all("tunnel").take(MAX_CHANGES).map(Tunnel::read).collect(),
            xp_percent: scenario.int("experience_modifier").unwrap_or(100),
            budget: Default::default(),
            turn: scenario.int("turn_at").unwrap_or(1),
            notes: notes.into(),
            catalog: catalog.into(),
            map: map.into(),
            sides: sides.into(),
        })
    }
}
