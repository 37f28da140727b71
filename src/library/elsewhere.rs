//! Finds units that the view cannot name yet: those of other campaigns, in an index that `build.rs` packs, and those
//! of the user's library.

use super::{Offer, Source};
use crate::env::use_env;
use crate::library::matches;
use crate::library::{self, UnitGroup};
use crate::words::names::both_names;
use crate::work::Later;
use skirmish_combat::Ruleset;
use skirmish_combat::rules::{Campaign, Layer};
use skirmish_text::{Locale, Named, fold};
use std::rc::Rc;
use std::sync::LazyLock;
use yew::platform::spawn_local;
use yew::prelude::*;

const MOST_MATCHES: usize = 8;

/// [`Campaign::all`], without its JSON reader.
pub fn campaigns() -> &'static [Campaign] {
    static ALL: LazyLock<Vec<Campaign>> = LazyLock::new(|| {
        postcard::from_bytes(include_bytes!(concat!(env!("OUT_DIR"), "/campaigns.postcard"))).unwrap_or_default()
    });
    &ALL
}

fn in_campaigns(query: &str, spoken: &Ruleset) -> Vec<Offer> {
    static INDEX: LazyLock<Vec<Ruleset>> = LazyLock::new(|| {
        let packed = include_bytes!(concat!(env!("OUT_DIR"), "/index.postcard"));
        postcard::from_bytes::<Vec<Layer>>(packed).unwrap_or_default().into_iter().map(Ruleset::of).collect()
    });
    let of_campaign = |(campaign, rules): (&'static Campaign, &Ruleset)| {
        let offer = move |kind| Offer {
            kind,
            origin: Some(spoken.lang().name(Named::Campaign, &campaign.name).into()),
            source: Source::Campaign(campaign),
        };
        matches(query, &[], &rules.with_languages(spoken.languages().to_vec())).into_iter().map(offer)
    };
    campaigns().iter().zip(&*INDEX).flat_map(of_campaign).collect()
}

#[derive(Clone, PartialEq)]
struct Search {
    query: String,
    /// Its languages count.
    spoken: Ruleset,
    in_library: bool,
    in_campaigns: bool,
}

fn best(found: Vec<Offer>, query: &str, spoken: &Ruleset) -> Vec<Offer> {
    let (named, others): (Vec<_>, Vec<_>) =
        found.into_iter().partition(|one| both_names(&one.kind, spoken.lang()).map(fold).contains(&fold(query)));
    named.into_iter().chain(others).take(MOST_MATCHES).collect()
}

fn find(search: Search) -> Later<Vec<Offer>> {
    Box::pin(async move {
        let mut found = if search.in_library { library::find(&search.query, &search.spoken).await } else { Vec::new() };
        found.extend(search.in_campaigns.then(|| in_campaigns(&search.query, &search.spoken)).into_iter().flatten());
        best(found, &search.query, &search.spoken)
    })
}

/// The matches for a query, once they have come. The campaigns are searched only if the view itself has none.
#[hook]
pub fn use_elsewhere(query: Option<&str>, is_unmatched: bool) -> Vec<Offer> {
    crate::loading::chunks::function!(fn start_finding(search: Search) -> Later<Vec<Offer>> = find, in layers);
    let (env, found) = (use_env(), use_state(|| (None, Vec::new())));
    let search = |query: &str| Search {
        query: query.to_owned(),
        spoken: env.rules.clone(),
        in_library: env.has_library(),
        in_campaigns: is_unmatched && env.can_switch_campaign(),
    };
    let (search, tell) = (query.map(search).filter(|own| own.in_library || own.in_campaigns), found.setter());
    let latest = use_mut_ref(|| None);
    latest.replace(search.clone());
    use_effect_with(search.clone(), move |search| {
        let Some(search) = search.clone() else { return };
        spawn_local(async move {
            if let Ok(finding) = start_finding(search.clone()).await {
                let found = (Some(search), finding.await);
                if found.0 == *latest.borrow() {
                    tell.set(found);
                }
            }
        });
    });
    if search == found.0 { found.1.clone() } else { Vec::new() }
}

/// The library's lists of units, once they have come.
#[hook]
pub fn use_library_groups() -> Rc<Vec<UnitGroup>> {
    crate::loading::chunks::function!(
        fn start_listing(lang: Locale) -> Later<Vec<UnitGroup>> = library::all_groups, in layers
    );
    let (env, unit_groups) = (use_env(), use_state(Rc::<Vec<UnitGroup>>::default));
    let tell = unit_groups.setter();
    use_effect_with(env.lang, move |&lang| {
        if env.has_library() {
            spawn_local(async move {
                if let Ok(listing) = start_listing(lang).await {
                    tell.set(Rc::new(listing.await));
                }
            });
        }
    });
    Rc::clone(&unit_groups)
}

#[test]
fn heroes_are_found_by_their_own_names() {
    let first = |query| {
        best(in_campaigns(query, crate::rules::core()), query, crate::rules::core())
            .first()
            .map(|one| format!("{} of {}", one.kind.id, one.origin.clone().unwrap()))
    };
    assert_eq!(first("konrad").unwrap(), "Konrad of Heir to the Throne");
    assert_eq!(first("quenoth fi").unwrap(), "Quenoth Fighter of Under the Burning Suns");
    assert_eq!(first("zzz"), None);
}
