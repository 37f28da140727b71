use crate::{core, setting, spec, try_spec};
use skirmish_combat::spec::SettingKey;
use skirmish_combat::{Setting, assault, fight};

#[track_caller]
fn refused(attacker: &str, field: &str, suggestion: Option<&str>) {
    let result = try_spec(core(), attacker).map_err(|error| error.within("attacker"));
    let error =
        result.and_then(|attacker| fight(core(), [&attacker, &spec("Troll")], &setting("")).finish()).unwrap_err();
    assert_eq!(
        (&error.field[..], error.suggestion.as_deref()),
        (&format!("attacker.{field}")[..], suggestion),
        "{error}"
    );
}

#[test]
fn names_are_read_however_they_are_spelt() {
    let clean =
        spec("Dark Sorcerer; maxHp=50; terrain=shallow_water; toHit=60; specials=firststrike,drain; weapon2Damage=3");
    assert_eq!(
        spec(
            " dark_SORCERESS; MAX-HP= 50 ; terrain=Shallow\u{a0}Water; to hit=60 %; specials=First Strike drains; \
             weapon2-damage=3"
        ),
        clean
    );
}

#[test]
fn a_misspelt_name_gets_the_nearest_right_one() {
    refused("Elfish Archer", "unit", Some("Elvish Archer"));
    refused("Spearman; traits=strong,resilent", "traits", Some("resilient"));
    refused("Spearman; terrain=shalow water", "terrain", Some("shallow_water"));
    refused("Spearman; weapon=javlin", "weapon", Some("javelin"));
    refused("Spearman; advanceTo=Pikman", "advanceTo", Some("Pikeman"));
    refused("Soulless; variation=batt", "variation", Some("bat"));
    refused("Spearman; resistance.fier=5", "resistance.fier", Some("fire"));
    refused("Spearman; damge=5", "damge", Some("damage"));
}

#[test]
fn keys_that_conflict_are_refused() {
    refused("Spearman; hp=37", "hp", None);
    refused("Spearman; xp=43", "xp", None);
    refused("Spearman; damage=8", "weapon", None);
    refused("Spearman; weapon3Damage=8", "weapon", None);
    refused("Dwarvish Fighter; weapon=melee", "weapon", None);
    refused("Galleon", "weapon", None);
    refused("damage=3", "hp", None);
    refused("Spearman; traits=strong,strong", "traits", None);
    assert_eq!(setting("time=morning").set(SettingKey::Light, "0").unwrap_err().field, "light");
    assert_eq!(Setting::default().set(SettingKey::Version, "1.16").unwrap_err().field, "version");
}

#[test]
fn a_list_names_the_place_of_its_fault() {
    let fault = |attackers: &[_]| assault(core(), attackers, &spec("Troll"), &setting("")).finish().unwrap_err().field;
    assert_eq!(fault(&[spec("Mage"), spec("Mage; hp=99")]), "attackers.2.hp");
    assert_eq!(fault(&vec![spec("Mage"); 13]), "attackers");
}

#[test]
fn a_fight_past_the_work_limit_says_what_to_lower() {
    let giant = spec("hp=9999; damage=3; strikes=99; specials=berserk,drain");
    let error = fight(core(), [&giant, &giant], &setting("")).finish().unwrap_err();
    assert!(error.field == "attacker.strikes" && error.problem.contains("Lower the strikes"), "{error}");
}
