#![no_main]

use skirmish_addon::{Addon, Identified, identify};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let identified = identify(std::io::Cursor::new(bytes), "a.zip", &mut |_| {});
    if let Ok(Identified::Addon(addon) | Identified::Saves(_, Some(addon))) = identified {
        assert_eq!(Addon::from_stored(&addon.to_stored()), Ok(addon));
    }
});
