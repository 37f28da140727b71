use skirmish_notation::flat::{Opened, Owner, Params, Reader};

const CLEAN: &str = "attacker=Elvish+Archer&attacker-traits=strong,quick&defender-max-hp=40&time=dusk";

#[track_caller]
fn reads_clean(link: &str) {
    let opened = Opened::from_link(link);
    assert_eq!((opened.params.to_link(), opened.notices), (CLEAN.to_owned(), vec![]));
}

#[track_caller]
fn notice(link: &str) -> (String, Option<String>) {
    let mut opened = Opened::from_link(&format!("attacker=Mage&{link}"));
    assert_eq!((opened.params.get("attacker"), opened.notices.len()), (Some("Mage"), 1));
    let error = opened.notices.remove(0);
    (error.field, error.suggestion)
}

#[test]
fn a_link_survives_a_chat_or_a_wiki() {
    for end in [".", ").", "]", ">", "\",", "&", "&attacker-hp="] {
        reads_clean(&format!("{CLEAN}{end}"));
    }
    reads_clean(&CLEAN.replace('&', "&amp;"));
    reads_clean(&CLEAN.replace('+', "%20").replace(',', "%2C"));
    reads_clean(&CLEAN.replace('+', "%2520").replace(',', "%252C"));
    reads_clean(&CLEAN.replace('=', "%3D").replace('&', "%26").replace('+', "%2B"));
    reads_clean("#Attacker_Unit=Elvish Archer&attacker1Traits=strong,quick&defender.maxHp=40&TIME=dusk");
}

#[test]
fn a_damaged_link_opens_what_it_can_and_names_the_rest() {
    assert_eq!(notice("defendr=Troll"), ("defendr".into(), Some("defender".into())));
    assert_eq!(notice("attacker2-hpp=3"), ("attacker2-hpp".into(), Some("attacker2-hp".into())));
    assert_eq!(notice("view=heor"), ("view".into(), Some("hero".into())));
    assert_eq!(notice("hide=form,chrat"), ("hide".into(), Some("chart".into())));
    assert_eq!(notice("defender-terr"), ("defender-terr".into(), None));
    assert_eq!(notice("time=dawn&time=dusk"), ("time".into(), None));
    assert_eq!(notice("attacker-name=%C3"), ("attacker-name".into(), None));
    assert_eq!(Opened::from_link(&"a".repeat(70_000)).notices[0].field, "link");
}

#[test]
fn gaps_in_a_list_close() {
    assert_eq!(
        Params::from_link("attacker=Mage&attacker5=Thug&attacker5-hp=3").to_link(),
        "attacker=Mage&attacker2=Thug&attacker2-hp=3"
    );
}

#[test]
fn every_bad_field_gets_its_own_error() {
    let params = Params::from_link("attacker=Mage&attacker-hp=99&attacker2=Mgae&attacker2-to-hit=x&xp-modifier=0");
    let mut reader = Reader::new(&params);
    let fighters = reader.fighters(Owner::ATTACKER);
    let fields: Vec<String> = reader.finish(fighters).unwrap_err().into_iter().map(|error| error.field).collect();
    assert_eq!(fields, ["xp-modifier", "attacker-hp", "attacker2", "attacker2-to-hit"]);
}

#[test]
fn an_embed_is_told_of_keys_that_its_view_ignores() {
    let unused = |link| Params::from_link(link).unused().into_iter().map(|error| error.field).collect::<Vec<_>>();
    assert_eq!(unused("attacker=Mage&attacker2=Thug&hero-hp=3"), ["attacker2", "hero-hp"]);
    assert_eq!(unused("view=matchups&attackers=Rebels&attacker-terrain=forest&attacker-hp=3"), ["attacker-hp"]);
}

#[test]
fn every_state_round_trips_through_its_link() {
    let keys = [
        "attacker",
        "attacker-name",
        "defender-hp",
        "defender-resistance-fire",
        "enemy-traits",
        "monster-name",
        "time",
        "pin",
    ];
    let letters: Vec<char> = "ab Z09&=#%+,.;)(]|{}<>\"'_*~\n\té漢🗡\u{fffd}".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let mut params = Params::default();
        for key in random.choose_multiple(keys, 4) {
            let mut value: Vec<char> =
                (0..random.usize(..8)).filter_map(|_| random.choice(&letters).copied()).chain(['x']).collect();
            random.shuffle(&mut value);
            params.set(key, &String::from_iter(value));
        }
        assert_eq!(Opened::from_link(&params.to_link()), Opened { params, notices: vec![] });
    }
}
