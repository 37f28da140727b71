//! What each command does.

use crate::record::*;
use skirmish_game::{Action, Interruption, RemarkKind};

#[test]
fn a_seed_decides_the_blows() {
    let record = duel("", "", &[&attack(10, 11), SEED]);
    assert_eq!(blows(&record.history()), ["ADAdA"]);
    let game = record.end();
    assert_eq!([10, 11].map(|x| (unit(&game, x, 1).now.hp, unit(&game, x, 1).now.xp)), [(27, 1), (17, 1)]);
}

#[test]
fn the_reduced_rng_keeps_the_hits_near_their_mean() {
    let hits = |mode: &str, seed: u32| {
        let mut record = duel("", "", &[&attack(10, 11), &SEED.replace("00001571", &seed.to_string())]);
        record.root = format!("random_mode={mode}");
        let text = record.text().replace("random_seed=1\n", &format!("random_seed={seed}\n"));
        // One generator serves the whole of such a game, so its record has no further seeds.
        let text = if mode.is_empty() { text } else { text.replace(&record.commands[1], "") };
        blows(&history_of(&text))[0].matches('A').count()
    };
    let seen = |mode| Vec::from_iter(std::collections::BTreeSet::from_iter((1..60).map(|seed| hits(mode, seed))));
    assert_eq!((seen("biased"), seen("")), (vec![1, 2], vec![0, 1, 2, 3]));
}

#[test]
fn a_recruit_is_paid_for_and_draws_its_traits_and_its_name() {
    let recruit = command("recruit", "type=Spearman\nx,y=2,1\n[from]x,y=1,1\n[/from]");
    let game = Record::of(&[&checked(&recruit, "next_unit_id=4\nrandom_calls=22"), SEED]).end();
    assert_eq!((gold(&game, 1), unit(&game, 2, 1).trait_ids().count(), unit(&game, 2, 1).moves_left), (86, 2, 0));
}

#[test]
fn a_village_pays_and_heals() {
    let record =
        Record::of(&[&walk(3, 4), &pass_to(2), &pass_to(1)]).with_unit(1, "Swordsman", "x,y=3,1\nhitpoints=10");
    let game = record.end();
    // The income is 2 and 2 for the village, which pays for one of the Swordsman's two levels.
    assert_eq!((game.turn(), game.owner(hex(4, 1)), gold(&game, 1), unit(&game, 4, 1).now.hp), (2, Some(1), 103, 18));
    assert_eq!(game.time(None).light, 25);
}

#[test]
fn the_record_chooses_an_advancement() {
    let advanced = |choice: usize| {
        let choose = format!("[command]dependent=yes\n[choose]value={choice}\n[/choose][/command]");
        unit(&duel("experience=41", "", &[&attack(10, 11), SEED, &choose]).end(), 10, 1).type_id().to_owned()
    };
    assert_eq!([0, 1].map(advanced), ["Swordsman", "Pikeman"]);
}

#[test]
fn plague_raises_the_dead() {
    let record = Record::of(&[&attack(10, 11), SEED]).with_unit(1, "Walking Corpse", "x,y=10,1");
    let game = record.with_unit(2, "Orcish Grunt", "x,y=11,1\nhitpoints=1").end();
    assert_eq!((unit(&game, 11, 1).type_id(), unit(&game, 11, 1).side), ("Walking Corpse", 1));
}

#[test]
fn an_ambush_ends_a_move() {
    let record = Record::of(&[&walk(5, 9)]).with_unit(1, "Spearman", "x,y=5,1").with_unit(2, "Wose", "x,y=7,2");
    let action = record.history().steps()[1].action.clone();
    assert_eq!(action, Action::Move { path: vec![hex(5, 1), hex(6, 1)], interruption: Some(Interruption::Ambush) });
    assert_eq!(unit(&record.end(), 6, 1).moves_left, 0);
}

/// A Spearman on 8,1 sees as far as 14,1, and a Grunt stands two hexes further on.
fn scouting(commands: &[&str]) -> Record {
    let record = Record::of(commands).with_side(1, "fog=yes\n").with_unit(1, "Spearman", "x,y=8,1");
    record.with_unit(2, "Orcish Grunt", "x,y=16,1")
}

#[test]
fn sighting_an_enemy_cuts_a_move_short() {
    assert_eq!(unit(&scouting(&[&walk(8, 12)]).end(), 10, 1).moves_left, 3);
    let goes_on = walk(8, 12).replace("[move]", "[move]skip_sighted=all\n");
    assert_eq!(unit(&scouting(&[&goes_on]).end(), 12, 1).moves_left, 1);
}

#[test]
fn a_delayed_shroud_shows_nothing_until_it_is_updated() {
    let sees_grunt = |commands: &[&str]| scouting(commands).end().view(1).unwrap().unit_on(hex(16, 1)).is_some();
    let (delay, update) = (command("auto_shroud", "active=no"), command("update_shroud", ""));
    assert!(!sees_grunt(&[&delay, &walk(8, 12)]));
    assert!(sees_grunt(&[&delay, &walk(8, 12), &update]));
}

#[test]
fn units_are_recalled_dismissed_and_renamed() {
    let commands = [
        &command("recall", "value=Ann\nx,y=2,1\n[from]x,y=1,1\n[/from]")[..],
        &command("disband", "value=Bob"),
        &command("rename", "name=Anna\nx,y=2,1"),
    ];
    let record = Record::of(&commands).with_unit(1, "Mage", "id=Ann").with_unit(1, "Bowman", "id=Bob");
    let (history, game) = (record.history(), record.end());
    assert_eq!(history.steps()[2].action, Action::Dismiss("Bowman".to_owned()));
    assert_eq!((gold(&game, 1), &unit(&game, 2, 1).identity.name[..]), (80, "Anna"));
    assert!(game.sides()[0].economy.as_ref().unwrap().recall_list.is_empty());
}

#[test]
fn chat_labels_the_clock_and_a_surrender_leave_the_board_alone() {
    let commands = [
        &command("speak", "id=Ann\nside=1\nmessage=<b>hi</b>")[..],
        &command("countdown_update", "team=1\nvalue=1000"),
        &walk(1, 2),
        &command("label", "x,y=4,1\ntext=mine"),
        &command("surrender", "side_number=1"),
    ];
    let history = Record::of(&commands).history();
    let remarks = Vec::from_iter(history.remarks().iter().map(|own| (own.kind, own.moment, &own.text[..])));
    assert_eq!(remarks, [(RemarkKind::Chat, 0, "<b>hi</b>"), (RemarkKind::Label(hex(4, 1)), 1, "mine")]);
    assert_eq!((&history.steps()[2].action, &history.stopped), (&Action::Surrender(2), &None));
}
