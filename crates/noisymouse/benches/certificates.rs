//! Times solving, solving with a certificate, and checking, on one thread.
//!
//! `cargo bench --bench certificates -- [NAME...]` runs the workloads whose names contain one of the words, or all.

mod support;

use noisymouse::board::{self, Board};
use noisymouse::families::Family;
use noisymouse::{Budget, Cats, Certificate, Game, Rules, Sensor, Solver, cops, hidden};
use std::hint::black_box;

fn measure(name: &str, solve: impl FnMut(), prove: impl Fn() -> Certificate) {
    let mut certificate = None;
    support::time(&format!("{name} solve"), solve);
    support::time(&format!("{name} prove"), || certificate = Some(prove()));
    if let Some(certificate) = certificate {
        let check = || drop(noisymouse_check::check(certificate.as_bytes()).expect("the proof is valid"));
        support::time(&format!("{name} check"), check);
        println!("{name} has {} bytes", certificate.as_bytes().len());
    }
}

fn main() {
    let sensing = |sensor| Game::Hidden(Rules::NOISY.with_sensor(sensor));
    for (name, family, game, cats) in [
        ("noisy-spider", "spider:7,7,7", sensing(Sensor::Noisy), 1),
        ("near-spider", "spider:7,7,7,7", sensing(Sensor::Near), 1),
        ("trend-spider", "spider:7,7,7,7", sensing(Sensor::Trend), 1),
        ("noisy-grid", "grid:4x4", sensing(Sensor::Noisy), 2),
        ("hunters-4x4", "grid:4x4", sensing(Sensor::Blind), 3),
        ("hunters-escape", "hypercube:4", sensing(Sensor::Blind), 4),
        ("hunters-5x5", "grid:5x5", sensing(Sensor::Blind), 3),
        ("hunters-6x6", "grid:6x6", sensing(Sensor::Blind), 4),
        ("cops-grid", "grid:12x12", Game::Cops, 2),
        ("cops-torus", "torus:6x6", Game::Cops, 3),
    ] {
        let graph = family.parse::<Family>().ok().and_then(|family| family.graphs().next()).expect("the graph exists");
        let solver = Solver::new(game).cats(Cats::Exactly(cats.try_into().expect("there is a cat"))).search_only(true);
        let prove = || match hidden::Analysis::new(&solver, &graph) {
            Some(mut analysis) => analysis.certificate(),
            None => cops::Analysis::new(&solver, &graph).expect("it is the other game").certificate(),
        };
        measure(name, || _ = black_box(solver.solve(&graph)), || prove().expect("there is no limit"));
    }
    for (name, size, winner_only) in [("board-8", 8, false), ("board-10-winner", 10, true)] {
        let board = Board::standard(size).expect("the size is even");
        let (analysis, start) = (|| board::Analysis::new(&board, Budget::default()), board.start());
        let solve =
            || assert!(if winner_only { analysis().winner(start).is_ok() } else { analysis().value(start).is_ok() });
        measure(name, solve, || analysis().certificate(start, winner_only).expect("there is no limit"));
    }
}
