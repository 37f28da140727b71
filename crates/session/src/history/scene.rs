//! All that the page shows of one moment.

use super::FightOdds;
use crate::position::token;
use crate::{Hex, Moment, Overview, Position, Question, Reply, Session, Token, Topic};
use serde::{Deserialize, Serialize};
use skirmish_game::{Action, MapUnit, Problem, Remark, RemarkKind, Standing, View};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Only the latest so many lines of chat are given, and so many labels and earlier actions.
const MOST_LISTED: usize = 200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SceneNow;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    pub turn: i32,
    pub speaker: String,
    /// The speaker's side. An observer has none.
    pub side: Option<usize>,
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub moment: Moment,
    pub overview: Rc<Overview>,
    pub position: Rc<Position>,
    /// What has just happened.
    pub action: Action,
    /// The units that did it: the one that has moved or come, or both fighters as they were before their fight.
    pub actors: Vec<Token>,
    /// The odds of that fight, if the view holds all that they depend on.
    pub odds: Option<FightOdds>,
    /// What the side to move has done before it in this turn.
    pub earlier: Vec<Action>,
    /// How each side stands, in the order of their numbers, as far as the viewer knows.
    pub standings: Vec<Option<Standing>>,
    pub chat: Vec<ChatLine>,
    pub labels: Vec<(Hex, String)>,
}

fn actors<'a>(action: &Action, before: Option<&'a View>, after: &'a View) -> Vec<&'a MapUnit> {
    let earlier = |hex| before?.unit_on(hex);
    match action {
        Action::Move { path, .. } => {
            // In one side's view the path may start or end on the hex of a unit that the mover only passed.
            let left = path.first().filter(|&&hex| after.unit_on(hex).is_none()).and_then(|&hex| earlier(hex));
            Vec::from_iter(left.or_else(|| after.unit_on(*path.last()?)))
        }
        Action::Recruit(hex) | Action::Recall(hex) => Vec::from_iter(after.unit_on(*hex)),
        Action::Fight(fight) => fight.hexes.into_iter().filter_map(earlier).collect(),
        _ => Vec::new(),
    }
}

/// The labels that these remarks leave on the explored part of the map.
fn labels(remarks: &[Remark], board: &View) -> Vec<(Hex, String)> {
    let mut labels = BTreeMap::new();
    for remark in remarks {
        match remark.kind {
            RemarkKind::Label(hex) => _ = labels.insert(hex, &remark.text),
            RemarkKind::NoLabels => labels.clear(),
            RemarkKind::Chat => {}
        }
    }
    let shown = labels.into_iter().filter(|&(hex, text)| !text.is_empty() && board.ground(hex).is_some());
    shown.take(MOST_LISTED).map(|(hex, text)| (hex, skirmish_text::shorten(text, 40))).collect()
}

impl Question for SceneNow {
    type Answer = Scene;
    const TOPIC: Topic = Topic::Scene;

    fn answer(self, session: &mut Session) -> Reply<Scene> {
        let ((history, index), visit) = (session.history()?, session.visit.as_ref().ok_or(Problem::NoSuchMoment)?);
        let (steps, board) = (history.steps(), &visit.save.view);
        let action = steps[index].action.clone();
        let before = index.checked_sub(1).and_then(|index| history.view_of(&history.game_at(index)?, None).ok());
        let odds = match (&action, &before) {
            (Action::Fight(fight), Some(before)) => FightOdds::of(fight, [before, board], session.core.core_rules()),
            _ => None,
        };
        let earlier = steps[..=index].iter().rev().take_while(|step| step.action != Action::TurnBegins).skip(1);
        let remarks = &history.remarks()[..history.remarks().partition_point(|remark| remark.moment <= index)];
        let said: Vec<&Remark> = remarks.iter().filter(|remark| remark.kind == RemarkKind::Chat).collect();
        let line = |&Remark { moment, ref speaker, side, ref text, .. }: &Remark| ChatLine {
            turn: steps[moment].turn(),
            speaker: speaker.clone(),
            side,
            text: text.clone(),
        };
        // Where everything is shown, the view is that of the side to move. The sprites must not turn round with it.
        let looking = history.viewer().unwrap_or(1);
        Ok(Scene {
            moment: Moment { number: steps[index].whole_moment, ..visit.moment },
            overview: Overview::of(&visit.save, looking, session.opened()?.campaign_name.clone()).into(),
            position: Position::of(board).into(),
            actors: actors(&action, before.as_ref(), board).into_iter().map(|unit| token(unit, board)).collect(),
            action,
            odds,
            earlier: earlier.take(MOST_LISTED).map(|step| step.action.clone()).collect(),
            standings: board.sides().iter().map(|side| board.standing(side.number)).collect(),
            chat: said[said.len().saturating_sub(MOST_LISTED)..].iter().copied().map(line).collect(),
            labels: labels(remarks, board),
        })
    }
}
