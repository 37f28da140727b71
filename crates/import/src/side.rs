//! Reads the sides, with their gold and what each has seen of the map.

use crate::filter::{ids, rectangles};
use skirmish_game::{ClearHexes, Controller, Defeat, Economy, Hex, Map, Sharing, Side};
use skirmish_wml::Node;
use std::collections::BTreeSet;

const COLORS: [&str; 9] = ["red", "blue", "green", "purple", "black", "brown", "orange", "white", "teal"];
const MAX_TEAMS: usize = 64;
/// Every side gains this much gold each turn, besides the `income` that its markup gives.
pub const BASE_INCOME: i32 = 2;

/// Reads a side's fog or shroud. A save writes them column by column, with a 1 for each clear hex.
fn clear_hexes(side: &Node, switch: &str, data: &str, map: &Map) -> Option<ClearHexes> {
    let mut clear = side.is(switch).then(|| vec![false; map.area()])?;
    for (column, x) in side.text(data).split('|').skip(1).zip(0..) {
        let marks = column.bytes().filter(|mark| b"01".contains(mark)).zip(0..);
        marks
            .filter(|&(mark, _)| mark == b'1')
            .filter_map(|(_, y)| map.index(Hex { x, y }))
            .for_each(|hex| clear[hex] = true);
    }
    Some(ClearHexes(clear.into()))
}

fn lifted_fog(lifted: &Node, map: &Map) -> ClearHexes {
    let mut clear = vec![false; map.area()];
    // The game writes runs that do not overlap, so there are no more of them than hexes.
    map.runs(&rectangles(lifted)).take(map.area()).for_each(|run| clear[run].fill(true));
    ClearHexes(clear.into())
}

fn economy(side: &Node) -> Economy {
    Economy {
        gold: side.int("gold").unwrap_or(0),
        base_income: BASE_INCOME + side.int("income").unwrap_or(0),
        village_gold: side.int("village_gold").unwrap_or(1),
        village_support: side.int("village_support").unwrap_or(1),
        recall_cost: side.int("recall_cost").unwrap_or(20),
        recruits: ids(side.text("recruit")).into(),
        recall_list: Default::default(),
    }
}

fn defeat(side: &Node) -> Defeat {
    match side.text("defeat_condition") {
        "no_units_left" => Defeat::NoUnitsLeft,
        "never" => Defeat::Never,
        "always" => Defeat::Always,
        _ => Defeat::NoLeaderLeft,
    }
}

pub fn read_sides(sides: &[&Node], map: &Map) -> Vec<Side> {
    let teams: Vec<BTreeSet<_>> = sides.iter().map(|side| side.list("team_name").take(MAX_TEAMS).collect()).collect();
    let read = |(index, side): (usize, &&Node)| {
        let color = side.given("color").map_or(Ok(index + 1), |color| color.parse().map_err(|_| color));
        let name = ["side_name", "current_player", "save_id"].into_iter().find_map(|key| side.given(key));
        Side {
            number: index + 1,
            name: name.unwrap_or_default().into(),
            player: side.text("current_player").into(),
            color: color.map_or_else(|name| name, |number| COLORS[number.wrapping_sub(1) % COLORS.len()]).into(),
            controller: match side.text("controller") {
                "human" | "network" => Controller::Human,
                "null" => Controller::Nobody,
                _ => Controller::Ai,
            },
            defeat: defeat(side),
            enemies: (0..sides.len()).map(|other| other != index && teams[index].is_disjoint(&teams[other])).collect(),
            economy: side.get("gold").map(|_| economy(side)),
            linked_village_income: None,
            sharing: match side.given("share_vision").unwrap_or("all") {
                "all" => Sharing::All,
                "shroud" => Sharing::Shroud,
                _ => Sharing::Nothing,
            },
            shroud: clear_hexes(side, "shroud", "shroud_data", map),
            fog: clear_hexes(side, "fog", "fog_data", map),
            lifted_fog: side.child("fog_override").map(|lifted| lifted_fog(lifted, map)).unwrap_or_default(),
        }
    };
    sides.iter().enumerate().map(read).collect()
}
