//! A plan as the search holds it: what each unit does, and in which order.

use crate::places::Place;
use crate::setup::TurnSetup;
use skirmish_game::Hex;
use skirmish_rules::{Quantity, Rule};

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
    pub fn passing(setup: &TurnSetup) -> Self {
        Self { choices: vec![Choice::default(); setup.actors.len()], attackers: Vec::new() }
    }

    #[inline]
    pub fn place<'a>(&self, setup: &'a TurnSetup, actor: usize) -> &'a Place {
        &setup.actors[actor].places[self.choices[actor].place]
    }

    /// The actor that ends on a hex, other than `apart_from`.
    pub fn holder(&self, setup: &TurnSetup, hex: Hex, apart_from: usize) -> Option<usize> {
        (0..self.choices.len()).find(|&actor| actor != apart_from && self.place(setup, actor).hex == hex)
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
    pub fn waits_for(&self, setup: &TurnSetup, actor: usize) -> Option<usize> {
        setup.actor_on(self.place(setup, actor).hex).filter(|&other| other != actor)
    }

    /// All actors in an order in which they can move, with as many as possible before the first attack. Those for which
    /// `has_acted` holds come before all others. There is no such order if some wait for each other.
    pub fn sequence(&self, setup: &TurnSetup, has_acted: &[bool]) -> Option<Vec<usize>> {
        let count = self.choices.len();
        let (mut sequence, mut is_listed, mut chain) = (Vec::with_capacity(count), vec![false; count], Vec::new());
        // A leader recruits before it leaves its keep, so it waits for the others to make room.
        let is_leader = |actor: &usize| setup.view.units()[setup.actors[*actor].unit].identity.is_leader;
        let actors = (0..count).filter(|actor| !is_leader(actor)).chain((0..count).filter(is_leader));
        let turns = actors.map(|actor| (actor, false));
        let turns = turns.chain(self.attackers.iter().copied().chain(0..count).map(|actor| (actor, true)));
        let turns = turns.clone().filter(|&(actor, _)| has_acted.get(actor) == Some(&true)).chain(turns);
        for (first, may_attack) in turns {
            let waiting = std::iter::successors(Some(first), |&actor| self.waits_for(setup, actor));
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

    /// Whether each unit can still get to its hex when its turn comes. The moves before it can change that only if it
    /// teleports or uses a tunnel, or if its skirmisher is lent or depends on where others stand.
    pub fn are_ways_open(&self, setup: &TurnSetup, sequence: &[usize]) -> bool {
        let view = setup.view;
        let mut abilities = setup.actors.iter().flat_map(|actor| &view.units()[actor.unit].abilities);
        let is_lent = |rule: &Rule| {
            matches!(rule.changes, Quantity::Skirmisher | Quantity::Teleport) && !rule.affects.neighbours.is_empty()
        };
        let depends_on_others = |rule: &Rule| {
            rule.changes == Quantity::Teleport || rule.changes == Quantity::Skirmisher && rule.works_if.needs_board()
        };
        let all_may_fail = !view.scenario().tunnels.is_empty() || abilities.any(|rule| is_lent(rule));
        let mut changes = Vec::new();
        sequence.iter().filter(|&&actor| self.choices[actor].place > 0).all(|&actor| {
            let (unit, hex) = (&view.units()[setup.actors[actor].unit], self.place(setup, actor).hex);
            let may_fail = all_may_fail || unit.abilities.iter().any(|rule| depends_on_others(rule));
            view.budget.renew();
            let is_open = !may_fail || view.scene().changed(&changes).reach(unit).left_on(hex).is_some();
            setup.work.spend(10 * view.budget.spent());
            changes.extend([(unit.hex, None), (hex, Some(unit))]);
            is_open
        })
    }
}
