//! The terrain of a hex, and what it means for a unit's defense and movement.

use crate::{Id, Movetype};
use serde::{Deserialize, Serialize};

/// The movement cost of a terrain that cannot be entered.
pub const IMPASSABLE: i32 = 99;

/// The basic terrains that a terrain counts as.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alias {
    Basic(Id),
    /// A mix of terrains. Each part comes with a flag: if it is set, the worse of that part and the parts before it
    /// counts, and otherwise the better.
    Mixed(Vec<(bool, Alias)>),
}

impl Default for Alias {
    fn default() -> Self {
        Self::Mixed(Vec::new())
    }
}

/// The best and the worst value of a number such as a movement cost.
#[derive(Clone, Copy)]
struct Scale {
    best: i32,
    worst: i32,
}

impl Alias {
    fn value(&self, scale: Scale, basic: &impl Fn(&Id) -> i32) -> i32 {
        let parts = match self {
            Self::Basic(id) => return basic(id),
            Self::Mixed(parts) => parts,
        };
        let start = if matches!(parts.first(), Some((true, _))) { scale.best } else { scale.worst };
        parts.iter().fold(start, |so_far, (takes_worse, part)| {
            let value = part.value(scale, basic);
            if *takes_worse == (scale.worst > scale.best) { so_far.max(value) } else { so_far.min(value) }
        })
    }

    fn basics(&self) -> Vec<Id> {
        match self {
            Self::Basic(id) => vec![id.clone()],
            Self::Mixed(parts) => parts.iter().flat_map(|(_, part)| part.basics()).collect(),
        }
    }
}

impl Movetype {
    /// The displayed defense on ground that counts as the best of these basic terrains.
    pub fn defense(&self, ground: &[Id]) -> u32 {
        self.defense_on(&Alias::Mixed(ground.iter().map(|id| (false, Alias::Basic(id.clone()))).collect()))
    }

    /// The displayed defense. A terrain with a negative number caps it.
    fn defense_on(&self, ground: &Alias) -> u32 {
        let listed = |id: &Id| self.exposure.get(id).map_or(100, |&exposure| exposure.clamp(-100, 100));
        let exposure = ground.value(Scale { best: 0, worst: 100 }, &|id| listed(id).abs());
        let cap = ground.value(Scale { best: 100, worst: 0 }, &|id| (-listed(id)).max(0));
        (100 - exposure.max(cap)) as u32
    }
}

/// The terrain of a hex.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ground {
    /// The terrain's code, such as `Gg^Fp`.
    pub code: String,
    pub name: String,
    pub is_known: bool,
    pub is_village: bool,
    pub is_castle: bool,
    pub is_keep: bool,
    pub heals: i32,
    /// The percentage that the terrain adds to the light.
    pub light: i32,
    /// The terrain darkens the light no further than this, and brightens it no further than `max_light`.
    pub min_light: i32,
    pub max_light: i32,
    pub movement: Alias,
    pub defense: Alias,
}

impl Ground {
    /// What stands in for terrain under shroud. Nobody can enter it.
    pub fn void() -> Self {
        Self { code: "Xv".to_owned(), is_known: true, ..Self::default() }
    }

    /// The basic terrains that it counts as for defense, such as `hills` and `forest`.
    pub fn kinds(&self) -> Vec<Id> {
        self.defense.basics()
    }

    /// The basic terrains that it counts as for movement, which also tells walls and chasms apart.
    pub fn movement_kinds(&self) -> Vec<Id> {
        self.movement.basics()
    }

    /// The moves that entering it takes; 99 if that is impossible.
    pub fn cost(&self, movetype: &Movetype) -> i32 {
        let cost = |id: &Id| movetype.costs.get(id).map_or(IMPASSABLE, |&cost| cost.clamp(1, IMPASSABLE));
        self.movement.value(Scale { best: 1, worst: IMPASSABLE }, &cost)
    }

    /// The displayed defense, in percent.
    pub fn defense(&self, movetype: &Movetype) -> u32 {
        movetype.defense_on(&self.defense)
    }

    /// The light on it, where the time of day gives this much.
    pub fn lit(&self, light: i32) -> i32 {
        let changed = light.saturating_add(self.light);
        if self.light >= 0 { changed.min(self.max_light.max(light)) } else { changed.max(self.min_light.min(light)) }
    }

    /// Whether it fits a list such as `!,*^V*,H*`, in which each `!` turns the answer round.
    pub fn fits(&self, patterns: &[Id]) -> bool {
        fn layers(code: &str) -> (&str, &str) {
            code.split_once('^').unwrap_or((code, ""))
        }
        let like = |own: &str, pattern: &str| {
            pattern.split_once('*').map_or(own == pattern, |(start, _)| own.starts_with(start))
        };
        let ((base, overlay), mut answer) = (layers(&self.code), true);
        for pattern in patterns {
            if &**pattern == "!" {
                answer = !answer;
            } else if &**pattern == "*" || like(base, layers(pattern).0) && like(overlay, layers(pattern).1) {
                return answer;
            }
        }
        !answer
    }
}
