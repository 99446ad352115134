use std::time::Duration;

use outflank_board::{Bounds, FinalScore, Move, Symmetry};

use crate::{Score, estimate::Estimate};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) best: Line,
    pub(crate) lines: Vec<Line>,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) is_interim: bool,
    pub(crate) remaining: Option<Estimate>,
}

impl Report {
    pub(crate) fn new(best: Line, lines: Vec<Line>, nodes: u64, elapsed: Duration) -> Self {
        Self { best, lines, nodes, elapsed, is_interim: false, remaining: None }
    }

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

    /// Whether this comes from the middle of an iteration, and repeats the lines of the one before.
    /// Only [`Limits::report_every`](crate::Limits::report_every) asks for such reports.
    pub fn is_interim(&self) -> bool {
        self.is_interim
    }

    /// What is left of an exact solve that is under way, if
    /// [`Limits::report_every`](crate::Limits::report_every) is set.
    pub fn remaining(&self) -> Option<Estimate> {
        self.remaining
    }

    /// The share of an exact solve that is done, from 0 to 1, by [`Report::remaining`]. It falls
    /// when the solve proves harder than it looked.
    pub fn share_done(&self) -> Option<f64> {
        let total = self.nodes.saturating_add(self.remaining?.nodes);
        Some(self.nodes as f64 / total.max(1) as f64)
    }

    /// The report for the other side, who must pass first.
    pub(crate) fn after_pass(self) -> Self {
        let best = self.best.after_pass();
        Self { lines: vec![best.clone()], best, ..self }
    }

    /// The report for the position transformed by `symmetry`.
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

    /// The same line in the position transformed by `symmetry`.
    pub(crate) fn transformed(mut self, symmetry: Symmetry) -> Self {
        self.moves.iter_mut().for_each(|mv| *mv = symmetry.of_move(*mv));
        self
    }

    /// The same line from the other side, who must pass before it.
    fn after_pass(mut self) -> Self {
        self.moves.insert(0, Move::Pass);
        Self { score: -self.score, bounds: -self.bounds, ..self }
    }
}
