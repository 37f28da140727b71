//! Unit types and terrains in the game's own markup, which is what a save's units are differences from.

use crate::terrain::TerrainTypes;
use crate::{Note, Notes, Problem};
use skirmish_text::Message;
use skirmish_wml::{self as wml, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

/// `[base_unit]` can loop.
const MAX_BASES: usize = 20;
/// Starts a key that holds a note. No author's key has a space.
const GAP_KEY: &str = "gap ";

/// Keys and tags for the eye and the ear.
const PROSE: [&str; 22] = [
    "description",
    "description_inactive",
    "female_description",
    "female_description_inactive",
    "male_description",
    "name_inactive",
    "female_name",
    "female_name_inactive",
    "help_text",
    "special_note",
    "image",
    "icon",
    "halo",
    "halo_image",
    "halo_image_self",
    "overlay_image_self",
    "overlay_image",
    "portrait",
    "small_portrait",
    "always_display",
    "major_amla",
    "generate_description",
];
pub(crate) const COSMETIC_EFFECTS: [&str; 6] = ["profile", "image_mod", "new_animation", "ellipse", "halo", "overlay"];

/// Leaves a rule, a weapon or a modification with only its names and what bears on play.
pub fn drop_prose(node: &mut Node) {
    // A weapon's name is its description.
    let is_weapon = &*node.tag == "attack" || node.text("apply_to") == "new_attack";
    node.retain_keys(|key| !PROSE.contains(&key) || is_weapon && key == "description");
    node.children.retain(|child| {
        let is_art = child.tag.ends_with("anim") || COSMETIC_EFFECTS.contains(&child.text("apply_to"));
        !is_art && !PROSE.contains(&&*child.tag)
    });
    node.children.iter_mut().for_each(drop_prose);
}

/// The same, on a copy.
pub fn without_prose(node: &Node) -> Node {
    let mut node = node.clone();
    drop_prose(&mut node);
    node
}

/// Marks a type, a movetype, a race or a saved unit as not wholly read. Each unit that draws on it then bears this note.
pub fn mark_gap(node: &mut Node, note: &Message) {
    node.set(&format!("{GAP_KEY}{}", note.as_stored()), "");
    let forms = node.children.iter_mut().filter(|child| ["male", "female", "variation"].contains(&&*child.tag));
    forms.for_each(|form| mark_gap(form, note));
}

#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub(crate) terrains: TerrainTypes,
    pub(crate) types: BTreeMap<String, Arc<Node>>,
    pub(crate) movetypes: BTreeMap<String, Arc<Node>>,
    pub(crate) races: BTreeMap<String, Arc<Node>>,
    common_traits: Vec<Node>,
    /// The ids of the add-ons that it holds, each with what bears on all of its units.
    pub(crate) addons: BTreeMap<String, Notes>,
}

impl Catalog {
    /// Those of Wesnoth 1.18's core.
    pub fn core() -> &'static Self {
        static CORE: LazyLock<Catalog> = LazyLock::new(|| {
            Catalog::default().with(&wml::parse(include_str!("../../../data/core.cfg")).expect("the core is tested"))
        });
        &CORE
    }

    /// This one with the `[units]` and `[terrain_type]`s of some markup on top.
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
    pub fn vouch_for(&mut self, addon: &str, notes: Notes) {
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

    /// The specials and abilities of its types, as they are written.
    pub fn powers(&self) -> impl Iterator<Item = &Node> {
        let parts = self.types.values().flat_map(|kind| &kind.children);
        let lists = parts.flat_map(|part| part.child("specials").or((&*part.tag == "abilities").then_some(part)));
        lists.flat_map(|list| &list.children)
    }

    /// What was not read of a type, its movetype and its race.
    pub(crate) fn gaps(&self, kind: &Node) -> Notes {
        let shared = [self.movetypes.get(kind.text("movement_type")), self.races.get(kind.text("race"))];
        let keys = shared.into_iter().flatten().map(|node| &**node).chain([kind]).flat_map(Node::pairs);
        keys.filter_map(|(key, _)| Some(Note::Unread(key.strip_prefix(GAP_KEY)?.into()))).collect()
    }

    /// The core with a file of `data/campaigns/` on top, at a difficulty such as `HARD`.
    pub fn of_campaign(json: &str, difficulty: &str) -> Result<Self, Problem> {
        #[derive(serde::Deserialize)]
        struct File {
            wml: Vec<String>,
        }
        let file: File = serde_json::from_str(json).map_err(|_| Problem::BadCampaignFile)?;
        let root = wml::parse(&file.wml.concat()).map_err(|_| Problem::BadCampaignFile)?;
        let changes = root.all("difficulty").filter(|changes| changes.text("define") == difficulty);
        Ok(changes.fold(Self::core().clone().with(&root), Self::with))
    }

    /// Applies a scenario's `[modify_unit_type]`.
    pub(crate) fn modify(&mut self, change: &Node) {
        let Some(mut kind) = self.inherited(change.text("type")) else { return };
        let listed = change.get("set_advances_to").unwrap_or(kind.text("advances_to"));
        let kept = |id: &&str| *id != "null" && !change.list("remove_advancement").take(100).any(|gone| gone == *id);
        let next: Vec<_> = wml::items(listed).chain(change.list("add_advancement")).take(100).filter(kept).collect();
        let next = next.join(",");
        kind.set("advances_to", &next);
        for (key, from) in [("experience", "set_experience"), ("cost", "set_cost")] {
            change.get(from).inspect(|value| kind.set(key, value));
        }
        self.types.insert(change.text("type").to_owned(), kind.into());
    }

    /// A type laid over its `[base_unit]`s.
    pub fn inherited(&self, id: &str) -> Option<Node> {
        let mut line: Vec<_> = self.bases(id).collect();
        let mut kind = Node::clone(line.pop()?);
        line.iter().rev().for_each(|over| kind.merge(over));
        kind.children.retain(|child| &*child.tag != "base_unit");
        Some(kind)
    }

    /// The ids of these types and of all that they can advance to.
    pub(crate) fn lines_from<'a>(&'a self, ids: &'a [String]) -> BTreeSet<&'a str> {
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(ids.iter().map(String::as_str)));
        while let Some(id) = waiting.pop() {
            if found.insert(id) {
                waiting.extend(wml::items(self.bases(id).find_map(|kind| kind.get("advances_to")).unwrap_or_default()));
            }
        }
        found
    }

    /// A type, its `[base_unit]`, and so on, as far as they are followed.
    pub fn bases(&self, id: &str) -> impl Iterator<Item = &Arc<Node>> {
        let base = |kind: &&Arc<Node>| self.types.get(kind.child("base_unit")?.text("id"));
        std::iter::successors(self.types.get(id), base).take(MAX_BASES)
    }

    /// A type in a gender and a variation, where it has them.
    pub(crate) fn kind(&self, id: &str, gender: &str, variation: &str) -> Option<Node> {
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
