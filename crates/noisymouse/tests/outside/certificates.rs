//! Every answer about a hidden mouse on a small graph comes with a proof that the checker accepts.

use crate::support::{all_graphs, all_rules, case, named, solver};
use noisymouse::hidden::Analysis;
use noisymouse::{Cats, Graph, Rules, Sensor, Solver};

fn round_trip(solver: &Solver, graph: &Graph) -> Result<String, String> {
    let certificate = Analysis::new(solver, graph).unwrap().certificate().map_err(|limit| limit.to_string())?;
    noisymouse_check::check(certificate.as_bytes()).map(|proved| proved.to_string()).map_err(|error| error.to_string())
}

#[test]
fn every_small_graph_round_trips_under_every_rule_set() {
    for (graph, rules) in
        all_graphs(5).iter().flat_map(|graph| all_rules().into_iter().map(move |rules| (graph, rules)))
    {
        let solvers = [solver(rules, 1), solver(rules, 2), Solver::new(rules).cats(Cats::Fewest)];
        for (cats, solver) in solvers.iter().enumerate() {
            for solver in [solver.clone(), solver.clone().search_only(true), solver.clone().winner_only(true)] {
                assert_eq!(round_trip(&solver, graph).err(), None, "{} {solver:?}", case(graph, rules, cats + 1));
            }
        }
    }
}

#[test]
fn proofs_that_lean_on_symmetry_twins_and_bounds_are_accepted() {
    for (family, rules, cats, rounds) in [
        ("spider:6,6,6,6", Rules::NOISY.with_sensor(Sensor::Near), 1, 21),
        ("grid:4x4", Rules::NOISY, 2, 6),
        ("grid:5x5", Rules::BLIND, 3, 30),
        ("star:30", Rules::SEAGER, 1, 29),
        ("path:30", Rules::BLIND, 1, 56),
        ("path:30", Rules::NOISY, 1, 17),
    ] {
        let statement = round_trip(&solver(rules, cats), &named(family)).unwrap();
        assert!(statement.contains(&format!("{rounds} rounds")), "{family}: {statement}");
    }
}
