//! The one place where problems and lines of working get their words.

use crate::{Effect, Error, Excess, LinkProblem, PasteProblem, Problem, Reason, WeaponProblem};
use crate::{capitalized, grouped, shorten};
use std::fmt::{Display, Formatter, Result};

fn quote(typed: &str) -> String {
    format!("“{}”", shorten(typed, 40))
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{}: {}", self.field, self.problem)?;
        self.suggestion.iter().try_for_each(|name| write!(out, " Did you mean “{name}”?"))
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let words = match self {
            Self::Other(words) => words,
            Self::NotWhole { typed, low, high, is_ambiguous } => &format!(
                "Must be a whole number from {} to {}, not {}.{}",
                grouped(*low),
                grouped(*high),
                quote(typed),
                if *is_ambiguous { " The point could mark thousands or a fraction: leave it out." } else { "" }
            ),
            Self::NumberMissing { low, high } => &format!("Needs a whole number from {low} to {}.", grouped(*high)),
            Self::AboveMaximum { value, low, maximum } => {
                &format!("Must be from {low} to its maximum of {maximum}, not {value}.")
            }
            Self::NotOneOf { typed, choices } => &format!("{} is not one of {}.", quote(typed), choices.join(", ")),
            Self::Ambiguous { typed, meanings } => {
                &format!("{} could mean {}. Give one of these names.", quote(typed), meanings.join(" or "))
            }
            Self::DamagedFile => "Its file is damaged, or of another release.",
            Self::NotASwitch { typed } => &format!("Must be true or false, not {}.", quote(typed)),
            Self::NameTooLong { most } => &format!("Must be at most {most} characters long."),
            Self::TextTooLong { most_kib } => &format!("Must be at most {most_kib} KiB long."),
            Self::UnknownKey { keys } => &format!("Unknown key. The keys here are {}.", keys.join(", ")),
            Self::GivenTwice { also_as: Some(twin) } => &format!("Is given twice, also as {}.", quote(twin)),
            Self::GivenTwice { also_as: None } => "Is given twice.",

            Self::NotJson => "Must be plain JSON values, under 2 MB and not deeply nested.",
            Self::NotAnObject => "Must be an object of keys and values.",
            Self::NotASingleValue => "Must be a single value, not a list or an object.",
            Self::NotAFighter => r#"Must be a fighter, such as {"unit": "Spearman"}."#,
            Self::NotAList => "Must be a list of fighters, within this function's limit.",
            Self::NotPuzzleText => "Must be text: two lines of the form “name hp blows toHit damage”.",

            Self::UnknownUnit { typed } => &format!("{} is not one of the game's core units.", quote(typed)),
            Self::UnknownGroup { typed } => {
                &format!("{} is not a faction, an era, a race, a unit or “all”.", quote(typed))
            }
            Self::UnknownMovetype { typed } => &format!("{} is not a movetype or a unit.", quote(typed)),
            Self::NoVariations { unit } => &format!("The {unit} has no variations."),
            Self::NeedsUnit => "Needs a unit.",
            Self::NeedsHpOrUnit => "Needs a whole number from 1 to 9,999, or a unit.",
            Self::NeedsDamageType => "Needs a percentage for each damage type, such as blade or fire.",
            Self::TraitTwice { name } => &format!("A unit can be {name} only once."),
            Self::CannotAdvance => "This fighter has no type to advance to.",
            Self::Unarmed { unit } => &format!("The {unit} has no weapon, so it cannot attack."),
            Self::Weapon { problem, weapons } => {
                let each = weapons.iter().zip(1..).map(|((name, range), place)| format!("{place} ({name}, {range})"));
                let listed = each.collect::<Vec<_>>().join(", ");
                &format!("{problem} Its weapons: {}.", if listed.is_empty() { "none" } else { &listed })
            }
            Self::TimeAndLight { time, its_light, light } => {
                &format!("Give a time or a light, not both: {time} has the light {its_light}, not {light}.")
            }
            Self::NeedsNamedTime => "Needs a time of day by name, in place of a light.",
            Self::FighterCount { most, count } => &format!("Must list from 1 to {most} fighters, not {count}."),
            Self::GroupSize { most } => &format!("Must name from 1 to {most} units."),
            Self::NoneOfThatLevel => "No unit in this list has that level.",
            Self::TooManyToOrder { most } => {
                &format!("The search for an order takes up to {most} attackers, as many as can stand around one hex.")
            }
            Self::NoBlows => "Must be from 1 to 99: the attacker strikes at least once.",
            Self::NothingToSweep => "The defender has no weapon in this fight. Choose another stat.",
            Self::NothingToAverage => "Choose at least one to average over.",
            Self::TooLarge(excess) => &format!("This is too large to compute exactly. {excess}"),

            Self::Link(problem) => return problem.fmt(out),
            Self::Paste(problem) => return problem.fmt(out),
            Self::OnLine { line, column: None, problem } => &format!("Line {line}: {problem}"),
            Self::OnLine { line, column: Some(column), problem } => {
                &format!("Line {line}, {}: {problem}", shorten(column, 40))
            }
        };
        out.write_str(words)
    }
}

impl Display for WeaponProblem {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::FitsNone { typed } => write!(out, "{} fits no weapon.", quote(typed)),
            Self::FitsSeveral { typed } => {
                write!(out, "{} fits more than one weapon, so give its position.", quote(typed))
            }
            Self::NoneAt { position } => write!(out, "There is no weapon {position}."),
            Self::NotChosen => out.write_str("Say which weapon to change."),
        }
    }
}

impl Display for Excess {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(match self {
            Self::Numbers => "Lower the strikes or the HP.",
            Self::Attackers => "Use fewer attackers, or lower the strikes or the HP.",
            Self::Enemies => "Use fewer enemies, or lower the strikes or the HP.",
            Self::Fighters => "List fewer fighters, or lower the strikes or the HP.",
            Self::Duels { most } => {
                return write!(
                    out,
                    "List fewer fighters: a table holds {} fights to the death.",
                    grouped(*most as i64)
                );
            }
            Self::Turns => "Lower the turns, the strikes or the HP.",
        })
    }
}

impl Display for LinkProblem {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let words = match self {
            Self::UnknownKey { value } => &format!("Unknown key, so its value {} is not used.", quote(value)),
            Self::LastOneCounts => "Is given twice, so the last one counts.",
            Self::NoValue => "Has no “=” and no value, so it was left out. The link may be cut short.",
            Self::BadCharacter => "Has a character that could not be read.",
            Self::Damaged => "Is damaged. The link may be cut short.",
            Self::NewerFormat => "Was made by a newer Skirmish. Reload the page to update it.",
            Self::NotLoaded => "Its file could not be loaded. Check your connection and reload.",
            Self::NotALock { typed } => &format!("{} is not a key, a side or “all”.", quote(typed)),
            Self::MissingPipe { before } => &format!("A “|” is missing before {}.", quote(before)),
            Self::Unnamed { value } => &format!("{} needs a key and “=” before it.", quote(value)),
            Self::Unused { view, belongs_with: Some(other) } => {
                &format!("Has no effect in the {view} view. It belongs with view={other}.")
            }
            Self::Unused { view, belongs_with: None } => {
                &format!("Has no effect in the {view} view. It needs the list that it describes.")
            }
        };
        out.write_str(words)
    }
}

impl Display for PasteProblem {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let words = match self {
            Self::NeedsPuzzleLine => "Needs a line of the form “name hp blows toHit damage”.",
            Self::ThirdFighter => "A fight has two fighters, and this would be a third.",
            Self::MonsterCount { most, count } => {
                &format!("Needs from 1 to {most} rows of the form “name hp att def”, not {count}.")
            }
            Self::LooksLikeTotal => "This row looks like a total, not a monster. Remove it, or rename it.",
            Self::NeedsStats => r#"Needs the seven stats, as in {"pHP": 12, "pATT": 10, …}."#,
            Self::NeedsNumber => "Needs a whole number after it.",
            Self::SeveralBattles => "This holds several battles. Paste one at a time.",
            Self::NoColumn { wanted, unused } if unused.is_empty() => {
                &format!("The header has no column for {wanted}.")
            }
            Self::NoColumn { wanted, unused } => {
                let unused: Vec<String> = unused.iter().map(|heading| quote(heading)).collect();
                &format!("The header has no column for {wanted}. Not recognised: {}.", unused.join(", "))
            }
            Self::TwoColumns => "Two columns hold this.",
            Self::ValueMissing => "This value is missing.",
            Self::MoreValuesThanColumns => {
                "There are more values than columns. Put a value that has a comma in quotes."
            }
            Self::NameEndsInNumber => "There are too many values. If one is part of the name, put the name in quotes.",
            Self::MayBeThousands { typed } => &format!(
                "{} could be one number or two. Leave out its comma, or the last one in the line.",
                quote(typed)
            ),
        };
        out.write_str(words)
    }
}

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let words = match self {
            Self::Weapon => "Weapon",
            Self::Traits => "Traits",
            Self::Rule { name, hits_both, rounds_down } => &format!(
                "{}{}{}",
                capitalized(name),
                if *hits_both { " (both sides)" } else { "" },
                if *rounds_down { ", rounded down" } else { "" }
            ),
            Self::TimeOfDay => "Time of day",
            Self::Leadership { adds_to_time: false } => "Leadership",
            Self::Leadership { adds_to_time: true } => "Leadership (adds to time of day)",
            Self::Resistance { damage_type, is_weakness, rules } => &format!(
                "{} to {damage_type}{}",
                if *is_weakness { "Weakness" } else { "Resistance" },
                if rules.is_empty() { String::new() } else { format!(" (by {})", rules.join(" and ")) }
            ),
            Self::Slowed => "Slowed",
            Self::Rounded { is_half: false } => "Rounded",
            Self::Rounded { is_half: true } => "Rounded (a half goes toward the base)",
            Self::AtLeastOne => "A hit deals at least 1",
            Self::Given => "As given",
            Self::Defense => "What the target's defense leaves",
            Self::Accuracy => "Accuracy",
            Self::Parry => "The target's parry",
            Self::Invulnerable => "The target is invulnerable",
            Self::Wounds { name, hp, max_hp } => &format!("{} at {hp} of {max_hp} HP, rounded down", capitalized(name)),
        };
        out.write_str(words)
    }
}

impl Display for Effect {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Sets => Ok(()),
            Self::Adds(amount) => write!(out, "{amount:+}"),
            Self::AddsPercent(amount) => write!(out, "{amount:+}%"),
            Self::Multiplies(factor) => write!(out, "×{factor}"),
            Self::Divides(divisor) => write!(out, "÷{divisor}"),
        }
    }
}
