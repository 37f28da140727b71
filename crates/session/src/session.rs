//! The open game, and the line of commands that is being tried on it.

use crate::history::Visit;
use crate::open::Unopened;
use crate::*;
use skirmish_game::{Attack, MapUnit, View};
use skirmish_import::{Catalog, Kind, OpenedSave};
use skirmish_rules::Ruleset;
use skirmish_tactics::FightCache;
use std::cell::OnceCell;

/// An open game, with the ruleset of its campaign.
pub(crate) struct Opened {
    pub save: OpenedSave,
    /// The campaign's id, and the core's rules with the campaign's on top.
    pub campaign: Option<(String, Ruleset)>,
    pub campaign_name: Option<String>,
}

pub struct Session {
    /// It is called now and then during a search, with the share that is done.
    pub on_progress: Box<dyn Fn(f64)>,
    pub(crate) core: Catalog,
    pub(crate) cache: FightCache,
    pub(crate) unopened: Option<Unopened>,
    opened: Option<Opened>,
    /// The moment of the history that was last asked about, if the line starts from one.
    pub(crate) visit: Option<Visit>,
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
            visit: None,
            line: Vec::new(),
            attacks: OnceCell::new(),
        }
    }

    /// Answers a question. It takes the bytes that [`encode`] gives, and returns those that [`decode`] takes.
    pub fn answer(&mut self, question: &[u8]) -> Vec<u8> {
        let head = postcard::take_from_bytes::<(&str, Topic, Option<Moment>, Vec<Command>)>(question);
        let Ok(((RELEASE, topic, moment, line), rest)) = head else {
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
            Topic::Advice => Self::reply::<AdviceOf>,
            Topic::Worths => Self::reply::<WorthsOf>,
            Topic::Lead => Self::reply::<LeadOf>,
            Topic::Reserves => Self::reply::<ReservesOf>,
            Topic::Advancements => Self::reply::<AdvancementsOf>,
            Topic::Link => Self::reply::<LinkOf>,
            Topic::Luck => Self::reply::<LuckOf>,
            Topic::Timeline => Self::reply::<TimelineOf>,
            Topic::Scene => Self::reply::<SceneNow>,
            Topic::Standings => Self::reply::<StandingsOf>,
            Topic::Lives => Self::reply::<LivesOf>,
            Topic::TurnsLink => Self::reply::<TurnsLinkOf>,
            Topic::BlankLink => Self::reply::<BlankLink>,
            Topic::Palette => Self::reply::<Palette>,
            Topic::Traits => Self::reply::<TraitsOf>,
            Topic::Overview => Self::reply::<OverviewNow>,
            Topic::Review => Self::reply::<ReviewOf>,
            Topic::TurnReview => Self::reply::<TurnReviewOf>,
            Topic::Comparison => Self::reply::<ComparisonOf>,
            Topic::Verdict => Self::reply::<VerdictOf>,
            Topic::Offers => Self::reply::<OffersOn>,
        };
        reply(self, moment, &line, rest).unwrap_or_default()
    }

    fn reply<Q: Question>(
        &mut self,
        moment: Option<Moment>,
        line: &[Command],
        question: &[u8],
    ) -> postcard::Result<Vec<u8>> {
        let question: Q = postcard::from_bytes(question)?;
        postcard::to_stdvec(&self.go_to(moment).and_then(|()| self.follow(line)).and_then(|()| question.answer(self)))
    }

    fn go_to(&mut self, moment: Option<Moment>) -> Reply<()> {
        if moment != self.visit.as_ref().map(|visit| visit.moment) {
            let before = self.visit.take();
            self.forget_line();
            self.visit = moment.map(|moment| Visit::new(&self.opened()?.save, moment, before)).transpose()?;
        }
        Ok(())
    }

    fn forget_line(&mut self) {
        (self.line, self.attacks, self.cache) = (Vec::new(), OnceCell::new(), FightCache::default());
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
        (self.opened, self.visit) = (Some(opened), None);
        self.forget_line();
    }

    pub(crate) fn opened(&self) -> Reply<&Opened> {
        self.opened.as_ref().ok_or_else(|| message!("No game is open."))
    }

    /// The board at the end of the line.
    pub(crate) fn board(&self) -> Reply<&View> {
        let start = self.visit.as_ref().map_or(&self.opened()?.save, |visit| &visit.save);
        Ok(self.line.last().map_or(&start.view, |(_, board)| board))
    }

    /// The player's recall list at the end of the line.
    pub(crate) fn waiting(&self) -> Reply<&[MapUnit]> {
        match &self.board()?.viewer().economy {
            Some(economy) if self.has_map()? => Ok(&economy.recall_list),
            _ => Ok(&self.opened()?.save.recall),
        }
    }

    /// Whether the board is that of a turn, and not of the start of a scenario.
    pub(crate) fn has_map(&self) -> Reply<bool> {
        Ok(self.visit.is_some() || self.opened()?.save.kind == Kind::Turn)
    }

    pub(crate) fn attacks(&self) -> Reply<&[Attack]> {
        let list = || self.board()?.attacks().map_err(Message::from);
        self.attacks.get_or_init(list).as_deref().map_err(Message::clone)
    }

    pub(crate) fn index_at(&self, hex: Hex) -> Reply<usize> {
        self.board()?.index_at(hex).ok_or_else(|| message!("No unit is seen on {hex}.", hex))
    }
}
