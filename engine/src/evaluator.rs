use std::fmt;
use std::sync::{Arc, LazyLock};

use outflank_board::Cpu;
use outflank_board::internal::{Board, Kernel, Scalar};

use crate::weights::{Weights, WeightsError};
use crate::{Score, eval::classic};

/// How an engine judges a position that it does not search. Clones share their weights.
#[derive(Clone)]
pub struct Evaluator(Source);

#[derive(Clone)]
enum Source {
    BuiltIn(&'static LazyLock<Weights>),
    Loaded(Arc<Weights>),
}

impl Evaluator {
    /// The built-in network. A process loads it once, in a few milliseconds, when it is first used.
    pub fn learned() -> Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let weights = Weights::from_bytes(include_bytes!("../outflank.weights"));
            weights.expect("the built-in weights are sound and fit in memory")
        });
        Self(Source::BuiltIn(&WEIGHTS))
    }

    /// A sum of terms that a person can follow: see [`explain`](crate::explain). It is far weaker.
    pub fn classic() -> Self {
        Weights::default().into()
    }

    /// A network from a file that `outflank train` wrote.
    #[cfg(feature = "os")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, WeightsError> {
        Weights::open(path.as_ref()).map(Self::from)
    }

    /// A network from the contents of a weights file. A program that never calls
    /// [`Evaluator::learned`] or `Options::default` does not contain the built-in one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        Weights::from_bytes(bytes).map(Self::from)
    }

    /// The weights, which this loads if they are the built-in ones and were not used before.
    pub(crate) fn weights(&self) -> &Weights {
        match &self.0 {
            Source::BuiltIn(weights) => weights,
            Source::Loaded(weights) => weights,
        }
    }

    /// The static value of a board, as a search finds it at a leaf.
    pub(crate) fn value_of(&self, board: Board, cpu: Cpu) -> Score {
        let can_move = |board| !Scalar.legal_moves(board).is_empty();
        match &self.weights().network {
            _ if !can_move(board) && can_move(board.passed()) => {
                -self.value_of(board.passed(), cpu)
            }
            _ if !can_move(board) => Score::from_discs(board.final_score()),
            Some(network) => network.value_of(board, cpu),
            None => classic::evaluate(Scalar, board),
        }
    }
}

#[doc(hidden)]
impl From<Weights> for Evaluator {
    fn from(weights: Weights) -> Self {
        Self(Source::Loaded(Arc::new(weights)))
    }
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.weights().network.is_some() { "learned" } else { "classic" })
    }
}

#[doc(hidden)]
impl<'a> From<&'a Evaluator> for &'a Weights {
    fn from(evaluator: &'a Evaluator) -> Self {
        evaluator.weights()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evaluators_share_the_built_in_weights() {
        assert!(std::ptr::eq(Evaluator::learned().weights(), Evaluator::learned().weights()));
    }
}
