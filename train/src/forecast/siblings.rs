//! What the forecast network learns from: sibling moves that might refute, and the work of each.

use outflank_board::internal::{Board, Kernel};
use outflank_engine::internal::{DISCS_PER_DOUBLING, USUAL_DOUBLINGS};

use crate::fit::{FloatNetwork, ForwardPass, Gradient, Sample, context};

pub const MAX_CANDIDATES: usize = Gradient::PASSES;
/// A measured search counts as at most this many times its forecast, so that a few huge ones do not
/// decide the fit.
const MAX_SURPRISE: f32 = 3.0;
/// A look ahead is less noisy than a measurement, so its error counts this many times.
const LOOK_AHEAD_WEIGHT: f32 = 1.25;
/// The Huber loss's threshold for a label from a look ahead, in doublings of work.
const HUBER_DOUBLINGS: f32 = 0.7;
/// Only the differences between siblings decide their order, so this share of their mean gradient
/// is subtracted from each.
const COMMON_SHARE: f32 = 0.85;
/// The Huber loss's threshold for the margin, in discs.
const HUBER_DISCS: f32 = 8.0;
/// The weight of the margin's loss relative to the work's. This auxiliary loss keeps the rows from
/// forgetting the evaluation that they began as.
const MARGIN_WEIGHT: f32 = 1.0 / 200.0;

/// The label for the work of proving that a board's score is below the pivot.
#[derive(Clone, Copy)]
pub enum WorkLabel {
    Measured {
        nodes: f32,
        refutes: bool,
    },
    /// A forecast from two moves further on, in doublings.
    LookedAhead(f32),
}

impl WorkLabel {
    /// The derivative of the loss with respect to a `forecast` in doublings.
    ///
    /// Work is the nodes spent for each refutation, so its inverse is a rate: refutations per node.
    /// The loss for measurements is therefore that of Poisson regression.
    fn derivative(self, forecast: f32) -> f32 {
        match self {
            Self::Measured { nodes, refutes } => {
                f32::from(refutes) - (nodes / forecast.exp2()).min(MAX_SURPRISE)
            }
            Self::LookedAhead(target) => {
                LOOK_AHEAD_WEIGHT * (forecast - target).clamp(-HUBER_DOUBLINGS, HUBER_DOUBLINGS)
            }
        }
    }

    fn doublings(self) -> f32 {
        match self {
            Self::Measured { nodes, .. } => nodes.log2(),
            Self::LookedAhead(target) => target,
        }
    }
}

/// The board after a move.
pub struct Sibling {
    pub board: Board,
    pub work: WorkLabel,
    /// The evaluation's value of the board, minus the pivot.
    pub margin: f32,
}

/// The moves of one node that the solver must choose between.
pub struct Siblings {
    /// The pivot as the candidates' boards see it.
    pub pivot: i32,
    pub candidates: Vec<Sibling>,
}

impl Siblings {
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        self.candidates.iter().map(|candidate| candidate.board)
    }
}

impl Sample for Siblings {
    #[inline(always)]
    fn add_gradient(
        &self,
        kernel: impl Kernel,
        model: &FloatNetwork,
        passes: &mut [ForwardPass],
        to: &mut Gradient,
    ) {
        let count = self.candidates.len() as f32;
        let (mut derivatives, mut common) = ([[0.0; 2]; MAX_CANDIDATES], 0.0);
        for ((candidate, pass), derivatives) in
            self.candidates.iter().zip(&mut *passes).zip(&mut derivatives)
        {
            let context = context(self.pivot, candidate.board.empties());
            let [work, margin] = model.forward(kernel, candidate.board, context, pass);
            let forecast = USUAL_DOUBLINGS + work / DISCS_PER_DOUBLING;
            *derivatives = [
                candidate.work.derivative(forecast) / DISCS_PER_DOUBLING,
                MARGIN_WEIGHT * (margin - candidate.margin).clamp(-HUBER_DISCS, HUBER_DISCS),
            ];
            common += COMMON_SHARE * derivatives[0] / count;
            to.error += f64::from((forecast - candidate.work.doublings()).abs() / count);
        }
        for (pass, [by_work, by_margin]) in passes[..self.candidates.len()].iter().zip(derivatives)
        {
            model.backward(pass, [by_work - common, by_margin], to);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measurements_balance_at_the_nodes_spent_for_each_refutation() {
        let searches = [(1000.0, true), (3000.0, true), (192.0, false), (4000.0, false)];
        let derivative = |forecast: f32| -> f32 {
            let works = searches.map(|(nodes, refutes)| WorkLabel::Measured { nodes, refutes });
            works.iter().map(|work| work.derivative(forecast)).sum()
        };
        assert!(derivative(11.9) < 0.0 && derivative(12.0).abs() < 1e-4 && derivative(12.1) > 0.0);
    }
}
