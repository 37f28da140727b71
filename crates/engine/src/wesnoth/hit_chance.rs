//! The chance to hit, and the working behind it.

use super::bout::Stance;
use super::damage::Step;
use super::words::Special;
use skirmish_odds::Role;

const MAGICAL: i32 = 70;
const MARKSMAN: i32 = 60;
const DEFLECT: i32 = 10;
const DIVERSION: i32 = 20;

/// The chance in percent. `note` hears of each rule that applies, with the figure so far.
pub(super) fn to_hit(stance: &Stance, role: Role, mut note: impl FnMut(&'static str, i32)) -> u32 {
    let Some(weapon) = stance.weapon(role) else { return 0 };
    let fighter = &stance.sides[role].unit.fighter;
    if let Some(given) = fighter.to_hit {
        note("As given", given as i32);
        return given;
    }
    let attacks = role == Role::Attacker;
    let (is_marksman, is_magical) = (attacks && weapon.has(Special::Marksman), weapon.has(Special::Magical));
    let mut rule = |applies: bool, reason, before: i32, after: i32| {
        if !applies {
            return before;
        }
        note(reason, after.clamp(0, 100));
        after.clamp(0, 100)
    };
    let exposure = 100 - stance.sides[role.other()].profile.defense as i32;
    let chance = rule(true, "What the target's defense leaves", 100, exposure);
    let chance = rule(weapon.accuracy > 0, "Accuracy", chance, chance + weapon.accuracy as i32);
    let chance = rule(is_marksman, "Marksman (at least 60%)", chance, chance.max(MARKSMAN));
    let chance = rule(is_magical, "Magical (70%)", chance, if is_marksman { chance.max(MAGICAL) } else { MAGICAL });
    let chance = rule(attacks && stance.uses(Role::Defender, Special::Deflect), "Deflect", chance, chance - DEFLECT);
    let chance = rule(fighter.diverted, "Diversion", chance, chance - DIVERSION);
    chance as u32
}

pub(super) fn working(stance: &Stance, role: Role) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    to_hit(stance, role, |reason, chance| {
        let effect = steps.last().map(|last| format!("{:+}", chance - last.total as i32)).unwrap_or_default();
        steps.push(Step { reason: reason.to_owned(), effect, total: chance.into() });
    });
    steps
}
