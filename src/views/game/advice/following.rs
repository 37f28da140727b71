//! A plan on the board: its arrows, and playing it as far as its next fight.

use crate::views::game::change::try_change;
use crate::views::game::context::GameContext;
use crate::views::game::map::Arrow;
use crate::views::game::play::{Focus, PlannedFight, PlayAction};
use skirmish_session::{AttackId, Order, TurnPlan, TurnStep};
use yew::Callback;

/// The steps in which something happens. These are numbered, both in the list and on the map.
pub fn actions(plan: &TurnPlan) -> impl Iterator<Item = &TurnStep> {
    plan.steps.iter().filter(|step| step.order != Order::Stay)
}

pub fn arrows(plan: &TurnPlan) -> Vec<Arrow> {
    let target = |step: &TurnStep| if let Order::Attack { target, .. } = step.order { Some(target) } else { None };
    Arrow::in_order(actions(plan).map(|step| (step.from, step.via, target(step))))
}

/// Makes the plan's moves up to its first attack, and then asks how that attack ended.
pub fn follow(plan: &TurnPlan, context: &GameContext, play: &Callback<PlayAction>) {
    let (mut commands, mut fight) = (Vec::new(), None);
    for (step, Arrow { from, via, .. }) in actions(plan).zip(arrows(plan)) {
        if let Order::Attack { target, weapon, ref advances_to, .. } = step.order {
            let attack = AttackId { from, via, target, weapon };
            fight = Some(PlannedFight { attack, advances_to: advances_to.clone() });
            break;
        }
        commands.extend(step.command());
    }
    try_change(context, commands, Some(Focus { fight, ..Focus::default() }), play);
}
