use super::{FLANKABLE, Kernel, STEPS, rays::RAYS};
use crate::{Bitboard, Square, board::Board};

/// Plain 64-bit arithmetic, for any processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar;

impl Kernel for Scalar {
    fn name(self) -> &'static str {
        "scalar"
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // A function of its own, as for the other kernels: that is where recursion stops inlining.
        #[inline(never)]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        call(work)
    }

    #[inline]
    fn legal_moves(self, board: Board) -> Bitboard {
        let mut moves = 0;
        for (step, flankable) in STEPS.into_iter().zip(FLANKABLE) {
            let (mover, opponent) = (board.mover.bits(), board.opponent.bits() & flankable);
            moves |= beyond_runs(mover, opponent, |bits, steps| bits << (steps * step));
            moves |= beyond_runs(mover, opponent, |bits, steps| bits >> (steps * step));
        }
        Bitboard::from_bits(moves) & board.empty_squares()
    }

    #[inline]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (board.mover.bits(), board.opponent.bits());
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        // On each ray, the first square without an opposing disc must hold one of the mover's.
        for ray in rays.up {
            let stops = ray & !opponent;
            let anchor = stops & stops.wrapping_neg() & mover;
            flips |= anchor.saturating_sub(1) & ray;
        }
        for ray in rays.down {
            let stops = ray & !opponent;
            let anchor = 1 << (stops | 1).ilog2() & ray & mover;
            flips |= anchor.wrapping_neg() << 1 & ray;
        }
        Bitboard::from_bits(flips)
    }
}

/// The squares just past each run of opposing discs that starts next to one of the mover's.
/// A run is at most six long: two single steps and two double steps cover it.
#[inline(always)]
fn beyond_runs(mover: u64, opponent: u64, shift: impl Fn(u64, u64) -> u64) -> u64 {
    let pairs = opponent & shift(opponent, 1);
    let mut runs = opponent & shift(mover, 1);
    runs |= opponent & shift(runs, 1);
    runs |= pairs & shift(runs, 2);
    runs |= pairs & shift(runs, 2);
    shift(runs, 1)
}
