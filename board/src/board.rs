use crate::{Bitboard, Square, Symmetry, outcome::tournament_score};

/// The discs as the player to move sees them. A search needs no colours, and checks no moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// The discs of the player to move.
    pub mover: Bitboard,
    /// The other player's discs.
    pub opponent: Bitboard,
}

impl Board {
    /// The squares without a disc.
    #[inline(always)]
    pub fn empty_squares(self) -> Bitboard {
        !(self.mover | self.opponent)
    }

    /// The number of squares without a disc.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty_squares().len()
    }

    /// The board after the mover plays `square`, which outflanks `flips`.
    #[inline(always)]
    pub fn after(self, square: Square, flips: Bitboard) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.bitboard() }
    }

    /// The same discs with the other player to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The mover's tournament score if the game ends here.
    #[inline(always)]
    pub fn final_score(self) -> i32 {
        tournament_score(self.mover.len(), self.opponent.len())
    }

    /// The board rotated or mirrored.
    #[inline]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self { mover: symmetry.bitboard(self.mover), opponent: symmetry.bitboard(self.opponent) }
    }
}
