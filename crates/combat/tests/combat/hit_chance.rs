use crate::duel;

#[track_caller]
fn check(attacker: &str, defender: &str, expected: [u32; 2]) {
    let fight = duel(attacker, defender);
    assert_eq!([fight.attacker.to_hit, fight.defender.to_hit], expected);
}

#[test]
fn mixed_ground_gives_the_best_defense_unless_capped() {
    check("Spearman; weapon=1; terrain=hills+forest", "Cavalryman; terrain=hills forest", [70, 50]);
    check("Spearman; weapon=1; terrain=flat shallow water", "Vampire Bat; terrain=flat,village", [50, 60]);
}

#[test]
fn magical_sets_it_and_marksman_raises_it_in_attack() {
    check("hp=9; specials=magical; defense=70", "hp=9; specials=marksman; defense=10", [70, 30]);
    check("hp=9; specials=marksman; defense=10", "hp=9; specials=magical; defense=70", [60, 70]);
    check("hp=9; specials=marksman,magical", "hp=9; defense=10", [90, 60]);
}

#[test]
fn deflect_and_diversion_add_up_and_a_given_chance_beats_all() {
    check("hp=9; specials=magical,deflect; diverted=yes", "hp=9; specials=deflect", [40, 60]);
    check("hp=9; toHit=33; diverted=yes; defense=90", "hp=9; diverted=yes", [33, 0]);
    check("Elvish Champion; weapon=1", "hp=9", [70, 60]);
}
