use super::bout::Bout;
use super::choice::{Wishes, choose};
use super::condition::{Condition, Spread, fight_xp};
use super::fate::{Event, Fate, FateSum};
use super::fighter::Fighter;
use super::setting::Setting;
use super::too_large;
use super::unit::{Combatant, Unit};
use crate::{Error, Job, Pace};
use skirmish_odds::{Calculator, Role, TooLarge, both};

/// The most attackers in an [`assault`].
pub const MAX_ASSAULT: usize = 12;
/// Bounds the memory.
pub(super) const MAX_CONDITIONS: usize = 100_000;

/// One attacker's part in an assault.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attack {
    /// How the assault leaves this attacker. One that never had to attack ends as it began.
    pub fate: Fate,
    /// The chance that this attacker makes the kill.
    pub killing_blow: f64,
    /// The chance that the defender is dead once this attacker has had its turn.
    pub kill_so_far: f64,
    /// For each of its weapons, whether it may be used. The game's choice can turn on the earlier fights.
    pub uses_weapon: Vec<bool>,
}

/// The exact odds of several attacks on one defender.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assault {
    /// The attackers, in order.
    pub attacks: Vec<Attack>,
    /// How the assault leaves the defender.
    pub defender: Fate,
}

/// Attacks in the given order until the defender is dead or petrified.
pub fn assault(attackers: &[Fighter], defender: &Fighter, setting: &Setting) -> Job<Assault> {
    let units = check(attackers, MAX_ASSAULT, defender, setting);
    let setting = setting.clone();
    Job::new(|pace| async move {
        let (attackers, defender) = units?;
        let attackers: Vec<Combatant> = attackers.iter().map(Unit::at_start).collect();
        let mut siege = Siege::new(&defender, &attackers, &setting);
        siege.run(&attackers, Spread::from_iter([(defender.start, 1.0)]), &pace).await.map_err(refuse)
    })
}

pub(super) fn check(
    attackers: &[Fighter],
    most: usize,
    defender: &Fighter,
    setting: &Setting,
) -> Result<(Vec<Unit>, Unit), Error> {
    Ok((Unit::armed_list("attackers", attackers, most, setting)?, Unit::defender(defender, setting)?))
}

pub(super) fn refuse(_: TooLarge) -> Error {
    too_large("attackers", "Use fewer attackers, or lower the strikes or the HP.")
}

/// One unit under attack, again and again.
pub(super) struct Siege<'a> {
    pub calculator: Calculator,
    /// Whether the target answers with the weapon that its request names.
    pub keeps_reply: bool,
    target: &'a Unit,
    light: i32,
    pub most_xp_to_gain: u32,
}

impl<'a> Siege<'a> {
    pub fn new(target: &'a Unit, attackers: &[Combatant], setting: &Setting) -> Self {
        Self {
            calculator: Calculator::new(setting.reduced_rng()),
            keeps_reply: true,
            target,
            light: setting.light(),
            most_xp_to_gain: attackers.iter().map(|attacker| fight_xp(attacker.profile.level, true)).sum(),
        }
    }

    /// Tells `visit` of every way in which one attack can leave the attacker and the target.
    /// Gives the weapon used, if there is a fight.
    pub fn attack(
        &mut self,
        attacker: Combatant,
        weapon: Option<usize>,
        target: Condition,
        visit: &mut dyn FnMut([Condition; 2], f64),
    ) -> Result<Option<usize>, TooLarge> {
        if !attacker.now.can_fight() || !target.can_fight() || attacker.profile.weapons.is_empty() {
            visit([attacker.now, target], 1.0);
            return Ok(None);
        }
        let sides = [attacker, self.target.at(target)];
        let wishes = Wishes { weapon, reply: Wishes::of(sides).reply.filter(|_| self.keeps_reply) };
        let stance = choose(&mut self.calculator, sides, wishes, self.light)?;
        // XP that cannot lead to an advance would only multiply the conditions to track.
        let xp_matters = target.max_xp.is_some_and(|needed| target.xp + self.most_xp_to_gain >= needed);
        Bout::new(&stance).fight(&mut self.calculator, &mut |mut ends, chance| {
            if !xp_matters && !ends[Role::Defender].is_dead() {
                ends[Role::Defender].xp = target.xp;
            }
            visit(ends, chance);
        })?;
        Ok(stance.weapons[Role::Attacker])
    }

    pub async fn run(
        &mut self,
        attackers: &[Combatant<'_>],
        mut spread: Spread,
        pace: &Pace,
    ) -> Result<Assault, TooLarge> {
        let mut attacks = Vec::new();
        for &attacker in attackers {
            let (mut next, mut fate) = (Spread::default(), FateSum::default());
            let (mut killing_blow, mut kill_so_far) = (Event::default(), Event::default());
            let mut uses_weapon = vec![false; attacker.profile.weapons.len()];
            for (&before, &reached) in &spread {
                let weapon =
                    self.attack(attacker, attacker.profile.chosen_weapon, before, &mut |[me, target], chance| {
                        let chance = both(reached, chance);
                        fate.add(me, chance);
                        killing_blow.add(target.is_dead() && !before.is_dead(), chance);
                        kill_so_far.add(target.is_dead(), chance);
                        *next.entry(target).or_default() += chance;
                    })?;
                if let Some(index) = weapon {
                    uses_weapon[index] = true;
                }
                if next.len() > MAX_CONDITIONS {
                    return Err(TooLarge);
                }
                pace.pause(attacks.len(), attackers.len()).await;
            }
            attacks.push(Attack {
                fate: fate.finish(),
                killing_blow: killing_blow.chance(),
                kill_so_far: kill_so_far.chance(),
                uses_weapon,
            });
            spread = next;
        }
        let mut defender = FateSum::default();
        spread.iter().for_each(|(&end, &chance)| defender.add(end, chance));
        Ok(Assault { attacks, defender: defender.finish() })
    }
}
