use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// What a search is asked for, and when it gives up. The first limit reached ends it.
///
/// The default has no limit, and so proves the exact score and one best move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Look this many moves ahead and no further. Passes do not count, and 0 is taken as 1.
    pub depth: Option<u32>,
    /// Look this many moves ahead, but to the end of the game once that is near. `docs/strength.md`
    /// has the table of levels.
    pub level: Option<u32>,
    /// Stop after about this many positions.
    pub nodes: Option<u64>,
    /// Stop after this long. A score that is proven by then still gets its line to the end of the
    /// game, which only a [`Stop`] cuts short.
    pub time: Option<Duration>,
    /// Aim to take this long on average: less for an easy choice, more for a close one.
    /// Only `time` is a guarantee.
    pub target_time: Option<Duration>,
    /// How sure ProbCut must be, in percent, before it skips a line. It is rounded up to 63, 73,
    /// 87, 95, 98, 99 or 100, and at 100 no line is skipped or reduced. Below 100, a search to the
    /// end of the game is a selective solve and proves nothing, unless it is tiny or `level`
    /// promises an exact score. The iterations that only prepare a solve keep their usual
    /// selectivity, which [`Line::confidence`](crate::Line::confidence) shows after a [`Stop`].
    pub selectivity: Option<u32>,
    /// Multi-PV: how many of the best moves get a score. Use `usize::MAX` for all.
    pub lines: usize,
    /// Solve exactly only strictly between these two scores, in discs. Outside them it is enough
    /// to prove on which side the score lies, so `(-1, 1)` asks for win, draw or loss.
    pub window: (i32, i32),
    /// Also report progress this often during an iteration, in [interim](crate::Report::is_interim)
    /// reports. An exact solve then also forecasts what [remains](crate::Report::remaining). This
    /// changes no result and no node count.
    pub report_every: Option<Duration>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            level: None,
            nodes: None,
            time: None,
            target_time: None,
            selectivity: None,
            lines: 1,
            window: (-65, 65),
            report_every: None,
        }
    }
}

/// Ends a search from another thread. Clones share one signal, which cannot be reset.
#[derive(Clone, Default)]
pub struct Stop {
    is_stopped: Arc<AtomicBool>,
    condition: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Stop {
    /// A signal that also stops once `condition` holds. Every thread of a search calls that about
    /// 20,000 times a second, so it must be quick.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_stopped: Arc::default(), condition: Some(Arc::new(condition)) }
    }

    /// A signal that stops when this one does, and can also be stopped alone.
    pub fn child(&self) -> Self {
        let parent = self.clone();
        Self::when(move || parent.is_stopped())
    }

    /// Makes every search that uses this signal return its best result so far.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Whether [`Stop::stop`] was called, or the condition of [`Stop::when`] has held.
    pub fn is_stopped(&self) -> bool {
        if self.condition.as_ref().is_some_and(|condition| condition()) {
            self.stop();
        }
        self.is_stopped.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stop").field("is_stopped", &self.is_stopped).finish_non_exhaustive()
    }
}
