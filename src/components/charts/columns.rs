//! A unit's HP outcomes as columns, from death on the left to its most HP on the right.

use super::hp::{Outcome, Rolled};
use crate::env::sending;
use crate::words::format::{decimal, share};
use skirmish_text::{Locale, t};
use yew::prelude::*;

/// The height of the tallest column, in `em`. The style sheet may scale it.
const TALLEST: f64 = 5.0;
/// A shorter column could not be seen, and every possible outcome must be.
const SHORTEST: f64 = 0.03;
/// With more columns than this, the keyboard chooses in the list of outcomes.
pub const MOST_TAB_STOPS: usize = 8;

pub struct Columns<'a> {
    pub outcomes: &'a [Outcome],
    pub rolled: Option<&'a Rolled>,
    pub chosen: Option<u32>,
    pub on_choose: Option<&'a Callback<u32>>,
    pub lang: Locale,
}

impl Columns<'_> {
    /// The share of the rolled fights that ended with this HP. A single fight makes no pile.
    fn rolled_share(&self, hp: u32) -> Option<f64> {
        let tally = &self.rolled?.tally;
        let total: u32 = tally.iter().map(|(_, count)| count).sum();
        let count = tally.iter().find(|(own, _)| *own == hp).map_or(0, |(_, count)| *count);
        (total > 1).then(|| f64::from(count) / f64::from(total))
    }

    /// The exact chance, the pinned fight's chance, and the share of the rolled fights.
    fn heights(&self, one: &Outcome) -> [f64; 3] {
        [one.chance, one.pinned.unwrap_or(0.0), self.rolled_share(one.hp).unwrap_or(0.0)]
    }

    fn column(&self, one: &Outcome, tallest: f64) -> Html {
        let (lang, is_death, is_chosen) = (self.lang, one.hp == 0, self.chosen == Some(one.hp));
        let heights = self.heights(one).map(|odds| if odds > 0.0 { (odds / tallest).max(SHORTEST) } else { 0.0 });
        let top = heights.into_iter().fold(SHORTEST, f64::max);
        let bars = [("exact", 0.0), ("pinned", 0.02), ("pile", 0.38)].into_iter().zip(heights);
        let name = if is_death { t!(lang, "Dies").to_owned() } else { t!(lang, "{hp} HP", hp = one.hp) };
        let is_rolled = self.rolled.is_some_and(|rolled| rolled.hp == Some(one.hp));
        let facts = [
            Some(lang.labelled(&name, &lang.chance(one.chance))),
            self.rolled_share(one.hp)
                .map(|odds| t!(lang, "rolled in {share} of the fights", share = lang.chance(odds))),
            is_rolled.then(|| t!(lang, "the logged fight ends here").to_owned()),
        ];
        let onclick = self.on_choose.filter(|_| one.chance > 0.0).map(|on_choose| sending(on_choose, one.hp));
        let is_button = onclick.is_some();
        html! {
            <@{if is_button { "button" } else { "div" }}
                class={classes!("column", is_death.then_some("death"), is_rolled.then_some("rolled"))}
                title={lang.list(facts.into_iter().flatten())}
                type={is_button.then_some("button")}
                tabindex={(is_button && self.outcomes.len() > MOST_TAB_STOPS).then_some("-1")}
                aria-label={is_button.then(|| name.clone())}
                aria-pressed={is_button.then(|| is_chosen.to_string())}
                aria-hidden={(!is_button).then_some("true")}
                {onclick}
            >
                <span class="figure">{ lang.chance(one.chance) }</span>
                <svg height={format!("{}em", decimal(TALLEST * top, 2))} aria-hidden="true">
                    for ((class, inset), height) in bars.filter(|(_, height)| *height > 0.0) {
                        <rect
                            {class}
                            x={share(inset)}
                            y={share(1.0 - height / top)}
                            width={share(1.0 - 2.0 * inset)}
                            height={share(height / top)}
                        />
                    }
                </svg>
                <span class="ends-at">{ if is_death { name.clone() } else { one.hp.to_string() } }</span>
            </@>
        }
    }

    pub fn html(&self) -> Html {
        let tallest = self.outcomes.iter().flat_map(|one| self.heights(one)).fold(0.0, f64::max);
        let possible = self.outcomes.iter().rev().filter(|one| self.heights(one) != [0.0; 3]);
        html! { <div class="hp-columns">{ for possible.map(|one| self.column(one, tallest)) }</div> }
    }
}
