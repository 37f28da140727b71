//! Several attackers against one defender.

mod best_order;

use crate::charts::{bar, hp_chart};
use crate::controls::{Answer, card, figures, group, text};
use crate::fighter::{Form, Name, Sheet, fighter_list};
use crate::format::{chance, count};
use crate::job::use_job;
use crate::page::PageProps;
use crate::presets::presets;
use crate::setting::{any_traits, assumptions, setting_card};
use crate::share::{self, Report};
use skirmish_engine::Job;
use skirmish_engine::wesnoth::{Assault, Attack, Fighter, Setting, assault};
use skirmish_notation::export::Cell;
use skirmish_notation::flat::{Checked, Owner, Params, Reader};
use yew::prelude::*;

struct Analysis {
    assault: Assault,
    attackers: Vec<Name>,
    defender: Name,
    assumptions: String,
}

fn read(params: &Params) -> Checked<((Vec<Fighter>, Fighter), Setting)> {
    let mut reader = Reader::new(params);
    let request = (reader.fighters(Owner::ATTACKER), reader.fighter(Owner::DEFENDER));
    reader.finish(request)
}

fn attacker_names(params: &Params) -> Vec<Name> {
    (1..=params.count(Owner::ATTACKER)).map(|number| Name::of(params, Owner::ATTACKER.numbered(number))).collect()
}

impl Analysis {
    fn start(params: &Params) -> Checked<Job<Self>> {
        let ((attackers, defender), setting) = read(params)?;
        let job = assault(&attackers, &defender, &setting);
        let (attackers, defender) = (attacker_names(params), Name::of(params, Owner::DEFENDER));
        let traits = any_traits(params);
        let assumptions = format!("{traits} · {}", assumptions(&setting));
        Ok(Job::new(|pace| async move { Ok(Self { assault: pace.run(job).await?, attackers, defender, assumptions }) }))
    }

    fn sentence(&self) -> String {
        let dies = crate::format::how_often("dies", self.assault.defender.dies);
        format!("{} {dies} to {}.", self.defender.subject, count(self.attackers.len() as u64, "attack"))
    }

    fn answer(&self) -> Answer {
        let attacks = &self.assault.attacks;
        let stretch = |(index, attack): (usize, &Attack)| {
            (["attacker", "attacker pale"][index % 2], attack.kill_so_far - attack.killing_blow, attack.killing_blow)
        };
        let steps: Vec<String> = attacks.iter().map(|attack| chance(attack.kill_so_far)).collect();
        let picture = vec![
            bar(&attacks.iter().enumerate().map(stretch).collect::<Vec<_>>()),
            text("p", "attacker", &format!("After each attack: {}", steps.join(" → "))),
        ];
        Answer {
            sentence: self.sentence(),
            picture: group("div", "meter", picture),
            notes: vec![self.assumptions.clone()],
        }
    }

    fn report(&self) -> Report {
        let names: Vec<&str> = self.attackers.iter().map(|name| &name.plain[..]).collect();
        let attackers: Vec<&str> = self.attackers.iter().map(|name| &name.described[..]).collect();
        let (attackers, defender) = (attackers.join(", "), &self.defender.described);
        let sentence = format!("{attackers} against {defender}: {} ({})", self.sentence(), self.assumptions);
        let mut report = Report::of_fates(sentence, &[(&self.defender.plain, &self.assault.defender)]);
        report.table.rows =
            vec![share::headings(&["Attacker", "Kill so far %", "Killing blow %", "Dies %", "Mean HP"])];
        for (name, attack) in names.iter().zip(&self.assault.attacks) {
            let figures = [
                100.0 * attack.kill_so_far,
                100.0 * attack.killing_blow,
                100.0 * attack.fate.dies,
                attack.fate.mean_hp,
            ];
            report
                .table
                .rows
                .push([Cell::Text((*name).to_owned())].into_iter().chain(figures.map(share::figure)).collect());
        }
        report
    }
}

fn attack_figures(attack: &Attack, sheet: Option<Sheet>) -> Html {
    let mut shown = vec![
        ("Kill so far", chance(attack.kill_so_far)),
        ("Killing blow", chance(attack.killing_blow)),
        ("Own risk", chance(attack.fate.dies)),
        ("Mean HP", crate::format::number(attack.fate.mean_hp)),
    ];
    shown.extend((attack.fate.advances > 0.0).then(|| ("Advances", chance(attack.fate.advances))));
    let weapons = sheet.iter().flat_map(|sheet| &sheet.current.weapons).zip(&attack.uses_weapon);
    let used: Vec<&str> = weapons.filter(|(_, is_used)| **is_used).map(|(weapon, _)| weapon.name).collect();
    let uses =
        if used.is_empty() { "Never has to attack".to_owned() } else { format!("Uses its {}", used.join(" or ")) };
    group("div", "outcome", vec![text("p", "blows", &uses), figures(&shown)])
}

#[component]
pub fn AssaultView(PageProps { page }: &PageProps) -> Html {
    let status = use_job(page.request(&[]), Analysis::start);
    let page = &page.with_errors(&status.errors);
    let analysis = status.value.as_deref();
    let attack = |index: usize| {
        analysis
            .and_then(|analysis| analysis.assault.attacks.get(index))
            .map(|attack| attack_figures(attack, Sheet::read(page.params(), Owner::ATTACKER.numbered(index + 1))))
            .unwrap_or_default()
    };
    let chart =
        analysis.map(|analysis| hp_chart(page, "defender", &analysis.defender.plain, &analysis.assault.defender, None));
    let defender = vec![
        group("div", "row spread", vec![text("h2", "role", "Defender")]),
        Form { page, owner: Owner::DEFENDER, side: None, is_compact: false }.view(),
        group("div", "outcome", chart.into_iter().collect()),
    ];
    let own_kill = status.current().map(|analysis| analysis.assault.defender.dies);
    let parts = vec![
        share::panel(page, &|| status.current().map(Analysis::report)),
        presets(page),
        Answer::view(page, analysis.map(Analysis::answer), status.progress),
        page.part("plan", &|| html! { <best_order::BestOrder page={page.clone()} {own_kill} /> }),
        group(
            "div",
            "columns-2",
            vec![fighter_list(page, Owner::ATTACKER, 1, &attack), card("fighter defender", "Defender", defender)],
        ),
        setting_card(page, Html::default(), &[]),
    ];
    group("div", if status.is_stale() { "stack behind" } else { "stack" }, parts)
}
