//! The plain data of [noisymouse](https://docs.rs/noisymouse): graphs and rules. No search and no I/O.

#![forbid(unsafe_code)]

mod graph;
mod rules;

pub use graph::{Graph, GraphError, Vertex};
pub use rules::{Game, Goal, Rules, Sensor};
