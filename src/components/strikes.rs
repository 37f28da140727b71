//! The strikes of a fight, as the rows of a battle log.

use super::battle_log::Playback;
use super::controls::{Pager, Pages, Phrase, Table, phrase, side_class};
use skirmish_combat::{Role, Strike};
use skirmish_text::{Locale, t};
use yew::prelude::*;

pub const STRIKES_PER_PAGE: u64 = 40;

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

/// Both sides' HP after the strikes that have been played so far.
pub fn hp_shown(strikes: &[Strike], start_hp: [u32; 2], playback: &Playback) -> [u32; 2] {
    let played = &strikes[..playback.played.map_or(strikes.len(), |played| strikes.len().min(played as usize))];
    played.last().map_or(start_hp, |strike| strike.hp)
}

pub fn strike_table(strikes: &[Strike], names: [&str; 2], pages: &Pages, playback: &Playback, lang: Locale) -> Html {
    let has_rounds = strikes.last().is_some_and(|last| last.round > 1);
    let row = |(strike, number): (&Strike, u64)| {
        let place = match has_rounds {
            true => t!(lang, "{number} (round {round})", number, round = strike.round),
            false => number.to_string(),
        };
        html! {
            <tr class={classes!(strike.dealt.is_none().then_some("muted"), playback.class_of(number))}>
                <th scope="row">{ place }</th>
                <td class="words">{ tell(strike, names[strike.by], lang).html() }</td>
                for role in Role::BOTH {
                    <td class={classes!("hp-left", side_class(role))}>{ strike.hp[role] }</td>
                }
            </tr>
        }
    };
    let head = html! {
        <>
            <th>{ t!(lang, "Strike") }</th>
            <th class="words">{ t!(lang, "What happens") }</th>
            for role in Role::BOTH {
                <th class={classes!("hp-left", side_class(role))}>
                    <span class="sr">{ names[role] }{ " " }</span>
                    { t!(lang, "HP") }
                </th>
            }
        </>
    };
    html! {
        <>
            <Table class="log" caption={t!(lang, "Strikes")} {head}>
                { for pages.of(strikes).iter().zip(pages.shown.start + 1..).map(row) }
            </Table>
            <Pager pages={pages.clone()} noun={t!(lang, "strikes")} />
        </>
    }
}
