use super::{Caveat, Fighter, Profile, Role, Setting, Side, Strike, UnitType};
use crate::Result;
use skirmish_combat::{self as combat, Line, Ruleset};

/// The exact odds of one fight.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The side that starts it.
    pub attacker: Side,
    /// The side that answers.
    pub defender: Side,
    profiles: [Profile; 2],
    whole: combat::Fight,
}

/// One line of the working behind a damage or a chance to hit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The rule that applies.
    pub reason: String,
    /// What it does, such as `+25%` or `×2`. Empty on a line that sets the figure.
    pub effect: String,
    /// The figure so far. The last step's is the one that the fight uses.
    pub total: f64,
}

/// How a replayed fight leaves one side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// Its HP after feeding and advancing.
    pub hp: u32,
    /// Whether it gains HP by feeding.
    pub fed: bool,
    /// Whether it gains a level or an AMLA.
    pub advanced: bool,
    /// The type that it becomes.
    pub becomes: Option<&'static UnitType>,
    /// Whether plague raises its body for the other side.
    pub plagued: bool,
}

/// A fight, strike by strike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replay {
    /// Every strike made.
    pub strikes: Vec<Strike>,
    /// The attacker's ending, then the defender's.
    pub endings: [Ending; 2],
    /// The exact chance that the fight ends with these two HP.
    pub chance: f64,
}

/// Works out every outcome of one attack.
pub fn fight(attacker: &Fighter, defender: &Fighter, setting: &Setting) -> Result<Fight> {
    combat::fight(Ruleset::core(), [&attacker.0, &defender.0], &setting.0).finish().map(Fight::new)
}

fn steps(lines: &[Line]) -> Vec<Step> {
    let step =
        |line: &Line| Step { reason: line.reason.to_string(), effect: line.effect.to_string(), total: line.total };
    lines.iter().map(step).collect()
}

impl Fight {
    fn new(whole: combat::Fight) -> Self {
        let profiles = Role::BOTH.map(|role| Profile::new(whole.unit(role).profile()));
        Self { attacker: whole.attacker.clone(), defender: whole.defender.clone(), profiles, whole }
    }

    /// The attacker or the defender.
    pub fn side(&self, role: Role) -> &Side {
        [&self.attacker, &self.defender][role]
    }

    /// One side's numbers before the fight.
    pub fn profile(&self, role: Role) -> &Profile {
        &self.profiles[role]
    }

    /// The same fight with another of the attacker's weapons, by index, and the reply that it would meet.
    pub fn with_weapon(&self, index: usize) -> Result<Self> {
        self.whole.with_weapon(index).finish().map(Self::new)
    }

    /// How one side's damage comes about. Empty if it has no weapon.
    pub fn damage_working(&self, role: Role) -> Vec<Step> {
        steps(&self.whole.working(role).damage)
    }

    /// How one side's chance to hit comes about, in percent. Empty if it has no weapon.
    pub fn to_hit_working(&self, role: Role) -> Vec<Step> {
        steps(&self.whole.working(role).to_hit)
    }

    /// The known faults of the game's prediction that touch this fight, the gravest first.
    pub fn caveats(&self) -> Vec<Caveat> {
        self.whole.caveats()
    }

    /// Each side's chance to die in whole percent, the attacker's first.
    /// `None` unless both are blanks without specials, the attacker strikes, and the dice are the default.
    pub fn puzzle_answer(&self) -> Option<[u32; 2]> {
        self.whole.puzzle_answer()
    }

    /// Plays the fight once. The same seed always gives the same fight.
    pub fn replay(&self, seed: u64) -> Result<Replay> {
        let combat::Replay { strikes, endings, chance, .. } = self.whole.replay(seed).finish()?;
        let endings = Role::BOTH.map(|role| {
            let combat::Ending { hp, fed, advanced, ref becomes, plagued, .. } = endings[role];
            let variation = self.profile(role).kind.and_then(|kind| kind.variation);
            let becomes =
                becomes.as_ref().and_then(|id| UnitType::of(id, variation).or_else(|| UnitType::of(id, None)));
            Ending { hp, fed, advanced, becomes, plagued }
        });
        Ok(Replay { strikes, endings, chance })
    }
}
