//! The policy network in floating point. Its heads have a unit for each square, and each unit's
//! sum is an output as it stands.

use bytemuck::Zeroable;
use outflank_engine::internal::{
    ACTIVATIONS, ONE, POLICY_DISC, POLICY_HEADS, PolicyHead, PolicyNetwork, Shape, UNITS, Weights,
};
use rand::Rng;

use super::head::{Head, add_scaled};
use super::model::{Block, FloatNetwork, ForwardPass, Gradient, table, table_of};
use crate::error::Error;

const SQUARES: usize = 64;
/// A sum is multiplied by this to give discs, so that the weights are less than 1.
const GAIN_DISCS: f32 = 8.0;
/// The engine's integer for a weight of 1.
const INTEGER_ONE: f32 = GAIN_DISCS * POLICY_DISC as f32;

impl FloatNetwork {
    /// The policy network of the `weights`, or else a new one.
    pub fn for_policy(weights: &Weights, rng: &mut impl Rng) -> Result<Self, Error> {
        let network = weights.network.as_ref().ok_or(Error::NotLearned)?;
        let (heads, groups) = (POLICY_HEADS as u32, (SQUARES / UNITS) as u32);
        let shape = Shape { rows: network.unhashed_rows(), blocks: 1, heads, groups };
        let (rows, heads) = match &weights.policy_network {
            Some(policy) => {
                (table_of(policy.rows())?, policy.heads().iter().map(in_floats).collect())
            }
            // Heads that start alike agree on what the channels mean.
            None => (
                table((0..shape.rows).map(|_| Block::ZERO))?,
                vec![Head::random(ACTIVATIONS, SQUARES, rng); POLICY_HEADS],
            ),
        };
        Ok(Self { shape, layout: *network.layout(), hashed: None, rows, heads })
    }

    /// The network in integers, with its `rare` rows rounded more coarsely.
    pub fn to_policy_network(&self, rare: impl Fn(usize) -> bool) -> Result<PolicyNetwork, Error> {
        let heads = self.heads.iter().map(in_integers).collect();
        PolicyNetwork::new(&self.integer_rows(rare), heads).map_err(Error::Memory)
    }

    /// A square's gain in discs, after [`FloatNetwork::first_layer`].
    #[inline(always)]
    pub fn linear_output(&self, pass: &ForwardPass, square: usize) -> f32 {
        let (weights, unit) = self.heads[pass.head].unit(square);
        // Partial sums let the compiler use vectors.
        let mut sums = [0.0; 16];
        let activations = pass.activations[0].as_chunks::<16>().0;
        for (weights, activations) in weights.as_chunks::<16>().0.iter().zip(activations) {
            sums = std::array::from_fn(|lane| sums[lane] + weights[lane] * activations[lane]);
        }
        GAIN_DISCS * (unit.bias + sums.iter().sum::<f32>())
    }

    /// Adds to the `gradient`, given squares and the loss's derivatives with respect to their gains.
    #[inline(always)]
    pub fn backward_linear(
        &self,
        pass: &ForwardPass,
        by_gain: &[(usize, f32)],
        gradient: &mut Gradient,
    ) {
        let mut by_activation = [0.0; ACTIVATIONS];
        for &(square, derivative) in by_gain {
            let by_sum = GAIN_DISCS * derivative;
            let (by_weight, by_unit) = gradient.heads[pass.head].unit_mut(square);
            add_scaled(by_weight, &pass.activations[0], by_sum);
            by_unit.bias += by_sum;
            add_scaled(&mut by_activation, self.heads[pass.head].unit(square).0, by_sum);
        }
        gradient.by_activation[0] = by_activation;
        gradient.add_first_layer(pass);
    }
}

/// The engine adds `ONE` to each activation, which a bias must take away again.
fn bias_offset(weights: &[i16; ACTIVATIONS]) -> i32 {
    -ONE * weights.iter().copied().map(i32::from).sum::<i32>()
}

fn in_integers(head: &Head) -> PolicyHead {
    let mut integers = PolicyHead::zeroed();
    for square in 0..SQUARES {
        let (weights, unit) = head.unit(square);
        let weights = std::array::from_fn(|input| (weights[input] * INTEGER_ONE).round() as i16);
        let bias = (unit.bias * INTEGER_ONE * ONE as f32).round() as i32;
        integers.biases[square] = bias.wrapping_add(bias_offset(&weights));
        integers.weights[square] = weights;
    }
    integers
}

fn in_floats(integers: &PolicyHead) -> Head {
    let mut head = Head::zeroed(ACTIVATIONS, SQUARES);
    for (square, (weights, bias)) in integers.weights.iter().zip(integers.biases).enumerate() {
        let (floats, unit) = head.unit_mut(square);
        floats.copy_from_slice(&weights.map(|weight| f32::from(weight) / INTEGER_ONE));
        unit.bias = bias.wrapping_sub(bias_offset(weights)) as f32 / INTEGER_ONE / ONE as f32;
    }
    head
}
