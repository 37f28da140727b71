use crate::enumeration::{self as plain, Odds, Unit, assert_fate, map, then};
use crate::{assert_close, core, setting, spec};
use skirmish_combat::{FighterSpec, next_turn, to_the_death};

#[test]
fn it_agrees_with_the_enumeration() {
    for seed in 0..500 {
        let (mut random, reduced) = (fastrand::Rng::with_seed(seed), seed % 3 == 0);
        let units = [(); 2].map(|()| Unit::random(&mut random, seed % 10 == 0));
        let setting = setting(if reduced { "turns=4; rng=reduced" } else { "turns=4" });
        let specs = units.each_ref().map(|unit| spec(&unit.keys()));
        let got = to_the_death(core(), specs.each_ref(), &setting).finish().unwrap();
        let mut odds = Odds::from([(units, 1.0)]);
        for (turn, toll) in got.turns.iter().enumerate() {
            for heals in [turn > 0, true] {
                odds = then(odds, |[striker, target]| {
                    let striker = if heals { striker.begin_turn() } else { striker };
                    map(plain::fight(&striker, &target, reduced), |[mut striker, target]| {
                        striker.slowed = false;
                        [target, striker]
                    })
                });
            }
            let dead =
                |side: usize| odds.iter().filter(|(units, _)| units[side].hp == 0).map(|(_, chance)| chance).sum();
            assert_close(toll.dies, dead(0));
            assert_close(toll.kill, dead(1));
            if turn == 0 {
                let next = next_turn(core(), specs.each_ref(), &[], &setting).finish().unwrap();
                assert_fate(&next.attack, &map(odds.clone(), |[me, _]| me), &specs);
            }
        }
    }
}

#[test]
fn its_first_turn_is_the_next_turn_for_roster_units() {
    let armed: Vec<_> = core().types().filter(|kind| !kind.weapons.is_empty()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let specs = [(); 2].map(|()| {
            let kind = random.choice(&armed).unwrap();
            spec(&format!("{}; hp={}; xp={}", kind.id, random.u32(1..=kind.hp), kind.xp - random.u32(1..4)))
        });
        let first = to_the_death(core(), specs.each_ref(), &setting("turns=1")).finish().unwrap().end;
        assert_close(first.dies, next_turn(core(), specs.each_ref(), &[], &setting("")).finish().unwrap().attack.dies);
    }
}

#[test]
fn the_time_moves_on_each_turn_of_the_cycle() {
    // 8 at dawn, then 10 in the morning and in the afternoon: 28 by turn 3, against 24 without the cycle.
    let fighters =
        [spec("hp=9; damage=8; strikes=1; toHit=100; alignment=lawful; range=melee"), spec("hp=28; range=ranged")];
    let kills = |keys| to_the_death(core(), fighters.each_ref(), &setting(keys)).finish().map(|odds| odds.end.kill);
    assert_eq!([kills("turns=3; cycle=yes"), kills("turns=3")], [Ok(1.0), Ok(0.0)]);
    assert_eq!(kills("light=10; cycle=yes").unwrap_err().field, "cycle");
}

#[test]
fn the_longest_feuds_of_the_roster_are_answered() {
    let hardy =
        ["Great Troll", "Ancient Lich", "Spectre", "Dwarvish Berserker", "Elder Wose", "Dread Bat", "Elvish Shyde"];
    let in_village = |unit| FighterSpec { terrain: vec!["village".into()], ..spec(unit) };
    for (attacker, defender) in hardy.iter().flat_map(|one| hardy.map(|other| (*one, other))) {
        let odds =
            to_the_death(core(), [&in_village(attacker), &in_village(defender)], &setting("turns=50; cycle=yes"));
        assert!(odds.finish().is_ok(), "{attacker} against {defender}");
    }
}
