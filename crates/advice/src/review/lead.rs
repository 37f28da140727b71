//! Each side's lead as a review counts it, and what winning or losing the game is worth at that lead.

use crate::worth::{has_leader, wealth};
use skirmish_game::{Action, Controller, Side, Step, View};

/// A side that leads by this much gold has all but won.
pub const DECISIVE: f64 = 150.0;
/// Even a game that is all but won is worth this much gold to finish.
const LEAST_WORTH_OF_WINNING: f64 = 10.0;
/// Under fog, a side is guessed to lead by this much for each kill beyond its losses. That includes what follows from
/// a kill, such as villages.
const LEAD_PER_KILL: f64 = 30.0;

/// The gold by which a side's team leads the strongest team of its enemies, in what is in sight.
fn lead_in_sight(view: &View, side: usize) -> f64 {
    let is_enemy = |other: usize| view.are_enemies(side, other);
    let team_of = |enemy: usize| wealth(view, |other| is_enemy(other) && !view.are_enemies(enemy, other));
    let enemies = (1..=view.sides().len()).filter(|&other| is_enemy(other));
    wealth(view, |other| !is_enemy(other)) - enemies.map(team_of).reduce(f64::max).unwrap_or(0.0)
}

/// The units that a side has killed in these steps, less those that it has lost.
fn net_kills(steps: &[Step], side: usize) -> f64 {
    let fights = steps.iter().filter_map(|step| if let Action::Fight(own) = &step.action { Some(own) } else { None });
    let fighters = fights.filter(|own| own.sides.contains(&side)).flat_map(|own| own.sides.iter().zip(own.killed));
    fighters.filter(|&(_, is_killed)| is_killed).map(|(&own, _)| if own == side { -1.0 } else { 1.0 }).sum()
}

/// How the sides stand in one view.
pub struct Leads<'a> {
    view: &'a View,
    /// A guess at the gold that the viewer's enemies hold under fog and shroud.
    hidden: f64,
}

impl<'a> Leads<'a> {
    /// `earlier` has the steps that led to the view. Only the viewer's own fights count among them.
    pub fn new(view: &'a View, earlier: &[Step]) -> Self {
        let viewer = view.viewer();
        let hidden =
            || (lead_in_sight(view, viewer.number) - LEAD_PER_KILL * net_kills(earlier, viewer.number)).max(0.0);
        Self { view, hidden: if viewer.fog.is_some() || viewer.shroud.is_some() { hidden() } else { 0.0 } }
    }

    pub fn of(&self, side: usize) -> f64 {
        lead_in_sight(self.view, side) + if self.view.viewer().is_enemy_of(side) { self.hidden } else { -self.hidden }
    }

    /// The gold that a side loses with a unit that must survive. Where allies would play on, it is that side's share.
    pub fn cost_of_defeat(&self, side: usize) -> f64 {
        // A game ends with its last player, whatever the AI has left.
        let is_player = |own: &Side| own.controller == Controller::Human;
        let needs_player = self.view.sides().get(side.wrapping_sub(1)).is_some_and(is_player);
        let team = self.count_with_leaders(|own| !own.is_enemy_of(side) && (is_player(own) || !needs_player));
        worth_of_winning(-self.of(side)) / team
    }

    /// The gold that a side wins by killing one enemy that must survive.
    pub fn worth_of_victory(&self, side: usize) -> f64 {
        worth_of_winning(self.of(side)) / self.count_with_leaders(|own| own.is_enemy_of(side))
    }

    /// The number of these sides that have a leader in sight, and at least 1.
    fn count_with_leaders(&self, fits: impl Fn(&Side) -> bool) -> f64 {
        self.view.sides().iter().filter(|side| fits(side) && has_leader(self.view, side.number)).count().max(1) as f64
    }
}

/// The gold that winning the game at once is worth to a side with this lead.
fn worth_of_winning(lead: f64) -> f64 {
    (DECISIVE - lead).clamp(LEAST_WORTH_OF_WINNING, 2.0 * DECISIVE)
}
