use std::fmt;

/// A result whose error names a field of the request.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a request was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The path to the field at fault, such as `pHP` or `attackers.2.unit`.
    pub field: String,
    /// What is wrong and what is allowed, in whole sentences.
    pub problem: String,
    /// The nearest right name, for a misspelt one.
    pub suggestion: Option<String>,
}

impl Error {
    /// An error at `field`. If that is empty, [`Error::within`] supplies it.
    pub fn new(field: &str, problem: &str) -> Self {
        Self { field: field.to_owned(), problem: problem.to_owned(), suggestion: None }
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
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.field, self.problem)?;
        self.suggestion.iter().try_for_each(|name| write!(out, " Did you mean “{name}”?"))
    }
}

impl std::error::Error for Error {}
