//! Searches that run in the background, one question at a time, and show what they have found so far.

use super::context::{GameContext, use_game_context};
use super::map::Badge;
use crate::browser;
use crate::work::{Later, Reporter, Work, use_work};
use skirmish_session::{Effort, Hex, Plan, PlanOf, PlanRequest, Reply, Token, WorthsOf};
use skirmish_text::Message;
use std::cmp::Ordering;
use std::rc::Rc;
use yew::prelude::*;

const BETWEEN_DRAWINGS_MS: f64 = 120.0;
/// How many times the usual work a search gets when it is repeated: first by itself, and then if the user asks.
const FURTHER: [u32; 2] = [10, 60];

#[derive(Clone, Default, PartialEq)]
pub struct Threats {
    pub badges: Rc<Vec<(Hex, Badge)>>,
    /// What killing each enemy is worth, in gold.
    worths: Rc<Vec<(Hex, f64)>>,
    /// How many questions have been answered, and how many there are.
    pub count: [usize; 2],
    pub is_done: bool,
}

impl Threats {
    pub fn at(&self, hex: Hex) -> Option<Badge> {
        self.badges.iter().find(|(own, _)| *own == hex).map(|(_, badge)| *badge)
    }

    /// The first in the order of [`Self::compare`] of the units that fit and can die.
    pub fn foremost<'a>(&self, context: &'a GameContext, fits: impl Fn(&Token) -> bool) -> Option<(&'a Token, Badge)> {
        let mortal = self.badges.iter().filter(|(_, badge)| badge.dies > 0.0);
        let units = mortal.filter_map(|&(hex, badge)| Some((context.position.at(hex).filter(|own| fits(own))?, badge)));
        units.min_by(|one, other| self.compare(one.0, other.0))
    }

    pub fn most_at_risk<'a>(&self, context: &'a GameContext) -> Option<(&'a Token, Badge)> {
        self.foremost(context, |token| context.is_ours(token))
    }

    /// Puts the unit that matters more first. Enemies go by the chance of a kill times its worth. Of the viewer's
    /// units, one in danger that must survive comes first, and then the likelier to die.
    pub fn compare(&self, one: &Token, other: &Token) -> Ordering {
        let weight = |token: &Token| {
            let dies = self.at(token.hex).map_or(0.0, |badge| badge.dies);
            match self.worths.iter().find(|(hex, _)| *hex == token.hex) {
                Some((_, worth)) => dies * worth,
                None => dies + f64::from(token.must_survive && dies > 0.0),
            }
        };
        weight(other).total_cmp(&weight(one)).then(other.level.cmp(&one.level))
    }
}

pub fn badge_of(plan: &Plan, context: &GameContext) -> Badge {
    Badge { dies: plan.chance, is_exact: plan.exact, has_notes: !context.notes_of(plan).is_empty() }
}

/// The searches behind the chances that the map shows.
#[derive(Clone, PartialEq)]
enum Searches {
    /// Each enemy's chance of dying this turn, and each of our units' in the next.
    AllUnits,
    /// One of our units' danger on each of these hexes.
    Reach(Hex, Vec<Hex>),
}

impl Searches {
    /// The questions, each with the hex that shows its answer. Those nearest a foe, or nearest the unit, come first.
    fn questions(self, context: &GameContext) -> Vec<(Hex, PlanOf)> {
        let danger = |unit, standing_on| PlanOf::Danger { unit, standing_on, effort: Effort::QUICK };
        if let Self::Reach(unit, mut hexes) = self {
            hexes.sort_by_key(|hex| hex.distance(unit));
            return hexes.into_iter().map(|hex| (hex, danger(unit, Some(hex)))).collect();
        }
        let tokens = context.position.tokens.iter();
        let (ours, others): (Vec<&Token>, Vec<&Token>) = tokens.partition(|token| context.is_ours(token));
        let enemies: Vec<&Token> = others.into_iter().filter(|token| context.is_enemy(token)).collect();
        let gap = |token: &Token, foes: &[&Token]| foes.iter().take(200).map(|foe| token.hex.distance(foe.hex)).min();
        let kills = enemies
            .iter()
            .filter(|_| context.is_our_turn())
            .map(|own| (gap(own, &ours), own.hex, PlanOf::Kill(PlanRequest::against(own.hex, Effort::QUICK))));
        let dangers = ours.iter().map(|own| (gap(own, &enemies), own.hex, danger(own.hex, None)));
        let mut questions: Vec<_> = kills.chain(dangers).collect();
        questions.sort_by_key(|(gap, ..)| *gap);
        questions.into_iter().map(|(_, hex, question)| (hex, question)).collect()
    }
}

impl Work for Searches {
    type Context = GameContext;
    type Output = Threats;
    type Error = Message;

    /// Answers each question briefly. In a worker, it then goes back to those that stopped early.
    fn run(self, context: GameContext, reporter: Reporter<Self>) -> Later<Reply<Threats>> {
        let has_kills = self == Self::AllUnits && context.is_our_turn();
        // A question that is repeated comes with its first answer.
        let mut questions = Vec::from_iter(self.questions(&context).into_iter().map(|(hex, own)| (hex, own, None)));
        Box::pin(async move {
            let (mut threats, mut drawn_at) = (Threats::default(), 0.0);
            if has_kills {
                threats.worths = Rc::new(context.ask(&WorthsOf).await.unwrap_or_default());
            }
            while let Some((hex, question, first)) = questions.get(threats.count[0]).cloned() {
                let (plan, asked) = (context.ask(&question).await.ok(), threats.count[0]);
                let kept = first.as_ref().filter(|first| plan.as_ref().is_none_or(|own| question.is_worse(own, first)));
                let unknown = Badge { dies: 0.0, is_exact: false, has_notes: true };
                let badge = kept.or(plan.as_ref()).map_or(unknown, |plan| badge_of(plan, &context));
                if plan.is_some() && !badge.is_exact && first.is_none() && context.connection.is_worker() {
                    questions.push((hex, question.times(FURTHER[0]), plan));
                }
                let badges = Rc::make_mut(&mut threats.badges);
                badges.retain(|(own, _)| *own != hex);
                badges.push((hex, badge));
                threats.count = [asked + 1, questions.len()];
                if browser::now() > drawn_at + BETWEEN_DRAWINGS_MS {
                    drawn_at = browser::now();
                    reporter.found(threats.clone());
                }
            }
            Ok(Threats { is_done: true, ..threats })
        })
    }
}

/// What the searches have found so far. Without any, there is nothing to wait for.
#[hook]
fn use_searches(searches: Option<Searches>) -> Threats {
    let context = use_game_context();
    let status = use_work(searches.clone(), context.clone(), true);
    let Some(searches) = searches else { return Threats { is_done: true, ..Threats::default() } };
    status.last.filter(|last| last.answers(&searches, &context)).map(|last| last.output.clone()).unwrap_or_default()
}

/// Each enemy's chance of dying this turn, and each of our units' in the next.
#[hook]
pub fn use_threats(is_wanted: bool) -> Threats {
    use_searches(is_wanted.then_some(Searches::AllUnits))
}

/// One of our units' danger on each of these hexes.
#[hook]
pub fn use_dangers_in_reach(reach: Option<(Hex, Vec<Hex>)>) -> Threats {
    use_searches(reach.map(|(unit, hexes)| Searches::Reach(unit, hexes)))
}

/// The search for one plan. If the usual effort does not settle it, a longer search follows.
#[derive(Clone, PartialEq)]
struct PlanSearch {
    question: PlanOf,
    /// The plan that was shown when the user asked for the longest search.
    to_beat: Option<Rc<Plan>>,
}

impl Work for PlanSearch {
    type Context = GameContext;
    type Output = Rc<Plan>;
    type Error = Message;

    fn run(self, context: GameContext, reporter: Reporter<Self>) -> Later<Reply<Rc<Plan>>> {
        Box::pin(async move {
            let (known, factor) = match self.to_beat {
                Some(plan) => (plan, FURTHER[1]),
                None => (Rc::new(context.ask(&self.question).await?), FURTHER[0]),
            };
            if known.exact || !context.connection.is_worker() {
                return Ok(known);
            }
            reporter.found(known.clone());
            let (longer, on_progress) = (self.question.times(factor), move |share| reporter.progress(share));
            let plan =
                context.connection.ask_with_progress(&longer, context.moment, &context.line, on_progress).await?;
            Ok(if longer.is_worse(&plan, &known) { known } else { Rc::new(plan) })
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Planned {
    pub reply: Option<Reply<Rc<Plan>>>,
    /// The share that is done of a search for a better plan, while one runs.
    pub progress: Option<f64>,
    /// It is offered where the search stopped early, and a longer one may be made.
    pub search_longer: Option<Callback<MouseEvent>>,
}

impl Planned {
    pub fn plan(&self) -> Option<&Rc<Plan>> {
        self.reply.as_ref()?.as_ref().ok()
    }
}

#[hook]
pub fn use_plan(question: Option<PlanOf>) -> Planned {
    let (context, longest) = (use_game_context(), use_state(|| None::<(_, Rc<Plan>)>));
    let asked = (question.clone(), context.clone());
    let to_beat = longest.as_ref().filter(|(own, _)| *own == asked).map(|(_, plan)| Rc::clone(plan));
    let search = |to_beat| Some(PlanSearch { question: question.clone()?, to_beat });
    let status = use_work(search(to_beat.clone()), context.clone(), true);
    // The shorter search's plan stays while the longest one runs.
    let searches = [None, to_beat.clone()].map(search);
    let plan = status.last.filter(|last| searches.iter().flatten().any(|search| last.answers(search, &context)));
    let shown = plan.as_ref().map(|plan| plan.output.clone());
    let to_improve = shown.clone().filter(|_| to_beat.is_none() && context.connection.is_worker());
    Planned {
        progress: status.progress.filter(|_| plan.is_some()),
        reply: status.error.map(Err).or(shown.map(Ok)),
        search_longer: to_improve.map(|plan| Callback::from(move |_| longest.set(Some((asked.clone(), plan.clone()))))),
    }
}
