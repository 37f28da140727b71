//! A view as text for a link: the format's number, a dot, and deflated JSON in URL-safe Base64.
//!
//! The JSON holds what the side sees, and every unit type that is not the core's. It therefore opens without any
//! campaign or add-on.

use crate::{ClearHexes, Game, Hex, Map, MapUnit, Problem, Scenario, Schedule, Setup, Side, View};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::{Compression, read};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skirmish_rules::json::{items, prune};
use skirmish_rules::{
    Condition, Filter, HexFilter, HexTest, Id, Identity, Layer, MAX_POINTS, Modification, Notes, Overrides,
};
use skirmish_rules::{Ground, Profile, Rule, Ruleset, Status, Tunnel, Unit, UnitType, Weapon};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::Arc;

const FORMAT: u8 = 2;
/// The format of a link that holds some turns of a game. See [`crate::History::to_link`].
pub const TURNS_FORMAT: u8 = 3;
/// The longest text of a position. It leaves room for the other keys within a link's 64 KiB.
const MAX_LENGTH: usize = 48 << 10;
const MAX_JSON_BYTES: usize = 4 << 20;

/// A unit as a link stores it: what the game builds it from, and the numbers in which it differs from the result.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LinkedUnit {
    kind: Id,
    type_name: String,
    identity: Identity,
    modifications: Vec<Arc<Modification>>,
    overrides: Overrides,
    now: Condition,
    notes: Notes,
}

/// The JSON of a position link.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Linked {
    /// The JSON of a layer over the core.
    layer: Value,
    map: Map,
    schedule: Schedule,
    tunnels: Vec<Tunnel>,
    sides: Vec<Side>,
    units: Vec<MapUnit<LinkedUnit>>,
    villages: Vec<(Hex, usize)>,
    turn: i32,
    last_turn: Option<i32>,
    is_over: bool,
    playing: usize,
    viewer: usize,
    xp_percent: i32,
    reduced_rng: bool,
    notes: Notes,
}

impl Linked {
    pub fn to_json(&self) -> Value {
        let mut json = json!(self);
        items(&mut json["map"], "grounds").for_each(prune::<Ground>);
        items(&mut json, "sides").for_each(prune::<Side>);
        for unit in items(&mut json, "units").map(|own| &mut own["unit"]) {
            for weapon in items(&mut unit["overrides"], "weapons") {
                items(weapon, "specials").for_each(prune::<Rule>);
                prune::<Weapon>(weapon);
            }
            items(&mut unit["overrides"], "abilities").for_each(prune::<Rule>);
            prune::<Overrides>(&mut unit["overrides"]);
            prune::<Identity>(&mut unit["identity"]);
            prune::<Condition>(&mut unit["now"]);
        }
        prune::<Self>(&mut json);
        json
    }

    /// The parts of the game, which have yet to be checked.
    pub fn into_setup(self, core: &Ruleset) -> Result<Setup, Problem> {
        let Self { map, schedule, tunnels, sides, turn, last_turn, is_over, playing, xp_percent, reduced_rng, .. } =
            self;
        map.check().map_err(|_| Problem::BadLink)?;
        let rules = core.with(serde_json::from_value(self.layer).map_err(|_| Problem::BadLink)?);
        let unit =
            |own: &MapUnit<LinkedUnit>| within_bounds(own.with_unit(own.unit.unit(&rules, xp_percent)), own.unit.now);
        let (units, villages) = (self.units.iter().map(unit).collect(), self.villages.into_iter().collect());
        let (events, visions, notes) = (Vec::new(), BTreeMap::new(), self.notes.into_iter().take(100).collect());
        let scenario = Scenario {
            rules,
            map,
            schedule,
            tunnels,
            events,
            visions,
            xp_percent,
            last_turn,
            is_over,
            reduced_rng,
            notes,
        };
        Ok(Setup { scenario, sides, units, villages, turn, playing })
    }
}

/// A unit from a link in the condition that the link gives, with its numbers cut down to what a game can have.
pub(crate) fn within_bounds(mut unit: MapUnit, now: Condition) -> MapUnit {
    let (hp, xp, Condition { slowed, poisoned, petrified, .. }) =
        (now.hp.clamp(1, MAX_POINTS), now.xp.min(1_000_000), now);
    unit.now = Condition { hp, xp, slowed, poisoned, petrified, ..Condition::of(&unit) };
    [unit.moves_left, unit.attacks_left] = [unit.moves_left, unit.attacks_left].map(|left| left.clamp(0, 1_000_000));
    unit
}

/// Packs JSON as the text of a link.
pub(crate) fn pack(format: u8, json: &Value) -> Result<String, Problem> {
    let (json, mut packed) = (json.to_string(), Vec::new());
    if json.len() > MAX_JSON_BYTES {
        return Err(Problem::LinkTooLarge);
    }
    let mut encoder = read::DeflateEncoder::new(json.as_bytes(), Compression::best());
    encoder.read_to_end(&mut packed).map_err(|_| Problem::LinkTooLarge)?;
    Some(format!("{format}.{}", BASE64.encode(packed)))
        .filter(|text| text.len() <= MAX_LENGTH)
        .ok_or(Problem::LinkTooLarge)
}

impl LinkedUnit {
    /// The unit without its overrides.
    fn plain(&self, rules: &Ruleset, xp_percent: i32) -> Profile {
        let kind =
            rules.unit(&self.kind).cloned().unwrap_or_else(|| UnitType::unknown(&self.kind, &self.type_name).into());
        Profile::built(&kind, self.identity.clone().into(), self.modifications.iter().cloned(), rules, xp_percent)
    }

    fn of(unit: &MapUnit) -> Self {
        let mut linked = Self {
            kind: unit.type_id().into(),
            type_name: unit.type_name().to_owned(),
            identity: Identity::clone(&unit.identity),
            modifications: unit.modifications.clone(),
            overrides: Overrides::default(),
            now: unit.now,
            notes: unit.notes.clone(),
        };
        linked.overrides = Overrides::between(&linked.plain(&unit.rules, unit.xp_percent).finish(), unit);
        linked
    }

    /// Drops the id, role, usage, variables and custom statuses that no rule asks about. They could give away the
    /// scenario's plot.
    fn drop_script_data(&mut self, is_asked: impl Fn(&str) -> bool) {
        let Identity { id, role, usage, variables, .. } = &mut self.identity;
        [id, role, usage].into_iter().filter(|own| !is_asked(own)).for_each(|own| *own = Id::default());
        variables.values.retain(|key, _| is_asked(key));
        variables.children.retain(|(tag, _)| is_asked(tag));
        self.overrides.statuses.retain(|status| !matches!(status, Status::Other(name) if !is_asked(name)));
    }

    fn unit(&self, rules: &Ruleset, xp_percent: i32) -> Unit {
        let mut profile = self.plain(rules, xp_percent);
        self.overrides.clone().apply(&mut profile);
        profile.notes.extend(self.notes.iter().take(100).cloned());
        profile.finish().into()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

impl Game {
    /// Covers all that lies outside a rectangle with shroud, and removes the units and the flags there.
    pub(crate) fn crop(&mut self, [one, other]: [Hex; 2]) -> Result<(), Problem> {
        let [width, height] = self.map().size();
        let [columns, rows] = [[one.x, other.x], [one.y, other.y]].map(|[one, other]| one.min(other)..=one.max(other));
        // The map's border belongs to the hexes beside it.
        let is_kept = |Hex { x, y }| columns.contains(&x.min(width).max(1)) && rows.contains(&y.min(height).max(1));
        self.map().hexes().find(|&hex| is_kept(hex)).ok_or(Problem::NothingToShare)?;
        self.units.retain(|unit| is_kept(unit.hex));
        Arc::make_mut(&mut self.villages).retain(|&hex, _| is_kept(hex));
        for side in self.sides.iter_mut().filter(|side| self.viewer.is_none_or(|viewer| viewer == side.number)) {
            let clear = self
                .scenario
                .map
                .hexes_with_border()
                .enumerate()
                .map(|(index, hex)| is_kept(hex) && !side.is_shrouded(index));
            side.shroud = Some(ClearHexes(Arc::new(clear.collect())));
            side.fog = side
                .fog
                .is_some()
                .then(|| ClearHexes(Arc::new((0..self.scenario.map.area()).map(|hex| !side.is_fogged(hex)).collect())));
        }
        Arc::make_mut(&mut self.scenario).map = self.map().showing(is_kept);
        Ok(())
    }
}

impl View {
    /// One end of a tunnel as the viewer knows it. If it names hexes, only the explored ones are kept.
    fn shown_end(&self, end: &HexFilter) -> HexFilter {
        if !end.has_test(|test| matches!(test, HexTest::Within(_) | HexTest::Near(..))) {
            return end.clone();
        }
        let hexes = self
            .map()
            .hexes()
            .filter(|&hex| self.ground(hex).is_some() && self.scene().hex_passes(end, hex, None) == Ok(true));
        Filter::Is(HexTest::Within(hexes.map(|Hex { x, y }| [[x, x], [y, y]]).collect()))
    }

    pub(crate) fn linked(&self, core: &Ruleset) -> Linked {
        let Scenario {
            rules, map, schedule, tunnels, events, xp_percent, last_turn, is_over, reduced_rng, notes, ..
        } = self.scenario();
        let raised = self.units.iter().flat_map(|unit| unit.all_rules()).filter_map(|rule| rule.raises.clone());
        let types = self.units.iter().flat_map(|unit| unit.advances_to.iter().cloned().chain([unit.type_id().into()]));
        let mut layer = Layer::default();
        layer.extract(&types.chain(raised).collect::<Vec<_>>(), rules, core);
        let layer = layer.to_json();
        let tunnel = |own: &Tunnel| Tunnel {
            source: self.shown_end(&own.source),
            target: self.shown_end(&own.target),
            ..own.clone()
        };
        let is_shown = |own: &Tunnel| ![&own.source, &own.target].contains(&&Filter::Is(HexTest::Within(Vec::new())));
        let tunnels: Vec<_> = tunnels.iter().map(tunnel).filter(is_shown).collect();

        let mut units: Vec<_> = self.units.iter().map(|unit| unit.with_unit(LinkedUnit::of(unit))).collect();
        let held = self.units.iter().map(|unit| (unit.all_rules().collect::<Vec<_>>(), &unit.modifications));
        let conditions = json!([layer["specials"], layer["abilities"], tunnels, held.collect::<Vec<_>>()]).to_string();
        let asked: BTreeSet<&str> = words(&conditions).collect();
        units.iter_mut().for_each(|own| own.unit.drop_script_data(|text| words(text).all(|word| asked.contains(word))));
        // A link holds no events, so their notes move to the units that they may concern.
        for event in events.iter().filter(|event| !event.is_general) {
            for index in event.concerned_units(self.scene()) {
                units[index].unit.notes.insert(event.note());
            }
        }

        let is_in_sight = |side: &Side| self.units.iter().any(|unit| unit.side == side.number);
        let side = |side: &Side| Side {
            name: if is_in_sight(side) { side.name.clone() } else { Id::default() },
            linked_village_income: side.village_income(),
            ..side.clone()
        };
        Linked {
            layer,
            map: map.clone(),
            schedule: schedule.part_for(self.turn, |hex| !self.viewer().is_shrouded(hex)),
            tunnels,
            sides: self.sides.iter().map(side).collect(),
            units,
            villages: self.villages.iter().map(|(&hex, &side)| (hex, side)).collect(),
            turn: self.turn,
            last_turn: *last_turn,
            is_over: *is_over,
            playing: self.playing,
            viewer: self.viewer().number,
            xp_percent: *xp_percent,
            reduced_rng: *reduced_rng,
            notes: notes.clone(),
        }
    }

    /// Writes the view as text for a link. It leaves out gold, recall lists and events, and also the ids, roles and
    /// variables of units unless a rule asks about them.
    pub fn to_link(&self, core: &Ruleset) -> Result<String, Problem> {
        self.map().check().map_err(|_| Problem::NothingToShare)?;
        self.budget.renew();
        pack(FORMAT, &self.linked(core).to_json())
    }

    /// Opens the JSON in a text of [`View::to_link`].
    pub fn from_link_contents(json: &[u8], core: &Ruleset) -> Result<Self, Problem> {
        let linked: Linked = serde_json::from_slice(json).map_err(|_| Problem::BadLink)?;
        let viewer = linked.viewer;
        Game::new(linked.into_setup(core)?).and_then(|game| Self::of_seen(game, viewer)).map_err(|_| Problem::BadLink)
    }
}

/// The number of a link's format, and its JSON.
pub fn link_contents(text: &str) -> Result<(u8, Vec<u8>), Problem> {
    let (format, data) = text.trim().split_once('.').ok_or(Problem::BadLink)?;
    let format = format.parse().ok().filter(|&format| format > 0).ok_or(Problem::BadLink)?;
    if format > TURNS_FORMAT {
        return Err(Problem::NewerLink);
    }
    let packed = BASE64.decode(data).ok().filter(|_| text.len() <= 2 * MAX_LENGTH).ok_or(Problem::BadLink)?;
    let mut json = Vec::new();
    read::DeflateDecoder::new(&packed[..])
        .take(MAX_JSON_BYTES as u64)
        .read_to_end(&mut json)
        .map_err(|_| Problem::BadLink)?;
    Ok((format, json))
}
