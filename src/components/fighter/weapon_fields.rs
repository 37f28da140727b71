//! The fields for a weapon's damage and strikes.

use super::field::StatField;
use crate::edits::FighterAction;
use crate::edits::Sheet;
use crate::env::use_env;
use crate::words::names::titled;
use skirmish_combat::spec::{Stat, WeaponStat};
use skirmish_text::{Named, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub sheet: Rc<Sheet>,
    pub weapon: usize,
    pub send: Callback<FighterAction>,
}

/// A weapon's commonest numbers.
#[component]
pub fn WeaponNumbers(Props { sheet, weapon, send }: &Props) -> Html {
    let (env, weapons) = (use_env(), &sheet.profile().weapons);
    let lang = env.lang;
    let name =
        weapons.get(*weapon).filter(|_| weapons.len() > 1).map(|weapon| titled(Named::Weapon, weapon.name(), lang));
    let damage = name.map_or(t!(lang, "Base damage").to_owned(), |name| t!(lang, "{weapon} damage", weapon = name));
    let stat = |stat| Stat::Weapon(Some(*weapon), stat);
    html! {
        <>
            <StatField {sheet} stat={stat(WeaponStat::Damage)} label={damage} {send} />
            <StatField {sheet} stat={stat(WeaponStat::Strikes)} label={t!(lang, "Strikes")} {send} />
        </>
    }
}
