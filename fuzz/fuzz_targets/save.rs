#![no_main]

use skirmish_advice::{TurnRequest, best_turn};
use skirmish_import::Save;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Some(root) = str::from_utf8(file).ok().and_then(|text| skirmish_wml::parse(text).ok()) {
        for (_, value) in root.pairs() {
            let _ = skirmish_wml::formula::Formula::parse(value);
        }
    }
    let Ok(game) = Save::read(file).and_then(|save| save.open(skirmish_data::core_catalog())) else { return };
    for attack in game.view.attacks().unwrap_or_default() {
        assert!(attack.sides.iter().all(|side| side.dies.is_none_or(|dies| (0.0..=1.0).contains(&dies))));
    }
    let request = TurnRequest { effort: 1, wants_alternatives: true, ..TurnRequest::default() };
    for plan in best_turn(&game.view, &request, &drop).map_or_else(|_| Vec::new(), |advice| advice.plans) {
        assert!(plan.value.is_finite());
    }
});
