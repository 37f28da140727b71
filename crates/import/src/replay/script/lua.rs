//! Reads Lua code without running it, to tell whether it changes the game, and when.
//!
//! It looks for the game's functions and fields through which code changes units, terrain and gold. Code can hide those
//! from it, and is then noticed only once the record disagrees.

use super::harmless::{changes_nothing, sets_variables};
use crate::event::is_among;
use std::collections::BTreeSet;

/// The game's functions that change the board.
const CHANGING_CALLS: &str = "to_map to_recall erase extract add_modification remove_modifications transform advance \
    teleport put_unit erase_unit extract_unit put_recall_unit transform_unit advance_unit modify_unit set_terrain \
    terrain_mask set_owner set_village_owner place_area remove_area add_time_area fire_event fire_by_id \
    handle_event_commands invoke_command";
/// The fields of a unit, a weapon or a side that change the game when they are set.
const CHANGING_FIELDS: &str = "hitpoints max_hitpoints experience max_experience moves max_moves attacks_left \
    max_attacks advances_to canrecruit upkeep loc poisoned slowed petrified damage gold base_income village_gold \
    village_support recall_cost team_name fog shroud";
/// The functions that register a handler, with the event's name as their first argument.
const REGISTERING: [&str; 2] = ["on_event", "add_repeating"];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Word(&'a str),
    Text(&'a str),
    Mark(&'a str),
}
use Token::{Mark, Text, Word};

/// Splits a text that starts with `[[` or `[=[` into what the brackets hold and what follows them.
fn long_text(code: &str) -> Option<(&str, &str)> {
    let level = code.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let inner = code[1 + level..].strip_prefix('[')?;
    Some(inner.split_once(&format!("]{}]", "=".repeat(level))).unwrap_or((inner, "")))
}

fn tokens(mut code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    loop {
        code = code.trim_start();
        let Some(first) = code.chars().next() else { return tokens };
        let is_word = |mark: char| mark.is_alphanumeric() || mark == '_';
        let (token, rest) = if let Some(comment) = code.strip_prefix("--") {
            code = long_text(comment).or(comment.split_once('\n')).map_or("", |(_, rest)| rest);
            continue;
        } else if let Some((text, rest)) = long_text(code) {
            (Text(text), rest)
        } else if first == '"' || first == '\'' {
            let mut is_escaped = false;
            let is_end = |mark| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = mark == '\\';
                    mark == first
                }
            };
            code[1..].split_once(is_end).map_or((Text(""), ""), |(text, rest)| (Text(text), rest))
        } else if is_word(first) {
            let (word, rest) = code.split_at(code.find(|mark| !is_word(mark)).unwrap_or(code.len()));
            (Word(word), rest)
        } else {
            let is_pair = ["==", "~=", "<=", ">=", ".."].iter().any(|pair| code.starts_with(pair));
            let (mark, rest) = code.split_at(if is_pair { 2 } else { first.len_utf8() });
            (Mark(mark), rest)
        };
        tokens.push(token);
        code = rest;
    }
}

/// Code that is known by what it is.
pub(super) enum Known<'a> {
    /// The mainline eras' call that makes slow leaders quick.
    QuickLeaders,
    /// A loop that stores each side's faction, in a variable named by the side's number between these two texts.
    Factions(&'a str, &'a str),
    /// The mainline eras' call that shows who leads when the turns run out.
    Harmless,
}

pub(super) fn recognise(code: &str) -> Option<Known<'_>> {
    if code.len() > 400 {
        return None;
    }
    let words: Vec<Token> =
        tokens(code).into_iter().filter(|token| !matches!(token, Mark(_) | Word("tostring"))).collect();
    match words[..] {
        [Word("wesnoth"), Word("require"), Text(file), Word(function)] if file.starts_with("multiplayer/eras") => {
            match function {
                "quick_4mp_leaders" => Some(Known::QuickLeaders),
                "turns_over_advantage" => Some(Known::Harmless),
                _ => None,
            }
        }
        [
            Word("for"),
            Word(index),
            Word(side),
            Word("in"),
            Word("ipairs"),
            Word("wesnoth"),
            Word("sides"),
            ref rest @ ..,
        ] => match *rest.strip_prefix(&[Word("find")]).unwrap_or(rest) {
            [
                Word("do"),
                Word("wml"),
                Word("variables"),
                Text(start),
                number,
                Text(end),
                owner,
                Word("faction"),
                Word("end"),
            ] if [number, owner] == [Word(index), Word(side)] => Some(Known::Factions(start, end)),
            _ => None,
        },
        _ => None,
    }
}

/// What the code that has been read so far defines.
#[derive(Clone, Default)]
pub(super) struct Definitions {
    /// The names of the functions that change the game.
    pub changing: BTreeSet<String>,
    /// The tags of the actions that it adds to the game's own.
    actions: BTreeSet<String>,
}

impl Definitions {
    pub fn is_harmless_action(&self, tag: &str) -> bool {
        self.actions.contains(tag) && !self.changing.contains(tag)
    }
}

/// When some code changes the game. Each change is given by a name in the code that makes it.
#[derive(Default)]
pub(super) struct Changes {
    /// A change that it makes as it runs.
    pub now: Option<String>,
    /// The events on which it makes one later.
    pub on_events: Vec<(String, String)>,
}

/// The name through which the token at a place changes the game, if it does.
fn change_at<'a>(tokens: &[Token<'a>], place: usize, known: &Definitions) -> Option<&'a str> {
    let is_call = |rest: &[Token]| matches!(rest.first(), Some(Mark("(" | "{") | Text(_)));
    let is_changing_action =
        |tag: &str| !changes_nothing(tag) && !sets_variables(tag) && tag != "message" && !known.is_harmless_action(tag);
    // In `function a.b(`, the name is being defined and not called.
    let mut path =
        tokens[..place].rchunks(2).take(8).skip_while(|pair| matches!(pair, [Word(_), Mark("." | ":")])).take(1);
    let is_defined = matches!(tokens[place], Word(_)) && path.any(|pair| pair.last() == Some(&Word("function")));
    match (place.checked_sub(1).map(|before| tokens[before]), &tokens[place..]) {
        _ if is_defined => None,
        (_, [Word("wml_actions"), Mark("."), Word(tag), rest @ ..]) if is_call(rest) => {
            is_changing_action(tag).then_some(tag)
        }
        (_, [Word("game_events"), Mark("."), Word("fire"), ..]) => Some("fire"),
        (_, [Word("fire"), Mark("("), Text(tag), ..] | [Word("fire"), Mark("."), Word(tag), ..]) => {
            is_changing_action(tag).then_some(tag)
        }
        (Some(Mark(".")), [Word(field), Mark("="), ..]) if is_among(CHANGING_FIELDS, field) => Some(field),
        (Some(Mark(".")), [Word("map"), Mark("["), rest @ ..]) => is_set_after_brackets(rest).then_some("map"),
        (Some(Mark("." | ":")), [Word(name), rest @ ..]) if is_call(rest) && is_among(CHANGING_CALLS, name) => {
            Some(name)
        }
        (_, [Word(name), rest @ ..]) if is_call(rest) && known.changing.contains(*name) => Some(name),
        _ => None,
    }
}

/// Whether an equals sign follows the bracket that closes one which was opened just before these tokens.
fn is_set_after_brackets(tokens: &[Token]) -> bool {
    let mut depth = 1;
    let end = tokens.iter().take(100).position(|&token| {
        depth += i32::from(token == Mark("[")) - i32::from(token == Mark("]"));
        depth == 0
    });
    end.is_some_and(|end| tokens.get(end + 1) == Some(&Mark("=")))
}

/// The name that a function gets, from the tokens around its keyword, and whether it is an action's.
fn function_name<'a>(tokens: &[Token<'a>], place: usize) -> Option<(&'a str, bool)> {
    let path = match tokens[..place] {
        [.., Mark("=")] => &tokens[place.saturating_sub(4)..place - 1],
        _ => tokens[place + 1..tokens.len().min(place + 20)].split(|&token| token == Mark("(")).next()?,
    };
    match *path {
        [.., Word("wml_actions"), Mark("."), Word(name)] => Some((name, true)),
        [.., Word(name)] => Some((name, false)),
        _ => None,
    }
}

/// When the code in a function runs.
#[derive(Clone, Copy)]
enum Runs<'a> {
    WhenCalled(&'a str),
    OnEvent(&'a str),
}

/// Reads some code, and adds its functions to those that are known.
pub(super) fn read(code: &str, known: &mut Definitions) -> Changes {
    let tokens = tokens(code);
    // A function can call a later one, so the code is read again while more turn out to change the game.
    for _ in 0..10 {
        let count = known.changing.len();
        let changes = read_once(&tokens, known);
        if known.changing.len() == count {
            return changes;
        }
    }
    Changes { now: Some("function".to_owned()), ..Changes::default() }
}

fn read_once(tokens: &[Token], known: &mut Definitions) -> Changes {
    // Each open block has an entry. That of a function without a name or an event is that of the block around it.
    let (mut changes, mut blocks, mut event) = (Changes::default(), Vec::<Option<Runs>>::new(), None);
    for place in 0..tokens.len() {
        let runs = blocks.last().copied().flatten();
        match tokens[place..] {
            [Word(call), Mark("("), Text(name), Mark(","), Word(handler), ..] if REGISTERING.contains(&call) => {
                event = (handler == "function").then_some(name);
                changes
                    .on_events
                    .extend(known.changing.contains(handler).then(|| (name.to_owned(), handler.to_owned())));
            }
            [Word("game_events"), Mark("."), Word("add"), ref rest @ ..] => {
                let named =
                    |own: &[_]| if let [Word("name"), Mark("="), Text(name)] = *own { Some(name) } else { None };
                event = rest.windows(3).take(40).find_map(named);
            }
            [Word("function"), ..] => {
                let name = function_name(tokens, place);
                known.actions.extend(name.filter(|&(_, is_action)| is_action).map(|(name, _)| name.to_owned()));
                blocks.push(event.take().map(Runs::OnEvent).or(name.map(|(name, _)| Runs::WhenCalled(name))).or(runs));
            }
            [Word("if" | "do" | "repeat"), ..] => blocks.push(runs),
            [Word("end" | "until"), ..] => _ = blocks.pop(),
            _ => match (change_at(tokens, place, known), runs) {
                (None, _) => {}
                (Some(part), None) => _ = changes.now.get_or_insert_with(|| part.to_owned()),
                (Some(_), Some(Runs::WhenCalled(name))) => _ = known.changing.insert(name.to_owned()),
                (Some(part), Some(Runs::OnEvent(name))) => changes.on_events.push((name.to_owned(), part.to_owned())),
            },
        }
    }
    changes
}

/// Whether some code changes nothing on the board, now or on an event.
pub(super) fn is_harmless(code: &str, known: &Definitions) -> bool {
    match recognise(code) {
        Some(known) => matches!(known, Known::Harmless),
        None => matches!(read(code, &mut known.clone()), Changes { now: None, on_events } if on_events.is_empty()),
    }
}

/// How the names of the variables start that some code sets. The start is empty where the code works a name out.
pub(super) fn written_variables(code: &str) -> BTreeSet<String> {
    let tokens = tokens(code);
    let start_of = |tokens: &[Token]| if let [Text(start), ..] = tokens { (*start).to_owned() } else { String::new() };
    let written = |place: usize| match tokens[place..] {
        [Word("wml"), Mark("."), Word("variables"), Mark("."), Word(name), Mark("="), ..] => Some(name.to_owned()),
        [Word("wml"), Mark("."), Word("variables"), Mark("["), ref rest @ ..] => {
            is_set_after_brackets(rest).then(|| start_of(rest))
        }
        [Word("set_variable"), Mark("("), ref rest @ ..] => Some(start_of(rest)),
        [Word("array_access"), Mark("."), Word("set"), Mark("("), ref rest @ ..] => Some(start_of(rest)),
        [Word("wml_actions"), Mark("."), Word(tag), ..] if sets_variables(tag) => Some(String::new()),
        _ => None,
    };
    (0..tokens.len()).filter_map(written).collect()
}

/// Whether some code loads a file of an add-on or a campaign, which a replay does not hold.
pub(super) fn loads_addon_files(code: &str) -> bool {
    let is_script = |path: &str| (path.starts_with('~') || path.starts_with("campaigns/")) && !path.ends_with(".png");
    tokens(code).iter().any(|token| matches!(token, Text(path) if is_script(path)))
}
