use std::time::Duration;

use outflank_board::{Bounds, FinalScore, Move, Symmetry};

use crate::Score;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) best: Line,
    pub(crate) lines: Vec<Line>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
}

impl Report {
    /// The best line, with the value and proven bounds of the position itself.
    pub fn best(&self) -> &Line {
        &self.best
    }

    /// A line for each move that [`Limits::lines`](crate::Limits::lines) asked for, best first.
    /// There is none when the game is over.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The nodes searched: one for each move made, including moves made only for ordering.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The report on a mirror image of the position.
    pub(crate) fn transformed(self, symmetry: Symmetry) -> Self {
        let lines = self.lines.into_iter().map(|line| line.transformed(symmetry)).collect();
        Self { best: self.best.transformed(symmetry), lines, ..self }
    }
}

/// A line of play, its value for the side that begins it, and how sure that value is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) moves: Vec<Move>,
    pub(crate) score: Score,
    pub(crate) bounds: Bounds,
    pub(crate) depth: u32,
    pub(crate) confidence: u32,
}

impl Line {
    /// The line of `moves` that ends the game with `score`, from a board with so many `empties`.
    pub(crate) fn ending(moves: Vec<Move>, score: FinalScore, empties: u32) -> Self {
        Self { moves, score: score.into(), bounds: score.into(), depth: empties, confidence: 100 }
    }

    /// The move that begins the line, unless the game is over.
    pub fn first_move(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    /// The expected moves, passes included. In the final report of a search that was not
    /// stopped, an exact line runs to the end of the game.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The final disc difference, proven or estimated, with empty squares going to the winner.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is proven.
    pub fn is_exact(&self) -> bool {
        self.bounds.is_exact()
    }

    /// The score, if it is proven.
    pub fn proven(&self) -> Option<FinalScore> {
        self.bounds.proven()
    }

    /// The range in which the score is proven to lie.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How many moves ahead the search looked. If that is the number of empty squares, it looked
    /// to the end of the game.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The search's selectivity in percent: at 100 it skipped nothing within its depth.
    pub fn confidence(&self) -> u32 {
        self.confidence
    }

    /// The same line in a mirror image of the position.
    pub(crate) fn transformed(mut self, symmetry: Symmetry) -> Self {
        self.moves.iter_mut().for_each(|mv| *mv = symmetry.of_move(*mv));
        self
    }

    /// The same line from the other side, who must pass before it.
    pub(crate) fn after_pass(mut self) -> Self {
        self.moves.insert(0, Move::Pass);
        Self { score: -self.score, bounds: -self.bounds, ..self }
    }
}
