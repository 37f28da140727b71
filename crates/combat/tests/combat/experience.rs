use crate::{core, duel, setting, spec};
use skirmish_combat::Fighter;

/// The attacker's HP after a sure kill of a harmless unit.
#[track_caller]
fn hp_after_kill(attacker: &str, victim: &str) -> f64 {
    duel(&format!("{attacker}; toHit=100"), &format!("hp=1; {victim}")).attacker.fate.mean_hp
}

#[test]
fn traits_apply_in_order() {
    let profile = |keys, setting_keys| {
        let unit = Fighter::new(&spec(keys), core(), &setting(setting_keys)).unwrap();
        (unit.profile().max_hp, unit.profile().max_xp)
    };
    assert_eq!(profile("Elvish Archer; traits=quick,resilient", ""), (33, Some(44)));
    assert_eq!(profile("Elvish Archer; traits=resilient,quick", ""), (32, Some(44)));
    assert_eq!(profile("Spearman; traits=intelligent", "xpModifier=70"), (36, Some(23)));
}

#[test]
fn a_new_type_keeps_the_traits_and_drops_the_overrides() {
    assert_eq!(hp_after_kill("Spearman; xp=40; hp=3; maxHp=500", "level=1"), 55.0);
    assert_eq!(hp_after_kill("Spearman; xp=40; traits=resilient; advanceTo=javelineer", "level=1"), 54.0);
    assert_eq!(hp_after_kill("Walking Corpse; variation=bat; xp=23", "level=1"), 24.0);
}

#[test]
fn surplus_xp_advances_again() {
    // 160 XP pass the Spearman's 42 and the Swordsman's 66, but not the Royal Guard's 150.
    assert_eq!(hp_after_kill("Spearman", "level=20"), 74.0);
}

#[test]
fn an_amla_adds_three_hp_and_a_fifth_to_the_xp() {
    assert_eq!(hp_after_kill("Royal Guard; hp=1; maxXp=10", "level=2"), 77.0);
    assert_eq!(hp_after_kill("Royal Guard; hp=1; maxXp=10; xp=6", "level=2"), 80.0);
}

#[test]
fn feeding_needs_a_living_victim_and_outlasts_advancing() {
    assert_eq!(hp_after_kill("Necrophage; hp=20", "level=1"), 21.0);
    assert_eq!(hp_after_kill("Necrophage; hp=20", "traits=undead"), 20.0);
    assert_eq!(hp_after_kill("Necrophage; xp=60", "level=1"), 66.0);
}

#[test]
fn only_a_level_lifts_petrification() {
    let petrified = |defender| duel("hp=99; strikes=1; toHit=100; specials=petrify", defender).defender.fate.petrified;
    assert_eq!(["Spearman; xp=41", "Royal Guard; xp=149"].map(petrified), [0.0, 1.0]);
}
