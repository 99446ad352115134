use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, thread, time::Duration};

use outflank_engine::{Engine, Options, Stop};

use crate::{error::Error, feed::Feed};

/// The memory that an engine takes beside its transposition table.
const CACHES_MB: usize = 4;
/// A huge page, which is the smallest transposition table.
const PAGE_MB: usize = 2;
/// How far all engines together may exceed [`Options::hash_mb`]. Beyond that, their tables shrink.
const ALLOWANCE_MB: usize = 32;

/// Threads that work through a [`Feed`], within the threads and memory of one engine's options.
///
/// While fewer items are waiting than there are threads, they are searched *in turn*: one after
/// another, each with all threads. From then on they are searched *side by side*, each thread with
/// an engine of its own, which avoids the overhead of a parallel search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pool {
    options: Options,
    /// Up to this many waiting items are searched in turn: 0 for never, `usize::MAX` for always.
    pub in_turn_up_to: usize,
    /// How long to wait at the start for enough items. By default, until the feed ends.
    pub patience: Duration,
}

impl Pool {
    /// How many results may wait behind a slow one before the other threads pause. It bounds memory.
    pub const MAX_WAITING: usize = 4096;

    /// A pool that shares out the threads and the table size of `options`.
    pub fn new(options: Options) -> Self {
        let in_turn_up_to = options.threads.saturating_sub(1);
        Self { options, in_turn_up_to, patience: Duration::MAX }
    }

    /// How many engines work side by side: one a thread, unless memory is too short for that.
    pub fn engines(&self) -> usize {
        let room = self.options.hash_mb.saturating_add(ALLOWANCE_MB) / (CACHES_MB + PAGE_MB);
        self.options.threads.min(room).max(1)
    }

    /// Calls `work` for each item and `deliver` for each result, in the feed's order and as soon
    /// as it can. An error from `deliver` signals the feed's stop, and is returned.
    pub fn run<T: Send, R: Send, E: From<Error> + Send>(
        &self,
        mut feed: Feed<T>,
        work: impl Fn(&mut Engine, T) -> R + Sync,
        mut deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut parallel = Engine::new(self.options.clone()).map_err(Error::from)?;
        let mut patience = self.patience;
        while self.takes_in_turn(&mut feed, patience) {
            let Some(item) = feed.next() else { return Ok(()) };
            deliver(work(&mut parallel, item)).inspect_err(|_| feed.stop.stop())?;
            patience = Duration::ZERO;
        }
        drop(parallel);
        self.run_side_by_side(feed, work, deliver)
    }

    fn takes_in_turn<T>(&self, feed: &mut Feed<T>, patience: Duration) -> bool {
        let Some(too_many) = self.in_turn_up_to.checked_add(1) else { return true };
        self.options.threads == 1 || feed.look_ahead(too_many, patience).len() < too_many
    }

    fn run_side_by_side<T: Send, R: Send, E: From<Error> + Send>(
        &self,
        feed: Feed<T>,
        work: impl Fn(&mut Engine, T) -> R + Sync,
        deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.engines()).build();
        let threads = threads.map_err(|cause| Error::Threads(io::Error::other(cause)))?;
        let stop = feed.stop.clone();
        let items = Mutex::new(feed.enumerate());
        let queue = Queue::new(deliver, &stop);
        let serve = || {
            let _guard = StopOnPanic(&stop);
            let mut engine = Engine::new(self.options_per_engine()).map_err(Error::from)?;
            loop {
                let Some((number, item)) = lock(&items).next() else { return Ok(()) };
                if queue.wait_for_room(number) {
                    queue.put(number, work(&mut engine, item))?;
                }
            }
        };
        threads.broadcast(|_| serve().inspect_err(|_| stop.stop())).into_iter().collect()
    }

    /// The options of one of the engines that work side by side.
    fn options_per_engine(&self) -> Options {
        let (mut options, engines) = (self.options.clone(), self.engines());
        let room = options.hash_mb.saturating_add(ALLOWANCE_MB) / engines - CACHES_MB;
        options.hash_mb = (room / PAGE_MB * PAGE_MB).min(options.hash_mb.div_ceil(engines));
        options.threads = 1;
        options
    }
}

/// Keeps the other threads from waiting for ever for the result of one that has panicked.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

/// Takes results in any order, and delivers them by number.
struct Queue<'a, R, D> {
    state: Mutex<QueueState<R, D>>,
    advanced: Condvar,
    stop: &'a Stop,
}

struct QueueState<R, D> {
    next: usize,
    waiting: BTreeMap<usize, R>,
    deliver: D,
}

impl<'a, R, E, D: FnMut(R) -> Result<(), E>> Queue<'a, R, D> {
    fn new(deliver: D, stop: &'a Stop) -> Self {
        let state = Mutex::new(QueueState { next: 0, waiting: BTreeMap::new(), deliver });
        Self { state, advanced: Condvar::new(), stop }
    }

    /// Waits while item `number` is too far ahead of the next result to deliver. Returns false if a
    /// stop ends the wait.
    fn wait_for_room(&self, number: usize) -> bool {
        let mut state = lock(&self.state);
        while number >= state.next + Pool::MAX_WAITING {
            if self.stop.is_stopped() {
                return false;
            }
            let woken = self.advanced.wait_timeout(state, Duration::from_millis(50));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        true
    }

    fn put(&self, number: usize, result: R) -> Result<(), E> {
        let state = &mut *lock(&self.state);
        state.waiting.insert(number, result);
        let first = state.next;
        while let Some(result) = state.waiting.remove(&state.next) {
            (state.deliver)(result)?;
            state.next += 1;
        }
        // Threads pause only behind a long queue, and then many results are delivered at once.
        if state.next > first + 1 {
            self.advanced.notify_all();
        }
        Ok(())
    }
}

/// Ignores poisoning: a panic on another thread reaches the caller anyway, when it is joined.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
