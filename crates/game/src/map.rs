//! The terrain of each hex.

use crate::{Hex, Problem};
use serde::{Deserialize, Serialize};
use skirmish_rules::Ground;
use std::ops::RangeInclusive;

/// The most columns of a map, and the most rows.
pub const MAX_MAP_SIDE: usize = 256;

/// The hexes in play, and the border of one hex around them. The default map has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    width: i32,
    height: i32,
    grounds: Vec<Ground>,
    /// The index in `grounds` of each hex's terrain, row by row.
    cells: Vec<u32>,
}

impl Map {
    /// `cells` holds an index of `grounds` for each hex, row by row and with the border.
    pub fn new([width, height]: [i32; 2], grounds: Vec<Ground>, cells: Vec<u32>) -> Result<Self, Problem> {
        let map = Self { width, height, grounds, cells };
        map.check().map(|()| map)
    }

    pub(crate) fn check(&self) -> Result<(), Problem> {
        if self.width.max(self.height) > MAX_MAP_SIDE as i32 {
            return Err(Problem::MapTooLarge);
        }
        let is_whole = self.width.min(self.height) > 0
            && self.cells.len() as i32 == (self.width + 2) * (self.height + 2)
            && self.cells.iter().all(|&cell| (cell as usize) < self.grounds.len());
        is_whole.then_some(()).ok_or(Problem::BadMap)
    }

    /// A copy of the map in which the hexes that fail the test have no terrain.
    pub(crate) fn showing(&self, is_shown: impl Fn(Hex) -> bool) -> Self {
        let (mut grounds, mut places) = (vec![Ground::void()], vec![0; self.grounds.len()]);
        let cell = |(hex, &old): (Hex, &u32)| {
            if is_shown(hex) && places[old as usize] == 0 {
                places[old as usize] = grounds.len() as u32;
                grounds.push(self.grounds[old as usize].clone());
            }
            if is_shown(hex) { places[old as usize] } else { 0 }
        };
        let cells = self.hexes_with_border().zip(&self.cells).map(cell).collect();
        Self { cells, grounds, ..*self }
    }

    /// Its columns and rows, without the border.
    pub fn size(&self) -> [i32; 2] {
        [self.width, self.height]
    }

    /// The number of hexes, with the border.
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// A hex's place in a list of [`Map::area`] items.
    #[inline]
    pub fn index(&self, Hex { x, y }: Hex) -> Option<usize> {
        let is_inside = (0..self.width + 2).contains(&x) && (0..self.height + 2).contains(&y) && self.area() > 0;
        is_inside.then(|| (y * (self.width + 2) + x) as usize)
    }

    #[inline]
    pub fn is_in_play(&self, hex: Hex) -> bool {
        (1..=self.width).contains(&hex.x) && (1..=self.height).contains(&hex.y)
    }

    /// The hexes in play, column by column.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        (1..=self.width).flat_map(|x| (1..=self.height).map(move |y| Hex { x, y }))
    }

    /// All its hexes, in the order of their indices.
    pub fn hexes_with_border(&self) -> impl Iterator<Item = Hex> {
        (0..self.height + 2).flat_map(|y| (0..self.width + 2).map(move |x| Hex { x, y })).take(self.area())
    }

    /// The map's different terrains.
    pub fn grounds(&self) -> &[Ground] {
        &self.grounds
    }

    /// A hex's terrain, with its index in [`Map::grounds`].
    #[inline]
    pub fn numbered_ground(&self, hex: Hex) -> Option<(usize, &Ground)> {
        let number = self.cells[self.index(hex)?] as usize;
        Some((number, &self.grounds[number]))
    }

    pub fn ground(&self, hex: Hex) -> Option<&Ground> {
        self.numbered_ground(hex).map(|(_, ground)| ground)
    }

    pub(crate) fn set_ground(&mut self, hex: Hex, ground: &Ground) {
        let Some(cell) = self.index(hex) else { return };
        let known = self.grounds.iter().position(|own| own.code == ground.code);
        self.cells[cell] = known.unwrap_or(self.grounds.len()) as u32;
        self.grounds.extend(known.is_none().then(|| ground.clone()));
    }

    /// Roughly the bytes of memory that it takes.
    pub(crate) fn memory(&self) -> usize {
        8 * self.area() + 500 * self.grounds.len()
    }

    /// The indices of the hexes in some rectangles, as one range for each row of each rectangle. A rectangle is given
    /// as its first and last column, and its first and last row.
    pub fn runs<'a>(&'a self, rectangles: &'a [[[i32; 2]; 2]]) -> impl Iterator<Item = RangeInclusive<usize>> + 'a {
        rectangles.iter().flat_map(move |&[[left, right], [top, bottom]]| {
            let (left, right) = (left.max(0), right.min(self.width + 1));
            (top.max(0)..=bottom.min(self.height + 1))
                .filter_map(move |y| Some(self.index(Hex { x: left, y })?..=self.index(Hex { x: right, y })?))
        })
    }
}
