//! What a terrain counts as on the game's maps.

use crate::Id;

/// Maps lay these terrains over another one, mostly grass, and the hex then counts as both.
const ON_GRASS: [&str; 2] = ["forest", "village"];
const GRASS: &str = "flat";

/// The terrains that an ordinary hex of this one counts as.
pub fn usual_ground(terrain: &str) -> Vec<Id> {
    ON_GRASS.contains(&terrain).then_some(GRASS).into_iter().chain([terrain]).map(Id::from).collect()
}

/// The terrains by which players name a hex, which leaves out the grass under a forest or a village.
pub fn named_terrains(ground: &[Id]) -> &[Id] {
    match ground {
        [_, top] if usual_ground(top) == ground => &ground[1..],
        _ => ground,
    }
}

/// Whether it is a forest or a village with nothing under it, which a request can name and no map has.
pub fn lacks_grass(ground: &[Id]) -> bool {
    matches!(ground, [only] if ON_GRASS.contains(&&**only))
}
