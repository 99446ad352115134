use std::fmt;

use outflank_board::Position;
use serde::{Deserialize, Serialize};

/// A position to solve within a window. It prints as a line of an OBF file, with the rest in the
/// comment: `<board> X; window -2 +0 round 1 problem 5c1e09a7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub(super) position: Position,
    pub(super) window: (i32, i32),
    pub(super) round: Round,
}

/// A round, and the checksum of the problem that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub problem: u32,
    pub number: u32,
}

impl Job {
    /// The job that a position and its comment describe, if they describe one.
    pub fn from_comment(position: Position, comment: &str) -> Option<Self> {
        let words: Vec<_> = comment.split_whitespace().collect();
        let ["window", low, high, "round", number, "problem", problem] = words[..] else {
            return None;
        };
        let problem = u32::from_str_radix(problem, 16).ok()?;
        let round = Round { problem, number: number.parse().ok()? };
        Some(Self { position, window: (low.parse().ok()?, high.parse().ok()?), round })
    }

    /// The position, in the form that all its mirror images share, with Black to move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// What to set [`Limits::window`](outflank_engine::Limits::window) to.
    pub fn window(&self) -> (i32, i32) {
        self.window
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, window: (low, high), round: Round { problem, number } } = self;
        write!(f, "{position}; window {low:+} {high:+} round {number} problem {problem:08x}")
    }
}
