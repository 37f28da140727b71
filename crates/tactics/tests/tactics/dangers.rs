use crate::field::{Ask, Field, hex};
use skirmish_game::{Hex, Problem, View};
use skirmish_tactics::Effort;

const OURS: Hex = Hex { x: 5, y: 2 };
const DUSK_THEN_NIGHT: &str = "[time]\nlawful_bonus=0\n[/time]\n[time]\nlawful_bonus=-25\n[/time]";
const SLOWED: &str = "[status]\nslowed=yes\n[/status]";
const POISONED: &str = "[status]\npoisoned=yes\n[/status]";

fn with_mage(side: usize, hp: i32, markup: &str) -> Field {
    let field = Field::new(12, 3).with(&format!("playing_team={}", side - 1));
    field.unit(side, "Mage", OURS, &format!("hitpoints={hp}\n{markup}"))
}

fn dies(board: &View) -> f64 {
    let plan = board.danger(OURS, None, Effort::PLAN).unwrap();
    assert!(plan.exact);
    (plan.chance * 1e9).round() / 1e9
}

#[test]
fn the_time_changes_only_when_the_turn_does() {
    // A grunt deals 9 twice, or 11 at night, and has moves again whatever it did last.
    let danger = |[us, them]: [usize; 2]| {
        dies(
            &with_mage(us, 22, "")
                .with(DUSK_THEN_NIGHT)
                .unit(them, "Orcish Grunt", hex(1, 2), "moves=0\nattacks_left=0")
                .board(),
        )
    };
    assert_eq!([[1, 2], [2, 1]].map(danger), [0.0, 0.36]);
}

#[test]
fn enemies_are_healed_or_poisoned_first() {
    // The mage's staff deals 5 once, between the grunt's two blows.
    let grunt = |hp: i32, markup: &str| {
        with_mage(1, 18, "").unit(2, "Orcish Grunt", hex(6, 2), &format!("hitpoints={hp}\n{markup}"))
    };
    let [safe, at_risk] = [0.36, 0.144];
    assert_eq!(dies(&grunt(5, "").board()), at_risk);
    assert_eq!(dies(&grunt(4, "resting=yes").board()), safe);
    assert_eq!(dies(&grunt(13, POISONED).board()), at_risk);
    assert_eq!(dies(&grunt(14, POISONED).board()), safe);
    let [healer, village] = [
        |field: Field| field.unit(2, "Elvish Shaman", hex(7, 2), "max_attacks=0"),
        |field: Field| field.ground(hex(6, 2), "Gg^Vh"),
    ];
    assert_eq!(dies(&healer(grunt(2, "")).board()), safe);
    assert_eq!(dies(&healer(grunt(6, POISONED)).board()), safe);
    assert_eq!(dies(&healer(grunt(5, POISONED)).board()), at_risk);
    assert_eq!(dies(&village(grunt(1, "")).board()), safe);
    assert!(dies(&village(grunt(1, POISONED)).board()) < safe);
}

#[test]
fn our_slow_wears_off_and_theirs_does_not() {
    let danger = |ours, theirs: &str| dies(&with_mage(1, 18, ours).unit(2, "Orcish Grunt", hex(6, 2), theirs).board());
    assert_eq!([danger(SLOWED, "hitpoints=5"), danger("", SLOWED)], [0.144, 0.0]);
}

#[test]
fn enemy_sides_come_in_turn_and_an_ally_heals_between() {
    let field = |hp| {
        let field =
            with_mage(2, hp, "max_hitpoints=50").with(DUSK_THEN_NIGHT).side(2, "team_name=us").side(4, "team_name=us");
        let field = field.side(1, "team_name=them").side(3, "team_name=them");
        field.unit(3, "Orcish Grunt", hex(2, 2), "").unit(1, "Orcish Grunt", hex(8, 2), "")
    };
    let field = |hp| field(hp).text();
    let board = |text: String| {
        skirmish_import::Save::read(text.as_bytes()).unwrap().open(skirmish_data::core_catalog()).unwrap().view
    };
    // 9 twice at dusk, then 11 twice at night.
    let plan = board(field(40)).danger(OURS, None, Effort::PLAN).unwrap();
    assert_eq!(plan.steps.iter().map(|step| step.from).collect::<Vec<_>>(), [hex(2, 2), hex(8, 2)]);
    assert_eq!([40, 41].map(|hp| dies(&board(field(hp)))), [0.1296, 0.0]);
    let healed = |hp| {
        field(hp).replace("[/side]\n[/snapshot]", "[unit]\ntype=Elvish Shaman\nx,y=5,1\n[/unit][/side][/snapshot]")
    };
    assert_eq!([36, 37].map(|hp| dies(&board(healed(hp)))), [0.1296, 0.0]);
}

#[test]
fn a_unit_can_be_tried_on_other_hexes() {
    let board = with_mage(1, 18, "").ground(hex(4, 2), "Ch").unit(2, "Orcish Grunt", hex(1, 2), "").board();
    let danger = |on| board.danger(OURS, Some(on), Effort::QUICK).map(|plan| (plan.chance * 100.0).round());
    assert_eq!([OURS, hex(4, 2), hex(8, 2)].map(danger), [Ok(36.0), Ok(16.0), Ok(0.0)]);
    assert_eq!(
        [hex(1, 2), hex(0, 2)].map(danger),
        [Err(Problem::NotFree(hex(1, 2))), Err(Problem::NotFree(hex(0, 2)))]
    );
    assert_eq!(board.danger(hex(1, 2), None, Effort::QUICK), Err(Problem::NotOurs(hex(1, 2))));
}

#[test]
fn an_item_that_lasts_a_turn_is_gone() {
    let potion = |duration| {
        format!(
            "[modifications][object]\nduration={duration}\n[effect]\napply_to=attack\nincrease_damage=3\n\
             [/effect][/object][/modifications]"
        )
    };
    let danger = |duration| dies(&with_mage(1, 24, "").unit(2, "Orcish Grunt", hex(6, 2), &potion(duration)).board());
    assert_eq!(["turn", "turn end", "scenario"].map(danger), [0.0, 0.36, 0.36]);
}
