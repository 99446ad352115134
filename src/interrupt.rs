//! Ctrl-C, a scheduler's request to end, and the hang-up of the terminal.

use std::process;
use std::sync::{Arc, Mutex, PoisonError};

use outflank_engine::Stop;

/// The exit status of interrupted work.
pub const INTERRUPTED: u8 = 130;

/// Calls `stop` at the first interrupt, and ends the process at the second. Under `nohup`, a
/// hang-up stays ignored. A process can call this only once.
pub fn on_interrupt(stop: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
    let mut stop = Some(stop);
    set_handler(move || stop.take().map(|stop| stop()).is_some())
}

/// Lets an interrupt stop one piece of work after another. It ends the process only if no work is
/// running, or if that has been told to stop already.
pub struct Interrupts(Arc<Mutex<Option<Stop>>>);

impl Interrupts {
    /// A process can call only one of this and [`on_interrupt`], once.
    pub fn new() -> anyhow::Result<Self> {
        let running = Arc::default();
        let shared = Self(Arc::clone(&running));
        set_handler(move || shared.replace(None).inspect(Stop::stop).is_some())?;
        Ok(Self(running))
    }

    pub fn run<T>(&self, work: impl FnOnce(&Stop) -> T) -> T {
        let stop = Stop::default();
        self.replace(Some(stop.clone()));
        let result = work(&stop);
        self.replace(None);
        result
    }

    fn replace(&self, stop: Option<Stop>) -> Option<Stop> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), stop)
    }
}

/// At each interrupt, ends the process unless `stop_work` returns that it has stopped something.
fn set_handler(mut stop_work: impl FnMut() -> bool + Send + 'static) -> anyhow::Result<()> {
    let handler = move || {
        if !stop_work() {
            process::exit(INTERRUPTED.into());
        }
    };
    // `ctrlc` takes SIGHUP over even if it was ignored, so that has to be undone.
    let is_under_nohup = ignore_hang_up();
    ctrlc::set_handler(handler)?;
    if is_under_nohup {
        ignore_hang_up();
    }
    Ok(())
}

/// Ignores SIGHUP from now on, and returns whether it was ignored before.
#[cfg(unix)]
#[allow(unsafe_code)]
fn ignore_hang_up() -> bool {
    // SAFETY: SIGHUP is a valid signal, and SIG_IGN installs no code that could run.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hang_up() -> bool {
    false
}
