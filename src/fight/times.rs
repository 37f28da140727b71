//! The same attack at each time of day.

use super::analysis::read;
use crate::charts::bar;
use crate::controls::{group, result, text};
use crate::format::{chance, slug, title};
use crate::job::use_job;
use crate::page::PageProps;
use crate::setting::set_time;
use skirmish_engine::Job;
use skirmish_engine::wesnoth::{Role, Time, Word, fight};
use skirmish_notation::flat::{Checked, Params, Reader};
use yew::prelude::*;

#[derive(Clone, Copy)]
struct Odds {
    kills: f64,
    dies: f64,
    weapon: &'static str,
}

fn start(params: &Params) -> Checked<Job<Vec<Odds>>> {
    let ([attacker, defender], setting) = read(params)?;
    Ok(Job::new(|pace| async move {
        let mut odds: Vec<Odds> = Vec::new();
        for time in Time::CYCLE {
            // Only the light matters, and times share it.
            if let Some(&same) =
                Time::CYCLE.iter().position(|other| other.light() == time.light()).and_then(|first| odds.get(first))
            {
                odds.push(same);
                continue;
            }
            pace.pause(odds.len(), Time::CYCLE.len()).await;
            let fight = fight(&attacker, &defender, &setting.clone().with("time", time.id())?)?;
            let weapon = fight.attacker.weapon.map_or("", |index| fight.profile(Role::Attacker).weapons[index].name);
            odds.push(Odds { kills: fight.defender.fate.dies, dies: fight.attacker.fate.dies, weapon });
        }
        Ok(odds)
    }))
}

#[component]
pub fn Times(PageProps { page }: &PageProps) -> Html {
    let mut timeless = page.request(&[]);
    set_time(&mut timeless, "");
    let status = use_job(timeless, start);
    let now = Reader::new(page.params()).setting.time();
    let weapon_varies = status.value.as_ref().is_some_and(|odds| odds.iter().any(|one| one.weapon != odds[0].weapon));
    let option = |(&time, &Odds { kills, dies, weapon }): (&Time, &Odds)| {
        html! {
            <button
                type="button"
                class={format!("option light{}", time.light())}
                aria-pressed={(now == Some(time)).to_string()}
                disabled={page.is_locked("time")}
                onclick={page.on_click(move |params| set_time(params, &slug(time.id())))}
            >
                { text("strong", "", &title(time.id())) }
                { bar(&[("attacker", 0.0, kills), ("defender", 1.0 - dies, dies)]) }
                { text("span", "", &format!("Kills {}", chance(kills))) }
                { text("span", "muted", &format!("Dies {}", chance(dies))) }
                if weapon_varies { { text("span", "muted", &title(weapon)) } }
            </button>
        }
    };
    result(page, &status, &|odds| group("div", "times", Time::CYCLE.iter().zip(odds).map(option).collect()))
}
