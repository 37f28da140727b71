//! What the editor of diagrams asks: a blank board, the terrains to paint with, and what an edit has made of the board.

use crate::open::Tile;
use crate::{Hex, Overview, Question, Reply, Session, Topic};
use serde::{Deserialize, Serialize};
use skirmish_game::{Game, TURNS_FORMAT};
use skirmish_rules::{Ground, Id};

const GRASS: &str = "Gg";
const IMPASSABLE: &str = "Xt";
const IMPASSABLE_MOUNTAINS: &str = "Mm^Xm";
/// The codes of the terrains to paint with. There is one for each way in which the usual maps treat a unit.
#[rustfmt::skip]
const PALETTE: [&str; 27] = [
    GRASS, "Rr", "Gg^Fp", "Hh", "Hh^Fp", "Mm", "Ch", "Kh", "Gg^Vh", "Hh^Vhh", "Mm^Vhh", "Ww^Vm", "Ss^Vhs", "Ww", "Wwf",
    "Wo", "Wwr", "Ww^Bw|", "Ss", "Dd", "Aa", "Uu", "Tb^Tf", IMPASSABLE_MOUNTAINS, "Xu", "Qxu", "Qlf",
];

/// Whether the text of the link key `position` holds turns that play, and not one position.
pub fn is_link_to_turns(text: &str) -> bool {
    text.split_once('.').is_some_and(|(format, _)| format.parse() == Ok(TURNS_FORMAT))
}

/// Asks for the text of a link to a board of grass with these columns and rows. No game need be open.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct BlankLink(pub [i32; 2]);

impl Question for BlankLink {
    type Answer = String;
    const TOPIC: Topic = Topic::BlankLink;

    fn answer(self, session: &mut Session) -> Reply<String> {
        let rules = session.core.core_rules();
        Ok(Game::blank(self.0, session.core.ground(GRASS), rules)?.view(1)?.to_link(rules)?)
    }
}

/// A terrain to paint with.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Paint {
    pub ground: Ground,
    pub tile: Tile,
    /// The name of a second terrain that tells it from its namesakes, such as the hills under a forest.
    pub base_name: Option<String>,
}

/// Asks for the terrains to paint with.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Palette;

impl Question for Palette {
    type Answer = Vec<Paint>;
    const TOPIC: Topic = Topic::Palette;

    fn answer(self, session: &mut Session) -> Reply<Vec<Paint>> {
        let paint = |code: &str| {
            let (ground, is_forest) = (session.core.ground(code), code.contains("^F"));
            let base = code.split('^').next().filter(|&base| base != GRASS && (ground.is_village || is_forest));
            let base = if code == IMPASSABLE_MOUNTAINS { Some(IMPASSABLE) } else { base };
            Paint { tile: Tile::of(&ground), base_name: base.map(|base| session.core.ground(base).name), ground }
        };
        Ok(PALETTE.map(paint).into())
    }
}

/// A trait that an edit can give a unit or take away.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct TraitChoice {
    /// Its name in the ruleset, by which an edit names it.
    pub name: Id,
    /// The game's id, by which a [`crate::Token`] lists it.
    pub id: String,
}

/// Asks which traits of the unit on a hex can be changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TraitsOf(pub Hex);

impl Question for TraitsOf {
    type Answer = Vec<TraitChoice>;
    const TOPIC: Topic = Topic::Traits;

    fn answer(self, session: &mut Session) -> Reply<Self::Answer> {
        let traits = session.board()?.units()[session.index_at(self.0)?].changeable_traits();
        Ok(traits.iter().map(|one| TraitChoice { name: one.name.clone(), id: one.game_id().to_string() }).collect())
    }
}

/// Asks for the overview at the end of the line. Unlike play, an edit or a crop can change the map and the sides.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct OverviewNow;

impl Question for OverviewNow {
    type Answer = Overview;
    const TOPIC: Topic = Topic::Overview;

    fn answer(self, session: &mut Session) -> Reply<Overview> {
        let (board, opened) = (session.board()?, session.opened()?);
        let (viewer, campaign) = (board.viewer().number, opened.campaign_name.clone());
        Ok(Overview::of(&board.clone().into(), viewer, campaign))
    }
}
