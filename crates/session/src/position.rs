//! Who stands where, and where each can go.

use crate::{Command, Hex, Question, Reply, Session, Topic, messages, texts};
use serde::{Deserialize, Serialize};
use skirmish_game::{MapUnit, Standing, View};
use skirmish_rules::{Condition, Rule, fight_xp};
use skirmish_text::{Message, Word, shorten};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub id: String,
    pub name: String,
    pub range: String,
    pub damage_type: String,
    pub damage: u32,
    pub strikes: u32,
    pub specials: Vec<String>,
}

/// A unit as the page shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub hex: Hex,
    /// The unit's own name, which may be empty.
    pub name: String,
    /// The name of its type.
    pub kind: String,
    /// Whether it is a leader or a hero, and so is called by its own name and not by its type's.
    pub goes_by_name: bool,
    /// The game's id for its type. With its variation and its gender, this decides its sprite.
    pub type_id: String,
    pub variation: String,
    pub is_female: bool,
    pub race: String,
    pub side: usize,
    pub level: i32,
    pub alignment: String,
    /// Its present HP and its maximum. `xp` and `moves` are pairs of the same kind.
    pub hp: [i32; 2],
    pub xp: [i32; 2],
    pub moves: [i32; 2],
    pub can_attack: bool,
    pub is_leader: bool,
    /// Whether its death loses the game for its side.
    pub must_survive: bool,
    /// Whether it is an enemy whose death loses the game for the players.
    pub must_be_spared: bool,
    /// The lowest level of an enemy whose death would give it the XP to advance.
    pub advancing_kill: Option<i32>,
    /// Whether there is another type that it can advance to.
    pub has_next_type: bool,
    /// Which of `slowed`, `poisoned` and `petrified` it is.
    pub states: Vec<String>,
    /// The ids of its traits.
    pub traits: Vec<String>,
    pub abilities: Vec<String>,
    pub weapons: Vec<Weapon>,
    pub defense: Option<u32>,
    pub notes: Vec<Message>,
}

impl Token {
    pub fn advances_by_killing(&self, enemy: &Self) -> bool {
        self.advancing_kill.is_some_and(|level| enemy.level >= level)
    }
}

/// The highest level that [`Token::advancing_kill`] considers.
const HIGHEST_LEVEL: u32 = 20;

fn names(rules: &[Arc<Rule>]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in rules.iter().filter(|rule| !rule.is_hidden).map(|rule| shorten(rule.label(), 40)) {
        names.extend((!name.is_empty() && !names.contains(&name)).then_some(name));
    }
    names
}

pub(crate) fn token(unit: &MapUnit, board: &View) -> Token {
    let weapons = unit.weapons.iter().map(|weapon| Weapon {
        id: shorten(&weapon.id, 200),
        name: shorten(weapon.name(), 40),
        range: shorten(&weapon.range, 20),
        damage_type: shorten(&weapon.damage_type, 20),
        damage: weapon.damage,
        strikes: weapon.strikes,
        specials: names(&weapon.specials),
    });
    let Condition { hp, max_hp, xp, slowed, poisoned, petrified, .. } = unit.now;
    let states = [("slowed", slowed), ("poisoned", poisoned), ("petrified", petrified)];
    // The game gives a recruit an id such as `Spearman-12`. Any other id was chosen by the scenario, for a hero.
    let is_recruit = |id: &str| id.rsplit_once('-').map_or(id.is_empty(), |(_, number)| number.parse::<u64>().is_ok());
    let identity = &unit.identity;
    let is_enough = |&level: &u32| unit.advancement_count() > 0 && xp + fight_xp(level, true) >= unit.xp_needed();
    Token {
        hex: unit.hex,
        name: shorten(&unit.identity.name, 60),
        kind: shorten(unit.type_name(), 60),
        goes_by_name: !identity.name.is_empty() && (identity.is_leader || unit.is_hero || !is_recruit(&identity.id)),
        type_id: unit.game_type().map(|id| shorten(id, 200)).unwrap_or_default(),
        variation: shorten(unit.kind.as_ref().and_then(|kind| kind.variation.as_deref()).unwrap_or_default(), 200),
        is_female: unit.identity.is_female,
        race: shorten(&unit.race, 40),
        side: unit.side,
        level: unit.level as i32,
        alignment: unit.alignment.id().to_owned(),
        hp: [hp as i32, max_hp as i32],
        xp: [xp as i32, unit.xp_needed() as i32],
        moves: [unit.moves_left, unit.max_moves()],
        can_attack: unit.attacks_left > 0,
        is_leader: unit.identity.is_leader,
        must_survive: board.must_survive(unit),
        must_be_spared: board.must_be_spared(unit),
        advancing_kill: (0..=HIGHEST_LEVEL).find(is_enough).map(|level| level as i32),
        has_next_type: !unit.advances_to.is_empty(),
        states: texts(states.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))),
        traits: unit.trait_ids().map(|id| shorten(id, 40)).collect(),
        abilities: names(&unit.abilities),
        weapons: weapons.collect(),
        defense: board.defense(unit, unit.hex),
        notes: messages(&board.notes_on(unit)),
    }
}

/// Asks for the position at the end of the line.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PositionNow;

/// All about a board that a command can change.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub turn: i32,
    /// The name of the time of day, and its light.
    pub time: (String, i32),
    /// The number of the side to move.
    pub playing: usize,
    /// Whether another turn follows this one.
    pub can_end_turn: bool,
    /// The viewer's gold and income. A shared position has none.
    pub standing: Option<Standing>,
    /// Whether the viewer has any type to recruit or unit to recall.
    pub has_reserves: bool,
    pub tokens: Vec<Token>,
    /// Each village that is seen to be owned, with its side.
    pub flags: Vec<(Hex, usize)>,
}

impl Position {
    pub fn at(&self, hex: Hex) -> Option<&Token> {
        self.tokens.iter().find(|token| token.hex == hex)
    }

    pub(crate) fn of(board: &View) -> Self {
        let (time, economy) = (board.time(None), board.viewer().economy.as_ref());
        Self {
            turn: board.turn(),
            time: (shorten(&time.name, 40), time.light),
            playing: board.side_to_move().number,
            can_end_turn: board.later_sides().next().is_some(),
            standing: board.standing(board.viewer().number),
            has_reserves: economy.is_some_and(|own| !own.recruits.is_empty() || !own.recall_list.is_empty()),
            tokens: board.units().iter().map(|unit| token(unit, board)).collect(),
            flags: board.map().hexes().filter_map(|hex| Some((hex, board.owner(hex)?))).collect(),
        }
    }
}

impl Question for PositionNow {
    type Answer = Position;
    const TOPIC: Topic = Topic::Position;

    fn answer(self, session: &mut Session) -> Reply<Position> {
        Ok(Position::of(session.board()?))
    }
}

/// Asks for the position that one more command would give.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PositionAfter(pub Command);

impl Question for PositionAfter {
    type Answer = Position;
    const TOPIC: Topic = Topic::PositionAfter;

    fn answer(self, session: &mut Session) -> Reply<Position> {
        Ok(Position::of(&session.board()?.after(&self.0)?))
    }
}

/// Asks where the unit on a hex can go: with the moves that it has left if its side is to move, and else with all of
/// them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReachOf(pub Hex);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Reach {
    /// Each hex that is not under shroud, with the unit's defense there.
    pub hexes: Vec<(Hex, u32)>,
    /// What could not be modelled of the unit and of its reach.
    pub notes: Vec<Message>,
}

impl Question for ReachOf {
    type Answer = Reach;
    const TOPIC: Topic = Topic::Reach;

    fn answer(self, session: &mut Session) -> Reply<Reach> {
        let (board, index) = (session.board()?, session.index_at(self.0)?);
        let unit = &board.units()[index];
        let reach = if unit.side == board.side_to_move().number { board.reach(index) } else { board.full_reach(index) };
        let hexes = reach.hexes.iter().filter_map(|&hex| Some((hex, board.defense(unit, hex)?))).collect();
        Ok(Reach { hexes, notes: messages(&board.notes(index)) })
    }
}

/// A unit type that can be added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recruit {
    pub id: String,
    pub name: String,
    pub race: String,
    pub level: u32,
}

/// Asks for the types that can be put on the board.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recruits;

impl Question for Recruits {
    type Answer = Vec<Recruit>;
    const TOPIC: Topic = Topic::Recruits;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let listed = session.board()?.scenario().rules.listed_types();
        let mut recruits: Vec<_> = listed
            .map(|kind| Recruit {
                id: kind.id.to_string(),
                name: kind.name().to_owned(),
                race: kind.race.to_string(),
                level: kind.level,
            })
            .collect();
        recruits.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(recruits)
    }
}
