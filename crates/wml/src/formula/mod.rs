//! The part of the game's formula language that rules use. Whoever evaluates one supplies its objects.

mod evaluate;
mod parse;

pub use evaluate::{Host, Value};

/// A formula, or a name in one, that cannot be worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsupported(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Int(i32),
    /// In thousandths.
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
