use crate::core;

#[test]
fn holds_every_core_unit() {
    assert_eq!((core().types().count(), core().units.len(), core().factions.len()), (308, 357, 7));
    assert_eq!(core().types().map(|kind| core().variations(&kind.id).len()).max(), Some(23));
}

#[test]
fn every_name_leads_to_its_own_type() {
    for kind in core().types() {
        for name in [&kind.id, kind.name()] {
            let found = core().find_unit(name).unwrap();
            assert_eq!((&found.id, &found.variation), (&kind.id, &None), "{name}");
        }
        assert!(core().variations(&kind.id).iter().all(|variation| variation.id == kind.id), "{}", kind.id);
    }
    let advancements = core().units.iter().flat_map(|kind| &kind.advances_to);
    let recruits = core().factions.iter().flat_map(|faction| &faction.recruits);
    assert_eq!(advancements.chain(recruits).filter(|id| core().find_unit(id).is_err()).count(), 0);
}
