//! The calculator's choices of terrain stand for real hexes.

use crate::field::{Field, hex};
use skirmish_combat::rules::{Id, usual_ground};
use skirmish_combat::{Fighter, FighterSpec, Setting};

/// An ordinary hex of each terrain, in the order of the rules.
const HEXES: [&str; 15] =
    ["Gg", "Gs^Fp", "Hh", "Mm", "Gg^Vh", "Ch", "Uu", "Tb^Tf", "Dd", "Aa", "Ss", "Ww", "Wwr", "Wo", "Qxu"];
const MIXED: [([&str; 2], &str); 3] =
    [(["forest", "hills"], "Hh^Fp"), (["hills", "village"], "Hh^Vhh"), (["flat", "fungus"], "Gg^Tf")];

#[test]
fn every_unit_has_the_same_defense_on_a_chosen_terrain_as_on_its_hex() {
    let rules = skirmish_data::core_rules();
    assert_eq!(rules.terrains.len(), HEXES.len());
    let plain = rules.terrains.iter().map(|terrain| usual_ground(&terrain.id)).zip(HEXES);
    for (terrain, code) in plain.chain(MIXED.map(|(ids, code)| (ids.map(Id::from).to_vec(), code))) {
        let board = Field::new(2, 2).ground(hex(1, 1), code).unit(1, "Spearman", hex(2, 2), "").board();
        for kind in rules.types() {
            let spec = FighterSpec { terrain: terrain.clone(), ..FighterSpec::of(kind.id.clone()) };
            let unit = Fighter::new(&spec, rules, &Setting::default()).unwrap();
            let on_board = board.ground(hex(1, 1)).unwrap().defense(&unit.profile().movetype);
            assert_eq!(unit.defense, on_board, "{} on {code}", kind.id);
        }
    }
}
