//! Writes a formula as text that reads back as the same formula.

use super::Formula;
use super::parse::OPERATORS;
use std::fmt;

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A formula as a part of another, in brackets if it has an operator of its own.
fn part(formula: &Formula) -> String {
    match formula {
        Formula::Not(_) | Formula::Binary(..) | Formula::Where(..) | Formula::Int(..0) => format!("({formula})"),
        _ => formula.to_string(),
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(out, "{number}"),
            Self::Decimal(thousandths) => write!(out, "{:.3}", f64::from(*thousandths) / 1000.0),
            Self::Text(text) => write!(out, "'{text}'"),
            Self::List(items) => write!(out, "[{}]", listed(items.iter().map(part))),
            Self::Name(name) => write!(out, "{name}"),
            Self::Field(of, name) => write!(out, "{}.{name}", part(of)),
            Self::Index(of, index) => write!(out, "{}[{index}]", part(of)),
            Self::Call(name, arguments) => write!(out, "{name}({})", listed(arguments.iter().map(part))),
            Self::Not(of) => write!(out, "not {}", part(of)),
            Self::Binary(operator, left, right) => {
                let sign = OPERATORS.iter().find(|(_, own, _)| own == operator).map_or("", |(sign, ..)| sign);
                write!(out, "{} {sign} {}", part(left), part(right))
            }
            Self::Where(body, names) => {
                write!(
                    out,
                    "{} where {}",
                    part(body),
                    listed(names.iter().map(|(name, own)| format!("{name} = {}", part(own))))
                )
            }
        }
    }
}
