//! Reading graphs from text, and writing them as one line.
//!
//! ```
//! use noisymouse::formats::{Reader, encode};
//!
//! let entry = Reader::new("hall kitchen\nhall attic\n".as_bytes()).next().unwrap()?;
//! assert_eq!(entry.graph().name(2), "attic");
//! assert_eq!(encode(entry.graph()), "Bo");
//! # Ok::<(), noisymouse::formats::ReadError>(())
//! ```

mod codes;
mod detect;
mod edges;
mod entry;
mod error;
mod graph6;
mod lines;
mod reader;
mod sparse6;

pub use codes::encode;
pub use entry::Entry;
pub use error::{ReadError, UnknownFormat};
pub use reader::Reader;

use std::fmt;
use std::str::FromStr;

/// A way of writing graphs down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// nauty's graph6, one graph a line. Lines of sparse6 may be mixed in.
    Graph6,
    /// nauty's sparse6, one graph a line. Lines of graph6 may be mixed in.
    Sparse6,
    /// One graph, with the names of an edge's two ends on each line.
    Edges,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Graph6, Self::Sparse6, Self::Edges];

    /// The name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Graph6 => "graph6",
            Self::Sparse6 => "sparse6",
            Self::Edges => "edges",
        }
    }

    fn all_names() -> String {
        Self::ALL.iter().map(|format| format.name()).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}
