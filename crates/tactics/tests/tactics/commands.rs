//! A whole game, which changes only by its commands.

use crate::field::{Field, hex};
use skirmish_combat::Role;
use skirmish_game::{Command, Game, Hex, MapUnit, Problem};

fn unit(game: &Game, hex: Hex) -> &MapUnit {
    &game.units()[game.find(hex).unwrap()]
}

fn gold(game: &Game, side: usize) -> Option<i32> {
    game.sides()[side - 1].economy.as_ref().map(|own| own.gold)
}

/// A leader on a keep with one castle hex beside it, and an enemy far away.
fn camp() -> Field {
    let field = Field::new(20, 3).ground(hex(1, 1), "Kh").ground(hex(1, 2), "Ch").ground(hex(3, 1), "Gg^Vh");
    let field = field.side(1, "gold=20\nvillage_gold=2\nrecruit=Spearman,Mage").side(2, "gold=50");
    field.unit(1, "Lieutenant", hex(1, 1), "canrecruit=yes").unit(2, "Orcish Grunt", hex(20, 2), "")
}

#[test]
fn a_recruit_needs_a_castle_a_listed_type_and_gold() {
    let mut game = camp().game().game;
    let recruit = |kind: &str, hex| Command::Recruit { kind: kind.into(), traits: vec!["strong".into()], hex };
    assert_eq!(game.play(&recruit("Spearman", hex(2, 2))).err(), Some(Problem::NoCastle(hex(2, 2))));
    assert_eq!(game.play(&recruit("Troll", hex(1, 2))).err(), Some(Problem::NotRecruitable("Troll".into())));
    game.play(&recruit("Spearman", hex(1, 2))).unwrap();
    let spearman = unit(&game, hex(1, 2));
    assert_eq!((spearman.max_hp, spearman.moves_left, spearman.attacks_left, gold(&game, 1)), (37, 0, 0, Some(6)));
    game.play(&Command::Put { from: hex(1, 2), to: hex(2, 2) }).unwrap();
    assert_eq!(game.play(&recruit("Mage", hex(1, 2))).err(), Some(Problem::NotEnoughGold));
    assert_eq!((game.units().len(), gold(&game, 1)), (3, Some(6)));
}

#[test]
fn a_recalled_unit_leaves_the_list() {
    let mut game = camp().unit(1, "Swordsman", hex(0, 0), "experience=9").game().game;
    game.play(&Command::Recall { index: 0, hex: hex(1, 2) }).unwrap();
    assert_eq!((unit(&game, hex(1, 2)).now.xp, gold(&game, 1)), (9, Some(0)));
    assert!(game.sides()[0].economy.as_ref().unwrap().recall_list.is_empty());
}

#[test]
fn a_turn_brings_income_less_upkeep_and_fresh_moves() {
    let mut game = camp().unit(1, "Swordsman", hex(2, 1), "hitpoints=20").game().game;
    game.play(&Command::Move { from: hex(2, 1), to: hex(3, 1) }).unwrap();
    // It has 2, and 2 for the village. The village pays half of the swordsman's upkeep, and the leader costs none.
    assert_eq!((game.owner(hex(3, 1)), game.income(1)), (Some(1), Some(3)));
    game.play(&Command::EndTurn).unwrap();
    assert_eq!((game.turn(), game.side_to_move().number, gold(&game, 2)), (2, 2, Some(51)));
    game.play(&Command::EndTurn).unwrap();
    let swordsman = unit(&game, hex(3, 1));
    assert_eq!((game.turn(), gold(&game, 1), swordsman.now.hp, swordsman.moves_left), (3, Some(23), 28, 5));

    let mut last = camp().with("turns=2\nplaying_team=1").game().game;
    assert_eq!(last.play(&Command::EndTurn).err(), Some(Problem::GameOver));
}

#[test]
fn fog_follows_the_units_and_hides_the_enemys_gold() {
    let mut game = camp().side(1, "fog=yes").unit(1, "Cavalryman", hex(5, 2), "").game().game;
    let seen = |game: &Game| game.view(1).map(|view| (view.units().len(), gold(&view, 2))).unwrap();
    assert_eq!((seen(&game), game.units().len()), ((2, None), 3));
    game.play(&Command::Move { from: hex(5, 2), to: hex(12, 2) }).unwrap();
    assert_eq!(seen(&game), (3, None));
    assert_eq!(game.view(2).map(|view| (view.units().len(), gold(&view, 1))), Ok((3, Some(20))));
}

#[test]
fn an_ambush_ends_a_move() {
    let field = Field::new(6, 1).ground(hex(4, 1), "Gg^Fp").unit(1, "Spearman", hex(1, 1), "");
    let mut game = field.unit(2, "Elvish Ranger", hex(4, 1), "").game().game;
    assert_eq!(game.view(1).unwrap().units().len(), 1);
    game.play(&Command::Move { from: hex(1, 1), to: hex(5, 1) }).unwrap();
    assert_eq!((unit(&game, hex(3, 1)).moves_left, game.view(1).unwrap().units().len()), (0, 2));
}

#[test]
fn a_unit_takes_the_advancement_that_it_chooses() {
    let mut game = camp().unit(1, "Spearman", hex(2, 2), "experience=45").game().game;
    let advance = |kind: &str| Command::Advance { hex: hex(2, 2), kind: kind.into() };
    assert_eq!(game.play(&advance("Mage")).err(), Some(Problem::NoSuchType("Mage".into())));
    game.play(&advance("Pikeman")).unwrap();
    assert_eq!((unit(&game, hex(2, 2)).type_id(), unit(&game, hex(2, 2)).now.xp), ("Pikeman", 3));
}

#[test]
fn the_dice_are_the_games_generator() {
    let mut game =
        Field::new(2, 1).unit(1, "Spearman", hex(1, 1), "").unit(2, "Orcish Grunt", hex(2, 1), "").game().game;
    let attack = Command::AttackWithDice { from: hex(1, 1), via: hex(1, 1), target: hex(2, 1), weapon: 0, seed: 5489 };
    // From this seed the Mersenne Twister's first numbers end in 12, 02, 34, 85 and 04. Each side hits below 60.
    let strikes = game.play(&attack).unwrap().strikes;
    let (spear, sword) = (Role::Attacker, Role::Defender);
    assert_eq!(strikes, [(spear, true), (sword, true), (spear, true), (sword, false), (spear, true)]);
    assert_eq!([hex(1, 1), hex(2, 1)].map(|hex| unit(&game, hex).now.hp), [27, 17]);
}
