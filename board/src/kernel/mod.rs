//! Move generation, once for each instruction set.
//!
//! A kernel is a zero-sized token that exists only if the processor has its instructions. Code
//! that is generic over [`Kernel`] and runs inside [`Kernel::run`] is compiled for them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod last_move;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rays;
mod scalar;

pub use last_move::last_flip_counts;
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use scalar::Scalar;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

use crate::{Bitboard, Square, board::Board};

/// The operations that a search spends its time in.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// What `--cpu` calls this kernel.
    fn name(self) -> &'static str;

    /// Calls `work` from a function compiled for this instruction set. Only what is inlined
    /// gains from that, so mark the closure and its hot callees `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The squares on which the mover can play.
    fn legal_moves(self, board: Board) -> Bitboard;

    /// The discs that the mover turns over by playing the empty `square`.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// [`Kernel::flips`] for two squares at once.
    #[inline(always)]
    fn flips_of_two(self, board: Board, squares: [Square; 2]) -> [Bitboard; 2] {
        [self.flips(board, squares[0]), self.flips(board, squares[1])]
    }

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.after(square, self.flips(board, square))
    }
}

/// How far apart neighbours are in a bitboard, along each of the four axes.
const STEPS: [u64; 4] = [1, 8, 7, 9];

/// For each axis, where a disc can be outflanked without the line wrapping around the side.
const FLANKABLE: [u64; 4] = {
    let inner_columns = 0x7e7e_7e7e_7e7e_7e7e;
    [inner_columns, u64::MAX, inner_columns, inner_columns]
};
