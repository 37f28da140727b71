use crate::field::{Ask, DISTRACT, Field, hex};
use skirmish_game::{Hex, Problem, View};
use skirmish_tactics::{Effort, Goal, Plan, PlanRequest};

const TARGET: Hex = Hex { x: 4, y: 2 };

fn against(hp: i32) -> Field {
    Field::new(7, 4).unit(2, "Orcish Grunt", TARGET, &format!("hitpoints={hp}"))
}

fn kill(board: &View) -> Plan {
    board.kill(&PlanRequest::against(TARGET, Effort::PLAN)).unwrap()
}

fn assert_near(chance: f64, expected: f64) {
    assert!((chance - expected).abs() < 1e-12, "{chance} is not {expected}");
}

#[test]
fn a_leader_that_cannot_attack_moves_to_lead() {
    let field = against(27).unit(1, "Spearman", hex(3, 2), "moves=0");
    assert_eq!(kill(&field.board()), Plan { chances: vec![0.0], exact: true, ..Plan::default() });
    let plan = kill(&field.unit(1, "General", hex(1, 4), "attacks_left=0").board());
    assert_near(plan.chance, 0.216);
    let [lead, attack] = plan.steps[..] else { panic!("{plan:?}") };
    assert_eq!((lead.from, lead.attack, lead.via.distance(attack.via), plan.exact), (hex(1, 4), None, 1, true));
}

#[test]
fn two_thieves_flank_for_each_other() {
    let plan = kill(
        &[2, 6].into_iter().fold(against(38), |field, x| field.unit(1, "Thief", hex(x, 2), "max_hitpoints=30")).board(),
    );
    // Five of six stabs of 8 must hit.
    assert_near(plan.chance, 0.6_f64.powi(6) + 6.0 * 0.6_f64.powi(5) * 0.4);
    assert_eq!(plan.steps.iter().map(|step| step.attack.is_some()).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_flanker_that_dies_flanks_no_more() {
    let field =
        against(30).unit(1, "Thief", hex(4, 1), "moves=0").unit(1, "Peasant", hex(4, 3), "moves=0\nhitpoints=1");
    let plan = kill(&field.board());
    // The peasant needs its fork to finish the job, and may die of that, so the thief goes first.
    assert_eq!(plan.steps[0].from, hex(4, 1));
    assert!(plan.exact && plan.chance > 0.0 && plan.steps[1].attack.unwrap().risk > 0.0);
}

#[test]
fn a_unit_steps_out_of_the_way() {
    let field = Field::new(4, 1).unit(2, "Orcish Grunt", hex(4, 1), "hitpoints=21").unit(1, "Mage", hex(1, 1), "");
    let board = field.unit(1, "Peasant", hex(3, 1), "").board();
    let mut request = PlanRequest::against(hex(4, 1), Effort::PLAN);
    let plan = board.kill(&request).unwrap();
    assert_near(plan.chance, 0.343);
    assert_eq!(plan.steps.iter().map(|step| step.via).collect::<Vec<_>>(), [hex(2, 1), hex(3, 1)]);
    request.held_back.push(hex(3, 1));
    assert_eq!(board.kill(&request).unwrap().chance, 0.0);
}

#[test]
fn a_unit_that_lends_skirmisher_moves_to_let_an_attacker_past() {
    let plan = |moves: i32| {
        let field = Field::new(6, 3).unit(2, "Orcish Grunt", hex(3, 2), "").unit(2, "Peasant", hex(6, 2), "");
        let field = field.unit(1, "Footpad", hex(1, 2), &format!("moves={moves}\nattacks_left=0\n{DISTRACT}"));
        let board = field.unit(1, "Spearman", hex(1, 3), "").board();
        board.kill(&PlanRequest::against(hex(6, 2), Effort::PLAN)).unwrap()
    };
    let (helped, alone) = (plan(1), plan(0));
    let steps: Vec<_> = helped.steps.iter().map(|step| (step.from, step.via)).collect();
    assert_eq!((steps.len(), steps[0], steps[1].0), (2, (hex(1, 2), hex(2, 2)), hex(1, 3)));
    assert!(helped.exact && helped.chance > 0.0 && alone.exact && alone.chance == 0.0);
}

#[test]
fn a_unit_that_keeps_its_moves_spoils_the_proof_only_where_moving_on_could_help() {
    let is_exact = |field: Field, at| {
        let keeps_moves = "[attack]range=melee\ndamage=9\nnumber=2\nmovement_used=0\n[/attack]";
        kill(&field.unit(1, "Spearman", at, keeps_moves).unit(1, "Bowman", hex(2, 1), "").board()).exact
    };
    let others = TARGET.neighbours().into_iter().filter(|&at| at != hex(4, 1));
    let one_hex = || others.clone().fold(against(18), |field, at| field.ground(at, "Xu"));
    // It could leave the only hex to the Bowman, unless it comes from afar and the zone of control ends its move.
    assert!(!is_exact(one_hex(), hex(4, 1)));
    assert!(is_exact(one_hex(), hex(1, 1)));
    assert!(is_exact(against(18), hex(4, 1)));
}

#[test]
fn fewer_attackers_are_compared() {
    let board = [1, 2, 3].into_iter().fold(against(7), |field, y| field.unit(1, "Mage", hex(1, y), "")).board();
    let plan = kill(&board);
    assert!(plan.chance < 1.0 && plan.fewer.iter().all(|one| one.exact));
    let chances = plan.fewer.iter().map(|one| one.chance).chain([plan.chance]);
    chances.zip([3, 6, 9]).for_each(|(chance, strikes)| assert_near(chance, 1.0 - 0.3_f64.powi(strikes)));
    assert_eq!(plan.fewer.len(), 2);
}

#[test]
fn a_certain_kill_is_exactly_certain_and_takes_no_more_than_it_needs() {
    let sure = "[attack]\nrange=ranged\ndamage=40\nnumber=1\naccuracy=100\n[/attack]";
    let plan = kill(&against(38).unit(1, "Mage", hex(1, 1), "").unit(1, "Bowman", hex(1, 2), sure).board());
    assert_eq!((plan.chance, plan.steps.len(), plan.exact), (1.0, 1, true));
}

#[test]
fn among_equal_plans_the_safest_is_shown() {
    let plan = kill(&against(20).ground(hex(4, 1), "Ch").unit(1, "Swordsman", hex(2, 2), "").board());
    assert_eq!(plan.steps[0].via, hex(4, 1));
}

#[test]
fn too_little_work_still_gives_a_plan_and_says_so() {
    let crowd = (1..=4)
        .flat_map(|y| [hex(1, y), hex(7, y)])
        .zip(["Elvish Fighter", "Elvish Archer", "Mage", "Thief"].iter().cycle());
    let board = crowd.fold(against(38), |field, (at, kind)| field.unit(1, kind, at, "")).board();
    let [rough, best] =
        [0, 5000].map(|work| board.kill(&PlanRequest::against(TARGET, Effort { work, ..Effort::QUICK })).unwrap());
    assert!(!rough.exact && best.exact && rough.chance > 0.9 && rough.chance <= best.chance + 1e-12);
    assert_eq!(board.kill(&PlanRequest::against(TARGET, Effort { work: 0, ..Effort::QUICK })).unwrap(), rough);
}

#[test]
fn bad_wishes_are_refused() {
    let board = against(38).unit(1, "Mage", hex(1, 1), "").board();
    let problem = |change: fn(&mut PlanRequest)| {
        let mut request = PlanRequest { goal: Goal::MostKills, ..PlanRequest::against(TARGET, Effort::PLAN) };
        change(&mut request);
        board.kill(&request).unwrap_err()
    };
    assert_eq!(problem(|request| request.targets.clear()), Problem::BadTargets);
    assert_eq!(problem(|request| request.targets.push(TARGET)), Problem::BadTargets);
    assert_eq!(problem(|request| request.targets.push(hex(1, 1))), Problem::NoTarget(hex(1, 1)));
    assert_eq!(problem(|request| request.targets.push(hex(90, -1))), Problem::NoUnit(hex(90, -1)));
    assert_eq!(problem(|request| request.finisher = Some(TARGET)), Problem::NotOurs(TARGET));
    assert_eq!(problem(|request| request.leader_risk = Some(f64::NAN)), Problem::BadRisk);
}
