//! The network in WebAssembly SIMD. A row is four vectors, and so is a group of units.

use std::arch::wasm32::*;

use bytemuck::cast;
use outflank_board::internal::Simd128;

use super::*;

type Quarters = [v128; 4];

impl NetworkKernel for Simd128 {
    #[inline(always)]
    fn activations<const SLOTS: usize>(
        self,
        table: &[Row],
        selected: &[u32; SLOTS],
    ) -> [u8; ACTIVATIONS] {
        let selected = clamp_rows(table, selected);
        let mut sum = [i8x16_splat(0); 4];
        for (orientation, shuffle) in SHUFFLES.iter().enumerate() {
            let mut part = [i8x16_splat(0); 4];
            for round in 0..SLOTS / 8 {
                let row: Quarters = cast(table[selected[8 * round + orientation] as usize]);
                part = std::array::from_fn(|quarter| i8x16_add_sat(part[quarter], row[quarter]));
            }
            let [shuffle, ..]: Quarters = cast(*shuffle);
            for (sum, part) in sum.iter_mut().zip(part) {
                *sum = i8x16_add_sat(*sum, i8x16_swizzle(part, shuffle));
            }
        }
        let (one, minus_one) = (i8x16_splat(ONE as i8), i8x16_splat(-ONE as i8));
        let [a, b, c, d] = sum.map(|sum| i8x16_max(i8x16_min(sum, one), minus_one));
        let rounded =
            |product| i16x8_shr(i16x8_add(product, i16x8_splat(ONE as i16 / 2)), ONE.ilog2());
        let product = |low, high| {
            let halves = [i16x8_extmul_low_i8x16(low, high), i16x8_extmul_high_i8x16(low, high)];
            i8x16_narrow_i16x8(rounded(halves[0]), rounded(halves[1]))
        };
        cast([a, b, c, d, product(a, c), product(b, d)].map(|value| i8x16_add(value, one)))
    }

    #[inline(always)]
    fn weigh(
        self,
        sums: [i32; UNITS],
        dense: &Dense,
        activations: &[u8; ACTIVATIONS],
    ) -> [i32; UNITS] {
        let mut sums: Quarters = cast(sums);
        for (weights, four) in dense.0.iter().zip(activations.as_chunks::<4>().0) {
            // The even and the odd bytes are widened apart, which keeps each unit in its lane.
            let four = u32x4_splat(u32::from_le_bytes(*four));
            let (even, odd) = (v128_and(four, u16x8_splat(0xff)), u16x8_shr(four, 8));
            for (sums, weights) in sums.iter_mut().zip(cast::<_, Quarters>(*weights)) {
                let even = i32x4_dot_i16x8(even, i16x8_shr(i16x8_shl(weights, 8), 8));
                let odd = i32x4_dot_i16x8(odd, i16x8_shr(weights, 8));
                *sums = i32x4_add(*sums, i32x4_add(even, odd));
            }
        }
        cast(sums)
    }
}
