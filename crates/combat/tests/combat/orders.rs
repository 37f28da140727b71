use crate::{assert_close, core, setting, spec};
use skirmish_combat::spec::WeaponChoice;
use skirmish_combat::{FighterSpec, Setting, advise, assault, next_turn, plan};

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The best kill chance of every order, with each attacker on each of its first two weapons or the game's choice.
fn brute_force(attackers: &[FighterSpec], defender: &FighterSpec) -> f64 {
    let kill = |order: [usize; 3], weapons: u32| {
        let armed = [0, 1, 2].map(|place| {
            let weapon =
                (weapons / 3_u32.pow(place) % 3).checked_sub(1).map(|index| WeaponChoice::Index(index as usize));
            FighterSpec { weapon, ..attackers[order[place as usize]].clone() }
        });
        assault(core(), &armed, defender, &Setting::default()).finish().map_or(0.0, |odds| odds.defender.dies)
    };
    ORDERS.iter().flat_map(|&order| (0..27).map(move |weapons| kill(order, weapons))).fold(0.0, f64::max)
}

fn set_ups() -> impl Iterator<Item = (Vec<FighterSpec>, FighterSpec)> {
    let units =
        ["Dwarvish Thunderer", "Bowman", "Elvish Archer", "Mage", "Orcish Assassin", "Orcish Grunt", "Elvish Shaman"];
    (0..25).map(move |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut unit = || random.choice(units).unwrap();
        let (attackers, defender) = (vec![spec(unit()), spec(unit()), spec(unit())], unit());
        (attackers, spec(&format!("{defender}; hp={}; terrain=hills", 10 + seed % 13)))
    })
}

#[test]
fn no_order_beats_the_advice() {
    let trio = vec![spec("Dwarvish Thunderer"), spec("Bowman"), spec("Elvish Archer")];
    let mut adapted = 0;
    for (attackers, defender) in set_ups().chain([(trio, spec("Troll; hp=14; terrain=hills"))]) {
        let advice = advise(core(), &attackers, &defender, &Setting::default()).finish().unwrap();
        assert_close(advice.kill, brute_force(&attackers, &defender));
        let follow = |step: &skirmish_combat::Step| FighterSpec {
            weapon: step.weapon.map(WeaponChoice::Index),
            ..attackers[step.attacker].clone()
        };
        let followed: Vec<_> = advice.steps.iter().map(follow).collect();
        assert_close(
            assault(core(), &followed, &defender, &Setting::default()).finish().unwrap().defender.dies,
            advice.kill,
        );
        adapted += usize::from(advice.kill > advice.plan.kill + 1e-9);
    }
    assert!(adapted > 0);
}

#[test]
fn the_enemies_worst_order_is_the_best_of_all() {
    for (enemies, me) in set_ups() {
        let risk = |keys| next_turn(core(), [&me, &enemies[0]], &enemies[1..], &setting(keys)).finish().unwrap();
        let (listed, worst) = (risk("enemyOrder=listed"), risk("enemyOrder=worst"));
        assert_close(worst.hold.dies, brute_force(&enemies, &me));
        assert!(worst.attack.dies >= listed.attack.dies - 1e-12);
        assert_close(worst.attack.hp.iter().map(|(_, chance)| chance).sum(), 1.0);
    }
}

#[test]
fn the_worst_order_takes_six_enemies_and_no_more() {
    let enemies = ["Lich", "Elvish Sylph", "Dwarvish Lord", "Orcish Assassin", "Elvish Druid", "Thug"].map(spec);
    let turn = |count| {
        next_turn(core(), [&spec("Fire Dragon"), &spec("Great Troll")], &enemies[..count], &setting("enemyOrder=worst"))
            .finish()
    };
    assert!(turn(5).unwrap().hold.dies > 0.5);
    assert_eq!(turn(6).unwrap_err().field, "enemies");
}

#[test]
fn an_egg_hatches_as_its_turn_starts() {
    let turn = next_turn(core(), [&spec("Spearman; hp=5"), &spec("Giant Ant Egg")], &[], &Setting::default())
        .finish()
        .unwrap();
    assert_close(turn.hold.dies, 0.84);
    assert_close(turn.attack.dies, 0.84);
}

#[test]
fn campaign_heroes_are_answered() {
    let hero = |damage, specials| spec(&format!("hp=200; damage={damage}; strikes=12; specials={specials}"));
    assert!(next_turn(core(), [&hero(7, "berserk"), &hero(8, "slow")], &[], &Setting::default()).finish().is_ok());
    let attackers = [hero(7, "berserk"), hero(9, "slow"), hero(11, "none")];
    assert!(plan(core(), &attackers, &hero(8, "drain"), &Setting::default()).finish().unwrap().kill > 0.5);
}
