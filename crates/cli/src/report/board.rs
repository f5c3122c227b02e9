//! A board position and its value, as text or as JSON.

use super::{diagram, words};
use noisymouse::board::{Analysis, Board, Move, Position, Side, Value, Verdict};
use noisymouse::{Budget, Certificate, Limit};
use serde_json::json;

const PLIES_TO_A_LINE: usize = 8;

pub struct Report<'a> {
    board: &'a Board,
    position: &'a Position,
    pub verdict: Verdict,
    pub proof: Option<Result<Certificate, Limit>>,
}

impl<'a> Report<'a> {
    pub fn new(board: &'a Board, position: &'a Position, budget: Budget, winner_only: bool, prove: bool) -> Self {
        let mut analysis = Analysis::new(board, budget);
        let verdict = analysis.verdict(position, winner_only);
        let proof = prove.then(|| match verdict.limit.filter(|_| verdict.winner.is_none()) {
            Some(limit) => Err(limit),
            None => analysis.certificate(position, verdict.plies.is_none()),
        });
        Self { board, position, verdict, proof }
    }

    pub fn json(&self) -> String {
        let board = self.board;
        let winner = |winner: Option<Side>| winner.map_or("draw", Side::name);
        let valued = |&(step, value): &(Move, Value)| json!({"move": board.move_name(step), "winner": winner(value.winner()), "plies": value.plies()});
        let fields = [
            ("winner", json!(self.verdict.winner.map_or("unknown", winner))),
            ("plies", json!(self.verdict.plies)),
            ("line", self.verdict.line.iter().map(|&step| board.move_name(step)).collect()),
            ("moves", self.verdict.moves.iter().map(valued).collect()),
            ("size", json!(board.size())),
            ("fox", json!(board.square_name(self.position.fox()))),
            ("hounds", self.position.hounds().iter().map(|&hound| board.square_name(hound)).collect()),
            ("to_move", json!(self.position.to_move().name())),
        ];
        let fields = fields.into_iter().chain(self.verdict.limit.map(|limit| ("limit", json!(limit.name()))));
        format!("{{{}}}\n", fields.map(|(name, value)| format!("\"{name}\":{value}")).collect::<Vec<_>>().join(","))
    }

    pub fn page(&self) -> String {
        let (board, mover) = (self.board, self.position.to_move());
        let &Verdict { winner, plies, limit, ref moves, ref line, .. } = &self.verdict;
        let size = board.size().map_or(String::new(), |size| format!(" on the {size}x{size} board"));
        let mut page = format!("{}{size}, with the {} to move\n", board.name(), mover.name());
        let verdict = winner.map_or("the winner is unknown".to_owned(), |winner| outcome(winner, plies));
        let stopped = limit.map_or(String::new(), |limit| match winner {
            Some(_) if plies.is_none() => format!("; the plies are unknown, since {limit}"),
            _ => format!("; {limit}"),
        });
        page += &format!(
            "{}{}{stopped}.\n\n{}",
            verdict[..1].to_uppercase(),
            &verdict[1..],
            diagram::board(board, self.position)
        );
        if !moves.is_empty() {
            page += &format!("\nThe moves of the {}\n", mover.name());
            for &(step, value) in moves {
                page += &format!("  {}  {}\n", board.move_name(step), outcome(value.winner(), value.plies()));
            }
        }
        if !line.is_empty() {
            page += if plies.is_some() { "\nBest play\n" } else { "\nBest play, until a position comes again\n" };
            for (row, steps) in line.chunks(PLIES_TO_A_LINE).enumerate() {
                let names: Vec<_> = steps.iter().map(|&step| board.move_name(step)).collect();
                page += &format!("{:>5}. {}\n", 1 + row * PLIES_TO_A_LINE, names.join("  "));
            }
        }
        page
    }
}

/// "the hounds win in 44 plies".
pub fn outcome(winner: Option<Side>, plies: Option<u32>) -> String {
    let (wins, has_won) = match winner {
        Some(Side::Fox) => ("the fox wins", "the fox has won"),
        Some(Side::Hounds) => ("the hounds win", "the hounds have won"),
        None => return "a draw: neither side can force a win".to_owned(),
    };
    match plies {
        Some(0) => has_won.to_owned(),
        Some(plies) => format!("{wins} in {}", words::count(plies as usize, "ply", "plies")),
        None => wins.to_owned(),
    }
}
