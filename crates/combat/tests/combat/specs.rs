use crate::{core, duel, setting, spec};
use skirmish_combat::spec::{Key, Stat};
use skirmish_combat::{Fighter, FighterSpec, Role, Setting, fight, matchups, sweep, to_the_death};

#[test]
fn a_typed_number_out_of_range_is_refused_by_name() {
    let field = |attacker: FighterSpec, setting| {
        fight(core(), [&attacker, &spec("Troll")], &setting).finish().unwrap_err().field
    };
    assert_eq!(field(FighterSpec { hp: Some(0), ..spec("Mage") }, Setting::default()), "attacker.hp");
    assert_eq!(
        field(FighterSpec { traits: vec!["tall".into()], ..spec("Mage") }, Setting::default()),
        "attacker.traits"
    );
    assert_eq!(field(spec("Mage"), Setting { light: Some(101), ..Setting::default() }), "light");
}

#[test]
fn every_key_survives_its_own_spelling() {
    for key in Key::all(&core().damage_types, 12) {
        assert_eq!(Key::parse(&key.name().to_uppercase(), core()), Ok(key));
    }
    assert!(Key::parse("weapon13Damage", core()).is_err());
    let full = spec(
        "Thief; traits=quick,strong; resistance.fire=-20; weapon12Parry=5; specials=none; healer=cures; weapon=melee",
    );
    let mut rebuilt = FighterSpec::default();
    full.changes().iter().for_each(|change| rebuilt.set(&change.key(), &change.text(), core()).unwrap());
    assert_eq!(rebuilt, full);
}

#[test]
fn a_blank_can_have_twelve_weapons() {
    assert_eq!(duel("hp=9; weapon12Damage=3; weapon12Strikes=1", "hp=9").attacker.weapon, Some(11));
}

#[test]
fn any_unit_made_blank_fights_heals_and_advances_as_before() {
    let (setting, enemy) = (setting("time=dusk; cycle=yes; turns=3; xpModifier=10"), spec("Elvish Druid"));
    for (kind, terrain) in
        core().units.iter().filter(|kind| !kind.weapons.is_empty()).zip(["village", "forest"].iter().cycle())
    {
        let keys =
            format!("{}; variation={}; terrain={terrain}", kind.id, kind.variation.as_deref().unwrap_or_default());
        let unit = spec(&format!("{keys}; traits=strong,intelligent; weapon={}", kind.weapons.len()));
        let blank = Fighter::new(&unit, core(), &setting).unwrap().as_blank();
        let odds = |me| {
            let first = fight(core(), [&enemy, me], &setting).finish().unwrap();
            (first.attacker, first.defender, to_the_death(core(), [me, &enemy], &setting).finish().unwrap())
        };
        assert_eq!((&blank.unit, odds(&blank)), (&None, odds(&unit)), "{keys}");
    }
}

#[test]
fn a_fight_continues_from_any_of_its_endings() {
    let odds = duel("Spearman; hp=9; xp=41; traits=resilient; weapon=1", "Ghoul; hp=20");
    let endings = odds.endings_with(Role::Attacker, 61).finish().unwrap();
    assert_eq!(odds.unit(Role::Attacker).spec_at(endings[0].0[0]), spec("Swordsman; traits=resilient"));
    let poisoned = duel("Spearman; weapon=1", "Ghoul");
    let endings = poisoned.endings_with(Role::Attacker, 32).finish().unwrap();
    assert_eq!(
        poisoned.unit(Role::Attacker).spec_at(endings[0].0[0]),
        spec("Spearman; weapon=1; hp=32; xp=1; poisoned=yes")
    );
}

#[test]
fn a_matchup_loses_what_its_fight_does() {
    for (attacker, defender) in
        [("Spearman", "Ghost"), ("Necrophage; hp=9", "Peasant; hp=9"), ("Mage; hp=5; xp=47", "Thug")]
    {
        let cell =
            matchups(core(), [&[spec(attacker)], &[spec(defender)]], &Setting::default()).finish().unwrap()[0][0];
        let odds = duel(attacker, defender);
        Role::BOTH.iter().for_each(|&role| crate::assert_close(cell.net_loss[role], odds.side(role).net_loss()));
    }
}

#[test]
fn a_sweep_skips_no_value() {
    let fighters = [spec("hp=120; damage=30; strikes=3; toHit=60"), spec("hp=90; damage=41; strikes=3; toHit=60")];
    let points =
        sweep(core(), fighters.each_ref(), &Setting::default(), Role::Attacker, &Stat::Hp).finish().unwrap().points;
    let breaks: Vec<i32> =
        points.windows(2).filter(|pair| pair[0].dies != pair[1].dies).map(|pair| pair[1].value).collect();
    assert_eq!(breaks, [42, 83, 124]);
}
