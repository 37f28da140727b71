//! Opens a position's link. A link of format 1 holds a small save of its own, as markup written in JSON.

use crate::scenario::read_setup;
use crate::unit::UnitReader;
use crate::{Catalog, Kind, OpenedSave};
use serde::Deserialize;
use skirmish_game::{Game, History, MAX_SIDES, MAX_UNITS, Problem, TURNS_FORMAT, View, link_contents};
use skirmish_rules::{Notes, Profile};
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// A tag, its keys and its children.
#[derive(Deserialize)]
struct Tree(String, BTreeMap<String, String>, Vec<Tree>);

impl From<Tree> for Node {
    fn from(Tree(tag, keys, children): Tree) -> Self {
        let mut node = Self::new(&tag);
        keys.iter().for_each(|(key, value)| node.set(key, value));
        node.children = children.into_iter().map(Self::from).collect();
        node
    }
}

/// The JSON of format 1. Old links depend on it, so it must stay as it is.
#[derive(Deserialize)]
struct FirstFormat {
    scenario: Tree,
    /// Each unit's markup, with the notes that reading it again would not give.
    units: Vec<(Tree, Notes)>,
    /// The types, movetypes, races and terrains that are not the core's.
    definitions: Tree,
    notes: Notes,
    reduced_rng: bool,
}

fn open_first_format(json: &[u8], core: &Catalog) -> Option<View> {
    let FirstFormat { scenario, units, definitions, notes, reduced_rng } = serde_json::from_slice(json).ok()?;
    let (scenario, catalog) = (Node::from(scenario), core.clone().with(&definitions.into()));
    (scenario.all("side").count() <= MAX_SIDES && units.len() <= MAX_UNITS && notes.len() <= 100).then_some(())?;
    let mut setup = read_setup(&scenario, true, &catalog, notes).ok()?;
    let reader = UnitReader::of(&setup.scenario, &catalog);
    for (saved, notes) in units {
        let saved = Node::from(saved);
        let unit = reader.read(&saved, saved.int("side")?.try_into().ok()?);
        let mut profile = Profile::clone(&unit.profile);
        profile.notes.extend(notes);
        setup.units.push(unit.with_unit(unit.with_profile(profile)));
    }
    setup.scenario.reduced_rng = reduced_rng;
    let viewer = setup.playing;
    View::of_seen(Game::new(setup).ok()?, viewer).ok()
}

/// Opens a text of [`View::to_link`], from this release or an earlier one.
pub fn open_link(text: &str, core: &Catalog) -> Result<View, Problem> {
    match link_contents(text)? {
        (1, json) => open_first_format(&json, core).ok_or(Problem::BadLink),
        (TURNS_FORMAT, _) => Err(Problem::BadLink),
        (_, json) => View::from_link_contents(&json, core.core_rules()),
    }
}

/// Opens the text of a position, or that of some turns from [`History::to_link`].
pub fn open_any_link(text: &str, core: &Catalog) -> Result<OpenedSave, Problem> {
    let (TURNS_FORMAT, json) = link_contents(text)? else { return Ok(open_link(text, core)?.into()) };
    let history = History::from_link_contents(&json, core.core_rules())?;
    let first = history.view_of(&history.game_at(0).ok_or(Problem::BadLink)?, None)?;
    Ok(OpenedSave { kind: Kind::Replay, replay: Some(history.into()), ..first.into() })
}
