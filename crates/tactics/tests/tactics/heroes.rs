//! The units whose death loses the game.

use crate::field::{Field, at, attacked, from_link, hex};
use skirmish_game::View;

const DEFEAT: &str = "[endlevel]result=defeat\n[/endlevel]";

fn death(filter: &str, actions: &str) -> String {
    format!("[event]name=last breath\n[filter]{filter}\n[/filter]{actions}[/event]")
}

/// A row of our leader, our Ann, their Bo and their leader.
fn field() -> Field {
    let ours = Field::new(6, 1).side(1, "controller=human").unit(1, "Lieutenant", hex(1, 1), "canrecruit=yes");
    ours.unit(1, "Spearman", hex(2, 1), "id=ann\nname=Ann\nexperience=41")
        .unit(2, "Orcish Grunt", hex(3, 1), "id=bo\nname=Bo")
        .unit(2, "Orcish Warrior", hex(6, 1), "canrecruit=yes")
}

/// The columns of the units that must survive. They must be the same in a link to the board.
fn marked(board: &View) -> Vec<i32> {
    let columns = |board: &View| {
        Vec::from_iter(board.units().iter().filter(|unit| board.must_survive(unit)).map(|unit| unit.hex.x))
    };
    let link = board.to_link(skirmish_data::core_rules()).unwrap();
    assert_eq!(columns(&from_link(&link).unwrap().view), columns(board));
    columns(board)
}

#[test]
fn a_leader_must_survive_if_its_side_needs_one_and_has_no_other() {
    assert_eq!(marked(&field().board()), [1, 6]);
    assert_eq!(marked(&field().side(2, "defeat_condition=no_units_left").board()), [1]);
    assert_eq!(marked(&field().unit(1, "Mage", hex(5, 1), "canrecruit=yes").board()), [6]);
}

#[test]
fn a_hidden_leader_is_not_given_away() {
    assert_eq!(marked(&field().unit(2, "Troll", hex(5, 1), "canrecruit=yes\nhidden=yes").board()), [1, 6]);
}

#[test]
fn a_hero_is_a_unit_whose_death_ends_in_defeat() {
    let with = |filter, actions| marked(&field().with(&death(filter, actions)).board());
    assert_eq!(with("id=ann", DEFEAT), [1, 2, 6]);
    assert_eq!(with("type=Spearman\nside=1", DEFEAT), [1, 2, 6]);
    assert_eq!(with("id=ann\nside=2", DEFEAT), [1, 6]);
    assert_eq!(with("id=ann", "[endlevel]result=victory\n[/endlevel]"), [1, 6]);
}

#[test]
fn a_hero_stays_one_when_it_advances() {
    let board = field().with(&death("id=ann", DEFEAT)).board();
    let after = attacked(&board, [hex(2, 1), hex(2, 1), hex(3, 1)], 0, |ends| ends[0].advanced);
    assert_eq!((at(&after, hex(2, 1)).level, marked(&after)), (2, vec![1, 2, 6]));
}

#[test]
fn an_enemy_or_a_defeat_with_conditions_counts_only_if_the_objectives_name_the_unit() {
    let events = death("id=ann", &format!("[if][then]{DEFEAT}[/then][/if]")) + &death("id=bo", DEFEAT);
    let with = |color| {
        let objectives = format!("objectives=\"<span foreground='{color}'>Tod von Ann oder Bo</span>\"");
        let board = field().with(&events).side(1, &objectives).board();
        (marked(&board), board.must_be_spared(at(&board, hex(3, 1))))
    };
    assert_eq!(["#ff0000", "#00ff00"].map(with), [(vec![1, 2, 6], true), (vec![1, 6], false)]);
}
