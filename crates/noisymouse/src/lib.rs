//! An exact solver for pursuit games on graphs.

mod answer;
mod budget;
pub mod hidden;
mod solver;
mod walk;

pub use answer::{Answer, Bounds, Method, Winner};
pub use budget::{Budget, Cancel, Limit, Progress};
pub use noisymouse_model::{Game, Goal, Graph, GraphError, Rules, Sensor, Vertex};
pub use solver::{Cats, Solver};
