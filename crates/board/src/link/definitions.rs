//! The types, movetypes, races and terrains that a position draws on, where they are not the core's.

use super::tree::{bare, walk};
use crate::Catalog;
use skirmish_wml::Node;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// The types that some markup names, each with whether a unit must advance to be of it.
fn named_types(root: &Node) -> impl Iterator<Item = (&str, bool)> {
    walk(root).flat_map(|node| {
        let own = match &*node.tag {
            "unit" | "plague" => node.given("type"),
            "base_unit" => node.given("id"),
            _ => None,
        };
        let later = ["advances_to", "types", "type_adv_tree"].into_iter().flat_map(|key| node.list(key));
        own.into_iter().map(|id| (id, false)).chain(later.map(|id| (id, true)))
    })
}

fn types<'a>(catalog: &'a Catalog, units: &'a [Node], foresight: usize) -> BTreeSet<&'a str> {
    let (mut found, mut open) = (BTreeMap::new(), VecDeque::from_iter(units.iter().map(|unit| (unit, 0))));
    while let Some((node, advances)) = open.pop_front() {
        for (id, advances) in named_types(node).map(|(id, is_later)| (id, advances + usize::from(is_later))) {
            let is_nearer = advances <= foresight && found.get(id).is_none_or(|&known| advances < known);
            if let Some(kind) = catalog.types.get(id).filter(|_| is_nearer) {
                found.insert(id, advances);
                open.push_back((kind, advances));
            }
        }
    }
    found.into_keys().collect()
}

fn terrains<'a>(catalog: &'a Catalog, codes: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let layers = |code: &'a str| code.find('^').map_or([code; 3], |place| [code, &code[..place], &code[place..]]);
    let mut found: BTreeSet<_> = codes.flat_map(layers).collect();
    let mut open = Vec::from_iter(found.iter().copied());
    while let Some(code) = open.pop() {
        let lists =
            ["aliasof", "mvt_alias", "def_alias"].map(|key| catalog.terrains.get(code).map(|own| own.list(key)));
        open.extend(lists.into_iter().flatten().flatten().filter(|alias| found.insert(alias)));
    }
    found
}

fn foreign<'a>(
    [own, core]: [&'a BTreeMap<String, Arc<Node>>; 2],
    ids: BTreeSet<&'a str>,
) -> impl Iterator<Item = Node> {
    ids.into_iter().filter_map(|id| own.get(id).filter(|&node| core.get(id) != Some(node))).map(|node| bare(node))
}

/// Markup for [`Catalog::with`].
pub fn needed<'a>(
    catalog: &'a Catalog,
    units: &'a [Node],
    codes: impl Iterator<Item = &'a str>,
    foresight: usize,
) -> Node {
    let (core, kinds) = (Catalog::core(), types(catalog, units, foresight));
    let named = |key| {
        let nodes =
            kinds.iter().flat_map(|&id| walk(&catalog.types[id])).filter(|node| !node.tag.starts_with("filter"));
        nodes.filter_map(|node| node.given(key)).collect()
    };
    let mut list = Node::new("units");
    list.children.extend(foreign([&catalog.movetypes, &core.movetypes], named("movement_type")));
    list.children.extend(foreign([&catalog.races, &core.races], named("race")));
    list.children.extend(foreign([&catalog.types, &core.types], kinds));
    let mut root = Node::default();
    let own = |code| catalog.terrains.get(code).filter(|&node| core.terrains.get(code) != Some(node));
    root.children.extend(terrains(catalog, codes).into_iter().filter_map(own).map(bare).chain([list]));
    root
}
