//! The fields that are always in view.

use super::edits::{hold_weapon, make_blank, pick_unit, weapon_key};
use super::picker::unit_picker;
use super::sheet::{Name, Sheet};
use super::{choose_weapon, more};
use crate::controls::{Choice, Icon, Number, button, checkbox, group, icon, in_place, note, select, text, text_field};
use crate::format::{self, slug, title};
use crate::page::Page;
use skirmish_engine::wesnoth::{Side, Special, Terrain, UnitType, Word};
use skirmish_notation::flat::{Owner, Params};
use std::rc::Rc;
use yew::prelude::*;

pub struct Form<'a> {
    pub page: &'a Page,
    pub owner: Owner,
    /// The numbers that it fights with, where there is a single fight.
    pub side: Option<&'a Side>,
    /// Leaves all but the unit, HP, weapon and terrain for "More".
    pub is_compact: bool,
}

/// Each terrain with what `describe` says of it.
pub fn terrain_choices(describe: &dyn Fn(&str) -> Option<u32>) -> Vec<Choice> {
    const MIXED: [&str; 3] = ["flat,forest", "hills,forest", "hills,village"];
    let choice = |id: &&str| {
        let (name, defense) = (title(&id.replace(',', " and ")), describe(id));
        Choice::new(&slug(id), &defense.map_or(name.clone(), |defense| format!("{name}: {defense}% defense")))
    };
    Terrain::IDS.iter().chain(&MIXED).map(choice).collect()
}

impl Form<'_> {
    pub(super) fn key(&self, part: &str) -> String {
        self.owner.key(part)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.page.get(&self.key("")).is_none()
    }

    pub(super) fn number(&self, part: &str, label: &str, low: i64, high: i64) -> Number {
        Number::new(&self.key(part), label, low..=high)
    }

    /// The weapon whose numbers the form shows.
    pub(super) fn weapon(&self, sheet: &Sheet) -> Option<usize> {
        let profile = &sheet.current;
        // A weapon that cannot answer keeps its fields, or a change that turns the attacker away could not be undone.
        let has_fallback = self.side.is_some() || self.is_blank() || profile.weapons.len() == 1;
        let index = self.side.and_then(|side| side.weapon).or(profile.chosen_weapon).or(has_fallback.then_some(0));
        index.filter(|&index| index < profile.weapons.len())
    }

    pub fn view(&self) -> Html {
        let (page, sheet) = (self.page, Sheet::read(self.page.params(), self.owner));
        if !page.shows("form") || page.locks_all_of(self.owner) {
            return self.summary(sheet.as_ref());
        }
        let mut parts = vec![self.identity(sheet.as_ref())];
        if let Some(sheet) = &sheet {
            let (id, is_compact) = (self.key("more"), self.is_compact);
            let has_choice = self.side.is_none() && sheet.current.weapons.len() > 1;
            let fields = vec![
                self.hp(sheet),
                in_place(if self.is_blank() || !is_compact { self.weapon_numbers(sheet) } else { Vec::new() }),
                if has_choice { self.weapon_choice(sheet) } else { Html::default() },
                if self.is_blank() { Html::default() } else { self.terrain(sheet) },
                self.variation(sheet).unwrap_or_default(),
            ];
            parts.push(group("div", if is_compact { "fields compact" } else { "fields" }, fields));
            parts.push(if is_compact || self.is_blank() { Html::default() } else { self.traits(sheet, false) });
            let backstabs = sheet.current.weapons.iter().any(|weapon| weapon.has(Special::Backstab))
                && self.owner != Owner::DEFENDER;
            parts.push(if backstabs {
                checkbox(page, &self.key("flanking"), "Backstab: an ally stands behind the target")
            } else {
                Html::default()
            });
            let is_open =
                page.local(&id).is_some() || page.errors().iter().any(|error| more::holds(self, &error.field));
            let set = page
                .params()
                .iter()
                .filter(|(key, _)| more::holds(self, key) && !(backstabs && key.ends_with("flanking")))
                .count();
            let toggle = html! {
                <button type="button" class="link more" aria-expanded={is_open.to_string()} onclick={page.on_click_toggle(&id)}>
                    { icon(Icon::Down) }{ if set == 0 { "More".to_owned() } else { format!("More ({set} set)") } }
                </button>
            };
            parts.push(group("div", "row spread", vec![toggle, self.kind_switch()]));
            parts.extend(is_open.then(|| more::view(self, sheet, backstabs)));
        }
        group("div", "form", parts)
    }

    fn summary(&self, sheet: Option<&Sheet>) -> Html {
        let facts = sheet.map(|sheet| {
            let get = |part| self.page.get(&self.key(part));
            let hp = get("hp").map_or_else(|| sheet.current.max_hp.to_string(), str::to_owned);
            let traits: String = sheet.traits.iter().map(|one| format!(" · {}", one.id())).collect();
            let ground = get("terrain")
                .map(|terrain| format!(" on {}", title(terrain).to_ascii_lowercase()))
                .unwrap_or_default();
            note(&format!("{hp} HP · {}% defense{ground}{traits}", sheet.current.defense))
        });
        group(
            "div",
            "form",
            vec![text("p", "name", &Name::of(self.page.params(), self.owner).plain), facts.unwrap_or_default()],
        )
    }

    fn identity(&self, sheet: Option<&Sheet>) -> Html {
        if self.is_blank() {
            return text_field(self.page, &self.key("name"), "Name", &Name::of(self.page.params(), self.owner).plain);
        }
        let facts = sheet.map(|sheet| {
            let always: String = sheet
                .base
                .kind
                .iter()
                .flat_map(|kind| &kind.mandatory_traits)
                .map(|one| format!(", {}", one.id()))
                .collect();
            format!(": level {}, {}{always}", sheet.current.level, sheet.current.alignment.id())
        });
        unit_picker(self.page, self.owner, &format!("Unit{}", facts.unwrap_or_default()))
    }

    fn kind_switch(&self) -> Html {
        let owner = self.owner;
        match UnitType::without_variations()
            .find(|kind| Some(kind.name) == self.page.get(&self.key("name")))
            .map_or_else(|| UnitType::find("Spearman"), Ok)
        {
            _ if self.page.is_locked(&self.key("")) => Html::default(),
            Ok(kind) if self.is_blank() => {
                button("Pick a game unit", "link", self.page.on_click(move |params| pick_unit(params, owner, kind)))
            }
            _ => {
                button("Make it a custom fighter", "link", self.page.on_click(move |params| make_blank(params, owner)))
            }
        }
    }

    fn hp(&self, sheet: &Sheet) -> Html {
        let max_hp = sheet.current.max_hp.into();
        match self.is_blank() && self.page.get(&self.key("max-hp")).is_none() {
            true => self.number("hp", "HP", 1, 9999),
            false => self.number("hp", &format!("HP of {max_hp}"), 1, max_hp).or(max_hp),
        }
        .view(self.page)
    }

    pub(super) fn weapon_numbers(&self, sheet: &Sheet) -> Vec<Html> {
        let (page, owner, is_unit) = (self.page, self.owner, !self.is_blank());
        let Some(index) = self.weapon(sheet) else { return Vec::new() };
        let listed = sheet.base.weapons.get(index);
        let number = |part: &str, label: &str, high, default: Option<u32>| {
            let shown = weapon_key(page.params(), owner, sheet, index, part);
            let is_single = sheet.current.weapons.len() == 1;
            let edited = if is_unit && !is_single { owner.key(part) } else { shown.clone() };
            let field = Number::new(&shown, label, 0..=high).or(default.unwrap_or(0).into()).overriding(is_unit);
            field.editing(edited).after(Rc::new(move |params| hold_weapon(params, owner, index))).view(page)
        };
        let mut to_hit = self.number("to-hit", "To hit %", 0, 100).step(10).overriding(is_unit);
        if let Some(side) = self.side.filter(|side| side.weapon.is_some() && page.get(&self.key("to-hit")).is_none()) {
            to_hit = to_hit.or(side.to_hit.into());
        }
        vec![
            number("damage", if is_unit { "Base damage" } else { "Damage" }, 9999, listed.map(|weapon| weapon.damage)),
            number("strikes", "Strikes", 99, listed.map(|weapon| weapon.strikes)),
            to_hit.view(page),
        ]
    }

    pub(super) fn weapon_choice(&self, sheet: &Sheet) -> Html {
        let mut choices = vec![Choice::new("", "The game's choice")];
        for (weapon, position) in sheet.current.weapons.iter().zip(1..) {
            let label = format!(
                "{} {}×{} {}",
                title(weapon.name),
                weapon.damage,
                weapon.strikes,
                format::specials(weapon).join(", ")
            );
            choices.push(Choice::new(&u32::to_string(&position), &label));
        }
        let (owner, current) =
            (self.owner, sheet.current.chosen_weapon.map(|index| (index + 1).to_string()).unwrap_or_default());
        let apply = move |params: &mut _, value: &str| {
            choose_weapon(params, owner, value.parse::<usize>().ok().map(|position| position - 1))
        };
        select(self.page, &self.key("weapon"), "Weapon", &choices, &current, Some(Rc::new(apply)))
    }

    pub(super) fn ground(&self) -> Vec<&'static str> {
        let listed = self
            .page
            .get(&self.key("terrain"))
            .and_then(|list| Terrain::parse_list(list).ok())
            .filter(|list| !list.is_empty());
        listed.unwrap_or(vec![Terrain::Flat]).iter().map(|terrain| terrain.id()).collect()
    }

    fn terrain(&self, sheet: &Sheet) -> Html {
        let mut choices = terrain_choices(&|ids| sheet.with("terrain", ids).map(|profile| profile.defense));
        let ground = self.ground();
        let (mut current, mut label) = (slug(&ground.join(",")), title(&ground.join(" and ")));
        if self.page.get(&self.key("defense")).is_some() {
            (current, label) = ("given".to_owned(), "As given".to_owned());
        }
        if choices.iter().all(|choice| choice.value != current) {
            choices.push(Choice::new(&current, &format!("{label}: {}% defense", sheet.current.defense)));
        }
        let owner = self.owner;
        let apply = move |params: &mut Params, value: &str| {
            params.remove(&owner.key("defense"));
            params.put(&owner.key("terrain"), value);
        };
        select(self.page, &self.key("terrain"), "Terrain", &choices, &current, Some(Rc::new(apply)))
    }

    fn variation(&self, sheet: &Sheet) -> Option<Html> {
        let kind = sheet.base.kind?;
        let mut choices = vec![Choice::new("", "Usual")];
        choices
            .extend(kind.variations().filter_map(|other| other.variation).map(|id| Choice::new(&slug(id), &title(id))));
        let current = slug(kind.variation.unwrap_or_default());
        (choices.len() > 1).then(|| select(self.page, &self.key("variation"), "Variation", &choices, &current, None))
    }
}
