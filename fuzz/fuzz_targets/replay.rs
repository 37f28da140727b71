#![no_main]

use skirmish_advice::review::{Review, review_luck};
use skirmish_data::{core_catalog, core_rules};
use skirmish_game::History;
use skirmish_import::{Save, open_any_link};

fn check(history: &History) {
    let Some(last) = history.steps().len().checked_sub(1) else { return };
    let game = history.game_at(last).unwrap();
    let view = history.view_of(&game, None).unwrap();
    assert!(view.units().iter().all(|unit| view.map().is_in_play(unit.hex)));
    assert!(history.lives().iter().all(|life| life.death.is_none_or(|death| life.arrival <= death)));
    if let Ok(luck) = review_luck(history) {
        assert!(luck.sides.iter().all(|side| side.luck.is_finite() && side.last_lead.is_finite()));
        let review = Review { luck, turns: Vec::new() };
        review.highlights().iter().for_each(|own| _ = review.deciding_turn(own.side));
    }
    let first = last.saturating_sub(20);
    if let Some(linked) =
        history.to_link(first..=last, core_rules()).ok().and_then(|text| open_any_link(&text, core_catalog()).ok())
    {
        assert!(linked.history().unwrap().steps().len() <= last + 1 - first);
    }
}

// The input is taken as a replay, and as the JSON of a link to some turns.
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let saved = Save::read(input).and_then(|save| save.open(core_catalog())?.history().cloned());
    let Ok(history) = saved.or_else(|_| History::from_link_contents(input, core_rules())) else { return };
    check(&history);
    history.seen_by(1).iter().for_each(check);
});
