//! One head of the network in floating point, with its gradient.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use outflank_engine::internal::{UNITS, USUAL_EMPTIES};
use rand::Rng;

/// The outputs are multiplied by this, so that output weights are about as large as the others.
pub const OUTPUT_DISCS: f32 = 16.0;
/// The first unit has no ReLU, which makes it a skip connection around the others.
pub const LINEAR_UNIT: usize = 0;
/// The forecast network's pivot and empties are divided by these, to be about as large as the
/// activations.
pub const CONTEXT_SCALES: [f32; 2] = [16.0, 4.0];

/// The inputs that the forecast network has beside the activations. The evaluation's are zero.
pub type ContextInputs = [f32; 2];

#[inline(always)]
pub fn context(pivot: i32, empties: u32) -> ContextInputs {
    let inputs = [pivot, empties as i32 - USUAL_EMPTIES];
    [0, 1].map(|index| inputs[index] as f32 / CONTEXT_SCALES[index])
}

/// A unit's weights, but for those of the activations.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Unit {
    pub bias: f32,
    pub context: ContextInputs,
    /// Its weight in each output. The evaluation uses only the first.
    pub outputs: [f32; 2],
}

/// The weights of a head, or their gradient.
#[derive(Clone)]
pub struct Head {
    /// For each unit, a weight for each activation; then each [`Unit`].
    pub weights: Vec<f32>,
    /// A copy of the input weights by group of units and then activation, which suits the
    /// forward pass. Backpropagation uses the order of `weights`.
    transposed: Vec<[f32; UNITS]>,
    pub inputs: usize,
    pub units: usize,
}

#[inline(always)]
fn plus_scaled<const N: usize>(mut sums: [f32; N], values: &[f32; N], factor: f32) -> [f32; N] {
    for lane in 0..N {
        sums[lane] += factor * values[lane];
    }
    sums
}

#[inline(always)]
fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// `sums += factor * values`, for lengths that are multiples of 32.
#[inline(always)]
pub fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    for (sums, values) in sums.as_chunks_mut::<32>().0.iter_mut().zip(values.as_chunks::<32>().0) {
        *sums = plus_scaled(*sums, values, factor);
    }
}

/// Each unit's weighted sum of the activations.
#[inline(always)]
fn weigh(transposed: &[[f32; UNITS]], activations: &[f32]) -> [f32; UNITS] {
    // Four partial sums hide the latency of the additions.
    let [mut a, mut b, mut c, mut d] = [[0.0; UNITS]; 4];
    for (weights, four) in transposed.as_chunks::<4>().0.iter().zip(activations.as_chunks::<4>().0)
    {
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
            weights: vec![0.0; (inputs + size_of::<Unit>() / size_of::<f32>()) * units],
            transposed: vec![[0.0; UNITS]; inputs * units / UNITS],
            inputs,
            units,
        }
    }

    pub fn random(inputs: usize, units: usize, rng: &mut impl Rng) -> Self {
        let mut head = Self::zeroed(inputs, units);
        for unit in 0..units {
            let (weights, rest) = head.unit_mut(unit);
            weights.fill_with(|| rng.random_range(-0.2..0.2));
            rest.outputs[0] = if unit % 2 == 0 { 0.3 } else { -0.3 };
        }
        head.refresh();
        head
    }

    /// A new head for the forecast network, whose outputs begin near zero.
    pub fn random_with_context(inputs: usize, units: usize, rng: &mut impl Rng) -> Self {
        let mut head = Self::random(inputs, units, rng);
        for unit in 0..units {
            let rest = head.unit_mut(unit).1;
            rest.context.fill_with(|| rng.random_range(-0.5..0.5));
            rest.outputs.fill_with(|| rng.random_range(-0.06..0.06));
        }
        // Work doubles with about every empty square.
        *head.unit_mut(LINEAR_UNIT).1 =
            Unit { bias: 0.0, context: [0.0, 4.0], outputs: [0.25, 0.0] };
        head
    }

    /// A head with more inputs or units that gives the same values, until it learns to use them.
    pub fn grown(&self, inputs: usize, units: usize, rng: &mut impl Rng) -> Self {
        let mut head = Self::random(inputs, units, rng);
        for unit in 0..units {
            let (weights, rest) = head.unit_mut(unit);
            *rest = Unit::default();
            if unit < self.units {
                let old = self.unit(unit);
                weights.fill(0.0);
                weights[..self.inputs].copy_from_slice(old.0);
                *rest = *old.1;
            }
        }
        head.refresh();
        head
    }

    /// Copies the input weights to `transposed`. Call it after every change to them.
    #[inline(always)]
    pub fn refresh(&mut self) {
        for (weights, transposed) in
            self.weights.chunks(UNITS * self.inputs).zip(self.transposed.chunks_mut(self.inputs))
        {
            for (lane, weights) in weights.chunks(self.inputs).enumerate() {
                transposed
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(copy, weight)| copy[lane % UNITS] = *weight);
            }
        }
    }

    /// A unit's weights for the activations, and its other weights.
    #[inline(always)]
    pub fn unit(&self, unit: usize) -> (&[f32], &Unit) {
        let (inputs, rest) = self.weights.split_at(self.inputs * self.units);
        (&inputs[unit * self.inputs..][..self.inputs], &cast_slice(rest)[unit])
    }

    #[inline(always)]
    pub fn unit_mut(&mut self, unit: usize) -> (&mut [f32], &mut Unit) {
        let (inputs, rest) = self.weights.split_at_mut(self.inputs * self.units);
        (&mut inputs[unit * self.inputs..][..self.inputs], &mut cast_slice_mut(rest)[unit])
    }

    /// The outputs in discs. `active` receives each unit that the ReLU lets through, with its sum.
    #[inline(always)]
    pub fn forward(
        &self,
        activations: &[f32],
        context: ContextInputs,
        active: &mut Vec<(usize, f32)>,
    ) -> [f32; 2] {
        active.resize(self.units, (0, 0.0));
        let mut count = 0;
        for (group, transposed) in self.transposed.chunks(self.inputs).enumerate() {
            for (unit, sum) in (group * UNITS..).zip(weigh(transposed, activations)) {
                let rest = self.unit(unit).1;
                let sum = sum + rest.bias + dot(rest.context, context);
                active[count] = (unit, sum);
                count += usize::from((sum > 0.0) | (unit == LINEAR_UNIT));
            }
        }
        active.truncate(count);
        let mut outputs = [0.0; 2];
        for &(unit, sum) in &*active {
            outputs = plus_scaled(outputs, &self.unit(unit).1.outputs, OUTPUT_DISCS * sum);
        }
        outputs
    }

    /// Backpropagation: given the derivatives of the loss with respect to the outputs, adds to the
    /// gradients of the weights and of the activations. Here and in `model.rs`, `by_x` is the
    /// derivative of the loss with respect to `x`.
    #[inline(always)]
    pub fn backward(
        &self,
        (activations, context): (&[f32], ContextInputs),
        active: &[(usize, f32)],
        derivatives: [f32; 2],
        gradient: &mut Self,
        by_activation: &mut [f32],
    ) {
        for &(unit, sum) in active {
            let (weights, rest) = self.unit(unit);
            let by_sum = OUTPUT_DISCS * dot(derivatives, rest.outputs);
            let (by_weight, by_rest) = gradient.unit_mut(unit);
            add_scaled(by_weight, activations, by_sum);
            by_rest.bias += by_sum;
            by_rest.context = plus_scaled(by_rest.context, &context, by_sum);
            by_rest.outputs = plus_scaled(by_rest.outputs, &derivatives, OUTPUT_DISCS * sum);
            add_scaled(by_activation, weights, by_sum);
        }
    }
}
