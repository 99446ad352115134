//! Patterns that see legal moves together with discs.
//!
//! Who can play where decides most fights along an edge, and it depends on discs far from that
//! edge. Here a square has six states: either side's disc, or empty and open to neither side, to
//! one or to both. That makes too many patterns to give each a row, but few of them ever occur. So
//! they are hashed into a small table, where rare ones share rows (the "hashing trick").

use bytemuck::{Pod, Zeroable};
use outflank_board::{Bitboard, Symmetry, internal::Board};

/// The rows that hashed patterns add to the sum. Slot `n` has orientation `n % 8`.
pub const HASHED_SLOTS: usize = 32;
/// Odd multipliers with well-mixed bits, one for each plane.
const MULTIPLIERS: [u32; 3] = [0x9e37_79b1, 0x85eb_ca6b, 0xc2b2_ae35];

/// Which squares each hashed slot looks at, and where its rows are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct HashedPatterns {
    /// The pattern's squares in orientation 0, as a bitboard of rows 1 to 4.
    pub masks: [u32; HASHED_SLOTS],
    /// The first of the pattern's rows.
    pub origins: [u32; HASHED_SLOTS],
    /// The number of its rows, which is at most 2^16.
    pub sizes: [u32; HASHED_SLOTS],
}

impl HashedPatterns {
    /// The row that each slot selects, given the legal moves of the mover and of the opponent.
    #[inline(always)]
    pub fn rows(&self, board: Board, [moves, replies]: [Bitboard; 2]) -> [u32; HASHED_SLOTS] {
        // Three bits tell the six states of a square apart.
        let planes = [
            upper_halves(board.mover | moves),
            upper_halves(board.opponent | replies),
            upper_halves(board.mover | board.opponent),
        ];
        // Each step is a loop over all slots, which compilers turn into vector instructions.
        let mut hashes = [0u32; HASHED_SLOTS];
        for (plane, multiplier) in planes.into_iter().zip(MULTIPLIERS) {
            let seen: [u32; HASHED_SLOTS] = bytemuck::cast([plane; HASHED_SLOTS / 8]);
            for ((hash, seen), mask) in hashes.iter_mut().zip(seen).zip(self.masks) {
                *hash = hash.wrapping_add((seen & mask).wrapping_mul(multiplier));
            }
        }
        let mut rows = self.origins;
        for ((row, hash), size) in rows.iter_mut().zip(hashes).zip(self.sizes) {
            *row = row.wrapping_add((hash >> 16).wrapping_mul(size) >> 16);
        }
        rows
    }

    /// The first row of any hashed pattern. The other slots' rows come before it.
    pub fn first_row(&self) -> u32 {
        self.origins.into_iter().fold(u32::MAX, u32::min)
    }
}

/// Rows 1 to 4 of `squares`, as a slot of each orientation sees them.
#[inline(always)]
fn upper_halves(squares: Bitboard) -> [u32; 8] {
    const TRANSPOSE: Symmetry = Symmetry::ALL[4];
    let mut halves = [0; 8];
    let boards = [squares.bits(), TRANSPOSE.bitboard(squares).bits()];
    for (halves, bits) in halves.as_chunks_mut::<4>().0.iter_mut().zip(boards) {
        let turned = bits.reverse_bits();
        *halves = [bits, turned.swap_bytes(), bits.swap_bytes(), turned].map(|bits| bits as u32);
    }
    halves
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_orientation_sees_what_its_symmetry_took_from_the_upper_half() {
        let half = 0x8123_45f6;
        for (orientation, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            let moved = symmetry.bitboard(Bitboard::from_bits(half.into()));
            assert_eq!(upper_halves(moved)[orientation], half, "orientation {orientation}");
        }
    }
}
