//! Converts a board's units and fights for the calculator's views.

use crate::simplest::{self, Candidate};
use crate::{AttackId, Hex, Question, Reply, Session, Topic};
use serde::{Deserialize, Serialize};
use skirmish_combat::{FighterSpec, MAX_MATCHUPS, Ruleset, Setting};
use skirmish_game::{Fighters, MapUnit};
use skirmish_notation::carried;
use skirmish_rules::{Faction, Id, Layer};
use skirmish_text::{Message, mark, message};
use std::sync::Arc;

/// Some fighters, with the values of the keys that a link to them needs.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lineup {
    pub specs: Vec<FighterSpec>,
    pub setting: Setting,
    pub campaign: Option<String>,
    pub units: Option<String>,
    /// The definitions that they need beyond the core's, from whatever source.
    pub layer: Layer,
}

impl Lineup {
    /// What could not be modelled of its fighters.
    pub fn notes(&self) -> Vec<Message> {
        self.layer.notes_on(&Vec::from_iter(self.specs.iter().filter_map(|spec| spec.unit.clone())))
    }
}

fn with_carried_types(Fighters { specs, layer, setting }: Fighters, core: &Ruleset) -> Lineup {
    let ids: Vec<Id> = layer.units.iter().map(|kind| kind.id.clone()).collect();
    let layer = Layer { factions: layer.factions.clone(), ..carried::extract(&ids, &core.with(layer), core) };
    Lineup { specs, setting, campaign: None, units: Some(carried::pack(&layer)), layer }
}

impl Session {
    /// These units described by their types and traits alone, if that says all about them, with the campaign that those
    /// need.
    fn by_type_and_traits(&self, units: &[&MapUnit], whole: &Fighters) -> Reply<Option<(Candidate, Option<String>)>> {
        let (board, campaign, core) = (self.board()?, &self.opened()?.campaign, self.core.core_rules());
        let in_rules =
            |rules: &Ruleset| simplest::plain(units, Candidate::of(whole, core), rules, board.scenario().xp_percent);
        let in_campaign = || campaign.as_ref().and_then(|(id, rules)| Some((in_rules(rules)?, Some(id.clone()))));
        Ok(in_rules(core)
            .map(|plain| (plain, None))
            .or_else(in_campaign)
            .filter(|_| whole.layer.units.iter().all(|kind| kind.notes.is_empty())))
    }
}

fn with_named_types(
    Candidate { specs, rules, setting }: Candidate,
    campaign: Option<String>,
    core: &Ruleset,
) -> Lineup {
    let ids: Vec<Id> = specs.iter().filter_map(|spec| spec.unit.clone()).collect();
    let layer = carried::extract(&ids, &rules, core);
    Lineup { specs, setting, campaign, units: None, layer }
}

/// Asks for an attack as a fight in the calculator, in the simplest form that has exactly the board's odds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct FightOf(pub AttackId);

impl Question for FightOf {
    type Answer = Lineup;
    const TOPIC: Topic = Topic::Fight;

    fn answer(self, session: &mut Session) -> Reply<Lineup> {
        let (board, AttackId { from, via, target, weapon }) = (session.board()?, self.0);
        let core = session.core.core_rules();
        let exact = board.fight([from, via, target], Some(weapon), core)?;
        let [attacker, defender] =
            [session.index_at(from)?, session.index_at(target)?].map(|index| &board.units()[index]);
        let (units, hexes) = ([attacker, defender], [via, target]);
        let mut whole = board.fighters(&units, core);
        // Both list their types in the same order.
        for (kind, in_this_fight) in whole.layer.units.iter_mut().zip(&exact.layer.units) {
            Arc::make_mut(kind).notes.clone_from(&in_this_fight.notes);
        }
        let place = |candidate| simplest::placed(candidate, &Candidate::of(&exact, core), board, units, hexes);
        let plain = session
            .by_type_and_traits(&units, &whole)?
            .and_then(|(plain, campaign)| Some(with_named_types(place(plain)?, campaign, core)));
        let carried = || {
            let Candidate { specs, setting, .. } = place(Candidate::of(&whole, core))?;
            Some(with_carried_types(Fighters { specs, setting, ..whole }, core))
        };
        Ok(plain.or_else(carried).unwrap_or_else(|| with_carried_types(exact, core)))
    }
}

/// Where to find a unit: on a hex, or in the recall list.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum UnitPlace {
    On(Hex),
    /// The unit with this index in the recall list.
    Waiting(usize),
}

/// Asks for units as they stand, without their neighbours.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UnitsOf(pub Vec<UnitPlace>);

impl Question for UnitsOf {
    type Answer = Lineup;
    const TOPIC: Topic = Topic::Units;

    fn answer(self, session: &mut Session) -> Reply<Lineup> {
        let (board, core) = (session.board()?, session.core.core_rules());
        let unit = |who: &UnitPlace| match *who {
            UnitPlace::On(hex) => Ok(&board.units()[session.index_at(hex)?]),
            UnitPlace::Waiting(index) => session.waiting()?.get(index).ok_or_else(|| message!("No such unit waits.")),
        };
        let units = self.0.iter().map(unit).collect::<Reply<Vec<_>>>()?;
        let mut whole = board.fighters(&units, core);
        whole.setting = simplest::by_name(whole.setting, board);
        Ok(session.by_type_and_traits(&units, &whole)?.map_or_else(
            || with_carried_types(whole, core),
            |(plain, campaign)| with_named_types(plain, campaign, core),
        ))
    }
}

/// Asks for all the player's units, each as a type with the unit's own name, in a faction called [`Army::NAME`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Army;

impl Army {
    pub const NAME: &str = mark!("My army");
}

impl Question for Army {
    type Answer = Lineup;
    const TOPIC: Topic = Topic::Army;

    fn answer(self, session: &mut Session) -> Reply<Lineup> {
        let (board, core) = (session.board()?, session.core.core_rules());
        let on_map = board.units().iter().filter(|unit| unit.side == board.viewer().number);
        let units: Vec<&MapUnit> = on_map.chain(session.waiting()?).collect();
        if units.len() > MAX_MATCHUPS {
            return Err(message!(
                "An army of more than {most} units does not fit in the matchups.",
                most = MAX_MATCHUPS
            ));
        }
        let mut army = board.fighters(&units, core);
        for kind in army.layer.units.iter_mut().map(Arc::make_mut) {
            let spec = army.specs.iter().find(|spec| spec.unit.as_ref() == Some(&kind.id));
            if let Some(name) = spec.and_then(|spec| spec.name.as_ref()) {
                kind.name = Some(format!("{name} ({})", kind.name()));
            }
        }
        let recruits = army.specs.iter().filter_map(|spec| spec.unit.clone()).collect();
        army.layer.factions.push(Faction { name: Self::NAME.to_owned(), recruits, ..Faction::default() });
        army.setting = simplest::by_name(army.setting, board);
        Ok(with_carried_types(army, core))
    }
}
