//! A fighter as a `[unit_type]` for an add-on. It stands alone, but for the core's macros and races.

use super::markup::{Markup, is_word};
use skirmish_combat::rules::{Amla, Effect, Id, Status, Table, Trait};
use skirmish_combat::{FighterSpec, Profile, Result, Ruleset, Setting, Unit, Weapon};
use skirmish_text::{Message, Word, message, same_name};

/// For what a blank does not say.
const USUAL_MOVETYPE: &str = "smallfoot";
const USUAL_MOVES: u32 = 5;
const USUAL_XP: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct UnitTypeExport {
    /// One that the ruleset does not have, since the game would keep its own type.
    pub id: String,
    pub text: String,
    /// What is left out or made up. The text starts with the same, as comments.
    pub notes: Vec<Message>,
}

fn changes_numbers(one: &Trait) -> bool {
    one.effects.iter().any(|effect| !matches!(effect, Effect::Status(_) | Effect::Exposure { .. }))
}

fn free_id(name: &str, rules: &Ruleset) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let mut id = if words.is_empty() { "Fighter".to_owned() } else { words.join(" ") };
    while rules.unit(&id[..].into()).is_some() {
        id.insert_str(0, "Custom ");
    }
    id
}

/// A recruit of the type that draws no traits fights as this fighter does when fresh.
pub fn unit_type(spec: &FighterSpec, rules: &Ruleset) -> Result<UnitTypeExport> {
    let (mut spec, mut out) = (Unit::new(spec, rules, &Setting::default())?.fresh(), Markup::default());
    for name in spec.traits.extract_if(.., |name| rules.trait_named(name).is_some_and(|one| changes_numbers(one))) {
        out.notes.push(message!("The trait “{name}” belongs to one unit, and is left out of the type.", name));
    }
    let unit = Unit::new(&spec, rules, &Setting::default())?;
    let profile = unit.profile();
    let name = spec.name.as_deref().or(profile.kind.as_ref().map(|kind| kind.name())).unwrap_or("Fighter");
    let id = free_id(name, rules);
    out.tag("unit_type", |out| {
        out.key("id", &id);
        out.key("name", name);
        out.key("image", "units/unknown-unit.png");
        out.numbers(profile);
        out.advancement(&spec, profile, rules);
        out.traits(profile);
        out.body(&spec, profile, rules);
        out.tag("abilities", |out| profile.abilities.iter().for_each(|rule| out.rule(rule, true)));
        profile.weapons.iter().for_each(|weapon| out.weapon(weapon, profile));
    });
    let comments = out
        .notes
        .iter()
        .map(|note| format!("# {}\n", note.to_string().replace(|c: char| c.is_control() || c == '#', " ")));
    Ok(UnitTypeExport { id, text: comments.chain([out.text]).collect(), notes: out.notes })
}

impl Markup {
    fn numbers(&mut self, profile: &Profile) {
        let kind = profile.kind.as_ref();
        kind.filter(|kind| !kind.race.is_empty()).inspect(|kind| self.key("race", &kind.race));
        self.key("level", profile.level);
        self.key("alignment", profile.alignment.id());
        self.key("hitpoints", profile.max_hp);
        let moves = kind.map(|_| profile.moves);
        for (key, given, usual) in
            [("movement", moves, USUAL_MOVES), ("experience", profile.max_xp, USUAL_XP), ("cost", profile.cost, 1)]
        {
            self.notes.extend(
                given.is_none().then(|| message!("The fighter has no {key}, so it is given {usual}.", key, usual)),
            );
            self.key(key, given.unwrap_or(usual));
        }
    }

    fn advancement(&mut self, spec: &FighterSpec, profile: &Profile, rules: &Ruleset) {
        let (next, amla): (Vec<&Id>, _) = match (&profile.kind, spec.advance_to.as_deref()) {
            (Some(kind), _) => (kind.advances_to.iter().collect(), kind.has_amla.then_some(kind.amla)),
            (None, Some(typed)) if same_name(typed, "amla") => (Vec::new(), Some(Amla::default())),
            (None, typed) => {
                (typed.and_then(|typed| rules.unit_named(typed)).map(|kind| &kind.id).into_iter().collect(), None)
            }
        };
        // A unit from a save advances through types of its own.
        let in_game = |id: &Id| rules.unit(id).and_then(|kind| kind.base.as_ref()).unwrap_or(id).to_string();
        let next: Vec<_> = next.into_iter().map(in_game).collect();
        self.key("advances_to", if next.is_empty() { "null".to_owned() } else { next.join(",") });
        if let Some(amla) = amla {
            self.line("{AMLA_DEFAULT}");
            self.notes
                .extend((amla != Amla::default()).then(|| message!("Its own AMLAs give way to the default one.")));
        }
    }

    /// Its race's are listed anew, since the numbers already hold what the mandatory ones change.
    fn traits(&mut self, profile: &Profile) {
        self.key("ignore_race_traits", "yes");
        let mut statuses = profile.statuses.clone();
        for one in &profile.traits {
            match &*one.name {
                name @ ("undead" | "mechanical" | "elemental") => {
                    self.line(&format!("{{TRAIT_{}}}", name.to_uppercase()))
                }
                name @ ("fearless" | "feral") => self.line(&format!("{{TRAIT_{}_MUSTHAVE}}", name.to_uppercase())),
                _ => continue,
            }
            statuses.retain(|&status| !one.effects.contains(&Effect::Status(status)));
        }
        let optional = profile.kind.iter().flat_map(|kind| &kind.optional_traits);
        for name in optional.filter(|&name| is_word(name) && profile.traits.iter().all(|one| one.name != *name)) {
            self.line(&format!("{{TRAIT_{}}}", name.to_uppercase()));
        }
        if !statuses.is_empty() {
            self.tag("trait", |out| {
                out.key("id", "nature");
                out.key("availability", "musthave");
                statuses.into_iter().for_each(|status| out.tag("effect", |out| out.status(status)));
            });
        }
    }

    fn status(&mut self, status: Status) {
        let word = format!("{status:?}").to_lowercase();
        if matches!(status, Status::Fearless | Status::Healthy) {
            return self.key("apply_to", word);
        }
        self.key("apply_to", "status");
        self.key("add", word);
    }

    /// Every number is written out, so that it holds whatever becomes of the movetype.
    fn body(&mut self, spec: &FighterSpec, profile: &Profile, rules: &Ruleset) {
        let given = spec.movetype.as_ref().or(profile.kind.as_ref().map(|kind| &kind.movetype));
        let of_unit =
            |id: &Id| rules.unit(id).filter(|_| rules.movetype(id).is_none()).map_or(id, |kind| &kind.movetype).clone();
        let name = given.map(of_unit).filter(|name| !name.is_empty()).unwrap_or_else(|| USUAL_MOVETYPE.into());
        let (base, mut own) = (rules.movetype(&name).cloned().unwrap_or_default(), (*profile.movetype).clone());
        if given.is_none() {
            own.costs = base.costs.clone();
            own.exposure =
                rules.terrains.iter().map(|terrain| (terrain.id.clone(), 100 - profile.defense as i32)).collect();
        }
        self.key("movement_type", name);
        self.table("movement_costs", [&own.costs, &base.costs], 99);
        self.table("defense", [&own.exposure, &base.exposure], 100);
        own.taken = rules.damage_types.iter().map(|kind| (kind.clone(), own.taken(kind))).collect();
        self.table("resistance", [&own.taken, &base.taken], 100);
    }

    fn table(&mut self, tag: &str, [own, base]: [&Table; 2], missing: i32) {
        let keys = own.keys().chain(base.keys().filter(|key| !own.contains_key(*key))).filter(|key| is_word(key));
        self.tag(tag, |out| keys.for_each(|key| out.key(key, own.get(key).unwrap_or(&missing))));
    }

    fn weapon(&mut self, weapon: &Weapon, profile: &Profile) {
        if weapon.answers_any_range {
            self.notes.push(message!("In the game, its weapon answers only {range} attacks.", range = weapon.range));
        }
        self.tag("attack", |out| {
            out.key("name", &weapon.id);
            out.key("description", &weapon.name);
            out.key("type", &weapon.damage_type);
            out.key("range", &weapon.range);
            out.key("damage", profile.damage_at(weapon, &weapon.range));
            out.key("number", weapon.strikes);
            let points = [("accuracy", weapon.accuracy), ("parry", weapon.parry)];
            points.into_iter().filter(|&(_, points)| points != 0).for_each(|(key, points)| out.key(key, points));
            let weights = [("attack_weight", weapon.never_attacks), ("defense_weight", weapon.never_answers)];
            weights.into_iter().filter(|&(_, is_never)| is_never).for_each(|(key, _)| out.key(key, 0));
            out.tag("specials", |out| weapon.specials.iter().for_each(|rule| out.rule(rule, false)));
        });
    }
}
