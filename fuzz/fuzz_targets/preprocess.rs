#![no_main]

use skirmish_wml::decode;
use skirmish_wml::preprocess::{Preprocessor, Tree};

const PATHS: [&str; 4] = ["_main.cfg", "macros/a.cfg", "units/_initial.cfg", "units/b.cfg"];

// A form feed parts one file from the next. Every flaw must lie on a line of its file.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let paths = PATHS.map(|path| format!("~add-ons/Marsh_Folk/{path}"));
    let tree =
        Tree(paths.iter().cloned().zip(bytes.split(|&byte| byte == 0x0c).map(|file| decode(file).text)).collect());
    let mut files = &tree;
    let mut reader = Preprocessor::new(&mut files);
    reader.define("MULTIPLAYER");
    let Ok(markup) = reader.read(tree.file(&paths[0]).unwrap()).and_then(|()| reader.markup(&|_, tag| tag != "event"))
    else {
        return;
    };
    for place in markup.flaws.iter().map(|flaw| &flaw.place).filter(|place| !place.file.is_empty()) {
        assert!((1..=tree.0[&place.file].split('\n').count()).contains(&place.line));
    }
});
