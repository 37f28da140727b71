//! What a fighter's form needs to know, read as far as its keys allow.

use crate::format::title;
use skirmish_engine::wesnoth::{Fighter, Profile, Setting, Trait, UnitType, Word};
use skirmish_notation::flat::{Owner, Params, Reader};

#[derive(Clone)]
pub struct Name {
    pub plain: String,
    /// For the start of a sentence: "The Spearman", but "Konrad".
    pub subject: String,
    /// With its HP and ground, for a reader who cannot see the form.
    pub described: String,
}

impl Name {
    pub fn of(params: &Params, owner: Owner) -> Self {
        let get = |part| params.get(&owner.key(part)).map(str::trim);
        let (plain, subject) = match (get("name"), get("").and_then(|unit| UnitType::find(unit).ok())) {
            (Some(name), _) => (name.to_owned(), name.to_owned()),
            (None, Some(kind)) => (kind.name.to_owned(), format!("The {}", kind.name)),
            _ if owner.number > 1 => [(); 2].map(|()| format!("{} {}", title(owner.kind), owner.number)).into(),
            _ => (title(owner.kind), format!("The {}", owner.kind)),
        };
        let hp = get("hp").map(|hp| format!(" at {hp} HP")).unwrap_or_default();
        let ground =
            get("terrain").map(|terrain| format!(" on {}", terrain.replace(['-', '_'], " "))).unwrap_or_default();
        Self { described: format!("{plain}{hp}{ground}"), plain, subject }
    }

    /// For the middle of a sentence.
    pub fn object(&self) -> String {
        self.subject
            .strip_prefix("The ")
            .filter(|_| self.subject != self.plain)
            .map_or_else(|| self.subject.clone(), |rest| format!("the {rest}"))
    }
}

pub struct Sheet {
    /// With no override: the values that an empty field stands for.
    pub base: Profile,
    /// With every override that is sound.
    pub current: Profile,
    pub traits: Vec<Trait>,
    bare: Fighter,
    setting: Setting,
}

impl Sheet {
    /// `None` if its unit is misspelt.
    pub fn read(params: &Params, owner: Owner) -> Option<Self> {
        let mut reader = Reader::new(params);
        let unit = params.get(&owner.key("")).map(UnitType::find).transpose().ok()?;
        let setting = reader.setting.clone();
        let mut attempt = |keep: &dyn Fn(&str) -> bool| {
            let fighter = reader.part_of(owner, keep).with("hp", "1").ok()?;
            fighter.profile(&setting).ok().map(|profile| (fighter, profile))
        };
        let is_bare = |part: &str| matches!(part, "" | "traits" | "terrain") || part == "level" && unit.is_some();
        let (bare, base) = attempt(&|part| is_bare(part) || part == "variation").or_else(|| attempt(&is_bare))?;
        let current =
            attempt(&|part| !matches!(part, "xp" | "advance-to")).map_or_else(|| base.clone(), |(_, profile)| profile);
        let traits = params.get(&owner.key("traits")).and_then(|list| Trait::parse_list(list).ok()).unwrap_or_default();
        Some(Self { base, current, traits, bare, setting })
    }

    /// The unit without overrides, if one key were different.
    pub fn with(&self, key: &str, value: &str) -> Option<Profile> {
        self.bare.clone().with(key, value).and_then(|fighter| fighter.profile(&self.setting)).ok()
    }
}
