//! One fight at each value of one stat.

use crate::spec::{Change, FighterSpec, Setting, Stat, WeaponChoice, WeaponStat};
use crate::{Fight, Fighter, Job, Result, Ruleset, fight};
use serde::{Deserialize, Serialize};
use skirmish_odds::{Calculator, Role};
use skirmish_text::Problem;
use std::ops::RangeInclusive;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub value: i32,
    pub dies: [f64; 2],
    /// The mean HP that each side loses overall.
    pub net_loss: [f64; 2],
    /// The index of each side's weapon. The game may choose other weapons at another value.
    pub weapons: [Option<usize>; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    /// The stat's value in the fight as given.
    pub now: i32,
    pub points: Vec<Point>,
}

/// Tries every value from the stat's least to about twice the present one.
/// A weapon's stat is that of the weapon in use, which stays in use.
pub fn sweep(rules: &Ruleset, fighters: [&FighterSpec; 2], setting: &Setting, role: Role, stat: &Stat) -> Job<Sweep> {
    let (base, mut spec) = (fight(rules, fighters, setting), fighters[role].clone());
    let (rules, setting, mut stat) = (rules.clone(), *setting, stat.clone());
    Job::new(|handle| async move {
        let base = handle.run(base).await?;
        let (now, values) = values(&base, role, &stat).ok_or_else(|| Problem::NothingToSweep.at("sweep"))?;
        if let (Stat::Weapon(slot, _), Some(index)) = (&mut stat, base.side(role).weapon) {
            spec.weapon = Some(WeaponChoice::Index(index));
            // An unnumbered key overrides a numbered one, but on a blank fighter it always means the first weapon.
            *slot = Some(index).filter(|&index| index > 0 && spec.unit.is_none());
        }
        if stat == Stat::LeaderLevel {
            spec.leadership = None;
        }
        let (mut points, mut calculator) = (Vec::new(), Calculator::new(setting.reduced_rng));
        for value in values.clone() {
            handle.pause(points.len(), values.clone().count()).await;
            spec.apply(Change::Number(stat.clone(), Some(value)));
            // A value can conflict with another, as a maximum below the present HP does. Such a value is skipped.
            let Ok(changed) = Fighter::new(&spec, &rules, &setting) else { continue };
            let mut units = (*base.units).clone();
            units[role] = changed;
            calculator.budget.renew();
            let odds: Result<Fight> = Fight::solve(Rc::new(units), None, setting, &mut calculator).await;
            let odds = odds.map_err(|error| error.at("sweep"))?;
            let sides = Role::BOTH.map(|role| odds.side(role));
            points.push(Point {
                value,
                dies: sides.map(|side| side.fate.dies),
                net_loss: sides.map(|side| side.net_loss()),
                weapons: sides.map(|side| side.weapon),
            });
        }
        Ok(Sweep { now, points })
    })
}

/// The stat's value now, and the values to try. `None` for a weapon's stat where there is no weapon.
fn values(fight: &Fight, role: Role, stat: &Stat) -> Option<(i32, RangeInclusive<i32>)> {
    let (side, unit) = (fight.side(role), fight.unit(role));
    let (profile, spec) = (unit.profile(), &unit.spec);
    let weapon = || side.weapon.map(|index| &profile.weapons[index]);
    let (low, most) = stat.range().into_inner();
    let up_to = |now: u32, high: i32| (now as i32, low..=high);
    let around = |now: u32, at_least_by: u32| up_to(now, most.min((now + now.max(at_least_by)) as i32));
    Some(match stat {
        Stat::Hp if profile.kind.is_some() || spec.max_hp.is_some() => up_to(side.start_hp, profile.max_hp as i32),
        Stat::Hp => around(side.start_hp, 10),
        Stat::MaxHp => around(profile.max_hp, 10),
        Stat::Weapon(_, WeaponStat::Damage) => around(weapon()?.damage, 10),
        Stat::Weapon(_, WeaponStat::Strikes) => around(weapon()?.strikes, 5),
        Stat::ToHit => weapon().map(|_| up_to(side.to_hit, 100))?,
        Stat::Defense => up_to(unit.defense, 100),
        Stat::Xp => up_to(unit.start().xp, profile.max_xp.unwrap_or(50) as i32),
        Stat::Level => around(profile.level, 3),
        Stat::Resistance(kind) => (profile.resistance(kind), profile.resistance(kind).min(-100)..=100),
        _ => around(spec.number(stat).unwrap_or(0).max(0) as u32, 5),
    })
}
