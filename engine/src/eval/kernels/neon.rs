//! The network in NEON. A row is four registers, and so is a group of units.
#![allow(unsafe_code)]

use std::arch::{aarch64::*, asm, is_aarch64_feature_detected};

use bytemuck::{cast, cast_ref};
use outflank_board::internal::Neon;

use super::*;

type Bytes = [int8x16_t; 4];
type Sums = [int32x4_t; 4];

impl NetworkKernel for Neon {
    #[inline(always)]
    fn activations<const SLOTS: usize>(
        self,
        table: &[Row],
        selected: &[u32; SLOTS],
    ) -> [u8; ACTIVATIONS] {
        let selected = clamp_rows(table, selected);
        // Reading the row numbers back from memory is faster than extracting them from vectors.
        let selected = std::hint::black_box(&selected);
        // SAFETY: `self` proves that the processor has NEON, and `clamp_rows` has put every
        // selected row inside the table.
        unsafe {
            let mut sum = [vdupq_n_s8(0); 4];
            for (orientation, shuffle) in SHUFFLES.iter().enumerate() {
                let row = |round: usize| -> Bytes {
                    cast(*table.get_unchecked(selected[8 * round + orientation] as usize))
                };
                let mut part = row(0);
                for round in 1..SLOTS / 8 {
                    for (part, weights) in part.iter_mut().zip(row(round)) {
                        *part = vqaddq_s8(*part, weights);
                    }
                }
                let [shuffle, ..]: [uint8x16_t; 4] = cast(*shuffle);
                for (sum, part) in sum.iter_mut().zip(part) {
                    *sum = vqaddq_s8(*sum, vqtbl1q_s8(part, shuffle));
                }
            }
            let (one, minus_one) = (vdupq_n_s8(ONE as i8), vdupq_n_s8(-ONE as i8));
            let [a, b, c, d] = sum.map(|sum| vmaxq_s8(vminq_s8(sum, one), minus_one));
            let product = |left, right| {
                const BITS: i32 = ONE.ilog2() as i32;
                let low = vrshrn_n_s16::<BITS>(vmull_s8(vget_low_s8(left), vget_low_s8(right)));
                vrshrn_high_n_s16::<BITS>(low, vmull_high_s8(left, right))
            };
            cast([a, b, c, d, product(a, c), product(b, d)].map(|value| vaddq_s8(value, one)))
        }
    }

    /// NEON multiplies only bytes of like signedness, and an activation of 128 is no signed byte.
    /// Its negation is one, so the negated sums are computed from the negated activations.
    #[inline(always)]
    fn weigh(
        self,
        sums: [i32; UNITS],
        dense: &Dense,
        activations: &[u8; ACTIVATIONS],
    ) -> [i32; UNITS] {
        // SAFETY: `self` proves that the processor has NEON, and `dotprod` is used only if
        // detected.
        unsafe {
            let negated =
                cast::<_, [int8x16_t; ACTIVATIONS / 16]>(*activations).map(|it| vnegq_s8(it));
            let products = match is_aarch64_feature_detected!("dotprod") {
                true => weigh_by_dot_products(dense, &negated),
                false => weigh_by_pairs(dense, cast_ref(&negated)),
            };
            let sums: Sums = cast(sums);
            cast([0, 1, 2, 3].map(|quarter| vsubq_s32(sums[quarter], products[quarter])))
        }
    }
}

#[target_feature(enable = "dotprod")]
fn weigh_by_dot_products(dense: &Dense, activations: &[int8x16_t; ACTIVATIONS / 16]) -> Sums {
    let mut sums = [vdupq_n_s32(0); 4];
    for (weights, &sixteen) in dense.0.as_chunks::<4>().0.iter().zip(activations) {
        let weights: &[Bytes; 4] = cast_ref(weights);
        for (quarter, sum) in sums.iter_mut().enumerate() {
            // SAFETY: this function is only called where the processor has `sdot`, which touches
            // nothing but the named registers. Its intrinsic is not in stable Rust.
            unsafe {
                asm!(
                    "sdot {sum:v}.4s, {w0:v}.16b, {inputs:v}.4b[0]",
                    "sdot {sum:v}.4s, {w1:v}.16b, {inputs:v}.4b[1]",
                    "sdot {sum:v}.4s, {w2:v}.16b, {inputs:v}.4b[2]",
                    "sdot {sum:v}.4s, {w3:v}.16b, {inputs:v}.4b[3]",
                    sum = inout(vreg) *sum,
                    inputs = in(vreg) sixteen,
                    w0 = in(vreg) weights[0][quarter],
                    w1 = in(vreg) weights[1][quarter],
                    w2 = in(vreg) weights[2][quarter],
                    w3 = in(vreg) weights[3][quarter],
                    options(pure, nomem, nostack),
                );
            }
        }
    }
    sums
}

/// For processors without dot products. `fours` are the activations, four bytes in each.
#[target_feature(enable = "neon")]
fn weigh_by_pairs(dense: &Dense, fours: &[i32; ACTIVATIONS / 4]) -> Sums {
    // Each unit has two lanes, one for each pair of its four products.
    let mut pairs = [[vdupq_n_s32(0); 2]; 4];
    for (weights, &four) in dense.0.iter().zip(fours) {
        let four = vreinterpretq_s8_s32(vdupq_n_s32(four));
        for ([low, high], weights) in pairs.iter_mut().zip(cast::<_, Bytes>(*weights)) {
            *low = vpadalq_s16(*low, vmull_s8(vget_low_s8(weights), vget_low_s8(four)));
            *high = vpadalq_s16(*high, vmull_high_s8(weights, four));
        }
    }
    pairs.map(|[low, high]| vpaddq_s32(low, high))
}
