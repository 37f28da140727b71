//! The trait chips, each with its effect on this unit.

use super::form::Form;
use super::sheet::Sheet;
use crate::controls::{Choice, chips};
use crate::format::signed;
use skirmish_engine::wesnoth::{Trait, Word};
use skirmish_notation::flat::Params;
use std::rc::Rc;
use yew::prelude::*;

impl Form<'_> {
    /// The traits that its type can draw and those that it has, or all of them.
    pub(super) fn traits(&self, sheet: &Sheet, all: bool) -> Html {
        let kind = sheet.base.kind;
        let is_offered = |one: &&Trait| match kind {
            Some(kind) if kind.mandatory_traits.contains(one) => false,
            _ => all || sheet.traits.contains(one) || kind.is_some_and(|kind| kind.optional_traits.contains(one)),
        };
        let choice = |&one: &Trait| Choice::new(one.id(), &format!("{}: {}", one.id(), trait_effect(sheet, one)));
        let choices: Vec<Choice> = Trait::ALL.iter().filter(is_offered).map(choice).collect();
        let (key, on) = (self.key("traits"), sheet.traits.iter().map(|one| one.id()).collect::<Vec<_>>());
        if choices.is_empty() && self.page.error(&key).is_none() {
            return Html::default();
        }
        let (label, edited) = (if all { "Any trait" } else { "Traits, in the order gained" }, key.clone());
        chips(
            self.page,
            &key,
            label,
            &choices,
            &on,
            &(Rc::new(move |params: &mut Params, list: &str| params.put(&edited, list)) as _),
        )
    }
}

/// What this trait adds to the unit, given the traits before it.
fn trait_effect(sheet: &Sheet, one: Trait) -> String {
    let earlier: String =
        sheet.traits.iter().take_while(|&&other| other != one).map(|other| format!("{},", other.id())).collect();
    let mut effects = Vec::new();
    if let (Some(before), Some(after)) =
        (sheet.with("traits", &format!("{earlier}none")), sheet.with("traits", &(earlier + one.id())))
    {
        for (unit, before, after) in
            [("HP", Some(before.max_hp), Some(after.max_hp)), ("XP", before.max_xp, after.max_xp)]
        {
            let change = f64::from(after.unwrap_or(0)) - f64::from(before.unwrap_or(0));
            effects.extend((change != 0.0).then(|| format!("{} {unit}", signed(change))));
        }
    }
    effects.extend(
        match one {
            Trait::Strong => Some("+1 melee"),
            Trait::Dextrous => Some("+1 ranged"),
            Trait::Weak | Trait::Aged => Some("−1 melee"),
            Trait::Fearless => Some("no time penalty"),
            Trait::Feral => Some("village 50%"),
            Trait::Undead | Trait::Mechanical | Trait::Elemental => Some("no poison or drain"),
            _ => None,
        }
        .map(str::to_owned),
    );
    effects.join(", ")
}
