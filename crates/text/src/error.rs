use crate::Problem;
use serde::{Deserialize, Serialize};

/// A result whose error names a field of the request.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    /// The path to the field at fault, such as `pHP` or `attackers.2.unit`.
    pub field: String,
    /// What is wrong and what is allowed, in whole sentences of English.
    pub problem: String,
    /// The nearest right name, for a misspelt one.
    pub suggestion: Option<String>,
    /// The same problem as data, which can be worded in any language.
    pub kind: Box<Problem>,
}

impl Error {
    /// An error at `field`. If that is empty, [`Error::within`] supplies it.
    pub fn new(field: &str, problem: &str) -> Self {
        Problem::Other(problem.to_owned()).at(field)
    }

    /// The same error, with the nearest right name.
    #[must_use]
    pub fn suggesting(self, name: Option<&str>) -> Self {
        Self { suggestion: name.map(str::to_owned), ..self }
    }

    /// The same error, seen from the field that holds this one.
    #[must_use]
    pub fn within(self, parent: &str) -> Self {
        let field = if self.field.is_empty() { parent.to_owned() } else { format!("{parent}.{}", self.field) };
        Self { field, ..self }
    }

    /// The same error, at another field.
    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: field.to_owned(), ..self }
    }
}

impl Problem {
    pub fn at(self, field: &str) -> Error {
        Error { field: field.to_owned(), problem: self.to_string(), suggestion: None, kind: Box::new(self) }
    }
}

/// Makes an error with an empty field, which the caller fills in.
impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        problem.at("")
    }
}

impl std::error::Error for Error {}
