//! A board's units and fights, for the ordinary views.

use crate::simplest::{self, Candidate};
use crate::{AttackId, Hex, Question, Reply, Session, Topic};
use serde::{Deserialize, Serialize};
use skirmish_board::{Fighters, Note, Piece};
use skirmish_combat::rules::{Faction, Id, Layer};
use skirmish_combat::{FighterSpec, MAX_MATCHUPS, Ruleset, Setting};
use skirmish_notation::carried::{self, Carried};
use skirmish_text::{Message, mark, message, shorten};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Fighters, with the values of the keys that a link to them needs.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lineup {
    pub specs: Vec<FighterSpec>,
    pub setting: Setting,
    pub campaign: Option<String>,
    pub units: Option<String>,
    /// What they need over the core rules, wherever that comes from.
    pub layer: Layer,
    pub notes: Vec<Message>,
}

/// A note on some of the units names them.
fn attributed(note: &Note, pieces: &[&Piece]) -> Vec<Message> {
    let bearers: Vec<_> = pieces.iter().filter(|piece| piece.notes.contains(note)).collect();
    if bearers.is_empty() || bearers.len() == pieces.len() {
        return vec![note.message()];
    }
    let kinds = BTreeSet::from_iter(bearers.iter().map(|piece| shorten(&piece.kind_name, 60)));
    kinds.iter().map(|kind| note.message().about(kind)).collect()
}

fn carrying(Fighters { specs, layer, setting, notes }: Fighters, pieces: &[&Piece]) -> Lineup {
    let (core, notes) = (Ruleset::core(), Vec::from_iter(notes.iter().flat_map(|note| attributed(note, pieces))));
    let ids: Vec<Id> = layer.units.iter().map(|kind| kind.id.clone()).collect();
    let layer = Layer { factions: layer.factions.clone(), ..carried::extract(&ids, &core.with(layer), core) };
    let units = carried::pack(&Carried { layer: layer.clone(), notes: notes.clone() });
    Lineup { specs, setting, campaign: None, units: Some(units), layer, notes }
}

impl Session {
    /// These units by their types and traits alone, if that says all about them.
    fn plainly(&self, pieces: &[&Piece], whole: &Fighters) -> Reply<Option<(Candidate, Option<String>)>> {
        let (board, campaign) = (self.board()?, &self.opened()?.campaign);
        let in_rules = |rules: &Ruleset| simplest::plain(pieces, whole, rules, board.xp_percent());
        let in_campaign = || campaign.as_ref().and_then(|(id, rules)| Some((in_rules(rules)?, Some(id.clone()))));
        Ok(in_rules(Ruleset::core()).map(|plain| (plain, None)).or_else(in_campaign).filter(|_| whole.notes.is_empty()))
    }
}

fn naming(Candidate { specs, rules, setting }: Candidate, campaign: Option<String>) -> Lineup {
    let ids: Vec<Id> = specs.iter().filter_map(|spec| spec.unit.clone()).collect();
    let layer = carried::extract(&ids, &rules, Ruleset::core());
    Lineup { specs, setting, campaign, units: None, layer, notes: Vec::new() }
}

/// An attack in its simplest spelling that has exactly the board's odds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FightOf(pub AttackId);

impl Question for FightOf {
    type Answer = Lineup;
    const TOPIC: Topic = Topic::Fight;

    fn answer(self, session: &mut Session) -> Reply<Lineup> {
        let (board, AttackId { from, via, target, weapon }) = (session.board()?, self.0);
        let exact = board.fight(from, via, target, Some(weapon)).map_err(|problem| problem.message())?;
        let [attacker, defender] =
            [session.index_at(from)?, session.index_at(target)?].map(|index| &board.pieces()[index]);
        let (pieces, hexes) = ([attacker, defender], [via, target]);
        let mut whole = board.fighters(&pieces);
        whole.notes.clone_from(&exact.notes);
        let place = |candidate| simplest::placed(candidate, &exact, board, pieces, hexes);
        let plain =
            session.plainly(&pieces, &whole)?.and_then(|(plain, campaign)| Some(naming(place(plain)?, campaign)));
        let carried = || {
            let Candidate { specs, setting, .. } = place(Candidate::of(&whole))?;
            Some(carrying(Fighters { specs, setting, ..whole }, &pieces))
        };
        Ok(plain.or_else(carried).unwrap_or_else(|| carrying(exact, &pieces)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Who {
    On(Hex),
    /// By its index in the recall list.
    Waiting(usize),
}

/// Units as they stand, without their neighbours.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UnitsOf(pub Vec<Who>);

impl Question for UnitsOf {
    type Answer = Lineup;
    const TOPIC: Topic = Topic::Units;

    fn answer(self, session: &mut Session) -> Reply<Lineup> {
        let board = session.board()?;
        let piece = |who: &Who| match *who {
            Who::On(hex) => Ok(&board.pieces()[session.index_at(hex)?]),
            Who::Waiting(index) => {
                session.opened()?.game.recall.get(index).ok_or_else(|| message!("No such unit waits."))
            }
        };
        let pieces = self.0.iter().map(piece).collect::<Reply<Vec<_>>>()?;
        let mut whole = board.fighters(&pieces);
        whole.setting = simplest::by_name(whole.setting, board);
        Ok(session
            .plainly(&pieces, &whole)?
            .map_or_else(|| carrying(whole, &pieces), |(plain, campaign)| naming(plain, campaign)))
    }
}

/// All the player's units, each as a type with the unit's own name, in a faction called [`Army::NAME`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Army;

impl Army {
    pub const NAME: &str = mark!("My army");
}

impl Question for Army {
    type Answer = Lineup;
    const TOPIC: Topic = Topic::Army;

    fn answer(self, session: &mut Session) -> Reply<Lineup> {
        let board = session.board()?;
        let on_map = board.pieces().iter().filter(|piece| piece.side == board.viewer().number);
        let pieces: Vec<&Piece> = on_map.chain(&session.opened()?.game.recall).collect();
        if pieces.len() > MAX_MATCHUPS {
            return Err(message!(
                "An army of more than {most} units does not fit in the matchups.",
                most = MAX_MATCHUPS
            ));
        }
        let mut army = board.fighters(&pieces);
        for kind in army.layer.units.iter_mut().map(Arc::make_mut) {
            let spec = army.specs.iter().find(|spec| spec.unit.as_ref() == Some(&kind.id));
            if let Some(name) = spec.and_then(|spec| spec.name.as_ref()) {
                kind.name = Some(format!("{name} ({})", kind.name()));
            }
        }
        let recruits = army.specs.iter().filter_map(|spec| spec.unit.clone()).collect();
        army.layer.factions.push(Faction { name: Self::NAME.to_owned(), recruits, factions: Vec::new() });
        army.setting = simplest::by_name(army.setting, board);
        Ok(carrying(army, &pieces))
    }
}
