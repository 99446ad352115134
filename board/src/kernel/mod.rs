//! Move generation, once for each instruction set.
//!
//! A kernel is a zero-sized token that exists only if the processor has its instructions. Code
//! that is generic over [`Kernel`] and runs inside [`Kernel::run`] is compiled for them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod last_move;
mod last_two;
#[cfg(target_arch = "aarch64")]
mod neon;
mod rays;
mod scalar;
#[cfg(target_feature = "simd128")]
mod simd128;

pub use last_move::last_move_gain;
pub use last_two::{Playout, last_one};
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use scalar::Scalar;
#[cfg(target_feature = "simd128")]
pub use simd128::Simd128;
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

    /// The discs that the mover flips by playing the empty `square`.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// Makes the first `count` of four sibling moves, each in a lane of its own.
    #[inline(always)]
    fn siblings(self, board: Board, squares: [Square; 4], count: usize) -> Siblings {
        let mut made = Siblings::default();
        for (lane, &square) in squares.iter().enumerate().take(count) {
            made.flips[lane] = self.flips(board, square);
            made.replies[lane] = self.legal_moves(board.after(square, made.flips[lane]));
        }
        made
    }

    /// The playout of a board on which only these `squares` are empty.
    #[inline(always)]
    fn last_two(self, board: Board, squares: [Square; 2]) -> Playout {
        last_two::last_two(self, board, squares)
    }

    /// The board after a legal move.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.after(square, self.flips(board, square))
    }
}

/// Up to four moves from one position. What an unused lane holds means nothing.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Siblings {
    /// The discs that each move flips.
    pub flips: [Bitboard; 4],
    /// The opponent's legal moves after each.
    pub replies: [Bitboard; 4],
}

/// How far apart neighbours are in a bitboard, along each of the four axes.
const STEPS: [u64; 4] = [1, 8, 7, 9];

/// For each axis, where a disc can be outflanked. Runs kept within these never wrap around.
const FLANKABLE: [u64; 4] = {
    let (inner_columns, inner_rows) = (0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00);
    [inner_columns, inner_rows, inner_columns & inner_rows, inner_columns & inner_rows]
};
