//! Writes a fighter as a `[unit_type]` for an add-on. The result needs only the core and what its notes name.

use super::markup::{Markup, is_word};
use skirmish_combat::rules::{Amla, Effect, Id, Modification, Movetype, Profile, Table, TableKind};
use skirmish_combat::{Fighter, FighterSpec, Result, Ruleset, Setting};
use skirmish_text::{Message, Word, message};
use std::sync::Arc;

/// The values that a type gets where a blank fighter has none.
const USUAL_MOVETYPE: &str = "smallfoot";
const USUAL_MOVES: u32 = 5;
const USUAL_XP: u32 = 100;
/// The core's movetype that has no numbers of its own.
const BARE_MOVETYPE: &str = "none";

#[derive(Clone, Debug, PartialEq)]
pub struct UnitTypeExport {
    /// The id that it is exported under. That is the type's own, unless the core has it too and the game would ignore
    /// it.
    pub id: String,
    pub text: String,
    /// What was left out or made up. The text starts with the same notes, as comments.
    pub notes: Vec<Message>,
}

fn changes_numbers(one: &Modification) -> bool {
    one.effects.iter().any(|effect| !matches!(effect, Effect::AddStatus(_) | Effect::SetTable(..)))
}

/// The id to export under. A fighter with a name of its own gets an id from that name. The game renames an id that
/// has any letter outside ASCII.
fn id_of(spec: &FighterSpec, profile: &Profile, core: &Ruleset) -> String {
    let words = |name: &str| {
        name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let named = spec.name.as_deref().filter(|&name| name != profile.type_name()).map(words).filter(|id| !id.is_empty());
    let id = named.or_else(|| profile.game_type().map(Id::to_string)).unwrap_or_else(|| "Fighter".to_owned());
    if core.unit(&id[..].into()).is_some() { format!("Custom {id}") } else { id }
}

/// Exports a fighter as a type. A recruit of that type without random traits fights as this fighter does when unhurt.
pub fn unit_type(spec: &FighterSpec, rules: &Ruleset, core: &Ruleset) -> Result<UnitTypeExport> {
    let (mut spec, mut out) = (Fighter::new(spec, rules, &Setting::default())?.fresh(), Markup::default());
    for name in spec.traits.extract_if(.., |name| rules.trait_named(name).is_some_and(|one| changes_numbers(one))) {
        out.notes.push(message!("The trait “{name}” belongs to one unit, and is left out of the type.", name));
    }
    let fighter = Fighter::new(&spec, rules, &Setting::default())?;
    let (profile, id) = (fighter.profile(), id_of(&spec, fighter.profile(), core));
    out.block("unit_type", |out| {
        out.key("id", &id);
        out.key("name", spec.name.as_deref().or(profile.kind.as_ref().map(|kind| kind.name())).unwrap_or("Fighter"));
        out.key("image", "units/unknown-unit.png");
        out.numbers(profile, core);
        out.advancement(profile, core);
        out.traits(profile, core);
        out.movetype(&spec, &fighter, core);
        out.abilities(&profile.abilities);
        for weapon in &profile.weapons {
            out.notes.extend(
                weapon
                    .answers_any_range
                    .then(|| message!("In the game, its weapon answers only {range} attacks.", range = weapon.range)),
            );
            out.block("attack", |out| out.weapon(weapon));
        }
    });
    let comments = out
        .notes
        .iter()
        .map(|note| format!("# {}\n", note.to_string().replace(|c: char| c.is_control() || c == '#', " ")));
    Ok(UnitTypeExport { id, text: comments.chain([out.text]).collect(), notes: out.notes })
}

impl Markup {
    fn note_foreign(&mut self, name: &str) {
        self.notes.push(message!("“{name}” is not in the game's core: copy it from where it is defined.", name));
    }

    fn numbers(&mut self, profile: &Profile, core: &Ruleset) {
        if !profile.race.is_empty() {
            self.key("race", &profile.race);
            if core.races.iter().all(|race| race.id != profile.race) {
                self.note_foreign(&profile.race);
            }
        }
        self.key("level", profile.level);
        self.key("alignment", profile.alignment.id());
        self.key("hitpoints", profile.max_hp);
        let kind = profile.kind.as_ref();
        let given = [
            ("movement", kind.map(|_| profile.moves), USUAL_MOVES),
            ("experience", profile.max_xp, USUAL_XP),
            ("cost", profile.cost, 1),
        ];
        for (key, given, usual) in given {
            self.notes.extend(
                given.is_none().then(|| message!("The fighter has no {key}, so it is given {usual}.", key, usual)),
            );
            self.key(key, given.unwrap_or(usual));
        }
        self.key_if("attacks", Some(profile.max_attacks).filter(|&attacks| attacks != 1));
        if kind.is_some() && profile.has_zoc != (profile.level > 0) {
            self.flag("zoc", profile.has_zoc);
        }
        self.key_if("undead_variation", kind.map(|kind| &kind.undead_variation).filter(|own| !own.is_empty()));
    }

    fn advancement(&mut self, profile: &Profile, core: &Ruleset) {
        // A unit from a save, or a kept one, advances through types of its own.
        let in_game = |id: &Id| profile.rules.unit(id).and_then(|kind| kind.base.as_ref()).unwrap_or(id).clone();
        let next: Vec<Id> = profile.advances_to.iter().map(in_game).collect();
        next.iter().filter(|id| core.unit(id).is_none()).for_each(|id| self.note_foreign(id));
        self.list("advances_to", if next.is_empty() { vec!["null".into()] } else { next });
        for amla in profile.amlas.iter().filter(|amla| ***amla != Amla::healing_only()) {
            if core.amla(Amla::USUAL) == Some(amla) { self.line("{AMLA_DEFAULT}") } else { self.amla(amla) }
        }
    }

    /// Writes the traits. Those of the race are listed anew, since the numbers already include the mandatory ones.
    fn traits(&mut self, profile: &Profile, core: &Ruleset) {
        self.flag("ignore_race_traits", true);
        let is_core = |one: &Arc<Modification>| is_word(&one.name) && core.traits.contains(one);
        let mandatory = |out: &mut Self, name: &Id, effects: Vec<Effect>| {
            out.modification(
                "trait",
                &Modification { name: name.clone(), effects, ..Modification::default() },
                |out| out.key("availability", "musthave"),
            );
        };
        let mut statuses: Vec<_> = profile.statuses.iter().cloned().map(Effect::AddStatus).collect();
        for one in profile.traits() {
            let own: Vec<_> = statuses.extract_if(.., |status| one.effects.contains(status)).collect();
            match &*one.name {
                name @ ("undead" | "mechanical" | "elemental") if is_core(one) => {
                    self.line(&format!("{{TRAIT_{}}}", name.to_uppercase()))
                }
                name @ ("fearless" | "feral") if is_core(one) => {
                    self.line(&format!("{{TRAIT_{}_MUSTHAVE}}", name.to_uppercase()))
                }
                _ => mandatory(self, one.game_id(), own),
            }
        }
        if !statuses.is_empty() {
            mandatory(self, &"nature".into(), statuses);
        }
        let optional = profile
            .kind
            .iter()
            .flat_map(|kind| &kind.optional_traits)
            .filter_map(|name| profile.rules.trait_named(name));
        let optional: Vec<_> = optional.filter(|one| profile.traits().all(|own| own.name != one.name)).collect();
        if !optional.is_empty() && core.races.iter().all(|race| race.id != profile.race) {
            self.key("num_traits", 2.max(profile.traits().count() + 1));
        }
        for one in optional {
            match is_core(one) {
                true => self.line(&format!("{{TRAIT_{}}}", one.name.to_uppercase())),
                false => self.modification("trait", one, |out| out.key("male_name", one.game_id())),
            }
        }
    }

    /// Writes the movetype. Every number is written out, so that it still holds if the core's movetype changes.
    fn movetype(&mut self, spec: &FighterSpec, fighter: &Fighter, core: &Ruleset) {
        let (profile, rules) = (fighter.profile(), &fighter.unit.rules);
        let given = spec.movetype.as_ref().or(profile.kind.as_ref().map(|kind| &kind.movetype));
        let of_unit =
            |id: &Id| rules.unit(id).filter(|_| rules.movetype(id).is_none()).map_or(id, |kind| &kind.movetype).clone();
        let name = given.map_or(USUAL_MOVETYPE.into(), of_unit);
        let name = if core.movetype(&name).is_some() { name } else { BARE_MOVETYPE.into() };
        let (base, mut own) = (core.movetype(&name).cloned().unwrap_or_default(), Movetype::clone(&profile.movetype));
        if given.is_none() {
            own.costs = base.costs.clone();
            own.exposure =
                rules.terrains.iter().map(|terrain| (terrain.id.clone(), 100 - fighter.defense as i32)).collect();
        }
        own.taken =
            rules.damage_types.iter().chain(own.taken.keys()).map(|kind| (kind.clone(), own.taken(kind))).collect();
        self.key("movement_type", name);
        for (kind, own, base, missing) in [
            (TableKind::Costs, own.costs, &base.costs, 99),
            (TableKind::Exposure, own.exposure, &base.exposure, 100),
            (TableKind::Taken, own.taken, &base.taken, 100),
        ] {
            let whole: Table = base.keys().map(|key| (key.clone(), missing)).chain(own).collect();
            self.table(kind, &whole);
        }
    }
}
