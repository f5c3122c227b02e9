//! What is said about one graph, as text or as JSON.

pub mod board;
pub mod census;
pub mod cops;
mod diagram;
pub mod hunt;
pub mod json;
mod plan;
pub mod play;
pub mod text;
mod tree;
pub mod words;

use noisymouse::hidden::{Analysis, QueryError, Step};
use noisymouse::{Answer, Certificate, Graph, Limit, Solver, Vertex, Winner};
use plan::Round;
use std::time::{Duration, Instant};

/// How much to find out beyond the value of the game.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Value,
    /// As much of the strategy as fits on a screen or two.
    Summary,
    Whole,
}

impl Detail {
    /// How many of something to show, where a summary shows `in_summary`.
    fn most(self, in_summary: usize) -> usize {
        if self == Self::Whole { usize::MAX } else { in_summary }
    }
}

const SUMMARY_BRANCHES: usize = 30;
const SUMMARY_ROUNDS: usize = 12;

pub struct Report {
    answer: Answer,
    detail: Detail,
    explanation: Explanation,
    pub proof: Option<Result<Certificate, Limit>>,
}

enum Explanation {
    None,
    Win {
        strategy: Vec<Step>,
        defence: Vec<Round>,
    },
    Escape {
        refuge: Option<Vec<Vertex>>,
    },
    /// The value is known, but the strategy could not be read out.
    Stopped(QueryError),
}

impl Report {
    pub fn new(solver: &Solver, graph: &Graph, detail: Detail, prove: bool, time_limit: Option<Duration>) -> Self {
        if prove || detail != Detail::Value {
            let deadline = time_limit.and_then(|time| Instant::now().checked_add(time));
            if let Some(mut analysis) = Analysis::new(solver, graph) {
                let explanation = explain(&mut analysis, detail, deadline).unwrap_or_else(Explanation::Stopped);
                let proof = prove.then(|| analysis.certificate());
                return Self { answer: analysis.answer().clone(), detail, explanation, proof };
            }
        }
        Self { answer: solver.solve(graph), detail, explanation: Explanation::None, proof: None }
    }

    /// The limit that cut this report short, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self.explanation {
            Explanation::Stopped(QueryError::Limit(limit)) => Some(limit),
            _ => self.answer.limit(),
        }
    }
}

fn explain(analysis: &mut Analysis, detail: Detail, deadline: Option<Instant>) -> Result<Explanation, QueryError> {
    Ok(match (analysis.answer().winner(), analysis.answer().rounds()) {
        _ if detail == Detail::Value => Explanation::None,
        (Winner::Mouse, _) => Explanation::Escape { refuge: analysis.refuge() },
        (_, Some(0)) => Explanation::Win { strategy: Vec::new(), defence: Vec::new() },
        (_, Some(_)) => Explanation::Win {
            strategy: analysis.strategy(detail.most(SUMMARY_BRANCHES))?,
            defence: plan::defence(analysis, detail.most(SUMMARY_ROUNDS), deadline)?,
        },
        (_, None) => Explanation::None,
    })
}
