//! The lines of working that show how a number comes about.

use serde::{Deserialize, Serialize};
use skirmish_text::{Effect, Reason};

/// One line of the working behind a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub reason: Reason,
    pub effect: Effect,
    /// The figure so far. The last line's is the one that the fight uses.
    pub total: f64,
}

/// How one side's numbers come about. All are empty if it has no weapon.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Working {
    pub damage: Vec<Line>,
    pub strikes: Vec<Line>,
    /// The working for the chance to hit, in percent.
    pub to_hit: Vec<Line>,
}

/// Records the lines of working for one number. Without a list it does nothing, and no line is built.
pub(super) struct WorkingLog<'a>(pub Option<&'a mut Vec<Line>>);

impl WorkingLog<'_> {
    #[inline(always)]
    pub fn add(&mut self, applies: bool, line: impl FnOnce() -> (Reason, Effect, f64)) {
        if applies && let Some(lines) = &mut self.0 {
            let (reason, effect, total) = line();
            lines.push(Line { reason, effect, total });
        }
    }

    /// Corrects the last line to `total`, where the last rule overshot a limit or left a fraction.
    #[inline]
    pub fn settle(&mut self, total: i32) {
        if let Some(last) = self.0.as_mut().and_then(|lines| lines.last_mut()) {
            if let Reason::Rule { rounds_down, .. } = &mut last.reason {
                *rounds_down |= last.total.fract() != 0.0;
            }
            last.total = total.into();
        }
    }
}
