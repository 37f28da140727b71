use super::SIDES;
use super::analysis::Analysis;
use crate::controls::{Pages, button, cell, group, note, row, table, text};
use crate::format::chance;
use crate::page::Page;
use skirmish_engine::wesnoth::{Ending, Role, Strike};
use yew::prelude::*;

const STRIKES_PER_PAGE: u64 = 40;

fn tell(strike: &Strike, analysis: &Analysis) -> String {
    let name = &analysis.names[strike.by].plain;
    let Some(dealt) = strike.dealt else { return format!("{name} misses") };
    let drains = format!("drains {}", strike.drained);
    let effects = [
        (strike.drained > 0, &drains[..]),
        (strike.slows, "slows"),
        (strike.poisons, "poisons"),
        (strike.petrifies, "petrifies"),
        (strike.hp[strike.by.other()] == 0, "kills"),
    ];
    let effects: String =
        effects.iter().filter(|(happens, _)| *happens).map(|(_, effect)| format!(", {effect}")).collect();
    format!("{name} hits for {dealt}{effects}")
}

fn aftermath(ending: &Ending, subject: &str) -> String {
    let fed = if ending.fed { "feeds for +1 HP and " } else { "" };
    match ending.becomes {
        _ if ending.plagued => format!("{subject} dies, and plague raises the body for the other side."),
        _ if ending.hp == 0 => format!("{subject} dies."),
        Some(kind) => format!("{subject} {fed}advances to {}, healed to {} HP.", kind.name, ending.hp),
        None if ending.advanced => format!("{subject} {fed}advances, healed to {} HP.", ending.hp),
        None => format!("{subject} {fed}ends at {} HP.", ending.hp),
    }
}

pub fn view(page: &Page, analysis: &Analysis) -> Html {
    let seed: u64 = page.get("seed").and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let replay = match analysis.fight.replay(seed) {
        Ok(replay) => replay,
        Err(error) => return text("p", "error", &error.problem),
    };
    let has_rounds = replay.strikes.last().is_some_and(|last| last.round > 1);
    let pages = Pages::new(page, "strikes", replay.strikes.len() as u64, STRIKES_PER_PAGE);
    let line = |(strike, number): (&Strike, u64)| {
        let class = format!("{} {}", SIDES[strike.by].kind, if strike.dealt.is_some() { "hit" } else { "muted" });
        let place = if has_rounds { format!("{number} (round {})", strike.round) } else { number.to_string() };
        let [attacker, defender] = strike.hp.map(|hp| cell(&hp.to_string()));
        row(&class, &place, vec![text("td", "words", &tell(strike, analysis)), attacker, defender])
    };
    let mut headings =
        vec![text("th", "", if has_rounds { "Berserk strike" } else { "Strike" }), text("th", "words", "What happens")];
    headings.extend(analysis.names.iter().map(|name| text("th", "", &format!("{} HP", name.plain))));
    let rows = pages.of(&replay.strikes).iter().zip(pages.shown.start + 1..).map(line).collect();
    let [attacker, defender] = Role::BOTH.map(|role| aftermath(&replay.endings[role], &analysis.names[role].subject));
    let roll = page.on_click_put("seed", &(seed % 1_000_000_000 + 1).to_string());
    let parts = vec![
        group(
            "div",
            "row",
            vec![
                if page.is_locked("seed") { Html::default() } else { button("Roll again", "", roll) },
                note(&format!("Seed {seed}")),
            ],
        ),
        text("p", "lead", &format!("{attacker} {defender} The chance of this ending is {}.", chance(replay.chance))),
        table("log", "Strikes", headings, rows),
        pages.controls(page, "strikes"),
    ];
    group("div", "stack", parts)
}
