use std::time::Duration;

use outflank_board::Cpu;

use crate::Evaluator;

/// How an [`Engine`](crate::Engine) is set up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Threads that share the search of one position, from 1 (the default) to 1024. Without the
    /// feature `os`, a search stays on the calling thread.
    pub threads: usize,
    /// The size of the transposition table in MB; 256 by default. It is touched only as it fills.
    pub hash_mb: usize,
    /// The built-in network by default.
    pub evaluator: Evaluator,
    /// The fastest instruction set by default.
    pub cpu: Cpu,
    /// The time since any fixed moment. The default is the system's clock. Without the feature
    /// `os` the default stands still, so set this before you set a time limit.
    pub clock: fn() -> Duration,
}

impl Options {
    /// The defaults with another evaluator.
    pub fn with_evaluator(evaluator: Evaluator) -> Self {
        Self { threads: 1, hash_mb: 256, evaluator, cpu: Cpu::default(), clock: default_clock }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::with_evaluator(Evaluator::learned())
    }
}

#[cfg(feature = "os")]
fn default_clock() -> Duration {
    use std::{sync::LazyLock, time::Instant};
    static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_READING.elapsed()
}

#[cfg(not(feature = "os"))]
fn default_clock() -> Duration {
    Duration::ZERO
}
