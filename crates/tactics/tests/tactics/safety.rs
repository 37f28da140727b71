//! The danger of a kill's attackers, and the choice of the safer among equal plans.

use crate::field::{Ask, Field, hex};
use skirmish_game::{Command, Hex, View};
use skirmish_tactics::{Effort, Plan, PlanRequest};

const OURS: Hex = Hex { x: 5, y: 1 };
const TARGET: Hex = Hex { x: 5, y: 3 };

/// Our Spearman can attack a wounded Grunt, beside which a slow Troll waits in this column.
fn board(grunt_hp: u32, column: i32) -> View {
    let field = Field::new(9, 4).unit(1, "Spearman", OURS, "hitpoints=20");
    let field = field.unit(2, "Orcish Grunt", TARGET, &format!("hitpoints={grunt_hp}"));
    field.unit(2, "Troll", hex(column, 2), "max_moves=1").board()
}

fn kill(board: &View, effort: Effort) -> Plan {
    board.kill(&PlanRequest::against(TARGET, effort)).unwrap()
}

#[test]
fn among_equal_hexes_the_attacker_takes_one_out_of_the_enemies_reach() {
    let mut gains = Vec::new();
    for column in [3, 7] {
        let board = board(5, column);
        let (plan, unweighed) = (kill(&board, Effort::PLAN), kill(&board, Effort::QUICK));
        assert!(plan.exact && (plan.chance - unweighed.chance).abs() < 1e-12);
        assert!(plan.steps[0].via.distance(hex(column, 2)) > 2, "{plan:?}");
        assert_eq!(unweighed.steps[0].danger, None);
        gains.push(unweighed.steps[0].via.distance(hex(column, 2)) <= 2);
    }
    assert!(gains.contains(&true), "without weighing, one of the two plans ends in the Troll's reach");
}

#[test]
fn a_kill_that_is_all_but_certain_gives_up_a_trifle_for_safety() {
    // The Berserker is hit less often on the hill, but only there can the Troll get at him.
    let field = Field::new(9, 4).ground(hex(4, 2), "Hh").unit(1, "Dwarvish Berserker", OURS, "hitpoints=30");
    let board = field.unit(2, "Elvish Shaman", TARGET, "").unit(2, "Troll Warrior", hex(2, 2), "max_moves=1").board();
    let (plan, surest) = (kill(&board, Effort::PLAN), kill(&board, Effort::QUICK));
    assert_eq!((surest.steps[0].via, surest.given_up), (hex(4, 2), 0.0));
    assert!(plan.steps[0].via != hex(4, 2) && plan.steps[0].danger.unwrap() < 0.001, "{plan:?}");
    assert!(plan.given_up > 0.0 && (plan.chance + plan.given_up - surest.chance).abs() < 1e-15, "{plan:?}");
}

#[test]
fn the_danger_is_that_of_each_outcome_of_the_fight() {
    // The Grunt's best weapon is always its sling, which gets no answer, so the estimate simplifies nothing.
    let field = Field::new(9, 4).unit(1, "Spearman", OURS, "hitpoints=15");
    let weapons = "hitpoints=12\n[attack]name=club\nrange=melee\ntype=impact\ndamage=9\nnumber=1\n[/attack]\
        [attack]name=sling\nrange=sling\ntype=impact\ndamage=8\nnumber=9\n[/attack]";
    let board = field.unit(2, "Orcish Grunt", TARGET, weapons).board();
    let step = kill(&board, Effort::PLAN).steps[0];
    let (via, weapon) = (step.via, step.attack.unwrap().weapon);
    let mut expected = 0.0;
    for outcome in board.outcomes(OURS, via, TARGET, weapon).unwrap() {
        let after = board.after(&Command::Attack { from: OURS, via, target: TARGET, weapon, outcome: outcome.ends });
        expected += outcome.chance * after.unwrap().danger(via, None, Effort::PLAN).unwrap().chance;
    }
    assert!(expected > 0.1 && (step.danger.unwrap() - expected).abs() < 1e-12, "{step:?} {expected}");
}

#[test]
fn the_steps_of_the_enemies_have_no_danger() {
    let plan = board(30, 7).danger(OURS, None, Effort::PLAN).unwrap();
    assert!(!plan.steps.is_empty() && plan.steps.iter().all(|step| step.danger.is_none()));
}
