#![no_main]

use skirmish_addon::{Addon, Library};
use skirmish_combat::{Fighter, FighterSpec, Setting};

const PATHS: [&str; 4] = ["_main.cfg", "macros/a.cfg", "units/_initial.cfg", "units/b.cfg"];

// A form feed parts one file from the next. Whatever is read must give units that the calculator takes.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = PATHS.into_iter().zip(bytes.split(|&byte| byte == 0x0c));
    let Ok(addon) = Addon::from_files(files) else { return };
    let Ok(contents) = Library::new(skirmish_data::core_catalog(), [&addon]).contents(&addon, &mut |_| {}) else {
        return;
    };
    let rules = skirmish_data::core_rules().with(contents.layer);
    for kind in contents.units.iter().filter_map(|unit| unit.game_type()) {
        Fighter::new(&FighterSpec::of(kind.clone()), &rules, &Setting::default()).unwrap();
    }
});
