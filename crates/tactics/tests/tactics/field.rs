//! Small saves, put together from a few words.

use skirmish_game::{Command, End, Hex, MapUnit, Problem, View};
use skirmish_import::{OpenedSave, Save};
use skirmish_tactics::{Effort, FightCache, Plan, PlanRequest};

/// The markup of an ability that lends skirmisher to the units beside its owner.
pub const DISTRACT: &str = "[abilities][skirmisher]id=distract\naffect_self=no\naffect_allies=yes\n\
    [affect_adjacent][/affect_adjacent][/skirmisher][/abilities]";

/// The searches, each with a cache of its own.
pub trait Ask {
    fn kill(&self, request: &PlanRequest) -> Result<Plan, Problem>;
    fn danger(&self, hex: Hex, standing_on: Option<Hex>, effort: Effort) -> Result<Plan, Problem>;
}

impl Ask for View {
    fn kill(&self, request: &PlanRequest) -> Result<Plan, Problem> {
        skirmish_tactics::kill(self, request, &FightCache::default(), &drop)
    }

    fn danger(&self, hex: Hex, standing_on: Option<Hex>, effort: Effort) -> Result<Plan, Problem> {
        skirmish_tactics::danger(self, hex, standing_on, effort, &FightCache::default(), &drop)
    }
}

pub fn from_link(text: &str) -> Result<OpenedSave, Problem> {
    skirmish_import::open_link(text, skirmish_data::core_catalog()).map(Into::into)
}

pub fn hex(x: i32, y: i32) -> Hex {
    Hex { x, y }
}

#[derive(Clone, Debug)]
pub struct Field {
    /// The terrain codes by row and column, with the border.
    ground: Vec<Vec<&'static str>>,
    pub sides: Vec<String>,
    pub scenario: String,
}

impl Field {
    /// Grass, with two sides that are enemies. It is turn 2, and the first side is to move.
    pub fn new(width: usize, height: usize) -> Self {
        let sides = vec![String::new(); 2];
        Self { ground: vec![vec!["Gg"; width + 2]; height + 2], sides, scenario: "turn_at=2\n".to_owned() }
    }

    pub fn ground(mut self, at: Hex, code: &'static str) -> Self {
        self.ground[at.y as usize][at.x as usize] = code;
        self
    }

    pub fn side(mut self, side: usize, markup: &str) -> Self {
        self.sides.resize(self.sides.len().max(side), String::new());
        self.sides[side - 1] += &format!("{markup}\n");
        self
    }

    pub fn unit(self, side: usize, kind: &str, at: Hex, markup: &str) -> Self {
        self.side(side, &format!("[unit]\ntype=\"{kind}\"\nx,y={at}\n{markup}\n[/unit]"))
    }

    pub fn with(mut self, markup: &str) -> Self {
        self.scenario += &format!("{markup}\n");
        self
    }

    pub fn text(&self) -> String {
        let map: Vec<_> = self.ground.iter().map(|row| row.join(",")).collect();
        let sides: String = self.sides.iter().map(|side| format!("[side]\n{side}[/side]\n")).collect();
        format!("version=1.18.5\n[snapshot]\nmap_data=\"{}\"\n{}{sides}[/snapshot]", map.join("\n"), self.scenario)
    }

    pub fn game(&self) -> OpenedSave {
        Save::read(self.text().as_bytes()).unwrap().open(skirmish_data::core_catalog()).unwrap()
    }

    pub fn board(&self) -> View {
        self.game().view
    }
}

pub fn at(board: &View, hex: Hex) -> &MapUnit {
    &board.units()[board.index_at(hex).unwrap()]
}

/// The board after the likeliest outcome that passes the test.
pub fn attacked(board: &View, [from, via, target]: [Hex; 3], weapon: usize, test: fn([End; 2]) -> bool) -> View {
    let mut outcomes = board.outcomes(from, via, target, weapon).unwrap().into_iter();
    let outcome = outcomes.find(|outcome| test(outcome.ends)).unwrap().ends;
    board.after(&Command::Attack { from, via, target, weapon, outcome }).unwrap()
}
