//! Quantization: a head in the engine's integers, and back. A ReLU commutes with scaling, so each
//! unit can have a scale of its own, which changes nothing but the rounding.

use bytemuck::Zeroable;
use outflank_engine::internal::{
    ACTIVATIONS, Dense, FORECAST_GROUPS, ForecastGroup, ONE, OUTPUT_SCALE, UNIT_SHIFT, UNITS, Units,
};

use super::head::{CONTEXT_SCALES, Head, LINEAR_UNIT, OUTPUT_DISCS, add_scaled};

/// The engine's output weight for a unit whose input weights and output weight have scale 1.
const INTEGER_OUTPUT: f32 = OUTPUT_DISCS * ((OUTPUT_SCALE / ONE) << UNIT_SHIFT) as f32;

impl Head {
    /// The factor that makes a unit's largest weight 127.
    fn scale(&self, unit: usize) -> f32 {
        127.0 / self.unit(unit).0.iter().fold(0.01f32, |most, weight| most.max(weight.abs()))
    }

    /// Writes the head without its context and second output.
    pub fn quantize(&self, dense: &mut [Dense], units: &mut [Units]) {
        let blocks = self.inputs / ACTIVATIONS;
        for unit in 0..self.units {
            let (group, lane) = (unit / UNITS, unit % UNITS);
            let ((weights, rest), scale) = (self.unit(unit), self.scale(unit));
            let mut total = 0;
            for (input, weight) in weights.iter().enumerate() {
                let (block, input) = (input / ACTIVATIONS, input % ACTIVATIONS);
                let weight = (weight * scale).round() as i8;
                dense[group * blocks + block].0[input / 4][lane][input % 4] = weight;
                total += i32::from(weight);
            }
            units[group].bias[lane] =
                (rest.bias * scale * ONE as f32).round() as i32 + bias_offset(total);
            units[group].floor[lane] = if unit == LINEAR_UNIT { i32::MIN } else { 0 };
            units[group].output[lane] = (rest.outputs[0] * INTEGER_OUTPUT / scale).round() as i32;
        }
    }

    /// The whole head of a forecast network.
    pub fn to_forecast_groups(&self) -> [ForecastGroup; FORECAST_GROUPS] {
        let mut groups = [ForecastGroup::zeroed(); FORECAST_GROUPS];
        let (mut dense, mut units) = (groups.map(|it| it.dense), groups.map(|it| it.units));
        self.quantize(&mut dense, &mut units);
        for (index, group) in groups.iter_mut().enumerate() {
            (group.dense, group.units) = (dense[index], units[index]);
            for (lane, unit) in (index * UNITS..).take(UNITS).enumerate() {
                let (rest, scale) = (self.unit(unit).1, self.scale(unit));
                group.margin[lane] = (rest.outputs[1] * INTEGER_OUTPUT / scale).round() as i32;
                for (input, divisor) in CONTEXT_SCALES.into_iter().enumerate() {
                    let weight = rest.context[input] / divisor * scale * ONE as f32;
                    group.context[input][lane] = weight.round() as i32;
                }
            }
        }
        groups
    }

    /// The reverse of [`Head::quantize`].
    pub fn from_integers(dense: &[Dense], units: &[Units]) -> Self {
        let gain = |unit: usize| units[unit / UNITS].output[unit % UNITS] as f32;
        Self::with_gains(dense, units, gain).0
    }

    /// The reverse of [`Head::to_forecast_groups`].
    pub fn from_forecast_groups(groups: &[ForecastGroup; FORECAST_GROUPS]) -> Self {
        let gain = |unit: usize| {
            let (group, lane) = (&groups[unit / UNITS], unit % UNITS);
            (group.units.output[lane] as f32).hypot(group.margin[lane] as f32)
        };
        let (mut head, scales) =
            Self::with_gains(&groups.map(|it| it.dense), &groups.map(|it| it.units), gain);
        for (unit, scale) in scales.into_iter().enumerate() {
            let (group, lane, rest) = (&groups[unit / UNITS], unit % UNITS, head.unit_mut(unit).1);
            rest.outputs[1] = group.margin[lane] as f32 / INTEGER_OUTPUT * scale;
            for (input, divisor) in CONTEXT_SCALES.into_iter().enumerate() {
                rest.context[input] =
                    group.context[input][lane] as f32 * divisor / scale / ONE as f32;
            }
        }
        head
    }

    /// Dequantizes a head, and returns it with the scale of each unit. `gain` gives the magnitude
    /// of a unit's integer output weights.
    fn with_gains(
        dense: &[Dense],
        units: &[Units],
        gain: impl Fn(usize) -> f32,
    ) -> (Self, Vec<f32>) {
        let blocks = dense.len() / units.len();
        let (mut head, mut scales) =
            (Self::zeroed(blocks * ACTIVATIONS, units.len() * UNITS), vec![]);
        for unit in 0..head.units {
            let (group, lane) = (unit / UNITS, unit % UNITS);
            let blocks = dense[group * blocks..][..blocks].iter();
            let integers = blocks.flat_map(|dense| dense.0.iter().flat_map(|four| four[lane]));
            let integers: Vec<_> = integers.map(f32::from).collect();
            // The scale is not stored. Choose it so that, as in a new head, the output weight is a
            // quarter of the norm of the input weights.
            let length = integers.iter().map(|weight| weight * weight).sum::<f32>().sqrt();
            let scale =
                (length.max(1.0) / 4.0 / (gain(unit) / INTEGER_OUTPUT).abs().max(1e-6)).sqrt();
            let offset = bias_offset(integers.iter().sum::<f32>() as i32);
            let (weights, rest) = head.unit_mut(unit);
            add_scaled(weights, &integers, scale.recip());
            rest.bias = units[group].bias[lane].wrapping_sub(offset) as f32 / ONE as f32 / scale;
            rest.outputs[0] = units[group].output[lane] as f32 / INTEGER_OUTPUT * scale;
            scales.push(scale);
        }
        head.refresh();
        (head, scales)
    }
}

/// Corrects a bias for two things that the engine does: it adds `ONE` to each activation, and its
/// shift rounds down.
fn bias_offset(total_weight: i32) -> i32 {
    (1 << UNIT_SHIFT) / 2 - ONE * total_weight
}

#[cfg(test)]
mod tests {
    use outflank_board::Position;
    use outflank_board::internal::{Board, Scalar};
    use outflank_engine::Evaluator;
    use outflank_engine::internal::{DISCS_PER_DOUBLING, USUAL_DOUBLINGS, Weights};
    use rand::seq::IteratorRandom;

    use crate::batches::{item_rng, small_engine};
    use crate::files::copy_of_weights;
    use crate::fit::{FloatNetwork, context};

    #[test]
    fn the_engine_forecasts_what_the_model_does_after_a_round_trip() {
        let (learned, mut rng) = (Evaluator::learned(), item_rng(1, 0));
        let model = FloatNetwork::for_forecasts((&learned).into(), &mut rng).unwrap();
        let forecast_network = model.to_forecast_network().ok();
        let weights = Weights { forecast_network, ..copy_of_weights(&learned).unwrap() };
        let mut engines = [learned, weights.into()].map(|it| small_engine(&it).unwrap());
        let (mut position, mut errors) = (Position::START, Vec::new());
        while let Some((_, next)) = position.successors().choose(&mut rng) {
            position = next;
            let (board, pivot) = (Board::from(position), position.empties() as i32 % 8 * 2 - 7);
            let context = context(pivot, board.empties());
            let [work, margin] = model.forward(Scalar, board, context, &mut model.blank_pass());
            for engine in engines.iter_mut().filter(|_| (10..30).contains(&board.empties())) {
                let outlook = engine.outlooks(&[board], pivot, false)[0];
                let doublings = USUAL_DOUBLINGS + work / DISCS_PER_DOUBLING;
                errors.push((outlook.work.exponent() - doublings).abs() * DISCS_PER_DOUBLING);
                errors.push((outlook.margin.discs() as f32 - margin).abs());
            }
        }
        assert!(errors.len() >= 80 && errors.iter().all(|&error| error < 1.0), "{errors:?}");
    }
}
