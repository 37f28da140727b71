//! Some turns of a history as text for a link. It is packed like a position's, under a format number of its own.

use super::delta::{Delta, SideDelta};
use super::{Action, History, Player};
use crate::link::{Linked, TURNS_FORMAT, pack, within_bounds};
use crate::{Economy, Game, Hex, MAX_UNITS, Map, MapUnit, Problem, Schedule, Side, View};
use serde::{Deserialize, Serialize};
use serde_json::json;
use skirmish_rules::{Condition, Ruleset};
use skirmish_text::shorten;
use std::ops::RangeInclusive;
use std::sync::Arc;

const MAX_STEPS: usize = 2000;
/// No fight between the game's own units has a tenth as many strikes.
const MAX_BLOWS: usize = 5000;

/// A side's gold, its base income, and what a village gives and supports.
type Purse = [i32; 4];

/// One step, with what it changes.
#[derive(Serialize, Deserialize)]
struct LinkedStep {
    action: Action,
    turn: i32,
    playing: usize,
    viewer: usize,
    gone: Vec<Hex>,
    /// Each unit is given by its index among the units of [`LinkedTurns::position`], and its condition.
    placed: Vec<MapUnit<(usize, Condition)>>,
    sides: Vec<(SideDelta, Option<Purse>)>,
    villages: Option<Vec<(Hex, usize)>>,
    map: Option<Map>,
    schedule: Option<Schedule>,
}

/// The JSON of the link.
#[derive(Deserialize)]
struct LinkedTurns {
    title: String,
    players: Vec<Player>,
    viewer: Option<usize>,
    /// The first position, except that its units are one of each profile that any step has.
    position: Linked,
    steps: Vec<LinkedStep>,
}

/// A game without units, gold and fog. A link's first step adds them all.
fn emptied(game: &Game) -> Game {
    let sides = game.sides.iter().map(|side| Side { number: side.number, ..Side::default() }).collect();
    Game { units: Vec::new(), sides, ..game.clone() }
}

impl LinkedStep {
    /// `cast` gathers one unit of each profile.
    fn of(action: &Action, [before, after]: [&Game; 2], cast: &mut Vec<MapUnit>) -> Self {
        let Delta { turn, playing, viewer, scenario, villages, gone, placed, sides } = Delta::between(before, after);
        let mut index_of = |unit: &MapUnit| {
            cast.iter().position(|own| Arc::ptr_eq(&own.profile, &unit.profile)).unwrap_or_else(|| {
                cast.push(unit.clone());
                cast.len() - 1
            })
        };
        let purse = |own: &Economy| [own.gold, own.base_income, own.village_gold, own.village_support];
        let viewer = viewer.unwrap_or(playing);
        let schedule = || after.scenario.schedule.part_for(turn, |hex| !after.sides[viewer - 1].is_shrouded(hex));
        Self {
            action: action.clone(),
            turn,
            playing,
            viewer,
            gone,
            placed: placed.iter().map(|unit| unit.with_unit((index_of(unit), unit.now))).collect(),
            sides: sides.into_iter().map(|own| (own.clone(), own.side.economy.as_ref().map(purse))).collect(),
            villages: villages.map(|own| own.iter().map(|(&hex, &side)| (hex, side)).collect()),
            schedule: (scenario.is_some() || turn != before.turn).then(schedule),
            map: scenario.map(|own| own.map.clone()),
        }
    }

    /// Applies the step to a game. Gives `None` if it does not fit that game.
    fn apply(self, game: &mut Game, cast: &[MapUnit]) -> Option<Action> {
        let Self { action, turn, playing, viewer, gone, .. } = self;
        if let Some(map) = self.map {
            (map.check().is_ok() && map.size() == game.map().size()).then_some(())?;
            Arc::make_mut(&mut game.scenario).map = map;
        }
        self.schedule.into_iter().for_each(|own| Arc::make_mut(&mut game.scenario).schedule = own);
        let unit = |own: &MapUnit<(usize, Condition)>| {
            Some(within_bounds(own.with_unit(cast.get(own.unit.0)?.unit.clone()), own.unit.1))
        };
        let economy = |purse: Purse| {
            let [gold, base_income, village_gold, village_support] = purse;
            Economy { gold, base_income, village_gold, village_support, ..Economy::default() }
        };
        let side = |(mut own, purse): (SideDelta, Option<Purse>)| {
            own.side.economy = purse.map(economy);
            own.flips.iter().flatten().all(|&hex| (hex as usize) < game.map().area()).then_some(own)
        };
        let placed = self.placed.iter().map(unit).collect::<Option<_>>()?;
        let sides = self.sides.into_iter().map(side).collect::<Option<_>>()?;
        let villages = self.villages.map(|own| Arc::new(own.into_iter().collect()));
        Delta { turn, playing, viewer: Some(viewer), scenario: None, villages, gone, placed, sides }.apply(game);
        *game = game.clone().checked().ok().filter(|game| (1..=game.sides.len()).contains(&viewer))?;
        let is_sound = match &action {
            Action::Move { path, .. } => !path.is_empty() && path.iter().all(|&hex| game.map().is_in_play(hex)),
            Action::Fight(fight) => {
                fight.blows.len() <= MAX_BLOWS && fight.hexes.iter().all(|&hex| game.map().is_in_play(hex))
            }
            Action::Recruit(hex) | Action::Recall(hex) => game.map().is_in_play(*hex),
            _ => true,
        };
        is_sound.then_some(action)
    }
}

impl History {
    /// Writes some moments as text for a link. It holds what [`View::to_link`] would of each, and the players' names
    /// and the gold that the viewer knows of. It holds no chat and no labels.
    pub fn to_link(&self, moments: RangeInclusive<usize>, core: &Ruleset) -> Result<String, Problem> {
        let seen = |game: Game| if game.viewer.is_some() { game } else { game.uncovered() };
        let first = self.game_at(*moments.start()).map(seen).ok_or(Problem::NothingToShare)?;
        let (mut before, mut cast, mut steps) = (emptied(&first), Vec::new(), Vec::new());
        for ((step, game), _) in self.games_from(*moments.start()).zip(moments) {
            let after = seen(game);
            steps.push(LinkedStep::of(&step.action, [&before, &after], &mut cast));
            before = after;
            if steps.len() > MAX_STEPS || cast.len() > MAX_UNITS {
                return Err(Problem::LinkTooLarge);
            }
        }
        let position = View::of(Game { units: cast, ..first }).with_general_events().linked(core).to_json();
        let (title, players, viewer) = (&self.title, &self.players, self.viewer);
        let json =
            json!({ "title": title, "players": players, "viewer": viewer, "position": position, "steps": steps });
        pack(TURNS_FORMAT, &json)
    }

    /// Opens the JSON in a text of [`History::to_link`].
    pub fn from_link_contents(json: &[u8], core: &Ruleset) -> Result<Self, Problem> {
        let LinkedTurns { title, mut players, viewer, position, steps } =
            serde_json::from_slice(json).map_err(|_| Problem::BadLink)?;
        let mut setup = position.into_setup(core)?;
        let cast = std::mem::take(&mut setup.units);
        let mut game = emptied(&Game::new(setup).map_err(|_| Problem::BadLink)?);
        players.truncate(game.sides.len());
        players.iter_mut().flat_map(|own| [&mut own.name, &mut own.faction]).for_each(|own| *own = shorten(own, 60));
        let is_sound = (1..=MAX_STEPS).contains(&steps.len())
            && steps.iter().all(|step| viewer.is_none_or(|side| side == step.viewer));
        let mut history = Self { title: shorten(&title, 80), players, viewer, ..Self::default() };
        for step in is_sound.then_some(steps).ok_or(Problem::BadLink)? {
            let action = step.apply(&mut game, &cast).ok_or(Problem::BadLink)?;
            history.push(action, &game).map_err(|_| Problem::BadLink)?;
        }
        Ok(history)
    }
}
