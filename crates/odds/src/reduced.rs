//! The method for the reduced RNG. A strike's chance depends on its side's hits so far in the round, so the states are
//! kept in one layer for each pair of hit counts.

use crate::duel::{Duel, Role, State, Striker};
use crate::graph::Graph;
use crate::{Budget, Goal, MAX_STATES, Odds, SMALLEST_CHANCE, TooLarge, raise_tiny};

/// The most entries in all layers together, which limits the memory.
const MAX_ENTRIES: usize = 4 * MAX_STATES;
/// Moving an entry costs this many moves of the plain method.
const MOVES_PER_ENTRY: usize = 4;

/// The chances that the next strike hits and misses, after `hits` in the round's first `made` strikes.
///
/// The round holds `sure` hits or one more, in any order. Given the strikes so far, the weight of each total is
/// its own chance times the ways to place the rest, which reduces to the two products below.
pub fn chance_of_next_hit(striker: &Striker, made: u32, hits: u32) -> (f64, f64) {
    let expected = striker.strikes * striker.to_hit;
    let [strikes, sure, extra, made, hits] =
        [striker.strikes, expected / 100, expected % 100, made, hits].map(i64::from);
    let (left, owed) = (strikes - made, sure - hits);
    let (fewer, more) = match extra {
        0 => (1, 0),
        _ => ((100 - extra) * (owed + 1) * (strikes - sure), extra * (left - owed) * (sure + 1)),
    };
    let (hitting, all) = (fewer * owed + more * (owed + 1), (fewer + more) * left);
    (hitting as f64 / all as f64, (all - hitting) as f64 / all as f64)
}

/// The chance of each state, by its number in the graph.
type Layer = Vec<(u32, f64)>;

/// Adds chances to a layer without searching it.
#[derive(Default)]
struct Merger {
    /// The index at which each state last stood in a layer. A stale index points at another state, so none needs
    /// clearing.
    places: Vec<u32>,
}

impl Merger {
    fn open(&mut self, layer: &Layer) {
        for (place, &(state, _)) in layer.iter().enumerate() {
            self.places[state as usize] = place as u32;
        }
    }

    #[inline]
    fn add(&mut self, layer: &mut Layer, state: usize, chance: f64) {
        if state >= self.places.len() {
            self.places.resize(state + 64, 0);
        }
        match layer.get_mut(self.places[state] as usize) {
            Some((known, sum)) if *known as usize == state => *sum += chance,
            _ => {
                self.places[state] = layer.len() as u32;
                layer.push((state as u32, chance));
            }
        }
    }
}

pub async fn solve(
    duel: &Duel,
    starts: &[(State, f64)],
    goal: Goal,
    graph: &mut Graph,
    budget: &mut Budget,
    odds: &mut Odds,
) -> Result<(), TooLarge> {
    graph.reset(starts);
    let counts = duel.sides.map(|side| (side.strikes * side.to_hit).div_ceil(100) as usize + 1);
    let strides = [counts[Role::Defender], 1];
    let mut layers = vec![Layer::new(); counts[0] * counts[1]];
    let mut merger = Merger::default();
    for (state, &(_, chance)) in starts.iter().enumerate() {
        merger.add(&mut layers[0], state, chance.max(SMALLEST_CHANCE));
    }
    // Finished fights leave the layers at the end of each round.
    let mut finished: Vec<f64> = Vec::new();

    for round in 1..=duel.rounds {
        for (role, made) in duel.order() {
            let mut entries = 0;
            // The layers are taken from the top, so that each has passed on its own hits before it gains those from
            // below.
            for index in (0..layers.len()).rev() {
                if layers[index].is_empty() {
                    continue;
                }
                let (mut layer, known) = (std::mem::take(&mut layers[index]), graph.len());
                let (hit, miss) =
                    chance_of_next_hit(&duel.sides[role], made, (index / strides[role] % counts[role]) as u32);
                if hit > 0.0 {
                    let above = &mut layers[index + strides[role]];
                    merger.open(above);
                    for (from, chance) in &mut layer {
                        let to = graph.after_hit(duel, *from as usize, role);
                        if goal == Goal::Damage && duel.sides[role.other()].heals_itself() {
                            odds.removed[role.other()] +=
                                *chance * hit * graph.hp_removed(*from as usize, to, role.other());
                        }
                        merger.add(above, to, *chance * hit);
                        *chance *= miss;
                    }
                }
                entries += layer.len();
                graph.pay(known, MOVES_PER_ENTRY * layer.len() + 16, budget)?;
                if entries > MAX_ENTRIES {
                    return Err(TooLarge);
                }
                if miss > 0.0 {
                    layers[index] = layer;
                }
                budget.pause_if_due().await;
            }
            budget.spend(layers.len() as u64)?;
        }
        finished.resize(graph.len(), 0.0);
        let mut fighting = Layer::new();
        for (state, mut chance) in layers.iter_mut().flat_map(std::mem::take) {
            raise_tiny(&mut chance);
            if round == duel.rounds || duel.is_over(graph.state(state as usize)) {
                finished[state as usize] += chance;
            } else {
                merger.add(&mut fighting, state as usize, chance);
            }
        }
        if fighting.is_empty() {
            break;
        }
        layers[0] = fighting;
    }
    let endings = finished.iter().enumerate().filter(|&(_, &chance)| chance > 0.0);
    odds.endings.extend(endings.map(|(state, &chance)| (graph.state(state), chance)));
    Ok(())
}
