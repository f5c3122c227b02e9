//! A longest defence, read out of an analysis.

use noisymouse::hidden::{Analysis, Outcome, QueryError};
use noisymouse::{Limit, Vertex};
use std::time::Instant;

/// One round of a play. Without an outcome, the cats have won.
pub struct Round {
    pub probe: Vec<Vertex>,
    pub outcome: Option<Outcome>,
}

/// The first `most_rounds` rounds of a play in which both sides do their best.
pub fn defence(
    analysis: &mut Analysis,
    most_rounds: usize,
    deadline: Option<Instant>,
) -> Result<Vec<Round>, QueryError> {
    let mut rounds = Vec::new();
    let mut next = Some(analysis.start());
    while let Some(known) = next.filter(|_| rounds.len() < most_rounds) {
        check(deadline)?;
        let Some(probe) = analysis.best_probe(&known)? else { break };
        let outcome = analysis.best_defence(&known, &probe)?;
        next = outcome.as_ref().map(|outcome| outcome.knowledge().clone());
        rounds.push(Round { probe, outcome });
    }
    Ok(rounds)
}

/// Each query has a time limit of its own, so their sum needs one too.
fn check(deadline: Option<Instant>) -> Result<(), QueryError> {
    if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        Err(QueryError::Limit(Limit::Time))
    } else {
        Ok(())
    }
}
