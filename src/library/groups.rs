//! The library's units as a picker offers them.

use super::addons::{self, Listed};
use super::mine;
use crate::env::LibraryUnits;
use crate::library::matches;
use crate::library::{Offer, Source};
use crate::words::names::group_name;
use crate::work::Later;
use skirmish_combat::rules::{Faction, Id, Layer, ListedWeapon, UnitType};
use skirmish_combat::{Fighter, Ruleset, Setting};
use skirmish_notation::kept::Kept;
use skirmish_text::{Locale, t};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub struct UnitGroup {
    pub label: String,
    pub offers: Vec<Offer>,
    /// For a faction or an era: its name, and all its recruits.
    pub list: Option<(String, Rc<LibraryUnits>)>,
}

fn library_units(addon: &Listed, ids: Vec<Id>, faction: Option<&Faction>) -> Rc<LibraryUnits> {
    let faction = faction.map(|own| Faction { factions: Vec::new(), ..own.clone() });
    Rc::new(LibraryUnits { rules: addon.rules.clone(), ids, spec: None, faction })
}

fn addon_offer(addon: &Listed, kind: &Arc<UnitType>) -> Offer {
    let source = Source::Library(library_units(addon, vec![kind.id.clone()], None));
    Offer { kind: kind.clone(), origin: Some(addon.name.clone().into()), source }
}

/// It is shown as a type with its own name and numbers.
pub fn own_offer(kept: &Kept, lang: Locale) -> Option<Offer> {
    let unit = Fighter::new(&kept.spec, &kept.rules, &Setting::default()).ok()?;
    let profile = unit.profile();
    let weapons = profile.weapons.iter().map(|weapon| ListedWeapon {
        id: weapon.name().clone(),
        damage_type: weapon.damage_type.clone(),
        damage: weapon.damage,
        strikes: weapon.strikes,
        ..ListedWeapon::default()
    });
    let own = profile.kind.as_deref().cloned().unwrap_or_default();
    let kind = UnitType {
        id: kept.name[..].into(),
        race: own.race,
        // These three find its sprite.
        base: profile.game_type().cloned(),
        source: own.source,
        variation: own.variation,
        level: profile.level,
        weapons: weapons.collect(),
        ..UnitType::default()
    };
    let ids = kept.spec.unit.iter().chain(&kept.spec.movetype).cloned().collect();
    let library_units =
        LibraryUnits { rules: kept.rules.clone(), ids, spec: Some(Rc::new(kept.spec.clone())), faction: None };
    let source = Source::Library(Rc::new(library_units));
    Some(Offer { kind: kind.into(), origin: Some(t!(lang, "My units").into()), source })
}

fn own_offers(lang: Locale) -> Vec<Offer> {
    mine::all().unwrap_or_default().iter().filter_map(|kept| own_offer(kept, lang)).collect()
}

pub async fn find(query: &str, spoken: &Ruleset) -> Vec<Offer> {
    let own = own_offers(spoken.lang());
    let index = Ruleset::of(Layer { units: own.iter().map(|offer| offer.kind.clone()).collect(), ..Layer::default() });
    let offer_of = |kind: &Arc<UnitType>| own.iter().find(|offer| Arc::ptr_eq(&offer.kind, kind)).cloned();
    let mut found: Vec<Offer> = matches(query, &[], &index).iter().filter_map(offer_of).collect();
    for addon in addons::all().await.iter() {
        found.extend(
            matches(query, &[], &addon.own.with_languages(spoken.languages().to_vec()))
                .iter()
                .map(|kind| addon_offer(addon, kind)),
        );
    }
    found
}

pub fn all_groups(lang: Locale) -> Later<Vec<UnitGroup>> {
    Box::pin(async move {
        let mut unit_groups =
            vec![UnitGroup { label: t!(lang, "My units").to_owned(), offers: own_offers(lang), list: None }];
        for addon in addons::all().await.iter() {
            let (name, layer) = (&addon.name, &addon.listing.layer);
            let offers =
                |ids: &[Id]| ids.iter().filter_map(|id| Some(addon_offer(addon, addon.rules.unit(id)?))).collect();
            for faction in layer.eras.iter().chain(&layer.factions) {
                let list = Some((faction.name.clone(), library_units(addon, faction.recruits.clone(), Some(faction))));
                unit_groups.push(UnitGroup {
                    label: lang.labelled(name, &group_name(&faction.name, lang)),
                    offers: offers(&faction.recruits),
                    list,
                });
            }
            let all: Vec<Id> = addon.own.listed_types().map(|kind| kind.id.clone()).collect();
            unit_groups.push(UnitGroup {
                label: t!(lang, "{name}: all units", name),
                offers: offers(&all),
                list: None,
            });
        }
        unit_groups.retain(|group| !group.offers.is_empty());
        unit_groups
    })
}
