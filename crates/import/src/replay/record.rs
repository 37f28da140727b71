//! Reads a record's commands, one at a time, into a form that takes little memory.

use super::MAX_COMMANDS;
use super::reason::{Followed, Reason};
use crate::unit::read_hex;
use skirmish_game::{Hex, Problem, Remark, RemarkKind, StopsFor};
use skirmish_text::shorten;
use skirmish_wml::{self as wml, Node, leading_int};

const MAX_PATH: usize = 1000;
const MAX_REMARK: usize = 500;
/// Tags that are skipped wherever they stand, since they are large and change nothing on the board.
const SKIPPED: [&str; 6] = ["ai", "terrain_graphics", "story", "music", "upload_log", "statistics"];

pub(super) struct Attack {
    pub hexes: [Hex; 2],
    pub weapon: usize,
    pub reply: Option<usize>,
    /// The ids of the two units' types. They and `time` are empty where the record lacks them.
    pub types: [String; 2],
    pub turn: Option<i32>,
    /// The id of the time of day.
    pub time: String,
}

/// A command that every player's game carries out alike.
pub(super) enum Order {
    Start,
    BeginTurn(Option<usize>),
    /// It comes with the number of the next side, which is past the last side's if a new turn begins.
    EndTurn(Option<usize>),
    Move(Vec<Hex>, StopsFor),
    Attack(Box<Attack>),
    /// The id of the type, the hex of the recruit, and that of its leader.
    Recruit(String, [Hex; 2]),
    /// The id of the unit, its hex, and that of its leader.
    Recall(String, [Hex; 2]),
    Dismiss(String),
    /// A player has fired the event with this name, usually from a menu.
    Event(String, Hex),
    DelayShroud(bool),
    UpdateShroud,
    /// A debug command, or one of an add-on's own, with its tag.
    Unknown(String),
}

/// What the record adds to an order: something that the order needs, or a result to check it against.
pub(super) enum Detail {
    Seed(u32),
    /// The index of an advancement.
    Choice(usize),
    /// A player's answer to a script's question.
    Input(Box<Node>),
    Strike {
        to_hit: i32,
        damage: i32,
        hits: bool,
    },
    /// Whether the last strike killed.
    Kills(bool),
    MoveEnd(Hex),
    /// The number that the next new unit will get, and how many random numbers were drawn.
    Totals {
        next_unit: i32,
        draws: i32,
    },
}

pub(super) enum Entry {
    /// An order, the side that gave it, and its details.
    Order(Order, Option<usize>, Vec<Detail>),
    Remark(Box<Remark>),
    /// A label that only the side's own team can read.
    TeamLabel(Box<Remark>),
    Rename(Hex, String),
    Surrender(usize),
}

pub(super) struct Record {
    /// The file's keys, with the tags that tell how the game began.
    pub root: Node,
    pub entries: Vec<Entry>,
}

pub(super) fn index(node: &Node, key: &str) -> Option<usize> {
    node.int(key)?.try_into().ok()
}

pub(super) fn seed(text: &str) -> Option<u32> {
    u32::from_str_radix(text, 16).ok()
}

fn hex_in(node: &Node, tag: &str) -> Hex {
    node.child(tag).map(read_hex).unwrap_or_default()
}

fn result(node: &Node) -> Option<Detail> {
    Some(if let Some(to_hit) = node.int("chance") {
        Detail::Strike { to_hit, damage: node.int("damage").unwrap_or(0), hits: node.is("hits") }
    } else if let Some(kills) = node.flag("dies") {
        Detail::Kills(kills)
    } else if let Some(x) = node.int("final_hex_x") {
        Detail::MoveEnd(Hex { x, y: node.int("final_hex_y")? })
    } else {
        Detail::Totals { next_unit: node.int("next_unit_id")?, draws: node.int("random_calls")? }
    })
}

fn dependent(tag: &Node) -> Option<Detail> {
    match &*tag.tag {
        "random_seed" => seed(tag.text("new_seed")).map(Detail::Seed),
        "choose" => Some(Detail::Choice(index(tag, "value").unwrap_or(0))),
        "input" => Some(Detail::Input(tag.clone().into())),
        "mp_checkup" => result(tag),
        _ => None,
    }
}

fn order(tag: &Node) -> Order {
    let text = |key| shorten(tag.text(key), 200);
    match &*tag.tag {
        "start" => Order::Start,
        "init_side" => Order::BeginTurn(index(tag, "side_number")),
        "end_turn" => Order::EndTurn(index(tag, "next_player_number").filter(|&side| side > 0)),
        "move" => {
            let [columns, rows] = ["x", "y"].map(|key| tag.list(key).map(|number| leading_int(number).unwrap_or(0)));
            let stops_for = match tag.text("skip_sighted") {
                "all" => StopsFor::Nobody,
                "only_ally" => StopsFor::Enemies,
                _ => StopsFor::Anybody,
            };
            Order::Move(columns.zip(rows).map(|(x, y)| Hex { x, y }).take(MAX_PATH).collect(), stops_for)
        }
        "attack" => Order::Attack(Box::new(Attack {
            hexes: ["source", "destination"].map(|end| hex_in(tag, end)),
            weapon: index(tag, "weapon").unwrap_or(usize::MAX),
            reply: index(tag, "defender_weapon"),
            types: ["attacker_type", "defender_type"].map(text),
            turn: tag.int("turn"),
            time: text("tod"),
        })),
        "recruit" => Order::Recruit(text("type"), [read_hex(tag), hex_in(tag, "from")]),
        "recall" => Order::Recall(text("value"), [read_hex(tag), hex_in(tag, "from")]),
        "disband" => Order::Dismiss(text("value")),
        "fire_event" => Order::Event(text("raise"), hex_in(tag, "source")),
        "auto_shroud" => Order::DelayShroud(!tag.is("active")),
        "update_shroud" => Order::UpdateShroud,
        other => Order::Unknown(shorten(other, 60)),
    }
}

fn remark(kind: RemarkKind, tag: &Node, text: &str) -> Box<Remark> {
    let readers = tag.list("to_sides").filter_map(|side| side.parse().ok()).take(skirmish_game::MAX_SIDES);
    Box::new(Remark {
        kind,
        moment: 0,
        speaker: shorten(tag.text("id"), 60),
        side: index(tag, "side").filter(|&side| side > 0),
        text: shorten(text, MAX_REMARK),
        readers: tag.given("to_sides").map(|_| readers.collect()),
    })
}

fn entry(command: &Node) -> Option<Entry> {
    let tag = command.children.first()?;
    Some(match &*tag.tag {
        "speak" => Entry::Remark(remark(RemarkKind::Chat, tag, tag.text("message"))),
        "label" | "clear_labels" => {
            let kind = if &*tag.tag == "label" { RemarkKind::Label(read_hex(tag)) } else { RemarkKind::NoLabels };
            let entry = if tag.given("team_name").is_some() { Entry::TeamLabel } else { Entry::Remark };
            entry(remark(kind, tag, tag.text("text")))
        }
        "rename" => Entry::Rename(read_hex(tag), shorten(tag.text("name"), 200)),
        // Unlike all other commands, this one counts the sides from 0.
        "surrender" => Entry::Surrender(index(tag, "side_number")? + 1),
        // The clock changes nothing on the board. When it runs out, the record has the end of the turn.
        "countdown_update" => return None,
        _ => {
            let checkups = command.children.iter().filter(|child| child.tag.starts_with("checkup"));
            let results = checkups.flat_map(|checkup| checkup.all("result")).filter_map(result);
            Entry::Order(order(tag), index(command, "from_side"), results.collect())
        }
    })
}

pub(super) fn read(text: &str) -> Followed<Record> {
    // A server does not record the start as a command, though it records what depends on it.
    let (mut entries, mut last_order, mut count) = (vec![Entry::Order(Order::Start, None, Vec::new())], 0, 0);
    let mut take = |within: &[&str], command: &Node| {
        if within != ["replay"] {
            return false;
        }
        count += 1;
        if count > MAX_COMMANDS {
            return true;
        } else if command.is("dependent") {
            if let Entry::Order(.., details) = &mut entries[last_order] {
                details.extend(command.children.first().and_then(dependent));
            }
            return true;
        }
        match entry(command) {
            Some(start @ Entry::Order(Order::Start, ..)) if last_order == 0 => entries[0] = start,
            Some(order @ Entry::Order(..)) => {
                last_order = entries.len();
                entries.push(order);
            }
            other => entries.extend(other),
        }
        true
    };
    let is_needed = |within: &[&str], tag: &str| match within {
        [] => ["replay_start", "scenario", "carryover_sides_start", "multiplayer", "replay"].contains(&tag),
        ["replay"] => tag == "command",
        _ => !SKIPPED.contains(&tag),
    };
    let root = wml::parse_in_parts(text, &is_needed, &mut take).map_err(Problem::Markup)?;
    if count > MAX_COMMANDS {
        return Err(Reason::Refused(Problem::TooManyCommands(MAX_COMMANDS)));
    }
    Ok(Record { root, entries })
}
