//! Markup that asks about the game's own files, or names its rules as Wesnoth 1.19 does.

use skirmish_addon::{Addon, Contents, Library};
use skirmish_import::Save;
use skirmish_rules::Rule;
use std::sync::Arc;

const FORD: &str = include_str!("../../../tests/saves/ford.cfg");
const LISTING: &str = "[units]
[unit_type]\nid=Witch\nhitpoints=30\nmovement_type=smallfoot\nabilities_list=heals_8, skirmisher
    [abilities]{ABILITY_AMBUSH}[/abilities]
    [attack]\nname=spark\nrange=melee\ntype=fire\ndamage=6\nnumber=3\nspecials_list=magical,heavy\n[/attack]
    [female]\nabilities_list=steadfast\n[/female]
    [variation]\nvariation_id=old\ninherit=yes\n[attack]\nspecials_list=slow\n[/attack][/variation]
[/unit_type]
[unit_type]\nid=Crone\nabilities_list=cures\n[base_unit]\nid=Witch\n[/base_unit][/unit_type]
[unit_type]\nid=Hag\nabilities_list=flying_broom,regenerates_4\n[/unit_type]
[weapon_specials][damage]\nid=next_heavy\nunique_id=heavy\nmultiply=2\n[/damage][/weapon_specials]
[/units]";

fn with_main(text: &str) -> Addon {
    Addon::from_files([("Own/_main.cfg", text), ("Own/images/a.png", "")]).unwrap()
}

fn read(addon: &Addon) -> Contents {
    Library::new(skirmish_data::core_catalog(), [addon]).contents(addon, &mut |_| {}).unwrap()
}

fn ids(powers: &[Arc<Rule>]) -> String {
    powers.iter().map(|power| &**power.game_id()).collect::<Vec<_>>().join(" ")
}

#[test]
fn ifhave_knows_the_games_own_files() {
    let branch = |directive: &str, path: &str| {
        let text = format!("[unit_type]\nid=A\n{directive} {path}\nlevel=1\n#else\nlevel=2\n#endif\n[/unit_type]");
        let contents = read(&with_main(&text));
        (contents.units[0].level == 1, contents.units[0].notes.len())
    };
    for (path, exists) in [
        ("campaigns/World_Conquest", true),
        ("campaigns/Liberty/", true),
        ("campaigns/Liberty/_main.cfg", true),
        ("campaigns", true),
        ("core/units/humans/Loyalist_Spearman.cfg", true),
        ("core/images/units/human-loyalists/spearman.png", true),
        ("game_config.cfg", true),
        ("~add-ons/Own/images", true),
        ("./images/a.png", true),
        ("campaigns/An_Orcish_Incursion", false),
        ("core/units/humans/Nobody.cfg", false),
        ("lua/nothing.lua", false),
        ("~add-ons/Other", false),
    ] {
        assert_eq!([branch("#ifhave", path), branch("#ifnhave", path)], [(exists, 0), (!exists, 0)], "{path}");
    }
    assert_eq!(branch("#ifhave", "core/music/battle.ogg"), (false, 1));
}

#[test]
fn listed_rules_come_from_the_registries_and_a_list_replaces_the_inherited_one() {
    let contents = read(&with_main(LISTING));
    let [crone, hag, witch] = &contents.units[..] else { panic!() };
    assert_eq!(
        [&witch.abilities, &witch.weapons[0].specials, &crone.abilities, &crone.weapons[0].specials]
            .map(|own| ids(own)),
        ["ambush healing skirmisher", "magical next_heavy", "ambush curing", "magical next_heavy"]
    );
    let note = "Own/_main.cfg:32: “flying_broom” in abilities_list is not a known rule, and is left out.";
    assert_eq!(contents.notes.iter().map(ToString::to_string).collect::<Vec<_>>(), [note]);
    assert_eq!((&ids(&hag.abilities)[..], &hag.notes.first().unwrap().to_string()[..]), ("regenerates", note));
    assert!(witch.notes.is_empty());
    let rules = skirmish_data::core_rules().with(contents.layer);
    assert_eq!(rules.unit_named("Witch").unwrap().weapons[0].specials.len(), 2);
}

#[test]
fn a_saves_genders_and_variations_have_their_own_lists() {
    let addon = with_main(LISTING);
    let witch = |keys: &str| {
        let save = Save::read(FORD.replace("type=Spearman", &format!("type=Witch\n{keys}")).as_bytes()).unwrap();
        let game = Library::new(skirmish_data::core_catalog(), [&addon]).open(save, None, &mut |_| {}).unwrap();
        let witch = &game.view.units()[0];
        format!("{}; {}", ids(&witch.abilities), ids(&witch.weapons[0].specials))
    };
    assert_eq!(witch("gender=female"), "ambush steadfast; magical next_heavy");
    assert_eq!(witch("variation=old"), "ambush healing skirmisher; slow");
    assert_eq!(witch("gender=female\nvariation=old"), "ambush steadfast; slow");
}

#[test]
fn the_cores_registry_has_the_cores_rules() {
    let abilities = "heals_4,heals_8,cures,regenerates,regenerates_4,illuminates,leadership,teleport";
    let macros = "HEALS EXTRA_HEAL UNPOISON REGENERATES SELF_HEAL ILLUMINATES LEADERSHIP TELEPORT".split(' ');
    let calls: String = macros.map(|name| format!("{{ABILITY_{name}}}")).collect();
    let written = |keys: &str| {
        let contents = read(&with_main(&format!("[unit_type]\nid=A\n{keys}\n[/unit_type]")));
        contents.units[0].abilities.clone()
    };
    assert_eq!(written(&format!("abilities_list={abilities}")), written(&format!("[abilities]{calls}[/abilities]")));
}

#[test]
fn an_item_in_a_save_may_list_its_rules() {
    let effect = "apply_to=attack\n[set_specials]\nspecials_list=magical,odd\n[/set_specials]";
    let text = FORD.replace("[modifications]", &format!("[modifications][object][effect]\n{effect}[/effect][/object]"));
    let game = Library::new(skirmish_data::core_catalog(), [])
        .open(Save::read(text.as_bytes()).unwrap(), None, &mut |_| {})
        .unwrap();
    let spearman = &game.view.units()[0];
    assert_eq!(ids(&spearman.weapons[0].specials), "magical");
    let note = "“odd” in specials_list is not a known rule, and is left out.";
    assert_eq!(spearman.notes.iter().map(ToString::to_string).collect::<Vec<_>>(), [note]);
}
