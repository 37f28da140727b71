use skirmish_combat::fight;
use skirmish_notation::carried::unpack;
use skirmish_session::*;

fn ask<Q: Question>(session: &mut Session, question: &Q, line: &[Command]) -> Reply<Q::Answer> {
    decode::<Q>(&session.answer(&encode(question, None, line)))
}

fn opened(open: &Open) -> Session {
    let mut session = Session::new(skirmish_data::core_catalog().clone());
    assert!(matches!(ask(&mut session, open, &[]), Ok(Opening::Opened(_))));
    session
}

/// For each attack, whether its link had to carry its units.
fn check_every_attack(session: &mut Session) -> Vec<bool> {
    let mut carries = Vec::new();
    for token in ask(session, &PositionNow, &[]).unwrap().tokens.iter().filter(|token| token.side == 2) {
        for choice in ask(session, &AttacksOf(token.hex), &[]).unwrap() {
            for &(via, _) in &choice.vias {
                let Lineup { specs, setting, units, .. } = ask(session, &FightOf(choice.by(via)), &[]).unwrap();
                let layer = units.as_ref().map(|packed| unpack(packed, skirmish_data::core_rules()).unwrap());
                let rules = skirmish_data::core_rules().with(layer.unwrap_or_default());
                let odds = fight(&rules, [&specs[0], &specs[1]], &setting).finish().unwrap();
                for (side, listed) in [odds.attacker, odds.defender].iter().zip(choice.sides) {
                    assert_eq!(
                        (side.weapon, side.damage, side.strikes, side.to_hit),
                        (listed.weapon, listed.damage, listed.strikes, listed.to_hit)
                    );
                    assert!((side.fate.dies - listed.dies.unwrap()).abs() < 1e-12);
                }
                carries.push(units.is_some());
            }
        }
    }
    carries
}

#[test]
fn plain_units_open_as_plain_fights_with_the_same_odds() {
    let carries = check_every_attack(&mut opened(&Open::Example));
    assert!(carries.len() > 30 && !carries.contains(&true));
}

#[test]
fn a_unit_with_an_item_travels_in_the_link_with_the_same_odds() {
    let item = "type=\"Mage\"\n[modifications]\n[object]\n[effect]\napply_to=attack\nincrease_attacks=1\n[/effect]\n\
        [/object]\n[/modifications]";
    let save = include_str!("../example.cfg").replace("type=\"Mage\"", item);
    let carries = check_every_attack(&mut opened(&Open::File(save.into())));
    assert!(carries.contains(&true) && carries.contains(&false));
}

#[test]
fn each_question_is_about_its_own_line() {
    let (mut session, hex) = (opened(&Open::Example), Hex { x: 7, y: 6 });
    let mut hp_after =
        |line: &[Command]| ask(&mut session, &PositionNow, line).map(|own| own.at(hex).map(|token| token.hp[0]));
    assert_eq!(hp_after(&[Command::SetHp { hex, hp: 5 }, Command::Remove { hex }]), Ok(None));
    assert_eq!(hp_after(&[Command::SetHp { hex, hp: 5 }]), Ok(Some(5)));
    assert!(hp_after(&[Command::SetHp { hex, hp: 500 }]).is_err());
    assert_eq!(hp_after(&[]), Ok(Some(39)));
}

#[test]
fn a_bad_file_or_question_leaves_the_game_open() {
    let mut session = opened(&Open::Example);
    assert_eq!(ask(&mut session, &Open::File(Vec::new()), &[]).err().unwrap().to_string(), "The file is empty.");
    assert!(decode::<PositionNow>(&session.answer(&[255; 9])).is_err());
    assert_eq!(ask(&mut session, &PositionNow, &[]).unwrap().tokens.len(), 12);
}

#[test]
fn the_army_is_a_faction_of_the_players_units() {
    let Lineup { units, .. } = ask(&mut opened(&Open::Example), &Army, &[]).unwrap();
    let rules = skirmish_data::core_rules().with(unpack(&units.unwrap(), skirmish_data::core_rules()).unwrap());
    let hp: Vec<u32> = rules.group(Army::NAME).unwrap().iter().map(|id| rules.unit(id).unwrap().hp).collect();
    assert_eq!(hp, [40, 37, 41, 24, 33, 38]);
}

#[test]
fn a_note_on_one_of_the_carried_units_names_it() {
    let item =
        "type=\"Mage\"\n[modifications]\n[object]\n[effect]\napply_to=luck\n[/effect]\n[/object]\n[/modifications]";
    let save = include_str!("../example.cfg").replace("type=\"Mage\"", item);
    let notes = ask(&mut opened(&Open::File(save.into())), &Army, &[]).unwrap().notes();
    let told = Vec::from_iter(notes.iter().map(ToString::to_string));
    assert!(matches!(&told[..], [note] if note.starts_with("Mage: ") && note.contains("luck")), "{told:?}");
}

fn ask_at<Q: Question>(session: &mut Session, question: &Q, moment: Moment, line: &[Command]) -> Q::Answer {
    decode::<Q>(&session.answer(&encode(question, Some(moment), line))).unwrap()
}

#[test]
fn every_fight_of_a_replay_has_its_odds_in_every_view() {
    let mut session = opened(&Open::ExampleReplay);
    for viewer in [None, Some(1), Some(2)] {
        let mut fights = 0;
        for number in ask_at(&mut session, &TimelineOf, Moment { viewer, number: 0 }, &[]).moments {
            let scene = ask_at(&mut session, &SceneNow, Moment { viewer, number }, &[]);
            match &scene.action {
                Action::Fight(fight) => {
                    let played = scene.odds.unwrap().played;
                    assert!(played.strikes.len() == fight.blows.len() && played.chance > 0.0);
                    fights += 1;
                }
                Action::Move { .. } => assert_eq!(scene.actors[0].side, scene.position.playing),
                _ => {}
            }
        }
        assert_eq!(fights, 58);
    }
}

#[test]
fn a_line_starts_from_its_moment() {
    let (mut session, hex) = (opened(&Open::ExampleReplay), Hex { x: 3, y: 5 });
    let mut count_at = |number, line: &[Command]| {
        ask_at(&mut session, &PositionNow, Moment { viewer: None, number }, line).tokens.len()
    };
    let line = [Command::Remove { hex }];
    assert_eq!([count_at(0, &line), count_at(2, &line), count_at(2, &[]), count_at(0, &[])], [1, 3, 4, 2]);
}

#[test]
fn the_position_and_the_recall_list_follow_the_line() {
    let waiting = "[unit]\ntype=Fencer\n[/unit]\n[unit]\ntype=Mage\n[/unit]\n[village]";
    let save = include_str!("../example.cfg").replacen("[village]", waiting, 1);
    let mut session = opened(&Open::File(save.into()));
    let to_keep = Command::Move { from: Hex { x: 5, y: 5 }, to: Hex { x: 3, y: 5 } };
    let line = [to_keep, Command::Recall { index: 0, hex: Hex { x: 3, y: 4 } }, Command::EndTurn];
    let mut recalls = |line: &[Command]| -> Vec<_> {
        let all = ask(&mut session, &ReservesOf { rated: true }, line).unwrap().into_iter();
        all.filter_map(|own| Some((own.waiting?, own.token.kind, own.cost?, own.rating.is_some()))).collect()
    };
    assert_eq!(recalls(&[]), [(0, "Fencer".into(), 20, true), (1, "Mage".into(), 20, true)]);
    // In another side's turn there is no rating.
    assert_eq!(recalls(&line), [(0, "Mage".into(), 20, false)]);
    let position = ask(&mut session, &PositionNow, &line).unwrap();
    assert_eq!((position.turn, position.playing, position.standing.unwrap().gold), (9, 2, 3));
}

#[test]
fn an_attacks_outcomes_are_those_of_the_advancement_that_is_chosen() {
    let (mut session, from, target) = (opened(&Open::Example), Hex { x: 6, y: 5 }, Hex { x: 7, y: 6 });
    let (attack, line) = (AttackId { from, via: from, target, weapon: 0 }, [Command::SetHp { hex: target, hp: 1 }]);
    let options = ask(&mut session, &AdvancementsOf(from), &line).unwrap().options;
    assert_eq!(options.len(), 3);
    for (kind, token) in options {
        let outcomes = ask(&mut session, &OutcomesOf { attack, advances_to: Some(kind) }, &line).unwrap();
        let [attacker, _] = outcomes.iter().find(|own| own.ends[1].hp == 0).unwrap().ends;
        assert_eq!((attacker.advanced, attacker.hp as i32), (true, token.hp[1]));
    }
}
