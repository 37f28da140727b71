use crate::{core, duel_in};
use skirmish_combat::{Line, Role};

/// Works out a fight's numbers, and checks that the working ends at the same figures.
#[track_caller]
fn check(attacker: &str, defender: &str, setting: &str, expected: [u32; 2]) {
    let fight = duel_in(attacker, defender, setting);
    assert_eq!([fight.attacker.damage, fight.defender.damage], expected);
    assert_eq!(Role::BOTH.map(|role| fight.working(role).damage.last().map_or(0, |line| line.total as u32)), expected);
}

#[test]
fn halves_round_toward_the_base() {
    check("hp=9; damage=7; alignment=lawful", "hp=9; damage=6; alignment=lawful", "light=25", [9, 7]);
    check("hp=9; damage=6; alignment=chaotic", "hp=9; damage=7; slowed=yes", "light=25", [5, 4]);
    check("hp=9; damage=7; alignment=lawful; slowed=yes", "hp=9", "light=25", [4, 0]);
    check("hp=9; damage=2", "hp=9; resistance.blade=100", "", [1, 0]);
}

#[test]
fn charge_doubles_both_but_only_in_attack() {
    check("Horseman", "Spearman", "time=morning", [22, 21]);
    check("Spearman; weapon=1", "Horseman", "", [8, 9]);
}

#[test]
fn backstab_needs_a_flanker_and_the_attack() {
    check("Thief; flanking=yes", "Thief; flanking=yes", "", [10, 5]);
    check("Thief", "Thief", "", [5, 5]);
}

#[test]
fn absorb_rounds_down_before_the_bonuses() {
    check("hp=9; damage=8; alignment=lawful", "hp=9; specials=absorb40", "light=25", [5, 0]);
}

#[test]
fn leadership_adds_to_the_time_of_day() {
    check(
        "hp=9; damage=7; alignment=lawful; leaderLevel=2",
        "hp=9; damage=8; leaderLevel=1; resistance.blade=20",
        "light=25",
        [8, 8],
    );
}

#[test]
fn steadfast_doubles_a_defenders_resistance_up_to_half() {
    let guard = |resistance| format!("hp=9; damage=100; abilities=steadfast; resistance.blade={resistance}");
    check(&guard(20), &guard(20), "", [60, 80]);
    check(&guard(0), &guard(30), "", [50, 100]);
    check(&guard(-20), &guard(60), "", [40, 120]);
}

#[test]
fn light_follows_alignment_fearlessness_and_illumination() {
    check(
        "hp=9; damage=100; alignment=liminal",
        "hp=9; damage=100; alignment=lawful; traits=fearless",
        "time=deep underground",
        [95, 100],
    );
    check(
        "hp=9; damage=100; alignment=lawful; illuminated=yes",
        "hp=9; damage=100; alignment=chaotic",
        "time=midnight",
        [100, 125],
    );
    check(
        "hp=9; damage=100; alignment=lawful",
        "hp=9; damage=100; alignment=chaotic; abilities=illuminates",
        "",
        [125, 75],
    );
}

#[test]
fn the_working_ends_at_the_figures_for_every_unit() {
    for kind in core().types().filter(|kind| !kind.weapons.is_empty()) {
        let unit =
            format!("{}; traits=strong; leaderLevel=3; flanking=yes; diverted=yes; slowed={}", kind.id, kind.cost % 2);
        for fight in [duel_in(&unit, "Naga High Guard", "time=midnight"), duel_in("Horseman", &unit, "time=morning")] {
            for role in Role::BOTH {
                let total = |lines: &[Line]| lines.last().map_or(0.0, |line| line.total);
                let (side, working) = (fight.side(role), fight.working(role));
                assert_eq!(
                    [total(&working.damage), total(&working.to_hit)],
                    [side.damage, side.to_hit].map(f64::from),
                    "{unit}"
                );
            }
        }
    }
}
