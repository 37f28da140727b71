//! Where a unit can go this turn.

use crate::filter::{Answer, any};
use crate::power::Tunnel;
use crate::scene::{Placed, Scene};
use crate::terrain::IMPASSABLE;
use crate::{Board, Hex, Note, Notes, Piece};
use rustc_hash::{FxHashMap, FxHashSet};
use skirmish_combat::rules::Quantity;
use std::collections::BinaryHeap;

const WORK_PER_HEX: usize = 30;

#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// Its own hex and the empty ones where it can stop, in order.
    pub hexes: Vec<Hex>,
    pub notes: Notes,
    /// Those and the hexes of the allies that it can pass, in order, with the moves that it has left on each.
    pub(crate) passed: Vec<(Hex, i32)>,
}

impl Reach {
    /// The moves that it has left on a hex where it can stop.
    pub(crate) fn left_on(&self, hex: Hex) -> Option<i32> {
        self.hexes.binary_search(&hex).ok()?;
        Some(self.passed[self.passed.binary_search_by_key(&hex, |&(own, _)| own).ok()?].1)
    }
}

struct Walk<'a> {
    scene: Scene<'a>,
    unit: Placed<'a>,
    /// Those that it may use, and has not yet.
    tunnels: Vec<&'a Tunnel>,
    notes: Notes,
    enters_shroud: bool,
}

impl Board {
    /// The hexes that the game marks as a unit's reach, with the moves that it has left and with all of them. For the
    /// viewer's own units these run on under shroud, although no move can be ordered there.
    pub fn marked_reach(&self, index: usize) -> [Vec<Hex>; 2] {
        let piece = &self.pieces[index];
        if piece.side != self.world.viewer || piece.is_petrified || !self.world.sight.has_shroud() {
            return [self.reach(index), self.full_reach(index)].map(|reach| reach.hexes.clone());
        }
        [piece.moves, piece.max_moves]
            .map(|moves| Walk { enters_shroud: true, ..Walk::new(self.scene(), piece) }.reach(moves).hexes)
    }

    /// Where a unit can be sent with the moves that it has left. No way leads through shroud.
    pub fn reach(&self, index: usize) -> &Reach {
        let piece = &self.pieces[index];
        self.reaches[index][0].get_or_init(|| self.scene().reach(piece))
    }

    /// The same with all its moves, as when its side's turn starts.
    pub fn full_reach(&self, index: usize) -> &Reach {
        let piece = &self.pieces[index];
        if piece.is_petrified || piece.moves == piece.max_moves {
            return self.reach(index);
        }
        self.reaches[index][1].get_or_init(|| Walk::new(self.scene(), piece).reach(piece.max_moves))
    }
}

impl<'a> Scene<'a> {
    /// For a unit that has not left its hex.
    pub fn reach(self, piece: &'a Piece) -> Reach {
        Walk::new(self, piece).reach(piece.moves)
    }
}

impl<'a> Walk<'a> {
    fn new(scene: Scene<'a>, piece: &'a Piece) -> Self {
        let unit = Placed::at_home(piece);
        let mut walk = Self { scene, unit, tunnels: Vec::new(), notes: Notes::new(), enters_shroud: false };
        let offers = scene.offers(unit, |power| power.changes == Quantity::Teleport);
        let own =
            offers.iter().flat_map(|offer| offer.power.tunnels.iter().map(|tunnel| (tunnel, offer.applies.clone())));
        for (tunnel, applies) in own.chain(scene.world.tunnels.iter().map(|tunnel| (tunnel, Ok(true)))) {
            if walk.holds("teleport", applies.and_then(|_| tunnel.traveller.passes(scene, unit, None))) {
                walk.tunnels.push(tunnel);
            }
        }
        walk
    }

    fn holds(&mut self, rule: &str, answer: Answer) -> bool {
        answer.map_err(|part| self.notes.insert(Note::Unsupported { rule: rule.to_owned(), part: part.0 })) == Ok(true)
    }

    fn exits(&mut self, from: Hex) -> Vec<Hex> {
        let (scene, unit, world, mut exits) = (self.scene, Some(self.unit), self.scene.world, Vec::new());
        let is_enemy = world.are_enemies(world.viewer, self.unit.piece.side);
        for tunnel in std::mem::take(&mut self.tunnels) {
            let is_seen = |hex| !is_enemy || tunnel.is_always_visible || !world.sight.is_fogged(&world.map, hex);
            if !is_seen(from) || !self.holds("teleport", tunnel.source.passes(scene, from, unit)) {
                self.tunnels.push(tunnel);
                continue;
            }
            let open = world.map.hexes().take_while(|_| world.budget.spend(1));
            let open = open.filter(|&hex| is_seen(hex) && (tunnel.passes_allies || scene.at(hex).is_none()));
            exits.extend(open.filter(|&hex| self.holds("teleport", tunnel.target.passes(scene, hex, unit))));
        }
        exits
    }

    fn is_stopped_at(&mut self, hex: Hex) -> bool {
        let (scene, piece) = (self.scene, self.unit.piece);
        let holds_it =
            |other: Placed| other.piece.has_zoc && !other.piece.is_petrified && scene.are_enemies(piece, other.piece);
        hex.neighbours().into_iter().any(|beside| scene.at(beside).is_some_and(holds_it)) && {
            let offers = scene.offers(Placed { piece, hex }, |power| power.changes == Quantity::Skirmisher);
            !self.holds("skirmisher", any(offers.into_iter().map(|offer| offer.applies)))
        }
    }

    /// A hex costs the same from every side, so the first way to it is the best.
    fn reach(mut self, moves: i32) -> Reach {
        let (scene, world, Placed { piece, hex: home }) = (self.scene, self.scene.world, self.unit);
        let (mut queue, mut met) = (BinaryHeap::from([(moves, home)]), FxHashSet::from_iter([home]));
        let (mut costs, mut passed, slowness) = (FxHashMap::default(), Vec::new(), 1 + i32::from(piece.is("slowed")));
        while let Some((left, from)) = queue.pop() {
            passed.push((from, left));
            if left == 0 {
                continue;
            } else if !world.budget.spend(WORK_PER_HEX) {
                self.notes.insert(Note::TooMuchWork);
                continue;
            }
            for hex in from.neighbours().into_iter().chain(self.exits(from)) {
                let Some(index) = world.map.index(hex).filter(|_| world.map.is_in_play(hex) && met.insert(hex)) else {
                    continue;
                };
                if !self.enters_shroud && world.sight.is_shrouded(&world.map, hex) {
                    continue;
                }
                let cost = *costs.entry(world.map.ground_index(index)).or_insert_with_key(|&ground| {
                    let ground = &world.map.grounds[ground];
                    self.notes.extend((!ground.is_known).then(|| Note::UnknownTerrain(ground.code.clone())));
                    Some(ground.cost(&piece.movetype))
                        .filter(|&cost| cost < IMPASSABLE)
                        .map_or(IMPASSABLE, |cost| cost * slowness)
                });
                if cost <= left && !scene.at(hex).is_some_and(|other| scene.are_enemies(piece, other.piece)) {
                    queue.push((if cost < left && self.is_stopped_at(hex) { 0 } else { left - cost }, hex));
                }
            }
        }
        passed.sort_unstable();
        let hexes =
            passed.iter().map(|&(hex, _)| hex).filter(|&hex| scene.at(hex).is_none_or(|unit| unit.is(self.unit)));
        Reach { hexes: hexes.collect(), notes: self.notes, passed }
    }
}
