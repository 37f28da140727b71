//! Random boards, crowded with the units and terrains whose rules a plan could trip over.

use crate::field::{Field, hex};
use fastrand::Rng;
use skirmish_game::Hex;

pub const SIZE: [i32; 2] = [11, 7];
const GROUNDS: [&str; 12] = ["Gg", "Gg", "Gg", "Gg", "Gs^Fp", "Hh", "Ww", "Wo", "Xu", "Gg^Vh", "Gg^Vh", "Ch"];
const KINDS: [&str; 16] = [
    "Spearman",
    "Lieutenant",
    "Thief",
    "Silver Mage",
    "Mage of Light",
    "Elvish Shaman",
    "Fencer",
    "Dwarvish Ulfserker",
    "Dwarvish Fighter",
    "Orcish Assassin",
    "Walking Corpse",
    "Ghost",
    "Wose",
    "Horseman",
    "Giant Ant Queen",
    "Cuttle Fish",
];

pub fn random_unit(field: Field, side: usize, at: Hex, random: &mut Rng) -> Field {
    let status = ["", "", "", "", "slowed=yes", "poisoned=yes", "petrified=yes"][random.usize(..7)];
    let spent = ["", "", "", "", "moves=2", "moves=0", "moves=0\nattacks_left=0"][random.usize(..7)];
    let markup = format!(
        "hitpoints={}\nexperience={}\n{spent}\n[status]{status}\n[/status]",
        random.u32(1..18),
        random.u32(..20)
    );
    field.unit(side, KINDS[random.usize(..KINDS.len())], at, &markup)
}

/// The first side has a leader on a keep at 2,2, gold and a recall list. The third side is its ally.
pub fn random_field(random: &mut Rng) -> Field {
    let mut hexes = Vec::from_iter((1..=SIZE[0]).flat_map(|x| (1..=SIZE[1]).map(move |y| hex(x, y))));
    let mut field = Field::new(SIZE[0] as usize, SIZE[1] as usize);
    for &at in &hexes {
        let code = if at.distance(hex(2, 2)) == 1 { "Ch" } else { GROUNDS[random.usize(..GROUNDS.len())] };
        let village = format!("[village]\nx,y={at}\n[/village]");
        field = field
            .ground(at, code)
            .side(random.usize(1..=3), if code == "Gg^Vh" && random.bool() { &village } else { "" });
    }
    let economy = format!("team_name=us\ngold={}\nrecruit=Spearman,Mage\n", random.u32(..80));
    field = field.ground(hex(2, 2), "Kh").side(1, &economy).side(2, "gold=0\nrecruit=Wose").side(3, "team_name=us");
    field = field.side(1, "[unit]\ntype=Swordsman\n[/unit][unit]\ntype=Red Mage\n[/unit]");
    field = field.unit(1, "Lieutenant", hex(2, 2), "canrecruit=yes");
    hexes.retain(|&at| at != hex(2, 2));
    for at in random.choose_multiple(hexes, 13) {
        field = random_unit(field, [1, 1, 1, 2, 2, 2, 3][random.usize(..7)], at, random);
    }
    field
}
