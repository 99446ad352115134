//! The network's inner loops. The plain versions here define the result, bit for bit.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_feature = "simd128")]
mod simd128;

use outflank_board::internal::{Kernel, Scalar};

use super::inputs::CHANNEL_PERMUTATIONS;
use super::layers::{ACTIVATIONS, CHANNELS, Dense, ONE, Row, UNIT_SHIFT, UNITS, Units};

pub trait NetworkKernel: Kernel {
    /// Sums the selected rows of a table that is not empty, and applies the activation.
    ///
    /// The sums are saturating 8-bit integers, which is twice as fast as 16 bits. They saturate at
    /// twice the value at which the activation clips anyway, so saturation seldom changes the
    /// result.
    #[inline(always)]
    fn activations<const SLOTS: usize>(
        self,
        table: &[Row],
        selected: &[u32; SLOTS],
    ) -> [u8; ACTIVATIONS] {
        let selected = clamp_rows(table, selected);
        let mut sum = [0i8; CHANNELS];
        for (orientation, permutation) in CHANNEL_PERMUTATIONS.iter().enumerate() {
            let mut part = [0i8; CHANNELS];
            for slot in (orientation..SLOTS).step_by(8) {
                for (part, weight) in part.iter_mut().zip(&table[selected[slot] as usize]) {
                    *part = part.saturating_add(*weight);
                }
            }
            for (channel, sum) in sum.iter_mut().enumerate() {
                *sum = sum
                    .saturating_add(part[channel / 8 * 8 + usize::from(permutation[channel % 8])]);
            }
        }
        let clipped = |channel: usize| i32::from(sum[channel]).clamp(-ONE, ONE);
        std::array::from_fn(|index| {
            let value = match index.checked_sub(CHANNELS) {
                None => clipped(index),
                Some(pair) => {
                    (clipped(pair) * clipped(pair + CHANNELS / 2) + ONE / 2) >> ONE.ilog2()
                }
            };
            (value + ONE) as u8
        })
    }

    /// The hidden layer's matrix product: adds the weighted activations to each unit's sum.
    #[inline(always)]
    fn weigh(
        self,
        mut sums: [i32; UNITS],
        dense: &Dense,
        activations: &[u8; ACTIVATIONS],
    ) -> [i32; UNITS] {
        for (weights, four) in dense.0.iter().zip(activations.as_chunks::<4>().0) {
            for (sum, weights) in sums.iter_mut().zip(weights) {
                let product = |index: usize| i32::from(weights[index]) * i32::from(four[index]);
                *sum = sum.wrapping_add(product(0) + product(1) + product(2) + product(3));
            }
        }
        sums
    }

    /// Applies the ReLU to a group's sums, and returns their weighted total. Compilers vectorise
    /// this by themselves.
    #[inline(always)]
    fn output(self, sums: [i32; UNITS], units: &Units) -> i32 {
        let mut value = 0i32;
        for (unit, sum) in sums.into_iter().enumerate() {
            let rectified = sum.max(units.floor[unit]) >> UNIT_SHIFT;
            value = value.wrapping_add(rectified.wrapping_mul(units.output[unit]));
        }
        value
    }
}

impl NetworkKernel for Scalar {}

/// Clamps every row number into the table, so that a damaged weights file cannot cause a read out
/// of bounds.
#[inline(always)]
fn clamp_rows<const SLOTS: usize>(table: &[Row], selected: &[u32; SLOTS]) -> [u32; SLOTS] {
    let last = table.len().checked_sub(1).expect("a network has rows") as u32;
    let mut selected = *selected;
    for row in &mut selected {
        *row = last.min(*row);
    }
    selected
}

/// [`CHANNEL_PERMUTATIONS`] as byte shuffles.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
static SHUFFLES: [[u8; CHANNELS]; 8] = {
    let mut shuffles = [[0; CHANNELS]; 8];
    let mut entry = 0;
    while entry < 8 * CHANNELS {
        let (orientation, channel) = (entry / CHANNELS, entry % CHANNELS);
        shuffles[orientation][channel] =
            (channel & 8) as u8 + CHANNEL_PERMUTATIONS[orientation][channel % 8];
        entry += 1;
    }
    shuffles
};
