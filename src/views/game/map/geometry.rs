//! Where hexes lie, in the proportions that the game draws them in.

use skirmish_session::Hex;

const COLUMN: i32 = 54;
pub const ROW: i32 = 72;
/// From a hex's centre.
pub const OUTLINE: &str = "m-18-36h36l18 36-18 36h-36l-18-36z";

pub fn centre(Hex { x, y }: Hex) -> [i32; 2] {
    [COLUMN * x, ROW * y + if x % 2 == 0 { ROW / 2 } else { 0 }]
}

/// The drawing's width and height for a map of this size, with a margin.
pub fn extent([columns, rows]: [i32; 2]) -> [f64; 2] {
    [COLUMN * (columns + 1), ROW * (rows + 1) + ROW / 2].map(f64::from)
}

pub fn hex_at([x, y]: [f64; 2]) -> Hex {
    let near = Hex { x: (x / f64::from(COLUMN)).round() as i32, y: (y / f64::from(ROW)).round() as i32 };
    // At most 1 within the hex.
    let offness = |hex: &Hex| {
        let [across, down] = centre(*hex).map(f64::from);
        let (across, down) = ((x - across).abs(), (y - down).abs());
        f64::max(down, across + down / 2.0) / f64::from(ROW / 2)
    };
    near.neighbours()
        .into_iter()
        .chain([near])
        .min_by(|one, other| offness(one).total_cmp(&offness(other)))
        .unwrap_or(near)
}

/// Adds a shape, which starts with a relative move, at a hex's centre.
pub fn stamp(path: &mut String, hex: Hex, shape: &str) {
    let [x, y] = centre(hex);
    path.push_str(&format!("M{x} {y}{shape}"));
}

pub fn outlines(hexes: impl IntoIterator<Item = Hex>) -> String {
    let mut path = String::new();
    hexes.into_iter().for_each(|hex| stamp(&mut path, hex, OUTLINE));
    path
}

pub fn placed(hex: Hex) -> String {
    let [x, y] = centre(hex);
    format!("translate({x} {y})")
}

#[test]
fn every_point_of_a_hex_finds_it() {
    for hex in [(1, 1), (2, 1), (7, 12), (8, 12)].map(|(x, y)| Hex { x, y }) {
        let [x, y] = centre(hex).map(f64::from);
        for [across, down] in [[0.0, 0.0], [34.0, 0.0], [-34.0, 1.0], [17.0, 35.0], [-17.0, -35.0], [0.0, 35.0]] {
            assert_eq!(hex_at([x + across, y + down]), hex);
        }
    }
}
