//! Where the game's own prediction differs from the true odds.

use crate::choice::is_single_exchange;
use crate::fight::Fight;
use crate::rules::Reward;
use serde::{Deserialize, Serialize};
use skirmish_odds::{GAME_CUTOFF, Role};

/// Above this many HP combinations the game samples in place of calculating.
const GAME_SAMPLES_ABOVE: u64 = 50_000;

/// A known reason for the game's dialog to show other figures than the true ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Caveat {
    /// The game predicts with the default RNG, even when it plays with the reduced one.
    ReducedRng,
    /// The game samples 5,000 fights in place of calculating.
    Sampling,
    /// The game stops predicting a berserk fight once a death is 99% likely.
    BerserkCutOff,
    /// The game predicts that an advancing unit heals to its old maximum.
    Advancement,
    /// With one strike a side, the game treats a kill that brings an advancement as independent of the killer's wounds.
    SingleExchange,
    /// The game leaves out the HP gained by feeding.
    Feeding,
    /// The game treats petrifying as a kill and corrects that afterwards, which goes wrong with drain.
    PetrifyWithDrain,
    /// The game derives "unscathed" from the final HP, which drain can restore.
    UnscathedWithDrain,
    /// The game only estimates the chance of poison, and counts dead units as poisoned.
    Poison,
}

impl Fight {
    /// The known faults of the game's prediction that touch this fight, the gravest first.
    pub fn caveats(&self) -> Vec<Caveat> {
        let prepared = self.prepared();
        let (duel, sides) = (&prepared.duel, &prepared.duel.sides);
        let fate = |role: Role| &self.side(role).fate;
        let either = |test: &dyn Fn(Role, Role) -> bool| Role::BOTH.iter().any(|&me| test(me, me.other()));
        let advances_only_by_kill = |me| prepared.reward(me, true).advances() && !prepared.reward(me, false).advances();
        let size = Role::BOTH.map(|me| {
            u64::from(sides[me].max_hp) << u32::from(self.units[me].start().slowed || sides[me.other()].slows)
        });
        let is_hit = |me| fate(me).unscathed < 1.0;
        let deaths = fate(Role::Attacker).dies + fate(Role::Defender).dies;
        let found = [
            (Caveat::ReducedRng, self.setting.reduced_rng && either(&|me, _| sides[me].strikes > 1)),
            (Caveat::Sampling, size[0] * size[1] > GAME_SAMPLES_ABOVE),
            (Caveat::BerserkCutOff, duel.rounds > 1 && deaths >= GAME_CUTOFF && either(&|me, _| fate(me).hp.len() > 1)),
            (Caveat::Advancement, either(&|me, _| fate(me).advances > 0.0 && self.unit(me).profile().kind.is_some())),
            (
                Caveat::SingleExchange,
                is_single_exchange(duel)
                    && either(&|me, _| advances_only_by_kill(me) && fate(me).advances > 0.0 && is_hit(me)),
            ),
            (
                Caveat::Feeding,
                either(&|me, enemy| {
                    Reward::can_feed(self.units[me].unit.borrowed(), self.units[enemy].unit.borrowed())
                        && fate(enemy).dies > 0.0
                }),
            ),
            (
                Caveat::PetrifyWithDrain,
                either(&|me, _| sides[me].petrifies) && either(&|me, _| sides[me].heals_itself()),
            ),
            (Caveat::UnscathedWithDrain, either(&|me, enemy| sides[me].heals_itself() && is_hit(me) && is_hit(enemy))),
            (
                Caveat::Poison,
                either(&|me, enemy| {
                    let is_exposed = sides[enemy].poisons && is_hit(me);
                    is_exposed && (fate(me).dies > 0.0 || advances_only_by_kill(me) && fate(me).advances > 0.0)
                }),
            ),
        ];
        found.iter().filter(|(_, applies)| *applies).map(|&(caveat, _)| caveat).collect()
    }
}
