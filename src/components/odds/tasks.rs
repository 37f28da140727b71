//! The questions about one attack that several views ask.

use crate::components::fighter::AttackSummary;
use crate::words::describe::Name;
use crate::words::labels::role_label;
use crate::work::Task;
use serde::{Deserialize, Serialize};
use skirmish_combat::rules::Time;
use skirmish_combat::spec::{EnemyOrder, WeaponChoice};
use skirmish_combat::{self as combat, Caveat, Fight, FighterSpec, Job, Role, Ruleset, Setting, Side, Working};
use skirmish_notation::flat;
use skirmish_notation::state::Matchup;

/// Two fighters in a setting.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub fighters: [FighterSpec; 2],
    pub setting: Setting,
}

impl Question {
    pub fn new(fighters: [&FighterSpec; 2], setting: Setting) -> Self {
        Self { fighters: fighters.map(FighterSpec::clone), setting }
    }

    pub fn of(matchup: &Matchup) -> Self {
        Self::new(matchup.fighters.each_ref().map(|form| &form.spec), matchup.setting.setting)
    }

    /// Leaves out the settings that bear only on later turns, so that a change of those does not compute the fight
    /// again.
    pub fn of_one_fight(&self) -> Self {
        let setting =
            Setting { time_passes: false, enemy_order: EnemyOrder::Listed, turns: None, cycle: false, ..self.setting };
        Self { fighters: self.fighters.clone(), setting }
    }

    pub fn names(&self, rules: &Ruleset) -> [Name; 2] {
        let (lang, kinds) = (rules.lang(), Role::BOTH.map(flat::Kind::of));
        let names = Role::BOTH.map(|role| Name::new(&self.fighters[role], kinds[role].into(), rules));
        if names[0].plain != names[1].plain {
            return names;
        }
        // This is a mirror match, or translators have given two units one name.
        Role::BOTH.map(|role| Name::proper(lang.aside(&names[role].plain, role_label(kinds[role], lang))))
    }

    /// Whether both fighters are blanks that neither the time of day nor XP can touch, and the setting is the usual
    /// one.
    pub fn is_plain(&self) -> bool {
        let is_plain = |spec: &FighterSpec| {
            spec.unit.is_none() && spec.alignment.is_none() && spec.max_xp.is_none() && spec.traits.is_empty()
        };
        self.fighters.iter().all(is_plain) && self.of_one_fight().setting == Setting::default()
    }

    pub fn fight(&self, rules: &Ruleset) -> Job<Fight> {
        combat::fight(rules, self.fighters.each_ref(), &self.setting)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FightTask(pub Question);

#[derive(Serialize, Deserialize)]
pub struct Odds {
    pub sides: [Side; 2],
    pub working: [Working; 2],
    /// Each side's chance to hit, if the form did not override it.
    pub own_to_hit: [u32; 2],
    /// The attack with each of the attacker's weapons. One is missing where it is too large to compute.
    pub summaries: Vec<Option<AttackSummary>>,
    pub puzzle_answer: Option<[u32; 2]>,
    pub caveat: Option<Caveat>,
}

impl Odds {
    pub fn deaths(&self) -> [f64; 2] {
        self.sides.each_ref().map(|side| side.fate.dies)
    }

    pub fn is_bloodless(&self) -> bool {
        self.deaths() == [0.0; 2]
    }
}

impl FightTask {
    pub fn new(question: &Question) -> Self {
        Self(question.of_one_fight())
    }
}

impl Task for FightTask {
    type Output = Odds;
    const IS_URGENT: bool = true;

    fn start(&self, rules: &Ruleset) -> Job<Odds> {
        let (job, mut unaided, rules) = (self.0.fight(rules), self.0.clone(), rules.clone());
        Job::new(|handle| async move {
            let fight = handle.run(job).await?;
            let mut summaries = Vec::new();
            for index in 0..fight.unit(Role::Attacker).profile().weapons.len() {
                summaries.push(
                    handle
                        .run(fight.with_weapon(index))
                        .await
                        .ok()
                        .map(|other| AttackSummary::of(&other.attacker, &other.defender)),
                );
            }
            let mut own_to_hit = Role::BOTH.map(|role| fight.side(role).to_hit);
            if unaided.fighters.iter().any(|spec| spec.to_hit.is_some()) {
                for (spec, role) in unaided.fighters.iter_mut().zip(Role::BOTH) {
                    (spec.to_hit, spec.weapon) = (None, fight.side(role).weapon.map(WeaponChoice::Index));
                    // Only the chance to hit is wanted, and at 1 HP the fight is quick to compute.
                    (spec.max_hp, spec.hp) = (Some(fight.unit(role).profile().max_hp as i32), Some(1));
                }
                own_to_hit = handle
                    .run(unaided.fight(&rules))
                    .await
                    .map_or(own_to_hit, |other| Role::BOTH.map(|role| other.side(role).to_hit));
            }
            Ok(Odds {
                working: Role::BOTH.map(|role| fight.working(role)),
                own_to_hit,
                summaries,
                puzzle_answer: fight.puzzle_answer(),
                caveat: fight.caveats().first().copied(),
                sides: [fight.attacker, fight.defender],
            })
        })
    }
}

/// The attack at each time of the day's cycle.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TimesTask(pub Question);

impl Task for TimesTask {
    type Output = Vec<AttackSummary>;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        let (question, rules) = (self.0.clone(), rules.clone());
        Job::new(|handle| async move {
            let mut summaries: Vec<AttackSummary> = Vec::new();
            for &time in Time::CYCLE {
                // Only the light matters, and several times of day share one light.
                let known = Time::CYCLE.iter().zip(&summaries).find(|(earlier, _)| earlier.light() == time.light());
                summaries.push(match known {
                    Some((_, &same)) => same,
                    None => {
                        let fight = handle
                            .run(combat::fight(&rules, question.fighters.each_ref(), &question.setting.at(time)))
                            .await?;
                        AttackSummary::of(&fight.attacker, &fight.defender)
                    }
                });
            }
            Ok(summaries)
        })
    }
}
