//! What is known of each move at the root.

use crate::{Score, effort::Effort, worker::Child};

/// A range of final scores, in discs.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { lower: -64, upper: 64 };

    /// The bounds on the best of several moves.
    pub fn of_best(bounds: impl Iterator<Item = Self>) -> Self {
        let best =
            |a: Self, b: Self| Self { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) };
        bounds.reduce(best).unwrap_or(Self::UNKNOWN)
    }
}

pub struct RootMove {
    pub child: Child,
    pub score: Score,
    /// The effort of the iteration that last valued this move.
    pub effort: Effort,
    /// What the current solve has found, selective or not.
    pub found: Bounds,
    pub proven: Bounds,
}

impl RootMove {
    /// Records that a solve has finished with this move. A score outside the window is a bound.
    pub fn settle(&mut self, effort: Effort) {
        self.effort = effort;
        self.score = Score::from_discs(if self.found.lower > -64 {
            self.found.lower
        } else {
            self.found.upper
        });
    }
}
