use crate::{duel, duel_in};
use std::collections::BTreeMap;

#[test]
fn rolled_fights_end_as_often_as_their_exact_chance_says() {
    const ROLLS: u64 = 4000;
    for setting in ["", "rng=reduced"] {
        let fight =
            duel_in("Elvish Shaman; weapon=2; hp=9", "hp=7; maxHp=12; damage=6; strikes=3; specials=drain", setting);
        let mut endings = BTreeMap::new();
        for replay in (0..ROLLS).map(|seed| fight.replay(seed).finish().unwrap()) {
            endings.entry(replay.endings.map(|ending| ending.hp)).or_insert((replay.chance, 0.0)).1 +=
                1.0 / ROLLS as f64;
        }
        assert!(endings.len() > 2);
        for (chance, share) in endings.into_values() {
            assert!((chance - share).abs() < 5.0 * (chance / ROLLS as f64).sqrt(), "{share} for {chance}");
        }
    }
}

#[test]
fn a_tally_counts_the_endings_of_the_same_fights_as_single_rolls() {
    let fight = duel("Spearman; hp=12; weapon=spear", "Orcish Grunt; hp=15");
    let tallies = fight.tally(5..=104).finish().unwrap();
    for (side, tally) in tallies.into_iter().enumerate() {
        let mut rolled = BTreeMap::new();
        for seed in 5..=104 {
            *rolled.entry(fight.replay(seed).finish().unwrap().endings[side].hp).or_insert(0) += 1;
        }
        assert!(rolled.len() > 1);
        assert_eq!(BTreeMap::from_iter(tally), rolled);
    }
}

#[test]
fn an_effect_is_told_once() {
    let fight = duel("hp=5; maxHp=9; damage=6; strikes=2; toHit=100; specials=slow,poison,drain", "hp=30");
    let told: Vec<_> = fight
        .replay(1)
        .finish()
        .unwrap()
        .strikes
        .iter()
        .map(|strike| (strike.dealt, strike.drained, strike.slows, strike.poisons))
        .collect();
    assert_eq!(told, [(Some(6), 3, true, true), (Some(6), 1, false, false)]);
}

#[test]
fn plague_spares_villages_and_the_undead() {
    let rises = |victim| duel("Walking Corpse; toHit=100", victim).replay(1).finish().unwrap().endings[1].plagued;
    assert_eq!(["Peasant; hp=1", "Peasant; hp=1; terrain=village", "Skeleton; hp=1"].map(rises), [true, false, false]);
}
