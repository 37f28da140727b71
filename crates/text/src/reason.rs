//! The lines of working behind a number.

use crate::{Locale, Named, capitalized, t};
use serde::{Deserialize, Serialize};
use std::fmt::{Display, Formatter, Result};

/// The rule that a line applies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    Weapon,
    Traits,
    /// A special or an ability, by the name that it shows.
    Rule {
        name: String,
        hits_both: bool,
        rounds_down: bool,
    },
    TimeOfDay,
    Leadership {
        adds_to_time: bool,
    },
    /// `rules` are those that changed the damage type or the resistance.
    Resistance {
        damage_type: String,
        is_weakness: bool,
        rules: Vec<String>,
    },
    Slowed,
    Rounded {
        is_half: bool,
    },
    AtLeastOne,
    Given,
    Defense,
    Accuracy,
    Parry,
    Invulnerable,
    Wounds {
        name: String,
        hp: u32,
        max_hp: u32,
    },
}

/// What a line does to the figure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Sets,
    Adds(i32),
    AddsPercent(i32),
    Multiplies(f64),
    Divides(f64),
}

impl Reason {
    /// Puts the reason into words. `rule` translates the English name of a special or an ability.
    pub fn words(&self, lang: Locale, rule: &dyn Fn(&str) -> String) -> String {
        let words = match self {
            Self::Weapon => t!(lang, "Weapon"),
            Self::Traits => t!(lang, "Traits"),
            Self::Rule { name, hits_both, rounds_down } => {
                let rule = capitalized(&rule(name));
                let rule = if *hits_both { t!(lang, "{rule} (both sides)", rule) } else { rule };
                &if *rounds_down { t!(lang, "{rule}, rounded down", rule) } else { rule }
            }
            Self::TimeOfDay => t!(lang, "Time of day"),
            Self::Leadership { adds_to_time: false } => t!(lang, "Leadership"),
            Self::Leadership { adds_to_time: true } => t!(lang, "Leadership (adds to time of day)"),
            Self::Resistance { damage_type, is_weakness, rules } => {
                let damage_type = lang.name(Named::DamageType, damage_type);
                let resistance = match is_weakness {
                    true => t!(lang, "Weakness to {damage_type}", damage_type),
                    false => t!(lang, "Resistance to {damage_type}", damage_type),
                };
                let rules = lang.all_of(rules.iter().map(|name| rule(name)));
                &if rules.is_empty() { resistance } else { t!(lang, "{resistance} (by {rules})", resistance, rules) }
            }
            Self::Slowed => t!(lang, "Slowed"),
            Self::Rounded { is_half: false } => t!(lang, "Rounded"),
            Self::Rounded { is_half: true } => t!(lang, "Rounded (a half goes toward the base)"),
            Self::AtLeastOne => t!(lang, "A hit deals at least 1"),
            Self::Given => t!(lang, "As given"),
            Self::Defense => t!(lang, "What the target's defense leaves"),
            Self::Accuracy => t!(lang, "Accuracy"),
            Self::Parry => t!(lang, "The target's parry"),
            Self::Invulnerable => t!(lang, "The target is invulnerable"),
            Self::Wounds { name, hp, max_hp } => {
                &t!(lang, "{rule} at {hp} of {max_hp} HP, rounded down", rule = capitalized(&rule(name)), hp, max_hp)
            }
        };
        words.to_owned()
    }
}

impl Effect {
    pub fn words(self, lang: Locale) -> String {
        match self {
            Self::Sets => String::new(),
            Self::Adds(amount) => lang.signed(amount.into()),
            Self::AddsPercent(amount) => lang.percent(lang.signed(amount.into())),
            Self::Multiplies(factor) => format!("×{}", lang.rounded(factor, 4)),
            Self::Divides(divisor) => format!("÷{}", lang.rounded(divisor, 4)),
        }
    }
}

impl Display for Reason {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(&self.words(Locale::ENGLISH, &str::to_owned))
    }
}

/// Writes the effect for programs, with a plain hyphen and every digit.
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
