//! A board's units and fights as requests for the ordinary calculator.

use super::{Builder, RulesOf, plain_rules, portable, spec_of};
use crate::scene::Placed;
use crate::{Board, Hex, Note, Notes, Piece, Power, Problem};
use skirmish_combat::rules::{Id, Layer, Rule, UnitType};
use skirmish_combat::spec::WeaponChoice;
use skirmish_combat::{Fight, FighterSpec, Job, Ruleset, Setting};
use std::sync::Arc;

/// Enough for any XP that one fight gives.
const PROMOTIONS: usize = 3;

/// Specs whose units lie in `layer`, which goes over [`Ruleset::core`]. Their XP needs no further modifier.
pub struct Fighters {
    pub specs: Vec<FighterSpec>,
    pub layer: Layer,
    pub setting: Setting,
    pub notes: Notes,
}

impl Fighters {
    /// The first against the second, with the full odds and their working.
    pub fn fight(&self) -> Option<Job<Fight>> {
        let rules = Ruleset::core().with(self.layer.clone());
        Some(skirmish_combat::fight(&rules, [self.specs.first()?, self.specs.get(1)?], &self.setting))
    }
}

impl Board {
    /// Units of the board or the recall list, each with its own rules and its defense where it stands.
    pub fn fighters(&self, pieces: &[&Piece]) -> Fighters {
        self.world.budget.renew();
        let mut builder = Builder { below: Ruleset::core(), layer: Layer::default() };
        let spec = |piece: &&Piece| {
            self.add(&mut builder, Placed::at_home(piece), &portable::rules, &portable::abilities(piece))
        };
        Fighters {
            specs: pieces.iter().map(spec).collect(),
            layer: builder.layer,
            setting: self.setting(self.time().1),
            notes: pieces
                .iter()
                .flat_map(|piece| piece.powers().filter_map(portable::note).chain(self.notes_off_the_board(piece)))
                .collect(),
        }
    }

    /// An attack, with all that the map adds to it, so that the odds are exactly those of [`Board::attacks`].
    pub fn fight(&self, from: Hex, via: Hex, target: Hex, weapon: Option<usize>) -> Result<Fighters, Problem> {
        self.world.budget.renew();
        let piece = |hex| self.index_at(hex).map(|index| &self.pieces[index]).ok_or(Problem::NoSuchAttack);
        let fighters = [Placed { piece: piece(from)?, hex: via }, Placed::at_home(piece(target)?)];
        if !self.world.map.is_in_play(via) || via.distance(target) != 1 || from == target {
            return Err(Problem::NoSuchAttack);
        }
        let mut situation = self.situation(fighters);
        let mut builder = Builder { below: Ruleset::core(), layer: Layer::default() };
        let specials = |power: &Power| {
            portable::core_rule(power)
                .filter(|_| power.is_plain())
                .map_or_else(|| plain_rules(power), |rule| vec![rule])
        };
        let mut specs = Vec::new();
        for (side, fighter) in fighters.into_iter().enumerate() {
            let spec = self.add(&mut builder, fighter, &specials, &situation.gifts[side]);
            let weapon = weapon.filter(|_| side == 0).map(WeaponChoice::Index);
            specs.push(FighterSpec { weapon, defense: Some(situation.defenses[side] as i32), ..spec });
            situation.notes.extend(self.notes_off_the_board(fighter.piece));
        }
        Ok(Fighters { specs, layer: builder.layer, setting: self.setting(situation.light), notes: situation.notes })
    }

    /// The percentage of its listed XP that a unit needs in this game.
    pub fn xp_percent(&self) -> i32 {
        self.world.xp_percent
    }

    /// In the calculator there is no position to bear the notes that concern all its units.
    fn notes_off_the_board(&self, piece: &Piece) -> Notes {
        let raised = (piece.hp > piece.max_hp).then(|| Note::AboveMaximum(piece.kind_name.clone()));
        piece.notes.iter().chain(&*self.world.notes).cloned().chain(raised).collect()
    }

    fn setting(&self, light: i32) -> Setting {
        Setting { light: Some(light.clamp(-100, 100)), reduced_rng: self.reduced_rng, ..Setting::default() }
    }

    fn add(
        &self,
        builder: &mut Builder,
        Placed { piece, hex }: Placed,
        specials: RulesOf,
        abilities: &[Arc<Rule>],
    ) -> FighterSpec {
        let next = |stage: &Piece| Some(piece.advanced(stage.advances_to.first()?, &self.world));
        let stages: Vec<Piece> = std::iter::successors(next(piece), next).take(PROMOTIONS).collect();
        let mut advances_to: Vec<Id> = Vec::new();
        let mut spec = FighterSpec::default();
        for stage in stages.iter().rev().chain([piece]) {
            let own = match std::ptr::eq(stage, piece) {
                true => {
                    let [hp, max_hp] = piece.bounded_hp();
                    UnitType { hp: hp.max(max_hp), ..builder.kind(stage, specials, abilities) }
                }
                false => builder.kind(stage, &portable::rules, &portable::abilities(stage)),
            };
            let id = Id::from(format!("{} #{}", stage.kind, builder.layer.units.len() + 1));
            let (name, base, overrides) =
                (Some(stage.kind_name.clone()), Some(stage.kind.clone()), stage.movetype.clone());
            let advances_to = std::mem::replace(&mut advances_to, vec![id.clone()]);
            let kind = UnitType { id, name, base, overrides, advances_to, ..own };
            spec = spec_of(piece, &kind);
            builder.layer.units.push(kind.into());
        }
        let mut terrain = self.ground(hex).map(|ground| ground.kinds()).unwrap_or_default();
        terrain.retain(|id| builder.below.terrains.iter().any(|known| known.id == *id));
        let defense = self.defense(piece, hex).map(|defense| defense as i32);
        FighterSpec { name: Some(piece.name.clone()).filter(|name| !name.is_empty()), terrain, defense, ..spec }
    }
}
