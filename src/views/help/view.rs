//! The help on the charts, and on where the game's own dialog differs.

use crate::components::odds::why_the_game_differs;
use crate::env::use_lang;
use skirmish_combat::Caveat;
use skirmish_text::{mark, t};
use yew::prelude::*;

const CHARTS: [(&str, &str); 9] = [
    (
        mark!("HP after the fight"),
        mark!(
            "There is one column for each way that a unit can end, after drain, feeding and advancing. Choose a \
                column to see how rare it is, and to go on from it."
        ),
    ),
    (
        mark!("Battle log"),
        mark!(
            "“Fight!” plays the fight once with dice, and a die marks its ending in the charts. Roll many fights, and \
                thin bars pile up against the exact odds."
        ),
    ),
    (
        mark!("Fight to the death"),
        mark!(
            "Both units stand still and attack each other every turn, with healing, poison and level-ups. Each line \
                is the chance that a unit has won by the end of that turn."
        ),
    ),
    (mark!("Times of day"), mark!("The same attack at each time. Choose one to fight in it.")),
    (
        mark!("What if"),
        mark!(
            "The fight at every value of one stat. A step in the line is a breakpoint: one hit more or less to kill. \
                A pinned fight shows as outlines over the bars."
        ),
    ),
    (
        mark!("Several attackers"),
        mark!(
            "The bar shows what each attack adds to the chance of a kill. “Best order” tries every order and weapon."
        ),
    ),
    (
        mark!("Matchups"),
        mark!(
            "Each cell is one fight, blue where it favours the attacker and orange where it favours the defender. HP \
                traded is what the defender ends up short of, minus what the attacker does."
        ),
    ),
    (
        mark!("Open my save"),
        mark!(
            "Each enemy wears your best chance to kill it this turn, and each of your units the enemies' best chance \
                next turn. Pick one to see the plan. In a unit's reach, each hex shows its defense there, and is \
                redder the likelier it is to die on it."
        ),
    ),
    (
        mark!("Hero"),
        mark!("There are no dice, so a battle has one outcome. The map shows where victory ends as two stats change."),
    ),
];

const CAVEATS: [Caveat; 9] = [
    Caveat::ReducedRng,
    Caveat::Sampling,
    Caveat::BerserkCutOff,
    Caveat::Advancement,
    Caveat::SingleExchange,
    Caveat::Feeding,
    Caveat::PetrifyWithDrain,
    Caveat::UnscathedWithDrain,
    Caveat::Poison,
];

#[derive(Clone, PartialEq, Properties)]
pub struct Props {}

#[component]
pub fn Help(_: &Props) -> Html {
    let lang = use_lang();
    html! {
        <div class="help columns-2">
            <section class="card stack">
                <h2 class="lead">{ t!(lang, "Reading the charts") }</h2>
                <p>
                    { t!(lang, "Pick two units, drag their HP, and the odds follow. The page's address always holds \
                        the fight, so you can bookmark or share it.") }
                </p>
                <dl>
                    for (chart, meaning) in CHARTS {
                        <div><dt>{ lang.text(chart) }</dt><dd>{ lang.text(meaning) }</dd></div>
                    }
                </dl>
            </section>
            <section class="card stack">
                <h2 class="lead">{ t!(lang, "Where the game's dialog differs") }</h2>
                <p>
                    { t!(lang, "Skirmish gives the odds of the fight as it is played. Nothing is sampled, and a \
                        chance reads 0% or 100% only when it is exactly that. The game's own dialog shows at most ten \
                        outcomes, and:") }
                </p>
                <ul>
                    for caveat in CAVEATS {
                        <li>{ skirmish_text::capitalized(why_the_game_differs(caveat, lang)) }</li>
                    }
                </ul>
                <p>{ t!(lang, "When one of these touches your fight, a note under the answer says so.") }</p>
            </section>
        </div>
    }
}
