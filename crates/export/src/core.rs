//! Builds the core's ruleset. Its markup is read like an add-on's, and `data/names.json` names its rules.

use crate::{Result, macros};
use serde::Deserialize;
use skirmish_addon::remove_marks;
use skirmish_import::{Catalog, TypeReader, read_ability, read_modification, read_special};
use skirmish_rules::{Faction, Id, Layer, Modification, Rule, Ruleset, Terrain};
use skirmish_wml::Node;
use skirmish_wml::preprocess::{File, Preprocessor, Tree};
use std::sync::Arc;

/// The name that requests use for one of the core's rules or traits.
#[derive(Deserialize)]
struct Name {
    name: Id,
    label: Option<String>,
    #[serde(rename = "macro")]
    macro_call: String,
    #[serde(default)]
    has_switch: bool,
}

#[derive(Deserialize)]
struct Names {
    damage_types: Vec<Id>,
    ranges: Vec<Id>,
    terrains: Vec<Terrain>,
    specials: Vec<Name>,
    abilities: Vec<Name>,
    traits: Vec<Name>,
}

/// The game's data folder, from which macros and files can be called.
pub struct GameFiles<'a> {
    pub tree: &'a Tree,
    pub version: &'a str,
}

impl GameFiles<'_> {
    /// Expands each call of a macro or a file, and returns the first tag of each.
    fn expand<'a>(&self, calls: impl Iterator<Item = &'a str>) -> Result<Vec<Node>> {
        let calls: String = calls.map(|call| format!("[call]\n[list]\n{{{call}}}\n[/list]\n[/call]\n")).collect();
        let (text, mut files) = (format!("{}{{core/macros}}{calls}", macros::preamble(self.version)), self.tree);
        let mut reader = Preprocessor::new(&mut files);
        let markup = reader.read(File { path: "start", text: &text }).and_then(|()| reader.markup(&|_, _| true));
        let mut root = markup.map_err(|refusal| format!("{refusal:?}"))?.root;
        remove_marks(&mut root);
        let first = |call: &Node| {
            call.child("list").and_then(|list| list.children.first()).cloned().ok_or("a call gave nothing".into())
        };
        root.all("call").map(first).collect()
    }

    fn rules(&self, names: &[Name], read: fn(&Node) -> Rule) -> Result<Vec<Arc<Rule>>> {
        let nodes = self.expand(names.iter().map(|own| &own.macro_call[..]))?;
        let named = |(Name { name, label, macro_call, has_switch }, rule): (&Name, Rule)| Rule {
            id: Some(rule.game_id().clone()).filter(|id| id != name),
            name: name.clone(),
            label: label.clone(),
            macro_call: Some(macro_call.clone()),
            has_switch: *has_switch,
            ..rule
        };
        Ok(names.iter().zip(nodes.iter().map(read)).map(named).map(Arc::new).collect())
    }

    fn traits(&self, names: &[Name]) -> Result<Vec<Arc<Modification>>> {
        Ok(self
            .expand(names.iter().map(|own| &own.macro_call[..]))?
            .iter()
            .map(read_modification)
            .map(Arc::new)
            .collect())
    }

    /// Reads the factions whose files' names have this ending.
    fn factions(&self, ending: &str) -> Result<Vec<Faction>> {
        let files =
            self.tree.starting_with("multiplayer/factions/".to_owned()).filter(|file| file.path.ends_with(ending));
        let faction = |side: &Node| Faction {
            name: side.text("name").to_owned(),
            recruits: side.list("recruit").map(Id::from).collect(),
            ..Faction::default()
        };
        Ok(self.expand(files.map(|file| file.path))?.iter().map(faction).collect())
    }

    /// An era without the Dunefolk, and the same with them.
    fn eras(&self, name: &str, ending: &str) -> Result<[Faction; 2]> {
        let all = self.factions(ending)?;
        let era = |name: String, factions: Vec<Faction>| {
            let mut recruits = Vec::new();
            for id in factions.iter().flat_map(|faction| &faction.recruits) {
                recruits.extend((!recruits.contains(id)).then(|| id.clone()));
            }
            Faction { name, recruits, factions }
        };
        let usual = all.iter().filter(|faction| faction.name != "Dunefolk").cloned().collect();
        Ok([era(name.to_owned(), usual), era(format!("{name} + Dunefolk"), all)])
    }

    /// `markup` holds the core's terrains and units.
    pub fn core_rules(&self, markup: &Node) -> Result<Ruleset> {
        let Names { damage_types, ranges, terrains, specials, abilities, traits } =
            serde_json::from_slice(&std::fs::read("data/names.json")?)?;
        let named = Ruleset::of(Layer {
            damage_types,
            ranges,
            terrains,
            specials: self.rules(&specials, read_special)?,
            abilities: self.rules(&abilities, read_ability)?,
            traits: self.traits(&traits)?,
            factions: self.factions("-default.cfg")?,
            eras: [self.eras("Default era", "-default.cfg")?, self.eras("Age of Heroes", "-aoh.cfg")?].concat(),
            ..Layer::default()
        });
        Ok(named.with(TypeReader::of_own_types(&Catalog::over(&named).with(markup)).into_layer()))
    }
}
