//! A fight's result in words.

use super::Odds;
use crate::components::controls::{Phrase, phrase};
use crate::words::describe::Name;
use skirmish_combat::{Caveat, Role};
use skirmish_text::{Locale, mark, t};

/// Says how the game's own dialog differs. The text is written to follow a colon.
pub fn why_the_game_differs(caveat: Caveat, lang: Locale) -> &'static str {
    lang.text(match caveat {
        Caveat::ReducedRng => mark!("it ignores reduced RNG and predicts with the default dice."),
        Caveat::Sampling => mark!("for very large units it samples 5,000 fights."),
        Caveat::BerserkCutOff => mark!("it stops a berserk fight once a death is 99% likely."),
        Caveat::Advancement => mark!("it heals an advancing unit only to its old maximum HP."),
        Caveat::SingleExchange => {
            mark!("with one strike each, it treats the kill that levels as independent of the wounds.")
        }
        Caveat::Feeding => mark!("it leaves out the HP gained by feeding."),
        Caveat::PetrifyWithDrain => mark!("it counts petrifying as a kill, which goes wrong with drain."),
        Caveat::UnscathedWithDrain => mark!("its chance of being unscathed goes wrong with drain."),
        Caveat::Poison => mark!("it only estimates the chance of poison, and counts the dead in it."),
    })
}

fn hp_change(loss: f64, lang: Locale) -> String {
    let hp = lang.number(loss.abs());
    if loss < 0.0 { t!(lang, "gains {hp} HP", hp) } else { t!(lang, "loses {hp} HP", hp) }
}

fn how_often_kills(odds: f64, lang: Locale) -> String {
    match odds {
        0.0 => t!(lang, "never kills").to_owned(),
        1.0 => t!(lang, "always kills").to_owned(),
        _ => t!(lang, "kills {chance} of the time", chance = lang.chance(odds)),
    }
}

pub fn how_often_dies(odds: f64, lang: Locale) -> String {
    match odds {
        0.0 => t!(lang, "never dies").to_owned(),
        1.0 => t!(lang, "always dies").to_owned(),
        _ => t!(lang, "dies {chance} of the time", chance = lang.chance(odds)),
    }
}

pub fn sentence(odds: &Odds, [attacker, defender]: &[Name; 2], lang: Locale) -> Phrase {
    let [dies, kills] = odds.deaths();
    if odds.is_bloodless() {
        let [attacker_change, defender_change] = odds.sides.each_ref().map(|side| hp_change(side.net_loss(), lang));
        // Translators: each change is "gains … HP" or "loses … HP".
        return phrase!(
            lang,
            "Nobody can die. On average {defender} {defender_change} and {attacker} {attacker_change}.",
            defender = Phrase::name(Role::Defender, &defender.object),
            defender_change,
            attacker = Phrase::name(Role::Attacker, &attacker.object),
            attacker_change,
        );
    }
    let name = Phrase::name(Role::Attacker, &attacker.subject);
    // Translators: {kills} is "never kills", "always kills" or "kills … of the time", and {dies} likewise.
    phrase!(
        lang,
        "{name} {kills} and {dies}.",
        name,
        kills = how_often_kills(kills, lang),
        dies = how_often_dies(dies, lang)
    )
}
