//! From flat keys to the engine's requests.

use super::key::{Owner, flat_field, kebab, stat_key};
use super::params::Params;
use skirmish_engine::hero::{Battle, Stat, Stats};
use skirmish_engine::wesnoth::{Fighter, MAX_MATCHUPS, Setting, UnitType, factions, roster};
use skirmish_engine::{Error, Result};
use skirmish_text as text;

/// A request, or every fault in it, so that each field can show its own.
pub type Checked<T> = std::result::Result<T, Vec<Error>>;

/// A group in `matchups` stands on the ground given for the single fighter, unless it has its own.
pub(super) fn is_ground(part: &str) -> bool {
    matches!(part, "terrain" | "defense")
}

/// Every race, in alphabetical order.
pub fn races() -> Vec<&'static str> {
    let mut races = Vec::new();
    for kind in roster() {
        if let Err(place) = races.binary_search(&kind.race) {
            races.insert(place, kind.race);
        }
    }
    races
}

impl Params {
    /// The keys that hold for every unit in the list that `many` names, each with its owner and value.
    pub fn shared_parts(&self, one: Owner, many: Owner) -> Vec<(Owner, &str, &str)> {
        let own = self.parts(many).into_iter().filter(|(part, _)| !part.is_empty());
        let mut shared: Vec<_> = own.map(|(part, value)| (many, part, value)).collect();
        if !shared.iter().any(|(_, part, _)| is_ground(part)) {
            let ground = self.parts(one).into_iter().filter(|(part, _)| is_ground(part));
            shared.extend(ground.map(|(part, value)| (one, part, value)));
        }
        shared
    }
}

/// The unit ids in a list of factions, races and units, or `all`. The error has no field yet.
pub fn group(typed: &str) -> Result<Vec<&'static str>> {
    let types = UnitType::without_variations;
    let mut ids = Vec::new();
    for name in typed.split([',', ';', '\n']).filter(|name| !text::trim(name).is_empty()) {
        let (known, is_all) = (ids.len(), text::same_name(name, "all"));
        match factions().iter().find(|faction| text::same_name(name, faction.name)) {
            Some(faction) => ids.extend(&faction.recruits),
            None => ids.extend(types().filter(|kind| is_all || text::same_name(name, kind.race)).map(|kind| kind.id)),
        }
        if ids.len() == known {
            ids.push(UnitType::find(name).map(|kind| kind.id).map_err(|_| {
                let groups = factions().iter().map(|faction| faction.name).chain(types().map(|kind| kind.race));
                let names: Vec<&str> = groups.chain(types().map(|kind| kind.id)).chain(["all"]).collect();
                Error::new("", &format!("{} is not a faction, a race, a unit or “all”.", text::quote(name)))
                    .suggesting(text::nearest(name, &names))
            })?);
        }
        if ids.len() > MAX_MATCHUPS {
            break;
        }
    }
    match ids.len() {
        1..=MAX_MATCHUPS => Ok(ids),
        _ => Err(Error::new("", &format!("Must name from 1 to {MAX_MATCHUPS} units."))),
    }
}

/// Reads requests out of flat keys. It skips a bad value and notes it, so that one fault does not hide the next.
pub struct Reader<'a> {
    params: &'a Params,
    pub setting: Setting,
    errors: Vec<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(params: &'a Params) -> Self {
        let mut reader = Self { params, setting: Setting::new(), errors: Vec::new() };
        for key in Setting::KEYS.iter().map(|key| kebab(key)) {
            let result = reader.setting.set(&key, params.get(&key).unwrap_or_default());
            reader.note(&key, result);
        }
        reader
    }

    fn note(&mut self, key: &str, result: Result<()>) {
        if let Err(mut error) = result
            && self.errors.iter().all(|known| known.field != key)
        {
            key.clone_into(&mut error.field);
            self.errors.push(error);
        }
    }

    /// The request, if nothing read so far was at fault.
    pub fn finish<T>(self, request: T) -> Checked<(T, Setting)> {
        if self.errors.is_empty() { Ok((request, self.setting)) } else { Err(self.errors) }
    }

    fn apply(&mut self, fighter: &mut Fighter, owner: Owner, part: &str, value: &str) {
        let result = fighter.set(if part.is_empty() { "unit" } else { part }, value);
        self.note(&owner.key(part), result);
    }

    /// Notes a conflict between the fighter's keys, unless a bad value could be its cause.
    fn check(&mut self, fighter: &Fighter, owner: Owner) {
        let is_sound = !self.errors.iter().any(|error| Owner::of(&error.field).is_some_and(|(of, _)| of == owner));
        if let (true, Err(error)) = (is_sound, fighter.profile(&self.setting)) {
            self.errors.push(flat_field(error.within(&owner.key(""))));
        }
    }

    /// The fighter with only the parts that `keep` accepts.
    pub fn part_of(&mut self, owner: Owner, keep: &dyn Fn(&str) -> bool) -> Fighter {
        let mut fighter = Fighter::new();
        for (part, value) in self.params.parts(owner).into_iter().filter(|(part, _)| keep(part)) {
            self.apply(&mut fighter, owner, part, value);
        }
        fighter
    }

    pub fn fighter(&mut self, owner: Owner) -> Fighter {
        let fighter = self.part_of(owner, &|_| true);
        self.check(&fighter, owner);
        fighter
    }

    pub fn fighters(&mut self, kind: Owner) -> Vec<Fighter> {
        (1..=self.params.count(kind)).map(|number| self.fighter(kind.numbered(number))).collect()
    }

    /// One side of `matchups`: the list that `many` names, or else the single fighter.
    pub fn side(&mut self, one: Owner, many: Owner) -> Vec<Fighter> {
        let Some(names) = self.params.get(many.kind) else { return vec![self.fighter(one)] };
        let mut shared = Fighter::new();
        for (owner, part, value) in self.params.shared_parts(one, many) {
            self.apply(&mut shared, owner, part, value);
        }
        let ids = group(names).unwrap_or_else(|error| {
            self.note(many.kind, Err(error));
            Vec::new()
        });
        let fighters: Vec<Fighter> = ids.iter().filter_map(|id| shared.clone().with("unit", id).ok()).collect();
        fighters.iter().for_each(|fighter| self.check(fighter, many));
        fighters
    }

    /// The hero at full strength against each monster.
    pub fn battles(params: &'a Params) -> Checked<Vec<Battle>> {
        let mut reader = Self { params, setting: Setting::new(), errors: Vec::new() };
        let mut battles = Vec::new();
        for monster in 1..=params.count(Owner::MONSTER).max(1) {
            let mut stats = Stats::new();
            for &stat in Stat::ALL {
                let key = stat_key(stat, monster);
                let result = match params.get(&key) {
                    None if stat.default_value().is_none() => Err(stat.missing()),
                    typed => stats.set(stat.key(), typed.unwrap_or_default()),
                };
                reader.note(&key, result);
            }
            for key in [Owner::HERO.key("name"), Owner::MONSTER.numbered(monster).key("name")] {
                reader.note(&key, text::label(params.get(&key).unwrap_or_default()).map(drop));
            }
            battles.extend(Battle::new(&stats).ok());
        }
        reader.finish(battles).map(|(battles, _)| battles)
    }
}
