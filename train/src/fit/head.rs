//! One head of the network in floating point, with its gradient.

use outflank_engine::internal::{ACTIVATIONS, Dense, ONE, OUTPUT_SCALE, UNIT_SHIFT, UNITS, Units};
use rand::Rng;

/// Output weights are kept in this many discs, so that all weights are of like size.
const OUTPUT_DISCS: f32 = 16.0;
/// The first unit is not rectified: a linear path around the others.
const LINEAR_UNIT: usize = 0;
/// The engine's output weight for a unit whose input weights and output weight have scale 1.
const INTEGER_OUTPUT: f32 = OUTPUT_DISCS * ((OUTPUT_SCALE / ONE) << UNIT_SHIFT) as f32;

/// The weights of a head, or their gradient.
#[derive(Clone)]
pub struct Head {
    /// For each unit, a weight for each activation; then each unit's bias; then its output weight.
    pub weights: Vec<f32>,
    /// A copy of the input weights by group of units and then activation, which suits the way
    /// forward as the other order suits the way back.
    by_input: Vec<[f32; UNITS]>,
    inputs: usize,
    units: usize,
}

#[inline(always)]
fn plus_scaled<const N: usize>(mut sums: [f32; N], values: &[f32; N], factor: f32) -> [f32; N] {
    for lane in 0..N {
        sums[lane] += factor * values[lane];
    }
    sums
}

/// For lengths that are multiples of 32.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sums, values) in sums.as_chunks_mut::<32>().0.iter_mut().zip(values.as_chunks::<32>().0) {
        *sums = plus_scaled(*sums, values, factor);
    }
}

/// Each unit's weighted sum of the activations.
#[inline(always)]
fn weigh(by_input: &[[f32; UNITS]], activations: &[f32]) -> [f32; UNITS] {
    // Four partial sums hide the latency of the additions.
    let [mut a, mut b, mut c, mut d] = [[0.0; UNITS]; 4];
    for (weights, four) in by_input.as_chunks::<4>().0.iter().zip(activations.as_chunks::<4>().0) {
        a = plus_scaled(a, &weights[0], four[0]);
        b = plus_scaled(b, &weights[1], four[1]);
        c = plus_scaled(c, &weights[2], four[2]);
        d = plus_scaled(d, &weights[3], four[3]);
    }
    std::array::from_fn(|lane| (a[lane] + b[lane]) + (c[lane] + d[lane]))
}

impl Head {
    pub fn zeroed(inputs: usize, units: usize) -> Self {
        Self {
            weights: vec![0.0; (inputs + 2) * units],
            by_input: vec![[0.0; UNITS]; inputs * units / UNITS],
            inputs,
            units,
        }
    }

    pub fn random(inputs: usize, units: usize, rng: &mut impl Rng) -> Self {
        let mut head = Self::zeroed(inputs, units);
        for unit in 0..units {
            let (weights, _, output) = head.unit_mut(unit);
            weights.fill_with(|| rng.random_range(-0.2..0.2));
            *output = if unit % 2 == 0 { 0.3 } else { -0.3 };
        }
        head.refresh();
        head
    }

    /// A head with more inputs or units that gives the same values, until it learns to use them.
    pub fn grown(&self, inputs: usize, units: usize, rng: &mut impl Rng) -> Self {
        let mut head = Self::random(inputs, units, rng);
        for unit in 0..units {
            let (weights, bias, output) = head.unit_mut(unit);
            *output = 0.0;
            if unit < self.units {
                let old = self.unit(unit);
                weights.fill(0.0);
                weights[..self.inputs].copy_from_slice(old.0);
                (*bias, *output) = (old.1, old.2);
            }
        }
        head.refresh();
        head
    }

    /// To be called after a change to the weights.
    #[inline(always)]
    pub fn refresh(&mut self) {
        for (weights, by_input) in
            self.weights.chunks(UNITS * self.inputs).zip(self.by_input.chunks_mut(self.inputs))
        {
            for (lane, weights) in weights.chunks(self.inputs).enumerate() {
                by_input
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(copy, weight)| copy[lane % UNITS] = *weight);
            }
        }
    }

    /// A unit's input weights, bias and output weight.
    #[inline(always)]
    fn unit(&self, unit: usize) -> (&[f32], f32, f32) {
        let (inputs, rest) = self.weights.split_at(self.inputs * self.units);
        (&inputs[unit * self.inputs..][..self.inputs], rest[unit], rest[self.units + unit])
    }

    #[inline(always)]
    fn unit_mut(&mut self, unit: usize) -> (&mut [f32], &mut f32, &mut f32) {
        let (inputs, rest) = self.weights.split_at_mut(self.inputs * self.units);
        let (biases, outputs) = rest.split_at_mut(self.units);
        (&mut inputs[unit * self.inputs..][..self.inputs], &mut biases[unit], &mut outputs[unit])
    }

    /// The value in discs. `active` receives each unit that is not cut off, with its sum.
    #[inline(always)]
    pub fn forward(&self, activations: &[f32], active: &mut Vec<(usize, f32)>) -> f32 {
        active.resize(self.units, (0, 0.0));
        let mut count = 0;
        for (group, by_input) in self.by_input.chunks(self.inputs).enumerate() {
            for (unit, sum) in (group * UNITS..).zip(weigh(by_input, activations)) {
                let sum = sum + self.unit(unit).1;
                active[count] = (unit, sum);
                count += usize::from((sum > 0.0) | (unit == LINEAR_UNIT));
            }
        }
        active.truncate(count);
        OUTPUT_DISCS * active.iter().map(|&(unit, sum)| sum * self.unit(unit).2).sum::<f32>()
    }

    /// Given the `slope` of the loss by the value, adds to the gradients of the weights and of
    /// the activations.
    #[inline(always)]
    pub fn backward(
        &self,
        activations: &[f32],
        active: &[(usize, f32)],
        slope: f32,
        gradient: &mut Self,
        by_activation: &mut [f32],
    ) {
        for &(unit, sum) in active {
            let (weights, _, output) = self.unit(unit);
            let by_sum = slope * OUTPUT_DISCS * output;
            let (by_weight, by_bias, by_output) = gradient.unit_mut(unit);
            add_scaled(by_weight, activations, by_sum);
            *by_bias += by_sum;
            *by_output += slope * OUTPUT_DISCS * sum;
            add_scaled(by_activation, weights, by_sum);
        }
    }

    /// Writes the head in the engine's integers. Each unit's largest weight becomes 127.
    pub fn quantize(&self, dense: &mut [Dense], units: &mut [Units]) {
        let blocks = self.inputs / ACTIVATIONS;
        for unit in 0..self.units {
            let (group, lane) = (unit / UNITS, unit % UNITS);
            let (weights, bias, output) = self.unit(unit);
            let scale = 127.0 / weights.iter().fold(0.01f32, |most, weight| most.max(weight.abs()));
            let mut total = 0;
            for (input, weight) in weights.iter().enumerate() {
                let (block, input) = (input / ACTIVATIONS, input % ACTIVATIONS);
                let weight = (weight * scale).round() as i8;
                dense[group * blocks + block].0[input / 4][lane][input % 4] = weight;
                total += i32::from(weight);
            }
            units[group].bias[lane] =
                (bias * scale * ONE as f32).round() as i32 + bias_offset(total);
            units[group].floor[lane] = if unit == LINEAR_UNIT { i32::MIN } else { 0 };
            units[group].output[lane] = (output * INTEGER_OUTPUT / scale).round() as i32;
        }
    }

    /// The reverse of [`Head::quantize`], up to the scale of each unit, which changes nothing.
    pub fn from_integers(dense: &[Dense], units: &[Units]) -> Self {
        let blocks = dense.len() / units.len();
        let mut head = Self::zeroed(blocks * ACTIVATIONS, units.len() * UNITS);
        for unit in 0..head.units {
            let (group, lane) = (unit / UNITS, unit % UNITS);
            let blocks = dense[group * blocks..][..blocks].iter();
            let integers = blocks.flat_map(|dense| dense.0.iter().flat_map(|four| four[lane]));
            let integers: Vec<_> = integers.map(f32::from).collect();
            let gain = units[group].output[lane] as f32 / INTEGER_OUTPUT;
            // As in a new head, the output weight is a quarter of the length of the input weights.
            let scale =
                (integers.iter().map(|weight| weight * weight).sum::<f32>().sqrt().max(1.0)
                    / 4.0
                    / gain.abs().max(1e-6))
                .sqrt();
            let offset = bias_offset(integers.iter().sum::<f32>() as i32);
            let (weights, bias, output) = head.unit_mut(unit);
            add_scaled(weights, &integers, scale.recip());
            *bias = units[group].bias[lane].wrapping_sub(offset) as f32 / ONE as f32 / scale;
            *output = gain * scale;
        }
        head.refresh();
        head
    }
}

/// The engine's activations are raised by one, and its shift rounds down.
fn bias_offset(total_weight: i32) -> i32 {
    (1 << UNIT_SHIFT) / 2 - ONE * total_weight
}
