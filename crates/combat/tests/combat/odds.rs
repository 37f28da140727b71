use crate::enumeration::{self as plain, Odds, Unit, assert_fate, map, then};
use crate::{assert_close, core, duel, setting, spec};
use fastrand::Rng;
use skirmish_combat::{FighterSpec, Role, Setting, assault, fight, matchups, next_turn, plan};

/// Seeded cases of `count` units each, with either kind of dice.
fn cases(cases: u64, count: usize) -> impl Iterator<Item = (Vec<Unit>, bool, Setting)> {
    (0..cases).map(move |seed| {
        let (mut random, reduced) = (Rng::with_seed(seed), seed % 3 == 0);
        let units = (0..count).map(|_| Unit::random(&mut random, count == 2)).collect();
        (units, reduced, setting(if reduced { "rng=reduced" } else { "" }))
    })
}

fn specs(units: &[Unit]) -> Vec<FighterSpec> {
    units.iter().map(|unit| spec(&unit.keys())).collect()
}

fn attacked_by(target: Odds<Unit>, attackers: &[Unit], reduced: bool) -> Odds<Unit> {
    attackers.iter().fold(target, |odds, attacker| {
        then(odds, |target| map(plain::fight(attacker, &target, reduced), |[_, target]| target))
    })
}

fn certain(unit: &Unit) -> Odds<Unit> {
    Odds::from([(unit.clone(), 1.0)])
}

#[test]
fn a_fight_agrees_with_the_enumeration() {
    for (units, reduced, setting) in cases(2500, 2) {
        let (got, expected) = (
            fight(core(), [&spec(&units[0].keys()), &spec(&units[1].keys())], &setting).finish().unwrap(),
            plain::fight(&units[0], &units[1], reduced),
        );
        for role in Role::BOTH {
            assert_fate(&got.side(role).fate, &map(expected.clone(), |ends| ends[role].clone()), &(&units, reduced));
        }
    }
}

#[test]
fn an_assault_agrees_with_the_enumeration() {
    for (units, reduced, setting) in cases(400, 4) {
        let (defender, attackers) = units.split_first().unwrap();
        let got = assault(core(), &specs(attackers), &spec(&defender.keys()), &setting).finish().unwrap();
        assert_fate(&got.defender, &attacked_by(certain(defender), attackers, reduced), &units);
        let before_last = attacked_by(certain(defender), &attackers[..2], reduced);
        let last = then(before_last, |target| map(plain::fight(&attackers[2], &target, reduced), |[me, _]| me));
        assert_fate(&got.attacks[2].fate, &last, &units);
        assert_close(got.attacks.iter().map(|attack| attack.killing_blow).sum(), got.defender.dies);
    }
}

#[test]
fn the_next_turn_agrees_with_the_enumeration() {
    for (units, reduced, setting) in cases(600, 4) {
        let enemies = &units[2..2 + units[0].hp as usize % 3];
        let rested: Vec<Unit> = enemies.iter().cloned().map(Unit::begin_turn).collect();
        let their_turn = |now: Odds<[Unit; 2]>| {
            let replied = then(now, |[mut me, defender]| {
                me.slowed = false;
                attacked_by(certain(&me), &[defender.begin_turn()], reduced)
            });
            attacked_by(replied, &rested, reduced)
        };
        let got = next_turn(core(), [&spec(&units[0].keys()), &spec(&units[1].keys())], &specs(enemies), &setting)
            .finish()
            .unwrap();
        assert_fate(&got.attack, &their_turn(plain::fight(&units[0], &units[1], reduced)), &units);
        assert_fate(&got.hold, &their_turn(Odds::from([([units[0].clone(), units[1].clone()], 1.0)])), &units);
    }
}

#[test]
fn the_next_turn_can_fall_in_the_next_time_of_day() {
    // At dusk the Grunt needs all of 9×2 for 18 HP; at night 11×2 is enough for 22.
    let risk = |keys| {
        next_turn(core(), [&spec("Bowman; hp=22"), &spec("Orcish Grunt")], &[], &setting(keys))
            .finish()
            .unwrap()
            .hold
            .dies
    };
    assert_close(risk("time=dusk"), 0.0);
    assert_close(risk("time=dusk; timePasses=true"), 0.36);
}

#[test]
fn regeneration_cures_and_rest_heals_only_a_unit_left_alone() {
    // The swarm's strikes show its HP: 10 strikes at 30 HP, so 3 HP a strike.
    let hits = |keys: &str| {
        let swarm = spec(&format!("maxHp=30; hp=10; damage=1; strikes=10; toHit=100; specials=swarm; {keys}"));
        50.0 - next_turn(core(), [&spec("hp=50"), &swarm], &[], &setting("")).finish().unwrap().hold.mean_hp
    };
    let keys = [
        "name=plain",
        "rested=yes",
        "abilities=self_heal",
        "abilities=regenerates",
        "poisoned=yes",
        "poisoned=yes; abilities=regenerates",
        "poisoned=yes; healer=cures",
    ];
    assert_eq!(keys.map(hits), [3.0, 4.0, 4.0, 6.0, 0.0, 3.0, 3.0]);
}

fn best_adaptive(defender: &Unit, attackers: &[Unit], reduced: bool) -> f64 {
    let open_with = |index: usize| {
        let mut rest = attackers.to_vec();
        let after = attacked_by(certain(defender), &[rest.remove(index)], reduced);
        after.iter().map(|(defender, chance)| chance * best_adaptive(defender, &rest, reduced)).sum()
    };
    (0..attackers.len()).map(open_with).fold(if defender.hp == 0 { 1.0 } else { 0.0 }, f64::max)
}

#[test]
fn a_plan_is_the_best_of_all_orders_and_the_safest_among_equals() {
    for (units, reduced, setting) in cases(300, 4) {
        let (defender, attackers) = (spec(&units[0].keys()), specs(&units[1..]));
        let score = |order: &[usize]| {
            let ordered: Vec<_> = order.iter().map(|&index| attackers[index].clone()).collect();
            let result = assault(core(), &ordered, &defender, &setting).finish().unwrap();
            (result.defender.dies, result.attacks.iter().map(|attack| attack.fate.dies).sum::<f64>())
        };
        let got = plan(core(), &attackers, &defender, &setting).finish().unwrap();
        let (kill, deaths) = score(&got.steps.iter().map(|step| step.attacker).collect::<Vec<_>>());
        assert_close(got.kill, kill);
        assert_close(got.adaptive_kill, best_adaptive(&units[0], &units[1..], reduced));
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let (other_kill, other_deaths) = score(&order);
            assert!(
                other_kill <= kill + 1e-11 && (other_kill < kill - 1e-13 || other_deaths >= deaths - 1e-11),
                "{units:?}"
            );
        }
    }
}

#[test]
fn a_matchup_counts_the_hp_that_drain_wins_back() {
    let (ghost, grunt) =
        (spec("hp=20; damage=8; strikes=2; toHit=100; specials=drain"), spec("hp=30; damage=3; strikes=1; toHit=50"));
    for keys in ["", "rng=reduced"] {
        let rows = matchups(core(), [&[ghost.clone(), spec("Galleon")], std::slice::from_ref(&grunt)], &setting(keys))
            .finish()
            .unwrap();
        assert_eq!((rows[0][0].dealt, rows[0][0].taken, rows[1][0].weapon), (16.0, 1.5, None));
    }
}

#[test]
fn an_outcome_too_rare_for_a_float_is_still_possible() {
    for keys in ["berserk", "berserk,drain"] {
        let fate = duel(&format!("hp=9; damage=1; strikes=99; toHit=99; specials={keys}"), "hp=5").defender.fate;
        assert!(fate.dies < 1.0 && fate.dies > 0.999 && fate.unscathed > 0.0 && fate.hp.len() == 6, "{fate:?}");
    }
}

#[test]
fn the_puzzle_rounds_the_exact_fraction() {
    let answer = |attacker, defender| duel(attacker, defender).puzzle_answer();
    assert_eq!(
        answer("hp=10; strikes=1; toHit=25; damage=10", "hp=10; strikes=1; toHit=30; damage=10"),
        Some([23, 25])
    );
    assert_eq!(answer("hp=1; strikes=1; toHit=50; damage=1", "hp=1; strikes=1; toHit=1; damage=1"), Some([1, 50]));
    assert_eq!(answer("hp=1; strikes=3; toHit=50; damage=1", "hp=3; strikes=0"), Some([0, 13]));
    assert_eq!(answer("Spearman", "hp=3"), None);
}

#[test]
fn a_chance_a_trace_under_a_half_rounds_down() {
    // The attacker fails to kill 12.5% of the time. Then 99 strikes at 50% all but surely land the 4 hits needed.
    let near = duel("hp=4; strikes=3; toHit=50; damage=1", "hp=1; strikes=99; toHit=50; damage=1");
    assert_eq!(near.puzzle_answer(), Some([12, 88]));
}
