//! AVX2's lanes with a vector count of leading zeros, three-input logic and twice the width.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Avx2, FLANKABLE, Kernel, STEPS, Siblings, rays::RAYS};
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
        self.0.union(self.flips_by_axis(board, square))
    }

    /// The low lanes fill upwards and the high lanes downwards, since a rotation can do either.
    #[inline(always)]
    fn siblings(self, board: Board, squares: [Square; 4], _: usize) -> Siblings {
        let [a, b, c, d] = squares;
        let flips = self.0.unions([
            self.flips_by_axis(board, a),
            self.flips_by_axis(board, b),
            self.flips_by_axis(board, c),
            self.flips_by_axis(board, d),
        ]);
        let (mover, opponent) = self.0.boards_after(board, squares, flips);
        // SAFETY: `self` proves that the processor has AVX-512 F.
        let replies = unsafe {
            let occupied = _mm256_or_si256(mover, opponent);
            let (mover, opponent) = (self.join(mover, mover), self.join(opponent, opponent));
            let mut beyond = _mm512_setzero_si512();
            for axis in 0..4 {
                let one =
                    self.join(self.0.lanes([STEPS[axis]; 4]), self.0.lanes([64 - STEPS[axis]; 4]));
                let two = _mm512_add_epi64(one, one);
                let opponent =
                    _mm512_and_si512(opponent, _mm512_set1_epi64(FLANKABLE[axis] as i64));
                let pairs = _mm512_and_si512(opponent, _mm512_rolv_epi64(opponent, one));
                let mut runs = _mm512_and_si512(opponent, _mm512_rolv_epi64(mover, one));
                runs =
                    _mm512_or_si512(runs, _mm512_and_si512(opponent, _mm512_rolv_epi64(runs, one)));
                runs = _mm512_or_si512(runs, _mm512_and_si512(pairs, _mm512_rolv_epi64(runs, two)));
                runs = _mm512_or_si512(runs, _mm512_and_si512(pairs, _mm512_rolv_epi64(runs, two)));
                beyond = _mm512_or_si512(beyond, _mm512_rolv_epi64(runs, one));
            }
            let downwards = _mm512_extracti64x4_epi64::<1>(beyond);
            _mm256_andnot_si256(
                occupied,
                _mm256_or_si256(_mm512_castsi512_si256(beyond), downwards),
            )
        };
        Siblings { flips: self.0.bitboards(flips), replies: self.0.bitboards(replies) }
    }
}

impl Avx512 {
    #[inline(always)]
    fn join(self, low: __m256i, high: __m256i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F.
        unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
    }

    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
        let (rays, avx2) = (&RAYS[square.index()], self.0);
        // SAFETY: `self` proves that the processor has AVX-512 F, CD and VL.
        unsafe {
            let (mover, opponent) = (avx2.splat(board.mover), avx2.splat(board.opponent));

            // Upwards, the lowest square without an opposing disc must be the mover's.
            let ray = avx2.lanes(rays.up);
            let before_stop =
                _mm256_add_epi64(_mm256_andnot_si256(opponent, ray), _mm256_set1_epi64x(-1));
            let is_anchored = _mm256_test_epi64_mask(_mm256_andnot_si256(before_stop, ray), mover);
            let up = _mm256_maskz_ternarylogic_epi64::<ALL_THREE>(
                is_anchored,
                before_stop,
                opponent,
                ray,
            );

            // Downwards, the highest one must. Negating it sets every bit from there up.
            let ray = avx2.lanes(rays.down);
            let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray));
            let stop = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), distance);
            let above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_and_si256(stop, mover));
            _mm256_or_si256(up, _mm256_ternarylogic_epi64::<ALL_THREE>(above, opponent, ray))
        }
    }
}

/// The truth table of `a & b & c`.
const ALL_THREE: i32 = 0x80;
