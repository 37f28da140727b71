//! What fights change in a unit: its wounds, its ailments, and what its experience earns it.

use super::{Advancement, Combatant};
use crate::FastMap;
use crate::rules::{Amla, Quantity, Status, share};
use serde::{Deserialize, Serialize};

const MAX_AMLAS: u8 = 100;

/// A unit at one moment. The default value stands for every dead unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    pub hp: u32,
    pub max_hp: u32,
    pub xp: u32,
    pub max_xp: Option<u32>,
    pub promotions: u8,
    pub amlas: u8,
    pub meals: u8,
    pub slowed: bool,
    pub poisoned: bool,
    pub petrified: bool,
    pub was_hit: bool,
    pub advanced: bool,
}

/// By what most often differs, in two words.
impl std::hash::Hash for Condition {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let flags =
            [self.slowed, self.poisoned, self.was_hit].iter().fold(0, |bits, &flag| bits << 1 | u32::from(flag));
        hasher.write_u32(self.hp << 3 | flags);
        hasher.write_u32(self.max_hp << 16 ^ self.xp);
    }
}

impl Condition {
    /// Whether it was hit or has advanced has no bearing on its next fight.
    #[must_use]
    pub(crate) fn without_history(self) -> Self {
        Self { was_hit: false, advanced: false, ..self }
    }

    #[inline(always)]
    pub fn is_dead(&self) -> bool {
        self.hp == 0
    }

    /// Whether it can still attack or be attacked.
    pub fn can_fight(&self) -> bool {
        !self.is_dead() && !self.petrified
    }
}

/// The chance of each condition that a unit may be in.
pub(crate) type Spread = FastMap<Condition, f64>;

/// What a survivor earns.
#[inline(always)]
pub fn fight_xp(enemy_level: u32, killed: bool) -> u32 {
    if killed { (8 * enemy_level).max(4) } else { enemy_level }
}

/// What a survivor gains from a fight, whatever its wounds.
#[derive(Clone, Copy)]
pub(crate) struct Reward {
    grown: Condition,
    fed: bool,
    heals: bool,
    unpetrifies: bool,
}

impl Reward {
    pub fn new(me: Combatant, enemy: Combatant, killed: bool) -> Self {
        Self::of_xp(me, fight_xp(enemy.profile.level, killed), killed && Self::can_feed(me, enemy))
    }

    pub fn can_feed(me: Combatant, enemy: Combatant) -> bool {
        me.profile.touches.has(Quantity::Feeding) && !enemy.profile.is(Status::Unplagueable)
    }

    /// Whether the fight would give it the XP that it lacks.
    #[inline]
    pub fn can_advance(me: Combatant, enemy: Combatant, killed: bool) -> bool {
        me.now.max_xp.is_some_and(|needed| me.now.xp + fight_xp(enemy.profile.level, killed) >= needed)
    }

    pub fn of_xp(me: Combatant, xp: u32, fed: bool) -> Self {
        let mut grown = me.now;
        grown.xp += xp;
        grown.meals = grown.meals.saturating_add(fed.into());
        grown.max_hp += u32::from(fed);
        let mut reward = Self { grown, fed, heals: false, unpetrifies: false };
        while reward.advance(me).is_some() {
            reward.heals = true;
            reward.grown.advanced = true;
        }
        reward
    }

    /// Advances once, if the XP is there and there is something to advance to.
    fn advance(&mut self, me: Combatant) -> Option<()> {
        let now = &mut self.grown;
        let needed = now.max_xp.filter(|&needed| now.xp >= needed)?;
        if let Some(next) = me.unit.stage(now.promotions + 1) {
            now.promotions += 1;
            now.max_hp = next.max_hp + u32::from(now.meals);
            now.max_xp = next.max_xp;
            self.unpetrifies = true;
        } else if now.promotions == 0 && me.unit.advancement == Advancement::Heals {
            // A blank stays as it is, so all its advances are one.
            self.unpetrifies = true;
            now.xp %= needed;
            return Some(());
        } else {
            let (has_amla, amla) = match &me.unit.at(*now).profile.kind {
                Some(kind) => (kind.has_amla, kind.amla),
                None => (me.unit.advancement == Advancement::Amla, Amla::default()),
            };
            if !has_amla || now.amlas == MAX_AMLAS {
                return None;
            }
            now.amlas += 1;
            now.max_hp += amla.hp;
            now.max_xp = Some(needed + share(needed, amla.xp_percent));
        }
        now.xp -= needed;
        Some(())
    }

    /// The unit as the game leaves it, given how the blows left it.
    pub fn apply(&self, wounded: Condition) -> Condition {
        Condition {
            hp: if self.heals { self.grown.max_hp } else { wounded.hp + u32::from(self.fed) },
            slowed: wounded.slowed && !self.heals,
            poisoned: wounded.poisoned && !self.heals,
            petrified: wounded.petrified && !self.unpetrifies,
            was_hit: wounded.was_hit,
            ..self.grown
        }
    }

    /// The mean HP after it, over endings that have this chance in all and add `hp` to the mean before it.
    pub fn mean_hp(&self, chance: f64, hp: f64) -> f64 {
        if self.heals { chance * f64::from(self.grown.max_hp) } else { hp + chance * f64::from(self.fed) }
    }

    pub fn advances(&self) -> bool {
        self.heals
    }
}
