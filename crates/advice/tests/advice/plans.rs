//! The advice on small boards whose right plan is plain.

use crate::advice;
use crate::field::{Ask, Field, hex};
use skirmish_advice::{Order, Reason, TurnPlan, TurnRequest, TurnStep, best_turn, lead, worth_of_kill};
use skirmish_game::{Command, Hex, Problem, View, link_contents};
use skirmish_rules::Note;
use skirmish_tactics::{Effort, PlanRequest};

const LEADER: &str = "canrecruit=yes";

fn best(field: &Field) -> TurnPlan {
    advice(&field.board()).plans.remove(0)
}

fn step(plan: &TurnPlan, from: Hex) -> &TurnStep {
    plan.steps.iter().find(|step| step.from == Some(from)).unwrap()
}

fn target(step: &TurnStep) -> Option<Hex> {
    if let Order::Attack { target, .. } = step.order { Some(target) } else { None }
}

#[test]
fn a_kill_is_made_from_the_hex_that_the_reply_cannot_reach() {
    // A wall with one gap at 5,2 keeps the trolls from all but the hexes near it, such as the hill.
    let field = [1, 3, 4, 5].iter().fold(Field::new(9, 5), |field, &y| field.ground(hex(5, y), "Xu"));
    let field = field.ground(hex(4, 3), "Hh");
    let field = field.unit(1, "Dwarvish Berserker", hex(1, 3), "hitpoints=25").unit(2, "Dark Adept", hex(3, 3), "");
    let plan = best(&field.unit(2, "Troll", hex(9, 2), "").unit(2, "Troll", hex(9, 1), ""));
    let berserker = step(&plan, hex(1, 3));
    assert_eq!((target(berserker), berserker.reason, berserker.danger), (Some(hex(3, 3)), Reason::Kill, 0.0));
    assert!(berserker.via.x < 3 || berserker.via.y > 3, "{}", berserker.via);
}

#[test]
fn an_attack_that_costs_more_than_it_gains_is_not_made() {
    let field = Field::new(9, 1).unit(1, "Dwarvish Ulfserker", hex(4, 1), "hitpoints=9");
    let advice = advice(&field.ground(hex(5, 1), "Mm").unit(2, "Troll", hex(5, 1), "").board());
    assert_eq!(target(&advice.plans[0].steps[0]), None);
    assert_eq!(advice.plans.iter().map(|plan| target(&plan.steps[0])).collect::<Vec<_>>(), [None, Some(hex(5, 1))]);
}

fn threatened(markup: &str) -> Field {
    let field = Field::new(14, 3).unit(1, "Mage", hex(7, 2), &format!("hitpoints=12\nid=ann\n{markup}"));
    field.unit(2, "Orcish Grunt", hex(9, 2), "hitpoints=2").unit(2, "Orcish Grunt", hex(11, 2), "")
}

#[test]
fn a_leader_or_a_hero_flees_where_a_soldier_would_take_the_kill() {
    let defeat = "[event]name=die\n[filter]id=ann\n[/filter][endlevel]result=defeat\n[/endlevel][/event]";
    assert!(target(&best(&threatened("experience=52")).steps[0]).is_some());
    for field in [threatened(LEADER), threatened("").side(1, "controller=human").with(defeat)] {
        let advice = advice(&field.board());
        assert_eq!((advice.plans[0].defeat, advice.plans[0].steps[0].reason), (0.0, Reason::Retreat));
        assert!(advice.if_passing.defeat > 0.5);
        assert_eq!(advice.if_passing.endangered, Some(hex(7, 2)));
    }
}

#[test]
fn a_units_danger_is_close_to_that_of_the_exact_search() {
    let field = Field::new(9, 5).unit(1, "Spearman", hex(3, 3), "hitpoints=25\ncanrecruit=yes");
    let board = ["Orcish Grunt", "Orcish Archer", "Thief"]
        .iter()
        .zip(2..)
        .fold(field, |field, (kind, y)| field.unit(2, kind, hex(6, y), ""))
        .board();
    let (exact, estimate) =
        (board.danger(hex(3, 3), None, Effort::PLAN).unwrap().chance, advice(&board).if_passing.defeat);
    assert!(exact > 0.5 && estimate <= exact + 1e-6 && estimate > 0.75 * exact, "{estimate} {exact}");
}

#[test]
fn the_enemy_leader_is_killed_with_the_exact_chance() {
    let field = Field::new(6, 3).unit(2, "Orcish Warrior", hex(4, 2), "canrecruit=yes\nhitpoints=30");
    let field = field.unit(2, "Orcish Archer", hex(2, 3), "hitpoints=1");
    let board = field.unit(1, "Mage", hex(1, 1), "").unit(1, "Mage", hex(1, 2), "").board();
    let exact = board.kill(&PlanRequest::against(hex(4, 2), Effort::PLAN)).unwrap().chance;
    let plan = advice(&board).plans.remove(0);
    assert!(exact > 0.3 && (plan.victory - exact).abs() < 1e-6, "{} {exact}", plan.victory);
    assert!(worth_of_kill(&board, hex(4, 2)) > 10.0 * worth_of_kill(&board, hex(2, 3)));
}

#[test]
fn a_leader_moves_beside_the_attacker_before_it_strikes() {
    let field = Field::new(7, 1).unit(1, "General", hex(1, 1), "attacks_left=0").unit(1, "Spearman", hex(4, 1), "");
    let plan = best(&field.unit(2, "Dark Adept", hex(5, 1), "hitpoints=20"));
    assert_eq!((plan.steps[0].via, plan.steps[0].reason), (hex(3, 1), Reason::Support));
    assert!(matches!(plan.steps[1].order, Order::Attack { sides: [spearman, _], .. } if spearman.damage == 10));
}

#[test]
fn moves_that_no_attack_needs_come_last() {
    let field = Field::new(9, 5).ground(hex(1, 5), "Gg^Vh").unit(1, "Peasant", hex(1, 3), "");
    let plan = best(&field.unit(1, "Mage", hex(7, 1), "").unit(2, "Orcish Grunt", hex(9, 1), "hitpoints=5"));
    assert_eq!(Vec::from_iter(plan.steps.iter().map(|step| step.reason)), [Reason::Kill, Reason::TakeVillage]);
}

#[test]
fn a_unit_that_could_uncover_an_ambush_moves_after_those_whose_way_it_would_bar() {
    // A wose could hide at 4,3. The peasant's village lies beside it, and the rider's only way leads past it.
    let field = (1..=9).fold(Field::new(9, 5), |field, x| field.ground(hex(x, 1), "Xu").ground(hex(x, 3), "Xu"));
    let field = field.ground(hex(4, 3), "Gs^Fp").ground(hex(4, 4), "Gg^Vh").ground(hex(8, 2), "Gg^Vh");
    let field = field.unit(1, "Peasant", hex(4, 5), "").unit(1, "Cavalryman", hex(1, 2), "");
    let goals = |recruit| Vec::from_iter(best(&field.clone().side(2, recruit)).steps.iter().map(|step| step.via));
    assert_eq!(goals("gold=0\nrecruit=Troll"), [hex(4, 4), hex(8, 2)]);
    assert_eq!(goals("gold=0\nrecruit=Wose"), [hex(8, 2), hex(4, 4)]);
}

#[test]
fn a_village_is_worth_as_much_in_a_link_as_in_its_save() {
    let rules = skirmish_data::core_rules();
    let values = ["gold=0\nvillage_gold=1", "gold=0\nvillage_gold=5"].map(|gold| {
        let field = Field::new(6, 3).ground(hex(3, 1), "Gg^Vh").side(1, gold).unit(1, "Spearman", hex(1, 1), "");
        let saved = field.board();
        let json = link_contents(&saved.to_link(rules).unwrap()).unwrap().1;
        [saved, View::from_link_contents(&json, rules).unwrap()].map(|view| advice(&view).plans[0].value)
    });
    assert!(values.iter().all(|[saved, linked]| saved == linked) && values[0][0] < values[1][0], "{values:?}");
}

#[test]
fn the_wounded_heal_and_a_village_is_held() {
    let owned = "[village]\nx,y=2,4\n[/village]";
    let field = Field::new(20, 7).ground(hex(2, 4), "Gg^Vh").side(1, owned);
    let hurt = field.clone().unit(1, "Spearman", hex(4, 4), "hitpoints=20\n[status]poisoned=yes\n[/status]");
    let raided = field.unit(1, "Heavy Infantryman", hex(1, 4), "moves=1").unit(2, "Vampire Bat", hex(9, 4), "");
    let steps = [hurt, raided].map(|field| best(&field).steps.remove(0));
    assert_eq!(
        steps.map(|step| (step.via, step.reason)),
        [(hex(2, 4), Reason::GetHealed), (hex(2, 4), Reason::HoldVillage)]
    );
}

#[test]
fn a_unit_screens_one_that_cannot_flee() {
    let field = Field::new(9, 1).unit(1, "Red Mage", hex(2, 1), "hitpoints=3\nmoves=0\nattacks_left=0");
    let plan = best(&field.unit(1, "Heavy Infantryman", hex(1, 1), "").unit(2, "Orcish Grunt", hex(8, 1), ""));
    assert_eq!((plan.steps[0].reason, plan.deaths), (Reason::Screen, 0.0));
}

#[test]
fn the_kill_goes_to_the_unit_that_advances_by_it() {
    let field = Field::new(3, 1).unit(1, "Mage", hex(1, 1), "").unit(1, "Mage", hex(3, 1), "experience=50");
    let plan = best(&field.unit(2, "Orcish Grunt", hex(2, 1), "hitpoints=1"));
    assert_eq!(plan.steps[0].from, Some(hex(3, 1)));
    assert!(matches!(&plan.steps[0].order, Order::Attack { advances_to: Some(_), .. }));
}

#[test]
fn no_reply_follows_the_last_turn() {
    let field = Field::new(3, 1).unit(2, "Mage", hex(1, 1), "").unit(1, "Troll", hex(2, 1), "").with("playing_team=1");
    let [goes_on, last] = ["turns=3", "turns=2"].map(|turns| advice(&field.clone().with(turns).board()));
    assert!(goes_on.if_passing.terms.reply < 0.0);
    assert_eq!((last.if_passing.terms.reply, last.notes), (0.0, [Note::LastTurn].into()));
}

#[test]
fn a_unit_that_is_held_back_stays() {
    let board = threatened("experience=52").board();
    let with = |held| best_turn(&board, &TurnRequest { held_back: vec![held], ..TurnRequest::default() }, &drop);
    assert_eq!(with(hex(7, 2)).unwrap().plans[0].steps[0].order, Order::Stay);
    assert_eq!(with(hex(9, 2)), Err(Problem::NotOurs(hex(9, 2))));
}

#[test]
fn a_side_without_units_gets_an_empty_plan() {
    assert_eq!(best(&Field::new(3, 1).unit(2, "Troll", hex(2, 1), "")).steps, []);
}

#[test]
fn a_lead_counts_wounds_and_is_the_other_sides_lag() {
    let board = Field::new(3, 1).unit(1, "Spearman", hex(1, 1), "").unit(2, "Spearman", hex(3, 1), "").board();
    let hurt = board.after(&Command::SetHp { hex: hex(3, 1), hp: 9 }).unwrap();
    assert_eq!(lead(&board, 1), 0.0);
    assert!(lead(&hurt, 1) > 0.0 && lead(&hurt, 1) == -lead(&hurt, 2));
}
