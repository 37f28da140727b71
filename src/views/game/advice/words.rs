//! A plan's aims, its reasons and its value, in words.

use super::following::actions;
use crate::components::controls::{Phrase, phrase};
use crate::views::game::context::GameContext;
use crate::views::game::map::Badge;
use crate::views::game::naming::{joined, unit_name};
use skirmish_session::{Hex, Order, Reason, Terms, TurnAdvice, TurnPlan, TurnStep};
use skirmish_text::{Locale, t};

/// An attack counts as an attempt to kill from this chance on.
const LIKELY: f64 = 0.5;

/// An amount of gold that is won or lost.
pub fn gold(amount: f64, lang: Locale) -> String {
    t!(lang, "{amount} gold", amount = lang.signed(amount))
}

/// A chance that is only an estimate, in whole percent.
pub fn rough(chance: f64, lang: Locale) -> String {
    Badge { dies: chance, is_exact: true, has_notes: false }.text(lang)
}

/// Each enemy that a plan attacks, with the chance that it dies. The kill that is worth most comes first.
fn targets(plan: &TurnPlan, advice: &TurnAdvice) -> Vec<(Hex, f64)> {
    let mut all: Vec<(Hex, f64)> = Vec::new();
    for step in &plan.steps {
        if let Order::Attack { target, kill, .. } = step.order {
            all.retain(|(hex, _)| *hex != target);
            all.push((target, kill));
        }
    }
    let weight = |&(hex, kill): &(Hex, f64)| kill * advice.worth_of_kill(hex);
    all.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    all
}

/// What a plan sets out to do, such as "kill the Troll (80%)". It names at most `most` of its targets, and tells of its
/// other steps only if it has no attack. A plan that does nothing has no aims.
pub fn aims(plan: &TurnPlan, advice: &TurnAdvice, most: usize, context: &GameContext) -> Option<Phrase> {
    let lang = context.lang;
    let (mut kills, others): (Vec<_>, Vec<_>) = targets(plan, advice).into_iter().partition(|own| own.1 >= LIKELY);
    kills.truncate(most);
    let wounded = others.iter().take(most - kills.len()).map(|&(hex, _)| unit_name(hex, context)).collect();
    let killed = kills.iter().map(|&(hex, kill)| {
        phrase!(lang, "{text} ({detail})", text = unit_name(hex, context), detail = lang.chance(kill))
    });
    let count = |fits: fn(&TurnStep) -> bool| Some(actions(plan).filter(|step| fits(step)).count()).filter(|&n| n > 0);
    let both = |aims: [Option<Phrase>; 2]| joined(aims.into_iter().flatten().collect(), lang);
    // Translators: This and the next four are what a plan sets out to do. They are listed after "The best plan: ".
    let attacks = both([
        joined(killed.collect(), lang).map(|targets| phrase!(lang, "kill {targets}", targets)),
        joined(wounded, lang).map(|targets| phrase!(lang, "wear down {targets}", targets)),
    ]);
    let villages = count(|step| step.reason == Reason::TakeVillage);
    let gains = both([
        villages.map(|n| t!(lang, "take {n} village" | "take {n} villages", n = n).into()),
        count(|step| step.from.is_none()).map(|n| t!(lang, "bring in {n} unit" | "bring in {n} units", n = n).into()),
    ]);
    attacks.or(gains).or(count(|_| true).map(|n| t!(lang, "move {n} unit" | "move {n} units", n = n).into()))
}

/// Why a unit does what it does.
pub fn reason(reason: Reason, lang: Locale) -> &'static str {
    match reason {
        Reason::Kill => t!(lang, "goes for the kill"),
        Reason::Weaken => t!(lang, "weakens it"),
        Reason::Trade => t!(lang, "trades well"),
        Reason::Support => t!(lang, "supports an attack"),
        Reason::MakeRoom => t!(lang, "makes room"),
        Reason::TakeVillage => t!(lang, "takes a village"),
        Reason::HoldVillage => t!(lang, "holds a village"),
        Reason::HealOthers => t!(lang, "heals its neighbours"),
        Reason::GetHealed => t!(lang, "gets healed"),
        Reason::Screen => t!(lang, "shields others"),
        Reason::Retreat => t!(lang, "retreats"),
        Reason::Keep => t!(lang, "occupies the keep"),
        Reason::HeadForVillage => t!(lang, "heads for a village"),
        Reason::Approach => t!(lang, "nears the enemy"),
        Reason::Hold => t!(lang, "has no better hex"),
        Reason::Reinforce => t!(lang, "joins the army"),
    }
}

/// The parts of a plan's value that are won, and those that are lost, each as a list with the largest first.
pub fn won_and_lost(terms: &Terms, lang: Locale) -> [String; 2] {
    // Translators: This and the next seven are parts of a plan's value. An amount of gold follows each.
    let mut parts = [
        (t!(lang, "term^harm to the enemy"), terms.dealt),
        (t!(lang, "term^attackers' wounds and XP"), terms.taken),
        (t!(lang, "term^the reply"), terms.reply),
        (t!(lang, "term^villages"), terms.villages),
        (t!(lang, "term^healing"), terms.healing),
        (t!(lang, "term^position"), terms.position),
        (t!(lang, "term^new units"), terms.recruits),
        (t!(lang, "term^the chance to win or lose"), terms.game),
    ];
    parts.sort_by(|one, other| other.1.abs().total_cmp(&one.1.abs()));
    [1.0, -1.0].map(|sign| {
        let own = parts.iter().filter(|(_, amount)| sign * amount >= 0.05);
        lang.list(own.map(|(name, amount)| format!("{name}\u{a0}{}", lang.signed(*amount))))
    })
}
