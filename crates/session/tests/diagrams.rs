use skirmish_rules::Time;
use skirmish_session::*;

const OURS: Hex = Hex { x: 2, y: 2 };
const THEIRS: Hex = Hex { x: 3, y: 2 };

fn ask<Q: Question>(session: &mut Session, question: &Q, line: &[Command]) -> Reply<Q::Answer> {
    decode::<Q>(&session.answer(&encode(question, None, line)))
}

fn new_session() -> Session {
    Session::new(skirmish_data::core_catalog().clone())
}

fn opened(link: String) -> Session {
    let mut session = new_session();
    assert!(matches!(ask(&mut session, &Open::Position(link), &[]), Ok(Opening::Opened(_))));
    session
}

fn blank() -> Session {
    opened(ask(&mut new_session(), &BlankLink([6, 4]), &[]).unwrap())
}

fn place(hex: Hex, side: usize, kind: &str) -> Command {
    Command::Edit(Edit::Place { hex, side, kind: kind.to_owned() })
}

fn switch(hex: Hex, switch: UnitSwitch, is_on: bool) -> Command {
    Command::Edit(Edit::Switch { hex, switch, is_on })
}

fn paint(hexes: &[Hex], code: &str) -> Command {
    let paints = ask(&mut new_session(), &Palette, &[]).unwrap();
    let ground = paints.into_iter().find(|own| own.ground.code == code).unwrap().ground.into();
    Command::Edit(Edit::Paint { hexes: hexes.into(), ground })
}

fn duel() -> Vec<Command> {
    vec![place(OURS, 1, "Spearman"), place(THEIRS, 2, "Orcish Grunt")]
}

fn refusal<T>(reply: Reply<T>) -> String {
    reply.err().expect("it is refused").to_string()
}

#[test]
fn a_blank_board_has_its_size_and_nothing_on_it() {
    let mut session = blank();
    let (map, position) =
        (ask(&mut session, &OverviewNow, &[]).unwrap().map.unwrap(), ask(&mut session, &PositionNow, &[]));
    assert_eq!((map.size, map.tiles.len(), &map.tiles[0].code[..]), ([6, 4], 1, "Gg"));
    assert_eq!(position.map(|own| (own.tokens.len(), own.time)), Ok((0, ("Dawn".to_owned(), 0))));
    for size in [[0, 4], [4, -1], [61, 4], [i32::MAX, i32::MAX]] {
        assert_eq!(
            refusal(ask(&mut session, &BlankLink(size), &[])),
            "A board's width and height must be from 1 to 60."
        );
    }
}

#[test]
fn every_paint_is_a_known_terrain_with_a_name_of_its_own() {
    let paints = ask(&mut new_session(), &Palette, &[]).unwrap();
    let names = std::collections::BTreeSet::from_iter(paints.iter().map(|own| (&own.tile.name, &own.base_name)));
    assert!(paints.iter().all(|own| own.ground.is_known));
    assert_eq!(names.len(), paints.len(), "{names:?}");
}

#[test]
fn attacks_follow_the_terrain_the_traits_and_the_time_also_through_a_link() {
    let spear = |session: &mut Session, line: &[Command]| {
        let choices = ask(session, &AttacksOf(THEIRS), line).unwrap();
        let own = choices.iter().map(|choice| choice.sides[0]).find(|own| own.weapon == Some(0)).unwrap();
        (own.damage, own.to_hit)
    };
    let (mut session, mut line) = (blank(), duel());
    assert_eq!(spear(&mut session, &line), (7, 60));
    line.extend([paint(&[THEIRS], "Mm"), switch(OURS, UnitSwitch::Trait("strong".into()), true)]);
    assert_eq!(spear(&mut session, &line), (8, 40));
    line.push(Command::Edit(Edit::SetTime(Time::Morning)));
    assert_eq!(spear(&mut session, &line), (10, 40));
    assert_eq!(spear(&mut opened(ask(&mut session, &LinkOf(None), &line).unwrap()), &[]), (10, 40));
}

#[test]
fn a_trait_keeps_a_whole_unit_whole_and_a_wounded_one_wounded() {
    let (mut session, mut line) = (blank(), duel());
    let mut after = |command| {
        line.push(command);
        let token = ask(&mut session, &PositionNow, &line).unwrap().tokens.remove(0);
        (token.hp, token.moves, token.traits.join(" "))
    };
    let with = |name: &str, is_on| switch(OURS, UnitSwitch::Trait(name.into()), is_on);
    assert_eq!(after(with("resilient", true)), ([41, 41], [5, 5], "resilient".to_owned()));
    assert_eq!(after(with("resilient", true)), ([41, 41], [5, 5], "resilient".to_owned()));
    after(Command::SetHp { hex: OURS, hp: 20 });
    assert_eq!(after(with("resilient", false)), ([20, 36], [5, 5], String::new()));
    assert_eq!(after(with("quick", true)), ([20, 34], [6, 6], "quick".to_owned()));
}

#[test]
fn a_units_side_place_and_switches_survive_a_link() {
    let (mut session, mut line, far) = (blank(), duel(), Hex { x: 6, y: 4 });
    let switches = [UnitSwitch::Leader, UnitSwitch::Poisoned, UnitSwitch::Slowed, UnitSwitch::Spent];
    line.extend(switches.map(|own| switch(THEIRS, own, true)));
    line.extend([Edit::SetSide { hex: THEIRS, side: 3 }, Edit::Shift { from: THEIRS, to: far }].map(Command::Edit));
    let mut linked = opened(ask(&mut session, &LinkOf(None), &line).unwrap());
    let (position, overview) = (ask(&mut linked, &PositionNow, &[]).unwrap(), ask(&mut linked, &OverviewNow, &[]));
    let token = position.at(far).unwrap();
    assert_eq!((token.side, token.is_leader, token.can_attack, token.moves[0]), (3, true, false, 0));
    assert_eq!(token.states, ["slowed", "poisoned"]);
    assert_eq!(Vec::from_iter(overview.unwrap().sides.iter().map(|side| side.is_enemy)), [false, true, true]);
}

#[test]
fn paint_uncovers_a_hex_that_a_crop_had_covered() {
    let (mut session, far) = (blank(), Hex { x: 6, y: 4 });
    let mut line = vec![Command::Crop([OURS, THEIRS])];
    let mut code = |line: &[Command]| {
        let map = ask(&mut session, &OverviewNow, line).unwrap().map.unwrap();
        map.tile(far).map(|tile| tile.code.clone())
    };
    assert_eq!(code(&line), None);
    line.push(paint(&[far], "Hh"));
    assert_eq!(code(&line).as_deref(), Some("Hh"));
}

#[test]
fn a_bad_edit_is_refused_with_its_reason() {
    let (mut session, free) = (blank(), Hex { x: 1, y: 1 });
    let cases = [
        (paint(&[free, Hex { x: 7, y: 1 }], "Hh"), "The hex 7,1 is off the map."),
        (paint(&[Hex { x: i32::MIN, y: 0 }], "Hh"), "is off the map."),
        (place(OURS, 1, "Mage"), "The hex 2,2 is taken"),
        (place(free, 4, "Mage"), "The side must be from 1 to 3."),
        (place(free, 0, "Mage"), "The side must be from 1 to 3."),
        (place(free, 1, "Dragon Tamer"), "no unit type “Dragon Tamer”"),
        (Command::Edit(Edit::Shift { from: OURS, to: THEIRS }), "The hex 3,2 is taken"),
        (switch(free, UnitSwitch::Leader, true), "No unit can be seen on the hex 1,1."),
        (switch(OURS, UnitSwitch::Trait("dextrous".into()), true), "cannot gain or lose the trait “dextrous”"),
    ];
    for (command, reason) in cases {
        let words = refusal(ask(&mut session, &PositionAfter(command), &duel()));
        assert!(words.contains(reason), "{words}");
    }
}

#[test]
fn a_drawing_keeps_its_spelling() {
    let text = "1;arrow red 2,2 3,2;ring blue 1,4;label white 2,2 a;; <b>;;;cross yellow 9,9;shade green 256,1";
    let drawing = Drawing { shapes: Drawing::read_shapes(text).unwrap(), ..Drawing::default() };
    assert_eq!(drawing.shapes[0], Shape { hex: OURS, form: Form::Arrow(THEIRS), ink: Ink::Red });
    assert_eq!(drawing.shapes[2].form, Form::Label("a; <b>;".to_owned()));
    assert_eq!(drawing.spelt_shapes().as_deref(), Some(text));
    assert_eq!(Drawing::default().spelt_shapes(), None);
}

#[test]
fn a_bad_drawing_is_refused_with_its_reason() {
    let shapes = ["ring", "ring pink 1,1", "ring red 0,1", "ring red 1,257", "ring red 1,1 2,2", "star red 1,1"];
    let others = ["arrow red 1,1", "arrow red 1,1 1,1", "label red 1,1", "label red 1,1 thirteen long"];
    for shape in shapes.into_iter().chain(others) {
        assert_eq!(refusal(Drawing::read_shapes(&format!("1;{shape}"))), format!("“{shape}” is no arrow or mark."));
    }
    assert!(refusal(Drawing::read_shapes("2;ring red 1,1")).contains("newer version"));
    assert!(["", "ring red 1,1", "0;"].iter().all(|text| refusal(Drawing::read_shapes(text)).contains("must start")));
    assert!(refusal(Drawing::read_shapes(&format!("1{}", ";ring red 1,1".repeat(101)))).contains("at most 100"));
}

#[test]
fn a_shape_replaces_the_one_under_it_and_goes_when_it_is_drawn_again() {
    let (mut drawing, ring) = (Drawing::default(), |ink| Shape { hex: OURS, form: Form::Ring, ink });
    let cross = Shape { form: Form::Cross, ..ring(Ink::Red) };
    [ring(Ink::Red), cross.clone(), ring(Ink::Blue)].into_iter().for_each(|shape| drawing.toggle(shape).unwrap());
    assert_eq!(drawing.shapes, [cross.clone(), ring(Ink::Blue)]);
    drawing.toggle(ring(Ink::Blue)).unwrap();
    assert_eq!(drawing.shapes, [cross]);
}
