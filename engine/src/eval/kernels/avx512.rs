//! The network in AVX-512. A row is one register, and so is a group of units.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;
use outflank_board::internal::Avx512;

use super::*;

impl NetworkKernel for Avx512 {
    #[inline(always)]
    fn activations<const SLOTS: usize>(
        self,
        table: &[Row],
        selected: &[u32; SLOTS],
    ) -> [u8; ACTIVATIONS] {
        let selected = clamp_rows(table, selected);
        // Reading the row numbers back from memory is faster than extracting them from vectors.
        let selected = std::hint::black_box(&selected);
        // SAFETY: `self` proves that the processor has AVX-512 F and BW, and `clamp_rows` has put
        // every selected row inside the table.
        unsafe {
            let mut sum = _mm512_setzero_si512();
            for (orientation, shuffle) in SHUFFLES.iter().enumerate() {
                let mut part = _mm512_setzero_si512();
                for round in 0..SLOTS / 8 {
                    let row = table.get_unchecked(selected[8 * round + orientation] as usize);
                    part = _mm512_adds_epi8(part, cast(*row));
                }
                sum = _mm512_adds_epi8(sum, _mm512_shuffle_epi8(part, cast(*shuffle)));
            }
            let one = _mm512_set1_epi8(ONE as i8);
            let clipped = _mm512_max_epi8(_mm512_min_epi8(sum, one), _mm512_set1_epi8(-ONE as i8));
            let low = _mm512_cvtepi8_epi16(_mm512_castsi512_si256(clipped));
            let high = _mm512_cvtepi8_epi16(_mm512_extracti64x4_epi64::<1>(clipped));
            // `mulhrs` divides the rounded product by 2^15. With the shifts, that leaves a division
            // by ONE.
            let products =
                _mm512_mulhrs_epi16(_mm512_slli_epi16::<4>(low), _mm512_slli_epi16::<5>(high));
            let products =
                _mm256_add_epi8(_mm512_cvtepi16_epi8(products), _mm512_castsi512_si256(one));
            let [low, high]: [__m256i; 2] = cast(_mm512_add_epi8(clipped, one));
            cast([low, high, products])
        }
    }

    #[inline(always)]
    fn weigh(
        self,
        sums: [i32; UNITS],
        dense: &Dense,
        activations: &[u8; ACTIVATIONS],
    ) -> [i32; UNITS] {
        // SAFETY: `self` proves that the processor has AVX-512 F and VNNI.
        unsafe {
            // Four partial sums hide the latency of the multiplications.
            let zero = _mm512_setzero_si512();
            let mut parts = [cast(sums), zero, zero, zero];
            let inputs = dense.0.iter().zip(activations.as_chunks::<4>().0);
            for (step, (weights, four)) in inputs.enumerate() {
                let part = &mut parts[step % 4];
                *part = _mm512_dpbusd_epi32(*part, _mm512_set1_epi32(cast(*four)), cast(*weights));
            }
            let [a, b, c, d] = parts;
            cast(_mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d)))
        }
    }
}
