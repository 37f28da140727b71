//! Finds the units of campaigns that are not loaded, in an index that `build.rs` packs.

use crate::env::use_env;
use crate::fighter::matches;
use crate::names::both_names;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Campaign, Layer, UnitType};
use skirmish_text::fold;
use std::sync::{Arc, LazyLock};
use yew::prelude::*;

const MOST_MATCHES: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Elsewhere {
    pub campaign: &'static Campaign,
    /// With only what a picker shows.
    pub kind: Arc<UnitType>,
}

/// [`Campaign::all`], without its JSON reader.
pub fn campaigns() -> &'static [Campaign] {
    static ALL: LazyLock<Vec<Campaign>> = LazyLock::new(|| {
        postcard::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/campaigns.postcard"))).unwrap_or_default()
    });
    &ALL
}

fn find(query: String, spoken: Ruleset) -> Vec<Elsewhere> {
    static INDEX: LazyLock<Vec<Ruleset>> = LazyLock::new(|| {
        let packed = include_bytes!(concat!(env!("OUT_DIR"), "/index.postcard"));
        postcard::from_bytes::<Vec<Layer>>(packed).unwrap_or_default().into_iter().map(Ruleset::of).collect()
    });
    let of_campaign = |(campaign, rules): (_, &Ruleset)| {
        matches(&query, &[], &rules.speaking(spoken.languages().to_vec()))
            .into_iter()
            .map(move |kind| Elsewhere { campaign, kind })
    };
    let (named, others): (Vec<_>, Vec<_>) = campaigns()
        .iter()
        .zip(&*INDEX)
        .flat_map(of_campaign)
        .partition(|one| both_names(&one.kind, &spoken).map(fold).contains(&fold(&query)));
    named.into_iter().chain(others).take(MOST_MATCHES).collect()
}

/// The matches for a query, once the index has arrived.
#[hook]
pub fn use_elsewhere(query: Option<&str>) -> Vec<Elsewhere> {
    crate::lazy::function!(fn load_and_find(query: String, spoken: Ruleset) -> Vec<Elsewhere> = find, in layers);
    let found = use_state(|| (String::new(), Vec::new()));
    let (tell, spoken) = (found.setter(), use_env().rules.clone());
    use_effect_with(query.map(str::to_owned), move |query| {
        if let Some(query) = query.clone() {
            yew::platform::spawn_local(async move {
                tell.set((query.clone(), load_and_find(query, spoken).await.unwrap_or_default()))
            });
        }
    });
    if query == Some(&found.0) { found.1.clone() } else { Vec::new() }
}

#[test]
fn heroes_are_found_by_their_own_names() {
    let first = |query: &str| {
        find(query.to_owned(), Ruleset::core().clone())
            .first()
            .map(|one| (&one.campaign.id[..], one.kind.id.to_string()))
    };
    assert_eq!(first("konrad"), Some(("Heir_To_The_Throne", "Konrad".to_owned())));
    assert_eq!(first("quenoth fi"), Some(("Under_the_Burning_Suns", "Quenoth Fighter".to_owned())));
    assert_eq!(first("zzz"), None);
}
