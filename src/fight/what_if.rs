//! Sweeps one stat, and pins a result to compare with.

use super::SIDES;
use super::analysis::read;
use crate::charts::{Plot, Series};
use crate::controls::{Choice, button, cell, group, note, result, row, select, table, text};
use crate::fighter::{Name, set_weapon_number};
use crate::format::{chance, title};
use crate::job::use_job;
use crate::page::{Page, PageProps};
use skirmish_engine::wesnoth::{DamageType, Fight, Role, Word, fight};
use skirmish_engine::{Error, Job};
use skirmish_notation::flat::{Checked, Owner, Params, SWEEPS};
use yew::prelude::*;

const DEFAULT_SWEEP: &str = "attacker-damage";
const MOST_POINTS: i64 = 100;

struct Sweep {
    label: String,
    names: [String; 2],
    now: i64,
    /// Each value, with the attacker's and the defender's chance to die.
    points: Vec<(i64, [f64; 2])>,
}

fn stat_name(part: &str) -> String {
    match part {
        "hp" => "HP".to_owned(),
        "xp" => "XP".to_owned(),
        "max-hp" => "maximum HP".to_owned(),
        "damage" => "base damage".to_owned(),
        "to-hit" => "chance to hit".to_owned(),
        _ => {
            part.strip_prefix("resistance-").map_or_else(|| part.replace('-', " "), |kind| format!("{kind} resistance"))
        }
    }
}

/// The stat's value now, and the values to try. `None` for a weapon's stat where there is no weapon.
fn values(params: &Params, fight: &Fight, role: Role, part: &str) -> Option<(i64, Vec<i64>)> {
    let (side, profile) = (fight.side(role), fight.profile(role));
    let weapon = || side.weapon.map(|index| profile.weapons[index]);
    let typed = |part| params.get(&SIDES[role].key(part)).and_then(|value| value.trim().parse().ok());
    let around = |now: u32, low: i64, extra: i64, most: i64| {
        (now.into(), low, (2 * i64::from(now)).max(i64::from(now) + extra).min(most), 1)
    };
    let (now, low, high, step): (i64, i64, i64, i64) = match part {
        "hp" if profile.kind.is_some() || typed("max-hp").is_some() => {
            (side.start_hp.into(), 1, profile.max_hp.into(), 1)
        }
        "hp" => around(side.start_hp, 1, 10, 9999),
        "max-hp" => around(profile.max_hp, typed("hp").unwrap_or(1), 10, 9999),
        "damage" => around(weapon()?.damage, 0, 10, 9999),
        "strikes" => around(weapon()?.strikes, 0, 5, 99),
        "to-hit" => weapon().map(|_| (side.to_hit.into(), 0, 100, 5))?,
        "defense" => (profile.defense.into(), 0, 100, 5),
        "xp" => (typed(part).unwrap_or(0), 0, profile.max_xp.unwrap_or(50).into(), 1),
        "level" => around(profile.level, 0, 3, 99),
        "leader-level" => around(typed(part).unwrap_or(0) as u32, 0, 5, 99),
        _ => (profile.resistance(DamageType::parse(part.strip_prefix("resistance-")?).ok()?).into(), -100, 100, 10),
    };
    let step = step.max((high - low + MOST_POINTS - 1) / MOST_POINTS);
    let tried = || (low..=high).step_by(step as usize);
    Some((now, tried().filter(|&value| value < now).chain([now]).chain(tried().filter(|&value| value > now)).collect()))
}

fn start(params: &Params) -> Checked<Job<Sweep>> {
    let ([attacker, defender], setting) = read(params)?;
    let params = params.clone();
    Ok(Job::new(|pace| async move {
        let (owner, part) = params.get("sweep").and_then(Owner::of).unwrap_or((Owner::ATTACKER, "damage"));
        let role = if owner == Owner::ATTACKER { Role::Attacker } else { Role::Defender };
        let base = fight(&attacker, &defender, &setting)?;
        let unarmed = || Error::new("sweep", "The defender has no weapon in this fight. Choose another stat.");
        let (now, values) = values(&params, &base, role, part).ok_or_else(unarmed)?;
        let mut points = Vec::new();
        for &value in &values {
            let mut changed = params.clone();
            match base.side(role).weapon.filter(|_| matches!(part, "damage" | "strikes")) {
                Some(index) => set_weapon_number(&mut changed, owner, index, part, &value.to_string()),
                None => changed.set(&owner.key(part), &value.to_string()),
            }
            // A value can clash with another key, as a lower level does with the HP; it has no point.
            if let Ok(([attacker, defender], setting)) = read(&changed) {
                let odds =
                    fight(&attacker, &defender, &setting).map_err(|error| Error::new("sweep", &error.problem))?;
                points.push((value, Role::BOTH.map(|role| odds.side(role).fate.dies)));
            }
            pace.pause(points.len(), values.len()).await;
        }
        let names = SIDES.map(|owner| Name::of(&params, owner).plain);
        Ok(Sweep { label: format!("{}'s {}", names[role], stat_name(part)), names, now, points })
    }))
}

impl Sweep {
    fn plot(&self) -> Plot {
        // Each death is in the colour of the side that causes it, as in the answer.
        let series =
            [(Role::Defender, "line attacker"), (Role::Attacker, "line dashed defender")].map(|(role, class)| Series {
                name: format!("{} dies", self.names[role]),
                class,
                points: self.points.iter().map(|(value, deaths)| (*value as f64, 100.0 * deaths[role])).collect(),
            });
        let title = format!("Both chances to die, by {}", self.label);
        Plot { title, x_title: self.label.clone(), y_unit: "%", series: series.into(), marker: Some(self.now as f64) }
    }

    /// One row for each run of values with the same odds, so that the breakpoints stand out.
    fn breakpoints(&self) -> Html {
        let runs = self.points.chunk_by(|one, next| one.1.map(chance) == next.1.map(chance));
        let line = |run: &[(i64, [f64; 2])]| {
            let (first, last, [dies, kills]) = (run[0].0, run[run.len() - 1].0, run[0].1);
            let span = if first == last { first.to_string() } else { format!("{first} to {last}") };
            let is_now = (first..=last).contains(&self.now);
            row(
                if is_now { "now" } else { "" },
                &(span + if is_now { " (now)" } else { "" }),
                vec![cell(&chance(kills)), cell(&chance(dies))],
            )
        };
        let headings = [self.label.clone(), format!("{} dies", self.names[1]), format!("{} dies", self.names[0])];
        table(
            "breakpoints",
            "Breakpoints",
            headings.iter().map(|heading| text("th", "", heading)).collect(),
            runs.map(line).collect(),
        )
    }
}

fn pin(page: &Page) -> Html {
    if page.is_locked("pin") {
        return Html::default();
    }
    let is_pinned = page.get("pin").is_some();
    let mut fight = page.request(&[]);
    fight.retain(&|key| key != "view" && !key.starts_with("enemy"));
    let mut parts = vec![button(
        if is_pinned { "Pin this one instead" } else { "Pin this result" },
        "",
        page.on_click_put("pin", &fight.to_link()),
    )];
    parts.extend(is_pinned.then(|| button("Unpin", "", page.on_click_put("pin", ""))));
    parts.push(note(if is_pinned {
        "The charts above show the pinned result as outlines."
    } else {
        "Then change anything, and the charts above overlay the two."
    }));
    group("div", "row", parts)
}

#[component]
pub fn WhatIf(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&["sweep"]), start);
    let choice = |owner: Owner, part: &str| {
        Choice::new(&owner.key(part), &format!("{}'s {}", title(owner.kind), stat_name(part)))
    };
    let choices: Vec<Choice> =
        SIDES.iter().flat_map(|&owner| SWEEPS.iter().map(move |part| choice(owner, part))).collect();
    let parts = vec![
        pin(page),
        group(
            "div",
            "setting",
            vec![select(page, "sweep", "Stat to sweep", &choices, page.get("sweep").unwrap_or(DEFAULT_SWEEP), None)],
        ),
        result(page, &status, &|sweep| group("div", "columns-2 sweep", vec![sweep.plot().view(), sweep.breakpoints()])),
    ];
    group("div", "stack", parts)
}
