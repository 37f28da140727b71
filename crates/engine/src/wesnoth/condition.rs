//! What fights change in a unit: its wounds, its ailments, and what its experience earns it.

use super::traits::share;
use super::unit::Combatant;
use super::words::Ability;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

const AMLA_HP: u32 = 3;
const AMLA_XP_PERCENT: u32 = 20;
const MAX_AMLAS: u8 = 100;

/// The default value stands for every dead unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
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

impl Condition {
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
pub(super) type Spread = IndexMap<Condition, f64, FxBuildHasher>;

#[inline(always)]
pub(super) fn fight_xp(enemy_level: u32, killed: bool) -> u32 {
    if killed { (8 * enemy_level).max(4) } else { enemy_level }
}

/// What a survivor gains from a fight, whatever its wounds.
#[derive(Clone, Copy)]
pub(super) struct Reward {
    grown: Condition,
    fed: bool,
    heals: bool,
    unpetrifies: bool,
}

impl Reward {
    pub fn new(me: Combatant, enemy: Combatant, killed: bool) -> Self {
        let fed = killed && me.profile.has(Ability::Feeding) && enemy.profile.is_living();
        let mut grown = me.now;
        grown.xp += fight_xp(enemy.profile.level, killed);
        grown.meals += u8::from(fed);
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
        } else if let Some(kind) = me.unit.at(*now).profile.kind {
            if !kind.has_amla || now.amlas == MAX_AMLAS {
                return None;
            }
            now.amlas += 1;
            now.max_hp += AMLA_HP;
            now.max_xp = Some(needed + share(needed, AMLA_XP_PERCENT));
        } else {
            // A blank stays as it is, so all its advances are one.
            self.unpetrifies = true;
            now.xp %= needed;
            return Some(());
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

    pub fn advances(&self) -> bool {
        self.heals
    }
}
