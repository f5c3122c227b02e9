//! The groups of options that several commands share.

mod board;
mod certificate;
mod game;
mod limits;
mod rules;
mod search;

pub use board::BoardOptions;
pub use certificate::CertificateOptions;
pub use game::GameOptions;
pub use limits::LimitOptions;
pub use rules::RuleOptions;
pub use search::{SearchOptions, ThreadOptions};

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A parser for one of the library's enums, so that its names are listed in one place only.
pub fn by_name<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value)))
        .try_map(move |text| all.iter().copied().find(|&value| name(value) == text).ok_or("no such name"))
}
