use skirmish_combat::spec::{EnemyOrder, Key, SettingKey};
use skirmish_notation::flat::{FlatKey, Kind, Opened, Owner, Source, to_link};
use skirmish_notation::state::{State, View};
use skirmish_text::Word;

const CLEAN: &str = "attacker=Elvish+Archer&attacker-traits=strong,quick&defender-max-hp=40&time=dusk";

fn open(link: &str) -> Opened {
    Opened::from_link(link, Source::Link, skirmish_data::core_rules())
}

fn embed(attributes: &str) -> Opened {
    Opened::from_link(attributes, Source::Attributes, skirmish_data::core_rules())
}

fn link_of(state: &State) -> String {
    to_link(&state.pairs())
}

fn fields(opened: &Opened) -> Vec<&str> {
    opened.notices.iter().map(|notice| &notice.error.field[..]).collect()
}

#[track_caller]
fn reads_clean(link: &str) {
    let opened = open(link);
    assert_eq!((link_of(&opened.state), opened.notices), (CLEAN.to_owned(), vec![]));
}

#[track_caller]
fn notice(link: &str) -> (String, Option<String>) {
    let mut opened = open(&format!("attacker=Mage&{link}"));
    assert!(link_of(&opened.state).starts_with("attacker=Mage&") && opened.notices.len() == 1, "{opened:?}");
    let error = opened.notices.remove(0).error;
    (error.field, error.suggestion)
}

#[test]
fn a_link_survives_a_chat_or_a_wiki() {
    let escaped = ["%3E", "%22", "%60", "%E2%80%9D", "%E2%80%A6", "%E3%80%82"];
    let trackers = ["&utm_source=chat&utm_medium=x", "?utm_source=chat", "&fbclid=1"];
    for end in
        [".", ").", "]", ">", "\",", "`", "”", "…", "。", "&", "&attacker-hp="].iter().chain(&escaped).chain(&trackers)
    {
        reads_clean(&format!("{CLEAN}{end}"));
    }
    for ampersand in ["&amp;", "&#038;", "%26"] {
        reads_clean(&CLEAN.replace('&', ampersand));
    }
    reads_clean(&CLEAN.replacen('&', "%26", 1));
    reads_clean(&CLEAN.replace('+', "%20").replace(',', "%2C"));
    reads_clean(&CLEAN.replace('+', "%2520").replace(',', "%252c"));
    let once = CLEAN.replace('=', "%3D").replace('&', "%26").replace('+', "%2B");
    reads_clean(&once);
    reads_clean(&once.replace('%', "%25"));
    reads_clean("#Attacker_Unit=Elvish Archer&attacker1Traits=strong,quick&defender.maxHp=40&TIME=dusk");
}

#[test]
fn a_query_is_read_if_it_has_our_keys() {
    let read = |query, fragment| open(&Opened::link_of_address(query, fragment, skirmish_data::core_rules()));
    assert_eq!(link_of(&read(CLEAN, "").state), CLEAN);
    assert_eq!(read("build=7", CLEAN), open(CLEAN));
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
    assert_eq!(fields(&open(&"a".repeat(70_000))), ["link"]);
}

#[test]
fn a_misspelt_key_or_option_comes_with_its_mend() {
    let corrected = |link| open(link).notices[0].correction.clone().map(|correction| to_link(&[correction.to]));
    assert_eq!(corrected("atacker=Mage").as_deref(), Some("attacker=Mage"));
    assert_eq!(corrected("hide=form,chrat").as_deref(), Some("hide=form,chart"));
}

#[test]
fn gaps_in_a_list_close() {
    let state = open("view=assault&attacker=Mage&attacker5=Thug&attacker5-hp=3&defender=Troll").state;
    assert_eq!(link_of(&state), "view=assault&attacker=Mage&attacker2=Thug&attacker2-hp=3&defender=Troll");
}

#[test]
fn every_bad_value_is_kept_as_typed_with_its_own_error() {
    let link = "attacker=Mgae&attacker-to-hit=x&defender=Troll&xp-modifier=0";
    let state = open(link).state;
    let errors: Vec<_> = state.fight.matchup.fighters[0].typos.iter().map(|typo| &typo.error.field[..]).collect();
    assert_eq!((errors, link_of(&state)), (vec!["unit", "toHit"], link.to_owned()));
    assert!(state.fight.matchup.setting.typo(SettingKey::XpModifier).is_some());
}

#[test]
fn an_embed_is_told_of_keys_that_its_view_ignores() {
    assert_eq!(fields(&embed("attacker=Mage&attacker2=Thug&hero-hp=3")), ["attacker2", "hero-hp"]);
    assert_eq!(fields(&embed("view=matchups&attackers=Rebels&attacker-terrain=forest&attacker-hp=3")), ["attacker-hp"]);
}

#[test]
fn an_embed_takes_what_wikis_make_of_a_call() {
    let plain = embed("attacker=Mage&defender=Troll");
    assert_eq!(embed("attacker=Mage&defender=Troll&mw=%7B%7D&parsoid=x&ooui=x&testid=x&mw-deduplicate=x"), plain);
    assert_eq!(embed("unnamed-1=Mage&unnamed-2=Troll"), plain);
    assert_eq!(fields(&embed("attacker=Mage&unnamed-1=Troll")), ["unnamed-1"]);
    let unpiped = embed("attacker=Mage%0Adefender+%3D+Troll");
    assert_eq!(
        (&unpiped.state, &unpiped.notices[0].error.problem[..]),
        (&plain.state, "A “|” is missing before “defender”.")
    );
}

#[test]
fn a_lock_reaches_all_that_it_names() {
    let locks =
        |link: &str, key| open(link).state.locks.has(&FlatKey::parse(key, skirmish_data::core_rules()).unwrap());
    assert!(
        locks("lock=attacker", "attackers")
            && locks("lock=attacker-unit", "attackers")
            && locks("lock=attacker", "attacker3-hp")
    );
    assert!(locks("lock=hero", "potion-heal") && locks("lock=attacker-damage", "attacker-weapon2-damage"));
    assert!(locks("lock=attacker,tme", "attacker") && locks("lock=time", "whole-day"));
    assert!(
        !locks("lock=attacker", "defenders")
            && !locks("lock=attacker-unit", "attacker-hp")
            && !locks("lock=all", "sort")
    );
    let second = open("lock=attacker2-unit").state.locks;
    assert_eq!([0, 1, 2].map(|index| second.lets_move(Kind::Attacker, index, 3)), [false, false, true]);
    assert!(second.has(&Owner::at(Kind::Attacker, 1).key(Key::Unit)));
}

#[test]
fn each_view_keeps_its_own_state_in_the_address() {
    let fresh = open("").state;
    let fight = open("attacker=Mage&attacker-hp=3&time=dusk").state;
    assert_eq!((&fight.assault, &fight.matchups), (&fresh.assault, &fresh.matchups));
    let both = State {
        view: View::Assault,
        assault: open("view=assault&attacker=Thug&attacker2=Ghoul").state.assault,
        ..fight
    };
    assert_eq!(open(&to_link(&both.all_pairs(&fresh))).state, both);
}

#[test]
fn a_link_of_the_first_format_opens_in_every_view() {
    let state =
        open("view=hero&hero-hp=3&attacker=Mage&attacker2=Thug&defender=Troll&time=dusk&attackers=Drakes").state;
    let shown = |view| link_of(&State { view, ..state.clone() });
    assert_eq!(shown(View::Fight), "attacker=Mage&defender=Troll&time=dusk");
    assert_eq!(shown(View::Assault), "view=assault&attacker=Mage&attacker2=Thug&defender=Troll&time=dusk");
    assert_eq!(shown(View::Matchups), "view=matchups&attackers=Drakes&defender=Troll&time=dusk");
}

#[test]
fn only_a_new_fight_meets_the_enemies_worst_order() {
    let order = |link| open(link).state.fight.matchup.setting.setting.enemy_order;
    assert_eq!(
        ["", "attacker=Mage", "enemy=Thug"].map(order),
        [EnemyOrder::Worst, EnemyOrder::Listed, EnemyOrder::Listed]
    );
}

#[test]
fn any_name_round_trips_through_its_link() {
    let letters: Vec<char> = "ab Z09&=#%+,.;)(]|{}<>\"'_*~`é漢🗡”…。\u{fffd}".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut name = || {
            (0..random.usize(..8))
                .filter_map(|_| random.choice(&letters).copied())
                .chain(['x', '…'])
                .collect::<String>()
        };
        let pairs = ["attacker-name", "defender-weapon-name", "enemy-name"].map(|key| (key.to_owned(), name()));
        let mut state = Opened::from_pairs(pairs.into(), Source::Link, skirmish_data::core_rules()).state;
        std::rc::Rc::make_mut(&mut state.fight).pin = Some(state.fight.matchup.clone());
        let reopened = open(&link_of(&state));
        assert_eq!((reopened.state, reopened.notices), (state, vec![]));
    }
}

#[test]
fn a_unit_alone_opens_its_card() {
    let view = |link| open(link).state.view.id();
    let links = ["unit=Mage", "unit-traits=quick&opponent=Troll", "unit=Mage&attacker=Troll", "view=hero&unit=Mage"];
    assert_eq!(links.map(view), ["unit", "unit", "fight", "hero"]);
    assert_eq!(to_link(&open("unit=mage&opponent=orcish grunt").state.pairs()), "view=unit&unit=Mage");
}

#[test]
fn size_and_language_frame_a_link_but_not_its_view() {
    let state = open("attacker=Mage&defender=Troll&size=Compact&lang=pt-br").state;
    assert_eq!(to_link(&state.pairs()), "attacker=Mage&defender=Troll&size=compact&lang=pt-BR");
    assert_eq!(to_link(&state.view_pairs()), "attacker=Mage&defender=Troll");
}

fn embed_pairs(pairs: &[(&str, &str)]) -> Opened {
    embed(&to_link(&pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect::<Vec<_>>()))
}

#[test]
fn a_widget_reads_a_whole_link_as_the_app_does() {
    let keys =
        "attacker=Mage&attacker-name=a%26b+%2541+time%3Ddusk&defender=Troll&pin=attacker%3DThug%26defender%3DWolf";
    for start in ["https://example.org/index.html#", "https://example.org/?page=2#", "/index.html?", "#", ""] {
        let opened = embed_pairs(&[("link", &format!("{start}{keys}"))]);
        assert_eq!((opened.state, opened.notices), (open(keys).state, vec![]), "{start}");
    }
    let framed = embed_pairs(&[("size", "compact"), ("link", "#attacker=Mage&defnder=Troll&cut")]);
    assert_eq!(link_of(&framed.state), "attacker=Mage&defender=Orcish+Grunt&size=compact");
    assert_eq!(fields(&framed), ["cut", "defnder"]);
}

#[test]
fn a_widget_whose_link_holds_no_keys_says_so() {
    for link in ["", " ", "Spearman", "https://example.org/index.html", "https://example.org/?page=2#top"] {
        let notices = embed_pairs(&[("link", link), ("mw", "{}")]).notices;
        assert!(notices.len() == 1 && notices[0].is_missing_link(), "{link}");
    }
    assert_eq!(embed_pairs(&[("link", ""), ("attacker", "Mage")]).notices, []);
}

#[test]
fn a_diagrams_words_survive_a_link_as_they_were_typed() {
    let link = "view=game&caption=50%2525+%26+%3Cb%3E%2E&drawing=1%3Blabel+red+2,2+%2541&position=x";
    let opened = open(link);
    let board = &opened.state.game.opened;
    assert_eq!(board.caption.as_deref(), Some("50%25 & <b>."));
    assert_eq!(board.drawing.as_deref(), Some("1;label red 2,2 %41"));
    assert_eq!((link_of(&opened.state), opened.notices), (link.to_owned(), vec![]));
}

#[test]
fn any_lock_holds_the_view() {
    let view = FlatKey::parse("view", skirmish_data::core_rules()).unwrap();
    for lock in ["unit", "opponent", "unit-traits", "time", "all"] {
        assert!(embed(&format!("unit=Mage&lock={lock}")).state.locks.has(&view), "{lock}");
    }
    assert!(!embed("unit=Mage").state.locks.has(&view));
}

#[test]
fn a_boards_limits_survive_a_link_and_a_bad_one_is_named() {
    let link = "view=game&hex=8,5&hold-back=5,6+4,3&also-kill=7,6&aim=most-kills&finisher=7,4&leader-risk=5\
        &most-attackers=2&position=x";
    let opened = open(link);
    assert_eq!(opened.state.game.opened.limits.held_back, [[5, 6], [4, 3]]);
    assert_eq!((link_of(&opened.state), opened.notices), (link.to_owned(), vec![]));
    let damaged = open("view=game&hold-back=5&most-attackers=7&finisher=7,4");
    assert_eq!(fields(&damaged), ["hold-back", "most-attackers"]);
    assert_eq!(link_of(&damaged.state), "view=game&finisher=7,4");
}
