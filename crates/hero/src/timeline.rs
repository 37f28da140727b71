//! When the hero attacks, drinks and dies, in closed form: a battle can last billions of rounds.
//!
//! None of it depends on the monster's HP. All HP here are in half points, so a halved blow stays whole.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timeline {
    pub hp: i64,
    /// The monster's full blow. In half points it is always even.
    pub blow: i64,
    pub potions: i64,
    pub heal: i64,
    pub drink_at: i64,
}

fn divide_up(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor - 1).div_euclid(divisor)
}

impl Timeline {
    /// What a round with a potion adds to the hero's HP.
    fn gain(&self) -> i64 {
        self.heal - self.blow / 2
    }

    /// How far above the HP at which he must drink the hero is after round 1. He never drinks in that round.
    fn margin(&self) -> i64 {
        self.hp - self.blow - self.drink_at
    }

    pub fn hp_after(&self, attacks: i64, potions: i64) -> i64 {
        self.hp - attacks * self.blow + potions * self.gain()
    }

    /// How many attacks the hero makes before he drinks a potion, with `earlier` potions drunk before it. Gives `None`
    /// if he never needs it.
    fn attacks_before_potion(&self, earlier: i64) -> Option<i64> {
        match self.margin() + earlier * self.gain().max(0) {
            ..=0 => Some(1),
            _ if self.blow == 0 => None,
            excess => Some(1 + divide_up(excess, self.blow)),
        }
    }

    /// The round in which he drinks a potion, with `earlier` potions drunk before it, if nobody dies first.
    pub fn potion_round(&self, earlier: i64) -> Option<i64> {
        Some(self.attacks_before_potion(earlier)? + earlier + 1)
    }

    /// The round of the hero's attack with this number, if he lives so long.
    pub fn attack_round(&self, attack: i64) -> i64 {
        let shortfall = (attack - 2) * self.blow - self.margin();
        let potions = match self.gain() {
            _ if attack == 1 || shortfall < 0 => 0,
            ..=0 => self.potions,
            gain => self.potions.min(shortfall / gain + 1),
        };
        attack + potions
    }

    /// The potions drunk by the end of a round.
    pub fn potions_by(&self, round: i64) -> i64 {
        let (mut low, mut high) = (0, self.potions);
        while low < high {
            let middle = (low + high) / 2;
            if self.potion_round(middle).is_some_and(|drunk_in| drunk_in <= round) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    /// The round in which the hero dies, if the monster lives so long.
    pub fn death_round(&self) -> Option<i64> {
        if self.blow == 0 {
            return None;
        }
        if self.hp <= self.blow {
            return Some(1);
        }
        let out_of_potions = || divide_up(self.hp_after(0, self.potions), self.blow) + self.potions;
        Some(self.death_with_potions_in_hand().unwrap_or_else(out_of_potions))
    }

    fn death_with_potions_in_hand(&self) -> Option<i64> {
        let gain = self.gain();
        if gain > 0 {
            // Before each potion his HP lie some depth below `drink_at`. That depth moves by `gain` modulo the blow,
            // and he dies once it reaches `drink_at`.
            let depth = (-self.margin()).rem_euclid(self.blow);
            let earlier = match self.drink_at - depth {
                ..=0 => 0,
                _ if self.drink_at >= self.blow => return None,
                low => first_multiple_in((-gain).rem_euclid(self.blow), self.blow, low, self.blow - 1 - depth)?,
            };
            return self.potion_round(earlier).filter(|_| earlier < self.potions).map(|round| round - 1);
        }
        // A potion gives no more than the blow that follows takes, so once he starts he drinks every round.
        let attacks = self.attacks_before_potion(0)?;
        match self.hp_after(attacks, 0) {
            ..=0 => Some(attacks),
            _ if gain == 0 => None,
            hp => Some(divide_up(hp, -gain)).filter(|&drunk| drunk <= self.potions).map(|drunk| attacks + drunk),
        }
    }
}

/// The least `n` with `n × step mod modulus` in `low..=high`, for `0 < low`, by Euclid's descent.
fn first_multiple_in(step: i64, modulus: i64, low: i64, high: i64) -> Option<i64> {
    if step == 0 {
        return None;
    }
    let laps = if divide_up(low, step) * step <= high {
        0
    } else {
        first_multiple_in(modulus % step, step, step - high % step, step - low % step)?
    };
    Some(divide_up(low + laps * modulus, step))
}
