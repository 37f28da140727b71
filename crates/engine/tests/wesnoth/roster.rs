use skirmish_engine::wesnoth::{UnitType, factions, roster};

#[test]
fn holds_every_core_unit() {
    assert_eq!((UnitType::without_variations().count(), roster().len(), factions().len()), (308, 357, 7));
    assert_eq!(roster().iter().map(|kind| kind.variations().count()).max(), Some(23));
}

#[test]
fn every_name_leads_to_its_own_type() {
    for kind in UnitType::without_variations() {
        assert!(UnitType::find(kind.id) == Ok(kind) && UnitType::find(kind.name) == Ok(kind), "{}", kind.id);
        assert!(kind.variations().all(|variation| variation.id == kind.id), "{}", kind.id);
    }
    let named = roster()
        .iter()
        .flat_map(|kind| &kind.advances_to)
        .chain(factions().iter().flat_map(|faction| &faction.recruits));
    assert_eq!(named.filter(|id| UnitType::find(id).is_err()).count(), 0);
}
