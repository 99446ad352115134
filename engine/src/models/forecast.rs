//! Forecasts of the work of proving that the mover's score is below a pivot. That is a fail low,
//! for which every move must be searched. Seen from the parent, it is the cost of a cut-off by the
//! move that led here.
//!
//! A proof is small where the score is far below the pivot and the mover has few moves. The linear
//! [`LinearForecast`] is a weighted sum of such terms. It serves weights that have no forecast
//! network, and so guides the first round of training one.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};
use outflank_board::Bitboard;
use outflank_board::internal::{Board, Kernel};

use crate::Score;

/// log2(expected nodes / chance of ending below the pivot), in fixed point. Trying the move with
/// the least work first minimises the expected cost of a cut-off.
///
/// Since this is a logarithm, `+` multiplies node counts, and [`Work::log_sum`] adds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work(pub(crate) i32);

impl Work {
    /// The fixed-point unit: adding this much doubles the nodes.
    pub(crate) const DOUBLING: i32 = 256;

    /// The work of 2^`exponent` nodes. As a difference between two works, a factor of 2^`exponent`.
    pub(crate) const fn doublings(exponent: f32) -> Self {
        Self((exponent * Self::DOUBLING as f32) as i32)
    }

    /// log2 of the nodes spent for each cut-off.
    pub fn exponent(self) -> f32 {
        self.0 as f32 / Self::DOUBLING as f32
    }

    /// The nodes spent for each cut-off, interpolated between powers of two. It is at least 1.
    #[inline(always)]
    pub(crate) fn nodes(self) -> u64 {
        let work = self.0.clamp(0, 50 * Self::DOUBLING);
        let mantissa = (Self::DOUBLING + work % Self::DOUBLING) as u64;
        (mantissa << (work / Self::DOUBLING)) / Self::DOUBLING as u64
    }

    /// The work of doing both: log2(2^a + 2^b), approximated by a parabola.
    #[inline(always)]
    pub(crate) fn log_sum(self, other: Self) -> Self {
        let nearness = (4 * Self::DOUBLING - (self.0 - other.0).abs()).max(0);
        Self(self.0.max(other.0) + nearness * nearness / (16 * Self::DOUBLING))
    }

    /// Interpolates `percent` of the way to `other`.
    #[inline(always)]
    pub(crate) fn towards(self, other: Self, percent: i32) -> Self {
        Self(self.0 + (other.0 - self.0) * percent / 100)
    }
}

impl Add for Work {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Work {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// What to expect of a proof. Outlooks are ordered by their work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outlook {
    /// The work of the proof.
    pub work: Work,
    /// The estimated score minus the pivot. The proof is likely to succeed if this is negative.
    pub margin: Score,
}

impl Outlook {
    pub(crate) const WORST: Self = Self { work: Work(i16::MAX as i32), margin: Score::INFINITE };

    /// Truncates each part to 16 bits, as the cache does, so that a cached outlook equals a fresh
    /// one.
    #[inline(always)]
    pub(crate) fn new(work: Work, margin: i32) -> Self {
        Self { work: Work((work.0 as i16).into()), margin: Score((margin as i16).into()) }
    }
}

/// The inputs of the linear forecast.
#[derive(Clone, Copy)]
pub struct LinearTerms(pub [i32; LinearTerms::COUNT]);

impl LinearTerms {
    /// How many there are.
    pub const COUNT: usize = 8;

    /// For a board with these legal `moves`, whose static value is `margin` above the pivot.
    #[inline(always)]
    pub fn new(kernel: impl Kernel, board: Board, moves: Bitboard, margin: Score) -> Self {
        let count = |squares: Bitboard| squares.len() as i32;
        let quarter_discs_ahead = margin.0 / (Score::DISC / 4);
        // A constant, empties, margin, mobility (twice, to bend the line), corner moves, the
        // opponent's mobility, and potential mobility.
        Self([
            1,
            board.empties() as i32 - 14,
            quarter_discs_ahead.clamp(-128, 112),
            count(moves).min(14),
            count(moves).min(4),
            count(moves & Bitboard::CORNERS),
            count(kernel.legal_moves(board.passed())),
            count(board.opponent.neighbors() & board.empty_squares()),
        ])
    }
}

/// The linear forecast.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LinearForecast {
    weights: [i16; LinearTerms::COUNT],
    /// Padding, which the format of the weights file has here.
    unused: [i16; LinearTerms::COUNT],
}

impl LinearForecast {
    /// A weight of this much doubles the work with each step of its term.
    const DOUBLING: i32 = 1024;

    /// From each term's coefficient, in log2 of the work.
    pub fn new(doublings: [f64; LinearTerms::COUNT]) -> Self {
        let weight = |doublings: f64| (doublings * f64::from(Self::DOUBLING)).round() as i16;
        Self { weights: doublings.map(weight), unused: [0; LinearTerms::COUNT] }
    }

    #[inline(always)]
    pub(crate) fn work(&self, terms: LinearTerms) -> Work {
        let mut sum = 0;
        for (&weight, term) in self.weights.iter().zip(terms.0) {
            sum += i32::from(weight) * term;
        }
        Work(sum / (Self::DOUBLING / Work::DOUBLING))
    }
}

impl Default for LinearForecast {
    /// Rules of thumb: empties, moves and a score on the wrong side all make work.
    fn default() -> Self {
        Self::new([12.0, 0.8, 0.03, 0.5, 0.0, 0.0, 0.0, 0.0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_adds_up_like_nodes() {
        for apart in 0..80 {
            let (more, less) = (20.0, 20.0 - apart as f32 / 8.0);
            let sum = Work::doublings((f32::exp2(more) + f32::exp2(less)).log2());
            let error = Work::doublings(less).log_sum(Work::doublings(more)) - sum;
            assert!(error.0.abs() <= Work::doublings(0.125).0, "{apart}: {error:?}");
        }
    }
}
