use skirmish_hero::{Battle, Gauntlet, Outcome, Stat, Stats};

/// The stats in the order of `Stat::ALL`; the last two may be left out.
fn battle(values: &[i64]) -> Battle {
    let mut stats = Stats::new();
    for (stat, value) in Stat::ALL.iter().zip(values) {
        stats.set(stat.key(), &value.to_string()).unwrap();
    }
    Battle::new(&stats).unwrap()
}

/// One round: whether the hero drank, both fighters' HP, and the potions left.
type Line = (bool, f64, f64, u32);

/// The rules, one round at a time.
fn play(values: &[i64; 9], mut hp: f64, mut potions: u32) -> (Outcome, Vec<Line>) {
    let [_, attack, defense, _, mut monster, monster_attack, monster_defense, heal, drink_at] =
        values.map(|value| value as f64);
    let (blow, reply) = ((2.0 * attack - monster_defense).max(0.0), (2.0 * monster_attack - defense).max(0.0));
    let mut lines = Vec::new();
    if blow == 0.0 && reply == 0.0 {
        return (Outcome::Stalemate, lines);
    }
    while hp > 0.0 && monster > 0.0 {
        let drinks = !lines.is_empty() && hp <= drink_at && potions > 0;
        if drinks {
            potions -= 1;
            hp += heal - reply / 2.0;
        } else {
            monster -= blow;
            hp -= if monster > 0.0 { reply } else { 0.0 };
        }
        lines.push((drinks, hp, monster, potions));
    }
    (if hp > 0.0 { Outcome::Victory } else { Outcome::Defeat }, lines)
}

fn lines(battle: &Battle) -> (Outcome, Vec<Line>) {
    let rounds = (1..=battle.rounds()).map(|number| battle.round(number));
    (battle.outcome(), rounds.map(|round| (round.drank, round.hero_hp, round.monster_hp, round.potions)).collect())
}

fn random_values(random: &mut fastrand::Rng) -> [i64; 9] {
    let mut values = [1..90, 0..14, 0..20, 0..25, 1..200, 0..22, 0..22, 0..40, 0..30].map(|range| random.i64(range));
    if random.bool() {
        values[7..].fill(10);
    }
    values
}

#[test]
fn answers_the_puzzles_examples() {
    let hero_hp = |values: &[i64]| {
        (battle(values).answer(), lines(&battle(values)).1.iter().map(|line| line.1).collect::<Vec<_>>())
    };
    assert_eq!(hero_hp(&[12, 10, 10, 0, 20, 6, 14]), ("Victory in 4 rounds".into(), vec![10.0, 8.0, 6.0, 6.0]));
    assert_eq!(hero_hp(&[10, 10, 10, 2, 10, 8, 14]), ("Victory in 3 rounds".into(), vec![4.0, 11.0, 11.0]));
    assert_eq!(hero_hp(&[12, 7, 6, 2, 30, 8, 10]), ("Game Over in 5 rounds".into(), vec![2.0, 7.0, 12.0, 2.0, -8.0]));
}

#[test]
fn the_closed_form_agrees_with_playing_each_round() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40_000 {
        let values = random_values(&mut random);
        assert_eq!(lines(&battle(&values)), play(&values, values[0] as f64, values[3] as u32), "{values:?}");
    }
}

#[test]
fn a_gauntlet_carries_half_points_and_potions() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..10_000 {
        let (first, mut second) = (random_values(&mut random), random_values(&mut random));
        second[..4].copy_from_slice(&first[..4]);
        let (outcome, played) = play(&first, first[0] as f64, first[3] as u32);
        let expected = played.last().filter(|_| outcome == Outcome::Victory).map(|end| play(&second, end.1, end.3));
        assert_eq!(battle(&first).then(&battle(&second)).as_ref().map(lines), expected, "{first:?} {second:?}");
    }
}

#[test]
fn the_longest_battle_can_be_read_anywhere() {
    let longest = battle(&[1_000_000, 0, 1, 10_000, 1, 1, 0, 1_000_000, 10]);
    assert_eq!(longest.answer(), "Game Over in 10001005000 rounds");
    assert_eq!((longest.round(999_991).drank, longest.round(u64::MAX).hero_hp), (true, 0.0));
}

#[test]
fn fewer_potions_can_turn_a_defeat() {
    // The forced drink heals less than the blow takes, and costs the attack that would have won.
    let alone = Gauntlet::new(vec![battle(&[35, 5, 0, 1, 20, 15, 0])]).unwrap();
    assert_eq!(alone.turning_points(&[Stat::Potions, Stat::HeroAttack], 0).finish().unwrap(), [Some(-1), Some(5)]);
    let turned = [(Stat::Potions, 0), (Stat::HeroAttack, 10)].map(|change| alone.verdict_with(&[change], 0).unwrap());
    assert_eq!(turned.map(|verdict| verdict.rounds), [2, 1]);
}

#[test]
fn a_stat_that_cannot_turn_it_has_no_turning_point() {
    let alone = Gauntlet::new(vec![battle(&[5, 50, 0, 0, 10, 9, 0])]).unwrap();
    assert_eq!(alone.turning_points(&[Stat::HeroHp], 0).finish().unwrap(), [None]);
}
