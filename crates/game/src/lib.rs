//! The WebAssembly edge of `game.js`, which `web/game/index.js` wraps.

mod addon;
mod listing;
mod outside;
mod refusal;
mod session;
mod tactics;

use serde_json::{Value, json};
use skirmish_board::{Hex, Notes, Piece};
use skirmish_text::Word;
use wasm_bindgen::prelude::*;

const DAMAGE_TYPES: [&str; 6] = ["blade", "pierce", "impact", "fire", "cold", "arcane"];

#[wasm_bindgen]
pub struct Save(skirmish_board::Save);

#[wasm_bindgen]
pub struct Game(skirmish_board::Game);

/// Attacks cross as numbers, since JSON would take longer than working them out.
#[wasm_bindgen(getter_with_clone)]
pub struct Attacks {
    /// For each attack: three hexes, five numbers a side, and the index of its notes.
    pub numbers: Vec<f64>,
    /// Lists of notes, as JSON.
    pub notes: String,
}

fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn resistance(piece: &Piece) -> Value {
    let types = DAMAGE_TYPES.into_iter().chain(piece.movetype.taken.keys().map(|id| &**id));
    types.map(|id| (id, piece.resistance(&id.into()))).collect()
}

fn unit(piece: &Piece, notes: &Notes) -> Value {
    let weapons = piece.weapons.iter().map(|arm| {
        json!({ "id": arm.id, "range": arm.range, "damageType": arm.damage_type, "damage": arm.damage, "strikes": arm.strikes })
    });
    json!({
        "unit": piece.kind, "name": piece.name, "side": piece.side, "level": piece.level,
        "alignment": piece.alignment.id(), "hp": piece.hp, "maxHp": piece.max_hp, "xp": piece.xp,
        "maxXp": piece.max_xp, "moves": piece.moves, "maxMoves": piece.max_moves, "slowed": piece.is("slowed"),
        "poisoned": piece.is("poisoned"), "petrified": piece.is_petrified, "notes": texts(notes),
        "resistance": resistance(piece),
        "weapons": weapons.collect::<Value>(),
    })
}

#[wasm_bindgen]
impl Save {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Save, JsError> {
        Ok(Self(skirmish_board::Save::read(file)?))
    }

    #[wasm_bindgen(js_name = viewAs)]
    pub fn view_as(&mut self, side: usize) -> Result<(), JsValue> {
        self.0.view_as(side).map_err(|problem| tactics::refusal_at("side", &problem))
    }

    /// The path of the file that `open` needs, if any.
    pub fn campaign(&self) -> Option<String> {
        self.0.campaign().map(|campaign| campaign.file())
    }
}

#[wasm_bindgen]
impl Game {
    pub fn position(&self) -> String {
        let Self(game @ skirmish_board::Game { board, .. }) = self;
        let placed = |(index, piece): (usize, &Piece)| {
            let mut unit = unit(piece, &board.notes(index));
            unit["hex"] = piece.hex.to_string().into();
            unit["defense"] = board.defense(piece, piece.hex).into();
            [unit["reach"], unit["fullReach"]] = board.marked_reach(index).map(|hexes| texts(hexes).into());
            unit
        };
        let position = json!({
            "kind": game.kind, "version": game.version, "turn": game.turn, "side": board.side_to_move().number,
            "viewer": board.viewer().number,
            "units": board.pieces().iter().enumerate().map(placed).collect::<Value>(), "notes": texts(&game.notes),
            "recall": game.recall.iter().map(|piece| unit(piece, &piece.notes)).collect::<Value>(),
        });
        position.to_string()
    }

    pub fn attacks(&self) -> Result<Attacks, JsError> {
        let (attacks, mut numbers, mut lists) =
            (self.0.board.attacks()?, Vec::new(), std::collections::BTreeMap::new());
        for attack in &attacks {
            numbers.extend([attack.from, attack.via, attack.target].map(|Hex { x, y }| f64::from(x << 16 | y)));
            for side in attack.sides {
                let weapon = side.weapon.map_or(0, |index| index as u32 + 1);
                numbers.extend([weapon, side.damage, side.strikes, side.to_hit].map(f64::from));
                numbers.push(side.dies.unwrap_or(-1.0));
            }
            let next = lists.len();
            numbers.push(*lists.entry(&*attack.notes).or_insert(next) as f64);
        }
        let notes: Value = lists.into_iter().map(|(notes, index)| (index.to_string(), texts(notes))).collect();
        Ok(Attacks { numbers, notes: notes.to_string() })
    }

    pub fn luck(&self) -> String {
        let rows = self.0.record.scenario.iter().map(|(side, tally)| (side, tally.luck())).map(|(side, luck)| {
            json!({
                "side": side, "strikes": luck.strikes, "hits": luck.hits, "expectedHits": luck.expected_hits,
                "atMost": luck.at_most, "atLeast": luck.at_least,
            })
        });
        rows.collect::<Value>().to_string()
    }
}
