//! Times Cops and Robbers on one thread, and checks its answers.
//!
//! `cargo bench --bench cops -- [NAME...]` runs the graphs whose names contain one of the words, or all.

use noisymouse::families::Family;
use noisymouse::{Cats, Game, Solver};
use std::process::ExitCode;
use std::time::Instant;

const RUNS: usize = 5;

/// Each graph with its cop number and its capture time.
const WORKLOADS: &[(&str, u32, u32)] =
    &[("grid:20x20", 2, 19), ("grid:32x32", 2, 31), ("torus:8x8", 3, 5), ("path:1001", 1, 500)];

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = WORKLOADS.iter().filter(|(name, ..)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    if chosen.clone().count() == 0 {
        eprintln!("no such workload; choose from {WORKLOADS:?}");
        return ExitCode::FAILURE;
    }
    let solver = Solver::new(Game::Cops).cats(Cats::Fewest).search_only(true);
    for &(name, cops, rounds) in chosen {
        let graph = name.parse::<Family>().ok().and_then(|family| family.graphs().next()).expect("the graph exists");
        let mut times = [(); RUNS].map(|()| {
            let (start, answer) = (Instant::now(), solver.solve(&graph));
            assert_eq!((answer.cats(), answer.rounds()), (cops, Some(rounds)), "{name}");
            start.elapsed()
        });
        times.sort_unstable();
        println!("{name:<16}{:>12.2?}", times[RUNS / 2]);
    }
    ExitCode::SUCCESS
}
