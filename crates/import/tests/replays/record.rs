//! Writes small replays, in the form that a server keeps them.

use skirmish_game::{Game, Hex, History, MapUnit};
use skirmish_import::{OpenedSave, Save};

pub const EXAMPLE: &str = include_str!("../../../session/example-replay.cfg");

/// The standard seed of MT19937. Its first numbers end in 12, 02, 34, 85, 04 and 91.
pub const SEED: &str = "[command]dependent=yes\n[random_seed]new_seed=00001571\n[/random_seed][/command]";

/// Two rows of 24 hexes. Side 1 starts on 1,1 and side 2 on 24,1. A village lies on 4,1, and a wood on 7,2.
fn map() -> String {
    let terrain = |x, y| match (x, y) {
        (1, 1) => "1 Kh",
        (24, 1) => "2 Kh",
        (2 | 23, 1) => "Ch",
        (4, 1) => "Gg^Vh",
        (7, 2) => "Gg^Fp",
        _ => "Gg",
    };
    let row = |y| Vec::from_iter((0..26).map(|x| terrain(x, y))).join(", ");
    [0, 1, 2, 3].map(row).join("\n")
}

/// A game between a Lieutenant and an Orcish Warrior. Each field is markup to add.
#[derive(Clone, Default)]
pub struct Record {
    pub root: String,
    pub scenario: String,
    pub sides: [String; 2],
    pub commands: Vec<String>,
}

impl Record {
    pub fn of(commands: &[&str]) -> Self {
        Self { commands: commands.iter().map(ToString::to_string).collect(), ..Self::default() }
    }

    pub fn with(mut self, markup: &str) -> Self {
        self.scenario += markup;
        self
    }

    pub fn with_side(mut self, side: usize, markup: &str) -> Self {
        self.sides[side - 1] += markup;
        self
    }

    /// Adds a unit without random traits.
    pub fn with_unit(self, side: usize, kind: &str, keys: &str) -> Self {
        self.with_side(side, &format!("[unit]type={kind}\nrandom_traits=no\n{keys}\n[/unit]"))
    }

    pub fn text(&self) -> String {
        let Self { root, scenario, sides: [west, east], commands } = self;
        format!(
            "version=1.18.5\n{root}\n[scenario]random_seed=1\nmap_data=\"{}\"\n\
             [time]id=dawn\n[/time][time]id=day\nlawful_bonus=25\n[/time]\
             [side]type=Lieutenant\ncontroller=human\nteam_name=west\nvillage_gold=2\n{west}[/side]\
             [side]type=Orcish Warrior\ncontroller=human\nteam_name=east\n{east}[/side]\
             {scenario}[/scenario][replay]{}{}[/replay]",
            map(),
            begin(1),
            commands.concat()
        )
    }

    pub fn history(&self) -> History {
        history_of(&self.text())
    }

    /// The game at the end of a record that must be followed all the way.
    pub fn end(&self) -> Game {
        let history = self.history();
        assert_eq!(history.stopped, None);
        last_game(&history)
    }

    /// Why the record cannot be followed.
    pub fn reason(&self) -> String {
        self.history().stopped.expect("it must stop").reason.to_string()
    }
}

pub fn open(text: &str) -> OpenedSave {
    Save::read(text.as_bytes()).unwrap().open(skirmish_data::core_catalog()).unwrap()
}

pub fn history_of(text: &str) -> History {
    open(text).history().unwrap().clone()
}

pub fn last_game(history: &History) -> Game {
    history.game_at(history.steps().len() - 1).unwrap()
}

pub fn hex(x: i32, y: i32) -> Hex {
    Hex { x, y }
}

pub fn unit(game: &Game, x: i32, y: i32) -> &MapUnit {
    game.unit_on(hex(x, y)).unwrap_or_else(|| panic!("no unit is on {x},{y}"))
}

pub fn gold(game: &Game, side: usize) -> i32 {
    game.standing(side).unwrap().gold
}

pub fn command(tag: &str, content: &str) -> String {
    format!("[command][{tag}]{content}\n[/{tag}][/command]")
}

/// A command with a result to check it against.
pub fn checked(command: &str, result: &str) -> String {
    command.replace("[/command]", &format!("[checkup][result]{result}\n[/result][/checkup][/command]"))
}

fn begin(side: usize) -> String {
    command("init_side", &format!("side_number={side}"))
}

/// Ends the turn of the other side, and begins this side's.
pub fn pass_to(side: usize) -> String {
    command("end_turn", "") + &begin(side)
}

/// A move along the first row.
pub fn walk(from: i32, to: i32) -> String {
    let columns: Vec<i32> = if from < to { (from..=to).collect() } else { (to..=from).rev().collect() };
    let columns = Vec::from_iter(columns.iter().map(i32::to_string));
    command("move", &format!("x={}\ny={}", columns.join(","), vec!["1"; columns.len()].join(",")))
}

/// An attack along the first row, with both units' first weapons.
pub fn attack(from: i32, target: i32) -> String {
    let hexes = format!("[source]x,y={from},1\n[/source][destination]x,y={target},1\n[/destination]");
    command("attack", &format!("weapon=0\ndefender_weapon=0\n{hexes}"))
}

/// A Spearman on 10,1 and a Grunt on 11,1, each with these keys.
pub fn duel(spearman: &str, grunt: &str, commands: &[&str]) -> Record {
    let record = Record::of(commands).with_unit(1, "Spearman", &format!("x,y=10,1\n{spearman}"));
    record.with_unit(2, "Orcish Grunt", &format!("x,y=11,1\n{grunt}"))
}

/// Each fight's blows, in the letters of `game.js`.
pub fn blows(history: &History) -> Vec<String> {
    let letter = |blow: &skirmish_game::Blow| [['a', 'A'], ['d', 'D']][blow.by][usize::from(blow.dealt.is_some())];
    history.fights().map(|(_, fight)| fight.blows.iter().map(letter).collect()).collect()
}
