//! The state machine: the player's moves, the engine's replies, and the way back.

use super::as_cats::AsCats;
use super::as_mouse::AsMouse;
use super::board::BoardGame;
use super::cast::names;
use super::cops::Chase;
use super::opponent::Opponent;
use super::table::{Result, Table, illegal};
use super::trail::Trail;
use super::{Frame, Hint, PlayError, Role, Turn, typed};
use crate::board::{Board, Position, Square};
use crate::hunt::{HuntError, Script, Strategy};
use crate::{Answer, Budget, Cats, Game, Graph, Rules, Solver, Vertex, cops, hidden};
use std::borrow::Cow;

const MOST_CATS: u32 = 16;

enum Ground {
    Graph(Graph),
    Board(Board),
}

/// The analyses borrow their graph, and a game must own it to outlive a request or a Python call.
#[ouroboros::self_referencing]
struct Seated {
    ground: Ground,
    #[borrows(ground)]
    #[covariant]
    table: Box<dyn Table + 'this>,
}

/// A game between a player and the engine. After each call it is the player's turn, or the game is over.
///
/// A move is a vertex for each cat or cop, or the mouse's vertex, or on a board the square left and the square taken.
/// Each search for a reply or a value gets the budget afresh.
pub struct Play {
    seated: Seated,
    role: Role,
    answer: Option<Answer>,
    frames: Vec<Frame>,
    record: Vec<Vec<Vertex>>,
    /// For each move of the record, who made it and how many frames came before.
    marks: Vec<(Role, usize)>,
}

impl Play {
    /// Solves the solver's game, in which the engine then plays the other side as well as can be.
    pub fn on_graph(graph: Graph, solver: &Solver, role: Role) -> Result<Self> {
        Self::seat(graph, &solver.clone().winner_only(false), role, None)
    }

    /// The player is the noisy mouse, and the cat follows [`Strategy::Paper`] or [`Strategy::Quick`] from `root`.
    pub fn against(graph: Graph, strategy: Strategy, root: Option<Vertex>, budget: Budget) -> Result<Self> {
        let script = Script::new(&graph, strategy, root).map_err(|error| match error {
            HuntError::Cycle(cycle) => {
                format!("this strategy needs a forest, but {} form a cycle", names(&graph, &cycle, "and"))
            }
            error => error.to_string(),
        });
        let script = script.and_then(|script| script.ok_or("only `paper` and `quick` can be played against".into()));
        let solver = Solver::new(Rules::NOISY).winner_only(true).budget(budget);
        Self::seat(graph, &solver, Role::Mouse, Some(script.map_err(PlayError::Unplayable)?))
    }

    /// Plays from `start`, which is a position of `board`.
    pub fn on_board(board: Board, start: &Position, role: Role, budget: Budget) -> Result<Self> {
        let start = board.position(start.fox(), start.hounds(), start.to_move());
        let start = start.map_err(|error| PlayError::Unplayable(error.to_string()))?;
        let seated = Seated::new(Ground::Board(board), |ground| {
            let Ground::Board(board) = ground else { unreachable!("it was just put there") };
            Box::new(BoardGame::new(board, start, budget))
        });
        Self::begin(seated, role, None)
    }

    fn seat(graph: Graph, solver: &Solver, role: Role, script: Option<Script>) -> Result<Self> {
        if graph.order() == 0 {
            return Err(PlayError::Unplayable("the graph has no vertex to play on".into()));
        } else if let Cats::Exactly(cats) = solver.cats {
            check_team(cats.get())?;
        }
        let (mut answer, budget) = (None, solver.budget.clone());
        let mut accept = |found: &Answer| {
            found.limit().map_or(Ok(()), |_| Err(PlayError::Unsolved(found.clone())))?;
            check_team(answer.insert(found.clone()).cats())
        };
        let seated = Seated::try_new(Ground::Graph(graph), |ground| -> Result<Box<dyn Table>> {
            let Ground::Graph(graph) = ground else { unreachable!("it was just put there") };
            let Game::Hidden(rules) = solver.game else {
                let analysis = cops::Analysis::new(solver, graph).expect("a game is hidden or cops");
                accept(analysis.answer())?;
                return Ok(Box::new(Chase::new(graph, analysis, budget)));
            };
            let (analysis, trail) =
                (hidden::Analysis::new(solver, graph).expect("it is hidden"), Trail::new(graph, rules));
            accept(analysis.answer())?;
            Ok(match role {
                Role::Cats => Box::new(AsCats::new(analysis, trail, budget)),
                Role::Mouse => Box::new(AsMouse::new(Opponent::new(graph, rules, analysis, script), trail, budget)?),
            })
        })?;
        Self::begin(seated, role, answer)
    }

    fn begin(mut seated: Seated, role: Role, answer: Option<Answer>) -> Result<Self> {
        let frames = vec![seated.with_table_mut(|table| table.first_frame())?];
        let mut play = Self { seated, role, answer, frames, record: Vec::new(), marks: Vec::new() };
        play.reply().map(|()| play)
    }

    /// The player's side.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The value of a game on a graph. Against a strategy it has the winner alone.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// The game so far, from its start.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The game as it stands.
    pub fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    /// What the player may do, unless the game is over.
    pub fn turn(&self) -> Option<Turn> {
        let table = self.seated.borrow_table();
        table.to_move().map(|_| table.turn())
    }

    /// The name of each vertex or square.
    pub fn names(&self) -> Vec<Cow<'_, str>> {
        match self.seated.borrow_ground() {
            Ground::Graph(graph) => graph.vertices().map(|vertex| graph.name(vertex)).collect(),
            Ground::Board(board) => board.squares().map(|square: Square| board.square_name(square).into()).collect(),
        }
    }

    /// The move that a text such as `v1`, `a, b` or `d8-c7` names.
    pub fn parse(&self, text: &str) -> Result<Vec<Vertex>> {
        let is_board = matches!(self.seated.borrow_ground(), Ground::Board(_));
        typed::places(text, &self.names(), if is_board { "square in play" } else { "vertex" })
    }

    /// Makes the player's move and the engine's reply.
    pub fn play(&mut self, places: &[Vertex]) -> Result<()> {
        let before = self.record.len();
        self.push(places).and_then(|()| self.reply()).inspect_err(|_| self.rewind(before))
    }

    /// Takes back the player's last move and the reply to it. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.marks.iter().rposition(|&(role, _)| role == self.role).map(|last| self.rewind(last)).is_some()
    }

    /// Whether the player has made a move.
    pub fn can_undo(&self) -> bool {
        self.marks.iter().any(|&(role, _)| role == self.role)
    }

    /// A best move.
    pub fn hint(&mut self) -> Result<Hint> {
        Ok(self.hints(false)?.swap_remove(0))
    }

    /// The player's moves with their values, a best one first. Where several cats or cops have too many moves to
    /// value, or the time runs out, some are left out.
    pub fn values(&mut self) -> Result<Vec<Hint>> {
        self.hints(true)
    }

    fn hints(&mut self, all: bool) -> Result<Vec<Hint>> {
        self.mover()?;
        self.seated.with_table_mut(|table| table.hints(all))
    }

    /// If the player is the cats of a hidden game: a legal walk, a vertex for each round, that gives all readings so
    /// far. Until the cats have won it escapes every probe. Empty in other games.
    pub fn walk(&self) -> Vec<Vertex> {
        self.seated.borrow_table().walk()
    }

    /// The moves of both sides, for [`restore`](Self::restore). An unseen mouse's are numbers for its readings.
    pub fn record(&self) -> &[Vec<Vertex>] {
        &self.record
    }

    /// Goes to the position after a record of this game. After an error the game is where it was.
    pub fn restore(&mut self, record: &[Vec<Vertex>]) -> Result<()> {
        let before = self.record.clone();
        self.follow(record).or_else(|error| self.follow(&before).and(Err(error)))
    }

    fn follow(&mut self, record: &[Vec<Vertex>]) -> Result<()> {
        let shared = self.record.iter().zip(record).take_while(|(own, given)| own == given).count();
        self.rewind(shared);
        record[shared..].iter().try_for_each(|places| self.push(places))?;
        self.reply()
    }

    fn mover(&self) -> Result<Role> {
        self.seated.borrow_table().to_move().map_or_else(|| illegal("the game is over"), Ok)
    }

    fn push(&mut self, places: &[Vertex]) -> Result<()> {
        let role = self.mover()?;
        let order = match self.seated.borrow_ground() {
            Ground::Graph(graph) => graph.order(),
            Ground::Board(board) => board.squares().len(),
        };
        // An unseen mouse answers with a number that is no vertex.
        let is_reading = role == Role::Mouse && !self.frames[0].possible.is_empty() && self.role == Role::Cats;
        if let Some(place) = places.iter().find(|&&place| place as usize >= order && !is_reading) {
            return illegal(format!("there is no place with the number {place}"));
        }
        let frames = self.seated.with_table_mut(|table| table.push(places))?;
        self.marks.push((role, self.frames.len()));
        self.record.push(places.to_vec());
        self.frames.extend(frames);
        Ok(())
    }

    fn reply(&mut self) -> Result<()> {
        if self.mover().is_ok_and(|role| role != self.role) {
            let reply = self.seated.with_table_mut(|table| table.reply())?;
            self.push(&reply)?;
        }
        Ok(())
    }

    fn rewind(&mut self, moves: usize) {
        for (_, frames) in self.marks.drain(moves..).rev() {
            self.seated.with_table_mut(|table| table.pop());
            self.frames.truncate(frames);
        }
        self.record.truncate(moves);
    }
}

fn check_team(cats: u32) -> Result<()> {
    let refusal =
        || PlayError::Unplayable(format!("a game can be played with up to {MOST_CATS} cats or cops, not {cats}"));
    if cats > MOST_CATS { Err(refusal()) } else { Ok(()) }
}

impl std::fmt::Debug for Play {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Play").field("role", &self.role).field("record", &self.record).finish_non_exhaustive()
    }
}
