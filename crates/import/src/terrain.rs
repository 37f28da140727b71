//! Reads a map, and finds the basic terrains that each terrain code counts as.

use skirmish_game::{Hex, MAX_MAP_SIDE, Map, Problem};
use skirmish_rules::{Alias, Ground};
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// The most aliases that are followed for one terrain, since they can loop. No terrain of the game's comes near it.
const MAX_ALIASES: usize = 64;

pub(crate) type TerrainTypes = BTreeMap<String, Node>;

fn aliases<'a>(terrain: &'a Node, key: &str) -> Vec<&'a str> {
    let list = [key, "aliasof", "string"].into_iter().find_map(|key| terrain.given(key));
    skirmish_wml::items(list.unwrap_or_default()).collect()
}

/// Whether a terrain is a basic one, for which movetypes have a number, and not an alias of others.
pub(crate) fn is_basic(terrain: &Node) -> bool {
    aliases(terrain, "def_alias") == [terrain.text("string")]
}

/// An overlay's list of aliases, with the list of the terrain under it in place of `_bas`.
fn layered<'a>(base: &'a Node, overlay: &'a Node, key: &str) -> Vec<&'a str> {
    let mut list = aliases(overlay, key);
    if let Some(place) = list.iter().position(|&code| code == "_bas") {
        let mode = list[..place].iter().copied().rfind(|&code| code == "+" || code == "-").unwrap_or("+");
        list.splice(place..=place, aliases(base, key).into_iter().chain([mode]));
    }
    list
}

fn resolve(list: &[&str], key: &str, types: &TerrainTypes, left: &mut usize) -> Alias {
    let (mut parts, mut takes_worse) = (Vec::new(), false);
    for &code in list {
        *left = left.saturating_sub(1);
        match (code, types.get(code).filter(|_| *left > 0)) {
            ("+" | "-", _) => takes_worse = code == "-",
            (_, Some(terrain)) if aliases(terrain, key) != [code] => {
                parts.push((takes_worse, resolve(&aliases(terrain, key), key, types, left)));
            }
            (_, terrain) => parts.push((takes_worse, Alias::Basic(terrain.map_or("", |own| own.text("id")).into()))),
        }
    }
    Alias::Mixed(parts)
}

pub fn read_ground(code: &str, types: &TerrainTypes) -> Ground {
    let pair = || {
        let (base, overlay) = code.split_at(code.find('^')?);
        Some(vec![types.get(base)?, types.get(overlay)?])
    };
    let layers = types.get(code).map(|whole| vec![whole]).or_else(pair).unwrap_or_default();
    let alias = |key| {
        let list = match layers[..] {
            [base, overlay] => layered(base, overlay, key),
            [_] => vec![code],
            _ => Vec::new(),
        };
        resolve(&list, key, types, &mut { MAX_ALIASES })
    };
    let lights = |key| layers.iter().map(move |layer| layer.int(key).or(layer.int("light")).unwrap_or(0));
    let any = |key| layers.iter().any(|layer| layer.is(key));
    Ground {
        code: skirmish_text::shorten(code, 20),
        name: layers.iter().rev().find_map(|layer| layer.given("name")).unwrap_or(code).to_owned(),
        is_known: !layers.is_empty(),
        is_village: any("gives_income"),
        is_castle: any("recruit_onto"),
        is_keep: any("recruit_from"),
        heals: layers.iter().filter_map(|layer| layer.int("heals")).max().unwrap_or(0),
        light: lights("light").sum(),
        min_light: lights("min_light").min().unwrap_or(0),
        max_light: lights("max_light").max().unwrap_or(0),
        movement: alias("mvt_alias"),
        defense: alias("def_alias"),
    }
}

fn rows(data: &str) -> impl Iterator<Item = &str> {
    data.lines().filter(|line| !line.trim().is_empty() && !line.contains('='))
}

/// The hexes that a map gives names to. A side's starting hex has its number for a name.
pub fn named_hexes(data: &str) -> BTreeMap<String, Hex> {
    let cells =
        rows(data).zip(0..).flat_map(|(row, y)| row.split(',').zip(0..).map(move |(cell, x)| (cell, Hex { x, y })));
    cells
        .flat_map(|(cell, hex)| cell.split_whitespace().rev().skip(1).map(move |name| (name.to_owned(), hex)))
        .collect()
}

pub fn read_map(data: &str, types: &TerrainTypes) -> Result<Map, Problem> {
    let rows = || rows(data);
    let (columns, row_count) = (rows().next().map_or(0, |row| row.split(',').count()), rows().count());
    if columns.max(row_count) > MAX_MAP_SIDE + 2 {
        return Err(Problem::MapTooLarge);
    } else if rows().any(|row| row.split(',').count() != columns) {
        return Err(Problem::BadMap);
    }
    let (mut grounds, mut indices) = (Vec::new(), BTreeMap::new());
    let cells = rows().flat_map(|row| row.split(',')).map(|cell| {
        // Names of starting places come before the code.
        let code = cell.split_whitespace().next_back().unwrap_or_default();
        *indices.entry(code).or_insert_with(|| {
            grounds.push(read_ground(code, types));
            grounds.len() as u32 - 1
        })
    });
    let cells = cells.collect();
    Map::new([columns, row_count].map(|count| count as i32 - 2), grounds, cells)
}
