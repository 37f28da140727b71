//! The ways in which a fight can leave one side at some HP, for going on from there.

use super::Question;
use crate::words::labels::switch_label;
use crate::words::names::unit_name;
use crate::work::Task;
use serde::{Deserialize, Serialize};
use skirmish_combat::spec::Switch;
use skirmish_combat::{self as combat, Condition, FighterSpec, Job, Role, Ruleset};
use skirmish_text::t;

/// Only a long fight has more endings than this, and the rest are then most unlikely.
const MOST_WAYS: usize = 40;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct EndingsTask {
    pub question: Question,
    /// The side that ends at `hp`.
    pub role: Role,
    pub hp: u32,
    /// Whether the other side takes no further part, as with an assault's first attacker.
    pub is_alone: bool,
}

/// One ending to go on from.
#[derive(Serialize, Deserialize)]
pub struct Way {
    /// Both fighters as the fight leaves them. One that takes no further part stays as it was.
    pub fighters: [FighterSpec; 2],
    ends: [Condition; 2],
    pub chance: f64,
}

/// The endings that leave one side with a given HP. Their chances assume that HP, so they add up to 1.
#[derive(Serialize, Deserialize)]
pub struct Endings {
    /// The likeliest comes first.
    pub ways: Vec<Way>,
    /// The chance that the fight cannot go on, because a fighter is dead or petrified.
    pub over: f64,
    /// The chance of the ways that are too many to list.
    pub unlisted: f64,
}

impl Task for EndingsTask {
    type Output = Endings;
    const IS_URGENT: bool = true;

    fn start(&self, rules: &Ruleset) -> Job<Endings> {
        let Self { question, role, hp, is_alone } = self.clone();
        let job = combat::fight(rules, question.fighters.each_ref(), &question.setting);
        Job::new(|handle| async move {
            let fight = handle.run(job).await?;
            let all = handle.run(fight.endings_with(role, hp)).await?;
            let total: f64 = all.iter().map(|(_, chance)| chance).sum();
            let goes_on = |side: Role| side == role || !is_alone;
            // If a side takes no further part, only its death matters, since that gives the other side more XP.
            let key = |ends: &[Condition; 2]| (ends[role], ends[role.other()].is_dead());
            let (mut ways, mut over) = (Vec::<([Condition; 2], f64)>::new(), 0.0);
            for (ends, chance) in all {
                if Role::BOTH.into_iter().any(|side| goes_on(side) && !ends[side].can_fight()) {
                    over += chance / total;
                } else if let Some((_, sum)) = ways.iter_mut().find(|(known, _)| is_alone && key(known) == key(&ends)) {
                    *sum += chance;
                } else {
                    ways.push((ends, chance));
                }
            }
            ways.sort_by(|one, other| other.1.total_cmp(&one.1));
            // A way is certain only if there is no other ending at all.
            let others = over + ways.len().saturating_sub(1) as f64;
            let way = |&(ends, chance): &([Condition; 2], f64)| {
                let fighter = |side: Role| match goes_on(side) {
                    true => fight.unit(side).spec_at(ends[side]),
                    false => question.fighters[side].clone(),
                };
                Way { fighters: Role::BOTH.map(fighter), ends, chance: combat::settled(chance / total, others) }
            };
            Ok(Endings {
                ways: ways.iter().take(MOST_WAYS).map(way).collect(),
                over: combat::settled(over, ways.len() as f64),
                unlisted: ways.iter().skip(MOST_WAYS).map(|(_, chance)| chance / total).sum(),
            })
        })
    }
}

impl EndingsTask {
    /// Lists one side's new type and ailments, and each number in which the endings differ.
    fn facts(&self, side: Role, way: &Way, all: &[Way], rules: &Ruleset) -> Vec<String> {
        let (lang, spec, end) = (rules.lang(), &way.fighters[side], way.ends[side]);
        let differs = |number: fn(&Condition) -> Option<u32>| {
            number(&end).filter(|&own| all.iter().any(|other| number(&other.ends[side]) != Some(own)))
        };
        let became = spec.unit.as_ref().filter(|_| spec.unit != self.question.fighters[side].unit);
        let became = became.and_then(|id| rules.unit(id)).map(|kind| unit_name(kind, lang));
        let ailments = [Switch::Slowed, Switch::Poisoned].into_iter().filter(|&switch| spec.is_on(switch));
        let max_hp = differs(|end| Some(end.max_hp)).filter(|_| became.is_none());
        let mut facts = Vec::from_iter(became.map(|unit| t!(lang, "now a {unit}", unit)));
        facts.extend(max_hp.map(|hp| t!(lang, "maximum {hp} HP", hp)));
        facts.extend(differs(|end| end.max_xp.and(Some(end.xp))).map(|xp| t!(lang, "{xp} XP", xp)));
        facts.extend(ailments.map(|switch| switch_label(switch, lang).to_owned()));
        facts
    }

    /// Gives words that tell one ending from all the others.
    pub fn label(&self, way: &Way, all: &[Way], rules: &Ruleset) -> String {
        let (lang, names, other) = (rules.lang(), self.question.names(rules), self.role.other());
        let own = self.facts(self.role, way, all, rules);
        let parts = if self.is_alone {
            let death = way.ends[other].is_dead().then(|| t!(lang, "{name} is dead", name = names[other].plain));
            [Some(lang.list([t!(lang, "{hp} HP", hp = self.hp)].into_iter().chain(own))), death]
        } else {
            let start = t!(lang, "{name} at {hp} HP", name = names[other].plain, hp = way.ends[other].hp);
            let own = (!own.is_empty()).then(|| lang.labelled(&names[self.role].plain, &lang.list(own)));
            [Some(lang.list([start].into_iter().chain(self.facts(other, way, all, rules)))), own]
        };
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use skirmish_notation::flat::{Opened, Source};

    fn task(link: &str, role: Role, hp: u32, is_alone: bool) -> EndingsTask {
        let question = Question::of(&Opened::from_link(link, Source::Link, crate::rules::core()).state.fight.matchup);
        EndingsTask { question, role, hp, is_alone }
    }

    fn labelled(task: &EndingsTask) -> (Vec<String>, Endings) {
        let endings = task.start(crate::rules::core()).finish().unwrap();
        (endings.ways.iter().map(|way| task.label(way, &endings.ways, crate::rules::core())).collect(), endings)
    }

    const TROLL: &str = "attacker=Spearman&attacker-hp=14&attacker-weapon=1&defender=Troll&defender-hp=30\
        &defender-xp=49&defender-terrain=hills";
    const BAT: &str = "attacker=Orcish+Assassin&attacker-weapon=1&attacker-specials=poison&attacker-damage=2\
        &defender=Vampire+Bat&defender-hp=10";

    #[test]
    fn the_first_attackers_death_is_another_ending() {
        let (labels, endings) = labelled(&task(TROLL, Role::Defender, 24, true));
        assert_eq!(labels, ["24 HP, 57 XP · Spearman is dead", "24 HP, 50 XP"]);
        assert_eq!(endings.ways.iter().map(|way| way.fighters[1].xp).collect::<Vec<_>>(), [Some(57), Some(50)]);
    }

    #[test]
    fn a_drainer_at_its_old_hp_may_be_poisoned_or_not() {
        let (labels, endings) = labelled(&task(BAT, Role::Defender, 10, false));
        let is_poisoned: Vec<bool> = endings.ways.iter().map(|way| way.fighters[1].poisoned).collect();
        assert!(is_poisoned.contains(&true) && is_poisoned.contains(&false));
        assert!(labels.iter().map(|label| label.ends_with("Vampire Bat: poisoned")).eq(is_poisoned));
    }

    #[test]
    fn every_ending_has_its_own_words_and_none_is_lost() {
        let others = [
            "attacker=Ghoul&attacker-hp=6&defender=Blood+Bat&defender-hp=9&defender-xp=35",
            "attacker=Necrophage&attacker-hp=20&defender=Spearman&defender-hp=8&defender-xp=30",
            "attacker=Elvish+Shaman&attacker-weapon=2&attacker-hp=5&defender=Ghost&defender-hp=12&defender-xp=25",
            "attacker=Great+Mage&attacker-xp=145&defender=Orcish+Archer&defender-hp=20",
            "attacker-hp=400&attacker-damage=1&attacker-strikes=4&attacker-specials=berserk&defender-hp=400\
                &defender-damage=1&defender-strikes=4",
        ];
        for (link, role) in [TROLL, BAT].into_iter().chain(others).flat_map(|link| Role::BOTH.map(|role| (link, role)))
        {
            let Question { fighters, setting } = task(link, role, 0, false).question;
            let fight = combat::fight(crate::rules::core(), fighters.each_ref(), &setting).finish().unwrap();
            let by_hp = &fight.side(role).fate.hp;
            for (&(hp, _), is_alone) in
                by_hp.iter().step_by(by_hp.len() / 20 + 1).flat_map(|one| [(one, false), (one, true)])
            {
                let (labels, Endings { ways, over, unlisted }) = labelled(&task(link, role, hp, is_alone));
                assert!((1..labels.len()).all(|place| !labels[..place].contains(&labels[place])), "{labels:?}");
                let sum = ways.iter().map(|way| way.chance).sum::<f64>() + over + unlisted;
                assert!((sum - 1.0).abs() < 1e-9, "{link} at {hp} HP: {sum}");
            }
        }
    }
}
