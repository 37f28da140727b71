//! The core rules as `build.rs` packed them, which spares the first download a JSON reader.

use skirmish_combat::Ruleset;
use std::sync::LazyLock;

pub fn core() -> &'static Ruleset {
    static CORE: LazyLock<Ruleset> = LazyLock::new(|| {
        let packed = include_bytes!(concat!(env!("OUT_DIR"), "/core.postcard"));
        Ruleset::of(postcard::from_bytes(packed).expect("the packed rules are tested"))
    });
    &CORE
}

#[test]
fn the_packed_rules_are_the_engines_own() {
    assert_eq!(format!("{:?}", **core()), format!("{:?}", **skirmish_data::core_rules()));
}
