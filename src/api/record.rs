//! Fates and matchup cells as JavaScript objects. They are made by the thousand, so each field has its own setter,
//! which takes a fraction of the time that serde does.

use serde::{Serialize, Serializer};
use skirmish_engine::wesnoth::{Attack, Fate, Fight, Matchup, Role};
use wasm_bindgen::prelude::*;

macro_rules! record {
    ($($setter:ident($name:literal, $type:ty)),+ $(,)?) => {
        #[wasm_bindgen]
        extern "C" {
            #[wasm_bindgen(js_name = Object)]
            pub type Record;

            #[wasm_bindgen(constructor, js_class = Object)]
            pub fn new() -> Record;

            #[wasm_bindgen(method, indexing_setter)]
            fn set_chance(this: &Record, hp: u32, chance: f64);

            $(
                #[wasm_bindgen(method, setter = $name)]
                pub fn $setter(this: &Record, value: $type);
            )+
        }
    };
}

record! {
    set_attacker("attacker", Record),
    set_defender("defender", Record),
    set_weapon("weapon", JsValue),
    set_damage("damage", u32),
    set_strikes("strikes", u32),
    set_to_hit("toHit", u32),
    set_max_hp("maxHp", u32),
    set_max_xp("maxXp", JsValue),
    set_hp("hp", Record),
    set_dies("dies", f64),
    set_mean_hp("meanHp", f64),
    set_unscathed("unscathed", f64),
    set_poisoned("poisoned", f64),
    set_slowed("slowed", f64),
    set_petrified("petrified", f64),
    set_advances("advances", f64),
    set_killing_blow("killingBlow", f64),
    set_kill_so_far("killSoFar", f64),
    set_kill("kill", f64),
    set_dealt("dealt", f64),
    set_taken("taken", f64),
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_wasm_bindgen::preserve::serialize(self, serializer)
    }
}

pub fn position(index: usize) -> u32 {
    index as u32 + 1
}

fn or_null(number: Option<u32>) -> JsValue {
    number.map_or(JsValue::NULL, JsValue::from)
}

impl Record {
    pub fn with_fate(self, fate: &Fate) -> Self {
        let by_hp = Self::new();
        // Highest first, so that the object sizes its store once.
        fate.hp.iter().rev().for_each(|&(hp, chance)| by_hp.set_chance(hp, chance));
        self.set_hp(by_hp);
        self.set_dies(fate.dies);
        self.set_mean_hp(fate.mean_hp);
        self.set_unscathed(fate.unscathed);
        self.set_poisoned(fate.poisoned);
        self.set_slowed(fate.slowed);
        self.set_petrified(fate.petrified);
        self.set_advances(fate.advances);
        self
    }

    pub fn side(fight: &Fight, role: Role) -> Self {
        let (record, side, profile) = (Self::new(), fight.side(role), fight.profile(role));
        record.set_weapon(or_null(side.weapon.map(position)));
        record.set_damage(side.damage);
        record.set_strikes(side.strikes);
        record.set_to_hit(side.to_hit);
        record.set_max_hp(profile.max_hp);
        record.set_max_xp(or_null(profile.max_xp));
        record.with_fate(&side.fate)
    }

    pub fn attack(attack: &Attack) -> Self {
        let record = Self::new().with_fate(&attack.fate);
        record.set_killing_blow(attack.killing_blow);
        record.set_kill_so_far(attack.kill_so_far);
        record
    }

    pub fn matchup(cell: &Matchup) -> Self {
        let record = Self::new();
        record.set_weapon(or_null(cell.weapon.map(position)));
        record.set_kill(cell.kill);
        record.set_dies(cell.dies);
        record.set_dealt(cell.dealt);
        record.set_taken(cell.taken);
        record
    }
}
