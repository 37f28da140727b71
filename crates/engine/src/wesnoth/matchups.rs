use super::choice::{Wishes, choose};
use super::fate::settled;
use super::fighter::Fighter;
use super::setting::Setting;
use super::too_large;
use super::unit::Unit;
use crate::Job;
use skirmish_odds::{Calculator, Goal, Role, TooLarge};

/// The most fighters on either side of [`matchups`].
pub const MAX_MATCHUPS: usize = 400;
const CELLS_PER_STEP: usize = 8;

/// One attacker against one defender, in brief. An unarmed attacker has no weapon and zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Matchup {
    /// The index of the attacker's weapon.
    pub weapon: Option<usize>,
    /// The chance that the defender dies.
    pub kill: f64,
    /// The chance that the attacker dies.
    pub dies: f64,
    /// The mean HP that the attacker's blows remove.
    pub dealt: f64,
    /// The mean HP that the defender's blows remove.
    pub taken: f64,
}

/// A row for each attacker, with a cell for each defender.
pub fn matchups(attackers: &[Fighter], defenders: &[Fighter], setting: &Setting) -> Job<Vec<Vec<Matchup>>> {
    let attackers = Unit::list("attackers", attackers, MAX_MATCHUPS, setting);
    let defenders = Unit::list("defenders", defenders, MAX_MATCHUPS, setting);
    let (mut calculator, light) = (Calculator::new(setting.reduced_rng()), setting.light());
    Job::new(|pace| async move {
        let (attackers, defenders) = (attackers?, defenders?);
        let mut rows = Vec::with_capacity(attackers.len());
        for attacker in &attackers {
            let mut row = Vec::with_capacity(defenders.len());
            for defender in &defenders {
                row.push(matchup(&mut calculator, attacker, defender, light).map_err(|TooLarge| {
                    too_large("attackers", "List fewer fighters, or lower the strikes or the HP.")
                })?);
                if row.len() % CELLS_PER_STEP == 1 {
                    pace.pause(rows.len(), attackers.len()).await;
                }
            }
            rows.push(row);
        }
        Ok(rows)
    })
}

fn matchup(calculator: &mut Calculator, attacker: &Unit, defender: &Unit, light: i32) -> Result<Matchup, TooLarge> {
    let sides = [attacker.at_start(), defender.at_start()];
    if sides[Role::Attacker].profile.weapons.is_empty() {
        return Ok(Matchup::default());
    }
    let stance = choose(calculator, sides, Wishes::of(sides), light)?;
    let [attacker, defender] = calculator.totals(&stance.duel(), Goal::Blows)?;
    let (dies, kill) = (settled(attacker.dies, attacker.lives), settled(defender.dies, defender.lives));
    Ok(Matchup { weapon: stance.weapons[Role::Attacker], kill, dies, dealt: defender.removed, taken: attacker.removed })
}
