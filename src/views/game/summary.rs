//! The turn in one sentence, and in the forms that can be shared.

use super::context::GameContext;
use super::map::Badge;
use super::plan::odds;
use super::threats::Threats;
use crate::components::controls::{Phrase, phrase};
use crate::components::share;
use skirmish_combat::Role;
use skirmish_notation::export;
use skirmish_session::{Hex, Token};
use skirmish_text::{Named, t};
use yew::Callback;

/// The turn, its time and whose it is.
pub fn situation(context: &GameContext) -> String {
    let (lang, overview, (time, light)) = (context.lang, &context.overview, &context.overview.time);
    let name = lang.translated(Named::Time, &time.to_ascii_lowercase()).unwrap_or(time);
    let when =
        lang.list([&t!(lang, "Turn {turn}", turn = overview.turn)[..], name].into_iter().filter(|own| !own.is_empty()));
    let when = match light {
        0 => when,
        _ => t!(lang, "{time} (lawful {bonus})", time = when, bonus = lang.percent(lang.signed(f64::from(*light)))),
    };
    let turn = t!(lang, "{time} · {side} to move", time = when, side = context.side_name(overview.playing));
    match context.is_our_turn() {
        true => turn,
        false => t!(lang, "{turn} · as {side} sees it", turn, side = context.side_name(overview.viewer)),
    }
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
    rated(context, threats).into_iter().find(|(token, _)| context.is_enemy(token)).map(|(token, _)| token.hex)
}

pub fn headline(context: &GameContext, threats: &Threats) -> Phrase {
    let lang = context.lang;
    let all = rated(context, threats);
    let worst = |is_ours| all.iter().find(|(token, badge)| context.is_ours(token) == is_ours && badge.dies > 0.0);
    let is_doubtful = |badge: &Badge| badge.has_notes || context.overview.is_doubtful;
    let is_sure = |is_ours| {
        all.iter().all(|(token, badge)| context.is_ours(token) != is_ours || badge.is_exact && !is_doubtful(badge))
    };
    let has_twin = |token: &Token| {
        context.position.tokens.iter().filter(|own| context.name_of(own) == context.name_of(token)).count() > 1
    };
    let told = |role, (token, badge): &(&Token, Badge)| {
        let name = if has_twin(token) { &placed(token, context) } else { context.name_of(token) };
        (Phrase::name(role, name), odds(badge.dies, badge.is_exact, lang))
    };
    if context.overview.is_over {
        return t!(lang, "The scenario is over.").into();
    } else if !context.position.tokens.iter().any(|token| context.is_enemy(token)) {
        return t!(lang, "No enemy is in sight.").into();
    }
    let kill = match worst(false).map(|own| told(Role::Defender, own)) {
        _ if !context.is_our_turn() => t!(lang, "It is not your turn.").into(),
        Some((name, chance)) => phrase!(lang, "Your best kill is {name} ({chance}).", name, chance),
        None if !threats.is_done => return t!(lang, "Looking for kills and dangers…").into(),
        None if is_sure(false) => t!(lang, "You can kill nobody this turn.").into(),
        None => t!(lang, "No kill was found.").into(),
    };
    let both = match worst(true).map(|own| told(Role::Attacker, own)) {
        Some((name, chance)) => kill.then(phrase!(lang, "Most at risk is {name} ({chance}).", name, chance), lang),
        None if !threats.is_done => kill,
        None if is_sure(true) => kill.then(t!(lang, "No enemy in sight can kill any of yours."), lang),
        None => kill.then(t!(lang, "No danger was found."), lang),
    };
    // A note on any figure might make that one the highest.
    match all.iter().any(|(_, badge)| is_doubtful(badge)) {
        true => both.then(t!(lang, "Not everything could be counted, so this may be wrong."), lang),
        false => both,
    }
}

/// The kills and dangers as a sentence and as a table.
pub fn report(context: &GameContext, threats: &Threats) -> (String, Callback<(), export::Table>) {
    let lang = context.lang;
    let verdict = if threats.badges.is_empty() { String::new() } else { headline(context, threats).to_string() };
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
