//! Orders a plan's last moves so that an ambush spoils as few of them as it can.
//!
//! A unit that ends its move beside a hidden enemy uncovers it, and its zone of control may then bar another's way. If
//! that other unit goes first, it is stopped on its way at worst.

use crate::orders::Orders;
use crate::setup::TurnSetup;
use skirmish_game::{Hex, MapUnit, Obstacle, View};
use skirmish_rules::{Id, Quantity};
use std::collections::BTreeSet;

/// More moves than these are left in their order.
const MAX_MOVES: usize = 60;
const MAX_TYPES: usize = 100;

/// A unit of each type with which the enemies may be hiding: those that they recruit, and what those advance to.
fn hiders(view: &View) -> Vec<MapUnit> {
    let mut hiders = Vec::new();
    for side in view.sides().iter().filter(|side| view.side_to_move().is_enemy_of(side.number)) {
        let recruits = side.economy.iter().flat_map(|own| own.recruits.iter()).take(MAX_TYPES);
        let next = |kind: &Id| view.scenario().rules.unit(kind).map(|own| own.advances_to.clone()).unwrap_or_default();
        let kinds: Vec<Id> = recruits.flat_map(|kind| next(kind).into_iter().chain([kind.clone()])).collect();
        let units = kinds.iter().map(|kind| MapUnit::new(view.new_unit(kind), side.number, Hex::default()));
        hiders.extend(units.filter(|unit| unit.abilities.iter().any(|rule| rule.changes == Quantity::Hiding)));
    }
    hiders.truncate(MAX_TYPES);
    hiders
}

/// Reorders some actors that do not attack. Each still comes after the one whose hex it takes. A leader
/// comes as late as it can, so that the others have made room for its recruits.
pub fn order_against_ambushes(setup: &TurnSetup, orders: &Orders, moves: &mut [usize]) {
    let (view, hiders) = (setup.view, hiders(setup.view));
    if hiders.is_empty() || moves.len() > MAX_MOVES {
        return;
    }
    let goal = |actor: usize| orders.place(setup, actor).hex;
    let may_hide = |&hex: &Hex| {
        view.budget.renew();
        view.is_free(hex) && hiders.iter().any(|hider| view.is_hiding(&MapUnit { hex, ..hider.clone() }))
    };
    let movers = Vec::from_iter(moves.iter().copied().filter(|&actor| orders.choices[actor].place > 0));
    let hiding_places: BTreeSet<Hex> =
        movers.iter().flat_map(|&actor| goal(actor).neighbours()).filter(may_hide).collect();
    // Each pair is a hex on which an enemy may hide, and an actor whose way it would bar.
    let mut barred = Vec::new();
    for &actor in &movers {
        let routes = view.scene().routes(&view.units()[setup.actors[actor].unit]);
        for &hidden in &hiding_places {
            let obstacles = [Obstacle::Enemy, Obstacle::ZoneOfControl];
            let reached = routes
                .reached(false, |hex| *obstacles.get(hex.distance(hidden) as usize).unwrap_or(&Obstacle::Nothing));
            let arrives = routes.hexes().zip(reached).any(|(hex, is_reached)| is_reached && hex == goal(actor));
            barred.extend((!arrives).then_some((hidden, actor)));
        }
    }

    for done in 0..moves.len() {
        let left = &mut moves[done..];
        let is_leader = |place: usize| view.units()[setup.actors[left[place]].unit].identity.is_leader;
        let is_free = |&place: &usize| orders.waits_for(setup, left[place]).is_none_or(|other| !left.contains(&other));
        let spoils = |&place: &usize| {
            let uncovers = |hidden: Hex| movers.contains(&left[place]) && hidden.distance(goal(left[place])) == 1;
            // A unit whose own way the enemy would bar never gets to its hex, so the plan is made anew in any case.
            let is_spoilt =
                |&&(hidden, other): &&(Hex, usize)| left.contains(&other) && !barred.contains(&(hidden, left[place]));
            barred.iter().filter(|&&(hidden, _)| uncovers(hidden)).filter(is_spoilt).count()
        };
        let next = (0..left.len()).filter(is_free).min_by_key(|place| (is_leader(*place), spoils(place))).unwrap_or(0);
        left[..=next].rotate_right(1);
    }
}
