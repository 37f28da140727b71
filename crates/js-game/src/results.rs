//! The shapes of the results of `game.js`. `web/game/results.d.ts` is generated from these types.

use serde::Serialize;
use serde_json::{Map, Value};
use skirmish_combat::AttackSummary;
use skirmish_game::{self as game, MapUnit};
use skirmish_import::{Kind, OpenedSave};
use skirmish_rules::{self as rules, Notes, Profile, Rule};
use skirmish_text::Word;
use std::sync::Arc;

const DAMAGE_TYPES: [&str; 6] = ["blade", "pierce", "impact", "fire", "cold", "arcane"];

/// `"x,y"`, as the game's status bar shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hex(String);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Weapon {
    id: String,
    range: String,
    damage_type: String,
    damage: u32,
    strikes: u32,
}

/// What a unit and a unit type both have.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Stats {
    /// The id of its type.
    unit: String,
    name: String,
    level: u32,
    #[cfg_attr(test, ts(type = r#""lawful" | "neutral" | "chaotic" | "liminal""#))]
    alignment: &'static str,
    max_hp: u32,
    max_xp: u32,
    max_moves: u32,
    /// Displayed percentages by damage type, before abilities.
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    resistance: Map<String, Value>,
    /// What could not be modelled, and may change these figures.
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Unit {
    #[serde(flatten)]
    stats: Stats,
    side: usize,
    hp: u32,
    xp: u32,
    moves: i32,
    slowed: bool,
    poisoned: bool,
    petrified: bool,
    /// Their ids, in the order gained.
    traits: Vec<String>,
    weapons: Vec<Weapon>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct UnitOnMap {
    #[serde(flatten)]
    unit: Unit,
    hex: Hex,
    /// Where it stands, in percent.
    #[cfg_attr(test, ts(type = "number"))]
    defense: Option<u32>,
    /// Its own hex and the empty ones where it can stop, with the moves that it has left.
    reach: Vec<Hex>,
    /// The same with all its moves: what an enemy threatens on its next turn.
    full_reach: Vec<Hex>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct SideStanding {
    side: usize,
    name: String,
    /// It and `income` are left out where the game hides them from the viewer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    gold: Option<i32>,
    /// What it gains as its turn starts, after upkeep.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    income: Option<i32>,
    /// Those on which the viewer sees its flag.
    villages: Vec<Hex>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Position {
    #[cfg_attr(test, ts(type = r#""turn" | "start" | "replay""#))]
    kind: Kind,
    version: String,
    turn: i32,
    /// The side to move.
    side: usize,
    /// The side whose view this is.
    viewer: usize,
    /// Only a turn's save has any.
    sides: Vec<SideStanding>,
    /// Those that the viewer can see. Only a turn's save has any.
    units: Vec<UnitOnMap>,
    recall: Vec<Unit>,
    /// What concerns all units alike. The notes of a unit or an attack do not repeat it.
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Side {
    /// Counting from 1. Without a weapon, `damage`, `strikes` and `toHit` are 0.
    weapon: Option<usize>,
    damage: u32,
    strikes: u32,
    to_hit: u32,
    /// Null, with a note, if the fight is too large to work out.
    dies: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Attack {
    from: Hex,
    /// Where the attacker stands to make it.
    via: Hex,
    target: Hex,
    attacker: Side,
    defender: Side,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Luck {
    side: usize,
    #[cfg_attr(test, ts(type = "number"))]
    strikes: u64,
    #[cfg_attr(test, ts(type = "number"))]
    hits: u64,
    expected_hits: f64,
    /// The chance of so few hits or fewer.
    at_most: f64,
    /// The chance of so many hits or more.
    at_least: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Turn {
    turn: i32,
    side: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Fight {
    turn: i32,
    side: usize,
    /// Where the attacker stood.
    via: Hex,
    target: Hex,
    /// A letter for each blow: `A` and `a` for the attacker's hit and miss, `D` and `d` for the defender's.
    strikes: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Stop {
    turn: i32,
    side: usize,
    reason: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct History {
    /// Each side's turn that has begun.
    turns: Vec<Turn>,
    fights: Vec<Fight>,
    /// Where and why the record could not be followed further, if it could not.
    stopped: Option<Stop>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Step {
    /// Where the unit stands before the plan, even if an earlier step has brought it to `via`.
    from: Hex,
    via: Hex,
    /// Counting from 1. A step without it only moves: to lead, light or flank, or out of the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    weapon: Option<usize>,
    /// The chance that this attacker dies.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    risk: Option<f64>,
    /// The chance that the target is dead after this attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    kill_so_far: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// Empty if no plan that was found can kill.
    steps: Vec<Step>,
    /// False if a better plan may exist. The chance is that of `steps` either way.
    exact: bool,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Kill {
    pub kill: f64,
    #[serde(flatten)]
    pub plan: Plan,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Danger {
    pub dies: f64,
    #[serde(flatten)]
    pub plan: Plan,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct ListedWeapon {
    #[serde(flatten)]
    weapon: Weapon,
    /// The ids of its specials.
    specials: Vec<String>,
}

/// As the add-on lists it, without traits.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct UnitType {
    #[serde(flatten)]
    stats: Stats,
    race: String,
    cost: u32,
    advances_to: Vec<String>,
    /// The ids of its abilities.
    abilities: Vec<String>,
    weapons: Vec<ListedWeapon>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Faction {
    id: String,
    name: String,
    recruits: Vec<String>,
    leaders: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Era {
    id: String,
    name: String,
    factions: Vec<Faction>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Addon {
    /// The name of its folder in the game, by which a save knows it.
    id: String,
    name: String,
    /// Empty where it states none.
    version: String,
    units: Vec<UnitType>,
    eras: Vec<Era>,
    /// What could not be read, each with its file and line.
    notes: Vec<String>,
}

pub fn to_json(result: impl Serialize) -> String {
    serde_json::to_string(&result).expect("a result has no key that JSON cannot hold")
}

pub fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn ids(rules: &[Arc<Rule>]) -> Vec<String> {
    texts(rules.iter().map(|rule| rule.game_id()))
}

impl From<game::Hex> for Hex {
    fn from(hex: game::Hex) -> Self {
        Self(hex.to_string())
    }
}

impl From<&rules::Weapon> for Weapon {
    fn from(weapon: &rules::Weapon) -> Self {
        let [id, range, damage_type] = [&weapon.id, &weapon.range, &weapon.damage_type].map(ToString::to_string);
        Self { id, range, damage_type, damage: weapon.damage, strikes: weapon.strikes }
    }
}

impl Stats {
    fn new(profile: &Profile, name: &str, notes: &Notes) -> Self {
        let damage_types = DAMAGE_TYPES.into_iter().chain(profile.movetype.taken.keys().map(|id| &**id));
        Self {
            unit: profile.game_type().map(ToString::to_string).unwrap_or_default(),
            name: name.to_owned(),
            level: profile.level,
            alignment: profile.alignment.id(),
            max_hp: profile.max_hp,
            max_xp: profile.max_xp.unwrap_or_default(),
            max_moves: profile.moves,
            resistance: damage_types.map(|id| (id.to_owned(), profile.resistance(&id.into()).into())).collect(),
            notes: texts(notes),
        }
    }
}

impl Unit {
    fn new(unit: &MapUnit, notes: &Notes) -> Self {
        let rules::Condition { hp, xp, slowed, poisoned, petrified, .. } = unit.now;
        let (stats, weapons) =
            (Stats::new(unit, &unit.identity.name, notes), unit.weapons.iter().map(Weapon::from).collect());
        let traits = texts(unit.trait_ids());
        Self { stats, side: unit.side, hp, xp, moves: unit.moves_left, slowed, poisoned, petrified, traits, weapons }
    }
}

impl From<&OpenedSave> for Position {
    fn from(save: &OpenedSave) -> Self {
        let view = &save.view;
        let on_map = |(index, reaches): (usize, [Vec<game::Hex>; 2])| {
            let (unit, [reach, full_reach]) =
                (&view.units()[index], reaches.map(|all| all.into_iter().map(Hex::from).collect()));
            UnitOnMap {
                unit: Unit::new(unit, &view.notes(index)),
                hex: unit.hex.into(),
                defense: view.defense(unit, unit.hex),
                reach,
                full_reach,
            }
        };
        let standing = |side: &game::Side| SideStanding {
            side: side.number,
            name: side.name.to_string(),
            gold: side.economy.as_ref().map(|own| own.gold),
            income: view.income(side.number),
            villages: view.villages_of(side.number).map(Hex::from).collect(),
        };
        Self {
            kind: save.kind,
            version: save.version.clone(),
            turn: view.turn(),
            side: view.side_to_move().number,
            viewer: view.viewer().number,
            sides: view.sides().iter().filter(|_| save.kind == Kind::Turn).map(standing).collect(),
            units: save.game.marked_reaches(view).into_iter().enumerate().map(on_map).collect(),
            recall: save.recall.iter().map(|unit| Unit::new(unit, &unit.notes)).collect(),
            notes: texts(&save.notes),
        }
    }
}

impl From<&game::Attack> for Attack {
    fn from(attack: &game::Attack) -> Self {
        let [from, via, target] = [attack.from, attack.via, attack.target].map(Hex::from);
        let [attacker, defender] = attack.sides.map(|AttackSummary { weapon, damage, strikes, to_hit, dies }| Side {
            weapon: weapon.map(|index| index + 1),
            damage,
            strikes,
            to_hit,
            dies,
        });
        Self { from, via, target, attacker, defender, notes: texts(&*attack.notes) }
    }
}

impl Luck {
    pub fn new(side: usize, luck: game::Luck) -> Self {
        let game::Luck { strikes, hits, expected_hits, at_most, at_least, .. } = luck;
        Self { side, strikes, hits, expected_hits, at_most, at_least }
    }
}

impl History {
    /// The history of a file that has no record.
    pub fn missing(save: &OpenedSave, problem: &game::Problem) -> Self {
        let stop = Stop { turn: save.view.turn(), side: save.view.side_to_move().number, reason: problem.to_string() };
        Self { turns: Vec::new(), fights: Vec::new(), stopped: Some(stop) }
    }
}

impl From<&game::History> for History {
    fn from(history: &game::History) -> Self {
        let starts = history.turn_starts().map(|moment| &history.steps()[moment]);
        let letter = |blow: &game::Blow| [['a', 'A'], ['d', 'D']][blow.by][usize::from(blow.dealt.is_some())];
        let fight = |(step, fight): (&game::Step, &game::Fight)| {
            let [via, target] = fight.hexes.map(Hex::from);
            Fight {
                turn: step.turn(),
                side: step.side(),
                via,
                target,
                strikes: fight.blows.iter().map(letter).collect(),
            }
        };
        let stop = |own: &game::Stop| Stop { turn: own.turn, side: own.side, reason: own.reason.to_string() };
        Self {
            turns: starts.map(|step| Turn { turn: step.turn(), side: step.side() }).collect(),
            fights: history.fights().map(fight).collect(),
            stopped: history.stopped.as_ref().map(stop),
        }
    }
}

impl From<skirmish_tactics::Plan> for Plan {
    fn from(plan: skirmish_tactics::Plan) -> Self {
        let step = |step: &skirmish_tactics::Step| Step {
            from: step.from.into(),
            via: step.via.into(),
            weapon: step.attack.map(|attack| attack.weapon + 1),
            risk: step.attack.map(|attack| attack.risk),
            kill_so_far: step.attack.map(|attack| attack.kill_so_far),
        };
        Self { steps: plan.steps.iter().map(step).collect(), exact: plan.exact, notes: texts(&plan.notes) }
    }
}

impl From<&Profile> for UnitType {
    fn from(profile: &Profile) -> Self {
        let weapon = |own: &rules::Weapon| ListedWeapon { weapon: own.into(), specials: ids(&own.specials) };
        Self {
            stats: Stats::new(profile, profile.type_name(), &profile.notes),
            race: profile.race.to_string(),
            cost: profile.cost.unwrap_or_default(),
            advances_to: texts(&profile.advances_to),
            abilities: ids(&profile.abilities),
            weapons: profile.weapons.iter().map(weapon).collect(),
        }
    }
}

impl From<skirmish_addon::Era> for Era {
    fn from(era: skirmish_addon::Era) -> Self {
        let faction = |skirmish_addon::Faction { id, name, recruits, leaders }| Faction { id, name, recruits, leaders };
        Self { id: era.id, name: era.name, factions: era.factions.into_iter().map(faction).collect() }
    }
}

impl Addon {
    pub fn new(addon: &skirmish_addon::Addon, contents: &skirmish_addon::Contents) -> Self {
        Self {
            id: addon.id().to_owned(),
            name: addon.name().to_owned(),
            version: addon.version().to_owned(),
            units: contents.units.iter().map(UnitType::from).collect(),
            eras: contents.eras.iter().cloned().map(Era::from).collect(),
            notes: texts(&contents.notes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use skirmish_typescript::{assert_declared, declaration};

    #[test]
    fn the_declared_types_are_these() {
        let declarations = [
            declaration::<Hex>(),
            declaration::<Weapon>(),
            declaration::<Unit>(),
            declaration::<UnitOnMap>(),
            declaration::<SideStanding>(),
            declaration::<Position>(),
            declaration::<Side>(),
            declaration::<Attack>(),
            declaration::<Luck>(),
            declaration::<Turn>(),
            declaration::<Fight>(),
            declaration::<Stop>(),
            declaration::<History>(),
            declaration::<Step>(),
            declaration::<Plan>(),
            declaration::<Kill>(),
            declaration::<Danger>(),
            declaration::<crate::best_turn::TurnStep>(),
            declaration::<crate::best_turn::Recall>(),
            declaration::<crate::best_turn::BestTurn>(),
            declaration::<crate::review::ReviewedFight>(),
            declaration::<crate::review::ReviewedTurn>(),
            declaration::<crate::review::ReviewedSide>(),
            declaration::<crate::review::Review>(),
            declaration::<ListedWeapon>(),
            declaration::<UnitType>(),
            declaration::<Faction>(),
            declaration::<Era>(),
            declaration::<Addon>(),
        ];
        assert_declared("web/game/results.d.ts", "crates/js-game/src/results.rs", &declarations);
    }
}
