//! The progress of a stream in words: how many graphs, how fast, and how long is left.

use std::time::{Duration, Instant};

pub struct Pace {
    /// About how many there will be.
    expected: Option<u64>,
    started: Instant,
    /// Those of an earlier run, which say nothing about the rate.
    inherited: Option<u64>,
    pub done: u64,
}

impl Pace {
    pub fn new(expected: Option<u64>) -> Self {
        Self { expected, started: Instant::now(), inherited: None, done: 0 }
    }

    /// The first call gives the count to start from.
    pub fn set(&mut self, done: u64) {
        if self.inherited.is_none() {
            (self.inherited, self.started) = (Some(done), Instant::now());
        }
        self.done = done;
    }

    pub fn describe(&self) -> Option<String> {
        self.after(self.started.elapsed())
    }

    fn after(&self, elapsed: Duration) -> Option<String> {
        let own = self.done - self.inherited.unwrap_or(0);
        let (done, rate) = (self.done, own as f64 / elapsed.as_secs_f64());
        let pace = format!("{rate:.*} a second", if rate < 10.0 { 2 } else { 0 });
        (own > 0).then(|| match self.expected.filter(|&expected| expected >= done) {
            Some(all) => {
                let left = ((all - done) as f64 / rate).ceil() as u64;
                let (hours, minutes, seconds) = (left / 3600, left / 60 % 60, left % 60);
                let share = 100 * u128::from(done) / u128::from(all);
                format!("{done} of {all} graphs ({share}%), {pace}, {hours}:{minutes:02}:{seconds:02} left")
            }
            None => format!("{done} graphs, {pace}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resumed_graphs_count_for_the_share_but_not_for_the_rate() {
        let mut pace = Pace::new(Some(2000));
        pace.set(400);
        pace.set(500);
        assert_eq!(pace.after(Duration::from_secs(5)).unwrap(), "500 of 2000 graphs (25%), 20 a second, 0:01:15 left");
    }
}
