//! What kind of file a save is, whose view it opens with, and what that view keeps secret.

use crate::field::{Ask, Field, from_link, hex};
use skirmish_game::{Problem, View};
use skirmish_import::{Kind, OpenedSave, Save};
use skirmish_rules::Note;
use skirmish_tactics::{Effort, PlanRequest};

/// Each side has a wounded unit beside the other's.
fn standoff() -> Field {
    Field::new(6, 3).unit(1, "Spearman", hex(1, 2), "hitpoints=5").unit(2, "Orcish Grunt", hex(2, 2), "hitpoints=5")
}

fn danger(board: &View, x: i32) -> f64 {
    board.danger(hex(x, 2), None, Effort::PLAN).unwrap().chance
}

fn open(text: &str) -> OpenedSave {
    Save::read(text.as_bytes()).unwrap().open(skirmish_data::core_catalog()).unwrap()
}

#[test]
fn no_danger_comes_from_a_turn_that_is_never_played() {
    let second_to_move = |markup| standoff().with(&format!("playing_team=1\n{markup}")).board();
    assert!(danger(&second_to_move("turns=3"), 2) > 0.5);
    let last = second_to_move("turns=2");
    assert_eq!(
        [danger(&last, 2), danger(&from_link(&last.to_link(skirmish_data::core_rules()).unwrap()).unwrap().view, 2)],
        [0.0; 2]
    );
    assert!(danger(&standoff().with("turns=2").board(), 1) > 0.0);
    assert!(
        danger(&second_to_move("turns=2\n[event]\nname=time over\n[modify_turns][/modify_turns][/event]"), 2) > 0.5
    );

    let over = standoff().with("[end_level_data][/end_level_data]").game();
    assert_eq!((danger(&over.view, 1), over.notes), (0.0, [Note::ScenarioOver].into()));
}

#[test]
fn another_core_is_named() {
    let notes = |core| open(&format!("core={core}\n{}", standoff().text())).notes;
    assert_eq!(["default", "Mine"].map(notes), [[].into(), [Note::OtherCore("Mine".into())].into()]);
}

/// The first side sees the whole map, and the second only its first three columns.
fn fogged(first: &str, second: &str) -> Field {
    let field = standoff().unit(1, "Mage", hex(6, 2), "").side(1, &format!("controller={first}"));
    field.side(2, &format!("controller={second}\nfog=yes\nfog_data=\"{}\"", "|11111".repeat(4)))
}

#[test]
fn a_save_made_in_the_turn_of_the_ai_has_the_view_of_the_person() {
    let board = fogged("ai", "human").board();
    for board in [&board, &from_link(&board.to_link(skirmish_data::core_rules()).unwrap()).unwrap().view] {
        assert_eq!((board.side_to_move().number, board.viewer().number, board.units().len()), (1, 2, 2));
        // The spearman's turn goes on, so the grunt's danger is the spearman's kill.
        assert_eq!(danger(board, 2), board.kill(&PlanRequest::against(hex(2, 2), Effort::PLAN)).unwrap().chance);
    }
    assert_eq!(["ai", "human"].map(|both| fogged(both, both).board().viewer().number), [1, 1]);
}

#[test]
fn a_view_can_be_chosen_where_people_see_different_things() {
    let read = |field: Field| Save::read(field.text().as_bytes()).unwrap();
    let mut save = read(fogged("human", "human"));
    assert_eq!(save.differing_viewers().len(), 2);
    assert_eq!(save.view_as(3), Err(Problem::NoSuchSide { most: 2 }));
    save.view_as(2).unwrap();
    assert_eq!(save.open(skirmish_data::core_catalog()).unwrap().view.units().len(), 2);
    assert!(read(fogged("ai", "human")).differing_viewers().is_empty());
    assert!(read(standoff().side(1, "controller=human").side(2, "controller=human")).differing_viewers().is_empty());
}

#[test]
fn a_unit_that_is_not_drawn_is_not_there() {
    let field = standoff().unit(1, "Mage", hex(4, 1), "hidden=yes").unit(2, "Troll", hex(4, 3), "hidden=yes");
    assert_eq!(field.board().units().len(), 2);
}

#[test]
fn no_plan_or_attack_leads_through_shroud() {
    let field = Field::new(5, 1).unit(1, "Spearman", hex(1, 1), "").unit(2, "Orcish Grunt", hex(5, 1), "hitpoints=5");
    let OpenedSave { game, view: board, .. } =
        field.side(1, "shroud=yes\nshroud_data=\"|111|111|111|000|111|111|111\"").game();
    assert!(board.attacks().unwrap().is_empty());
    assert_eq!(board.kill(&PlanRequest::against(hex(5, 1), Effort::PLAN)).unwrap().chance, 0.0);
    assert!(game.marked_reaches(&board)[0][0].contains(&hex(4, 1)));
}

#[test]
fn under_fog_luck_leaves_out_the_fights_of_other_sides() {
    let list = |tag, runs| format!("[{tag}][sequence]\n_num=50\n1={runs}\n[/sequence][/{tag}]");
    let team =
        |side| format!("[team]\nsave_id={side}\n{}{}[/team]", list("attacks", "s11"), list("defends_taken", "s010"));
    let record = |field: Field, sides| {
        let teams: String = (1..=sides).map(team).collect();
        open(&format!("{}[statistics][scenario]{teams}[/scenario][/statistics]", field.side(3, "").text())).record
    };
    let hidden = record(fogged("ai", "human"), 3);
    assert_eq!([&hidden.scenario, &hidden.campaign].map(|own| Vec::from_iter(own.keys().copied())), [[2], [2]]);
    assert_eq!(hidden.against_viewer.unwrap()[0].0[&50], [3, 1]);
    assert_eq!([record(fogged("ai", "human"), 2), record(standoff(), 3)].map(|own| own.scenario.len()), [2, 3]);
}

#[test]
fn a_servers_replay_is_no_start_of_a_scenario() {
    let kind = |commands| {
        let start = "[scenario][side][/side][/scenario][carryover_sides_start][/carryover_sides_start]";
        open(&format!("version=1.18.5\n[replay][/replay]{start}[replay]{commands}[/replay]")).kind
    };
    assert_eq!(["", "[command][start][/start][/command]"].map(kind), [Kind::Start, Kind::Replay]);
}

#[test]
fn the_start_of_a_scenario_shows_the_army_of_each_side() {
    let side = |kind| format!("[side][unit]\ntype={kind}\n[/unit][/side]");
    let game = open(&format!(
        "version=1.18.5\n[carryover_sides_start]{}{}[/carryover_sides_start]",
        side("Mage"),
        side("Troll")
    ));
    assert_eq!(Vec::from_iter(game.recall.iter().map(|own| (own.side, own.type_id()))), [(1, "Mage"), (2, "Troll")]);
}
