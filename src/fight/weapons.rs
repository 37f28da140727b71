//! The attacker's weapons side by side.

use super::analysis::Analysis;
use crate::controls::{button, group, text};
use crate::fighter::choose_weapon;
use crate::format::{self, chance, number, title};
use crate::page::Page;
use skirmish_engine::wesnoth::{Fight, Role};
use skirmish_notation::flat::Owner;
use yew::prelude::*;

/// One side's weapon with its final numbers: "Spear 9×3, 60% to hit, first strike".
pub fn blows(fight: &Fight, role: Role) -> String {
    let side = fight.side(role);
    let Some(weapon) = side.weapon.map(|index| fight.profile(role).weapons[index]) else {
        return "Cannot strike back at this range".to_owned();
    };
    let specials: String = format::specials(&weapon).iter().map(|name| format!(", {name}")).collect();
    format!("{} {}×{}, {}% to hit{specials}", title(weapon.name), side.damage, side.strikes, side.to_hit)
}

pub fn view(page: &Page, analysis: &Analysis) -> Html {
    if analysis.by_weapon.len() < 2 {
        return Html::default();
    }
    let key = Owner::ATTACKER.key("weapon");
    let is_chosen = analysis.fight.profile(Role::Attacker).chosen_weapon.is_some();
    let option = |(index, fight): (usize, &Option<Fight>)| {
        let Some(fight) = fight else {
            return text("p", "note", "One weapon's fight is too large to compute exactly.");
        };
        let is_on = analysis.fight.attacker.weapon == Some(index);
        let (me, enemy) = (&fight.attacker.fate, &fight.defender.fate);
        let reply = if fight.defender.weapon.is_some() {
            format!("Reply: {}", blows(fight, Role::Defender))
        } else {
            "No reply".to_owned()
        };
        html! {
            <button
                type="button"
                class="option"
                aria-pressed={is_on.to_string()}
                disabled={page.is_locked(&key)}
                onclick={page.on_click(move |params| choose_weapon(params, Owner::ATTACKER, Some(index)))}
            >
                { text("strong", "", &blows(fight, Role::Attacker)) }
                { text("span", "muted", &reply) }
                { text("span", "", &format!("Kills {} · dies {} · mean HP {}, theirs {}", chance(enemy.dies), chance(me.dies), number(me.mean_hp), number(enemy.mean_hp))) }
            </button>
        }
    };
    let caption = match is_chosen {
        true if page.is_locked(&key) => Html::default(),
        true => {
            button("Let the game choose", "link", page.on_click(|params| choose_weapon(params, Owner::ATTACKER, None)))
        }
        false => text("span", "muted", "as the game would choose"),
    };
    let options = group("div", "options", analysis.by_weapon.iter().enumerate().map(option).collect());
    group("div", "weapons", vec![group("div", "row", vec![text("h2", "heading", "Weapon"), caption]), options])
}
