//! What is known of each move at the root.

use outflank_board::{Bounds, FinalScore, Move};

use crate::{Line, Score, effort::Effort, worker::Child};

/// A move whose value the iterations are still improving.
pub struct RootMove {
    pub child: Child,
    pub score: Score,
    /// The effort of the iteration that last valued this move.
    pub effort: Effort,
    /// The bounds from the current iteration, selective or not.
    pub found: Bounds,
    /// The bounds from exact solves only.
    pub proven: Bounds,
}

impl RootMove {
    /// A move with its static value.
    pub fn new(child: Child, score: Score) -> Self {
        let (found, proven) = (Bounds::UNKNOWN, Bounds::UNKNOWN);
        Self { child, score, effort: Effort::midgame(1), found, proven }
    }

    /// Intersects the bounds with those of a null-window solve. Selective solves can contradict
    /// each other, and then the earlier bound stands.
    pub fn narrow(&mut self, bounds: Bounds, effort: Effort) {
        let within = |score: FinalScore| score.clamp(self.found.lower, self.found.upper);
        self.found = Bounds { lower: within(bounds.lower), upper: within(bounds.upper) };
        self.score = self.score.within(self.found);
        if effort == Effort::EXACT {
            self.proven = self.found;
        }
    }

    /// Records that a solve has finished with this move. Its score becomes the lower bound, or
    /// after a fail low the upper one.
    pub fn finish_solve(&mut self, effort: Effort) {
        self.effort = effort;
        let Bounds { lower, upper } = self.found;
        self.score = if lower > FinalScore::MIN { lower } else { upper }.into();
    }

    /// The exact line of a move after which `rest` ends the game with `score`.
    pub fn ending(&self, rest: impl IntoIterator<Item = Move>, score: FinalScore) -> Line {
        let moves = [self.child.square.into()].into_iter().chain(rest).collect();
        Line::ending(moves, score, self.child.board.empties() + 1)
    }
}

/// The moves of the root. Of moves that mirror each other, only one is here.
pub struct RootMoves {
    /// The moves that are still searched, best first.
    pub undecided: Vec<RootMove>,
    /// The moves that are proven to end the game early, at once or by a forced wipe-out.
    pub decided: Vec<Line>,
}

impl RootMoves {
    /// Whether the best `lines` moves are known without further search.
    pub fn are_decided(&self, lines: usize) -> bool {
        self.undecided.is_empty()
            || self.decided.iter().filter(|line| line.bounds.lower == FinalScore::MAX).count()
                >= lines
    }
}
