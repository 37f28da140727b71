//! The open game, and the line of commands that is being tried on it.

use crate::open::Unopened;
use crate::*;
use skirmish_game::{Attack, View};
use skirmish_import::{Catalog, OpenedSave};
use skirmish_rules::Ruleset;
use skirmish_tactics::FightCache;
use std::cell::OnceCell;

/// An open game, with the ruleset of its campaign.
pub(crate) struct Opened {
    pub save: OpenedSave,
    /// The campaign's id, and the core's rules with the campaign's on top.
    pub campaign: Option<(String, Ruleset)>,
}

pub struct Session {
    /// It is called now and then during a search, with the share that is done.
    pub on_progress: Box<dyn Fn(f64)>,
    pub(crate) core: Catalog,
    pub(crate) cache: FightCache,
    pub(crate) unopened: Option<Unopened>,
    opened: Option<Opened>,
    /// The line that was last asked about, with the board after each command.
    line: Vec<(Command, View)>,
    attacks: OnceCell<Reply<Vec<Attack>>>,
}

impl Session {
    pub fn new(core: Catalog) -> Self {
        Self {
            on_progress: Box::new(drop),
            core,
            cache: FightCache::default(),
            unopened: None,
            opened: None,
            line: Vec::new(),
            attacks: OnceCell::new(),
        }
    }

    /// Answers a question. It takes the bytes that [`encode`] gives, and returns those that [`decode`] takes.
    pub fn answer(&mut self, question: &[u8]) -> Vec<u8> {
        let Ok(((RELEASE, topic, line), rest)) = postcard::take_from_bytes::<(&str, Topic, Vec<Command>)>(question)
        else {
            return Vec::new();
        };
        let reply = match topic {
            Topic::Open => Self::reply::<Open>,
            Topic::Position => Self::reply::<PositionNow>,
            Topic::PositionAfter => Self::reply::<PositionAfter>,
            Topic::Reach => Self::reply::<ReachOf>,
            Topic::Recruits => Self::reply::<Recruits>,
            Topic::Attacks => Self::reply::<AttacksOf>,
            Topic::Outcomes => Self::reply::<OutcomesOf>,
            Topic::Fight => Self::reply::<FightOf>,
            Topic::Units => Self::reply::<UnitsOf>,
            Topic::Army => Self::reply::<Army>,
            Topic::Plan => Self::reply::<PlanOf>,
            Topic::Link => Self::reply::<LinkOf>,
            Topic::Luck => Self::reply::<LuckOf>,
        };
        reply(self, &line, rest).unwrap_or_default()
    }

    fn reply<Q: Question>(&mut self, line: &[Command], question: &[u8]) -> postcard::Result<Vec<u8>> {
        let question: Q = postcard::from_bytes(question)?;
        postcard::to_stdvec(&self.follow(line).and_then(|()| question.answer(self)))
    }

    fn follow(&mut self, line: &[Command]) -> Reply<()> {
        let shared = self.line.iter().zip(line).take_while(|((known, _), change)| known == *change).count();
        if shared < self.line.len().max(line.len()) {
            self.line.truncate(shared);
            self.attacks.take();
        }
        for change in &line[shared..] {
            let board = self.board()?.after(change)?;
            // Only the last board keeps its cached reaches, so a long line takes little memory.
            self.line.last_mut().into_iter().for_each(|(_, earlier)| *earlier = earlier.without_cache());
            self.line.push((change.clone(), board));
        }
        Ok(())
    }

    pub(crate) fn replace_game(&mut self, opened: Opened) {
        (self.opened, self.line, self.attacks) = (Some(opened), Vec::new(), OnceCell::new());
        self.cache = FightCache::default();
    }

    pub(crate) fn opened(&self) -> Reply<&Opened> {
        self.opened.as_ref().ok_or_else(|| message!("No game is open."))
    }

    /// The board at the end of the line.
    pub(crate) fn board(&self) -> Reply<&View> {
        Ok(self.line.last().map_or(&self.opened()?.save.view, |(_, board)| board))
    }

    pub(crate) fn attacks(&self) -> Reply<&[Attack]> {
        let list = || self.board()?.attacks().map_err(Message::from);
        self.attacks.get_or_init(list).as_deref().map_err(Message::clone)
    }

    pub(crate) fn index_at(&self, hex: Hex) -> Reply<usize> {
        self.board()?.index_at(hex).ok_or_else(|| message!("No unit is seen on {hex}.", hex))
    }
}
