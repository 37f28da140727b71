//! A tighter upper bound for a single target: the best fixed order and weapons, whoever ends up on which hex.
//!
//! It is sound because a plan also fixes its order and weapons, and this bound lets each attacker take the best of its
//! situations. But an attack's situation can differ between outcomes once the target has advanced, or once a unit that
//! changes other fights has died. Those outcomes are set aside and valued by the looser [`Bound`].

use crate::bound::Bound;
use crate::fights::SettingId;
use crate::fingerprint::{projection, rounded};
use crate::line::{Line, TIE, total};
use crate::participants::Fate;
use crate::positions::{AttackPositions, Group};
use crate::victim::{LOST, StateId};
use crate::work::Spent;
use rustc_hash::FxHashMap;

const WORK_PER_ATTACK: usize = 150;
const WORK_PER_ENDING: usize = 6;
/// The most entries of `known`, which limits the memory.
const MAX_KNOWN: usize = 500_000;

type Spread = Vec<(StateId, f64)>;

#[derive(Default)]
pub struct Fixed {
    /// For each node and each distribution of states, a chance that the best order is known to exceed, and one that it
    /// is known not to exceed.
    known: FxHashMap<(usize, u64), [f64; 2]>,
    /// The rounding error that a comparison allows for. It is far less than a tie.
    slack: f64,
    sums: Vec<f64>,
}

fn is_followed(positions: &AttackPositions, state: StateId) -> bool {
    state > LOST && positions.fights.victims[0].states[state].stage == 0
}

impl Fixed {
    /// Whether a line that goes on from this one could have a chance above `to_beat`.
    pub fn may_beat(
        &mut self,
        (bound, positions): (&mut Bound, &mut AttackPositions),
        line: &Line,
        (waiting, left): (Group, usize),
        to_beat: f64,
    ) -> Result<bool, Spent> {
        self.slack = to_beat * TIE / 100.0;
        let node = bound.node_after(positions, line, 0, waiting, left)?;
        let spreads = || line.branches.iter().map(|branch| &branch.spreads[0]).enumerate();
        let likeliest = spreads().max_by(|one, other| total(one.1).total_cmp(&total(other.1))).map(|(index, _)| index);
        let (mut followed, mut aside) = (Spread::new(), 0.0);
        for (index, spread) in spreads() {
            for &(state, chance) in spread.iter() {
                if Some(index) == likeliest && is_followed(positions, state) {
                    followed.push((state, chance));
                } else {
                    aside += chance * bound.value(positions, node, state)?;
                }
            }
        }
        self.exceeds(bound, positions, node, &followed, to_beat - aside)
    }

    fn exceeds(
        &mut self,
        bound: &mut Bound,
        positions: &mut AttackPositions,
        node: usize,
        spread: &Spread,
        need: f64,
    ) -> Result<bool, Spent> {
        let key = (node, rounded(projection(spread, 0)));
        let [low, high] = self.known.get(&key).copied().unwrap_or([0.0, f64::INFINITY]);
        positions.fights.participants.work.spend(WORK_PER_ATTACK + WORK_PER_ENDING * spread.len())?;
        // The same threshold, reached by attacks in another order, differs in its last bits.
        if need < low || need + self.slack >= high {
            return Ok(need < low);
        }
        let mut ranked = Vec::new();
        for &(attacker, next) in bound.next(positions, node)?.iter() {
            for &attack in &bound.options.unit_options(positions, [0, attacker, 0])?.attacks {
                let (after, aside) = self.strike(bound, positions, [node, next], spread, attack)?;
                let most = aside + bound.mean(positions, next, &after)?;
                ranked.extend((most > need).then_some((most, next, after, aside)));
            }
        }
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut does = false;
        for (_, next, after, aside) in ranked {
            does = does || self.exceeds(bound, positions, next, &after, need - aside)?;
        }
        if self.known.len() < MAX_KNOWN {
            self.known.insert(key, if does { [need.next_up(), high] } else { [low, need] });
        }
        Ok(does)
    }

    /// Applies one attack. Returns the outcomes that are still followed, and the looser bound on those set aside.
    fn strike(
        &mut self,
        bound: &mut Bound,
        positions: &mut AttackPositions,
        [node, next]: [usize; 2],
        spread: &Spread,
        (setting, weapon): (SettingId, usize),
    ) -> Result<(Spread, f64), Spent> {
        let (participants, unit) = (positions.fights.participants, positions.fights.settings[setting].unit);
        let (is_watched, phases) = (positions.is_watched(unit), [bound.phase(node), bound.phase(next)]);
        let (mut after, mut aside, mut endings) = (Spread::new(), 0.0, 0);
        self.sums.fill(0.0);
        for &(state, reached) in spread {
            let state = positions.fights.victims[0].tended(participants, state, phases)?;
            let Some(effect) = positions.fights.effect(setting, weapon, state)? else {
                aside += reached * bound.value(positions, next, state)?;
                continue;
            };
            self.sums.resize(positions.fights.victims[0].states.len(), 0.0);
            for &(state, [fate, _], chance) in &effect.endings {
                if is_followed(positions, state) && (!is_watched || fate == Fate::Whole) {
                    self.sums[state] += reached * chance;
                } else {
                    aside += reached * chance * bound.value(positions, next, state)?;
                }
            }
            endings += 2 + effect.endings.len();
        }
        after.extend(self.sums.iter().copied().enumerate().filter(|&(_, chance)| chance > 0.0));
        participants.work.spend(WORK_PER_ATTACK + WORK_PER_ENDING * endings + self.sums.len())?;
        Ok((after, aside))
    }
}
