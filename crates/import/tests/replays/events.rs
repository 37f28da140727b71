//! A scenario's events.

use crate::record::*;

fn event(name: &str, content: &str) -> String {
    format!("[event]name={name}\n{content}[/event]")
}

fn two_turns(events: &str) -> Record {
    Record::of(&[&pass_to(2), &pass_to(1)]).with(events)
}

fn lua(code: &str) -> String {
    format!("[lua]code=<<{code}>>\n[/lua]")
}

#[test]
fn they_place_units_and_change_terrain_times_and_gold() {
    let changes = "[unit]type=Ghoul\nside=2\nx,y=9,1\n[/unit][terrain]x=5-6\ny=1\nterrain=Ww\n[/terrain]\
        [time_area]x,y=9,1\n[time]lawful_bonus=-25\n[/time][/time_area][gold]side=2\namount=7\n[/gold]";
    let record = two_turns(&event("turn 2", changes));
    let (first, last) = (record.history().game_at(0).unwrap(), record.end());
    let facts = |game: &skirmish_game::Game| {
        let water = game.map().ground(hex(6, 1)).unwrap().code == "Ww";
        (game.units().len(), water, game.time(Some(hex(9, 1))).light, gold(game, 2))
    };
    assert_eq!([facts(&first), facts(&last)], [(2, false, 0, 100), (3, true, -25, 107)]);
}

#[test]
fn a_unit_whose_death_ends_in_defeat_must_survive_at_every_moment() {
    let hero = event("die", "[filter]type=Mage\n[/filter][endlevel]result=defeat\n[/endlevel]");
    let record = two_turns(&hero).with_unit(1, "Mage", "x,y=5,1").with_unit(1, "Bowman", "x,y=6,1");
    for game in [record.history().game_at(0).unwrap(), record.end()] {
        assert_eq!([5, 6].map(|x| game.must_survive(unit(&game, x, 1))), [true, false]);
    }
}

#[test]
fn an_object_goes_to_the_unit_that_passes_the_filter() {
    let object = "[filter]x,y=3,1\n[/filter][object][effect]apply_to=hitpoints\nincrease_total=5\n[/effect][/object]";
    let max_hp = |to| unit(&Record::of(&[&walk(1, to)]).with(&event("moveto", object)).end(), to, 1).max_hp;
    assert_eq!([2, 3].map(max_hp), [40, 45]);
}

#[test]
fn a_side_is_given_the_villages_around_its_start() {
    let owner = |radius: u32| {
        let actions = format!(
            "[store_starting_location]side=1\n[/store_starting_location]\
             [capture_village]side=1\nx,y=$location.x,$location.y\nradius={radius}\n[/capture_village]"
        );
        two_turns(&event("prestart", &actions)).end().owner(hex(4, 1))
    };
    assert_eq!([2, 3].map(owner), [None, Some(1)]);
}

#[test]
fn conditions_test_the_turn_and_the_faction() {
    let bonus = "[store_side]side=1\n[/store_side][if][variable]name=side.faction\nequals=Rebels\n[/variable]\
        [variable]name=turn_number\ngreater_than=1\n[/variable][then][gold]side=2\namount=50\n[/gold][/then][/if]";
    let record = two_turns(&event("new turn\nfirst_time_only=no", bonus));
    let gold_with = |faction| gold(&record.clone().with_side(1, &format!("faction={faction}\n")).end(), 2);
    assert_eq!(["Rebels", "Undead"].map(gold_with), [150, 100]);
}

#[test]
fn a_menu_item_runs_the_option_that_the_player_chose() {
    let item = "[set_menu_item]id=give_up\n[command][message][option]label=No\n[/option]\
        [option]label=Yes\n[command][kill]side=1\n[/kill][/command][/option][/message][/command][/set_menu_item]";
    let end = |option: usize| {
        let answer = format!("[command]dependent=yes\n[input]value={option}\n[/input][/command]");
        let commands = [&command("fire_event", "raise=menu item give_up")[..], &answer, &pass_to(2)];
        Record::of(&commands).with(&event("start", item)).history().steps().last().unwrap().action.clone()
    };
    assert_eq!([1, 2].map(end), [vec![], vec![2]].map(|winners| skirmish_game::Action::End { winners }));
}

#[test]
fn a_planned_advancement_is_taken_though_the_record_gives_the_first() {
    let plan = "[command]dependent=yes\n[input]is_unit_override=yes\nunit_override=Javelineer\n[/input][/command]";
    let item = command("fire_event", "raise=menu item pickadvance\n[source]x,y=10,1\n[/source]");
    let choose = "[command]dependent=yes\n[choose]value=0\n[/choose][/command]";
    let game = duel("experience=41", "", &[&item, plan, &attack(10, 11), SEED, choose]).end();
    assert_eq!(unit(&game, 10, 1).type_id(), "Javelineer");
}

#[test]
fn the_eras_function_makes_slow_leaders_quick() {
    let call = "[lua]code=<< wesnoth.require('multiplayer/eras.lua').quick_4mp_leaders(...) >>\n\
        [args][trait]id=quick\n[effect]apply_to=movement\nincrease=1\n[/effect][/trait][/args][/lua]";
    let text = two_turns(&event("prestart", call)).text().replace("Lieutenant", "Shock Trooper");
    let game = last_game(&history_of(&text));
    assert_eq!([1, 24].map(|x| (unit(&game, x, 1).moves, unit(&game, x, 1).trait_ids().count())), [(5, 1), (5, 0)]);
}

#[test]
fn lua_that_changes_nothing_on_the_board_plays_through() {
    let code = lua("for i, side in ipairs(wesnoth.sides) do wesnoth.interface.add_chat_message(side.gold) end");
    assert_eq!(two_turns(&event("turn 2", &code)).end().turn(), 2);
}

#[test]
fn a_script_that_cannot_be_followed_stops_the_history_at_its_turn() {
    for (script, named) in [
        (lua("wesnoth.units.get(1, 1).hitpoints = 1"), "hitpoints"),
        ("[harm_unit][filter]side=1\n[/filter]amount=5\n[/harm_unit]".to_owned(), "[harm_unit]"),
        (lua("wml.variables.prize = 5") + "[gold]side=1\namount=$prize\n[/gold]", "$prize"),
    ] {
        let history = two_turns(&event("turn 2", &script)).history();
        let stop = history.stopped.clone().unwrap();
        assert_eq!((stop.turn, stop.side, history.turn_starts().count()), (2, 1, 2));
        assert!(stop.reason.to_string().contains(named), "{}", stop.reason);
    }
}

#[test]
fn an_event_that_fires_itself_comes_to_an_end() {
    let again = "[fire_event]name=again\n[/fire_event]";
    let events = event("turn 2", again) + &event("again\nfirst_time_only=no", &again.repeat(2));
    assert_eq!(two_turns(&events).history().stopped.unwrap().turn, 2);
}
