//! The move list in AVX-512: flips, replies and costs of eight moves at once, with no scalar loop.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use bytemuck::cast;
use outflank_board::internal::Avx512;

use super::*;
use crate::models::cost::{CORNER_REPLIES, ODD_QUADRANT, REPLIES, SQUARE, SQUARE_KINDS};

const LANES: usize = 8;

/// Each byte holds its own index.
const INDICES: [u8; 64] = {
    let (mut indices, mut index) = ([0; 64], 0);
    while index < 64 {
        indices[index] = index as u8;
        index += 1;
    }
    indices
};

impl MoveListKernel for Avx512 {
    #[inline(always)]
    fn list_moves(
        self,
        list: &mut MoveList,
        (board, moves): (Board, Bitboard),
        (costs, features): (&Costs, &CostFeatures),
        cache: Option<&BoundCache<'_>>,
    ) -> MoveKey {
        let (count, mut cheapest) = (moves.len() as usize, MoveKey::NONE);
        // SAFETY: `self` proves that the processor has AVX-512 F, BW, VL and VBMI2. A vector has
        // the size of the array that it becomes, and any bits are valid in both.
        unsafe {
            let mut bytes =
                _mm512_castsi512_si128(_mm512_maskz_compress_epi8(moves.bits(), cast(INDICES)));
            for first in [0, LANES] {
                let squares = _mm512_cvtepu8_epi64(bytes);
                let placed = _mm512_sllv_epi64(self.splat(1), squares);
                let flips = self.flips_in_lanes(board, squares);
                let mover = _mm512_xor_si512(self.splat(board.opponent.bits()), flips);
                let opponent =
                    _mm512_or_si512(_mm512_or_si512(self.splat(board.mover.bits()), placed), flips);
                if let Some(cache) = cache {
                    let [movers, opponents] =
                        transmute::<[__m512i; 2], [[Bitboard; LANES]; 2]>([mover, opponent]);
                    cache.prefetch_each(movers, opponents);
                }
                let replies = self.legal_moves_in_lanes(mover, opponent);
                let [flips, listed] =
                    transmute::<[__m512i; 2], [[Bitboard; LANES]; 2]>([flips, replies]);
                list.flips[first..][..LANES].copy_from_slice(&flips);
                list.replies[first..][..LANES].copy_from_slice(&listed);

                let cost = _mm512_add_epi16(
                    square_costs(self, costs, features, squares, placed),
                    reply_costs(self, costs, replies),
                );
                let places: [u64; LANES] = std::array::from_fn(|lane| ((first + lane) << 6) as u64);
                let keys = _mm512_or_si512(
                    _mm512_slli_epi64::<16>(cost),
                    _mm512_or_si512(squares, cast(places)),
                );
                let used = (((1u32 << count) - 1) >> first) as u8;
                let keys =
                    _mm512_mask_cvtepi64_epi32(_mm256_set1_epi32(MoveKey::NONE.0), used, keys);
                list.keys[first..][..LANES]
                    .copy_from_slice(&transmute::<__m256i, [MoveKey; LANES]>(keys));
                cheapest = cheapest.min(MoveKey(
                    cast::<_, [i32; LANES]>(keys).into_iter().fold(i32::MAX, i32::min),
                ));
                if count <= LANES {
                    break;
                }
                bytes = _mm_unpackhi_epi64(bytes, bytes);
            }
        }
        cheapest
    }
}

/// `N` of the costs' entries from `start` on, at the bottom of a vector.
#[inline(always)]
fn entries<const N: usize>(costs: &Costs, start: usize) -> __m512i {
    let mut entries = [0i16; 32];
    entries[..N].copy_from_slice(&costs.0[start..][..N]);
    cast(entries)
}

/// The part of [`CostFeatures::of_move`] that depends on the square, in each lane's low 16 bits.
#[inline(always)]
fn square_costs(
    kernel: Avx512,
    costs: &Costs,
    features: &CostFeatures,
    squares: __m512i,
    placed: __m512i,
) -> __m512i {
    // SAFETY: `kernel` proves that the processor has AVX-512 F, BW, VBMI and VPOPCNTDQ.
    unsafe {
        let left =
            _mm512_and_si512(_mm512_slli_epi64::<1>(placed), kernel.splat(0xfefe_fefe_fefe_fefe));
        let right =
            _mm512_and_si512(_mm512_srli_epi64::<1>(placed), kernel.splat(0x7f7f_7f7f_7f7f_7f7f));
        let beside = _mm512_or_si512(left, right);
        let row = _mm512_or_si512(beside, placed);
        let rows = _mm512_or_si512(_mm512_slli_epi64::<8>(row), _mm512_srli_epi64::<8>(row));
        let neighbors =
            _mm512_and_si512(_mm512_or_si512(beside, rows), kernel.splat(features.empty.bits()));

        let kind = _mm512_permutexvar_epi8(squares, cast(SQUARE_KINDS));
        let index = _mm512_add_epi64(kind, _mm512_popcnt_epi64(neighbors));
        let is_odd = _mm512_test_epi64_mask(placed, kernel.splat(features.odd.bits()));
        let index = _mm512_mask_add_epi64(index, is_odd, index, kernel.splat(ODD_QUADRANT as u64));

        // One instruction looks among 64 entries, and there are 180.
        let [first, second, third] = [
            _mm512_permutex2var_epi16(
                entries::<32>(costs, SQUARE),
                index,
                entries::<32>(costs, SQUARE + 32),
            ),
            _mm512_permutex2var_epi16(
                entries::<32>(costs, SQUARE + 64),
                index,
                entries::<32>(costs, SQUARE + 96),
            ),
            _mm512_permutex2var_epi16(
                entries::<32>(costs, SQUARE + 128),
                index,
                entries::<24>(costs, SQUARE + 160),
            ),
        ];
        let low =
            _mm512_mask_blend_epi64(_mm512_test_epi64_mask(index, kernel.splat(64)), first, second);
        _mm512_mask_blend_epi64(_mm512_test_epi64_mask(index, kernel.splat(128)), low, third)
    }
}

/// The part of [`CostFeatures::of_move`] that depends on the replies, in each lane's low 16 bits.
#[inline(always)]
fn reply_costs(kernel: Avx512, costs: &Costs, replies: __m512i) -> __m512i {
    // SAFETY: `kernel` proves that the processor has AVX-512 F, BW and VPOPCNTDQ.
    unsafe {
        let corners = _mm512_and_si512(replies, kernel.splat(Bitboard::CORNERS.bits()));
        _mm512_add_epi16(
            _mm512_permutexvar_epi16(_mm512_popcnt_epi64(replies), entries::<32>(costs, REPLIES)),
            _mm512_permutexvar_epi16(
                _mm512_popcnt_epi64(corners),
                entries::<8>(costs, CORNER_REPLIES),
            ),
        )
    }
}
