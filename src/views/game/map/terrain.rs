//! Draws the terrain. The hexes of one kind in a region share a path, so the largest map has a few thousand nodes.

use super::geometry::{OUTLINE, stamp};
use skirmish_session::{Hex, Map, Overview, Tile, is_between};
use std::rc::Rc;
use yew::prelude::*;

/// The width and the height of a region, in hexes. A browser skips the paths that lie outside the part that it paints.
const REGION: i32 = 12;

/// A class, and a shape that starts at a hex's centre. Later ones are drawn over earlier ones.
const DETAILS: [(&str, &str); 12] = [
    ("waves", "m-20-12q5-6 10 0t10 0m0 16q5-6 10 0t10 0m-36 14q5-6 10 0t10 0"),
    ("reeds", "m-14 2v-14m-6 14l-3-10m15 10l3-10m18 28v-14m-6 14l-3-10m15 10l3-10m-8-24v-12"),
    ("specks", "m-14-16h.1m24 4h.1m-28 16h.1m20 2h.1m18 4h.1m-26 14h.1m16 0h.1"),
    ("bricks", "m-24-12h48m-48 24h48m-24-24v24m-12 0v16m24-16v16m-24-40v-16m24 16v-16"),
    ("bumps", "m-26 2q13-28 26 0m-4 18q14-30 28 0"),
    ("peaks", "m-28 20l18-44 12 26 8-14 18 32z"),
    ("planks", "m-24-12h48v24h-48zm12 0v24m12-24v24m12-24v24"),
    ("caps", "m-22-2a11 12 0 0 1 22 0h-8v10h-6v-10zm22 14a11 12 0 0 1 22 0h-8v10h-6v-10z"),
    ("trees", "m0-30l11 24h-9v5h-4v-5h-9zm-13 26l11 24h-9v5h-4v-5h-9zm26 0l11 24h-9v5h-4v-5h-9z"),
    ("battlements", "m-20 14v-24h8v7h8v-7h8v7h8v-7h8v24z"),
    ("keep", "m-16 24v-32l-4-4v-12h8v6h8v-6h8v6h8v-6h8v12l-4 4v32h-11v-12a5 5 0 0 0-10 0v12z"),
    ("house", "m0-22l22 20h-6v20h-11v-12h-10v12h-11v-20h-6z"),
];

/// The first basic terrain of these that a tile counts as gives its colour. Each has a detail, or none.
const KINDS: [(&str, &str); 16] = [
    ("castle", "battlements"),
    ("mountains", "peaks"),
    ("impassable", "bricks"),
    ("deep_water", "waves"),
    ("reef", "specks"),
    ("swamp_water", "reeds"),
    ("shallow_water", "waves"),
    ("unwalkable", ""),
    ("frozen", ""),
    ("sand", "specks"),
    ("hills", "bumps"),
    ("fungus", "caps"),
    ("cave", ""),
    ("forest", "trees"),
    ("village", ""),
    ("flat", ""),
];

/// The basic terrain that best tells what a tile is, unless that is flat ground.
pub fn main_terrain(tile: &Tile) -> Option<&'static str> {
    let own = KINDS.into_iter().map(|(kind, _)| kind).find(|kind| tile.kinds.iter().any(|own| own == kind));
    if tile.is_village { Some("village") } else { own.filter(|&kind| kind != "flat") }
}

/// The class of a tile's colour, and those of its details.
fn look(tile: &Tile) -> (&'static str, Vec<&'static str>) {
    let is = |kind: &str| tile.kinds.iter().any(|own| own == kind);
    let kinds = || KINDS.into_iter().filter(|(kind, _)| is(kind));
    let color = match kinds().next().map_or("unknown", |(kind, _)| kind) {
        "mountains" if is("impassable") => "cliffs",
        "unwalkable" if tile.code.starts_with("Ql") => "lava",
        "shallow_water" if is("flat") && !tile.code.contains("^B") => "ford",
        "flat" | "village" if tile.code.starts_with(['R', 'I']) => "road",
        "village" => "flat",
        kind => kind,
    };
    let building = [
        (tile.is_village, "house"),
        (tile.is_keep, "keep"),
        (is("castle"), "battlements"),
        (tile.code.contains("^B"), "planks"),
    ];
    let natural = kinds().map(|(_, detail)| detail).filter(|&detail| !(detail == "bricks" && is("mountains")));
    let details =
        building.into_iter().find(|(is_there, _)| *is_there).map_or_else(|| natural.collect(), |(_, own)| vec![own]);
    (color, details)
}

fn region(map: &Map, looks: &[(&'static str, Vec<&str>)], corner: Hex, last: Hex) -> [Html; 2] {
    let (mut grounds, mut details, mut fog) =
        (Vec::<(&str, String)>::new(), DETAILS.map(|_| String::new()), String::new());
    let hexes = (0..REGION * REGION).map(|index| Hex { x: corner.x + index % REGION, y: corner.y + index / REGION });
    for hex in hexes.filter(|&hex| map.contains(hex) && is_between(hex, [corner, last])) {
        let seen = map.at(hex).and_then(|(tile, is_fogged)| Some((looks.get(tile)?, is_fogged)));
        let color = seen.map_or("shroud", |(look, _)| look.0);
        let place = grounds.iter().position(|(own, _)| *own == color).unwrap_or_else(|| {
            grounds.push((color, String::new()));
            grounds.len() - 1
        });
        stamp(&mut grounds[place].1, hex, OUTLINE);
        let Some(((_, own), is_fogged)) = seen else { continue };
        for ((_, shape), path) in DETAILS.iter().zip(&mut details).filter(|((name, _), _)| own.contains(name)) {
            stamp(path, hex, shape);
        }
        if is_fogged {
            stamp(&mut fog, hex, OUTLINE);
        }
    }
    let path = |(class, d): (&'static str, String)| (!d.is_empty()).then(|| html! { <path {class} {d} /> });
    let over = DETAILS.iter().map(|(class, _)| *class).zip(details).chain([("fog", fog)]);
    [grounds.into_iter().filter_map(path).collect(), over.filter_map(path).collect()]
}

/// The hexes between a top left corner and a bottom right one.
pub fn terrain(map: &Map, [first, last]: [Hex; 2]) -> Html {
    let (looks, starts) =
        (map.tiles.iter().map(look).collect::<Vec<_>>(), |from, to| (from..=to).step_by(REGION as usize));
    let corners = starts(first.y, last.y).flat_map(|y| starts(first.x, last.x).map(move |x| Hex { x, y }));
    let (grounds, details): (Vec<_>, Vec<_>) =
        corners.map(|corner| region(map, &looks, corner, last).into()).unzip::<Html, Html, _, _>();
    html! { <><g class="grounds">{ for grounds }</g><g class="details">{ for details }</g></> }
}

/// One hex of a terrain, to stand beside its name.
pub fn swatch(tile: &Tile) -> Html {
    let (color, details) = look(tile);
    let path = |&(class, shape): &(&'static str, &str)| html! { <path {class} d={format!("M0 0{shape}")} /> };
    html! {
        <svg class="swatch" viewBox="-37 -37 74 74" aria-hidden="true">
            <g class="grounds">{ path(&(color, OUTLINE)) }</g>
            <g class="details">{ for DETAILS.iter().filter(|(name, _)| details.contains(name)).map(path) }</g>
        </svg>
    }
}

#[derive(Properties)]
pub struct Props {
    pub overview: Rc<Overview>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.overview, &other.overview) || self.overview.map == other.overview.map
    }
}

#[component]
pub fn Terrain(Props { overview }: &Props) -> Html {
    let Some(map) = &overview.map else { return Html::default() };
    terrain(map, [Hex { x: 1, y: 1 }, Hex { x: map.size[0], y: map.size[1] }])
}
