//! The hero's battles: one, a gauntlet, or each monster from full strength.

use crate::controls::Phrase;
use crate::format::{count, number};
use crate::share;
use skirmish_combat::Role;
use skirmish_engine::hero::{Battle, Gauntlet, Outcome, Stat, Verdict};
use skirmish_notation::export::{Cell, Table};
use skirmish_notation::state::{HeroState, StatForm};

pub const RESULT_HEADINGS: [&str; 5] = ["Monster", "Outcome", "Rounds", "HP left", "Potions left"];

#[derive(PartialEq)]
pub struct Run {
    pub hero: String,
    pub monsters: Vec<String>,
    /// Each monster against the hero at full strength.
    pub fresh: Vec<Battle>,
    /// The battles that take place. A gauntlet stops at the first that is not won.
    pub fought: Vec<Battle>,
    pub is_restored: bool,
    /// The index of the monster that the changes and the map are about.
    pub against: usize,
}

pub fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Victory => "Victory",
        Outcome::Defeat => "Game Over",
        _ => "Stalemate",
    }
}

/// The puzzle's answer, but with "1 round".
pub fn tell(outcome: Outcome, rounds: u64) -> String {
    match outcome {
        Outcome::Victory | Outcome::Defeat => format!("{} in {}", outcome_name(outcome), count(rounds, "round")),
        _ => outcome_name(outcome).to_owned(),
    }
}

pub fn name_of(form: &StatForm, noun: &str, index: usize, total: usize) -> String {
    form.label()
        .ok()
        .flatten()
        .unwrap_or_else(|| if total > 1 { format!("{noun} {}", index + 1) } else { noun.to_owned() })
}

impl Run {
    /// `None` while a stat is at fault.
    pub fn new(state: &HeroState) -> Option<Self> {
        let fresh = state.battles(&state.heroes[0])?;
        let fought: Vec<Battle> =
            if state.is_restored { fresh.clone() } else { Gauntlet::new(fresh.clone())?.fought().collect() };
        let first_unbeaten = fought.iter().position(|battle| battle.outcome() != Outcome::Victory);
        Some(Self {
            hero: name_of(&state.heroes[0], "Hero", 0, 1),
            monsters: state
                .monsters
                .iter()
                .enumerate()
                .map(|(index, form)| name_of(form, "Monster", index, fresh.len()))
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

    /// The battles that advice must be about, and the index among them of the monster analysed.
    pub fn at_stake(&self) -> (&[Battle], usize) {
        if self.is_restored { (&self.fresh[self.against..=self.against], 0) } else { (&self.fresh, self.against) }
    }

    /// How those battles end, in words.
    pub fn tell(&self, verdict: Verdict) -> String {
        let place = if self.is_gauntlet() && verdict.outcome != Outcome::Victory {
            format!(", in fight {}", verdict.fights)
        } else {
            String::new()
        };
        tell(verdict.outcome, verdict.rounds) + &place
    }

    /// The battles of the log and the chart, each with its monster's name.
    pub fn shown(&self) -> Vec<(&str, &Battle)> {
        let all = self.monsters.iter().map(String::as_str).zip(&self.fought);
        if self.is_restored { all.skip(self.against).take(1).collect() } else { all.collect() }
    }

    pub fn sentence(&self) -> Phrase {
        let (total, place) = (self.fresh.len(), self.fought.len());
        let (last, monster) = (&self.fought[place - 1], &self.monsters[place - 1]);
        let rounds = count(self.fought.iter().map(Battle::rounds).sum(), "round");
        let stopped = || {
            Phrase::of(format!("{} in fight {place} of {total}, against ", outcome_name(last.outcome())))
                .name(Role::Defender, monster)
        };
        match last.outcome() {
            _ if total == 1 => Phrase::of(tell(last.outcome(), last.rounds())),
            _ if self.is_restored => {
                let wins = self.fought.iter().filter(|battle| battle.outcome() == Outcome::Victory).count();
                Phrase::of("From full strength, ")
                    .name(Role::Attacker, &self.hero)
                    .text(format!(" beats {wins} of {total} monsters"))
            }
            Outcome::Victory => Phrase::of(format!("Victory over {total} monsters, in {rounds}")),
            Outcome::Defeat => stopped().text(format!(", after {rounds} in all")),
            _ => stopped(),
        }
    }

    pub fn detail(&self) -> String {
        let last = &self.fought[self.fought.len() - 1];
        let end = last.round(last.rounds());
        match last.outcome() {
            _ if self.is_restored && self.fresh.len() > 1 => "The hero is restored before each fight.".to_owned(),
            Outcome::Victory => format!(
                "{} has {} HP and {} left.",
                self.hero,
                number(end.hero_hp),
                count(end.potions.into(), "potion")
            ),
            Outcome::Defeat => {
                format!("{} has {} HP left.", self.monsters[self.fought.len() - 1], number(end.monster_hp))
            }
            _ => "Neither can hurt the other.".to_owned(),
        }
    }

    /// The answer with everyone's stats, for a reader who cannot see the form.
    pub fn caption(&self) -> String {
        let stats = |battle: &Battle, [hp, attack, defense]: [Stat; 3]| {
            format!("{} HP, ATT {}, DEF {}", battle.stat(hp), battle.stat(attack), battle.stat(defense))
        };
        let first = &self.fresh[0];
        let potions = format!(
            "{} of {} HP, drunk at {} HP",
            count(first.stat(Stat::Potions) as u64, "potion"),
            first.stat(Stat::PotionHeal),
            first.stat(Stat::PotionAt)
        );
        let monster = |(name, battle): (&String, &Battle)| {
            format!("{name} ({})", stats(battle, [Stat::MonsterHp, Stat::MonsterAttack, Stat::MonsterDefense]))
        };
        let monsters: Vec<String> = self.monsters.iter().zip(&self.fresh).map(monster).collect();
        let hero = stats(first, [Stat::HeroHp, Stat::HeroAttack, Stat::HeroDefense]);
        format!(
            "{} ({hero}, {potions}) against {}: {}. {}",
            self.hero,
            monsters.join(", "),
            self.sentence(),
            self.detail()
        )
    }

    /// The rounds, the HP left and the potions left.
    pub fn figures(battle: &Battle) -> [f64; 3] {
        let end = battle.round(battle.rounds());
        [battle.rounds() as f64, end.hero_hp.max(0.0), end.potions.into()]
    }

    pub fn table(&self) -> Table {
        let line = |(index, name): (usize, &String)| match self.fought.get(index) {
            Some(battle) => [
                share::texts([&name[..], outcome_name(battle.outcome())]),
                Self::figures(battle).map(share::figure).into(),
            ]
            .concat(),
            None => [share::texts([&name[..], "Not reached"]), vec![Cell::Empty; 3]].concat(),
        };
        let rows = [share::texts(RESULT_HEADINGS)].into_iter().chain(self.monsters.iter().enumerate().map(line));
        Table { caption: self.caption(), rows: rows.collect() }
    }
}
