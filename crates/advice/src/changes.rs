//! The changes that the search makes to a plan.

use crate::options::Options;
use crate::orders::{Choice, Orders};
use crate::setup::TurnSetup;
use fastrand::Rng;

/// A unit that loses its hex to another may take a third one's, and so on for this many units.
const MAX_DISPLACED: usize = 3;

/// A limit on the plans that are tried, to find one that really differs from another.
#[derive(Clone, Copy, PartialEq)]
pub enum Restriction {
    None,
    NoAttacks,
    /// The unit with this index is not attacked.
    Spare(usize),
    /// The unit with this index is attacked.
    Attack(usize),
}

pub struct Changes<'a> {
    pub setup: &'a TurnSetup<'a>,
    pub options: &'a [Options],
    pub restriction: Restriction,
}

/// A random index below a count. The first ones are far likelier than the last.
fn early_index(count: usize, random: &mut Rng) -> usize {
    (count as f32 * random.f32().powi(3)) as usize
}

impl Changes<'_> {
    fn allows(&self, choice: Choice) -> bool {
        match self.restriction {
            Restriction::NoAttacks => choice.attack.is_none(),
            Restriction::Spare(unit) => choice.target() != Some(unit),
            Restriction::None | Restriction::Attack(_) => true,
        }
    }

    fn choices(&self, actor: usize) -> impl Iterator<Item = Choice> + Clone {
        self.options[actor].ranked.iter().map(|&(choice, _)| choice).filter(|&choice| self.allows(choice))
    }

    /// The actor that has the hex which another one's choice needs.
    fn rival(&self, orders: &Orders, actor: usize, choice: Choice) -> Option<usize> {
        orders.holder(self.setup, self.setup.actors[actor].places[choice.place].hex, actor)
    }

    /// Each unit in turn takes its best guess that is free, without attacking.
    pub fn first_guess(&self) -> Option<Orders> {
        let mut orders = Orders::passing(self.setup);
        for actor in 0..self.options.len() {
            let is_free = |&choice: &Choice| choice.attack.is_none() && self.rival(&orders, actor, choice).is_none();
            let choice = self.choices(actor).find(is_free)?;
            orders.set(actor, choice);
        }
        self.restricted(&orders)
    }

    /// The same orders, changed as little as it takes to keep to the restriction.
    pub fn restricted(&self, orders: &Orders) -> Option<Orders> {
        let mut orders = orders.clone();
        for actor in 0..self.options.len() {
            if !self.allows(orders.choices[actor]) {
                orders.set(actor, Choice { attack: None, ..orders.choices[actor] });
            }
        }
        if let Restriction::Attack(target) = self.restriction {
            self.send_against(&mut orders, target, 2, &mut Rng::with_seed(0))?;
        }
        Some(orders).filter(|orders| self.is_kept_by(orders))
    }

    /// Orders that are as like `model` as the options allow. `start` must keep to the options.
    pub fn nearest_to(&self, model: &Orders, start: &Orders) -> Orders {
        let mut orders = start.clone();
        // A unit's hex may come free only once another has taken its own choice, so all get a few tries.
        for actor in (0..MAX_DISPLACED).flat_map(|_| 0..self.options.len()) {
            let choice = model.choices[actor];
            if self.choices(actor).any(|own| own == choice) && self.rival(&orders, actor, choice).is_none() {
                orders.set(actor, choice);
            }
        }
        orders.attackers.sort_by_key(|actor| model.attackers.iter().position(|own| own == actor));
        orders
    }

    fn is_kept_by(&self, orders: &Orders) -> bool {
        let Restriction::Attack(target) = self.restriction else { return true };
        orders.choices.iter().any(|choice| choice.target() == Some(target))
    }

    /// Gives `None` if the change that was drawn is impossible, or changes nothing.
    pub fn random_change(&self, before: &Orders, random: &mut Rng) -> Option<Orders> {
        let mut orders = before.clone();
        // Units that can fight have far more to decide than the others.
        let drawn = [(); 3].map(|()| random.usize(..self.options.len()));
        let actor = drawn.into_iter().find(|&actor| self.options[actor].is_engaged).unwrap_or(drawn[0]);
        let (present, count) = (orders.choices[actor], orders.attackers.len());
        let attacks = self.choices(actor).filter(|choice| choice.attack.is_some());
        match random.u8(..20) {
            0..3 if attacks.clone().next().is_some() => {
                let target = attacks.clone().nth(random.usize(..attacks.count()))?.target()?;
                self.send_against(&mut orders, target, random.usize(2..6), random)?;
            }
            3 if present.attack.is_some() => self.call_off(&mut orders, present.target()?, random)?,
            4..6 if count > 1 => {
                let moved = orders.attackers.remove(random.usize(..count));
                orders.attackers.insert(random.usize(..count), moved);
            }
            // The unit stays near its hex, and may change its target or its weapon.
            6..10 => {
                let (places, hex) = (&self.setup.actors[actor].places, orders.place(self.setup, actor).hex);
                let near =
                    self.choices(actor).filter(|&own| own != present && places[own.place].hex.distance(hex) <= 1);
                let near: Vec<_> = near.collect();
                self.give(&mut orders, actor, *near.get(early_index(near.len(), random))?, &[], random)?;
            }
            _ => {
                let choice = self.choices(actor).nth(early_index(self.options[actor].ranked.len(), random))?;
                self.give(&mut orders, actor, choice, &[], random)?;
            }
        }
        Some(orders).filter(|orders| orders != before && self.is_kept_by(orders))
    }

    /// Gives a unit a choice. Whoever had that hex gets another, unless it is one of `kept`.
    fn give(
        &self,
        orders: &mut Orders,
        mut actor: usize,
        mut choice: Choice,
        kept: &[usize],
        random: &mut Rng,
    ) -> Option<()> {
        let mut kept = kept.to_vec();
        for displaced in 1..=MAX_DISPLACED {
            let (rival, left) = (self.rival(orders, actor, choice), orders.place(self.setup, actor).hex);
            orders.set(actor, choice);
            kept.push(actor);
            let Some(rival) = rival else { return Some(()) };
            (!kept.contains(&rival)).then_some(())?;
            // The rival mostly keeps to its target or to not attacking, and often takes the hex that has come free.
            let (target, keeps_task, swaps) = (orders.choices[rival].target(), random.u8(..4) > 0, random.u8(..3) == 0);
            let may_displace = displaced < MAX_DISPLACED && random.u8(..4) == 0;
            let open = self.choices(rival).filter(|&own| {
                self.rival(orders, rival, own).is_none_or(|other| may_displace && !kept.contains(&other))
            });
            let is_fitting = |own: &Choice| {
                (!keeps_task || own.target() == target)
                    && (!swaps || self.setup.actors[rival].places[own.place].hex == left)
            };
            let fitting = self.choices(rival).filter(is_fitting).find(|&own| self.rival(orders, rival, own).is_none());
            (actor, choice) = (rival, fitting.or_else(|| open.clone().nth(early_index(4, random)))?);
        }
        None
    }

    /// Sends up to so many units against one enemy. A kill often needs several, none of which gains by attacking alone.
    fn send_against(&self, orders: &mut Orders, target: usize, size: usize, random: &mut Rng) -> Option<()> {
        let mut attacks = Vec::new();
        for (actor, options) in self.options.iter().enumerate() {
            // A unit is the more welcome the less it gives up, and luck decides among those that are close.
            let (best, luck) = (options.ranked[0].1, 4.0 * random.f32());
            let own =
                options.ranked.iter().filter(|(choice, _)| choice.target() == Some(target) && self.allows(*choice));
            attacks.extend(own.map(|&(choice, guess)| (guess - best + luck + random.f32(), actor, choice)));
        }
        attacks.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut sent = Vec::new();
        for (_, actor, choice) in attacks {
            let is_free = self.rival(orders, actor, choice).is_none_or(|rival| !sent.contains(&rival));
            if sent.len() < size && !sent.contains(&actor) && is_free {
                let mut tried = orders.clone();
                if self.give(&mut tried, actor, choice, &sent, random).is_some() {
                    *orders = tried;
                    sent.push(actor);
                }
            }
        }
        (!sent.is_empty()).then_some(())
    }

    /// Gives all attackers of one enemy something else to do.
    fn call_off(&self, orders: &mut Orders, target: usize, random: &mut Rng) -> Option<()> {
        for actor in orders.attackers.clone() {
            if orders.choices[actor].target() == Some(target) {
                let is_open = |&own: &Choice| own.target() != Some(target) && self.rival(orders, actor, own).is_none();
                let choice = self.choices(actor).filter(is_open).take(1 + early_index(4, random)).last()?;
                orders.set(actor, choice);
            }
        }
        Some(())
    }
}
