//! The open game as it is after the changes tried so far. Every part of the view can ask it questions.

use super::connection::GameConnection;
use super::naming::side_label;
use crate::components::sprite::UnitArt;
use crate::env::use_lang;
use crate::work::{Later, Reporter, Status, Work, use_work};
use skirmish_session::{Command, Hex, Moment, Overview, Plan, Position, PositionNow, Question, Reply, Token};
use skirmish_text::{Locale, Message, Named, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone)]
pub struct GameContext {
    pub connection: Rc<GameConnection>,
    pub overview: Rc<Overview>,
    /// The moment of the game's history that the line starts from, unless it starts from the file's own position.
    pub moment: Option<Moment>,
    pub line: Rc<[Command]>,
    pub position: Rc<Position>,
    pub lang: Locale,
}

/// Each change makes a new position, so its address is enough to tell two contexts apart.
impl PartialEq for GameContext {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.position, &other.position) && self.lang == other.lang
    }
}

impl GameContext {
    /// The game that a connection has just opened.
    pub async fn opened(connection: GameConnection, overview: impl Into<Rc<Overview>>) -> Reply<Self> {
        let position = Rc::new(connection.ask(&PositionNow, None, &[]).await?);
        let (connection, overview, line) = (connection.into(), overview.into(), Rc::from([]));
        Ok(Self { connection, overview, moment: None, line, position, lang: Locale::ENGLISH })
    }

    pub async fn ask<Q: Question>(&self, question: &Q) -> Reply<Q::Answer> {
        self.connection.ask(question, self.moment, &self.line).await
    }

    /// The board after some more commands.
    pub async fn after(&self, commands: &[Command]) -> Reply<Self> {
        let line: Rc<[Command]> = self.line.iter().chain(commands).cloned().collect();
        let position = Rc::new(self.connection.ask(&PositionNow, self.moment, &line).await?);
        Ok(Self { line, position, ..self.clone() })
    }

    pub fn is_ours(&self, token: &Token) -> bool {
        token.side == self.overview.viewer
    }

    /// Whether it is the viewer's unit, and can neither move nor attack any more.
    pub fn is_spent(&self, token: &Token) -> bool {
        self.is_ours(token) && !token.can_attack && token.moves[0] == 0
    }

    pub fn is_our_turn(&self) -> bool {
        self.position.playing == self.overview.viewer
    }

    /// Leaves out the notes on the whole game, which are shown above the board.
    pub fn without_general(&self, notes: impl IntoIterator<Item = Message>) -> Vec<Message> {
        notes.into_iter().filter(|note| !self.overview.notes.contains(note)).collect()
    }

    pub fn notes_of(&self, plan: &Plan) -> Vec<Message> {
        self.without_general(plan.notes.iter().map(|note| note.message()))
    }

    /// Whether no better plan can exist, as far as the search and the notes tell.
    pub fn is_sure_of(&self, plan: &Plan) -> bool {
        plan.exact && plan.notes.is_empty() && !self.overview.is_doubtful
    }

    pub fn is_enemy(&self, token: &Token) -> bool {
        self.is_enemy_side(token.side)
    }

    pub fn is_enemy_side(&self, number: usize) -> bool {
        self.overview.sides.get(number.wrapping_sub(1)).is_some_and(|side| side.is_enemy)
    }

    /// Whether killing one of its foes in sight would advance a unit.
    pub fn can_advance_by_a_kill(&self, token: &Token) -> bool {
        let is_foe = |other: &Token| self.is_enemy(other) != self.is_enemy(token);
        self.position.tokens.iter().any(|other| token.advances_by_killing(other) && is_foe(other))
    }

    /// Whether a unit's death loses the game for the viewer.
    pub fn is_vital(&self, token: &Token) -> bool {
        token.must_be_spared || token.must_survive && !self.is_enemy(token) && (self.is_ours(token) || !token.is_leader)
    }

    pub fn faces_left(&self, token: &Token) -> bool {
        self.overview.sides.get(token.side.wrapping_sub(1)).is_some_and(|side| side.faces_left)
    }

    /// The game's name for a side's colour.
    pub fn color(&self, side: usize) -> &str {
        self.overview.sides.get(side.wrapping_sub(1)).map_or("", |side| &side.color)
    }

    pub fn side_name(&self, number: usize) -> String {
        let name = self.overview.sides.get(number.wrapping_sub(1)).map_or("", |side| &side.name);
        side_label(self.lang.name(Named::Faction, name), number, self.lang)
    }

    pub fn speaking(&self, lang: Locale) -> Self {
        Self { lang, ..self.clone() }
    }

    pub fn kind_of<'a>(&self, token: &'a Token) -> &'a str {
        self.lang.name(Named::Unit, &token.kind)
    }

    /// Leaders and heroes go by their own names. For any other unit, its type says more.
    pub fn name_of<'a>(&self, token: &'a Token) -> &'a str {
        if token.goes_by_name { &token.name } else { self.kind_of(token) }
    }

    pub fn art_of(&self, token: &Token) -> UnitArt {
        UnitArt {
            source: self.overview.campaign.clone(),
            ids: vec![token.type_id[..].into()],
            variation: token.variation[..].into(),
            is_female: token.is_female,
            race: token.race[..].into(),
        }
    }

    pub fn name_at(&self, hex: Hex) -> &str {
        self.position.at(hex).map_or("", |token| self.name_of(token))
    }

    /// A unit's name, with its hex if another unit has the same name.
    pub fn distinct_name_at(&self, hex: Hex) -> String {
        let name = self.name_at(hex);
        match self.position.tokens.iter().any(|own| own.hex != hex && self.name_of(own) == name) {
            true => t!(self.lang, "{name} at {hex}", name, hex),
            false => name.to_owned(),
        }
    }

    /// The name of the weapon with this index of the unit on a hex.
    pub fn weapon_name(&self, hex: Hex, index: usize) -> &str {
        let weapon = self.position.at(hex).and_then(|token| token.weapons.get(index));
        weapon.map_or("", |weapon| self.lang.name(Named::Weapon, &weapon.name))
    }

    pub fn terrain_at(&self, hex: Hex) -> &str {
        let tile = self.overview.map.as_ref().and_then(|map| map.tile(hex));
        tile.map_or(t!(self.lang, "Unexplored"), |tile| self.lang.name(Named::Ground, &tile.name))
    }
}

#[hook]
pub fn use_game_context() -> GameContext {
    let (context, lang) = (use_context::<GameContext>(), use_lang());
    context.expect("the view provides it").speaking(lang)
}

pub struct Answered<A> {
    /// The last good answer, which may be to an earlier question.
    pub last: Option<Rc<A>>,
    pub error: Option<Message>,
    pub is_current: bool,
}

impl<A> Answered<A> {
    pub fn of<W: Work<Output = Rc<A>, Error = Message>>(status: Status<W>) -> Self {
        let last = status.last.filter(|_| status.error.is_none()).map(|last| last.output.clone());
        Self { last, error: status.error, is_current: status.is_current }
    }

    pub fn current(&self) -> Option<&Rc<A>> {
        self.last.as_ref().filter(|_| self.is_current)
    }
}

/// One question about the game, as background work.
#[derive(Clone, PartialEq)]
struct Asked<Q>(Q);

impl<Q: Question + Clone + PartialEq + 'static> Work for Asked<Q> {
    type Context = GameContext;
    type Output = Rc<Q::Answer>;
    type Error = Message;

    fn run(self, context: GameContext, _: Reporter<Self>) -> Later<Reply<Self::Output>> {
        Box::pin(async move { context.ask(&self.0).await.map(Rc::new) })
    }
}

/// Asks the game a question, and again whenever the board changes.
#[hook]
pub fn use_answer<Q>(question: Option<Q>) -> Answered<Q::Answer>
where
    Q: Question + Clone + PartialEq + 'static,
{
    let context = use_game_context();
    Answered::of(use_work(question.map(Asked), context, true))
}
