//! A search that is stopped claims nothing that it has not proved.

use crate::support::{named, solver, threads, value};
use noisymouse::{Answer, Budget, Cancel, Event, Limit, Rules, Sensor, Solver, Winner};
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

/// Far beyond any search under `near`.
const HOPELESS: &str = "random-tree:120,1";

fn near(budget: Budget) -> Solver {
    solver(Rules::NOISY.with_sensor(Sensor::Near), 1).search_only(true).budget(budget)
}

#[track_caller]
fn assert_consistent(answer: &Answer, rounds: Option<u32>) {
    let Some(bounds) = answer.bounds() else { return assert_eq!(value(answer), rounds) };
    assert!(answer.rounds().is_none() && answer.limit().is_some(), "{answer:?}");
    assert!(rounds.is_none_or(|rounds| bounds.at_least() <= rounds), "{answer:?} against {rounds:?}");
    assert!(
        bounds.at_most().is_none_or(|most| rounds.is_some_and(|rounds| rounds <= most)),
        "{answer:?} against {rounds:?}"
    );
    assert_ne!(answer.winner(), if rounds.is_some() { Winner::Mouse } else { Winner::Cats });
}

#[test]
fn each_limit_gives_unknown() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (budget, limit) in [
        (Budget::default().time_limit(Duration::ZERO), Limit::Time),
        (Budget::default().memory_limit(0), Limit::Memory),
        (Budget::default().cancel_with(cancel), Limit::Cancelled),
    ] {
        let answer = near(budget).solve(&named(HOPELESS));
        assert_eq!((answer.winner(), answer.rounds(), answer.limit()), (Winner::Unknown, None, Some(limit)));
    }
    let answer = near(Budget::default()).solve(&named("path:1000000"));
    assert_eq!((answer.winner(), answer.limit()), (Winner::Unknown, Some(Limit::Size)));
}

#[test]
fn bounds_are_true_wherever_the_search_stops() {
    let (mut stopped, mut finished) = (0, 0);
    for (graph, sensor, cats) in [
        ("spider:4,4,4", Sensor::Near, 1),
        ("spider:4,4,4", Sensor::Noisy, 1),
        ("spider:4,4,4", Sensor::Blind, 1),
        ("grid:3x4", Sensor::Trend, 2),
        ("grid:4x4", Sensor::Blind, 2),
        ("grid:4x4", Sensor::Blind, 3),
    ] {
        let (graph, solver) = (named(graph), solver(Rules::NOISY.with_sensor(sensor), cats));
        let rounds = value(&solver.solve(&graph));
        let by_memory = (6..24).map(|power| Budget::default().memory_limit(1 << power));
        let by_time = (0..14).map(|power| Budget::default().time_limit(Duration::from_micros(1 << power)));
        for (budget, search_only) in
            by_memory.chain(by_time).flat_map(|budget| [(budget.clone(), false), (budget, true)])
        {
            let answer = solver.clone().search_only(search_only).budget(budget).solve(&graph);
            assert_consistent(&answer, rounds);
            *(if answer.limit().is_some() { &mut stopped } else { &mut finished }) += 1;
        }
    }
    assert!(stopped > 0 && finished > 0);
}

#[test]
fn a_watcher_hears_of_a_long_solve_and_can_stop_it() {
    let cancel = Cancel::new();
    let budget = threads(2).time_limit(Duration::from_secs(60)).cancel_with(cancel.clone());
    let answer = near(budget.on_progress(move |_| cancel.cancel())).solve(&named(HOPELESS));
    assert_eq!(answer.limit(), Some(Limit::Cancelled));
}

#[test]
fn breaking_off_or_cancelling_a_stream_stops_its_running_solves() {
    for breaks in [true, false] {
        let (cancel, limits) = (Cancel::new(), std::sync::Mutex::new(Vec::new()));
        let solver = near(threads(2).time_limit(Duration::from_secs(60)).cancel_with(cancel.clone()));
        let both_started = std::sync::Barrier::new(2);
        let work = |solver: &Solver, graph: &_| {
            both_started.wait();
            let limit = solver.solve(graph).limit();
            limits.lock().unwrap().extend(limit);
            ((), limit)
        };
        let each = |_: Event<()>| {
            if breaks {
                return Break(());
            }
            cancel.cancel();
            Continue(())
        };
        assert_eq!(solver.solve_each(["path:3", HOPELESS].map(named).into_iter(), work, each).is_break(), breaks);
        assert_eq!((limits.into_inner().unwrap(), cancel.is_cancelled()), (vec![Limit::Cancelled], !breaks));
    }
}
