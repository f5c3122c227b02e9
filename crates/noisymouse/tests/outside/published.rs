//! Values from the literature, found again by search alone.

use crate::support::{named, solver, value};
use noisymouse::hidden::Analysis;
use noisymouse::{Cats, Rules, Sensor, Solver, Winner};

#[track_caller]
fn assert_winner(rules: Rules, expected: Winner, graphs: &[&str]) {
    for graph in graphs {
        assert_eq!(
            solver(rules, 1).search_only(true).winner_only(true).solve(&named(graph)).winner(),
            expected,
            "{graph}"
        );
    }
}

#[track_caller]
fn assert_rounds(rules: Rules, cats: usize, values: &[(&str, u32)]) {
    for &(graph, rounds) in values {
        assert_eq!(value(&solver(rules, cats).search_only(true).solve(&named(graph))), Some(rounds), "{graph}");
    }
}

#[track_caller]
fn assert_hunter_numbers(values: &[(&str, u32)]) {
    for &(graph, cats) in values {
        let answer =
            Solver::new(Rules::BLIND).cats(Cats::Fewest).search_only(true).winner_only(true).solve(&named(graph));
        assert_eq!((answer.winner(), answer.cats()), (Winner::Cats, cats), "{graph}");
    }
}

/// Britnell and Wildon; Haslegrave.
#[test]
fn a_blind_cat_loses_on_t_star() {
    assert_winner(Rules::BLIND, Winner::Mouse, &["t-star"]);
}

/// Rautenbach and Schneider.
#[test]
fn either_half_of_the_noise_wins_on_t_star() {
    for sensor in [Sensor::Noisy, Sensor::Near, Sensor::Trend] {
        assert_winner(Rules::NOISY.with_sensor(sensor), Winner::Cats, &["t-star"]);
    }
}

/// Rautenbach and Schneider, introduction.
#[test]
fn seven_blind_probes_win_on_t_star_if_the_mouse_avoids_the_cat() {
    let (graph, rules) = (named("t-star"), Rules::BLIND.with_mouse_avoids_cats(true));
    assert_winner(rules, Winner::Cats, &["t-star"]);
    let analysis = Analysis::new(&solver(rules, 1), &graph).unwrap();
    let mut open = vec![analysis.start()];
    for name in ["x", "v1", "x", "v2", "x", "v3", "x"] {
        let probe = [graph.vertices().find(|&v| graph.name(v) == name).unwrap()];
        let outcomes = open.iter().flat_map(|known| analysis.outcomes(known, &probe).unwrap());
        open = outcomes.map(|outcome| outcome.knowledge().clone()).collect();
    }
    assert_eq!(open, []);
}

/// Rautenbach and Schneider, Theorem 2.2.
#[test]
fn the_noisy_mouse_escapes_on_cycles() {
    assert_winner(Rules::NOISY, Winner::Mouse, &["cycle:3", "cycle:4", "cycle:9"]);
}

/// OEIS A300576.
#[test]
fn one_blind_cat_on_paths_and_binary_trees() {
    assert_rounds(
        Rules::BLIND,
        1,
        &[("path:3", 2), ("path:10", 16), ("path:30", 56), ("tree:2,2", 6), ("tree:2,3", 18)],
    );
    assert_winner(Rules::BLIND, Winner::Mouse, &["tree:2,4"]);
}

/// OEIS A301337.
#[test]
fn two_blind_cats_on_paths() {
    assert_rounds(Rules::BLIND, 2, &[("path:9", 6), ("path:12", 7), ("path:18", 11), ("path:20", 12)]);
}

/// OEIS A301426.
#[test]
fn three_blind_cats_on_paths() {
    assert_rounds(Rules::BLIND, 3, &[("path:8", 3), ("path:13", 5), ("path:18", 7), ("path:20", 8)]);
}

/// Abramovskaya et al., arXiv:1502.05614.
#[test]
fn hunter_numbers_of_grids() {
    assert_hunter_numbers(&[("grid:3x3", 2), ("grid:3x5", 2), ("grid:4x4", 3), ("grid:5x5", 3)]);
}

/// The program alfille/foxholes.
#[test]
fn three_hunters_on_the_5x5_grid() {
    assert_rounds(Rules::BLIND, 3, &[("grid:5x5", 30)]);
}

/// Bolkema and Groothuis, arXiv:1701.08726.
#[test]
fn hunter_numbers_of_hypercubes() {
    assert_hunter_numbers(&[("hypercube:2", 2), ("hypercube:3", 3), ("hypercube:4", 5)]);
}

/// Seager, as reported in D. B. West's REGS problems.
#[test]
fn robber_locating_on_stars_and_the_triangle() {
    assert_rounds(Rules::SEAGER, 1, &[("star:3", 2), ("star:6", 5)]);
    assert_winner(Rules::SEAGER, Winner::Cats, &["complete:3"]);
}

/// arXiv:1311.3867.
#[test]
fn one_cat_cannot_localize_at_girth_3_to_5() {
    assert_winner(Rules::LOCALIZATION, Winner::Mouse, &["cycle:3", "cycle:4", "cycle:5", "petersen"]);
}
