//! Move ordering where there is no time to evaluate: a learned model of cost.
//!
//! To prove a bound, any refutation will do, so the move to try first is not the best but the one
//! that is likely to refute with the smallest tree. A move's cost is a sum of table entries that
//! its features select, with a table for each number of empties.

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, Square};

// Where each feature's entries begin.
pub(crate) const REPLIES: usize = 0;
// Ten kinds of square, with 18 entries each: see `ODD_QUADRANT`.
pub(crate) const SQUARE: usize = REPLIES + 65;
pub(crate) const CORNER_REPLIES: usize = SQUARE + 10 * 18;
/// Each kind of square has an entry for each number of empty neighbours, and from this offset
/// again for a square in a quadrant with an odd number of empties.
pub(crate) const ODD_QUADRANT: usize = 9;
/// Entries in the table for one number of empties.
pub const COST_ENTRIES: usize = 256;

/// The move-ordering table for one number of empties.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Costs(pub [i16; COST_ENTRIES]);

impl Costs {
    #[inline(always)]
    pub(crate) fn sum(&self, features: [usize; 3]) -> i16 {
        let mut sum = 0i16;
        for feature in features {
            sum = sum.wrapping_add(self.0[feature % COST_ENTRIES]);
        }
        sum
    }
}

/// The costs by number of empties.
#[derive(Clone)]
pub struct CostModel(pub Vec<Costs>);

impl CostModel {
    /// Positions with more empties use the last table of their parity.
    pub const STAGES: usize = 12;

    #[inline(always)]
    pub(crate) fn stage(&self, empties: u32) -> &Costs {
        let empties = empties as usize;
        &self.0[empties.min(Self::STAGES - 2 + empties % 2)]
    }
}

impl Default for CostModel {
    /// The hand-set "fastest first" ordering: few replies, then corners and odd quadrants.
    fn default() -> Self {
        let mut costs = Costs::zeroed();
        for count in 0..=64 {
            costs.0[REPLIES + count] = 64 * count as i16;
            costs.0[CORNER_REPLIES + count.min(4)] = 64 * count.min(4) as i16;
        }
        for (entry, cost) in costs.0[SQUARE..CORNER_REPLIES].iter_mut().enumerate() {
            *cost = -32 * (i16::from(entry % 18 >= 9) + i16::from(entry < 18));
        }
        Self(vec![costs; Self::STAGES])
    }
}

/// The quadrants with an odd number of empties, where the mover can hope to play last.
#[inline(always)]
fn odd_quadrants(empty: Bitboard) -> Bitboard {
    // Fold each quadrant's parity into its lowest square, and then spread that bit over the
    // quadrant.
    let mut parity = empty.bits();
    for distance in [1, 2, 8, 16] {
        parity ^= parity >> distance;
    }
    Bitboard::from_bits((parity & 0x11_0000_0011) * 0x0f0f_0f0f)
}

/// What the moves of one position share. It selects each move's entries in [`Costs`].
pub struct CostFeatures {
    pub(crate) empty: Bitboard,
    pub(crate) odd: Bitboard,
}

/// For each square, where the entries for its kind begin. Up to symmetry there are ten kinds of
/// square, and the corner is the first.
pub(crate) const SQUARE_KINDS: [u8; 64] = {
    let (mut kinds, mut square) = ([0; 64], 0);
    while square < 64 {
        let inwards = [0, 1, 2, 3, 3, 2, 1, 0];
        let (a, b) = (inwards[square % 8], inwards[square / 8]);
        kinds[square] = 18 * if a > b { a * (a + 1) / 2 + b } else { b * (b + 1) / 2 + a };
        square += 1;
    }
    kinds
};

static NEIGHBORS: [Bitboard; 64] = {
    let (mut neighbors, mut square) = ([Bitboard::EMPTY; 64], 0);
    while square < 64 {
        neighbors[square] = Bitboard::from_bits(1 << square).neighbors();
        square += 1;
    }
    neighbors
};

impl CostFeatures {
    /// For a position with these `empty` squares.
    #[inline(always)]
    pub fn new(empty: Bitboard) -> Self {
        Self { empty, odd: odd_quadrants(empty) }
    }

    /// The entries for a move on `square` that allows `replies`.
    #[inline(always)]
    pub fn of_move(&self, square: Square, replies: Bitboard) -> [usize; 3] {
        let region = ODD_QUADRANT * usize::from(self.odd.contains(square))
            + (NEIGHBORS[square.index()] & self.empty).len() as usize;
        [
            REPLIES + replies.len() as usize,
            CORNER_REPLIES + (replies & Bitboard::CORNERS).len() as usize,
            SQUARE + usize::from(SQUARE_KINDS[square.index()]) + region,
        ]
    }
}
