//! The sides, and what one of them can see of the map.

use crate::Hex;
use crate::hex::Area;
use crate::map::Map;
use skirmish_wml::Node;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Side {
    /// Counting from 1.
    pub number: usize,
    pub name: String,
    /// The game's name for it, such as `red`.
    pub color: String,
    /// The name of whoever plays it.
    pub player: String,
    /// A person plays it, and not the AI.
    pub is_human: bool,
    /// The game skips its turns.
    pub(crate) is_idle: bool,
    pub(crate) teams: Vec<String>,
    /// By side, counting from 0.
    enemies: Vec<bool>,
}

const COLORS: [&str; 9] = ["red", "blue", "green", "purple", "black", "brown", "orange", "white", "teal"];
const MAX_TEAMS: usize = 64;

impl Side {
    pub(crate) fn read_all(sides: &[&Node]) -> Vec<Self> {
        let teams: Vec<BTreeSet<_>> =
            sides.iter().map(|side| side.list("team_name").take(MAX_TEAMS).collect()).collect();
        let read = |(index, side): (usize, &&Node)| {
            let color = side.given("color").map_or(Ok(index + 1), |color| color.parse().map_err(|_| color));
            let name = ["side_name", "current_player", "save_id"].into_iter().find_map(|key| side.given(key));
            Self {
                number: index + 1,
                name: name.unwrap_or_default().to_owned(),
                color: color
                    .map_or_else(|name| name, |number| COLORS[number.wrapping_sub(1) % COLORS.len()])
                    .to_owned(),
                teams: teams[index].iter().map(|&team| team.to_owned()).collect(),
                player: side.text("current_player").to_owned(),
                is_human: ["human", "network"].contains(&side.text("controller")),
                is_idle: side.text("controller") == "null",
                enemies: (0..sides.len())
                    .map(|other| other != index && teams[index].is_disjoint(&teams[other]))
                    .collect(),
            }
        };
        sides.iter().enumerate().map(read).collect()
    }

    #[inline]
    pub fn is_enemy_of(&self, number: usize) -> bool {
        self.enemies.get(number.wrapping_sub(1)).is_some_and(|&is_enemy| is_enemy)
    }
}

/// By hex. Shroud hides the terrain, and fog only the units.
#[derive(Debug, PartialEq)]
pub(crate) struct Sight {
    shrouded: Vec<bool>,
    fogged: Vec<bool>,
}

impl Sight {
    pub fn read(nodes: &[&Node], viewer: &Side, map: &Map) -> Self {
        let own = nodes[viewer.number - 1];
        let veil = |switch, data, shared_by: &[&str]| {
            let mut covered = vec![own.is(switch); map.size()];
            let shares = |number, side: &Node| {
                number == viewer.number
                    || !viewer.is_enemy_of(number) && shared_by.contains(&side.given("share_vision").unwrap_or("all"))
            };
            for (side, _) in nodes.iter().zip(1..).filter(|&(side, number)| side.is(switch) && shares(number, side)) {
                for (column, x) in side.text(data).split('|').skip(1).zip(0..) {
                    let marks = column.bytes().filter(|mark| b"01".contains(mark)).zip(0..);
                    let clear = marks.filter(|&(mark, _)| mark == b'1').filter_map(|(_, y)| map.index(Hex { x, y }));
                    clear.for_each(|index| covered[index] = false);
                }
            }
            covered
        };
        let mut fogged = veil("fog", "fog_data", &["all"]);
        if let Some(lifted) = own.child("fog_override") {
            let area = Area::read(lifted.text("x"), lifted.text("y"));
            // The game writes runs that do not overlap, so there are no more of them than hexes.
            map.runs(&area).take(map.size()).for_each(|run| fogged[run].fill(false));
        }
        Self { shrouded: veil("shroud", "shroud_data", &["all", "shroud"]), fogged }
    }

    pub fn has_shroud(&self) -> bool {
        self.shrouded.contains(&true)
    }

    pub fn is_shrouded(&self, map: &Map, hex: Hex) -> bool {
        map.index(hex).is_none_or(|index| self.shrouded[index])
    }

    /// Shroud counts too.
    pub fn is_fogged(&self, map: &Map, hex: Hex) -> bool {
        map.index(hex).is_none_or(|index| self.shrouded[index] || self.fogged[index])
    }
}
