//! The card in the forms that can leave the page.

use super::{facts, rivals};
use crate::components::share::{Picture, Report, texts};
use crate::components::sprite::UnitArt;
use crate::edits::Sheet;
use crate::words::describe::describe;
use crate::words::names::{basic_facts, titled, unit_name};
use skirmish_combat::Ruleset;
use skirmish_combat::rules::Id;
use skirmish_notation::export::{Cell, Table};
use skirmish_text::{Locale, Named, t};
use yew::Callback;

fn sentence(sheet: &Sheet, rules: &Ruleset) -> String {
    let lang = rules.lang();
    let profile = sheet.profile();
    let told = basic_facts(profile, profile.traits().map(|one| &one.name), lang);
    let figures: Vec<String> =
        facts::figures(profile, lang).iter().map(|(name, value)| format!("{name} {value}")).collect();
    let advances = profile.kind.as_ref().map(|kind| {
        let [_, later] = facts::lineage(kind, rules);
        let names: Vec<&str> = later.iter().map(|kind| unit_name(kind, lang)).collect();
        if names.is_empty() {
            facts::last_advancement(kind, rules)
        } else {
            t!(lang, "Advances to {units}", units = lang.list(names))
        }
    });
    let name = describe(&sheet.spec, sheet.owner, rules);
    let parts = [lang.labelled(&name, &lang.list(told)), lang.list(figures)].into_iter().chain(advances);
    lang.sentences(parts.map(|sentence| t!(lang, "{sentence}.", sentence)))
}

/// Gives the card as rows. The figures are spelt for spreadsheets, whatever the language.
fn rows(sheet: &Sheet, extremes: &[Vec<(Id, f64)>; 2], rules: &Ruleset) -> Vec<Vec<Cell>> {
    let lang = rules.lang();
    let (profile, named) =
        (sheet.profile(), |name: String, figure: String| vec![Cell::Text(name), Cell::Figure(figure)]);
    let mut rows = Vec::new();
    if !profile.weapons.is_empty() {
        rows.push(texts([
            t!(lang, "Weapon"),
            t!(lang, "Blows"),
            t!(lang, "Range"),
            t!(lang, "Type"),
            t!(lang, "Specials"),
        ]));
        rows.extend(profile.weapons.iter().map(|weapon| texts(facts::weapon(weapon, lang))));
        rows.push(Vec::new());
    }
    rows.push(texts([t!(lang, "Terrain"), t!(lang, "Defense"), t!(lang, "Move cost")]));
    rows.extend(facts::terrain_rows(profile, rules).into_iter().map(|footing| {
        let capped = |defense| if footing.is_capped { t!(lang, "{defense} (cap)", defense) } else { defense };
        let numbers = footing.numbers.map(|(defense, cost)| [capped(format!("{defense}%")), cost.to_string()]);
        let [defense, cost] = numbers.unwrap_or(["–", t!(lang, "no entry")].map(str::to_owned)).map(Cell::Figure);
        vec![Cell::Text(footing.name), defense, cost]
    }));
    rows.extend([Vec::new(), texts([t!(lang, "Damage type"), t!(lang, "Resistance")])]);
    let resistance = |kind: &Id| named(titled(Named::DamageType, kind, lang), format!("{}%", profile.resistance(kind)));
    rows.extend(rules.damage_types.iter().map(resistance));
    for (title, list) in [t!(lang, "Best against"), t!(lang, "Worst against")].into_iter().zip(extremes) {
        rows.extend([Vec::new(), texts([title, t!(lang, "HP gained")])]);
        let rival = |(id, traded): &(Id, f64)| {
            Some(named(unit_name(rules.unit(id)?, lang).to_owned(), Locale::ENGLISH.signed(*traded).replace('−', "-")))
        };
        rows.extend(list.iter().filter_map(rival));
    }
    rows
}

pub fn report(sheet: &Sheet, extremes: &[Vec<(Id, f64)>; 2], rules: &Ruleset) -> Report {
    let (lang, sentence, profile) = (rules.lang(), sentence(sheet, rules), sheet.profile());
    let opponents = t!(lang, "Opponents: {method}", method = rivals::method(sheet, rules));
    let caption =
        lang.sentences([sentence.clone()].into_iter().chain(facts::on_grass(profile, rules)).chain([opponents]));
    let table = Table { caption, rows: rows(sheet, extremes, rules) };
    let (drawn, name, unit) = (table.clone(), sheet.name.plain.clone(), UnitArt::from(profile));
    Report {
        sentence,
        table: Callback::from(move |()| table.clone()),
        picture: Callback::from(move |()| Picture::Card {
            name: name.clone(),
            unit: unit.clone(),
            table: drawn.clone(),
        }),
    }
}
