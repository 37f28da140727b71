//! The card in the forms that can leave the page.

use super::{facts, rivals};
use crate::fighter::{Sheet, describe};
use crate::format::signed;
use crate::icons;
use crate::names::{rule_name, titled, unit_name, word};
use crate::share::{Picture, Report, texts};
use skirmish_combat::Ruleset;
use skirmish_combat::rules::Id;
use skirmish_notation::export::{Cell, Table};
use skirmish_text::{Named, Word};
use yew::Callback;

fn sentence(sheet: &Sheet, rules: &Ruleset) -> String {
    let profile = sheet.profile();
    let mut told =
        vec![format!("level {}", profile.level), word(Named::Alignment, profile.alignment.id(), rules).into()];
    told.extend(profile.traits.iter().map(|one| word(Named::Trait, &one.name, rules).to_owned()));
    told.extend(profile.abilities.iter().map(|rule| rule_name(Named::Ability, rule, rules).to_owned()));
    let figures: Vec<String> = facts::figures(profile).iter().map(|(name, value)| format!("{name} {value}")).collect();
    let advances = profile.kind.as_ref().map(|kind| {
        let [_, later] = facts::lineage(kind, rules);
        let names: Vec<&str> = later.iter().map(|kind| unit_name(kind, rules)).collect();
        let told =
            if names.is_empty() { facts::last_advancement(kind) } else { format!("Advances to {}", names.join(", ")) };
        format!(" {told}.")
    });
    let name = describe(&sheet.spec, sheet.owner, rules);
    format!("{name}: {}. {}.{}", told.join(", "), figures.join(", "), advances.unwrap_or_default())
}

fn rows(sheet: &Sheet, extremes: &[Vec<(Id, f64)>; 2], rules: &Ruleset) -> Vec<Vec<Cell>> {
    let (profile, named) =
        (sheet.profile(), |name: String, figure: String| vec![Cell::Text(name), Cell::Figure(figure)]);
    let mut rows = Vec::new();
    if !profile.weapons.is_empty() {
        rows.push(texts(["Weapon", "Blows", "Range", "Type", "Specials"]));
        rows.extend(profile.weapons.iter().map(|weapon| texts(facts::weapon(weapon, profile, rules))));
        rows.push(Vec::new());
    }
    rows.push(texts(["Terrain", "Defense", "Move cost"]));
    rows.extend(facts::footings(profile, rules).into_iter().map(|footing| {
        let cap = if footing.is_capped { " (cap)" } else { "" };
        let numbers = footing.numbers.map(|(defense, cost)| [format!("{defense}%{cap}"), cost.to_string()]);
        let [defense, cost] = numbers.unwrap_or(["–", "no entry"].map(str::to_owned)).map(Cell::Figure);
        vec![Cell::Text(footing.name), defense, cost]
    }));
    rows.extend([Vec::new(), texts(["Damage type", "Resistance"])]);
    let resistance =
        |kind: &Id| named(titled(Named::DamageType, kind, rules), format!("{}%", profile.resistance(kind)));
    rows.extend(rules.damage_types.iter().map(resistance));
    for (title, list) in ["Best against", "Worst against"].into_iter().zip(extremes) {
        rows.extend([Vec::new(), texts([title, "HP gained"])]);
        let rival = |(id, traded): &(Id, f64)| {
            Some(named(unit_name(rules.unit(id)?, rules).to_owned(), signed(*traded).replace('−', "-")))
        };
        rows.extend(list.iter().filter_map(rival));
    }
    rows
}

pub fn report(sheet: &Sheet, extremes: &[Vec<(Id, f64)>; 2], rules: &Ruleset) -> Report {
    let (sentence, profile) = (sentence(sheet, rules), sheet.profile());
    let caption = format!("{sentence} Opponents: {}", rivals::method(profile.level, rules));
    let table = Table { caption, rows: rows(sheet, extremes, rules) };
    let (drawn, name, emblem) =
        (table.clone(), sheet.name.plain.clone(), icons::Picture::emblem(profile.kind.as_deref()));
    Report {
        sentence,
        table: Callback::from(move |()| table.clone()),
        picture: Callback::from(move |()| Picture::Card { name: name.clone(), emblem, table: drawn.clone() }),
    }
}
