use skirmish_combat::balance::{Conditions, Rating, of_era, peers, rate};
use skirmish_combat::rules::{Id, Time};
use skirmish_combat::spec::{WeaponChoice, WeaponEdit};
use skirmish_combat::{FighterSpec, Setting, fight};

fn rating(spec: FighterSpec, opponents: &str, conditions: &Conditions) -> Rating {
    rate(skirmish_data::core_rules(), &[spec], &skirmish_data::core_rules().group(opponents).unwrap(), conditions)
        .finish()
        .unwrap()
        .remove(0)
}

fn on(terrains: &[(&str, u32)]) -> Conditions {
    Conditions {
        terrains: terrains.iter().map(|&(id, weight)| (vec![id.into()], weight)).collect(),
        ..Conditions::default()
    }
}

#[track_caller]
fn assert_near(one: f64, other: f64) {
    assert!((one - other).abs() < 1e-9, "{one} is not {other}");
}

#[test]
fn a_rating_is_the_mean_of_single_fights() {
    let mix = [("flat", 3), ("forest", 2), ("hills", 1)];
    let [ghost, archer] = ["Ghost", "Elvish Archer"];
    let versus = rating(FighterSpec::of(archer), ghost, &on(&mix)).against[0];
    for (sides, trade, own) in [([archer, ghost], versus.attacking, 0), ([ghost, archer], versus.defending, 1)] {
        let (mut losses, mut deaths) = ([0.0; 2], [0.0; 2]);
        for (&time, (first, second)) in
            Time::CYCLE.iter().flat_map(|time| (0..9).map(move |pair| (time, (mix[pair / 3], mix[pair % 3]))))
        {
            let spec =
                |id, (terrain, _): (&str, u32)| FighterSpec { terrain: vec![terrain.into()], ..FighterSpec::of(id) };
            let specs = [&spec(sides[0], first), &spec(sides[1], second)];
            let odds = fight(skirmish_data::core_rules(), specs, &Setting::default().at(time)).finish().unwrap();
            for (index, side) in [&odds.attacker, &odds.defender].into_iter().enumerate() {
                losses[index] += side.net_loss() * f64::from(first.1 * second.1) / 216.0;
                deaths[index] += side.fate.dies * f64::from(first.1 * second.1) / 216.0;
            }
        }
        assert_near(trade.kills, deaths[1 - own]);
        assert_near(trade.dies, deaths[own]);
        let price = |id: &str| {
            skirmish_data::core_rules().unit_named(id).map(|kind| f64::from(kind.cost) / f64::from(kind.hp)).unwrap()
        };
        assert_near(trade.gold(), losses[1 - own] * price(ghost) - losses[own] * price(archer));
    }
}

#[test]
fn a_unit_keeps_to_ground_that_it_can_enter() {
    let horse = |mix| rating(FighterSpec::of("Horseman"), "Cavalryman", &on(mix));
    assert_eq!(horse(&[("flat", 1), ("mountains", 9)]), horse(&[("flat", 1)]));
}

#[test]
fn edits_count_and_the_situation_does_not() {
    let spearman = FighterSpec::of("Spearman");
    let rated = |spec| rating(spec, "Northerners", &Conditions::default());
    let javelin = WeaponEdit { damage: Some(20), ..WeaponEdit::default() };
    let chosen = FighterSpec { weapon: Some(WeaponChoice::Index(1)), edit: javelin.clone(), ..spearman.clone() };
    let placed = FighterSpec { hp: Some(3), defense: Some(90), slowed: true, leader_level: Some(4), ..chosen };
    let edited = rated(FighterSpec { edits: vec![WeaponEdit::default(), javelin], ..spearman.clone() });
    assert_eq!(rated(placed), edited);
    assert!(edited.mean.overall().gold() > rated(spearman).mean.overall().gold());
}

#[test]
fn a_stat_moves_the_rank_and_the_worth_breaks_even() {
    let (rules, conditions) = (skirmish_data::core_rules(), on(&[("flat", 1)]));
    let ids = peers(rules, 1, Some(14));
    assert!(ids.iter().all(|id| rules.unit(id).is_some_and(|kind| kind.level == 1 && kind.cost.abs_diff(14) <= 2)));
    let specs: Vec<_> = ids.into_iter().map(FighterSpec::of).collect();
    let others = rate(rules, &specs, &rules.group("Rebels").unwrap(), &conditions).finish().unwrap();
    let with =
        |max_hp, cost| rating(FighterSpec { max_hp, cost, ..FighterSpec::of("Spearman") }, "Rebels", &conditions);
    let [frail, usual, giant] = [Some(5), None, Some(200)].map(|hp| with(hp, None).rank_among(&others));
    assert!(giant == 1 && giant < usual && usual < frail && frail == others.len() + 1, "{giant} {usual} {frail}");
    let worth = with(None, None).mean.overall().worth().unwrap();
    let gold = |cost: f64| with(None, Some(cost as i32)).mean.overall().gold();
    assert!(gold(worth.floor()) > 0.0 && gold(worth.ceil()) < 0.0);
}

#[test]
fn opponents_are_ordered_also_for_a_fighter_without_a_cost() {
    let edit =
        WeaponEdit { damage: Some(9), strikes: Some(3), damage_type: Some("arcane".into()), ..WeaponEdit::default() };
    let blank = rating(
        FighterSpec { hp: Some(30), edit, ..FighterSpec::default() },
        "Great Troll, Walking Corpse, Spearman",
        &Conditions::default(),
    );
    assert_eq!((blank.cost, blank.best_to_worst()), (None, vec![1, 2, 0]));
}

#[test]
fn an_era_is_even_with_itself() {
    let (rules, conditions) = (skirmish_data::core_rules(), on(&[("flat", 1), ("forest", 1)]));
    let factions = &rules.eras[0].factions;
    let balance = of_era(rules, factions, None, &conditions).finish().unwrap();
    for (own, other) in (0..36).map(|pair| (pair / 6, pair % 6)) {
        let pairing = balance.factions[own][other];
        assert_near(pairing.gold, -balance.factions[other][own].gold);
        assert!(pairing.gold_with_best_answers > pairing.gold);
    }
    let specs: Vec<_> = factions[0].recruits.iter().cloned().map(FighterSpec::of).collect();
    let ratings = rate(rules, &specs, &factions[1].recruits, &conditions).finish().unwrap();
    let sum: f64 = ratings.iter().map(|rating| rating.mean.overall().gold()).sum();
    assert_near(balance.factions[0][1].gold, sum / specs.len() as f64);
    assert_eq!(balance.units.len(), rules.eras[0].recruits.len());
    assert!(balance.units.is_sorted_by(|one, next| one.value() >= next.value()));
    assert!(balance.units.iter().all(|unit| unit.is_within_level == (unit.level == 1)));
}

#[test]
fn a_tuned_unit_takes_its_types_place_in_the_era() {
    let (rules, conditions) = (skirmish_data::core_rules(), on(&[("flat", 1)]));
    let factions = &rules.eras[0].factions;
    let with = |tuned| of_era(rules, factions, tuned, &conditions).finish().unwrap();
    let cheap = FighterSpec { cost: Some(2), ..FighterSpec::of("Spearman") };
    let (usual, tuned) = (with(None), with(Some(&cheap)));
    assert_eq!((&*tuned.units[0].unit, tuned.units[0].cost), ("Spearman", 2));
    let has_it = |faction: usize| factions[faction].recruits.contains(&"Spearman".into());
    for (own, other) in (0..36).map(|pair| (pair / 6, pair % 6)).filter(|&(_, other)| !has_it(other)) {
        assert_eq!(tuned.factions[own][other].gold > usual.factions[own][other].gold, has_it(own));
    }
}

#[test]
fn the_usual_mix_has_grass_under_its_forests_and_villages() {
    let mut conditions = Conditions::default();
    conditions.terrains.retain(|(ground, _)| ground.iter().any(|id| ["forest", "village"].contains(&&**id)));
    let sicarius = |conditions: &Conditions| rating(FighterSpec::of("Naga Sicarius"), "Naga Myrmidon", conditions);
    assert_eq!(sicarius(&conditions), sicarius(&on(&[("flat", 1)])));
}

#[test]
fn bad_input_names_its_field() {
    let field = |opponents: &[Id], conditions| {
        let error =
            rate(skirmish_data::core_rules(), &[FighterSpec::of("Mage")], opponents, &conditions).finish().unwrap_err();
        error.field
    };
    assert_eq!(field(&["Mage".into()], on(&[("flat", 0)])), "terrains");
    assert_eq!(field(&["Mage".into()], on(&[("lava", 1)])), "terrains");
    assert_eq!(field(&["Mage".into()], Conditions { times: Vec::new(), ..Conditions::default() }), "times");
    assert_eq!(field(&[], Conditions::default()), "opponents");
    assert_eq!(field(&["Mage".into(), "Nobody".into()], Conditions::default()), "opponents.2.unit");
}
