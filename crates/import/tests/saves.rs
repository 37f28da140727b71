use skirmish_combat::rules::Campaign;
use skirmish_combat::{Fighter, FighterSpec, Setting};
use skirmish_game::{Attack, Hex, Problem};
use skirmish_import::{Kind, OpenedSave, Save};
use skirmish_rules::Note;
use std::io::Write;

const FORD: &str = include_str!("../../../tests/saves/ford.cfg");

fn open(text: &str) -> OpenedSave {
    Save::read(text.as_bytes()).unwrap().open(skirmish_data::core_catalog()).unwrap()
}

/// The spearman with an item that has this effect.
fn with_effect(effect: &str) -> OpenedSave {
    open(&FORD.replace("[/trait]", &format!("[/trait][object][effect]\n{effect}\n[/effect][/object]")))
}

fn with_special(special: &str) -> OpenedSave {
    with_effect(&format!("apply_to=attack\n[set_specials]{special}[/set_specials]"))
}

fn spear_via(game: &OpenedSave, x: i32, y: i32) -> Option<Attack> {
    game.view.attacks().unwrap().into_iter().find(|one| one.via == Hex { x, y } && one.sides[0].weapon == Some(0))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn an_attack_counts_traits_light_ground_and_leadership() {
    let game = open(FORD);
    assert_eq!((game.kind, game.view.turn(), game.recall[0].type_id()), (Kind::Turn, 3, "Mage"));
    let [alone, led] = [2, 1].map(|y| spear_via(&game, 2, y).unwrap().sides[0]);
    assert_eq!((alone.damage, alone.strikes, alone.to_hit, led.damage), (10, 3, 50, 12));
    let dies = [2, 1].map(|y| spear_via(&game, 2, y).unwrap().sides[1].dies);
    assert_eq!(dies, [Some(0.125), Some(0.5)]);
}

#[test]
fn zones_of_control_stop_all_but_skirmishers() {
    let passes = |game: OpenedSave| game.view.reach(0).hexes.contains(&Hex { x: 4, y: 1 });
    assert!(!passes(open(FORD)));
    assert!(passes(with_effect("apply_to=new_ability\n[abilities][skirmisher]\nid=x\n[/skirmisher][/abilities]")));
}

#[test]
fn hiding_fog_and_shroud_keep_their_secrets() {
    let count = |text: &str| open(text).view.units().len();
    assert_eq!((count(FORD), count(&FORD.replace("x,y=5,1", "x,y=5,2"))), (3, 4));
    assert_eq!(count(&FORD.replace("team_name=north", "fog=yes")), 2);
    let board = open(&FORD.replace("team_name=north", "shroud=yes\nshroud_data=\"|0000|0110\"")).view;
    assert_eq!([1, 3].map(|x| board.ground(Hex { x, y: 2 }).is_some()), [true, false]);
}

#[test]
fn conditions_are_tested_on_the_map() {
    let game = with_special(
        "[damage]\nvalue=\"(level * 16)\"\n[filter_self][filter_location]\ny=2\n\
         [/filter_location][/filter_self][/damage]",
    );
    assert_eq!([2, 1].map(|y| spear_via(&game, 2, y).unwrap().sides[0].damage), [20, 12]);
    assert!(
        spear_via(&with_special("[disable][filter_opponent]\nrace=orc\n[/filter_opponent][/disable]"), 2, 2).is_none()
    );
    let against =
        |line| with_special(&format!("[disable][filter_opponent]\ntype_adv_tree={line}\n[/filter_opponent][/disable]"));
    assert_eq!(["Orcish Grunt", "Orcish Warrior"].map(|line| spear_via(&against(line), 2, 2).is_some()), [false, true]);
    let unanswered = with_special("[disable]\napply_to=opponent\n[/disable]");
    assert_eq!(spear_via(&unanswered, 2, 2).unwrap().sides[1].weapon, None);
}

#[test]
fn what_cannot_be_modelled_is_noted() {
    let notes = |game: OpenedSave| Vec::from_iter((*spear_via(&game, 2, 2).unwrap().notes).clone());
    assert_eq!(notes(open(FORD)), []);
    assert_eq!(notes(with_effect("apply_to=glow")), [Note::UnknownEffect("glow".into())]);
    assert_eq!(notes(open(&FORD.replace("Orcish Grunt", "Gnome"))).first(), Some(&Note::UnknownType("Gnome".into())));
    let older = open(&FORD.replace("1.18.5", "1.16.9"));
    assert_eq!(Vec::from_iter(older.notes.clone()), [Note::Version("1.16.9".into())]);
    assert_eq!(notes(older), []);
    let scripted = with_special("[damage]\nid=x\nadd=1\n[filter_self]\nlua_function=f\n[/filter_self][/damage]");
    assert_eq!(notes(scripted), [Note::Unsupported { rule: "x".into(), part: "lua_function".into() }]);
}

#[test]
fn a_fight_has_the_same_odds_in_the_calculator() {
    let game = with_special(
        "[drains][filter_opponent][filter_weapon]\ntype=blade\n[/filter_weapon][/filter_opponent][/drains]",
    );
    let attacks = game.view.attacks().unwrap();
    assert!(attacks.len() >= 4);
    for Attack { from, via, target, sides, .. } in attacks {
        let mut fighters = game.view.fight([from, via, target], sides[0].weapon, skirmish_data::core_rules()).unwrap();
        fighters.layer = serde_json::from_value(fighters.layer.to_json()).unwrap();
        let fight = fighters.fight(skirmish_data::core_rules()).unwrap().finish().unwrap();
        for (full, brief) in [fight.attacker, fight.defender].iter().zip(sides) {
            assert_eq!((full.weapon, full.damage, full.to_hit), (brief.weapon, brief.damage, brief.to_hit));
            assert!((full.fate.dies - brief.dies.unwrap()).abs() < 1e-12);
        }
    }
}

#[test]
fn damage_taken_below_zero_deals_one_as_in_the_game() {
    let damage =
        |less| spear_via(&with_special(&format!("[damage]\nsub={less}\n[/damage]")), 2, 2).unwrap().sides[0].damage;
    assert_eq!([8, 9].map(damage), [0, 1]);
}

#[test]
fn luck_is_exact() {
    let luck = open(FORD).record.scenario[&1].luck();
    assert_eq!((luck.strikes, luck.hits, luck.expected_hits, luck.at_most, luck.at_least), (4, 4, 2.0, 1.0, 0.0625));
}

#[test]
fn any_packing_and_line_end_opens() {
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packer.write_all(FORD.replace('\n', "\r\n").as_bytes()).unwrap();
    let game = Save::read(&gzip(&packer.finish().unwrap())).unwrap().open(skirmish_data::core_catalog()).unwrap();
    assert_eq!(game.view.units().len(), 3);
}

#[test]
fn bad_files_say_what_they_are() {
    let problem =
        |bytes: &[u8]| Save::read(bytes).and_then(|save| save.open(skirmish_data::core_catalog())).err().unwrap();
    assert_eq!(problem(b" \n"), Problem::Empty);
    assert_eq!(problem(b"[era][/era]"), Problem::NotASave);
    assert_eq!(problem(&gzip(FORD.as_bytes())[..100]), skirmish_archive::Problem::Damaged.into());
    assert_eq!(problem(&gzip(&[b' '; 1 << 20]).repeat(65)), Problem::TooLarge);
    assert_eq!(problem(FORD.replace("Gg^Fp,", "").as_bytes()), Problem::BadMap);
    let crowd = FORD.replace("team_name=south", &"[unit][/unit]".repeat(5000));
    assert_eq!(problem(crowd.as_bytes()), Problem::TooManyUnits);
}

#[test]
fn only_what_is_read_of_a_save_is_kept_and_that_is_limited() {
    let padding = "[a][/a]".repeat(skirmish_wml::MAX_ITEMS);
    assert_eq!(open(&FORD.replace("turn_at=3", &format!("[variables]{padding}[/variables]"))).view.units().len(), 3);
    for padding in [padding, format!("x={}", "1,".repeat(skirmish_wml::MAX_ITEMS))] {
        let forged = Save::read(FORD.replace("type=Mage", &padding).as_bytes()).err().unwrap();
        assert!(matches!(forged, Problem::Markup(error) if error.fault == skirmish_wml::Fault::TooMany));
    }
}

#[test]
fn no_number_in_a_save_causes_a_panic() {
    let (mut dice, mut opened) = (fastrand::Rng::with_seed(1), 0);
    let keys = "level max_hitpoints hitpoints experience max_experience moves max_moves times increase_damage \
        increase_attacks increase_parry lawful_bonus current_time experience_modifier liminal_bonus";
    let (keys, values): (Vec<_>, _) =
        (keys.split(' ').collect(), ["0", "-1", "99999999999", "-99999999999", "9999", "900%"]);
    for _ in 0..200 {
        let mut lines: Vec<String> = FORD.lines().map(str::to_owned).collect();
        for _ in 0..30 {
            lines.insert(
                dice.usize(24..lines.len()),
                format!("{}={}", dice.choice(&keys).unwrap(), dice.choice(values).unwrap()),
            );
        }
        let game = open(&lines.join("\n"));
        opened += usize::from(!game.view.attacks().unwrap().is_empty());
    }
    assert!(opened > 50);
}

#[test]
fn every_campaign_is_a_layer_and_a_catalog() {
    assert!(Campaign::all().len() >= 18);
    for campaign in Campaign::all() {
        let file =
            std::fs::read_to_string(format!("{}/../../data/{}", env!("CARGO_MANIFEST_DIR"), campaign.file())).unwrap();
        let rules = skirmish_data::core_rules().with(serde_json::from_str(&file).unwrap());
        for kind in rules.types() {
            Fighter::new(&FighterSpec::of(kind.id.clone()), &rules, &Setting::default()).unwrap();
        }
        assert!(skirmish_data::core_catalog().clone().with_campaign(&file, "HARD").is_ok());
    }
}

#[test]
fn world_conquests_lua_is_noted_where_it_changes_numbers() {
    let notes = |effect: &str| Vec::from_iter(with_effect(&format!("apply_to={effect}")).view.notes(0));
    assert_eq!(notes("wc2_min_resistance"), [Note::UnknownEffect("wc2_min_resistance".into())]);
    assert_eq!(notes("wc2_overlay"), []);
}
