//! The last two moves in one vector: a half for each order of the moves, and in it a lane for each
//! axis. Passes need no branch, because each step finds the flips of both sides at once.

use std::arch::x86_64::*;

use super::Avx512;
use crate::kernel::{Playout, rays::RAYS};
use crate::{Square, board::Board};

/// The bit of a comparison's mask that stands for each half.
const FIRST_LANES: u8 = 0x11;
/// The shuffle that exchanges the first two of four parts with the last two.
const SWAP_HALVES: i32 = 0b0100_1110;

impl Avx512 {
    #[inline(always)]
    pub(super) fn play_out_two(self, board: Board, [first, second]: [Square; 2]) -> Playout {
        // SAFETY: `self` proves that the processor has AVX-512 F, DQ and VPOPCNTDQ.
        unsafe {
            let (or, andnot) = (_mm512_or_si512, _mm512_andnot_si512);
            let (mover, opponent) =
                (self.splat(board.mover.bits()), self.splat(board.opponent.bits()));
            let by_axis = self.runs(self.rays_until_empty(board, [first, second]), mover, opponent);
            if _mm512_test_epi64_mask(by_axis, by_axis) == 0 {
                return Playout { score: board.final_score(), moves: 0 };
            }
            let runs = self.union_of_axes(by_axis);
            let either_square = or(runs, _mm512_shuffle_i64x2::<SWAP_HALVES>(runs, runs));
            let must_pass = _mm512_testn_epi64_mask(either_square, opponent);

            // The replier is the side that does not make the first of the two moves.
            let replier = _mm512_mask_blend_epi64(must_pass, opponent, mover);
            let is_legal = _mm512_test_epi64_mask(runs, replier);
            let replier = andnot(runs, replier);
            let others = andnot(replier, self.splat(!0));
            let runs = self.union_of_axes(self.runs(self.rays([second, first]), replier, others));

            // The last square goes to the replier, or else the other side, or else the winner.
            let can_reply = _mm512_mask_test_epi64_mask(is_legal, runs, others);
            let can_play = _mm512_mask_test_epi64_mask(is_legal, runs, runs);
            let (count, add) = (_mm512_popcnt_epi64, _mm512_add_epi64);
            let unplayed = add(count(replier), _mm512_srli_epi64::<5>(count(replier)));
            let discs = _mm512_mask_blend_epi64(is_legal, self.splat(64), unplayed);
            let discs = _mm512_mask_blend_epi64(can_play, discs, count(andnot(runs, replier)));
            let replied = add(count(or(runs, replier)), self.splat(1));
            let discs = _mm512_mask_blend_epi64(can_reply, discs, replied);

            let halves = (_mm512_castsi512_si128(discs), _mm512_extracti64x2_epi64::<2>(discs));
            let score = 64 - 2 * _mm_cvtsi128_si32(_mm_min_epi32(halves.0, halves.1));
            let made = u32::from(is_legal & FIRST_LANES) << 1 | u32::from(can_play & FIRST_LANES);
            Playout { score: if must_pass == 0 { score } else { -score }, moves: made.count_ones() }
        }
    }

    /// The upward and the downward rays of a square in each half.
    #[inline(always)]
    fn rays(self, squares: [Square; 2]) -> [__m512i; 2] {
        let [low, high] = [&RAYS[squares[0].index()], &RAYS[squares[1].index()]];
        // SAFETY: `self` proves that the processor has AVX-512 F.
        let join = |low, high| unsafe {
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(self.0.lanes(low)), self.0.lanes(high))
        };
        [join(low.up, high.up), join(low.down, high.down)]
    }

    /// As [`Avx512::rays`], but a ray ends before the other empty square.
    #[inline(always)]
    fn rays_until_empty(self, board: Board, squares: [Square; 2]) -> [__m512i; 2] {
        let ([up, down], empty) = (self.rays(squares), self.splat(board.empty_squares().bits()));
        // SAFETY: `self` proves that the processor has AVX-512 F.
        unsafe {
            let below_empty = _mm512_sub_epi64(_mm512_and_si512(up, empty), self.splat(1));
            let behind_empty = self.below(_mm512_and_si512(down, empty));
            [_mm512_and_si512(up, below_empty), _mm512_andnot_si512(behind_empty, down)]
        }
    }

    /// On each ray without a gap, the first run of one colour, if the other colour follows. Those
    /// are the discs that a move of the other colour turns over.
    #[inline(always)]
    fn runs(self, [up, down]: [__m512i; 2], some: __m512i, others: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F and CD.
        unsafe {
            let (and, or, andnot) = (_mm512_and_si512, _mm512_or_si512, _mm512_andnot_si512);
            // A colour that is missing sets every bit here, the sign too.
            let before_first = |discs| andnot(discs, _mm512_sub_epi64(discs, self.splat(1)));
            let before_both = or(before_first(and(up, some)), before_first(and(up, others)));
            let upwards = and(up, _mm512_max_epi64(before_both, self.splat(0)));

            // Downwards, the colour that begins further away is the smaller number.
            let further = _mm512_min_epu64(and(down, some), and(down, others));
            let distance = and(_mm512_lzcnt_epi64(further), self.splat(63));
            or(upwards, andnot(_mm512_srlv_epi64(self.splat(!0), distance), down))
        }
    }

    /// The bits below a lane's only bit, or none if it has none.
    #[inline(always)]
    fn below(self, bit: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F.
        unsafe { _mm512_max_epi64(_mm512_sub_epi64(bit, self.splat(1)), self.splat(0)) }
    }

    /// Gives every lane the union of its half.
    #[inline(always)]
    fn union_of_axes(self, lanes: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512 F.
        unsafe {
            let pairs = _mm512_or_si512(lanes, _mm512_shuffle_epi32::<_MM_PERM_BADC>(lanes));
            _mm512_or_si512(pairs, _mm512_permutex_epi64::<SWAP_HALVES>(pairs))
        }
    }
}
