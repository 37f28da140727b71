//! The map, the times of day and the sides, as far as they are seen.

use super::tree::{bare, tag};
use crate::filter::LocationFilter;
use crate::power::Tunnel;
use crate::{Board, Ground, Hex, Side};
use skirmish_wml::Node;
use std::collections::BTreeMap;

/// The terrain that stands in for what is not shown.
const VOID: &str = "Xv";

/// The top left and the bottom right corner. Hexes keep their numbers.
pub struct Window([Hex; 2]);

impl Window {
    pub fn new(board: &Board, corners: Option<[Hex; 2]>) -> Option<Self> {
        let [width, height] = board.size();
        let [one, other] = corners.unwrap_or([Hex { x: 1, y: 1 }, Hex { x: width, y: height }]);
        let low = Hex { x: one.x.min(other.x).max(1), y: one.y.min(other.y).max(1) };
        let high = Hex { x: one.x.max(other.x).min(width), y: one.y.max(other.y).min(height) };
        (width > 0 && low.x <= high.x && low.y <= high.y).then_some(Self([low, high]))
    }

    pub fn holds(&self, Hex { x, y }: Hex) -> bool {
        let [low, high] = self.0;
        (low.x..=high.x).contains(&x) && (low.y..=high.y).contains(&y)
    }

    /// A unit that is seen shows its own ground, and the map's border belongs to the hexes beside it.
    fn ground<'a>(&self, board: &'a Board, hex: Hex) -> Option<&'a Ground> {
        let [width, height] = board.size();
        let is_held = self.holds(Hex { x: hex.x.clamp(1, width), y: hex.y.clamp(1, height) });
        board
            .ground(hex)
            .or_else(|| board.world.map.ground(hex).filter(|_| board.index_at(hex).is_some()))
            .filter(|_| is_held)
    }

    fn columns(&self) -> impl Iterator<Item = i32> + Clone + use<> {
        0..=self.0[1].x + 1
    }

    fn rows(&self) -> impl Iterator<Item = i32> + Clone + use<> {
        0..=self.0[1].y + 1
    }

    fn shown<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (Hex, &'a Ground)> {
        let hexes = self.rows().flat_map(|y| self.columns().map(move |x| Hex { x, y }));
        hexes.filter_map(|hex| Some((hex, self.ground(board, hex)?)))
    }

    pub fn grounds<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = &'a str> {
        self.shown(board).map(|(_, ground)| &ground.code[..])
    }

    /// As a save writes fog and shroud.
    fn veil(&self, is_clear: impl Fn(Hex) -> bool) -> String {
        let marks = |x| self.rows().map(|y| if is_clear(Hex { x, y }) { '1' } else { '0' }).collect::<String>();
        self.columns().map(|x| format!("|{}", marks(x))).collect()
    }
}

/// A tag whose `x` and `y` list these hexes, which come row by row.
fn area(name: &str, hexes: &[Hex]) -> Node {
    let runs = || hexes.chunk_by(|one, next| (one.x + 1, one.y) == (next.x, next.y));
    let xs: Vec<_> = runs().map(|run| format!("{}-{}", run[0].x, run[run.len() - 1].x)).collect();
    let ys: Vec<_> = runs().map(|run| run[0].y.to_string()).collect();
    tag(name, &[("x", &xs.join(",")), ("y", &ys.join(","))])
}

pub fn scenario(board: &Board, window: &Window) -> Node {
    let (world, schedule) = (&board.world, &board.world.schedule);
    let code = |x, y| window.ground(board, Hex { x, y }).map_or(VOID, |ground| &ground.code);
    let rows: Vec<_> =
        window.rows().map(|y| window.columns().map(|x| code(x, y)).collect::<Vec<_>>().join(",")).collect();
    let mut scenario = tag(
        "snapshot",
        &[
            ("map_data", &rows.join("\n")),
            ("turn_at", &world.turn),
            ("playing_team", &(world.playing - 1)),
            ("viewer", &world.viewer),
            ("turns", &world.last_turn.unwrap_or(-1)),
            ("experience_modifier", &world.xp_percent),
            ("liminal_bonus", &schedule.liminal_peak),
        ],
    );
    scenario.children.extend(world.is_over.then(|| Node::new("end_level_data")));
    let times = |cycle: usize| {
        let times = schedule.cycles[cycle].iter();
        times.map(|time| tag("time", &[("id", &time.id), ("name", &time.name), ("lawful_bonus", &time.light)]))
    };
    scenario.children.extend(times(0));
    let mut areas = BTreeMap::<_, Vec<_>>::new();
    for (hex, _) in window.shown(board) {
        areas.entry(world.map.index(hex).map_or(0, |index| schedule.cells[index] as usize)).or_default().push(hex);
    }
    for (cycle, hexes) in areas.into_iter().filter(|&(cycle, _)| cycle > 0) {
        let mut area = area("time_area", &hexes);
        area.children.extend(times(cycle));
        scenario.children.push(area);
    }
    scenario.children.extend(world.tunnels.iter().filter_map(|one| tunnel(board, window, one)));
    let mut teams = BTreeMap::new();
    scenario.children.extend(world.sides.iter().map(|one| side(board, window, one, &mut teams)));
    scenario
}

/// An end that names hexes is cut down to those that are shown.
fn tunnel(board: &Board, window: &Window, tunnel: &Tunnel) -> Option<Node> {
    let mut node = bare(&tunnel.node);
    node.retain_keys(|key| ["reversed", "always_visible", "pass_allied_units"].contains(&key));
    let names_hexes = |end: &Node| end.any(&|part| part.get("x").or(part.get("y")).is_some());
    for end in node.children.iter_mut().filter(|end| ["source", "target"].contains(&&*end.tag) && names_hexes(end)) {
        let filter = LocationFilter::read(end);
        let passes = |&hex: &Hex| filter.passes(board.scene(), hex, None) == Ok(true);
        let hexes: Vec<_> = window.shown(board).map(|(hex, _)| hex).filter(passes).collect();
        *end = area(&end.tag, Some(&hexes).filter(|hexes| !hexes.is_empty())?);
    }
    Some(node)
}

/// Teams go by numbers, and only a side with a unit in sight has a name.
fn side<'a>(board: &Board, window: &Window, side: &'a Side, teams: &mut BTreeMap<&'a str, usize>) -> Node {
    let number = |team: &'a String| {
        let next = teams.len();
        teams.entry(team).or_insert(next).to_string()
    };
    let own: Vec<_> = side.teams.iter().map(number).collect();
    let mut node = tag("side", &[("team_name", &own.join(",")), ("color", &side.color)]);
    if board.pieces.iter().any(|piece| piece.side == side.number && window.holds(piece.hex)) {
        node.set("side_name", &side.name);
        node.set("controller", if side.is_idle { "null" } else { "" });
    }
    if side.number == board.world.viewer {
        let is_seen = |hex| window.ground(board, hex).is_some() && board.ground(hex).is_some();
        node.set("shroud_data", &window.veil(is_seen));
        node.set("fog_data", &window.veil(|hex| is_seen(hex) && !board.is_fogged(hex)));
        ["shroud", "fog"].into_iter().for_each(|key| node.set(key, "yes"));
    }
    let mut villages: Vec<_> = board.world.villages.keys().copied().collect();
    villages.retain(|&hex| window.holds(hex) && board.owner(hex) == Some(side.number));
    villages.sort_unstable();
    node.children.extend(villages.iter().map(|hex| tag("village", &[("x", &hex.x), ("y", &hex.y)])));
    node
}
