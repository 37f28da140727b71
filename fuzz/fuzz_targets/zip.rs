#![no_main]

use skirmish_addon::Addon;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(addon) = Addon::from_zip(std::io::Cursor::new(bytes), &mut |_| {}) {
        assert_eq!(Addon::from_stored(&addon.to_stored()), Ok(addon));
    }
});
