//! What has just happened, in a sentence and on the map.

use crate::components::controls::{Phrase, phrase};
use crate::views::game::context::GameContext;
use crate::views::game::map::{Marks, Trail};
use skirmish_combat::Role;
use skirmish_session::{Action, Interruption, Scene};
use skirmish_text::{Named, t};

pub fn sentence(scene: &Scene, context: &GameContext) -> Phrase {
    let (lang, position) = (context.lang, &context.position);
    let names = Role::BOTH.map(|role| scene.actors.get(role as usize).map_or("", |token| context.name_of(token)));
    let name = Phrase::name(Role::Attacker, names[0]);
    match &scene.action {
        Action::TurnBegins => {
            t!(lang, "{side} begins turn {turn}.", side = context.side_name(position.playing), turn = position.turn)
                .into()
        }
        Action::Move { path, interruption } => {
            let told = match &path[..] {
                [from, .., to] => {
                    phrase!(
                        lang,
                        "{name} moves from {from} to {to}.",
                        name,
                        from = from.to_string(),
                        to = to.to_string()
                    )
                }
                _ => {
                    let hex = path.first().copied().unwrap_or_default().to_string();
                    phrase!(lang, "{name} is seen on {hex}.", name, hex)
                }
            };
            match interruption {
                Some(Interruption::Ambush) => told.then(t!(lang, "An ambush ends the move."), lang),
                Some(Interruption::Sighting) => told.then(t!(lang, "A unit comes into sight and ends the move."), lang),
                None => told,
            }
        }
        Action::Recruit(hex) => phrase!(lang, "{name} is recruited on {hex}.", name, hex = hex.to_string()),
        Action::Recall(hex) => phrase!(lang, "{name} is recalled on {hex}.", name, hex = hex.to_string()),
        Action::Dismiss(kind) => {
            t!(lang, "{name} is dismissed from the recall list.", name = lang.name(Named::Unit, kind)).into()
        }
        Action::Fight(_) => {
            phrase!(lang, "{name} attacks {target}.", name, target = Phrase::name(Role::Defender, names[1]))
        }
        Action::Surrender(side) => t!(lang, "{side} surrenders.", side = context.side_name(*side)).into(),
        Action::Other => t!(lang, "The board changes.").into(),
        Action::End { winners } if winners.is_empty() => t!(lang, "The record ends here.").into(),
        Action::End { winners } => {
            let sides = lang.list(winners.iter().map(|&side| context.side_name(side)));
            t!(lang, "The game ends in victory for {sides}.", sides).into()
        }
    }
}

/// The hexes of the present action, and an arrow for each move and attack of the turn so far.
pub fn marks(scene: &Scene) -> Marks {
    let trail = |action: &Action, is_latest| match action {
        Action::Move { path, .. } => Some(Trail { hexes: path.clone(), is_attack: false, is_latest }),
        Action::Fight(fight) => Some(Trail { hexes: fight.hexes.into(), is_attack: true, is_latest }),
        _ => None,
    };
    let earlier = scene.earlier.iter().rev().map(|action| trail(action, false));
    let picked = match &scene.action {
        Action::Move { path, .. } => Vec::from_iter(path.last().copied()),
        Action::Recruit(hex) | Action::Recall(hex) => vec![*hex],
        Action::Fight(fight) => fight.hexes.into(),
        _ => Vec::new(),
    };
    let trails = earlier.chain([trail(&scene.action, true)]).flatten().collect();
    Marks { picked, trails, labels: scene.labels.clone(), ..Marks::default() }
}
