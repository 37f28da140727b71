//! Wesnoth 1.18's core, compiled in. Only the product's edges and its tests use this.
//! All other code is handed a ruleset.

use skirmish_rules::Ruleset;
use std::sync::LazyLock;

/// The core's units and rules. `scripts/update-roster` derives them from the core's markup.
pub fn core_rules() -> &'static Ruleset {
    static CORE: LazyLock<Ruleset> = LazyLock::new(|| {
        Ruleset::of(serde_json::from_str(include_str!("../../../data/core.json")).expect("the core is tested"))
    });
    &CORE
}

/// The core's terrains and units in the game's own markup, which saves and add-ons build on.
#[cfg(feature = "markup")]
pub fn core_catalog() -> &'static skirmish_import::Catalog {
    static CORE: LazyLock<skirmish_import::Catalog> = LazyLock::new(|| {
        skirmish_import::Catalog::of_core(include_str!("../../../data/core.cfg"), core_rules())
            .expect("the core is tested")
    });
    &CORE
}
