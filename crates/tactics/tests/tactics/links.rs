use crate::field::{Ask, Field, at, attacked, from_link, hex};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use skirmish_game::{Command, Problem, View};
use skirmish_import::Save;
use skirmish_rules::Note;
use skirmish_tactics::{Effort, PlanRequest};
use std::io::Read;

const GNOMES: &str = "[units][movetype]\nname=tiny\n[defense]\nflat=30\n[/defense][movement_costs]\nflat=1\n\
    [/movement_costs][/movetype]
[unit_type]\nid=Gnome\ndescription=PROSE\nmovement_type=tiny\nmovement=4\nhitpoints=20\nlevel=1\nexperience=1\n\
    advances_to=Old Gnome
[attack]\nname=spade\nrange=melee\ntype=blade\ndamage=9\nnumber=2\n[/attack][event]\nname=SCRIPT\n[/event][/unit_type]
[unit_type]\nid=Old Gnome\nhitpoints=31\nexperience=90\nadvances_to=null\n[base_unit]\nid=Gnome\n\
    [/base_unit][/unit_type]
[unit_type]\nid=UNUSED\n[/unit_type][/units]
[terrain_type]\nstring=^Zz\naliasof=_bas,Ht\n[/terrain_type]";

fn json(link: &str) -> String {
    let mut json = String::new();
    flate2::read::DeflateDecoder::new(&BASE64.decode(&link[2..]).unwrap()[..]).read_to_string(&mut json).unwrap();
    json
}

fn packed(json: &str) -> String {
    let mut bytes = Vec::new();
    flate2::read::DeflateEncoder::new(json.as_bytes(), flate2::Compression::fast()).read_to_end(&mut bytes).unwrap();
    format!("2.{}", BASE64.encode(bytes))
}

fn reopened(board: &View) -> View {
    from_link(&board.to_link(skirmish_data::core_rules()).unwrap()).unwrap().view
}

/// Every answer that a board gives, for comparing two boards.
fn answers(board: &View) -> String {
    let unit = |(index, piece): (usize, &skirmish_game::MapUnit)| {
        let plan = match piece.side == board.side_to_move().number {
            true => board.danger(piece.hex, None, Effort::PLAN),
            false => board.kill(&PlanRequest::against(piece.hex, Effort::PLAN)),
        };
        format!("{:?}\n", (piece.type_id(), &piece.identity.name, piece.now, &board.reach(index).hexes, plan))
    };
    let hexes =
        board.map().hexes().map(|hex| (board.ground(hex).map(|own| &own.code), board.is_fogged(hex), board.owner(hex)));
    let units: String = board.units().iter().enumerate().map(unit).collect();
    format!("{units}{:?}\n{:?}", board.attacks(), hexes.collect::<Vec<_>>())
}

fn battle() -> Field {
    let strong = "[modifications][trait]\nid=strong\n[effect]\napply_to=attack\nincrease_damage=1\n\
        [/effect][/trait][/modifications]";
    let own = "experience=149\nmax_hitpoints=80\n[attack]\nrange=melee\ntype=fire\ndamage=6\nnumber=3\n\
        [specials][drains][/drains][/specials][/attack]\n[resistance]\nblade=50\n[/resistance]";
    (Field::new(8, 4).ground(hex(2, 2), "Gg^Vh").ground(hex(4, 3), "Hh"))
        .with(
            "[time]\nlawful_bonus=25\n[/time][time]\nlawful_bonus=-25\n[/time]\ncurrent_time=1\nexperience_modifier=70",
        )
        .with("[time_area]\nx=3-4\ny=1-2\n[time]\nlawful_bonus=25\n[/time][/time_area]")
        .with("[tunnel][source]\nx,y=1,4\n[/source][target]\nx,y=7,4\n[/target][filter][/filter][/tunnel]")
        .unit(1, "Thief", hex(1, 1), &format!("name=Ann\ngender=female\nhitpoints=12\n{strong}"))
        .unit(1, "Royal Guard", hex(3, 2), own)
        .unit(1, "Lieutenant", hex(1, 3), "canrecruit=yes")
        .unit(2, "Orcish Grunt", hex(4, 2), "hitpoints=25\n[status]\npoisoned=yes\n[/status]")
        .unit(2, "Troll", hex(6, 3), "hitpoints=20\nresting=yes")
}

#[test]
fn a_link_gives_the_same_answers_also_after_a_line() {
    let board = battle().board();
    assert_eq!(answers(&reopened(&board)), answers(&board));
    let board = board.after(&Command::Move { from: hex(1, 1), to: hex(2, 2) }).unwrap();
    let board = attacked(&board, [hex(3, 2), hex(3, 2), hex(4, 2)], 0, |[own, other]| own.advanced && other.hp > 0);
    let board = board.after(&Command::Add { hex: hex(5, 1), side: 2, kind: "Ghost".into() }).unwrap();
    assert_eq!(answers(&reopened(&board)), answers(&board));
    let link = board.to_link(skirmish_data::core_rules()).unwrap();
    assert!(
        link.len() < 2000 && link.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)),
        "{link}"
    );
    assert_eq!(reopened(&board).to_link(skirmish_data::core_rules()).unwrap(), link);
}

#[test]
fn a_link_holds_no_secret() {
    let seen = format!("shroud=yes\nshroud_data=\"{}\"", "|111111".repeat(7));
    let field = battle().side(1, &seen).ground(hex(8, 1), "Ss^Vhs").ground(hex(6, 1), "Gg^Fp");
    let field =
        field.side(2, "gold=12345\nteam_name=SECRET\n[village]\nx,y=8,1\n[/village]").side(3, "side_name=SECRET");
    let field =
        field.unit(2, "Elvish Ranger", hex(6, 1), "").unit(3, "Lich", hex(8, 3), "").unit(2, "Ghost", hex(0, 0), "");
    let spy =
        "id=SECRET\nrole=SECRET\ngoto_x=12345\n[variables]\nplan=SECRET\n[/variables][status]\nSECRET=yes\n[/status]";
    let event =
        "[event]\nname=attack\n[filter]\ntype=Thief,SECRET\n[/filter][harm_unit]\ntext=SECRET\n[/harm_unit][/event]";
    let link = field.unit(2, "Wolf", hex(5, 4), spy).with(event).board().to_link(skirmish_data::core_rules()).unwrap();
    for secret in ["SECRET", "12345", "Ranger", "Lich", "Ghost", "Vhs", "tunnel", "harm_unit"] {
        assert!(!json(&link).contains(secret), "{secret}");
    }
    let board = from_link(&link).unwrap().view;
    assert!(board.ground(hex(8, 1)).is_none() && board.units().len() == 6);
    let has_note = |hex| at(&board, hex).notes.contains(&Note::Event("attack".into()));
    assert_eq!([hex(1, 1), hex(3, 2)].map(has_note), [true, false]);
}

#[test]
fn what_a_rule_asks_about_goes_along() {
    let grudge = "[abilities][damage]\nadd=5\n[filter_opponent]\nid=Grok\n[filter_wml][variables]\nmarked=yes\n\
        [/variables][/filter_wml][/filter_opponent][/damage][/abilities]";
    let field = Field::new(3, 1).unit(1, "Spearman", hex(1, 1), grudge);
    let board =
        reopened(&field.unit(2, "Orcish Grunt", hex(2, 1), "id=Grok\n[variables]\nmarked=yes\n[/variables]").board());
    assert_eq!(board.attacks().unwrap()[0].sides[0].damage, 12);
}

#[test]
fn foreign_types_and_terrains_travel_whole() {
    let text = battle().unit(1, "Gnome", hex(4, 1), "").ground(hex(4, 1), "Gg^Zz").text();
    let catalog = skirmish_data::core_catalog().clone().with(&skirmish_wml::parse(GNOMES).unwrap());
    let board = Save::read(text.as_bytes()).unwrap().open(&catalog).unwrap().view;
    let link = board.to_link(skirmish_data::core_rules()).unwrap();
    assert!(["PROSE", "SCRIPT", "UNUSED"].iter().all(|word| !json(&link).contains(word)));
    assert_eq!(answers(&reopened(&board)), answers(&board));
    let fought = attacked(&reopened(&board), [hex(4, 1), hex(4, 1), hex(4, 2)], 0, |[own, _]| own.advanced);
    assert_eq!((at(&fought, hex(4, 1)).max_hp, at(&fought, hex(4, 1)).notes.len()), (31, 0));
}

#[test]
fn a_window_keeps_its_hexes_and_drops_the_rest() {
    let whole = battle().board();
    let board = from_link(
        &whole.after(&Command::Crop([hex(5, 3), hex(2, 2)])).unwrap().to_link(skirmish_data::core_rules()).unwrap(),
    )
    .unwrap()
    .view;
    assert_eq!((board.bounds(), board.units().len()), (Some([hex(2, 2), hex(5, 3)]), 2));
    assert!(board.reach(0).hexes.iter().all(|&hex| board.ground(hex).is_some()));
    assert_eq!(whole.after(&Command::Crop([hex(20, 1), hex(30, 9)])).err(), Some(Problem::NothingToShare));
}

#[test]
fn a_damaged_link_is_refused() {
    let link = battle().board().to_link(skirmish_data::core_rules()).unwrap();
    let problem = |text: &str| from_link(text).err();
    assert!((0..link.len() - 4).step_by(7).all(|length| problem(&link[..length]) == Some(Problem::BadLink)));
    assert_eq!(problem(&link.replacen('2', "4", 1)), Some(Problem::NewerLink));
    for json in ["[".repeat(100_000), " ".repeat(9 << 20), json(&link).replace("\"viewer\":1", "\"viewer\":9")] {
        assert_eq!(problem(&packed(&json)), Some(Problem::BadLink));
    }
}

#[test]
fn no_number_in_a_link_causes_a_panic() {
    let (mut dice, json, mut opened) =
        (fastrand::Rng::with_seed(1), json(&battle().board().to_link(skirmish_data::core_rules()).unwrap()), 0);
    for _ in 0..400 {
        let forge = |part: &str| match part.split_at(part.len() - 1) {
            (number, end) if number.parse::<i32>().is_ok() && dice.u8(..150) == 0 => {
                dice.choice(["0", "-1", "2147483647", "-2147483648", "4294967295", "9999"]).unwrap().to_owned() + end
            }
            _ => part.to_owned(),
        };
        let Ok(game) =
            from_link(&packed(&json.split_inclusive([':', ',', '[', ']', '}']).map(forge).collect::<String>()))
        else {
            continue;
        };
        opened +=
            usize::from(!answers(&game.view).is_empty() && game.view.to_link(skirmish_data::core_rules()).is_ok());
    }
    assert!(opened > 20);
}
