//! A fight that has been played, among all that could have happened.

use serde::{Deserialize, Serialize};
use skirmish_combat::spec::WeaponChoice;
use skirmish_combat::{Fate, Replay, Role, Ruleset};
use skirmish_game::{Command, Fight, View};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct FightOdds {
    /// Every way in which it could have left the attacker, and the defender.
    pub fates: [Fate; 2],
    /// How it went, and the chance of that ending.
    pub played: Replay,
}

impl FightOdds {
    /// Works the fight out from the board before it. Gives `None` unless that leads to the very same blows and ending.
    /// It may not where a script or a unit that the viewer does not see took part.
    pub(super) fn of(fight: &Fight, [before, after]: [&View; 2], core: &Ruleset) -> Option<Self> {
        let (mut board, hexes) = (before.without_cache(), fight.hexes);
        for role in Role::BOTH.into_iter().filter(|&role| fight.advancements[role] > 0) {
            let choice = Command::Advance { hex: hexes[role], kind: after.unit_on(hexes[role])?.type_id().into() };
            // The choice is refused for a unit that has advanced without becoming another type.
            board = board.after(&choice).unwrap_or(board);
        }
        let mut fighters = board.fight([hexes[0], hexes[0], hexes[1]], Some(fight.weapon), core).ok()?;
        fighters.specs.get_mut(1)?.weapon = fight.reply.map(WeaponChoice::Index);
        let odds = fighters.fight(core)?.finish().ok()?;
        let played = odds.replay_of(fight.blows.iter().map(|blow| blow.dealt.is_some()).collect()).finish().ok()?;

        let strikes = played.strikes.iter().map(|own| (own.by, odds.side(own.by).to_hit, own.dealt));
        let final_hp =
            |role: Role| after.unit_on(hexes[role]).filter(|_| !fight.killed[role]).map_or(0, |unit| unit.now.hp);
        let is_same = strikes.eq(fight.blows.iter().map(|blow| (blow.by, blow.to_hit, blow.dealt)))
            && Role::BOTH.into_iter().all(|role: Role| played.endings[role].hp == final_hp(role));
        is_same.then_some(Self { fates: [odds.attacker.fate, odds.defender.fate], played })
    }
}
