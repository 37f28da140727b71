//! Unit types and terrains in the game's own markup. A save stores its units as differences from these.

use crate::effect::read_table;
use crate::terrain::{TerrainTypes, read_ground};
use skirmish_game::{Problem, Vision};
use skirmish_rules::{Ground, Note, Notes, Ruleset};
use skirmish_text::Message;
use skirmish_wml::{self as wml, Node};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The longest chain of `[base_unit]`s that is followed, since one can loop.
const MAX_BASES: usize = 20;
/// The start of a key under which a note is kept in a node. No author's key has a space, so none can clash.
const UNREAD_KEY: &str = "gap ";

/// Marks a type, a movetype, a race or a saved unit as not wholly read. Each unit that is built from it then has this
/// note.
pub fn mark_unread(node: &mut Node, note: &Message) {
    node.set(&format!("{UNREAD_KEY}{}", note.as_stored()), "");
    let forms = node.children.iter_mut().filter(|child| ["male", "female", "variation"].contains(&&*child.tag));
    forms.for_each(|form| mark_unread(form, note));
}

#[derive(Clone, Debug)]
pub struct Catalog {
    /// The core's rules, which the catalog's own definitions go on top of.
    pub(crate) below: Ruleset,
    /// The definitions that those rules were made from.
    pub(crate) core: Option<Arc<Catalog>>,
    pub(crate) terrains: TerrainTypes,
    pub(crate) types: BTreeMap<String, Arc<Node>>,
    pub(crate) movetypes: BTreeMap<String, Arc<Node>>,
    pub(crate) races: BTreeMap<String, Arc<Node>>,
    pub(crate) common_traits: Vec<Node>,
    /// The ids of the add-ons that it holds, each with the notes that concern all of that add-on's units.
    pub(crate) addons: BTreeMap<String, Notes>,
}

impl Catalog {
    /// A catalog without any definitions, over these rules.
    pub fn over(rules: &Ruleset) -> Self {
        let (terrains, types, movetypes, races, common_traits, addons) = Default::default();
        Self { below: rules.clone(), core: None, terrains, types, movetypes, races, common_traits, addons }
    }

    /// The catalog of a core, whose `rules` were made from its `markup`.
    pub fn of_core(markup: &str, rules: &Ruleset) -> Result<Self, Problem> {
        let core = Self::over(rules).with(&wml::parse(markup).map_err(Problem::Markup)?);
        Ok(Self { core: Some(core.clone().into()), ..core })
    }

    /// The rules of the core that it began with.
    pub fn core_rules(&self) -> &Ruleset {
        &self.below
    }

    /// The terrain with this code, such as `Gg^Fp`.
    pub fn ground(&self, code: &str) -> Ground {
        read_ground(code, &self.terrains)
    }

    /// This catalog with the `[units]` and `[terrain_type]`s of some markup added.
    #[must_use]
    pub fn with(mut self, root: &Node) -> Self {
        self.terrains.extend(root.all("terrain_type").map(|node| (node.text("string").to_owned(), node.clone())));
        for node in root.all("units").flat_map(|units| &units.children) {
            let entry = |key| [(node.text(key).to_owned(), Arc::new(node.clone()))];
            match &*node.tag {
                "unit_type" => self.types.extend(entry("id")),
                "movetype" => self.movetypes.extend(entry("name")),
                "race" => self.races.extend(entry("id")),
                "trait" => self.common_traits.push(node.clone()),
                _ => {}
            }
        }
        root.all("units").for_each(|units| crate::defaults::apply(units, &mut self.movetypes));
        self
    }

    /// Records that an add-on's markup is in it, so that a save no longer misses that add-on.
    pub fn register_addon(&mut self, addon: &str, notes: Notes) {
        self.addons.insert(addon.to_owned(), notes);
    }

    /// A `unit_type`, `movetype`, `race` or `terrain_type`, as it is written.
    pub fn definition(&self, tag: &str, id: &str) -> Option<&Node> {
        match tag {
            "unit_type" => self.types.get(id).map(|node| &**node),
            "movetype" => self.movetypes.get(id).map(|node| &**node),
            "race" => self.races.get(id).map(|node| &**node),
            "terrain_type" => self.terrains.get(id),
            _ => None,
        }
    }

    /// The notes on what could not be read of a type, its movetype and its race.
    pub(crate) fn unread_parts(&self, kind: &Node) -> Notes {
        let shared = [self.movetypes.get(kind.text("movement_type")), self.races.get(kind.text("race"))];
        let keys = shared.into_iter().flatten().map(|node| &**node).chain([kind]).flat_map(Node::pairs);
        keys.filter_map(|(key, _)| Some(Note::Unread(key.strip_prefix(UNREAD_KEY)?.into()))).collect()
    }

    /// This catalog with a file of `data/campaigns/` added, at a difficulty such as `HARD`.
    pub fn with_campaign(self, json: &str, difficulty: &str) -> Result<Self, Problem> {
        #[derive(serde::Deserialize)]
        struct File {
            wml: Vec<String>,
        }
        let file: File = serde_json::from_str(json).map_err(|_| Problem::BadCampaignFile)?;
        let root = wml::parse(&file.wml.concat()).map_err(|_| Problem::BadCampaignFile)?;
        let changes = root.all("difficulty").filter(|changes| changes.text("define") == difficulty);
        Ok(changes.fold(self.with(&root), Self::with))
    }

    /// A type's markup merged with that of its `[base_unit]`s.
    pub fn inherited(&self, id: &str) -> Option<Node> {
        let mut line: Vec<_> = self.bases(id).collect();
        let mut kind = Node::clone(line.pop()?);
        line.iter().rev().for_each(|over| kind.merge(over));
        kind.children.retain(|child| &*child.tag != "base_unit");
        Some(kind)
    }

    /// A type, its `[base_unit]`, and so on, as far as they are followed.
    pub fn bases(&self, id: &str) -> impl Iterator<Item = &Arc<Node>> {
        let base = |kind: &&Arc<Node>| self.types.get(kind.child("base_unit")?.text("id"));
        std::iter::successors(self.types.get(id), base).take(MAX_BASES)
    }

    /// A type's markup for a gender and a variation, where it has them.
    pub fn form(&self, id: &str, gender: &str, variation: &str) -> Option<Node> {
        fn refine(mut kind: Node, part: Option<Node>, inherits: bool, dropped: &[&str]) -> Node {
            let Some(part) = part else { return kind };
            kind.children.retain(|child| !dropped.contains(&&*child.tag));
            if !part.flag("inherit").unwrap_or(inherits) {
                return part;
            }
            kind.merge(&part);
            kind
        }
        let kind = self.inherited(id)?;
        let variation = if variation.is_empty() { kind.text("variation") } else { variation }.to_owned();
        let gendered = kind.child(gender).cloned();
        let kind = refine(kind, gendered, true, &["male", "female"]);
        let varied = kind.all("variation").find(|own| own.text("variation_id") == variation).cloned();
        Some(refine(kind, varied, false, &["variation"]))
    }

    /// The types that do not see just as they move, by their ids.
    pub(crate) fn visions(&self) -> BTreeMap<String, Vision> {
        let vision = |id: &String| {
            let giving = |key| self.bases(id).find(|kind| kind.given(key).is_some());
            let number = |key| giving(key).and_then(|kind| kind.int(key)).filter(|&number| number >= 0);
            let movetype = giving("movement_type").and_then(|kind| self.movetypes.get(kind.text("movement_type")));
            let owners: Vec<_> = self.bases(id).chain(movetype).collect();
            let costs = owners.iter().rev().flat_map(|own| own.all("vision_costs")).flat_map(read_table).collect();
            let extra_range = number("vision").map_or(0, |range| range - number("movement").unwrap_or(1));
            Some((id.clone(), Vision { extra_range, costs }))
                .filter(|(_, own)| extra_range != 0 || !own.costs.is_empty())
        };
        self.types.keys().filter_map(vision).collect()
    }

    /// Every trait that a type can have: the common ones, its race's and its own.
    pub(crate) fn traits_of<'a>(&'a self, kind: &'a Node) -> impl Iterator<Item = &'a Node> {
        let race = self.races.get(kind.text("race"));
        let has_pools = race.is_none() || !kind.is("ignore_race_traits");
        let has_common = has_pools && !race.is_some_and(|race| race.is("ignore_global_traits"));
        let is_neutral = kind.given("alignment").is_none_or(|alignment| alignment == "neutral");
        let of_race = race.filter(|_| has_pools).into_iter().flat_map(|race| race.all("trait"));
        (self.common_traits.iter().filter(move |_| has_common))
            .chain(of_race.filter(move |one| !is_neutral || one.text("id") != "fearless"))
            .chain(kind.all("trait"))
    }
}
