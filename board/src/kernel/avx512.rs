//! AVX2's lanes with a vector count of leading zeros, three-input logic and twice the width.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Avx2, Kernel, rays::RAYS};
use crate::{Bitboard, Square, board::Board};

/// Proof that the processor has the parts of AVX-512 that every server chip since 2017 has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Kernel for Avx512 {
    fn name(self) -> &'static str {
        "avx512"
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only if `detect` found all of these features.
        unsafe { call(work) }
    }

    /// The compiler fuses AVX2's and-or pairs into three-input logic.
    #[inline(always)]
    fn legal_moves(self, board: Board) -> Bitboard {
        self.0.legal_moves(board)
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (rays, avx2) = (&RAYS[square.index()], self.0);
        // SAFETY: `self` proves that the processor has AVX-512 F, CD and VL.
        unsafe {
            let (mover, opponent) = (avx2.splat(board.mover), avx2.splat(board.opponent));

            // Upwards, the lowest square without an opposing disc must be the mover's.
            let ray = avx2.lanes(rays.up);
            let stops = _mm256_andnot_si256(opponent, ray);
            let before_stop = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
            let anchor = _mm256_andnot_si256(before_stop, _mm256_and_si256(mover, ray));
            let run = _mm256_and_si256(before_stop, _mm256_and_si256(opponent, ray));
            let up = _mm256_maskz_mov_epi64(_mm256_test_epi64_mask(anchor, anchor), run);

            // Downwards, the highest one must. Negating it sets every bit from there up.
            let ray = avx2.lanes(rays.down);
            let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray));
            let stop = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), distance);
            let above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_and_si256(stop, mover));
            let down = _mm256_and_si256(above, _mm256_and_si256(opponent, ray));
            avx2.union(_mm256_or_si256(up, down))
        }
    }
}
