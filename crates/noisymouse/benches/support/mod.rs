//! The stopwatch that the benchmarks share.

use std::time::{Duration, Instant};

/// Runs are repeated until they have taken this long together.
const PATIENCE: Duration = Duration::from_secs(1);

/// Prints the median time of `run`, unless the command line names only other workloads.
pub fn time(name: &str, mut run: impl FnMut()) {
    // Cargo passes flags of its own.
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
        return;
    }
    let (mut times, begun) = (Vec::new(), Instant::now());
    while begun.elapsed() < PATIENCE {
        let start = Instant::now();
        run();
        times.push(start.elapsed());
    }
    times.sort_unstable();
    println!("{name:<24}{:>12.2?}  (median of {})", times[times.len() / 2], times.len());
}
