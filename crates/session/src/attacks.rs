//! The attacks that a unit can make or suffer, ranked.

use crate::{Command, Hex, Outcome, Question, Reply, Session, Topic, messages};
use serde::{Deserialize, Serialize};
use skirmish_combat::AttackSummary;
use skirmish_game::Attack;
use skirmish_rules::Id;
use skirmish_text::Message;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackId {
    pub from: Hex,
    pub via: Hex,
    pub target: Hex,
    pub weapon: usize,
}

/// An attack, with every hex that gives it the same odds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub from: Hex,
    pub target: Hex,
    /// Each hex to attack from, with the attacker's defense there, the best first.
    pub vias: Vec<(Hex, u32)>,
    pub sides: [AttackSummary; 2],
    pub notes: Vec<Message>,
}

impl Choice {
    pub fn by(&self, via: Hex) -> AttackId {
        AttackId { from: self.from, via, target: self.target, weapon: self.sides[0].weapon.unwrap_or(0) }
    }

    pub fn has(&self, attack: AttackId) -> bool {
        self.vias.iter().any(|&(via, _)| self.by(via) == attack)
    }

    /// The key that attacks are ranked by: the likelier kill, then the smaller risk, then the better trade of damage.
    fn rank(&self) -> [f64; 3] {
        let [own, theirs] = self.sides.map(|side| f64::from(side.damage) * f64::from(side.strikes * side.to_hit));
        let [risk, kill] = self.sides.map(|side| side.dies.map(|chance| (chance * 1e9).round()));
        [kill.unwrap_or(-1.0), -risk.unwrap_or(f64::MAX), own - theirs]
    }
}

/// Asks for the attacks by the unit on this hex, or against it. The best comes first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AttacksOf(pub Hex);

impl Question for AttacksOf {
    type Answer = Vec<Choice>;
    const TOPIC: Topic = Topic::Attacks;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let (board, mut choices) = (session.board()?, Vec::<Choice>::new());
        for &Attack { from, via, target, sides, ref notes } in session.attacks()? {
            if from != self.0 && target != self.0 {
                continue;
            }
            let Some(defense) = board.defense(&board.units()[session.index_at(from)?], via) else { continue };
            let choice = Choice { from, target, vias: vec![(via, defense)], sides, notes: messages(&**notes) };
            let is_same = |own: &&mut Choice| {
                (own.from, own.target, own.sides, &own.notes) == (from, target, sides, &choice.notes)
            };
            match choices.iter_mut().rev().take_while(|own| own.from == from).find(is_same) {
                Some(same) => same.vias.push((via, defense)),
                None => choices.push(choice),
            }
        }
        for Choice { from, vias, .. } in &mut choices {
            vias.sort_by_key(|&(via, defense)| (std::cmp::Reverse(defense), via.distance(*from)));
        }
        choices.sort_by(|one, other| other.rank().partial_cmp(&one.rank()).unwrap_or(std::cmp::Ordering::Equal));
        Ok(choices)
    }
}

/// Asks how an attack can end, the likeliest outcome first.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OutcomesOf {
    pub attack: AttackId,
    /// The type that the attacker takes if it advances. Without one, it takes that which it has chosen so far.
    pub advances_to: Option<Id>,
}

impl Question for OutcomesOf {
    type Answer = Vec<Outcome>;
    const TOPIC: Topic = Topic::Outcomes;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let AttackId { from, via, target, weapon } = self.attack;
        let board = session.board()?;
        let chosen = self.advances_to.map(|kind| board.after(&Command::Advance { hex: from, kind })).transpose()?;
        chosen.as_ref().unwrap_or(board).outcomes(from, via, target, weapon).map_err(Message::from)
    }
}
