#![no_main]

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::{Compression, read};
use skirmish_data::{core_catalog, core_rules};
use skirmish_game::View;
use skirmish_import::{Save, open_link};
use skirmish_tactics::{Effort, FightCache, PlanRequest, danger, kill};
use std::io::Read;

/// A mutation would seldom get past the packing, so the input is taken as a link, as a link's JSON and as a save.
fn open(input: &[u8]) -> Option<View> {
    let mut packed = Vec::new();
    read::DeflateEncoder::new(input, Compression::fast()).read_to_end(&mut packed).ok()?;
    let links = [1, 2].map(|format| format!("{format}.{}", BASE64.encode(&packed)));
    let mut texts = links.into_iter().chain([String::from_utf8_lossy(input).into_owned()]);
    let linked = texts.find_map(|text| open_link(&text, core_catalog()).ok());
    linked.or_else(|| Some(Save::read(input).ok()?.open(core_catalog()).ok()?.view))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(view) = open(input) else { return };
    if let Ok(link) = view.to_link(core_rules()) {
        assert_eq!(open_link(&link, core_catalog()).unwrap().units().len(), view.units().len());
    }
    let (effort, memory) = (Effort { work: 1, ..Effort::PLAN }, &FightCache::default());
    for hex in view.units().iter().take(6).map(|unit| unit.hex) {
        for plan in [
            kill(&view, &PlanRequest::against(hex, effort), memory, &drop),
            danger(&view, hex, None, effort, memory, &drop),
        ] {
            assert!(plan.ok().is_none_or(|plan| (0.0..=1.0).contains(&plan.chance)));
        }
    }
});
