//! AVX2's lanes with a vector count of leading zeros, three-input logic and twice the width.
#![allow(unsafe_code)]

mod last_two;

use std::arch::x86_64::*;

use super::{Avx2, FLANKABLE, Kernel, Playout, STEPS, rays::RAYS};
use crate::{Bitboard, Square, board::Board};

/// Proof that the processor has the parts of AVX-512 that came with Ice Lake and Zen 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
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
        #[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vnni,avx512vpopcntdq")]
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

    #[inline(always)]
    fn last_two(self, board: Board, squares: [Square; 2]) -> Playout {
        self.play_out_two(board, squares)
    }
}

/// Each axis's upward ray from a1, as if it could wrap around the side. Shifted to another square,
/// a ray is stopped before it wraps, because no disc on the side can be outflanked along it.
const RAY_PATTERNS: [u64; 4] =
    [0xfe, 0x0101_0101_0101_0100, 0x0002_0408_1020_4080, 0x8040_2010_0804_0200];

impl Avx512 {
    /// The flips of eight moves, given the index of a square in each lane. The method is that of
    /// [`Avx512::flips_by_axis`].
    #[inline(always)]
    pub fn flips_in_lanes(self, board: Board, squares: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and CD.
        unsafe {
            let mover = self.splat(board.mover.bits());
            // The mask spares the shifts a check of their range.
            let squares = _mm512_and_si512(squares, self.splat(63));
            let from_h8 = _mm512_xor_si512(squares, self.splat(63));
            let (zero, mut flips) = (self.splat(0), self.splat(0));
            for (axis, pattern) in RAY_PATTERNS.into_iter().enumerate() {
                let opponent = self.splat(board.opponent.bits() & without_sides(axis));
                let ray = _mm512_sllv_epi64(self.splat(pattern), squares);
                let stops = _mm512_andnot_si512(opponent, ray);
                let anchor = _mm512_ternarylogic_epi64::<ALL_THREE>(
                    stops,
                    _mm512_sub_epi64(zero, stops),
                    mover,
                );
                let below = _mm512_max_epi64(_mm512_sub_epi64(anchor, self.splat(1)), zero);
                let up = _mm512_and_si512(below, ray);

                let ray = _mm512_srlv_epi64(self.splat(pattern.reverse_bits()), from_h8);
                let stops = _mm512_andnot_si512(opponent, ray);
                let stop = _mm512_rorv_epi64(self.splat(1 << 63), _mm512_lzcnt_epi64(stops));
                let above = _mm512_sub_epi64(zero, _mm512_and_si512(stop, mover));
                flips = _mm512_or_si512(flips, _mm512_or_si512(up, _mm512_and_si512(above, ray)));
            }
            _mm512_and_si512(flips, self.splat(board.opponent.bits()))
        }
    }

    /// The legal moves of eight boards, by the scalar kernel's fill.
    #[inline(always)]
    pub fn legal_moves_in_lanes(self, mover: __m512i, opponent: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F.
        unsafe {
            let (or, and) = (_mm512_or_si512, _mm512_and_si512);
            let mut beyond = self.splat(0);
            for (axis, step) in STEPS.into_iter().enumerate() {
                let (one, two) = (self.splat(step), self.splat(2 * step));
                let opponent = and(opponent, self.splat(without_sides(axis)));
                let pairs_up = and(opponent, _mm512_sllv_epi64(opponent, one));
                let pairs_down = _mm512_srlv_epi64(pairs_up, one);
                let mut up = and(opponent, _mm512_sllv_epi64(mover, one));
                let mut down = and(opponent, _mm512_srlv_epi64(mover, one));
                down = or(down, and(opponent, _mm512_srlv_epi64(down, one)));
                down = or(down, and(pairs_down, _mm512_srlv_epi64(down, two)));
                down = or(down, and(pairs_down, _mm512_srlv_epi64(down, two)));
                if axis == 0 {
                    // Along a row, the carry of an addition runs through the opposing discs.
                    up = _mm512_add_epi64(up, opponent);
                } else {
                    up = or(up, and(opponent, _mm512_sllv_epi64(up, one)));
                    up = or(up, and(pairs_up, _mm512_sllv_epi64(up, two)));
                    up = or(up, and(pairs_up, _mm512_sllv_epi64(up, two)));
                    up = _mm512_sllv_epi64(up, one);
                }
                beyond = or(beyond, or(up, _mm512_srlv_epi64(down, one)));
            }
            _mm512_andnot_si512(or(mover, opponent), beyond)
        }
    }

    /// The same bits in all eight lanes.
    #[inline(always)]
    pub fn splat(self, bits: u64) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F.
        unsafe { _mm512_set1_epi64(bits as i64) }
    }

    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
        let (rays, avx2) = (&RAYS[square.index()], self.0);
        // SAFETY: `self` proves that the processor has AVX-512 F, CD and VL.
        unsafe {
            let (mover, opponent) = (avx2.splat(board.mover), avx2.splat(board.opponent));

            // Upwards, the lowest square without an opposing disc must be the mover's.
            let ray = avx2.lanes(rays.up);
            let (stops, zero) = (_mm256_andnot_si256(opponent, ray), _mm256_setzero_si256());
            let anchor =
                _mm256_ternarylogic_epi64::<ALL_THREE>(stops, _mm256_sub_epi64(zero, stops), mover);
            let below = _mm256_max_epi64(_mm256_sub_epi64(anchor, _mm256_set1_epi64x(1)), zero);
            let up = _mm256_and_si256(below, ray);

            // Downwards, the highest one must. Negating it sets every bit from there up. If there
            // is none, the rotation leaves h8, which is on no downward ray.
            let ray = avx2.lanes(rays.down);
            let distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray));
            let stop = _mm256_rorv_epi64(_mm256_set1_epi64x(i64::MIN), distance);
            let above = _mm256_sub_epi64(zero, _mm256_and_si256(stop, mover));
            _mm256_or_si256(up, _mm256_ternarylogic_epi64::<ALL_THREE>(above, opponent, ray))
        }
    }
}

/// The mask that keeps a run along an axis from wrapping around the side. A column needs none.
#[inline(always)]
fn without_sides(axis: usize) -> u64 {
    if axis == 1 { !0 } else { FLANKABLE[0] }
}

/// The truth table of `a & b & c`.
const ALL_THREE: i32 = 0x80;
