//! Ranges of numbers, written as nauty writes them.

use super::CensusError;
use std::str::FromStr;

/// The numbers from one to another, with both: `3`, `3:5`, `3:` or `:5`. Made by [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub(super) least: u32,
    pub(super) most: u32,
}

impl Range {
    pub(super) fn contains(self, number: u32) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl FromStr for Range {
    type Err = CensusError;

    fn from_str(text: &str) -> Result<Self, CensusError> {
        let (least, most) = text.split_once(':').unwrap_or((text, text));
        let end = |end: &str, open| if end.is_empty() && text.len() > 1 { Some(open) } else { end.parse().ok() };
        let range = end(least, 0).zip(end(most, u32::MAX)).map(|(least, most)| Self { least, most });
        let expected = || CensusError::Invalid("expected a range such as 3, 3:5, 3: or :5".into());
        range.filter(|range| range.least <= range.most).ok_or_else(expected)
    }
}
