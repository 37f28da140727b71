//! The types that a unit can advance to.

use crate::position::token;
use crate::{Hex, Question, Reply, Session, Token, Topic};
use serde::{Deserialize, Serialize};
use skirmish_rules::Id;

/// Asks what the unit on a hex would be after each advancement to another type.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AdvancementsOf(pub Hex);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Advancements {
    /// Each type's id, with the unit as that type. They are in the order of their ids, whichever has been chosen.
    pub options: Vec<(Id, Token)>,
    /// The one that the unit takes if it advances now.
    pub chosen: Option<Id>,
    /// The one that plans choose, against the enemies in sight.
    pub best: Option<Id>,
}

impl Question for AdvancementsOf {
    type Answer = Advancements;
    const TOPIC: Topic = Topic::Advancements;

    fn answer(self, session: &mut Session) -> Reply<Advancements> {
        let board = session.board()?;
        let mut unit = board.units()[session.index_at(self.0)?].clone();
        unit.now.xp = unit.xp_needed();
        let option =
            |(choice, kind): (usize, &Id)| Some((kind.clone(), token(&unit.with_unit(unit.advanced(choice)?), board)));
        let mut options: Vec<_> = unit.advances_to.iter().enumerate().filter_map(option).collect();
        options.sort_by(|one, other| one.0.cmp(&other.0));
        let best = skirmish_advice::best_advancement(board, self.0);
        Ok(Advancements { options, chosen: unit.advances_to.first().cloned(), best })
    }
}
