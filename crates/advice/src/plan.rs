//! What can be asked about a turn, and the answers.

use serde::{Deserialize, Serialize};
use skirmish_combat::AttackSummary;
use skirmish_game::{Command, Hex};
use skirmish_rules::{Id, Notes};

pub const DEFAULT_EFFORT: u32 = 100;
/// A larger effort counts as this one.
pub const MAX_EFFORT: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnRequest {
    /// The work that the search may take, in steps of about a millisecond.
    pub effort: u32,
    /// Searches with different seeds try different plans. Their values can be compared.
    pub seed: u32,
    /// These units neither move nor attack.
    pub held_back: Vec<Hex>,
    /// Whether to look for plans that differ from the best one, which takes half as much work again.
    pub wants_alternatives: bool,
}

impl Default for TurnRequest {
    fn default() -> Self {
        Self { effort: DEFAULT_EFFORT, seed: 0, held_back: Vec::new(), wants_alternatives: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// One to three plans, the best first. No two attack the same enemies.
    pub plans: Vec<TurnPlan>,
    /// The plan in which every unit stays where it is and does nothing.
    pub if_passing: TurnPlan,
    pub notes: Notes,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnPlan {
    /// A step for each unit that can still move or attack, and one for each recruit. Moves that no attack needs come
    /// after the attacks, so that they can still be changed once the dice have fallen.
    pub steps: Vec<TurnStep>,
    /// The gold that the plan is expected to win or lose through the enemies' reply. It is the sum of the terms.
    pub value: f64,
    pub terms: Terms,
    /// The number of enemies that it is expected to kill in this turn.
    pub kills: f64,
    /// The number of its side's units that are expected to die, in their attacks and in the likely reply.
    pub deaths: f64,
    /// The chance to lose the game in an attack, or in a reply that aims at nothing else.
    pub defeat: f64,
    /// The chance to kill an enemy that must survive.
    pub victory: f64,
    /// Of the side's units that must survive, the one in the greatest danger, by its hex before the plan.
    pub endangered: Option<Hex>,
}

impl TurnPlan {
    /// Whether it has a step that does the same as this one, whatever their odds and their places in the order.
    pub fn has_step_like(&self, step: &TurnStep) -> bool {
        self.steps.iter().filter(|own| (own.from, own.via) == (step.from, step.via)).any(|own| {
            match (&own.order, &step.order) {
                (Order::Attack { target, weapon, .. }, Order::Attack { target: other, weapon: other_weapon, .. }) => {
                    (target, weapon) == (other, other_weapon)
                }
                (own, other) => own == other,
            }
        })
    }
}

/// The parts of a plan's value, in gold. A loss is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// What the plan's attacks cost the enemies: deaths, wounds and ailments, less the XP that they gain.
    pub dealt: f64,
    /// What the same attacks do to the attackers, XP and advancing included.
    pub taken: f64,
    /// What the enemies' attacks do to both sides.
    pub reply: f64,
    /// The villages that are taken, less those that the enemies can take in return.
    pub villages: f64,
    /// What the start of their next turns heals in the side's units, less what it heals in the enemies.
    pub healing: f64,
    /// Getting nearer to villages, to the enemies and to the keep.
    pub position: f64,
    /// Having units in place of gold.
    pub recruits: f64,
    /// The chances to win and to lose the game.
    pub game: f64,
}

impl Terms {
    pub fn sum(&self) -> f64 {
        let Self { dealt, taken, reply, villages, healing, position, recruits, game } = self;
        dealt + taken + reply + villages + healing + position + recruits + game
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnStep {
    /// Where the unit stands before the plan. A recruit or a recalled unit stands nowhere.
    pub from: Option<Hex>,
    pub via: Hex,
    pub order: Order,
    pub reason: Reason,
    /// An estimate of the chance that the unit is dead by its next turn, if the enemies aim at nothing else. It is
    /// not worked out for recruits, and is 0 for them.
    pub danger: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Attack {
        target: Hex,
        weapon: usize,
        /// The attacker's numbers and the defender's, as if no earlier attack had hurt the defender.
        sides: [AttackSummary; 2],
        /// The chance that the target is dead after this attack and the earlier ones.
        kill: f64,
        /// The type that the attacker should choose, if this attack can give it the XP to advance.
        advances_to: Option<Id>,
    },
    Move,
    Stay,
    Recruit(Id),
    /// The unit has this index in the recall list as it is after the earlier steps.
    Recall(usize),
}

/// The main thing that a step is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// The attack is likelier than not to leave its target dead.
    Kill,
    /// Another attack on the same target follows.
    Weaken,
    /// The attack is not likely to kill, and is worth what it costs.
    Trade,
    /// The unit leads, lights or flanks for an attacker.
    Support,
    /// An attacker needs the hex that the unit leaves.
    MakeRoom,
    TakeVillage,
    /// An enemy could take the village if the unit were not on it.
    HoldVillage,
    HealOthers,
    GetHealed,
    /// Without the unit there, the reply would do more harm to others.
    Screen,
    Retreat,
    /// A leader goes to a keep, or stays on one.
    Keep,
    HeadForVillage,
    /// The unit gets nearer to the enemies.
    Approach,
    /// No other hex is better.
    Hold,
    /// The unit is recruited or recalled.
    Reinforce,
}

impl TurnStep {
    /// The command for a step that is no attack and changes something. A recruit gets only its mandatory traits.
    pub fn command(&self) -> Option<Command> {
        match &self.order {
            Order::Move => Some(Command::Move { from: self.from?, to: self.via }),
            Order::Recruit(kind) => Some(Command::Recruit { kind: kind.clone(), traits: Vec::new(), hex: self.via }),
            &Order::Recall(index) => Some(Command::Recall { index, hex: self.via }),
            Order::Attack { .. } | Order::Stay => None,
        }
    }
}

/// A unit that the side to move can get.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Candidate {
    Recruit(Id),
    /// The unit with this index in the recall list.
    Recall(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub candidate: Candidate,
    pub cost: i32,
    /// What it is worth for its cost against the enemies in sight, on this map. The average is 1.
    pub rating: f64,
    /// The type in sight against which it does best.
    pub best_against: Option<Id>,
}
