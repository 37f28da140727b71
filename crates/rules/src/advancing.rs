//! What a unit gains by surviving a fight: XP, HP from feeding, and the advancements that its XP bring.

use crate::{
    Condition, Effect, Id, Modification, Note, Nowhere, Profile, Quantity, Source, Status, Unit, UnitFilter, UnitRef,
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// A chain of advancements can be a loop, so a unit takes no more than this many of each kind.
const MAX_ADVANCES: u8 = 100;

/// An advancement that leaves a unit its type. The game calls it an "after maximum level advancement".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Amla {
    pub gives: Arc<Modification>,
    /// How often it can be taken, if that is limited.
    pub max_times: Option<u32>,
    /// The unit must have taken each of these AMLAs as often as it is listed.
    pub requires: Vec<Id>,
    /// The unit must not have taken any of these as often as it is listed.
    pub excludes: Vec<Id>,
    pub filter: UnitFilter,
}

impl Amla {
    /// The ruleset's name for the one that the core's units have.
    pub const USUAL: &str = "amla_default";

    /// An AMLA that heals a unit fully, changes nothing else, and can be taken any number of times.
    pub fn healing_only() -> Self {
        let cures = [Status::Slowed, Status::Poisoned, Status::Petrified].map(Effect::RemoveStatus);
        let effects = cures.into_iter().chain([Effect::HealFully]).collect();
        Self {
            gives: Modification { source: Source::Amla, effects, ..Modification::default() }.into(),
            ..Self::default()
        }
    }

    fn is_open_to(&self, profile: &Profile) -> bool {
        let taken = |id: &Id| {
            profile.modifications.iter().filter(|one| one.source == Source::Amla && one.game_id() == id).count()
        };
        let is_met = |list: &[Id], id: &Id| taken(id) >= list.iter().filter(|&own| own == id).count();
        self.max_times.is_none_or(|most| taken(self.gives.game_id()) < most as usize)
            && self.requires.iter().all(|id| is_met(&self.requires, id))
            && !self.excludes.iter().any(|id| is_met(&self.excludes, id))
            && self.filter.passes(Nowhere, UnitRef { profile, now: Condition::of(profile) }, None) == Ok(true)
    }
}

/// What an advancement does to a unit's wounds.
#[derive(Clone, Copy, Debug, Default)]
struct Recovery {
    is_full: bool,
    hp: i32,
    cures_slow: bool,
    cures_poison: bool,
    cures_petrification: bool,
}

impl Recovery {
    const COMPLETE: Self =
        Self { is_full: true, hp: 0, cures_slow: true, cures_poison: true, cures_petrification: true };

    fn of(effects: &[Effect]) -> Self {
        let cures = |status| effects.contains(&Effect::RemoveStatus(status));
        let hp = effects.iter().map(|effect| if let Effect::Heal(hp) = effect { *hp } else { 0 });
        Self {
            is_full: effects.contains(&Effect::HealFully),
            hp: hp.fold(0, i32::saturating_add),
            cures_slow: cures(Status::Slowed),
            cures_poison: cures(Status::Poisoned),
            cures_petrification: cures(Status::Petrified),
        }
    }

    fn then(self, next: Self) -> Self {
        Self {
            is_full: self.is_full || next.is_full,
            hp: if next.is_full { next.hp } else { self.hp.saturating_add(next.hp) },
            cures_slow: self.cures_slow || next.cures_slow,
            cures_poison: self.cures_poison || next.cures_poison,
            cures_petrification: self.cures_petrification || next.cures_petrification,
        }
    }
}

/// The advancement that a unit takes next: the first type that it is offered, or else its first AMLA.
#[derive(Debug)]
pub struct Advance {
    /// What it becomes. This is `None` if it stays as it is, however often it advances.
    pub profile: Option<Arc<Profile>>,
    pub is_promotion: bool,
    recovery: Recovery,
}

/// A profile's next advancement, worked out on first use. A clone starts empty, since a cloned profile may be changed.
#[derive(Debug, Default)]
pub(crate) struct NextAdvance(OnceLock<Option<Advance>>);

impl Clone for NextAdvance {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for NextAdvance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Profile {
    pub fn next_advance(&self) -> Option<&Advance> {
        self.next_advance.0.get_or_init(|| self.advance(0)).as_ref()
    }

    pub fn next_profile(&self) -> Option<&Arc<Profile>> {
        self.next_advance()?.profile.as_ref()
    }

    /// The profiles that it has after each change of type that lies ahead of it.
    pub fn promotions(&self) -> impl Iterator<Item = &Arc<Profile>> {
        let promoted = |profile| Self::next_advance(profile).filter(|next| next.is_promotion)?.profile.as_ref();
        std::iter::successors(promoted(self), move |profile| promoted(profile)).take(MAX_ADVANCES.into())
    }

    /// The first AMLA that it can still take.
    pub fn open_amla(&self) -> Option<&Arc<Amla>> {
        self.open_amlas().next()
    }

    /// How many advancements it is offered: its next types, or else its AMLAs.
    pub fn advancement_count(&self) -> usize {
        if self.advances_to.is_empty() { self.open_amlas().count() } else { self.advances_to.len() }
    }

    fn open_amlas(&self) -> impl Iterator<Item = &Arc<Amla>> {
        self.amlas.iter().filter(|amla| amla.is_open_to(self))
    }

    /// The advancement with this index among those that it is offered.
    fn advance(&self, choice: usize) -> Option<Advance> {
        match self.advances_to.is_empty() {
            true => self.open_amlas().nth(choice).map(|amla| self.amla(amla)),
            false => self.advances_to.get(choice).map(|id| self.promotion(id)),
        }
    }

    fn promotion(&self, id: &Id) -> Advance {
        // Without the next type, the best guess is that the unit heals and keeps its numbers.
        let as_it_is = || {
            let notes = self.notes.iter().cloned().chain([Note::UnknownType(skirmish_text::shorten(id, 60))]).collect();
            Self { advances_to: Vec::new(), amlas: Vec::new(), notes, ..self.clone() }
        };
        let profile = self.rules.unit(id).map_or_else(as_it_is, |kind| self.rebuilt(kind, |_| true));
        Advance { profile: Some(profile.into()), is_promotion: true, recovery: Recovery::COMPLETE }
    }

    fn amla(&self, amla: &Amla) -> Advance {
        let profile = (*amla != Amla::healing_only()).then(|| {
            let mut profile = self.clone();
            profile.take(amla.gives.clone());
            profile.finish().into()
        });
        Advance { profile, is_promotion: false, recovery: Recovery::of(&amla.gives.effects) }
    }
}

impl Modification {
    /// The condition of a unit that has just gained this, and whose maximum HP already shows it.
    pub fn recovered(&self, now: Condition) -> Condition {
        let gains = |status| self.effects.contains(&Effect::AddStatus(status));
        let now = Reward { grown: now, fed: false, recovery: Some(Recovery::of(&self.effects)) }.apply(now);
        let [slowed, poisoned, petrified] = [Status::Slowed, Status::Poisoned, Status::Petrified].map(gains);
        let (slowed, poisoned, petrified) =
            (slowed || now.slowed, poisoned || now.poisoned, petrified || now.petrified);
        Condition { slowed, poisoned, petrified, ..now }
    }
}

impl Unit {
    /// Whether it has the XP to advance, and something to advance to.
    pub fn must_advance(&self) -> bool {
        self.now.max_xp.is_some_and(|needed| self.now.xp >= needed) && self.advancement_count() > 0
    }

    /// The unit after the one advancement with this index among those that it is offered. It keeps its spare XP.
    pub fn advanced(&self, choice: usize) -> Option<Self> {
        let (xp, advance) = (self.now.xp.checked_sub(self.now.max_xp?)?, self.advance(choice)?);
        let profile = advance.profile.unwrap_or_else(|| self.profile.clone());
        let grown = Condition { xp, ..Condition::of(&profile) };
        let now = Reward { grown, fed: false, recovery: Some(advance.recovery) }.apply(self.now);
        Some(Self { profile, now })
    }
}

/// The XP that a survivor earns.
#[inline(always)]
pub fn fight_xp(enemy_level: u32, killed: bool) -> u32 {
    if killed { (8 * enemy_level).max(4) } else { enemy_level }
}

/// What a survivor gains from a fight, whatever its wounds.
#[derive(Clone, Copy)]
pub struct Reward {
    /// The unit's condition afterwards, apart from its wounds.
    grown: Condition,
    fed: bool,
    /// How advancing heals it, or `None` if it does not advance.
    recovery: Option<Recovery>,
}

impl Reward {
    pub fn new(me: UnitRef, enemy: UnitRef, killed: bool) -> Self {
        Self::of_xp(me, fight_xp(enemy.level, killed), killed && Self::can_feed(me, enemy))
    }

    /// The same reward for a unit whose player has yet to choose its advancement, so that it only gathers the XP.
    pub fn without_advancing(me: UnitRef, enemy: UnitRef, killed: bool) -> Self {
        let mut reward = Self::new(UnitRef { now: Condition { max_xp: None, ..me.now }, ..me }, enemy, killed);
        reward.grown.max_xp = me.now.max_xp;
        reward
    }

    pub fn can_feed(me: UnitRef, enemy: UnitRef) -> bool {
        me.abilities.iter().any(|rule| rule.changes == Quantity::Feeding) && !enemy.has(&Status::Unplagueable)
    }

    /// Whether the fight would give it the XP that it lacks.
    #[inline]
    pub fn can_advance(me: UnitRef, enemy: UnitRef, killed: bool) -> bool {
        me.now.max_xp.is_some_and(|needed| me.now.xp + fight_xp(enemy.level, killed) >= needed)
    }

    pub fn of_xp(me: UnitRef, xp: u32, fed: bool) -> Self {
        let (mut now, mut profile, mut recovery) = (me.now, me.profile, None::<Recovery>);
        now.xp += xp;
        now.feedings = now.feedings.saturating_add(fed.into());
        now.max_hp += u32::from(fed);
        while let Some(needed) = now.max_xp.filter(|&needed| now.xp >= needed)
            && let Some(advance) = profile.next_advance().filter(|_| now.promotions.max(now.amlas) < MAX_ADVANCES)
        {
            recovery = Some(recovery.unwrap_or_default().then(advance.recovery));
            now.advanced = true;
            let Some(next) = &advance.profile else {
                now.xp %= needed;
                break;
            };
            *(if advance.is_promotion { &mut now.promotions } else { &mut now.amlas }) += 1;
            (now.xp, now.max_hp, now.max_xp) = (now.xp - needed, next.max_hp + u32::from(now.feedings), next.max_xp);
            profile = next;
        }
        Self { grown: now, fed, recovery }
    }

    /// The unit's condition after this reward, given the condition in which the strikes left it.
    #[inline]
    pub fn apply(&self, wounded: Condition) -> Condition {
        let Condition { slowed, poisoned, petrified, was_hit, .. } = wounded;
        let now =
            Condition { hp: wounded.hp + u32::from(self.fed), slowed, poisoned, petrified, was_hit, ..self.grown };
        let Some(recovery) = self.recovery else { return now };
        let hp = if recovery.is_full { now.max_hp } else { now.hp };
        Condition {
            hp: hp.saturating_add_signed(recovery.hp).clamp(1, now.max_hp),
            slowed: slowed && !recovery.cures_slow,
            poisoned: poisoned && !recovery.cures_poison,
            petrified: petrified && !recovery.cures_petrification,
            ..now
        }
    }

    /// What some endings add to the mean HP after this reward. They have `chance` in all, and add `hp` to the mean
    /// before the reward.
    pub fn mean_hp(&self, chance: f64, hp: f64) -> f64 {
        match self.recovery {
            Some(Recovery { is_full: true, .. }) => chance * f64::from(self.grown.max_hp),
            _ => hp + chance * f64::from(self.fed),
        }
    }

    pub fn advances(&self) -> bool {
        self.recovery.is_some()
    }
}
