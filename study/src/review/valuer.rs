//! The values of moves, from searches that are shared between verdicts, or from the book.

use std::{collections::HashMap, iter};

use outflank_board::{Move, Position};
use outflank_book::{Book, BookMove};
use outflank_engine::{Line, Score};

/// A line of play, and its value for the side that begins it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValuedLine {
    pub moves: Vec<Move>,
    pub score: Score,
    pub is_exact: bool,
    /// How many moves ahead the search looked, after the first move. It is `u32::MAX` for a proof.
    pub depth: u32,
}

impl ValuedLine {
    /// The value of `mv`, given the best line of the position that it leads to.
    pub fn from_reply(mv: Move, reply: Self) -> Self {
        Self { moves: iter::once(mv).chain(reply.moves).collect(), score: -reply.score, ..reply }
    }

    /// The rest of the line, for the opponent.
    pub fn reply(&self) -> Self {
        Self { moves: self.moves[1..].to_vec(), score: -self.score, ..*self }
    }

    pub fn from_book(book: &Book, position: Position, first: BookMove) -> Self {
        let moves = book.line(position, first.mv());
        Self { moves, score: first.value(), is_exact: false, depth: first.level() }
    }
}

/// A search that a verdict needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    /// Always in its canonical orientation, so that mirror images get the very same value.
    pub position: Position,
    /// How many levels deeper than the first round it looks.
    pub extra_levels: u32,
}

/// The results of a review's searches, so that each position is searched once at each level.
#[derive(Clone, Debug, Default)]
pub struct Valuer(HashMap<Search, Line>);

impl Valuer {
    /// The best line of a position, or else the search that must come first.
    pub fn best_line(&self, position: Position, extra_levels: u32) -> Result<ValuedLine, Search> {
        let (position, symmetry) = position.canonical();
        let search = Search { position, extra_levels };
        let proof = (0..extra_levels)
            .filter_map(|extra_levels| self.0.get(&Search { position, extra_levels }))
            .find(|line| line.is_exact());
        let line = proof.or(self.0.get(&search)).ok_or(search)?;
        Ok(ValuedLine {
            moves: line.moves().iter().map(|&mv| symmetry.inverse().of_move(mv)).collect(),
            score: line.score(),
            is_exact: line.is_exact(),
            depth: if line.is_exact() { u32::MAX } else { line.depth() },
        })
    }

    pub fn insert(&mut self, search: Search, best: Line) {
        self.0.insert(search, best);
    }
}
