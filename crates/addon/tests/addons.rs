use skirmish_addon::{Addon, Contents, Library, Problem, Stage};
use skirmish_archive::Problem as Packing;
use skirmish_combat::rules::Campaign;
use skirmish_combat::{Fighter, FighterSpec, Setting};
use skirmish_import::{OpenedSave, Save};
use skirmish_rules::Note;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

const FORD: &str = include_str!("../../../tests/saves/ford.cfg");
const MARSH: [(&str, &str); 5] = [
    ("_main.cfg", include_str!("../../../tests/addons/Marsh_Folk/_main.cfg")),
    ("_info.cfg", include_str!("../../../tests/addons/Marsh_Folk/_info.cfg")),
    ("macros/weapons.cfg", include_str!("../../../tests/addons/Marsh_Folk/macros/weapons.cfg")),
    ("units/_initial.cfg", include_str!("../../../tests/addons/Marsh_Folk/units/_initial.cfg")),
    ("units/folk.cfg", include_str!("../../../tests/addons/Marsh_Folk/units/folk.cfg")),
];

fn marsh_in(folder: &str, edit: impl Fn(&str) -> String) -> Addon {
    Addon::from_files(MARSH.map(|(path, text)| (format!("{folder}{path}"), edit(text)))).unwrap()
}

fn marsh() -> Addon {
    marsh_in("Marsh_Folk/", str::to_owned)
}

fn with_main(text: &str) -> Addon {
    Addon::from_files([("Own/_main.cfg", text)]).unwrap()
}

fn read(addon: &Addon) -> Contents {
    Library::new(skirmish_data::core_catalog(), [addon]).contents(addon, &mut |_| {}).unwrap()
}

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn ids(contents: &Contents) -> Vec<String> {
    texts(contents.units.iter().map(|unit| unit.game_type().unwrap()))
}

fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn unzip(bytes: &[u8]) -> Result<Addon, Problem> {
    Addon::from_file(Cursor::new(bytes), &mut |_| {})
}

/// The ford, played in the marsh era with a wader for the spearman.
fn open(addons: &[&Addon], keys: &str) -> OpenedSave {
    let needs =
        "[multiplayer][addon]\nid=Marsh_Folk\nversion=1.2.0\n[content]\nid=marsh_era\n[/content][/addon][/multiplayer]";
    let text = format!("campaign_type=multiplayer\n{keys}\n{needs}\n{}", FORD.replace("Spearman", "Marsh Wader"));
    Library::new(skirmish_data::core_catalog(), addons.iter().copied())
        .open(Save::read(text.as_bytes()).unwrap(), None, &mut |_| {})
        .unwrap()
}

#[test]
fn an_era_becomes_a_layer_over_the_core() {
    let (addon, contents) = (marsh(), read(&marsh()));
    assert_eq!((addon.id(), addon.name(), addon.version()), ("Marsh_Folk", "The Marsh Folk", "1.2"));
    assert_eq!(
        (ids(&contents), texts(&contents.notes)),
        (texts(["Marsh Wader", "Marsh Warden", "Marsh Wisp"]), vec![])
    );
    let rules = skirmish_data::core_rules().with(contents.layer);
    let profile = |id: &str, terrain: &str| {
        let spec = FighterSpec { terrain: vec![terrain.into()], ..FighterSpec::of(id) };
        Fighter::new(&spec, &rules, &Setting::default()).unwrap()
    };
    let warden = profile("Warden", "bog");
    let weapons: Vec<_> =
        warden.unit.weapons.iter().map(|own| (&*own.damage_type, own.damage, own.specials.len())).collect();
    assert_eq!((warden.unit.max_hp, warden.defense, weapons), (48, 60, vec![("pierce", 9, 0), ("acid", 4, 1)]));
    assert!(warden.unit.abilities[0] == *skirmish_data::core_rules().ability(&"leadership".into()).unwrap());
    let acid =
        ["Marsh Wader", "Heavy Infantryman", "Wose"].map(|id| profile(id, "flat").unit.resistance(&"acid".into()));
    assert_eq!(acid, [-20, -50, 50]);
    assert_eq!(rules.variations(&"Marsh Wader".into())[0].hp, 24);
    assert_eq!(
        (&*rules.races.iter().find(|race| &*race.id == "marshling").unwrap().name, &*rules.ranges[2]),
        ("Marshlings", "eerie")
    );
}

#[test]
fn factions_join_the_cores_and_replace_none() {
    let rules = skirmish_data::core_rules().with(read(&marsh()).layer);
    let names =
        texts(rules.factions.iter().skip(skirmish_data::core_rules().factions.len()).map(|faction| &faction.name));
    assert_eq!(names, ["Marsh Folk", "Undead (Marsh Era)"]);
    let era = rules.eras.last().unwrap();
    assert_eq!(texts(era.factions.iter().map(|faction| &faction.name)), ["Loyalists", "Marsh Folk", "Undead"]);
    assert_eq!(rules.group("marsh era").unwrap().len(), 8 + 2 + 1);
}

#[test]
fn a_script_is_noted_on_its_unit_alone() {
    let contents = read(&marsh());
    let notes: Vec<_> = contents.units.iter().map(|piece| Vec::from_iter(piece.notes.clone())).collect();
    assert_eq!(notes, [vec![], vec![], vec![Note::Scripted("mire".into()), Note::Event("attacker hits".into())]]);
}

#[test]
fn the_folder_may_be_renamed_missing_or_from_windows() {
    for folder in ["", "marsh-main/", "downloads\\Marsh_Folk-1.2\\"] {
        assert_eq!(marsh_in(folder, |text| format!("\u{feff}{}", text.replace('\n', "\r\n"))), marsh(), "{folder}");
    }
}

#[test]
fn a_zip_and_the_stored_form_hold_the_same() {
    let extras = [("__MACOSX/_main.cfg", &b"{x}"[..]), ("images/a.png", &[0; 99])];
    let mut packed = zip(MARSH.map(|(path, text)| (path, text.as_bytes())).into_iter().chain(extras));
    let addon = unzip(&packed).unwrap();
    assert_eq!(ids(&read(&addon)), ids(&read(&marsh())));
    let mut stored = addon.to_stored();
    assert_eq!(Addon::from_stored(&stored).as_ref(), Ok(&addon));
    assert_eq!(Addon::from_stored(&stored[..stored.len() - 9]), Err(Problem::DamagedStore));
    stored[15] = 3;
    assert_eq!(Addon::from_stored(&stored), Err(Problem::StoredVersion(3)));

    // A picture is never inflated, so damage to it goes unseen.
    let picture = packed.windows(5).position(|name| name == b"a.png").unwrap();
    packed[picture + 6] ^= 0xff;
    assert_eq!(unzip(&packed), Ok(addon));
    packed[60] ^= 0xff;
    assert_eq!(unzip(&packed), Err(Packing::DamagedFile("_main.cfg".into()).into()));
    assert_eq!(unzip(&packed[..500]), Err(Packing::Damaged.into()));
}

#[test]
fn what_is_no_addon_is_refused() {
    assert_eq!(unzip(FORD.as_bytes()), Err(Problem::NotAnAddon));
    assert_eq!(unzip(&zip([("a.png", &b"x"[..])])), Err(Problem::NoMarkup));
    assert_eq!(Addon::from_text("hitpoints=3"), Err(Problem::NoUnitType));
    assert_eq!(
        Addon::from_files([("big.cfg", vec![b' '; (100 << 20) + 1])]),
        Err(Problem::TooMuchText("big.cfg".into()))
    );
    let looping = with_main("#define ECHO\n{ECHO}\n#enddef\n{ECHO}");
    let problem = Library::new(skirmish_data::core_catalog(), []).contents(&looping, &mut |_| {}).err().unwrap();
    assert_eq!(problem.to_string(), "Own/_main.cfg:2: “ECHO” leads back to itself, in a loop of macros or includes.");
}

#[test]
fn what_is_missing_is_noted_on_the_unit_and_its_heirs() {
    let contents = read(&marsh_in("", |text| text.replace("{WEAPON_SPECIAL_POISON}", "{WEAPON_SPECIAL_VENOM}")));
    let note = "Marsh_Folk/units/folk.cfg:15: The macro “WEAPON_SPECIAL_VENOM” is missing.";
    assert_eq!(texts(&contents.notes), [note]);
    let noted: Vec<_> = contents.units.iter().map(|piece| texts(&piece.notes).contains(&note.into())).collect();
    assert_eq!(noted, [true, true, false]);
    assert_eq!(texts(contents.layer.notes_on(&["Marsh Wader".into()])), [note]);
}

#[test]
fn a_broken_unit_takes_no_other_with_it() {
    let kind = |id: &str, more: &str| format!("[unit_type]\nid={id}\n{more}\n[/unit_type]\n");
    let files = [
        ("_main.cfg", "[units]\n{./gone}\n{./units}\n[/units]".to_owned()),
        ("units/a.cfg", kind("A", "name=\"open")),
        ("units/b.cfg", kind("B", "[base_unit]\nid=B\n[/base_unit]") + &kind("C", "movement_type=hover")),
        ("units/c.cfg", kind("D", "") + &kind("D", "level=2") + &kind("Spearman", "")),
    ];
    let contents = read(&Addon::from_files(files).unwrap());
    let noted: Vec<_> =
        contents.units.iter().map(|piece| (&**piece.game_type().unwrap(), !piece.notes.is_empty())).collect();
    assert_eq!(noted, [("A", true), ("B", true), ("C", true), ("D", false)]);
    let expected = [
        "Add-on/_main.cfg:2: The file “./gone” is missing.",
        "Add-on/units/a.cfg:1: “[unit_type]” is never closed.",
        "Add-on/units/a.cfg:3: “\"” is never closed.",
        "Add-on/units/b.cfg:1: The [base_unit]s of “B” run in a loop, or are over 20 deep.",
        "Add-on/units/b.cfg:7: The [movetype] “hover” is not defined.",
        "Add-on/units/c.cfg:5: The [unit_type] “D” is defined again; the first counts.",
        "Add-on/units/c.cfg:9: The game has its own [unit_type] “Spearman”, and keeps that.",
    ];
    assert_eq!(texts(&contents.notes), expected);
}

#[test]
fn a_pasted_type_may_replace_the_cores() {
    let addon =
        Addon::from_text("[unit_type]\n[trait]\nid=odd\n[/trait]\nid=\"Mage\"\nhitpoints=9\n[/unit_type]").unwrap();
    assert_eq!(
        (addon.name(), skirmish_data::core_rules().with(read(&addon).layer).unit_named("Mage").unwrap().hp),
        ("Mage", 9)
    );
}

#[test]
fn campaigns_are_read_under_their_defines() {
    let campaign = "#ifndef MULTIPLAYER\n[campaign]\ndefine=TALE\nextra_defines=MORE\n\
        [difficulty]\ndefine=HARD\n[/difficulty][/campaign]\n#endif";
    let units = "#ifdef TALE\n#ifdef MORE\n[+units][unit_type]\nid=Hero\n\
        {QUANTITY hitpoints 1 2 3}\n[/unit_type][/units]\n#endif\n#endif";
    let contents = read(&with_main(&format!("{campaign}\n{units}")));
    assert_eq!((contents.units[0].max_hp, contents.notes), (3, vec![]));
}

#[test]
fn units_that_are_left_for_others_to_include_are_found() {
    let files = [
        ("_main.cfg", ""),
        ("a/unit.cfg", "[unit_type]\nid=A\nhitpoints={HP}\n[/unit_type]"),
        ("z.cfg", "#define HP\n7#enddef"),
    ];
    let contents = read(&Addon::from_files(files).unwrap());
    assert_eq!((contents.units[0].max_hp, contents.notes.len()), (7, 1));
}

#[test]
fn other_addons_and_mainline_campaigns_can_be_included() {
    let own = with_main(
        "{~add-ons/Marsh_Folk/macros}{campaigns/Under_the_Burning_Suns/utils/abilities.cfg}[units]
        {campaigns/Under_the_Burning_Suns/units/monsters/Dust_Devil.cfg}
        [+unit_type]\nhitpoints=99\n{MARSH_ATTACK jab blade 1 1 SPECIALS={WEAPON_SPECIAL_SHOCK}}\n[/unit_type][/units]",
    );
    assert_eq!(
        texts(read(&own).notes)[0],
        "Own/_main.cfg:1: The file “campaigns/Under_the_Burning_Suns/utils/abilities.cfg” is missing."
    );
    let marsh = marsh();
    let mut library = Library::new(skirmish_data::core_catalog(), [&own, &marsh]);
    let campaign = Campaign::find("Under the Burning Suns").unwrap();
    assert_eq!(library.wanted_campaigns(), [campaign]);
    library.add_campaign(campaign, include_str!("../../../data/campaigns/Under_the_Burning_Suns.json")).unwrap();
    let [devil] = &library.contents(&own, &mut |_| {}).unwrap().units[..] else { panic!() };
    let last = devil.weapons.last().unwrap();
    assert_eq!((&**devil.game_type().unwrap(), devil.max_hp, devil.level), ("Dust Devil", 99, 1));
    assert_eq!((&*last.id, &**last.specials[0].game_id()), ("jab", "shock"));
}

#[test]
fn a_pasted_unit_uses_the_bases_and_movetypes_of_the_library() {
    let pasted = Addon::from_text(
        "[unit_type]\nid=Big Wader\nhitpoints=50\n[base_unit]\nid=Marsh Wader\n[/base_unit]\n[/unit_type]
        [unit_type]\nid=Bog Boy\nmovement_type=wading\n[/unit_type]",
    )
    .unwrap();
    assert_eq!(read(&pasted).notes.len(), 2);
    let marsh = marsh();
    let contents = Library::new(skirmish_data::core_catalog(), [&marsh]).contents(&pasted, &mut |_| {}).unwrap();
    assert_eq!((texts(&contents.notes), ids(&contents)), (vec![], texts(["Big Wader", "Bog Boy"])));
    let of_marsh = read(&marsh);
    let wader = of_marsh.units.iter().find(|unit| &**unit.game_type().unwrap() == "Marsh Wader").unwrap();
    let [big, boy] = &contents.units[..] else { panic!() };
    assert_eq!((big.max_hp, big.weapons.len(), &big.advances_to), (50, wader.weapons.len(), &wader.advances_to));
    assert_eq!(boy.movetype.costs, wader.movetype.costs);
    assert!(contents.layer.units.iter().any(|kind| kind.id == wader.advances_to[0] && kind.is_hidden));
    assert!(pasted.may_depend_on(&marsh, &of_marsh.names) && !marsh.may_depend_on(&pasted, &contents.names));
}

#[test]
fn each_gender_and_variation_has_its_sprite() {
    let addon = Addon::from_text(
        "[unit_type]\nid=Eel\nimage=eel.png\n[attack]\nname=bite\nrange=melee\nicon=jaw.png\n[/attack]
        [female]\nimage=she.png\n[/female][variation]\nvariation_id=old\nimage=old.png~GS()\n[/variation][/unit_type]
        [unit_type]\nid=Elver\n[base_unit]\nid=Eel\n[/base_unit][/unit_type]
        [unit_type]\nid=Pikeboy\n[base_unit]\nid=Spearman\n[/base_unit][/unit_type]",
    );
    let art = read(&addon.unwrap()).art;
    let sprites = Vec::from_iter(art["Eel"].sprites.iter().map(|(form, path)| format!("{form}={path}")));
    assert_eq!(sprites, ["=eel.png", "/female=she.png", "old=old.png~GS()"]);
    assert_eq!((&art["Eel"].icons["bite/melee"][..], &art["Elver"]), ("jaw.png", &art["Eel"]));
    assert_eq!((art["Pikeboy"].sprites.len(), art["Pikeboy"].base.as_deref()), (0, Some("Spearman")));
}

#[test]
fn progress_runs_through_the_stages() {
    let mut seen = Vec::new();
    let packed = zip(MARSH.map(|(path, text)| (path, text.as_bytes())));
    let addon = Addon::from_file(Cursor::new(packed), &mut |progress| seen.push(progress)).unwrap();
    Library::new(skirmish_data::core_catalog(), []).contents(&addon, &mut |progress| seen.push(progress)).unwrap();
    assert!(seen.iter().all(|progress| progress.done <= progress.total));
    seen.dedup_by_key(|progress| progress.stage);
    assert_eq!(Vec::from_iter(seen.iter().map(|one| one.stage)), [Stage::Unpacking, Stage::Expanding, Stage::Listing]);
}

#[test]
fn a_save_is_read_under_its_own_defines() {
    let wader = |game: OpenedSave| (game.view.units()[0].max_hp, texts(&game.view.units()[0].notes), game.notes.len());
    assert_eq!(wader(open(&[&marsh()], "difficulty=HARD")), (32, vec![], 0));
    // Known only by its era.
    let renamed = marsh_in("Other/", |text| text.replace("~add-ons/Marsh_Folk", "."));
    let looping = with_main("{./_main.cfg}");
    assert_eq!(wader(open(&[&looping, &renamed], "difficulty=EASY")), (28, vec![], 0));
}

#[test]
fn a_save_says_which_addon_or_version_it_lacks() {
    assert_eq!(Vec::from_iter(open(&[], "").notes), [Note::Addon("Marsh_Folk".into())]);
    let game = open(&[&marsh_in("", |text| text.replace("1.2", "1.3"))], "difficulty=NORMAL");
    let note = "The save was played with “The Marsh Folk” 1.2.0, and the figures are those of 1.3.";
    assert_eq!(texts(&game.notes), [note]);
}
