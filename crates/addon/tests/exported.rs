//! Fighters that are exported as `[unit_type]`s, read back here and by the game.

use skirmish_addon::{Addon, Library};
use skirmish_combat::rules::{Rule, Status};
use skirmish_combat::spec::Key;
use skirmish_combat::{Fighter, FighterSpec, Ruleset, Setting};
use skirmish_notation::export::{UnitTypeExport, unit_type};
use skirmish_text::Word;
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Arc;

const EDITED: [&str; 5] = [
    "unit=Spearman; name=Say \"{hi}\" <<#1>>, Zoë; maxHp=41; weapon=2; damage=9; specials=poison,absorb25; parry=5",
    "unit=Ghost; name=Wisp; movetype=Vampire Bat; resistance.fire=-50; abilities=steadfast,heals8,cures; level=3",
    "name=Blank; hp=20; defense=55; damage=7; strikes=2; weapon2Damage=3; weapon2Strikes=4; traits=undead",
    "name=Tree; maxHp=60; movetype=treefolk; alignment=liminal; damage=5; strikes=1; advanceTo=Wose; maxXp=9; cost=20",
    "unit=Walking Corpse; variation=bat; name=Dead bat",
];
const OWN_RULES: &str = "[unit_type]\nid=Odd\nmovement_type=fly\n[trait]\navailability=musthave\n[effect]
    apply_to=status\nadd=unpoisonable\n[/effect][/trait][abilities][resistance]\nid=ward\nadd=20\nmax_value=60
    apply_to=fire\n[filter_base_value]\nless_than=60\n[/filter_base_value][/resistance][/abilities]
    [attack]\nname=x\ntype=fire\nrange=melee\n[specials][damage]\nid=rash\nmultiply=1.5\napply_to=both
    active_on=offense\n[/damage][/specials][/attack][/unit_type]";

fn with(text: &str) -> Ruleset {
    let addon = Addon::from_text(text).unwrap();
    let contents = Library::new(skirmish_data::core_catalog(), []).contents(&addon, &mut |_| {}).unwrap();
    assert_eq!(contents.notes, []);
    skirmish_data::core_rules().with(contents.layer)
}

fn typed(text: &str, rules: &Ruleset) -> FighterSpec {
    let mut spec = FighterSpec::default();
    for (key, value) in text.split("; ").filter_map(|pair| pair.split_once('=')) {
        spec.set(&Key::parse(key, rules).unwrap(), value, rules).unwrap();
    }
    spec
}

/// As `scripts/game/types.lua` prints it.
fn numbers(spec: &FighterSpec, rules: &Ruleset) -> String {
    let on = |terrain: &str| {
        let spec = FighterSpec { terrain: vec![terrain.into()], ..spec.clone() };
        Fighter::new(&spec, rules, &Setting::default()).unwrap()
    };
    let ids = |rules: &[Arc<Rule>]| {
        let mut ids: Vec<_> = rules.iter().map(|rule| rule.game_id().to_string()).collect();
        ids.sort();
        ids.join("+")
    };
    let own = on("flat").unit;
    let name = spec.name.as_deref().or(own.kind.as_ref().map(|kind| kind.name())).unwrap();
    let (alignment, is_immune) = (own.alignment.id(), own.has(&Status::Unpoisonable));
    let mut parts =
        vec![format!("{name}|{}|{alignment}|{}|{is_immune}|{}", own.level, own.max_hp, ids(&own.abilities))];
    let terrains = ["flat", "forest", "hills", "mountains", "village", "castle", "shallow_water", "swamp_water"];
    parts.extend(terrains.map(|terrain| on(terrain).defense.to_string()));
    parts.extend(skirmish_data::core_rules().damage_types.iter().map(|kind| own.resistance(kind).to_string()));
    parts.extend(own.weapons.iter().map(|arm| {
        let blows = format!("{}x{}", arm.damage, arm.strikes);
        format!("{} {} {blows} {} {}", arm.range, arm.damage_type, arm.parry, ids(&arm.specials))
    }));
    parts.join("|")
}

/// Each core type and some edited fighters, with the numbers that they should have, and all their markup.
fn exports() -> (Vec<(UnitTypeExport, String)>, String) {
    let rules = with(OWN_RULES);
    let specs =
        rules.types().map(|kind| FighterSpec::of(kind.id.clone())).chain(EDITED.map(|text| typed(text, &rules)));
    let mut exports: Vec<_> = specs
        .map(|spec| (unit_type(&spec, &rules, skirmish_data::core_rules()).unwrap(), numbers(&spec, &rules)))
        .collect();
    // Some types share a name.
    exports.sort_by_key(|(export, _)| export.id.clone());
    exports.dedup_by_key(|(export, _)| export.id.clone());
    let text = exports.iter().map(|(export, _)| &export.text[..]).collect();
    (exports, text)
}

#[test]
fn an_export_reads_back_as_the_same_fighter() {
    let (exports, text) = exports();
    let rules = with(&text);
    for (export, expected) in exports {
        assert_eq!(numbers(&FighterSpec::of(&export.id[..]), &rules), expected, "{}", export.text);
    }
    let own = with(OWN_RULES);
    for (name, list, known) in [("ward", &rules.abilities, &own.abilities), ("rash", &rules.specials, &own.specials)] {
        let [read, written] = [list, known].map(|list| list.iter().find(|rule| &*rule.name == name).unwrap());
        assert_eq!(read, written);
    }
}

#[test]
fn what_is_left_out_or_made_up_is_said() {
    let export = |text| {
        unit_type(&typed(text, skirmish_data::core_rules()), skirmish_data::core_rules(), skirmish_data::core_rules())
            .unwrap()
    };
    let spearman = export("unit=Spearman; traits=strong; hp=5");
    assert!(spearman.text.starts_with("# The trait “strong”") && spearman.text.contains("hitpoints=36"));
    assert_eq!((&spearman.id[..], spearman.notes.len(), export("hp=9").notes.len()), ("Custom Spearman", 1, 4));
}

#[test]
#[ignore = "needs the game"]
fn the_game_loads_an_export_as_the_same_fighter() {
    let (exports, text) = exports();
    let mut command = Command::new("node");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/game/types.mjs"));
    command.args(exports.iter().map(|(export, _)| &export.id)).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = command.spawn().unwrap();
    game.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let lines = String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(lines.lines().count(), exports.len());
    lines.lines().zip(&exports).for_each(|(line, (_, expected))| assert_eq!(line, expected));
    println!("{} types", exports.len());
}
