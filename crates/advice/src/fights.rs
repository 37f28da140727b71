//! What attacks do to the fates of both units, by the exact odds.

use crate::fates::{FateId, Fates, StateId};
use crate::pairings::{PairingId, Pairings};
use crate::work::Work;
use rustc_hash::FxHashMap;
use skirmish_combat::{Exchange, FightSolver, Role};
use skirmish_rules::{Condition, Reward, UnitRef};

const WORK_PER_EXCHANGE: usize = 1500;
const WORK_PER_FIGHT: usize = 600;
const WORK_PER_CHANCE: usize = 25;
const WORK_PER_LOOKUP: usize = 20;
/// The chance that an attack is made at all is counted in so many steps.
pub const SURELY: u8 = 16;

/// One attack by a unit in a known state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attack {
    pub pairing: PairingId,
    pub weapon: u8,
    pub attacker: StateId,
}

/// What an attack leaves.
#[derive(Clone, Copy)]
pub struct Aftermath {
    pub defender: FateId,
    /// The worth that the attacker is expected to lose.
    pub attacker_loss: f32,
}

pub struct Fights<'a> {
    pub fates: Fates<'a>,
    pub pairings: Pairings<'a>,
    /// Whether a fight was left out because it was too large to work out.
    pub has_refused: bool,
    work: &'a Work,
    solver: FightSolver,
    /// The numbers of each fight, by the parts of the units' conditions that change them.
    exchanges: FxHashMap<(PairingId, u8, [Condition; 2]), Option<Exchange>>,
    endings: FxHashMap<(Attack, StateId), [FateId; 2]>,
    aftermaths: FxHashMap<(Attack, FateId, u8), Aftermath>,
    attackers: FxHashMap<(Attack, FateId), FateId>,
}

impl<'a> Fights<'a> {
    pub fn new(fates: Fates<'a>, pairings: Pairings<'a>, reduced_rng: bool, work: &'a Work) -> Self {
        let (solver, (exchanges, endings, aftermaths, attackers)) = (FightSolver::new(reduced_rng), Default::default());
        Self { fates, pairings, has_refused: false, work, solver, exchanges, endings, aftermaths, attackers }
    }

    /// Roughly the bytes of memory that it takes.
    pub fn memory(&self) -> usize {
        self.fates.memory() + self.pairings.memory() + 600 * self.exchanges.len()
    }

    /// The fates of the attacker and of a defender in a known state.
    #[inline]
    pub fn endings(&mut self, attack: Attack, defender: StateId) -> [FateId; 2] {
        self.work.spend(WORK_PER_LOOKUP);
        if let Some(&known) = self.endings.get(&(attack, defender)) {
            return known;
        }
        let states = [attack.attacker, defender];
        let unchanged = states.map(|state| self.fates.state(state).certain);
        let fates = match self.fates.state(defender).now.can_fight() {
            true => self.fight(attack, states).unwrap_or_else(|| {
                self.has_refused = true;
                unchanged
            }),
            false => unchanged,
        };
        self.endings.insert((attack, defender), fates);
        fates
    }

    fn fight(&mut self, Attack { pairing: id, weapon, .. }: Attack, states: [StateId; 2]) -> Option<[FateId; 2]> {
        let (pairing, solver, work) = (self.pairings.get(id), &mut self.solver, self.work);
        (!work.is_used_up()).then_some(())?;
        let (units, now) = (states.map(|own| self.fates.state(own).unit), states.map(|own| self.fates.state(own).now));
        let declared = pairing.declared(weapon.into());
        // A unit that has advanced in an earlier fight has its new HP, and still strikes with its old weapons.
        let mut numbers = now.map(|now| Condition { promotions: 0, amlas: 0, feedings: 0, ..now });
        if !declared.depends_on_wounds() {
            numbers = Role::BOTH.map(|role| Condition { slowed: now[role].slowed, ..pairing.fighters[role].start() });
        }
        let exchange = self.exchanges.entry((id, weapon, numbers)).or_insert_with(|| {
            let exchange = solver.unsolved_from(declared, numbers, None);
            work.spend(WORK_PER_EXCHANGE + solver.last_work() as usize);
            exchange
        });

        let fighters = Role::BOTH
            .map(|role| UnitRef { profile: pairing.fighters[role].unit.profile_at(now[role]), now: now[role] });
        let rewards = Role::BOTH
            .map(|role| [false, true].map(|killed| Reward::new(fighters[role], fighters[role.other()], killed)));
        let mut chances = [Vec::new(), Vec::new()];
        let solved = solver.visit_endings(exchange.as_ref()?, now, |role, wounds, killed, chance| {
            let after = if wounds.is_dead() { wounds } else { rewards[role][usize::from(killed)].apply(wounds) };
            chances[role].push((self.fates.state_of(units[role], after), chance as f32));
        });
        work.spend(WORK_PER_FIGHT + solver.last_work() as usize / 2);
        solved.map(|()| chances.each_mut().map(|own| self.fates.add(own)))
    }

    /// What an attack gains against a defender in this state. `caution` is how much the attacker's own loss counts.
    #[inline]
    pub fn gain(&mut self, attack: Attack, defender: StateId, caution: f32) -> f32 {
        let (states, fates) = ([attack.attacker, defender], self.endings(attack, defender));
        let loss = |role: Role| self.fates.state(states[role]).worth - self.fates.fate(fates[role]).worth;
        loss(Role::Defender) - caution * loss(Role::Attacker)
    }

    /// The attack that gains most against a defender in this state, and that gain.
    pub fn best_weapon(&mut self, pairing: PairingId, states: [StateId; 2], caution: f32) -> Option<(Attack, f32)> {
        let mut best: Option<(Attack, f32)> = None;
        for place in 0..self.pairings.get(pairing).weapons.len() {
            let attack =
                Attack { pairing, weapon: self.pairings.get(pairing).weapons[place] as u8, attacker: states[0] };
            let gain = self.gain(attack, states[1], caution);
            best = best.filter(|&(_, most)| most >= gain).or(Some((attack, gain)));
        }
        best
    }

    /// What an attack leaves of a defender with this fate. It is made with a chance of `made` in [`SURELY`].
    pub fn aftermath(&mut self, attack: Attack, defender: FateId, made: u8) -> Aftermath {
        self.work.spend(WORK_PER_LOOKUP);
        if let Some(&known) = self.aftermaths.get(&(attack, defender, made)) {
            return known;
        }
        let (share, before) = (f32::from(made) / f32::from(SURELY), self.fates.state(attack.attacker).worth);
        let (mut chances, mut attacker_loss) = (Vec::with_capacity(64), 0.0);
        for place in 0..self.fates.chances(defender).len() {
            let (state, chance) = self.fates.chances(defender)[place];
            let fates = self.endings(attack, state);
            attacker_loss += share * chance * (before - self.fates.fate(fates[0]).worth);
            chances.extend(self.fates.chances(fates[1]).iter().map(|&(next, own)| (next, share * chance * own)));
            chances.extend((made < SURELY).then_some((state, (1.0 - share) * chance)));
        }
        self.work.spend(WORK_PER_CHANCE * (4 + chances.len()));
        let aftermath = Aftermath { defender: self.fates.add(&mut chances), attacker_loss };
        self.aftermaths.insert((attack, defender, made), aftermath);
        aftermath
    }

    /// The attacker's fate once its turn has ended, which ends its being slowed.
    pub fn attacker_fate(&mut self, attack: Attack, defender: FateId) -> FateId {
        self.work.spend(WORK_PER_LOOKUP);
        if let Some(&known) = self.attackers.get(&(attack, defender)) {
            return known;
        }
        let mut chances = Vec::with_capacity(64);
        for place in 0..self.fates.chances(defender).len() {
            let (state, chance) = self.fates.chances(defender)[place];
            let [fate, _] = self.endings(attack, state);
            chances.extend(self.fates.chances(fate).iter().map(|&(next, own)| (next, chance * own)));
        }
        for (state, _) in &mut chances {
            if self.fates.state(*state).now.slowed {
                *state = self.fates.changed(*state, |now| Condition { slowed: false, ..now });
            }
        }
        self.work.spend(WORK_PER_CHANCE * (4 + chances.len()));
        let fate = self.fates.add(&mut chances);
        self.attackers.insert((attack, defender), fate);
        fate
    }
}
