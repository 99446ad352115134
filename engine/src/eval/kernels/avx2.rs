//! The network in AVX2. A row is two registers, and so is a group of units.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;
use outflank_board::internal::Avx2;

use super::*;

type Halves = [__m256i; 2];

impl NetworkKernel for Avx2 {
    #[inline(always)]
    fn activations<const SLOTS: usize>(
        self,
        table: &[Row],
        selected: &[u32; SLOTS],
    ) -> [u8; ACTIVATIONS] {
        let selected = clamp_rows(table, selected);
        // Reading the row numbers back from memory is faster than extracting them from vectors.
        let selected = std::hint::black_box(&selected);
        // SAFETY: `self` proves that the processor has AVX2, and `clamp_rows` has put every
        // selected row inside the table.
        unsafe {
            let zero = _mm256_setzero_si256();
            let (mut low, mut high) = (zero, zero);
            for (orientation, shuffle) in SHUFFLES.iter().enumerate() {
                let mut part = [zero; 2];
                for round in 0..SLOTS / 8 {
                    let row: Halves =
                        cast(*table.get_unchecked(selected[8 * round + orientation] as usize));
                    part = [_mm256_adds_epi8(part[0], row[0]), _mm256_adds_epi8(part[1], row[1])];
                }
                let [shuffle, _]: Halves = cast(*shuffle);
                low = _mm256_adds_epi8(low, _mm256_shuffle_epi8(part[0], shuffle));
                high = _mm256_adds_epi8(high, _mm256_shuffle_epi8(part[1], shuffle));
            }
            let (one, minus_one) = (_mm256_set1_epi8(ONE as i8), _mm256_set1_epi8(-ONE as i8));
            let low = _mm256_max_epi8(_mm256_min_epi8(low, one), minus_one);
            let high = _mm256_max_epi8(_mm256_min_epi8(high, one), minus_one);
            // Unpacking multiplies by 2^8, and the rounded product is divided by 2^15. With the
            // shift, that leaves a division by ONE.
            let first = _mm256_srai_epi16::<7>(_mm256_unpacklo_epi8(zero, low));
            let first = _mm256_mulhrs_epi16(first, _mm256_unpacklo_epi8(zero, high));
            let second = _mm256_srai_epi16::<7>(_mm256_unpackhi_epi8(zero, low));
            let second = _mm256_mulhrs_epi16(second, _mm256_unpackhi_epi8(zero, high));
            let products = _mm256_packs_epi16(first, second);
            cast([
                _mm256_add_epi8(low, one),
                _mm256_add_epi8(high, one),
                _mm256_add_epi8(products, one),
            ])
        }
    }

    #[inline(always)]
    fn weigh(
        self,
        sums: [i32; UNITS],
        dense: &Dense,
        activations: &[u8; ACTIVATIONS],
    ) -> [i32; UNITS] {
        let mut sums: Halves = cast(sums);
        for (weights, four) in dense.0.iter().zip(activations.as_chunks::<4>().0) {
            for (sums, weights) in sums.iter_mut().zip(cast::<_, Halves>(*weights)) {
                // SAFETY: `self` proves that the processor has AVX2.
                unsafe {
                    // Activations are at most 128, so a pair of products never saturates.
                    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(cast(*four)), weights);
                    *sums = _mm256_add_epi32(*sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
        }
        cast(sums)
    }
}
