use crate::{Bitboard, Move, Square};

/// One of the eight ways to rotate or mirror the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

// The steps that make up a symmetry, applied in this order.
const MIRROR_COLUMNS: u8 = 1;
const MIRROR_ROWS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Symmetry {
    /// Leaves the board as it is.
    pub const IDENTITY: Self = Self(0);
    /// All eight, the identity first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The symmetry that undoes this one.
    pub const fn inverse(self) -> Self {
        // Only the two quarter turns are not their own inverses.
        match self.0 {
            5 => Self(6),
            6 => Self(5),
            _ => self,
        }
    }

    /// Where a set of squares goes.
    #[inline]
    pub fn bitboard(self, squares: Bitboard) -> Bitboard {
        let mut bits = squares.bits();
        if self.0 & MIRROR_COLUMNS != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & MIRROR_ROWS != 0 {
            bits = bits.swap_bytes();
        }
        if self.0 & TRANSPOSE != 0 {
            bits = swap_bits(bits, 0x0000_0000_f0f0_f0f0, 28);
            bits = swap_bits(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_bits(bits, 0x00aa_00aa_00aa_00aa, 7);
        }
        Bitboard::from_bits(bits)
    }

    /// Where a square goes.
    pub fn square(self, square: Square) -> Square {
        self.bitboard(square.bitboard()).first().expect("a symmetry loses no square")
    }

    /// Where a move goes.
    pub fn of_move(self, mv: Move) -> Move {
        mv.square().map_or(Move::Pass, |square| Move::Play(self.square(square)))
    }
}

/// Exchanges the bits under `mask` with those `distance` places higher.
#[inline]
fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let different = (bits ^ bits >> distance) & mask;
    bits ^ different ^ different << distance
}
