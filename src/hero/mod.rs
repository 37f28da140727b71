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

use skirmish_engine::hero::Stat;

crate::lazy::component!(pub HeroView = view::HeroView, in hero);

/// A stat's name on its owner's card.
fn label(stat: Stat) -> &'static str {
    match stat {
        Stat::HeroHp | Stat::MonsterHp => "HP",
        Stat::HeroAttack | Stat::MonsterAttack => "ATT",
        Stat::HeroDefense | Stat::MonsterDefense => "DEF",
        Stat::Potions => "Potions",
        Stat::PotionHeal => "Potion heals",
        _ => "Drinks at HP",
    }
}

/// A stat's name anywhere else.
fn full_label(stat: Stat) -> String {
    format!("{}'s {}", if stat.is_monsters() { "Monster" } else { "Hero" }, label(stat).replace("Potions", "potions"))
}
