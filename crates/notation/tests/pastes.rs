use skirmish_notation::paste::Meaning;
use skirmish_notation::state::{MONSTER_STATS, StatForm};
use skirmish_notation::{json, paste};

#[track_caller]
fn puzzle(text: &str, expected: Result<&str, &str>) {
    assert_eq!(
        json::death_odds(text, skirmish_data::core_rules()).as_deref().map_err(|error| &error.field[..]),
        expected
    );
}

#[track_caller]
fn dictionary(text: &str, expected: Result<&str, &str>) {
    let values = paste::dictionary(text).map(|read| skirmish_hero::Battle::new(&read.stats).unwrap().answer());
    assert_eq!(values.as_deref().map_err(|error| &error.field[..]), expected);
}

#[track_caller]
fn monsters(text: &str, expected: Result<&str, &str>) {
    let show = |form: &StatForm| {
        format!("{}/{}", form.name, MONSTER_STATS.iter().map(|&stat| form.text(stat)).collect::<Vec<_>>().join("/"))
    };
    let read = paste::monsters(text, &[]).value.map(|rows| rows.iter().map(show).collect::<Vec<_>>().join(" + "));
    match (read, expected) {
        (Err(error), Err(part)) => assert!(error.to_string().contains(part), "{error}"),
        (read, expected) => assert_eq!(read.as_deref().ok(), Some(expected.unwrap()), "{read:?}"),
    }
}

#[test]
fn a_puzzle_is_read_as_people_save_it() {
    let answer = Ok("18 50");
    puzzle("rifleman 20 1 50 20 shaman 15 2 60 10", answer);
    puzzle("20 1 50 20\n15 2 60 10", answer);
    puzzle("rifleman;20;1;50 %;20;;\r\n;;;;\r\nshaman;15;2;60 %;10;;", answer);
    puzzle(
        "Fight 3, saved 2026-01-05\n\nName\tDamage\tHP\tTo Hit (%)\tBlows\nrifleman\t20\t20\t50\t1\n\
         shaman\t10\t15\t60\t2",
        answer,
    );
    puzzle("sep=,\n\"Smith, J.\",\"20\",\"1\",\"50\",\"20\"\n\"Unit 2\",15.0,2,60,10", answer);
    puzzle(
        "| name | hp | blows | toHit | damage |\n|---|---|---|---|---|\n| a | 20 | 1 | 50 | 20 |\n\
         | b | 15 | 2 | 60 | 10 |",
        answer,
    );
    puzzle("name hp blows to hit damage\rbig rifleman 20 1 50 % 20\rшаман\u{a0}15\u{a0}2\u{a0}60\u{a0}10", answer);
    puzzle("rifleman&nbsp;,20,1,50,20\nshaman,15,2,60,10", answer);
    puzzle("a\t\t20\t1\t50\t20\nb\t15 2\t60 10", answer);
}

#[test]
fn a_doubtful_puzzle_names_its_fault() {
    puzzle("", Err("attacker"));
    puzzle("a 20 1 50 20 7\nb 15 2 60 10", Err("attacker"));
    puzzle("a 20 1 50\nb 15 2 60 10", Err("attacker.damage"));
    puzzle("a,20,,50,20\nb,15,2,60,10", Err("attacker.strikes"));
    puzzle("a 20 1 50 20\nb 15 2 0.6 10", Err("defender.toHit"));
    puzzle("a 20 1 50 20\nb many 2 60 10", Err("defender.hp"));
    puzzle("a 20 1 50 20\nb 15 2 60 10\nc 1 1 1 1", Err("text"));
    puzzle(&"a 20 1 50 20\n".repeat(6000), Err("text"));
}

#[test]
fn a_dictionary_is_read_in_any_syntax() {
    let answer = Ok("Victory in 4 rounds");
    let json = r#"{"pHP": 12, "pATT": 10, "pDEF": 10, "pPOT": 0, "mHP": 20, "mATT": 6, "mDEF": 14}"#;
    dictionary(json, answer);
    dictionary(&format!("battle({}) ➞ \"Victory in 9 rounds\"", json.replace(", ", ",\r\n  ")), answer);
    dictionary(&json.replace('"', "’").replace(':', " =>").replace('}', ",}").to_uppercase(), answer);
    dictionary("My hero 2\np_hp = 12\npATT = 10 # strong\npDEF=10; pPOT=0\nmHP\t20\nmATT: 6\nm DEF 14", answer);
    dictionary("Battle\nmHP;mATT;mDEF;pHP;pATT;pDEF;pPOT\n20;6;14;12;10;10;0", answer);
    dictionary("12 10 10 0 20 6 14", answer);
    dictionary(&json.replace("12", "12.5"), Err("pHP"));
    dictionary(&json.replace("12", "\"lots\""), Err("pHP"));
    dictionary(&json.replace("pPOT", "pPOTS"), Err("pPOTS"));
    dictionary(&json.replace("pPOT", "pHP"), Err("pHP"));
    dictionary(&json.repeat(2), Err("text"));
}

#[test]
fn a_monster_table_is_read_by_its_header() {
    let both = Ok("Cave rat/20/6/8 + Ogre/1200/7/9");
    monsters("Cave rat 20 6 8\nOgre 1,200 7 9", both);
    monsters("Level 3 (2026)\n\nDEF,Monster,Gold,HP,Attack\n8,Cave rat,5,20,6\n,,,,\n9,Ogre,50,\"1,200\",7", both);
    monsters("name,hp,att,def\n\"Cave\nrat\",2.0E+01,6,8", Ok("Cave rat/20/6/8"));
    monsters("name hp att def\nRat 20\nOgre 45 7 9", Err("Line 2, att: This value is missing"));
    monsters("Name,DEF,Power,HP\nRat,8,6,20", Err("no column for ATT. Not recognised: “Power”"));
    monsters("The HP and attack of each monster in the cave\nRat 20 6 8", Ok("Rat/20/6/8"));
    monsters("20\t6\t8", Ok("/20/6/8"));
    monsters("name,hp,att,def\nOgre,1,200,7,9", Err("Line 2: There are more values than columns"));
    monsters("name,hp,att,def\nOgre,1.200,7,9", Err("thousands or a fraction"));
    monsters("Rat 20 6 8\nOgre 45", Err("Line 2, ATT: This value is missing"));
    monsters("Orc 2 20 6 8", Err("put the name in quotes"));
    monsters("Rat,20,6,8\nTotal,20,6,8", Err("looks like a total"));
}

#[test]
fn a_header_in_other_words_is_never_read_by_position() {
    let rat = Ok("Rat/20/6/14");
    monsters("Name,Armor,Damage,HP\nRat,14,6,20", rat);
    monsters("Name Defense Attack Power HP\nRat 14 6 20", rat);
    monsters("Имя;Защита;Атака;Здоровье\nRat;14;6;20", rat);
    monsters(
        "Nimi,Puolustus,Hyökkäys,Elämä\nRat,14,6,20",
        Err("no column for HP. Not recognised: “Nimi”, “Puolustus”"),
    );
    monsters("Nimi Puolustus Hyökkäys Elämä\nRat 14 6 20", Err("no column for HP"));
    puzzle("Unit,Life,Damage,Swings,Accuracy\nrifleman,20,20,1,50\nshaman,15,10,2,60", Ok("18 50"));
    puzzle("Unit,Vim,Oomph,Goes,Aim\nrifleman,20,20,1,50\nshaman,15,10,2,60", Err("attacker.hp"));
}

#[test]
fn a_sheet_on_its_side_is_turned() {
    monsters("Name,Rat,Ogre,Imp\nHP,20,45,9\nDEF,8,9,1\nATT,6,7,2", Ok("Rat/20/6/8 + Ogre/45/7/9 + Imp/9/2/1"));
    monsters("\tRat\tOgre\nHP\t20\t45\nATT\t6\t7\nDEF\t8\t9", Ok("Rat/20/6/8 + Ogre/45/7/9"));
    monsters("Name,Rat\nHP,20\nATT,6\nDEF,8", Ok("Rat/20/6/8"));
    puzzle("name,rifleman,shaman\nhp,20,15\nblows,1,2\ntoHit,50,60\ndamage,20,10", Ok("18 50"));
    puzzle("name,big rifleman,shaman\nhp,20,15\nblows,1,2\nto hit,50,60\ndamage,20,10", Ok("18 50"));
    puzzle("name\ta\tb\nhp\t20\t15\nblows\t1\t2\nto hit\t50\t60\ndamage\t20\t10", Ok("18 50"));
}

#[test]
fn no_row_vanishes_or_shifts() {
    monsters("Rat,20,6,8\nDragon,,,", Err("Line 2, HP: This value is missing"));
    monsters("Rat,20,6,8\nDragon,?,?,?", Err("Line 2, HP: Must be a whole number"));
    monsters("Rat,TBD,TBD,TBD\nOgre,45,7,9", Err("Line 1, HP: Must be a whole number"));
    monsters("Rat 20 6 8\nImp TBD TBD TBD", Err("Line 2, HP: Must be a whole number"));
    monsters("Rat 20 6 8\nOgre 30/8/12", Ok("Rat/20/6/8 + Ogre/30/8/12"));
    monsters("Name,HP,ATT,DEF,Notes\nDragon,1,200,60,40,", Err("“1,200” could be one number or two"));
    monsters("Rat\t20\t\t8\t5", Err("Line 1, ATT: This value is missing"));
    monsters("Name\tHP\tATT\tDEF\nRat\t20\t\t8\t5", Err("Line 2, ATT: This value is missing"));
    monsters("Rat,20,6,8\nTotal:,20,6,8", Err("looks like a total"));
    monsters("Rat 20 6 8\nGrand Total 20 6 8", Err("looks like a total"));
    assert!(!paste::is_dictionary("Patt 20 6 8"));
}

#[test]
fn the_reading_of_a_paste_is_told_and_can_be_overruled() {
    let pasted = "My cave\nNimi,Puolustus,Hyökkäys,Elämä\nRat,14,6,20\nSource: me";
    let guessed = paste::monsters(pasted, &[]).layout;
    assert_eq!((guessed.columns[1].clone(), guessed.skipped), (("Puolustus".to_owned(), Meaning::Unused), vec![1, 4]));
    let chosen = [Meaning::Name, Meaning::Number(2), Meaning::Number(1), Meaning::Number(0)];
    assert_eq!(paste::monsters(pasted, &chosen).value, paste::monsters("Rat 20 6 14", &[]).value);
}
