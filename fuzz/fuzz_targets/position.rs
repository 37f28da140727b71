#![no_main]

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::{Compression, read};
use skirmish_board::{Effort, Game, Save, Wishes};
use std::io::Read;

/// A mutation would seldom get past the packing, so the input is taken as a link, as a link's JSON and as a save.
fn open(input: &[u8]) -> Option<Game> {
    let mut packed = Vec::new();
    read::DeflateEncoder::new(input, Compression::fast()).read_to_end(&mut packed).ok()?;
    (Game::from_link(&String::from_utf8_lossy(input)).ok())
        .or_else(|| Game::from_link(&format!("1.{}", BASE64.encode(packed))).ok())
        .or_else(|| Save::read(input).ok()?.open(None).ok())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(Game { board, .. }) = open(input) else { return };
    if let Ok(link) = board.to_link(None) {
        assert_eq!(Game::from_link(&link).unwrap().board.pieces().len(), board.pieces().len());
    }
    for piece in board.pieces().iter().take(6) {
        let effort = Effort { work: 1, ..Effort::PLAN };
        for plan in [board.kill(&Wishes::against(piece.hex, effort)), board.danger(piece.hex, None, effort)] {
            assert!(plan.ok().is_none_or(|plan| (0.0..=1.0).contains(&plan.chance)));
        }
    }
});
