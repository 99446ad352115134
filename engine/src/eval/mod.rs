//! Static evaluation: the learned network, and the classic sum of terms.

pub mod classic;
pub mod inputs;
pub mod kernels;
pub mod network;

use std::{fmt, path::Path, sync::Arc};

pub use classic::{Term, explain};

use crate::weights::{Weights, WeightsError};

/// How an engine judges a position that it does not search. Clones share their weights.
#[derive(Clone)]
pub struct Evaluator(pub(crate) Arc<Weights>);

impl Evaluator {
    /// The built-in network. Loading takes a few milliseconds, so clone it for more engines.
    pub fn learned() -> Self {
        let weights = Weights::from_bytes(include_bytes!("../../outflank.weights"));
        weights.expect("the built-in weights are sound and fit in memory").into()
    }

    /// A sum of terms that a person can follow: see [`explain`]. It is far weaker.
    pub fn classic() -> Self {
        Weights::default().into()
    }

    /// A network from a file that `outflank train` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        Weights::open(path.as_ref()).map(Self::from)
    }
}

#[doc(hidden)]
impl From<Weights> for Evaluator {
    fn from(weights: Weights) -> Self {
        Self(Arc::new(weights))
    }
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.network.is_some() { "learned" } else { "classic" })
    }
}

#[doc(hidden)]
impl<'a> From<&'a Evaluator> for &'a Weights {
    fn from(evaluator: &'a Evaluator) -> Self {
        &evaluator.0
    }
}
