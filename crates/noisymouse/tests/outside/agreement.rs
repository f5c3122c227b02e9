//! The engine against the plain solver, with and without each option.

use crate::plain;
use crate::random::Random;
use crate::support::{all_graphs, all_rules, case, family, named, random_graph, solver, value, winner};
use noisymouse::{Cats, Graph, Method, Rules, Sensor, Solver};

fn assert_gives(solver: &Solver, graph: &Graph, rules: Rules, cats: usize, rounds: Option<u32>) {
    for (search_only, winner_only) in [(false, false), (false, true), (true, false), (true, true)] {
        let answer = solver.clone().search_only(search_only).winner_only(winner_only).solve(graph);
        let context = || format!("{}, search only {search_only}, winner only {winner_only}", case(graph, rules, cats));
        let found = (answer.cats() as usize, answer.winner(), answer.rounds(), answer.limit());
        assert_eq!(found, (cats, winner(rounds), rounds.filter(|_| !winner_only), None), "{}", context());
        assert!(!search_only || answer.method() == Method::Search, "{}", context());
    }
}

fn assert_agree(graphs: &[Graph], cats: usize) {
    for (graph, rules) in graphs.iter().flat_map(|graph| all_rules().into_iter().map(move |rules| (graph, rules))) {
        assert_gives(&solver(rules, cats), graph, rules, cats, plain::rounds(graph, rules, cats));
    }
}

#[test]
fn the_plain_solver_knows_values_from_elsewhere() {
    assert_eq!(plain::rounds(&Graph::from_edges(3, &[]).unwrap(), Rules::NOISY, 1), Some(2));
    for (graph, rules, cats, rounds) in [
        ("path:0", Rules::NOISY, 1, Some(0)),
        ("path:1", Rules::NOISY, 1, Some(1)),
        ("t-star", Rules::NOISY, 1, Some(8)),
        ("t-star", Rules::BLIND, 1, None),
        ("path:10", Rules::BLIND, 1, Some(16)),
        ("path:9", Rules::BLIND, 2, Some(6)),
        ("star:6", Rules::SEAGER, 1, Some(5)),
        ("cycle:5", Rules::LOCALIZATION, 1, None),
    ] {
        assert_eq!(plain::rounds(&named(graph), rules, cats), rounds, "{graph}");
    }
}

#[test]
fn one_cat_on_all_graphs_up_to_6_vertices() {
    assert_agree(&all_graphs(6), 1);
}

#[test]
fn one_cat_on_all_trees_up_to_9_vertices() {
    assert_agree(&family("trees:7..9"), 1);
}

#[test]
fn two_cats_on_all_graphs_up_to_5_vertices() {
    assert_agree(&all_graphs(5), 2);
}

#[test]
fn three_cats_on_all_graphs_up_to_4_vertices_and_some_larger() {
    assert_agree(&all_graphs(4), 3);
    assert_agree(&["cycle:5", "bipartite:2,3", "complete:5"].map(named), 3);
}

#[test]
fn random_sparse_graphs() {
    let mut random = Random::new(3);
    for (cats, order, count) in [(1, 8, 12), (1, 10, 6), (2, 6, 6), (2, 7, 2)] {
        assert_agree(&(0..count).map(|_| random_graph(&mut random, order, order + cats)).collect::<Vec<_>>(), cats);
    }
}

#[test]
fn the_fewest_cats() {
    let tiny =
        all_graphs(4).into_iter().flat_map(|graph| all_rules().into_iter().map(move |rules| (graph.clone(), rules)));
    let presets = [Rules::BLIND, Rules::SEAGER, Rules::LOCALIZATION];
    let small = all_graphs(5).into_iter().flat_map(|graph| presets.map(|rules| (graph.clone(), rules)));
    for (graph, rules) in tiny.chain(small) {
        let (cats, rounds) = (1..).find_map(|cats| Some((cats, plain::rounds(&graph, rules, cats)?))).unwrap();
        assert_gives(&Solver::new(rules).cats(Cats::Fewest), &graph, rules, cats, Some(rounds));
    }
}

/// A mouse that must move cannot use an isolated vertex after round 1, and a probe there is wasted. So padding a graph
/// keeps its value while it changes the width of the engine's words.
#[test]
fn isolated_vertices_change_nothing_at_any_word_size() {
    let near = Rules::NOISY.with_sensor(Sensor::Near);
    for (graph, rules) in
        ["spider:1,2,3", "cycle:4"].map(named).iter().flat_map(|graph| [(graph, Rules::BLIND), (graph, near)])
    {
        let rounds = plain::rounds(graph, rules, 1);
        for order in [8, 9, 16, 17, 32, 33, 64, 65, 128, 129, 256, 257] {
            let shift = (order - graph.order()) as u32;
            let edges: Vec<_> = graph.edges().map(|(u, v)| (u + shift, v + shift)).collect();
            let answer = solver(rules, 1).search_only(true).solve(&Graph::from_edges(order, &edges).unwrap());
            assert_eq!(value(&answer), rounds, "{} padded to {order}", case(graph, rules, 1));
        }
    }
}
