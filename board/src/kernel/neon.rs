//! Two 64-bit lanes: the board, and the board rotated by 180 degrees, in which the downward rays
//! run upwards, where a subtraction finds their end. For a move list, a lane for each of two siblings.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{FLANKABLE, Kernel, STEPS, Scalar, Siblings, rays::RAYS};
use crate::{Bitboard, Square, board::Board};

/// Proof that the processor has NEON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub(crate) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    #[inline(always)]
    fn lanes(self, first: u64, second: u64) -> uint64x2_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { vcombine_u64(vcreate_u64(first), vcreate_u64(second)) }
    }

    #[inline(always)]
    fn both_ways(self, squares: Bitboard) -> uint64x2_t {
        self.lanes(squares.bits(), squares.bits().reverse_bits())
    }

    /// Rotates the second lane back and joins it to the first.
    #[inline(always)]
    fn union(self, lanes: uint64x2_t) -> Bitboard {
        // SAFETY: `self` proves that the processor has NEON.
        let (plain, rotated) = unsafe { (vgetq_lane_u64::<0>(lanes), vgetq_lane_u64::<1>(lanes)) };
        Bitboard::from_bits(plain | rotated.reverse_bits())
    }

    /// The squares just past each run of opposing discs that starts next to one of the mover's, in
    /// the direction of a left shift by `step`. A negative step shifts to the right.
    #[inline(always)]
    fn beyond_runs(self, mover: uint64x2_t, opponent: uint64x2_t, step: i64) -> uint64x2_t {
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            let (one, two) = (vdupq_n_s64(step), vdupq_n_s64(2 * step));
            let first = vandq_u64(opponent, vshlq_u64(mover, one));
            if step == 1 {
                // Along a row, the carry of an addition runs through the opposing discs.
                return vaddq_u64(opponent, first);
            }
            let pairs = vandq_u64(opponent, vshlq_u64(opponent, one));
            let mut runs = vorrq_u64(first, vandq_u64(opponent, vshlq_u64(first, one)));
            runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_u64(runs, two)));
            runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_u64(runs, two)));
            vshlq_u64(runs, one)
        }
    }

    /// The legal moves of two boards.
    #[inline(always)]
    fn legal_moves_of_two(self, [a, b]: [Board; 2]) -> [Bitboard; 2] {
        let mover = self.lanes(a.mover.bits(), b.mover.bits());
        let opponent = self.lanes(a.opponent.bits(), b.opponent.bits());
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            let mut beyond = vdupq_n_u64(0);
            for (step, flankable) in STEPS.into_iter().zip(FLANKABLE) {
                let opponent = vandq_u64(opponent, vdupq_n_u64(flankable));
                beyond = vorrq_u64(beyond, self.beyond_runs(mover, opponent, step as i64));
                beyond = vorrq_u64(beyond, self.beyond_runs(mover, opponent, -(step as i64)));
            }
            let moves = vbicq_u64(beyond, vorrq_u64(mover, opponent));
            [vgetq_lane_u64::<0>(moves), vgetq_lane_u64::<1>(moves)].map(Bitboard::from_bits)
        }
    }
}

impl Kernel for Neon {
    fn name(self) -> &'static str {
        "neon"
    }

    /// Every AArch64 target compiles for NEON already.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        Scalar.run(work)
    }

    #[inline(always)]
    fn legal_moves(self, board: Board) -> Bitboard {
        let (mover, opponent) = (self.both_ways(board.mover), self.both_ways(board.opponent));
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            let mut beyond = vdupq_n_u64(0);
            for (step, flankable) in STEPS.into_iter().zip(FLANKABLE) {
                let opponent = vandq_u64(opponent, vdupq_n_u64(flankable));
                beyond = vorrq_u64(beyond, self.beyond_runs(mover, opponent, step as i64));
            }
            self.union(beyond) & board.empty_squares()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (self.both_ways(board.mover), self.both_ways(board.opponent));
        let (rays, rotated_rays) = (&RAYS[square.index()], &RAYS[63 - square.index()]);
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            let mut flips = vdupq_n_u64(0);
            for axis in 0..4 {
                let ray = self.lanes(rays.up[axis], rotated_rays.up[axis]);
                let before_stop = vsubq_u64(vbicq_u64(ray, opponent), vdupq_n_u64(1));
                let anchor = vbicq_u64(vandq_u64(mover, ray), before_stop);
                flips = vorrq_u64(flips, vandq_u64(vqsubq_u64(anchor, vdupq_n_u64(1)), ray));
            }
            self.union(flips)
        }
    }

    #[inline(always)]
    fn siblings(self, board: Board, squares: [Square; 4], count: usize) -> Siblings {
        let mut made = Siblings::default();
        for first in [0, 2] {
            if first < count {
                let [a, b] = [squares[first], squares[first + 1]];
                let flips = [self.flips(board, a), self.flips(board, b)];
                let replies =
                    self.legal_moves_of_two([board.after(a, flips[0]), board.after(b, flips[1])]);
                made.flips[first..][..2].copy_from_slice(&flips);
                made.replies[first..][..2].copy_from_slice(&replies);
            }
        }
        made
    }
}
