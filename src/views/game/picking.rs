//! What a click on the map means, given what is picked already.

use super::context::GameContext;
use super::play::Focus;
use skirmish_session::{AttackId, Choice, Command, Hex, Reach};

/// The attack that the user has asked for, either from a list or by picking a unit and then its target.
pub fn asked_attack(focus: &Focus, choices: &[Choice]) -> Option<AttackId> {
    let best = choices.iter().find(|choice| Some(choice.from) == focus.attacker);
    focus.attack.or_else(|| Some(best?.by(best?.vias.first()?.0)))
}

pub enum Picked {
    Focus(Focus),
    Play(Command),
}

pub fn pick(hex: Hex, focus: &Focus, context: &GameContext, reach: Option<&Reach>, choices: &[Choice]) -> Picked {
    let (fresh, token) = (Focus::default(), context.position.at(hex));
    let ours = focus.unit.filter(|&own| context.position.at(own).is_some_and(|own| context.is_ours(own)));
    let moved = asked_attack(focus, choices).map(|attack| AttackId { via: hex, ..attack });
    let is_in_reach = reach.is_some_and(|reach| reach.hexes.iter().any(|(own, _)| *own == hex));
    Picked::Focus(match (token, ours) {
        (Some(_), _) if focus.unit == Some(hex) => Focus { unit: focus.spot.map(|_| hex), ..fresh },
        (Some(token), _) if context.is_enemy(token) => {
            let from_spot =
                |choice: &Choice| Some(choice.by(focus.spot?)).filter(|&own| own.target == hex && choice.has(own));
            Focus { unit: Some(hex), attacker: ours, attack: choices.iter().find_map(from_spot), ..fresh }
        }
        (Some(_), _) => Focus { unit: Some(hex), ..fresh },
        _ if moved.is_some_and(|attack| choices.iter().any(|choice| choice.has(attack))) => {
            Focus { attack: moved, ..focus.clone() }
        }
        (None, Some(from)) if is_in_reach && focus.spot == Some(hex) => {
            return Picked::Play(Command::Move { from, to: hex });
        }
        (None, Some(from)) if is_in_reach => Focus { unit: Some(from), spot: Some(hex), ..fresh },
        (None, _) => Focus { spot: Some(hex).filter(|_| focus.unit.or(focus.spot).is_none()), ..fresh },
    })
}
