//! One 64-bit lane for each of the four axes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{FLANKABLE, Kernel, STEPS, rays::RAYS};
use crate::{Bitboard, Square, board::Board};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn lanes(self, values: [u64; 4]) -> __m256i {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        unsafe { transmute(values) }
    }

    #[inline(always)]
    pub(super) fn splat(self, squares: Bitboard) -> __m256i {
        self.lanes([squares.bits(); 4])
    }

    /// The union of the four lanes.
    #[inline(always)]
    pub(super) fn union(self, lanes: __m256i) -> Bitboard {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let two =
                _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
            let one = _mm_or_si128(two, _mm_unpackhi_epi64(two, two));
            Bitboard::from_bits(_mm_cvtsi128_si64(one) as u64)
        }
    }
}

impl Kernel for Avx2 {
    fn name(self) -> &'static str {
        "avx2"
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` exists only if `detect` found all of these features.
        unsafe { call(work) }
    }

    /// The scalar kernel's fill, on all axes at once.
    #[inline(always)]
    fn legal_moves(self, board: Board) -> Bitboard {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let (one, two) = (self.lanes(STEPS), _mm256_slli_epi64::<1>(self.lanes(STEPS)));
            let mover = self.splat(board.mover);
            let opponent = _mm256_and_si256(self.splat(board.opponent), self.lanes(FLANKABLE));
            let pairs_up = _mm256_and_si256(opponent, _mm256_sllv_epi64(opponent, one));
            let pairs_down = _mm256_srlv_epi64(pairs_up, one);
            let mut up = _mm256_and_si256(opponent, _mm256_sllv_epi64(mover, one));
            let mut down = _mm256_and_si256(opponent, _mm256_srlv_epi64(mover, one));
            up = _mm256_or_si256(up, _mm256_and_si256(opponent, _mm256_sllv_epi64(up, one)));
            down = _mm256_or_si256(down, _mm256_and_si256(opponent, _mm256_srlv_epi64(down, one)));
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_sllv_epi64(up, two)));
                down = _mm256_or_si256(
                    down,
                    _mm256_and_si256(pairs_down, _mm256_srlv_epi64(down, two)),
                );
            }
            let beyond = _mm256_or_si256(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one));
            self.union(beyond) & board.empty_squares()
        }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let rays = &RAYS[square.index()];
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let (mover, opponent) = (self.splat(board.mover), self.splat(board.opponent));

            // Upwards, the lowest square without an opposing disc must be the mover's.
            let ray = self.lanes(rays.up);
            let stops = _mm256_andnot_si256(opponent, ray);
            let before_stop = _mm256_add_epi64(stops, _mm256_set1_epi64x(-1));
            let anchor = _mm256_andnot_si256(before_stop, _mm256_and_si256(mover, ray));
            let unanchored = _mm256_cmpeq_epi64(anchor, _mm256_setzero_si256());
            let run = _mm256_and_si256(before_stop, _mm256_and_si256(opponent, ray));
            let up = _mm256_andnot_si256(unanchored, run);

            // Downwards, the mover's nearest disc hides all behind it, and must be nearer than any
            // empty square. Nearer means higher, and these rays never hold the sign bit.
            let ray = self.lanes(rays.down);
            let own = _mm256_and_si256(mover, ray);
            let empty = _mm256_xor_si256(_mm256_andnot_si256(opponent, ray), own);
            let (mut hidden, mut step) = (own, self.lanes(STEPS));
            for _ in 0..3 {
                hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, step));
                step = _mm256_add_epi64(step, step);
            }
            let anchored = _mm256_and_si256(ray, _mm256_cmpgt_epi64(own, empty));
            self.union(_mm256_or_si256(up, _mm256_andnot_si256(hidden, anchored)))
        }
    }
}
