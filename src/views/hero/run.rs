//! The hero's battles: one, a gauntlet, or each monster from full strength.

use crate::components::controls::{Phrase, phrase};
use crate::components::share;
use skirmish_combat::Role;
use skirmish_hero::{Battle, Gauntlet, Outcome, Round, Stat, Verdict};
use skirmish_notation::export::{Cell, Table};
use skirmish_notation::state::{HeroState, StatForm};
use skirmish_text::{Locale, mark, t};

pub const RESULT_HEADINGS: [&str; 5] =
    [mark!("Monster"), mark!("Outcome"), mark!("Rounds"), mark!("HP left"), mark!("Potions left")];

#[derive(PartialEq)]
pub struct Run {
    pub lang: Locale,
    pub hero: String,
    pub monsters: Vec<String>,
    /// Each monster's battle against the hero at full strength.
    pub fresh: Vec<Battle>,
    /// The battles that take place. A gauntlet stops at the first that is not won.
    pub fought: Vec<Battle>,
    pub is_restored: bool,
    /// The index of the monster that the changes and the map are about.
    pub against: usize,
}

pub fn outcome_name(outcome: Outcome, lang: Locale) -> &'static str {
    match outcome {
        Outcome::Victory => t!(lang, "Victory"),
        Outcome::Defeat => t!(lang, "Game Over"),
        Outcome::Stalemate => t!(lang, "Stalemate"),
    }
}

/// Words the outcome as the puzzle does, except that one round is singular.
pub fn tell(outcome: Outcome, rounds: u64, lang: Locale) -> String {
    match outcome {
        Outcome::Victory => t!(lang, "Victory in {n} round" | "Victory in {n} rounds", n = rounds),
        Outcome::Defeat => t!(lang, "Game Over in {n} round" | "Game Over in {n} rounds", n = rounds),
        Outcome::Stalemate => outcome_name(outcome, lang).to_owned(),
    }
}

pub fn name_of(form: &StatForm, noun: &str, index: usize, total: usize) -> String {
    form.label()
        .ok()
        .flatten()
        .unwrap_or_else(|| if total > 1 { format!("{noun} {}", index + 1) } else { noun.to_owned() })
}

impl Run {
    /// Gives nothing while a stat has an error.
    pub fn new(state: &HeroState, lang: Locale) -> Option<Self> {
        let fresh = state.battles(&state.heroes[0])?;
        let fought: Vec<Battle> =
            if state.is_restored { fresh.clone() } else { Gauntlet::new(fresh.clone())?.fought().collect() };
        let first_unbeaten = fought.iter().position(|battle| battle.outcome() != Outcome::Victory);
        Some(Self {
            lang,
            hero: name_of(&state.heroes[0], t!(lang, "Hero"), 0, 1),
            monsters: state
                .monsters
                .iter()
                .enumerate()
                .map(|(index, form)| name_of(form, t!(lang, "Monster"), index, fresh.len()))
                .collect(),
            against: state.against.or(first_unbeaten).unwrap_or(0).min(fresh.len() - 1),
            fresh,
            fought,
            is_restored: state.is_restored,
        })
    }

    pub fn is_gauntlet(&self) -> bool {
        !self.is_restored && self.fresh.len() > 1
    }

    /// Gives the battles that advice must be about, and the index among them of the chosen monster.
    pub fn battles_for_advice(&self) -> (&[Battle], usize) {
        if self.is_restored { (&self.fresh[self.against..=self.against], 0) } else { (&self.fresh, self.against) }
    }

    /// Says how the battles of [`Self::battles_for_advice`] end.
    pub fn tell(&self, verdict: Verdict) -> String {
        let outcome = tell(verdict.outcome, verdict.rounds, self.lang);
        if self.is_gauntlet() && verdict.outcome != Outcome::Victory {
            t!(self.lang, "{outcome}, in fight {number}", outcome, number = verdict.fights)
        } else {
            outcome
        }
    }

    /// The battles of the log and the chart, each with its monster's name.
    pub fn shown(&self) -> Vec<(&str, &Battle)> {
        let all = self.monsters.iter().map(String::as_str).zip(&self.fought);
        if self.is_restored { all.skip(self.against).take(1).collect() } else { all.collect() }
    }

    /// The number of rounds in the log.
    pub fn rounds(&self) -> u64 {
        self.shown().iter().map(|(_, battle)| battle.rounds()).sum()
    }

    /// A round of the log, with its monster's name and its battle. Round 0 is the start.
    pub fn round(&self, mut number: u64) -> (&str, &Battle, Round) {
        let mut battles = self.shown();
        while battles.len() > 1 && number > battles[0].1.rounds() {
            number -= battles.remove(0).1.rounds();
        }
        let (name, battle) = battles[0];
        (name, battle, battle.round(number))
    }

    pub fn sentence(&self) -> Phrase {
        let (lang, total, place) = (self.lang, self.fresh.len(), self.fought.len());
        let (last, all_rounds) = (&self.fought[place - 1], self.fought.iter().map(Battle::rounds).sum::<u64>());
        let stopped = phrase!(
            lang,
            "{outcome} in fight {number} of {total}, against {monster}",
            outcome = outcome_name(last.outcome(), lang),
            number = place.to_string(),
            total = total.to_string(),
            monster = Phrase::name(Role::Defender, &self.monsters[place - 1]),
        );
        match last.outcome() {
            _ if total == 1 => tell(last.outcome(), last.rounds(), lang).into(),
            _ if self.is_restored => phrase!(
                lang,
                "From full strength, {hero} beats {wins} of {n} monster"
                    | "From full strength, {hero} beats {wins} of {n} monsters",
                n = total,
                hero = Phrase::name(Role::Attacker, &self.hero),
                wins = self.fought.iter().filter(|battle| battle.outcome() == Outcome::Victory).count().to_string(),
            ),
            Outcome::Victory => {
                let outcome = t!(lang, "Victory over {n} monster" | "Victory over {n} monsters", n = total);
                phrase!(lang, "{outcome}, in {n} round" | "{outcome}, in {n} rounds", n = all_rounds, outcome)
            }
            Outcome::Defeat => {
                phrase!(
                    lang,
                    "{outcome}, after {n} round in all" | "{outcome}, after {n} rounds in all",
                    n = all_rounds,
                    outcome = stopped
                )
            }
            _ => stopped,
        }
    }

    pub fn detail(&self) -> String {
        let (lang, last) = (self.lang, &self.fought[self.fought.len() - 1]);
        let end = last.round(last.rounds());
        match last.outcome() {
            _ if self.is_restored && self.fresh.len() > 1 => {
                t!(lang, "The hero is restored before each fight.").to_owned()
            }
            Outcome::Victory => t!(
                lang,
                "{name} has {hp} HP and {n} potion left." | "{name} has {hp} HP and {n} potions left.",
                n = end.potions,
                name = self.hero,
                hp = lang.number(end.hero_hp),
            ),
            Outcome::Defeat => {
                t!(
                    lang,
                    "{name} has {hp} HP left.",
                    name = self.monsters[self.fought.len() - 1],
                    hp = lang.number(end.monster_hp)
                )
            }
            Outcome::Stalemate => t!(lang, "Neither can hurt the other.").to_owned(),
        }
    }

    /// The answer with everyone's stats, for a reader who cannot see the form.
    pub fn caption(&self) -> String {
        let (lang, first) = (self.lang, &self.fresh[0]);
        let stats = |battle: &Battle, stats: [Stat; 3]| {
            let [hp, attack, defense] = stats.map(|stat| battle.stat(stat));
            t!(lang, "{hp} HP, ATT {attack}, DEF {defense}", hp, attack, defense)
        };
        let potions = t!(
            lang,
            "{n} potion of {heal} HP, drunk at {low} HP" | "{n} potions of {heal} HP, drunk at {low} HP",
            n = first.stat(Stat::Potions),
            heal = first.stat(Stat::PotionHeal),
            low = first.stat(Stat::PotionAt),
        );
        let monster = |(name, battle): (&String, &Battle)| {
            lang.aside(name, &stats(battle, [Stat::MonsterHp, Stat::MonsterAttack, Stat::MonsterDefense]))
        };
        let hero = lang.list([stats(first, [Stat::HeroHp, Stat::HeroAttack, Stat::HeroDefense]), potions]);
        t!(
            lang,
            "{hero} against {monsters}: {outcome}. {detail}",
            hero = lang.aside(&self.hero, &hero),
            monsters = lang.list(self.monsters.iter().zip(&self.fresh).map(monster)),
            outcome = self.sentence(),
            detail = self.detail(),
        )
    }

    /// The rounds, the HP left and the potions left.
    pub fn figures(battle: &Battle) -> [f64; 3] {
        let end = battle.round(battle.rounds());
        [battle.rounds() as f64, end.hero_hp.max(0.0), end.potions.into()]
    }

    pub fn table(&self) -> Table {
        let lang = self.lang;
        let line = |(index, name): (usize, &String)| match self.fought.get(index) {
            Some(battle) => [
                share::texts([&name[..], outcome_name(battle.outcome(), lang)]),
                Self::figures(battle).map(share::figure).into(),
            ]
            .concat(),
            None => [share::texts([&name[..], t!(lang, "Not reached")]), vec![Cell::Empty; 3]].concat(),
        };
        let rows = [share::texts(RESULT_HEADINGS.map(|heading| lang.text(heading)))]
            .into_iter()
            .chain(self.monsters.iter().enumerate().map(line));
        Table { caption: self.caption(), rows: rows.collect() }
    }
}
