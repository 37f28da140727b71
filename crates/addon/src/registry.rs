//! Wesnoth 1.19 lets a unit name its rules in `abilities_list` and `specials_list`. The names are registered under
//! `[units][abilities]` and `[units][weapon_specials]`. Here such lists become the tags that 1.18 would have.

use crate::definitions::weight;
use crate::passes::CORE_MACROS;
use crate::{Remark, remove_marks, rules_in};
use skirmish_wml::Node;
use skirmish_wml::preprocess::{File, Preprocessor, Tree};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// For each kind of rule: the tag of its registry, the key that lists names, and the tag that holds such rules.
const KINDS: [[&str; 3]; 2] =
    [["abilities", "abilities_list", "abilities"], ["weapon_specials", "specials_list", "specials"]];

/// The rules of each of the [`KINDS`], by their names.
#[derive(Clone, Default)]
pub struct Registry([BTreeMap<String, Node>; 2]);

/// The rules that the game itself registers.
fn built_in() -> &'static Registry {
    static CORE: LazyLock<Registry> = LazyLock::new(|| {
        let mut no_files = &Tree::default();
        let mut reader = Preprocessor::new(&mut no_files);
        let files = [CORE_MACROS, File { path: "registry.cfg", text: include_str!("registry.cfg") }];
        let markup =
            files.into_iter().try_for_each(|file| reader.read(file)).and_then(|()| reader.markup(&|_, _| true));
        let (mut root, mut registry) = (markup.expect("the core's registry is tested").root, Registry::default());
        remove_marks(&mut root);
        root.all("units").flat_map(|units| &units.children).for_each(|list| registry.add(&rules_in(list.clone())));
        registry
    });
    &CORE
}

pub fn is_registry(tag: &str) -> bool {
    KINDS.iter().any(|[registry, ..]| *registry == tag)
}

pub fn has_lists(node: &Node) -> bool {
    node.any(&|inner| KINDS.iter().any(|[_, key, _]| inner.get(key).is_some()))
}

impl Registry {
    /// Takes an `[abilities]` or a `[weapon_specials]`. Of two rules with one name, the first stays.
    pub fn add(&mut self, list: &Node) {
        for (rules, _) in self.0.iter_mut().zip(KINDS).filter(|(_, [registry, ..])| *registry == &*list.tag) {
            for rule in &list.children {
                let mut plain = rule.clone();
                plain.retain_keys(|key| key != "unique_id");
                rules.entry(rule.given("unique_id").unwrap_or(rule.text("id")).to_owned()).or_insert(plain);
            }
        }
    }

    /// The game reads its own registries first, so an add-on cannot replace a rule in them.
    fn rule(&self, kind: usize, name: &str) -> Option<&Node> {
        built_in().0[kind].get(name).or_else(|| self.0[kind].get(name))
    }

    /// Adds a remark for each name that is listed anywhere in the node, and is in no registry.
    pub fn find_unknown(&self, node: &Node, found: &mut Vec<Remark>) {
        for (kind, [_, key, _]) in KINDS.into_iter().enumerate() {
            let unknown = node.list(key).filter(|name| self.rule(kind, name).is_none());
            found.extend(unknown.map(|name| Remark::Unregistered { key, name: name.to_owned() }));
        }
        node.children.iter().for_each(|child| self.find_unknown(child, found));
    }

    /// Puts the rules in the place of each list. What it adds is taken from `room`, and it fails where that runs out.
    pub fn resolve(&self, node: &mut Node, room: &mut usize) -> Option<()> {
        node.children.iter_mut().try_for_each(|child| self.resolve(child, room))?;
        for (kind, [_, key, holder]) in KINDS.into_iter().enumerate() {
            let rules: Vec<&Node> = node.list(key).filter_map(|name| self.rule(kind, name)).collect();
            for rule in rules {
                *room = room.checked_sub(weight(rule))?;
                holder_in(node, holder).children.push(rule.clone());
            }
            node.retain_keys(|own| own != key);
        }
        Some(())
    }
}

/// The tag that holds a node's abilities or specials, which is added if need be. In an effect, it is the node itself.
fn holder_in<'a>(node: &'a mut Node, tag: &str) -> &'a mut Node {
    if [tag, "set_specials"].contains(&&*node.tag) {
        return node;
    }
    let place = node.children.iter().position(|child| &*child.tag == tag).unwrap_or(node.children.len());
    if place == node.children.len() {
        node.children.push(Node::new(tag));
    }
    &mut node.children[place]
}

/// Writes out all that a type's genders and variations inherit from it.
///
/// A form's list replaces its parent's, while tags are merged by their places. So lists are resolved only after this.
pub fn write_out_forms(kind: &mut Node, room: &mut usize) -> Option<()> {
    let parent = kind.clone();
    for form in &mut kind.children {
        let (siblings, usually_inherits): (&[&str], _) = match &*form.tag {
            "male" | "female" if &*parent.tag == "unit_type" => (&["male", "female"], true),
            "variation" if &*parent.tag != "variation" => (&["male", "female", "variation"], false),
            _ => continue,
        };
        if form.flag("inherit").unwrap_or(usually_inherits) {
            let mut whole = Node::new(&form.tag);
            parent.pairs().for_each(|(key, value)| whole.set(key, value));
            whole.children.extend(parent.children.iter().filter(|own| !siblings.contains(&&*own.tag)).cloned());
            whole.merge(form);
            whole.set("inherit", "no");
            *room = room.checked_sub(weight(&whole))?;
            *form = whole;
        }
        write_out_forms(form, room)?;
    }
    Some(())
}
