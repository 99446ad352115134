//! What the policy network learns from, and its loss.

use outflank_board::Bitboard;
use outflank_board::internal::{Board, Kernel};

use crate::fit::{FloatNetwork, ForwardPass, Gradient, Sample};

/// Games almost never have a position with more moves.
pub const MAX_MOVES: usize = 24;
/// A move that loses more discs than this is pruned anyway, so its exact gain is not learned.
const HOPELESS_GAIN: f32 = -16.0;
/// The Huber loss's threshold: beyond an error of this many discs, the gradient stops growing.
const HUBER_DISCS: f32 = 4.0;

/// A position, with what each of its moves does to the static value.
#[derive(Clone, Copy)]
pub struct Choice {
    pub board: Board,
    pub moves: Bitboard,
    /// In discs, in the order of the squares.
    pub gains: [f32; MAX_MOVES],
}

impl Sample for Choice {
    #[inline(always)]
    fn add_gradient(
        &self,
        kernel: impl Kernel,
        model: &FloatNetwork,
        passes: &mut [ForwardPass],
        to: &mut Gradient,
    ) {
        let (pass, mut total_error) = (&mut passes[0], 0.0);
        model.first_layer(kernel, self.board, pass);
        let mut derivatives = [(0, 0.0); MAX_MOVES];
        for ((square, gain), derivative) in
            self.moves.into_iter().zip(self.gains).zip(&mut derivatives)
        {
            let expected = model.linear_output(pass, square.index());
            let target = if gain < HOPELESS_GAIN { expected.min(HOPELESS_GAIN) } else { gain };
            *derivative = (square.index(), (expected - target).clamp(-HUBER_DISCS, HUBER_DISCS));
            total_error += (expected - target).abs();
        }
        model.backward_linear(pass, &derivatives[..self.moves.len() as usize], to);
        to.error += f64::from(total_error / self.moves.len() as f32);
    }
}
