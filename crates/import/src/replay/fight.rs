//! Follows one attack: its strikes, its events, plague and advancing.

use super::follower::Follower;
use super::reason::{Followed, Reason};
use super::record::{Attack, Detail};
use super::script::Trigger;
use skirmish_game::{Action, Fought, Hex, MapUnit};
use skirmish_rules::{Note, Role};
use skirmish_wml::Node;

/// The game lets a unit advance no more often than this at once.
const MAX_ADVANCEMENTS: u8 = 20;

/// Whether the strikes that the record lists are those that were worked out. It may list none.
fn strikes_agree(details: &[Detail], Fought { fight, damages, .. }: &Fought) -> Option<bool> {
    let (mut recorded, mut kills) = (Vec::new(), false);
    for detail in details {
        match *detail {
            Detail::Strike { to_hit, damage, hits } => recorded.push((to_hit, damage, hits)),
            Detail::Kills(is_so) => kills |= is_so,
            _ => {}
        }
    }
    let own = fight.blows.iter().zip(damages).map(|(blow, &damage)| {
        (blow.to_hit as i32, if blow.dealt.is_some() { damage as i32 } else { 0 }, blow.dealt.is_some())
    });
    (!recorded.is_empty()).then(|| own.eq(recorded.iter().copied()) && kills == fight.killed.contains(&true))
}

impl Follower<'_> {
    fn check_setting(&self, Attack { hexes, types, turn, time, .. }: &Attack) -> Followed {
        let is_right = |role: Role| {
            types[role].is_empty() || self.game.unit_on(hexes[role]).is_none_or(|unit| unit.type_id() == types[role])
        };
        if turn.is_some_and(|turn| turn != self.game.turn()) || !time.is_empty() && *self.game.time(None).id != **time {
            return Err(Reason::OtherTime);
        }
        Role::BOTH.into_iter().all(is_right).then_some(()).ok_or(Reason::OtherFight(hexes[0]))
    }

    pub fn fight(&mut self, attack: &Attack) -> Followed<Action> {
        let &Attack { hexes, weapon, reply, .. } = attack;
        self.check_setting(attack)?;
        self.game.update_shroud();
        let trigger = Trigger { weapons: [Some(weapon), reply], ..Trigger::between(hexes) };
        self.fire("pre_attack", trigger)?;
        self.fire("attack", trigger)?;

        let mut fought = self.game.strike(hexes, weapon, reply, &mut || self.random.draw())?;
        self.check_draws()?;
        let agrees = strikes_agree(self.details, &fought);
        if agrees == Some(false) || reply.is_some() && reply != fought.fight.reply {
            return Err(Reason::OtherFight(hexes[0]));
        } else if let Some(note) = fought.notes.iter().find(|note| agrees.is_none() && !matches!(note, Note::Event(_)))
        {
            return Err(Reason::Rule(note.clone()));
        }
        let triggers = [trigger, trigger.reversed()];
        for blow in &fought.fight.blows {
            let (striker, result) =
                (["attacker", "defender"][blow.by], if blow.dealt.is_some() { "hits" } else { "misses" });
            self.fire_out_of_step(&format!("{striker}_{result}"), Some(trigger))?;
        }
        for role in Role::BOTH.into_iter().filter(|&role| fought.fighters[role].now.petrified) {
            self.fire("petrified", triggers[role])?;
        }
        self.fire("attack_end", trigger)?;
        for role in Role::BOTH.into_iter().filter(|&role| fought.fight.killed[role]) {
            for name in ["last_breath", "die"] {
                if self.game.unit_on(hexes[role]).is_some_and(|unit| unit.now.is_dead()) {
                    self.fire(name, triggers[role])?;
                }
            }
        }
        if let Some(corpse) = self.game.reward(&fought) {
            self.raise_corpse(&corpse)?;
        }
        self.game.look_after(&fought);
        for role in Role::BOTH {
            fought.fight.advancements[role] = self.advance(hexes[role])?;
        }
        Ok(Action::Fight(fought.fight))
    }

    /// Makes the unit that plague has raised anew, since it takes a number and may draw traits as any other does.
    fn raise_corpse(&mut self, corpse: &MapUnit) -> Followed {
        let mut markup = Node::new("unit");
        let variation = &corpse.identity.variation[..];
        for (key, value) in [("type", corpse.type_id()), ("gender", "male"), ("variation", variation)] {
            markup.set(key, value);
        }
        let made = self.make_unit(markup, corpse.side)?;
        self.game.set_unit(corpse.with_unit(made.unit))?;
        self.fire("unit_placed", Trigger::at(corpse.hex)).map(drop)
    }

    /// Advances the unit on a hex as the record chooses, for as long as it has the XP. Returns how often that was.
    fn advance(&mut self, hex: Hex) -> Followed<u8> {
        let mut count = 0;
        while count < MAX_ADVANCEMENTS && self.game.unit_on(hex).is_some_and(|unit| unit.must_advance()) {
            self.fire("pre_advance", Trigger::at(hex))?;
            self.fire("advance", Trigger::at(hex))?;
            let Some(unit) = self.game.unit_on(hex).filter(|unit| unit.must_advance()) else { break };
            let choices =
                self.details.iter().filter_map(|own| if let Detail::Choice(own) = own { Some(*own) } else { None });
            let recorded = match choices.into_iter().nth(self.choices) {
                Some(choice) => choice,
                None if self.next_order().is_some() => return Err(Reason::OtherAdvancement),
                None if unit.advancement_count() == 1 => 0,
                // The game ended while the player had yet to choose.
                None => break,
            };
            let choice = self.planned.choice(unit, recorded).ok_or(Reason::OtherAdvancement)?;
            if let Some(id) = unit.advances_to.get(choice).filter(|id| unit.rules.unit(id).is_none()) {
                return Err(Reason::UnknownType(id.to_string()));
            }
            self.game.advance(hex, choice).ok_or(Reason::OtherAdvancement)?;
            self.game.unit_on(hex).into_iter().for_each(|unit| self.planned.renew(unit));
            if self.game.unit_on(hex).is_some_and(|unit| unit.side == self.playing()) {
                self.follow_plans(hex);
            }
            self.fire("post_advance", Trigger::at(hex))?;
            (self.choices, count) = (self.choices + 1, count + 1);
        }
        Ok(count)
    }
}
