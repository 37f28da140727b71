//! The value of one plan, term by term.

use crate::Terms;
use crate::fates::{FateId, Fates, StateId};
use crate::fights::{Attack, Fights, SURELY};
use crate::orders::Orders;
use crate::pairings::{Pairings, Placement};
use crate::places::Actor;
use crate::recruits::Purchase;
use crate::reply::{Aim, Blocker, Reply, Target};
use crate::setup::TurnSetup;
use rustc_hash::FxHashMap;
use skirmish_game::{Hex, Placed};
use skirmish_rules::{Condition, Notes, Quantity, Surroundings, TurnStartHealing};

const WORK_PER_UNIT: usize = 120;
const WORK_PER_HEALING: usize = 500;

/// All that decides a unit's healing: its index, its hex, whether it rests, and the healers around it.
type Patient = (usize, Hex, bool, [Option<u16>; 6]);

/// How a turn has already begun, for a review that judges only the plans that go on from there.
#[derive(Clone)]
pub struct Begun {
    /// For each actor, whether it has moved or attacks first.
    pub has_acted: Vec<bool>,
    pub recruits: Vec<Blocker>,
    /// The gold that the recruits have cost, and the gold that may still be spent.
    pub spent: i32,
    pub gold: i32,
}

/// Plays plans and judges them. Its public fields describe the plan that it has played last.
pub struct Judge<'a> {
    pub setup: &'a TurnSetup<'a>,
    pub begun: Option<Begun>,
    pub fights: Fights<'a>,
    pub reply: Reply<'a>,
    pub placement: Placement,
    /// Each unit's state before any plan.
    pub starts: Vec<StateId>,
    /// Each unit's fate after our attacks.
    pub fates: Vec<FateId>,
    /// Each actor on its new hex, with its fate after the reply once that is played.
    pub targets: Vec<Target>,
    /// Each attack that was made, with the fate that it left its target.
    pub attacks: Vec<(Attack, FateId)>,
    /// The purchases that it makes, each with its hex.
    pub recruits: Vec<(Hex, &'a Purchase)>,
    /// The leader that recruits before it leaves its keep, if one does.
    pub leaves_keep: Option<usize>,
    /// For each actor, the village that it heads for.
    pub errands: Vec<Option<(Hex, f32)>>,
    /// What the units' prospects of villages are worth before any plan.
    first_prospects: f32,
    /// The enemies that must survive.
    leaders: Vec<usize>,
    /// For each unit, whether it heals its neighbours.
    pub is_healer: Vec<bool>,
    healings: FxHashMap<Patient, TurnStartHealing>,
}

impl<'a> Judge<'a> {
    pub fn new(setup: &'a TurnSetup<'a>) -> Self {
        let &TurnSetup { view, weights, work, .. } = setup;
        let (units, side) = (view.units(), view.side_to_move().number);
        let (mut fates, pairings) = (Fates::new(view, weights), Pairings::new(view, &setup.terrain, work));
        let starts = units.iter().enumerate().map(|(index, unit)| fates.state_of(index, unit.now)).collect();
        let is_leader = |&unit: &usize| view.are_enemies(side, units[unit].side) && view.must_survive(&units[unit]);
        let is_healer = units.iter().map(|unit| unit.abilities.iter().any(|rule| rule.changes == Quantity::Healing));
        let mut judge = Self {
            setup,
            begun: None,
            fights: Fights::new(fates, pairings, view.scenario().reduced_rng, work),
            reply: Reply::new(view, &setup.enemies, work),
            placement: Placement::of(view),
            starts,
            fates: Vec::new(),
            targets: Vec::new(),
            attacks: Vec::new(),
            recruits: Vec::new(),
            leaves_keep: None,
            errands: Vec::new(),
            first_prospects: 0.0,
            leaders: (0..units.len()).filter(is_leader).collect(),
            is_healer: is_healer.collect(),
            healings: FxHashMap::default(),
        };
        judge.first_prospects = judge.prospects(&Orders::passing(setup));
        judge
    }

    /// Roughly the bytes of memory that it takes.
    pub fn memory(&self) -> usize {
        self.fights.memory() + self.reply.memory() + 100 * self.healings.len()
    }

    /// The actors in an order in which they can carry out their orders, if there is one.
    pub fn sequence(&self, orders: &Orders) -> Option<Vec<usize>> {
        orders.sequence(self.setup, self.begun.as_ref().map_or(&[], |begun| &begun.has_acted))
    }

    /// Gives `None` if an attack of the plan is not allowed where the units then stand.
    pub fn judge(&mut self, orders: &Orders, sequence: &[usize]) -> Option<Terms> {
        let terms = self.play(orders, sequence, true)?;
        Some(self.answer(orders, terms, None))
    }

    /// Puts all units back where they start.
    pub fn reset(&mut self) {
        self.targets.drain(..).for_each(|target| self.placement.occupants[target.hex] = Placement::NOBODY);
        self.setup.actors.iter().for_each(|actor| self.placement.occupants[actor.start] = actor.unit as u16);
        self.fates.clear();
        self.fates.extend(self.starts.iter().map(|&state| self.fights.fates.state(state).certain));
        self.attacks.clear();
        self.recruits.clear();
        self.leaves_keep = None;
    }

    /// Makes the moves and the attacks, and gives the terms that the reply does not change.
    pub fn play(&mut self, orders: &Orders, sequence: &[usize], may_recruit: bool) -> Option<Terms> {
        let (setup, mut terms) = (self.setup, Terms::default());
        setup.work.spend(WORK_PER_UNIT * self.starts.len());
        self.reset();
        let target = |(actor, own): (usize, &Actor)| Target {
            unit: own.unit,
            hex: orders.place(setup, actor).hex,
            fate: self.fates[own.unit],
        };
        self.targets = setup.actors.iter().enumerate().map(target).collect();
        let is_leader = |actor: usize| may_recruit && setup.view.units()[setup.actors[actor].unit].identity.is_leader;
        let on_keep = (0..self.targets.len())
            .find(|&actor| is_leader(actor) && setup.castles.contains_key(&self.targets[actor].hex));

        for &actor in sequence {
            let (unit, start, place) =
                (setup.actors[actor].unit, setup.actors[actor].start, orders.place(setup, actor));
            if on_keep.or(self.leaves_keep).is_none() && is_leader(actor) && setup.castles.contains_key(&start) {
                self.leaves_keep = Some(actor);
                self.recruit(start);
            }
            self.placement.shift(start, place.hex);
            terms.villages += f64::from(place.village);
            terms.position += f64::from(place.position);
            let mut state = self.starts[unit];
            if let Some((target, weapon)) = orders.choices[actor].attack {
                let hexes = [place.hex, setup.view.units()[target].hex];
                let pairing = self.fights.pairings.find(setup.view, &self.placement, [unit, target], hexes);
                self.fights.pairings.get(pairing).weapons.contains(&weapon.into()).then_some(())?;
                let (attack, before) = (Attack { pairing, weapon, attacker: state }, self.fates[target]);
                let aftermath = self.fights.aftermath(attack, before, SURELY);
                (self.fates[unit], self.fates[target]) =
                    (self.fights.attacker_fate(attack, before), aftermath.defender);
                self.attacks.push((attack, aftermath.defender));
                terms.dealt += f64::from(self.worth(before) - self.worth(aftermath.defender));
                terms.taken += f64::from(self.worth(self.fates[unit]) - self.fights.fates.state(state).worth);
            } else if self.fights.fates.state(state).now.slowed {
                state = self.fights.fates.changed(state, |now| Condition { slowed: false, ..now });
                self.fates[unit] = self.fights.fates.state(state).certain;
            }
            self.targets[actor].fate = self.fates[unit];
        }
        if let Some(leader) = on_keep {
            self.recruit(self.targets[leader].hex);
        }
        let spent: f64 = self.recruits.iter().map(|(_, purchase)| f64::from(purchase.cost)).sum();
        let spent_before = self.begun.as_ref().map_or(0, |begun| begun.spent);
        terms.recruits = f64::from(setup.weights.recruiting) * (spent + f64::from(spent_before));
        terms.position += f64::from(self.prospects(orders) - self.first_prospects);
        Some(terms)
    }

    fn worth(&self, fate: FateId) -> f32 {
        self.fights.fates.fate(fate).worth
    }

    pub fn dies(&self, fate: FateId) -> f32 {
        self.fights.fates.fate(fate).dies.min(1.0)
    }

    /// Places the purchases on the hexes of a castle that are free now, and that no unit goes to.
    fn recruit(&mut self, keep: Hex) {
        let (earlier, mut gold) = self.begun.as_ref().map_or((&[][..], i32::MAX), |own| (&own.recruits, own.gold));
        let taken = || self.targets.iter().map(|own| own.hex).chain(earlier.iter().map(|own| own.hex));
        let is_free = |&hex: &Hex| self.placement.at(hex).is_none() && taken().all(|own| own != hex);
        let affordable = self.setup.purchases.iter().skip(earlier.len()).take_while(|purchase| {
            gold = gold.saturating_sub(purchase.cost);
            gold >= 0
        });
        self.recruits.extend(self.setup.castles[&keep].iter().copied().filter(is_free).zip(affordable));
    }

    /// Gives each village that the plan leaves untaken to the unit that is best placed to take it, and adds up what
    /// that is worth.
    fn prospects(&mut self, orders: &Orders) -> f32 {
        let places = (0..orders.choices.len()).map(|actor| orders.place(self.setup, actor));
        let mut taken = Vec::from_iter(places.clone().filter(|place| place.village > 0.0).map(|place| place.hex));
        let prospects =
            places.enumerate().flat_map(|(actor, place)| place.prospects.iter().map(move |&own| (own, actor)));
        let mut prospects = Vec::from_iter(prospects);
        prospects.sort_by_key(|&((_, worth), _)| std::cmp::Reverse(worth.to_bits()));
        self.errands = vec![None; orders.choices.len()];
        for (prospect @ (village, _), actor) in prospects {
            if self.errands[actor].is_none() && !taken.contains(&village) {
                self.errands[actor] = Some(prospect);
                taken.push(village);
            }
        }
        self.errands.iter().flatten().map(|&(_, worth)| worth).sum()
    }

    /// Readies the enemies for their reply to the plan that was played. They can walk through the actor `absent`.
    pub fn begin_reply(&mut self, absent: Option<usize>) {
        let units = self.setup.view.units();
        // A unit that is likelier than not to have died in its attack holds nobody back.
        let is_there = |&(actor, own): &(usize, &Target)| Some(actor) != absent && self.dies(own.fate) < 0.5;
        let blocker = |(_, &Target { unit, hex, .. })| Blocker {
            hex,
            has_zoc: units[unit].has_zoc && !units[unit].now.petrified,
        };
        let recruits = self.recruits.iter().map(|&(hex, purchase)| Blocker { hex, has_zoc: purchase.has_zoc });
        let recruits = recruits.chain(self.begun.iter().flat_map(|begun| begun.recruits.iter().copied()));
        let blockers: Vec<_> = self.targets.iter().enumerate().filter(is_there).map(blocker).chain(recruits).collect();
        self.reply.begin(&mut self.fights, &self.fates, blockers.into_iter());
    }

    /// The chance that a unit is dead after a reply that has only begun, if the enemies aim at nothing else.
    pub fn danger(&mut self, target: Target, aim: Aim) -> f32 {
        let assault = self.reply.assault(&mut self.fights, &mut self.placement, target, aim);
        self.dies(assault.map_or(target.fate, |assault| assault.fate))
    }

    /// The chance that our attacks kill an enemy that must survive.
    pub fn victory(&self) -> f32 {
        1.0 - self.leaders.iter().map(|&unit| 1.0 - self.dies(self.fates[unit])).product::<f32>()
    }

    /// Plays the enemies' reply to the plan that was played, and completes its terms.
    pub fn answer(&mut self, orders: &Orders, mut terms: Terms, absent: Option<usize>) -> Terms {
        let (setup, weights) = (self.setup, self.setup.weights);
        self.begin_reply(absent);
        let mut survives = 1.0;
        for actor in (0..self.targets.len()).filter(|&actor| setup.actors[actor].must_survive) {
            let [held, free] = [Aim::Kill, Aim::KillUnhindered].map(|aim| self.danger(self.targets[actor], aim));
            survives *= 1.0 - held - weights.breakthrough * (free - held).max(0.0);
        }
        // With the leader of the only enemy side dead, the game is over before any reply.
        let goes_on = if setup.enemies.turns.len() == 1 { 1.0 - self.victory() } else { 1.0 };
        terms.game = f64::from(weights.victory * self.victory() - weights.defeat * goes_on * (1.0 - survives));

        let mut raiders = Vec::new();
        for &village in setup.exposed_villages.iter().filter(|&&hex| self.placement.at(hex).is_none()) {
            let chance = self.reply.raid(&self.fights, village, &mut raiders);
            terms.villages -= f64::from(weights.raid * 2.0 * setup.village_worth * chance);
        }

        let mut gain = self.reply.attack(&mut self.fights, &mut self.placement, &mut self.targets, weights.caution);
        let mut healed = 0.0;
        for actor in 0..self.targets.len() {
            let Target { unit, fate, .. } = self.targets[actor];
            gain += self.worth(fate) - self.worth(self.fates[unit]);
            healed += weights.reply * self.healed(orders, actor, fate);
            healed += (1.0 - weights.reply) * self.healed(orders, actor, self.fates[unit]);
        }
        for enemy in setup.enemies.all.iter().filter(|enemy| enemy.healing != TurnStartHealing::default()) {
            healed -= self.fights.fates.gain_by(enemy.healing, self.fates[enemy.unit]);
        }
        Terms { reply: (weights.reply * gain).into(), healing: healed.into(), ..terms }
    }

    /// The worth that an actor with this fate gains as its next turn starts.
    fn healed(&mut self, orders: &Orders, actor: usize, fate: FateId) -> f32 {
        let start = self.fights.fates.state(self.starts[self.targets[actor].unit]);
        let is_untouched = fate == start.certain;
        if is_untouched && start.now.hp >= start.now.max_hp && !start.now.poisoned {
            return 0.0;
        }
        let healing = self.healing(actor, is_untouched && orders.choices[actor].place == 0);
        self.fights.fates.gain_by(healing, fate)
    }

    /// What the start of an actor's next turn does to it, where the plan leaves it.
    fn healing(&mut self, actor: usize, is_undisturbed: bool) -> TurnStartHealing {
        let (view, Target { unit: index, hex, .. }) = (self.setup.view, self.targets[actor]);
        let unit = &view.units()[index];
        let rests = is_undisturbed && unit.is_resting && (unit.moves_left == unit.max_moves() || unit.has_not_moved);
        let healer = |hex| self.placement.at(hex).filter(|&other| self.is_healer[other]).map(|other| other as u16);
        *self.healings.entry((index, hex, rests, hex.neighbours().map(healer))).or_insert_with(|| {
            self.setup.work.spend(WORK_PER_HEALING);
            view.budget.renew();
            let (scene, patient) = (self.placement.scene(view), Placed { unit, hex });
            let from_ground = view.map().ground(hex).map_or(0, |ground| ground.heals);
            TurnStartHealing::of(
                scene,
                patient,
                |other| scene.relation(other, patient),
                from_ground,
                rests,
                &mut Notes::new(),
            )
        })
    }
}
