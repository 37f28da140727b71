//! What the view asks of the engine.

use crate::fighter::{Name, Prospect};
use crate::jobs::{Kind, Task};
use crate::labels::role_label;
use serde::{Deserialize, Serialize};
use skirmish_combat::rules::Time;
use skirmish_combat::spec::{EnemyOrder, Stat, WeaponChoice};
use skirmish_combat::{self as combat, Caveat, Fight, FighterSpec, Job, Role, Ruleset, Setting, Side, Working};
use skirmish_notation::flat;
use skirmish_notation::state::Matchup;
use skirmish_text::Locale;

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

    /// Without what bears only on later turns, so that changing that does not ask again.
    pub fn of_one_fight(&self) -> Self {
        let setting =
            Setting { time_passes: false, enemy_order: EnemyOrder::Listed, turns: None, cycle: false, ..self.setting };
        Self { fighters: self.fighters.clone(), setting }
    }

    pub fn names(&self, rules: &Ruleset) -> [Name; 2] {
        let (lang, kinds) = (rules.lang(), Role::BOTH.map(flat::Kind::of));
        let names = Role::BOTH.map(|role| Name::new(&self.fighters[role], kinds[role].into(), rules));
        // Translators have given some pairs of units one name, such as the Bowman and the Orcish Archer in Russian.
        if lang == Locale::ENGLISH || names[0].plain != names[1].plain {
            return names;
        }
        kinds.map(|kind| Name::proper(lang.aside(&names[0].plain, role_label(kind, lang))))
    }

    fn fight(&self, rules: &Ruleset) -> Job<Fight> {
        combat::fight(rules, self.fighters.each_ref(), &self.setting)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FightTask(pub Question);

#[derive(Serialize, Deserialize)]
pub struct Odds {
    pub sides: [Side; 2],
    pub working: [Working; 2],
    /// Each side's chance to hit, were none given.
    pub own_to_hit: [u32; 2],
    /// With each of the attacker's weapons, unless that is too large.
    pub prospects: Vec<Option<Prospect>>,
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
    const KIND: Kind = Kind::Fight;
    const IS_URGENT: bool = true;

    fn start(&self, rules: &Ruleset) -> Job<Odds> {
        let (job, mut unaided, rules) = (self.0.fight(rules), self.0.clone(), rules.clone());
        Job::new(|pace| async move {
            let fight = pace.run(job).await?;
            let mut prospects = Vec::new();
            for index in 0..fight.unit(Role::Attacker).profile().weapons.len() {
                prospects.push(
                    pace.run(fight.with_weapon(index))
                        .await
                        .ok()
                        .map(|other| Prospect::of(&other.attacker, &other.defender)),
                );
            }
            let mut own_to_hit = Role::BOTH.map(|role| fight.side(role).to_hit);
            if unaided.fighters.iter().any(|spec| spec.to_hit.is_some()) {
                for (spec, role) in unaided.fighters.iter_mut().zip(Role::BOTH) {
                    (spec.to_hit, spec.weapon) = (None, fight.side(role).weapon.map(WeaponChoice::Index));
                    // Only the numbers are wanted, and at 1 HP the fight is short.
                    (spec.max_hp, spec.hp) = (Some(fight.unit(role).profile().max_hp as i32), Some(1));
                }
                own_to_hit = pace
                    .run(unaided.fight(&rules))
                    .await
                    .map_or(own_to_hit, |other| Role::BOTH.map(|role| other.side(role).to_hit));
            }
            Ok(Odds {
                working: Role::BOTH.map(|role| fight.working(role)),
                own_to_hit,
                prospects,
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
    type Output = Vec<Prospect>;
    const KIND: Kind = Kind::Times;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        let (question, rules) = (self.0.clone(), rules.clone());
        Job::new(|pace| async move {
            let mut prospects: Vec<Prospect> = Vec::new();
            for &time in Time::CYCLE {
                // Only the light matters, and times share it.
                let known = Time::CYCLE.iter().zip(&prospects).find(|(earlier, _)| earlier.light() == time.light());
                prospects.push(match known {
                    Some((_, &same)) => same,
                    None => {
                        let fight = pace
                            .run(combat::fight(&rules, question.fighters.each_ref(), &question.setting.at(time)))
                            .await?;
                        Prospect::of(&fight.attacker, &fight.defender)
                    }
                });
            }
            Ok(prospects)
        })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ToTheDeathTask(pub Question);

impl Task for ToTheDeathTask {
    type Output = combat::ToTheDeath;
    const KIND: Kind = Kind::ToTheDeath;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        combat::to_the_death(rules, self.0.fighters.each_ref(), &self.0.setting)
    }
}

/// The fight played once, from this seed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RollTask(pub Question, pub u64);

#[derive(Serialize, Deserialize)]
pub struct Roll {
    pub replay: combat::Replay,
    /// Each side's chance to end at its HP, whatever becomes of the other.
    pub own_chances: [f64; 2],
    pub max_hp: [u32; 2],
}

impl Task for RollTask {
    type Output = Roll;
    const KIND: Kind = Kind::Roll;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        let (job, seed) = (self.0.fight(rules), self.1);
        Job::new(|pace| async move {
            let fight = pace.run(job).await?;
            let replay = pace.run(fight.replay(seed)).await?;
            let own_chance = |role: Role| {
                fight.side(role).fate.hp.iter().find(|(hp, _)| *hp == replay.endings[role].hp).map_or(0.0, |own| own.1)
            };
            Ok(Roll {
                own_chances: Role::BOTH.map(own_chance),
                max_hp: Role::BOTH.map(|role| fight.unit(role).profile().max_hp),
                replay,
            })
        })
    }
}

/// With these other enemies.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NextTurnTask(pub Question, pub Vec<FighterSpec>);

impl Task for NextTurnTask {
    /// With the order that was used, which is the listed one where the worst cannot be searched for.
    type Output = (combat::NextTurn, EnemyOrder);
    const KIND: Kind = Kind::NextTurn;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        let (Self(Question { fighters, setting }, enemies), rules) = (self.clone(), rules.clone());
        Job::new(|pace| async move {
            let turn = |enemy_order| {
                combat::next_turn(&rules, fighters.each_ref(), &enemies, &Setting { enemy_order, ..setting })
            };
            match pace.run(turn(setting.enemy_order)).await {
                Err(_) if setting.enemy_order == EnemyOrder::Worst => {
                    Ok((pace.run(turn(EnemyOrder::Listed)).await?, EnemyOrder::Listed))
                }
                result => Ok((result?, setting.enemy_order)),
            }
        })
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SweepTask(pub Question, pub Role, pub Stat);

impl Task for SweepTask {
    type Output = combat::Sweep;
    const KIND: Kind = Kind::Sweep;

    fn start(&self, rules: &Ruleset) -> Job<Self::Output> {
        combat::sweep(rules, self.0.fighters.each_ref(), &self.0.setting, self.1, &self.2)
    }
}
