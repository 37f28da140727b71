use crate::fight::why_the_game_differs;
use skirmish_combat::Caveat;
use yew::prelude::*;

const CHARTS: [(&str, &str); 9] = [
    (
        "The answer",
        "Its bar grows from the left with the attacker's chance to die, and from the right with the defender's. Where nobody can die, it shows the HP that each side loses on average.",
    ),
    (
        "Final HP",
        "One bar for each way that a unit can end, after drain, feeding and advancing. “At least” adds up the bars above. Choose a bar to see how rare it was, and to go on from it.",
    ),
    (
        "Fight to the death",
        "Both units stand still and attack each other every turn, with healing, poison and level-ups. Each line is the chance that a unit has won by the end of that turn.",
    ),
    ("Times of day", "The same attack at each time. Choose one to fight in it."),
    (
        "What if",
        "The fight at every value of one stat. A step in the line is a breakpoint: one hit more or less to kill. A pinned fight shows as outlines over the bars.",
    ),
    (
        "Assault",
        "The bar shows what each attack adds to the chance of a kill. “Best order” tries every order and weapon.",
    ),
    (
        "Matchups",
        "Each cell is one fight, blue where it favours the attacker and orange where it favours the defender. HP traded is what the defender ends up short of, minus what the attacker does.",
    ),
    (
        "Game",
        "Each enemy wears your best chance to kill it this turn, and each of your units the enemies' best chance next turn. Pick one to see the plan. In a unit's reach, each hex shows its defense there, and is redder the likelier it is to die on it.",
    ),
    ("Hero", "There are no dice, so a battle has one outcome. The map shows where victory ends as two stats change."),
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
    html! {
        <div class="help columns-2">
            <section class="card stack">
                <h2 class="lead">{ "Reading the charts" }</h2>
                <p>{ "Pick two units, drag their HP, and the odds follow. The page's address always holds the fight, so you can bookmark or share it." }</p>
                <dl>
                    for (chart, meaning) in CHARTS {
                        <div><dt>{ chart }</dt><dd>{ meaning }</dd></div>
                    }
                </dl>
            </section>
            <section class="card stack">
                <h2 class="lead">{ "Where the game's dialog differs" }</h2>
                <p>{ "Skirmish gives the odds of the fight as it is played. Nothing is sampled, and a chance reads 0% or 100% only when it is exactly that. The game's own dialog shows at most ten outcomes, and:" }</p>
                <ul>
                    for caveat in CAVEATS {
                        <li>{ skirmish_text::capitalized(why_the_game_differs(caveat)) }{ "." }</li>
                    }
                </ul>
                <p>{ "When one of these touches your fight, a note under the answer says so." }</p>
            </section>
        </div>
    }
}
