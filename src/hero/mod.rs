//! A hero against one monster or several.

mod builds;
mod cards;
mod changes;
mod log;
mod map;
mod paste;
mod run;
mod view;

pub use changes::TurningTask;

use crate::labels::{role_label, stat_label};
use skirmish_hero::Stat;
use skirmish_notation::flat::Kind;
use skirmish_text::{Locale, t};

crate::lazy::component!(pub HeroView = view::HeroView, in hero);

/// A stat's name anywhere but on its owner's card.
fn full_label(stat: Stat, lang: Locale) -> String {
    let name = role_label(if stat.is_monsters() { Kind::Monster } else { Kind::Hero }, lang);
    t!(
        lang,
        "{name}'s {stat}",
        name,
        stat = if stat == Stat::Potions { t!(lang, "potions") } else { stat_label(stat, lang) }
    )
}
