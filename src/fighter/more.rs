//! The rarer fields, one click away.

use super::edits::{choose_weapon, ids, set_weapon_number, weapon_key};
use super::form::Form;
use super::sheet::Sheet;
use crate::controls::{Apply, Choice, Icon, button, checkbox, chips, group, icon_button, select, text, text_field};
use crate::format::{self, slug, title};
use skirmish_engine::wesnoth::{Ability, Alignment, DamageType, Range, Special, Terrain, Word};
use skirmish_notation::flat::{Owner, Params};
use std::rc::Rc;
use yew::prelude::*;

/// Whether the field for this key is in here.
pub fn holds(form: &Form, key: &str) -> bool {
    let Some((_, part)) = Owner::of(key).filter(|(owner, _)| *owner == form.owner) else { return false };
    match part {
        "" | "hp" | "terrain" | "variation" | "weapon" => false,
        "name" => !form.is_blank(),
        "traits" => form.is_blank() || form.is_compact,
        _ if ["damage", "strikes", "to-hit"].iter().any(|number| part.ends_with(number)) => {
            form.is_compact && !form.is_blank()
        }
        _ => true,
    }
}

fn titled(ids: &[&str]) -> Vec<Choice> {
    ids.iter().map(|id| Choice::new(&slug(id), &title(id))).collect()
}

/// Marks a control whose key overrides the unit's own value, and offers to undo that.
fn marked(form: &Form, key: &str, label: &str, control: Html) -> Html {
    let page = form.page;
    let is_changed = !form.is_blank() && page.get(key).is_some();
    let undo = (is_changed && !page.is_locked(key))
        .then(|| icon_button(Icon::Undo, &format!("Undo {label}"), Some(page.on_click_put(key, ""))));
    group("div", if is_changed { "marked changed" } else { "marked" }, vec![control, undo.unwrap_or_default()])
}

/// An empty list must be spelt out, since an empty value means the unit's own.
fn list_or_none(list: &str) -> &str {
    if list.is_empty() { "none" } else { list }
}

pub fn view(form: &Form, sheet: &Sheet, shows_flanking: bool) -> Html {
    let section = |heading: &str, fields: Vec<Html>| {
        group("div", "", vec![text("p", "heading", heading), group("div", "fields", fields)])
    };
    let resistance = |&kind: &DamageType| {
        let field = form.number(&format!("resistance-{}", kind.id()), &title(kind.id()), -900, 100);
        field.step(10).or(sheet.base.resistance(kind).into()).overriding(!form.is_blank()).view(form.page)
    };
    let sections = vec![
        section("Situation", situation(form, sheet, shows_flanking)),
        section("Unit", unit(form, sheet)),
        section("Weapon", weapon(form, sheet)),
        section("Resistance %", DamageType::ALL.iter().map(resistance).collect()),
    ];
    group("div", "more-fields", sections)
}

fn situation(form: &Form, sheet: &Sheet, shows_flanking: bool) -> Vec<Html> {
    let page = form.page;
    let switches = [
        ("slowed", "Slowed"),
        ("poisoned", "Poisoned"),
        ("illuminated", "Illuminated by a third unit"),
        ("diverted", "Diversion (−20% to hit)"),
        ("flanking", "Ally behind the target"),
    ];
    let switches =
        switches[..5 - usize::from(shows_flanking)].iter().map(|(part, label)| checkbox(page, &form.key(part), label));
    let key = form.key("terrain");
    let mix: Apply = Rc::new(move |params, list| params.put(&key, list));
    let ground: Vec<String> = form.ground().into_iter().map(slug).collect();
    let ground: Vec<&str> = ground.iter().map(String::as_str).collect();
    vec![
        form.number("xp", "XP", 0, sheet.current.max_xp.unwrap_or(9999).into()).or(0).view(page),
        form.number("leader-level", "Leader's level", 0, 99).or(0).view(page),
        form.number("defense", "Defense %", 0, 100)
            .step(10)
            .or(sheet.base.defense.into())
            .overriding(!form.is_blank())
            .view(page),
        group("div", "row full", switches.collect()),
        if form.is_blank() {
            Html::default()
        } else {
            chips(page, &form.key("terrain"), "Mixed ground", &titled(Terrain::IDS), &ground, &mix)
        },
    ]
}

fn unit(form: &Form, sheet: &Sheet) -> Vec<Html> {
    let (page, base, is_unit) = (form.page, &sheet.base, !form.is_blank());
    let (mut max_hp, mut max_xp) =
        (form.number("max-hp", "Max HP", 1, 9999), form.number("max-xp", "XP to advance", 1, 9999));
    if let Some(xp) = base.max_xp {
        (max_hp, max_xp) = (max_hp.or(base.max_hp.into()).overriding(true), max_xp.or(xp.into()).overriding(true));
    } else if let Some(hp) = page.get(&form.key("hp")).and_then(|hp| hp.parse().ok()) {
        max_hp = max_hp.or(hp);
    }
    let (alignment, abilities) = (form.key("alignment"), form.key("abilities"));
    let alignments = select(page, &alignment, "Alignment", &titled(Alignment::IDS), sheet.current.alignment.id(), None);
    let mut fields = vec![
        max_hp.view(page),
        max_xp.view(page),
        form.number("level", "Level", 0, 99)
            .or(base.kind.map_or(1, |kind| kind.level).into())
            .overriding(is_unit)
            .view(page),
        marked(form, &alignment, "alignment", alignments),
    ];
    if let Some(kind) = base.kind {
        fields.push(text_field(page, &form.key("name"), "Name", kind.name));
        let (key, choices) =
            (form.key("advance-to"), kind.advances_to.iter().map(|id| Choice::new(id, id)).collect::<Vec<_>>());
        fields.extend(
            (choices.len() > 1).then(|| {
                select(page, &key, "Advances to", &choices, page.get(&key).unwrap_or(kind.advances_to[0]), None)
            }),
        );
    }
    let key = abilities.clone();
    let apply: Apply = Rc::new(move |params, list| params.put(&key, list_or_none(list)));
    let choices: Vec<Choice> = Ability::IDS.iter().map(|id| Choice::new(id, &id.replace('_', "-"))).collect();
    let own = chips(page, &abilities, "Abilities", &choices, &ids::<Ability>(&|one| sheet.current.has(one)), &apply);
    fields.extend([marked(form, &abilities, "abilities", own), form.traits(sheet, true)]);
    fields
}

fn weapon(form: &Form, sheet: &Sheet) -> Vec<Html> {
    let (page, owner, count) = (form.page, form.owner, sheet.current.weapons.len());
    let mut fields: Vec<Html> =
        (form.side.is_some() && count > 1).then(|| form.weapon_choice(sheet)).into_iter().collect();
    let Some(index) = form.weapon(sheet) else {
        fields.push(text("p", "note full", "Choose a weapon to change its numbers."));
        return fields;
    };
    if form.is_compact && !form.is_blank() {
        fields.extend(form.weapon_numbers(sheet));
    }
    let weapon = sheet.current.weapons[index];
    let key = |part| weapon_key(page.params(), owner, sheet, index, part);
    let apply = |part: &'static str| -> Apply {
        Rc::new(move |params, value| {
            set_weapon_number(params, owner, index, part, if part == "specials" { list_or_none(value) } else { value })
        })
    };
    let mut ranges = titled(Range::IDS);
    ranges.extend((form.is_blank() && count == 1).then(|| Choice::new("", "Melee; answers any")));
    let specials: Vec<Choice> = Special::ALL.iter().map(|&one| Choice::new(one.id(), format::special(one))).collect();
    let list = |part, label: &str, choices: &[Choice], current| {
        marked(form, &key(part), label, select(page, &key(part), label, choices, current, Some(apply(part))))
    };
    let own = chips(
        page,
        &key("specials"),
        "Specials",
        &specials,
        &ids::<Special>(&|one| weapon.has(one)),
        &apply("specials"),
    );
    fields.extend([
        list("range", "Range", &ranges, weapon.range.map_or("", Word::id)),
        list("damage-type", "Damage type", &titled(DamageType::IDS), weapon.damage_type.id()),
        marked(form, &key("specials"), "specials", own),
    ]);
    if form.is_blank() {
        let add = move |params: &mut Params| {
            params.set(&owner.key(&format!("weapon{}-damage", count + 1)), "5");
            params.set(&owner.key(&format!("weapon{}-strikes", count + 1)), "2");
            choose_weapon(params, owner, Some(count));
        };
        let remove = move |params: &mut Params| {
            params.retain(&|key| !key.starts_with(&owner.key(&format!("weapon{count}-"))));
            params.remove(&owner.key("weapon"));
        };
        let mut buttons = Vec::new();
        buttons.extend((count < 3).then(|| button("Add a weapon", "small", page.on_click(add))));
        buttons.extend((count > 1).then(|| button("Remove the last weapon", "small", page.on_click(remove))));
        fields.push(group("div", "row full", buttons));
    }
    fields
}
