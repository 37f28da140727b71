//! The one place where problems get their words. They display in English.

use crate::{Error, Excess, LinkProblem, Locale, Named, PasteProblem, Problem, WeaponProblem, shorten, t};
use std::fmt::{Display, Formatter, Result};

const MOST_QUOTED: usize = 40;

impl Display for Error {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{}: {}", self.field, self.problem)?;
        self.hint(Locale::ENGLISH).iter().try_for_each(|hint| write!(out, " {hint}"))
    }
}

impl Display for Problem {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(&self.words(Locale::ENGLISH))
    }
}

impl Error {
    /// The suggestion, as a question.
    pub fn hint(&self, lang: Locale) -> Option<String> {
        self.suggestion.as_ref().map(|name| t!(lang, "Did you mean “{name}”?", name))
    }

    /// Its field, its problem and its suggestion.
    pub fn words(&self, lang: Locale) -> String {
        lang.sentences([lang.labelled(&self.field, &self.kind.words(lang)), self.hint(lang).unwrap_or_default()])
    }
}

impl Problem {
    pub fn words(&self, lang: Locale) -> String {
        let quote = |typed: &str| lang.quoted(typed, MOST_QUOTED);
        let words = match self {
            Self::Other(words) => lang.text(words),
            Self::NotWhole { typed, low, high, is_ambiguous } => {
                let (typed, low, high) = (quote(typed), lang.grouped(*low), lang.grouped(*high));
                &lang.sentences([
                    &t!(lang, "Must be a whole number from {low} to {high}, not {typed}.", low, high, typed)[..],
                    if *is_ambiguous {
                        t!(lang, "The point could mark thousands or a fraction: leave it out.")
                    } else {
                        ""
                    },
                ])
            }
            Self::NumberMissing { low, high } => {
                &t!(lang, "Needs a whole number from {low} to {high}.", low, high = lang.grouped(*high))
            }
            Self::AboveMaximum { value, low, maximum } => {
                &t!(lang, "Must be from {low} to its maximum of {maximum}, not {value}.", low, maximum, value)
            }
            Self::NotOneOf { typed, choices } => {
                &t!(lang, "{typed} is not one of {choices}.", typed = quote(typed), choices = lang.list(choices))
            }
            Self::Ambiguous { typed, meanings } => {
                let (typed, meanings) = (quote(typed), lang.any_of(meanings));
                &t!(lang, "{typed} could mean {meanings}. Give one of these names.", typed, meanings)
            }
            Self::DamagedFile => t!(lang, "Its file is damaged, or of another release."),
            Self::NotASwitch { typed } => &t!(lang, "Must be true or false, not {typed}.", typed = quote(typed)),
            Self::NameTooLong { most } => {
                &t!(lang, "Must be at most {n} character long." | "Must be at most {n} characters long.", n = *most)
            }
            Self::TextTooLong { most_kib } => &t!(lang, "Must be at most {most} KiB long.", most = most_kib),
            Self::UnknownKey { keys } => &t!(lang, "Unknown key. The keys here are {keys}.", keys = lang.list(keys)),
            Self::GivenTwice { also_as: Some(twin) } => &t!(lang, "Is given twice, also as {key}.", key = quote(twin)),
            Self::GivenTwice { also_as: None } => t!(lang, "Is given twice."),

            // Only programs can cause the following problems, so they are not translated.
            Self::NotJson => "Must be plain JSON values, under 2 MB and not deeply nested.",
            Self::NotAnObject => "Must be an object of keys and values.",
            Self::NotASingleValue => "Must be a single value, not a list or an object.",
            Self::NotAFighter => r#"Must be a fighter, such as {"unit": "Spearman"}."#,
            Self::NotAList => "Must be a list of fighters, within this function's limit.",
            Self::NotPuzzleText => "Must be text: two lines of the form “name hp blows toHit damage”.",

            Self::UnknownUnit { typed } => {
                &t!(lang, "{typed} is not one of the game's core units.", typed = quote(typed))
            }
            Self::UnknownGroup { typed } => {
                &t!(lang, "{typed} is not a faction, an era, a race, a unit or “all”.", typed = quote(typed))
            }
            Self::UnknownMovetype { typed } => &t!(lang, "{typed} is not a movetype or a unit.", typed = quote(typed)),
            Self::NoVariations { unit } => {
                &t!(lang, "The {unit} has no variations.", unit = lang.name(Named::Unit, unit))
            }
            Self::NeedsUnit => t!(lang, "Needs a unit."),
            Self::NeedsHpOrUnit => t!(lang, "Needs a whole number from 1 to 9,999, or a unit."),
            Self::NeedsDamageType => t!(lang, "Needs a percentage for each damage type, such as blade or fire."),
            Self::TraitTwice { name } => {
                &t!(lang, "A unit can be {quality} only once.", quality = lang.name(Named::Trait, name))
            }
            Self::CannotAdvance => t!(lang, "This fighter has no type to advance to."),
            Self::Unarmed { unit } => {
                &t!(lang, "The {unit} has no weapon, so it cannot attack.", unit = lang.name(Named::Unit, unit))
            }
            Self::Weapon { problem, weapons } => {
                let each = weapons.iter().zip(1..).map(|((name, range), place): (_, u32)| {
                    format!("{place} ({})", lang.list([lang.name(Named::Weapon, name), lang.name(Named::Range, range)]))
                });
                let weapons = if weapons.is_empty() { t!(lang, "weapon^none") } else { &lang.list(each) };
                &lang.sentences([problem.words(lang), t!(lang, "Its weapons: {weapons}.", weapons)])
            }
            Self::TimeAndLight { time, its_light, light } => &t!(
                lang,
                "Give a time or a light, not both: {time} has the light {its_light}, not {light}.",
                time = lang.name(Named::Time, time),
                its_light,
                light
            ),
            Self::NeedsNamedTime => t!(lang, "Needs a time of day by name, in place of a light."),
            Self::FighterCount { most, count } => {
                &t!(lang, "Must list from 1 to {most} fighters, not {count}.", most, count)
            }
            Self::GroupSize { most } => &t!(lang, "Must name from 1 to {most} units.", most),
            Self::NoneOfThatLevel => t!(lang, "No unit in this list has that level."),
            Self::TooManyToOrder { most } => &t!(
                lang,
                "The search for an order takes up to {most} attackers, as many as can stand around one hex.",
                most
            ),
            Self::NoBlows => t!(lang, "Must be from 1 to 99: the attacker strikes at least once."),
            Self::NothingToSweep => t!(lang, "The defender has no weapon in this fight. Choose another stat."),
            Self::NothingToAverage => t!(lang, "Choose at least one to average over."),
            Self::TooLarge(excess) => {
                &lang.sentences([t!(lang, "This is too large to compute exactly."), &excess.words(lang)])
            }

            Self::Link(problem) => &problem.words(lang),
            Self::Paste(problem) => &problem.words(lang),
            Self::OnLine { line, column, problem } => {
                let column = column.as_ref().map(|column| shorten(lang.text(column), MOST_QUOTED));
                let place = lang.list([t!(lang, "Line {line}", line)].into_iter().chain(column));
                &lang.labelled(&place, &problem.words(lang))
            }
        };
        words.to_owned()
    }
}

impl WeaponProblem {
    fn words(&self, lang: Locale) -> String {
        let quote = |typed: &str| lang.quoted(typed, MOST_QUOTED);
        match self {
            Self::FitsNone { typed } => t!(lang, "{typed} fits no weapon.", typed = quote(typed)),
            Self::FitsSeveral { typed } => {
                t!(lang, "{typed} fits more than one weapon, so give its position.", typed = quote(typed))
            }
            Self::NoneAt { position } => t!(lang, "There is no weapon {position}.", position),
            Self::NotChosen => t!(lang, "Say which weapon to change.").to_owned(),
        }
    }
}

impl Excess {
    fn words(self, lang: Locale) -> String {
        let words = match self {
            Self::Numbers => t!(lang, "Lower the strikes or the HP."),
            Self::Attackers => t!(lang, "Use fewer attackers, or lower the strikes or the HP."),
            Self::Enemies => t!(lang, "Use fewer enemies, or lower the strikes or the HP."),
            Self::Fighters => t!(lang, "List fewer fighters, or lower the strikes or the HP."),
            Self::Duels { most } => &t!(
                lang,
                "List fewer fighters: a table holds {most} fights to the death.",
                most = lang.grouped(most as i64)
            ),
            Self::Turns => t!(lang, "Lower the turns, the strikes or the HP."),
        };
        words.to_owned()
    }
}

impl LinkProblem {
    fn words(&self, lang: Locale) -> String {
        let quote = |typed: &str| lang.quoted(typed, MOST_QUOTED);
        let words = match self {
            Self::UnknownKey { value } => {
                &t!(lang, "Unknown key, so its value {value} is not used.", value = quote(value))
            }
            Self::LastOneCounts => t!(lang, "Is given twice, so the last one counts."),
            Self::NoValue => t!(lang, "Has no “=” and no value, so it was left out. The link may be cut short."),
            Self::BadCharacter => t!(lang, "Has a character that could not be read."),
            Self::Damaged => t!(lang, "Is damaged. The link may be cut short."),
            Self::NewerFormat => t!(lang, "Was made by a newer Skirmish. Reload the page to update it."),
            Self::NotLoaded => t!(lang, "Its file could not be loaded. Check your connection and reload."),
            Self::NotALock { typed } => &t!(lang, "{typed} is not a key, a side or “all”.", typed = quote(typed)),
            Self::MissingPipe { before } => &t!(lang, "A “|” is missing before {key}.", key = quote(before)),
            Self::Unnamed { value } => &t!(lang, "{value} needs a key and “=” before it.", value = quote(value)),
            Self::NotALink => t!(lang, "Needs a calculator's whole link, which Share in Skirmish gives."),
            Self::Unused { view, belongs_with: Some(other) } => {
                &t!(lang, "Has no effect in the {view} view. It belongs with view={other}.", view, other)
            }
            Self::Unused { view, belongs_with: None } => {
                &t!(lang, "Has no effect in the {view} view. It needs the list that it describes.", view)
            }
        };
        words.to_owned()
    }
}

impl PasteProblem {
    fn words(&self, lang: Locale) -> String {
        let quote = |typed: &str| lang.quoted(typed, MOST_QUOTED);
        let words = match self {
            Self::NeedsPuzzleLine => t!(lang, "Needs a line of the form “name hp blows toHit damage”."),
            Self::ThirdFighter => t!(lang, "A fight has two fighters, and this would be a third."),
            Self::MonsterCount { most, count } => {
                &t!(lang, "Needs from 1 to {most} rows of the form “name hp att def”, not {count}.", most, count)
            }
            Self::LooksLikeTotal => t!(lang, "This row looks like a total, not a monster. Remove it, or rename it."),
            Self::NeedsStats => {
                &t!(lang, "Needs the seven stats, as in {example}.", example = r#"{"pHP": 12, "pATT": 10, …}"#)
            }
            Self::NeedsNumber => t!(lang, "Needs a whole number after it."),
            Self::SeveralBattles => t!(lang, "This holds several battles. Paste one at a time."),
            Self::NoColumn { wanted, unused } => {
                let headings = lang.list(unused.iter().map(|heading| quote(heading)));
                &lang.sentences([
                    t!(lang, "The header has no column for {stat}.", stat = lang.text(wanted)),
                    if unused.is_empty() { String::new() } else { t!(lang, "Not recognised: {headings}.", headings) },
                ])
            }
            Self::TwoColumns => t!(lang, "Two columns hold this."),
            Self::ValueMissing => t!(lang, "This value is missing."),
            Self::MoreValuesThanColumns => {
                t!(lang, "There are more values than columns. Put a value that has a comma in quotes.")
            }
            Self::NameEndsInNumber => {
                t!(lang, "There are too many values. If one is part of the name, put the name in quotes.")
            }
            Self::MayBeThousands { typed } => &t!(
                lang,
                "{typed} could be one number or two. Leave out its comma, or the last one in the line.",
                typed = quote(typed)
            ),
        };
        words.to_owned()
    }
}
