//! The part of the game's formula language that rules use. Whoever evaluates one supplies its objects.

mod evaluate;
mod parse;
mod write;

pub use evaluate::{Host, Value};

use serde::{Deserialize, Serialize};

/// A formula, or a name in one, that cannot be worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    In,
    Plus,
    Minus,
    Times,
    Over,
    Remainder,
    Power,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Formula {
    Int(i32),
    /// A decimal number, in thousandths.
    Decimal(i32),
    Text(String),
    List(Vec<Formula>),
    Name(String),
    Field(Box<Formula>, String),
    Index(Box<Formula>, Box<Formula>),
    Call(String, Vec<Formula>),
    Not(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
    Where(Box<Formula>, Vec<(String, Formula)>),
}

impl Formula {
    /// Whether it reads a name, a field or a function that passes the test. The names that it defines do not count.
    pub fn reads(&self, is_sought: &dyn Fn(&str) -> bool) -> bool {
        let any = |parts: &[Self]| parts.iter().any(|part| part.reads(is_sought));
        match self {
            Self::Int(_) | Self::Decimal(_) | Self::Text(_) => false,
            Self::List(items) => any(items),
            Self::Name(name) => is_sought(name),
            Self::Field(of, name) => is_sought(name) || of.reads(is_sought),
            Self::Call(name, arguments) => is_sought(name) || any(arguments),
            Self::Not(of) => of.reads(is_sought),
            Self::Index(left, right) | Self::Binary(_, left, right) => left.reads(is_sought) || right.reads(is_sought),
            Self::Where(body, names) => {
                body.reads(&|name| names.iter().all(|(own, _)| own != name) && is_sought(name))
                    || names.iter().any(|(_, formula)| formula.reads(is_sought))
            }
        }
    }
}
