//! A unit in a game: where it stands, whose it is, and what it can still do this turn.

use crate::{Game, Hex};
use serde::{Deserialize, Serialize};
use skirmish_rules::{
    Condition, Effect, Id, Identity, Modification, Note, Profile, Quantity, Reward, Source, Status, Unit,
};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A unit on the map or in a recall list. A link stores the unit itself in another form, hence the parameter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MapUnit<U = Unit> {
    pub unit: U,
    /// The number of its side, counting from 1.
    pub side: usize,
    /// Where it stands. This is 0,0 for a unit that waits to be recalled.
    pub hex: Hex,
    pub moves_left: i32,
    pub attacks_left: i32,
    /// The direction that it faces, as an index of [`skirmish_rules::DIRECTIONS`].
    pub facing: usize,
    /// It has neither moved nor fought since its last turn began.
    pub is_resting: bool,
    /// It has attacked, and so cannot hide until its next turn.
    pub is_uncovered: bool,
    /// Its player gave up its moves without using them, so it still rests.
    pub has_not_moved: bool,
    /// The scenario keeps it from being drawn.
    pub is_hidden: bool,
    /// The scenario ends in the players' defeat if it dies. See [`Game::must_survive`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_hero: bool,
}

impl Deref for MapUnit {
    type Target = Unit;

    fn deref(&self) -> &Unit {
        &self.unit
    }
}

impl DerefMut for MapUnit {
    fn deref_mut(&mut self) -> &mut Unit {
        &mut self.unit
    }
}

/// Two are equal if they are the same unit in the same state.
impl PartialEq for MapUnit {
    fn eq(&self, other: &Self) -> bool {
        (&self.profile, self.now, self.side, self.hex) == (&other.profile, other.now, other.side, other.hex)
    }
}

impl<U> MapUnit<U> {
    /// Another unit with this one's side, hex, moves and flags.
    pub fn with_unit<V>(&self, unit: V) -> MapUnit<V> {
        MapUnit {
            unit,
            side: self.side,
            hex: self.hex,
            moves_left: self.moves_left,
            attacks_left: self.attacks_left,
            facing: self.facing,
            is_resting: self.is_resting,
            is_uncovered: self.is_uncovered,
            has_not_moved: self.has_not_moved,
            is_hidden: self.is_hidden,
            is_hero: self.is_hero,
        }
    }
}

impl MapUnit {
    /// A unit with all its moves and attacks.
    pub fn new(unit: Unit, side: usize, hex: Hex) -> Self {
        let (moves_left, attacks_left) = (unit.moves as i32, unit.max_attacks as i32);
        MapUnit { side, hex, moves_left, attacks_left, ..MapUnit::<()>::default() }.with_unit(unit)
    }

    /// The id of its type.
    pub fn type_id(&self) -> &str {
        self.kind.as_ref().map_or("", |kind| &kind.id)
    }

    pub fn max_moves(&self) -> i32 {
        self.profile.moves as i32
    }

    /// The XP at which it advances.
    pub fn xp_needed(&self) -> u32 {
        self.now.max_xp.unwrap_or(u32::MAX)
    }

    pub fn is(&self, status: &Status) -> bool {
        match status {
            Status::Uncovered => self.is_uncovered,
            Status::NotMoved => self.has_not_moved,
            _ => self.borrowed().is(status),
        }
    }

    /// The unit as it is in a condition that fights have led to.
    #[must_use]
    pub fn after(&self, now: Condition) -> Self {
        self.with_unit(self.unit.after(now))
    }

    /// The unit with this much more XP, and advanced if that is enough.
    #[must_use]
    pub fn with_more_xp(&self, xp: u32) -> Self {
        self.after(Reward::of_xp(self.borrowed(), xp, false).apply(self.now))
    }

    /// The unit without its zone of control, until its turn ends.
    #[must_use]
    pub(crate) fn stunned(&self) -> Self {
        let effects = vec![Effect::Zoc(false), Effect::AddStatus(Status::Stunned)];
        self.with_unit(self.given(Modification { source: Source::ItemUntilTurnEnd, ..Modification::item(effects) }))
    }

    /// Takes away the temporary items that have this source. A stun ends along with those that last until the turn's
    /// end.
    pub(crate) fn expire(&mut self, source: Source) {
        let has_items = self.is_known() && self.modifications.iter().any(|one| one.source == source);
        let was_stunned = source == Source::ItemUntilTurnEnd && self.has(&Status::Stunned);
        let mut profile = match &self.kind {
            Some(kind) if has_items => {
                self.rebuilt(self.rules.unit(&kind.id).unwrap_or(kind), |one| one.source != source)
            }
            _ if was_stunned => Profile::clone(&self.profile),
            _ => return,
        };
        profile.statuses.retain(|status| !was_stunned || *status != Status::Stunned);
        self.unit = self.with_profile(profile);
        self.now.hp = self.now.hp.min(self.now.max_hp);
    }

    /// The unit that rises on a hex where this one has killed another with plague. `weapon` is the index of the weapon
    /// that it used, if that is known.
    pub fn raised(&self, weapon: Option<usize>, victim: &Self, hex: Hex, game: &Game) -> Option<Self> {
        let used = self.weapons.iter().enumerate().filter(|&(index, _)| weapon.is_none_or(|own| own == index));
        let mut rules = used.flat_map(|(_, weapon)| &weapon.specials).chain(&self.abilities);
        let raises = rules.find(|rule| rule.changes == Quantity::Plague).and_then(|rule| rule.raises.as_deref());
        let of_type = || victim.kind.as_ref().map(|kind| &kind.undead_variation);
        let variation = victim.identity.undead_variation.as_ref().or_else(of_type).map_or("", |own| own);
        if variation == "null" || game.map().ground(hex).is_some_and(|ground| ground.is_village) {
            return None;
        }
        let identity = Identity { variation: variation.to_owned(), ..Identity::default() };
        let mut profile = game.new_profile(&Id::from(raises.unwrap_or(self.type_id())), identity);
        profile.notes.extend((!victim.is_known()).then(|| Note::UnknownType(victim.type_name().to_owned())));
        Some(Self { moves_left: 0, attacks_left: 0, ..Self::new(profile.finish().into(), self.side, hex) })
    }

    /// The gold that it costs its side each turn.
    pub(crate) fn upkeep(&self) -> i32 {
        let is_free = self.identity.is_leader || self.has(&Status::Loyal);
        if is_free { 0 } else { self.identity.upkeep.unwrap_or(self.level as i32) }
    }
}

impl Game {
    /// The profile of a new unit with only its mandatory traits. The caller must still call [`Profile::finish`].
    pub(crate) fn new_profile(&self, kind: &Id, identity: Identity) -> Profile {
        let rules = &self.scenario().rules;
        let kind = rules.unit(kind).cloned().unwrap_or_else(|| Arc::new(skirmish_rules::UnitType::unknown(kind, kind)));
        Profile::built(&kind, identity.into(), [], rules, self.scenario().xp_percent)
    }
}
