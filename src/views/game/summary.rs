//! The kills and dangers of a turn in a sentence, and in the forms that can be shared.

use super::context::GameContext;
use super::map::Badge;
use super::naming::unit_name;
use super::plan::odds;
use super::threats::Threats;
use crate::components::controls::{Phrase, phrase};
use crate::components::share;
use skirmish_notation::export;
use skirmish_session::{Hex, Token};
use skirmish_text::{Named, t};
use yew::Callback;

/// The turn, its time and whose it is.
pub fn situation(context: &GameContext) -> String {
    let (lang, overview, (time, light)) = (context.lang, &context.overview, &context.position.time);
    let turn = match (context.position.turn, overview.last_turn) {
        (turn, Some(last)) => t!(lang, "Turn {turn} of {last}", turn, last),
        (turn, None) => t!(lang, "Turn {turn}", turn),
    };
    let name = lang.translated(Named::Time, &time.to_ascii_lowercase()).unwrap_or(time);
    let when = lang.list([&turn[..], name].into_iter().filter(|own| !own.is_empty()));
    let when = match light {
        0 => when,
        _ => t!(lang, "{time} (lawful {bonus})", time = when, bonus = lang.percent(lang.signed(f64::from(*light)))),
    };
    let turn = t!(lang, "{time} · {side} to move", time = when, side = context.side_name(context.position.playing));
    match context.is_our_turn() {
        true => turn,
        false => t!(lang, "{turn} · as {side} sees it", turn, side = context.side_name(overview.viewer)),
    }
}

/// The viewer's gold and income, if the game knows them.
pub fn purse(context: &GameContext) -> Option<String> {
    let (lang, standing) = (context.lang, context.position.standing?);
    let (gold, income) = (lang.grouped(standing.gold.into()), lang.signed(standing.income.into()));
    Some(t!(lang, "{gold} gold, income {income}", gold, income))
}

fn placed(token: &Token, context: &GameContext) -> String {
    t!(context.lang, "{name} at {hex}", name = context.name_of(token), hex = token.hex)
}

/// The units that have been searched, the likeliest to die first.
fn rated<'a>(context: &'a GameContext, threats: &Threats) -> Vec<(&'a Token, Badge)> {
    let mut all: Vec<_> =
        threats.badges.iter().filter_map(|&(hex, badge)| Some((context.position.at(hex)?, badge))).collect();
    all.sort_by(|one, other| other.1.dies.total_cmp(&one.1.dies).then(other.0.level.cmp(&one.0.level)));
    all
}

pub fn best_kill(context: &GameContext, threats: &Threats) -> Option<Hex> {
    worthiest(context, threats).map(|(token, _)| token.hex)
}

/// The enemy whose chance of dying is worth most.
fn worthiest<'a>(context: &'a GameContext, threats: &Threats) -> Option<(&'a Token, Badge)> {
    threats.foremost(context, |token| context.is_enemy(token) && !token.must_be_spared)
}

/// A unit's name and its chance of dying.
fn told((token, badge): (&Token, Badge), context: &GameContext) -> (Phrase, String) {
    (unit_name(token.hex, context), odds(badge.dies, badge.is_exact, context.lang))
}

/// Whether the figures of the viewer's units, or else those of the others, are exact and have no notes.
fn is_sure(is_ours: bool, context: &GameContext, threats: &Threats) -> bool {
    let is_sound = |badge: &Badge| badge.is_exact && !badge.has_notes && !context.overview.is_doubtful;
    rated(context, threats).iter().all(|(token, badge)| context.is_ours(token) != is_ours || is_sound(badge))
}

/// Says that the game can be lost, if a unit that must survive is in danger where it stands.
pub fn warning(context: &GameContext, threats: &Threats) -> Option<Phrase> {
    let (name, chance) = told(threats.foremost(context, |own| context.is_ours(own) && own.must_survive)?, context);
    Some(phrase!(context.lang, "You could lose the game: {name} can be killed {chance} of the time.", name, chance))
}

/// The greatest danger to any of the viewer's units where it stands.
pub fn dangers(context: &GameContext, threats: &Threats) -> Phrase {
    let lang = context.lang;
    match threats.most_at_risk(context).map(|own| told(own, context)) {
        Some((name, chance)) => phrase!(lang, "Most at risk is {name} ({chance}).", name, chance),
        None if is_sure(true, context, threats) => t!(lang, "No enemy in sight can kill any of yours.").into(),
        None => t!(lang, "No danger was found.").into(),
    }
}

/// Adds that a verdict may be wrong, if it has notes of its own or any unit's figure has.
pub fn doubted(verdict: Phrase, has_notes: bool, context: &GameContext, threats: &Threats) -> Phrase {
    // A note on any figure might make that one the highest.
    match has_notes || threats.badges.iter().any(|(_, badge)| badge.has_notes || context.overview.is_doubtful) {
        true => verdict.then(t!(context.lang, "Not everything could be counted, so this may be wrong."), context.lang),
        false => verdict,
    }
}

/// The kill that is worth most and the greatest danger. A danger to the game itself comes first.
pub fn kills_and_dangers(context: &GameContext, threats: &Threats) -> Phrase {
    let lang = context.lang;
    if context.overview.is_over {
        return t!(lang, "The scenario is over.").into();
    } else if !context.position.tokens.iter().any(|token| context.is_enemy(token)) {
        return t!(lang, "No enemy is in sight.").into();
    }
    let kill = match worthiest(context, threats).map(|own| told(own, context)) {
        _ if !context.is_our_turn() => t!(lang, "It is not your turn.").into(),
        Some((name, chance)) => phrase!(lang, "Your best kill is {name} ({chance}).", name, chance),
        None if !threats.is_done => return t!(lang, "Looking for kills and dangers…").into(),
        None if is_sure(false, context, threats) => t!(lang, "You can kill nobody this turn.").into(),
        None => t!(lang, "No kill was found.").into(),
    };
    let both = match warning(context, threats) {
        Some(warning) => warning.then(kill, lang),
        None if !threats.is_done && threats.most_at_risk(context).is_none() => kill,
        None => kill.then(dangers(context, threats), lang),
    };
    doubted(both, false, context, threats)
}

/// The kills and dangers as a sentence and as a table.
pub fn report(context: &GameContext, threats: &Threats) -> (String, Callback<(), export::Table>) {
    let lang = context.lang;
    let verdict =
        if threats.badges.is_empty() { String::new() } else { kills_and_dangers(context, threats).to_string() };
    let sentence = lang.sentences([t!(lang, "{sentence}.", sentence = situation(context)), verdict]);
    let rows: Vec<_> = rated(context, threats)
        .into_iter()
        .filter(|(_, badge)| badge.is_shown())
        .map(|(token, badge)| (placed(token, context), context.is_ours(token), badge))
        .collect();
    let (caption, listed, is_doubtful) = (sentence.clone(), rows, context.overview.is_doubtful);
    let table = Callback::from(move |()| {
        let row = |(name, is_ours, badge): &(String, bool, Badge)| {
            let words = share::texts([
                &name[..],
                if *is_ours { t!(lang, "next turn") } else { t!(lang, "this turn") },
                match badge.is_exact {
                    _ if badge.has_notes || is_doubtful => t!(lang, "not everything counted"),
                    true => t!(lang, "exact"),
                    false => t!(lang, "at least"),
                },
            ]);
            [words, vec![share::figure(100.0 * badge.dies)]].concat()
        };
        let head = share::texts([t!(lang, "Unit"), t!(lang, "When"), t!(lang, "Search"), t!(lang, "Can be killed %")]);
        export::Table { caption: caption.clone(), rows: [head].into_iter().chain(listed.iter().map(row)).collect() }
    });
    (sentence, table)
}
