//! One fight, played with seeded dice and told strike by strike.

use super::actions::FightAction;
use super::tasks::{Roll, RollTask};
use crate::components::battle_log::{BattleLog, Playback, Standing, use_playback};
use crate::components::charts::Rolled;
use crate::components::controls::{Fault, Faults, Phrase, phrase, use_pages};
use crate::components::odds::Question;
use crate::components::strikes::{STRIKES_PER_PAGE, hp_shown, strike_table};
use crate::env::{sending, use_env};
use crate::words::names::unit_name;
use crate::work::{Solved, use_job};
use skirmish_combat::{Ending, Error, Role, Ruleset};
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_text::t;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

const MANY_ROLLS: u64 = 100;
/// The charts count only the latest so many fights.
const MOST_ROLLS: u64 = 10_000;

fn aftermath(ending: &Ending, rules: &Ruleset) -> String {
    let (lang, hp) = (rules.lang(), ending.hp);
    let end = match ending.becomes.as_ref().and_then(|id| rules.unit(id)) {
        _ if ending.plagued => return t!(lang, "dies, and plague raises the body for the other side").to_owned(),
        _ if hp == 0 => return t!(lang, "dies").to_owned(),
        Some(kind) => t!(lang, "advances to {unit}, healed to {hp} HP", unit = unit_name(kind, lang), hp),
        None if ending.advanced => t!(lang, "advances, healed to {hp} HP", hp),
        None => t!(lang, "ends at {hp} HP", hp),
    };
    if ending.fed { lang.all_of([t!(lang, "feeds for +1 HP"), &end]) } else { end }
}

/// The logged fight and the earlier ones, which both the log and the charts show.
#[derive(Clone, PartialEq)]
pub struct Rolls {
    last: Option<Rc<Solved<RollTask>>>,
    is_current: bool,
    error: Option<Error>,
    playback: Playback,
    /// Rolls so many more fights. A single one is played.
    roll: Callback<u64>,
}

impl Rolls {
    /// What one side's chart shows of them. A fight that is still playing does not give its ending away.
    pub fn of(&self, role: Role) -> Option<Rolled> {
        let Roll { replay, tallies, .. } = &self.last.as_ref().filter(|_| self.is_current)?.output;
        let (ending, is_over) = (replay.endings[role].hp, self.playback.played.is_none());
        let tally = tallies[role].iter().map(|&(hp, count)| (hp, count - u32::from(hp == ending && !is_over)));
        Some(Rolled { hp: is_over.then_some(ending), tally: tally.collect() })
    }
}

/// Rolls the fight with the link's seed. The rolls pile up for as long as the fight stays the same.
#[hook]
pub fn use_rolls(question: Option<Question>, seed: u64, is_sound: bool, send: &Callback<FightAction>) -> Rolls {
    // The seed of the last roll that the user made here, and how many fights have been rolled up to it.
    let rolled = use_memo(question.clone(), |_| Cell::new((seed, 1)));
    let count = Some(rolled.get()).filter(|&(last, _)| last == seed).map_or(1, |(_, count)| count);
    let status = use_job(question.clone().map(|question| RollTask { question, seed, count }), is_sound);
    let playback = use_playback(question, status.current().map(|roll| roll.output.replay.strikes.len() as u64));
    let play = playback.play.clone();
    let roll = send.reform(move |more: u64| {
        let next = seed % 1_000_000_000 + more;
        rolled.set((next, (count + more).min(MOST_ROLLS).min(next)));
        if more == 1 {
            play.emit(());
        }
        FightAction::Roll(next)
    });
    Rolls { last: status.last, is_current: status.is_current, error: status.error, playback, roll }
}

fn ending(Solved { task, output, .. }: &Solved<RollTask>, rules: &Ruleset) -> Html {
    let (lang, names) = (rules.lang(), task.question.names(rules));
    let [own, theirs] = Role::BOTH.map(|role| {
        let (name, ends) = (Phrase::name(role, &names[role].subject), aftermath(&output.replay.endings[role], rules));
        // Translators: {ends} is "dies", "ends at … HP" or the like.
        phrase!(lang, "{name} {ends}.", name, ends)
    });
    let rarity = t!(lang, "The chance of this ending is {chance}.", chance = lang.chance(output.replay.chance));
    let piles = t!(
        lang,
        "The thin bars in the charts show how {n} rolled fight ended."
            | "The thin bars in the charts show how {n} rolled fights ended.",
        n = task.count
    );
    html! {
        <>
            <p class="heading">{ own.then(theirs, lang).html() }</p>
            <p class="note">{ if task.count > 1 { lang.sentences([rarity, piles]) } else { rarity } }</p>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rolls: Rolls,
}

#[component]
pub fn FightLog(Props { rolls }: &Props) -> Html {
    let (env, Rolls { last, playback, .. }) = (use_env(), rolls);
    let (lang, strikes) = (env.lang, last.as_ref().map_or(&[][..], |roll| &roll.output.replay.strikes));
    let pages = use_pages(last.clone(), strikes.len() as u64, STRIKES_PER_PAGE).following(playback.latest());
    let names = last.as_ref().map(|roll| roll.task.question.names(&env.rules));
    let sides = last.as_ref().zip(names.as_ref()).map(|(roll, names)| {
        let hp = hp_shown(strikes, roll.output.start_hp, playback);
        Role::BOTH.map(|role| Standing {
            name: names[role].plain.clone(),
            hp: hp[role].into(),
            max_hp: roll.output.max_hp[role].into(),
        })
    });
    let table = names
        .filter(|_| !strikes.is_empty())
        .map(|names| strike_table(strikes, names.each_ref().map(|name| &name.plain[..]), &pages, playback, lang));
    let buttons = html! {
        if !env.is_locked(&FlatKey::Option(Opt::Seed)) {
            <button type="button" class="primary" onclick={sending(&rolls.roll, 1)}>{ t!(lang, "Fight!") }</button>
            <button type="button" onclick={sending(&rolls.roll, MANY_ROLLS)}>
                { t!(lang, "Roll {n} fight" | "Roll {n} fights", n = MANY_ROLLS) }
            </button>
        }
    };
    let ending = match &rolls.error {
        Some(error) => html! { <Faults faults={vec![Fault::of_job(error, &env.rules)]} /> },
        None => last.as_ref().map(|roll| ending(roll, &env.rules)).unwrap_or_default(),
    };
    html! {
        <BattleLog {buttons} {sides} playback={playback.clone()} {ending} is_current={rolls.is_current}>
            { table }
        </BattleLog>
    }
}
