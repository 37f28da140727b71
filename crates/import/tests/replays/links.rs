//! Some turns as a link.

use crate::record::*;
use skirmish_data::{core_catalog, core_rules};
use skirmish_game::{History, Problem, link_contents};
use skirmish_import::open_any_link;
use std::collections::BTreeSet;

/// All that the page shows of a moment.
fn shown(history: &History, moment: usize) -> impl PartialEq + std::fmt::Debug {
    let view = history.view_of(&history.game_at(moment).unwrap(), None).unwrap();
    let units =
        view.units().iter().map(|own| (own.hex, own.type_id().to_owned(), own.now.hp, own.now.xp, own.moves_left));
    let hexes = Vec::from_iter(view.map().hexes().map(|hex| (view.is_fogged(hex), view.owner(hex))));
    let (action, standings) = (history.steps()[moment].action.clone(), [1, 2].map(|side| view.standing(side)));
    (action, BTreeSet::from_iter(units), hexes, standings, view.turn(), view.time(None).light)
}

#[test]
fn a_link_plays_the_same_moments_without_the_chat() {
    let whole = history_of(EXAMPLE);
    for history in [whole.seen_by(2).unwrap(), whole] {
        let starts = Vec::from_iter(history.turn_starts());
        for [first, end] in [[0, starts[3]], [starts[11], starts[20]]] {
            let text = history.to_link(first..=end - 1, core_rules()).unwrap();
            let opened = open_any_link(&text, core_catalog()).unwrap();
            let linked = opened.history().unwrap();
            assert_eq!((linked.steps().len(), &linked.players), (end - first, &history.players));
            (first..end).for_each(|moment| assert_eq!(shown(linked, moment - first), shown(&history, moment)));
            let json = String::from_utf8(link_contents(&text).unwrap().1).unwrap();
            assert!(linked.remarks().is_empty() && !json.contains("Good luck"));
        }
    }
}

#[test]
fn a_link_in_a_sides_view_holds_nothing_that_it_did_not_see() {
    let holds_orcs = |history: &History| {
        let json = link_contents(&history.to_link(0..=1, core_rules()).unwrap()).unwrap().1;
        String::from_utf8(json).unwrap().contains("Orcish Warrior")
    };
    let whole = Record::of(&[&walk(1, 3)]).with_side(1, "fog=yes\n").history();
    assert!(holds_orcs(&whole) && !holds_orcs(&whole.seen_by(1).unwrap()));
}

#[test]
fn a_link_that_is_cut_short_or_newer_is_refused() {
    let text = history_of(EXAMPLE).to_link(0..=9, core_rules()).unwrap();
    let problem = |text: &str| open_any_link(text, core_catalog()).err();
    assert_eq!(problem(&text[..text.len() - 40]), Some(Problem::BadLink));
    assert_eq!(problem(&text.replacen('3', "4", 1)), Some(Problem::NewerLink));
}
