//! Reviews, their totals, and the verdicts of puzzles.

use skirmish_session::*;

const PUZZLE: &str = include_str!("../../../tests/saves/puzzle.cfg");

fn ask<Q: Question>(session: &mut Session, question: &Q, moment: Option<Moment>) -> Q::Answer {
    decode::<Q>(&session.answer(&encode(question, moment, &[]))).unwrap()
}

fn opened(open: &Open) -> Session {
    let mut session = Session::new(skirmish_data::core_catalog().clone());
    assert!(matches!(ask(&mut session, open, None), Opening::Opened(_)));
    session
}

fn hex(x: i32, y: i32) -> Hex {
    Hex { x, y }
}

/// The Spearman's attack with its spear, once for each way in which it can end.
fn attacks(session: &mut Session, via: Hex, target: Hex) -> Vec<Command> {
    let (from, weapon) = (hex(3, 3), 0);
    let outcomes =
        ask(session, &OutcomesOf { attack: AttackId { from, via, target, weapon }, advances_to: None }, None);
    outcomes.iter().map(|own| Command::Attack { from, via, target, weapon, outcome: own.ends }).collect()
}

fn verdict(session: &mut Session, line: Vec<Command>, is_whole_turn: bool) -> Verdict {
    ask(session, &VerdictOf { line, is_whole_turn }, None)
}

#[test]
fn a_puzzles_verdict_does_not_depend_on_the_dice() {
    let session = &mut opened(&Open::File(PUZZLE.into()));
    assert!(matches!(verdict(session, Vec::new(), false), Verdict::Unfinished(lost) if lost >= NEAR_THE_BEST));
    let (right, wrong) = (attacks(session, hex(3, 3), hex(3, 2)), attacks(session, hex(3, 3), hex(3, 4)));
    assert!(right.len() > 1 && wrong.len() > 1);
    for attack in right {
        assert_eq!(verdict(session, vec![attack], false), Verdict::Solved);
    }
    for attack in wrong {
        assert!(matches!(verdict(session, vec![attack], false), Verdict::Failed(_, Some(Mistake::MissedKill))));
    }
}

#[test]
fn a_puzzle_ends_with_the_kill_that_wins_the_game() {
    let with_bowman = "team_name=north\n[unit]\ntype=Master Bowman\nx,y=3,5\n[/unit]";
    let [soldier, leader] = ["no", "yes"].map(|is_leader| {
        let board = PUZZLE.replace("hitpoints=5", &format!("hitpoints=5\ncanrecruit={is_leader}"));
        let board = board.replace("x,y=3,4", "x,y=3,4\nhitpoints=10").replace("team_name=north", with_bowman);
        let session = &mut opened(&Open::File(board.into()));
        let is_kill = |own: &Command| matches!(own, Command::Attack { outcome, .. } if outcome[1].hp == 0);
        let kill = attacks(session, hex(3, 3), hex(3, 2)).into_iter().find(is_kill).unwrap();
        verdict(session, vec![kill], false)
    });
    assert!(matches!(soldier, Verdict::Unfinished(_)), "{soldier:?}");
    assert_eq!(leader, Verdict::Solved);
}

#[test]
fn only_the_whole_turn_counts_recruits() {
    let with_keep = "gold=100\nrecruit=Spearman\n[unit]\ntype=General\nx,y=12,3\ncanrecruit=yes\nmoves=0\n[/unit]";
    let session = &mut opened(&Open::File(PUZZLE.replace("team_name=north", with_keep).into()));
    let mut line = attacks(session, hex(3, 3), hex(3, 2))[..1].to_vec();
    assert_eq!(verdict(session, line.clone(), false), Verdict::Solved);
    assert!(matches!(verdict(session, line.clone(), true), Verdict::Unfinished(_)));
    assert_eq!(ask(session, &OffersOn(hex(5, 5)), None), []);
    for castle in [hex(12, 1), hex(12, 2), hex(12, 4), hex(12, 5)] {
        let offers = ask(session, &OffersOn(castle), None);
        assert_eq!(Vec::from_iter(offers.iter().map(|own| (&own.token.kind[..], own.cost))), [("Spearman", 14)]);
        line.push(offers[0].command.clone());
    }
    assert_eq!(verdict(session, line, true), Verdict::Solved);
}

#[test]
fn a_mistake_opens_on_the_board_that_its_plans_start_from() {
    let session = &mut opened(&Open::ExampleReplay);
    let (review, mut checked) = (ask(session, &ReviewOf, None), 0);
    for (index, turn) in review.luck.turns.iter().enumerate() {
        let mistake = ask(session, &TurnReviewOf(index), None).unwrap().mistakes.pop();
        let Some(JudgedDecision { moment, judgement }) = mistake else { continue };
        let position = ask(session, &PositionNow, Some(Moment { viewer: Some(turn.side), number: moment }));
        assert_eq!((position.turn, position.playing), (turn.turn, turn.side));
        for from in judgement.better.steps.iter().filter_map(|step| step.from) {
            assert_eq!(position.at(from).unwrap().side, turn.side);
            checked += 1;
        }
    }
    assert!(checked > 10);
}

#[test]
fn totals_add_up_each_players_own_sides() {
    let session = &mut opened(&Open::ExampleReplay);
    let review = std::rc::Rc::new(ask(session, &ReviewOf, None));
    let mut game = |names: [&str; 2]| {
        let mut timeline = ask(session, &TimelineOf, Some(Moment::default()));
        timeline.players.iter_mut().zip(names).for_each(|(player, name)| player.name = name.to_owned());
        ReviewedGame { timeline: timeline.into(), review: review.clone() }
    };
    let games = [["Zoe", "Al"], ["Zoe", "Bo"], ["Cy", "Zoe"], ["Di", "Di"]].map(&mut game);
    assert!(games[0].is_same_as(&game(["Zoe", "Al"])) && !games[0].is_same_as(&games[1]));
    let mut shorter = Review::clone(&review);
    shorter.luck.fights.pop();
    assert!(games[0].is_same_as(&ReviewedGame { review: shorter.into(), ..games[0].clone() }));
    let all = people(&games);
    assert_eq!(Vec::from_iter(all.iter().map(|own| &own.name[..])), ["Zoe", "Al", "Bo", "Cy", "Di", "Di"]);
    let (totals, first) = (Totals::of(&all[0], &games), &review.luck.sides[0]);
    // The second side's luck is the first side's with the other sign.
    assert!(totals.games == 3 && (totals.luck - first.luck).abs() < 1e-9 && totals.rarity > first.rarity / 2.0);
    let counts = totals.factions.iter().map(|(name, own)| (&name[..], own.won + own.lost + own.undecided));
    assert_eq!(Vec::from_iter(counts), [("Loyalists", 2), ("Northerners", 1)]);
}
