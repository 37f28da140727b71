//! The turn in one sentence, and in the forms that can be shared.

use super::map::Badge;
use super::plan::odds;
use super::table::{Table, short_name};
use super::threats::Survey;
use crate::charts::{Grid, GridCell};
use crate::controls::Phrase;
use crate::format::signed;
use crate::share::{self, Picture, Report};
use skirmish_combat::Role;
use skirmish_notation::export;
use skirmish_session::{Hex, Token};
use yew::Callback;

/// The turn, its time and whose it is.
pub fn situation(table: &Table) -> String {
    let (overview, (time, light)) = (&table.overview, &table.overview.time);
    let light = if *light == 0 { String::new() } else { format!(" (lawful {}%)", signed(f64::from(*light))) };
    let time = if time.is_empty() { light } else { format!(", {time}{light}") };
    format!("Turn {}{time} · {} to move", overview.turn, table.side_name(overview.viewer))
}

fn rated<'a>(table: &'a Table, threats: &Survey) -> Vec<(&'a Token, Badge)> {
    let mut all: Vec<_> =
        threats.badges.iter().filter_map(|&(hex, badge)| Some((table.position.at(hex)?, badge))).collect();
    all.sort_by(|one, other| other.1.dies.total_cmp(&one.1.dies).then(other.0.level.cmp(&one.0.level)));
    all
}

pub fn best_kill(table: &Table, threats: &Survey) -> Option<Hex> {
    rated(table, threats).into_iter().find(|(token, _)| table.is_enemy(token)).map(|(token, _)| token.hex)
}

pub fn headline(table: &Table, threats: &Survey) -> Phrase {
    let all = rated(table, threats);
    let worst = |is_ours| all.iter().find(|(token, badge)| table.is_ours(token) == is_ours && badge.dies > 0.0);
    let is_sure = |is_ours| all.iter().all(|(token, badge)| table.is_ours(token) != is_ours || badge.is_exact);
    let name =
        |token: &Token| match table.position.tokens.iter().filter(|own| short_name(own) == short_name(token)).count() {
            1 => short_name(token).to_owned(),
            _ => format!("{} at {}", short_name(token), token.hex),
        };
    let figure = |badge: &Badge| format!(" ({}). ", odds(badge.dies, badge.is_exact));
    if !table.position.tokens.iter().any(|token| table.is_enemy(token)) {
        return Phrase::of("No enemy is in sight.");
    }
    let phrase = match worst(false) {
        Some((token, badge)) => Phrase::of("Your best kill is ").name(Role::Defender, &name(token)).text(figure(badge)),
        None if !threats.is_done => return Phrase::of("Looking for kills and dangers…"),
        None => Phrase::of(if is_sure(false) { "You can kill nobody this turn. " } else { "No kill was found. " }),
    };
    match worst(true) {
        Some((token, badge)) => phrase.text("Most at risk is ").name(Role::Attacker, &name(token)).text(figure(badge)),
        None if !threats.is_done => phrase,
        None => {
            phrase.text(if is_sure(true) { "No enemy in sight can kill any of yours." } else { "No danger was found." })
        }
    }
}

pub fn report(table: &Table, threats: &Survey) -> Report {
    let verdict = if threats.badges.is_empty() { String::new() } else { format!(" {}", headline(table, threats)) };
    let sentence = format!("{}.{}", situation(table), verdict.trim_end());
    let rows: Vec<_> = rated(table, threats)
        .into_iter()
        .map(|(token, badge)| (format!("{} at {}", short_name(token), token.hex), table.is_ours(token), badge))
        .collect();
    let (caption, listed) = (sentence.clone(), rows.clone());
    let table = Callback::from(move |()| {
        let row = |(name, is_ours, badge): &(String, bool, Badge)| {
            let words = share::texts([
                &name[..],
                if *is_ours { "next turn" } else { "this turn" },
                if badge.is_exact { "exact" } else { "at least" },
            ]);
            [words, vec![share::figure(100.0 * badge.dies)]].concat()
        };
        let head = share::texts(["Unit", "When", "Search", "Can be killed %"]);
        export::Table { caption: caption.clone(), rows: [head].into_iter().chain(listed.iter().map(row)).collect() }
    });
    let picture = Callback::from(move |()| {
        let cell = |(_, is_ours, badge): &(String, bool, Badge)| {
            let shade = (4.0 * badge.dies).ceil() as i32 * if *is_ours { -1 } else { 1 };
            GridCell { text: badge.text(), shade, ..GridCell::default() }
        };
        Picture::Grid(Grid {
            title: "The chance that each unit can be killed".to_owned(),
            columns: vec!["Can be killed".to_owned()],
            rows: rows.iter().map(|(name, ..)| name.clone()).collect(),
            cells: rows.iter().map(cell).collect(),
            ..Grid::default()
        })
    });
    Report { sentence, table, picture }
}
