//! The solver's move ordering: a learned model of cost.
//!
//! To prove a bound, any refutation will do, so the move to try first is not the best but the one
//! that is likely to refute with the smallest tree. A move's cost is a sum of table entries that
//! its features select, with a table for each number of empties.

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, Square};

use super::{isolated, odd_quadrants};
use crate::Score;

// Where each feature's entries begin.
const REPLIES: usize = 0;
const SQUARE: usize = REPLIES + 65;
const CORNER_REPLIES: usize = SQUARE + 10 * 18;
const ODD_REPLIES: usize = CORNER_REPLIES + 5;
const RESERVES: usize = ODD_REPLIES + 65;
const MARGIN: usize = RESERVES + 65;
/// The margin over the pivot is counted in steps of two discs.
const MARGIN_STEPS: i32 = 32;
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
    /// From this many empties, the features include each move's estimated value.
    pub const VALUED_FROM: u32 = super::tiers::DEEP_FROM;

    #[inline(always)]
    pub(crate) fn stage(&self, empties: u32) -> &Costs {
        &self.0[(empties as usize).min(Self::STAGES - 1)]
    }
}

impl Default for CostModel {
    /// Fastest first: few replies, then corners, odd quadrants and a good evaluation.
    fn default() -> Self {
        let mut costs = Costs::zeroed();
        for count in 0..=64 {
            costs.0[REPLIES + count] = 64 * count as i16;
            costs.0[CORNER_REPLIES + count.min(4)] = 64 * count.min(4) as i16;
        }
        for (entry, cost) in costs.0[SQUARE..CORNER_REPLIES].iter_mut().enumerate() {
            *cost = -32 * (i16::from(entry % 18 >= 9) + i16::from(entry < 18));
        }
        for (entry, cost) in costs.0[MARGIN..][..MARGIN_STEPS as usize].iter_mut().enumerate() {
            *cost = -36 * entry as i16;
        }
        Self(vec![costs; Self::STAGES])
    }
}

/// Selects the entries for the moves of one position.
pub struct Features {
    pub(crate) empty: Bitboard,
    odd: Bitboard,
    pivot: i32,
}

#[derive(Clone, Copy)]
struct SquareFacts {
    neighbors: Bitboard,
    /// Where the entries for its kind begin. There are ten kinds of square, the corners first.
    kind: u8,
}

static SQUARES: [SquareFacts; 64] = {
    let mut facts = [SquareFacts { neighbors: Bitboard::EMPTY, kind: 0 }; 64];
    let mut square = 0;
    while square < 64 {
        let inwards = [0, 1, 2, 3, 3, 2, 1, 0];
        let (a, b) = (inwards[square % 8], inwards[square / 8]);
        facts[square] = SquareFacts {
            neighbors: Bitboard::from_bits(1 << square).neighbors(),
            kind: 18 * if a > b { a * (a + 1) / 2 + b } else { b * (b + 1) / 2 + a },
        };
        square += 1;
    }
    facts
};

impl Features {
    /// For a search that asks on which side of `pivot` the score lies.
    #[inline(always)]
    pub fn new(empty: Bitboard, pivot: i32) -> Self {
        Self { empty, odd: odd_quadrants(empty), pivot }
    }

    /// The entries for a move on `square` that allows `replies`.
    #[inline(always)]
    pub fn of_move(&self, square: Square, replies: Bitboard) -> [usize; 3] {
        let facts = &SQUARES[square.index()];
        let region = 9 * usize::from(self.odd.contains(square))
            + (facts.neighbors & self.empty).len() as usize;
        [
            REPLIES + replies.len() as usize,
            CORNER_REPLIES + (replies & Bitboard::CORNERS).len() as usize,
            SQUARE + usize::from(facts.kind) + region,
        ]
    }

    /// The further entries for a move whose `value` is estimated, where there is time for that.
    #[inline(always)]
    pub fn of_value(&self, square: Square, replies: Bitboard, value: Score) -> [usize; 3] {
        let margin = (value.0 >> Score::DISC.ilog2()) - self.pivot;
        [
            MARGIN + ((margin >> 1) + MARGIN_STEPS / 2).clamp(0, MARGIN_STEPS - 1) as usize,
            ODD_REPLIES + (replies & odd_quadrants(self.empty ^ square.bitboard())).len() as usize,
            // A lone empty square that the opponent cannot take is a move in reserve.
            RESERVES + (isolated(self.empty ^ square.bitboard()) & !replies).len() as usize,
        ]
    }
}
