//! Opens a saved game.

use crate::Catalog;
use crate::heroes::Heroes;
use crate::replay::{MAX_COMMANDS, Replay, Snapshot, Source};
use crate::scenario::read_setup;
use crate::side::read_sides;
use crate::statistics::read_record;
use crate::terrain::read_map;
use crate::unit::{UnitReader, type_id};
use skirmish_game::{Controller, Game, Hex, History, MAX_SIDES, MAX_UNITS, MapUnit, Problem, Record, Side, View};
use skirmish_rules::{Campaign, Note, Notes};
use skirmish_text::shorten;
use skirmish_wml::{self as wml, Node};
use std::cell::Cell;
use std::collections::BTreeSet;

/// Tags that are skipped wherever they stand, since they are large and hold nothing that is needed.
const SKIPPED: [&str; 3] = ["ai", "terrain_graphics", "story"];

/// What a file holds: a turn in progress, the start of a scenario, or a replay.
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
    /// The file's text, if it holds a record of the game.
    record: Option<String>,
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

/// A save whose units have been given their types.
pub struct OpenedSave {
    pub kind: Kind,
    pub version: String,
    /// The whole game. Only the save of a turn has a map and units on it.
    pub game: Game,
    /// What the player sees of it.
    pub view: View,
    /// The player's units that are not on the map.
    pub recall: Vec<MapUnit>,
    pub record: Record,
    /// The game so far, if the file holds a record of it.
    pub replay: Option<Replay>,
    /// The notes that concern the whole position, or the file.
    pub notes: Notes,
}

/// A position from a link has only a view, so the rest is left empty.
impl From<View> for OpenedSave {
    fn from(view: View) -> Self {
        let (game, notes) = (Game::clone(&view), view.general_notes());
        let version = notes.iter().find_map(|note| if let Note::Version(own) = note { Some(&own[..]) } else { None });
        let version = shorten(version.unwrap_or("1.18"), 60);
        Self {
            kind: Kind::Turn,
            version,
            game,
            view,
            recall: Vec::new(),
            record: Record::default(),
            replay: None,
            notes,
        }
    }
}

impl OpenedSave {
    /// The game so far.
    pub fn history(&self) -> Result<&History, Problem> {
        self.replay.as_ref().map(Replay::history).ok_or(Problem::NoRecord)
    }

    /// One moment of a history of this game, as if it had been saved then. It has the view of a side, or else shows all
    /// that the history holds.
    pub fn at(&self, history: &History, moment: usize, side: Option<usize>) -> Result<Self, Problem> {
        let game = history.game_at(moment).ok_or(Problem::NoSuchMoment)?;
        let view = history.view_of(&game, side)?;
        let recall = view.viewer().economy.as_ref().map(|own| own.recall_list.to_vec()).unwrap_or_default();
        Ok(Self { version: self.version.clone(), game, recall, ..view.into() })
    }

    /// Each side's strikes and hits. A replay without statistics has them from its history.
    pub fn luck(&self) -> Record {
        match self.replay.as_ref().filter(|_| self.kind == Kind::Replay && self.record.scenario.is_empty()) {
            Some(replay) => {
                let tallies = replay.history().tallies();
                Record { scenario: tallies.clone(), campaign: tallies, against_viewer: None }
            }
            None => self.record.clone(),
        }
    }
}

/// Whether to keep a tag that lies within these others. Skipping the rest saves much memory.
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
    /// Reads a save in gzip, bzip2 or plain text, or an archive with one such save in it.
    pub fn read(file: &[u8]) -> Result<Self, Problem> {
        let (commands, records) = (Cell::new(0), Cell::new(0));
        let is_needed = |within: &[&str], tag: &str| {
            commands.update(|count| count + usize::from(within == ["replay"] && tag == "command"));
            records.update(|count| count + usize::from(within.is_empty() && tag == "replay"));
            is_needed(within, tag)
        };
        let wml::Decoded { text, is_valid: is_valid_text } = crate::unpack::unpack(file)?;
        let mut root = wml::parse_only(&text, &is_needed).map_err(Problem::Markup)?;
        let find = |tag| root.children.iter().position(|node| &*node.tag == tag && node.child("side").is_some());
        let first = || root.children.iter().position(|node| &*node.tag == "carryover_sides_start");
        // A server's replay of a save that was loaded there has its snapshot, and then a second record that goes on.
        let goes_on = records.get() > 1 && find("replay_start").is_some();
        let (kind, place) = (find("snapshot").filter(|_| !goes_on).map(|place| (Kind::Turn, place)))
            .or_else(|| Some((Kind::Replay, find("replay_start")?)))
            // A server's replay has the scenario as it was before it began.
            .or_else(|| Some((Kind::Replay, find("scenario").filter(|_| commands.get() > 0)?)))
            .or_else(|| Some((Kind::Start, first().or_else(|| find("scenario"))?)))
            .ok_or(Problem::NotASave)?;
        let version = root.given("version").ok_or(Problem::NotASave)?;
        if !matches!(minor_version(version), Some(14..=20)) {
            return Err(Problem::Version(version.to_owned()));
        }
        let has_record = kind == Kind::Replay || kind == Kind::Turn && commands.get() > 0;
        let scenario = root.children.swap_remove(place);
        if scenario.all("side").count() > MAX_SIDES {
            return Err(Problem::TooManySides);
        } else if scenario.all("side").flat_map(|side| side.all("unit")).count() > MAX_UNITS {
            return Err(Problem::TooManyUnits);
        } else if kind == Kind::Replay && commands.get() > MAX_COMMANDS {
            return Err(Problem::TooManyCommands(MAX_COMMANDS));
        }
        Ok(Self { root, scenario, kind, viewer: None, is_valid_text, record: has_record.then_some(text) })
    }

    /// Chooses whose view to open. The default is the side to move, unless the AI plays that side and a person plays
    /// another.
    pub fn view_as(&mut self, side: usize) -> Result<(), Problem> {
        let most = self.scenario.all("side").count();
        self.viewer = Some(Some(side).filter(|side| (1..=most).contains(side)).ok_or(Problem::NoSuchSide { most })?);
        Ok(())
    }

    /// The sides that people play, if fog or shroud shows them different things. The user must then choose, since a
    /// save does not say who saved it.
    pub fn differing_viewers(&self) -> Vec<Side> {
        let nodes: Vec<&Node> = self.scenario.all("side").filter(|_| self.kind == Kind::Turn).collect();
        let Ok(map) = read_map(self.scenario.text("map_data"), &Default::default()) else { return Vec::new() };
        let sides = read_sides(&nodes, &map);
        let people = sides.iter().filter(|side| side.controller == Controller::Human);
        let people: Vec<Side> = people.map(|side| side.with_allies_sight(&sides)).collect();
        let differ = |pair: &[Side]| {
            let [one, other] = [&pair[0], &pair[1]];
            let is_one_person = !one.player.is_empty() && one.player == other.player && !one.is_enemy_of(other.number);
            let sight = |side: &Side, hex| (side.is_shrouded(hex), side.is_fogged(hex));
            !is_one_person && (0..map.area()).any(|hex| sight(one, hex) != sight(other, hex))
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
        units.map(type_id).filter(|&id| !catalog.types.contains_key(id)).collect()
    }

    /// The core's catalog with the save's campaign added. `campaign` is the text of the file of [`Save::campaign`].
    /// Without it, that campaign's types are unknown.
    pub fn catalog(&self, core: &Catalog, campaign: Option<&str>) -> Result<Catalog, Problem> {
        campaign
            .into_iter()
            .try_fold(core.clone(), |below, json| below.with_campaign(json, self.root.text("difficulty")))
    }

    /// The notes on the file as a whole, such as another version of the game or a missing add-on.
    fn notes(&self, version: &str, catalog: &Catalog) -> Notes {
        let other_version = (minor_version(version) != Some(18)).then(|| Note::Version(version.to_owned()));
        let other_core =
            self.root.given("core").filter(|&core| core != "default").map(|core| Note::OtherCore(shorten(core, 60)));
        let is_unbegun = self.kind == Kind::Turn && self.scenario.flag("init_side_done") == Some(false);
        let of_addon = |addon: NeededAddon| {
            catalog.addons.get(&addon.id).cloned().unwrap_or_else(|| [Note::Addon(addon.name)].into())
        };
        let own = [other_version, other_core, is_unbegun.then_some(Note::TurnNotBegun)];
        self.addons().into_iter().flat_map(of_addon).chain(own.into_iter().flatten()).collect()
    }

    /// Opens the save with its [`Save::catalog`], or with a catalog that holds its add-ons too.
    pub fn open(self, catalog: &Catalog) -> Result<OpenedSave, Problem> {
        let (version, is_turn) = (shorten(self.root.text("version"), 60), self.kind == Kind::Turn);
        let notes = self.notes(&version, catalog);
        let mut setup = read_setup(&self.scenario, is_turn, catalog, notes.clone())?;
        setup.scenario.reduced_rng = self.root.text("random_mode") == "biased";
        let people = [setup.playing].into_iter().chain(1..=setup.sides.len());
        let mut people = people.filter(|side| {
            setup.sides.get(side.wrapping_sub(1)).is_some_and(|own| own.controller == Controller::Human)
        });
        let viewer = self.viewer.filter(|_| is_turn).or_else(|| people.next()).unwrap_or(setup.playing);

        let heroes = Heroes::read(&self.scenario, &setup.sides);
        let (reader, mut recall) = (UnitReader::of(&setup.scenario, catalog), Vec::new());
        for (side, number) in self.scenario.all("side").filter(|_| self.kind != Kind::Replay).zip(1..) {
            let units = side.all("unit").map(|saved| heroes.marked(reader.read(saved, number)));
            let (on_map, mut waiting): (Vec<_>, Vec<_>) =
                units.partition(|unit| setup.scenario.map.is_in_play(unit.hex));
            waiting.iter_mut().for_each(|unit| unit.hex = Hex::default());
            setup.units.extend(on_map);
            let is_army = &*self.scenario.tag == "carryover_sides_start" || side.text("controller") == "human";
            let is_players = if is_turn { number == viewer } else { self.viewer.map_or(is_army, |own| own == number) };
            if is_players {
                recall.extend_from_slice(&waiting);
            }
            if let Some(economy) = setup.sides.get_mut(number - 1).and_then(|own| own.economy.as_mut()) {
                economy.recall_list = waiting.into();
            }
        }

        let game = Game::new(setup)?;
        let view = game.view(viewer)?;
        let is_fogged = view.map().hexes().any(|hex| view.is_fogged(hex));
        let record = read_record(&self.root, &self.scenario, is_fogged.then_some(viewer));
        let missing = self.addons().into_iter().filter(|addon| !catalog.addons.contains_key(&addon.id));
        let missing_addons = missing.map(|addon| addon.name).collect();
        let replay = self.record.map(|text| {
            let snapshot = is_turn.then(|| Snapshot { game: game.clone(), viewer });
            Replay::of(Source { text, catalog: catalog.clone(), snapshot, notes, missing_addons })
        });
        let mut notes = view.general_notes();
        notes.extend((!self.is_valid_text).then(|| Note::Unread(crate::unpack::invalid_text())));
        Ok(OpenedSave { kind: self.kind, version, game, view, recall, record, replay, notes })
    }
}
