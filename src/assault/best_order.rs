use super::{attacker_names, read};
use crate::controls::{button, card, checkbox, figures, group, note, result, text};
use crate::fighter::{Sheet, choose_weapon};
use crate::format::{chance, signed};
use crate::job::use_job;
use crate::page::Page;
use skirmish_engine::wesnoth::{MAX_PLAN, Move, Plan, plan};
use skirmish_engine::{Error, Job};
use skirmish_notation::flat::{Checked, Owner, Params};
use yew::prelude::*;

/// A smaller gain is rounding.
const NO_GAIN: f64 = 1e-9;

struct Advice {
    plan: Plan,
    /// For each attacker, what to call an attack with each of its weapons.
    attacks: Vec<Vec<String>>,
}

fn start(params: &Params) -> Checked<Job<Advice>> {
    let mut params = params.clone();
    let owners: Vec<Owner> =
        (1..=params.count(Owner::ATTACKER)).map(|number| Owner::ATTACKER.numbered(number)).collect();
    if owners.len() > MAX_PLAN {
        let problem = format!("Best order takes up to {MAX_PLAN} attackers, as many as can stand around one hex.");
        return Err(vec![Error::new("attackers", &problem)]);
    }
    if !params.is_on("keep-weapons") {
        owners.iter().for_each(|&owner| choose_weapon(&mut params, owner, None));
    }
    let ((attackers, defender), setting) = read(&params)?;
    let job = plan(&attackers, &defender, &setting);
    let describe = |(name, &owner): (crate::fighter::Name, &Owner)| {
        let weapons = Sheet::read(&params, owner).map(|sheet| sheet.current.weapons).unwrap_or_default();
        weapons.iter().map(|weapon| format!("{} (no. {}), {}", name.plain, owner.number, weapon.name)).collect()
    };
    let attacks = attacker_names(&params).into_iter().zip(&owners).map(describe).collect();
    Ok(Job::new(|pace| async move { Ok(Advice { plan: pace.run(job).await?, attacks }) }))
}

fn follow(params: &mut Params, steps: &[Move]) {
    for step in steps {
        choose_weapon(params, Owner::ATTACKER.numbered(step.attacker + 1), Some(step.weapon));
    }
    params.arrange(Owner::ATTACKER, &steps.iter().map(|step| step.attacker + 1).collect::<Vec<_>>());
}

impl Advice {
    fn view(&self, page: &Page, own_kill: Option<f64>, is_current: bool) -> Html {
        let plan = &self.plan;
        let name = |step: &Move| &self.attacks[step.attacker][step.weapon];
        let gain = own_kill.map(|own| plan.kill - own);
        let verdict = match gain {
            Some(gain) if gain > NO_GAIN => {
                format!("This order gains {} points on yours.", signed(100.0 * gain).trim_start_matches('+'))
            }
            Some(gain) if gain < -NO_GAIN => {
                "Yours does better, since the game picks each weapon after seeing the last fight.".to_owned()
            }
            Some(_) => "No fixed order kills more often than yours. Among equals, this one risks the least.".to_owned(),
            None => String::new(),
        };
        let steps = plan.steps.clone();
        let can_follow = is_current && !page.has_locks();
        let order = vec![
            group("ol", "order", plan.steps.iter().map(|step| text("li", "", name(step))).collect()),
            if can_follow {
                button("Use this order", "primary", page.on_click(move |params| follow(params, &steps)))
            } else {
                Html::default()
            },
        ];
        let mut shown: Vec<_> = own_kill.map(|own| ("Your order", chance(own))).into_iter().collect();
        shown.extend([("Best fixed order", chance(plan.kill)), ("Choosing as you go", chance(plan.adaptive_kill))]);
        let adapting = format!(
            "To choose each attack after seeing the last, open with {}; then enter the result and ask again.",
            name(&plan.opening)
        );
        group(
            "div",
            "columns-2",
            vec![
                group("div", "stack", vec![figures(&shown), note(&verdict), note(&adapting)]),
                group("div", "stack", order),
            ],
        )
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
    pub own_kill: Option<f64>,
}

#[component]
pub fn BestOrder(Props { page, own_kill }: &Props) -> Html {
    let mut status = use_job(page.request(&[]), start);
    if status.errors.iter().any(|error| error.field == "attackers") {
        status.value = None;
    }
    let has_choices = page.params().iter().any(|(key, _)| key.starts_with("attacker") && key.ends_with("-weapon"));
    let keep = if has_choices && page.shows("form") {
        checkbox(page, "keep-weapons", "Keep the weapons I chose")
    } else {
        Html::default()
    };
    let head = group("div", "row spread", vec![text("h2", "heading", "Best order"), keep]);
    card(
        "stack best-order",
        "Best order",
        vec![head, result(page, &status, &|advice| advice.view(page, *own_kill, !status.is_stale()))],
    )
}
