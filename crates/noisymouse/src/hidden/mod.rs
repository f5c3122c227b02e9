//! The games in which the mouse is hidden.

mod knowledge;

pub use knowledge::{Knowledge, Outcome, Reading};
