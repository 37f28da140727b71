//! A plan for the whole turn: the best that was found, judged in gold after the enemies' reply.
//!
//! The modules, in the order in which they come into play:
//!
//! - `setup` holds what no plan changes: our units' `places`, the `enemies` and their routes, and the `recruits`.
//! - `options` lists what each unit can do, and `orders` are one such choice for each.
//! - `judge` gives some orders their value. It plays their `fights` and the `reply`, by the `weights`.
//! - `search` tries random `changes` to the orders, and `explain` turns the best ones into steps.
//!
//! [`review`] judges a played game with the same search.

mod ambushes;
mod changes;
mod enemies;
mod explain;
mod fates;
mod fights;
mod grid;
mod judge;
mod options;
mod orders;
mod pairings;
mod places;
mod plan;
mod recruits;
mod reply;
pub mod review;
mod search;
mod setup;
mod terrain;
mod weights;
mod work;
mod worth;

pub use plan::{Advice, Candidate, DEFAULT_EFFORT, MAX_EFFORT, Order, Rating, Reason, Terms};
pub use plan::{TurnPlan, TurnRequest, TurnStep};
pub use weights::Weights;
pub use worth::{lead, worth_of_kill};

use changes::{Changes, Restriction};
use explain::Explainer;
use judge::Judge;
use options::{Options, options};
use orders::Orders;
use recruits::Rater;
use search::{Found, Search};
use setup::TurnSetup;
use skirmish_game::{Hex, Problem, View};
use skirmish_rules::{Id, Note, Notes};
use work::{MILLISECOND, Work};

const MAX_PLANS: usize = 3;

/// Plans the turn of the side to move. `on_progress` is called now and then with the share of the work that is done.
pub fn best_turn(view: &View, request: &TurnRequest, on_progress: &dyn Fn(f64)) -> Result<Advice, Problem> {
    best_turn_by(&Weights::TUNED, view, request, on_progress)
}

/// Works like [`best_turn`] with other weights, which is how they are tuned.
pub fn best_turn_by(
    weights: &Weights,
    view: &View,
    request: &TurnRequest,
    on_progress: &dyn Fn(f64),
) -> Result<Advice, Problem> {
    request.held_back.iter().try_for_each(|&hex| view.find_ours(hex).map(drop))?;
    let effort = u64::from(request.effort.clamp(1, MAX_EFFORT)) * MILLISECOND;
    let for_alternatives = if request.wants_alternatives { effort / 2 } else { 0 };
    let work = Work::new(effort + for_alternatives);
    let setup = TurnSetup::new(view, &request.held_back, weights, &work)?;
    let mut judge = Judge::new(&setup);
    let options = options(&mut judge)?;

    let expected = (work.spent() + effort + for_alternatives) as f64;
    let on_progress = &|spent| on_progress((spent as f64 / expected).min(1.0));
    let random = fastrand::Rng::with_seed(request.seed.into());
    let starts = |restriction, best: Option<&Orders>| {
        let (changes, passing) = (Changes { setup: &setup, options: &options, restriction }, Orders::passing(&setup));
        let kept = best.into_iter().chain([&passing]).filter_map(|orders| changes.restricted(orders));
        kept.chain(changes.first_guess()).collect()
    };
    let mut search = Search { judge: &mut judge, options: &options, random, on_progress };
    let best =
        search.best(starts(Restriction::None, None), Restriction::None, effort).ok_or(Problem::TooManyAttacks)?;
    let restrictions = if request.wants_alternatives { restrictions(&best.orders, &options) } else { Vec::new() };
    let mut found = vec![best];
    for &restriction in &restrictions {
        let share = for_alternatives / restrictions.len() as u64;
        found.extend(search.best(starts(restriction, Some(&found[0].orders)), restriction, share));
    }

    let (mut explainer, if_passing) = Explainer::new(&mut judge).ok_or(Problem::TooManyAttacks)?;
    let plans = different(found).into_iter().map(|found| explainer.plan(&found.orders));
    let mut plans = plans.collect::<Option<Vec<_>>>().ok_or(Problem::TooManyAttacks)?;
    plans.sort_by(|one, other| other.value.total_cmp(&one.value));
    let mut notes = &explainer.notes | &notes(&setup);
    notes.extend((judge.fights.has_refused || work.is_used_up()).then_some(Note::TooMuchWork));
    Ok(Advice { plans, if_passing, notes })
}

/// Rates the units that the side to move can recruit or recall. The best comes first.
pub fn rate_recruits(view: &View) -> Vec<Rating> {
    Rater::new(view, view.side_to_move().number, &Weights::TUNED, &Work::new(0)).rate()
}

/// Of the types that the unit on a hex can advance to, the one that does best against its enemies.
pub fn best_advancement(view: &View, hex: Hex) -> Option<Id> {
    Rater::new(view, view.unit_on(hex)?.side, &Weights::TUNED, &Work::new(0)).advancement(hex)
}

/// The limits under which a plan must really differ from the best: to spare the enemy that it attacks most, to attack
/// the most promising one that it spares, and not to attack at all.
fn restrictions(best: &Orders, options: &[Options]) -> Vec<Restriction> {
    let attackers = |target: &usize| best.choices.iter().filter(|choice| choice.target() == Some(*target)).count();
    let main_target = best.targets().into_iter().max_by_key(attackers);
    let attacks = options.iter().flat_map(|own| {
        own.ranked.iter().filter_map(|(choice, guess)| Some((choice.target()?, guess - own.ranked[0].1)))
    });
    let spared = attacks.filter(|(target, _)| attackers(target) == 0).max_by(|one, other| one.1.total_cmp(&other.1));
    let spared = spared.map(|(target, _)| Restriction::Attack(target));
    [main_target.map(Restriction::Spare), spared, main_target.map(|_| Restriction::NoAttacks)]
        .into_iter()
        .flatten()
        .collect()
}

/// The best plans of which no two attack the same enemies.
fn different(mut found: Vec<Found>) -> Vec<Found> {
    found.sort_by(|one, other| other.value.total_cmp(&one.value));
    let mut kept: Vec<Found> = Vec::new();
    for next in found {
        if kept.len() < MAX_PLANS && kept.iter().all(|better| better.orders.targets() != next.orders.targets()) {
            kept.push(next);
        }
    }
    kept
}

/// What could not be modelled of our units, of the enemies that can get near them, and of the whole position.
fn notes(setup: &TurnSetup) -> Notes {
    let (view, enemies) = (setup.view, &setup.enemies);
    let places = setup.actors.iter().flat_map(|actor| &actor.places);
    let near = places.flat_map(|place| &enemies.hindered[place.hex]).map(|&enemy| enemies.all[enemy].unit);
    let units = std::collections::BTreeSet::from_iter(near.chain(setup.actors.iter().map(|actor| actor.unit)));
    let own = units.into_iter().flat_map(|unit| view.notes_on(&view.units()[unit]));
    let reaches = setup.actors.iter().flat_map(|actor| view.reach(actor.unit).notes.iter().cloned());
    own.chain(reaches).chain(enemies.notes.iter().cloned()).chain(view.general_notes()).collect()
}
