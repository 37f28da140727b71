//! Pictures of the game's things, from game-icons.net, and our own signs for the controls.

use skirmish_combat::Weapon;
use skirmish_combat::rules::Time;
use std::sync::LazyLock;
use yew::prelude::*;

/// A drawing's outline as SVG path data, in a box of 256 by 256.
#[derive(Clone, Copy, PartialEq)]
pub struct Picture(&'static str);

impl Picture {
    fn find(kind: &str, id: &str) -> Option<Self> {
        static OUTLINES: LazyLock<Vec<(&str, &str, &str)>> = LazyLock::new(|| {
            let lines = include_str!("pictures.txt")
                .lines()
                .filter_map(|line| Some((line.split_once('|')?.0, line.rsplit_once('|')?.1)));
            let each_key = |(keys, outline): (&'static str, &'static str)| {
                keys.split(' ').filter_map(move |key| key.split_once(':').map(|(kind, id)| (kind, id, outline)))
            };
            lines.flat_map(each_key).collect()
        });
        OUTLINES.iter().find(|own| own.1 == id && own.0 == kind).map(|own| Self(own.2))
    }

    /// `kind` is `race`, `damage`, `range`, `terrain`, `time` or `sign`. What has no picture gets its kind's usual one.
    pub fn of(kind: &str, id: &str) -> Self {
        Self::find(kind, id).or_else(|| Self::find(kind, "other")).unwrap_or(Self(""))
    }

    pub fn weapon(name: &str, damage_type: &str) -> Self {
        name.rsplit(' ').find_map(|word| Self::find("weapon", word)).unwrap_or_else(|| Self::of("damage", damage_type))
    }

    pub fn of_weapon(weapon: &Weapon) -> Self {
        Self::weapon(weapon.name(), &weapon.damage_type)
    }

    pub fn time(time: Time) -> Self {
        let id = match time {
            Time::Dawn => "dawn",
            Time::Dusk => "dusk",
            Time::Morning | Time::Midday | Time::Afternoon => "day",
            Time::FirstWatch | Time::Midnight | Time::SecondWatch => "night",
            _ => "other",
        };
        Self::of("time", id)
    }

    pub fn outline(self) -> &'static str {
        self.0
    }

    pub fn html(self) -> Html {
        html! { <svg class="picture" viewBox="0 0 256 256" aria-hidden="true"><path d={self.0} /></svg> }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Swap,
    Theme,
    Help,
    Up,
    Down,
    Copy,
    Remove,
    Undo,
    Grip,
    Browse,
    Link,
}

impl Icon {
    pub fn html(self) -> Html {
        let path = match self {
            Self::Swap => "M4 8h15l-4-4M20 16H5l4 4",
            Self::Theme => "M12 4a8 8 0 1 0 8 9a6.5 6.5 0 0 1-8-9z",
            Self::Help => "M8 9a4 4 0 1 1 6 3.5c-1.3.7-2 1.3-2 2.5M12 19v.1",
            Self::Up => "M6 15l6-6l6 6",
            Self::Down => "M6 9l6 6l6-6",
            Self::Copy => "M9 9h11v11H9zM5 15H4V4h11v1",
            Self::Remove => "M6 6l12 12M18 6L6 18",
            Self::Undo => "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
            Self::Grip => "M5 7h14M5 12h14M5 17h14",
            Self::Browse => "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
            Self::Link => "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
        };
        html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_core_race_terrain_and_damage_type_has_its_own_picture() {
        let rules = crate::rules::core();
        assert!(rules.races.iter().all(|race| Picture::find("race", &race.id).is_some()));
        assert!(rules.terrains.iter().all(|terrain| Picture::find("terrain", &terrain.id).is_some()));
        assert!(rules.damage_types.iter().all(|kind| Picture::find("damage", kind).is_some()));
    }
}
