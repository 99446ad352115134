//! Long work that lets other Python threads run, and ends on Ctrl-C.
//!
//! No thread outlives a call, which is what lets a process fork between calls.

use std::num::NonZero;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use outflank_engine::Stop;
use pyo3::prelude::*;

/// How often Python's signal handlers get to run.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(100);

pyo3::import_exception!(concurrent.futures, CancelledError);

/// The cores that this process may use, within its affinity and a container's quota.
#[pyfunction]
pub fn available_threads() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Raises what a signal handler raises, or passes on the main thread's Ctrl-C.
fn check_signals() -> PyResult<()> {
    Python::attach(|py| {
        py.check_signals()?;
        py.import("outflank._interrupt")?.call_method0("check_main_thread").map(drop)
    })
}

/// Expensive things that no call is using. A call that finds none makes its own, so that it never
/// waits for a thread that a fork has left behind.
pub struct Idle<T>(Mutex<Vec<T>>);

impl<T> Default for Idle<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Idle<T> {
    /// Does `work` with an idle one, or else with one that `make` makes.
    pub fn lend<R>(
        &self,
        make: impl FnOnce() -> PyResult<T>,
        work: impl FnOnce(&mut T) -> PyResult<R>,
    ) -> PyResult<R> {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = idle().pop();
        let mut lent = found.map_or_else(make, Ok)?;
        let result = work(&mut lent);
        idle().push(lent);
        result
    }
}

fn join<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Does `work` on another thread. On Ctrl-C, or once `cancel` is signalled, it stops the work and
/// raises an exception.
pub fn until_interrupted<T: Send>(
    py: Python<'_>,
    cancel: Option<Stop>,
    work: impl FnOnce(&Stop) -> PyResult<T> + Send,
) -> PyResult<T> {
    let stop = &Stop::default();
    supervise(py, cancel, || stop.stop(), || work(stop))
}

/// Like [`until_interrupted`], for work that is stopped by calling `stop`.
pub fn supervise<T: Send>(
    py: Python<'_>,
    cancel: Option<Stop>,
    stop: impl Fn() + Sync,
    work: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    let check = || match &cancel {
        Some(cancel) if cancel.is_stopped() => {
            Err(CancelledError::new_err("the engine's calls were cancelled"))
        }
        _ => check_signals(),
    };
    // The calls that wait in an executor's queue must not even begin after Ctrl-C.
    check()?;
    py.detach(|| {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _alive = alive;
                work()
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                check().inspect_err(|_| stop())?;
            }
            join(worker)
        })
    })
}

/// Shares `items` among threads in chunks, each of which should take a few milliseconds at most.
/// `work` gets a chunk and the index at which it begins. The earliest chunk's error is returned.
pub fn in_chunks<T: Send>(
    py: Python<'_>,
    items: &mut [T],
    chunk_size: usize,
    threads: usize,
    work: &(dyn Fn(usize, &mut [T]) -> PyResult<()> + Sync),
) -> PyResult<()> {
    let threads = threads.min(items.len().div_ceil(chunk_size));
    let (chunks, stop) = (Mutex::new(items.chunks_mut(chunk_size).enumerate()), Stop::default());
    let next = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = |is_caller: bool| {
        let mut checked = Instant::now();
        while !stop.is_stopped() {
            let (number, chunk) = next()?;
            let mut failure = work(number * chunk_size, chunk).err().map(|it| (Some(number), it));
            if is_caller && checked.elapsed() >= SIGNAL_INTERVAL {
                failure = check_signals().err().map(|error| (None, error)).or(failure);
                checked = Instant::now();
            }
            if failure.is_some() {
                stop.stop();
                return failure;
            }
        }
        None
    };
    let failure = py.detach(|| {
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || serve(false)).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let failures = [serve(true)].into_iter().chain(helpers.into_iter().map(join));
            failures.flatten().min_by_key(|&(number, _)| number)
        })
    });
    failure.map_or(Ok(()), |(_, error)| Err(error))
}
