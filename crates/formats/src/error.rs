//! Why input was refused.

use crate::Format;
use noisymouse_model::quote;

/// Why the input could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ReadError {
    line: Option<u64>,
    cause: String,
}

impl ReadError {
    pub(crate) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(crate) fn too_large() -> Self {
        Self::whole(format!("the input is larger than the limit of {} GiB", crate::MAX_BYTES >> 30))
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
pub struct UnknownFormat(pub(crate) String);

pub(crate) type Parsed<T> = Result<T, Fault>;

/// An error in a text, whose line is counted only when it is reported.
#[derive(Debug)]
pub(crate) struct Fault {
    address: usize,
    cause: String,
}

impl Fault {
    /// `place` is a slice of the text that starts at the fault.
    pub fn at(place: &str, cause: impl ToString) -> Self {
        Self { address: place.as_ptr().addr(), cause: cause.to_string() }
    }

    pub fn whole(cause: impl ToString) -> Self {
        Self { address: 0, cause: cause.to_string() }
    }

    pub fn locate(self, text: &str, first_line: u64) -> ReadError {
        let before = self.address.checked_sub(text.as_ptr().addr()).and_then(|offset| text.as_bytes().get(..offset));
        let line = before.map(|before| first_line + before.iter().filter(|&&byte| byte == b'\n').count() as u64);
        ReadError { line, cause: self.cause }
    }
}
