//! All that can be said of a position within a budget.

use super::{Analysis, Move, Position, Side, Value};
use crate::Limit;

/// What was found out about a position. A limit leaves some of it open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The winner, if it is known; `Some(None)` is a draw.
    pub winner: Option<Option<Side>>,
    /// The plies of a win.
    pub plies: Option<u32>,
    /// As from [`Analysis::moves`].
    pub moves: Vec<(Move, Value)>,
    /// As from [`Analysis::line`].
    pub line: Vec<Move>,
    /// The limit that was reached, if one was.
    pub limit: Option<Limit>,
}

impl Analysis<'_> {
    /// The value, the moves and best play, or the winner alone if that is all that is wanted or that fits in memory.
    pub fn verdict(&mut self, position: &Position, winner_only: bool) -> Verdict {
        let mut verdict = Verdict::default();
        if !winner_only {
            verdict.limit = self.fill(&mut verdict, position).err();
        }
        if verdict.winner.is_none() && verdict.limit.is_none_or(|limit| limit == Limit::Memory) {
            verdict.winner = self.winner(position).inspect_err(|&limit| verdict.limit = Some(limit)).ok();
        }
        verdict
    }

    fn fill(&mut self, verdict: &mut Verdict, position: &Position) -> Result<(), Limit> {
        let value = self.value(position)?;
        (verdict.winner, verdict.plies) = (Some(value.winner()), value.plies());
        verdict.moves = self.moves(position)?;
        verdict.line = self.line(position)?;
        Ok(())
    }
}
