//! The values of moves, from searches that are shared between verdicts, or from the book.

use std::{collections::HashMap, iter, time::Duration};

use outflank_board::{Move, Position};
use outflank_book::{Book, BookMove};
use outflank_engine::{Engine, Limits, Line, Score, Stop};

use crate::sliced::SlicedSearch;

/// A node of the midgame search takes about as long as this many of the solver.
const MIDGAME_NODE_COST: u64 = 5;

/// A move's value for its player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// The move, and the play that is expected after it.
    pub line: Vec<Move>,
    pub score: Score,
    pub is_exact: bool,
    /// How many moves ahead the search looked, after the move.
    pub depth: u32,
}

impl Value {
    /// The value of `mv`, given the best line of the position that it leads to.
    pub fn from_reply(mv: Move, reply: Self) -> Self {
        Self { line: iter::once(mv).chain(reply.line).collect(), score: -reply.score, ..reply }
    }

    pub fn from_book(book: &Book, position: Position, first: BookMove) -> Self {
        let next = |&(position, mv): &(Position, BookMove)| {
            let after = position.play(mv.mv()).ok()?;
            Some((after, *book.moves(after).first()?))
        };
        let line = iter::successors(Some((position, first)), next).map(|(_, mv)| mv.mv()).collect();
        Self { line, score: first.value(), is_exact: false, depth: first.level() }
    }
}

/// A search that a verdict needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    /// Always the canonical image, so that mirror images get the very same value.
    position: Position,
    extra_levels: u32,
}

/// Searches each position once at each level.
#[derive(Clone, Debug)]
pub struct Valuer {
    limits: Limits,
    known: HashMap<Request, Line>,
    search: SlicedSearch,
    /// The work of all searches so far, in solver nodes.
    work: u64,
}

impl Valuer {
    pub fn new(limits: Limits) -> Self {
        Self { limits, known: HashMap::new(), search: SlicedSearch::default(), work: 0 }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// The best line of a position, or else the search that must come first.
    pub fn best_line(&self, position: Position, extra_levels: u32) -> Result<Value, Request> {
        let (position, symmetry) = position.canonical();
        let request = Request { position, extra_levels };
        let proof = (0..extra_levels)
            .filter_map(|extra_levels| self.known.get(&Request { position, extra_levels }))
            .find(|line| line.is_exact());
        let line = proof.or(self.known.get(&request)).ok_or(request)?;
        Ok(Value {
            line: line.moves().iter().map(|&mv| symmetry.inverse().of_move(mv)).collect(),
            score: line.score(),
            is_exact: line.is_exact(),
            depth: if line.is_exact() { u32::MAX } else { line.depth() },
        })
    }

    /// Works on a search. If `slice` or `stop` cuts it short, the same request will come again.
    pub fn search(
        &mut self,
        request: Request,
        engine: &mut Engine,
        slice: Option<Duration>,
        stop: &Stop,
    ) {
        let mut limits = self.limits.clone();
        limits.level = limits.level.map(|level| level.saturating_add(request.extra_levels));
        let Some((report, nodes)) =
            self.search.resume(engine, request.position, &limits, slice, stop)
        else {
            return;
        };
        let is_solve = report.best().depth() >= request.position.empties();
        self.work += nodes * if is_solve { 1 } else { MIDGAME_NODE_COST };
        self.known.insert(request, report.best().clone());
    }
}
