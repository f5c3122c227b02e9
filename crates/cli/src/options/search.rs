//! The options that say what a search must find and what it may spend.

use super::{RuleOptions, memory};
use clap::Args;
use noisymouse::{Budget, Solver};
use std::num::NonZeroUsize;
use std::time::Duration;

const MAX_THREADS: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// Skip the optimal rounds, which is often far cheaper
    #[arg(long)]
    pub winner_only: bool,

    /// Use no theorem as a shortcut, so that theorems can be tested
    #[arg(long)]
    search_only: bool,

    /// The number of threads; answers do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// Give up on a graph after this long, and report the bounds proved
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Give up on a graph that needs more memory, such as 500M or 8G [default: half the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_negative_numbers = true)]
    memory_limit: Option<u64>,
}

impl SearchOptions {
    pub fn budget(&self) -> Budget {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let memory = self.memory_limit.unwrap_or_else(memory::default_limit);
        let budget = Budget::default().threads(threads).memory_limit(memory);
        match self.time_limit {
            Some(time) => budget.time_limit(time),
            None => budget,
        }
    }

    pub fn solver(&self, rules: &RuleOptions, budget: Budget) -> Solver {
        Solver::new(rules.rules())
            .cats(rules.cats)
            .winner_only(self.winner_only)
            .search_only(self.search_only)
            .budget(budget)
    }
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a whole number from 1 to {MAX_THREADS}"))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds, such as 30 or 0.5")
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a positive size, such as 500M or 8G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        assert_eq!(["4096", "500M", "1.5g", "2GiB"].map(parse_size), [4096, 500 << 20, 3 << 29, 2 << 30].map(Ok));
    }
}
