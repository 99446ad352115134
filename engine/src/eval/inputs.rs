//! The network's input features: 64 slots, each of which selects one row of an embedding table, as
//! in the first layer of an NNUE.
//!
//! Slot `n` looks at the board in orientation `n % 8`, so that slots which see the same shape in
//! different places can share their rows.

use std::hint::black_box;

use bytemuck::{Pod, Zeroable};
use outflank_board::internal::Board;
use outflank_board::{Bitboard, Square, Symmetry};

use super::layers::Row;
use crate::memory::prefetch;

/// The rows that are summed for one position.
pub const SLOTS: usize = 64;
/// The first slots hold patterns of discs.
pub const PATTERN_SLOTS: usize = 46;
/// The first of the pattern slots hold the patterns with the most squares.
pub const LARGE_PATTERN_SLOTS: usize = 32;
/// The slot for both sides' numbers of moves.
pub const MOBILITY_SLOT: usize = 46;
/// Each side's number of moves is capped at one less than this.
pub const MOBILITY_STEPS: u32 = 20;
/// The slot for the number of empty squares.
pub const EMPTIES_SLOT: usize = 47;
/// From here, eight slots for the mover and eight for the opponent hold the legal moves on the
/// edges (even slots) and on the lines next to them (odd slots).
pub const MOVE_SLOTS: usize = 48;

/// Each pattern's discs as a number in base 3 whose digits are +1 for the mover, -1 for the
/// opponent and 0 for an empty square. Changing sides is then just a negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Indices(pub [i16; SLOTS]);

/// Which squares each slot looks at, and where its rows are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Layout {
    /// For each square, its power of 3 in each pattern, or 0 where it is no part of one.
    pub powers: [Indices; 64],
    /// For each slot, the row that an index of 0 selects.
    pub origins: [i32; SLOTS],
}

impl Layout {
    /// The indices of a board, computed from scratch.
    #[inline(always)]
    pub fn indices(&self, board: Board) -> Indices {
        let mut indices = Indices::zeroed();
        self.add(&mut indices, board.mover, 1);
        self.add(&mut indices, board.opponent, -1);
        indices
    }

    /// The incremental update: the indices after a move, as the next player sees them.
    #[inline(always)]
    pub fn after(&self, before: &Indices, square: Square, flips: Bitboard) -> Indices {
        let mut indices = before.passed();
        self.add(&mut indices, square.bitboard(), -1);
        self.add(&mut indices, flips, -2);
        indices
    }

    #[inline(always)]
    fn add(&self, indices: &mut Indices, squares: Bitboard, digit: i16) {
        for square in squares {
            let powers = &self.powers[square.index()].0;
            for (index, power) in indices.0.iter_mut().zip(powers) {
                *index = index.wrapping_add(power.wrapping_mul(digit));
            }
        }
    }

    /// Starts loading the rows of the large patterns, which are the least likely to be cached.
    #[inline(always)]
    pub(crate) fn prefetch(&self, table: &[Row], indices: &Indices) {
        let mut rows = [0; LARGE_PATTERN_SLOTS];
        for (slot, row) in rows.iter_mut().enumerate() {
            *row = self.origins[slot].wrapping_add(indices.0[slot].into()) as u32;
        }
        prefetch_rows(table, &rows);
    }

    /// The row that each slot selects, given the legal moves of the mover and of the opponent.
    #[inline(always)]
    pub fn rows(
        &self,
        board: Board,
        [moves, replies]: [Bitboard; 2],
        indices: &Indices,
    ) -> [u32; SLOTS] {
        let mut values = [0; SLOTS];
        for (value, index) in values.iter_mut().zip(indices.0) {
            *value = i32::from(index);
        }
        let count = |moves: Bitboard| moves.len().min(MOBILITY_STEPS - 1);
        values[MOBILITY_SLOT] = (count(moves) * MOBILITY_STEPS + count(replies)) as i32;
        values[EMPTIES_SLOT] = board.empties() as i32;
        values[MOVE_SLOTS..][..8].copy_from_slice(&outer_lines(moves));
        values[MOVE_SLOTS + 8..].copy_from_slice(&outer_lines(replies));
        let mut rows = [0; SLOTS];
        for slot in 0..SLOTS {
            rows[slot] = values[slot].wrapping_add(self.origins[slot]) as u32;
        }
        rows
    }
}

impl Indices {
    /// The same discs as the other player sees them.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        let mut indices = *self;
        for index in &mut indices.0 {
            *index = index.wrapping_neg();
        }
        indices
    }
}

/// Starts loading some rows of a table. A row outside it is harmless.
#[inline(always)]
pub(crate) fn prefetch_rows(table: &[Row], rows: &[u32]) {
    // Reading the row numbers back from memory is faster than extracting them from vectors.
    for &row in &black_box(rows)[..rows.len()] {
        prefetch(table.as_ptr().wrapping_add(row as usize));
    }
}

/// Rows 1, 2, 8 and 7 and columns a, b, h and g, each as a byte.
#[inline(always)]
fn outer_lines(squares: Bitboard) -> [i32; 8] {
    const TRANSPOSE: Symmetry = Symmetry::ALL[4];
    let outer = |bits: u64| (bits & 0xffff) | (bits.swap_bytes() & 0xffff) << 16;
    let bytes = outer(squares.bits()) | outer(TRANSPOSE.bitboard(squares).bits()) << 32;
    bytes.to_le_bytes().map(i32::from)
}

/// Channels come in groups of eight, one for each orientation. A row that is seen in orientation
/// `o` adds its channel `CHANNEL_PERMUTATIONS[o][c]` to channel `c` of the sum. Slots share their
/// rows, so without this the sum could not tell in which part of the board a pattern lies.
///
/// This is the multiplication table of the symmetries: applying `CHANNEL_PERMUTATIONS[o][c]` and
/// then `o` gives `c`.
pub const CHANNEL_PERMUTATIONS: [[u8; 8]; 8] = {
    let mut table = [[0; 8]; 8];
    let mut pair = 0;
    while pair < 64 {
        let (outer, inner) = (pair / 8, pair % 8);
        // After a transposition, mirroring the rows mirrors what were columns.
        let swapped = (outer & 4) | (outer & 1) << 1 | (outer & 2) >> 1;
        let product = inner ^ if inner & 4 != 0 { swapped } else { outer };
        table[outer][product] = inner as u8;
        pair += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_permutations_are_the_multiplication_table_of_the_symmetries() {
        let square = Square::new(1, 0).unwrap();
        for (outer, row) in Symmetry::ALL.into_iter().zip(CHANNEL_PERMUTATIONS) {
            for (product, inner) in Symmetry::ALL.into_iter().zip(row) {
                let inner = Symmetry::ALL[inner as usize];
                assert_eq!(outer.square(inner.square(square)), product.square(square));
            }
        }
    }
}
