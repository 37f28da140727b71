//! Reviews of games that the planner plays against itself, with and without a planted blunder.

use crate::field::{Field, hex};
use skirmish_advice::review::{HighlightKind, MISTAKE, Mistake, Review, review_line, review_luck, review_turn};
use skirmish_advice::{Order, TurnRequest, best_turn};
use skirmish_game::{Action, Command, Game, Generator, Hex, History, RecordedGame};

/// A game, with the history of the commands that are played on it.
struct Match {
    game: Game,
    history: History,
    dice: fastrand::Rng,
}

impl Match {
    fn new(field: &Field, seed: u64) -> Self {
        let (game, mut history) = (field.game().game, History::default());
        history.push(Action::TurnBegins, &game).unwrap();
        Self { game, history, dice: fastrand::Rng::with_seed(seed) }
    }

    fn play(&mut self, command: &Command, action: Action) {
        self.game.play(command).unwrap();
        self.history.push(action, &self.game).unwrap();
    }

    fn walk(&mut self, from: Hex, to: Hex) {
        if from != to {
            self.play(&Command::Move { from, to }, Action::Move { path: vec![from, to], interruption: None });
        }
    }

    fn attack(&mut self, via: Hex, target: Hex, weapon: usize) {
        let seed = self.dice.u32(..);
        let mut generator = Generator::new(seed);
        let fought = RecordedGame::new(self.game.clone()).strike([via, target], weapon, None, &mut || generator.draw());
        self.play(
            &Command::AttackWithDice { from: via, via, target, weapon, seed },
            Action::Fight(fought.unwrap().fight),
        );
    }

    fn end_turn(&mut self) {
        self.play(&Command::EndTurn, Action::TurnBegins);
    }

    /// Plays the side's best plan, and makes a new one after each fight.
    fn play_best_turn(&mut self) {
        let view = self.game.view(self.game.side_to_move().number).unwrap();
        let advice = best_turn(&view, &TurnRequest { effort: 40, seed: 7, ..TurnRequest::default() }, &drop).unwrap();
        for step in &advice.plans[0].steps {
            match step.from {
                Some(from) => self.walk(from, step.via),
                None => self.play(&step.command().unwrap(), Action::Recruit(step.via)),
            }
            if let Order::Attack { target, weapon, .. } = step.order {
                self.attack(step.via, target, weapon);
                return self.play_best_turn();
            }
        }
        self.end_turn();
    }

    fn review(&self) -> Review {
        let luck = review_luck(&self.history).unwrap();
        Review { turns: (0..luck.turns.len()).map(|turn| review_turn(&self.history, turn).unwrap()).collect(), luck }
    }
}

/// Two small armies in reach of each other, each with a keep behind it.
fn battlefield() -> Field {
    let mut field = Field::new(16, 5).ground(hex(8, 1), "Gg^Vh").ground(hex(9, 5), "Gg^Vh").ground(hex(8, 3), "Hh");
    for (side, keep, front, kinds) in
        [(1, 1, 7, ["Spearman", "Bowman", "Mage"]), (2, 16, 9, ["Orcish Grunt", "Orcish Archer", "Wolf Rider"])]
    {
        field = field
            .ground(hex(keep, 3), "Kh")
            .ground(hex(keep, 2), "Ch")
            .side(side, &format!("gold=20\nrecruit={}", kinds[0]));
        field = field.unit(side, "Swordsman", hex(keep, 3), "canrecruit=yes");
        field =
            kinds.iter().zip(2..).fold(field, |field, (kind, y)| field.unit(side, kind, hex(front, y), "hitpoints=22"));
    }
    field
}

#[test]
fn a_side_that_plays_its_best_plans_loses_next_to_nothing_whatever_its_dice() {
    let mut lucks = Vec::new();
    for seed in 0..4 {
        let mut played = Match::new(&battlefield(), seed);
        (0..6).for_each(|_| played.play_best_turn());
        let review = played.review();
        assert!(review.luck.fights.len() >= 4 && review.luck.fights.iter().all(|fight| fight.is_counted));
        assert!(
            review.turns.iter().flatten().all(|turn| turn.lost < 1.5 && turn.unjudged == 0),
            "{:?}",
            review.lost_by(1)
        );
        assert_eq!(review.luck.sides[0].luck, -review.luck.sides[1].luck);
        lucks.push(review.luck.sides[0].luck);
    }
    lucks.sort_by(f64::total_cmp);
    assert!(lucks[3] - lucks[0] > 5.0, "{lucks:?}");
}

#[test]
fn a_planted_blunder_is_found_and_ranked_first() {
    let field = battlefield().side(1, "[unit]type=Mage\nid=ann\nhitpoints=15\nx,y=3,3\n[/unit]");
    let hero = "[event]name=die\n[filter]id=ann\n[/filter][endlevel]result=defeat\n[/endlevel][/event]";
    let mut played = Match::new(&field.side(1, "controller=human").with(hero), 1);
    played.walk(hex(3, 3), hex(8, 2));
    played.play_best_turn();
    (0..3).for_each(|_| played.play_best_turn());

    let review = played.review();
    let mistakes =
        Vec::from_iter(review.highlights().into_iter().filter(|own| matches!(own.kind, HighlightKind::Mistake(_))));
    assert_eq!((mistakes.len(), mistakes[0].turn, mistakes[0].side), (1, 0, 1));
    assert_eq!(mistakes[0].kind, HighlightKind::Mistake(Mistake::ExposedLeader));
    assert_eq!(review.highlights()[0], mistakes[0]);
    let judgement = &review.mistake(&mistakes[0]).unwrap().judgement;
    assert!(judgement.played.defeat > 0.2 && judgement.better.defeat == 0.0, "{judgement:?}");
}

fn duel(hp: u32) -> Field {
    Field::new(2, 1).unit(1, "Dwarvish Thunderer", hex(1, 1), "").unit(
        2,
        "Troll Warrior",
        hex(2, 1),
        &format!("hitpoints={hp}"),
    )
}

/// The luck of a hit and of a miss of the thunderer's one shot, which the troll cannot answer.
fn luck_of_shot(hp: u32) -> [(f64, f64); 2] {
    let fights = Vec::from_iter((0..20).map(|seed| {
        let mut played = Match::new(&duel(hp), seed);
        played.attack(hex(1, 1), hex(2, 1), 1);
        review_luck(&played.history).unwrap()
    }));
    [true, false].map(|hits| {
        let luck = fights.iter().find(|own| (own.fights[0].luck > 0.0) == hits).unwrap();
        assert!((luck.sides[0].rarity - luck.fights[0].rarity).abs() < 1e-9);
        (luck.fights[0].luck, luck.fights[0].rarity)
    })
}

#[test]
fn luck_averages_nothing_and_a_missed_kill_is_worse_than_a_missed_wound() {
    let [[hit, miss], [_, missed_wound]] = [1, 60].map(luck_of_shot);
    assert!((hit.1 - 0.7).abs() < 1e-9 && (miss.1 - 0.3).abs() < 1e-9);
    assert!((0.7 * hit.0 + 0.3 * miss.0).abs() < 1e-6);
    assert!(miss.0 < 3.0 * missed_wound.0);
}

#[test]
fn the_same_choice_is_judged_the_same_whatever_the_dice() {
    let lost = |seed| {
        let mut played = Match::new(&duel(10), seed);
        played.attack(hex(1, 1), hex(2, 1), 0);
        played.end_turn();
        let review = played.review();
        (review.lost_by(1).unwrap(), review.luck.sides[0].luck)
    };
    let reviews = Vec::from_iter((0..8).map(lost));
    assert!(reviews.iter().all(|own| own.0 == reviews[0].0 && own.0 > MISTAKE), "{reviews:?}");
    assert!(reviews.iter().any(|own| own.1 != reviews[0].1));
}

#[test]
fn a_line_is_judged_as_a_played_turn_is() {
    let (board, [from, target]) = (duel(10).board(), [hex(1, 1), hex(2, 1)]);
    let attack = |weapon| Command::AttackWithDice { from, via: from, target, weapon, seed: 1 };
    let judged = |line: &[Command]| review_line(&board, line).unwrap();
    assert_eq!(judged(&[attack(1), Command::EndTurn]).lost(), 0.0);
    assert_eq!(judged(&[Command::EndTurn]).judged[0].judgement.mistake, Mistake::MissedKill);
    assert!(judged(&[attack(0)]).lost() > MISTAKE);
}

#[test]
fn nobody_is_blamed_for_an_enemy_under_fog_and_an_opponents_view_stays_closed() {
    let field = Field::new(20, 1).ground(hex(5, 1), "Gg^Vh").unit(1, "Mage", hex(1, 1), "hitpoints=5");
    let field = field.side(1, &format!("fog=yes\nfog_data=\"{}\"", "|111".repeat(8)));
    let mut played = Match::new(&field.unit(2, "Lancer", hex(12, 1), "").unit(2, "Lancer", hex(13, 1), ""), 0);
    played.walk(hex(1, 1), hex(5, 1));
    played.end_turn();
    assert_eq!(played.review().lost_by(1), Some(0.0));
    assert_eq!(review_turn(&played.history.seen_by(1).unwrap(), 1), Ok(None));
}

#[test]
fn each_mistake_of_a_turn_is_listed_also_after_another_side_has_given_up() {
    let field = Field::new(9, 1).side(3, "");
    let pair = |field: Field, x| {
        field.unit(1, "Dwarvish Thunderer", hex(x, 1), "moves=0").unit(
            2,
            "Troll Warrior",
            hex(x + 1, 1),
            "hitpoints=10",
        )
    };
    let mut played = Match::new(&[1, 8].into_iter().fold(field, pair), 0);
    played.attack(hex(1, 1), hex(2, 1), 0);
    played.history.push(Action::Surrender(3), &played.game).unwrap();
    played.attack(hex(8, 1), hex(9, 1), 0);
    let review = played.review();
    let mut moments = Vec::from_iter(review.highlights().iter().filter_map(|own| Some(review.mistake(own)?.moment)));
    moments.sort_unstable();
    assert_eq!(moments, [0, 2]);
}

/// The thunderer can shoot a wounded leader, in a game that the gold makes even. `more` is added to the first side.
fn shot_at_leader(more: &str) -> Field {
    let field = Field::new(20, 1).side(1, &format!("gold=150\n{more}")).side(2, "gold=185\nteam_name=orcs");
    let field = field.unit(1, "Dwarvish Thunderer", hex(1, 1), "moves=0");
    let field = field.unit(1, "Spearman", hex(9, 1), "moves=0\ncanrecruit=yes");
    field.unit(2, "Orcish Grunt", hex(2, 1), "hitpoints=1\ncanrecruit=yes")
}

fn loss_by_passing(field: &Field) -> f64 {
    review_line(&field.board(), &[Command::EndTurn]).unwrap().lost()
}

#[test]
fn under_fog_an_even_game_is_not_taken_for_won() {
    let fog = format!("fog=yes\nfog_data=\"{}\"", "|111".repeat(8));
    let [clear, fogged] = ["", &fog].map(|more| loss_by_passing(&shot_at_leader(more)));
    assert!(clear > 100.0 && (fogged / clear - 1.0).abs() < 0.1, "{clear} {fogged}");

    let mut played = Match::new(&shot_at_leader("").side(1, "gold=900"), 0);
    played.end_turn();
    assert!(played.review().deciding_turn(1).is_some());
    let luck = review_luck(&played.history.seen_by(1).unwrap()).unwrap();
    assert_eq!(Review { luck, turns: Vec::new() }.deciding_turn(1), None);
}

#[test]
fn a_leader_whose_ally_plays_on_is_worth_a_share_of_the_game() {
    let ally = shot_at_leader("").side(3, "gold=0\nteam_name=orcs");
    let ally = ally.unit(3, "Walking Corpse", hex(20, 1), "canrecruit=yes");
    let [alone, allied] = [shot_at_leader(""), ally].map(|field| {
        let mut played = Match::new(&field, 0);
        played.attack(hex(1, 1), hex(2, 1), 1);
        (loss_by_passing(&field), played.review().luck.fights[0].luck)
    });
    let shares = [allied.0 / alone.0, allied.1 / alone.1];
    assert!(shares.iter().all(|share| (0.45..0.65).contains(share)), "{alone:?} {allied:?}");
}

#[test]
fn an_even_game_has_no_lead_beside_statues_or_among_three_enemies() {
    let leaders = |count| {
        (1..=count).fold(Field::new(9, 1), |field: Field, side| {
            field.side(side, "gold=100").unit(side, "Spearman", hex(3 * side as i32, 1), "canrecruit=yes")
        })
    };
    let statue = leaders(2).side(3, "gold=500").unit(3, "Troll", hex(1, 1), "[status]petrified=yes\n[/status]");
    for field in [statue, leaders(3)] {
        assert_eq!(Match::new(&field, 0).review().luck.turns[0].leads[..2], [0.0; 2]);
    }
}
