use super::actions::FightAction;
use super::tasks::{Roll, RollTask};
use crate::components::charts::bar;
use crate::components::controls::{Outdated, Pager, Phrase, Table, phrase, side_class, use_pages};
use crate::env::{sending, use_env};
use crate::words::names::unit_name;
use crate::work::Solved;
use skirmish_combat::{Ending, Error, Role, Ruleset, Strike};
use skirmish_notation::flat::{FlatKey, Opt};
use skirmish_text::{Locale, t};
use std::rc::Rc;
use yew::prelude::*;

const STRIKES_PER_PAGE: u64 = 40;

fn tell(strike: &Strike, name: &str, lang: Locale) -> Phrase {
    let name = Phrase::name(strike.by, name);
    let Some(dealt) = strike.dealt else { return phrase!(lang, "{name} misses", name) };
    let effects = [
        (strike.drained > 0, &t!(lang, "drains {hp}", hp = strike.drained)[..]),
        (strike.slows, t!(lang, "slows")),
        (strike.poisons, t!(lang, "poisons")),
        (strike.petrifies, t!(lang, "petrifies")),
        (strike.hp[strike.by.other()] == 0, t!(lang, "kills")),
    ];
    let hit = phrase!(lang, "{name} hits for {damage}", name, damage = dealt.to_string());
    let happening = effects.into_iter().filter(|(happens, _)| *happens);
    happening.fold(hit, |first, (_, next)| phrase!(lang, "list^{first}, {next}", first, next))
}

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

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub roll: Option<Rc<Solved<RollTask>>>,
    pub is_current: bool,
    pub error: Option<Error>,
    pub send: Callback<FightAction>,
}

#[component]
pub fn BattleLog(Props { roll, is_current, error, send }: &Props) -> Html {
    let env = use_env();
    let lang = env.lang;
    let pages = use_pages(
        roll.clone(),
        roll.as_ref().map_or(0, |roll| roll.output.replay.strikes.len() as u64),
        STRIKES_PER_PAGE,
    );
    let content = roll.as_ref().map(|roll| {
        let (RollTask(question, seed), Roll { replay, own_chances, max_hp }) = (&roll.task, &roll.output);
        let (names, has_rounds) = (question.names(&env.rules), replay.strikes.last().is_some_and(|last| last.round > 1));
        let [own, theirs] = Role::BOTH.map(|role| {
            let (name, ends) = (Phrase::name(role, &names[role].subject), aftermath(&replay.endings[role], &env.rules));
            // Translators: {ends} is "dies", "ends at … HP" or the like.
            phrase!(lang, "{name} {ends} ({chance}).", name, ends, chance = lang.chance(own_chances[role]))
        });
        let ending = own.then(theirs, lang);
        let row = |(strike, number): (&Strike, u64)| {
            let hp = |role: Role| {
                let share = f64::from(strike.hp[role]) / f64::from(max_hp[role]);
                html! { <td class={classes!("hp-cell", side_class(role))}>{ bar(&[("side", 0.0, share)]) }{ strike.hp[role] }</td> }
            };
            html! {
                <tr class={classes!(strike.dealt.is_none().then_some("muted"))}>
                    <th scope="row">{ if has_rounds { t!(lang, "{number} (round {round})", number, round = strike.round) } else { number.to_string() } }</th>
                    <td class="words">{ tell(strike, &names[strike.by].plain, lang).html() }</td>
                    { for Role::BOTH.map(hp) }
                </tr>
            }
        };
        let head = html! {
            <>
                <th>{ if has_rounds { t!(lang, "Berserk strike") } else { t!(lang, "Strike") } }</th>
                <th class="words">{ t!(lang, "What happens") }</th>
                for name in &names { <th>{ t!(lang, "{name} HP", name = name.plain) }</th> }
            </>
        };
        html! {
            <>
                <p class="lead">{ ending.html() }</p>
                <p class="note">{ t!(lang, "Both are marked in the charts above. The chance of the two together is {chance}. Seed {seed}.", chance = lang.chance(replay.chance), seed) }</p>
                <Table class="log" caption={t!(lang, "Strikes")} {head}>{ for pages.of(&replay.strikes).iter().zip(pages.shown.start + 1..).map(row) }</Table>
                <Pager pages={pages.clone()} noun={t!(lang, "strikes")} />
            </>
        }
    });
    html! {
        <>
            if !env.is_locked(&FlatKey::Option(Opt::Seed)) {
                <button type="button" onclick={sending(send, FightAction::RollAgain)}>{ t!(lang, "Roll again") }</button>
            }
            <Outdated is_current={*is_current} progress={None} error={error.clone()}>{ content }</Outdated>
        </>
    }
}
