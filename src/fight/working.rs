use super::SIDES;
use super::analysis::Analysis;
use crate::controls::{cell, group, note, row, table, text};
use crate::format::decimal;
use skirmish_engine::wesnoth::{Role, Special, Step};
use yew::prelude::*;

fn steps(caption: &str, steps: &[Step], unit: &str) -> Html {
    let line = |step: &Step| {
        row("", &step.reason, vec![cell(&step.effect.replace('-', "−")), cell(&(decimal(step.total, 4) + unit))])
    };
    table(
        "steps",
        caption,
        [caption, "Change", "Total"].map(|heading| text("th", "", heading)).into(),
        steps.iter().map(line).collect(),
    )
}

pub fn view(analysis: &Analysis) -> Html {
    let fight = &analysis.fight;
    let side = |role: Role| {
        let mut parts = vec![text("h3", "role", &analysis.names[role].plain)];
        match fight.side(role).weapon.map(|index| fight.profile(role).weapons[index]) {
            None => parts.push(note("It has no weapon at this range.")),
            Some(weapon) => {
                parts.push(steps("Damage", &fight.damage_working(role), ""));
                parts.push(steps("Chance to hit", &fight.to_hit_working(role), "%"));
                let (side, max_hp) = (fight.side(role), fight.profile(role).max_hp);
                parts.extend(weapon.has(Special::Swarm).then(|| {
                    note(&format!(
                        "Swarm: {} strikes × {} of {max_hp} HP, rounded down, is {}.",
                        weapon.strikes, side.start_hp, side.strikes
                    ))
                }));
            }
        }
        group("div", &format!("stack {}", SIDES[role].kind), parts)
    };
    group("div", "columns-2", Role::BOTH.map(side).into())
}
