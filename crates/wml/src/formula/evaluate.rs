//! Works out a formula's value as the game does.

use super::{Formula, Operator, Unsupported};
use std::cmp::Ordering;
use std::rc::Rc;

/// The value of a formula. A list never holds another, since nested lists could double in size with each `where`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<O> {
    Null,
    Int(i32),
    /// A decimal number, in thousandths.
    Decimal(i32),
    Text(Rc<str>),
    List(Rc<[Value<O>]>),
    Object(O),
}

type Outcome<O> = Result<Value<O>, Unsupported>;

/// Supplies the names, fields and functions that a formula reads. It gives `None` for one that it does not know.
pub trait Host {
    type Object: Clone + PartialEq;

    fn name(&self, name: &str) -> Option<Value<Self::Object>>;
    fn field(&self, object: &Self::Object, name: &str) -> Option<Value<Self::Object>>;
    fn call(&self, name: &str, arguments: &[Value<Self::Object>]) -> Option<Value<Self::Object>>;
}

impl<O> From<bool> for Value<O> {
    fn from(is_true: bool) -> Self {
        Self::Int(is_true.into())
    }
}

impl<O> From<&str> for Value<O> {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<O: Clone + PartialEq> Value<O> {
    pub fn is_true(&self) -> bool {
        match self {
            Self::Null => false,
            Self::Int(number) | Self::Decimal(number) => *number != 0,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Object(_) => true,
        }
    }

    /// The value as a number of thousandths, if it is a number. Null counts as zero.
    pub fn thousandths(&self) -> Option<i64> {
        match *self {
            Self::Null => Some(0),
            Self::Int(number) => Some(i64::from(number) * 1000),
            Self::Decimal(number) => Some(number.into()),
            _ => None,
        }
    }

    /// Compares two values, if they can be compared. Null is less than any whole number or text.
    fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Null, Self::Int(_) | Self::Text(_)) => Some(Ordering::Less),
            (Self::Int(_) | Self::Text(_), Self::Null) => Some(Ordering::Greater),
            (Self::Text(one), Self::Text(other)) => Some(one.cmp(other)),
            _ => Some(self.thousandths()?.cmp(&other.thousandths()?)),
        }
    }

    fn equals(&self, other: &Self) -> bool {
        self.compare(other).map_or_else(|| self == other, Ordering::is_eq)
    }

    fn combine(&self, operator: Operator, other: &Self) -> Option<Self> {
        Some(match (operator, other) {
            (Operator::Equal, _) => self.equals(other).into(),
            (Operator::Unequal, _) => (!self.equals(other)).into(),
            (Operator::Less, _) => self.compare(other)?.is_lt().into(),
            (Operator::Greater, _) => self.compare(other)?.is_gt().into(),
            (Operator::AtMost, _) => self.compare(other)?.is_le().into(),
            (Operator::AtLeast, _) => self.compare(other)?.is_ge().into(),
            (Operator::In, Self::List(items)) => items.iter().any(|item| item.equals(self)).into(),
            _ => self.arithmetic(operator, other)?,
        })
    }

    fn arithmetic(&self, operator: Operator, other: &Self) -> Option<Self> {
        let is_decimal = matches!(self, Self::Decimal(_)) || matches!(other, Self::Decimal(_));
        let scale = if is_decimal { 1 } else { 1000 };
        let (left, right) = (self.thousandths()? / scale, other.thousandths()? / scale);
        // A decimal is worked out to four places, then rounded to three.
        let rounded = |tenths: i64| tenths / 10 + i64::from(tenths % 10 >= 5);
        let result = match (operator, is_decimal) {
            (Operator::Plus, _) => left + right,
            (Operator::Minus, _) => left - right,
            (Operator::Times, false) => left * right,
            (Operator::Times, true) => rounded(left.checked_mul(right)? / 100),
            (Operator::Over, false) => left.checked_div(right)?,
            (Operator::Over, true) => rounded((left * 10_000).checked_div(right)?),
            (Operator::Remainder, _) => left.checked_rem(right)?,
            (Operator::Power, false) => left.checked_pow(right.try_into().ok()?)?,
            _ => return None,
        };
        result.try_into().ok().map(if is_decimal { Self::Decimal } else { Self::Int })
    }

    fn built_in(name: &str, arguments: &[Self]) -> Option<Self> {
        let whole =
            |value: &Self, round: fn(f64) -> f64| Some(Self::Int(round(value.thousandths()? as f64 / 1e3) as i32));
        match (name, arguments) {
            ("min" | "max", [Self::List(items)]) => Self::built_in(name, items),
            ("min" | "max", [first, rest @ ..]) => {
                let better = if name == "min" { Ordering::Less } else { Ordering::Greater };
                rest.iter()
                    .try_fold(first, |best, next| Some(if next.compare(best)? == better { next } else { best }))
                    .cloned()
            }
            ("abs", [value]) if value.thousandths()? < 0 => Self::Int(0).arithmetic(Operator::Minus, value),
            ("abs", [value]) => Some(value.clone()),
            ("floor", [value]) => whole(value, f64::floor),
            ("ceil", [value]) => whole(value, f64::ceil),
            ("round", [value]) => whole(value, f64::round),
            ("trunc", [value]) => whole(value, f64::trunc),
            ("as_decimal", [value]) => value.thousandths()?.try_into().ok().map(Self::Decimal),
            ("size", [Self::List(items)]) => Some(Self::Int(items.len() as i32)),
            ("index_of", [sought, Self::List(items)]) => {
                Some(Self::Int(items.iter().position(|item| item.equals(sought)).map_or(-1, |place| place as i32)))
            }
            ("null", _) => Some(Self::Null),
            _ => None,
        }
    }
}

impl Formula {
    pub fn evaluate<H: Host>(&self, host: &H) -> Outcome<H::Object> {
        self.within(host, &mut Vec::new())
    }

    fn within<'a, H: Host>(&'a self, host: &H, bound: &mut Vec<(&'a str, Outcome<H::Object>)>) -> Outcome<H::Object> {
        let unsupported = |name: &str| Unsupported(name.to_owned());
        let mut value = |part: &'a Self| part.within(host, bound);
        match self {
            Self::Int(number) => Ok(Value::Int(*number)),
            Self::Decimal(number) => Ok(Value::Decimal(*number)),
            Self::Text(text) => Ok(text.as_str().into()),
            Self::List(items) => {
                let flat = |item| if matches!(item, Value::List(_)) { Err(unsupported("[[]]")) } else { Ok(item) };
                items.iter().map(|item| value(item).and_then(flat)).collect::<Result<_, _>>().map(Value::List)
            }
            Self::Name(name) => match bound.iter().rfind(|(own, _)| own == name) {
                Some((_, outcome)) => outcome.clone(),
                None => host.name(name).ok_or_else(|| unsupported(name)),
            },
            Self::Field(of, name) => match value(of)? {
                Value::Object(object) => host.field(&object, name).ok_or_else(|| unsupported(name)),
                Value::Null => Ok(Value::Null),
                _ => Err(unsupported(name)),
            },
            Self::Index(of, index) => match (value(of)?, value(index)?) {
                (Value::List(items), Value::Int(index)) => items.get(index as usize).cloned(),
                _ => None,
            }
            .ok_or_else(|| unsupported("[]")),
            Self::Call(name, arguments) if name == "if" => {
                for branch in arguments.chunks(2) {
                    match branch {
                        [test, then] if value(test)?.is_true() => return value(then),
                        [otherwise] => return value(otherwise),
                        _ => {}
                    }
                }
                Ok(Value::Null)
            }
            Self::Call(name, arguments) => {
                let values = arguments.iter().map(value).collect::<Result<Vec<_>, _>>()?;
                Value::built_in(name, &values).or_else(|| host.call(name, &values)).ok_or_else(|| unsupported(name))
            }
            Self::Not(of) => Ok((!value(of)?.is_true()).into()),
            Self::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let left = value(left)?;
                if left.is_true() == (*operator == Operator::Or) { Ok(left) } else { value(right) }
            }
            Self::Binary(operator, left, right) => {
                value(left)?.combine(*operator, &value(right)?).ok_or_else(|| unsupported("arithmetic"))
            }
            Self::Where(body, names) => {
                let values: Vec<_> = names.iter().map(|(name, formula)| (&name[..], value(formula))).collect();
                bound.extend(values);
                let outcome = body.within(host, bound);
                bound.truncate(bound.len() - names.len());
                outcome
            }
        }
    }
}
