//! A fight's result, and its answer in words.

use super::SIDES;
use crate::charts::bar;
use crate::controls::{Answer, group, text};
use crate::fighter::{Name, Sheet};
use crate::format::{chance, how_often, number, signed};
use crate::setting::assumptions;
use crate::share::Report;
use skirmish_engine::Job;
use skirmish_engine::wesnoth::{Caveat, Fight, Fighter, Role, Setting, Word, fight};
use skirmish_notation::flat::{Checked, Params, Reader};

pub struct Analysis {
    pub fight: Fight,
    /// The fight with each of the attacker's weapons, unless it is too large.
    pub by_weapon: Vec<Option<Fight>>,
    pub names: [Name; 2],
    assumptions: String,
    puzzle_answer: Option<[u32; 2]>,
    caveat: Option<Caveat>,
}

pub fn read(params: &Params) -> Checked<([Fighter; 2], Setting)> {
    let mut reader = Reader::new(params);
    let fighters = SIDES.map(|owner| reader.fighter(owner));
    reader.finish(fighters)
}

fn traits(params: &Params, names: &[Name; 2]) -> String {
    let of = |role: Role| {
        let ids: Vec<&str> = Sheet::read(params, SIDES[role])?.traits.iter().map(|one| one.id()).collect();
        (!ids.is_empty()).then(|| format!("{}: {}", names[role].plain, ids.join(", ")))
    };
    match Role::BOTH.map(of) {
        [None, None] => "No traits".to_owned(),
        [Some(one), Some(other)] => format!("{one} · {other}"),
        [Some(one), None] => format!("{one} · {}: no traits", names[Role::Defender].plain),
        [None, Some(other)] => format!("{}: no traits · {other}", names[Role::Attacker].plain),
    }
}

fn why_the_game_differs(caveat: Caveat) -> &'static str {
    match caveat {
        Caveat::ReducedRng => "it ignores reduced RNG and predicts with the default dice",
        Caveat::Sampling => "for units this large it samples 5,000 fights",
        Caveat::BerserkCutOff => "it stops a berserk fight once a death is 99% likely",
        Caveat::Advancement => "it heals an advancing unit only to its old maximum HP",
        Caveat::SingleExchange => "with one strike each, it treats the kill that levels as independent of the wounds",
        Caveat::Feeding => "it leaves out the HP gained by feeding",
        Caveat::PetrifyWithDrain => "it counts petrifying as a kill, which goes wrong with drain",
        Caveat::UnscathedWithDrain => "its chance of being unscathed goes wrong with drain",
        Caveat::Poison => "it only estimates the chance of poison, and counts the dead in it",
        _ => "its prediction is inexact here",
    }
}

impl Analysis {
    pub fn start(params: &Params) -> Checked<Job<Self>> {
        let ([attacker, defender], setting) = read(params)?;
        let names = SIDES.map(|owner| Name::of(params, owner));
        let assumptions = format!("{} · {}", traits(params, &names), assumptions(&setting));
        Ok(Job::new(|pace| async move {
            let fight = fight(&attacker, &defender, &setting)?;
            let count = fight.profile(Role::Attacker).weapons.len();
            let mut by_weapon = Vec::new();
            for index in 0..count {
                by_weapon.push(fight.with_weapon(index).ok());
                if index + 1 < count {
                    pace.pause(index + 1, count).await;
                }
            }
            let (puzzle_answer, caveat) = (fight.puzzle_answer(), fight.caveats().first().copied());
            Ok(Self { fight, by_weapon, names, assumptions, puzzle_answer, caveat })
        }))
    }

    fn deaths(&self) -> [f64; 2] {
        Role::BOTH.map(|role| self.fight.side(role).fate.dies)
    }

    fn sentence(&self) -> String {
        let (subject, [dies, kills]) = (&self.names[Role::Attacker].subject, self.deaths());
        if dies == 0.0 && kills == 0.0 {
            let [attacker, defender] = Role::BOTH.map(|role| {
                let side = self.fight.side(role);
                let loss = f64::from(side.start_hp) - side.fate.mean_hp;
                format!(
                    "{} {} {} HP",
                    self.names[role].object(),
                    if loss < 0.0 { "gains" } else { "loses" },
                    number(loss.abs())
                )
            });
            return format!("Nobody can die. On average {defender} and {attacker}.");
        }
        format!("{subject} {} and {}.", how_often("kills", kills), how_often("dies", dies))
    }

    pub fn answer(&self, pinned: Option<&Self>) -> Answer {
        let [dies, kills] = self.deaths();
        let label =
            |class, role: Role, odds| text("span", class, &format!("{} dies {}", self.names[role].plain, chance(odds)));
        let picture = vec![
            bar(&[("attacker", 0.0, kills), ("defender", 1.0 - dies, dies)]),
            group(
                "p",
                "row spread",
                vec![label("attacker", Role::Defender, kills), label("defender", Role::Attacker, dies)],
            ),
        ];
        let mut notes = vec![self.assumptions.clone()];
        notes.extend(
            self.puzzle_answer.map(|[attacker, defender]| format!("The puzzle's answer: {attacker} {defender}")),
        );
        notes.extend(self.caveat.map(|caveat| format!("The game's dialog differs: {}.", why_the_game_differs(caveat))));
        notes.extend(pinned.map(|pinned| {
            let [was_dies, was_kills] = pinned.deaths();
            let [kill_change, death_change] = [kills - was_kills, dies - was_dies].map(|change| signed(100.0 * change));
            format!(
                "Pinned: kills {}, dies {}. The change: {kill_change} and {death_change} points.",
                chance(was_kills),
                chance(was_dies)
            )
        }));
        Answer { sentence: self.sentence(), picture: group("div", "meter", picture), notes }
    }

    pub fn report(&self) -> Report {
        let sentence = format!(
            "{} against {}: {} ({})",
            self.names[0].described,
            self.names[1].described,
            self.sentence(),
            self.assumptions
        );
        Report::of_fates(sentence, &Role::BOTH.map(|role| (&self.names[role].plain[..], &self.fight.side(role).fate)))
    }
}
