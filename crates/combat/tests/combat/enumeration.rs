//! The rules written plainly, for blank fighters: try every pattern of hits. It shares no code with the engine.

use fastrand::Rng;
use skirmish_combat::Fate;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unit {
    pub hp: u32,
    max_hp: u32,
    damage: u32,
    strikes: u32,
    to_hit: u32,
    level: u32,
    xp: u32,
    max_xp: Option<u32>,
    specials: Vec<&'static str>,
    feeds: bool,
    undead: bool,
    in_village: bool,
    healthy: bool,
    healer: u32,
    pub slowed: bool,
    poisoned: bool,
    petrified: bool,
    was_hit: bool,
    advanced: bool,
}

pub type Odds<T> = BTreeMap<T, f64>;

impl Unit {
    pub fn random(random: &mut Rng, with_berserk: bool) -> Self {
        let (hp, max_xp) = (random.u32(1..22), random.bool().then(|| random.u32(3..20)));
        let specials = ["drain", "slow", "poison", "firststrike", "swarm", "petrify", "berserk"];
        let rarities = [4, 4, 4, 5, 8, 12, if with_berserk { 8 } else { u32::MAX }];
        Self {
            hp,
            max_hp: hp + random.u32(0..8),
            damage: random.u32(0..10),
            strikes: random.u32(0..4),
            to_hit: random.choice([0, 1, 30, 45, 50, 60, 70, 99, 100]).unwrap(),
            level: random.u32(0..3),
            xp: random.u32(0..=max_xp.unwrap_or(0)),
            max_xp,
            specials: specials
                .into_iter()
                .zip(rarities)
                .filter(|&(_, rarity)| random.u32(..rarity) == 0)
                .map(|(id, _)| id)
                .collect(),
            feeds: random.u8(..5) == 0,
            undead: random.u8(..6) == 0,
            in_village: random.u8(..4) == 0,
            healthy: random.u8(..4) == 0,
            healer: random.choice([0, 0, 0, 4, 8]).unwrap(),
            slowed: random.u8(..6) == 0,
            poisoned: random.u8(..5) == 0,
            ..Self::default()
        }
    }

    pub fn keys(&self) -> String {
        let Self { hp, max_hp, damage, strikes, to_hit, level, xp, slowed, poisoned, healer, .. } = self;
        let word = |applies, word| if applies { word } else { "" };
        format!(
            "hp={hp}; maxHp={max_hp}; damage={damage}; strikes={strikes}; toHit={to_hit}; level={level}; xp={xp}; \
             slowed={slowed}; poisoned={poisoned}; maxXp={}; specials={}; \
             abilities={}; terrain={}; traits={} {}; healer={}",
            self.max_xp.map(|xp| xp.to_string()).unwrap_or_default(),
            self.specials.join(","),
            word(self.feeds, "feeding"),
            word(self.in_village, "village"),
            word(self.undead, "undead"),
            word(self.healthy, "healthy"),
            if *healer == 0 { String::new() } else { healer.to_string() },
        )
    }

    fn has(&self, special: &str) -> bool {
        self.specials.contains(&special)
    }

    fn can_fight(&self) -> bool {
        self.hp > 0 && !self.petrified
    }

    /// Every pattern of one round's hits, with its chance.
    fn patterns(&self, strikes: u32, reduced: bool) -> Vec<(u32, f64)> {
        let all = || 0..1u32 << strikes;
        let (chance, sure, extra) =
            (f64::from(self.to_hit) / 100.0, strikes * self.to_hit / 100, strikes * self.to_hit % 100);
        let weight = |pattern: u32| {
            let hits = pattern.count_ones();
            let placings = all().filter(|other| other.count_ones() == hits).count() as f64;
            match reduced {
                false => chance.powi(hits as i32) * (1.0 - chance).powi((strikes - hits) as i32),
                true if hits == sure => f64::from(100 - extra) / 100.0 / placings,
                true if hits == sure + 1 => f64::from(extra) / 100.0 / placings,
                true => 0.0,
            }
        };
        all().map(|pattern| (pattern, weight(pattern))).filter(|&(_, weight)| weight > 0.0).collect()
    }

    fn hit(&mut self, target: &mut Self) {
        let dealt = target.hp.min(if self.slowed { self.damage.div_ceil(2) } else { self.damage });
        target.hp -= dealt;
        target.was_hit = true;
        if self.has("drain") && !target.undead {
            self.hp = self.max_hp.min(self.hp + dealt / 2);
        }
        target.poisoned |= self.has("poison") && !target.undead;
        target.slowed |= self.has("slow");
        target.petrified |= self.has("petrify");
    }

    fn reward(mut self, enemy: &Self) -> Self {
        if self.hp == 0 {
            return Self::default();
        }
        self.xp += if enemy.hp > 0 { enemy.level } else { (8 * enemy.level).max(4) };
        if enemy.hp == 0 && self.feeds && !enemy.undead {
            self.hp += 1;
            self.max_hp += 1;
        }
        while let Some(needed) = self.max_xp.filter(|&needed| self.xp >= needed) {
            self = Self {
                xp: self.xp - needed,
                hp: self.max_hp,
                advanced: true,
                slowed: false,
                poisoned: false,
                petrified: false,
                ..self
            };
        }
        self
    }

    pub fn begin_turn(mut self) -> Self {
        if self.can_fight() {
            let healing = match (self.poisoned, self.in_village) {
                (false, true) => 8,
                (false, false) => self.healer as i32,
                (true, false) if self.healer == 0 => -8,
                (true, _) => 0,
            };
            self.poisoned &= !self.in_village;
            self.hp = (self.hp as i32 + healing + 2 * i32::from(self.healthy)).clamp(1, self.max_hp as i32) as u32;
        }
        self
    }
}

pub fn fight(attacker: &Unit, defender: &Unit, reduced: bool) -> Odds<[Unit; 2]> {
    let start = [attacker.clone(), defender.clone()];
    let mut odds = Odds::from([(start.clone(), 1.0)]);
    if !start.iter().all(Unit::can_fight) {
        return odds;
    }
    let strikes = start
        .each_ref()
        .map(|unit| if unit.has("swarm") { unit.strikes * unit.hp / unit.max_hp } else { unit.strikes });
    let patterns = [0, 1].map(|side| start[side].patterns(strikes[side], reduced));
    let order = if defender.has("firststrike") && !attacker.has("firststrike") { [1, 0] } else { [0, 1] };
    for _ in 0..if attacker.has("berserk") || defender.has("berserk") { 30 } else { 1 } {
        for (before, reached) in std::mem::take(&mut odds) {
            for (one, other) in patterns[0].iter().flat_map(|one| patterns[1].iter().map(move |other| (one, other))) {
                let mut units = before.clone();
                for (strike, side) in (0..3).flat_map(|strike| order.map(|side| (strike, side))) {
                    if [one.0, other.0][side] >> strike & 1 == 1 && units.iter().all(Unit::can_fight) {
                        let [striker, target] = units.get_disjoint_mut([side, 1 - side]).unwrap();
                        striker.hit(target);
                    }
                }
                *odds.entry(units).or_default() += reached * one.1 * other.1;
            }
        }
    }
    map(odds, |[one, other]| [one.clone().reward(&other), other.reward(&one)])
}

pub fn map<T, U: Ord>(odds: Odds<T>, change: impl Fn(T) -> U) -> Odds<U> {
    then(odds, |value| Odds::from([(change(value), 1.0)]))
}

pub fn then<T, U: Ord>(odds: Odds<T>, next: impl Fn(T) -> Odds<U>) -> Odds<U> {
    let mut all = Odds::new();
    for (value, reached) in odds {
        next(value).into_iter().for_each(|(after, chance)| *all.entry(after).or_default() += reached * chance);
    }
    all
}

#[track_caller]
pub fn assert_fate(got: &Fate, expected: &Odds<Unit>, case: &dyn std::fmt::Debug) {
    let by_hp = map(expected.clone(), |unit| unit.hp);
    let chance =
        |test: fn(&Unit) -> bool| expected.iter().filter(|(unit, _)| test(unit)).map(|(_, chance)| chance).sum::<f64>();
    assert_eq!(got.hp.iter().map(|(hp, _)| hp).collect::<Vec<_>>(), by_hp.keys().collect::<Vec<_>>(), "{case:?}");
    let figures = [
        (got.dies, chance(|unit| unit.hp == 0)),
        (got.unscathed, chance(|unit| unit.hp > 0 && !unit.was_hit)),
        (got.poisoned, chance(|unit| unit.poisoned)),
        (got.slowed, chance(|unit| unit.slowed)),
        (got.petrified, chance(|unit| unit.petrified)),
        (got.advances, chance(|unit| unit.advanced)),
    ];
    for (got, expected) in got.hp.iter().map(|(_, chance)| *chance).zip(by_hp.into_values()).chain(figures) {
        assert!((got - expected).abs() < 1e-11 && (0.0..=1.0).contains(&got), "{got} is not {expected} in {case:?}");
    }
    assert!((got.hp.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-11, "{case:?}");
}
