//! Records that do not fit their game.

use crate::record::*;
use skirmish_game::Problem;
use skirmish_import::{MAX_COMMANDS, Save};

#[test]
fn each_disagreement_with_the_record_is_named() {
    let fight = attack(10, 11);
    let of_another_type = fight.replace("weapon=0\nd", "attacker_type=Mage\nweapon=0\nd");
    let unknown = command("recruit", "type=Marsh Wader\nx,y=2,1");
    for (commands, words) in [
        ([&checked(&fight, "chance=60\ndamage=0\nhits=no")[..], SEED], "The attack from 10,1 goes differently"),
        ([&fight.replace("defender_weapon=0", "defender_weapon=2"), SEED], "The attack from 10,1 goes differently"),
        ([&of_another_type, SEED], "The attack from 10,1 goes differently"),
        ([&checked(&fight, "next_unit_id=5\nrandom_calls=4"), SEED], "random numbers"),
        ([&checked(&fight, "next_unit_id=9\nrandom_calls=5"), SEED], "number of units"),
        ([&checked(&walk(1, 3), "final_hex_x=2\nfinal_hex_y=1"), ""], "The move from 1,1 ends elsewhere"),
        ([&fight, ""], "ends in the middle"),
        ([&walk(5, 6), ""], "does not fit the board"),
        ([&unknown, SEED], "Marsh Wader"),
        ([&command("debug_gold", ""), ""], "[debug_gold]"),
    ] {
        let reason = duel("", "", &commands).reason();
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn all_before_a_disagreement_is_kept_and_nothing_after() {
    let wrong = checked(&walk(24, 22), "final_hex_x=23\nfinal_hex_y=1");
    let history = Record::of(&[&walk(1, 3), &pass_to(2), &wrong, &pass_to(1)]).history();
    let (stop, game) = (history.stopped.clone().unwrap(), last_game(&history));
    assert_eq!((stop.turn, stop.side, history.steps().len()), (1, 2, 3));
    assert!(game.unit_on(hex(3, 1)).is_some() && game.unit_on(hex(24, 1)).is_some());
}

#[test]
fn too_many_commands_are_refused() {
    let text = Record::of(&[&"[command][/command]".repeat(MAX_COMMANDS)]).text();
    assert_eq!(Save::read(text.as_bytes()).err(), Some(Problem::TooManyCommands(MAX_COMMANDS)));
}

#[test]
fn a_damaged_record_gives_a_sound_history() {
    let (lines, mut random) = (Vec::from_iter(EXAMPLE.lines().take(700)), fastrand::Rng::with_seed(1));
    let whole = &lines[..=lines.iter().rposition(|line| line.ends_with("[/command]")).unwrap()];
    let mut stops = 0;
    for _ in 0..60 {
        let mut lines = Vec::from_iter(whole.iter().map(ToString::to_string));
        for _ in 0..3 {
            let line = &mut lines[random.usize(..whole.len())];
            let value = random.choice(["0", "-1", "2", "7,7", "99999999999", "Ghost", ""]).unwrap();
            *line = line.split_once('=').map_or(line.clone(), |(key, _)| format!("{key}={value}"));
        }
        let text = lines.join("\n") + "[/replay]";
        let opened = Save::read(text.as_bytes()).and_then(|save| save.open(skirmish_data::core_catalog()));
        let Ok(history) = opened.and_then(|save| save.history().cloned()) else { continue };
        assert!((0..history.steps().len()).all(|moment| history.game_at(moment).is_some()));
        stops += usize::from(history.stopped.is_some());
    }
    assert!(stops > 20, "{stops}");
}
