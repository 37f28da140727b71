//! A value for each hex.

use skirmish_game::{Hex, Map};
use std::ops::{Index, IndexMut};

/// It covers the hexes in play and their neighbours, in the order of [`Map::index`].
#[derive(Clone)]
pub struct Grid<T> {
    columns: i32,
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(map: &Map, value: impl FnMut(Hex) -> T) -> Self {
        Self::of_cells(map, map.hexes_with_border().map(value).collect())
    }

    pub fn of_cells(map: &Map, cells: Vec<T>) -> Self {
        Self { columns: map.size()[0] + 2, cells }
    }
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.cells[(hex.y * self.columns + hex.x) as usize]
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.cells[(hex.y * self.columns + hex.x) as usize]
    }
}
