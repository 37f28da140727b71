use crate::{core, duel, spec_in};
use skirmish_combat::{Fight, Line, Role, Setting, fight};

fn told(lines: &[Line]) -> Vec<String> {
    lines.iter().map(|line| format!("{} {} {}", line.reason, line.effect, line.total)).collect()
}

/// A fight under the core rules with these on top.
#[track_caller]
fn with_layer(layer: &str, attacker: &str, defender: &str) -> Fight {
    let rules = core().with(serde_json::from_str(layer).unwrap());
    fight(&rules, [&spec_in(&rules, attacker), &spec_in(&rules, defender)], &Setting::default()).finish().unwrap()
}

#[test]
fn arcane_deals_whichever_type_is_resisted_less() {
    let blade = "hp=9; damage=10; strikes=1; toHit=100; specials=arcane";
    let on_skeleton = duel(blade, "Skeleton");
    assert_eq!(
        told(&on_skeleton.working(Role::Attacker).damage),
        ["Weapon  10", "Weakness to arcane (by arcane) +20% 12"]
    );
    assert_eq!(on_skeleton.defender.fate.hp, [(22, 1.0)]);
    assert_eq!(on_skeleton.replay(1).finish().unwrap().strikes[0].dealt, Some(12));
    assert_eq!(duel(blade, "Spearman").attacker.damage, 10);
}

#[test]
fn a_new_special_is_one_entry_of_data() {
    let layer = r#"{"specials": [{"name": "smite", "changes": "damage", "operations": [["add", {"number": 4}]],
        "fighters": [["opponent", {"is": {"race": ["undead"]}}]]}]}"#;
    let smiter = "hp=9; damage=6; strikes=1; damageType=impact; specials=smite";
    let odds = with_layer(layer, smiter, "Skeleton");
    assert_eq!(told(&odds.working(Role::Attacker).damage), ["Weapon  6", "Smite +4 10", "Weakness to impact +20% 12"]);
    assert_eq!(with_layer(layer, smiter, "Spearman").attacker.damage, 6);
}

#[test]
fn drain_takes_any_share_and_healing_on_a_hit_never_kills() {
    let layer = r#"{"specials": [{"name": "feast", "changes": "drains", "operations": [["set", {"number": 100}]]},
        {"name": "recoil", "changes": "heal_on_hit", "operations": [["add", {"number": -7}]]}]}"#;
    let hp_after = |special| {
        let keys = format!("hp=10; maxHp=40; damage=8; strikes=2; toHit=100; specials={special}");
        with_layer(layer, &keys, "hp=99").attacker.fate.mean_hp
    };
    assert_eq!(["drain", "feast", "recoil", "feast recoil"].map(hp_after), [18.0, 26.0, 1.0, 12.0]);
}

#[test]
fn a_ruleset_has_any_damage_types_and_ranges() {
    let layer = r#"{"damage_types": ["shock"], "ranges": ["siege"]}"#;
    let odds = with_layer(layer, "hp=9; damage=10; damageType=shock; range=siege", "Spearman; resistance.shock=30");
    assert_eq!((odds.attacker.damage, odds.defender.weapon), (7, None));
}

#[test]
fn values_come_before_sums_and_factors_and_an_id_counts_once() {
    let layer = r#"{"specials": [
        {"name": "half", "changes": "damage", "operations": [["divide", {"number": 2}]]},
        {"name": "two", "id": "more", "changes": "damage", "operations": [["add", {"number": 2}]]},
        {"name": "five", "id": "more", "changes": "damage", "operations": [["add", {"number": 5}]]},
        {"name": "ten", "changes": "damage", "operations": [["set", {"number": 10}]]}]}"#;
    let odds = with_layer(layer, "hp=9; damage=3; specials=half two five ten", "hp=9");
    assert_eq!(
        told(&odds.working(Role::Attacker).damage),
        ["Weapon  3", "Ten +7 10", "Five +5 15", "Half, rounded down ÷2 7"]
    );
}

#[test]
fn an_ability_can_reach_the_opponent() {
    let layer = r#"{"abilities": [{"name": "dread", "changes": "leadership", "operations": [["set", {"number": -20}]],
        "affects": {"spares_owner": true, "enemies": true,
            "neighbours": [{"directions": [0, 1, 2, 3, 4, 5], "filter": {"all": []}}]}}]}"#;
    let odds = with_layer(layer, "hp=9; damage=10; abilities=dread", "hp=9; damage=10");
    assert_eq!([odds.attacker.damage, odds.defender.damage], [10, 8]);
}

#[test]
fn accuracy_meets_the_parry_of_the_weapon_in_use() {
    let to_hit = |attacker, defender| duel(attacker, defender).attacker.to_hit;
    assert_eq!(to_hit("hp=9; accuracy=15", "hp=9; parry=5"), 70);
    assert_eq!(to_hit("hp=9; accuracy=15", "hp=9; range=ranged; parry=5"), 75);
    assert_eq!(to_hit("hp=9; accuracy=50", "hp=9; parry=20"), 90);
    assert_eq!(to_hit("hp=9; specials=magical", "hp=9; parry=20"), 70);
}

#[test]
fn leadership_in_percent_takes_the_leaders_place() {
    let damage = |keys| duel(&format!("hp=9; damage=20; {keys}"), "hp=9").attacker.damage;
    assert_eq!(["leaderLevel=3", "leaderLevel=3; leadership=10", "leadership=-100"].map(damage), [30, 22, 1]);
}

#[test]
fn the_core_data_names_only_what_it_has() {
    for kind in &core().units {
        let spec = skirmish_combat::FighterSpec {
            variation: kind.variation.as_deref().map(str::to_owned),
            ..crate::spec(&kind.id)
        };
        assert!(skirmish_combat::Fighter::new(&spec, core(), &Setting::default()).is_ok(), "{}", kind.id);
        assert!(core().movetype(&kind.movetype).is_some(), "{}", kind.id);
    }
    let spearman = core().find_unit("Spearman").unwrap();
    assert_eq!(
        (spearman.moves, core().movetype_of(spearman).costs[&"forest".into() as &skirmish_combat::rules::Id]),
        (5, 2)
    );
}
