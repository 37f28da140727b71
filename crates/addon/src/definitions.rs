//! Collects the unit types, movetypes, races and terrains of expanded add-ons, and notes what is wrong with them.

use crate::eras::Era;
use crate::passes::Pass;
use crate::registry::{Registry, has_lists, is_registry, write_out_forms};
use crate::scripts::Scripts;
use crate::select::PLAYABLE;
use crate::{Library, Note, Problem, Remark, art_in, name_key, rules_in};
use skirmish_import::{Catalog, Save, mark_unread};
use skirmish_wml::Node;
use skirmish_wml::preprocess::{Markup, Place};
use std::collections::{BTreeMap, BTreeSet};

const MAX_NOTES_ON_ONE: usize = 10;
const MAX_DEFINITIONS: usize = 20_000;
/// The most tags and keys of all types together, counted again for each type or variation that inherits them. A
/// test with 3,600 real types came to a fiftieth of this.
const MAX_WEIGHT: usize = 30_000_000;
/// The most tags and keys that are written out for the types that list their rules by name.
const MAX_WRITTEN_OUT: usize = 2_000_000;

struct Definition {
    node: Node,
    /// The keys that name its pictures, which `node` has lost.
    art: Node,
    place: Place,
    notes: Vec<Note>,
    /// The number of the pass that found it.
    pass: usize,
}

/// All that has been read of some add-ons.
#[derive(Default)]
pub struct Definitions {
    /// The key is a tag and a name.
    definitions: BTreeMap<(Box<str>, String), Definition>,
    /// The traits that all units can have, and the defaults of movetypes. Their order matters.
    others: Vec<Node>,
    known_others: BTreeSet<Node>,
    registry: Registry,
    passes: usize,
    /// The game keeps its own type where an add-on reuses the id. Whoever pastes one means theirs.
    pub replaces_core: bool,
    pub eras: Vec<Era>,
    /// The ids of eras, campaigns and the like.
    pub playable: BTreeSet<String>,
    pub scripts: Scripts,
    pub notes: BTreeSet<Note>,
}

/// Removes the keys with which the preprocessor marks places and flaws, and adds a note for each flaw.
fn clean(node: &mut Node, markup: &Markup, notes: &mut Vec<Note>) {
    notes.extend(markup.flaws_in(node).take(MAX_NOTES_ON_ONE.saturating_sub(notes.len())).map(Note::from));
    node.retain_keys(Markup::is_written);
    // An event is never run, so its flaws change nothing.
    node.children.retain(|child| &*child.tag != "event");
    node.children.iter_mut().for_each(|child| clean(child, markup, notes));
}

/// A measure of how much work it is to copy a node: about the number of its tags and keys.
pub fn weight(node: &Node) -> usize {
    1 + node.pairs().map(|(_, value)| 1 + value.len() / 32).sum::<usize>()
        + node.children.iter().map(weight).sum::<usize>()
}

impl Definitions {
    /// Moves the definitions and the notes of one pass into this collection.
    pub fn add_pass(&mut self, pass: &mut Pass, library: &Library) {
        let mut markup = std::mem::take(&mut pass.markup);
        self.passes += 1;
        self.notes.extend(markup.flaws.iter().map(Note::from).chain(pass.notes.drain(..)));
        self.scripts.add_events(&markup.root, library.core.core_rules());
        for node in std::mem::take(&mut markup.root.children) {
            if &*node.tag == "era" && !self.playable.contains(node.text("id")) {
                self.eras.push(Era::read(&node, markup.place_of(&node)));
            }
            match &*node.tag {
                tag if PLAYABLE.contains(&tag) => drop(self.playable.insert(node.text("id").to_owned())),
                "units" => node.children.into_iter().for_each(|child| self.add(child, &markup, pass, library)),
                "event" | "trait" => {}
                _ => self.add(node, &markup, pass, library),
            }
        }
    }

    fn add(&mut self, mut node: Node, markup: &Markup, pass: &Pass, library: &Library) {
        let (place, mut notes) = (markup.place_of(&node), Vec::new());
        clean(&mut node, markup, &mut notes);
        let art = art_in(&node);
        let node = rules_in(library.campaign_definition(&node, &pass.defines).unwrap_or(node));
        if is_registry(&node.tag) {
            return self.registry.add(&node);
        }
        let Some(name) = name_key(&node.tag).map(|key| node.text(key).to_owned()) else {
            let is_new =
                (node.tag.ends_with("_defaults") || &*node.tag == "trait") && self.known_others.insert(node.clone());
            return self.others.extend(is_new.then_some(node));
        };
        let (key, tag) = ((node.tag.clone(), name.clone()), node.tag.to_string());
        let in_core = library.core.definition(&tag, &name).filter(|_| !self.replaces_core);
        let remark = match (in_core, self.definitions.get(&key)) {
            _ if name.is_empty() => Some(Remark::Nameless { tag }),
            (Some(first), _) => (*first != node).then_some(Remark::InCore { tag, name }),
            (_, Some(first)) => {
                (first.pass == self.passes && first.node != node).then_some(Remark::Twice { tag, name })
            }
            (None, None) => {
                return drop(self.definitions.insert(key, Definition { node, art, place, notes, pass: self.passes }));
            }
        };
        self.notes.extend(remark.map(|remark| Note { place, remark }));
    }

    /// The ids of the unit types, in alphabetical order.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().filter(|(tag, _)| &**tag == "unit_type").map(|(_, id)| &id[..])
    }

    /// The unit types with only what decides their pictures.
    pub fn art(&self) -> Vec<Node> {
        self.definitions.values().map(|own| &own.art).filter(|art| &*art.tag == "unit_type").cloned().collect()
    }

    pub fn names(&self) -> BTreeSet<String> {
        self.definitions.keys().map(|(_, name)| name.clone()).collect()
    }

    pub fn has(&self, tag: &str, name: &str) -> bool {
        self.definitions.contains_key(&(tag.into(), name.to_owned()))
    }

    /// The tag and the name of each definition that the types and eras use, and that neither they nor the core have.
    pub fn missing(&self, core: &Catalog) -> BTreeSet<(&'static str, String)> {
        fn used_by(Definition { node, .. }: &Definition) -> Vec<(&'static str, &str)> {
            let base = node.child("base_unit").map(|base| base.text("id"));
            let types = node.list("advances_to").filter(|&id| id != "null").chain(base).map(|id| ("unit_type", id));
            let others = [("movetype", "movement_type"), ("race", "race")];
            types.chain(others.into_iter().filter_map(|(tag, key)| Some((tag, node.given(key)?)))).collect()
        }
        let recruits = self.eras.iter().flat_map(Era::unit_types).map(|id| ("unit_type", id));
        (self.definitions.values().flat_map(used_by).chain(recruits))
            .filter(|&(tag, name)| !self.has(tag, name) && core.definition(tag, name).is_none())
            .map(|(tag, name)| (tag, name.to_owned()))
            .collect()
    }

    fn markup(&self) -> Node {
        let (mut root, mut units) = (Node::default(), Node::new("units"));
        for Definition { node, notes, .. } in self.definitions.values() {
            let mut node = node.clone();
            notes.iter().for_each(|note| mark_unread(&mut node, &note.message()));
            if &*node.tag == "terrain_type" { &mut root } else { &mut units }.children.push(node);
        }
        units.children.extend(self.others.iter().cloned());
        root.children.push(units);
        root
    }

    /// Adds these definitions to a catalog. A type that names something which neither has gets a note.
    pub fn lay_over(&mut self, below: Catalog) -> Result<Catalog, Problem> {
        let movetypes = self.definitions.keys().filter(|(tag, _)| &**tag == "movetype").count();
        let filling = (movetypes + 100).saturating_mul(self.others.iter().map(weight).sum());
        if self.definitions.len() + self.others.len() > MAX_DEFINITIONS || filling > MAX_WEIGHT {
            return Err(Problem::TooManyDefinitions);
        }
        let mut room = MAX_WRITTEN_OUT;
        self.note_unregistered();
        let races = self.definitions.values_mut().map(|own| &mut own.node).filter(|node| &*node.tag == "race");
        for node in races.chain(&mut self.others) {
            self.registry.resolve(node, &mut room).ok_or(Problem::TooManyDefinitions)?;
        }
        let catalog = below.clone().with(&self.markup());
        let (mut total, mut is_marked) = (0_usize, false);
        for ((_, id), own) in self.definitions.iter_mut().filter(|((tag, _), _)| &**tag == "unit_type") {
            let line: Vec<&Node> = catalog.bases(id).map(|kind| &**kind).collect();
            let forms = 1 + line.iter().map(|kind| kind.all("variation").count()).sum::<usize>();
            let named = |tag, key| catalog.definition(tag, line.iter().find_map(|kind| kind.get(key))?);
            let shared = [named("movetype", "movement_type"), named("race", "race")];
            let each = line.iter().copied().chain(shared.into_iter().flatten()).map(weight).sum::<usize>();
            total = total.saturating_add(forms.saturating_mul(each + self.others.len()));
            if total > MAX_WEIGHT {
                return Err(Problem::TypesTooLarge(id.clone()));
            }
            let notes =
                undefined_names(&line, &catalog).into_iter().map(|remark| Note { place: own.place.clone(), remark });
            for note in notes {
                is_marked = true;
                self.notes.insert(note.clone());
                own.notes.push(note);
            }
        }
        self.resolve_types(if is_marked { below.with(&self.markup()) } else { catalog }, room)
    }

    /// Notes each name in an `abilities_list` or a `specials_list` that no registry has.
    fn note_unregistered(&mut self) {
        let notes_on = |node: &Node, place: &Place| {
            let mut remarks = Vec::new();
            self.registry.find_unknown(node, &mut remarks);
            let notes = remarks.into_iter().map(|remark| Note { place: place.clone(), remark });
            notes.take(MAX_NOTES_ON_ONE).collect::<Vec<_>>()
        };
        for own in self.definitions.values_mut() {
            let notes = notes_on(&own.node, &own.place);
            self.notes.extend(notes.iter().cloned());
            own.notes.extend(notes);
        }
        self.notes.extend(self.others.iter().flat_map(|node| notes_on(node, &Place::default())));
    }

    /// Resolves the lists of rules in a save's own units, such as those of their items.
    pub fn resolve_saved_units(&self, save: &mut Save) -> Result<(), Problem> {
        let mut room = MAX_WRITTEN_OUT;
        for unit in save.units_mut().filter(|unit| has_lists(unit)) {
            let mut unknown = Vec::new();
            self.registry.find_unknown(unit, &mut unknown);
            unknown.iter().take(MAX_NOTES_ON_ONE).for_each(|remark| mark_unread(unit, &remark.message()));
            self.registry.resolve(unit, &mut room).ok_or(Problem::TooManyDefinitions)?;
        }
        Ok(())
    }

    /// Replaces each type that lists rules by name, or inherits such a list, with one that has the rules themselves.
    fn resolve_types(&self, catalog: Catalog, mut room: usize) -> Result<Catalog, Problem> {
        let (mut root, mut units) = (Node::default(), Node::new("units"));
        let listing = self.ids().filter(|id| catalog.bases(id).any(|kind| has_lists(kind)));
        for mut kind in listing.filter_map(|id| catalog.inherited(id)) {
            let too_large = Problem::TypesTooLarge(kind.text("id").to_owned());
            room = room.saturating_sub(weight(&kind));
            let written = write_out_forms(&mut kind, &mut room);
            written
                .and_then(|()| self.registry.resolve(&mut kind, &mut room))
                .filter(|()| room > 0)
                .ok_or(too_large)?;
            units.children.push(kind);
        }
        root.children.push(units);
        Ok(catalog.with(&root))
    }
}

/// A remark for each base, movetype and advancement that is not defined. `line` is a type, followed by its bases.
fn undefined_names(line: &[&Node], catalog: &Catalog) -> Vec<Remark> {
    let unknown = |tag: &str, name: &str| {
        catalog.definition(tag, name).is_none().then(|| Remark::Unknown { tag: tag.to_owned(), name: name.to_owned() })
    };
    let Some((own, last)) = line.first().zip(line.last()) else { return Vec::new() };
    let base = last.child("base_unit").map(|base| base.text("id"));
    let base =
        base.map(|id| unknown("unit_type", id).unwrap_or_else(|| Remark::EndlessBases(own.text("id").to_owned())));
    let forms = own.children.iter().filter(|child| ["male", "female", "variation"].contains(&&*child.tag));
    let movetypes = forms.chain([*own]).filter_map(|form| unknown("movetype", form.given("movement_type")?));
    let next = own.list("advances_to").filter(|&id| id != "null").filter_map(|id| unknown("unit_type", id));
    base.into_iter().chain(movetypes).chain(next).take(MAX_NOTES_ON_ONE).collect()
}
