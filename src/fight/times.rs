//! The same attack at each time of day.

use super::analysis::read;
use crate::charts::bar;
use crate::controls::{group, result, text};
use crate::format::{chance, slug, title};
use crate::job::use_job;
use crate::page::PageProps;
use crate::setting::set_time;
use skirmish_engine::Job;
use skirmish_engine::wesnoth::{Time, Word, fight};
use skirmish_notation::flat::{Checked, Params, Reader};
use yew::prelude::*;

/// The chances to kill and to die, for each time of the cycle.
fn start(params: &Params) -> Checked<Job<Vec<[f64; 2]>>> {
    let ([attacker, defender], setting) = read(params)?;
    Ok(Job::new(|pace| async move {
        let mut odds: Vec<[f64; 2]> = Vec::new();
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
            odds.push([fight.defender.fate.dies, fight.attacker.fate.dies]);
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
    let option = |(&time, &[kills, dies]): (&Time, &[f64; 2])| {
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
            </button>
        }
    };
    result(page, &status, &|odds| group("div", "times", Time::CYCLE.iter().zip(odds).map(option).collect()))
}
