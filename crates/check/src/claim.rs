//! A claim about a game on a graph: the evidence that it needs, and what it says in words.

use noisymouse_model::Graph;
use serde::Deserialize;

use crate::length::Length;
use crate::words::count;
use crate::{Error, Result, within};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    cats: u64,
    winner: Winner,
    rounds: Option<u32>,
    fewest: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Cats,
    Mouse,
}

/// A game on a given graph, which can judge evidence.
pub trait Game {
    type Win;
    type Survival;
    const CAT: &str;
    const MOUSE: &str;

    fn graph(&self) -> &Graph;
    /// Whether the game is certain to need a first round, given that there are vertices.
    fn takes_a_round(&self, cats: u64) -> bool;
    /// Checks that the cats win within `rounds`; if that is infinite, at some time.
    fn check_win(&self, win: Self::Win, cats: u64, rounds: Length) -> Result;
    /// Checks that the mouse survives `rounds`, which is at least 1.
    fn check_survival(&self, survival: Self::Survival, cats: u64, rounds: Length) -> Result;
}

impl Claim {
    pub fn check<G: Game>(
        &self,
        game: &G,
        win: Option<G::Win>,
        survival: Option<G::Survival>,
        fewer: Option<G::Survival>,
    ) -> Result {
        let (cats, rounds) = (self.cats, Length::from(self.rounds));
        let (cats_win, has_vertices) = (self.winner == Winner::Cats, game.graph().order() > 0);
        require!(cats >= 1, "claim: there is no {}", G::CAT);
        require!(cats_win || (self.rounds.is_none() && !self.fewest), "claim: an escape has no rounds and no fewest");
        let (needs_survival, needs_fewer) = (!cats_win || self.rounds >= Some(2), self.fewest && cats >= 2);
        require!(has_vertices || !(needs_survival || needs_fewer), "claim: without vertices, one wins in 0 rounds");
        require!(rounds != Length::ONE || (has_vertices && game.takes_a_round(cats)), "claim: 0 rounds are enough");

        evidence("win", win, cats_win && has_vertices, |win| game.check_win(win, cats, rounds))?;
        evidence("survival", survival, needs_survival, |it| game.check_survival(it, cats, rounds.less_one()))?;
        evidence("fewer", fewer, needs_fewer, |it| game.check_survival(it, cats - 1, Length::Infinite))
    }

    pub fn in_words<G: Game>(&self, game: &G) -> String {
        let (cat, mouse, graph) = (G::CAT, G::MOUSE, game.graph());
        let cats = count(self.cats, cat, &format!("{cat}s"));
        let win = if self.cats == 1 { "wins" } else { "win" };
        let outcome = match (self.winner, self.rounds) {
            (Winner::Mouse, _) => format!("the {mouse} escapes {cats} for ever"),
            (Winner::Cats, None) => format!("{cats} {win} (the number of rounds is not claimed)"),
            (Winner::Cats, Some(r)) => format!("{cats} {win} in exactly {}", count(r.into(), "round", "rounds")),
        };
        let fewest = if self.fewest { format!(", and that is the fewest {cat}s that win") } else { String::new() };
        let vertices = count(graph.order() as u64, "vertex", "vertices");
        let edges = count(graph.edge_count() as u64, "edge", "edges");
        format!("Proved: on the given graph with {vertices} and {edges}, {outcome}{fewest}.")
    }
}

fn evidence<T>(key: &str, given: Option<T>, needed: bool, check: impl FnOnce(T) -> Result) -> Result {
    match (given, needed) {
        (Some(given), true) => within(key, check(given)),
        (None, false) => Ok(()),
        (None, true) => Err(Error::Rejected(format!("{key}: the claim needs this evidence, which is missing"))),
        (Some(_), false) => Err(Error::Rejected(format!("{key}: the claim has no use for this evidence"))),
    }
}
