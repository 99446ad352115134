//! WebAssembly's two 64-bit lanes: one for each of two sibling moves.

use std::arch::wasm32::*;

use super::{FLANKABLE, Kernel, STEPS, Scalar, Siblings};
use crate::{Bitboard, Square, board::Board};

/// WebAssembly's vector instructions. A module that has them does not load where they are missing,
/// so they are chosen when it is built, with `-C target-feature=+simd128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd128;

impl Kernel for Simd128 {
    fn name(self) -> &'static str {
        "simd128"
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        Scalar.run(work)
    }

    /// All lanes shift by the same amount, so they cannot serve different axes of one board.
    #[inline(always)]
    fn legal_moves(self, board: Board) -> Bitboard {
        Scalar.legal_moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        Scalar.flips(board, square)
    }

    #[inline(always)]
    fn siblings(self, board: Board, squares: [Square; 4], count: usize) -> Siblings {
        let mut made = Siblings::default();
        for first in [0, 2].into_iter().filter(|&first| first < count) {
            let [a, b] = [first, first + 1].map(|lane| {
                made.flips[lane] = self.flips(board, squares[lane]);
                board.after(squares[lane], made.flips[lane])
            });
            let mover = u64x2(a.mover.bits(), b.mover.bits());
            let replies = legal_moves_in_lanes(mover, u64x2(a.opponent.bits(), b.opponent.bits()));
            made.replies[first] = Bitboard::from_bits(u64x2_extract_lane::<0>(replies));
            made.replies[first + 1] = Bitboard::from_bits(u64x2_extract_lane::<1>(replies));
        }
        made
    }
}

/// The scalar kernel's fill, a lane for each board.
#[inline(always)]
fn legal_moves_in_lanes(mover: v128, opponent: v128) -> v128 {
    let mut beyond = u64x2_splat(0);
    for (step, flankable) in STEPS.into_iter().zip(FLANKABLE) {
        let (step, opponent) = (step as u32, v128_and(opponent, u64x2_splat(flankable)));
        let up = beyond_runs(mover, opponent, |bits, steps| u64x2_shl(bits, steps * step));
        let down = beyond_runs(mover, opponent, |bits, steps| u64x2_shr(bits, steps * step));
        beyond = v128_or(beyond, v128_or(up, down));
    }
    v128_andnot(beyond, v128_or(mover, opponent))
}

#[inline(always)]
fn beyond_runs(mover: v128, opponent: v128, shift: impl Fn(v128, u32) -> v128) -> v128 {
    let pairs = v128_and(opponent, shift(opponent, 1));
    let mut runs = v128_and(opponent, shift(mover, 1));
    runs = v128_or(runs, v128_and(opponent, shift(runs, 1)));
    runs = v128_or(runs, v128_and(pairs, shift(runs, 2)));
    runs = v128_or(runs, v128_and(pairs, shift(runs, 2)));
    shift(runs, 1)
}
