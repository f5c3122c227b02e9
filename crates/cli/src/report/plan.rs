//! An optimal strategy and a longest defence, read out of an analysis into plain lists.

use noisymouse::hidden::{Analysis, Outcome, QueryError, Reading};
use noisymouse::{Limit, Vertex};
use std::collections::{HashMap, VecDeque};
use std::time::Instant;

/// One round of a strategy. Equal knowledge leads to the same step, so the steps form an acyclic graph from step 0.
#[derive(Default)]
pub struct Step {
    /// Empty if the strategy was cut before this step.
    pub probe: Vec<Vertex>,
    /// The readings after which the game goes on, each with the step that follows.
    pub branches: Vec<(Vec<Reading>, usize)>,
}

/// One round of a play. Without an outcome, the cats have won.
pub struct Round {
    pub probe: Vec<Vertex>,
    pub outcome: Option<Outcome>,
}

/// The cats' strategy, early choices first, cut once it has more than `most_branches` branches.
pub fn strategy(
    analysis: &mut Analysis,
    most_branches: usize,
    deadline: Option<Instant>,
) -> Result<Vec<Step>, QueryError> {
    let mut steps = vec![Step::default()];
    let mut step_of = HashMap::new();
    let mut waiting = VecDeque::from([(0, analysis.start())]);
    let mut branch_count = 0;
    while let Some((index, known)) = waiting.pop_front().filter(|_| branch_count <= most_branches) {
        check(deadline)?;
        let Some(probe) = analysis.best_probe(&known)? else { continue };
        let outcomes = analysis.outcomes(&known, &probe)?;
        let straight = outcomes.len() == 1;
        branch_count += if straight { 0 } else { outcomes.len() };
        steps[index].probe = probe;
        for outcome in outcomes {
            let next = *step_of.entry(outcome.knowledge().clone()).or_insert_with_key(|known| {
                let entry = (steps.len(), known.clone());
                // A straight run is followed to its end, so that the cut falls between lines.
                if straight {
                    waiting.push_front(entry)
                } else {
                    waiting.push_back(entry)
                }
                steps.push(Step::default());
                steps.len() - 1
            });
            steps[index].branches.push((outcome.readings().to_vec(), next));
        }
    }
    Ok(steps)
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
