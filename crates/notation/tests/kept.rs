use skirmish_combat::spec::WeaponEdit;
use skirmish_combat::{Fighter, FighterSpec, Ruleset, Setting, fight};
use skirmish_notation::kept::{Kept, merge, read, write};

fn keep(name: &str, spec: &FighterSpec, rules: &Ruleset) -> Kept {
    Kept::new(name, &Fighter::new(spec, rules, &Setting::default()).unwrap(), rules, skirmish_data::core_rules())
        .unwrap()
}

#[test]
fn a_kept_unit_fights_as_it_did_without_its_campaign() {
    let layer = serde_json::from_str(include_str!("../../../data/campaigns/Under_the_Burning_Suns.json")).unwrap();
    let (home, troll) = (skirmish_data::core_rules().with(layer), FighterSpec::of("Troll"));
    let spec = FighterSpec { max_hp: Some(50), traits: vec!["strong".into()], ..FighterSpec::of("Quenoth Fighter") };
    let hurt = FighterSpec { hp: Some(3), slowed: true, ..spec.clone() };
    let kept = read(&write(&[keep("A & \"B\"", &hurt, &home)]), skirmish_data::core_rules()).unwrap().remove(0);
    let odds = |spec, rules| {
        fight(rules, [spec, &troll], &Setting::default()).finish().map(|own| [own.attacker, own.defender])
    };
    assert_eq!((&kept.name[..], odds(&kept.spec, &kept.rules)), ("A & \"B\"", odds(&spec, &home)));
}

#[test]
fn the_first_format_is_read() {
    let file = r#"{"format": "skirmish-units", "version": 1,
        "units": ["attacker=Mage&attacker-name=Ann&attacker-max-hp=40"]}"#;
    let mut units = read(file, skirmish_data::core_rules()).unwrap();
    assert_eq!((&units[0].name[..], units[0].spec.max_hp), ("Ann", Some(40)));
    merge(&mut units, vec![keep("ann", &FighterSpec::of("Troll"), skirmish_data::core_rules())]).unwrap();
    assert_eq!(units.iter().map(|own| own.spec.unit.as_deref()).collect::<Vec<_>>(), [Some("Troll")]);
}

#[test]
fn a_bad_file_names_its_field() {
    let field = |file: &str| read(file, skirmish_data::core_rules()).unwrap_err().field;
    assert_eq!(field("[]"), "file");
    assert_eq!(field(r#"{"format": "skirmish-units", "version": 2, "units": []}"#), "version");
    assert_eq!(
        field(r#"{"format": "skirmish-units", "version": 1, "units": ["attacker=Mag&attacker-name=A"]}"#),
        "units.1.attacker"
    );
}

#[test]
fn a_change_to_the_first_of_several_weapons_is_kept() {
    let edits = vec![WeaponEdit { strikes: Some(4), ..WeaponEdit::default() }];
    let kept = keep("Ann", &FighterSpec { edits, ..FighterSpec::of("Spearman") }, skirmish_data::core_rules());
    assert_eq!(kept.spec.edits[0].strikes, Some(4));
}
