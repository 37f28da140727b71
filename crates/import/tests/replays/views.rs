//! A history as one side saw it.

use crate::record::*;
use skirmish_game::{Action, Problem};

#[test]
fn each_moment_of_a_sides_history_is_its_view_of_the_whole() {
    let whole = history_of(EXAMPLE);
    for side in [1, 2] {
        let seen = whole.seen_by(side).unwrap();
        let units = |game: &skirmish_game::Game| {
            std::collections::BTreeSet::from_iter(game.units().iter().map(|unit| (unit.hex, unit.now.hp)))
        };
        for (moment, step) in seen.steps().iter().enumerate() {
            let (game, view) = (seen.game_at(moment).unwrap(), whole.game_at(step.whole_moment).unwrap().view(side));
            assert_eq!(units(&game), units(&view.unwrap()));
            assert_eq!(game.standing(3 - side), None);
        }
        assert!(seen.steps().len() < whole.steps().len());
    }
}

#[test]
fn a_side_sees_only_the_part_of_a_move_outside_its_fog_and_only_its_own_teams_chat() {
    let whisper = command("speak", "side=2\nto_sides=2\nmessage=psst");
    let record = Record::of(&[&pass_to(2), &walk(24, 22), &whisper, &walk(11, 7)]).with_side(1, "fog=yes\n");
    let whole = record.with_unit(2, "Orcish Grunt", "x,y=11,1").history();
    let seen = whole.seen_by(1).unwrap();
    assert_eq!(seen.steps()[2].action, Action::Move { path: vec![hex(8, 1), hex(7, 1)], interruption: None });
    assert_eq!([&whole, &seen, &whole.seen_by(2).unwrap()].map(|own| own.remarks().len()), [1, 0, 1]);
}

/// A player's save after the Lieutenant's move to 3,1. Its snapshot has him in this column.
fn save(column: i32) -> String {
    let record = Record::of(&[&walk(1, 3)]).with_side(1, "fog=yes\nfaction_name=Loyalists\n");
    let text = record.with_side(2, "faction_name=Northerners\n").text();
    let start = &text[text.find("[scenario]").unwrap()..text.find("[replay]").unwrap()];
    let snapshot = start
        .replace("scenario]", "snapshot]")
        .replace("type=Lieutenant", &format!("gold=100\n[unit]type=Lieutenant\nx,y={column},1\nmoves=4\n[/unit]"))
        .replace("type=Orcish Warrior", "gold=100\n[unit]type=Orcish Warrior\nx,y=24,1\n[/unit]");
    text.replace("scenario]", "replay_start]") + &snapshot
}

#[test]
fn an_unfinished_game_has_only_its_viewers_view_and_must_end_in_its_snapshot() {
    let opened = open(&save(3));
    let history = opened.history().unwrap();
    assert_eq!((&history.stopped, history.viewer()), (&None, Some(1)));
    assert_eq!(opened.at(history, 0, None).unwrap().game.units().len(), 1);
    assert_eq!(Vec::from_iter(history.players.iter().map(|own| &own.faction[..])), ["Loyalists", ""]);
    assert_eq!(opened.at(history, 0, Some(2)).err(), Some(Problem::OnlyViewOf(1)));
    let stop = history_of(&save(5)).stopped.unwrap();
    assert_eq!(stop.reason.to_string(), "The record does not end in the saved position.");
}
