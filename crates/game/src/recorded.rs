//! A game that is played from its record.

use crate::dice::Dice;
use crate::outcome::Plagues;
use crate::{Blow, Fight, Game, Hex, Interruption, MAX_UNITS, MapUnit, Problem, Scenario, Side, View};
use skirmish_combat::Role;
use skirmish_rules::{Ground, Notes, Reward};
use std::ops::Deref;
use std::sync::Arc;

/// The units that end a move when they come into sight.
#[derive(Clone, Copy, PartialEq)]
pub enum StopsFor {
    Nobody,
    Enemies,
    Anybody,
}

/// A fight whose strikes have been made, and whose rewards are still to be given.
pub struct Fought {
    pub fight: Fight,
    /// The damage that each strike would do if it hit, however few HP its target has.
    pub damages: Vec<u32>,
    /// The two units as the last strike left them.
    pub fighters: [MapUnit; 2],
    /// What could not be modelled of the fight's surroundings.
    pub notes: Notes,
    plagues: Plagues,
    /// Whether the fight has cost the defender its life or some of its sight.
    changes_sight: bool,
}

/// A game with each command taken apart, so that a scenario's events can run between the parts and change it.
///
/// A part that is refused may leave the game half changed, so it must not be played on.
pub struct RecordedGame {
    game: Game,
    /// For each side, whether its player has chosen to delay shroud updates.
    delays_shroud: Vec<bool>,
    /// The units that have entered a hex in this turn without yet looking around from it.
    unexplored: Vec<(MapUnit, Hex)>,
    /// The work done since the caller last took it, in the steps of a [`crate::Budget`].
    pub work: usize,
}

impl Deref for RecordedGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

/// What scripts can change.
impl RecordedGame {
    pub fn scenario_mut(&mut self) -> &mut Scenario {
        self.work += self.map().area();
        Arc::make_mut(&mut self.game.scenario)
    }

    pub fn side_mut(&mut self, number: usize) -> Result<&mut Side, Problem> {
        let most = self.sides.len();
        self.game.sides.get_mut(number.wrapping_sub(1)).ok_or(Problem::NoSuchSide { most })
    }

    /// Puts a unit on its hex, in the place of any that stands there.
    pub fn set_unit(&mut self, unit: MapUnit) -> Result<(), Problem> {
        self.side_mut(unit.side)?;
        self.work += self.units.len();
        match self.find(unit.hex) {
            Ok(index) => self.game.units[index] = unit,
            Err(_) if !self.map().is_in_play(unit.hex) => return Err(Problem::NotFree(unit.hex)),
            Err(_) if self.units.len() == MAX_UNITS => return Err(Problem::TooManyUnits),
            Err(_) => self.game.units.push(unit),
        }
        Ok(())
    }

    pub fn remove_unit(&mut self, hex: Hex) {
        self.work += self.units.len();
        self.game.units.retain(|unit| unit.hex != hex);
    }

    pub fn set_ground(&mut self, hex: Hex, ground: &Ground) {
        Arc::make_mut(&mut self.game.scenario).map.set_ground(hex, ground);
        if !ground.is_village {
            self.capture(hex, None);
        }
    }

    /// Gives the village on a hex to a side, or to none.
    pub fn capture(&mut self, hex: Hex, side: Option<usize>) {
        let has_lost = side.is_some_and(|side| self.has_lost(side));
        self.game.capture(hex, side, has_lost);
    }
}

impl RecordedGame {
    pub fn new(game: Game) -> Self {
        Self { delays_shroud: vec![false; game.sides.len()], game, unexplored: Vec::new(), work: 0 }
    }

    /// Puts another state of the same game in the place of the present one.
    pub fn return_to(&mut self, game: Game) {
        if game.sides.len() == self.sides.len() {
            (self.game, self.unexplored) = (game, Vec::new());
        }
    }

    /// The game with nothing hidden, for filters to be tested on.
    pub fn board(&self) -> View {
        self.game.board()
    }

    /// The sides that have not lost, if no two of them are enemies.
    pub fn winners(&self) -> Vec<usize> {
        let left: Vec<usize> = (1..=self.sides.len()).filter(|&side| !self.has_lost(side)).collect();
        let goes_on = left.iter().any(|&one| left.iter().any(|&other| self.are_enemies(one, other)));
        if goes_on { Vec::new() } else { left }
    }

    /// Takes their villages from the sides that have lost, as the game does after every command.
    pub fn free_villages_of_losers(&mut self) {
        let has_lost: Vec<bool> = (1..=self.sides.len()).map(|side| self.has_lost(side)).collect();
        if self.villages.values().any(|side| has_lost[side - 1]) {
            Arc::make_mut(&mut self.game.villages).retain(|_, side| !has_lost[*side - 1]);
        }
        self.work += self.villages.len() + self.sides.len() * self.units.len() / 8;
    }

    pub fn renew_fog(&mut self, side: usize) {
        self.work += self.game.renew_fog(side);
    }

    /// Sets whether the side to move delays its shroud updates.
    pub fn delay_shroud(&mut self, is_delayed: bool) {
        self.update_shroud();
        self.delays_shroud[self.game.playing - 1] = is_delayed;
    }

    /// Lets the units that have moved look around, if their side has delayed that.
    pub fn update_shroud(&mut self) {
        if !self.unexplored.is_empty() {
            let board = self.board();
            for (unit, hex) in std::mem::take(&mut self.unexplored) {
                self.game.clear_fog_around(&board, &unit, hex);
            }
            self.work += board.budget.spent();
        }
    }

    pub fn finish_side_turn(&mut self) {
        self.update_shroud();
        self.game.finish_side_turn();
    }

    /// Makes a side the one to move, without starting its turn.
    pub fn pass_to(&mut self, side: usize, turn: i32) -> Result<(), Problem> {
        self.side_mut(side)?;
        (self.game.playing, self.game.turn) = (side, turn);
        Ok(())
    }

    /// Returns what could not be modelled of the healing.
    pub fn start_side_turn(&mut self, heals: bool) -> Notes {
        self.work += 50 * self.units.len();
        self.game.start_side_turn(heals).into_iter().flat_map(|(_, notes)| notes).collect()
    }

    /// Pays for a recruit or a recalled unit of the side to move, and puts it on a castle.
    pub fn pay_and_place(&mut self, unit: MapUnit, hex: Hex, cost: i32) -> Result<(), Problem> {
        let unit = self.game.pay_for(unit, hex, cost)?;
        self.set_unit(unit.clone())?;
        self.capture(hex, Some(unit.side));
        self.unexplored.push((unit, hex));
        if !self.delays_shroud[self.playing - 1] {
            self.update_shroud();
        }
        Ok(())
    }

    /// Moves a unit of the side to move along a path that starts on its hex. Returns the hexes that it has covered.
    ///
    /// A move that a sighting can cut short stops on `recorded_end`, where the record gives that.
    pub fn walk(
        &mut self,
        path: &[Hex],
        stops_for: StopsFor,
        recorded_end: Option<Hex>,
    ) -> Result<(Vec<Hex>, Option<Interruption>), Problem> {
        let [from, to] = [path.first(), path.last()].map(|hex| hex.copied().unwrap_or_default());
        let (index, board) = (self.find_ours(from)?, self.board());
        let (unit, viewer) = (&board.units[index], self.side_to_move().with_allies_sight(&self.sides));
        let unseen: Vec<&MapUnit> = board.units.iter().filter(|other| !board.is_seen_by(&viewer, other)).collect();
        let is_near = |other: &&&MapUnit| path.iter().any(|hex| hex.distance(other.hex) <= 1);
        let left_out: Vec<_> = unseen.iter().filter(is_near).map(|other| (other.hex, None)).collect();
        let way = board.scene().changed(&left_out).way_along(unit, path);
        if way.len() < 2 {
            return Err(Problem::OutOfReach { from, to });
        }

        let is_startling = |other: &&&MapUnit| match viewer.is_enemy_of(other.side) {
            _ if other.now.petrified || other.is_hidden => false,
            true => !board.is_hiding(other),
            false => stops_for == StopsFor::Anybody,
        };
        let startling: Vec<usize> =
            unseen.iter().filter(is_startling).filter_map(|other| board.map().index(other.hex)).collect();
        let (is_delayed, mut has_sighted) = (self.delays_shroud[unit.side - 1], false);
        let can_sight = stops_for != StopsFor::Nobody && !is_delayed && self.explores(unit.side);
        let (covered, interruption) =
            self.game.walk_along(&board, index, &way, board.has_lost(unit.side), |game, hex| {
                if is_delayed {
                    self.unexplored.push((unit.clone(), hex));
                    return false;
                }
                let seen = game.clear_fog_around(&board, unit, hex);
                has_sighted |= can_sight && startling.iter().any(|other| seen.contains(other));
                // The game does not stop a unit where that would cost it the rest of its moves.
                can_sight
                    && !board.is_village_to_take(hex, unit.side)
                    && recorded_end.map_or(has_sighted, |end| end == hex)
            });
        if interruption.is_some() {
            self.update_shroud();
        }
        self.work += board.budget.spent() + path.len() * unseen.len();
        Ok((way[..covered].iter().map(|&(hex, _)| hex).collect(), interruption))
    }

    /// Makes the strikes of a fight, with random numbers from `draw`. A unit that dies stays on its hex, without HP,
    /// until [`Self::reward`].
    pub fn strike(
        &mut self,
        hexes: [Hex; 2],
        weapon: usize,
        reply: Option<usize>,
        draw: &mut dyn FnMut() -> u32,
    ) -> Result<Fought, Problem> {
        self.find_ours(hexes[0])?;
        let board = self.board();
        let attack = board.attack_solved_by(hexes, weapon, |solver, declared, _| solver.unsolved(declared, reply))?;
        let (mut dice, mut blows, mut damages) = (Dice::new(draw, self.scenario.reduced_rng), Vec::new(), Vec::new());
        let wounds = attack.exchange.play(|strike| {
            let dealt = dice.hits(strike).then_some(strike.damage.min(strike.target_hp));
            blows.push(Blow { by: strike.by, to_hit: strike.to_hit, dealt });
            damages.push(strike.damage);
            dealt.is_some()
        });
        let fighters = Role::BOTH.map(|role| attack.wounded(wounds, role));
        fighters.iter().try_for_each(|unit| self.set_unit(unit.clone()))?;
        self.work += board.budget.spent() + 10 * blows.len();
        let (reply, sides, killed) =
            (attack.exchange.reply, attack.fighters.map(|unit| unit.side), wounds.map(|own| own.is_dead()));
        Ok(Fought {
            fight: Fight { hexes, sides, weapon, reply, blows, killed, advancements: [0; 2] },
            damages,
            changes_sight: !wounds[1].can_fight() || wounds[1].slowed && !attack.fighters[1].now.slowed,
            fighters,
            plagues: attack.plagues(),
            notes: attack.notes,
        })
    }

    /// Takes the dead of a fight away, and gives the survivors their XP without advancing them. Returns the unit that
    /// plague raises, for the caller to place.
    pub fn reward(&mut self, Fought { fight, fighters, plagues, .. }: &Fought) -> Option<MapUnit> {
        let mut raised = None;
        for role in Role::BOTH {
            let (hex, enemy) = (fight.hexes[role], &fighters[role.other()]);
            // An event may have removed the fighter, or put another unit in its place.
            let is_fighter = |&index: &usize| self.units[index].identity.id == fighters[role].identity.id;
            let Some(index) = self.find(hex).ok().filter(is_fighter) else { continue };
            let unit = &self.units[index];
            if unit.now.is_dead() {
                raised = plagues.corpse(role, unit, enemy, self);
                self.game.units.remove(index);
            } else {
                let reward = Reward::without_advancing(unit.borrowed(), enemy.borrowed(), fight.killed[role.other()]);
                self.game.units[index] = unit.after(reward.apply(unit.now));
            }
        }
        raised
    }

    /// Renews the defender's fog if the fight has changed what its side sees.
    pub fn look_after(&mut self, fought: &Fought) {
        if fought.changes_sight {
            self.renew_fog(fought.fight.sides[1]);
        }
    }

    /// Lets the unit on a hex take the advancement with this index among those that it is offered.
    pub fn advance(&mut self, hex: Hex, choice: usize) -> Option<()> {
        let unit = self.unit_on(hex)?;
        self.set_unit(unit.with_unit(unit.advanced(choice)?)).ok()?;
        self.game.clear_fog_around_unit(hex);
        Some(())
    }
}
