//! From a terrain's code to the basic terrains that it counts as.

use skirmish_combat::rules::{Id, Movetype};
use skirmish_wml::Node;
use std::collections::BTreeMap;

pub(crate) const IMPASSABLE: i32 = 99;
/// No terrain of the game's comes near it, but aliases can loop.
const MAX_ALIASES: usize = 64;

pub(crate) type TerrainTypes = BTreeMap<String, Node>;

#[derive(Clone, Debug)]
enum Alias {
    Basic(Id),
    /// Each part, with whether the worse of it and the parts before it counts.
    Mixed(Vec<(bool, Alias)>),
}

#[derive(Clone, Copy)]
struct Scale {
    best: i32,
    worst: i32,
}

impl Alias {
    fn value(&self, scale: Scale, basic: &impl Fn(&Id) -> i32) -> i32 {
        let parts = match self {
            Self::Basic(id) => return basic(id),
            Self::Mixed(parts) => parts,
        };
        let start = if matches!(parts.first(), Some((true, _))) { scale.best } else { scale.worst };
        parts.iter().fold(start, |so_far, (takes_worse, part)| {
            let value = part.value(scale, basic);
            if *takes_worse == (scale.worst > scale.best) { so_far.max(value) } else { so_far.min(value) }
        })
    }

    fn basics(&self) -> Vec<Id> {
        match self {
            Self::Basic(id) => vec![id.clone()],
            Self::Mixed(parts) => parts.iter().flat_map(|(_, part)| part.basics()).collect(),
        }
    }
}

fn aliases<'a>(terrain: &'a Node, key: &str) -> Vec<&'a str> {
    let list = [key, "aliasof", "string"].into_iter().find_map(|key| terrain.given(key));
    skirmish_wml::items(list.unwrap_or_default()).collect()
}

/// Whether movetypes have a number for it, as they have none for an alias.
pub(crate) fn is_basic(terrain: &Node) -> bool {
    aliases(terrain, "def_alias") == [terrain.text("string")]
}

/// An overlay's list, with its base's in place of `_bas`.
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

/// The terrain of a hex.
#[derive(Clone, Debug)]
pub struct Ground {
    /// Such as `Gg^Fp`.
    pub code: String,
    pub name: String,
    pub is_known: bool,
    pub is_village: bool,
    pub is_castle: bool,
    pub is_keep: bool,
    pub heals: i32,
    /// What it adds to the light, and the bounds past which it adds nothing.
    light: [i32; 3],
    movement: Alias,
    defense: Alias,
}

impl Ground {
    pub(crate) fn new(code: &str, types: &TerrainTypes) -> Self {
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
        Self {
            code: skirmish_text::shorten(code, 20),
            name: layers.iter().rev().find_map(|layer| layer.given("name")).unwrap_or(code).to_owned(),
            is_known: !layers.is_empty(),
            is_village: any("gives_income"),
            is_castle: any("recruit_onto"),
            is_keep: any("recruit_from"),
            heals: layers.iter().filter_map(|layer| layer.int("heals")).max().unwrap_or(0),
            light: [Some(lights("light").sum()), lights("min_light").min(), lights("max_light").max()]
                .map(Option::unwrap_or_default),
            movement: alias("mvt_alias"),
            defense: alias("def_alias"),
        }
    }

    /// The basic terrains that it counts as for defense, such as `hills` and `forest`.
    pub fn kinds(&self) -> Vec<Id> {
        self.defense.basics()
    }

    /// The same for movement, which tells walls and chasms apart.
    pub fn movement_kinds(&self) -> Vec<Id> {
        self.movement.basics()
    }

    /// The moves that entering it takes; 99 if that is impossible.
    pub fn cost(&self, movetype: &Movetype) -> i32 {
        let cost = |id: &Id| movetype.costs.get(id).map_or(IMPASSABLE, |&cost| cost.clamp(1, IMPASSABLE));
        self.movement.value(Scale { best: 1, worst: IMPASSABLE }, &cost)
    }

    /// The displayed defense, in percent.
    pub fn defense(&self, movetype: &Movetype) -> u32 {
        let listed = |id: &Id| movetype.exposure.get(id).map_or(100, |&exposure| exposure.clamp(-100, 100));
        let exposure = self.defense.value(Scale { best: 0, worst: 100 }, &|id| listed(id).abs());
        let cap = self.defense.value(Scale { best: 100, worst: 0 }, &|id| (-listed(id)).max(0));
        (100 - exposure.max(cap)) as u32
    }

    pub(crate) fn lit(&self, light: i32) -> i32 {
        let [change, floor, ceiling] = self.light;
        if change >= 0 { (light + change).min(ceiling.max(light)) } else { (light + change).max(floor.min(light)) }
    }

    /// Whether it fits a list such as `!,*^V*,H*`, in which each `!` turns the answer round.
    pub(crate) fn fits(&self, patterns: &[String]) -> bool {
        fn layers(code: &str) -> (&str, &str) {
            code.split_once('^').unwrap_or((code, ""))
        }
        let like = |own: &str, pattern: &str| {
            pattern.split_once('*').map_or(own == pattern, |(start, _)| own.starts_with(start))
        };
        let ((base, overlay), mut answer) = (layers(&self.code), true);
        for pattern in patterns {
            if pattern == "!" {
                answer = !answer;
            } else if pattern == "*" || like(base, layers(pattern).0) && like(overlay, layers(pattern).1) {
                return answer;
            }
        }
        !answer
    }
}
