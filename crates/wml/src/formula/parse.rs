//! Parses the text of a formula.

use super::{Formula, Operator, Unsupported};

/// These limit the depth of a parsed formula, and so of all recursion over it.
const MAX_TOKENS: usize = 400;
const MAX_NESTING: usize = 40;

pub(super) const OPERATORS: [(&str, Operator, u8); 15] = [
    ("or", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("=", Operator::Equal, 3),
    ("!=", Operator::Unequal, 3),
    ("<", Operator::Less, 3),
    (">", Operator::Greater, 3),
    ("<=", Operator::AtMost, 3),
    (">=", Operator::AtLeast, 3),
    ("in", Operator::In, 3),
    ("+", Operator::Plus, 5),
    ("-", Operator::Minus, 5),
    ("*", Operator::Times, 6),
    ("/", Operator::Over, 6),
    ("%", Operator::Remainder, 7),
    ("^", Operator::Power, 8),
];

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn tokens(mut text: &str) -> Option<Vec<&str>> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Some(tokens) };
        let run = |fits: fn(char) -> bool| text.find(|c| !fits(c)).unwrap_or(text.len());
        let length = match first {
            '\'' | '#' => text[1..].find(first)? + 2,
            '0'..='9' => run(|c| c.is_ascii_digit() || c == '.'),
            '<' | '>' | '!' if text[1..].starts_with('=') => 2,
            _ => run(is_name).max(first.len_utf8()),
        };
        tokens.extend((first != '#').then_some(&text[..length]));
        text = text.get(length..).filter(|_| tokens.len() <= MAX_TOKENS)?;
    }
}

struct Parser<'a> {
    rest: &'a [&'a str],
    nesting: usize,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, Unsupported> {
        let parsed = tokens(text).and_then(|tokens| {
            let mut parser = Parser { rest: &tokens, nesting: 0 };
            parser.whole().filter(|_| parser.rest.is_empty())
        });
        parsed.ok_or_else(|| Unsupported(text.trim().to_owned()))
    }
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.first() == Some(&token) && self.next().is_some()
    }

    fn whole(&mut self) -> Option<Formula> {
        let mut formula = self.binary(0)?;
        while self.eat("where") {
            let mut names = Vec::new();
            loop {
                let name = self.next().filter(|_| self.eat("="))?;
                names.push((name.to_owned(), self.binary(0)?));
                if !matches!(self.rest, [",", _, "=", ..]) || !self.eat(",") {
                    break;
                }
            }
            formula = Formula::Where(formula.into(), names);
        }
        Some(formula)
    }

    fn binary(&mut self, lowest: u8) -> Option<Formula> {
        self.nesting = Some(self.nesting + 1).filter(|&nesting| nesting <= MAX_NESTING)?;
        // In the game a leading `not` applies to all that follows it, even across an `and`.
        let mut left = if self.eat("not") {
            Formula::Not(self.binary(lowest)?.into())
        } else if self.eat("-") {
            Formula::Binary(Operator::Minus, Formula::Int(0).into(), self.binary(lowest.max(6))?.into())
        } else {
            self.path()?
        };
        while let Some(&(_, operator, rank)) =
            OPERATORS.iter().find(|(token, _, rank)| self.rest.first() == Some(token) && *rank >= lowest)
        {
            self.next();
            let right = self.binary(rank + u8::from(operator != Operator::Power))?;
            left = Formula::Binary(operator, left.into(), right.into());
        }
        self.nesting -= 1;
        Some(left)
    }

    fn path(&mut self) -> Option<Formula> {
        let mut formula = self.atom()?;
        loop {
            formula = if self.eat(".") {
                Formula::Field(formula.into(), self.next().filter(|name| name.starts_with(is_name))?.to_owned())
            } else if self.eat("[") {
                Formula::Index(formula.into(), self.whole().filter(|_| self.eat("]"))?.into())
            } else {
                return Some(formula);
            };
        }
    }

    fn atom(&mut self) -> Option<Formula> {
        let token = self.next()?;
        Some(match token.chars().next()? {
            '(' => self.whole().filter(|_| self.eat(")"))?,
            '[' => Formula::List(self.items("]")?),
            // The game reads square brackets in a text as a formula, which is not supported.
            '\'' if !token.contains('[') => Formula::Text(token.trim_matches('\'').to_owned()),
            '0'..='9' => match token.split_once('.') {
                Some((whole, part)) => Formula::Decimal(format!("{whole}{part:0<3.3}").parse().ok()?),
                None => Formula::Int(token.parse().ok()?),
            },
            first if !is_name(first) => return None,
            _ if self.eat("(") => Formula::Call(token.to_owned(), self.items(")")?),
            _ => Formula::Name(token.to_owned()),
        })
    }

    fn items(&mut self, end: &str) -> Option<Vec<Formula>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() && !self.eat(",") {
                return None;
            }
            items.push(self.whole()?);
        }
        Some(items)
    }
}
