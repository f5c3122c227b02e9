//! Why input was refused.

use super::Format;
use crate::quote::quote;

/// Why the input could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<u64>,
    cause: String,
}

impl ReadError {
    pub(super) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(super) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line at fault, counted from 1; `None` if the fault is with the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, in words that are safe to print.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A name that is not a [`Format`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a format; the formats are {}", quote(.0), Format::all_names())]
pub struct UnknownFormat(pub(super) String);
