//! The commands, which are the only way that a game changes.

use crate::dice::{Dice, Generator};
use crate::{Edit, End, Game, Hex, MAX_UNITS, MapUnit, Problem};
use serde::{Deserialize, Serialize};
use skirmish_combat::Role;
use skirmish_rules::{Id, Identity, Notes, Profile, TurnStartHealing};

/// One action in a game. It names units by the hexes that they stand on, and weapons by their indices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// A unit of the side to move spends its moves to reach a hex. A unit of another side may go wherever all its moves
    /// would take it, and spends none.
    Move {
        from: Hex,
        to: Hex,
    },
    /// A unit moves and attacks. `outcome` is the `ends` of one of [`crate::View::outcomes`].
    Attack {
        from: Hex,
        via: Hex,
        target: Hex,
        weapon: usize,
        outcome: [End; 2],
    },
    /// A unit moves and attacks, and the game's own dice decide the strikes from this seed.
    AttackWithDice {
        from: Hex,
        via: Hex,
        target: Hex,
        weapon: usize,
        seed: u32,
    },
    /// The side to move recruits a unit of this type, with these traits besides its mandatory ones.
    Recruit {
        kind: Id,
        traits: Vec<Id>,
        hex: Hex,
    },
    /// The side to move recalls the unit with this index in its recall list.
    Recall {
        index: usize,
        hex: Hex,
    },
    /// A unit chooses the type that it advances to, and advances at once if it has the XP. A unit that has not chosen
    /// takes the first type on offer.
    Advance {
        hex: Hex,
        kind: Id,
    },
    EndTurn,

    // The remaining commands are for asking "what if", and are not moves of the game. This one puts a unit on any free
    // hex. It keeps its moves, unless it takes a village there.
    Put {
        from: Hex,
        to: Hex,
    },
    SetHp {
        hex: Hex,
        hp: i32,
    },
    /// A unit of this type appears, with its moves and its attack.
    Add {
        hex: Hex,
        side: usize,
        kind: String,
    },
    Remove {
        hex: Hex,
    },
    /// All that lies outside the rectangle with these two corners becomes shroud, and loses its units.
    Crop([Hex; 2]),
    Edit(Edit),
}

/// What a command did, where the game does not show that afterwards.
#[derive(Default)]
pub struct Played {
    /// For an attack with dice, this lists who made each strike and whether it hit.
    pub strikes: Vec<(Role, bool)>,
    /// For the end of a turn, this lists what the start of the next did to each unit, and what could not be modelled of
    /// that.
    pub healing: Vec<(TurnStartHealing, Notes)>,
}

impl Game {
    /// Carries out a command. One that is refused leaves the game as it was.
    pub fn play(&mut self, command: &Command) -> Result<Played, Problem> {
        let (mut next, mut played) = (self.clone(), Played::default());
        match *command {
            Command::Move { from, to } => next.walk(from, to).map(drop)?,
            Command::Attack { from, via, target, weapon, outcome } => {
                next.attack([from, via, target], weapon, |pending_attack| {
                    let mut endings = pending_attack.exchange.endings.iter().map(|&(wounds, _)| wounds);
                    endings.find(|&wounds| pending_attack.ends(wounds) == outcome).ok_or(Problem::NoSuchOutcome)
                })?;
            }
            Command::AttackWithDice { from, via, target, weapon, seed } => {
                let mut generator = Generator::new(seed);
                let mut draw = || generator.draw();
                let mut dice = Dice::new(&mut draw, self.scenario.reduced_rng);
                next.attack([from, via, target], weapon, |pending_attack| {
                    Ok(pending_attack.exchange.play(|strike| {
                        let hits = dice.hits(strike);
                        played.strikes.push((strike.by, hits));
                        hits
                    }))
                })?;
            }
            Command::Recruit { ref kind, ref traits, hex } => next.recruit(kind, traits, hex)?,
            Command::Recall { index, hex } => next.recall(index, hex)?,
            Command::Advance { hex, ref kind } => next.advance(hex, kind)?,
            Command::EndTurn => played.healing = next.end_turn()?,
            Command::Put { from, to } => {
                let index = self.find(from)?;
                (from == to || self.board().is_free(to)).then_some(()).ok_or(Problem::NotFree(to))?;
                next.put(index, to, self.units[index].moves_left, false);
            }
            Command::SetHp { hex, hp } => {
                let now = &mut next.units[self.find(hex)?].now;
                let most = now.max_hp.max(now.hp) as i32;
                now.hp = Some(hp).filter(|hp| (1..=most).contains(hp)).ok_or(Problem::BadHp { most })? as u32;
            }
            Command::Add { hex, side, ref kind } => next.add(hex, side, kind)?,
            Command::Remove { hex } => drop(next.units.remove(self.find(hex)?)),
            Command::Crop(corners) => next.crop(corners)?,
            Command::Edit(ref edit) => next.edit(edit)?,
        }
        *self = next;
        Ok(played)
    }

    /// Moves a unit and lets it attack. `decide` picks how the fight ends. If the unit is ambushed on its way, it stops
    /// there and does not attack.
    fn attack(
        &mut self,
        [from, via, target]: [Hex; 3],
        weapon: usize,
        decide: impl FnOnce(&crate::outcome::PendingAttack) -> Result<[skirmish_rules::Condition; 2], Problem>,
    ) -> Result<(), Problem> {
        self.find_ours(from)?;
        if self.walk(from, via)? != via {
            return Ok(());
        }
        let board = self.board();
        let pending_attack = board.pending_attack(via, target, weapon)?;
        let wounds = decide(&pending_attack)?;
        for (role, hex) in Role::BOTH.into_iter().zip([via, target]) {
            let index = self.find(hex)?;
            self.units.splice(index..=index, pending_attack.left_by(wounds, role));
            self.clear_fog_around_unit(hex);
        }
        Ok(())
    }

    fn advance(&mut self, hex: Hex, kind: &Id) -> Result<(), Problem> {
        let index = self.find(hex)?;
        let (unit, mut profile) = (&self.units[index], Profile::clone(&self.units[index].profile));
        let chosen = profile
            .advances_to
            .iter()
            .position(|own| own == kind)
            .ok_or_else(|| Problem::NoSuchType(kind.to_string()))?;
        profile.advances_to[..=chosen].rotate_right(1);
        self.units[index] = unit.with_unit(unit.with_profile(profile)).with_more_xp(0);
        Ok(())
    }

    pub(crate) fn add(&mut self, hex: Hex, side: usize, kind: &str) -> Result<(), Problem> {
        if !self.board().is_free(hex) {
            return Err(Problem::NotFree(hex));
        } else if !(1..=self.sides.len()).contains(&side) {
            return Err(Problem::NoSuchSide { most: self.sides.len() });
        } else if self.scenario.rules.unit(&kind.into()).is_none() {
            return Err(Problem::NoSuchType(kind.to_owned()));
        }
        let profile = self.new_profile(&kind.into(), Identity::default()).finish();
        self.add_unit(MapUnit::new(profile.into(), side, hex))
    }

    /// Puts one more unit on the map.
    pub(crate) fn add_unit(&mut self, unit: MapUnit) -> Result<(), Problem> {
        let hex = unit.hex;
        self.units.push(unit);
        self.clear_fog_around_unit(hex);
        if self.units.len() > MAX_UNITS { Err(Problem::TooManyUnits) } else { Ok(()) }
    }
}
