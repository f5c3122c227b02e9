//! Times Cops and Robbers on one thread, and checks its answers.
//!
//! `cargo bench --bench cops -- [NAME...]` runs the graphs whose names contain one of the words, or all.

mod support;

use noisymouse::families::Family;
use noisymouse::{Cats, Game, Solver};

/// Each graph with its cop number and its capture time.
const WORKLOADS: &[(&str, u32, u32)] =
    &[("grid:20x20", 2, 19), ("grid:32x32", 2, 31), ("torus:8x8", 3, 5), ("path:1001", 1, 500)];

fn main() {
    let solver = Solver::new(Game::Cops).cats(Cats::Fewest).search_only(true);
    for &(name, cops, rounds) in WORKLOADS {
        let graph = name.parse::<Family>().ok().and_then(|family| family.graphs().next()).expect("the graph exists");
        support::time(name, || {
            let answer = solver.solve(&graph);
            assert_eq!((answer.cats(), answer.rounds()), (cops, Some(rounds)), "{name}");
        });
    }
}
