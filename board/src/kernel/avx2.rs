//! Four 64-bit lanes: one for each axis of a move, or one for each of four sibling moves.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{FLANKABLE, Kernel, STEPS, Siblings, rays::RAYS};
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
    pub(super) fn bitboards(self, lanes: __m256i) -> [Bitboard; 4] {
        // SAFETY: both types are 32 bytes in which every bit pattern is valid.
        unsafe { transmute::<__m256i, [u64; 4]>(lanes) }.map(Bitboard::from_bits)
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
        self.union(self.flips_by_axis(board, square))
    }

    #[inline(always)]
    fn siblings(self, board: Board, squares: [Square; 4], _: usize) -> Siblings {
        let [a, b, c, d] = squares;
        let flips = self.unions([
            self.flips_by_axis(board, a),
            self.flips_by_axis(board, b),
            self.flips_by_axis(board, c),
            self.flips_by_axis(board, d),
        ]);
        let (mover, opponent) = self.boards_after(board, squares, flips);
        // SAFETY: `self` proves that the processor has AVX2.
        let replies = unsafe {
            let straight = _mm256_or_si256(
                self.beyond_runs::<0, 1, 2>(mover, opponent),
                self.beyond_runs::<1, 8, 16>(mover, opponent),
            );
            let diagonal = _mm256_or_si256(
                self.beyond_runs::<2, 7, 14>(mover, opponent),
                self.beyond_runs::<3, 9, 18>(mover, opponent),
            );
            _mm256_andnot_si256(
                _mm256_or_si256(mover, opponent),
                _mm256_or_si256(straight, diagonal),
            )
        };
        Siblings { flips: self.bitboards(flips), replies: self.bitboards(replies) }
    }
}

impl Avx2 {
    #[inline(always)]
    fn flips_by_axis(self, board: Board, square: Square) -> __m256i {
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
            _mm256_or_si256(up, _mm256_andnot_si256(hidden, anchored))
        }
    }

    /// [`Avx2::union`] of four vectors, a lane for each.
    #[inline(always)]
    pub(super) fn unions(self, [a, b, c, d]: [__m256i; 4]) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let first = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let second = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            _mm256_or_si256(
                _mm256_blend_epi32::<0xf0>(first, second),
                _mm256_permute2x128_si256::<0x21>(first, second),
            )
        }
    }

    /// The next mover's and next opponent's discs, a lane for each move.
    #[inline(always)]
    pub(super) fn boards_after(
        self,
        board: Board,
        squares: [Square; 4],
        flips: __m256i,
    ) -> (__m256i, __m256i) {
        let placed = self.lanes(squares.map(|square| square.bitboard().bits()));
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let opponent = _mm256_or_si256(_mm256_or_si256(self.splat(board.mover), placed), flips);
            (_mm256_xor_si256(self.splat(board.opponent), flips), opponent)
        }
    }

    /// The scalar kernel's fill along one axis, a lane for each board.
    #[inline(always)]
    fn beyond_runs<const AXIS: usize, const ONE: i32, const TWO: i32>(
        self,
        mover: __m256i,
        opponent: __m256i,
    ) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let opponent = _mm256_and_si256(opponent, self.lanes([FLANKABLE[AXIS]; 4]));
            let pairs_up = _mm256_and_si256(opponent, _mm256_slli_epi64::<ONE>(opponent));
            let pairs_down = _mm256_srli_epi64::<ONE>(pairs_up);
            let mut up = _mm256_and_si256(opponent, _mm256_slli_epi64::<ONE>(mover));
            let mut down = _mm256_and_si256(opponent, _mm256_srli_epi64::<ONE>(mover));
            up = _mm256_or_si256(up, _mm256_and_si256(opponent, _mm256_slli_epi64::<ONE>(up)));
            down =
                _mm256_or_si256(down, _mm256_and_si256(opponent, _mm256_srli_epi64::<ONE>(down)));
            for _ in 0..2 {
                up = _mm256_or_si256(up, _mm256_and_si256(pairs_up, _mm256_slli_epi64::<TWO>(up)));
                down = _mm256_or_si256(
                    down,
                    _mm256_and_si256(pairs_down, _mm256_srli_epi64::<TWO>(down)),
                );
            }
            _mm256_or_si256(_mm256_slli_epi64::<ONE>(up), _mm256_srli_epi64::<ONE>(down))
        }
    }
}
