//! Times Fox and Hounds on one thread, and checks the answers.
//!
//! `cargo bench --bench board -- [NAME...]` runs the workloads whose names contain one of the words, or all.

mod support;

use noisymouse::Budget;
use noisymouse::board::{Analysis, Board, Side};

fn main() {
    for (size, plies) in [(8, 44), (10, 72), (12, 104)] {
        let board = Board::standard(size).expect("the size is even");
        let line = || Analysis::new(&board, Budget::default()).line(board.start()).map(|line| line.len());
        support::time(&format!("plies-{size}"), || assert_eq!(line(), Ok(plies)));
    }
    for size in [12, 14, 16] {
        let board = Board::standard(size).expect("the size is even");
        let winner = || Analysis::new(&board, Budget::default()).winner(board.start());
        support::time(&format!("winner-{size}"), || assert_eq!(winner(), Ok(Some(Side::Hounds))));
    }
}
