//! Searches that run in the background, one question at a time, and show what they have found so far.

use super::context::{GameContext, Interest, use_game_context};
use super::map::Badge;
use crate::browser;
use skirmish_session::{Effort, Hex, Plan, PlanOf, PlanRequest, Reply, Token};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

const BETWEEN_DRAWINGS_MS: f64 = 120.0;
/// How many times the usual work a search gets when it is asked again: unbidden, and then at the user's wish.
const FURTHER: [u32; 2] = [10, 60];

/// The end of a search that writes what it finds.
struct Findings<T> {
    found: Rc<RefCell<T>>,
    redraw: UseForceUpdateHandle,
    interest: Interest,
}

/// Starts `search` afresh whenever the board or `subject` changes, and drops the one before.
#[hook]
fn use_search<S, T, F, W>(subject: S, search: W) -> T
where
    S: Clone + PartialEq + 'static,
    T: Clone + Default + 'static,
    F: Future<Output = ()> + 'static,
    W: FnOnce(GameContext, S, Findings<T>) -> F + 'static,
{
    let (key, redraw) = ((use_game_context(), subject), use_force_update());
    let found = use_memo(key.clone(), |_| RefCell::new(T::default()));
    let shared = found.clone();
    use_effect_with(key, move |key| {
        let (context, subject) = key.clone();
        Interest::spawn(|interest| search(context, subject, Findings { found: shared, redraw, interest }))
    });
    found.borrow().clone()
}

#[derive(Clone, Default, PartialEq)]
pub struct Survey {
    pub badges: Rc<Vec<(Hex, Badge)>>,
    /// The questions answered, and all of them.
    pub count: [usize; 2],
    pub is_done: bool,
}

impl Survey {
    pub fn at(&self, hex: Hex) -> Option<Badge> {
        self.badges.iter().find(|(own, _)| *own == hex).map(|(_, badge)| *badge)
    }
}

pub fn badge_of(plan: &Plan, context: &GameContext) -> Badge {
    Badge { dies: plan.chance, is_exact: plan.exact, has_notes: !context.notes_of(plan).is_empty() }
}

/// Answers each question briefly, and then, where that holds up nobody, goes back to those that stopped early.
async fn survey(
    context: GameContext,
    mut questions: Vec<(Hex, PlanOf)>,
    Findings { found, redraw, interest }: Findings<Survey>,
) {
    let (mut drawn_at, mut asked, first_round) = (0.0, 0, questions.len());
    while let Some((hex, question)) = questions.get(asked).cloned() {
        let plan = context.ask(&question).await;
        if interest.is_lost() {
            return;
        }
        let unknown = Badge { dies: 0.0, is_exact: false, has_notes: true };
        let badge = plan.as_ref().map_or(unknown, |plan| badge_of(plan, &context));
        if plan.is_ok() && !badge.is_exact && asked < first_round && context.connection.is_worker() {
            questions.push((hex, question.times(FURTHER[0])));
        }
        asked += 1;
        let mut survey = found.borrow_mut();
        let badges = Rc::make_mut(&mut survey.badges);
        badges.retain(|(own, _)| *own != hex);
        badges.push((hex, badge));
        survey.count = [asked, questions.len()];
        drop(survey);
        if browser::now() > drawn_at + BETWEEN_DRAWINGS_MS {
            drawn_at = browser::now();
            redraw.force_update();
        }
    }
    found.borrow_mut().is_done = true;
    redraw.force_update();
}

/// Each enemy's chance of dying this turn, and each of our units' in the next. Those nearest a foe come first.
#[hook]
pub fn use_threats(is_wanted: bool) -> Survey {
    use_search(is_wanted, |context, is_wanted, findings| {
        let tokens = context.position.tokens.iter().filter(|_| is_wanted);
        let (ours, others): (Vec<&Token>, Vec<&Token>) = tokens.partition(|token| context.is_ours(token));
        let enemies: Vec<&Token> = others.into_iter().filter(|token| context.is_enemy(token)).collect();
        let gap = |token: &Token, foes: &[&Token]| foes.iter().take(200).map(|foe| token.hex.distance(foe.hex)).min();
        let kills = enemies
            .iter()
            .filter(|_| context.is_our_turn())
            .map(|own| (gap(own, &ours), own.hex, PlanOf::Kill(PlanRequest::against(own.hex, Effort::QUICK))));
        let dangers = ours.iter().map(|own| {
            (gap(own, &enemies), own.hex, PlanOf::Danger { unit: own.hex, standing_on: None, effort: Effort::QUICK })
        });
        let mut questions: Vec<_> = kills.chain(dangers).collect();
        questions.sort_by_key(|(gap, ..)| *gap);
        let questions = questions.into_iter().map(|(_, hex, question)| (hex, question)).collect();
        survey(context, questions, findings)
    })
}

/// One of our units' danger on each of these hexes, the nearest first.
#[hook]
pub fn use_shades(reach: Option<(Hex, Vec<Hex>)>) -> Survey {
    use_search(reach, |context, reach, findings| {
        let (unit, mut hexes) = reach.unwrap_or_default();
        hexes.sort_by_key(|hex| hex.distance(unit));
        let question = |hex| (hex, PlanOf::Danger { unit, standing_on: Some(hex), effort: Effort::QUICK });
        survey(context, hexes.into_iter().map(question).collect(), findings)
    })
}

#[derive(Clone, Default, PartialEq)]
pub struct Planned {
    pub reply: Option<Reply<Rc<Plan>>>,
    pub is_searching: bool,
    /// Offered where the search stopped early, and a longer one may be made.
    pub search_longer: Option<Callback<MouseEvent>>,
}

impl Planned {
    pub fn plan(&self) -> Option<&Rc<Plan>> {
        self.reply.as_ref()?.as_ref().ok()
    }
}

#[hook]
pub fn use_plan(question: Option<PlanOf>) -> Planned {
    async fn ask(context: GameContext, question: PlanOf, findings: Rc<Findings<Planned>>, round: usize) {
        let factor = round.checked_sub(1).map_or(1, |further| FURTHER[further]);
        let reply = context.ask(&question.clone().times(factor)).await.map(Rc::new);
        if findings.interest.is_lost() {
            return;
        }
        let may_go_on =
            reply.as_ref().is_ok_and(|plan| !plan.exact) && round < FURTHER.len() && context.connection.is_worker();
        let found = Rc::downgrade(&findings.found);
        let (redraw, interest) = (findings.redraw.clone(), findings.interest.clone());
        let go_on = Callback::from(move |()| {
            let Some(found) = found.upgrade() else { return };
            found.replace_with(|own| Planned { reply: own.reply.take(), is_searching: true, search_longer: None });
            redraw.force_update();
            let findings = Rc::new(Findings { found, redraw: redraw.clone(), interest: interest.clone() });
            yew::platform::spawn_local(ask(context.clone(), question.clone(), findings, round + 1));
        });
        let search_longer = may_go_on.then(|| go_on.reform(|_| ()));
        findings.found.replace(Planned { reply: Some(reply), is_searching: false, search_longer });
        if may_go_on && round == 0 { go_on.emit(()) } else { findings.redraw.force_update() }
    }
    use_search(question, |context, question, findings| async move {
        if let Some(question) = question {
            ask(context, question, Rc::new(findings), 0).await;
        }
    })
}
