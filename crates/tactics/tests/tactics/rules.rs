//! Rules and events that add-ons and campaigns use, and the notes on those that are left out.

use crate::field::{Ask, Field, at, from_link, hex};
use skirmish_game::{Attack, View};
use skirmish_tactics::{Effort, Plan, PlanRequest};

use skirmish_rules::{Note, Notes, Status};

/// A spearman with 3 strikes of 7 at 60%, beside a grunt.
fn duel(spearman: &str, grunt: &str) -> Field {
    Field::new(4, 3).unit(1, "Spearman", hex(1, 2), &format!("id=spear\nmoves=0\n{spearman}")).unit(
        2,
        "Orcish Grunt",
        hex(2, 2),
        &format!("id=boss\n{grunt}"),
    )
}

fn item(effect: &str) -> String {
    format!("[modifications][object][effect]\n{effect}\n[/effect][/object][/modifications]")
}

fn specials(specials: &str) -> String {
    item(&format!("apply_to=attack\nrange=melee\n[set_specials]\nmode=append\n{specials}[/set_specials]"))
}

fn spear(field: &Field) -> Attack {
    field.board().attacks().unwrap().remove(0)
}

fn kill(board: &View) -> Plan {
    board.kill(&PlanRequest::against(hex(2, 2), Effort::PLAN)).unwrap()
}

fn event(name: &str, markup: &str) -> String {
    format!("[event]\nname={name}\n{markup}\n[/event]")
}

fn on(moment: &str) -> Notes {
    [Note::Event(moment.into())].into()
}

#[test]
fn an_event_that_may_decide_a_fight_is_noted_on_it() {
    let cases = [
        ("last breath", "[filter]\nid=boss\n[/filter][heal_unit][/heal_unit]"),
        ("die", "[filter]\nid=spear\n[/filter][if][then][unstore_unit][/unstore_unit][/then][/if]"),
        ("pre attack", "[filter_second]\nid=boss\n[/filter_second][lua][/lua]"),
        (
            "post advance",
            "[filter]\nid=boss\n[/filter][message][option][command][own_tag][/own_tag][/command][/option][/message]",
        ),
    ];
    for (moment, markup) in cases {
        // The grunt is too healthy to kill, so the plan has no steps.
        let field = duel("", "").with(&event(moment, markup));
        assert_eq!([Notes::clone(&spear(&field).notes), kill(&field.board()).notes], [on(moment), on(moment)]);
        assert_eq!(field.game().notes, Notes::new());
    }
}

#[test]
fn an_event_that_changes_no_fighter_is_not_noted() {
    for markup in [
        "[filter]\nid=boss\n[/filter][message][/message][kill]\nid=boss\n[/kill][endlevel][/endlevel]",
        "[filter]\nid=somebody\n[/filter][heal_unit][/heal_unit]",
    ] {
        let game = duel("", "hitpoints=5").with(&event("last breath", markup)).game();
        assert_eq!([kill(&game.view).notes, game.notes], [Notes::new(), Notes::new()]);
    }
}

#[test]
fn what_concerns_all_alike_is_said_once_on_the_position() {
    let field = duel("", "").with(&event("attack end", "[filter]\nside=1\n[/filter][harm_unit][/harm_unit]"));
    assert!(spear(&field).notes.is_empty() && kill(&field.board()).notes.is_empty());
    let shared = from_link(&field.board().to_link(skirmish_data::core_rules()).unwrap()).unwrap();
    assert_eq!([field.game().notes, shared.notes], [on("attack end"), on("attack end")]);

    let revives = duel("", "").with(&event("die", "[heal_unit][/heal_unit]")).game();
    assert_eq!([kill(&revives.view).notes, revives.notes], [on("die"), on("die")]);
    assert_eq!(
        duel("", "").with("[lua]\ncode=\"on_event('attacker hits', f)\"\n[/lua]").game().notes,
        on("attacker hits")
    );
}

#[test]
fn an_item_does_not_slow_or_poison_again() {
    let ailing = item("apply_to=status\nadd=slowed,poisoned,undrainable");
    let states = |markup: &str| {
        [Status::Slowed, Status::Poisoned, Status::Undrainable]
            .map(|status| at(&duel(markup, "").board(), hex(1, 2)).is(&status))
    };
    assert_eq!(states(&ailing), [false, false, true]);
    assert_eq!(states(&format!("{ailing}[status]\nslowed=yes\n[/status]")), [true, false, true]);
}

#[test]
fn hp_above_the_maximum_counts() {
    let board = |hp| duel("", &format!("max_hitpoints=7\nhitpoints={hp}")).board();
    assert!((kill(&board(21)).chance - 0.216).abs() < 1e-12);
    assert_eq!(kill(&board(22)).chance, 0.0);
    let outcomes = board(60).outcomes(hex(1, 2), hex(1, 2), hex(2, 2), 0).unwrap();
    assert_eq!(outcomes.iter().map(|one| one.ends[1].hp).max(), Some(60));
    let fight = board(22).fight([hex(1, 2), hex(1, 2), hex(2, 2)], Some(0), skirmish_data::core_rules()).unwrap();
    assert_eq!(fight.fight(skirmish_data::core_rules()).unwrap().finish().unwrap().defender.fate.dies, 0.0);
    assert_eq!(fight.layer.units.last().unwrap().notes, [Note::AboveMaximum("Orcish Grunt".into())]);
}

#[test]
fn a_value_counts_as_the_number_that_it_starts_with() {
    let armoured = item("apply_to=resistance\n[resistance]\npierce=-30%\n[/resistance]");
    assert_eq!(spear(&duel("", &armoured)).sides[0].damage, 5);
    assert_eq!(at(&duel("hitpoints=34hp", "").board(), hex(1, 2)).now.hp, 34);
    let damage = |keys| spear(&duel(&specials(&format!("[damage]\n{keys}\n[/damage]")), "")).sides[0].damage;
    assert_eq!(["multiply=2.5x", "add=2.9", "add=3e1", "add=2-1"].map(damage), [17, 9, 10, 9]);
}

#[test]
fn of_rules_with_one_id_a_later_one_must_add_more_or_subtract_more() {
    let damage = |rules: &[&str]| {
        let tags: String = rules.iter().map(|keys| format!("[damage]\nid=x\n{keys}\n[/damage]")).collect();
        spear(&duel(&specials(&tags), "")).sides[0].damage
    };
    assert_eq!(damage(&["add=4\nsub=1"]), 6);
    assert_eq!(damage(&["sub=3", "add=1"]), 8);
    assert_eq!(damage(&["add=-1", "add=-3"]), 6);
    assert_eq!(damage(&["sub=1", "sub=3"]), 4);
}

#[test]
fn a_unit_filter_knows_no_range_of_sides() {
    let damage = |filter| {
        let rule = format!("[damage]\nmultiply=2\n[filter_opponent]\n{filter}\n[/filter_opponent][/damage]");
        spear(&duel(&specials(&rule), "")).sides[0].damage
    };
    assert_eq!(["side=1-2", "side=1,2", "[filter_side]\nside=1-2\n[/filter_side]"].map(damage), [7, 14, 14]);
}

#[test]
fn a_berserk_of_no_rounds_never_ends() {
    let deaths = |keys| {
        let attack = spear(&duel(&specials(&format!("[berserk]\n{keys}\n[/berserk]")), ""));
        ((attack.sides[0].dies.unwrap() + attack.sides[1].dies.unwrap()).round(), attack.notes.len())
    };
    let cases = ["value=0", "apply_to=both", "value=-1", "value=0\napply_to=both"];
    assert_eq!(cases.map(deaths), [(0.0, 0), (0.0, 0), (1.0, 1), (1.0, 1)]);
}

#[test]
fn a_rule_can_ask_which_specials_are_at_work() {
    let damage = |(question, others): (&str, &str)| {
        let filter = format!("[filter_self][filter_weapon]\n{question}\n[/filter_weapon][/filter_self]");
        let field = duel(&specials(&format!("[damage]\nid=x\nmultiply=2\n{filter}[/damage]{others}")), "hitpoints=14");
        let (attack, plan) = (spear(&field), kill(&field.board()));
        assert!(plan.exact && plan.chance >= attack.sides[1].dies.unwrap() - 1e-12, "{question}");
        attack.sides[0].damage
    };
    let cases = [
        ("special_id_active=firststrike", ""),
        ("special_type_active=slow", "[slow]\nactive_on=offense\n[/slow]"),
        ("special_type_active=slow", "[slow]\nactive_on=defense\n[/slow]"),
        ("special_type_active=slow", "[slow]\napply_to=opponent\n[/slow]"),
        ("special_type_active=dummy", "[dummy]\nid=y\n[/dummy]"),
        ("special_id_active=x", ""),
        ("[not]\nspecial_id_active=x\n[/not]", ""),
    ];
    assert_eq!(cases.map(damage), [14, 14, 7, 7, 14, 7, 7]);
}

#[test]
fn an_ability_that_asks_about_itself_is_noted() {
    let asks = "[filter]\nability_id_active=x\n[/filter]";
    let ability = format!(
        "[abilities][damage]\nid=x\nadd=1\n{asks}[affect_adjacent]{asks}[/affect_adjacent][/damage][/abilities]"
    );
    let field = duel(&ability, "").unit(1, "Spearman", hex(1, 1), &ability).unit(1, "Spearman", hex(2, 1), &ability);
    let attack = spear(&field);
    assert_eq!(attack.sides[0].damage, 7);
    assert_eq!(*attack.notes, [Note::Unsupported { rule: "x".into(), part: "ability_id_active".into() }].into());
}

#[test]
fn a_unit_with_two_attacks_makes_both() {
    let field = Field::new(4, 3).unit(1, "Spearman", hex(1, 2), "attacks_left=2").unit(2, "Dark Adept", hex(2, 2), "");
    let plan = kill(&field.board());
    // It needs 4 hits of 6 at 60%.
    assert!((plan.chance - 0.54432).abs() < 1e-12, "{plan:?}");
    assert_eq!(Vec::from_iter(plan.steps.iter().map(|step| step.attack.unwrap().weapon)), [0, 0]);

    let tiring = item("apply_to=attack\nrange=melee\nset_attacks_used=2");
    let field = Field::new(4, 3).unit(1, "Spearman", hex(1, 2), &format!("attacks_left=2\n{tiring}"));
    assert_eq!(kill(&field.unit(2, "Dark Adept", hex(2, 2), "").board()).chance, 0.0);
}

#[test]
fn a_note_on_a_reach_is_one_on_the_kill() {
    let tunnel = "[tunnel][source]\nlua_function=f\n[/source][/tunnel]";
    let field = Field::new(20, 3).unit(1, "Spearman", hex(20, 2), "").unit(2, "Orcish Grunt", hex(2, 2), "");
    let plan = kill(&field.with(tunnel).board());
    assert_eq!(plan.notes, [Note::Unsupported { rule: "teleport".into(), part: "lua_function".into() }].into());
}
