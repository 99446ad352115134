//! What the leader of a search needs in order to report from the middle of an iteration.

use std::time::Duration;

use outflank_board::internal::Board;

use crate::limits::Limits;
use crate::report::Report;
use crate::score::Score;

/// What is asked at the root, as seen by the side that has a move.
#[derive(Clone, Copy)]
pub struct RootQuery {
    /// How many of the best moves to value.
    pub lines: usize,
    /// Scores outside this alpha-beta window need only a bound.
    pub window: (i32, i32),
    /// Whether the caller asked about the other side, who must pass first.
    pub is_after_pass: bool,
}

impl RootQuery {
    pub fn new(limits: &Limits) -> Self {
        Self { lines: limits.lines.max(1), window: limits.window, is_after_pass: false }
    }

    pub fn after_pass(self) -> Self {
        let window = (self.window.1.saturating_neg(), self.window.0.saturating_neg());
        Self { lines: 1, window, is_after_pass: true }
    }
}

/// The state of the root after an iteration.
pub struct LastIteration {
    pub report: Report,
    pub query: RootQuery,
    /// The board after each move that is still searched, with the move's value, best first.
    pub moves: Vec<(Board, Score)>,
    /// Whether the search will end in a proof, if no limit cuts it short.
    pub leads_to_proof: bool,
    /// Whether the next iteration is that proof.
    pub is_proof_next: bool,
}

pub struct Reporter<'a> {
    pub callback: &'a mut dyn FnMut(&Report),
    /// Kept only if interim reports are wanted.
    pub last: Option<LastIteration>,
    /// When the next interim report is due, from the start of the search.
    pub due: Duration,
}

impl<'a> Reporter<'a> {
    pub fn new(callback: &'a mut dyn FnMut(&Report)) -> Self {
        Self { callback, last: None, due: Duration::MAX }
    }
}
