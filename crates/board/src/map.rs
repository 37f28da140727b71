use crate::hex::Area;
use crate::terrain::TerrainTypes;
use crate::{Ground, Hex, Problem};
use std::collections::BTreeMap;

const MAX_SIDE: usize = 256;

/// The hexes in play, and the border of one hex around them.
#[derive(Debug, Default)]
pub(crate) struct Map {
    pub width: i32,
    pub height: i32,
    pub grounds: Vec<Ground>,
    /// Indices of `grounds`, row by row.
    cells: Vec<u32>,
}

impl Map {
    pub fn read(data: &str, types: &TerrainTypes) -> Result<Self, Problem> {
        let (mut map, mut indices) = (Self::default(), BTreeMap::new());
        let rows = || data.lines().filter(|line| !line.trim().is_empty() && !line.contains('='));
        let (columns, row_count) = (rows().next().map_or(0, |row| row.split(',').count()), rows().count());
        if columns.max(row_count) > MAX_SIDE + 2 {
            return Err(Problem::MapTooLarge);
        } else if columns.min(row_count) < 3 || rows().any(|row| row.split(',').count() != columns) {
            return Err(Problem::BadMap);
        }
        for cell in rows().flat_map(|row| row.split(',')) {
            // Names of starting places come before the code.
            let code = cell.split_whitespace().next_back().unwrap_or_default();
            map.cells.push(*indices.entry(code).or_insert_with(|| {
                map.grounds.push(Ground::new(code, types));
                map.grounds.len() as u32 - 1
            }));
        }
        Ok(Self { width: columns as i32 - 2, height: row_count as i32 - 2, ..map })
    }

    /// The number of hexes, with the border.
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    /// A hex's place in a list of [`Map::size`] items.
    #[inline]
    pub fn index(&self, Hex { x, y }: Hex) -> Option<usize> {
        let is_inside = (0..self.width + 2).contains(&x) && (0..self.height + 2).contains(&y) && self.size() > 0;
        is_inside.then(|| (y * (self.width + 2) + x) as usize)
    }

    #[inline]
    pub fn is_in_play(&self, hex: Hex) -> bool {
        (1..=self.width).contains(&hex.x) && (1..=self.height).contains(&hex.y)
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        (1..=self.width).flat_map(|x| (1..=self.height).map(move |y| Hex { x, y }))
    }

    #[inline]
    pub fn ground_index(&self, index: usize) -> usize {
        self.cells[index] as usize
    }

    pub fn ground(&self, hex: Hex) -> Option<&Ground> {
        self.index(hex).map(|index| &self.grounds[self.ground_index(index)])
    }

    /// The places of an area's hexes, as a run for each row of each rectangle.
    pub fn runs<'a>(&'a self, area: &'a Area) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> + 'a {
        area.0.iter().flat_map(move |[xs, ys]| {
            let (left, right) = (0.max(*xs.start()), (self.width + 1).min(*xs.end()));
            (0.max(*ys.start())..=(self.height + 1).min(*ys.end()))
                .filter_map(move |y| Some(self.index(Hex { x: left, y })?..=self.index(Hex { x: right, y })?))
        })
    }
}
