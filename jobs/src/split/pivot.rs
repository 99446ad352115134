use std::ops::Neg;

use outflank_board::{Bounds, FinalScore};
use outflank_engine::Score;

/// The question of a null-window search: "is the score above this?". It is an odd number of discs,
/// so no final score can equal it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pivot(i32);

impl Pivot {
    /// The lowest and the highest pivot that are open for a score with these `proven` bounds, which
    /// do not yet settle `window`.
    pub fn range(proven: Bounds, window: (i32, i32)) -> (Self, Self) {
        let lowest = window.0.max(proven.lower.discs()) | 1;
        (Self(lowest), Self(((window.1.min(proven.upper.discs()) - 1) | 1).max(lowest)))
    }

    /// The pivot nearest to an estimate.
    pub fn near(estimate: Score) -> Self {
        Self(estimate.discs().floor() as i32 | 1)
    }

    pub fn lower(self) -> Self {
        Self(self.0 - 2)
    }

    pub fn higher(self) -> Self {
        Self(self.0 + 2)
    }

    /// The null window that asks this question.
    pub fn window(self) -> (i32, i32) {
        (self.0 - 1, self.0 + 1)
    }

    /// Whether an estimate answers "yes".
    pub fn is_exceeded_by(self, estimate: Score) -> bool {
        Score::from_discs(self.0) < estimate
    }

    /// The answer that these bounds give, if any.
    pub fn answer(self, bounds: Bounds) -> Option<bool> {
        (!bounds.contains(self.0)).then_some(bounds.lower.discs() > self.0)
    }

    /// The bounds, narrowed by an answer.
    pub fn narrow(self, bounds: Bounds, is_above: bool) -> Bounds {
        // A fail low makes alpha the upper bound, and a fail high makes beta the lower one.
        let (alpha, beta) = self.window();
        let (upper, lower) = (FinalScore::nearest(alpha), FinalScore::nearest(beta));
        if is_above { Bounds { lower, ..bounds } } else { Bounds { upper, ..bounds } }
    }
}

impl Neg for Pivot {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The narrowest window in which a search proves exactly this score, and finds its line.
pub fn window_around(score: FinalScore) -> (i32, i32) {
    (score.discs() - 1, score.discs() + 1)
}
