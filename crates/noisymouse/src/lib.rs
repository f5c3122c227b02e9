//! An exact solver for pursuit games on graphs.

mod answer;
mod automorphisms;
pub mod board;
mod budget;
pub mod census;
mod certificate;
pub mod cops;
pub mod draw;
pub mod families;
mod fork;
pub mod hidden;
pub mod hunt;
mod memory;
mod meter;
mod names;
mod parallel;
pub mod play;
mod random;
mod save;
mod set;
mod simd;
mod solver;
mod stream;
mod walk;

pub use answer::{Answer, Bounds, Method, Winner};
pub use budget::{Budget, Cancel, Limit, Progress};
pub use certificate::Certificate;
pub use names::{RuleError, RuleNames};
#[doc(inline)]
pub use noisymouse_formats as formats;
pub use noisymouse_model::{Game, Goal, Graph, GraphError, Rules, Sensor, Vertex};
pub use parallel::Event;
pub use solver::{Cats, Solver};
