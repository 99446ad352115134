//! The solver's move ordering: a learned model of cost.
//!
//! To prove a bound, any refutation will do, so the move to try first is not the best but the one
//! that is likely to refute with the smallest tree. A move's cost is a sum of table entries that
//! its features select, with a table for each number of empties.

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, Square, internal::Board};

use crate::Score;

const REPLIES: usize = 0;
const SQUARE: usize = REPLIES + 16 * 5;
const FRONTIER: usize = SQUARE + 64 * 2;
const MARGIN: usize = FRONTIER + 32;
/// Entries in the table for one number of empties.
pub const COST_ENTRIES: usize = 512;

/// The costs for one number of empties.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Costs(pub [i16; COST_ENTRIES]);

impl Costs {
    #[inline(always)]
    pub(crate) fn sum<const N: usize>(&self, features: [usize; N]) -> i32 {
        let mut sum = 0;
        for feature in features {
            sum += i32::from(self.0[feature % COST_ENTRIES]);
        }
        sum
    }
}

/// The costs by number of empties.
#[derive(Clone)]
pub struct CostModel(pub Vec<Costs>);

impl CostModel {
    /// Positions with more empties use the last table.
    pub const STAGES: usize = 24;

    #[inline(always)]
    pub(crate) fn stage(&self, empties: u32) -> &Costs {
        &self.0[(empties as usize).min(Self::STAGES - 1)]
    }
}

impl Default for CostModel {
    /// Fastest first: few replies, then corners, odd quadrants and a good evaluation.
    fn default() -> Self {
        let mut costs = Costs::zeroed();
        for (entry, cost) in costs.0[REPLIES..SQUARE].iter_mut().enumerate() {
            *cost = 64 * (entry / 5 + entry % 5) as i16;
        }
        for (entry, cost) in costs.0[SQUARE..FRONTIER].iter_mut().enumerate() {
            *cost =
                -32 * (entry % 2 + (Bitboard::CORNERS.bits() >> (entry / 2) & 1) as usize) as i16;
        }
        for (entry, cost) in costs.0[MARGIN..][..64].iter_mut().enumerate() {
            *cost = -24 * entry as i16;
        }
        Self(vec![costs; Self::STAGES])
    }
}

/// Selects the entries for the moves of one position.
pub struct Features {
    /// The quadrants with an odd number of empties, where the mover can hope to play last.
    odd: Bitboard,
    pivot: i32,
}

impl Features {
    /// For a search that asks on which side of `pivot` the board's score lies.
    #[inline(always)]
    pub fn new(board: Board, pivot: i32) -> Self {
        let mut parity = board.empty_squares().bits();
        for distance in [1, 2, 8, 16] {
            parity ^= parity >> distance;
        }
        Self { odd: Bitboard::from_bits((parity & 0x11_0000_0011) * 0x0f0f_0f0f), pivot }
    }

    /// The entries for a move on `square`, which leads to `child` and allows `replies`.
    #[inline(always)]
    pub fn of_move(&self, square: Square, child: Board, replies: Bitboard) -> [usize; 3] {
        let corners = (replies & Bitboard::CORNERS).len() as usize;
        let frontier = child.opponent.neighbors() & child.empty_squares();
        [
            REPLIES + 5 * replies.len().min(15) as usize + corners,
            SQUARE + 2 * square.index() + usize::from(self.odd.contains(square)),
            FRONTIER + frontier.len().min(31) as usize,
        ]
    }

    /// The further entries for a move whose `value` is estimated.
    #[inline(always)]
    pub fn of_value(&self, value: Score) -> [usize; 1] {
        let margin = (value.0 >> Score::DISC.ilog2()) - self.pivot;
        [MARGIN + (margin + 24).clamp(0, 63) as usize]
    }
}
