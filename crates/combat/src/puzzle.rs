//! The death-odds puzzle's answer: whole percentages, rounded half up on the exact fraction.

use crate::fight::Fight;
use skirmish_odds::{Duel, Role};

/// Floats err by far less than this, so only a chance this near a half needs exact arithmetic.
const NEAR_A_HALF: f64 = 1e-6;

impl Fight {
    /// Each side's chance to die in whole percent, the attacker's first.
    /// `None` unless both are blanks without specials, the attacker strikes, and the dice are the default.
    pub fn puzzle_answer(&self) -> Option<[u32; 2]> {
        let sides = self.combatants();
        let context = self.context(&sides);
        let is_plain = |role: Role| {
            sides[role].profile.kind.is_none() && context.weapon(role).is_none_or(|weapon| weapon.specials.is_empty())
        };
        if !Role::BOTH.into_iter().all(is_plain) || self.attacker.strikes == 0 || self.setting.reduced_rng {
            return None;
        }
        Some(Role::BOTH.map(|role| {
            let percent = 100.0 * self.side(role).fate.dies;
            let is_close = (percent.fract() - 0.5).abs() < NEAR_A_HALF;
            if is_close { exact_percent(&context.duel(), role) } else { percent.round() as u32 }
        }))
    }
}

/// A natural number in base 100, lowest digit first. Each strike multiplies the denominator by 100,
/// so in this base the percentage and its rounding can be read off the top digits.
type Digits = Vec<u32>;

fn add_product(sum: &mut Digits, one: &[u32], other: &[u32]) {
    sum.resize(sum.len().max(one.len() + other.len()), 0);
    for (shift, &factor) in one.iter().enumerate() {
        sum[shift..].iter_mut().zip(other).for_each(|(digit, &other)| *digit += factor * other);
    }
    let mut carry = 0;
    for digit in sum.iter_mut() {
        (*digit, carry) = ((*digit + carry) % 100, (*digit + carry) / 100);
    }
    sum.extend(
        std::iter::successors(Some(carry), |rest| Some(rest / 100)).take_while(|&rest| rest > 0).map(|rest| rest % 100),
    );
    while sum.last() == Some(&0) {
        sum.pop();
    }
}

fn exact_percent(duel: &Duel, victim: Role) -> u32 {
    let hits_to_kill = |role: Role| match duel.sides[role].damage {
        0 => usize::MAX,
        damage => duel.sides[role.other()].hp.div_ceil(damage) as usize,
    };
    // For each side and each number of hits short of a kill, this holds the numerator of its chance.
    let mut short: [Vec<Digits>; 2] = [vec![vec![1]], vec![vec![1]]];
    let (mut dies, mut strikes) = (Digits::new(), 0);
    for (role, _) in duel.order() {
        let to_hit = duel.sides[role].to_hit;
        let mut next = vec![Digits::new(); short[role].len() + 1];
        for (hits, weight) in short[role].iter().enumerate() {
            add_product(&mut next[hits], &[100 - to_hit], weight);
            add_product(&mut next[hits + 1], &[to_hit], weight);
        }
        dies.insert(0, 0);
        strikes += 1;
        if let Some(kills) = (next.len() > hits_to_kill(role)).then(|| next.pop()).flatten().filter(|_| role != victim)
        {
            let mut killer_lives = Digits::new();
            short[victim].iter().for_each(|weight| add_product(&mut killer_lives, &[1], weight));
            add_product(&mut dies, &kills, &killer_lives);
        }
        short[role] = next;
    }
    let digit = |place: Option<usize>| place.and_then(|place| dies.get(place)).copied().unwrap_or(0);
    let below = |places: usize| digit(usize::checked_sub(strikes, places));
    100 * below(0) + below(1) + u32::from(below(2) >= 50)
}
