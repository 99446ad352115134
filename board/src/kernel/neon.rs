//! Two 64-bit lanes: the board, and the board turned half round. Turning makes the downward rays
//! run upwards, where a subtraction finds their end.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{FLANKABLE, Kernel, STEPS, Scalar, rays::RAYS};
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

    /// Turns the second lane back and joins it to the first.
    #[inline(always)]
    fn union(self, lanes: uint64x2_t) -> Bitboard {
        // SAFETY: `self` proves that the processor has NEON.
        let (plain, turned) = unsafe { (vgetq_lane_u64::<0>(lanes), vgetq_lane_u64::<1>(lanes)) };
        Bitboard::from_bits(plain | turned.reverse_bits())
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
                let (one, two) = (vdupq_n_s64(step as i64), vdupq_n_s64(2 * step as i64));
                let opponent = vandq_u64(opponent, vdupq_n_u64(flankable));
                let pairs = vandq_u64(opponent, vshlq_u64(opponent, one));
                let mut runs = vandq_u64(opponent, vshlq_u64(mover, one));
                runs = vorrq_u64(runs, vandq_u64(opponent, vshlq_u64(runs, one)));
                runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_u64(runs, two)));
                runs = vorrq_u64(runs, vandq_u64(pairs, vshlq_u64(runs, two)));
                beyond = vorrq_u64(beyond, vshlq_u64(runs, one));
            }
            self.union(beyond) & board.empty_squares()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (mover, opponent) = (self.both_ways(board.mover), self.both_ways(board.opponent));
        let (rays, turned_rays) = (&RAYS[square.index()], &RAYS[63 - square.index()]);
        // SAFETY: `self` proves that the processor has NEON.
        unsafe {
            let mut flips = vdupq_n_u64(0);
            for axis in 0..4 {
                let ray = self.lanes(rays.up[axis], turned_rays.up[axis]);
                let before_stop = vsubq_u64(vbicq_u64(ray, opponent), vdupq_n_u64(1));
                let anchor = vbicq_u64(vandq_u64(mover, ray), before_stop);
                flips = vorrq_u64(flips, vandq_u64(vqsubq_u64(anchor, vdupq_n_u64(1)), ray));
            }
            self.union(flips)
        }
    }
}
