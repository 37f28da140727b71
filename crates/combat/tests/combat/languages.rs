use crate::{core, setting, spec, spec_in};
use skirmish_combat::spec::{Key, SettingKey};
use skirmish_combat::{Error, Ruleset, Setting, fight};
use skirmish_text::{Language, Named, Problem, Word};

fn with_languages(codes: &[&'static str]) -> Ruleset {
    let read = |&code: &&'static str| {
        let path = format!("{}/../../data/{}", env!("CARGO_MANIFEST_DIR"), Language::file(code));
        Language::read(code, &std::fs::read_to_string(path).unwrap()).unwrap()
    };
    core().with_languages(codes.iter().map(read).collect())
}

#[track_caller]
fn refusal(rules: &Ruleset, key: Key, typed: &str) -> Error {
    key.read(typed, rules).unwrap_err()
}

#[test]
fn translated_names_make_the_same_spec() {
    let rules = with_languages(&["ru", "zh_CN"]);
    for (translated, english) in [
        ("КОПЬЕНОСЕЦ; traits=сильная, выносливый", "Spearman; traits=strong,resilient"),
        (
            "矛兵; traits=坚韧、强壮; terrain=丘陵+浅水",
            "Spearman; traits=resilient,strong; terrain=hills,shallow_water",
        ),
        ("specials=бьет первым drains; range=дальний", "specials=firststrike,drain; range=ranged"),
        ("abilities=лечит +8,стойкий; alignment=混沌", "abilities=heals8,steadfast; alignment=chaotic"),
        ("damageType=огонь; resistance.火焰=20", "damageType=fire; resistance.fire=20"),
        ("movetype=Маг; terrain=Холмы deep water", "movetype=Mage; terrain=hills,deep_water"),
    ] {
        assert_eq!(spec_in(&rules, translated), spec(english));
    }
    assert_eq!(rules.group("Лоялисты，精灵,Маг"), core().group("Loyalists,Elves,Mage"));
    let mut night = Setting::default();
    night.set_in(&rules, SettingKey::Time, "первая стража").unwrap();
    assert_eq!(night, setting("time=first watch"));
}

#[test]
fn weapons_variations_and_advancements_go_by_their_names() {
    let rules = with_languages(&["ru"]);
    let odds = |attacker, defender| {
        let fighters = [spec_in(&rules, attacker), spec_in(&rules, defender)];
        let fought = fight(&rules, fighters.each_ref(), &Setting::default()).finish().unwrap();
        format!("{:?}", [&fought.attacker, &fought.defender])
    };
    let english = odds("Spearman; weapon=2; xp=41; advanceTo=Pikeman", "Walking Corpse; variation=wolf; level=1");
    assert_eq!(
        odds("Spearman; weapon=дротик; xp=41; advanceTo=Пикинёр", "Ходячий труп; variation=Волк; level=1"),
        english
    );
    assert_eq!(
        odds("Spearman; weapon=дальний; xp=41; advanceTo=Пикинер", "Walking Corpse; variation=wolf; level=1"),
        english
    );
}

#[test]
fn a_name_for_two_units_is_refused_with_both() {
    let rules = with_languages(&["ru"]);
    for key in [Key::Unit, Key::Movetype] {
        assert!(refusal(&rules, key, "Лучник").problem.contains("could mean Bowman or Orcish Archer"));
    }
    assert!(matches!(*rules.group("Лучник").unwrap_err().kind, Problem::Ambiguous { .. }));
    assert_eq!(refusal(&rules, Key::Unit, "Копеносец").suggestion.as_deref(), Some("Копьеносец"));
    assert_eq!(refusal(&rules, Key::Traits, "сильный, strnog").suggestion.as_deref(), Some("strong"));
    assert!(core().find_unit("Копьеносец").is_err());
}

#[test]
fn in_every_language_a_name_finds_its_unit_or_says_why_not() {
    for (code, _) in Language::all().filter(|&(code, _)| code != Language::ENGLISH) {
        let rules = with_languages(&[code]);
        let language = &rules.languages()[0];
        assert!(Named::ALL.iter().filter(|&&what| language.forms(what).count() > 0).count() > 10, "{code}");
        for kind in rules.types() {
            assert_eq!(rules.find_unit(&kind.id), Ok(kind));
            let Some(shown) = rules.lang().translated(Named::Unit, kind.name()) else { continue };
            match (rules.find_unit(shown), core().unit_named(shown)) {
                (found, Some(in_english)) => assert_eq!(found, Ok(in_english)),
                (Ok(found), None) => assert_eq!(found.name(), kind.name(), "{code}"),
                (Err(error), None) => assert!(error.problem.contains("could mean"), "{code}: {error}"),
            }
        }
    }
}
