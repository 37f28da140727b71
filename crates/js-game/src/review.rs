//! `review`, and the shape of its result.

use crate::Game;
use crate::results::to_json;
use serde::Serialize;
use skirmish_advice::review::{self, review_luck, review_turn};
use wasm_bindgen::prelude::*;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedFight {
    /// What its attacker won, less what it could expect.
    luck: f64,
    /// False if the blows do not fit the board, as when a script took part. Its luck then counts as 0.
    counted: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedTurn {
    turn: i32,
    side: usize,
    /// The side's lead as the turn begins.
    lead: f64,
    /// The luck of the side's attacks in it.
    luck: f64,
    /// How far the turn as played falls short of the best one found, before any dice. It is null if the file does not
    /// show what the side saw, as for an opponent in a game that is not over.
    lost: Option<f64>,
    /// The number of its decisions that could not be judged, and count as having lost nothing.
    unjudged: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedSide {
    side: usize,
    /// Its luck in its own attacks, less that of the attacks against it.
    luck: f64,
    /// The chance that the same fights give luck that lies at least as far to the same side.
    rarity: f64,
    /// The sum for its turns, or null if none could be judged.
    lost: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    fights: Vec<ReviewedFight>,
    turns: Vec<ReviewedTurn>,
    sides: Vec<ReviewedSide>,
}

/// A review that is under way.
#[wasm_bindgen]
pub struct Reviewer(review::Review);

#[wasm_bindgen]
impl Reviewer {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &Game) -> Result<Reviewer, JsError> {
        Ok(Self(review::Review { luck: review_luck(game.save.history()?)?, turns: Vec::new() }))
    }

    pub fn turns(&self) -> usize {
        self.0.luck.turns.len()
    }

    #[wasm_bindgen(js_name = judgeNext)]
    pub fn judge_next(&mut self, game: &Game) -> Result<(), JsError> {
        self.0.turns.push(review_turn(game.save.history()?, self.0.turns.len())?);
        Ok(())
    }

    pub fn result(&self) -> String {
        let review::Review { luck, turns } = &self.0;
        let turns = luck.turns.iter().zip(turns).map(|(own, judged)| ReviewedTurn {
            turn: own.turn,
            side: own.side,
            lead: own.leads[own.side - 1],
            luck: own.luck,
            lost: judged.as_ref().map(|judged| judged.lost),
            unjudged: judged.as_ref().map_or(0, |judged| judged.unjudged),
        });
        // A side that never had a turn, such as one that holds statues, has lost nothing.
        let has_played = |side| luck.turns.iter().any(|turn| turn.side == side);
        let sides = luck.sides.iter().map(|&review::SideLuck { side, luck, rarity, .. }| ReviewedSide {
            side,
            luck,
            rarity,
            lost: if has_played(side) { self.0.lost_by(side) } else { Some(0.0) },
        });
        let fights = luck.fights.iter().map(|own| ReviewedFight { luck: own.luck, counted: own.is_counted });
        to_json(Review { fights: fights.collect(), turns: turns.collect(), sides: sides.collect() })
    }
}
