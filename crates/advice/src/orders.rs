//! A plan as the search holds it: what each unit does, and in which order.

use crate::places::Place;
use crate::setting::Setting;
use skirmish_game::{Hex, Placed};
use skirmish_rules::Quantity;

/// What one unit does. The default is to stay and do nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Choice {
    /// The index of the hex that it goes to, among its places.
    pub place: usize,
    /// The index of the unit that it attacks, and that of its weapon.
    pub attack: Option<(usize, u8)>,
}

impl Choice {
    pub fn target(self) -> Option<usize> {
        self.attack.map(|(target, _)| target)
    }
}

/// No two actors go to the same hex.
#[derive(Clone, PartialEq)]
pub struct Orders {
    /// Each actor's choice.
    pub choices: Vec<Choice>,
    /// The actors that attack, in their order.
    pub attackers: Vec<usize>,
}

impl Orders {
    pub fn passing(setting: &Setting) -> Self {
        Self { choices: vec![Choice::default(); setting.actors.len()], attackers: Vec::new() }
    }

    #[inline]
    pub fn place<'a>(&self, setting: &'a Setting, actor: usize) -> &'a Place {
        &setting.actors[actor].places[self.choices[actor].place]
    }

    /// The actor that ends on a hex, other than `apart_from`.
    pub fn holder(&self, setting: &Setting, hex: Hex, apart_from: usize) -> Option<usize> {
        (0..self.choices.len()).find(|&actor| actor != apart_from && self.place(setting, actor).hex == hex)
    }

    /// Changes an actor's choice. If it is new among the attackers, it attacks last.
    pub fn set(&mut self, actor: usize, choice: Choice) {
        match (self.choices[actor].attack, choice.attack) {
            (None, Some(_)) => self.attackers.push(actor),
            (Some(_), None) => self.attackers.retain(|&other| other != actor),
            _ => {}
        }
        self.choices[actor] = choice;
    }

    /// The units that are attacked, sorted.
    pub fn targets(&self) -> Vec<usize> {
        let mut targets = Vec::from_iter(self.choices.iter().filter_map(|choice| choice.target()));
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    /// The actor that must leave before this one can move.
    pub fn waits_for(&self, setting: &Setting, actor: usize) -> Option<usize> {
        setting.actor_on(self.place(setting, actor).hex).filter(|&other| other != actor)
    }

    /// All actors in an order in which they can move, with as many as possible before the first attack. Those for which
    /// `has_acted` holds come before all others. There is no such order if some wait for each other.
    pub fn sequence(&self, setting: &Setting, has_acted: &[bool]) -> Option<Vec<usize>> {
        let count = self.choices.len();
        let (mut sequence, mut is_listed, mut chain) = (Vec::with_capacity(count), vec![false; count], Vec::new());
        // A leader recruits before it leaves its keep, so it waits for the others to make room.
        let is_leader = |actor: &usize| setting.view.units()[setting.actors[*actor].unit].identity.is_leader;
        let actors = (0..count).filter(|actor| !is_leader(actor)).chain((0..count).filter(is_leader));
        let turns = actors.map(|actor| (actor, false));
        let turns = turns.chain(self.attackers.iter().copied().chain(0..count).map(|actor| (actor, true)));
        let turns = turns.clone().filter(|&(actor, _)| has_acted.get(actor) == Some(&true)).chain(turns);
        for (first, may_attack) in turns {
            let waiting = std::iter::successors(Some(first), |&actor| self.waits_for(setting, actor));
            chain.clear();
            chain.extend(waiting.take_while(|&actor| !is_listed[actor]).take(count + 1));
            if chain.len() > count {
                return None;
            } else if may_attack || chain.iter().all(|&actor| self.choices[actor].attack.is_none()) {
                chain.iter().for_each(|&actor| is_listed[actor] = true);
                sequence.extend(chain.iter().rev());
            }
        }
        Some(sequence)
    }

    /// Whether each unit can still get to its hex when its turn comes. Only a teleport, whose exit another of our units
    /// may take, and a skirmisher that one lends to another can make that fail.
    pub fn are_ways_open(&self, setting: &Setting, sequence: &[usize]) -> bool {
        let view = setting.view;
        let abilities = || setting.actors.iter().flat_map(|actor| &view.units()[actor.unit].abilities);
        let is_lent =
            |rule: &&std::sync::Arc<skirmish_rules::Rule>| !rule.affects.neighbours.is_empty() || rule.needs_board();
        let all_may_fail = !view.scenario().tunnels.is_empty()
            || abilities()
                .filter(is_lent)
                .any(|rule| matches!(rule.changes, Quantity::Skirmisher | Quantity::Teleport));
        let mut changes = Vec::new();
        sequence.iter().filter(|&&actor| self.choices[actor].place > 0).all(|&actor| {
            let Placed { unit, hex } =
                Placed { unit: &view.units()[setting.actors[actor].unit], hex: self.place(setting, actor).hex };
            let may_fail = all_may_fail || unit.abilities.iter().any(|rule| rule.changes == Quantity::Teleport);
            view.budget.renew();
            let is_open = !may_fail || view.scene().changed(&changes).reach(unit).left_on(hex).is_some();
            setting.work.spend(10 * view.budget.spent());
            changes.extend([(unit.hex, None), (hex, Some(unit))]);
            is_open
        })
    }
}
