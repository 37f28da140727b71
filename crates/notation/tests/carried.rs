//! Links that name a campaign, or carry their own units.

use skirmish_combat::rules::Layer;
use skirmish_combat::{FighterSpec, Setting, fight};
use skirmish_notation::carried::{extract, pack, unpack};
use skirmish_notation::flat::{Opened, Source, to_link};
use skirmish_notation::state::{LoadedResource, Resource, Resources};
use std::rc::Rc;

fn campaign(id: &str) -> Layer {
    let path = format!("{}/../../data/campaigns/{id}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn supply_units(loaded: &mut Resources, packed: &str) {
    let read = unpack(packed, skirmish_data::core_rules()).map(LoadedResource::from);
    loaded.add(Resource::Units(packed.into()), read.map(Rc::new));
}

#[test]
fn a_carried_unit_fights_as_it_did_at_home() {
    let (core, home) =
        (skirmish_data::core_rules(), skirmish_data::core_rules().with(campaign("Under_the_Burning_Suns")));
    let grunt = FighterSpec { hp: Some(12), ..FighterSpec::of("Orcish Grunt") };
    for kind in home.types().filter(|kind| core.unit(&kind.id).is_none() && !kind.weapons.is_empty()) {
        let packed = pack(&extract(std::slice::from_ref(&kind.id), &home, core));
        let away = core.with(campaign("Eastern_Invasion")).with(unpack(&packed, core).unwrap());
        let spec = FighterSpec {
            hp: Some(9.min(kind.hp as i32)),
            xp: Some(kind.xp as i32 - 1),
            ..FighterSpec::of(kind.id.clone())
        };
        let odds =
            |rules| fight(rules, [&spec, &grunt], &Setting::default()).finish().map(|own| [own.attacker, own.defender]);
        assert_eq!(odds(&away).ok(), odds(&home).ok(), "{}", kind.id);
    }
}

#[test]
fn each_view_keeps_its_own_campaign() {
    let link = "attacker=Konrad&defender=Mage&campaign=Heir-To-The-Throne&view-assault=attacker%3DKonrad";
    let (mut loaded, wanted) =
        (Resources::from(skirmish_data::core_rules()), Resource::Campaign("Heir-To-The-Throne".to_owned()));
    assert_eq!(Opened::from_link(link, Source::Link, &loaded).state.missing(&loaded), std::slice::from_ref(&wanted));
    let title = Some(["Heir_To_The_Throne", "Heir to the Throne"].map(str::to_owned));
    loaded.add(wanted, Ok(Rc::new(LoadedResource { title, layer: campaign("Heir_To_The_Throne"), language: None })));
    let state = Opened::from_link(link, Source::Link, &loaded).state;
    assert_eq!((state.fight.matchup.fighters[0].typos.len(), state.assault.attackers[0].typos.len()), (0, 1));
    assert_eq!(to_link(&state.pairs()), "attacker=Konrad&defender=Mage&campaign=Heir-To-The-Throne");
}

#[test]
fn carried_units_leave_the_link_with_their_last_use() {
    let home = skirmish_data::core_rules().with(campaign("Heir_To_The_Throne"));
    let packed = pack(&extract(&["Konrad".into()], &home, skirmish_data::core_rules()));
    let mut loaded = Resources::from(skirmish_data::core_rules());
    supply_units(&mut loaded, &packed);
    let keys = |unit: &str| {
        let link = to_link(
            &[("attacker", unit), ("defender", "Mage"), ("units", &packed)]
                .map(|(key, value)| (key.into(), value.into())),
        );
        Opened::from_link(&link, Source::Link, &loaded)
            .state
            .pairs()
            .into_iter()
            .map(|(key, _)| key)
            .collect::<Vec<_>>()
    };
    assert_eq!(keys("Konrad"), ["attacker", "defender", "units"]);
    assert_eq!(keys("Spearman"), ["attacker", "defender"]);
}

#[test]
fn damaged_units_are_refused_by_their_key() {
    let huge = serde_json::from_str(r#"{"units": [{"id": "Giant", "hp": 4000000000}]}"#).unwrap();
    let whole = pack(&Layer::default());
    for (packed, words) in
        [(&pack(&huge)[..], "damaged"), (&whole[..4], "damaged"), ("x", "damaged"), ("3-AA", "newer")]
    {
        let mut loaded = Resources::from(skirmish_data::core_rules());
        supply_units(&mut loaded, packed);
        let notices = Opened::from_pairs(vec![("units".into(), packed.into())], Source::Link, &loaded).notices;
        assert!(notices[0].error.field == "units" && notices[0].error.problem.contains(words), "{packed}");
    }
}

fn numbers_in(value: &serde_json::Value, path: String) -> Vec<String> {
    match value {
        serde_json::Value::Number(_) => vec![path],
        serde_json::Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| numbers_in(item, format!("{path}/{index}"))).collect()
        }
        serde_json::Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| numbers_in(item, format!("{path}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_number_in_a_carried_unit_makes_a_fight_panic() {
    let (core, ids) = (skirmish_data::core_rules(), ["Quenoth Sun Sylph".into(), "Quenoth Fighter".into()]);
    let home = core.with(campaign("Under_the_Burning_Suns"));
    let sound = serde_json::to_value(extract(&ids, &home, core)).unwrap();
    let (specs, mut answered) = (ids.map(FighterSpec::of), 0);
    for path in numbers_in(&sound, String::new()) {
        for extreme in [0, 9999, -1_000_000, i32::MAX] {
            let mut forged = sound.clone();
            *forged.pointer_mut(&path).unwrap() = extreme.into();
            let Some(carried) = serde_json::from_value(forged).ok().and_then(|own| unpack(&pack(&own), core).ok())
            else {
                continue;
            };
            answered += usize::from(fight(&core.with(carried), specs.each_ref(), &Setting::default()).finish().is_ok());
        }
    }
    assert!(answered > 100);
}
