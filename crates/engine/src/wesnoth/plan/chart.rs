//! Every condition that the defender can reach, and what each possible attack does to it there.
//! After this no fight is solved again: a plan is only arithmetic on the chart.

use super::Move;
use crate::Pace;
use crate::wesnoth::assault::Siege;
use crate::wesnoth::condition::{Condition, Spread};
use crate::wesnoth::unit::Combatant;
use skirmish_odds::TooLarge;

/// These two bound the memory.
const MAX_CONDITIONS: usize = 20_000;
const MAX_EDGES: usize = 500_000;

/// A set of attackers, one bit each.
pub type Group = usize;

/// The number of the dead defender's condition, and of the one it starts in.
pub const DEAD: usize = 0;
pub const START: usize = 1;

/// One attack on the defender in one condition.
#[derive(Clone, Default)]
pub struct Effect {
    /// Each condition that it can lead to, by number, with its chance.
    pub leads_to: Box<[(usize, f64)]>,
    pub attacker_dies: f64,
    pub attacker_loses: f64,
}

pub struct Chart {
    pub moves: Vec<Move>,
    pub attackers: usize,
    pub conditions: usize,
    /// For each group, the conditions that the defender can be in once just that group has attacked.
    pub reached: Vec<Vec<usize>>,
    /// By move, then by condition.
    effects: Vec<Vec<Effect>>,
}

impl Chart {
    pub async fn new(
        siege: &mut Siege<'_>,
        attackers: &[Combatant<'_>],
        start: Condition,
        pace: &Pace,
    ) -> Result<Self, TooLarge> {
        let mut moves = Vec::new();
        for (attacker, combatant) in attackers.iter().enumerate() {
            let profile = combatant.profile;
            let weapons = profile.chosen_weapon.map_or(0..profile.weapons.len(), |weapon| weapon..weapon + 1);
            moves.extend(weapons.map(|weapon| Move { attacker, weapon }));
        }
        // Only the keys count; the values are scratch space for one attack's chances.
        let mut numbered = Spread::from_iter([(Condition::default(), 0.0), (start, 0.0)]);
        let mut effects = vec![Vec::<Effect>::new(); moves.len()];
        let mut reached = vec![vec![START]];
        let (groups, mut edges) = (1 << attackers.len(), 0);

        for group in 1..groups {
            let mut is_reached = Vec::new();
            for (last, known) in moves.iter().zip(&mut effects).filter(|(last, _)| group & 1 << last.attacker != 0) {
                known.resize(numbered.len(), Effect::default());
                for &from in &reached[group ^ 1 << last.attacker] {
                    if known[from].leads_to.is_empty() {
                        known[from] = effect(siege, attackers[last.attacker], last.weapon, from, &mut numbered)?;
                        edges += known[from].leads_to.len();
                        if numbered.len() > MAX_CONDITIONS || edges > MAX_EDGES {
                            return Err(TooLarge);
                        }
                        pace.pause(group, 2 * groups).await;
                    }
                    siege.calculator.budget.spend(2 * known[from].leads_to.len() as u64)?;
                    is_reached.resize(numbered.len(), false);
                    known[from].leads_to.iter().for_each(|&(to, _)| is_reached[to] = true);
                }
            }
            reached.push((0..is_reached.len()).filter(|&number| is_reached[number]).collect());
        }
        Ok(Self { moves, attackers: attackers.len(), conditions: numbered.len(), reached, effects })
    }

    pub fn everyone(&self) -> Group {
        (1 << self.attackers) - 1
    }

    /// The moves of the attackers in a group, by number, each with its attacker's bit.
    pub fn moves_of(&self, group: Group) -> impl Iterator<Item = (usize, Group)> {
        self.moves.iter().map(|one| 1 << one.attacker).enumerate().filter(move |(_, bit)| group & bit != 0)
    }

    pub fn effect(&self, one: usize, condition: usize) -> &Effect {
        &self.effects[one][condition]
    }
}

fn effect(
    siege: &mut Siege,
    attacker: Combatant,
    weapon: usize,
    from: usize,
    numbered: &mut Spread,
) -> Result<Effect, TooLarge> {
    let before = numbered.get_index(from).map_or_else(Condition::default, |(&condition, _)| condition);
    let (mut effect, mut touched) = (Effect::default(), Vec::new());
    siege.attack(attacker, Some(weapon), before, &mut |[me, target], chance| {
        effect.attacker_dies += if me.is_dead() { chance } else { 0.0 };
        effect.attacker_loses += chance * (f64::from(attacker.now.hp) - f64::from(me.hp));
        // Its history has no bearing on the next fight.
        let entry = numbered.entry(Condition { was_hit: false, advanced: false, ..target });
        let number = entry.index();
        let sum = entry.or_default();
        if *sum == 0.0 {
            touched.push(number);
        }
        *sum += chance;
    })?;
    effect.leads_to = touched.into_iter().map(|to| (to, std::mem::take(&mut numbered[to]))).collect();
    Ok(effect)
}
